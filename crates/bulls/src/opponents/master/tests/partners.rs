//! Sparring partners: some with fixed habits, and some that learn secrets.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;

/// Picks a secret, given the round from 0 and the opponent's earlier secrets.
pub(super) type Hide = fn(usize, &[Code], &mut Dice) -> Code;
/// Weighs a code as the opponent's secret, given its earlier ones.
pub(super) type Expect = fn(Code, &[Code]) -> f32;

#[derive(Clone, Copy)]
pub(super) enum Seek {
    /// Any code that fits, in proportion to its weight.
    Draws,
    /// The heaviest code that fits.
    Heaviest,
    /// The most telling guess, given the weights.
    Informative,
    /// Any of the most telling guesses, so that it follows no script.
    Probes,
}

struct Partner {
    hide: Hide,
    expect: Expect,
    seek: Seek,
    seen: Vec<Code>,
    belief: Odds,
    candidates: Vec<Code>,
}

impl Strategy for Partner {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.candidates = BOOK.codes().to_vec();
        self.belief = Odds::from_weights(BOOK, |code| (self.expect)(code, &self.seen));
        (self.hide)(self.seen.len(), &self.seen, dice)
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        let weight = |code: &Code| self.belief.of(*code);
        match self.seek {
            Seek::Draws => *self.candidates.choose_weighted(dice, weight).unwrap(),
            Seek::Heaviest => *self
                .candidates
                .iter()
                .max_by(|a, b| weight(a).total_cmp(&weight(b)))
                .unwrap(),
            Seek::Informative => most_telling(&self.belief, &self.candidates, || 0.0),
            Seek::Probes => most_telling(&self.belief, &self.candidates, || {
                dice.random::<f32>() / 30.0
            }),
        }
    }

    fn end_turn(&mut self, guess: Code, clue: Clue, _: Code) {
        guess.narrow(clue, &mut self.candidates);
    }

    fn end_round(&mut self, opponent_secret: Option<Code>) {
        self.seen.extend(opponent_secret);
    }
}

pub(super) fn partner(hide: Hide, expect: Expect, seek: Seek) -> Box<dyn Player> {
    BuiltIn::boxed(move |_| Partner {
        hide,
        expect,
        seek,
        seen: Vec::new(),
        belief: Odds::even(BOOK),
        candidates: Vec::new(),
    })
}

/// The guess whose clue carries the most information, with a bonus for being right.
pub(super) fn most_telling(
    belief: &Odds,
    candidates: &[Code],
    mut jitter: impl FnMut() -> f32,
) -> Code {
    let total = belief.of_all(candidates);
    let worth = |&guess: &Code| {
        let mut chances = [0.0_f32; Clue::SLOTS];
        for &code in candidates {
            chances[guess.clue(code).slot()] += belief.of(code) / total;
        }
        let bits: f32 = chances
            .iter()
            .filter(|&&p| p > 0.0)
            .map(|p| -p * p.log2())
            .sum();
        (
            guess,
            bits + 1.5 * chances[guess.clue(guess).slot()] + jitter(),
        )
    };
    BOOK.codes()
        .iter()
        .map(worth)
        .min_by(|a, b| b.1.total_cmp(&a.1))
        .unwrap()
        .0
}

pub(super) fn one_of(dice: &mut Dice, qualifies: impl Fn(&[u8]) -> bool) -> Code {
    Odds::among(BOOK, |code| qualifies(code.digits())).draw(dice)
}

pub(super) const ANY: Hide = |_, _, dice| BOOK.random(dice);
pub(super) const UPPER_HALF: Hide = |_, _, dice| one_of(dice, |digits| digits[0] >= 5);
pub(super) const NOTHING: Expect = |_, _| 1.0;
pub(super) const SAME_CODES: Expect =
    |code, seen| 0.01 + seen.iter().filter(|&&c| c == code).count() as f32;
pub(super) const SAME_DIGITS: Expect = |code, seen| {
    let matches = |place: usize| {
        seen.iter()
            .filter(move |c| c.digits()[place] == code.digits()[place])
    };
    (0..3)
        .map(|place| 1.0 + matches(place).count() as f32)
        .product()
};
pub(super) const SAME_RANGE: Expect = |code, seen| {
    0.1 + seen
        .iter()
        .filter(|c| BOOK.index(**c).abs_diff(BOOK.index(code)) < 25)
        .count() as f32
};
pub(super) const LAST_FEW_LEADS: Expect = |code, seen| {
    0.1 + seen
        .iter()
        .rev()
        .take(4)
        .filter(|c| c.digits()[0] == code.digits()[0])
        .count() as f32
};
pub(super) const NINES: Expect = |code, _| if code.digits()[0] == 9 { 100.0 } else { 1.0 };
