//! New sieges from pasted text or from a seed.

use std::sync::Arc;

use bevy::prelude::{InMut, Res, ResMut, Resource};
use bevy_egui::egui::{self, Ui};
use tiltyard_combat::{MONSTER_COUNT, MONSTER_HEALTH};
use tiltyard_files::{Report, Source};
use tiltyard_roster::siege::SiegeFile;

use super::random_siege::RandomSiege;
use super::siege_choice::SiegeChoice;
use super::siege_document;
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use crate::game::kit::ui::{theme, widgets};

/// A paste longer than this is read at once, since laying it out in a field would stall the window.
const LONGEST_SHOWN: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Paste,
    RandomSiege,
}

#[derive(Resource, Default)]
pub struct Dialogs {
    pub open: Option<Dialog>,
    pasted: String,
    random_siege: RandomSiege,
    problem: Report,
}

pub fn dialogs(
    InMut(ui): InMut<Ui>,
    mut dialogs: ResMut<Dialogs>,
    mut siege_document: ResMut<SiegeDocument>,
    siege_scene: Res<SiegeScene>,
) {
    let Dialogs {
        open,
        pasted,
        random_siege,
        problem,
    } = &mut *dialogs;
    let Some(dialog) = *open else { return };
    let title = if dialog == Dialog::Paste {
        "Paste a siege"
    } else {
        "A random horde"
    };
    let ((source, cancelled), escaped) = widgets::dialog(ui, title, 520.0, |ui| {
        let long_paste = match dialog {
            Dialog::Paste => paste_field(ui, pasted),
            Dialog::RandomSiege => {
                random_siege_fields(ui, random_siege);
                None
            }
        };
        egui::ScrollArea::both()
            .id_salt("problems")
            .max_height(130.0)
            .auto_shrink([false, true])
            .show(ui, |ui| widgets::report(ui, problem, theme::RED));
        let (start, cancelled) = widgets::dialog_buttons(ui, |ui| {
            (
                widgets::primary(ui, "Start the siege", "Play it. Save keeps it as a file")
                    .clicked(),
                widgets::button(ui, "Cancel", "Close this (Esc)").clicked(),
            )
        });
        let typed = || {
            if dialog == Dialog::Paste {
                pasted_source(pasted)
            } else {
                random_siege.source(
                    siege_scene
                        .playable()
                        .map_or(25, |forecast| forecast.siege.power()),
                )
            }
        };
        (long_paste.or_else(|| start.then(typed)), cancelled)
    });
    match source.map(SiegeFile::parse) {
        Some(Err(report)) => {
            *problem = report;
            return;
        }
        Some(Ok(file)) => {
            siege_document::open(&mut siege_document, SiegeChoice::Fresh(Arc::new(file)))
        }
        None if cancelled || escaped => {}
        None => return,
    }
    *open = None;
    *problem = Report::default();
}

fn paste_field(ui: &mut Ui, text: &mut String) -> Option<Source> {
    ui.label(widgets::muted(
        "The number of monsters, the attack power, and each monster's health. RON works too.",
    ));
    let long_paste = ui.input_mut(|input| take_long_paste(&mut input.events));
    egui::ScrollArea::vertical()
        .max_height(160.0)
        .show(ui, |ui| {
            let field = egui::TextEdit::multiline(text)
                .font(egui::TextStyle::Monospace)
                .hint_text("3 25\n30 30 200")
                .margin(8)
                .desired_rows(8);
            let field = ui.add(field.desired_width(f32::INFINITY));
            if ui.memory(|memory| memory.focused().is_none())
                && !ui.input(|input| input.pointer.any_down())
            {
                field.request_focus();
            }
        });
    Some(pasted_source(&long_paste?))
}

/// Removes a very long paste from `events` before the text field sees it. On a desktop it arrives as typed text.
fn take_long_paste(events: &mut [egui::Event]) -> Option<String> {
    events.iter_mut().find_map(|event| match event {
        egui::Event::Text(text) | egui::Event::Paste(text) if text.len() > LONGEST_SHOWN => {
            Some(std::mem::take(text))
        }
        _ => None,
    })
}

fn pasted_source(text: &str) -> Source {
    Source::from_text("pasted", text.trim_start_matches('\u{feff}'))
}

fn random_siege_fields(ui: &mut Ui, random_siege: &mut RandomSiege) {
    ui.label(widgets::muted(
        "The same numbers always give the same horde.",
    ));
    for (label, value, limits) in [
        ("Count", &mut random_siege.count, MONSTER_COUNT),
        ("Min HP", &mut random_siege.weakest, MONSTER_HEALTH),
        ("Max HP", &mut random_siege.strongest, MONSTER_HEALTH),
    ] {
        ui.horizontal(|ui| widgets::slider_row(ui, label, value, limits));
    }
    ui.horizontal(|ui| {
        widgets::row_label(ui, "Seed", 54.0);
        widgets::number_field(ui, &mut random_siege.seed, 0..=u32::MAX, 100.0);
        if widgets::button(ui, "Another", "Pick a seed at random").clicked() {
            random_siege.seed = rand::random_range(0..100_000);
        }
    });
}
