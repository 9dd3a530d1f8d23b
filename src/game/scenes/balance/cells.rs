//! Paints the part of the matrix that is in view, with its names and standings.

use std::ops::Range;

use bevy_egui::egui::{
    self, Align2, Color32, Painter, Pos2, Rect, Sense, Stroke, Ui, Vec2, pos2, vec2,
};
use tiltyard_balance::export::odds;
use tiltyard_balance::{Cell, Rivals, Verdict};
use tiltyard_combat::{Score, Setup, Side, Warrior};
use tiltyard_util::wording::{expected, percent};

use super::analysis::Analysis;
use super::marks;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::arithmetic::arithmetic;

/// Cells smaller than this are sampled, one duel to a block.
const SMALLEST_BLOCK: f32 = 4.0;
/// The height that a name needs. In tighter rows only every so many are named.
const NAME_ROW: f32 = 12.0;
/// The longest damage calculation that a tooltip shows, in characters.
const LONGEST_WORKING: usize = 120;
const MOST_BORDERS: usize = 40;
/// The width that the groups' names take, when everyone is shown.
pub const GROUP_STRIP: f32 = 20.0;

pub struct Grid<'a> {
    pub analysis: &'a Analysis,
    /// The roster indices of the rows' warriors, and of the columns'.
    pub rows: &'a [usize],
    pub columns: &'a [usize],
    pub viewport: Rect,
    pub offset: Vec2,
    pub cell: Vec2,
    /// The roster index of the selected warrior.
    pub selected: Option<usize>,
    /// The ranks of the hovered row and column.
    pub hovered: Option<[usize; 2]>,
}

fn color(cell: Cell) -> Color32 {
    let shade = |color| theme::RAISED.lerp_to_gamma(color, 0.3 + 0.52 * cell.margin as f32);
    match cell.verdict {
        Verdict::Win => shade(theme::BLUE),
        Verdict::Loss => shade(theme::ORANGE),
        Verdict::DoubleKnockout | Verdict::TossUp => theme::RAISED,
        Verdict::TimeOut => Color32::from_rgb(0x58, 0x44, 0x78),
    }
}

