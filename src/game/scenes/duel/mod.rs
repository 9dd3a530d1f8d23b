//! The duel: two warriors, fought out one battle second at a time. A tournament is a run of them.

mod cast;
mod fight;
mod health_chart;
mod panel;
mod scenery;
mod scoreboard;
#[cfg(test)]
mod tests;
pub mod tournament;
mod tuning;

use bevy::prelude::*;
use bevy_egui::egui::Key;

pub use self::fight::DuelScene;
use crate::game::fight::{Strikes, strike};
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::playback::controls::{ROLL, new_seed};
use crate::game::kit::schedule::{Animation, Step};
use crate::game::kit::screen::{AddPanels, Place, Screen};
use crate::game::kit::settings::Settings;
use crate::game::kit::shell::stage_menu;
use crate::game::kit::shell::stage_menu::HIDE_RESULTS;
use crate::game::kit::shell::top_bar::AddTabs;
use crate::game::kit::{playback, stage};
use crate::game::model::lineup::WatchDuel;
use crate::game::model::roster;
use crate::game::staging;
use crate::game::staging::Dress;

pub const SCREEN: Screen = Screen("Duel");
const SHOW: Command = Command::new("Duel", Key::Num1, "Watch a duel");

/// Where a scene puts its warriors into the [`DuelScene`], on entering and in each frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct LineUp;

pub fn plugin(app: &mut App) {
    let follow = (
        watch_when_asked,
        fight::follow_lineup.run_if(in_state(SCREEN)),
    )
        .chain();
    let hide_results =
        |mut settings: ResMut<Settings>| settings.hides_results = !settings.hides_results;
    app.init_resource::<DuelScene>()
        .init_resource::<scoreboard::Captions>()
        .init_resource::<panel::View>()
        .configure_sets(PreUpdate, LineUp.in_set(Step::Scenes))
        .add_tab(SCREEN, SHOW)
        .add_command(
            ROLL,
            Scope::Scene(SCREEN),
            |mut fight: ResMut<DuelScene>| fight.roll(new_seed()),
        )
        .add_command(HIDE_RESULTS, Scope::Scene(SCREEN), hide_results)
        .add_systems(OnEnter(SCREEN), fight::follow_lineup.in_set(LineUp))
        .add_systems(PreUpdate, follow.in_set(LineUp))
        .add_panel(SCREEN, Place::Below, panel::panel);
    show_fight_in(app, SCREEN);
    roster::add_to_scene(app, SCREEN);
}

/// Plays and draws the [`DuelScene`] in a scene.
fn show_fight_in(app: &mut App, screen: Screen) {
    let seek_and_replay = || (fight::seek, playback::replay::<DuelScene>).chain();
    let enter = (fight::resume, seek_and_replay(), scenery::spawn).chain();
    let seek = seek_and_replay().in_set(Step::Scenes).after(LineUp);
    let follow_fight = fight::follow_fight.in_set(Strikes).after(strike);
    let pose = (
        scenery::pose_backdrop,
        scenery::pose_confetti,
        scenery::play_ending,
    );
    let show = (cast::dress.in_set(Dress), pose.in_set(Animation::Pose));
    app.let_rest(screen)
        .add_systems(OnEnter(screen), enter.after(LineUp))
        .add_systems(PreUpdate, seek.run_if(in_state(screen)))
        .add_systems(FixedUpdate, follow_fight.run_if(in_state(screen)))
        .add_systems(Update, show.run_if(in_state(screen)))
        .add_panel(screen, Place::Centre, stage::measure)
        .add_panel(screen, Place::Centre, scoreboard::panel);
    playback::add_to_scene::<DuelScene>(app, screen);
    staging::add_to_scene::<DuelScene>(app, screen);
    stage_menu::add_to_scene(app, screen);
}

fn watch_when_asked(
    mut requests: MessageReader<WatchDuel>,
    mut fight: ResMut<DuelScene>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if requests.read().count() > 0 {
        fight.playback.restart();
        NextState::set_if_neq(&mut screen, SCREEN);
    }
}
