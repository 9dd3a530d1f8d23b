//! What the window says of the roster, besides its name.

use bevy::prelude::{InMut, Res, ResMut};
use bevy_egui::egui::Ui;
use tiltyard_util::wording::counted;

use super::Adoption;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::roster_document::RosterDocument;

pub fn fields_button(
    InMut(ui): InMut<Ui>,
    roster_document: Res<RosterDocument>,
    mut adoption: ResMut<Adoption>,
) {
    let roster = roster_document.draft.base();
    let has_choices = !roster.survey.is_plain
        || roster.survey.encoding.is_some()
        || roster_document.problem.is_some();
    let tip = "Choose which list and fields of this file are the warriors' own";
    if has_choices && widgets::button(ui, "Fields…", tip).clicked() {
        adoption.review(roster.inputs.request.clone());
    }
}

pub fn remarks(InMut(ui): InMut<Ui>, roster_document: Res<RosterDocument>) {
    let roster = roster_document.draft.base();
    if !roster.warnings.is_empty() {
        let count = counted(roster.warnings.len() as u64, "warning");
        ui.label(widgets::strong(count, 13.0, theme::GOLD))
            .on_hover_ui(|ui| widgets::report(ui, &roster.warnings, theme::GOLD));
    }
    if roster.is_workbook() {
        ui.label(widgets::muted("read-only"))
            .on_hover_text("Try changes here, and make them in the spreadsheet program");
    }
}
