//! The charts of a gauntlet: the party's health along the line, where runs end, and survival by level.

use bevy_egui::egui::{Align2, Rect, Stroke, Ui, vec2};
use tiltyard_balance::export::gauntlet;
use tiltyard_balance::siege::Survival;
use tiltyard_combat::{Band, Thousandths};
use tiltyard_roster::siege::Wave;
use tiltyard_util::wording::{grouped, percent};

use super::answers::Answers;
use super::charts::{CURVE_SAMPLES, mark_ends, mark_waves, monster_at};
use super::forecast::Forecast;
use super::run::PlannedRun;
use super::siege_scene::SiegeScene;
use crate::game::kit::ui::chart::{Chart, short};
use crate::game::kit::ui::theme;

const MOST_BARS: usize = 60;

/// What the user clicked in the charts.
#[derive(Default)]
pub struct Picked {
    pub monster: Option<usize>,
    pub level: Option<u32>,
}

pub fn show(
    ui: &mut Ui,
    siege_scene: &SiegeScene,
    forecast: &Forecast,
    course: &PlannedRun,
    answers: &Answers,
) -> Picked {
    let has_several_fights = forecast.fight_of(0).end < forecast.count();
    let endings = answers
        .survival
        .as_ref()
        .filter(|survival| survival.has_chance && has_several_fights);
    let has_levels = !answers.levels.is_empty();
    let mut picked = Picked::default();
    ui.columns(
        1 + usize::from(endings.is_some()) + usize::from(has_levels),
        |columns| {
            picked.monster = if has_several_fights {
                health_chart(&mut columns[0], siege_scene, forecast, course)
            } else {
                None
            };
            if !has_several_fights {
                defeats_chart(&mut columns[0], forecast, course, answers.survival.as_ref());
            }
            if let Some(survival) = endings {
                endings_chart(&mut columns[1], forecast, survival);
            }
            if has_levels && let Some(last) = columns.last_mut() {
                picked.level = level_chart(
                    last,
                    &answers.levels,
                    course.party[0].level(),
                    forecast.inputs.outline.gauntlet.survival,
                );
            }
        },
    );
    picked
}

/// Charts the party's health at each monster. Returns the monster that was clicked.
fn health_chart(
    ui: &mut Ui,
    siege_scene: &SiegeScene,
    forecast: &Forecast,
    course: &PlannedRun,
) -> Option<usize> {
    let chart = Chart::new(
        ui,
        &format!(
            "{}'s health after each fight",
            gauntlet::subject(&course.party)
        ),
        42.0,
    );
    let count = forecast.count();
    let full = course.full_health();
    let known = forecast.monsters_known(siege_scene);
    let around = |monster: usize| course.health_around(monster).filter(|_| monster < known);
    let point = |monster: usize, health: Thousandths| {
        (
            monster as f32 / count as f32,
            (health.get() / full.get()) as f32,
        )
    };
    chart.label_y(0.0, "0");
    chart.label_y(1.0, &short(full.to_whole().into()));
    let lost_in = |wave: &Wave| {
        let [before, _] = around(wave.monsters.start)?;
        let [_, after] = around(wave.monsters.end.min(known) - 1)?;
        let lost = before.less(after);
        Some(if lost == Thousandths::ZERO {
            "unhurt".to_owned()
        } else {
            format!("−{lost}")
        })
    };
    if !mark_waves(&chart, forecast, lost_in) {
        mark_ends(&chart, count);
    }
    let mut path = vec![point(0, full)];
    let fights = course
        .fights
        .iter()
        .step_by(1 + course.fights.len() / CURVE_SAMPLES as usize)
        .chain(course.fights.last());
    for fight in fights.map(|fight| forecast.fight_of(fight.monster)) {
        if let Some([before, after]) =
            around(fight.start).filter(|_| point(fight.end, full).0 > path[path.len() - 1].0)
        {
            path.extend([point(fight.start, before), point(fight.end, after)]);
        }
    }
    let (x, y) = path[path.len() - 1];
    chart.line(path, Stroke::new(2.0, theme::BLUE));
    let has_fallen = !course.result.survives() && known == course.result.met as usize;
    let color = if has_fallen { theme::RED } else { theme::BLUE };
    chart.painter.circle_filled(chart.at(x, y), 4.0, color);
    chart.cursor(
        siege_scene.front as f32 / count as f32,
        Stroke::new(2.0, theme::GOLD),
    );
    chart.tooltip(|x| {
        let monster = monster_at(x, count);
        let fate = around(monster).map_or("not met".to_owned(), |[before, after]| {
            format!("health {before} → {after}")
        });
        format!(
            "#{} {}: {fate}",
            grouped(monster as u64 + 1),
            forecast.name(monster)
        )
    });
    chart.picked().map(|x| monster_at(x, count))
}

/// Draws bars side by side, each with its share of the runs. `left_and_right` gives a bar's edges.
fn paint_bars(
    chart: &Chart,
    shares: &[f64],
    left_and_right: impl Fn(usize) -> [f32; 2],
    color: impl Fn(usize) -> bevy_egui::egui::Color32,
) {
    let most = shares.iter().copied().fold(0.01, f64::max);
    chart.label_y(0.0, "0");
    chart.label_y(0.85, &percent(most, 0));
    for (bar, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
        let [left, right] = left_and_right(bar);
        let rect = Rect::from_two_pos(
            chart.at(left, 0.0),
            chart.at(right, (0.85 * share / most).max(0.015) as f32),
        );
        chart
            .painter
            .rect_filled(rect.shrink2(vec2(0.1 * rect.width(), 0.0)), 2, color(bar));
        if rect.width() >= 28.0 {
            chart.painter.text(
                rect.center_top(),
                Align2::CENTER_BOTTOM,
                percent(share, 0),
                theme::regular(11.0),
                theme::TEXT,
            );
        }
    }
}

