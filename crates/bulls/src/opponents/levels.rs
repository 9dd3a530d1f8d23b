//! `RANDOM`, `CASUAL` and the three levels. All pick secrets at random; they differ in how they guess.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::tree::Node;
use super::{Dice, Strategy};
use crate::{Clue, Code, Codebook, Level, Rules};

fn pick(book: Codebook, codes: &[Code], dice: &mut Dice) -> Code {
    codes
        .choose(dice)
        .copied()
        .unwrap_or_else(|| book.random(dice))
}

/// Ignores the clues, but never repeats a guess.
pub(super) struct Random {
    book: Codebook,
    untried: Vec<Code>,
}

impl Random {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            book: rules.codebook(),
            untried: Vec::new(),
        }
    }
}

impl Strategy for Random {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.untried = self.book.codes().to_vec();
        self.book.random(dice)
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        pick(self.book, &self.untried, dice)
    }

    fn end_turn(&mut self, guess: Code, _: Clue, _: Code) {
        self.untried.retain(|&code| code != guess);
    }
}

/// Uses only its last two clues, and any earlier clue with no bulls or cows.
pub(super) struct Beginner {
    book: Codebook,
    told: Vec<(Code, Clue)>,
}

impl Beginner {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            book: rules.codebook(),
            told: Vec::new(),
        }
    }
}

impl Strategy for Beginner {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.told.clear();
        self.book.random(dice)
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        let mut candidates = self.book.codes().to_vec();
        for (age, &(guess, clue)) in self.told.iter().rev().enumerate() {
            if age < 2 || clue.bulls() + clue.cows() == 0 {
                guess.narrow(clue, &mut candidates);
            } else {
                candidates.retain(|&code| code != guess);
            }
        }
        pick(self.book, &candidates, dice)
    }

    fn end_turn(&mut self, guess: Code, clue: Clue, _: Code) {
        self.told.push((guess, clue));
    }
}

/// Ignores each clue with some probability, rolled again for every guess. It never repeats a guess.
pub(super) struct Casual {
    book: Codebook,
    chance_to_overlook: f64,
    told: Vec<(Code, Clue)>,
}

impl Casual {
    /// The chance of ignoring a clue at skill 0. It makes an even match for `LEVEL1` with the standard codes.
    const MOST_OVERLOOKED: f64 = 0.355;

    pub(super) fn new(rules: Rules, skill: u8) -> Self {
        let lack =
            f64::from(Level::MOST_SKILL.saturating_sub(skill)) / f64::from(Level::MOST_SKILL);
        Self {
            book: rules.codebook(),
            chance_to_overlook: lack * Self::MOST_OVERLOOKED,
            told: Vec::new(),
        }
    }
}

impl Strategy for Casual {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.told.clear();
        self.book.random(dice)
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        let mut candidates = self.book.codes().to_vec();
        for &(guess, clue) in &self.told {
            if dice.random_bool(self.chance_to_overlook) {
                candidates.retain(|&code| code != guess);
            } else {
                guess.narrow(clue, &mut candidates);
            }
        }
        pick(self.book, &candidates, dice)
    }

    fn end_turn(&mut self, guess: Code, clue: Clue, _: Code) {
        self.told.push((guess, clue));
    }
}

/// Guesses any code that fits all the clues.
pub(super) struct Consistent {
    book: Codebook,
    candidates: Vec<Code>,
}

impl Consistent {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            book: rules.codebook(),
            candidates: Vec::new(),
        }
    }
}

impl Strategy for Consistent {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.candidates = self.book.codes().to_vec();
        self.book.random(dice)
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        pick(self.book, &self.candidates, dice)
    }

    fn end_turn(&mut self, guess: Code, clue: Clue, _: Code) {
        guess.narrow(clue, &mut self.candidates);
    }
}

/// Follows a decision tree. Digits and positions are shuffled each round, so opponents cannot exploit the tree.
pub(super) struct Optimal {
    book: Codebook,
    node: Option<&'static Node>,
    digits: Vec<u8>,
    places: Vec<usize>,
}

impl Optimal {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            book: rules.codebook(),
            node: None,
            digits: Vec::new(),
            places: Vec::new(),
        }
    }
}

