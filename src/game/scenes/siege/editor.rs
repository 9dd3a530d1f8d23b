//! The fields of one row, and the commands that add, move and delete rows.

use std::path::Path;

use bevy::prelude::{App, InMut, Local, Res, ResMut};
use bevy_egui::egui::{Id, Key, Ui, vec2};
use tiltyard_combat::{Limits, Look, MONSTER_COUNT, MONSTER_HEALTH, Name, Stat, Stats, Warrior};
use tiltyard_roster::siege::Row;
use tiltyard_roster::{Draft, look};
use tiltyard_util::wording::grouped;

use super::foot::SiegeEditor;
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use super::warriors::Purpose;
use super::{SCREEN, TOPIC, warriors};
use crate::game::kit::art::look_picker::{LookPicker, PreviewWarrior};
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::focus::TabOrder;
use crate::game::kit::ui::{focus, theme, widgets};
use crate::game::model::roster::UNDO;
use crate::game::model::roster_document::RosterDocument;

const ADD: Command = Command::new("Add", Key::N, "Add a monster")
    .with_ctrl()
    .under(TOPIC);
const RECRUIT: Command = Command::new("From roster…", Key::R, "Add a warrior as a monster")
    .with_ctrl()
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

const NAME: &str = "Name";
const WAVE: &str = "No wave";
const LABEL_WIDTH: f32 = 54.0;

