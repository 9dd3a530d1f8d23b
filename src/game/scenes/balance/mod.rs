//! The balance lab: every matchup at once, what is wrong, and the fix.

mod analysis;
mod cells;
mod comparing;
mod edits;
mod exporting;
mod findings;
mod goals;
mod headings;
mod lab;
mod marks;
mod matrix;
mod rebalancing;
mod scatter;
mod side_panel;
mod suggestion;
#[cfg(test)]
mod tests;
mod viewport;

use bevy::prelude::*;
use bevy_egui::egui::Key;

pub use self::lab::Lab;
use crate::game::kit::commands::Command;
use crate::game::kit::schedule::Step;
use crate::game::kit::screen::{AddPanels, Place, Screen};
use crate::game::kit::shell::top_bar::AddTabs;
use crate::game::model::roster;

pub const SCREEN: Screen = Screen("Balance");
const SHOW: Command = Command::new("Balance", Key::Num3, "Balance the roster");

pub fn plugin(app: &mut App) {
    let follow = (
        lab::collect_jobs,
        comparing::follow_roster,
        exporting::collect_job,
        lab::follow_roster.run_if(in_state(SCREEN)),
    )
        .chain();
    app.init_resource::<Lab>()
        .init_resource::<comparing::Comparing>()
        .init_resource::<exporting::Exporting>()
        .init_resource::<goals::LadderEntry>()
        .init_resource::<matrix::View>()
        .init_resource::<side_panel::Tab>()
        .add_tab(SCREEN, SHOW)
        .let_rest(SCREEN)
        .add_systems(OnEnter(SCREEN), lab::follow_roster)
        .add_systems(PreUpdate, follow.in_set(Step::Scenes))
        .add_panel(SCREEN, Place::Right, side_panel::tabs)
        .add_panel(SCREEN, Place::Right, matrix::ranking_progress)
        .add_panel(SCREEN, Place::Right, findings::panel)
        .add_panel(SCREEN, Place::Right, goals::panel)
        .add_panel(SCREEN, Place::Right, comparing::panel)
        .add_panel(SCREEN, Place::Right, rebalancing::panel)
        .add_panel(SCREEN, Place::Centre, matrix::panel)
        .add_panel(SCREEN, Place::Dialog, comparing::dialog)
        .add_panel(SCREEN, Place::Dialog, exporting::dialog);
    roster::add_to_scene(app, SCREEN);
}
