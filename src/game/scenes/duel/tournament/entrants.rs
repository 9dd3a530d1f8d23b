//! The dialog that chooses who takes part.

use std::collections::{BTreeSet, HashSet};

use bevy::prelude::{InMut, Res, ResMut, Resource};
use bevy_egui::egui::{self, Ui};
use rand::seq::SliceRandom;
use tiltyard_combat::{Name, Warrior};
use tiltyard_roster::{Draft, WarriorId};
use tiltyard_util::wording::grouped;

use super::contest::{Contest, Entry};
use super::panel::format_buttons;
use super::schedule::{Format, MOST_IN_BRACKET};
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::roster_document::RosterDocument;

const ROW: f32 = 24.0;
const MOST_GROUPS_OFFERED: usize = 200;

#[derive(Resource, Default)]
pub struct Dialog(Option<Choice>);

struct Choice {
    format: Format,
    ticked: HashSet<WarriorId>,
    challenger: Option<WarriorId>,
    shuffles: bool,
    search: String,
    /// The warriors that match the search.
    rows: Vec<WarriorId>,
}

pub fn open(
    mut dialog: ResMut<Dialog>,
    contest: Res<Contest>,
    roster_document: Res<RosterDocument>,
) {
    let draft = &roster_document.draft;
    let chosen = contest.entry.chosen.iter().copied();
    dialog.0 = Some(Choice {
        format: contest.entry.format,
        ticked: chosen.filter(|&id| draft.get(id).is_some()).collect(),
        challenger: contest.entry.challenger,
        shuffles: false,
        search: String::new(),
        rows: draft.ids().to_vec(),
    });
}

pub fn dialog(
    InMut(ui): InMut<Ui>,
    mut dialog: ResMut<Dialog>,
    mut contest: ResMut<Contest>,
    roster_document: Res<RosterDocument>,
) {
    let Some(choice) = &mut dialog.0 else {
        return;
    };
    let draft = &roster_document.draft;
    let ((starts, cancels), escaped) = widgets::dialog(ui, "Entrants", 520.0, |ui| {
        ui.horizontal(|ui| choice.top_row(ui, draft));
        choice.search_field(ui, draft);
        widgets::card().show(ui, |ui| choice.list(ui, draft));
        let (count, is_enough) = choice.count();
        ui.label(widgets::muted(count));
        widgets::dialog_buttons(ui, |ui| {
            let start = widgets::enabled(ui, is_enough, |ui| {
                widgets::primary(ui, "Start", "Start the tournament")
            });
            let cancel = widgets::button(ui, "Cancel", "Leave it as it is (Esc)");
            widgets::checkbox(ui, &mut choice.shuffles, "Shuffle the seeds")
                .on_hover_text("Otherwise the highest scores get the highest seeds");
            (start.clicked(), cancel.clicked())
        })
    });
    if starts {
        contest.entry = choice.entry(draft);
        contest.has_own_entrants = true;
        contest.restart();
    }
    if starts || cancels || escaped {
        dialog.0 = None;
    }
}

fn members(draft: &Draft, fits: impl Fn(&Warrior) -> bool) -> impl Iterator<Item = WarriorId> {
    let all = draft.ids().iter().zip(draft.warriors().iter());
    all.filter(move |(_, warrior)| fits(warrior))
        .map(|(&id, _)| id)
}

impl Choice {
    fn entry(&self, draft: &Draft) -> Entry {
        let mut chosen: Vec<WarriorId> = draft
            .ids()
            .iter()
            .copied()
            .filter(|id| self.ticked.contains(id))
            .collect();
        if self.shuffles {
            chosen.shuffle(&mut rand::rng());
        }
        Entry {
            format: self.format,
            chosen,
            is_shuffled: self.shuffles,
            challenger: self.challenger,
        }
    }

