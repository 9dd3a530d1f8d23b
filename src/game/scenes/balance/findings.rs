//! The Findings tab: whether the check passes, and a card for each finding with its suggested fix.

use bevy::prelude::{InMut, Res, ResMut};
use bevy_egui::egui::{self, Sense, Ui};
use tiltyard_balance::{Finding, Offer, StatChange};
use tiltyard_combat::{Score, Warrior};
use tiltyard_roster::Draft;

use super::analysis::Analysis;
use super::edits;
use super::exporting::Exporting;
use super::lab::Lab;
use super::side_panel::Tab;
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::lineup::Lineup;
use crate::game::model::roster_document::RosterDocument;

const NO_GOALS: &str =
    "You have set no goals, so these assume that warriors should be evenly matched.";

enum FixAction<'a> {
    Fix(&'a StatChange),
    Offer(&'a Offer),
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    tab: Res<Tab>,
    lab: Res<Lab>,
    mut roster_document: ResMut<RosterDocument>,
    mut lineup: ResMut<Lineup>,
    mut exporting: ResMut<Exporting>,
    mut notices: ResMut<Notices>,
) {
    if *tab != Tab::Findings {
        return;
    }
    let Some(review) = lab.shown_review() else {
        return;
    };
    let roster = &review.analysis.roster;
    if roster.warriors.is_empty() {
        return;
    }
    let is_current = roster.revision == roster_document.draft.revision();
    egui::Panel::bottom("exports")
        .frame(egui::Frame::new().inner_margin(egui::Margin {
            top: 8,
            ..egui::Margin::ZERO
        }))
        .exact_size(theme::CONTROL_HEIGHT + 8.0)
        .show_separator_line(false)
        .show(ui, |ui| {
            exporting.buttons(ui, is_current && !lab.is_makeshift)
        });
    if lab.is_makeshift {
        ui.label(widgets::strong(
            "Nothing can be checked: a formula cannot be followed",
            13.0,
            theme::RED,
        ));
    } else if let Some(doubt) = lab.doubts.first() {
        ui.label(widgets::strong(
            format!("The check must wait: {doubt}"),
            13.0,
            theme::GOLD,
        ));
    } else if review.analysis.has_goals(&roster_document.draft) {
        verdict(ui, &review.analysis);
    } else {
        ui.label(widgets::strong("Observations", 13.0, theme::TEXT));
        ui.label(widgets::muted(NO_GOALS).size(12.0));
    }
    let mut chosen = None;
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            for finding in &review.findings {
                let (is_clicked, fix_action) = card(ui, finding, &roster.warriors, is_current);
                if is_clicked || fix_action.is_some() {
                    // The warrior that a fix changes comes into the editor.
                    let first = finding
                        .fix
                        .as_ref()
                        .map(|fix| fix.warrior)
                        .or(finding.warriors.first().copied());
                    let second = finding
                        .warriors
                        .iter()
                        .copied()
                        .find(|&other| Some(other) != first);
                    if let Some(first) = first {
                        lineup.select(roster.ids[first]);
                    }
                    if let Some(second) = second {
                        let side = lineup.active.other();
                        lineup.pick(side, roster.ids[second]);
                    }
                }
                chosen = chosen.take().or(fix_action);
            }
        });
    match chosen {
        Some(FixAction::Fix(change)) => edits::apply(
            &mut roster_document.draft,
            std::slice::from_ref(change),
            &mut notices,
        ),
        Some(FixAction::Offer(offer)) => accept(offer, &mut roster_document.draft, &mut notices),
        None => {}
    }
}

fn verdict(ui: &mut Ui, analysis: &Analysis) {
    let unmet = analysis.statuses.iter().filter(|status| !status.is_met());
    let briefs: Vec<String> = unmet.map(|status| status.brief()).collect();
    ui.label(if briefs.is_empty() {
        widgets::strong("The check passes: every goal is met", 13.0, theme::GREEN)
    } else {
        widgets::strong(
            format!("The check fails: {}", briefs.join(", ")),
            13.0,
            theme::GOLD,
        )
    });
}

/// Draws a finding. Returns whether it was clicked, and any fix chosen. Fixes are enabled only if `is_current`.
fn card<'a>(
    ui: &mut Ui,
    finding: &'a Finding,
    warriors: &[Warrior],
    is_current: bool,
) -> (bool, Option<FixAction<'a>>) {
    let contents = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(widgets::strong(&finding.title, 13.0, theme::TEXT));
        ui.label(widgets::muted(&finding.detail).size(12.0));
        let fix_action = finding
            .fix
            .as_ref()
            .map(FixAction::Fix)
            .or(finding.offer.as_ref().map(FixAction::Offer))?;
        let (label, tip) = match fix_action {
            FixAction::Fix(change) if finding.warriors.len() > 1 => (
                format!("Try {change} for {}", warriors[change.warrior].name),
                "Make this change",
            ),
            FixAction::Fix(change) => (format!("Try {change}"), "Make this change"),
            FixAction::Offer(Offer::Ladder(_)) => ("Use this ladder".to_owned(), "Make it a goal"),
            FixAction::Offer(Offer::MarginScore) => {
                ("Score by health left".to_owned(), "Make that the score")
            }
            FixAction::Offer(Offer::Counters(_)) => (
                "This is meant".to_owned(),
                "Make the three wins goals, so that no fix breaks them",
            ),
        };
        let button = ui.add_enabled(is_current, egui::Button::new(label).wrap());
        button
            .on_hover_text(format!("{tip}. Undo takes it back"))
            .clicked()
            .then_some(fix_action)
    };
    let card = ui.scope_builder(egui::UiBuilder::new().sense(Sense::CLICK), |ui| {
        let fill = if ui.response().hovered() {
            theme::RAISED.gamma_multiply(0.6)
        } else {
            theme::WELL
        };
        widgets::card().fill(fill).show(ui, contents).inner
    });
    (card.response.clicked(), card.inner)
}

fn accept(offer: &Offer, draft: &mut Draft, notices: &mut Notices) {
    let mut goals = draft.goals().clone();
    let what_happened = match offer {
        Offer::Ladder(ladder) => {
            goals.ladder = Some(ladder.clone());
            "The ladder is now a goal"
        }
        Offer::MarginScore => {
            goals.score = Score::Margin;
            "The score is now the share of health left"
        }
        Offer::Counters(cycle) => {
            edits::add_counters(draft, &Offer::links(*cycle));
            "The three counters are now goals"
        }
    };
    draft.adjust_goals(goals);
    edits::tell_done(notices, what_happened);
}
