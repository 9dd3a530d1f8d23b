//! The dialog that scales a siege's healths to a number of attacks, and shows them first.

use std::ops::RangeInclusive;

use bevy::prelude::{InMut, Res, ResMut, Resource};
use bevy_egui::egui::{RichText, Ui, vec2};
use tiltyard_balance::siege::{Scaling, scale};
use tiltyard_combat::attacks_needed;
use tiltyard_util::wording::{counted, grouped};

use super::forecast::Forecast;
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use super::study::Study;
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::{focus, table, theme, widgets};

pub const TOTALS: RangeInclusive<u64> = 1..=100_000_000_000;

#[derive(Resource, Default)]
pub struct Dialog {
    /// The target number of attacks. `None` while the dialog is closed.
    wanted: Option<u64>,
    wants_focus: bool,
    preview: Study<Scaling, u64>,
}

impl Dialog {
    pub fn open(&mut self, wanted: u64) {
        *self = Self {
            wanted: Some(wanted),
            wants_focus: true,
            ..Self::default()
        };
    }
}

pub fn dialog(
    InMut(ui): InMut<Ui>,
    mut dialog: ResMut<Dialog>,
    siege_scene: Res<SiegeScene>,
    mut siege_document: ResMut<SiegeDocument>,
    mut notices: ResMut<Notices>,
) {
    let Some((mut wanted, forecast)) = dialog.wanted.zip(siege_scene.playable()) else {
        dialog.wanted = None;
        return;
    };
    let (is_done, escaped) = widgets::dialog(ui, "Scale the monsters", 520.0, |ui| {
        ui.horizontal(|ui| {
            let label = ui.label("Scale to");
            let field = widgets::number_field(ui, &mut wanted, TOTALS, 120.0).labelled_by(label.id);
            if !ui.is_sizing_pass() && std::mem::take(&mut dialog.wants_focus) {
                focus::select_all(ui, field.id);
            }
            ui.label(format!(
                "attacks at power {}, from {}",
                forecast.siege.power(),
                grouped(forecast.total())
            ));
        });
        // An outdated forecast may have different rows from the siege.
        let is_current = siege_document.outline() == Some(&forecast.inputs.outline);
        dialog
            .preview
            .follow(wanted, forecast, &mut notices, move |forecast, _| {
                scale(&forecast.casting.line, forecast.siege.power(), wanted)
            });
        let preview = if is_current {
            dialog.preview.answer()
        } else {
            None
        };
        ui.label(
            preview.map_or(widgets::muted("Working it out…"), |scaling| {
                verdict(scaling, wanted, forecast)
            }),
        );
        let healths = preview
            .map(|scaling| &scaling.healths[..])
            .unwrap_or_default();
        widgets::card().show(ui, |ui| {
            ui.allocate_ui(vec2(ui.available_width(), 240.0), |ui| {
                changes(ui, healths, forecast)
            })
        });
        widgets::dialog_buttons(ui, |ui| {
            let apply = widgets::enabled(ui, !healths.is_empty(), |ui| {
                widgets::primary(ui, "Apply", "Use these healths. Undo takes them back")
            });
            if apply.clicked() {
                siege_document.edit(|outline| outline.set_healths(healths));
            }
            widgets::button(ui, "Cancel", "Leave them as they are (Esc)").clicked()
                || apply.clicked()
        })
    });
    dialog.wanted = if is_done || escaped {
        None
    } else {
        Some(wanted)
    };
}

fn verdict(scaling: &Scaling, wanted: u64, forecast: &Forecast) -> RichText {
    let has_members = forecast
        .casting
        .line
        .squads
        .iter()
        .any(|squad| squad.member.is_some());
    let members = if has_members {
        " Monsters from the roster are left alone."
    } else {
        ""
    };
    if scaling.total == wanted {
        widgets::muted(format!(
            "{} would change.{members}",
            counted(scaling.healths.len() as u64, "row")
        ))
    } else {
        let text = format!(
            "No healths give {}. The nearest is {}.{members}",
            grouped(wanted),
            grouped(scaling.total)
        );
        RichText::new(text).color(theme::GOLD)
    }
}

fn changes(ui: &mut Ui, healths: &[(usize, u32)], forecast: &Forecast) {
    let changes =
        table::builder(ui, "scaled", &[150.0, 150.0]).header(table::HEADING_HEIGHT, |mut line| {
            table::name_cell(&mut line, table::heading("MONSTER"));
            table::number_cell(&mut line, table::heading("HEALTH"));
            table::number_cell(&mut line, table::heading("ATTACKS EACH"));
        });
    changes.body(|body| {
        body.rows(22.0, healths.len(), |mut line| {
            let (row, health) = healths[line.index()];
            let first = forecast.monsters_of(row).start;
            let attacks = attacks_needed(health, forecast.siege.power());
            table::name_cell(
                &mut line,
                RichText::new(format!("{} {}", row + 1, forecast.name(first))),
            );
            table::number_cell(
                &mut line,
                RichText::new(format!("{} → {health}", forecast.siege.healths()[first])),
            );
            table::number_cell(
                &mut line,
                widgets::muted(format!("{} → {attacks}", forecast.attacks_on(first))),
            );
        });
    });
}
