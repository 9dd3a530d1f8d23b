//! Theories of how a player picks its secrets.

use super::odds::{Odds, reweigh};
use crate::{Code, Codebook};

/// A rule that predicts a player's next secret from earlier ones. Counts assume 720 codes, and scale for other rules.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Habit {
    Anything,
    /// Picks one of the N largest codes.
    Largest(usize),
    Smallest(usize),
    NoLeadingZero,
    /// Picks one of its earlier secrets.
    Reuses,
    /// Repeats the secret from N rounds ago.
    Cycles(usize),
    /// Picks within about N codes of an earlier secret.
    Neighbourhood(f32),
    /// Moves on from its last secret by the same step as last time.
    Strides,
    /// Has favourite digits for each position. A smaller number means a stronger habit.
    DigitsInPlace(f32),
    /// Has favourite digits, in any position.
    Digits(f32),
    /// Keeps the same differences between digits, as in 123, 456 and 789.
    Shape,
    /// Copies the other side's last secret.
    Copies,
}

/// Each theory, with its prior weight.
const THEORIES: [(Habit, f32); 24] = [
    (Habit::Anything, 24.0),
    (Habit::Largest(8), 1.5),
    (Habit::Largest(24), 1.0),
    (Habit::Largest(72), 2.0),
    (Habit::Largest(144), 1.0),
    (Habit::Largest(360), 1.0),
    (Habit::Smallest(72), 0.5),
    (Habit::Smallest(288), 0.5),
    (Habit::NoLeadingZero, 2.0),
    (Habit::Reuses, 3.0),
    (Habit::Cycles(1), 2.0),
    (Habit::Cycles(2), 0.5),
    (Habit::Cycles(3), 0.5),
    (Habit::Cycles(4), 0.3),
    (Habit::Cycles(5), 0.3),
    (Habit::Neighbourhood(8.0), 1.0),
    (Habit::Neighbourhood(40.0), 1.0),
    (Habit::Strides, 0.5),
    (Habit::DigitsInPlace(0.15), 1.0),
    (Habit::DigitsInPlace(1.0), 1.0),
    (Habit::Digits(0.2), 1.0),
    (Habit::Digits(1.5), 1.0),
    (Habit::Shape, 0.5),
    (Habit::Copies, 0.5),
];

fn shape(code: Code) -> u32 {
    let steps = code
        .digits()
        .windows(2)
        .map(|pair| (10 + pair[1] - pair[0]) % 10);
    steps.fold(0, |shape, step| shape * 10 + u32::from(step))
}

/// The lower bound of the `count` largest codes and the upper bound of the `count` smallest, with `count` out of 720.
fn edges(book: Codebook, count: usize) -> (Code, Code) {
    let count = count * book.count() / Codebook::STANDARD.count();
    (book.nth(book.count() - count), book.nth(count - 1))
}

/// How often each digit appears in each position of `secrets`.
fn digit_counts(book: Codebook, secrets: &[Code]) -> Vec<[f32; 10]> {
    let mut counts = vec![[0.0; 10]; book.length()];
    for (place, digit) in secrets
        .iter()
        .flat_map(|code| code.digits().iter().copied().enumerate())
    {
        counts[place][usize::from(digit)] += 1.0;
    }
    counts
}

impl Habit {
    pub(super) fn predict(self, book: Codebook, past: &[Code], others_last: Option<Code>) -> Odds {
        let ago = |rounds: usize| past.len().checked_sub(rounds).map(|index| past[index]);
        let exactly = |expected: Option<Code>| Odds::among(book, |code| Some(code) == expected);
        let count = |like: &dyn Fn(Code) -> bool| past.iter().filter(|&&c| like(c)).count() as f32;
        // The fewer secrets have been seen, the likelier a new one is.
        let novelty = 1.5 / (past.len() as f32 + 1.5);
        let counts = digit_counts(book, past);
        let by_digit = |weight: &dyn Fn(usize, usize) -> f32| {
            Odds::from_weights(book, |code| {
                code.digits()
                    .iter()
                    .enumerate()
                    .map(|(i, &d)| weight(i, d.into()))
                    .product()
            })
        };
        let odds = match self {
            Self::Anything => Odds::even(book),
            Self::Largest(count) => {
                let (edge, _) = edges(book, count);
                Odds::among(book, |code| code >= edge)
            }
            Self::Smallest(count) => {
                let (_, edge) = edges(book, count);
                Odds::among(book, |code| code <= edge)
            }
            Self::NoLeadingZero => Odds::among(book, |code| code.digits()[0] != 0),
            Self::Reuses => Odds::from_weights(book, |code| count(&|c| c == code)).hedged(novelty),
            Self::Cycles(rounds) => exactly(ago(rounds)),
            Self::Neighbourhood(width) => {
                let width = width * book.count() as f32 / Codebook::STANDARD.count() as f32;
                let seen: Vec<_> = past
                    .iter()
                    .map(|&code| book.index(code) as f32 / width)
                    .collect();
                let nearness = |code| {
                    let place = book.index(code) as f32 / width;
                    seen.iter()
                        .map(|seen| (1.0 + (seen - place).powi(2)).powi(-2))
                        .sum()
                };
                Odds::from_weights(book, nearness).hedged(novelty / 2.0)
            }
            Self::Strides => {
                let next = |(a, b)| book.nth(book.count() + 2 * book.index(b) - book.index(a));
                exactly(ago(2).zip(ago(1)).map(next))
            }
            Self::DigitsInPlace(slack) => by_digit(&|place, digit| counts[place][digit] + slack),
            Self::Digits(slack) => {
                by_digit(&|_, digit| counts.iter().map(|row| row[digit]).sum::<f32>() + slack)
            }
            Self::Shape => {
                let shapes: Vec<_> = past.iter().map(|&code| shape(code)).collect();
                let alike = |wanted| shapes.iter().filter(|&&seen| seen == wanted).count() as f32;
                Odds::from_weights(book, |code| alike(shape(code))).hedged(novelty)
            }
            Self::Copies => exactly(others_last),
        };
        odds.hedged(0.03)
    }

