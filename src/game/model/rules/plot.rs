//! The chart of damage against defense.

use bevy_egui::egui::{Stroke, Ui, vec2};
use tiltyard_combat::{Bounds, Rules, Side, Stat, Thousandths, Warrior};

use crate::game::kit::ui::chart::{Chart, short};
use crate::game::kit::ui::theme;

const SAMPLES: u32 = 60;
const HEIGHT: f32 = 120.0;

/// Draws each side's damage as a line, with a marker at its opponent's actual defense.
pub fn show(ui: &mut Ui, pair: [&Warrior; 2], rules: &Rules) {
    let blow = |side: Side, defense: u32| -> Option<Thousandths> {
        let target = pair[side.other()];
        let target = target.with_stats(target.stats.with(Stat::Defense, defense));
        Some(Thousandths::nearest(
            rules.attack(pair[side], &target).ok()?.damage.mean(),
        ))
    };
    let reach = pair.iter().map(|warrior| {
        warrior
            .stats
            .defense()
            .max(warrior.stats.offense())
            .to_whole()
    });
    let most_defense = (2 * reach.max().unwrap_or(0))
        .next_multiple_of(10)
        .clamp(20, Bounds::of(Stat::Defense).max.to_whole());
    let curves = Side::BOTH.map(|side| {
        let defenses = (0..=SAMPLES).map(|sample| most_defense * sample / SAMPLES);
        defenses
            .filter_map(|defense| Some((defense, blow(side, defense)?)))
            .collect::<Vec<_>>()
    });
    let damages = curves.iter().flatten().map(|(_, damage)| damage.to_whole());
    let most_damage = damages.max().unwrap_or(0).max(1);
    let place = |(defense, damage): (u32, Thousandths)| {
        (
            defense as f32 / most_defense as f32,
            damage.get() as f32 / most_damage as f32,
        )
    };
    ui.allocate_ui(vec2(ui.available_width(), HEIGHT), |ui| {
        let has_chance = pair.iter().any(|warrior| rules.rolls_for(warrior));
        let chart = Chart::new(
            ui,
            if has_chance {
                "Average damage against defense"
            } else {
                "Damage against defense"
            },
            38.0,
        );
        chart.label_y(0.0, "0");
        chart.label_y(1.0, &short(most_damage.into()));
        for half in 0..=2 {
            chart.label_x(half as f32 / 2.0, &(most_defense * half / 2).to_string());
        }
        for side in Side::BOTH {
            let color = theme::side_color(side);
            chart.line(
                curves[side].iter().copied().map(place),
                Stroke::new(2.0, color),
            );
            let defense = pair[side.other()].stats.defense().rounded();
            if let Some((x, y)) = blow(side, defense).map(|damage| place((defense, damage))) {
                chart
                    .painter
                    .circle(chart.at(x, y), 4.5, color, Stroke::new(1.5, theme::WELL));
            }
        }
        chart.tooltip(|x| {
            let defense = (x * f64::from(most_defense)).round() as u32;
            let [first, second] = Side::BOTH.map(|side| match blow(side, defense) {
                Some(damage) => format!("{} deals {damage}", pair[side].name),
                None => format!("The rule has no answer for {}", pair[side].name),
            });
            format!("Against defense {defense}\n{first}\n{second}")
        });
    });
}
