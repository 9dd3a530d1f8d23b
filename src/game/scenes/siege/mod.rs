//! The siege: a line of monsters, counted attack by attack, or fought as a gauntlet by a hero or a party.

mod answers;
mod banner;
mod battle;
mod cast;
mod charts;
mod counting;
mod dialogs;
mod editor;
mod effects;
mod figures;
mod file_panel;
mod foot;
mod forecast;
mod forecaster;
mod formation;
mod gauntlet;
mod gauntlet_charts;
mod monster_table;
mod outcome;
mod party;
mod random_siege;
mod renames;
mod row_commands;
mod run;
mod scaling;
mod scoreboard;
mod siege_choice;
mod siege_document;
mod siege_scene;
mod sounds;
mod study;
#[cfg(test)]
mod tests;
mod tries;
mod tuning;
mod warriors;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Key;
use tiltyard_cli::launch::SiegeShow;

use self::foot::SiegeEditor;
use self::siege_choice::SiegeChoice;
use self::siege_document::{OpenSiege, SiegeDocument};
use self::siege_scene::SiegeScene;
use crate::game::fight::{Strikes, strike};
use crate::game::kit::commands::{Command, Scope};
use crate::game::kit::documents::AddDocuments;
use crate::game::kit::schedule::{Animation, Step};
use crate::game::kit::screen::{AddPanels, LeftWidths, Place, Screen};
use crate::game::kit::shell::stage_menu;
use crate::game::kit::shell::top_bar::AddTabs;
use crate::game::kit::{documents, playback, stage};
use crate::game::staging;
use crate::game::staging::Dress;

pub const SCREEN: Screen = Screen("Siege");
const SHOW: Command = Command::new("Siege", Key::Num2, "Play a line of monsters");
/// The heading of its commands in the help.
const TOPIC: &str = "Siege";
const LEFT_WIDTH: f32 = 330.0;

pub fn plugin(app: &mut App) {
    let catch_up = || {
        (
            forecaster::follow,
            siege_scene::seek,
            playback::replay::<SiegeScene>,
            gauntlet::end_pause,
            answers::follow,
        )
            .chain()
    };
    let tick = (
        (counting::attack, gauntlet::end_pause, gauntlet::skip_ahead)
            .chain()
            .before(Strikes),
        gauntlet::follow_fight.in_set(Strikes).after(strike),
    );
    let enter = (siege_scene::resume, catch_up(), figures::spawn).chain();
    let follow = (
        siege_document::follow_project,
        siege_document::follow_requests,
        renames::carry,
        foot::follow_row,
        catch_up().run_if(in_state(SCREEN)),
    )
        .chain();
    let listen = (
        effects::listen,
        cast::dress,
        battle::dress,
        sounds::play_line,
        sounds::play_ending,
    )
        .chain();
    let pose = (
        figures::keep_monsters_in_view,
        figures::pose_monsters,
        figures::pose_backdrop,
        figures::pose_hero,
        figures::pose_effects,
    )
        .chain();
    let show = (listen.in_set(Dress), pose.in_set(Animation::Pose));
    app.insert_resource(siege_document::first_listed(Vec::new()))
        .add_document::<OpenSiege>()
        .save_within::<OpenSiege>(Scope::Scene(SCREEN))
        .init_resource::<SiegeScene>()
        .init_resource::<SiegeEditor>()
        .init_resource::<answers::Answers>()
        .init_resource::<cast::LineCast>()
        .init_resource::<effects::Effects>()
        .init_resource::<dialogs::Dialogs>()
        .init_resource::<forecaster::Forecaster>()
        .init_resource::<scaling::Dialog>()
        .init_resource::<warriors::Dialog>()
        .add_tab(SCREEN, SHOW)
        .let_rest(SCREEN)
        .add_plugins((
            monster_table::commands,
            row_commands::commands,
            file_panel::commands,
            foot::commands,
        ))
        .add_systems(OnEnter(SCREEN), enter)
        .add_systems(PreUpdate, follow.in_set(Step::Scenes))
        .add_systems(FixedUpdate, tick.run_if(in_state(SCREEN)))
        .add_systems(Update, (show.run_if(in_state(SCREEN)), log_entities))
        .add_panel(SCREEN, Place::Status, documents::status::<OpenSiege>)
        .add_panel(SCREEN, Place::Banner, banner::panel)
        .add_panel(SCREEN, Place::Left, file_panel::panel)
        .add_panel(SCREEN, Place::Left, monster_table::panel)
        .add_panel(SCREEN, Place::LeftFoot, foot::tabs)
        .add_panel(SCREEN, Place::LeftFoot, tuning::panel)
        .add_panel(SCREEN, Place::LeftFoot, outcome::panel)
        .add_panel(SCREEN, Place::LeftFoot, party::panel)
        .add_panel(SCREEN, Place::LeftFoot, editor::panel)
        .add_panel(SCREEN, Place::LeftFoot, foot::roster_reminder)
        .add_panel(SCREEN, Place::LeftFoot, foot::buttons)
        .add_panel(SCREEN, Place::Below, charts::panel)
        .add_panel(SCREEN, Place::Centre, stage::measure)
        .add_panel(SCREEN, Place::Centre, battle::plates)
        .add_panel(SCREEN, Place::Centre, scoreboard::panel)
        .add_panel(SCREEN, Place::Dialog, dialogs::dialogs)
        .add_panel(SCREEN, Place::Dialog, scaling::dialog)
        .add_panel(SCREEN, Place::Dialog, warriors::dialog)
        .add_panel(None, Place::Dialog, siege_document::merge_dialog);
    app.world_mut()
        .resource_mut::<LeftWidths>()
        .0
        .insert(SCREEN, LEFT_WIDTH);
    playback::add_to_scene::<SiegeScene>(app, SCREEN);
    staging::add_to_scene::<SiegeScene>(app, SCREEN);
    stage_menu::add_to_scene(app, SCREEN);
}

pub fn start_with(world: &mut World, show: SiegeShow) {
    let choice = if show.is_on_disk {
        SiegeChoice::File(show.file.source.path.clone())
    } else {
        SiegeChoice::BuiltIn(show.file.source.clone())
    };
    let mut siege = OpenSiege::new(choice, Arc::clone(&show.file));
    siege.edit(|outline| {
        outline.power = show.power;
        outline.party = show.party;
        outline.gauntlet.level = show.level;
    });
    siege.starting_power = show.power;
    world.insert_resource(SiegeDocument::new(siege));
    let mut siege_editor = world.resource_mut::<SiegeEditor>();
    siege_editor.is_gauntlet = show.is_gauntlet;
    siege_editor.seed = show.seed;
    world.resource_mut::<NextState<Screen>>().set(SCREEN);
}

/// For the benchmarks: whether the open siege's forecast is ready.
pub fn is_ready(world: &World) -> bool {
    world.resource::<SiegeScene>().forecast.is_some()
}

/// For the benchmarks: what a drag of the editor's slider does.
pub fn edit_middle_row(world: &mut World, health: u32) {
    let middle = world.resource::<SiegeDocument>().rows() / 2;
    world.resource_mut::<SiegeEditor>().edit(middle);
    world
        .resource_mut::<SiegeDocument>()
        .adjust(|outline| outline.set_healths(&[(middle, health)]));
}

/// With `RUST_LOG=tiltyard=debug`, this shows a leak: the count must level off, whatever is opened.
fn log_entities(entities: &bevy::ecs::entity::Entities, mut most: Local<u32>) {
    if entities.count_spawned() > *most {
        *most = entities.count_spawned();
        debug!("most entities: {}", *most);
    }
}
