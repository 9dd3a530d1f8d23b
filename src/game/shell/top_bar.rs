//! The scene tabs, and the buttons that work everywhere.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::guard::{Document, Guard, Intent, Unsaved};
use super::help::Help;
use super::opening::OpenDialog;
use crate::game::Screen;
use crate::game::bulls::Overlay;
use crate::game::roster::{Adoption, Workshop};
use crate::game::system::settings::Settings;
use crate::game::ui::{keys, theme, widgets};

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut screen: ResMut<Screen>,
    (mut help, mut open, mut overlay): (ResMut<Help>, ResMut<OpenDialog>, ResMut<Overlay>),
    (mut guard, unsaved): (ResMut<Guard>, Res<Unsaved>),
    mut settings: ResMut<Settings>,
    workshop: Res<Workshop>,
    mut adoption: ResMut<Adoption>,
) {
    ui.horizontal_centered(|ui| {
        ui.label(widgets::strong("Tiltyard", 19.0, theme::GOLD));
        ui.add_space(28.0);
        for (tab, label, key) in [
            (Screen::Duel, "Duel", keys::DUEL),
            (Screen::Siege, "Siege", keys::SIEGE),
            (Screen::Balance, "Balance", keys::BALANCE),
        ] {
            if widgets::action(ui, label, &key, *screen == tab, 80.0) {
                *screen = tab;
            }
        }
        widgets::right_aligned(ui, |ui| {
            help.is_open |=
                widgets::action(ui, "?", &keys::HELP, false, 32.0) | keys::HELP_BY_MARK.pressed(ui);
            if widgets::action(ui, "Bulls and Cows (B)", &keys::BULLS, false, 0.0) {
                overlay.open();
            }
            if widgets::action(ui, "Open…", &keys::OPEN, false, 0.0) {
                open.start(&settings);
            }
            let roster = workshop.draft.base();
            let has_choices = !roster.survey.is_plain
                || roster.survey.encoding.is_some()
                || workshop.problem.is_some();
            let tip = "Choose which list and fields of this file are the warriors' own";
            if has_choices && widgets::button(ui, "Fields…", tip).clicked() {
                adoption.review(roster.inputs.request.clone());
            }
            ui.add_space(6.0);
            let warnings = &workshop.draft.base().warnings;
            if !warnings.is_empty() {
                let count = crate::wording::counted(warnings.len() as u64, "warning");
                ui.label(widgets::strong(count, 13.0, theme::GOLD))
                    .on_hover_ui(|ui| widgets::report(ui, warnings, theme::GOLD));
            }
            if roster.is_workbook() {
                ui.label(widgets::muted("read-only"))
                    .on_hover_text("Try changes here, and make them in the spreadsheet program");
            }
            if unsaved.has(Document::Roster) {
                ui.label(widgets::strong("• unsaved", 13.0, theme::GOLD))
                    .on_hover_text(keys::SAVE.tip(ui));
            }
            ui.add(egui::Label::new(widgets::muted(workshop.short_name())).truncate())
                .on_hover_text(workshop.draft.base().origin().to_string());
        });
    });
    if keys::QUIT.pressed(ui) {
        guard.request(Intent::Quit);
    }
    let steps = i8::from(keys::ZOOM_IN.pressed(ui) | keys::ZOOM_IN_UNSHIFTED.pressed(ui))
        - i8::from(keys::ZOOM_OUT.pressed(ui));
    super::help::step_zoom(&mut settings, steps);
}