/// Charts the share of runs that end at each place in the line.
fn endings_chart(ui: &mut Ui, forecast: &Forecast, survival: &Survival) {
    let chart = Chart::new(ui, "Where runs end", 40.0);
    let count = forecast.count();
    let by_wave = forecast.casting.line.together && forecast.waves.len() <= MOST_BARS;
    let bars = if by_wave {
        forecast.waves.len()
    } else {
        count.min(MOST_BARS)
    };
    let bar_of = |monster: usize| {
        if by_wave {
            forecast.wave_of(monster).unwrap_or(0)
        } else {
            monster * bars / count
        }
    };
    let mut shares = vec![0.0; bars];
    for ending in survival
        .endings
        .iter()
        .filter(|ending| ending.met as usize <= count)
    {
        shares[bar_of(ending.met as usize - 1)] +=
            f64::from(ending.runs) / f64::from(survival.runs);
    }
    let edges = |bar: usize| match by_wave {
        true => [
            forecast.waves[bar].monsters.start,
            forecast.waves[bar].monsters.end,
        ]
        .map(|monster| monster as f32 / count as f32),
        false => [bar, bar + 1].map(|edge| edge as f32 / bars as f32),
    };
    paint_bars(&chart, &shares, edges, |_| theme::RED);
    if !mark_waves(&chart, forecast, |_| None) {
        mark_ends(&chart, count);
    }
    if survival.endings.is_empty() {
        chart.painter.text(
            chart.plot.center(),
            Align2::CENTER_CENTER,
            "Every run gets through",
            theme::regular(12.5),
            theme::MUTED,
        );
    }
    chart.tooltip(|x| {
        let monster = monster_at(x, count);
        format!(
            "{} of runs end at {}",
            percent(shares[bar_of(monster)], 1),
            gauntlet::foe(&forecast.casting.line, monster as u32 + 1)
        )
    });
}

/// For a siege of one fight, charts how many of its monsters the runs defeat.
fn defeats_chart(
    ui: &mut Ui,
    forecast: &Forecast,
    course: &PlannedRun,
    survival: Option<&Survival>,
) {
    let chart = Chart::new(ui, "Where runs end, by the monsters defeated", 40.0);
    let Some(survival) = survival else {
        return;
    };
    let count = forecast.count();
    let through = count + 1;
    let mut shares = vec![0.0; through + 1];
    for ending in survival
        .endings
        .iter()
        .filter(|ending| ending.defeated as usize <= count)
    {
        shares[ending.defeated as usize] += f64::from(ending.runs) / f64::from(survival.runs);
    }
    shares[through] = survival.chance();
    let x = |bar: usize| bar as f32 / shares.len() as f32;
    paint_bars(
        &chart,
        &shares,
        |bar| [x(bar), x(bar + 1)],
        |bar| {
            if bar == through {
                theme::GREEN
            } else {
                theme::RED
            }
        },
    );
    for bar in (0..count.max(2) - count / 8).step_by(1 + count / 8) {
        chart.label_x(x(bar) + x(1) / 2.0, &bar.to_string());
    }
    chart.label_x(x(through) + x(1) / 2.0, "through");
    chart.tooltip(|x| match monster_at(x, shares.len()) {
        bar if bar == through => format!(
            "{} gets through in {} of runs",
            gauntlet::subject(&course.party),
            percent(shares[bar], 1)
        ),
        bar => format!(
            "{} of runs end with {bar} defeated",
            percent(shares[bar], 1)
        ),
    });
}

/// Charts how often the party gets through at each level. Returns the level that was clicked.
fn level_chart(
    ui: &mut Ui,
    levels: &[(u32, f64)],
    own: Option<u32>,
    goal: Option<Band>,
) -> Option<u32> {
    let chart = Chart::new(ui, "Survival by level (click to set it)", 42.0);
    let x = |place: usize| place as f32 / (levels.len() - 1) as f32;
    let nearest = |x: f64| levels[(x * (levels.len() - 1) as f64).round() as usize];
    if let Some(goal) = goal {
        let [low, high] = [goal.low, goal.high].map(|end| end.get() as f32 / 100.0);
        chart.painter.rect_filled(
            Rect::from_two_pos(chart.at(0.0, low), chart.at(1.0, high)),
            0,
            theme::GREEN.gamma_multiply(0.14),
        );
    }
    chart.label_y(0.0, "0");
    chart.label_y(1.0, "100%");
    chart.line(
        levels
            .iter()
            .enumerate()
            .map(|(place, &(_, chance))| (x(place), chance as f32)),
        Stroke::new(2.0, theme::BLUE),
    );
    let every = (24.0 * levels.len() as f32 / chart.plot.width()).ceil() as usize;
    for (place, &(level, chance)) in levels.iter().enumerate() {
        if place % every.max(1) == 0 {
            chart.label_x(x(place), &level.to_string());
        }
        if Some(level) == own {
            chart.marker(x(place), chance as f32);
        }
    }
    chart.tooltip(|x| {
        format!(
            "At level {}, {} of runs get through",
            nearest(x).0,
            percent(nearest(x).1, 0)
        )
    });
    chart.picked().map(|x| nearest(x).0)
}
