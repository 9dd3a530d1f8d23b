//! The UI that all documents share: the name, the save dialogs, and the banner for a broken file.

use bevy::prelude::{InMut, Res, ResMut};
use bevy_egui::egui::{self, Ui};
use tiltyard_files::Report;
use tiltyard_util::wording::capitalised;

use super::document::SaveState;
use super::{Content, Document, SAVE};
use crate::game::kit::notices;
use crate::game::kit::settings::Settings;
use crate::game::kit::ui::picker::Picked;
use crate::game::kit::ui::{theme, widgets};

/// Shows the document's name and save status in the status line.
pub fn status<C: Content>(InMut(ui): InMut<Ui>, document: Res<Document<C>>) {
    let name = document.name();
    let kind = capitalised(C::KIND.0);
    ui.add(egui::Label::new(widgets::muted(format!("{kind}: {}", shortened(&name)))).truncate())
        .on_hover_text(name);
    if document.is_saving() {
        ui.label(widgets::strong("saving…", 13.0, theme::GOLD));
    } else if document.is_unsaved() {
        ui.label(widgets::strong("• unsaved", 13.0, theme::GOLD))
            .on_hover_text(SAVE.tip());
    }
}

/// Shortens a long path to its last two components.
fn shortened(name: &str) -> String {
    const LONGEST: usize = 36;
    match name.rmatch_indices(std::path::is_separator).nth(1) {
        Some((start, _)) if name.len() > LONGEST => format!("…{}", &name[start..]),
        _ => name.to_owned(),
    }
}

/// Shows a banner if the document's file cannot be read.
pub fn problem_banner<C: Content>(ui: &mut Ui, document: &Document<C>) {
    let Some(problem) = &document.problem else {
        return;
    };
    let noun = C::KIND.0;
    let headline = if document.is_read() {
        format!("The {noun} on disk is broken. The last good one stays in play until it is fixed.")
    } else {
        format!("The {noun} cannot be read. Fix it and save, and it opens here.")
    };
    notices::problem_banner(ui, &headline, problem);
}

pub(super) fn dialogs<C: Content>(
    InMut(ui): InMut<Ui>,
    mut document: ResMut<Document<C>>,
    mut settings: ResMut<Settings>,
) {
    match &mut document.save {
        SaveState::AskingWhere(picker) => match picker.show(ui) {
            Picked::NotYet => {}
            Picked::Cancelled => document.save = SaveState::CalledOff,
            Picked::Path(path) => {
                settings.remember(&path);
                document.save = SaveState::WantedAt(path);
            }
        },
        SaveState::AskingAboutRisks(risks) => {
            let title = "This save may break something";
            match widgets::dialog(ui, title, 680.0, |ui| ask_about_risks(ui, risks)) {
                (Some(true), _) => {
                    document.save = SaveState::Wanted {
                        accepts_risks: true,
                    }
                }
                (Some(false), _) | (_, true) => document.save = SaveState::CalledOff,
                (None, false) => {}
            }
        }
        _ => {}
    }
}

/// Lists the risks of a save. Returns whether the user accepts them, or `None` until a button is clicked.
fn ask_about_risks(ui: &mut Ui, risks: &Report) -> Option<bool> {
    ui.label(widgets::muted(
        "Nothing has been saved yet. Check these first.",
    ));
    widgets::card().show(ui, |ui| {
        notices::problem_list(ui, risks, theme::GOLD, 260.0)
    });
    widgets::dialog_buttons(ui, |ui| {
        let is_cancelled = widgets::primary(
            ui,
            "Cancel",
            "Save nothing, and keep the changes here (Esc)",
        )
        .clicked();
        let is_accepted =
            widgets::button(ui, "Save anyway", "You will see to these yourself").clicked();
        (is_accepted || is_cancelled).then_some(is_accepted)
    })
}
