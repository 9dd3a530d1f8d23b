//! Below the duel: the playback controls and the health chart.

use bevy::prelude::{InMut, Res, ResMut, Resource};
use bevy_egui::egui::{self, Stroke, Ui};
use tiltyard_combat::{Prediction, Side, Warrior};

use super::{DuelScene, tuning};
use crate::game::kit::playback::Playback;
use crate::game::kit::playback::controls::{controls, summary};
use crate::game::kit::settings::Settings;
use crate::game::kit::shell::stage_menu::HIDE_RESULTS;
use crate::game::kit::ui::chart::Chart;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::arithmetic::ending;
use crate::game::model::lineup::Lineup;
use crate::game::model::roster_document::RosterDocument;

const MIRROR_MATCH: &str = "It fights itself, so any change helps both sides. Pick another opponent to see what would win.";

#[derive(Resource, Default)]
pub struct View {
    shows_scores: bool,
    curves: tuning::Curves,
    turning_points: tuning::TurningPoints,
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut fight: ResMut<DuelScene>,
    mut view: ResMut<View>,
    mut roster_document: ResMut<RosterDocument>,
    mut lineup: ResMut<Lineup>,
    settings: Res<Settings>,
) {
    let (Some(warriors), Some(duel)) = (fight.warriors.clone(), fight.prediction) else {
        return;
    };
    let is_hidden = settings.hides_results && !fight.playback.is_over;
    controls(ui, &mut fight.playback, |ui| {
        if !is_hidden {
            summary(
                ui,
                &ending(warriors.each_ref(), duel.outcome(), duel.seconds().into()),
            );
        }
    });
    let own = &warriors[lineup.active];
    let other = &warriors[lineup.active.other()];
    let mut tried = None;
    let side =
        egui::Panel::right("breakpoints").frame(egui::Frame::new().inner_margin(egui::Margin {
            left: 14,
            ..egui::Margin::ZERO
        }));
    side.resizable(false)
        .show_separator_line(false)
        .exact_size(264.0)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let member = lineup.member(Side::First);
            if is_hidden {
                ui.label(widgets::muted("The result is hidden until it happens."));
                ui.add_space(4.0);
                HIDE_RESULTS.labelled("Show results").show(ui);
                ui.add_space(8.0);
            } else if member.is_some() && member == lineup.member(Side::Second) {
                ui.label(widgets::muted(MIRROR_MATCH));
                ui.add_space(8.0);
            } else {
                tried = view.turning_points.show(ui, own, other, &fight.rules);
            }
            widgets::checkbox(
                ui,
                &mut view.shows_scores,
                widgets::muted("Plot its score by stat"),
            )
            .on_hover_text("How it would score in its group at other values");
        });
    if view.shows_scores {
        tried = tried.or(view.curves.show(
            ui,
            &roster_document.draft,
            &fight.rules,
            lineup.member(lineup.active),
        ));
    } else {
        health_chart(ui, &warriors, &duel, &mut fight.playback, is_hidden);
    }
    if let Some((stat, value)) = tried {
        lineup.adjust(
            &mut roster_document.draft,
            own.with_stats(own.stats.with(stat, value)),
        );
        fight.playback.restart();
    }
}

fn health_chart(
    ui: &mut Ui,
    warriors: &[Warrior; 2],
    duel: &Prediction,
    playback: &mut Playback,
    is_hidden: bool,
) {
    let chart = Chart::new(ui, "Health (click or drag to seek)", 42.0);
    let now = playback.position as u32;
    // With results hidden, chart only what has been played, on an axis that does not reveal the length.
    let (known, seconds) = if is_hidden {
        (now, 10 * (now / 10 + 1).next_power_of_two())
    } else {
        (duel.seconds(), duel.seconds())
    };
    let x = |second: u32| second as f32 / seconds as f32;
    let second_at = |x: f64| ((x * f64::from(seconds)).round() as u32).min(known);
    chart.label_y(0.0, "0");
    chart.label_y(1.0, "100%");
    let every = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000]
        .into_iter()
        .find(|&every| x(every) * chart.plot.width() >= 52.0)
        .unwrap_or(5000);
    for second in (0..=seconds).step_by(every as usize) {
        chart.label_x(x(second), &format!("{second} s"));
    }
    for side in Side::BOTH {
        // The second line is drawn a hair lower, so that it never hides the first.
        let lift = [0.012, -0.012][side];
        let share = |second| duel.share_after(side, second) as f32 + lift;
        chart.steps(
            (0..known)
                .step_by(1 + seconds as usize / 100)
                .chain([known])
                .map(|second| (x(second), share(second))),
            theme::side_color(side),
        );
    }
    chart.cursor(x(now), Stroke::new(2.0, theme::GOLD));
    chart.tooltip(|x| {
        let [first, second] = Side::BOTH.map(|side| {
            format!(
                "{}: {}",
                warriors[side].name,
                duel.health_after(side, second_at(x))
            )
        });
        format!("After {} s\n{first}\n{second}", second_at(x))
    });
    if let Some(x) = chart.picked() {
        playback.seek(second_at(x).into());
        playback.is_paused = true;
    }
}
