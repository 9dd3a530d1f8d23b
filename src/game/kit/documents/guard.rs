//! Asks before quitting or opening something would lose unsaved work.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui};
use tiltyard_util::wording::listed;

use super::open_documents::{Replace, Save, SaveEnded};
use super::{Kind, OpenDocuments};
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::schedule::Step;
use crate::game::kit::screen::{AddPanels, Place};
use crate::game::kit::ui::widgets;
use crate::game::kit::wake::wake;

pub const QUIT: Command = Command::new("Quit", Key::Q, "Quit").with_ctrl();

#[derive(Clone, Copy, PartialEq, Eq)]
enum Intent {
    Quit,
    Replace(Kind),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    NoneYet,
    Cancel,
    Discard,
    SaveFirst,
    /// Waiting for the document of this kind to finish saving.
    Saving(Kind),
}

/// The queue of actions that could lose unsaved work. The user is asked about the first.
#[derive(Resource, Default)]
pub struct Guard(VecDeque<(Intent, Answer)>);

impl Guard {
    pub fn ask_to_quit(&mut self) {
        self.ask(Intent::Quit);
    }

    pub(super) fn ask_to_replace(&mut self, kind: Kind) {
        self.ask(Intent::Replace(kind));
    }

    fn ask(&mut self, intent: Intent) {
        if self.0.iter().all(|&(waiting, _)| waiting != intent) {
            self.0.push_back((intent, Answer::NoneYet));
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Guard>()
        .add_message::<AppExit>()
        .add_systems(
            PreUpdate,
            (follow_saves, carry_out).chain().after(Step::Documents),
        )
        .add_panel(None, Place::Dialog, dialog)
        .add_command(QUIT, Scope::Everywhere, |mut guard: ResMut<Guard>| {
            guard.ask_to_quit()
        });
}

fn at_risk(intent: Intent, open_documents: &OpenDocuments) -> Vec<Kind> {
    let is_lost = |&kind: &Kind| intent == Intent::Quit || intent == Intent::Replace(kind);
    open_documents.unsaved().filter(is_lost).collect()
}

/// Continues "Save first" with the next document after a save, or asks again if the document is still unsaved.
fn follow_saves(
    mut guard: ResMut<Guard>,
    open_documents: Res<OpenDocuments>,
    mut ended: MessageReader<SaveEnded>,
) {
    for &SaveEnded(kind) in ended.read() {
        if let Some((_, answer)) = guard.0.front_mut()
            && *answer == Answer::Saving(kind)
        {
            let is_still_unsaved = open_documents.unsaved().any(|unsaved| unsaved == kind);
            *answer = if is_still_unsaved {
                Answer::NoneYet
            } else {
                Answer::SaveFirst
            };
        }
    }
}

fn carry_out(
    mut guard: ResMut<Guard>,
    open_documents: Res<OpenDocuments>,
    mut saves: MessageWriter<Save>,
    mut replacements: MessageWriter<Replace>,
    mut exits: MessageWriter<AppExit>,
) {
    let Some((intent, answer)) = guard.0.front_mut() else {
        return;
    };
    // Always let a running save finish first.
    if open_documents.is_saving() {
        return;
    }
    let is_allowed = match (*answer, at_risk(*intent, &open_documents).first()) {
        (Answer::Cancel, _) => false,
        (Answer::Discard, _) | (_, None) => true,
        (Answer::NoneYet | Answer::Saving(_), Some(_)) => return,
        (Answer::SaveFirst, Some(&kind)) => {
            saves.write(Save(kind));
            *answer = Answer::Saving(kind);
            return wake();
        }
    };
    match *intent {
        Intent::Quit if is_allowed => {
            exits.write(AppExit::Success);
        }
        Intent::Quit => {}
        Intent::Replace(kind) => {
            replacements.write(Replace { kind, is_allowed });
        }
    }
    guard.0.pop_front();
    // Documents read the message in the next frame, so request one.
    wake();
}

fn dialog(InMut(ui): InMut<Ui>, mut guard: ResMut<Guard>, open_documents: Res<OpenDocuments>) {
    let Some((intent, answer @ Answer::NoneYet)) = guard.0.front_mut() else {
        return;
    };
    let kinds = at_risk(*intent, &open_documents);
    if kinds.is_empty() || open_documents.is_saving() {
        return;
    }
    let (is_cancelled, is_escaped) = widgets::dialog(ui, "Save your changes?", 440.0, |ui| {
        let action = if *intent == Intent::Quit {
            "Quitting"
        } else {
            "Opening another"
        };
        let documents = listed(
            kinds.iter().map(|kind| format!("the {}", kind.0)),
            kinds.len(),
        );
        ui.label(format!("{action} would lose the changes to {documents}."));
        widgets::dialog_buttons(ui, |ui| {
            if widgets::primary(ui, "Save first", "Save, then go on").clicked() {
                *answer = Answer::SaveFirst;
            }
            if widgets::button(ui, "Discard", "Go on, and lose the changes").clicked() {
                *answer = Answer::Discard;
            }
            widgets::button(ui, "Cancel", "Stay here (Esc)").clicked()
        })
    });
    if is_cancelled || is_escaped {
        *answer = Answer::Cancel;
    }
}
