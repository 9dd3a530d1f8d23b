//! The playtest report: the sets of rules side by side, and then a block for each player, opponent and rules.

use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, Ui, pos2, vec2};
use tiltyard_bulls::playtest::{Matchup, Playtest, Record};

use crate::game::kit::ui::{theme, widgets};
use crate::game::scenes::bulls::controls;

const BLOCK_HEIGHT: f32 = 176.0;
/// Rounds that took this many guesses or more share a bar.
const MOST_GUESSES: usize = 10;
/// The upper bounds of the thinking time histogram's bars, in seconds. One extra bar counts longer times.
const SECONDS_BOUNDS: [f64; 6] = [2.0, 5.0, 10.0, 20.0, 40.0, 80.0];

/// A histogram bar: its label and its count.
type Bar = (String, u64);

pub fn show(ui: &mut Ui, playtest: &Playtest) {
    let area = egui::ScrollArea::vertical().id_salt("playtest");
    area.auto_shrink(false).show(ui, |ui| {
        for sentence in playtest.comparisons() {
            ui.label(widgets::strong(sentence, 13.5, theme::GOLD));
        }
        rule_sets(ui, playtest);
        ui.add_space(6.0);
        ui.label(widgets::muted(playtest.summary()));
        for (matchup, record) in &playtest.matchups {
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), BLOCK_HEIGHT), Sense::hover());
            if ui.is_rect_visible(rect) {
                ui.painter().rect_filled(rect, 6.0, theme::PANEL);
                block(ui, rect.shrink2(vec2(12.0, 8.0)), matchup, record);
            }
        }
    });
}

fn rule_sets(ui: &mut Ui, playtest: &Playtest) {
    let grid = egui::Grid::new("rule sets")
        .spacing([24.0, 2.0])
        .min_row_height(17.0)
        .min_col_width(70.0)
        .max_col_width(170.0);
    egui::ScrollArea::horizontal()
        .id_salt("rule sets")
        .show(ui, |ui| {
            grid.show(ui, |ui| {
                for (row, cells) in playtest.side_by_side().into_iter().enumerate() {
                    for (column, cell) in cells.into_iter().enumerate() {
                        ui.label(match (row, column) {
                            (_, 0) => widgets::muted(cell),
                            (0, _) => widgets::strong(cell, 13.5, theme::BLUE),
                            _ => cell.into(),
                        });
                    }
                    ui.end_row();
                }
            });
        });
}

fn block(ui: &Ui, rect: Rect, matchup: &Matchup, record: &Record) {
    let line = |y: f32, left: f32, text: &str, style| {
        let at = (pos2(left, rect.top() + y), Align2::LEFT_CENTER);
        controls::text(ui, at, text, style, rect.right() - left)
    };
    let small = |ink| (theme::regular(12.0), ink);
    let names = format!("{} against {}", matchup.player, matchup.opponent);
    let title = line(9.0, rect.left(), &names, (theme::bold(14.5), theme::TEXT));
    line(
        10.0,
        title.right() + 10.0,
        &matchup.rules.to_string(),
        small(theme::MUTED),
    );
    let [results, guesses, endings] = record.facts();
    line(30.0, rect.left(), &results, small(theme::TEXT));
    line(
        47.0,
        rect.left(),
        &format!("{guesses} · {endings}"),
        small(theme::MUTED),
    );

    let charts = controls::columns(rect.with_min_y(rect.top() + 64.0), 0.55);
    let left = charts[0].with_max_x(charts[0].right() - 16.0);
    let right = charts[1];
    histogram(
        ui,
        left,
        "Rounds by guesses needed (– is not found)",
        &guess_bars(record),
        theme::BLUE,
    );
    if let Some([_, _, median, _, _]) = record.seconds_spread() {
        let title = format!("Guesses by seconds, median {median:.1}");
        histogram(ui, right, &title, &second_bars(record), theme::GOLD);
    }
}

fn guess_bars(record: &Record) -> Vec<Bar> {
    let rounds_with = |guesses: usize| record.found_with.get(guesses - 1).copied().unwrap_or(0);
    let mut bars: Vec<_> = (1..MOST_GUESSES)
        .map(|guesses| (guesses.to_string(), rounds_with(guesses)))
        .collect();
    let longer = record.found_with.iter().skip(MOST_GUESSES - 1).sum();
    bars.push((format!("{MOST_GUESSES}+"), longer));
    bars.push(("–".to_owned(), record.not_found()));
    bars
}

fn second_bars(record: &Record) -> Vec<Bar> {
    let mut bars: Vec<_> = SECONDS_BOUNDS
        .iter()
        .map(|bound| (format!("<{bound}"), 0))
        .collect();
    bars.push(("more".to_owned(), 0));
    for seconds in &record.seconds {
        bars[SECONDS_BOUNDS.partition_point(|bound| bound <= seconds)].1 += 1;
    }
    bars
}

fn histogram(ui: &Ui, rect: Rect, title: &str, bars: &[Bar], color: Color32) {
    let painter = ui.painter();
    let font = theme::regular(11.0);
    controls::text(
        ui,
        (rect.left_top(), Align2::LEFT_TOP),
        title,
        (font.clone(), theme::MUTED),
        rect.width(),
    );
    let floor = rect.bottom() - 15.0;
    let room = floor - rect.top() - 32.0;
    let tallest = bars
        .iter()
        .map(|(_, count)| *count)
        .max()
        .unwrap_or(0)
        .max(1);
    let step = rect.width() / bars.len() as f32;
    painter.hline(rect.x_range(), floor, (1.0, theme::HOVERED));
    for (place, (label, count)) in bars.iter().enumerate() {
        let middle = rect.left() + step * (place as f32 + 0.5);
        painter.text(
            pos2(middle, floor + 2.0),
            Align2::CENTER_TOP,
            label,
            font.clone(),
            theme::MUTED,
        );
        if *count > 0 {
            let top = floor - (room * *count as f32 / tallest as f32).max(2.0);
            let bar =
                Rect::from_x_y_ranges(middle - step * 0.36..=middle + step * 0.36, top..=floor);
            painter.rect_filled(bar, 2.0, color);
            painter.text(
                pos2(middle, top - 1.0),
                Align2::CENTER_BOTTOM,
                count,
                font.clone(),
                theme::TEXT,
            );
        }
    }
}
