//! Below the siege: the playback controls, attacks by monster, and total attacks by power.

use std::cmp::Ordering;

use bevy::prelude::{InMut, ResMut};
use bevy_egui::egui::{Align2, Rect, Ui, vec2};

use super::assault::Assault;
use super::forecast::Forecast;
use super::plan::Plan;
use crate::combat::ATTACK_POWER;
use crate::game::kit::playback::controls::{controls, summary};
use crate::game::kit::ui::chart::{Chart, short};
use crate::game::kit::ui::theme;
use crate::wording::{counted, grouped};

const CURVE_SAMPLES: u32 = 160;

pub fn panel(InMut(ui): InMut<Ui>, mut assault: ResMut<Assault>, mut plan: ResMut<Plan>) {
    let Assault {
        forecast: Some(forecast),
        playback,
        front,
        ..
    } = &mut *assault
    else {
        return;
    };
    let total = format!(
        "{}, {} wasted",
        counted(forecast.total(), "attack"),
        grouped(forecast.wasted_before(forecast.count()))
    );
    controls(ui, playback, |ui| summary(ui, &total));
    ui.columns_const(|[left, right]| {
        if let Some(monster) = attacks_chart(left, forecast, *front) {
            playback.seek(forecast.attacks_before(monster));
        }
        plan.power = power_chart(right, forecast).unwrap_or(plan.power);
    });
}

/// Gives the monster that was clicked.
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
    for monster in [0, count - 1] {
        chart.label_x(
            (monster as f32 + 0.5) / count as f32,
            &format!("#{}", grouped(monster as u64 + 1)),
        );
    }
    let monster_at = |x: f64| ((x * count as f64) as usize).min(count - 1);
    chart.tooltip(|x| {
        let monster = monster_at(x);
        let health = grouped(forecast.siege.healths()[monster].into());
        let attacks = counted(forecast.attacks_on(monster), "attack");
        format!(
            "#{} {}: {health} health, {attacks}",
            grouped(monster as u64 + 1),
            forecast.name(monster)
        )
    });
    chart.picked().map(monster_at)
}

/// Both axes are logarithmic, so that one chart serves five monsters and 100,000. Gives the power that was clicked.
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
