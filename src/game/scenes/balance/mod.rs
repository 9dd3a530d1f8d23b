//! The balance lab: every matchup at once, what is wrong, and the fix.

mod analysis;
mod cells;
mod lab;
mod matrix;
mod rebalancing;
mod scatter;
mod side_panel;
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
        lab::follow_roster.run_if(in_state(SCREEN)),
    )
        .chain();
    app.init_resource::<Lab>()
        .init_resource::<matrix::View>()
        .init_resource::<side_panel::Tab>()
        .add_tab(SCREEN, SHOW)
        .let_rest(SCREEN)
        .add_systems(OnEnter(SCREEN), lab::follow_roster)
        .add_systems(PreUpdate, follow.in_set(Step::Scenes))
        .add_panel(SCREEN, Place::Right, side_panel::panel)
        .add_panel(SCREEN, Place::Centre, matrix::panel);
    roster::add_to_scene(app, SCREEN);
}
