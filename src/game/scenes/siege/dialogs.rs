//! New sieges from pasted text or from a seed.

use std::sync::Arc;

use bevy::prelude::{InMut, ResMut, Resource};
use bevy_egui::egui::{self, Ui};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::plan::{self, Plan, SiegeChoice};
use crate::combat::{MONSTER_COUNT, MONSTER_HEALTH};
use crate::files::siege::{self, SiegeFile};
use crate::files::{Report, Source};
use crate::game::kit::ui::{theme, widgets};

/// From the weakest to the strongest.
const HORDE_NAMES: [&str; 6] = ["Cave Bat", "Slime", "Imp", "Shroom", "Bog Wisp", "Ogre"];
/// A paste longer than this is read at once, since laying it out in a field would stall the window.
const LONGEST_SHOWN: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Paste,
    Horde,
}

#[derive(Resource, Default)]
pub struct Dialogs {
    pub open: Option<Dialog>,
    pasted: String,
    horde: Horde,
    problem: Report,
}

#[derive(Clone, Copy)]
pub struct Horde {
    pub count: u32,
    pub weakest: u32,
    pub strongest: u32,
    pub seed: u32,
}

impl Default for Horde {
    fn default() -> Self {
        Self {
            count: 40,
            weakest: 20,
            strongest: 400,
            seed: 1,
        }
    }
}

impl Horde {
    pub fn source(self, power: u32) -> Source {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed.into());
        let least = self.weakest.min(self.strongest);
        let most = self.weakest.max(self.strongest);
        let monster = |_| {
            // The lower of two rolls, so that the strong are the few.
            let health = random
                .random_range(least..=most)
                .min(random.random_range(least..=most));
            (
                Some(
                    HORDE_NAMES[(health - least) as usize * HORDE_NAMES.len()
                        / (most - least + 1) as usize],
                ),
                health,
            )
        };
        let ron = siege::to_ron(power, &(0..self.count).map(monster).collect::<Vec<_>>());
        Source::from_text(
            format!("horde-{}", self.seed),
            format!(
                "// A random horde: seed {}, health {least} to {most}.\n{ron}",
                self.seed
            ),
        )
    }
}

pub fn dialogs(InMut(ui): InMut<Ui>, mut dialogs: ResMut<Dialogs>, mut plan: ResMut<Plan>) {
    let Dialogs {
        open,
        pasted,
        horde,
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
            Dialog::Horde => {
                horde_fields(ui, horde);
                None
            }
        };
        egui::ScrollArea::both()
            .id_salt("problems")
            .max_height(130.0)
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
                Source::from_text("pasted", pasted.trim_start_matches('\u{feff}'))
            } else {
                horde.source(plan.power)
            }
        };
        (long_paste.or_else(|| start.then(typed)), cancelled)
    });
    match source.map(SiegeFile::parse) {
        Some(Err(report)) => {
            *problem = report;
            return;
        }
        Some(Ok(file)) => plan::open(&mut plan, SiegeChoice::Fresh(Arc::new(file))),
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
    let is_long = |event: &mut egui::Event| matches!(event, egui::Event::Paste(text) if text.len() > LONGEST_SHOWN);
    let long_paste = ui.input_mut(|input| input.events.extract_if(.., is_long).last());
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
    let egui::Event::Paste(text) = long_paste? else {
        return None;
    };
    Some(Source::from_text(
        "pasted",
        text.trim_start_matches('\u{feff}'),
    ))
}

fn horde_fields(ui: &mut Ui, horde: &mut Horde) {
    ui.label(widgets::muted(
        "The same numbers always give the same horde.",
    ));
    for (label, value, limits) in [
        ("Count", &mut horde.count, MONSTER_COUNT),
        ("Min HP", &mut horde.weakest, MONSTER_HEALTH),
        ("Max HP", &mut horde.strongest, MONSTER_HEALTH),
    ] {
        ui.horizontal(|ui| widgets::slider_row(ui, label, value, limits, 0.0));
    }
    ui.horizontal(|ui| {
        widgets::row_label(ui, "Seed", 54.0);
        widgets::number_field(ui, &mut horde.seed, 0..=u32::MAX, 100.0);
        if widgets::button(ui, "Another", "Pick a seed at random").clicked() {
            horde.seed = rand::random_range(0..100_000);
        }
    });
}
