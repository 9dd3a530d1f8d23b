//! Paints the names and standings beside the matrix.

use super::analysis::Analysis;
use super::cells::{Grid, SMALLEST_BLOCK};
use crate::game::kit::ui::{theme, widgets};
use bevy_egui::egui::{self, Align2, Color32, Painter, Rect, Sense, Ui, pos2, vec2};
use std::ops::Range;
use tiltyard_combat::{Band, Score};
use tiltyard_util::wording::{expected, percent};

/// The height that a name needs. In tighter rows only every so many are named.
const NAME_ROW: f32 = 12.0;
/// The width that the groups' names take, when everyone is shown.
pub const GROUP_STRIP: f32 = 20.0;

impl Grid<'_> {
    /// Draws each group's name along the left edge, where there is room for it.
    pub fn paint_group_names(&self, ui: &Ui, left: f32) {
        let standings = &self.analysis.standings;
        let group = |run: &Range<usize>| standings.group_of[self.rows[run.start]];
        let runs: Vec<Range<usize>> = self.runs(1, SMALLEST_BLOCK).collect();
        for runs in runs.chunk_by(|one, other| group(one) == group(other)) {
            let span = egui::Rangef::new(
                self.edge(1, runs[0].start),
                self.edge(1, runs[runs.len() - 1].end),
            );
            let span = span.intersection(self.viewport.y_range()).shrink(2.0);
            if span.span() < 24.0 {
                continue;
            }
            let strip = Rect::from_x_y_ranges(left..=left + GROUP_STRIP - 4.0, span);
            ui.painter().rect_filled(strip, 3, theme::PANEL);
            let title = standings.groups[group(&runs[0])].title();
            let name = widgets::elided(
                ui.painter(),
                title,
                theme::regular(11.0),
                theme::MUTED,
                span.span() - 4.0,
            );
            let corner = strip.center() + vec2(-name.size().y, name.size().x) / 2.0;
            let upright = egui::epaint::TextShape::new(corner, name, theme::MUTED);
            ui.painter()
                .add(upright.with_angle(-std::f32::consts::FRAC_PI_2));
        }
    }

    pub fn paint_header(&self, ui: &Ui, area: Rect) {
        let painter = ui.painter_at(area.with_max_y(self.viewport.top()));
        for column in self.runs(0, 1.3 * NAME_ROW).map(|run| run.start) {
            let x = self.edge(0, column) + self.cell.x / 2.0;
            let color = if self.hovered.is_some_and(|[_, hovered]| hovered == column) {
                theme::TEXT
            } else {
                theme::MUTED
            };
            if self.viewport.x_range().contains(x) {
                let name = widgets::elided(
                    &painter,
                    self.warrior(self.columns[column]).name.as_str(),
                    theme::regular(11.0),
                    color,
                    80.0,
                );
                painter.add(
                    egui::epaint::TextShape::new(
                        pos2(x - 8.0, self.viewport.top() - 13.0),
                        name,
                        color,
                    )
                    .with_angle(-1.0),
                );
            }
        }
    }

    /// Draws each row's name on the left and its score on the right. Returns the warrior that was clicked.
    pub fn paint_rows(&self, ui: &Ui, left: f32, score_width: f32) -> Option<usize> {
        let Analysis {
            roster, standings, ..
        } = self.analysis;
        let right = self.viewport.right() + score_width;
        let has_record = score_width >= 170.0;
        let heading = |x: f32, anchor, text| {
            ui.painter().text(
                pos2(x, self.viewport.top() - 4.0),
                anchor,
                text,
                theme::regular(10.5),
                theme::MUTED,
            )
        };
        let score_right = if has_record { right - 86.0 } else { right };
        heading(
            score_right,
            Align2::RIGHT_BOTTOM,
            if standings.goals.score == Score::Margin {
                "HEALTH SHARE"
            } else {
                "WINS"
            },
        );
        if has_record {
            heading(right, Align2::RIGHT_BOTTOM, "W-L-D-T");
        }
        let painter = ui.painter_at(Rect::from_x_y_ranges(
            left..=right,
            self.viewport
                .y_range()
                .expand(if self.cell.y < NAME_ROW { 12.0 } else { 0.0 }),
        ));
        let mut clicked = None;
        let text_size = if self.cell.y < 14.0 { 10.5 } else { 12.0 };
        for run in self.runs(1, NAME_ROW) {
            let index = self.rows[run.start];
            let warrior = self.warrior(index);
            let tally = standings.tallies[index];
            let band = standings.band(&roster.warriors, index);
            let band = band.expect("only a monster lacks a band, and monsters are columns");
            let excess = standings.excess(&roster.warriors, index);
            let top = self.edge(1, run.start);
            let y = top + self.cell.y.max(NAME_ROW * 0.6) / 2.0;
            let span =
                egui::Rangef::new(top, self.edge(1, run.end)).intersection(self.viewport.y_range());
            let color = if self.selected == Some(index) {
                theme::GOLD
            } else {
                theme::TEXT
            };
            let name = widgets::elided(
                &painter,
                warrior.name.as_str(),
                theme::regular(text_size),
                color,
                self.viewport.left() - left - 8.0,
            );
            widgets::paint_galley(
                &painter,
                pos2(self.viewport.left() - 8.0, y),
                Align2::RIGHT_CENTER,
                name,
            );

            let score = standings
                .score(index)
                .map_or("–".to_owned(), |score| percent(score, 0));
            let (color, arrow) = excess.map_or((theme::TEXT, ""), |excess| {
                (theme::GOLD, if excess > 0.0 { "↑" } else { "↓" })
            });
            painter.text(
                pos2(score_right, y),
                Align2::RIGHT_CENTER,
                format!("{arrow}{score}"),
                theme::regular(text_size),
                color,
            );
            let track = Rect::from_x_y_ranges(
                self.viewport.right() + 10.0..=score_right - 48.0,
                y - 3.5..=y + 3.5,
            );
            if track.width() > 0.0 {
                paint_score_bar(
                    &painter,
                    track,
                    band,
                    standings.score(index).unwrap_or_default(),
                    color,
                );
            }
            let counts = tally.counts();
            if has_record {
                let record = counts
                    .map(|count| crate::game::kit::ui::chart::short(count.round() as u64))
                    .join("-");
                let size = if record.len() > 11 { 9.5 } else { text_size };
                widgets::paint_galley(
                    &painter,
                    pos2(right, y),
                    Align2::RIGHT_CENTER,
                    widgets::elided(&painter, &record, theme::regular(size), theme::MUTED, 82.0),
                );
            }
            for (part, x_range) in [
                ("name", left..=self.viewport.left()),
                ("standing", self.viewport.right()..=right),
            ] {
                let response = ui.interact(Rect::from_x_y_ranges(x_range, span), ui.id().with((part, index)), Sense::CLICK).on_hover_ui(|ui| {
                    let [wins, losses, knockouts, time_outs] = counts.map(expected);
                    ui.label(widgets::strong(format!("{} ({})", warrior.name, warrior.stat_line()), 13.5, theme::TEXT));
                    ui.label(format!("Scores {score} in {}, and should score {band}.\nWins {wins}, losses {losses}, double knockouts {knockouts}, time-outs {time_outs}.", standings.groups[standings.group_of[index]].phrase()));
                });
                response.widget_info(|| {
                    egui::WidgetInfo::labeled(
                        egui::WidgetType::Button,
                        true,
                        format!("{}'s {part}, {score}", warrior.name),
                    )
                });
                clicked = clicked.or(response.clicked().then_some(index));
            }
        }
        clicked
    }
}

/// Draws a score from 0 to 1 along `track`, over the band that it should lie in.
fn paint_score_bar(painter: &Painter, track: Rect, band: Band, score: f64, color: Color32) {
    let part = |from: f64, to: f64| {
        Rect::from_min_max(
            track.lerp_inside(vec2(from as f32, 0.0)),
            track.lerp_inside(vec2(to as f32, 1.0)),
        )
    };
    let in_band = part(band.low.get() / 100.0, band.high.get() / 100.0);
    painter.rect_filled(track, 3, theme::PANEL);
    painter.rect_filled(in_band.expand2(vec2(0.0, 3.0)), 1, theme::HOVERED);
    painter.rect_filled(part(0.0, score), 3, color);
}
