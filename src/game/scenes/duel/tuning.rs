//! What one stat would do: the breakpoints of this duel, and the warrior's score at other values.

use bevy_egui::egui::{self, Rect, Ui};
use tiltyard_balance::{Breakpoints, Scale, ScoreCurve};
use tiltyard_combat::{Band, Bounds, Rules, Stat, StatValue, Thousandths, Warrior};
use tiltyard_roster::{Draft, Snapshot, WarriorId};
use tiltyard_util::progress::Progress;
use tiltyard_util::wording::percent;

use crate::game::kit::derived::{Derived, Run};
use crate::game::kit::ui::chart::{Chart, short};
use crate::game::kit::ui::{theme, widgets};

const SAMPLES: u32 = 64;
/// Up to this many warriors are plotted within the frame, if their duels need no odds.
const PLOTTED_AT_ONCE: usize = 5_000;

/// One duel's breakpoints. They are cached, since a custom formula may need every value tried.
#[derive(Default)]
pub struct TurningPoints {
    work: Derived<(Warrior, Warrior, Rules), Option<(Warrior, Breakpoints)>>,
    /// The warrior as it was then, and its breakpoints. They may lag behind a slider.
    found: Option<(Warrior, Breakpoints)>,
}

impl TurningPoints {
    /// Draws the breakpoints. Returns the stat and value that the user chose to try, if any.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        own: &Warrior,
        other: &Warrior,
        rules: &Rules,
    ) -> Option<(Stat, Thousandths)> {
        let key = (own.clone(), other.clone(), rules.clone());
        let run = Run::Each.unless_quick(rules.is_fixed_for(own) && rules.is_fixed_for(other));
        let prepare = || {
            let (own, other, rules) = (own.clone(), other.clone(), rules.clone());
            move |_: &Progress| {
                Breakpoints::new(&own, &other, &rules)
                    .ok()
                    .map(|found| (own, found))
            }
        };
        if let Some(found) = self.work.update(key, run, prepare) {
            self.found = found.ok().flatten();
        }
        let (_, found) = self
            .found
            .as_ref()
            .filter(|(then, _)| then.name == own.name)?;
        let tried = breakpoints(
            ui,
            own,
            found,
            rules.rolls_for(own) || rules.rolls_for(other),
        );
        if self.work.is_working() { None } else { tried }
    }
}

fn breakpoints(
    ui: &mut Ui,
    own: &Warrior,
    found: &Breakpoints,
    has_chance: bool,
) -> Option<(Stat, Thousandths)> {
    // A stat that has nothing to spare gets no row.
    let mut offers = Vec::new();
    let mut remarks = Vec::new();
    for stat in Stat::ALL {
        let title = stat.title();
        match found.get(stat) {
            _ if own.fixed.holds(stat) => remarks.push(format!("{title} cannot be edited")),
            None => remarks.push(format!("{title}: no value is enough")),
            Some(value) if *value != own.stat(stat) => offers.push((stat, value)),
            Some(_) => {}
        }
    }
    let has_offers = !offers.is_empty();
    let heading = match (found.already_wins, has_chance) {
        (true, _) if !has_offers => format!("{} has nothing to spare", own.name),
        (false, _) if !has_offers => format!("{} needs more than one change:", own.name),
        (true, false) => format!("{} still wins with one nerf:", own.name),
        (false, false) => format!("{} would win with one of:", own.name),
        (true, true) => format!("{} stays ahead with one nerf:", own.name),
        (false, true) => format!("{} gets ahead with one of:", own.name),
    };
    ui.add(egui::Label::new(widgets::muted(heading)).truncate());
    let mut tried = None;
    for (stat, value) in offers {
        if offer(ui, stat, &own.stat(stat), value) {
            tried = Some((stat, value.mean));
        }
    }
    for remark in remarks {
        ui.horizontal(|ui| ui.label(widgets::muted(remark)));
    }
    tried
}

/// Draws a suggested value with a Try button. Returns whether it was clicked.
fn offer(ui: &mut Ui, stat: Stat, now: &StatValue, value: &StatValue) -> bool {
    let row = ui.horizontal(|ui| {
        ui.label(format!("{} {now} → {value}", stat.title()));
        widgets::right_aligned(ui, |ui| ui.button("Try"))
    });
    let tip = format!("Set {stat} to {value}, and watch. Undo takes it back");
    row.inner.on_hover_text(tip).clicked()
}

/// For each stat, some values with the score at each.
type Points = [Vec<(Thousandths, f64)>; 3];

/// The roster's revision, the warrior, the rules, and each stat's highest value plotted.
type CurveInputs = (u64, WarriorId, Rules, [Thousandths; 3]);

/// One warrior's score against each stat, kept until the roster changes.
#[derive(Default)]
pub struct Curves {
    work: Derived<CurveInputs, (WarriorId, Points)>,
    /// Each stat's highest value plotted, which stays put while a plot is dragged.
    tops: [Thousandths; 3],
    plotted: Option<(WarriorId, Points)>,
}