    fn describe(self, book: Codebook, past: &[Code]) -> Option<String> {
        let count = |like: &dyn Fn(Code) -> bool| past.iter().filter(|&&code| like(code)).count();
        let share = |like: &dyn Fn(Code) -> bool| format!("{} of {}", count(like), past.len());
        let favourite = *past.iter().max_by_key(|&&code| count(&|c| c == code))?;
        Some(match self {
            Self::Anything => return None,
            _ if count(&|c| c == favourite) == past.len() => format!("You always hid {favourite}."),
            Self::Largest(count) => {
                let (edge, _) = edges(book, count);
                format!(
                    "You hide large codes: {} were {edge} or more.",
                    share(&|c| c >= edge)
                )
            }
            Self::Smallest(count) => {
                let (_, edge) = edges(book, count);
                format!(
                    "You hide small codes: {} were {edge} or less.",
                    share(&|c| c <= edge)
                )
            }
            Self::NoLeadingZero => {
                format!(
                    "You avoid a leading 0: {} secrets had one.",
                    share(&|c| c.digits()[0] == 0)
                )
            }
            Self::Reuses | Self::Cycles(1) => {
                format!(
                    "You reuse secrets: {} were {favourite}.",
                    share(&|c| c == favourite)
                )
            }
            Self::Cycles(rounds) => format!("Your secrets repeat every {rounds} rounds."),
            Self::Neighbourhood(_) => "You hide codes close to your earlier ones.".to_owned(),
            Self::Strides => "Your secrets move through the codes in equal steps.".to_owned(),
            Self::DigitsInPlace(_) => {
                let spots =
                    (0..book.length()).flat_map(|place| (0..10).map(move |digit| (place, digit)));
                let (place, digit) = spots.max_by_key(|&(p, d)| count(&|c| c.digits()[p] == d))?;
                let share = share(&|code| code.digits()[place] == digit);
                let place = match book.length() {
                    3 => ["first", "in the middle", "last"][place],
                    _ => ["first", "second", "third", "last"][place],
                };
                format!("You have favourite digits: {share} secrets had {digit} {place}.")
            }
            Self::Digits(_) => {
                let digit = (0..10).max_by_key(|d| count(&|code| code.digits().contains(d)))?;
                let share = share(&|code| code.digits().contains(&digit));
                format!("You have favourite digits: {share} secrets held {digit}.")
            }
            Self::Shape => {
                let typical = past
                    .iter()
                    .max_by_key(|&&a| count(&|b| shape(a) == shape(b)))?;
                format!("Your secrets step from digit to digit as {typical} does.")
            }
            Self::Copies => "You hide the secret that I hid the round before.".to_owned(),
        })
    }
}

/// Predicts a player's next secret, weighting each theory by how well it fits the secrets so far.
pub(super) struct Hiding {
    book: Codebook,
    past: Vec<Code>,
    others_last: Option<Code>,
    weights: Vec<f32>,
    predictions: Vec<Odds>,
}

impl Hiding {
    /// How many recent secrets the theories use. The limit keeps long games fast.
    const MEMORY: usize = 64;

    pub(super) fn new(book: Codebook) -> Self {
        let mut hiding = Self {
            book,
            past: Vec::new(),
            others_last: None,
            weights: vec![0.0; THEORIES.len()],
            predictions: Vec::new(),
        };
        hiding.refresh(1.0);
        hiding
    }

    pub(super) fn recent(&self) -> &[Code] {
        &self.past[self.past.len().saturating_sub(Self::MEMORY)..]
    }

    fn refresh(&mut self, share: f32) {
        reweigh(
            &mut self.weights,
            THEORIES.iter().map(|theory| theory.1),
            share,
        );
        let predict =
            |(habit, _): &(Habit, f32)| habit.predict(self.book, self.recent(), self.others_last);
        self.predictions = THEORIES.iter().map(predict).collect();
    }

    pub(super) fn predict(&self) -> Odds {
        let theories = self.weights.iter().zip(&self.predictions);
        Odds::from_weights(self.book, |code| {
            theories.clone().map(|(w, odds)| w * odds.of(code)).sum()
        })
    }

    pub(super) fn learn(&mut self, secret: Code, others_secret: Code) {
        for (weight, odds) in self.weights.iter_mut().zip(&self.predictions) {
            *weight *= odds.of(secret);
        }
        self.past.push(secret);
        self.others_last = Some(others_secret);
        self.refresh(0.02);
    }

    /// Describes the best theory in a sentence, unless the secrets could well be random.
    pub(super) fn habit(&self) -> Option<String> {
        let theories = self.weights.iter().zip(THEORIES);
        let (_, (best, _)) = theories.max_by(|a, b| a.0.total_cmp(b.0))?;
        let convinced = self.past.len() > 1 && self.weights[0] < 0.1;
        if convinced {
            best.describe(self.book, &self.past)
        } else {
            None
        }
    }
}
