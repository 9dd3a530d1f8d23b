//! A group's scores against any of its numbers, in place of the matrix.

use bevy_egui::egui::{self, Align2, Color32, Rect, Stroke, Ui, vec2};
use tiltyard_balance::{Spread, plotted_keys};
use tiltyard_combat::{FieldKey, Warrior};
use tiltyard_util::wording::{decimal, percent};

use super::analysis::Analysis;
use crate::game::kit::ui::chart::Chart;
use crate::game::kit::ui::{theme, widgets};

/// With more warriors than this, only an even sample and the outliers are plotted.
const MOST_DOTS: usize = 2_000;
/// In a group this small every dot is named, as far as there is room.
const ALL_NAMED: usize = 24;

#[derive(Default)]
pub struct Scatter {
    /// The field on the x axis. `None` while the matrix is shown instead.
    against: Option<FieldKey>,
    plot: Option<Plot>,
}

struct Plot {
    /// The cache key: the roster's revision, the group and the plotted field.
    made_from: (u64, Option<usize>, FieldKey),
    spread: Spread,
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
            for choice in std::iter::once(None).chain(plotted_keys(warriors).into_iter().map(Some))
            {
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

    /// Draws the scatter plot. Returns the warrior that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        analysis: &Analysis,
        group: Option<usize>,
        selected: Option<usize>,
    ) -> Option<usize> {
        let made_from = (analysis.roster.revision, group, self.against.clone()?);
        self.plot.take_if(|plot| plot.made_from != made_from);
        let plot = self.plot.get_or_insert_with(|| {
            let mut members = analysis.ranking(group).to_vec();
            members.sort_unstable();
            let spread = Spread::new(
                &analysis.roster.warriors,
                &analysis.standings,
                &members,
                &made_from.2,
            );
            Plot { made_from, spread }
        });
        ui.label(widgets::muted(plot.spread.summary(&analysis.roster.warriors)).size(12.5));
        plot.show(ui, &analysis.roster.warriors, selected)
    }
}

impl Plot {
    fn show(&self, ui: &mut Ui, warriors: &[Warrior], selected: Option<usize>) -> Option<usize> {
        let spread = &self.spread;
        let key = &spread.key;
        let chart = Chart::new(ui, &format!("Score against {key}"), 44.0);
        for quarter in 0..=4 {
            let share = f64::from(quarter) / 4.0;
            chart.label_y(share as f32, &percent(share, 0));
        }
        for number in spread.ticks() {
            chart.label_x(spread.across(number), &decimal(number));
        }
        let mut named: Vec<(usize, Color32)> = Vec::new();
        if let Some(trend) = &spread.trend {
            let ends = [spread.least, spread.most]
                .map(|number| chart.at(spread.across(number), trend.at(number) as f32));
            chart
                .painter
                .with_clip_rect(chart.plot)
                .line_segment(ends, Stroke::new(1.5, theme::HOVERED));
            named.extend(trend.strong.iter().map(|&point| (point, theme::BLUE)));
            named.extend(trend.weak.iter().map(|&point| (point, theme::ORANGE)));
        }
        let place = |point: usize| {
            chart.at(
                spread.across(spread.points[point].0),
                spread.points[point].1 as f32,
            )
        };
        let count = spread.points.len();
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
        if let Some(point) =
            selected.and_then(|member| spread.members.iter().position(|&own| own == member))
        {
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
                warriors[spread.members[point]].name.as_str(),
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
        let (number, score) = spread.points[nearest];
        let member = spread.members[nearest];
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
