//! A group's scores against any of its numbers, in place of the matrix.

use bevy_egui::egui::{self, Align2, Color32, Rect, Stroke, Ui, vec2};

use super::analysis::Analysis;
use crate::balance::Trend;
use crate::combat::formula::Value;
use crate::combat::rules::field_keys;
use crate::combat::{FieldKey, FieldValue, Stat, Warrior};
use crate::game::kit::ui::chart::Chart;
use crate::game::kit::ui::{theme, widgets};
use crate::wording::{decimal, listed, percent};

/// Past this many, the dots are an even sample, with the outliers.
const MOST_DOTS: usize = 2_000;
/// In a group this small every dot is named, as far as there is room.
const ALL_NAMED: usize = 24;

#[derive(Default)]
pub struct Scatter {
    /// `None` while the matrix is shown.
    against: Option<FieldKey>,
    plot: Option<Plot>,
}

struct Plot {
    /// The roster's revision, the group and the number.
    made_from: (u64, usize, FieldKey),
    /// The warriors that have both a number and a score, and those two.
    members: Vec<usize>,
    points: Vec<(f64, f64)>,
    least: f64,
    most: f64,
    trend: Option<Trend>,
}

fn number(warrior: &Warrior, key: &FieldKey) -> Option<f64> {
    match warrior.value(key)? {
        Value::Number(number) => Some(number),
        Value::Text(_) => None,
    }
}

impl Scatter {
    pub fn is_shown(&self) -> bool {
        self.against.is_some()
    }

    pub fn picker(&mut self, ui: &mut Ui, warriors: &[Warrior], width: f32) {
        let label = |against: &Option<FieldKey>| match against {
            Some(key) => format!("Score by {key}"),
            None => "Matchups".to_owned(),
        };
        let picker = egui::ComboBox::from_id_salt("view")
            .width(width)
            .truncate()
            .selected_text(label(&self.against));
        let options = |ui: &mut Ui| {
            // A field that a stat is read from would only repeat that stat.
            let is_number = |key: &FieldKey| {
                let mut values = warriors
                    .iter()
                    .take(MOST_DOTS)
                    .map(|warrior| warrior.fields.get(key));
                !values.any(|value| {
                    matches!(
                        value,
                        Some(FieldValue::Stat(_) | FieldValue::Text(_) | FieldValue::Name)
                    )
                })
            };
            let mut keys = field_keys(warriors);
            let own: Vec<FieldKey> = keys.drain(Stat::ALL.len()..).filter(is_number).collect();
            for choice in std::iter::once(None).chain(own.into_iter().chain(keys).map(Some)) {
                let text = label(&choice);
                ui.selectable_value(&mut self.against, choice, text);
            }
        };
        let picker = ui
            .allocate_ui(vec2(width, 28.0), |ui| picker.show_ui(ui, options))
            .inner
            .response;
        widgets::name_control(ui, &picker, "View");
        picker.on_hover_text("Every duel, or each score against a number such as cost");
    }

    /// Gives the warrior that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        analysis: &Analysis,
        group: usize,
        selected: Option<usize>,
    ) -> Option<usize> {
        let made_from = (analysis.roster.revision, group, self.against.clone()?);
        // Every preview has revision 0.
        self.plot
            .take_if(|plot| plot.made_from != made_from || made_from.0 == 0);
        let plot = self
            .plot
            .get_or_insert_with(|| Plot::new(analysis, made_from));
        ui.label(widgets::muted(plot.summary(&analysis.roster.warriors)).size(12.5));
        plot.show(ui, &analysis.roster.warriors, selected)
    }
}

impl Plot {
    fn new(analysis: &Analysis, made_from: (u64, usize, FieldKey)) -> Self {
        let (_, group, key) = &made_from;
        let point = |&member: &usize| {
            let score = analysis.standings.tallies[member].score()?;
            Some((
                member,
                (number(&analysis.roster.warriors[member], key)?, score),
            ))
        };
        let (members, points): (Vec<usize>, Vec<(f64, f64)>) = analysis.standings.groups[*group]
            .members
            .iter()
            .filter_map(point)
            .unzip();
        let numbers = || points.iter().map(|point| point.0);
        Self {
            least: numbers().reduce(f64::min).unwrap_or(0.0),
            most: numbers().reduce(f64::max).unwrap_or(0.0),
            trend: Trend::of(&points),
            made_from,
            members,
            points,
        }
    }

    fn summary(&self, warriors: &[Warrior]) -> String {
        let key = self.made_from.2.short();
        let Some(trend) = &self.trend else {
            return format!(
                "A trend takes three warriors with a score, that do not all have the same {key}."
            );
        };
        let mut sentences = Vec::new();
        for (word, outliers) in [("Strong", &trend.strong), ("Weak", &trend.weak)] {
            if !outliers.is_empty() {
                let names = outliers
                    .iter()
                    .map(|&point| &warriors[self.members[point]].name);
                sentences.push(format!(
                    "{word} for their {key}: {}.",
                    listed(names, usize::MAX)
                ));
            }
        }
        if sentences.is_empty() {
            return format!("Nobody stands out from the trend of score with {key}.");
        }
        sentences.join(" ")
    }

