//! The tabs beside the matrix, and what their panels share.

use bevy::prelude::{InMut, ResMut, Resource};
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Response, TextFormat, Ui};
use tiltyard_balance::Described;
use tiltyard_balance::export::Passage;

use crate::game::kit::ui::{theme, widgets};

/// The most lines shown under one heading. The Markdown version has them all.
const MOST_LINES: usize = 50;
pub const FIELD_WIDTH: f32 = 58.0;

#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Findings,
    Goals,
    Rebalance,
    Changes,
}

pub fn tabs(InMut(ui): InMut<Ui>, mut tab: ResMut<Tab>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 4.5;
        ui.spacing_mut().item_spacing.x = 3.0;
        for (this, label, tip) in [
            (Tab::Findings, "Findings", "What is wrong, worst first"),
            (Tab::Goals, "Goals", "What counts as balanced"),
            (
                Tab::Rebalance,
                "Rebalance",
                "Search for small changes that meet the goals",
            ),
            (
                Tab::Changes,
                "Changes",
                "Patch notes: what changed, and what that did",
            ),
        ] {
            if widgets::toggle(ui, label, *tab == this, tip).clicked() {
                *tab = this;
            }
        }
    });
    ui.add_space(2.0);
}

/// A label, and at the row's right end the control that it names.
pub fn setting(ui: &mut Ui, label: &str, tip: &str, control: impl FnOnce(&mut Ui) -> Response) {
    ui.horizontal(|ui| {
        let label = ui.label(widgets::muted(label));
        widgets::right_aligned(ui, control)
            .labelled_by(label.id)
            .on_hover_text(tip);
    });
}

pub fn passage(ui: &mut Ui, passage: &Passage) {
    ui.label(widgets::strong(&passage.title, 13.5, theme::TEXT));
    if passage.lines.is_empty() {
        return;
    }
    widgets::card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 4.0;
        let (shown, hidden) = passage.lines.split_at(passage.lines.len().min(MOST_LINES));
        for Described { subject, change } in shown {
            let mut line = LayoutJob::default();
            line.append(
                &format!("{subject}: "),
                0.0,
                TextFormat::simple(theme::regular(12.0), theme::TEXT),
            );
            line.append(
                change,
                0.0,
                TextFormat::simple(theme::regular(12.0), theme::MUTED),
            );
            ui.label(line);
        }
        if let Some(rest) = Passage::rest(passage.more + hidden.len() as u64) {
            ui.label(widgets::muted(rest).size(12.0));
        }
    });
}
