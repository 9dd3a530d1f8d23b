//! The bulls-and-cows overlay.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

#[derive(Resource, Default)]
pub struct Overlay {
    is_open: bool,
}

impl Overlay {
    pub fn open(&mut self) {
        self.is_open = true;
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Overlay>();
}

/// Called on every pass. An `egui::Modal` drawn here pauses the scene and takes its keys.
pub fn draw(_: &mut Ui, _: &mut World) {}

pub fn start_with(world: &mut World, _: crate::bulls::recording::Recording) {
    world.resource_mut::<Overlay>().open();
}
