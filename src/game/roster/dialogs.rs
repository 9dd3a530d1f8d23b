//! The questions that saving may raise: where to, and whose change stands.

use bevy::prelude::{InMut, MessageWriter, ResMut};
use bevy_egui::egui::{self, Ui};

use super::Workshop;
use super::workshop::Standoff;
use crate::game::shell::guard::{Document, Save};
use crate::game::shell::notices::Notices;
use crate::game::system::settings::Settings;
use crate::game::ui::picker::Picker;
use crate::game::ui::{theme, widgets};

pub fn dialogs(
    InMut(ui): InMut<Ui>,
    mut workshop: ResMut<Workshop>,
    mut notices: ResMut<Notices>,
    mut settings: ResMut<Settings>,
    mut saves: MessageWriter<Save>,
) {
    if let Some(path) = Picker::ask(&mut workshop.save_as, ui) {
        workshop.save_copy(&path, &mut notices);
        settings.remember(&path);
    }
    let Some(standoff) = &mut workshop.standoff else {
        return;
    };
    // Escape does not close it: either way out would lose somebody's change unasked.
    let (is_settled, _) = widgets::dialog(ui, "The roster changed on disk too", 600.0, |ui| {
        conflicts(ui, standoff)
    });
    if is_settled && workshop.settle() {
        saves.write(Save(Document::Roster));
    }
}

fn conflicts(ui: &mut Ui, standoff: &mut Standoff) -> bool {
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
            standoff.conflicts.len(),
            |ui, rows| {
                for row in rows {
                    let (conflict, keep_mine) =
                        (&standoff.conflicts[row], &mut standoff.keep_mine[row]);
                    ui.horizontal(|ui| {
                        widgets::row_label(ui, &conflict.subject, 200.0);
                        let width = widgets::share_of_row(ui, 2);
                        for (is_mine, label) in [
                            (true, format!("Mine: {}", conflict.mine)),
                            (false, format!("On disk: {}", conflict.theirs)),
                        ] {
                            let short = widgets::elided(
                                ui.painter(),
                                &label,
                                theme::bold(13.0),
                                theme::TEXT,
                                width - 24.0,
                            );
                            let short: String = short.rows.iter().map(|row| row.text()).collect();
                            if widgets::sized_toggle(
                                ui,
                                &short,
                                *keep_mine == is_mine,
                                &label,
                                width,
                            )
                            .clicked()
                            {
                                *keep_mine = is_mine;
                            }
                        }
                    });
                }
            },
        );
    });
    widgets::dialog_buttons(ui, |ui| {
        let merge = widgets::primary(ui, "Merge", "Go on with the values that are lit").clicked();
        for (is_mine, label) in [(false, "All from disk"), (true, "All mine")] {
            if widgets::button(ui, label, "Choose this side in every row").clicked() {
                standoff.keep_mine.fill(is_mine);
            }
        }
        merge
    })
}
