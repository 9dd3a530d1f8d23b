//! Total damage as a list of the totals that occur, for numbers that a grid cannot hold.
//!
//! It is exact while there are few totals, so three hits that just kill still do. When there are many, totals that
//! are close together become one at their mean.

use super::table::Totals;
use crate::Thousandths;
use crate::rules::Damage;

/// How many totals are kept apart.
const MOST_TOTALS: usize = 2_048;
/// A total that is less likely than this is dropped.
const UNLIKELY: f64 = 1e-13;

/// Thousandths of health, with their chance.
pub(super) type Point = (f64, f64);

pub(super) struct Sparse {
    /// Totals from this up have felled the target. It lies halfway between two thousandths.
    fatal: f64,
    blow: Vec<Point>,
    /// In rising order.
    totals: Vec<Point>,
    spare: Vec<Point>,
    work: usize,
}

pub(super) fn points_of(damage: &Damage) -> Vec<Point> {
    damage
        .outcomes()
        .iter()
        .map(|(hit, chance)| (hit.damage.0 as f64, *chance))
        .collect()
}

/// Joins each run of rising `points` that is narrower than `width` into one, keeping its mean.
pub(super) fn coarsened(points: &[Point], width: f64) -> Vec<Point> {
    let mut coarse = Vec::new();
    let mut rest = points;
    while let Some(&(first, _)) = rest.first() {
        let (run, later) =
            rest.split_at(rest.partition_point(|(value, _)| *value <= first + width));
        let chance: f64 = run.iter().map(|(_, chance)| chance).sum();
        let above_first: f64 = run
            .iter()
            .map(|(value, chance)| (value - first) * chance)
            .sum();
        coarse.push((first + above_first / chance, chance));
        rest = later;
    }
    coarse
}

impl Sparse {
    pub fn new(damage: &Damage, health: Thousandths) -> Self {
        let fatal = health.0 as f64 - 0.5;
        let mut blow = points_of(damage);
        blow.retain(|(damage, _)| *damage < fatal);
        if blow.len() > 2 * MOST_TOTALS {
            blow = coarsened(
                &blow,
                (blow[blow.len() - 1].0 - blow[0].0) / (8 * MOST_TOTALS) as f64,
            );
        }
        Self {
            fatal,
            blow,
            totals: vec![(0.0, 1.0)],
            spare: Vec::new(),
            work: 0,
        }
    }

    fn add_exactly(&mut self) {
        for &(damage, chance) in &self.blow {
            let moved = self
                .totals
                .iter()
                .map(|(total, before)| (total + damage, chance * before));
            self.spare
                .extend(moved.take_while(|(total, _)| *total < self.fatal));
        }
        self.work += 20 * self.spare.len();
        self.spare.sort_by(|one, other| one.0.total_cmp(&other.0));
        self.spare.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            if is_same {
                kept.1 += later.1;
            }
            is_same
        });
    }

    /// Sorts the new totals into equal buckets from `lowest` to `highest`, each of which becomes one total.
    fn add_in_buckets(&mut self, lowest: f64, highest: f64) {
        let width = ((highest - lowest) / MOST_TOTALS as f64).max(1.0);
        // Each bucket holds its chance-weighted distance from `lowest`, and its chance.
        self.spare.resize(MOST_TOTALS + 1, (0.0, 0.0));
        let fatal = self.fatal - lowest;
        let buckets_a_thousandth = width.recip();
        for (damage, chance) in coarsened(&self.blow, width / 2.0) {
            self.work += 3 * self.totals.len();
            for &(total, before) in &self.totals {
                let above = total + damage - lowest;
                if above >= fatal {
                    break;
                }
                let bucket = &mut self.spare
                    [((above * buckets_a_thousandth + 0.25) as usize).min(MOST_TOTALS)];
                bucket.0 += above * chance * before;
                bucket.1 += chance * before;
            }
        }
        for (total, chance) in &mut self.spare {
            *total = lowest + *total / *chance;
        }
    }
}

impl Totals for Sparse {
    fn work(&self) -> usize {
        self.work
    }

    fn take_blow(&mut self) {
        self.spare.clear();
        if self.totals.len() * self.blow.len() <= MOST_TOTALS {
            self.add_exactly();
        } else {
            let lowest = self.totals[0].0 + self.blow[0].0;
            let highest = self.totals[self.totals.len() - 1].0 + self.blow[self.blow.len() - 1].0;
            self.add_in_buckets(lowest, highest.min(self.fatal));
        }
        self.spare.retain(|(_, chance)| *chance > UNLIKELY);
        std::mem::swap(&mut self.totals, &mut self.spare);
    }

    fn regain(&mut self, health: Thousandths) {
        for (total, _) in &mut self.totals {
            *total = (*total - health.0 as f64).max(0.0);
        }
    }

    fn standing_and_taken(&self) -> (f64, f64) {
        let add = |(standing, taken), (total, chance): &Point| {
            (standing + chance, taken + total * chance)
        };
        self.totals.iter().fold((0.0, 0.0), add)
    }
}
