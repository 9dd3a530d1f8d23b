//! Starts a search for a balanced roster, and shows what it proposes.

use bevy_egui::egui::{self, Ui};

use super::lab::{Lab, Preview};
use super::side_panel::lines;
use crate::balance::{Criteria, Described, StatChange};
use crate::combat::Percent;
use crate::files::roster::Draft;
use crate::game::kit::ui::{theme, widgets};
use crate::wording::percent;

const ABOUT: &str = "Suggest looks for small changes that put every score in its band, and previews them in the matrix. \
    It leaves alone the stats that you lock beside their sliders.";

/// Gives the changes to apply.
pub fn panel(
    ui: &mut Ui,
    lab: &mut Lab,
    criteria: &mut Criteria,
    draft: &Draft,
) -> Vec<StatChange> {
    limits(ui, lab, criteria);
    let mut applied = Vec::new();
    ui.horizontal(|ui| {
        let width = widgets::share_of_row(ui, 3);
        let is_idle = lab.searching.is_none();
        if widgets::enabled(ui, is_idle && !lab.is_behind(), |ui| {
            widgets::sized_toggle(
                ui,
                "Suggest",
                is_idle && lab.preview.is_none(),
                "Search, and preview the result",
                width,
            )
        })
        .clicked()
        {
            lab.search(*criteria);
        }
        let can_apply = lab.preview.as_ref().is_some_and(|preview| {
            !preview.proposal.changes.is_empty() && preview.made_from == draft.revision()
        });
        if widgets::enabled(ui, can_apply, |ui| {
            widgets::sized_toggle(
                ui,
                "Apply",
                can_apply,
                "Make the changes, as one step to undo",
                width,
            )
        })
        .clicked()
        {
            applied = lab
                .preview
                .take()
                .map(|preview| preview.proposal.changes)
                .unwrap_or_default();
        }
        let label = if is_idle { "Discard" } else { "Cancel" };
        if widgets::enabled(ui, !is_idle || lab.preview.is_some(), |ui| {
            widgets::sized_toggle(ui, label, false, "Leave the roster as it is", width)
        })
        .clicked()
        {
            lab.searching = None;
            lab.preview = None;
        }
    });
    ui.add_space(2.0);
    match (&lab.searching, &lab.preview, &lab.refusal) {
        (Some(search), ..) => {
            ui.add(
                egui::ProgressBar::new(search.fraction())
                    .fill(theme::GOLD)
                    .desired_height(8.0),
            );
            ui.label(widgets::muted("Searching…"));
            // Seldom, so that drawing leaves the processor to the search.
            ui.request_repaint_after_secs(0.25);
        }
        (_, Some(preview), _) => proposal(ui, preview),
        (.., Some(refusal)) => {
            ui.label(egui::RichText::new(refusal).color(theme::RED));
        }
        _ => {
            ui.label(widgets::muted(ABOUT));
        }
    }
    applied
}

fn limits(ui: &mut Ui, lab: &mut Lab, criteria: &mut Criteria) {
    let row =
        |ui: &mut Ui, label: &str, tip: &str, field: &mut dyn FnMut(&mut Ui) -> egui::Response| {
            ui.horizontal(|ui| {
                let label = widgets::row_label(ui, label, 196.0);
                field(ui).labelled_by(label.id).on_hover_text(tip);
            });
        };
    let mut band = criteria.band.get();
    row(
        ui,
        "Band, points around 50%",
        "For warriors without a target of their own",
        &mut |ui| widgets::number_field(ui, &mut band, 0.0..=50.0, 66.0),
    );
    criteria.band = Percent::new(band).unwrap_or(criteria.band);
    row(
        ui,
        "Largest change, %",
        "Of a stat's value, or of 10 if it is under 10",
        &mut |ui| widgets::number_field(ui, &mut lab.max_change, 0..=10_000, 66.0),
    );
    row(ui, "Seed", "Another seed gives another search", &mut |ui| {
        widgets::number_field(ui, &mut lab.seed, 0..=u32::MAX.into(), 66.0)
    });
}

fn proposal(ui: &mut Ui, preview: &Preview) {
    let Preview {
        proposal, summary, ..
    } = preview;
    for line in summary {
        ui.label(egui::RichText::new(line).size(12.5));
    }
    let describe = |row: usize| {
        let change = proposal.changes[row];
        let [before, after] = [&proposal.before, &proposal.after].map(|standings| {
            percent(
                standings.tallies[change.warrior]
                    .score()
                    .unwrap_or_default(),
                0,
            )
        });
        Described {
            subject: proposal.warriors[change.warrior].name.to_string(),
            change: format!("{change}, score {before} → {after}"),
        }
    };
    let height = (ui.available_height() - 22.0).max(40.0);
    lines(ui, "changes", height, proposal.changes.len(), &describe);
}
