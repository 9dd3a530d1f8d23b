//! A SIMD kernel that runs billions of duels under the default rule.
//!
//! Only one side's hits are counted, which takes one division. Whether the other side gets there
//! first then follows from a multiplication. Every value is a whole number below 2^24, or a
//! quotient at least 0.0005 from where it rounds, so `f32` is exact over the whole stat range.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;
use tiltyard_combat::{Stats, TIME_LIMIT};
use tiltyard_util::progress::Progress;

use crate::ending::DuelSummary;
use crate::{Tally, Verdict};

/// Columns are padded to a multiple of the widest vector.
pub(super) const LANES: usize = 16;
/// Counts are packed ten bits each, so no more duels than this are added up before unpacking.
pub(super) const TILE: usize = 1008;
pub(super) const WIN: u32 = 1;
pub(super) const LOSS: u32 = 1 << 10;
pub(super) const TIME_OUT: u32 = 1 << 20;

/// The opponents' stats, one column per stat. Padding entries neither deal nor take damage.
#[derive(Clone)]
pub(super) struct Opponents {
    arch: Arch,
    count: usize,
    health: Vec<f32>,
    defense: Vec<f32>,
    offense: Vec<f32>,
}

impl Opponents {
    pub fn new(stats: &[Stats]) -> Self {
        Self::on(Arch::new(), stats)
    }

    pub fn on(arch: Arch, stats: &[Stats]) -> Self {
        let column = |value: fn(Stats) -> u32, padding: f32| {
            let mut column: Vec<f32> = stats.iter().map(|&stats| value(stats) as f32).collect();
            column.resize(stats.len().next_multiple_of(LANES), padding);
            column
        };
        Self {
            arch,
            count: stats.len(),
            health: column(Stats::health, 1.0),
            defense: column(Stats::defense, f32::MAX),
            offense: column(Stats::offense, 0.0),
        }
    }

    pub fn set(&mut self, index: usize, stats: Stats) {
        self.health[index] = stats.health() as f32;
        self.defense[index] = stats.defense() as f32;
        self.offense[index] = stats.offense() as f32;
    }

    /// Writes the result of `warrior` against each opponent in `columns`, widened to whole SIMD vectors.
    pub fn endings(&self, warrior: Stats, columns: Range<usize>, endings: &mut [u32]) {
        let columns = columns.start / LANES * LANES..columns.end.next_multiple_of(LANES);
        self.arch.dispatch(EndingsRow {
            opponents: self,
            warrior,
            endings: &mut endings[columns.clone()],
            columns,
        });
    }

    /// The results of `warrior` against every opponent.
    pub fn tally(&self, warrior: Stats) -> Tally {
        let mut tally = [Tally::default()];
        for columns in tiles(self.count) {
            self.fight_tile(&[warrior], columns, &mut tally, &mut [0; TILE]);
        }
        tally[0]
    }

    fn fight_tile(
        &self,
        rows: &[Stats],
        columns: Range<usize>,
        row_tallies: &mut [Tally],
        column_counts: &mut [u32; TILE],
    ) {
        self.arch.dispatch(Tile {
            opponents: self,
            rows,
            columns,
            row_tallies,
            column_counts,
        });
    }

