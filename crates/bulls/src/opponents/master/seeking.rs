//! Theories of how the opponent guesses, which predict how long it would take to find each secret.

use super::hiding::{Habit, Hiding};
use super::odds::{Odds, PerCode, reweigh};
use super::script::Script;
use crate::{Code, Codebook};

/// What the opponent expects our secret to be.
#[derive(Clone, Copy, PartialEq)]
enum Hypothesis {
    /// The opponent assumes that we have this habit.
    Habit(Habit),
    /// The opponent models our secrets the way that we model its own.
    Studies,
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Blind,
    /// Guesses the smallest code that fits the clues.
    Ascending,
    Descending,
    /// Guesses the codes that it expects, so its guesses reveal the hypothesis.
    Chases(Hypothesis),
    /// Guesses to gain information, so only its speed reveals the hypothesis.
    Probes(Hypothesis),
}

/// Each theory, with its prior weight.
const THEORIES: [(Method, f32); 16] = [
    (Method::Blind, 40.0),
    (Method::Ascending, 3.0),
    (Method::Descending, 2.0),
    (Method::Chases(Hypothesis::Habit(Habit::Reuses)), 2.0),
    (Method::Chases(Hypothesis::Habit(Habit::Largest(24))), 0.5),
    (Method::Chases(Hypothesis::Habit(Habit::Largest(72))), 1.0),
    (Method::Chases(Hypothesis::Habit(Habit::Largest(216))), 0.5),
    (
        Method::Chases(Hypothesis::Habit(Habit::DigitsInPlace(0.5))),
        1.0,
    ),
    (Method::Chases(Hypothesis::Habit(Habit::Digits(0.5))), 0.5),
    (
        Method::Chases(Hypothesis::Habit(Habit::Neighbourhood(30.0))),
        1.0,
    ),
    (Method::Chases(Hypothesis::Studies), 0.5),
    (Method::Probes(Hypothesis::Habit(Habit::Reuses)), 1.0),
    (Method::Probes(Hypothesis::Habit(Habit::Largest(72))), 0.5),
    (Method::Probes(Hypothesis::Habit(Habit::Largest(216))), 0.3),
    (
        Method::Probes(Hypothesis::Habit(Habit::DigitsInPlace(0.5))),
        0.5,
    ),
    (Method::Probes(Hypothesis::Studies), 1.0),
];

/// One theory's prediction for the next round.
struct Forecast {
    expects: Odds,
    /// How many guesses each secret would take.
    guesses: PerCode,
}

pub(super) struct Seeking {
    book: Codebook,
    weights: Vec<f32>,
    forecasts: Vec<Forecast>,
    script: Script,
    /// A model of our own secrets, as the opponent could build it.
    mirror: Hiding,
}

impl Method {
    fn hypothesis(self) -> Option<Hypothesis> {
        match self {
            Self::Chases(hypothesis) | Self::Probes(hypothesis) => Some(hypothesis),
            _ => None,
        }
    }

    /// The next guess if the method is deterministic, otherwise `None`.
    fn certain_guess(self, candidates: &[Code]) -> Option<Code> {
        match self {
            Self::Ascending => candidates.first().copied(),
            Self::Descending => candidates.last().copied(),
            _ => None,
        }
    }

    /// Records in `guesses` the turn on which each candidate is found, if the method is deterministic.
    fn play_out(self, candidates: &[Code], turn: f32, guesses: &mut PerCode) {
        if let Some(guess) = self.certain_guess(candidates) {
            guesses[guess] = turn;
            for group in &guess.split(candidates) {
                self.play_out(group, turn + 1.0, guesses);
            }
        }
    }

    /// How much likelier this guess is under the theory than as a blind pick among the candidates.
    fn support(self, expects: &Odds, candidates: &[Code], guess: Code, is_opener: bool) -> f32 {
        let count = candidates.len() as f32;
        if let Some(certain) = self.certain_guess(candidates) {
            // Many players open with 012 or 987 and then follow no order, so one match is weak evidence.
            let proof = if is_opener { 5.0 } else { count.min(30.0) };
            return 0.1 + if certain == guess { 0.9 * proof } else { 0.0 };
        }
        if !matches!(self, Self::Chases(_)) || candidates.binary_search(&guess).is_err() {
            return 1.0;
        }
        0.3 + 0.7 * count * expects.of(guess) / expects.of_all(candidates)
    }
}

