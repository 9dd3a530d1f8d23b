//! A bot's win rate by round number, which shows who learns faster.

use bevy_egui::egui::{Align2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use tiltyard_bulls::{Scorecard, round_numbers};

use super::controls;
use crate::game::kit::ui::theme;

const MOST_POINTS: usize = 31;

pub fn show(ui: &mut Ui, tally: &Scorecard, previous: Option<&Scorecard>) {
    let rates = tally.rates_by_round(MOST_POINTS);
    let [(first, _), .., (last, _)] = &rates[..] else {
        return;
    };
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 96.0), Sense::hover());
    let label = |at, anchor, text: &str| {
        controls::text(
            ui,
            (at, anchor),
            text,
            (theme::regular(11.0), theme::MUTED),
            whole.width(),
        );
    };
    let plot = Rect::from_min_max(whole.min + vec2(34.0, 12.0), whole.max - vec2(4.0, 16.0));
    let at = |place: usize, share: f64| {
        let across = place as f32 / (rates.len() - 1) as f32;
        plot.lerp_inside(vec2(across, 1.0 - share as f32))
    };
    for (share, text) in [(0.0, "0%"), (0.5, "50%"), (1.0, "100%")] {
        let y = at(0, share).y;
        ui.painter().hline(plot.x_range(), y, (1.0, theme::RAISED));
        label(pos2(plot.left() - 5.0, y), Align2::RIGHT_CENTER, text);
    }
    let below = plot.bottom() + 3.0;
    label(
        pos2(plot.left(), below),
        Align2::LEFT_TOP,
        &round_numbers(first),
    );
    label(
        pos2(plot.center().x, below),
        Align2::CENTER_TOP,
        "Win rate by round",
    );
    label(
        pos2(plot.right(), below),
        Align2::RIGHT_TOP,
        &round_numbers(last),
    );
    for (tally, ink) in [(previous, theme::MUTED), (Some(tally), theme::GOLD)] {
        let rates = tally
            .into_iter()
            .flat_map(|tally| tally.rates_by_round(MOST_POINTS));
        let points = rates
            .enumerate()
            .map(|(place, (_, rate))| at(place, rate.rate));
        ui.painter()
            .add(Shape::line(points.collect(), Stroke::new(1.8, ink)));
    }
    if let Some(pointer) = response.hover_pos() {
        let across = ((pointer.x - plot.left()) / plot.width()).clamp(0.0, 1.0);
        let place = (across * (rates.len() - 1) as f32).round() as usize;
        let (rounds, rate) = &rates[place];
        ui.painter()
            .circle_filled(at(place, rate.rate), 3.5, theme::GOLD);
        response.on_hover_text_at_pointer(format!("Round {}: {rate}", round_numbers(rounds)));
    }
}
