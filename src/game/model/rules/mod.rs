//! The UI for the rules: the panel that edits them, and the banners about their problems.

mod banner;
mod flips;
pub mod formula_box;
mod panel;
mod plot;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui};

pub use self::banner::SpeedHint;
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::schedule::Step;
use crate::game::kit::screen::{AddPanels, Drawer, Place, Screen};

const RULES: Command = Command::new("Rules", Key::U, "Show or hide the rules").under("Roster");

pub fn plugin(app: &mut App) {
    let follow = (banner::follow_roster, flips::follow_scores).in_set(Step::Scenes);
    app.init_resource::<panel::Boxes>()
        .init_resource::<banner::SpeedHint>()
        .init_resource::<flips::Flips>()
        .add_systems(PreUpdate, follow);
}

/// Adds the Rules button, panel and banners to a scene that shows the roster.
pub fn add_to_scene(app: &mut App, screen: Screen) {
    let toggle = |mut drawer: ResMut<Drawer>| drawer.is_open = !drawer.is_open;
    let button =
        |InMut(ui): InMut<Ui>, drawer: Res<Drawer>| RULES.button().lit(drawer.is_open).show(ui);
    app.add_command(RULES, Scope::Scene(screen), toggle)
        .add_panel(screen, Place::TopTools, button)
        .add_panel(screen, Place::Drawer, panel::panel)
        .add_panel(screen, Place::Banner, banner::panel);
}
