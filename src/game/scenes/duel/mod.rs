//! The duel: two warriors, fought out one battle second at a time.

mod effects;
mod fight;
mod figures;
mod panel;
mod scoreboard;
#[cfg(test)]
mod tests;
mod tuning;

use bevy::prelude::*;
use bevy_egui::egui::Key;

pub use self::fight::Fight;
use crate::game::kit::commands::Command;
use crate::game::kit::schedule::{Animation, Step};
use crate::game::kit::screen::{AddPanels, Place, Screen};
use crate::game::kit::shell::top_bar::AddTabs;
use crate::game::kit::{playback, stage};
use crate::game::model::lineup::WatchDuel;
use crate::game::model::roster;

pub const SCREEN: Screen = Screen("Duel");
const SHOW: Command = Command::new("Duel", Key::Num1, "Watch a duel");

pub fn plugin(app: &mut App) {
    let enter = (fight::spawn_fighters, fight::follow_lineup, figures::spawn).chain();
    let follow = (
        watch_when_asked,
        fight::follow_lineup.run_if(in_state(SCREEN)),
    )
        .chain();
    let pose = (
        figures::pose_backdrop,
        figures::pose_fighters,
        figures::pose_sparks,
    );
    let show = (
        effects::listen.in_set(Animation::Listen),
        pose.in_set(Animation::Pose),
    );
    app.init_resource::<Fight>()
        .init_resource::<effects::Effects>()
        .init_resource::<panel::View>()
        .add_tab(SCREEN, SHOW)
        .let_rest(SCREEN)
        .add_plugins(playback::plugin_for::<Fight>)
        .add_systems(OnEnter(SCREEN), enter)
        .add_systems(PreUpdate, follow.in_set(Step::Scenes))
        .add_systems(FixedUpdate, fight::exchange_blows.run_if(in_state(SCREEN)))
        .add_systems(Update, show.run_if(in_state(SCREEN)))
        .add_panel(SCREEN, Place::Below, panel::panel)
        .add_panel(SCREEN, Place::Centre, stage::measure)
        .add_panel(SCREEN, Place::Centre, scoreboard::panel);
    roster::add_to_scene(app, SCREEN);
}

fn watch_when_asked(
    mut requests: MessageReader<WatchDuel>,
    mut fight: ResMut<Fight>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if requests.read().count() > 0 {
        fight.playback.restart();
        NextState::set_if_neq(&mut screen, SCREEN);
    }
}
