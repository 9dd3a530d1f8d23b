//! `MASTER`: plays to win the game, not just to guess quickly.
//!
//! It keeps two sets of rival theories, one about how the opponent [hides](hiding) and one about
//! how it [seeks](seeking), and weighs each by how well it has predicted the game so far.

mod hiding;
mod odds;
mod script;
mod seeking;
#[cfg(test)]
mod tests;

use rand::RngExt;

use self::{hiding::Hiding, odds::Odds, seeking::Seeking};
use super::{Dice, Strategy};
use crate::bulls::{Clue, Code};

/// What a chance of being right at once is worth, in bits of information.
const HIT_WORTH: f32 = 1.6;
/// Guesses this many bits apart count as equally good, which keeps the choice unpredictable.
const GUESS_JITTER: f32 = 0.01;
/// A secret that wins this much less often is chosen e times less often.
const SECRET_SPREAD: f32 = 0.008;
/// How widely the gap between two sides' guess counts varies, as a logistic scale.
const LUCK: f32 = 0.75;

/// Whether it considers that the opponent may be reading its secrets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Caution {
    BacksOff,
    #[cfg(test)]
    Reckless,
}

#[derive(Clone)]
pub(super) struct Master {
    hiding: Hiding,
    seeking: Seeking,
    /// The chance of each code being the opponent's secret, before this round's clues.
    belief: Odds,
    candidates: Vec<Code>,
    secret: Code,
    opponent_guesses: Vec<Code>,
}

impl Master {
    pub(super) fn new(caution: Caution) -> Self {
        Self {
            hiding: Hiding::default(),
            seeking: Seeking::new(caution),
            belief: Odds::even(),
            candidates: Vec::new(),
            secret: Code::nth(0),
            opponent_guesses: Vec::new(),
        }
    }

    /// The chance of winning the round with each secret: by being faster, or in a dead heat.
    fn chances(&self) -> Vec<f32> {
        let own_guesses = self.belief.mean_guesses();
        let logistic = |x: f32| 1.0 / (1.0 + (-x / LUCK).exp());
        let mut smaller = 0.0;
        let chance = |secret: Code| {
            let wins_dead_heat = smaller + self.belief.of(secret) / 2.0;
            smaller += self.belief.of(secret);
            self.seeking.average(secret, |their_guesses| {
                let lead = their_guesses - own_guesses;
                let faster = logistic(lead - 0.5);
                let no_slower = logistic(lead + 0.5);
                faster + (no_slower - faster) * wins_dead_heat
            })
        };
        Code::all().map(chance).collect()
    }
}

impl Strategy for Master {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.belief = self.hiding.predict();
        self.candidates = Code::all().collect();
        self.opponent_guesses.clear();
        self.seeking.predict();
        let chances = self.chances();
        let best = chances.iter().copied().fold(0.0, f32::max);
        let appeal = |code: Code| ((chances[code.index()] - best) / SECRET_SPREAD).exp();
        self.secret = Odds::from_weights(appeal).draw(dice);
        self.secret
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        self.belief.best_guess(&self.candidates, HIT_WORTH, || {
            dice.random::<f32>() * GUESS_JITTER
        })
    }

    fn end_turn(&mut self, guess: Code, clue: Clue, opponent_guess: Code) {
        guess.narrow(clue, &mut self.candidates);
        self.opponent_guesses.push(opponent_guess);
    }

    fn end_round(&mut self, opponent_secret: Option<Code>) {
        if let Some(secret) = opponent_secret {
            self.hiding.learn(secret, self.secret);
        }
        self.seeking.learn(self.secret, &self.opponent_guesses);
    }

    fn habits_found(&self) -> Vec<String> {
        let found: Vec<_> = self
            .hiding
            .habit()
            .into_iter()
            .chain(self.seeking.habits())
            .collect();
        if found.is_empty() {
            return vec!["I found no habit in your secrets or your guesses.".to_owned()];
        }
        found
    }
}
