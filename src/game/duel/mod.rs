//! The duel: two warriors, fought out one battle second at a time.

mod fight;
mod panel;
mod scene;
#[cfg(test)]
mod tests;
mod tuning;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

pub use self::fight::Fight;
pub use self::scene::arithmetic;
use super::Step;
use super::playback::{controls::PANEL_HEIGHT, run_clock};
use super::shell::show;
use super::ui::widgets;

pub fn plugin(app: &mut App) {
    app.init_resource::<Fight>()
        .init_resource::<scene::Effects>()
        .init_resource::<panel::View>()
        .add_message::<fight::Happening>()
        .add_systems(Startup, fight::spawn_fighters)
        .add_systems(
            PreUpdate,
            (
                fight::follow_lineup.in_set(Step::Follow),
                run_clock::<Fight>.in_set(Step::Clock),
            ),
        )
        .add_systems(
            FixedUpdate,
            fight::exchange_blows.run_if(resource_equals(super::Screen::Duel)),
        )
        .add_systems(Update, scene::listen);
}

pub fn draw(ui: &mut Ui, world: &mut World) {
    egui::Panel::bottom("duel panel")
        .frame(widgets::panel_frame())
        .resizable(false)
        .exact_size(PANEL_HEIGHT)
        .show(ui, |ui| show(ui, world, panel::panel));
    show(ui, world, scene::stage);
}
