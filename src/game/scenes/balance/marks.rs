//! How the goals are drawn in a cell of the matrix.

use bevy_egui::egui::{self, Color32, Painter, Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use tiltyard_balance::{Cell, Standings};

use crate::game::kit::ui::{theme, widgets};

const MISSED: Color32 = Color32::from_rgb(0xff, 0x45, 0x5c);

#[derive(Clone, Copy)]
enum Mark {
    Counter,
    MissedWin,
    OffLength,
}

impl Mark {
    fn paint(self, painter: &Painter, rect: Rect) {
        let size = rect.size().min_elem();
        match self {
            Self::Counter => {
                let side = (size * 0.36).clamp(5.0, 11.0);
                let corner = rect.min + vec2(1.0, 1.0);
                let points = vec![corner, corner + vec2(side, 0.0), corner + vec2(0.0, side)];
                painter.add(egui::Shape::convex_polygon(
                    points,
                    Color32::WHITE,
                    Stroke::NONE,
                ));
            }
            Self::MissedWin => {
                painter.rect_filled(rect, 3, Color32::from_rgb(0x8c, 0x12, 0x2b));
                painter.rect_stroke(
                    rect,
                    3,
                    Stroke::new((size / 10.0).clamp(1.5, 2.5), MISSED),
                    StrokeKind::Inside,
                );
            }
            Self::OffLength => {
                let bar = rect.with_min_y(rect.bottom() - (size / 9.0).clamp(2.0, 3.5));
                painter.rect_filled(bar, 1, theme::GOLD);
            }
        }
    }
}

pub fn paint(painter: &Painter, rect: Rect, cell: Cell) {
    for (is_due, mark) in [
        (cell.is_missed_win(), Mark::MissedWin),
        (cell.is_off_length, Mark::OffLength),
        (cell.is_counter, Mark::Counter),
    ] {
        if is_due {
            mark.paint(painter, rect);
        }
    }
}

/// Tints the colour of a cell that is too small for marks.
pub fn tinted(color: Color32, cell: Cell) -> Color32 {
    if cell.is_missed_win() {
        MISSED
    } else if cell.is_off_length {
        color.lerp_to_gamma(theme::GOLD, 0.45)
    } else {
        color
    }
}

/// Draws the legend for the marks that the current goals can produce.
pub fn legend(ui: &mut Ui, standings: &Standings) {
    let has_counters = !standings.counters.is_empty();
    let entries = [
        has_counters.then(|| (Mark::Counter, "A counter".to_owned())),
        (has_counters || standings.goals.ladder.is_some())
            .then(|| (Mark::MissedWin, "Should win".to_owned())),
        standings
            .goals
            .seconds
            .map(|seconds| (Mark::OffLength, format!("Not {seconds}"))),
    ];
    if entries.iter().all(Option::is_none) {
        return;
    }
    ui.horizontal(|ui| {
        for (mark, meaning) in entries.into_iter().flatten() {
            let (rect, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
            ui.painter().rect_filled(rect, 3, theme::RAISED);
            mark.paint(ui.painter(), rect);
            ui.label(widgets::muted(meaning).size(12.0));
            ui.add_space(6.0);
        }
    });
}
