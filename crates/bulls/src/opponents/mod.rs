//! The built-in opponents.

mod levels;
mod master;
#[cfg(test)]
mod search;
mod tree;

pub use master::derive::derive_safe_mix;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Dice;
use serde::{Deserialize, Serialize};

use crate::{Call, Clue, Code, Failure, Log, Player, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Level {
    Random,
    Beginner,
    /// A player that sometimes ignores clues, with a skill from 0 to [`Level::MOST_SKILL`].
    Casual(u8),
    Consistent,
    Optimal,
    Master,
}

impl Level {
    pub const MOST_SKILL: u8 = 100;

    /// Every level except `Casual`, weakest first.
    pub const ALL: [Self; 5] = [
        Self::Random,
        Self::Beginner,
        Self::Consistent,
        Self::Optimal,
        Self::Master,
    ];

    /// Finds a level by name, ignoring case.
    pub fn named(name: &str) -> Option<Self> {
        let casual = (0..=Self::MOST_SKILL).map(Self::Casual);
        let mut levels = Self::ALL.into_iter().chain(casual);
        levels.find(|level| level.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> String {
        let name = match self {
            Self::Casual(skill) => return format!("CASUAL:{skill}"),
            Self::Random => "RANDOM",
            Self::Beginner => "LEVEL1",
            Self::Consistent => "LEVEL2",
            Self::Optimal => "LEVEL3",
            Self::Master => "MASTER",
        };
        name.to_owned()
    }

    pub fn player(self) -> Box<dyn Player> {
        match self {
            Self::Random => BuiltIn::boxed(levels::Random::new),
            Self::Beginner => BuiltIn::boxed(levels::Beginner::new),
            Self::Casual(skill) => BuiltIn::boxed(move |rules| levels::Casual::new(rules, skill)),
            Self::Consistent => BuiltIn::boxed(levels::Consistent::new),
            Self::Optimal => BuiltIn::boxed(levels::Optimal::new),
            Self::Master => BuiltIn::boxed(master::Master::new),
        }
    }
}

impl TryFrom<String> for Level {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::named(&name).ok_or_else(|| format!("there is no opponent {name:?}"))
    }
}

impl From<Level> for String {
    fn from(level: Level) -> Self {
        level.name()
    }
}

/// A built-in opponent's logic. It is created anew for each game, and sees only what a bot sees.
trait Strategy: 'static {
    /// Starts a round and returns its secret.
    fn start_round(&mut self, dice: &mut Dice) -> Code;

    fn guess(&mut self, dice: &mut Dice) -> Code;

    fn end_turn(&mut self, guess: Code, clue: Clue, opponent_guess: Code);

    fn end_round(&mut self, _opponent_secret: Option<Code>) {}

    fn habits_found(&self) -> Vec<String> {
        Vec::new()
    }
}

struct BuiltIn<S> {
    make: Box<dyn Fn(Rules) -> S>,
    /// `None` until the player is loaded.
    strategy: Option<S>,
    dice: Dice,
    last_guess: Option<Code>,
}

impl<S: Strategy> BuiltIn<S> {
    fn boxed(make: impl Fn(Rules) -> S + 'static) -> Box<dyn Player> {
        Box::new(Self {
            make: Box::new(make),
            strategy: None,
            dice: Dice::seed_from_u64(0),
            last_guess: None,
        })
    }
}

impl<S: Strategy> Player for BuiltIn<S> {
    fn load(&mut self, rules: Rules, seed: u64, _: Log) -> Result<(), Failure> {
        self.strategy = Some((self.make)(rules));
        self.dice = Dice::seed_from_u64(seed);
        Ok(())
    }

    fn call(&mut self, call: Call, _: Log) -> Result<Option<Code>, Failure> {
        let Some(strategy) = &mut self.strategy else {
            return Ok(None);
        };
        match call {
            Call::RoundStart => return Ok(Some(strategy.start_round(&mut self.dice))),
            Call::TurnStart => {
                self.last_guess = Some(strategy.guess(&mut self.dice));
                return Ok(self.last_guess);
            }
            Call::TurnEnd {
                result,
                opponentchoice,
            } => {
                if let Some(guess) = self.last_guess {
                    strategy.end_turn(guess, result, opponentchoice);
                }
            }
            Call::RoundEnd {
                opponent_number, ..
            } => strategy.end_round(opponent_number),
            Call::GameStart | Call::GameEnd { .. } => {}
        }
        Ok(None)
    }

    fn habits_found(&self) -> Vec<String> {
        self.strategy
            .as_ref()
            .map_or_else(Vec::new, S::habits_found)
    }
}

/// Plays `games` games under the standard rules, and returns the totals.
#[cfg(test)]
fn series(players: [Box<dyn Player>; 2], games: u32) -> super::Scorecard {
    series_under(Rules::STANDARD, players, games)
}

#[cfg(test)]
pub(super) fn series_under(
    rules: Rules,
    mut players: [Box<dyn Player>; 2],
    games: u32,
) -> super::Scorecard {
    let mut tally = super::Scorecard::default();
    for number in 1..=games {
        let [first, second] = &mut players;
        let cancel = super::Cancel::default();
        let pair: [&mut dyn Player; 2] = [first.as_mut(), second.as_mut()];
        let played = super::play_game(pair, rules, (1, number), &cancel, &mut |_, _| {});
        tally.add(&played.unwrap());
    }
    tally
}
