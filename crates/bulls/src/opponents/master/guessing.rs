//! Picks the guess that gives the best chance of winning the round.
//!
//! It uses only what the opponent knows about our secret, never the secret itself, so guesses leak nothing.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Dice;
use super::odds::Odds;
use super::race::{Finish, Race};
use crate::guesses::AlikeDigits;
use crate::{Clue, Code};

/// The search budget for one turn: how many clues to compute, per code in the codebook.
const EFFORT: usize = 80;
/// This many of the likeliest codes are always evaluated as guesses.
const FAVOURITES: usize = 6;
/// Probabilities are randomly varied by up to this fraction, so that no code is always tried last.
const JITTER: f32 = 0.1;
/// The chance that the opponent is not a good solver.
const DOUBT: f32 = 0.05;

/// What both sides know as a turn starts.
pub(super) struct Position<'a> {
    pub(super) race: Race,
    /// The candidates for the opponent's secret, in ascending order.
    pub(super) sought: &'a [Code],
    pub(super) belief: &'a Odds,
    /// The candidates for our secret as the opponent sees them, in ascending order.
    pub(super) hidden: &'a [Code],
    pub(super) mix: &'a Odds,
}

/// The summed weights of a group of candidates for the opponent's secret.
#[derive(Clone, Copy, Default)]
struct Heap {
    weight: f32,
    squared_weight: f32,
    /// The part of `weight` for which our secret wins the tie-break.
    outranked: f32,
}

/// The chance of winning the round if we lose the tie-break (`base`), and the extra chance if we win it.
#[derive(Clone, Copy)]
struct Worth {
    base: f32,
    tie_break: f32,
}

impl Worth {
    fn of(self, heap: Heap) -> f32 {
        heap.weight * self.base + heap.outranked * self.tie_break
    }
}

/// Precomputed values for scoring guesses in one position.
pub(super) struct Scales {
    suspects: Vec<(Code, Heap)>,
    if_right: Worth,
    /// The worth of a wrong guess, by the number of candidates left. Index 0 is for one candidate.
    if_left: Vec<Worth>,
}

impl Position<'_> {
    pub(super) fn best_guess(&self, dice: &mut Dice) -> Code {
        let scales = self.scales(|| 1.0 + dice.random_range(-JITTER..JITTER));
        let rated = self
            .guesses(dice)
            .into_iter()
            .map(|guess| (guess, scales.weigh(guess)));
        let best = rated.min_by(|a, b| b.1.total_cmp(&a.1));
        best.map_or_else(|| self.belief.draw(dice), |(guess, _)| guess)
    }

    /// The guesses to evaluate: the likeliest codes, and a random sample of others limited by [`EFFORT`].
    pub(super) fn guesses(&self, dice: &mut Dice) -> Vec<Code> {
        let mut guesses = self.sought.to_vec();
        guesses.sort_by(|&a, &b| self.belief.of(b).total_cmp(&self.belief.of(a)));
        guesses.truncate(FAVOURITES);
        if self.sought.len() > 2 {
            let codes = self.race.rules.codebook().codes();
            let others: Vec<_> = AlikeDigits::after(self.sought, self.sought)
                .among(codes)
                .collect();
            guesses.extend(others.sample(dice, EFFORT * codes.len() / self.sought.len()));
        }
        guesses
    }

    pub(super) fn scales(&self, mut shake: impl FnMut() -> f32) -> Scales {
        let total = self.mix.of_all(self.hidden).max(f32::MIN_POSITIVE);
        let mut smaller = self.hidden.iter().peekable();
        let mut larger = total;
        let mut suspects = Vec::new();
        for &code in self.sought {
            while let Some(&own) = smaller.next_if(|&&own| own < code) {
                larger -= self.mix.of(own);
            }
            let equal = if smaller.peek() == Some(&&code) {
                self.mix.of(code)
            } else {
                0.0
            };
            let weight = self.belief.of(code) * shake();
            let heap = Heap {
                weight,
                squared_weight: weight * weight,
                outranked: weight * (larger - equal / 2.0) / total,
            };
            suspects.push((code, heap));
        }
        let race = self.race;
        let theirs = race.finish(self.hidden.len() as f32).doubted(DOUBT);
        let worth = |own: Finish| {
            let base = race.chance(own, theirs, 0.0);
            Worth {
                base,
                tie_break: race.chance(own, theirs, 1.0) - base,
            }
        };
        let counts = 1..=self.sought.len() + 1;
        Scales {
            suspects,
            if_right: worth(Finish::NOW),
            if_left: counts
                .map(|count| worth(race.finish(count as f32).delayed()))
                .collect(),
        }
    }
}

impl Scales {
    /// A score proportional to the chance of winning the round after this guess.
    pub(super) fn weigh(&self, guess: Code) -> f32 {
        let mut heaps = [Heap::default(); Clue::SLOTS];
        for (code, suspect) in &self.suspects {
            let heap = &mut heaps[guess.clue(*code).slot()];
            heap.weight += suspect.weight;
            heap.squared_weight += suspect.squared_weight;
            heap.outranked += suspect.outranked;
        }
        let right = std::mem::take(&mut heaps[guess.clue(guess).slot()]);
        let misses = heaps.into_iter().filter(|heap| heap.squared_weight > 0.0);
        self.if_right.of(right) + misses.map(|heap| self.weigh_miss(heap)).sum::<f32>()
    }

    fn weigh_miss(&self, heap: Heap) -> f32 {
        // The effective size of the group: it is as hard to search as this many equally likely codes.
        let count = (heap.weight * heap.weight / heap.squared_weight).max(1.0);
        let whole = (count as usize).min(self.if_left.len() - 1);
        let fewer = self.if_left[whole - 1].of(heap);
        let more = self.if_left[whole].of(heap);
        fewer + (more - fewer) * (count - whole as f32)
    }
}
