//! The roster's panels and dialogs, which any scene can have beside it.

mod actions;
mod adoption;
mod editor;
mod example;
mod list;
mod own_numbers;
mod sides;
mod status;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use tiltyard_roster::{Reading, Request, Roster};

#[cfg(test)]
pub use self::actions::{NEW, NEW_ROSTER};
pub use self::actions::{REDO, UNDO};
use self::adoption::Adoption;
use super::lineup::Lineup;
use super::roster_document::{OpenRoster, RosterDocument};
use super::{lineup, rules};
use crate::game::kit::commands::Scope;
use crate::game::kit::documents;
use crate::game::kit::documents::{AddDocuments, Content, Opened};
use crate::game::kit::notices::Notices;
use crate::game::kit::schedule::Step;
use crate::game::kit::screen::{AddPanels, Place, Screen};

/// The heading of its commands in the help.
const TOPIC: &str = "Roster";

/// The scenes that have the roster beside them.
#[derive(Resource, Default)]
struct RosterScreens(Vec<Screen>);

pub fn plugin(app: &mut App) {
    app.add_document::<OpenRoster>()
        .init_resource::<RosterScreens>()
        .init_resource::<list::Listing>()
        .init_resource::<editor::Typing>()
        .init_resource::<Adoption>()
        .add_systems(PreUpdate, adoption::follow.in_set(Step::Documents))
        .add_systems(
            PreUpdate,
            (
                adoption::dismiss,
                welcome,
                lineup::keep_filled.after(super::scores::follow_roster),
            )
                .chain()
                .in_set(Step::Model),
        )
        .add_panel(None, Place::Dialog, merge_dialog)
        .add_panel(None, Place::Dialog, adoption::same_game::dialog)
        .add_panel(None, Place::Dialog, adoption::dialog);
}

/// Adds the roster list, the editor and their commands to a scene, and makes Save there save the roster.
pub fn add_to_scene(app: &mut App, screen: Screen) {
    app.world_mut()
        .resource_mut::<RosterScreens>()
        .0
        .push(screen);
    rules::add_to_scene(app, screen);
    app.save_within::<OpenRoster>(Scope::Scene(screen))
        .add_panel(screen, Place::TopTools, example::offer)
        .add_panel(screen, Place::TopTools, status::fields_button)
        .add_panel(screen, Place::Status, documents::status::<OpenRoster>)
        .add_panel(screen, Place::Status, status::remarks)
        .add_panel(screen, Place::Left, sides::panel)
        .add_panel(screen, Place::Left, list::panel)
        .add_panel(screen, Place::LeftFoot, editor::panel)
        .add_panel(screen, Place::LeftFoot, actions::panel);
    list::add_commands(app, Scope::Scene(screen));
    editor::add_commands(app, Scope::Scene(screen));
    sides::add_commands(app, Scope::Scene(screen));
    actions::add_commands(app, Scope::Scene(screen));
}

/// Loads the first roster. `may_ask` allows the import dialog. An unreadable file is watched until it is fixed.
pub fn start(world: &mut World, request: Request, may_ask: bool) {
    let reading = request.gather().map(Reading::of);
    if may_ask && let Ok(reading) = &reading {
        world.resource_mut::<Adoption>().introduce(reading);
    }
    let (roster, problem) = match reading.and_then(Reading::into_result) {
        Ok(roster) => (roster, None),
        Err(report) => (Roster::unread(request), Some(report)),
    };
    world.insert_resource(RosterDocument::new(OpenRoster::new(roster)).with_problem(problem));
}

fn merge_dialog(InMut(ui): InMut<Ui>, mut roster_document: ResMut<RosterDocument>) {
    if roster_document
        .pending_merge
        .as_mut()
        .is_some_and(|merge| merge.ask(ui, OpenRoster::KIND.0))
    {
        roster_document.finish_merge();
    }
}

/// After a roster is opened, resets the lineup and switches to a scene that shows the roster.
fn welcome(
    mut opened: MessageReader<Opened>,
    roster_document: Res<RosterDocument>,
    mut lineup: ResMut<Lineup>,
    mut notices: ResMut<Notices>,
    with_roster: Res<RosterScreens>,
    screen: Res<State<Screen>>,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    if !Opened::includes(&mut opened, OpenRoster::KIND) {
        return;
    }
    notices.tell(format!("Opened {}", roster_document.name()));
    *lineup = Lineup::default();
    if !with_roster.0.contains(screen.get())
        && let Some(&first) = with_roster.0.first()
    {
        next_screen.set(first);
    }
}
