//! The window's icon, on the systems where a window has one of its own: X11 and Windows.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use resvg::tiny_skia::Pixmap;
use winit::window::Icon;

use crate::game::kit::embedded;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

fn icon() -> Option<Icon> {
    let picture = Pixmap::decode_png(embedded::bytes("icon.png")).ok()?;
    let (width, height) = (picture.width(), picture.height());
    Icon::from_rgba(picture.take_demultiplied(), width, height).ok()
}

/// `NonSendMarker` keeps this system on the main thread, which owns the windows.
fn set_icon(_: NonSendMarker) {
    WINIT_WINDOWS.with_borrow(|windows| {
        for window in windows.windows.values() {
            window.set_window_icon(icon());
        }
    });
}
