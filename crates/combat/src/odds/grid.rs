//! Total damage on a grid with a cell for every total that can occur. It is exact.

use std::ops::Range;

use pulp::Arch;

use super::curve::{NEGLIGIBLE, Row};
use super::table::Totals;
use crate::Thousandths;
use crate::rules::Damage;

/// A cell at either end that is less likely than this is dropped.
const EMPTY: f64 = 1e-16;

pub(super) struct Grid {
    arch: Arch,
    /// The thousandths of health in one cell.
    unit: i64,
    /// Each damage of a blow in cells, with its chance. Those that surely fell the target are left out.
    blow: Vec<(usize, f64)>,
    /// The chance of each total. A total past the end has felled the target.
    chances: Vec<f64>,
    /// The cells that are in use. The others hold stale numbers.
    window: Range<usize>,
    spare: Vec<f64>,
    work: usize,
}

impl Grid {
    pub fn new(damage: &Damage, unit: i64, cells: usize) -> Self {
        let in_cells = damage
            .outcomes()
            .iter()
            .map(|(hit, chance)| ((hit.damage.0 / unit) as usize, *chance));
        let mut chances = vec![0.0; cells];
        chances[0] = 1.0;
        Self {
            arch: Arch::new(),
            unit,
            blow: in_cells.take_while(|(damage, _)| *damage < cells).collect(),
            chances,
            window: 0..1,
            spare: vec![0.0; cells],
            work: 0,
        }
    }

    /// A row for each of `healths`, which are in cells and end at the grid's size.
    pub fn rows(&mut self, healths: Range<usize>, blows: u32, strikes: u32) -> Vec<Row> {
        let mut rows = vec![Row::default(); healths.len()];
        // The rows of lower healths end first.
        let mut first_open = 0;
        for _ in 0..strikes {
            for _ in 0..blows {
                self.take_blow();
            }
            let lowest = healths.start + first_open;
            let (mut standing, mut taken) = self.sums(0..lowest - 1);
            for (health, row) in (lowest..).zip(&mut rows[first_open..]) {
                if self.window.contains(&(health - 1)) {
                    standing += self.chances[health - 1];
                    taken += self.chances[health - 1] * (health - 1) as f64;
                }
                row.push_strike(standing, taken * self.unit as f64);
                first_open += usize::from(standing < NEGLIGIBLE);
            }
            if first_open == rows.len() {
                break;
            }
        }
        rows
    }

    /// The chance of a total within `cells`, and that total's expected value.
    fn sums(&self, cells: Range<usize>) -> (f64, f64) {
        let mut sums = (0.0, 0.0);
        for cell in cells.start.max(self.window.start)..cells.end.min(self.window.end) {
            sums.0 += self.chances[cell];
            sums.1 += self.chances[cell] * cell as f64;
        }
        sums
    }
}

impl Totals for Grid {
    fn work(&self) -> usize {
        self.work
    }

    fn take_blow(&mut self) {
        self.work += (self.blow.len() + 8) * (self.window.len() + 16) / 4;
        let Self {
            arch,
            blow,
            chances,
            window,
            spare,
            ..
        } = self;
        let (Some(&(least, _)), Some(&(most, _))) = (blow.first(), blow.last()) else {
            *window = 0..0;
            return;
        };
        let cells = chances.len();
        let mut next = (window.start + least).min(cells)..(window.end + most).min(cells);
        spare[next.clone()].fill(0.0);
        arch.dispatch(
            #[inline(always)]
            || {
                for &(damage, chance) in blow.iter() {
                    let moved = spare.get_mut(window.start + damage..).unwrap_or_default();
                    for (after, before) in moved.iter_mut().zip(&chances[window.clone()]) {
                        *after += chance * before;
                    }
                }
            },
        );
        std::mem::swap(chances, spare);
        while !next.is_empty() && chances[next.start] < EMPTY {
            next.start += 1;
        }
        while !next.is_empty() && chances[next.end - 1] < EMPTY {
            next.end -= 1;
        }
        *window = next;
    }

    fn regain(&mut self, health: Thousandths) {
        let regained = (health.0 / self.unit) as usize;
        let Range { start, end } = self.window;
        if start == end {
            return;
        }
        let (unhurt, _) = self.sums(0..regained + 1);
        let first_moved = start.max(regained).min(end);
        self.chances
            .copy_within(first_moved..end, first_moved.saturating_sub(regained));
        if start <= regained {
            self.chances[0] = unhurt;
        }
        self.window = start.saturating_sub(regained)..end.saturating_sub(regained).max(1);
    }

    fn standing_and_taken(&self) -> (f64, f64) {
        let (standing, taken) = self.sums(self.window.clone());
        (standing, taken * self.unit as f64)
    }
}
