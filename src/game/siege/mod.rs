//! The siege: one hero against a line of monsters, counted attack by attack.

mod assault;
mod charts;
mod dialogs;
mod plan;
mod scene;
mod side_panel;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

pub use self::assault::Assault;
use self::plan::Plan;
pub use self::plan::SiegeChoice;
use super::playback::{controls::PANEL_HEIGHT, run_clock};
use super::roster::PANEL_WIDTH;
use super::shell::show;
use super::ui::widgets;
use super::{Screen, Step};
use crate::files::siege::SiegeFile;

pub fn plugin(app: &mut App) {
    app.insert_resource(Plan::first_on_shelf())
        .init_resource::<Assault>()
        .init_resource::<scene::Effects>()
        .init_resource::<dialogs::Dialogs>()
        .init_resource::<side_panel::View>()
        .add_message::<assault::Happening>()
        .add_systems(Startup, assault::spawn_hero)
        .add_systems(
            PreUpdate,
            (
                plan::take_requests.in_set(Step::Requests),
                plan::follow_disk.in_set(Step::Files),
            ),
        )
        .add_systems(
            PreUpdate,
            (
                (assault::follow_plan, assault::seek)
                    .chain()
                    .in_set(Step::Follow),
                run_clock::<Assault>.in_set(Step::Clock),
            ),
        )
        .add_systems(
            FixedUpdate,
            assault::attack.run_if(resource_equals(Screen::Siege)),
        )
        .add_systems(Update, (scene::listen, assault::log_entities));
}

pub fn start_with(world: &mut World, file: SiegeFile, power: u32, on_disk: bool) {
    world.resource_mut::<Plan>().adopt(file, on_disk);
    world.resource_mut::<Plan>().power = power;
    world.insert_resource(Screen::Siege);
}

pub fn draw(ui: &mut Ui, world: &mut World) {
    egui::Panel::left("siege side")
        .frame(widgets::panel_frame())
        .resizable(false)
        .exact_size(PANEL_WIDTH)
        .show(ui, |ui| show(ui, world, side_panel::panel));
    egui::Panel::bottom("siege charts")
        .frame(widgets::panel_frame())
        .resizable(false)
        .exact_size(PANEL_HEIGHT)
        .show(ui, |ui| show(ui, world, charts::panel));
    show(ui, world, scene::stage);
}

pub fn dialogs(ui: &mut Ui, world: &mut World) {
    show(ui, world, dialogs::dialogs);
}
