//! The dialog's frame: its messages, its buttons, and what they do.

use std::path::Path;

use bevy::prelude::{InMut, ResMut};
use bevy_egui::egui::{self, RichText, Ui};
use tiltyard_files::Diagnostic;
use tiltyard_roster::{Mapping, Roster, project};
use tiltyard_util::wording::counted;

use super::{Adoption, Candidate, choices, preview, questions};
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::lineup::Lineup;
use crate::game::model::roster_document::{OpenRoster, RosterDocument};

const WIDTH: f32 = 860.0;
/// The height of the window that the rest of the dialog needs.
const OTHER_HEIGHT: f32 = 324.0;
const MESSAGES_HEIGHT: f32 = 44.0;

#[derive(Clone, Copy)]
enum Decision {
    Open,
    KeepAndOpen,
    AddHere,
    Cancel,
}

pub fn dialog(
    InMut(ui): InMut<Ui>,
    mut adoption: ResMut<Adoption>,
    mut roster_document: ResMut<RosterDocument>,
    mut lineup: ResMut<Lineup>,
    mut notices: ResMut<Notices>,
) {
    let Some(candidate) = &mut adoption.candidate else {
        return;
    };
    let is_in_play = roster_document.draft.base().origin() == candidate.reading.roster.origin();
    let (decision, escaped) = widgets::dialog(ui, "What is in this file", WIDTH, |ui| {
        contents(ui, candidate, is_in_play)
    });
    let roster = &candidate.reading.roster;
    let rules = || candidate.fighting.rules(roster);
    let mut open = |is_kept| {
        let request = candidate.request(is_kept);
        let chosen = Some(rules()).filter(|rules| *rules != roster.rules());
        roster_document.open(move || {
            let mut open = OpenRoster::new(Roster::load(&request)?);
            if let Some(rules) = chosen {
                open.draft.adjust_rules(rules);
            }
            Ok(open)
        });
    };
    match decision {
        None if !escaped => return,
        None | Some(Decision::Cancel) => {}
        Some(Decision::Open) => open(false),
        Some(Decision::KeepAndOpen) => match roster.keep_mapping(rules()) {
            Ok(path) => {
                notices.tell(format!("Kept these choices in {}", path.display()));
                open(true);
            }
            Err(report) => return notices.fail("The choices were not kept", report),
        },
        Some(Decision::AddHere) => match candidate.add_to(&mut roster_document.draft) {
            Ok(last) => {
                if let Some(id) = last {
                    lineup.select(id);
                }
                let warriors = counted(roster.warriors.len() as u64, "warrior");
                notices.tell(format!("Imported {warriors}. They are not saved yet."));
            }
            Err(error) => return notices.fail("Nothing was imported", error),
        },
    }
    adoption.candidate = None;
}

fn contents(ui: &mut Ui, candidate: &mut Candidate, is_in_play: bool) -> Option<Decision> {
    let roster = &candidate.reading.roster;
    let promise = if roster.is_workbook() {
        "It opens read-only, and each save in the spreadsheet program shows at once."
    } else {
        "It opens in place, and a save changes only what you changed."
    };
    ui.horizontal(|ui| {
        widgets::right_aligned(ui, |ui| {
            ui.label(widgets::muted(promise));
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(roster.origin().to_string()).truncate());
            });
        });
    });
    ui.add_space(4.0);
    // Check before drawing the text boxes, since Enter in one of them should only end the typing.
    let is_entered = widgets::is_dialog_entered(ui);
    let wanted = 276.0 + 80.0 * candidate.questions.len() as f32;
    let height = wanted.min(ui.content_rect().height() - OTHER_HEIGHT);
    ui.columns_const(|[left, right]| {
        let area = egui::ScrollArea::vertical()
            .id_salt("choices")
            .auto_shrink(false);
        area.max_height(height)
            .min_scrolled_height(height)
            .show(left, |ui| {
                ui.vertical(|ui| {
                    questions::show(ui, candidate);
                    choices::show(ui, candidate);
                });
            });
        preview::show(right, &candidate.reading.roster.warriors, height);
    });
    candidate.fighting.show(ui, &candidate.reading.roster);
    messages(ui, candidate);
    let decision = widgets::dialog_buttons(ui, |ui| buttons(ui, candidate, is_in_play));
    decision.or((is_entered && can_open(candidate)).then_some(Decision::Open))
}

fn can_open(candidate: &Candidate) -> bool {
    candidate.is_current() && candidate.reading.errors.is_empty()
}

