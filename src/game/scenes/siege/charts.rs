//! Below the siege: the playback controls, and the attacks by monster and by power.

use std::cmp::Ordering;

use bevy::prelude::{InMut, Res, ResMut};
use bevy_egui::egui::{Align2, Rect, Stroke, Ui, vec2};
use tiltyard_balance::export::gauntlet;
use tiltyard_combat::ATTACK_POWER;
use tiltyard_roster::siege::Wave;
use tiltyard_util::wording::{capitalised, counted, grouped};

use super::answers::Answers;
use super::forecast::Forecast;
use super::gauntlet_charts;
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use crate::game::kit::playback::controls::{ROLL, controls, summary};
use crate::game::kit::ui::chart::{Chart, short};
use crate::game::kit::ui::{theme, widgets};

pub const CURVE_SAMPLES: u32 = 160;
/// A wave narrower than this, in points, is not marked.
const NARROWEST_WAVE: f32 = 6.0;

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut siege_scene: ResMut<SiegeScene>,
    mut siege_document: ResMut<SiegeDocument>,
    answers: Res<Answers>,
) {
    let Some(forecast) = siege_scene.playable().cloned() else {
        return;
    };
    let total = match &forecast.course {
        Some(course) => gauntlet::reach_of(&course.result),
        None => format!(
            "{}, {} wasted",
            counted(forecast.total(), "attack"),
            forecast.wasted_before(forecast.count()).grouped()
        ),
    };
    controls(ui, &mut siege_scene.playback, |ui| {
        if forecast
            .course
            .as_ref()
            .is_some_and(|course| course.has_chance)
        {
            ROLL.button().show(ui);
        } else {
            summary(ui, &capitalised(&total));
        }
    });
    let picked = match &forecast.course {
        Some(course) => {
            let picked = gauntlet_charts::show(ui, &siege_scene, &forecast, course, &answers);
            if picked.level.is_some() {
                siege_document.adjust(|outline| outline.gauntlet.level = picked.level);
            }
            picked.monster
        }
        None => ui.columns_const(|[left, right]| {
            if let Some(power) =
                power_chart(right, &forecast).filter(|&power| power != forecast.siege.power())
            {
                siege_document.adjust(|outline| outline.power = Some(power));
            }
            attacks_chart(left, &forecast, siege_scene.front)
        }),
    };
    if let Some(monster) = picked {
        siege_scene.playback.seek(forecast.start_of(monster));
    }
}

/// Draws lines between waves, with each one's name and `subtotal` where they fit. Returns whether it drew any.
pub fn mark_waves(
    chart: &Chart,
    forecast: &Forecast,
    subtotal: impl Fn(&Wave) -> Option<String>,
) -> bool {
    let across = |monster: usize| monster as f32 / forecast.count() as f32;
    let most = (chart.plot.width() / NARROWEST_WAVE) as usize;
    let waves = Some(&forecast.waves[..])
        .filter(|waves| waves.len() <= most)
        .unwrap_or_default();
    for wave in waves {
        let span = Rect::from_two_pos(
            chart.at(across(wave.monsters.start), 0.0),
            chart.at(across(wave.monsters.end), 0.0),
        );
        if wave.monsters.start > 0 {
            chart.cursor(
                across(wave.monsters.start),
                Stroke::new(1.0, theme::HOVERED),
            );
        }
        let label = |text: &str| {
            chart
                .painter
                .layout_no_wrap(text.to_owned(), theme::regular(11.0), theme::MUTED)
        };
        let name = wave.name.as_ref().map(ToString::to_string);
        let whole: Vec<String> = name.into_iter().chain(subtotal(wave)).collect();
        let mut labels = [whole.join(": ")]
            .into_iter()
            .chain(whole.last().cloned())
            .map(|text| label(&text));
        if let Some(label) = labels.find(|label| label.size().x < span.width()) {
            widgets::paint_galley(
                &chart.painter,
                span.center() + vec2(0.0, 3.0),
                Align2::CENTER_TOP,
                label,
            );
        }
    }
    !waves.is_empty()
}

pub fn mark_ends(chart: &Chart, count: usize) {
    for monster in [0, count - 1] {
        chart.label_x(
            (monster as f32 + 0.5) / count as f32,
            &format!("#{}", grouped(monster as u64 + 1)),
        );
    }
}

