//! The commands that add, move and delete the rows of a siege.

use super::foot::SiegeEditor;
use super::siege_document::SiegeDocument;
use super::warriors::Purpose;
use super::{SCREEN, TOPIC, warriors};
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::widgets;
use crate::game::model::roster::UNDO;
use crate::game::model::roster_document::RosterDocument;
use bevy::prelude::{App, Res, ResMut};
use bevy_egui::egui::{Key, Ui};
use tiltyard_combat::{MONSTER_COUNT, Name, Setup, Warrior};
use tiltyard_roster::Draft;
use tiltyard_roster::siege::Row;
use tiltyard_util::wording::grouped;

const ADD: Command = Command::new("Add", Key::N, "Add a monster")
    .with_ctrl()
    .under(TOPIC);
const RECRUIT: Command = Command::new("From roster…", Key::R, "Add a warrior as a monster")
    .with_ctrl()
    .under(TOPIC);
const ADD_WAVE: Command = Command::new(
    "Add wave",
    Key::W,
    "Add a wave at the end, with a copy of this row",
)
.under(TOPIC);
const COPY: Command = Command::new("Copy", Key::D, "Copy this row")
    .with_ctrl()
    .under(TOPIC);
const MOVE_UP: Command = Command::new("↑", Key::ArrowUp, "Move this row up")
    .with_ctrl()
    .under(TOPIC);
const MOVE_DOWN: Command = Command::new("↓", Key::ArrowDown, "Move this row down")
    .with_ctrl()
    .under(TOPIC);
const DELETE: Command = Command::new("Delete", Key::Delete, "Delete this row").under(TOPIC);

pub fn commands(app: &mut App) {
    let scope = Scope::Scene(SCREEN);
    let add_new = |mut siege_document: ResMut<SiegeDocument>,
                   mut siege_editor: ResMut<SiegeEditor>,
                   roster_document: Res<RosterDocument>,
                   mut notices: ResMut<Notices>| {
        let row = placeholder("Goblin", &roster_document.draft);
        let is_own = row.link().is_none();
        siege_editor.wants_name =
            add(row, &mut siege_document, &mut siege_editor, &mut notices) && is_own;
    };
    let copy = |mut siege_document: ResMut<SiegeDocument>,
                mut siege_editor: ResMut<SiegeEditor>,
                mut notices: ResMut<Notices>| {
        if let Some(row) = siege_editor
            .edited_row()
            .and_then(|row| siege_document.outline()?.rows.get(row))
            .cloned()
        {
            add(row, &mut siege_document, &mut siege_editor, &mut notices);
        }
    };
    app.add_command(ADD, scope, add_new)
        .add_command(RECRUIT, scope, |mut dialog: ResMut<warriors::Dialog>| {
            dialog.open(Purpose::Monster)
        })
        .add_command(ADD_WAVE, scope, add_wave)
        .add_command(COPY, scope, copy)
        .add_command(DELETE, scope, delete);
    for (command, step) in [(MOVE_UP, -1), (MOVE_DOWN, 1)] {
        app.add_command(
            command,
            scope,
            move |mut siege_document: ResMut<SiegeDocument>,
                  mut siege_editor: ResMut<SiegeEditor>| {
                shift(step, &mut siege_document, &mut siege_editor)
            },
        );
    }
}

/// A monster to start from. If the rules need fields that only the roster's warriors have, it is one of those.
pub fn placeholder(name: &str, roster: &Draft) -> Row {
    let own = Row::new(Name::new(name).ok(), Some(50));
    let bare = own
        .name
        .clone()
        .map(|name| Warrior::new(name, tiltyard_combat::StatBlock::whole([50, 0, 0])));
    let fits_rules = bare.is_some_and(|bare| Setup::duel(roster.rules(), &bare, &bare).is_ok());
    match roster.warriors().iter().find(|warrior| !warrior.is_hero) {
        Some(warrior) if !fits_rules => Row::new(Some(warrior.name.clone()), None),
        _ => own,
    }
}