    /// Each warrior's results against all the others, or `None` if cancelled. `stats` must match these opponents.
    pub fn round_robin(&self, stats: &[Stats], progress: &Progress) -> Option<Vec<Tally>> {
        let totals = Mutex::new(vec![Tally::default(); stats.len()]);
        let add = |range: Range<usize>, tallies: &mut dyn Iterator<Item = Tally>| {
            let mut totals = totals.lock().unwrap_or_else(PoisonError::into_inner);
            for (total, tally) in totals[range].iter_mut().zip(tallies) {
                *total += tally;
            }
        };
        let fight_band = |rows: Range<usize>| {
            let warriors = &stats[rows.clone()];
            let mut row_tallies = vec![Tally::default(); rows.len()];
            // Tiles left of the diagonal are the mirror of tiles that other bands fight.
            for columns in tiles(stats.len())
                .filter(|columns| columns.start >= rows.start && !progress.is_cancelled())
            {
                let mut counts = [0; TILE];
                self.fight_tile(warriors, columns.clone(), &mut row_tallies, &mut counts);
                if columns != rows {
                    add(
                        columns,
                        &mut counts
                            .iter()
                            .map(|&packed| unpack(packed, rows.len()).mirrored()),
                    );
                }
            }
            if !progress.is_cancelled() {
                add(
                    rows,
                    &mut row_tallies
                        .iter()
                        .zip(warriors)
                        .map(|(tally, &own)| tally.without(Verdict::of(own, own))),
                );
            }
        };
        if stats.len() <= TILE {
            tiles(stats.len()).for_each(fight_band);
        } else {
            tiles(stats.len()).par_bridge().for_each(fight_band);
        }
        (!progress.is_cancelled())
            .then(|| totals.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Each warrior's results against all the others, or `None` if cancelled.
pub fn round_robin(stats: &[Stats], progress: &Progress) -> Option<Vec<Tally>> {
    Opponents::new(stats).round_robin(stats, progress)
}

pub(super) fn unpack(packed: u32, duels: usize) -> Tally {
    let [wins, losses, time_outs] = [packed % LOSS, packed / LOSS % LOSS, packed / TIME_OUT];
    Tally {
        wins: wins.into(),
        losses: losses.into(),
        time_outs: time_outs.into(),
        double_knockouts: (duels as u32 - wins - losses - time_outs).into(),
    }
}

pub(super) fn tiles(count: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count)
        .step_by(TILE)
        .map(move |start| start..count.min(start + TILE))
}

/// Fights one duel per lane. `codes` are the values returned for a win, loss, time-out and double knockout.
#[inline(always)]
fn fight<S: Simd>(simd: S, own: [S::f32s; 3], other: [S::f32s; 3], codes: [u32; 4]) -> S::u32s {
    let [health, defense, offense] = own;
    let [other_health, other_defense, other_offense] = other;
    let zero = simd.splat_f32s(0.0);
    let half = simd.splat_f32s(0.5);
    let limit = simd.splat_f32s(TIME_LIMIT as f32);
    // Adding this leaves no bits for a fraction, which rounds to the nearest whole number.
    let rounder = simd.splat_f32s(12_582_912.0);
    let dealt = simd.max_f32s(simd.sub_f32s(offense, other_defense), zero);
    // Negative damage would heal, which gives the same verdict as zero, so it needs no clamp.
    let taken = simd.sub_f32s(other_offense, defense);
    // The seconds that the opponent survives, `floor((health - 0.5) / dealt)`, up to the limit.
    let quotient = simd.sub_f32s(
        simd.div_f32s(simd.sub_f32s(other_health, half), dealt),
        half,
    );
    let survived = simd.sub_f32s(
        simd.add_f32s(simd.min_f32s(quotient, limit), rounder),
        rounder,
    );
    let left = simd.negate_mul_add_e_f32s(survived, taken, health);
    let last_second = simd.select_u32s(
        simd.greater_than_f32s(left, taken),
        simd.splat_u32s(codes[0]),
        simd.splat_u32s(codes[3]),
    );
    let standing = simd.select_u32s(
        simd.less_than_f32s(survived, limit),
        last_second,
        simd.splat_u32s(codes[2]),
    );
    simd.select_u32s(
        simd.greater_than_f32s(left, zero),
        standing,
        simd.splat_u32s(codes[1]),
    )
}

#[inline(always)]
fn splat<S: Simd>(simd: S, stats: Stats) -> [S::f32s; 3] {
    [
        simd.splat_f32s(stats.health() as f32),
        simd.splat_f32s(stats.defense() as f32),
        simd.splat_f32s(stats.offense() as f32),
    ]
}

#[inline(always)]
fn vectors<S: Simd>(opponents: &Opponents, columns: Range<usize>) -> [&[S::f32s]; 3] {
    [
        S::as_simd_f32s(&opponents.health[columns.clone()]).0,
        S::as_simd_f32s(&opponents.defense[columns.clone()]).0,
        S::as_simd_f32s(&opponents.offense[columns]).0,
    ]
}

struct Tile<'a> {
    opponents: &'a Opponents,
    rows: &'a [Stats],
    columns: Range<usize>,
    row_tallies: &'a mut [Tally],
    column_counts: &'a mut [u32; TILE],
}

impl WithSimd for Tile<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let padded = self.columns.start..self.columns.end.next_multiple_of(LANES);
        let padding = (padded.len() - self.columns.len()) as u32 * TIME_OUT;
        let [healths, defenses, offenses] = vectors::<S>(self.opponents, padded);
        let counts = S::as_mut_simd_u32s(self.column_counts).0;
        let codes = [WIN, LOSS, TIME_OUT, 0];
        // Two rows at a time, which halves the loads and stores. An odd last row is paired with itself.
        for (rows, tallies) in self.rows.chunks(2).zip(self.row_tallies.chunks_mut(2)) {
            let upper = splat(simd, rows[0]);
            let lower = splat(simd, rows[rows.len() - 1]);
            let lower_counts = simd.splat_u32s(if rows.len() == 2 { u32::MAX } else { 0 });
            let mut sums = [simd.splat_u32s(0); 2];
            for (((&health, &defense), &offense), count) in
                healths.iter().zip(defenses).zip(offenses).zip(&mut *counts)
            {
                let first = fight(simd, upper, [health, defense, offense], codes);
                let second = simd.and_u32s(
                    fight(simd, lower, [health, defense, offense], codes),
                    lower_counts,
                );
                sums = [
                    simd.add_u32s(sums[0], first),
                    simd.add_u32s(sums[1], second),
                ];
                *count = simd.add_u32s(*count, simd.add_u32s(first, second));
            }
            for (tally, sum) in tallies.iter_mut().zip(sums) {
                let mut lanes = [0; LANES];
                S::as_mut_simd_u32s(&mut lanes).0[0] = sum;
                *tally += unpack(lanes.iter().sum::<u32>() - padding, self.columns.len());
            }
        }
    }
}

struct EndingsRow<'a> {
    opponents: &'a Opponents,
    warrior: Stats,
    columns: Range<usize>,
    endings: &'a mut [u32],
}

impl WithSimd for EndingsRow<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        const CODES: [u32; 4] = [
            DuelSummary::WIN.0,
            DuelSummary::LOSS.0,
            DuelSummary::TIME_OUT.0,
            DuelSummary::DOUBLE_KNOCKOUT.0,
        ];
        let own = splat(simd, self.warrior);
        let [healths, defenses, offenses] = vectors::<S>(self.opponents, self.columns);
        for (column, endings) in S::as_mut_simd_u32s(self.endings).0.iter_mut().enumerate() {
            let other = [healths[column], defenses[column], offenses[column]];
            *endings = fight(simd, own, other, CODES);
        }
    }
}
