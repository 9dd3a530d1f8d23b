//! The fields of one row, and the commands that add, move and delete rows.

use std::path::Path;

use bevy::prelude::{App, InMut, Local, Res, ResMut};
use bevy_egui::egui::{Id, Key, Ui, vec2};
use tiltyard_combat::{Limits, Look, MONSTER_COUNT, Name, Setup, Stat, StatValue, Warrior};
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
use crate::game::kit::ui::stat_field::StatField;
use crate::game::kit::ui::{focus, theme, widgets};
use crate::game::model::roster::UNDO;
use crate::game::model::roster_document::RosterDocument;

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

const NAME: &str = "Name";
const WAVE: &str = "No wave";
const LABEL_WIDTH: f32 = 54.0;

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
        buttons(ui, place, siege_document.rows());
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
            is_monster: true,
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
        return Some(
            StatField {
                stat: Stat::Health,
                value: health,
                saved: None,
            }
            .slider_row(ui, 0.0)
            .id,
        );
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
    if button
        .on_hover_text("Give it numbers of its own, which no longer follow the roster")
        .clicked()
    {
        row.health = Some(member.map_or(50.into(), |member| member.stat(Stat::Health)));
        for stat in [Stat::Defense, Stat::Offense] {
            let inherited = member
                .map(|member| member.stat(stat))
                .filter(|value| *value != 0);
            *row.stat_mut(stat) = row.stat(stat).cloned().or(inherited);
        }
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
        let usual = member.map_or(StatValue::from(0), |member| member.stat(stat));
        let before = own.clone().unwrap_or(usual.clone());
        let mut value = before.clone();
        let label = widgets::row_label(ui, stat.title(), LABEL_WIDTH)
            .on_hover_text("It counts only in the gauntlet");
        let field = StatField {
            stat,
            value: &mut value,
            saved: None,
        }
        .field(ui)
        .labelled_by(label.id)
        .id;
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
