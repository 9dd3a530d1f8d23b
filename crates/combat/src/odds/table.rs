//! Makes the curves of one attack, by whichever method suits the size of its numbers.

use std::ops::Range;

use super::curve::{Clock, Curve, Row, Tick, regeneration_tick, strike_tick};
use super::fourier;
use super::grid::Grid;
use super::sparse::Sparse;
use crate::Thousandths;
use crate::rules::{Attack, end_of};

/// How many neighbouring healths share one table, in cells of a [`Grid`].
const SHARED: i64 = 128;
/// The most cells in a grid.
const MOST_CELLS: i64 = 16_384;
/// With only a few different blows, a list of totals is quicker than a grid with more cells than this.
const CELLS_FOR_FEW: i64 = 512;
const FEW_OUTCOMES: usize = 4;
/// Up to this health, whole damage is always worked out on a grid, which is exact.
const EXACT_HEALTH: Thousandths = Thousandths::whole(10_000);
/// The most cells in such a grid. Only a regeneration with several decimals needs more.
const MOST_EXACT_CELLS: i64 = 200_000;

/// The chances of the total damage that a target has taken, as long as it stands.
pub(super) trait Totals {
    fn take_blow(&mut self);
    fn regain(&mut self, health: Thousandths);
    /// The chance that the target stands, and the expected damage in thousandths where it does.
    fn standing_and_taken(&self) -> (f64, f64);
    /// Roughly the nanoseconds that it has taken so far.
    fn work(&self) -> usize;
}

/// The target of an attack.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub health: Thousandths,
    pub regeneration: Thousandths,
}

/// All that a table depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TableKey {
    damage: u64,
    blows: u32,
    reach: Reach,
    has_taken: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Reach {
    /// A row for each of `SHARED` healths, from the one after `first_cell`.
    Shared {
        first_cell: i64,
        strikes: u32,
    },
    One {
        health: Thousandths,
        strikes: u32,
    },
    Regenerating {
        health: Thousandths,
        regeneration: Thousandths,
        interval: u64,
        time_limit: u32,
    },
}

/// Whether to use a grid whose cells are `unit` thousandths wide.
fn suits_grid(attack: &Attack, health: Thousandths, unit: i64, cells: i64) -> bool {
    if attack.damage.certain().is_some() {
        return false;
    }
    if attack.damage.unit % 1000 == 0
        && health <= EXACT_HEALTH
        && unit > 0
        && cells <= MOST_EXACT_CELLS
    {
        return true;
    }
    cells
        <= if attack.damage.hurting().len() <= FEW_OUTCOMES {
            CELLS_FOR_FEW
        } else {
            MOST_CELLS
        }
}

/// How many cells of `unit` are below `health`.
#[inline]
fn cells_for(health: Thousandths, unit: i64) -> i64 {
    (health.0 + unit - 1) / unit
}

impl TableKey {
    /// The table for this target, and its row there. The attack must hurt. `strikes` land within the time limit.
    #[inline]
    pub fn new(
        attack: &Attack,
        strikes: u32,
        target: Target,
        time_limit: u32,
        has_taken: bool,
    ) -> (Self, usize) {
        let Target {
            health,
            regeneration,
        } = target;
        // Rounded up, so that attackers of similar speeds share a table.
        let strikes = strikes.next_power_of_two();
        let cells = cells_for(health, attack.damage.unit);
        let mut row = 0;
        let reach = if regeneration > Thousandths::ZERO {
            Reach::Regenerating {
                health,
                regeneration,
                interval: attack.interval.0.to_bits(),
                time_limit,
            }
        } else if suits_grid(attack, health, attack.damage.unit, cells) {
            row = (cells - 1) % SHARED;
            Reach::Shared {
                first_cell: cells - 1 - row,
                strikes,
            }
        } else {
            Reach::One { health, strikes }
        };
        (
            Self {
                damage: attack.damage.fingerprint,
                blows: attack.blows,
                reach,
                has_taken,
            },
            row as usize,
        )
    }
}

