//! Probability distributions over codes, and estimates of how many guesses a search takes.

use std::ops::{Index, IndexMut};

use rand::RngExt;

use super::Dice;
use super::race::{blind_guesses, guesses_among};
use crate::{Code, Codebook};

/// A number for each code.
#[derive(Clone)]
pub(super) struct PerCode(Vec<f32>);

impl PerCode {
    pub(super) fn new(book: Codebook, mut value: impl FnMut(Code) -> f32) -> Self {
        let mut values = Self(vec![0.0; book.largest().number() + 1]);
        for &code in book.codes() {
            values[code] = value(code);
        }
        values
    }

    pub(super) fn greatest(&self) -> f32 {
        self.0.iter().copied().fold(0.0, f32::max)
    }
}

impl Index<Code> for PerCode {
    type Output = f32;

    #[inline]
    fn index(&self, code: Code) -> &f32 {
        &self.0[code.number()]
    }
}

impl IndexMut<Code> for PerCode {
    #[inline]
    fn index_mut(&mut self, code: Code) -> &mut f32 {
        &mut self.0[code.number()]
    }
}

#[derive(Clone)]
pub(super) struct Odds {
    book: Codebook,
    chances: PerCode,
}

impl Odds {
    pub(super) fn even(book: Codebook) -> Self {
        Self::from_weights(book, |_| 1.0)
    }

    /// Makes probabilities proportional to `weight`, or uniform if all weights are 0.
    pub(super) fn from_weights(book: Codebook, weight: impl FnMut(Code) -> f32) -> Self {
        let mut chances = PerCode::new(book, weight);
        let total: f32 = chances.0.iter().sum();
        if total <= 0.0 {
            return Self::even(book);
        }
        for chance in &mut chances.0 {
            *chance /= total;
        }
        Self { book, chances }
    }

    /// Makes a uniform distribution over the codes that qualify.
    pub(super) fn among(book: Codebook, qualifies: impl Fn(Code) -> bool) -> Self {
        Self::from_weights(book, |code| f32::from(qualifies(code)))
    }

    /// Mixes in the uniform distribution, with weight `share`.
    pub(super) fn hedged(mut self, share: f32) -> Self {
        let spread = share / self.book.count() as f32;
        for &code in self.book.codes() {
            self.chances[code] = self.chances[code] * (1.0 - share) + spread;
        }
        self
    }

    /// Mixes in `other`, with weight `share`.
    pub(super) fn blended(&self, other: &Self, share: f32) -> Self {
        Self::from_weights(self.book, |code| {
            self.of(code) * (1.0 - share) + other.of(code) * share
        })
    }

    #[inline]
    pub(super) fn of(&self, code: Code) -> f32 {
        self.chances[code]
    }

    pub(super) fn of_all(&self, codes: &[Code]) -> f32 {
        codes.iter().map(|&code| self.of(code)).sum()
    }

    /// The chance that one of `codes`, drawn by these odds, wins a tie-break against `rival`.
    pub(super) fn outranks(&self, codes: &[Code], rival: Code) -> f32 {
        let smaller = codes.partition_point(|&code| code < rival);
        let no_larger = codes.partition_point(|&code| code <= rival);
        let wins = self.of_all(&codes[no_larger..]) + self.of_all(&codes[smaller..no_larger]) / 2.0;
        wins / self.of_all(codes).max(f32::MIN_POSITIVE)
    }

    pub(super) fn draw(&self, dice: &mut Dice) -> Code {
        let mut left = dice.random::<f32>();
        let reached = |&code: &Code| {
            left -= self.of(code);
            left < 0.0
        };
        let drawn = self.book.codes().iter().copied().find(reached);
        drawn.unwrap_or_else(|| self.book.random(dice))
    }

    /// The Kullback-Leibler divergence from `usual`, in bits: how much these odds give away about a secret.
    pub(super) fn bits_beyond(&self, usual: &Self) -> f32 {
        let possible = self
            .book
            .codes()
            .iter()
            .filter(|&&code| self.of(code) > 0.0);
        possible
            .map(|&code| self.of(code) * (self.of(code) / usual.of(code)).log2())
            .sum()
    }

    /// About how many guesses someone who believes these odds needs to find `secret`.
    pub(super) fn guesses_to_find(&self, secret: Code) -> f32 {
        // A wrong belief costs little: the first clues refute it.
        guesses_among(self.book, self.of(secret).recip()).min(blind_guesses(self.book) + 0.4)
    }

    pub(super) fn mean_guesses(&self) -> f32 {
        let codes = self.book.codes().iter();
        codes
            .map(|&code| self.of(code) * self.guesses_to_find(code))
            .sum()
    }
}

/// Normalizes `weights`, then mixes in the `priors` with weight `share`, so that a refuted theory
/// can recover if the opponent changes its strategy.
pub(super) fn reweigh(weights: &mut [f32], priors: impl Iterator<Item = f32> + Clone, share: f32) {
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    let prior_total: f32 = priors.clone().sum();
    for (weight, prior) in weights.iter_mut().zip(priors) {
        *weight = *weight / total * (1.0 - share) + share * prior / prior_total;
    }
}