impl Grid<'_> {
    fn warrior(&self, index: usize) -> &Warrior {
        &self.analysis.roster.warriors[index]
    }

    /// The warriors along an axis: 0 for x, 1 for y.
    fn along(&self, axis: usize) -> &[usize] {
        [self.columns, self.rows][axis]
    }

    /// Where a rank starts along an axis: 0 for x, 1 for y.
    fn edge(&self, axis: usize, rank: usize) -> f32 {
        self.viewport.min[axis]
            + (rank as f64 * f64::from(self.cell[axis]) - f64::from(self.offset[axis])) as f32
    }

    fn rank_at(&self, axis: usize, place: f32) -> usize {
        ((f64::from(place - self.viewport.min[axis]) + f64::from(self.offset[axis]))
            / f64::from(self.cell[axis])) as usize
    }

    pub fn cell_at(&self, pointer: Pos2) -> Option<[usize; 2]> {
        Some([self.rank_at(1, pointer.y), self.rank_at(0, pointer.x)])
            .filter(|&[row, column]| row < self.rows.len() && column < self.columns.len())
    }

    /// The ranks in view along an axis, in runs that are at least `least` points long.
    fn runs(&self, axis: usize, least: f32) -> impl Iterator<Item = Range<usize>> + use<> {
        let stride = (least / self.cell[axis]).ceil() as usize;
        let count = self.along(axis).len();
        let first = self.rank_at(axis, self.viewport.min[axis]) / stride * stride;
        (first..count.min(self.rank_at(axis, self.viewport.max[axis]) + 1))
            .step_by(stride)
            .map(move |start| start..count.min(start + stride))
    }

    fn block(&self, rows: &Range<usize>, columns: &Range<usize>) -> Rect {
        Rect::from_min_max(
            pos2(self.edge(0, columns.start), self.edge(1, rows.start)),
            pos2(self.edge(0, columns.end), self.edge(1, rows.end)),
        )
    }

    pub fn paint_cells(&self, ui: &Ui) {
        // Stop short of the scroll bars, which this would paint over.
        let overflows = (0..2).any(|axis| {
            self.cell[axis] * self.along(axis).len() as f32 > self.viewport.size()[axis] + 1.0
        });
        let painter = ui.painter_at(Rect::from_min_size(
            self.viewport.min,
            self.viewport.size() - Vec2::splat(if overflows { 10.0 } else { 0.0 }),
        ));
        let mut mesh = egui::Mesh::default();
        // Odds take longer than fixed duels, so fewer of them are sampled.
        let block = if self.analysis.standings.has_chance {
            2.0 * SMALLEST_BLOCK
        } else {
            SMALLEST_BLOCK
        };
        let across: Vec<Range<usize>> = self.runs(0, block).collect();
        let down: Vec<Range<usize>> = self.runs(1, block).collect();
        let sampled = across
            .iter()
            .map(|columns| self.columns[columns.end - 1])
            .chain(down.iter().map(|rows| self.rows[rows.start]));
        let rivals = Rivals::new(
            sampled.map(|index| self.warrior(index)),
            &self.analysis.roster.rules,
        );
        for (own, rows) in (across.len()..).zip(&down) {
            for (columns, duel) in across.iter().zip(rivals.odds(own, 0..across.len())) {
                let pair = [self.rows[rows.start], self.columns[columns.end - 1]];
                let duel = if pair[0] == pair[1] { None } else { duel };
                let cell = duel.map(|duel| Cell::new(&self.analysis.standings, pair, &duel));
                let gap = if self.cell.x >= 8.0 {
                    (self.cell.x / 36.0).clamp(0.5, 1.0)
                } else {
                    0.0
                };
                let rect = self.block(rows, columns).shrink(gap);
                match cell {
                    None => mesh.add_colored_rect(rect, theme::PANEL),
                    Some(cell) if self.cell.x < 12.0 => {
                        mesh.add_colored_rect(rect, marks::tinted(color(cell), cell))
                    }
                    Some(cell) => self.paint_cell(&painter, rect, cell),
                }
            }
        }
        painter.add(mesh);
        self.paint_borders(&painter, &down, &across);
        let outline = |rect: Rect, color| {
            painter.rect_stroke(
                rect.expand(if self.cell.x < 4.0 { 1.5 } else { 0.0 }),
                3,
                Stroke::new(1.5, color),
                egui::StrokeKind::Inside,
            )
        };
        if let Some(rank) = self
            .rows
            .iter()
            .position(|&member| Some(member) == self.selected)
        {
            outline(
                self.block(&(rank..rank + 1), &(0..self.columns.len())),
                theme::GOLD,
            );
        } else if let Some(rank) = self
            .columns
            .iter()
            .position(|&member| Some(member) == self.selected)
        {
            outline(
                self.block(&(0..self.rows.len()), &(rank..rank + 1)),
                theme::GOLD,
            );
        }
        if let Some([row, column]) = self.hovered {
            outline(
                self.block(&(row..row + 1), &(column..column + 1)),
                Color32::WHITE,
            );
        }
    }

    fn paint_cell(&self, painter: &Painter, rect: Rect, cell: Cell) {
        painter.rect_filled(rect, 3, color(cell));
        marks::paint(painter, rect, cell);
        let has_seconds = self.cell.x >= 24.0 && self.cell.y >= 28.0;
        let lift = vec2(
            0.0,
            if has_seconds {
                6.0 + self.cell.y / 40.0
            } else {
                0.0
            },
        );
        painter.text(
            rect.center() - lift,
            Align2::CENTER_CENTER,
            cell.mark(),
            theme::bold(11.5),
            Color32::WHITE,
        );
        if has_seconds {
            painter.text(
                rect.center() + lift,
                Align2::CENTER_CENTER,
                cell.seconds,
                theme::regular(10.5),
                Color32::WHITE,
            );
        }
    }

    /// Draws gaps between groups, unless there are so many that they would hide the cells.
    fn paint_borders(&self, painter: &Painter, down: &[Range<usize>], across: &[Range<usize>]) {
        let stroke = Stroke::new(if self.cell.x < 12.0 { 1.5 } else { 4.0 }, theme::WELL);
        let borders = |runs: &[Range<usize>], axis: usize| -> Vec<usize> {
            let group =
                |run: &Range<usize>| self.analysis.standings.group_of[self.along(axis)[run.start]];
            let borders = runs
                .windows(2)
                .filter(|pair| group(&pair[0]) != group(&pair[1]));
            let borders: Vec<usize> = borders.map(|pair| pair[1].start).collect();
            if borders.len() > MOST_BORDERS {
                Vec::new()
            } else {
                borders
            }
        };
        for rank in borders(down, 1) {
            painter.hline(self.viewport.x_range(), self.edge(1, rank), stroke);
        }
        for rank in borders(across, 0) {
            painter.vline(self.edge(0, rank), self.viewport.y_range(), stroke);
        }
    }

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
                    72.0,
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
                "SCORE"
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
            let part = |from: f64, to: f64| {
                Rect::from_min_max(
                    track.lerp_inside(vec2(from as f32, 0.0)),
                    track.lerp_inside(vec2(to as f32, 1.0)),
                )
            };
            painter.rect_filled(track, 3, theme::PANEL);
            painter.rect_filled(
                part(band.low.get() / 100.0, band.high.get() / 100.0).expand2(vec2(0.0, 3.0)),
                1,
                theme::HOVERED,
            );
            painter.rect_filled(
                part(0.0, standings.score(index).unwrap_or_default()),
                3,
                color,
            );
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

    /// The arithmetic of the duel between two of the roster's warriors.
    pub fn explain(&self, pair: [usize; 2]) -> String {
        let [own, other] = pair.map(|index| &self.analysis.roster.warriors[index]);
        let rules = &self.analysis.roster.rules;
        let (setup, duel) = match Setup::duel(rules, own, other)
            .and_then(|setup| Ok((setup, rules.odds(own, other)?)))
        {
            Ok(duel) => duel,
            Err(error) => return error.cause,
        };
        let cell = Cell::new(&self.analysis.standings, pair, &duel);
        let verdict = cell.verdict;
        let remarks: String = cell
            .remarks(&self.analysis.standings)
            .iter()
            .map(|remark| format!(" {remark}"))
            .collect();
        let toggle = if cell.is_counter {
            "drop the counter"
        } else {
            "make it a counter"
        };
        let left = match verdict {
            Verdict::Win | Verdict::Loss => {
                format!(
                    ", the winner on {} health",
                    percent(duel.health_left[0].max(duel.health_left[1]), 0)
                )
            }
            _ => String::new(),
        };
        let [first, second] = Side::BOTH.map(|side| {
            format!(
                "{} {}",
                [own, other][side].name,
                arithmetic([own, other], rules, &setup, side, LONGEST_WORKING)
            )
        });
        let result = if setup.has_chance() {
            odds::summary([&own.name, &other.name], &duel)
        } else {
            format!(
                "{} against {}: a {} in {} s{left}.",
                own.name,
                other.name,
                verdict.word(),
                duel.seconds
            )
        };
        format!(
            "{result}{remarks}\n{first}.\n{second}.\nClick to watch it, or right-click to {toggle}."
        )
    }
}
