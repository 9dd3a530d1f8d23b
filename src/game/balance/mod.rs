//! The balance lab: every matchup at once, what is wrong, and the fix.

mod cells;
mod lab;
mod matrix;
mod rebalancing;
mod side_panel;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

pub use self::lab::Lab;
use super::Step;
use super::shell::show;
use super::ui::{theme, widgets};

pub fn plugin(app: &mut App) {
    app.init_resource::<Lab>()
        .init_resource::<matrix::View>()
        .init_resource::<side_panel::Tab>()
        .add_systems(PreUpdate, lab::follow_roster.in_set(Step::Follow));
}

pub fn draw(ui: &mut Ui, world: &mut World) {
    egui::Panel::right("findings")
        .frame(widgets::panel_frame())
        .resizable(false)
        .exact_size(296.0)
        .show(ui, |ui| show(ui, world, side_panel::panel));
    egui::CentralPanel::default()
        .frame(widgets::panel_frame().fill(theme::WELL))
        .show(ui, |ui| show(ui, world, matrix::panel));
}
