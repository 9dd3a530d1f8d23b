//! Every value that part of a formula may come to, each with its chance.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

/// The most values that one roll may have.
pub(super) const MOST_OUTCOMES: usize = 1_000_001;
/// Sums of dice that are less likely than this are dropped, which keeps many dice quick.
const NEGLIGIBLE: f64 = 1e-15;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Scalar {
    Miss,
    Number(f64),
    /// An index into the evaluator's texts. Equal texts have one index.
    Text(usize),
}

/// Most parts of a formula have a single value, which needs no allocation.
#[derive(Clone, Debug, Default)]
pub(super) struct Outcomes(pub SmallVec<[(Scalar, f64); 1]>);

impl Outcomes {
    pub fn certain(value: Scalar) -> Self {
        Self(smallvec![(value, 1.0)])
    }

    pub fn number(number: f64) -> Self {
        Self::certain(Scalar::Number(number))
    }

    /// `count` equally likely numbers: `first`, and each `step` above the one before.
    pub fn uniform(first: f64, step: f64, count: usize) -> Self {
        let outcome = |place: usize| {
            (
                Scalar::Number(first + step * place as f64),
                1.0 / count as f64,
            )
        };
        Self((0..count).map(outcome).collect())
    }

    /// The sum of `count` dice, each numbered from 1 to `sides`.
    pub fn dice(count: usize, sides: usize) -> Self {
        let mut lowest = 0;
        let mut chances = vec![1.0];
        for _ in 0..count {
            // Each sum's chance is the mean of a sliding window over the sums with one die fewer.
            let length = chances.len() + sides - 1;
            let mut window = 0.0;
            let mut next = vec![0.0; length];
            // The sums are symmetrical, and the upper half would inherit the lower half's rounding errors.
            for sum in 0..length.div_ceil(2) {
                window += chances.get(sum).unwrap_or(&0.0);
                if sum >= sides {
                    window -= chances[sum - sides];
                }
                next[sum] = window / sides as f64;
                next[length - 1 - sum] = next[sum];
            }
            let dropped = next
                .iter()
                .take_while(|&&chance| chance < NEGLIGIBLE)
                .count();
            chances = next[dropped..length - dropped].to_vec();
            lowest += 1 + dropped;
        }
        Self::consecutive(lowest as f64, &chances)
    }

    fn consecutive(first: f64, chances: &[f64]) -> Self {
        let possible = chances
            .iter()
            .enumerate()
            .filter(|(_, chance)| **chance > 0.0);
        Self(
            possible
                .map(|(place, &chance)| (Scalar::Number(first + place as f64), chance))
                .collect(),
        )
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Scalar, f64)> + Clone {
        self.0.iter().copied()
    }

    /// Adds the outcomes of a case that comes about with chance `weight`.
    pub fn include(&mut self, case: &Self, weight: f64) {
        self.0
            .extend(case.iter().map(|(value, chance)| (value, chance * weight)));
    }

    /// Sorts the values, and joins equal ones.
    pub fn merged(mut self) -> Self {
        self.0
            .sort_by(|one, other| one.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal));
        self.0.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            if is_same {
                kept.1 += later.1;
            }
            is_same
        });
        // Rounding must not make a sure value look unsure.
        if let [(_, chance)] = &mut self.0[..] {
            *chance = 1.0;
        }
        self
    }

    /// The lowest value, and the chance of each whole step from it. `None` if some value is between the steps.
    fn on_whole_steps(&self) -> Option<(f64, Vec<f64>)> {
        let Scalar::Number(first) = self.0.first()?.0 else {
            return None;
        };
        let mut chances = Vec::new();
        for (value, chance) in self.iter() {
            let Scalar::Number(number) = value else {
                return None;
            };
            let steps = number - first;
            if steps.fract() != 0.0 || steps >= MOST_OUTCOMES as f64 {
                return None;
            }
            chances.resize(steps as usize + 1, 0.0);
            chances[steps as usize] += chance;
        }
        Some((first, chances))
    }

    /// The sum or difference of two rolls that go in whole steps. It is far quicker than pairing up their values.
    ///
    /// Also returns how many products that took.
    pub fn whole_sum(&self, other: &Self, subtracts: bool) -> Option<(Self, usize)> {
        const MOST_PRODUCTS: usize = 500_000_000;
        let (first, own) = self.on_whole_steps()?;
        let (mut others_first, mut others) = other.on_whole_steps()?;
        let products = own.len().checked_mul(others.len())?;
        if products > MOST_PRODUCTS.min(self.len() * other.len() * 100) {
            return None;
        }
        if subtracts {
            others_first = -(others_first + (others.len() - 1) as f64);
            others.reverse();
        }
        let mut sums = vec![0.0; own.len() + others.len() - 1];
        for (place, chance) in own.iter().enumerate() {
            for (sum, others_chance) in sums[place..].iter_mut().zip(&others) {
                *sum += chance * others_chance;
            }
        }
        Some((Self::consecutive(first + others_first, &sums), products))
    }
}
