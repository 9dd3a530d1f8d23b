//! Paints the part of the matrix that is in view, and explains a cell.

use std::ops::Range;

use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, Stroke, Ui, Vec2, pos2, vec2};
use tiltyard_balance::export::odds;
use tiltyard_balance::{Cell, Rivals, Verdict};
use tiltyard_combat::{Setup, Side, Warrior};
use tiltyard_util::wording::percent;

use super::analysis::Analysis;
use super::marks;
use crate::game::kit::ui::theme;
use crate::game::model::arithmetic::arithmetic;

/// Cells smaller than this are sampled, one duel to a block.
pub const SMALLEST_BLOCK: f32 = 4.0;
/// The longest damage calculation that a tooltip shows, in characters.
const LONGEST_WORKING: usize = 120;
const MOST_BORDERS: usize = 40;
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
    pub fn warrior(&self, index: usize) -> &Warrior {
        &self.analysis.roster.warriors[index]
    }

    /// The warriors along an axis: 0 for x, 1 for y.
    pub fn along(&self, axis: usize) -> &[usize] {
        [self.columns, self.rows][axis]
    }

    /// Where a rank starts along an axis: 0 for x, 1 for y.
    pub fn edge(&self, axis: usize, rank: usize) -> f32 {
        self.viewport.min[axis]
            + (rank as f64 * f64::from(self.cell[axis]) - f64::from(self.offset[axis])) as f32
    }

    pub fn rank_at(&self, axis: usize, place: f32) -> usize {
        ((f64::from(place - self.viewport.min[axis]) + f64::from(self.offset[axis]))
            / f64::from(self.cell[axis])) as usize
    }

    pub fn cell_at(&self, pointer: Pos2) -> Option<[usize; 2]> {
        Some([self.rank_at(1, pointer.y), self.rank_at(0, pointer.x)])
            .filter(|&[row, column]| row < self.rows.len() && column < self.columns.len())
    }

    /// The ranks in view along an axis, in runs that are at least `least` points long.
    pub fn runs(&self, axis: usize, least: f32) -> impl Iterator<Item = Range<usize>> + use<> {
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
        // A percentage such as 100 may be wider than its cell. The tooltip has it if no size fits.
        let lay_out = |size: f32| {
            painter.layout_no_wrap(cell.mark().to_string(), theme::bold(size), Color32::WHITE)
        };
        let mut marks = [11.5, 8.0].into_iter().map(lay_out);
        if let Some(mark) = marks.find(|mark| mark.size().x <= rect.width()) {
            let corner = rect.center() - lift - mark.size() / 2.0;
            painter.galley(corner, mark, Color32::WHITE);
        }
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
