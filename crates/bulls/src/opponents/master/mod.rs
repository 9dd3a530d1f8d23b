//! `MASTER`: plays to win the game, not just to guess quickly.
//!
//! It starts from a [safe] mix, a probability distribution over secrets. It keeps competing theories about how the
//! opponent [picks secrets](hiding) and [guesses](seeking), and weights each by how well it has predicted the game
//! so far. It acts on them only as far as its [ledger] can cover the loss if they are wrong.

pub(super) mod derive;
mod guessing;
mod hiding;
mod ledger;
mod odds;
mod race;
mod safe;
mod script;
mod seeking;
#[cfg(test)]
mod tests;

use self::guessing::Position;
use self::hiding::Hiding;
use self::ledger::{Ledger, Plan};
use self::odds::{Odds, PerCode};
use self::race::Race;
use self::seeking::Seeking;
use super::{Dice, Strategy};
use crate::{Clue, Code, Codebook, Rules, TieBreak};

/// At full boldness, a secret whose win chance is lower by this much is chosen e times less often.
const SECRET_SPREAD: f32 = 0.008;
/// At full boldness, the most bits of information about its secret that its choice may give away.
const MOST_BITS_RISKED: f32 = 4.0;
/// How widely the gap between two sides' guess counts varies, as a logistic scale.
const LUCK: f32 = 0.75;

pub(super) struct Master {
    rules: Rules,
    book: Codebook,
    safe: Odds,
    hiding: Hiding,
    seeking: Seeking,
    ledger: Ledger,
    plan: Plan,
    secret: Code,
    /// The candidates for the opponent's secret. `hidden` has those for ours, as the opponent sees them.
    sought: Vec<Code>,
    hidden: Vec<Code>,
    /// This round's guesses: ours, then the opponent's, for each turn.
    turns: Vec<[Code; 2]>,
}

impl Master {
    pub(super) fn new(rules: Rules) -> Self {
        let book = rules.codebook();
        let safe = safe::mix(rules);
        Self {
            rules,
            book,
            hiding: Hiding::new(book),
            seeking: Seeking::new(book),
            ledger: Ledger::new(rules),
            plan: Plan {
                mix: safe.clone(),
                belief: safe.clone(),
            },
            safe,
            secret: book.nth(0),
            sought: Vec::new(),
            hidden: Vec::new(),
            turns: Vec::new(),
        }
    }

    /// The chance of winning the round with each secret, if the theories are right.
    fn chances(&self, belief: &Odds) -> PerCode {
        let own_guesses = belief.mean_guesses();
        let logistic = |x: f32| 1.0 / (1.0 + (-x / LUCK).exp());
        let mut smaller = 0.0;
        PerCode::new(self.book, |secret| {
            let wins_dead_heat = match self.rules.dead_heat {
                TieBreak::Larger => smaller + belief.of(secret) / 2.0,
                TieBreak::Draw => 0.5,
            };
            smaller += belief.of(secret);
            self.seeking.average(secret, |their_guesses| {
                let lead = their_guesses - own_guesses;
                let faster = logistic(lead - 0.5);
                let no_slower = logistic(lead + 0.5);
                faster + (no_slower - faster) * wins_dead_heat
            })
        })
    }

    /// Skews the safe mix towards the secrets with the best `chances`, giving away at most `bits` of information.
    fn lean(&self, chances: &PerCode, bits: f32) -> Odds {
        const HALVINGS: usize = 8;
        let best = chances.greatest();
        let leaning = |slope: f32| {
            Odds::from_weights(self.book, |code| {
                self.safe.of(code) * ((chances[code] - best) * slope).exp()
            })
        };
        let mut slope = 0.0;
        let mut step = SECRET_SPREAD.recip();
        for _ in 0..HALVINGS {
            step /= 2.0;
            if leaning(slope + step).bits_beyond(&self.safe) <= bits {
                slope += step;
            }
        }
        leaning(slope)
    }
}

impl Strategy for Master {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.sought = self.book.codes().to_vec();
        self.hidden = self.book.codes().to_vec();
        self.turns.clear();
        self.seeking.predict();
        let boldness = self.ledger.boldness();
        let expected = self.hiding.predict();
        self.plan = Plan {
            mix: self.lean(&self.chances(&expected), boldness * MOST_BITS_RISKED),
            belief: self.safe.blended(&expected, boldness),
        };
        self.secret = self.plan.mix.draw(dice);
        self.secret
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        let position = Position {
            race: Race {
                rules: self.rules,
                turns_played: self.turns.len(),
            },
            sought: &self.sought,
            belief: &self.plan.belief,
            hidden: &self.hidden,
            mix: &self.plan.mix,
        };
        position.best_guess(dice)
    }

    fn end_turn(&mut self, guess: Code, clue: Clue, opponent_guess: Code) {
        guess.narrow(clue, &mut self.sought);
        opponent_guess.narrow(opponent_guess.clue(self.secret), &mut self.hidden);
        self.turns.push([guess, opponent_guess]);
    }

    fn end_round(&mut self, opponent_secret: Option<Code>) {
        if let Some(secret) = opponent_secret {
            self.hiding.learn(secret, self.secret);
            self.ledger
                .enter(&self.plan, &self.safe, [self.secret, secret], &self.turns);
        }
        let their_guesses: Vec<_> = self.turns.iter().map(|[_, theirs]| *theirs).collect();
        self.seeking.learn(self.secret, &their_guesses);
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