impl Strategy for Optimal {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.node = Some(Node::root(self.book));
        self.digits = (0..10).collect();
        self.digits.shuffle(dice);
        self.places = (0..self.book.length()).collect();
        self.places.shuffle(dice);
        self.book.random(dice)
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        let relabel = |node: &Node| {
            let plain = node.guess.digits();
            let digit_at = |&place: &usize| self.digits[usize::from(plain[place])];
            let digits: Vec<_> = self.places.iter().map(digit_at).collect();
            self.book.code(&digits).ok()
        };
        self.node
            .and_then(relabel)
            .unwrap_or_else(|| self.book.random(dice))
    }

    fn end_turn(&mut self, _: Code, clue: Clue, _: Code) {
        self.node = self.node.and_then(|node| node.after(clue));
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::Side;
    use crate::code::code;
    use crate::opponents::{series, series_under};

    fn guesses_to_find(secret: Code, mut strategy: impl Strategy, seed: u64) -> Vec<Code> {
        let dice = &mut Dice::seed_from_u64(seed);
        strategy.start_round(dice);
        let mut guesses = Vec::new();
        while guesses.last() != Some(&secret) {
            let guess = strategy.guess(dice);
            strategy.end_turn(guess, guess.clue(secret), guess);
            guesses.push(guess);
        }
        guesses
    }

    fn rules_of(book: Codebook) -> Rules {
        Rules {
            digits: book.digits,
            repeats: book.repeats,
            ..Rules::STANDARD
        }
    }

    fn level3_total(book: Codebook, seed: u64) -> usize {
        let guesses = |&secret| guesses_to_find(secret, Optimal::new(rules_of(book)), seed).len();
        book.codes().iter().map(guesses).sum()
    }

    #[test]
    fn level3_needs_3575_guesses_under_any_relabelling() {
        let openers = [1, 2, 3].map(|seed| {
            assert_eq!(level3_total(Codebook::STANDARD, seed), 3575);
            guesses_to_find(code("012"), Optimal::new(Rules::STANDARD), seed)[0]
        });
        assert!(openers[0] != openers[1] && openers[1] != openers[2]);
    }

    #[test]
    fn level3_needs_the_guesses_that_the_manual_says_in_each_variant() {
        let totals = Codebook::ALL.map(|book| level3_total(book, 1));
        assert!(totals[2] as f64 / 5040.0 <= 5.25, "{totals:?}");
        assert_eq!(totals, [3575, 5312, 26_406, 56_191]);
    }

    #[test]
    fn every_opponent_plays_every_variant_and_level3_beats_level1() {
        for book in Codebook::ALL {
            let rules = Rules {
                rounds: 9,
                ..rules_of(book)
            };
            for level in Level::ALL.into_iter().chain([Level::Casual(50)]) {
                let tally = series_under(rules, [level.player(), Level::Beginner.player()], 3);
                assert_eq!(
                    (tally.rounds, tally.forfeits),
                    (27, [0, 0]),
                    "{level:?} {book}"
                );
                let [won, lost] = tally.rounds_won;
                match level {
                    Level::Random => assert!(won < lost, "{book}"),
                    Level::Optimal | Level::Master => assert!(won > lost, "{level:?} {book}"),
                    _ => {}
                }
            }
        }
    }

    #[test]
    fn the_estimate_of_mean_guesses_sees_past_rounds_cut_short() {
        let estimate = series([Level::Optimal.player(), Level::Consistent.player()], 400)
            .mean_guesses(Side::First);
        assert!(
            (estimate.unwrap() - 3575.0 / 720.0).abs() < 0.04,
            "{estimate:?}"
        );
        assert_eq!(
            series([Level::Random.player(), Level::Beginner.player()], 100)
                .mean_guesses(Side::First),
            None
        );
    }

    #[test]
    fn random_never_repeats_a_guess() {
        let mut guesses = guesses_to_find(code("507"), Random::new(Rules::STANDARD), 1);
        guesses.sort();
        assert!(guesses.len() > 100 && guesses.is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn casual_rises_in_even_steps_from_level1_to_level2() {
        let share_of_rounds = |level: Level| {
            let tally = series([level.player(), Level::Consistent.player()], 300);
            tally.rounds_won[Side::First] as f64 / tally.rounds as f64
        };
        let weakest = share_of_rounds(Level::Beginner);
        let strongest = share_of_rounds(Level::Consistent);
        let skills = [0, 25, 50, 75, 100];
        let shares = skills.map(|skill| share_of_rounds(Level::Casual(skill)));
        assert!(shares.is_sorted_by(|a, b| a < b), "{shares:?}");
        for (skill, share) in skills.into_iter().zip(shares) {
            let even = weakest + (strongest - weakest) * f64::from(skill) / 100.0;
            assert!(
                (share - even).abs() < 0.02,
                "{weakest} {shares:?} {strongest}"
            );
        }
    }

    #[test]
    fn each_level_beats_the_one_below_over_400_games() {
        for pair in Level::ALL[..4].windows(2) {
            let rate = series([pair[1].player(), pair[0].player()], 400).win_rate(Side::First);
            assert!(rate.low > 0.5, "{pair:?}: {rate}");
        }
    }
}
