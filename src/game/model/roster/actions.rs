//! Adding, copying and deleting warriors, undo, and the buttons for those and for saving.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{App, InMut, Res, ResMut};
use bevy_egui::egui::{Key, Modifiers, Ui};
use tiltyard_combat::{Name, StatBlock, Warrior};
use tiltyard_roster::{Edit, Origin, Replayed, Roster};
use tiltyard_util::wording::listed;

use super::TOPIC;
use super::editor::Typing;
use super::list::Listing;
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::documents::{Content, SAVE, SAVE_AS};
use crate::game::kit::more;
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::widgets;
use crate::game::model::lineup::Lineup;
use crate::game::model::roster_document::{OpenRoster, RosterDocument};

pub const NEW_ROSTER: Command = Command::new("New roster", Key::N, "Start an empty roster")
    .with_ctrl()
    .with(Modifiers::SHIFT)
    .under(TOPIC);
pub const NEW: Command = Command::new("New", Key::N, "Add a warrior")
    .with_ctrl()
    .under(TOPIC);
const DUPLICATE: Command = Command::new("Duplicate", Key::D, "Copy this warrior")
    .with_ctrl()
    .under(TOPIC);
const DELETE: Command = Command::new("Delete", Key::Delete, "Delete this warrior").under(TOPIC);
pub const UNDO: Command = Command::new("Undo", Key::Z, "Undo")
    .with_ctrl()
    .under(TOPIC);
pub const REDO: Command = Command::new("Redo", Key::Y, "Redo")
    .with_ctrl()
    .or(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z)
    .under(TOPIC);

pub fn add_commands(app: &mut App, scope: Scope) {
    app.add_command(NEW_ROSTER, scope, start_roster)
        .add_command(NEW, scope, add_recruit)
        .add_command(DUPLICATE, scope, duplicate)
        .add_command(DELETE, scope, delete)
        .add_command(UNDO, scope, undo)
        .add_command(REDO, scope, redo);
}

pub fn panel(InMut(ui): InMut<Ui>, roster_document: Res<RosterDocument>, lineup: Res<Lineup>) {
    let draft = &roster_document.draft;
    ui.spacing_mut().button_padding.x = 2.0;
    let is_read = roster_document.is_read();
    let has_warrior = lineup.warrior(lineup.active, draft).is_some();
    let is_member = lineup.member(lineup.active).is_some();
    ui.horizontal(|ui| {
        let width = widgets::share_of_row(ui, 5);
        for button in [
            NEW.button(),
            DELETE.button().enabled(is_member),
            UNDO.button().enabled(draft.can_undo()),
            REDO.button().enabled(draft.can_redo()),
            SAVE.button().lit(draft.is_unsaved()).enabled(is_read),
        ] {
            button.width(width).show(ui);
        }
    });
    if more::is_shown(ui) {
        ui.horizontal(|ui| {
            let width = widgets::share_of_row(ui, 3);
            for button in [
                DUPLICATE.button().enabled(has_warrior),
                NEW_ROSTER.button(),
                SAVE_AS.button().enabled(is_read),
            ] {
                button.width(width).show(ui);
            }
        });
    }
}

/// The warrior in the editor, and the roster around it.
#[derive(SystemParam)]
struct Selection<'w> {
    roster_document: ResMut<'w, RosterDocument>,
    lineup: ResMut<'w, Lineup>,
    notices: ResMut<'w, Notices>,
    typing: ResMut<'w, Typing>,
    listing: ResMut<'w, Listing>,
}

impl Selection<'_> {
    fn warrior(&self) -> Option<Warrior> {
        self.lineup
            .warrior(self.lineup.active, &self.roster_document.draft)
            .cloned()
    }

    fn add_beside(&mut self, warrior: Warrior) {
        let beside = self.lineup.member(self.lineup.active);
        self.apply(Edit::Add { warrior, beside });
    }

    fn apply(&mut self, edit: Edit) {
        match self.roster_document.draft.apply([edit]) {
            Ok(Some(added)) => {
                self.lineup.select(added);
                self.listing.clear_search();
                self.typing.start_renaming();
            }
            Ok(None) => {}
            Err(error) => self.notices.fail("No warrior was added", error),
        }
    }

    /// Reports an undo or redo: selects a restored warrior, and shows a notice for changes outside the editor.
    fn show(&mut self, replayed: Option<Replayed>, verb: &str) {
        let Some(Replayed {
            changed,
            brought_back,
            changed_rules_and_goals,
        }) = replayed
        else {
            return;
        };
        if let [only] = brought_back[..] {
            self.lineup.select(only);
        }
        if let Some(section) = changed_rules_and_goals {
            self.notices
                .tell(format!("{verb} the change to the {}.", section.name()));
        }
        let shown = self.lineup.member(self.lineup.active);
        if changed.iter().any(|&id| Some(id) != shown) {
            let warriors = changed
                .iter()
                .filter_map(|&id| self.roster_document.draft.get(id));
            let names = listed(warriors.map(|warrior| &warrior.name), 3);
            self.notices.tell(format!("{verb} the change to {names}."));
        }
    }
}

fn start_roster(mut roster_document: ResMut<RosterDocument>) {
    roster_document.open(|| Roster::load(&Origin::Untitled.into()).map(OpenRoster::new));
}

fn add_recruit(mut selection: Selection) {
    let name = Name::new("Recruit").expect("a legal name");
    let mut recruit = Warrior::new(name, StatBlock::whole([200, 15, 45]));
    recruit.group = selection.warrior().and_then(|current| current.group);
    selection.add_beside(recruit);
}

fn duplicate(mut selection: Selection) {
    if let Some(warrior) = selection.warrior() {
        selection.add_beside(warrior);
    }
}

fn delete(mut selection: Selection) {
    let member = selection.lineup.member(selection.lineup.active);
    if let Some((id, warrior)) = member.zip(selection.warrior()) {
        selection.apply(Edit::Delete(id));
        selection.notices.tell(format!(
            "Deleted {}. {} brings it back.",
            warrior.name,
            UNDO.keys()
        ));
    }
}

fn undo(mut selection: Selection) {
    let replayed = selection.roster_document.draft.undo();
    selection.show(replayed, "Undid");
}

fn redo(mut selection: Selection) {
    let replayed = selection.roster_document.draft.redo();
    selection.show(replayed, "Redid");
}
