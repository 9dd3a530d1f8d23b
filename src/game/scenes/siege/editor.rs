//! The fields of one row of a siege.

use std::path::Path;

use bevy::prelude::{InMut, Local, Res, ResMut};
use bevy_egui::egui::{Id, Ui, vec2};
use tiltyard_combat::{Limits, Look, MONSTER_COUNT, Name, Stat, StatValue, Warrior};
use tiltyard_roster::siege::Row;
use tiltyard_roster::{Draft, look};

use super::foot::SiegeEditor;
use super::row_commands::buttons;
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use crate::game::kit::art::bodies;
use crate::game::kit::art::look_picker::{LookPicker, PreviewWarrior};
use crate::game::kit::ui::focus::TabOrder;
use crate::game::kit::ui::stat_field::StatField;
use crate::game::kit::ui::{focus, theme, widgets};
use crate::game::model::roster_document::RosterDocument;

pub const NAME: &str = "Name";
pub const WAVE: &str = "No wave";
const LABEL_WIDTH: f32 = 54.0;

/// The editor's text while it is being typed, which may not be a valid name yet.
#[derive(Default)]
pub struct Typing {
    name: String,
    wave: String,
    /// The row as this panel last left it, to detect changes made elsewhere.
    subject: Option<Row>,
    tab_order: TabOrder,
}

pub fn field_id(hint: &str) -> Id {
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
            color: None,
            usual_body: bodies::monster(),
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
