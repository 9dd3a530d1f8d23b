//! The Goals tab. Its edits are the project's, and are undone and saved like any other.

mod counters;
mod ladder;

use bevy::prelude::{InMut, Res, ResMut};
use bevy_egui::egui::{self, Ui};
use tiltyard_balance::{Goal, Status};
use tiltyard_combat::{Goals, Percent, Score, Seconds};

pub use self::ladder::LadderEntry;
use super::analysis::Analysis;
use super::lab::Lab;
use super::side_panel::{FIELD_WIDTH, Tab, setting};
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::active_rules::ActiveRules;
use crate::game::model::lineup::Lineup;
use crate::game::model::roster_document::RosterDocument;

const USUAL_SECONDS: Seconds = Seconds {
    shortest: 5,
    longest: 20,
};

pub fn panel(
    InMut(ui): InMut<Ui>,
    tab: Res<Tab>,
    lab: Res<Lab>,
    active: Res<ActiveRules>,
    lineup: Res<Lineup>,
    mut roster_document: ResMut<RosterDocument>,
    mut ladder: ResMut<LadderEntry>,
) {
    if *tab != Tab::Goals {
        return;
    }
    let analysis = lab.shown();
    let statuses = analysis.map_or(&[][..], |analysis| &analysis.statuses);
    let draft = &mut roster_document.draft;
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            let mut goals = draft.goals().clone();
            heading(ui, Goal::Band, statuses);
            ui.horizontal(|ui| score(ui, &mut goals.score));
            percentage(
                ui,
                if analysis.is_some_and(|analysis| analysis.standings.has_heroes()) {
                    "Band, points around the mean"
                } else {
                    "Band, points around 50%"
                },
                "For warriors without a target of their own",
                &mut goals.band,
                50.0,
            );
            if let Some(review) = lab.shown_review() {
                sieges(ui, &review.analysis);
            }
            heading(ui, Goal::MaxDraws, statuses);
            percentage(
                ui,
                "Most draws, % of pairs",
                "In each group. By health left, only time-outs count",
                &mut goals.max_draws,
                100.0,
            );
            heading(ui, Goal::Seconds, statuses);
            ui.horizontal(|ui| seconds(ui, &mut goals));
            heading(ui, Goal::Ladder, statuses);
            ladder.show(
                ui,
                &mut goals.ladder,
                draft.warriors(),
                active.error.as_ref(),
            );
            if goals.seconds.is_some() || goals.ladder.is_some() {
                let tip = "The pairs that may miss the fight length or the ladder";
                percentage(ui, "Slack, % of pairs", tip, &mut goals.slack, 100.0);
            }
            draft.adjust_goals(goals);
            heading(ui, Goal::Beats, statuses);
            counters::show(ui, draft, &lineup, analysis);
        });
}

/// Draws a goal's heading, with its status if the goal is active.
fn heading(ui: &mut Ui, goal: Goal, statuses: &[Status]) {
    ui.add_space(5.0);
    ui.horizontal(|ui| {
        ui.label(widgets::strong(goal.title(), 13.5, theme::TEXT));
        if let Some(status) = statuses.iter().find(|status| status.goal == goal) {
            let color = if status.is_met() {
                theme::GREEN
            } else {
                theme::GOLD
            };
            let brief = widgets::right_aligned(ui, |ui| {
                ui.label(widgets::strong(status.brief(), 12.5, color))
            });
            if !status.is_met() {
                brief.on_hover_text(status.failures.join("\n"));
            }
        }
    });
}

/// Lists the project's sieges. Their goals are set in the Siege scene.
fn sieges(ui: &mut Ui, analysis: &Analysis) {
    if !analysis.standings.sieges.is_empty() {
        heading(ui, Goal::Survival, &analysis.statuses);
    }
    for siege in &analysis.standings.sieges {
        let goal = siege
            .goal()
            .map_or("no goal".to_owned(), |goal| format!("goal {goal}"));
        let color = if siege.is_missed() {
            theme::GOLD
        } else {
            theme::TEXT
        };
        setting(
            ui,
            siege.name(),
            "How often the heroes get through. Set the goal in the Siege scene",
            |ui| ui.label(egui::RichText::new(format!("{}, {goal}", siege.shown())).color(color)),
        );
    }
}

fn score(ui: &mut Ui, chosen: &mut Score) {
    let width = widgets::share_of_row(ui, 2);
    for (score, label, tip) in [
        (
            Score::Wins,
            "By wins",
            "A win is worth 1, and a draw a half",
        ),
        (
            Score::Margin,
            "By health left",
            "The score is a share of health, and not a chance to win. For percent armour, or none",
        ),
    ] {
        if widgets::sized_toggle(ui, label, *chosen == score, tip, width).clicked() {
            *chosen = score;
        }
    }
}

fn percentage(ui: &mut Ui, label: &str, tip: &str, percent: &mut Percent, usual_most: f64) {
    let mut value = percent.get();
    // A project file may hold a larger value, which showing the field must not clamp.
    let most = usual_most.max(value);
    setting(ui, label, tip, |ui| {
        widgets::number_field(ui, &mut value, 0.0..=most, FIELD_WIDTH)
    });
    *percent = Percent::new(value).unwrap_or(*percent);
}

fn seconds(ui: &mut Ui, goals: &mut Goals) {
    let mut is_set = goals.seconds.is_some();
    let tick = widgets::checkbox(ui, &mut is_set, "Fights take")
        .on_hover_text("Within each group. Time-outs are not counted");
    widgets::name_control(ui, &tick, "Limit the fight length");
    let mut wanted = goals.seconds.unwrap_or(USUAL_SECONDS);
    ui.add_enabled_ui(is_set, |ui| {
        widgets::right_aligned(ui, |ui| {
            ui.label(widgets::muted("s"));
            // Typing "20" passes through 2, which must not drag the other end down.
            let longest = widgets::number_field(
                ui,
                &mut wanted.longest,
                wanted.shortest..=Seconds::LIMITS.max,
                48.0,
            );
            widgets::name_control(ui, &longest, "Longest fight");
            ui.label(widgets::muted("to"));
            let shortest =
                widgets::number_field(ui, &mut wanted.shortest, Seconds::LIMITS.range(), 48.0);
            widgets::name_control(ui, &shortest, "Shortest fight");
        });
    });
    goals.seconds = if is_set {
        Seconds::new(wanted.shortest, wanted.longest.max(wanted.shortest))
    } else {
        None
    };
}