    /// A sentence about the number of entrants, and whether there are enough for a fight.
    fn count(&self) -> (String, bool) {
        let ticked = self.ticked.len();
        let has_unticked_challenger = self.challenger.is_some_and(|id| !self.ticked.contains(&id));
        let entrants =
            ticked + usize::from(self.format == Format::PlayAll && has_unticked_challenger);
        let count = grouped(ticked as u64);
        let words = match self.format {
            _ if entrants < 2 => "Tick two warriors or more.".to_owned(),
            Format::Knockout if ticked > MOST_IN_BRACKET => {
                format!("{count} are ticked, and a bracket holds the top {MOST_IN_BRACKET}.")
            }
            Format::Knockout if !ticked.is_power_of_two() => {
                format!("{count} are ticked. The highest seeds get byes.")
            }
            Format::Knockout => format!("{count} are ticked."),
            Format::PlayAll => format!("The challenger meets {}.", grouped(entrants as u64 - 1)),
        };
        (words, entrants >= 2)
    }

    fn top_row(&mut self, ui: &mut Ui, draft: &Draft) {
        format_buttons(ui, &mut self.format);
        widgets::right_aligned(ui, |ui| {
            if widgets::button(ui, "Nobody", "Untick all").clicked() {
                self.ticked.clear();
            }
            if widgets::button(ui, "Everyone", "Tick all that the list shows").clicked() {
                self.ticked.extend(&self.rows);
            }
            let button = widgets::button(ui, "A group…", "Tick one group, and nobody else");
            egui::Popup::menu(&button).show(|ui| self.groups(ui, draft));
        });
    }

    fn groups(&mut self, ui: &mut Ui, draft: &Draft) {
        let groups: BTreeSet<&Name> = draft
            .warriors()
            .iter()
            .filter_map(|warrior| warrior.group.as_ref())
            .collect();
        if groups.is_empty() {
            ui.label(widgets::muted("This roster has no groups."));
        }
        egui::ScrollArea::vertical()
            .max_height(300.0)
            .show(ui, |ui| {
                for group in groups.into_iter().take(MOST_GROUPS_OFFERED) {
                    if ui.button(group.as_str()).clicked() {
                        self.ticked =
                            members(draft, |warrior| warrior.group.as_ref() == Some(group))
                                .collect();
                        let first = self
                            .ticked
                            .iter()
                            .copied()
                            .min_by_key(|&id| draft.place(id));
                        self.challenger = self
                            .challenger
                            .filter(|id| self.ticked.contains(id))
                            .or(first);
                    }
                }
            });
    }

    fn search_field(&mut self, ui: &mut Ui, draft: &Draft) {
        let field = widgets::text_field(&mut self.search).hint_text("Search names and groups");
        if ui.add(field).changed() {
            let search = self.search.trim().to_lowercase();
            self.rows = members(draft, |warrior| warrior.is_found_by(&search)).collect();
        }
    }

    fn list(&mut self, ui: &mut Ui, draft: &Draft) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let height = (ui.content_rect().height() - 330.0).min(420.0);
        let list = egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        list.show_rows(ui, ROW, self.rows.len(), |ui, rows| {
            for row in rows {
                let id = self.rows[row];
                if let Some(warrior) = draft.get(id) {
                    ui.horizontal(|ui| self.row(ui, id, warrior));
                }
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, id: WarriorId, warrior: &Warrior) {
        let mut is_ticked = self.ticked.contains(&id);
        if widgets::checkbox(ui, &mut is_ticked, warrior.name.as_str()).changed() {
            if is_ticked {
                self.ticked.insert(id);
            } else {
                self.ticked.remove(&id);
            }
        }
        widgets::right_aligned(ui, |ui| {
            if self.format == Format::PlayAll {
                let color = if self.challenger == Some(id) {
                    theme::GOLD
                } else {
                    theme::MUTED
                };
                let radio = ui.radio_value(
                    &mut self.challenger,
                    Some(id),
                    egui::RichText::new("Challenger").color(color),
                );
                widgets::name_control(ui, &radio, &format!("{} challenges", warrior.name));
            }
            if let Some(group) = &warrior.group {
                ui.add(egui::Label::new(widgets::muted(group.as_str()).small()).truncate());
            }
        });
    }
}