/// The chance that a search averaging `mean` guesses ends on turn `turns`, or takes longer if not `found`.
fn pace_likelihood(mean: f32, turns: usize, found: bool) -> f32 {
    let outlasts = |turn: f32| 1.0 / (1.0 + ((turn + 0.5 - mean) / 0.6).exp());
    let turns = turns as f32;
    0.01 + if found {
        outlasts(turns - 1.0) - outlasts(turns)
    } else {
        outlasts(turns)
    }
}

impl Seeking {
    pub(super) fn new(book: Codebook) -> Self {
        let mut weights = vec![0.0; THEORIES.len()];
        reweigh(&mut weights, THEORIES.iter().map(|theory| theory.1), 1.0);
        Self {
            book,
            weights,
            forecasts: Vec::new(),
            script: Script::new(book),
            mirror: Hiding::new(book),
        }
    }

    /// Computes each theory's forecast for the next round.
    pub(super) fn predict(&mut self) {
        let book = self.book;
        let delays = self.script.delays();
        let forecast = |&(method, _): &(Method, f32)| {
            let expects = match method.hypothesis() {
                Some(Hypothesis::Habit(habit)) => habit.predict(book, self.mirror.recent(), None),
                Some(Hypothesis::Studies) => self.mirror.predict(),
                None => Odds::even(book),
            };
            let mut guesses =
                PerCode::new(book, |code| expects.guesses_to_find(code) + delays[code]);
            method.play_out(book.codes(), 1.0, &mut guesses);
            Forecast { expects, guesses }
        };
        self.forecasts = THEORIES.iter().map(forecast).collect();
    }

    /// The weighted mean over all theories of `value`, a function of the guesses needed to find `secret`.
    pub(super) fn average(&self, secret: Code, value: impl Fn(f32) -> f32) -> f32 {
        let theories = self.weights.iter().zip(&self.forecasts);
        theories
            .map(|(weight, forecast)| weight * value(forecast.guesses[secret]))
            .sum()
    }

    pub(super) fn learn(&mut self, secret: Code, guesses: &[Code]) {
        let found = guesses.last() == Some(&secret);
        for (weight, forecast) in self.weights.iter_mut().zip(&self.forecasts) {
            *weight *= pace_likelihood(forecast.guesses[secret], guesses.len(), found);
        }
        let mut candidates = self.book.codes().to_vec();
        let mut clues = Vec::new();
        // A player who needs more than 8 guesses is lost, so later guesses are not useful evidence.
        for &guess in guesses.iter().take(8) {
            // A repeat of a recorded guess is not new evidence of what the opponent expects.
            if !self.script.note(&clues, guess) {
                let theories = THEORIES.iter().zip(&self.forecasts);
                for (weight, ((method, _), forecast)) in self.weights.iter_mut().zip(theories) {
                    *weight *=
                        method.support(&forecast.expects, &candidates, guess, clues.is_empty());
                }
            }
            clues.push(guess.clue(secret));
            guess.narrow(guess.clue(secret), &mut candidates);
        }
        reweigh(
            &mut self.weights,
            THEORIES.iter().map(|theory| theory.1),
            0.02,
        );
        self.mirror.learn(secret, secret);
    }

    pub(super) fn habits(&self) -> impl Iterator<Item = String> {
        let belief = |holds: fn(Method) -> bool| -> f32 {
            let theories = THEORIES.iter().zip(&self.weights);
            theories
                .filter(|(theory, _)| holds(theory.0))
                .map(|(_, weight)| weight)
                .sum()
        };
        let order = [
            (
                belief(|m| m == Method::Ascending),
                "You guess the smallest code that fits.",
            ),
            (
                belief(|m| m == Method::Descending),
                "You guess the largest code that fits.",
            ),
            (
                belief(|m| m.hypothesis().is_some()),
                "You were reading my secrets, so I backed off.",
            ),
        ];
        let found = order.into_iter().filter(|(belief, _)| *belief > 0.9);
        found
            .map(|(_, text)| text.to_owned())
            .chain(self.script.habit())
    }
}