fn add_wave(
    mut siege_document: ResMut<SiegeDocument>,
    mut siege_editor: ResMut<SiegeEditor>,
    mut notices: ResMut<Notices>,
) {
    let Some(outline) = siege_document.outline() else {
        return;
    };
    let end = outline.rows.len();
    let Some(mut row) = outline
        .rows
        .get(siege_editor.edited_row().unwrap_or(end - 1))
        .cloned()
    else {
        return;
    };
    let waves = outline.waves();
    let name = |number: usize| Name::new(&format!("Wave {number}")).ok();
    row.wave = (waves.len().max(1) + 1..)
        .map(name)
        .find(|name| waves.iter().all(|wave| wave.name != *name))
        .flatten();
    insert(
        row,
        end,
        &mut siege_document,
        &mut siege_editor,
        &mut notices,
    );
}

/// Inserts `row` after the edited row, or else at the end, in the same wave. Returns `false` if the siege is full.
pub fn add(
    mut row: Row,
    siege_document: &mut SiegeDocument,
    siege_editor: &mut SiegeEditor,
    notices: &mut Notices,
) -> bool {
    let before = siege_editor
        .edited_row()
        .unwrap_or(siege_document.rows().saturating_sub(1));
    row.wave = siege_document
        .outline()
        .and_then(|outline| outline.rows.get(before)?.wave.clone());
    insert(row, before + 1, siege_document, siege_editor, notices)
}

fn insert(
    mut row: Row,
    place: usize,
    siege_document: &mut SiegeDocument,
    siege_editor: &mut SiegeEditor,
    notices: &mut Notices,
) -> bool {
    let Some(draft) = &mut siege_document.draft else {
        return false;
    };
    let rows = &draft.outline().rows;
    let others: u32 = rows.iter().map(|row| row.count).sum();
    row.count = row.count.min(MONSTER_COUNT.max.saturating_sub(others));
    if row.count == 0 {
        notices.warn(format!(
            "A siege holds at most {} monsters.",
            grouped(MONSTER_COUNT.max.into())
        ));
        return false;
    }
    draft.insert(place, row);
    siege_editor.edit(place);
    true
}

/// Moves the edited row up or down. At the edge of its wave, the first step only moves it into the next wave.
fn shift(step: isize, siege_document: &mut SiegeDocument, siege_editor: &mut SiegeEditor) {
    let Some((from, to)) = siege_editor
        .edited_row()
        .and_then(|from| Some((from, from.checked_add_signed(step)?)))
    else {
        return;
    };
    siege_document.edit(|outline| {
        let rows = &mut outline.rows;
        let Some(wave) = rows.get(to).map(|neighbour| neighbour.wave.clone()) else {
            return;
        };
        if let Some(row) = rows.get_mut(from).filter(|row| row.wave != wave) {
            row.wave = wave;
        } else if let Some(row) = rows.remove(from) {
            rows.insert(to, row);
            siege_editor.edit(to);
        }
    });
}

fn delete(
    mut siege_document: ResMut<SiegeDocument>,
    mut siege_editor: ResMut<SiegeEditor>,
    mut notices: ResMut<Notices>,
) {
    if siege_document.rows() <= 1 {
        return;
    }
    let Some(row) = siege_editor.edited_row() else {
        return;
    };
    siege_document.edit(|outline| {
        if let Some(row) = outline.rows.remove(row) {
            notices.tell(format!(
                "Deleted {}. {} brings it back.",
                row.title(),
                UNDO.keys()
            ));
        }
    });
    siege_editor.edit(row.min(siege_document.rows() - 1));
}

pub fn buttons(ui: &mut Ui, place: usize, rows: usize) {
    ui.spacing_mut().button_padding.x = 5.0;
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.horizontal(|ui| {
        let width = widgets::share_of_row(ui, 3);
        for command in [ADD, RECRUIT, ADD_WAVE] {
            command.button().width(width).show(ui);
        }
    });
    ui.horizontal(|ui| {
        let width = widgets::share_of_row(ui, 4);
        MOVE_UP.button().enabled(place > 0).width(width).show(ui);
        MOVE_DOWN
            .button()
            .enabled(place + 1 < rows)
            .width(width)
            .show(ui);
        COPY.button().width(width).show(ui);
        DELETE.button().enabled(rows > 1).width(width).show(ui);
    });
}