pub fn commands(app: &mut App) {
    let scope = Scope::Scene(SCREEN);
    let add_new = |mut siege_document: ResMut<SiegeDocument>,
                   mut siege_editor: ResMut<SiegeEditor>,
                   mut notices: ResMut<Notices>| {
        let goblin = Row::new(Name::new("Goblin").ok(), Some(50));
        siege_editor.wants_name = add(goblin, &mut siege_document, &mut siege_editor, &mut notices);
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
    let Some(draft) = &mut siege_document.draft else {
        return false;
    };
    let rows = &draft.outline().rows;
    let others: u32 = rows.iter().map(|row| row.count).sum();
    row.count = row.count.min(MONSTER_COUNT.max.saturating_sub(others));
    row.wave = rows.get(before).and_then(|before| before.wave.clone());
    if row.count == 0 {
        notices.warn(format!(
            "A siege holds at most {} monsters.",
            grouped(MONSTER_COUNT.max.into())
        ));
        return false;
    }
    draft.insert(before + 1, row);
    siege_editor.edit(before + 1);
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

/// The editor's text while it is being typed, which may not be a valid name yet.
#[derive(Default)]
pub struct Typing {
    name: String,
    wave: String,
    /// The row as this panel last left it, to detect changes made elsewhere.
    subject: Option<Row>,
    tab_order: TabOrder,
}

fn field_id(hint: &str) -> Id {
    Id::new(("siege editor", hint))
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut siege_document: ResMut<SiegeDocument>,
    mut siege_editor: ResMut<SiegeEditor>,
    siege_scene: Res<SiegeScene>,
    roster_document: Res<RosterDocument>,
    mut looks: LookPicker,
    mut typing: Local<Typing>,
) {
    let Some((place, before)) = siege_editor
        .edited_row()
        .and_then(|place| Some((place, siege_document.outline()?.rows.get(place)?.clone())))
    else {
        return;
    };
    // Reset text left from another row or from before an undo, so that it is not applied to this one.
    if typing.subject.as_ref() != Some(&before) {
        typing.name = before
            .name
            .as_ref()
            .map(Name::to_string)
            .unwrap_or_default();
        typing.wave = before
            .wave
            .as_ref()
            .map(Name::to_string)
            .unwrap_or_default();
    }
    if std::mem::take(&mut siege_editor.wants_name) {
        focus::select_all(ui, field_id(NAME));
    }
    typing.tab_order.follow_tab(ui);
    let roster = &roster_document.draft;
    let member = before
        .link()
        .and_then(|name| roster.get(roster.named(name)?));
    let others = siege_scene
        .forecast
        .as_ref()
        .filter(|forecast| place < forecast.rows())
        .map_or(0, |forecast| {
            forecast.count() - forecast.monsters_of(place).len()
        });
    let counts = Limits {
        max: MONSTER_COUNT
            .max
            .saturating_sub(others as u32)
            .max(before.count),
        ..MONSTER_COUNT
    };
    let mut row = before.clone();
    ui.push_id(place, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.horizontal(|ui| {
            row.look = portrait(ui, &mut looks, &row, siege_document.path(), roster);
            name_field(ui, &mut row, &mut typing.name);
        });
        let mut fields = vec![field_id(NAME)];
        fields.extend(ui.horizontal(|ui| health_row(ui, &mut row, member)).inner);
        fields.extend(
            ui.horizontal(|ui| count_row(ui, &mut row, counts, &mut typing.wave))
                .inner,
        );
        fields.extend(ui.horizontal(|ui| gauntlet_row(ui, &mut row, member)).inner);
        typing.tab_order = TabOrder(fields);
        ui.horizontal(|ui| buttons(ui, place, siege_document.rows()));
    });
    typing.subject = Some(row.clone());
    if row != before {
        siege_document.adjust(|outline| {
            if let Some(edited) = outline.rows.get_mut(place) {
                *edited = row;
            }
        });
    }
}

/// Draws the look picker, and returns the row's own look. `None` leaves a linked warrior with its roster look.
fn portrait(
    ui: &mut Ui,
    looks: &mut LookPicker,
    row: &Row,
    siege: Option<&Path>,
    roster: &Draft,
) -> Option<Look> {
    let id = row.link().and_then(|name| roster.named(name));
    let shown = row
        .look
        .as_ref()
        .or(id.and_then(|id| roster.get(id)?.look.as_ref()));
    let picture = match &row.look {
        Some(Look::Picture(written)) => {
            Some(look::picture_path(siege.unwrap_or(Path::new("")), written))
        }
        Some(Look::Body(_)) => None,
        None => id.and_then(|id| roster.picture_path(id)),
    };
    let naming = |path: &Path| look::naming_picture(siege, path);
    let picked = looks.show(
        ui,
        &PreviewWarrior {
            name: row.title(),
            look: shown,
            picture,
            naming: Some(&naming),
        },
    );
    if picked.as_ref() == shown {
        row.look.clone()
    } else {
        picked
    }
}

fn name_field(ui: &mut Ui, row: &mut Row, typed: &mut String) {
    let value = row.name.as_ref().map_or("", Name::as_str);
    let field = widgets::name_field(ui, field_id(NAME), typed, value, NAME, |field| {
        field.font(theme::bold(14.0)).text_color(theme::ORANGE)
    });
    let name = Name::new(typed).ok();
    // A row linked to the roster is identified by its name, so that cannot be cleared.
    if field.changed() && (name.is_some() || row.health.is_some()) {
        row.name = name;
    }
}

/// Draws the row's health. Returns the id of its field, or `None` if the health comes from the roster.
fn health_row(ui: &mut Ui, row: &mut Row, member: Option<&Warrior>) -> Option<Id> {
    if let Some(health) = &mut row.health {
        return Some(widgets::slider_row(ui, "Health", health, MONSTER_HEALTH, 0.0).id);
    }
    widgets::row_label(ui, "Health", LABEL_WIDTH);
    match member {
        Some(member) => ui.colored_label(
            theme::GREEN,
            format!("{}, from the roster", member.stats.health()),
        ),
        None => ui.colored_label(theme::RED, "Not in the roster"),
    };
    let button = widgets::right_aligned(ui, |ui| ui.button("Unlink"));
    let tip = format!(
        "Give it numbers of its own, which no longer follow the roster. Its health is then at most {}",
        grouped(MONSTER_HEALTH.max.into())
    );
    if button.on_hover_text(tip).clicked() {
        let stats = member.map_or(Stats::clamped([50, 0, 0]), |member| member.stats);
        row.health = Some(stats.health().min(MONSTER_HEALTH.max));
        row.defense = row
            .defense
            .or(Some(stats.defense()).filter(|&defense| defense > 0));
        row.offense = row
            .offense
            .or(Some(stats.offense()).filter(|&offense| offense > 0));
    }
    None
}

fn number(ui: &mut Ui, label: &str, value: &mut u32, limits: Limits, tip: &str) -> Id {
    let label = widgets::row_label(ui, label, LABEL_WIDTH);
    widgets::number_field(ui, value, limits.range(), 60.0)
        .labelled_by(label.id)
        .on_hover_text(tip)
        .id
}

fn count_row(ui: &mut Ui, row: &mut Row, counts: Limits, typed: &mut String) -> [Id; 2] {
    let count = number(
        ui,
        "Count",
        &mut row.count,
        counts,
        "So many alike, one behind another",
    );
    ui.add_space(10.0);
    widgets::row_label(ui, "Wave", LABEL_WIDTH);
    let value = row.wave.as_ref().map_or("", Name::as_str);
    let field = widgets::name_field(ui, field_id(WAVE), typed, value, WAVE, |field| {
        field.margin(vec2(8.0, 3.0))
    });
    if field.changed() {
        row.wave = Name::new(typed).ok();
    }
    [
        count,
        field
            .on_hover_text("Rows that follow one another under one name are a wave")
            .id,
    ]
}

/// Draws the defense and offense fields. The row stores a value only if it differs from the one it inherits.
fn gauntlet_row(ui: &mut Ui, row: &mut Row, member: Option<&Warrior>) -> [Id; 2] {
    [
        (Stat::Defense, &mut row.defense),
        (Stat::Offense, &mut row.offense),
    ]
    .map(|(stat, own)| {
        let usual = member.map_or(0, |member| member.stats.get(stat));
        let before = own.unwrap_or(usual);
        let mut value = before;
        let field = number(
            ui,
            stat.title(),
            &mut value,
            stat.limits(),
            "It counts only in the gauntlet",
        );
        ui.add_space(10.0);
        if value != before {
            *own = (value != usual).then_some(value);
        }
        field
    })
}

fn buttons(ui: &mut Ui, place: usize, rows: usize) {
    ui.spacing_mut().button_padding.x = 5.0;
    ui.spacing_mut().item_spacing.x = 4.0;
    for command in [ADD, RECRUIT, COPY] {
        command.button().show(ui);
    }
    MOVE_UP.button().enabled(place > 0).width(24.0).show(ui);
    MOVE_DOWN
        .button()
        .enabled(place + 1 < rows)
        .width(24.0)
        .show(ui);
    DELETE
        .button()
        .enabled(rows > 1)
        .width(ui.available_width())
        .show(ui);
}
