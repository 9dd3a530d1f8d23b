//! The dialog for merge conflicts, where both the user and the file on disk changed a value.

use std::collections::HashSet;

use bevy_egui::egui::{self, Ui};
use tiltyard_roster::Conflict;

use crate::game::kit::ui::{theme, widgets};

/// New content from disk, held until the user resolves its conflicts with the unsaved edits.
pub struct PendingMerge<OnDisk> {
    pub theirs: OnDisk,
    pub conflicts: Vec<Conflict>,
    pub keep_mine: Vec<bool>,
}

impl<OnDisk> PendingMerge<OnDisk> {
    /// Each conflict defaults to the user's edit, unless they chose the disk's side for it in the `earlier` merge.
    pub fn new(theirs: OnDisk, conflicts: Vec<Conflict>, earlier: Option<&Self>) -> Self {
        let answered = earlier
            .iter()
            .flat_map(|earlier| earlier.conflicts.iter().zip(&earlier.keep_mine));
        let given_up: HashSet<&Conflict> = answered
            .filter(|(_, keeps_mine)| !**keeps_mine)
            .map(|(conflict, _)| conflict)
            .collect();
        let keep_mine = conflicts
            .iter()
            .map(|conflict| !given_up.contains(conflict))
            .collect();
        Self {
            theirs,
            conflicts,
            keep_mine,
        }
    }

    /// Shows the dialog, and returns `true` on Merge.
    ///
    /// It ignores Enter and Escape, since it can appear while the user types, and either answer loses a change.
    pub fn ask(&mut self, ui: &Ui, noun: &str) -> bool {
        let title = format!("The {noun} changed on disk too");
        let (is_settled, _) = widgets::dialog(ui, &title, 860.0, |ui| contents(ui, self));
        is_settled
    }
}

/// Draws the dialog's contents. Returns whether Merge was clicked.
fn contents<OnDisk>(ui: &mut Ui, merge: &mut PendingMerge<OnDisk>) -> bool {
    ui.label(widgets::muted(
        "Changes to different values are merged. These were changed both here and there, so choose which stands.",
    ));
    widgets::card().show(ui, |ui| {
        let area = egui::ScrollArea::vertical()
            .max_height(260.0)
            .auto_shrink([false, true]);
        area.show_rows(
            ui,
            theme::CONTROL_HEIGHT,
            merge.conflicts.len(),
            |ui, rows| {
                for row in rows {
                    ui.horizontal(|ui| {
                        conflict_row(ui, &merge.conflicts[row], &mut merge.keep_mine[row])
                    });
                }
            },
        );
    });
    widgets::dialog_buttons(ui, |ui| {
        let is_settled =
            widgets::primary(ui, "Merge", "Go on with the values that are lit").clicked();
        for (is_mine, label) in [(false, "All from disk"), (true, "All mine")] {
            if widgets::button(ui, label, "Choose this side in every row").clicked() {
                merge.keep_mine.fill(is_mine);
            }
        }
        is_settled
    })
}

fn conflict_row(ui: &mut Ui, conflict: &Conflict, keep_mine: &mut bool) {
    widgets::row_label(ui, &conflict.subject, 200.0);
    let width = widgets::share_of_row(ui, 2);
    let mine = format!("Mine: {}", conflict.mine);
    let theirs = format!("On disk: {}", conflict.theirs);
    for (is_mine, label) in [(true, mine), (false, theirs)] {
        let fitted = widgets::elided(
            ui.painter(),
            &label,
            theme::bold(13.0),
            theme::TEXT,
            width - 24.0,
        );
        let short: String = fitted.rows.iter().map(|row| row.text()).collect();
        if widgets::sized_toggle(ui, &short, *keep_mine == is_mine, &label, width).clicked() {
            *keep_mine = is_mine;
        }
    }
}
