//! Lets any thread ask an idle window for a frame.

use std::sync::OnceLock;

use bevy::winit::{EventLoopProxy, WinitUserEvent};

static EVENT_LOOP: OnceLock<EventLoopProxy<WinitUserEvent>> = OnceLock::new();

pub fn connect(event_loop: &EventLoopProxy<WinitUserEvent>) {
    EVENT_LOOP.get_or_init(|| event_loop.clone());
}

/// Requests a frame. Does nothing if there is no window.
pub fn wake() {
    if let Some(event_loop) = EVENT_LOOP.get() {
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    }
}
