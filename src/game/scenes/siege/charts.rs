//! Below the siege: the playback controls, attacks by monster and by power, or the hero's health in a gauntlet.

use std::cmp::Ordering;

use bevy::prelude::{InMut, ResMut};
use bevy_egui::egui::{Align2, Rect, Stroke, Ui, vec2};
use tiltyard_balance::export::gauntlet;
use tiltyard_combat::{ATTACK_POWER, Thousandths};
use tiltyard_roster::siege::Wave;
use tiltyard_util::wording::{capitalised, counted, grouped};

use super::forecast::{Forecast, GauntletForecast};
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use crate::game::kit::playback::controls::{controls, summary};
use crate::game::kit::ui::chart::{Chart, short};
use crate::game::kit::ui::{theme, widgets};

const CURVE_SAMPLES: u32 = 160;
/// A wave narrower than this, in points, is not marked.
const NARROWEST_WAVE: f32 = 6.0;

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut siege_scene: ResMut<SiegeScene>,
    mut siege_document: ResMut<SiegeDocument>,
) {
    let Some(forecast) = siege_scene.playable().cloned() else {
        return;
    };
    let total = match &forecast.course {
        Some(course) => gauntlet::reach(&course.result),
        None => format!(
            "{}, {} wasted",
            counted(forecast.total(), "attack"),
            grouped(forecast.wasted_before(forecast.count()))
        ),
    };
    controls(ui, &mut siege_scene.playback, |ui| {
        summary(ui, &capitalised(&total))
    });
    let picked = match &forecast.course {
        Some(course) => health_chart(ui, &forecast, course, siege_scene.front),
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
fn mark_waves(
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

fn mark_ends(chart: &Chart, count: usize) {
    for monster in [0, count - 1] {
        chart.label_x(
            (monster as f32 + 0.5) / count as f32,
            &format!("#{}", grouped(monster as u64 + 1)),
        );
    }
}

fn monster_at(x: f64, count: usize) -> usize {
    ((x * count as f64) as usize).min(count - 1)
}

/// Charts the hero's health at each monster. Returns the monster that was clicked.
fn health_chart(
    ui: &mut Ui,
    forecast: &Forecast,
    course: &GauntletForecast,
    front: usize,
) -> Option<usize> {
    let chart = Chart::new(
        ui,
        &format!(
            "{}'s health along the line (click to jump)",
            course.hero.name
        ),
        42.0,
    );
    let count = forecast.count();
    let full = course.hero.stats.health();
    let met = course.result.met as usize;
    let point = |monster: usize| {
        let health = forecast.hero_health_before(monster).unwrap_or_default();
        (
            monster as f32 / count as f32,
            health.get() as f32 / full as f32,
        )
    };
    chart.label_y(0.0, "0");
    chart.label_y(1.0, &short(full.into()));
    let lost_in = |wave: &Wave| {
        if wave.monsters.start >= met {
            return None;
        }
        let before = forecast.hero_health_before(wave.monsters.start)?;
        let lost = before.less(forecast.hero_health_before(wave.monsters.end.min(met))?);
        Some(if lost == Thousandths::ZERO {
            "unhurt".to_owned()
        } else {
            format!("−{lost}")
        })
    };
    if !mark_waves(&chart, forecast, lost_in) {
        mark_ends(&chart, count);
    }
    let sampled = (0..met)
        .step_by(1 + met / CURVE_SAMPLES as usize)
        .chain([met]);
    chart.line(sampled.map(point), Stroke::new(2.0, theme::BLUE));
    if !course.result.survives() {
        let (x, y) = point(met);
        chart.painter.circle_filled(chart.at(x, y), 5.0, theme::RED);
    }
    chart.cursor(front as f32 / count as f32, Stroke::new(2.0, theme::GOLD));
    chart.tooltip(|x| {
        let monster = monster_at(x, count);
        let fate = match [monster, monster + 1].map(|monster| forecast.hero_health_before(monster))
        {
            [Some(before), Some(after)] => format!("the hero's health {before} → {after}"),
            _ => "never met".to_owned(),
        };
        format!(
            "#{} {}: {fate}",
            grouped(monster as u64 + 1),
            forecast.name(monster)
        )
    });
    chart.picked().map(|x| monster_at(x, count))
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
        let health = grouped(forecast.siege.healths()[monster].into());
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
    chart.marker(x(power), y(power));
    chart.tooltip(|x| {
        format!(
            "Power {}: {}",
            power_at(x),
            counted(forecast.total_at(power_at(x)), "attack")
        )
    });
    chart.picked().map(power_at)
}
