//! The questions that saving may raise: where to, whose change stands, and whether the game will load it.

use bevy::prelude::{InMut, MessageWriter, ResMut};
use bevy_egui::egui::{self, Ui};

use super::Workshop;
use super::workshop::{Risks, Standoff};
use crate::files::Report;
use crate::game::shell::guard::{Document, Save};
use crate::game::shell::notices::{self, Notices};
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
    if let Some(risks) = &workshop.risks {
        let (answer, escaped) =
            widgets::dialog(ui, "The game's code must change too", 680.0, |ui| {
                ask_about_risks(ui, risks)
            });
        if answer.is_some() || escaped {
            workshop.risks = None;
        }
        if answer == Some(Risks::Accept) {
            workshop.save(Risks::Accept, &mut notices);
        }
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

fn ask_about_risks(ui: &mut Ui, risks: &Report) -> Option<Risks> {
    ui.label(widgets::muted(
        "As it is, the game may not load the file once this is saved.",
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
        let is_accepted = widgets::button(
            ui,
            "Save anyway",
            "You will change the game's code to match",
        )
        .clicked();
        if is_accepted {
            Some(Risks::Accept)
        } else {
            is_cancelled.then_some(Risks::Ask)
        }
    })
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
