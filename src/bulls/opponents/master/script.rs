//! What the opponent guessed last time it stood where it stands now.

use std::collections::HashMap;

use super::odds::BLIND_GUESSES;
use crate::bulls::{CODES, Clue, Code};

/// Openings are counted apart from later guesses, which are all counted together.
const STAGES: usize = 2;

#[derive(Clone, Default)]
pub(super) struct Script {
    /// The latest guess after each run of clues.
    guesses: HashMap<Vec<Clue>, Code>,
    /// By stage: how often a known position came up, and how often the guess was then the same.
    chances: [u32; STAGES],
    repeats: [u32; STAGES],
}

/// About how many guesses it takes to find one of `count` equally likely codes.
fn guesses_among(count: usize) -> f32 {
    1.0 + (BLIND_GUESSES - 1.0) * (count as f32).ln() / (CODES as f32).ln()
}

impl Script {
    /// Notes a guess, and returns whether it was the one made here last time.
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

    /// For each secret, how many more guesses than usual the script leads the opponent to need.
    pub(super) fn delays(&self) -> Vec<f32> {
        let mut delays = vec![0.0; CODES];
        self.follow(
            &mut Vec::new(),
            &Code::all().collect::<Vec<_>>(),
            1.0,
            &mut delays,
        );
        delays
    }

    fn follow(&self, clues: &mut Vec<Clue>, candidates: &[Code], trust: f32, delays: &mut [f32]) {
        let trust = trust * self.trust(clues.len());
        let Some(&guess) = self.guesses.get(clues).filter(|_| trust > 0.05) else {
            return;
        };
        for group in guess.split(candidates) {
            let Some(clue) = group.first().map(|&secret| guess.clue(secret)) else {
                continue;
            };
            let later = if clue == Clue::SOLVED {
                0.0
            } else {
                guesses_among(group.len())
            };
            let delay = trust * (1.0 + later - guesses_among(candidates.len()));
            for secret in &group {
                delays[secret.index()] += delay;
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
