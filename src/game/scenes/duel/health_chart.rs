//! The chart of both healths. Where there is chance, it shows where they are likely to be, with this fight over that.

use std::sync::Arc;

use bevy_egui::egui::{Stroke, Ui};
use tiltyard_combat::{Setup, Side, Thousandths, Warrior};

use super::fight::{DuelForecast, healths_by_second};
use crate::game::kit::playback::Playback;
use crate::game::kit::ui::chart::Chart;
use crate::game::kit::ui::theme;

const MOST_POINTS: u32 = 100;
const MOST_FIGHTS: u32 = 400;
const FEWEST_FIGHTS: u32 = 10;
/// Fewer fights are sampled where they would hold more blows than this, so that the chart keeps up with a slider.
const MOST_BLOWS: f64 = 60_000.0;

/// Where each side's health lies in many fights.
pub struct LikelyHealth {
    made_for: Arc<Setup>,
    /// The length that nearly all fights stay within.
    seconds: u32,
    /// For some seconds, each side's share of health at the 10th, 50th and 90th percentile.
    points: Vec<(u32, [[f32; 3]; 2])>,
}

fn share(setup: &Setup, side: Side, health: Thousandths) -> f32 {
    (health.get() / setup.entrants[side as usize].full_health.get()) as f32
}

impl LikelyHealth {
    fn of(DuelForecast { setup, odds, .. }: &DuelForecast) -> Self {
        let rate = |slot: usize| {
            f64::from(setup.attack(slot, 1 - slot).blows) / setup.entrants[slot].interval.seconds()
        };
        let blows = f64::from(odds.seconds) * (rate(0) + rate(1)).max(1.0);
        let count = ((MOST_BLOWS / blows) as u32).clamp(FEWEST_FIGHTS, MOST_FIGHTS);
        // These seeds are far from those that are played, so no fight on the stage is among them.
        let mut fights: Vec<_> = (0..count)
            .map(|fight| healths_by_second(setup, u64::MAX - u64::from(fight)))
            .collect();
        fights.sort_by_key(Vec::len);
        let seconds = fights[fights.len() * 97 / 100].len() as u32 - 1;
        let percentiles = |second: u32, side: Side| {
            let health = |healths: &Vec<[Thousandths; 2]>| {
                healths[(second as usize).min(healths.len() - 1)][side]
            };
            let mut healths: Vec<Thousandths> = fights.iter().map(health).collect();
            healths.sort_unstable();
            [1, 5, 9].map(|tenths| share(setup, side, healths[healths.len() * tenths / 10]))
        };
        let point = |second| (second, Side::BOTH.map(|side| percentiles(second, side)));
        Self {
            made_for: Arc::clone(setup),
            seconds,
            points: sampled_seconds(seconds).map(point).collect(),
        }
    }

    /// The cached value for this duel, or `None` if nothing in it is rolled.
    pub fn cached<'a>(cache: &'a mut Option<Self>, forecast: &DuelForecast) -> Option<&'a Self> {
        if !forecast.setup.has_chance() {
            return None;
        }
        if cache
            .as_ref()
            .is_none_or(|known| !Arc::ptr_eq(&known.made_for, &forecast.setup))
        {
            *cache = Some(Self::of(forecast));
        }
        cache.as_ref()
    }

    fn paint(&self, chart: &Chart, x: impl Fn(u32) -> f32) {
        for side in Side::BOTH {
            let color = theme::side_color(side);
            chart.band(
                self.points
                    .iter()
                    .map(|(second, shares)| (x(*second), [shares[side][0], shares[side][2]])),
                color.gamma_multiply(0.16),
            );
            chart.line(
                self.points
                    .iter()
                    .map(|(second, shares)| (x(*second), shares[side][1])),
                Stroke::new(1.0, color.gamma_multiply(0.4)),
            );
        }
    }
}

fn sampled_seconds(last: u32) -> impl Iterator<Item = u32> {
    (0..last)
        .step_by(1 + (last / MOST_POINTS) as usize)
        .chain([last])
}

/// With `is_hidden` or with `likely`, this fight is charted only as far as it has been played.
pub fn show(
    ui: &mut Ui,
    warriors: &[Warrior; 2],
    forecast: &DuelForecast,
    likely: Option<&LikelyHealth>,
    playback: &mut Playback,
    is_hidden: bool,
) {
    let title = if likely.is_some() {
        "Health: the line is this fight, the shade 80% of fights"
    } else {
        "Health (click or drag to seek)"
    };
    let chart = Chart::new(ui, title, 42.0);
    let now = playback.position as u32;
    // The axis must not reveal the length of the fight.
    let (known, seconds) = match likely {
        Some(likely) => (now, likely.seconds.max(now)),
        None if is_hidden => (now, 10 * (now / 10 + 1).next_power_of_two()),
        None => (forecast.seconds(), forecast.seconds()),
    };
    let x = |second: u32| second as f32 / seconds as f32;
    let second_at = |x: f64| (x * f64::from(seconds)).round() as u32;
    let health = |side: Side, second: u32| {
        forecast.healths[second.min(known).min(forecast.seconds()) as usize][side]
    };
    chart.label_y(0.0, "0");
    chart.label_y(1.0, "100%");
    let every = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000]
        .into_iter()
        .find(|&every| x(every) * chart.plot.width() >= 52.0)
        .unwrap_or(5000);
    for second in (0..=seconds).step_by(every as usize) {
        chart.label_x(x(second), &format!("{second} s"));
    }
    if let Some(likely) = likely {
        likely.paint(&chart, x);
    }
    for side in Side::BOTH {
        // The second line is drawn a hair lower, so that it never hides the first.
        let lift = [0.012, -0.012][side];
        let point = |second| {
            (
                x(second),
                share(&forecast.setup, side, health(side, second)) + lift,
            )
        };
        chart.steps(sampled_seconds(known).map(point), theme::side_color(side));
    }
    chart.cursor(x(now), Stroke::new(2.0, theme::GOLD));
    chart.tooltip(|x| {
        let second = second_at(x).min(known);
        let [first, other] =
            Side::BOTH.map(|side| format!("{}: {}", warriors[side].name, health(side, second)));
        format!("After {second} s\n{first}\n{other}")
    });
    if let Some(x) = chart.picked() {
        let last = if is_hidden { known } else { seconds };
        playback.seek(second_at(x).min(last).into());
        playback.is_paused = true;
    }
}
