//! Draws only when something moves, so that a still window costs no processor time.
//!
//! Panels ask for frames with egui's `request_repaint` and `request_repaint_after`.
//! Other threads call [`wake`].

use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use bevy::ecs::message::{MessageRegistry, ShouldUpdateMessages};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{
    EventLoopProxy, EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent,
};
use bevy_egui::{EguiFullOutput, EguiInput, EguiPostUpdateSet, EguiPreUpdateSet, egui};

const LONGEST_SLEEP: Duration = Duration::from_secs(60);
/// What a panel changes reaches the systems a frame later, and the screen a frame after that.
const FRAMES_TO_SETTLE: u8 = 4;

static EVENT_LOOP: OnceLock<EventLoopProxy<WinitUserEvent>> = OnceLock::new();

/// Asks for a frame, from any thread. Without a window it does nothing.
pub fn wake() {
    if let Some(event_loop) = EVENT_LOOP.get() {
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    }
}

pub fn plugin(app: &mut App) {
    let mode = UpdateMode::reactive_low_power(LONGEST_SLEEP);
    app.insert_resource(WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    })
    .insert_resource(Rest {
        alarm: start_alarm(),
        frames_owed: FRAMES_TO_SETTLE,
    })
    .add_systems(Startup, |proxy: Res<EventLoopProxyWrapper>| {
        drop(EVENT_LOOP.set((**proxy).clone()))
    })
    .add_systems(
        PreUpdate,
        notice_input
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    )
    .add_systems(
        PostUpdate,
        notice_repaints
            .after(EguiPostUpdateSet::EndPass)
            .before(EguiPostUpdateSet::ProcessOutput),
    )
    .add_systems(Last, request_frame);
}

/// Bevy drops old messages only after a fixed tick, and a paused fight has none.
pub fn keep_messages_moving(mut registry: ResMut<MessageRegistry>) {
    registry.should_update = ShouldUpdateMessages::Always;
}

#[derive(Resource)]
struct Rest {
    /// Takes the time until the next frame is due.
    alarm: Sender<Duration>,
    frames_owed: u8,
}

fn start_alarm() -> Sender<Duration> {
    let (alarm, delays) = mpsc::channel();
    std::thread::spawn(move || {
        let mut delay = Duration::MAX;
        loop {
            delay = match delays.recv_timeout(delay) {
                Ok(next) => next,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    wake();
                    Duration::MAX
                }
            };
        }
    });
    alarm
}

fn notice_input(
    mut input: Single<&mut EguiInput>,
    mut held: Local<egui::Modifiers>,
    mut rest: ResMut<Rest>,
) {
    // bevy_egui sends the modifiers every frame, and egui takes any event as a reason to draw again.
    input.events.retain(
        |event| !matches!(event, egui::Event::ModifiersChanged(now) if std::mem::replace(&mut *held, *now) == *now),
    );
    if !input.events.is_empty() || !input.dropped_files.is_empty() {
        rest.frames_owed = FRAMES_TO_SETTLE;
    }
}

fn notice_repaints(output: Single<&EguiFullOutput>, mut rest: ResMut<Rest>) {
    let viewport = output
        .0
        .as_ref()
        .and_then(|output| output.viewport_output.get(&egui::ViewportId::ROOT));
    match viewport.map_or(Duration::ZERO, |viewport| viewport.repaint_delay) {
        Duration::ZERO => rest.frames_owed = rest.frames_owed.max(2),
        delay => drop(rest.alarm.send(delay)),
    }
}

fn request_frame(mut redraws: ResMut<Messages<RequestRedraw>>, mut rest: ResMut<Rest>) {
    // bevy_egui asks for a frame at once even when egui wants one only later.
    redraws.clear();
    if rest.frames_owed > 0 {
        rest.frames_owed -= 1;
        redraws.write(RequestRedraw);
    }
}
