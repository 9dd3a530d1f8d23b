//! Asks before quitting or opening something would lose unsaved work.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::Covered;
use super::opening::Opening;
use crate::game::ui::widgets;
use crate::wording::listed;

/// Frames with no dialog up, after which a save that has not happened is taken as called off.
const PATIENCE: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Document {
    Roster,
    Siege,
    Bot,
}

impl Document {
    const ALL: [Self; 3] = [Self::Roster, Self::Siege, Self::Bot];

    fn phrase(self) -> &'static str {
        ["the roster", "the siege", "the bot"][self as usize]
    }
}

/// Which documents have changes that are not on disk. Each one's owner keeps its flag true.
#[derive(Resource, Default)]
pub struct Unsaved([bool; 3]);

impl Unsaved {
    pub fn set(&mut self, document: Document, is_unsaved: bool) {
        self.0[document as usize] = is_unsaved;
    }

    pub fn has(&self, document: Document) -> bool {
        self.0[document as usize]
    }
}

/// Asks a document's owner to save it, with a dialog if it has no place yet.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Save(pub Document);

pub enum Intent {
    Quit,
    Open(Opening),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Asking,
    Discarding,
    Saving { document: Document, patience: u8 },
}

#[derive(Resource, Default)]
pub struct Guard {
    pending: Option<(Intent, State)>,
}

impl Guard {
    pub fn request(&mut self, intent: Intent) {
        self.pending = Some((intent, State::Asking));
    }
}

fn at_risk(intent: &Intent, unsaved: &Unsaved) -> Vec<Document> {
    let is_lost = |document: Document| match intent {
        Intent::Quit => true,
        Intent::Open(opening) => opening.replaces() == Some(document),
    };
    Document::ALL
        .into_iter()
        .filter(|&document| unsaved.has(document) && is_lost(document))
        .collect()
}

pub fn carry_out(
    mut guard: ResMut<Guard>,
    (unsaved, covered): (Res<Unsaved>, Res<Covered>),
    (mut saves, mut openings, mut exits): (
        MessageWriter<Save>,
        MessageWriter<Opening>,
        MessageWriter<AppExit>,
    ),
) {
    let Some((intent, state)) = guard.pending.take() else {
        return;
    };
    let state = match (at_risk(&intent, &unsaved).first(), state) {
        (None, _) | (_, State::Discarding) => {
            return match intent {
                Intent::Quit => drop(exits.write(AppExit::Success)),
                Intent::Open(opening) => drop(openings.write(opening)),
            };
        }
        (_, State::Asking) | (_, State::Saving { patience: 0, .. }) => State::Asking,
        (Some(&next), State::Saving { document, .. }) if next != document => {
            saves.write(Save(next));
            State::Saving {
                document: next,
                patience: PATIENCE,
            }
        }
        (_, State::Saving { document, patience }) => State::Saving {
            document,
            patience: if covered.0 { PATIENCE } else { patience - 1 },
        },
    };
    guard.pending = Some((intent, state));
}

pub fn dialog(
    InMut(ui): InMut<Ui>,
    mut guard: ResMut<Guard>,
    unsaved: Res<Unsaved>,
    mut saves: MessageWriter<Save>,
) {
    let Some((intent, state)) = &mut guard.pending else {
        return;
    };
    let documents = at_risk(intent, &unsaved);
    let (Some(&first), State::Asking) = (documents.first(), *state) else {
        return ui.request_repaint_after_secs(0.05);
    };
    let (cancelled, escaped) = widgets::dialog(ui, "Save your changes?", 440.0, |ui| {
        let deed = if matches!(intent, Intent::Quit) {
            "Quitting"
        } else {
            "Opening another"
        };
        ui.label(format!(
            "{deed} would lose the changes to {}.",
            listed(documents.iter().map(|document| document.phrase()), 3)
        ));
        widgets::dialog_buttons(ui, |ui| {
            if widgets::primary(ui, "Save first", "Save, then go on").clicked() {
                saves.write(Save(first));
                *state = State::Saving {
                    document: first,
                    patience: PATIENCE,
                };
            }
            if widgets::button(ui, "Discard", "Go on, and lose the changes").clicked() {
                *state = State::Discarding;
            }
            widgets::button(ui, "Cancel", "Stay here (Esc)").clicked()
        })
    });
    guard.pending.take_if(|_| cancelled || escaped);
}
