//! Works out the safe mix, and measures what each secret is worth against it.
//!
//! Each step plays one round against all 720 secrets at once. Secrets that did better than average get
//! more weight, so they are chosen more often and also guessed sooner, until all do equally well.

use rand::SeedableRng;
use rayon::prelude::*;

use super::Dice;
use super::guessing::Position;
use super::odds::{Odds, PerCode};
use super::race::Race;
use crate::{Code, Codebook, Rules};

const BOOK: Codebook = Codebook::STANDARD;

/// The candidates for one side's secret at the start of each turn, until it is found.
type Trail = Vec<Vec<Code>>;

/// A simulated player that guesses using `mix`. `trail` is its opponent's progress.
struct Seeker<'a> {
    mix: &'a Odds,
    trail: &'a Trail,
}

impl Seeker<'_> {
    fn guess(&self, sought: &[Code], turns_played: usize, dice: &mut Dice) -> Code {
        let position = Position {
            race: Race {
                rules: Rules::STANDARD,
                turns_played,
            },
            sought,
            belief: self.mix,
            hidden: &self.trail[turns_played.min(self.trail.len() - 1)],
            mix: self.mix,
        };
        position.best_guess(dice)
    }

    fn trail_to(&self, secret: Code, dice: &mut Dice) -> Trail {
        let mut sought = BOOK.codes().to_vec();
        let mut trail = Vec::new();
        loop {
            let guess = self.guess(&sought, trail.len(), dice);
            trail.push(sought.clone());
            if guess == secret {
                return trail;
            }
            guess.narrow(guess.clue(secret), &mut sought);
        }
    }

    /// Records in `found_on` the turn on which each code is found, unless the opponent wins first.
    fn find_all(
        &self,
        sought: &[Code],
        turns_played: usize,
        dice: &mut Dice,
        found_on: &mut PerCode,
    ) {
        if sought.is_empty() || turns_played == self.trail.len() {
            return;
        }
        let guess = self.guess(sought, turns_played, dice);
        if sought.contains(&guess) {
            found_on[guess] = (turns_played + 1) as f32;
        }
        for group in guess.split(sought) {
            self.find_all(&group, turns_played + 1, dice, found_on);
        }
    }
}

/// For each secret, the score (0, 0.5 or 1) of one simulated round against the mix, with both sides guessing alike.
fn one_round(mix: &Odds, seed: u64) -> PerCode {
    let dice = &mut Dice::seed_from_u64(seed);
    // Each side's guesses depend on the other's progress, so simulate a rough trail for our side first.
    let far_off = vec![BOOK.codes().to_vec()];
    let ours = Seeker {
        mix,
        trail: &far_off,
    }
    .trail_to(mix.draw(dice), dice);
    let own_secret = mix.draw(dice);
    let theirs = Seeker { mix, trail: &ours }.trail_to(own_secret, dice);
    let mut found_on = PerCode::new(BOOK, |_| f32::INFINITY);
    Seeker {
        mix,
        trail: &theirs,
    }
    .find_all(BOOK.codes(), 0, dice, &mut found_on);
    let their_turns = theirs.len() as f32;
    PerCode::new(BOOK, |secret| {
        let by_speed = found_on[secret].total_cmp(&their_turns);
        match by_speed.then(secret.cmp(&own_secret)) {
            std::cmp::Ordering::Greater => 1.0,
            std::cmp::Ordering::Equal => 0.5,
            std::cmp::Ordering::Less => 0.0,
        }
    })
}

/// The mean of [`one_round`] over these seeds.
pub(super) fn worth_of_secrets(mix: &Odds, seeds: std::ops::Range<u64>) -> PerCode {
    let rounds: Vec<_> = seeds
        .into_par_iter()
        .map(|seed| one_round(mix, seed))
        .collect();
    PerCode::new(BOOK, |code| {
        rounds.iter().map(|worth| worth[code]).sum::<f32>() / rounds.len() as f32
    })
}

/// Computes the contents of `safe.txt`. It takes minutes.
pub fn derive_safe_mix() -> String {
    const STEPS: u64 = 700;
    const ROUNDS_A_STEP: u64 = 16;
    let mut mix = Odds::even(BOOK);
    let mut settled = PerCode::new(BOOK, |_| 0.0);
    for step in 0..STEPS {
        let worth = worth_of_secrets(&mix, step * ROUNDS_A_STEP..(step + 1) * ROUNDS_A_STEP);
        let pace = 0.3 / (1.0 + step as f32 / 60.0).sqrt();
        mix = Odds::from_weights(BOOK, |code| mix.of(code) * (pace * worth[code]).exp());
        if step >= STEPS / 5 {
            for &code in BOOK.codes() {
                settled[code] += mix.of(code);
            }
        }
    }
    let mix = Odds::from_weights(BOOK, |code| settled[code]);
    let mut text = String::new();
    for line in BOOK.codes().chunks(24) {
        let weights: Vec<_> = line
            .iter()
            .map(|&code| format!("{:.0}", mix.of(code) * 720_000.0))
            .collect();
        text += &(weights.join(" ") + "\n");
    }
    text
}