pub fn monster_at(x: f64, count: usize) -> usize {
    ((x * count as f64) as usize).min(count - 1)
}

/// Charts the attacks that each monster takes. Returns the monster that was clicked.
fn attacks_chart(ui: &mut Ui, forecast: &Forecast, front: usize) -> Option<usize> {
    let chart = Chart::new(ui, "Attacks per monster (click to jump)", 40.0);
    let bars = &forecast.bars;
    let count = forecast.count();
    let most = bars.iter().copied().max().unwrap_or(1);
    let width = chart.plot.width() / bars.len() as f32;
    let has_counts = width >= 26.0;
    let top = if has_counts { 0.85 } else { 1.0 };
    chart.label_y(0.0, "0");
    chart.label_y(top, &short(most.into()));
    let front_bar = ((front + 1) * bars.len() - 1) / count;
    for (bar, &attacks) in bars.iter().enumerate() {
        let color = match bar.cmp(&front_bar) {
            Ordering::Less => theme::HOVERED,
            Ordering::Equal => theme::GOLD,
            Ordering::Greater => theme::BLUE,
        };
        let [left, right] = [bar, bar + 1].map(|edge| edge as f32 / bars.len() as f32);
        let rect = Rect::from_two_pos(
            chart.at(left, 0.0),
            chart.at(right, (top * attacks as f32 / most as f32).max(0.02)),
        );
        chart.painter.rect_filled(
            rect.shrink2(vec2(width * 0.11, 0.0)),
            if has_counts { 3 } else { 0 },
            color,
        );
        if has_counts {
            chart.painter.text(
                rect.center_top(),
                Align2::CENTER_BOTTOM,
                short(attacks.into()),
                theme::regular(11.0),
                theme::TEXT,
            );
        }
    }
    let attacks_in = |wave: &Wave| Some(short(forecast.attacks_among(wave.monsters.clone())));
    if !mark_waves(&chart, forecast, attacks_in) {
        mark_ends(&chart, count);
    }
    chart.tooltip(|x| {
        let monster = monster_at(x, count);
        let health = forecast.squad_of(monster).stats.health().grouped();
        let attacks = counted(forecast.attacks_on(monster), "attack");
        format!(
            "#{} {}: {health} health, {attacks}",
            grouped(monster as u64 + 1),
            forecast.name(monster)
        )
    });
    chart.picked().map(|x| monster_at(x, count))
}

/// Charts total attacks by power, on log axes so that any siege fits. Returns the power that was clicked.
fn power_chart(ui: &mut Ui, forecast: &Forecast) -> Option<u32> {
    let chart = Chart::new(ui, "Total attacks by power (drag to set it)", 42.0);
    let power = forecast.siege.power();
    let strongest = (2 * forecast.health_range.1).clamp(10, ATTACK_POWER.max);
    let x = |power: u32| ((power as f32).ln() / (strongest as f32).ln()).min(1.0);
    let power_at = |x: f64| f64::from(strongest).powf(x).round() as u32;
    let most = forecast.total_at(1);
    let least = forecast.total_at(strongest);
    let y = |power: u32| {
        ((forecast.total_at(power) as f64 / least as f64).ln()
            / (most as f64 / least as f64).ln().max(1e-9)) as f32
    };
    chart.label_y(0.0, &short(least));
    if most > least {
        chart.label_y(1.0, &short(most));
    }
    for mark in [1, 10, 100, 1000, 10_000]
        .into_iter()
        .filter(|&mark| mark <= strongest)
    {
        chart.label_x(x(mark), &short(mark.into()));
    }
    chart.steps(
        (0..=CURVE_SAMPLES)
            .map(|sample| power_at(f64::from(sample) / f64::from(CURVE_SAMPLES)))
            .map(|power| (x(power), y(power))),
        theme::BLUE,
    );
    chart.marker(x(power), y(power).max(0.0));
    chart.tooltip(|x| {
        format!(
            "Power {}: {}",
            power_at(x),
            counted(forecast.total_at(power_at(x)), "attack")
        )
    });
    chart.picked().map(power_at)
}
