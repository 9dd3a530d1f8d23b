//! A probability for each code, and what follows from it for someone guessing.

use rand::RngExt;

use super::Dice;
use crate::bulls::{CODES, Clue, Code};

/// The guesses that a good solver needs when it knows nothing.
pub(super) const BLIND_GUESSES: f32 = 5.05;
/// How much a guess reveals, in bits.
const BITS_A_GUESS: f32 = 2.35;

#[derive(Clone)]
pub(super) struct Odds(Vec<f32>);

impl Odds {
    pub(super) fn even() -> Self {
        Self(vec![1.0 / CODES as f32; CODES])
    }

    /// In proportion to `weight`, or even if nothing has any.
    pub(super) fn from_weights(weight: impl FnMut(Code) -> f32) -> Self {
        let weights: Vec<_> = Code::all().map(weight).collect();
        let total: f32 = weights.iter().sum();
        if total > 0.0 {
            Self(weights.iter().map(|w| w / total).collect())
        } else {
            Self::even()
        }
    }

    /// Even among the codes that qualify.
    pub(super) fn among(qualifies: impl Fn(Code) -> bool) -> Self {
        Self::from_weights(|code| f32::from(qualifies(code)))
    }

    /// These odds, but with a `share` of them spread over all codes.
    pub(super) fn hedged(mut self, share: f32) -> Self {
        for p in &mut self.0 {
            *p = *p * (1.0 - share) + share / CODES as f32;
        }
        self
    }

    pub(super) fn of(&self, code: Code) -> f32 {
        self.0[code.index()]
    }

    pub(super) fn draw(&self, dice: &mut Dice) -> Code {
        let mut left = dice.random::<f32>();
        let reached = |&code: &Code| {
            left -= self.of(code);
            left < 0.0
        };
        Code::all()
            .find(reached)
            .unwrap_or_else(|| Code::random(dice))
    }

    /// About how many guesses someone who believes these odds needs to find `secret`.
    pub(super) fn guesses_to_find(&self, secret: Code) -> f32 {
        let head_start = (self.of(secret) * CODES as f32).log2() / BITS_A_GUESS;
        // A wrong belief costs little: the first clues refute it.
        (BLIND_GUESSES - head_start).clamp(1.0, BLIND_GUESSES + 0.4)
    }

    pub(super) fn mean_guesses(&self) -> f32 {
        Code::all()
            .map(|code| self.of(code) * self.guesses_to_find(code))
            .sum()
    }

    /// The guess whose clue carries the most information, plus `hit_worth` bits if it is right.
    pub(super) fn best_guess(
        &self,
        candidates: &[Code],
        hit_worth: f32,
        mut jitter: impl FnMut() -> f32,
    ) -> Code {
        let total: f32 = candidates.iter().map(|&code| self.of(code)).sum();
        let weighted: Vec<_> = candidates
            .iter()
            .map(|&c| (c.index(), self.of(c) / total))
            .collect();
        let mut best = (f32::MIN, Code::nth(0));
        for guess in Code::all() {
            let clues = guess.clues();
            let mut chances = [0.0_f32; Clue::SLOTS];
            for &(index, chance) in &weighted {
                chances[clues[index].slot()] += chance;
            }
            let bits: f32 = chances
                .iter()
                .filter(|&&p| p > 0.0)
                .map(|p| -p * p.log2())
                .sum();
            let worth = bits + hit_worth * chances[Clue::SOLVED.slot()] + jitter();
            if worth > best.0 {
                best = (worth, guess);
            }
        }
        best.1
    }
}

/// Scales weights to add up to 1, then hands a `share` back out as `priors` say, so that a theory
/// once refuted can return when the opponent changes its ways.
pub(super) fn reweigh(weights: &mut [f32], priors: impl Iterator<Item = f32> + Clone, share: f32) {
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    let prior_total: f32 = priors.clone().sum();
    for (weight, prior) in weights.iter_mut().zip(priors) {
        *weight = *weight / total * (1.0 - share) + share * prior / prior_total;
    }
}
