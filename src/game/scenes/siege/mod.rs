//! The siege: one hero against a line of monsters, counted attack by attack.

mod assault;
mod cast;
mod charts;
mod dialogs;
mod effects;
mod figures;
mod forecast;
mod formation;
mod horde;
mod monster_table;
mod plan;
mod scoreboard;
mod side_panel;
mod sounds;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use self::assault::Assault;
use self::plan::{OpenSiege, Plan, SiegeChoice};
use crate::files::siege::SiegeFile;
use crate::game::kit::commands::{Command, Scope};
use crate::game::kit::documents::{self, AddDocuments};
use crate::game::kit::schedule::{Animation, Step};
use crate::game::kit::screen::{AddPanels, Place, Screen};
use crate::game::kit::shell::stage_menu;
use crate::game::kit::shell::top_bar::AddTabs;
use crate::game::kit::{playback, stage};

pub const SCREEN: Screen = Screen("Siege");
const SHOW: Command = Command::new("Siege", Key::Num2, "Count a siege");

pub fn plugin(app: &mut App) {
    let catch_up = || (assault::follow_plan, assault::seek).chain();
    let enter = (assault::spawn_hero, catch_up(), figures::spawn).chain();
    let follow = (plan::follow_requests, catch_up().run_if(in_state(SCREEN))).chain();
    let pose = (
        figures::keep_monsters_in_view,
        figures::pose_monsters,
        figures::pose_backdrop,
        figures::pose_hero,
        figures::pose_effects,
    )
        .chain();
    let show = (
        (effects::listen, cast::dress, sounds::play)
            .chain()
            .in_set(Animation::Listen),
        pose.in_set(Animation::Pose),
    );
    app.insert_resource(plan::first_on_shelf())
        .add_document::<OpenSiege>()
        .save_within::<OpenSiege>(Scope::Scene(SCREEN))
        .init_resource::<Assault>()
        .init_resource::<effects::Effects>()
        .init_resource::<dialogs::Dialogs>()
        .add_tab(SCREEN, SHOW)
        .let_rest(SCREEN)
        .init_resource::<cast::Cast>()
        .add_plugins(monster_table::commands)
        .add_systems(OnEnter(SCREEN), enter)
        .add_systems(OnExit(SCREEN), figures::hide_monsters)
        .add_systems(PreUpdate, follow.in_set(Step::Scenes))
        .add_systems(FixedUpdate, assault::attack.run_if(in_state(SCREEN)))
        .add_systems(
            Update,
            (show.run_if(in_state(SCREEN)), assault::log_entities),
        )
        .add_panel(SCREEN, Place::TopStatus, documents::status::<OpenSiege>)
        .add_panel(SCREEN, Place::Left, side_panel::file_panel)
        .add_panel(SCREEN, Place::Left, side_panel::power_panel)
        .add_panel(SCREEN, Place::Left, monster_table::panel)
        .add_panel(SCREEN, Place::Below, charts::panel)
        .add_panel(SCREEN, Place::Centre, stage::measure)
        .add_panel(SCREEN, Place::Centre, scoreboard::panel)
        .add_panel(SCREEN, Place::Dialog, dialogs::dialogs);
    playback::add_to_scene::<Assault>(app, SCREEN);
    stage_menu::add_to_scene(app, SCREEN);
}

pub fn start_with(world: &mut World, file: SiegeFile, power: u32, on_disk: bool) {
    let choice = if on_disk {
        SiegeChoice::File(file.source.path.clone())
    } else {
        SiegeChoice::BuiltIn(file.source.clone())
    };
    let siege = OpenSiege {
        choice,
        file: Some(file.into()),
        power,
    };
    world.insert_resource(Plan::new(siege));
    world.resource_mut::<NextState<Screen>>().set(SCREEN);
}