/// The curves of one attack against one or more healths.
#[derive(Debug, Default)]
pub(super) struct Table {
    /// Each row's safe steps, and its part of the two lists.
    rows: Vec<(u32, Range<u32>)>,
    standing: Vec<f32>,
    /// In thousandths.
    taken: Vec<f32>,
    /// When each step happens. Empty if the steps are simply the strikes.
    ticks: Vec<Tick>,
    /// Roughly the nanoseconds that it took to make.
    pub work: u64,
}

impl Table {
    pub fn new(key: TableKey, attack: &Attack) -> Self {
        let mut table = Self::default();
        let rows = match key.reach {
            Reach::Shared {
                first_cell,
                strikes,
            } => {
                let healths = first_cell as usize + 1..(first_cell + SHARED) as usize + 1;
                let mut grid = Grid::new(&attack.damage, attack.damage.unit, healths.end - 1);
                let rows = grid.rows(healths, attack.blows, strikes);
                table.work = grid.work() as u64;
                rows
            }
            Reach::One { health, strikes }
                if let Some(row) = fourier::row(attack, health, strikes) =>
            {
                table.work = fourier::USUAL_WORK;
                vec![row]
            }
            Reach::One { health, strikes } => vec![table.strike_by_strike(
                &mut Sparse::new(&attack.damage, health),
                attack.blows,
                strikes,
            )],
            Reach::Regenerating {
                health,
                regeneration,
                time_limit,
                ..
            } => {
                let unit = num_integer::gcd(attack.damage.unit, regeneration.0);
                let cells = cells_for(health, unit);
                let mut totals: Box<dyn Totals> = if suits_grid(attack, health, unit, cells) {
                    Box::new(Grid::new(&attack.damage, unit, cells as usize))
                } else {
                    Box::new(Sparse::new(&attack.damage, health))
                };
                vec![table.with_regeneration(&mut *totals, attack, regeneration, time_limit)]
            }
        };
        for row in rows {
            let start = table.standing.len() as u32;
            table.standing.extend(row.standing);
            table
                .rows
                .push((row.safe_steps, start..table.standing.len() as u32));
            if key.has_taken {
                table.taken.extend(row.taken);
            }
        }
        table.work += 4 * table.standing.len() as u64;
        table.standing.shrink_to_fit();
        table.taken.shrink_to_fit();
        table
    }

    /// Goes through the strikes and the ends of the seconds in order, noting their ticks.
    fn with_regeneration(
        &mut self,
        totals: &mut dyn Totals,
        attack: &Attack,
        regeneration: Thousandths,
        time_limit: u32,
    ) -> Row {
        let mut row = Row::default();
        let mut strike = 1;
        let mut second = 1;
        while second <= time_limit && !row.has_ended() {
            let moment = attack.interval.moment_of(strike);
            if moment <= end_of(second) {
                for _ in 0..attack.blows {
                    totals.take_blow();
                }
                self.ticks.push(strike_tick(moment));
                strike += 1;
            } else {
                totals.regain(regeneration);
                self.ticks.push(regeneration_tick(end_of(second)));
                second += 1;
            }
            let (standing, taken) = totals.standing_and_taken();
            row.push(standing, taken);
        }
        self.work = totals.work() as u64;
        row
    }

    fn strike_by_strike(&mut self, totals: &mut impl Totals, blows: u32, strikes: u32) -> Row {
        let mut row = Row::default();
        for _ in 0..strikes {
            for _ in 0..blows {
                totals.take_blow();
            }
            let (standing, taken) = totals.standing_and_taken();
            row.push_strike(standing, taken);
            if row.has_ended() {
                break;
            }
        }
        self.work = totals.work() as u64;
        row
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.rows[..])
            + 4 * (self.standing.len() + self.taken.len() + self.ticks.len())
    }

    /// Fills in `curve`, which so far says only how the attack goes while its target is sure to stand.
    #[inline]
    pub fn complete<'a>(&'a self, row: usize, curve: Curve<'a>) -> Curve<'a> {
        let (safe_steps, ref part) = self.rows[row];
        let part = part.start as usize..part.end as usize;
        Curve {
            clock: if self.ticks.is_empty() {
                curve.clock
            } else {
                Clock::Listed(&self.ticks)
            },
            safe_steps,
            standing: &self.standing[part.clone()],
            taken: self.taken.get(part).unwrap_or_default(),
            ..curve
        }
    }
}
