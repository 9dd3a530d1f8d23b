//! Asks whether a roster belongs with a project that is nearby, but is about another roster.

use bevy::prelude::{InMut, ResMut};
use bevy_egui::egui::Ui;
use tiltyard_roster::Inputs;

use super::Adoption;
use crate::game::kit::ui::widgets;

#[derive(Clone, Copy)]
enum Answer {
    SameGame,
    AnotherGame,
    Cancel,
}

pub fn dialog(InMut(ui): InMut<Ui>, mut adoption: ResMut<Adoption>) {
    let Some(inputs) = &adoption.beside_other_project else {
        return;
    };
    let (answer, is_escaped) = widgets::dialog(ui, "Is this the same game?", 520.0, |ui| {
        contents(ui, inputs)
    });
    let mut request = inputs.request.clone();
    match answer {
        None if !is_escaped => return,
        None | Some(Answer::Cancel) => {
            adoption.beside_other_project = None;
            return;
        }
        Some(Answer::SameGame) => {
            request.project = inputs
                .project
                .as_ref()
                .map(|project| project.path().to_owned())
        }
        Some(Answer::AnotherGame) => request.is_another_game = true,
    }
    adoption.beside_other_project = None;
    let ask = adoption.ask;
    adoption.start(request, ask);
}

fn contents(ui: &mut Ui, inputs: &Inputs) -> Option<Answer> {
    let project = inputs.project.as_ref()?;
    ui.label(format!(
        "The rules and goals in {} were written for {}. Does {} belong to the same game?",
        project.path().display(),
        project.roster_path().unwrap_or_default().display(),
        inputs.origin
    ));
    ui.label(widgets::muted(
        "If it does, the two share those rules, and a change is saved for both. Another game starts with the default rule.",
    ));
    let choices = [
        (
            Answer::AnotherGame,
            "Another game",
            "Leave that project alone",
        ),
        (
            Answer::SameGame,
            "Same game",
            "Fight by that project's rules, and save changes to them there",
        ),
        (Answer::Cancel, "Cancel", "Close this (Esc)"),
    ];
    widgets::dialog_buttons(ui, |ui| {
        let mut answer = None;
        for (choice, label, tip) in choices {
            if widgets::button(ui, label, tip).clicked() {
                answer = Some(choice);
            }
        }
        answer
    })
}
