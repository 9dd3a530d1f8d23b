//! Runs a round robin under custom rules.
//!
//! Warriors that attack identically form a class: with percentage armour, all those with the same offense.
//! The formulas are evaluated once per class and target, so each pair then costs only a comparison.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;
use tiltyard_combat::rules::{Batch, UNDEFINED, Who};
use tiltyard_util::progress::Progress;

use crate::Tally;
use crate::kernel::{LANES, LOSS, TILE, TIME_OUT, WIN, tiles, unpack};

/// The indices of an attacker and a target for which the rules fail to evaluate.
pub(super) type Undefined = [usize; 2];

/// A batch of the warriors sorted by class, followed by one representative of each class.
struct Classes<'a> {
    batch: Batch<'a>,
    count: usize,
    /// The start index of each class, followed by the end of the last one.
    starts: Vec<usize>,
}

/// Each warrior's results against all the others, or `None` if cancelled.
pub(super) fn round_robin(
    batch: &Batch,
    progress: &Progress,
) -> Result<Option<Vec<Tally>>, Undefined> {
    let count = batch.stats().len();
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&one, &other| batch.compare_as_attackers(one, other));
    let starts_class = |&place: &usize| {
        place == 0
            || batch
                .compare_as_attackers(order[place - 1], order[place])
                .is_ne()
    };
    let mut starts: Vec<usize> = (0..count).filter(starts_class).collect();
    let leaders: Vec<usize> = starts.iter().map(|&start| order[start]).collect();
    starts.push(count);
    let classes = Classes {
        batch: batch.selected(&[order.clone(), leaders].concat()),
        count,
        starts,
    };

    let totals = Mutex::new(vec![Tally::default(); count]);
    let fight_band = |rows: Range<usize>| -> Result<(), Undefined> {
        let tallies = classes
            .fight_band(rows.clone(), progress)
            .map_err(|pair| pair.map(|place| order[place]))?;
        let mut totals = totals.lock().unwrap_or_else(PoisonError::into_inner);
        for (&warrior, tally) in order[rows.start..].iter().zip(tallies) {
            totals[warrior] += tally;
        }
        Ok(())
    };
    let bands: Vec<Range<usize>> = tiles(count).collect();
    // Take the first failure, so that the error names the same pair on any number of threads.
    let failure = match &bands[..] {
        [only] => fight_band(only.clone()).err(),
        _ => bands
            .into_par_iter()
            .with_max_len(1)
            .find_map_first(|rows| fight_band(rows).err()),
    };
    match failure {
        Some(pair) => Err(pair),
        None if progress.is_cancelled() => Ok(None),
        None => Ok(Some(
            totals.into_inner().unwrap_or_else(PoisonError::into_inner),
        )),
    }
}

impl Classes<'_> {
    fn class_of(&self, place: usize) -> usize {
        self.starts.partition_point(|&start| start <= place) - 1
    }

    fn one(&self, place: usize) -> Who {
        Who::One(place, self.batch.stats()[place])
    }

    /// Fights each of `rows` against all later warriors. Returns the tallies to add, starting at `rows.start`.
    fn fight_band(&self, rows: Range<usize>, progress: &Progress) -> Result<Vec<Tally>, Undefined> {
        let count = self.count;
        let class_count = self.starts.len() - 1;
        let arch = Arch::new();
        let mut taken_by_class = vec![0; class_count];
        // These buffers are padded so that the last SIMD vector can run past the end.
        let mut dealt = vec![UNDEFINED; count + LANES];
        let mut taken = vec![0; count + LANES];
        let mut column_counts = vec![0; count + LANES];
        let mut tallies = vec![Tally::default(); count - rows.start];
        for row in rows
            .clone()
            .take_while(|&row| row + 1 < count && !progress.is_cancelled())
        {
            let next = row + 1;
            if row == rows.start || self.starts[self.class_of(row)] == row {
                self.batch
                    .fellings(self.one(row), Who::From(next), &mut dealt[next..count]);
                if let Some(offset) = first_undefined(&dealt[next..count]) {
                    return Err([row, next + offset]);
                }
            }
            let first_class = self.class_of(next);
            let by_class = &mut taken_by_class[first_class..];
            self.batch
                .fellings(Who::From(count + first_class), self.one(row), by_class);
            if let Some(offset) = first_undefined(by_class) {
                return Err([self.starts[first_class + offset].max(next), row]);
            }
            tallies[row - rows.start] = arch.dispatch(KernelRow {
                never: self.batch.never(),
                first: next,
                dealt: &dealt,
                starts: &self.starts[first_class..],
                taken_by_class: by_class,
                taken: &mut taken,
                column_counts: &mut column_counts,
            });
        }
        for (column, tally) in (rows.start..).zip(&mut tallies) {
            let duels = column.min(rows.end) - rows.start;
            *tally += unpack(column_counts[column], duels).mirrored();
        }
        Ok(tallies)
    }
}

fn first_undefined(seconds: &[u32]) -> Option<usize> {
    // `contains` is much faster than `position`, and is nearly always false.
    seconds
        .contains(&UNDEFINED)
        .then(|| seconds.iter().position(|&second| second == UNDEFINED))?
}

/// A SIMD task that tallies one warrior's duels from index `first` on, by comparing who would win sooner.
struct KernelRow<'a> {
    never: u32,
    first: usize,
    dealt: &'a [u32],
    starts: &'a [usize],
    taken_by_class: &'a [u32],
    taken: &'a mut [u32],
    column_counts: &'a mut [u32],
}

impl WithSimd for KernelRow<'_> {
    type Output = Tally;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Tally {
        for (class, &second) in self.starts.windows(2).zip(self.taken_by_class) {
            // Write whole vectors. The next class overwrites any excess.
            let start = class[0].max(self.first);
            let run = &mut self.taken[start..][..(class[1] - start).next_multiple_of(LANES)];
            for vector in S::as_mut_simd_u32s(run).0 {
                *vector = simd.splat_u32s(second);
            }
        }
        // The padding is a double knockout, which adds nothing to a count.
        let count = self.dealt.len() - LANES;
        self.taken[count..].fill(UNDEFINED);
        let [never, win, loss, time_out, knockout] =
            [self.never, WIN, LOSS, TIME_OUT, 0].map(|value| simd.splat_u32s(value));
        let mut tally = Tally::default();
        for start in (self.first..count).step_by(TILE) {
            let duels = TILE.min(count - start);
            let padded = start..start + duels.next_multiple_of(LANES);
            let dealt = S::as_simd_u32s(&self.dealt[padded.clone()]).0;
            let taken = S::as_simd_u32s(&self.taken[padded.clone()]).0;
            let counts = S::as_mut_simd_u32s(&mut self.column_counts[padded]).0;
            let mut sum = simd.splat_u32s(0);
            for ((&dealt, &taken), count) in dealt.iter().zip(taken).zip(counts) {
                let drawn = simd.select_u32s(simd.equal_u32s(dealt, never), time_out, knockout);
                let not_won = simd.select_u32s(simd.less_than_u32s(taken, dealt), loss, drawn);
                let result = simd.select_u32s(simd.less_than_u32s(dealt, taken), win, not_won);
                sum = simd.add_u32s(sum, result);
                *count = simd.add_u32s(*count, result);
            }
            let mut lanes = [0; LANES];
            S::as_mut_simd_u32s(&mut lanes).0[0] = sum;
            tally += unpack(lanes.iter().sum(), duels);
        }
        tally
    }
}
