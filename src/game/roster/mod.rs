//! The roster in the game: its list, its editor, and its life on disk.

mod adoption;
mod dialogs;
mod editor;
mod lineup;
mod list;
#[cfg(test)]
mod tests;
mod workshop;

use bevy::prelude::*;
use bevy_egui::egui::{self, Rect, Ui};

pub use self::adoption::Adoption;
pub use self::lineup::{Lineup, line_up};
pub use self::workshop::{Snapshot, Workshop};
use super::Step;
use super::shell::{notices, show};
use super::ui::widgets;
use crate::files::roster::{Reading, Request};

pub const PANEL_WIDTH: f32 = 264.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Lineup>()
        .init_resource::<list::Listing>()
        .init_resource::<editor::Typing>()
        .init_resource::<Adoption>()
        .add_systems(
            PreUpdate,
            (workshop::take_requests, adoption::take_requests).in_set(Step::Requests),
        )
        .add_systems(
            PreUpdate,
            (workshop::follow_disk, lineup::keep_filled)
                .chain()
                .in_set(Step::Files),
        );
}

/// `may_ask` says whether an unfamiliar file gets its dialog.
pub fn start(world: &mut World, request: Request, may_ask: bool) {
    let reading = request.gather().map(Reading::of);
    if may_ask && let Ok(reading) = &reading {
        world.resource_mut::<Adoption>().introduce(reading);
    }
    world.insert_resource(Workshop::open(
        request,
        reading.and_then(Reading::into_result),
    ));
}

pub fn side_panel(ui: &mut Ui, world: &mut World) {
    egui::Panel::left("roster")
        .frame(egui::Frame::new().fill(super::ui::theme::PANEL))
        .resizable(false)
        .exact_size(PANEL_WIDTH)
        .show(ui, |ui| {
            egui::Panel::bottom("editor")
                .frame(widgets::panel_frame())
                .resizable(false)
                .show(ui, |ui| show(ui, world, editor::panel));
            egui::CentralPanel::default()
                .frame(widgets::panel_frame())
                .show(ui, |ui| show(ui, world, list::panel));
        });
}

pub fn dialogs(ui: &mut Ui, world: &mut World) {
    show(ui, world, dialogs::dialogs);
    show(ui, world, adoption::dialog);
}

/// Says over `scene` what is wrong with the roster on disk, if anything is.
pub fn show_problem(ui: &Ui, scene: Rect, workshop: &Workshop) {
    if let Some(problem) = &workshop.problem {
        let headline = match workshop.draft.base().is_unread() {
            true => "The roster cannot be read. Mend it and save, and it opens here.",
            false => {
                "The roster on disk is broken. The last good one stays in play until it is mended."
            }
        };
        notices::problem_banner(ui, scene, headline, problem);
    }
}
