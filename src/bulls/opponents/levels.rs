//! `RANDOM`, `CASUAL` and the three levels. All hide any secret; they differ in how they guess.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Dice, Strategy, tree::Node};
use crate::bulls::{Clue, Code, Level};

fn pick(codes: &[Code], dice: &mut Dice) -> Code {
    codes
        .choose(dice)
        .copied()
        .unwrap_or_else(|| Code::random(dice))
}

/// Ignores the clues, but never repeats a guess.
#[derive(Clone, Default)]
pub(super) struct Random {
    untried: Vec<Code>,
}

impl Strategy for Random {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.untried = Code::all().collect();
        Code::random(dice)
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        pick(&self.untried, dice)
    }

    fn end_turn(&mut self, guess: Code, _: Clue, _: Code) {
        self.untried.retain(|&code| code != guess);
    }
}

/// Crosses out the digits of a complete miss, but otherwise minds only its last two clues.
#[derive(Clone, Default)]
pub(super) struct Beginner {
    told: Vec<(Code, Clue)>,
}

impl Strategy for Beginner {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.told.clear();
        Code::random(dice)
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        let mut candidates: Vec<_> = Code::all().collect();
        for (age, &(guess, clue)) in self.told.iter().rev().enumerate() {
            if age < 2 || clue.bulls() + clue.cows() == 0 {
                guess.narrow(clue, &mut candidates);
            } else {
                candidates.retain(|&code| code != guess);
            }
        }
        pick(&candidates, dice)
    }

    fn end_turn(&mut self, guess: Code, clue: Clue, _: Code) {
        self.told.push((guess, clue));
    }
}

/// Overlooks each of its clues by chance, afresh for every guess, but never repeats a guess.
#[derive(Clone)]
pub(super) struct Casual {
    chance_to_overlook: f64,
    told: Vec<(Code, Clue)>,
}

impl Casual {
    /// At this chance it is an even match for `LEVEL1`.
    const MOST_OVERLOOKED: f64 = 0.355;

    pub(super) fn new(skill: u8) -> Self {
        let lack =
            f64::from(Level::MOST_SKILL.saturating_sub(skill)) / f64::from(Level::MOST_SKILL);
        Self {
            chance_to_overlook: lack * Self::MOST_OVERLOOKED,
            told: Vec::new(),
        }
    }
}

impl Strategy for Casual {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.told.clear();
        Code::random(dice)
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        let mut candidates: Vec<_> = Code::all().collect();
        for &(guess, clue) in &self.told {
            if dice.random_bool(self.chance_to_overlook) {
                candidates.retain(|&code| code != guess);
            } else {
                guess.narrow(clue, &mut candidates);
            }
        }
        pick(&candidates, dice)
    }

    fn end_turn(&mut self, guess: Code, clue: Clue, _: Code) {
        self.told.push((guess, clue));
    }
}

/// Guesses any code that fits all the clues.
#[derive(Clone, Default)]
pub(super) struct Consistent {
    candidates: Vec<Code>,
}

impl Strategy for Consistent {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.candidates = Code::all().collect();
        Code::random(dice)
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        pick(&self.candidates, dice)
    }

    fn end_turn(&mut self, guess: Code, clue: Clue, _: Code) {
        guess.narrow(clue, &mut self.candidates);
    }
}

/// Follows the best tree. Digits and places are relabelled each round, so no secret is safer.
#[derive(Clone, Default)]
pub(super) struct Optimal {
    node: Option<&'static Node>,
    digits: [u8; 10],
    places: [usize; 3],
}

impl Strategy for Optimal {
    fn start_round(&mut self, dice: &mut Dice) -> Code {
        self.node = Some(Node::root());
        self.digits = std::array::from_fn(|digit| digit as u8);
        self.digits.shuffle(dice);
        self.places = [0, 1, 2];
        self.places.shuffle(dice);
        Code::random(dice)
    }

    fn guess(&mut self, dice: &mut Dice) -> Code {
        let relabel = |node: &Node| {
            let plain = node.guess.digits();
            Code::from_digits(
                &self
                    .places
                    .map(|place| self.digits[usize::from(plain[place])]),
            )
            .ok()
        };
        self.node
            .and_then(relabel)
            .unwrap_or_else(|| Code::random(dice))
    }

    fn end_turn(&mut self, _: Code, clue: Clue, _: Code) {
        self.node = self.node.and_then(|node| node.after(clue));
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::bulls::{Side, code::code, opponents::series};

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

    #[test]
    fn level3_needs_3575_guesses_under_any_relabelling() {
        let openers = [1, 2, 3].map(|seed| {
            let guesses = |secret| guesses_to_find(secret, Optimal::default(), seed);
            assert_eq!(
                Code::all()
                    .map(|secret| guesses(secret).len())
                    .sum::<usize>(),
                3575
            );
            guesses(code("012"))[0]
        });
        assert!(openers[0] != openers[1] && openers[1] != openers[2]);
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
        let mut guesses = guesses_to_find(code("507"), Random::default(), 1);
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
