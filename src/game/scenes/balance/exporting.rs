//! Writes the report, or the matrix as a table.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::{InMut, Res, ResMut, Resource};
use bevy_egui::egui::Ui;
use tiltyard_balance::export::{Subject, write_matrix, write_report};
use tiltyard_files::Diagnostic;
use tiltyard_files::table::Delimiter;

use super::lab::Lab;
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::kit::settings::Settings;
use crate::game::kit::ui::picker::Picker;
use crate::game::kit::ui::widgets;
use crate::game::model::roster_document::RosterDocument;

#[derive(Clone, Copy, Default)]
enum Export {
    #[default]
    Report,
    Matrix,
}

#[derive(Resource, Default)]
pub struct Exporting {
    wanted: Export,
    picker: Option<Picker>,
    /// The export job, which returns the path that it wrote.
    writing: Option<Job<Result<String, Diagnostic>>>,
}

impl Exporting {
    pub fn buttons(&mut self, ui: &mut Ui, is_current: bool) {
        let width = widgets::share_of_row(ui, 2);
        let is_ready = is_current && self.writing.is_none();
        let mut row = |ui: &mut Ui| {
            let tip = "Write one page for a browser, for someone who does not have Tiltyard";
            if widgets::sized_toggle(ui, "Report…", false, tip, width).clicked() {
                self.wanted = Export::Report;
                self.picker = Some(Picker::save(
                    "Where should the report go?",
                    &["html"],
                    Path::new("balance.html"),
                ));
            }
            if widgets::sized_toggle(
                ui,
                "Matrix as CSV…",
                false,
                "Write each group's matrix as a table",
                width,
            )
            .clicked()
            {
                self.wanted = Export::Matrix;
                self.picker = Some(Picker::save(
                    "Where should the matrix go?",
                    &["csv"],
                    Path::new("matrix.csv"),
                ));
            }
        };
        ui.horizontal(|ui| widgets::enabled(ui, is_ready, &mut row));
    }
}

pub fn dialog(
    InMut(ui): InMut<Ui>,
    mut exporting: ResMut<Exporting>,
    lab: Res<Lab>,
    roster_document: Res<RosterDocument>,
    settings: Res<Settings>,
) {
    let (Some(path), Some(review)) = (Picker::ask(&mut exporting.picker, ui), &lab.review) else {
        return;
    };
    let wanted = exporting.wanted;
    let analysis = Arc::clone(&review.analysis);
    let findings = review.findings.clone();
    let name = roster_document.draft.base().origin().short_name();
    let doubts = lab.doubts.clone();
    let is_checked = analysis.has_goals(&roster_document.draft);
    let delimiter = Delimiter::chosen(settings.semicolons);
    // The picker has already asked before replacing a file.
    let is_forced = true;
    exporting.writing = Some(Job::start(move |_| {
        let version = analysis.version();
        match wanted {
            Export::Report => write_report(
                &path,
                Subject {
                    name: &name,
                    version,
                    findings: &findings,
                    doubts: &doubts,
                    is_checked,
                },
                is_forced,
            )?,
            Export::Matrix => write_matrix(&path, version, delimiter, is_forced)?,
        }
        Ok(path.display().to_string())
    }));
}

pub fn collect_job(mut exporting: ResMut<Exporting>, mut notices: ResMut<Notices>) {
    match Job::collect_result(&mut exporting.writing) {
        Some(Ok(path)) => notices.tell(format!("Wrote {path}")),
        Some(Err(error)) => notices.fail("Nothing was written", error),
        None => {}
    }
}
