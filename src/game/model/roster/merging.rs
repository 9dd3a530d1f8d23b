//! Asks whose change stands, where the draft and the file on disk both changed a value.

use bevy::prelude::{InMut, ResMut};
use bevy_egui::egui::{self, Ui};

use crate::files::roster::Conflict;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::workshop::PendingMerge;
use crate::game::model::workshop::Workshop;

pub fn dialog(InMut(ui): InMut<Ui>, mut workshop: ResMut<Workshop>) {
    let Some(merge) = &mut workshop.pending_merge else {
        return;
    };
    // Escape does not close it: either way out would lose somebody's change unasked.
    let (is_settled, _) = widgets::dialog(ui, "This changed on disk too", 860.0, |ui| {
        contents(ui, merge)
    });
    if is_settled {
        workshop.finish_merge();
    }
}

/// Whether Merge was clicked.
fn contents(ui: &mut Ui, merge: &mut PendingMerge) -> bool {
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