    /// As a fraction of the chart's width, with a margin at both ends.
    fn across(&self, number: f64) -> f32 {
        if self.most == self.least {
            return 0.5;
        }
        0.05 + 0.9 * ((number - self.least) / (self.most - self.least)) as f32
    }

    fn show(&self, ui: &mut Ui, warriors: &[Warrior], selected: Option<usize>) -> Option<usize> {
        let key = &self.made_from.2;
        let chart = Chart::new(ui, &format!("Score against {key}"), 44.0);
        for quarter in 0..=4 {
            let share = f64::from(quarter) / 4.0;
            chart.label_y(share as f32, &percent(share, 0));
        }
        for number in ticks(self.least, self.most) {
            chart.label_x(self.across(number), &decimal(number));
        }
        let mut named: Vec<(usize, Color32)> = Vec::new();
        if let Some(trend) = &self.trend {
            let ends = [self.least, self.most]
                .map(|number| chart.at(self.across(number), trend.at(number) as f32));
            chart
                .painter
                .with_clip_rect(chart.plot)
                .line_segment(ends, Stroke::new(1.5, theme::HOVERED));
            named.extend(trend.strong.iter().map(|&point| (point, theme::BLUE)));
            named.extend(trend.weak.iter().map(|&point| (point, theme::ORANGE)));
        }
        let place = |point: usize| {
            chart.at(
                self.across(self.points[point].0),
                self.points[point].1 as f32,
            )
        };
        let count = self.points.len();
        let sample = (0..count).step_by(count.div_ceil(MOST_DOTS).max(1));
        let radius = if count > ALL_NAMED { 2.5 } else { 5.0 };
        for point in sample.clone() {
            chart
                .painter
                .circle_filled(place(point), radius, theme::MUTED);
        }
        for &(point, color) in &named {
            chart.painter.circle_filled(place(point), 6.0, color);
        }
        if let Some(point) = selected.and_then(|member| self.members.binary_search(&member).ok()) {
            chart
                .painter
                .circle_stroke(place(point), 8.5, Stroke::new(1.5, theme::GOLD));
        }
        if count <= ALL_NAMED {
            let others: Vec<usize> = (0..count)
                .filter(|point| named.iter().all(|(other, _)| other != point))
                .collect();
            named.extend(others.into_iter().map(|point| (point, theme::MUTED)));
        }
        let mut taken = Vec::new();
        for &(point, color) in &named {
            name_dot(
                &chart,
                place(point),
                warriors[self.members[point]].name.as_str(),
                color,
                &mut taken,
            );
        }

        let pointer = chart.response.hover_pos()?;
        let distance = |point: usize| place(point).distance(pointer);
        let shown = sample.chain(named.iter().map(|&(point, _)| point));
        let nearest = shown
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            .filter(|&point| distance(point) < 16.0)?;
        let (number, score) = self.points[nearest];
        let member = self.members[nearest];
        let tip = format!(
            "{}: {} {}, scores {}",
            warriors[member].name,
            key.short(),
            decimal(number),
            percent(score, 0)
        );
        chart
            .response
            .clone()
            .on_hover_text_at_pointer(tip)
            .clicked()
            .then_some(member)
    }
}

/// Writes a name at the first side of its dot that is free and within the chart.
fn name_dot(chart: &Chart, dot: egui::Pos2, name: &str, color: Color32, taken: &mut Vec<Rect>) {
    let galley = widgets::elided(&chart.painter, name, theme::regular(12.0), color, 130.0);
    let sides = [
        (Align2::LEFT_CENTER, vec2(12.0, 0.0)),
        (Align2::RIGHT_CENTER, vec2(-12.0, 0.0)),
        (Align2::CENTER_BOTTOM, vec2(0.0, -10.0)),
        (Align2::CENTER_TOP, vec2(0.0, 10.0)),
    ];
    let is_free = |rect: &Rect| {
        chart.response.rect.contains_rect(*rect)
            && taken.iter().all(|other| !other.intersects(*rect))
    };
    let mut rects = sides
        .into_iter()
        .map(|(anchor, offset)| anchor.anchor_size(dot + offset, galley.size()));
    if let Some(rect) = rects.find(is_free) {
        chart.painter.galley(rect.min, galley, color);
        taken.push(rect);
    }
}

/// A few round numbers from `least` to `most`.
fn ticks(least: f64, most: f64) -> Vec<f64> {
    if least == most {
        return vec![least];
    }
    let rough = (most - least) / 6.0;
    let magnitude = 10_f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .map(|factor| factor * magnitude)
        .into_iter()
        .find(|&step| step >= rough);
    let step = step.unwrap_or(10.0 * magnitude);
    let first = (least / step).ceil();
    let numbers = (0..=6).map(|count| (first + f64::from(count)) * step);
    numbers
        .filter(|&number| number <= most + step / 1000.0)
        .collect()
}
