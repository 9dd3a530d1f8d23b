//! Asks before quitting or opening something would lose unsaved work.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui};

use super::ledger::{MayReplace, Save, SaveEnded};
use super::{Kind, Ledger};
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::schedule::Step;
use crate::game::kit::screen::{AddPanels, Place};
use crate::game::kit::ui::widgets;
use crate::game::kit::wake::wake;
use crate::wording::listed;

pub const QUIT: Command = Command::new("Quit", Key::Q, "Quit").with_ctrl();

#[derive(Clone, Copy, PartialEq, Eq)]
enum Intent {
    Quit,
    Replace(Kind),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    NoneYet,
    Discard,
    SaveFirst,
    /// The save that it waits for.
    Saving(Kind),
}

#[derive(Resource, Default)]
pub struct Guard {
    pending: Option<(Intent, Answer)>,
}

impl Guard {
    pub fn ask_to_quit(&mut self) {
        self.pending = Some((Intent::Quit, Answer::NoneYet));
    }

    pub(super) fn ask_to_replace(&mut self, kind: Kind) {
        self.pending = Some((Intent::Replace(kind), Answer::NoneYet));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Guard>()
        .add_message::<AppExit>()
        .add_systems(PreUpdate, carry_out.after(Step::Documents))
        .add_panel(None, Place::Dialog, dialog)
        .add_command(QUIT, Scope::Everywhere, |mut guard: ResMut<Guard>| {
            guard.ask_to_quit()
        });
}

fn at_risk(intent: Intent, ledger: &Ledger) -> Vec<Kind> {
    let is_lost = |&kind: &Kind| intent == Intent::Quit || intent == Intent::Replace(kind);
    ledger.unsaved().filter(is_lost).collect()
}

fn carry_out(
    mut guard: ResMut<Guard>,
    ledger: Res<Ledger>,
    mut ended: MessageReader<SaveEnded>,
    mut saves: MessageWriter<Save>,
    mut permissions: MessageWriter<MayReplace>,
    mut exits: MessageWriter<AppExit>,
) {
    let ended: Vec<&SaveEnded> = ended.read().collect();
    let Some((intent, answer)) = &mut guard.pending else {
        return;
    };
    if let Some(save) = ended
        .iter()
        .find(|save| *answer == Answer::Saving(save.kind))
    {
        *answer = if save.is_saved {
            Answer::SaveFirst
        } else {
            Answer::NoneYet
        };
    }
    match (at_risk(*intent, &ledger).first(), *answer) {
        // A save that is under way is let finish, whatever comes after it.
        _ if ledger.is_busy() => return,
        (None, _) | (_, Answer::Discard) => {
            match *intent {
                Intent::Quit => {
                    exits.write(AppExit::Success);
                }
                Intent::Replace(kind) => {
                    permissions.write(MayReplace(kind));
                }
            }
            guard.pending = None;
        }
        (Some(&kind), Answer::SaveFirst) => {
            saves.write(Save(kind));
            *answer = Answer::Saving(kind);
        }
        (Some(_), Answer::NoneYet | Answer::Saving(_)) => return,
    }
    // The documents hear of it in the next frame.
    wake();
}

fn dialog(InMut(ui): InMut<Ui>, mut guard: ResMut<Guard>, ledger: Res<Ledger>) {
    let Some((intent, answer @ Answer::NoneYet)) = &mut guard.pending else {
        return;
    };
    let kinds = at_risk(*intent, &ledger);
    if kinds.is_empty() || ledger.is_busy() {
        return;
    }
    let (is_cancelled, is_escaped) = widgets::dialog(ui, "Save your changes?", 440.0, |ui| {
        let deed = if *intent == Intent::Quit {
            "Quitting"
        } else {
            "Opening another"
        };
        let documents = listed(
            kinds.iter().map(|kind| format!("the {}", kind.0)),
            kinds.len(),
        );
        ui.label(format!("{deed} would lose the changes to {documents}."));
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
        guard.pending = None;
    }
}
