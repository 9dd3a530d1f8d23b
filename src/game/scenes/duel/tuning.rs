//! What one stat would do: the breakpoints of this duel, and the warrior's score at other values.

use bevy_egui::egui::{self, Rect, Ui};
use tiltyard_balance::{Breakpoints, ScoreCurve};
use tiltyard_combat::{Rules, Stat, Warrior};
use tiltyard_roster::{Draft, WarriorId};
use tiltyard_util::wording::percent;

use crate::game::kit::ui::chart::{Chart, short};
use crate::game::kit::ui::{theme, widgets};

const SAMPLES: u32 = 64;

/// One duel's breakpoints. They are cached, since a custom formula may need every value tried.
#[derive(Default)]
pub struct TurningPoints {
    made_for: Option<(Warrior, Warrior, Rules)>,
    found: Option<Breakpoints>,
}

impl TurningPoints {
    /// Draws the breakpoints. Returns the stat and value that the user chose to try, if any.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        own: &Warrior,
        other: &Warrior,
        rules: &Rules,
    ) -> Option<(Stat, u32)> {
        let duel = Some((own.clone(), other.clone(), rules.clone()));
        if self.made_for != duel {
            self.made_for = duel;
            self.found = Breakpoints::new(own, other, rules).ok();
        }
        breakpoints(ui, own, self.found?)
    }
}

fn breakpoints(ui: &mut Ui, own: &Warrior, found: Breakpoints) -> Option<(Stat, u32)> {
    let verb = if found.already_wins {
        "still wins"
    } else {
        "would win"
    };
    ui.add(egui::Label::new(widgets::muted(format!("{} {verb} with one of", own.name))).truncate());
    let mut tried = None;
    for stat in Stat::ALL {
        let now = own.stats.get(stat);
        let title = stat.title();
        let remark = match found.get(stat) {
            _ if own.fixed.holds(stat) => format!("{title} is locked by its file"),
            None => format!("{title}: no value is enough"),
            Some(value) if value == now => format!("{title} {now}, and no less"),
            Some(value) => {
                if offer(ui, stat, now, value) {
                    tried = Some((stat, value));
                }
                continue;
            }
        };
        ui.horizontal(|ui| ui.label(widgets::muted(remark)));
    }
    tried
}

/// Draws a suggested value with a Try button. Returns whether it was clicked.
fn offer(ui: &mut Ui, stat: Stat, now: u32, value: u32) -> bool {
    let row = ui.horizontal(|ui| {
        ui.label(format!("{} {now} → {value}", stat.title()));
        widgets::right_aligned(ui, |ui| ui.button("Try"))
    });
    let tip = format!("Set {stat} to {value}, and watch. Undo takes it back");
    row.inner.on_hover_text(tip).clicked()
}

/// One warrior's score against each stat, kept until the roster changes.
#[derive(Default)]
pub struct Curves {
    made_for: Option<(u64, WarriorId)>,
    rules: Rules,
    /// Each stat's highest value plotted, which stays put while a plot is dragged.
    tops: [u32; 3],
    points: [Vec<(u32, f64)>; 3],
}

impl Curves {
    fn refresh(&mut self, draft: &Draft, rules: &Rules, id: WarriorId, is_dragging: bool) {
        let Some(place) = draft.place(id) else {
            return;
        };
        let own = &draft.warriors()[place];
        if self.rules != *rules {
            self.rules = rules.clone();
            self.made_for = None;
        }
        let is_same_warrior = self.made_for.is_some_and(|(_, made_for)| made_for == id);
        // A stat's own curve does not depend on its value, so a drag need not redo them.
        if self.made_for == Some((draft.revision(), id))
            || (is_dragging && is_same_warrior && draft.warriors().len() > 5_000)
        {
            return;
        }
        self.made_for = Some((draft.revision(), id));
        let curve = ScoreCurve::new(draft.warriors(), place, rules, draft.goals());
        for stat in Stat::ALL {
            let limits = stat.limits();
            let now = own.stats.get(stat);
            if !(is_dragging && is_same_warrior) {
                self.tops[stat as usize] = (3 * now).clamp(60, limits.max);
            }
            let mut values: Vec<u32> = (0..=SAMPLES)
                .map(|sample| (self.tops[stat as usize] * sample / SAMPLES).max(limits.min))
                .chain([now])
                .collect();
            values.sort_unstable();
            values.dedup();
            self.points[stat as usize] = values
                .into_iter()
                .filter_map(|value| Some((value, curve.score_at(stat, value)?)))
                .collect();
        }
    }

    /// Draws the three charts. Returns the stat and value that the user clicked, if any.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        draft: &Draft,
        rules: &Rules,
        id: Option<WarriorId>,
    ) -> Option<(Stat, u32)> {
        let member = id.and_then(|id| Some((id, draft.get(id)?)));
        if let Some(id) = id {
            // Any press counts, since it changes the value well before egui calls it a drag.
            let is_held =
                ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
            self.refresh(draft, rules, id, is_held);
        }
        let has_points = !self.points[0].is_empty();
        let (Some((_, own)), true) = (member, has_points) else {
            ui.label(widgets::muted(
                "It has no score, since it has no opponents in a group of the roster.",
            ));
            return None;
        };
        let band = draft.goals().band_of(own);
        ui.columns_const(|columns: &mut [Ui; 3]| {
            let plot = |(ui, stat): (&mut Ui, Stat)| {
                let points = &self.points[stat as usize];
                let top = self.tops[stat as usize];
                let chart = Chart::new(ui, &format!("Score by {stat}"), 38.0);
                let place = |&(value, score): &(u32, f64)| {
                    ((value as f32 / top as f32).min(1.0), score as f32)
                };
                let nearest = |x: f64| {
                    points
                        .iter()
                        .min_by_key(|(value, _)| value.abs_diff((x * f64::from(top)) as u32))
                };
                let shade = Rect::from_two_pos(
                    chart.at(0.0, band.low.get() as f32 / 100.0),
                    chart.at(1.0, band.high.get() as f32 / 100.0),
                );
                chart.painter.rect_filled(shade, 0, theme::RAISED);
                chart.label_y(0.0, "0");
                chart.label_y(1.0, "100%");
                chart.label_x(0.0, "0");
                chart.label_x(1.0, &short(top.into()));
                chart.steps(points.iter().map(place), theme::BLUE);
                for (x, y) in points
                    .iter()
                    .filter(|(value, _)| *value == own.stats.get(stat))
                    .map(place)
                {
                    chart.marker(x, y);
                }
                chart.tooltip(|x| {
                    nearest(x)
                        .map(|&(value, score)| {
                            format!(
                                "{} {value} scores {}. Click to try it.",
                                stat.title(),
                                percent(score, 0)
                            )
                        })
                        .unwrap_or_default()
                });
                Some((stat, nearest(chart.picked()?)?.0))
            };
            columns
                .iter_mut()
                .zip(Stat::ALL)
                .map(plot)
                .fold(None, Option::or)
        })
    }
}
