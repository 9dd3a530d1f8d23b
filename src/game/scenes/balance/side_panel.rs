//! Beside the matrix: the findings, what changed, and rebalancing.

use bevy::prelude::{InMut, ResMut, Resource};
use bevy_egui::egui::{self, Sense, Ui};

use super::analysis::{Analysis, Review};
use super::lab::Lab;
use super::rebalancing;
use crate::balance::{Described, Finding, StatChange};
use crate::combat::Warrior;
use crate::files::roster::{Draft, Edit};
use crate::game::kit::documents::SAVE;
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::goals::ActiveCriteria;
use crate::game::model::lineup::Lineup;
use crate::game::model::roster::UNDO;
use crate::game::model::workshop::Workshop;
use crate::wording::counted;

#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Findings,
    Changes,
    Rebalance,
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut tab: ResMut<Tab>,
    mut lab: ResMut<Lab>,
    mut workshop: ResMut<Workshop>,
    mut lineup: ResMut<Lineup>,
    mut criteria: ResMut<ActiveCriteria>,
    mut notices: ResMut<Notices>,
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        for (this, label, tip) in [
            (Tab::Findings, "Findings", "What is wrong, worst first"),
            (
                Tab::Changes,
                "What changed",
                "Since the last save or reload",
            ),
            (
                Tab::Rebalance,
                "Rebalance",
                "Search for small changes that mend every score",
            ),
        ] {
            if widgets::toggle(ui, label, *tab == this, tip).clicked() {
                *tab = this;
            }
        }
    });
    ui.add_space(2.0);
    let draft = &mut workshop.draft;
    let changes = match (*tab, lab.shown_review()) {
        (Tab::Rebalance, _) => rebalancing::panel(ui, &mut lab, &mut criteria, draft),
        (Tab::Findings, Some(review)) => findings(
            ui,
            review,
            review.analysis.roster.revision == draft.revision(),
            &mut lineup,
        ),
        (Tab::Changes, Some(review)) => {
            what_changed(ui, review, lab.preview.is_some());
            Vec::new()
        }
        (_, None) => Vec::new(),
    };
    if !changes.is_empty() {
        apply(draft, &changes);
        notices.tell(format!(
            "Applied {}. {} takes it back, and {} saves.",
            counted(changes.len() as u64, "change"),
            UNDO.keys(),
            SAVE.keys()
        ));
    }
}

/// As one step to undo. The changes are in roster order, and for the draft as it stands.
fn apply(draft: &mut Draft, changes: &[StatChange]) {
    let edit = |changes: &[StatChange]| {
        let old = &draft.warriors()[changes[0].warrior];
        let stats = changes.iter().fold(old.stats, |stats, change| {
            stats.with(change.stat, change.to)
        });
        Edit::Change(
            draft.ids()[changes[0].warrior],
            Warrior {
                stats,
                ..old.clone()
            },
        )
    };
    let edits: Vec<_> = changes
        .chunk_by(|a, b| a.warrior == b.warrior)
        .map(edit)
        .collect();
    draft
        .apply(edits)
        .expect("only an edit that adds warriors can be refused");
}

/// Gives the fix that the user chose, which only a current review offers.
fn findings(
    ui: &mut Ui,
    review: &Review,
    is_current: bool,
    lineup: &mut Lineup,
) -> Vec<StatChange> {
    let Analysis {
        roster,
        standings,
        outside,
        ..
    } = &*review.analysis;
    let verdict = match *outside {
        0 if standings
            .groups
            .iter()
            .any(|group| standings.too_many_draws(group).is_some()) =>
        {
            widgets::strong(
                "Scores are in band, but too many pairs draw",
                12.5,
                theme::GOLD,
            )
        }
        0 => widgets::strong("Every score is in its band", 13.5, theme::GREEN),
        outside => widgets::strong(
            format!("{} outside the band", counted(outside as u64, "warrior")),
            13.5,
            theme::GOLD,
        ),
    };
    ui.label(verdict);
    let mut fixes = Vec::new();
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            for Finding {
                title,
                detail,
                warriors,
                fix,
                ..
            } in &review.findings
            {
                let card = ui.scope_builder(egui::UiBuilder::new().sense(Sense::CLICK), |ui| {
                    widgets::card()
                        .fill(if ui.response().hovered() {
                            theme::RAISED.gamma_multiply(0.6)
                        } else {
                            theme::WELL
                        })
                        .show(ui, |ui| {
                            ui.set_width(ui.available_width());
                            ui.spacing_mut().item_spacing.y = 3.0;
                            ui.label(widgets::strong(title, 13.0, theme::TEXT));
                            ui.label(widgets::muted(detail).size(12.0));
                            let offer = |fix: &StatChange| {
                                ui.add_enabled(is_current, egui::Button::new(format!("Try {fix}")))
                                    .on_hover_text("Make this change. Undo takes it back")
                                    .clicked()
                            };
                            fixes.extend(fix.filter(offer));
                        })
                });
                if card.response.clicked() || fix.is_some_and(|fix| fixes.contains(&fix)) {
                    lineup.select(roster.ids[warriors[0]]);
                    if let Some(&second) = warriors.get(1) {
                        lineup.pick(lineup.active.other(), roster.ids[second]);
                    }
                }
            }
        });
    fixes
}

fn what_changed(ui: &mut Ui, review: &Review, is_preview: bool) {
    let changes = &review.since_baseline;
    let warriors = &review.analysis.roster.warriors;
    ui.label(widgets::muted(if is_preview {
        "If the suggestion is applied:"
    } else {
        "Since the last save or reload:"
    }));
    let height = (ui.available_height() / 2.0 - 56.0).max(40.0);
    let flipped = format!("{} flipped", counted(changes.flip_count, "matchup"));
    ui.label(widgets::strong(flipped, 13.5, theme::TEXT));
    lines(ui, "flips", height, changes.flips.len(), &|row| {
        changes.flips[row].describe(warriors)
    });
    let moved = format!("{} moved", counted(changes.moves.len() as u64, "score"));
    ui.label(widgets::strong(moved, 13.5, theme::TEXT));
    lines(ui, "moves", height, changes.moves.len(), &|row| {
        changes.moves[row].describe(warriors)
    });
}

/// A scrolling card of changes, each on two lines.
pub fn lines(
    ui: &mut Ui,
    salt: &str,
    height: f32,
    count: usize,
    line: &dyn Fn(usize) -> Described,
) {
    const ROW: f32 = 34.0;
    if count == 0 {
        return;
    }
    widgets::card().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = egui::ScrollArea::vertical()
            .id_salt(salt)
            .max_height(height)
            .min_scrolled_height(0.0)
            .auto_shrink([false, true]);
        area.show_rows(ui, ROW, count, |ui, rows| {
            for entry in rows.map(line) {
                let (rect, _) =
                    ui.allocate_exact_size(egui::vec2(ui.available_width(), ROW), Sense::hover());

                for (part, color, drop) in [
                    (&entry.subject, theme::TEXT, 0.0),
                    (&entry.change, theme::MUTED, 15.0),
                ] {
                    let galley = widgets::elided(
                        ui.painter(),
                        part,
                        theme::regular(12.0),
                        color,
                        rect.width() - 6.0,
                    );
                    widgets::paint_galley(
                        ui.painter(),
                        rect.min + egui::vec2(0.0, drop),
                        egui::Align2::LEFT_TOP,
                        galley,
                    );
                }
                widgets::announce(ui, rect, &entry.to_string());
            }
        });
    });
}
