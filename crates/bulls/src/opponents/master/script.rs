//! Remembers the opponent's guess after each sequence of clues, to exploit one that repeats itself.

use std::collections::HashMap;

use super::odds::PerCode;
use super::race::guesses_among;
use crate::{Clue, Code, Codebook};

/// Statistics are kept for two stages: opening guesses, and all later guesses.
const STAGES: usize = 2;

#[derive(Default)]
pub(super) struct Script {
    book: Codebook,
    /// The opponent's most recent guess after each sequence of clues.
    guesses: HashMap<Vec<Clue>, Code>,
    /// For each stage, how often a known sequence came up. `repeats` counts how often the guess was the same.
    chances: [u32; STAGES],
    repeats: [u32; STAGES],
}

impl Script {
    pub(super) fn new(book: Codebook) -> Self {
        Self {
            book,
            ..Self::default()
        }
    }

    /// Records a guess, and returns whether it matches the last one made after these clues.
    pub(super) fn note(&mut self, clues: &[Clue], guess: Code) -> bool {
        let earlier = self.guesses.insert(clues.to_vec(), guess);
        let stage = clues.len().min(STAGES - 1);
        self.chances[stage] += u32::from(earlier.is_some());
        self.repeats[stage] += u32::from(earlier == Some(guess));
        earlier == Some(guess)
    }

    fn trust(&self, depth: usize) -> f32 {
        let stage = depth.min(STAGES - 1);
        self.repeats[stage] as f32 / (self.chances[stage] as f32 + 0.5)
    }

    /// For each secret, how many more guesses than usual the opponent needs if it repeats its recorded guesses.
    pub(super) fn delays(&self) -> PerCode {
        let mut delays = PerCode::new(self.book, |_| 0.0);
        self.follow(&mut Vec::new(), self.book.codes(), 1.0, &mut delays);
        delays
    }

    fn follow(&self, clues: &mut Vec<Clue>, candidates: &[Code], trust: f32, delays: &mut PerCode) {
        let trust = trust * self.trust(clues.len());
        if trust <= 0.05 {
            return;
        }
        let Some(&guess) = self.guesses.get(clues) else {
            return;
        };
        let among = |codes: &[Code]| guesses_among(self.book, codes.len() as f32);
        if candidates.contains(&guess) {
            delays[guess] += trust * (1.0 - among(candidates));
        }
        for group in guess.split(candidates) {
            let Some(clue) = group.first().map(|&secret| guess.clue(secret)) else {
                continue;
            };
            let delay = trust * (1.0 + among(&group) - among(candidates));
            for &secret in &group {
                delays[secret] += delay;
            }
            clues.push(clue);
            self.follow(clues, &group, trust, delays);
            clues.pop();
        }
    }

    pub(super) fn habit(&self) -> Option<String> {
        let opener = self.guesses.get(&Vec::new())?;
        let rest = if self.trust(1) > 0.7 {
            ", and answer the same clues the same way"
        } else {
            ""
        };
        (self.trust(0) > 0.6).then(|| format!("You tend to open with {opener}{rest}."))
    }
}