fn points(roster: &Snapshot, place: usize, rules: &Rules, tops: [Thousandths; 3]) -> Points {
    let own = &roster.warriors[place];
    let curve = ScoreCurve::new(&roster.warriors, place, rules, &roster.goals);
    Stat::ALL.map(|stat| {
        let now = own.stat(stat);
        let scale = Scale::new(&now, 1, Bounds::usual(stat, [now.mean]));
        let sample = |sample: u32| {
            scale.nearest(tops[stat as usize].get() * f64::from(sample) / f64::from(SAMPLES))
        };
        let mut values: Vec<Thousandths> = (0..=SAMPLES).map(sample).chain([now.mean]).collect();
        values.sort_unstable();
        values.dedup();
        values
            .into_iter()
            .filter_map(|value| Some((value, curve.score_at(stat, value)?)))
            .collect()
    })
}

impl Curves {
    fn refresh(&mut self, draft: &Draft, rules: &Rules, id: WarriorId, is_dragging: bool) {
        let Some(place) = draft.place(id) else {
            return;
        };
        let own = &draft.warriors()[place];
        if !is_dragging
            || self
                .plotted
                .as_ref()
                .is_none_or(|(plotted, _)| *plotted != id)
        {
            self.tops = Stat::ALL.map(|stat| {
                let now = own.stat(stat);
                (now.mean * 3)
                    .max(now.unit() * 60)
                    .min(Bounds::usual(stat, [now.mean]).max)
            });
        }
        let warriors = draft.warriors();
        let is_quick = warriors.len() <= PLOTTED_AT_ONCE
            && warriors.iter().all(|warrior| rules.is_fixed_for(warrior));
        let tops = self.tops;
        let prepare = || {
            let (roster, rules) = (draft.snapshot(), rules.clone());
            move |_: &Progress| (id, points(&roster, place, &rules, tops))
        };
        if let Some(plotted) = self.work.update(
            (draft.revision(), id, rules.clone(), tops),
            Run::Each.unless_quick(is_quick),
            prepare,
        ) {
            self.plotted = plotted.ok();
        }
    }

    /// Draws the three charts. Returns the stat and value that the user clicked, if any.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        draft: &Draft,
        rules: &Rules,
        id: Option<WarriorId>,
        band: Option<Band>,
    ) -> Option<(Stat, Thousandths)> {
        if let Some(id) = id {
            // Any press counts, since it changes the value well before egui calls it a drag.
            let is_held =
                ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
            self.refresh(draft, rules, id, is_held);
        }
        let plotted = self
            .plotted
            .as_ref()
            .filter(|(plotted, points)| Some(*plotted) == id && !points[0].is_empty());
        let Some((own, (_, points))) = id.and_then(|id| draft.get(id)).zip(plotted) else {
            let reason = if self.work.is_working() {
                "Working it out…"
            } else {
                "It has no score, since it has no opponents in a group of the roster."
            };
            ui.label(widgets::muted(reason));
            return None;
        };
        ui.columns_const(|columns: &mut [Ui; 3]| {
            let plot = |(ui, stat): (&mut Ui, Stat)| {
                plot(
                    ui,
                    own,
                    stat,
                    &points[stat as usize],
                    self.tops[stat as usize].get(),
                    draft,
                    band,
                )
            };
            columns
                .iter_mut()
                .zip(Stat::ALL)
                .map(plot)
                .fold(None, Option::or)
        })
    }
}

fn plot(
    ui: &mut Ui,
    own: &Warrior,
    stat: Stat,
    points: &[(Thousandths, f64)],
    top: f64,
    draft: &Draft,
    band: Option<Band>,
) -> Option<(Stat, Thousandths)> {
    let chart = Chart::new(
        ui,
        &format!("{} by {stat}", draft.goals().score.heading()),
        38.0,
    );
    let place = |&(value, score): &(Thousandths, f64)| {
        ((value.get() / top).clamp(0.0, 1.0) as f32, score as f32)
    };
    let nearest = |x: f64| {
        points
            .iter()
            .min_by_key(|(value, _)| (*value - Thousandths::nearest(x * top)).abs())
    };
    if let Some(band) = band {
        let shade = Rect::from_two_pos(
            chart.at(0.0, band.low.get() as f32 / 100.0),
            chart.at(1.0, band.high.get() as f32 / 100.0),
        );
        chart.painter.rect_filled(shade, 0, theme::RAISED);
    }
    chart.label_y(0.0, "0");
    chart.label_y(1.0, "100%");
    chart.label_x(0.0, "0");
    chart.label_x(
        1.0,
        &if top < 10.0 {
            top.to_string()
        } else {
            short(top as u64)
        },
    );
    chart.steps(points.iter().map(place), theme::BLUE);
    for (x, y) in points
        .iter()
        .filter(|(value, _)| *value == own.stats.get(stat))
        .map(place)
    {
        chart.marker(x, y);
    }
    let describe = |&(value, score): &(Thousandths, f64)| {
        format!(
            "{} {} scores {}. Click to try it.",
            stat.title(),
            own.stat(stat).shifted_to(value),
            percent(score, 0)
        )
    };
    chart.tooltip(|x| nearest(x).map(describe).unwrap_or_default());
    Some((stat, nearest(chart.picked()?)?.0))
}