/// Says where the answers would be kept.
fn keeping(roster: &Roster) -> Option<String> {
    let path = match roster.inputs.own_project() {
        Some(project) => project.path().to_owned(),
        None => project::place_for(roster.origin().path()?).ok()?,
    };
    Some(format!(
        "Keep writes these answers to {}. The game's own files stay as they are.",
        std::path::absolute(path).ok()?.display()
    ))
}

fn messages(ui: &mut Ui, candidate: &Candidate) {
    let reading = &candidate.reading;
    let notes = &reading.roster.warnings;
    widgets::card().show(ui, |ui| {
        let area = egui::ScrollArea::vertical()
            .id_salt("messages")
            .auto_shrink(false);
        area.max_height(MESSAGES_HEIGHT)
            .min_scrolled_height(MESSAGES_HEIGHT)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                if candidate.settling.is_some() {
                    ui.label(widgets::muted("Reading it…"));
                    return;
                }
                for (report, color) in [(&reading.errors, theme::RED), (notes, theme::MUTED)] {
                    for problem in report.diagnostics().iter().take(widgets::MOST_PROBLEMS) {
                        ui.label(RichText::new(sentence(problem, &reading.roster)).color(color));
                        if color == theme::RED
                            && let Some(place) = problem.place.as_ref()
                        {
                            ui.add(
                                egui::Label::new(RichText::new(place.excerpt()).monospace())
                                    .extend(),
                            );
                        }
                    }
                }
                for (list, count) in reading.roster.lists_left_out() {
                    let list = if Mapping::is_top(list) {
                        "The file's top level".to_owned()
                    } else {
                        format!("`{list}`")
                    };
                    ui.label(widgets::muted(format!(
                        "{list} is left out, with its {}.",
                        counted(*count as u64, "warrior")
                    )));
                }
                if reading.errors.is_empty() && notes.is_empty() {
                    ui.label(widgets::muted(format!(
                        "It reads as {}.",
                        counted(reading.roster.warriors.len() as u64, "warrior")
                    )));
                }
            });
    });
    if let Some(keeping) = keeping(&reading.roster) {
        ui.add(egui::Label::new(widgets::muted(keeping).size(12.0)).truncate());
    }
}

/// The problem in words, after the name of its file if that is one of a folder's.
fn sentence(problem: &Diagnostic, roster: &Roster) -> String {
    let mut letters = problem.cause.chars();
    let mut sentence: String = letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect();
    if !problem.help.is_empty() {
        sentence += &format!(": {}", problem.help);
    }
    if !sentence.ends_with('?') {
        sentence.push('.');
    }
    let file = roster
        .origin()
        .path()
        .and_then(|folder| Path::new(&problem.origin).strip_prefix(folder).ok());
    match file.filter(|file| file.file_name().is_some()) {
        Some(file) => format!("{}: {sentence}", file.display()),
        None => sentence,
    }
}

fn buttons(ui: &mut Ui, candidate: &mut Candidate, is_in_play: bool) -> Option<Decision> {
    let can_open = can_open(candidate);
    let is_sound = candidate.reading.errors.is_empty();
    let keep = format!("Keep in {} and open", project::FILE_NAME);
    let offers = [
        (Decision::Open, "Open", "Open it with these choices (Enter)"),
        (
            Decision::KeepAndOpen,
            &keep,
            "Write these choices into the project file, so that it opens at once from now on, here and on the command line",
        ),
        (
            Decision::AddHere,
            "Add to this roster",
            "Copy its warriors into the open roster. Names that it already has take this file's values",
        ),
    ];
    let mut decision = None;
    for (offer, label, tip) in offers {
        if is_in_play && matches!(offer, Decision::AddHere) {
            continue;
        }
        let is_lit = is_sound && matches!(offer, Decision::Open);
        if widgets::enabled(ui, can_open, |ui| widgets::toggle(ui, label, is_lit, tip)).clicked() {
            decision = Some(offer);
        }
    }
    if widgets::button(ui, "Cancel", "Close this (Esc)").clicked() {
        decision = Some(Decision::Cancel);
    }
    let settled = candidate
        .reading
        .roster
        .survey
        .settling
        .over(&candidate.mapping);
    let can_settle = candidate.is_current() && settled != candidate.mapping;
    if can_settle
        && widgets::primary(
            ui,
            "Settle these",
            "Make the choices that settle the problems listed",
        )
        .clicked()
    {
        candidate.settle();
    }
    decision
}
