//! The built-in opponents.

mod levels;
mod master;
#[cfg(test)]
mod search;
mod tree;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Dice};
use serde::{Deserialize, Serialize};

use super::{Call, Clue, Code, Failure, Log, Player, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Level {
    Random,
    Beginner,
    /// Of a skill up to [`Level::MOST_SKILL`].
    Casual(u8),
    Consistent,
    Optimal,
    Master,
}

impl Level {
    pub(crate) const MOST_SKILL: u8 = 100;

    /// Those of a fixed strength, weakest first.
    pub(crate) const ALL: [Self; 5] = [
        Self::Random,
        Self::Beginner,
        Self::Consistent,
        Self::Optimal,
        Self::Master,
    ];

    /// Reads a name in any case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let casual = (0..=Self::MOST_SKILL).map(Self::Casual);
        let mut levels = Self::ALL.into_iter().chain(casual);
        levels.find(|level| level.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn name(self) -> String {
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

    pub(crate) fn player(self) -> Box<dyn Player> {
        match self {
            Self::Random => BuiltIn::boxed(levels::Random::default()),
            Self::Beginner => BuiltIn::boxed(levels::Beginner::default()),
            Self::Casual(skill) => BuiltIn::boxed(levels::Casual::new(skill)),
            Self::Consistent => BuiltIn::boxed(levels::Consistent::default()),
            Self::Optimal => BuiltIn::boxed(levels::Optimal::default()),
            Self::Master => BuiltIn::boxed(master::Master::new(master::Caution::BacksOff)),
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

/// A way to play. It is cloned afresh for each game, and sees only what a bot sees.
trait Strategy: Clone + 'static {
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
    fresh: S,
    strategy: S,
    dice: Dice,
    last_guess: Code,
}

impl<S: Strategy> BuiltIn<S> {
    fn boxed(fresh: S) -> Box<dyn Player> {
        let strategy = fresh.clone();
        let dice = Dice::seed_from_u64(0);
        Box::new(Self {
            fresh,
            strategy,
            dice,
            last_guess: Code::nth(0),
        })
    }
}

impl<S: Strategy> Player for BuiltIn<S> {
    fn load(&mut self, _: Rules, seed: u64, _: Log) -> Result<(), Failure> {
        self.strategy = self.fresh.clone();
        self.dice = Dice::seed_from_u64(seed);
        Ok(())
    }

    fn call(&mut self, call: Call, _: Log) -> Result<Option<Code>, Failure> {
        match call {
            Call::RoundStart => return Ok(Some(self.strategy.start_round(&mut self.dice))),
            Call::TurnStart => {
                self.last_guess = self.strategy.guess(&mut self.dice);
                return Ok(Some(self.last_guess));
            }
            Call::TurnEnd {
                result,
                opponentchoice,
            } => {
                self.strategy
                    .end_turn(self.last_guess, result, opponentchoice);
            }
            Call::RoundEnd {
                opponent_number, ..
            } => self.strategy.end_round(opponent_number),
            Call::GameStart | Call::GameEnd { .. } => {}
        }
        Ok(None)
    }

    fn habits_found(&self) -> Vec<String> {
        self.strategy.habits_found()
    }
}

/// Games won and rounds won by each of two players.
#[cfg(test)]
fn series(mut players: [Box<dyn Player>; 2], games: u32) -> super::Scorecard {
    let mut tally = super::Scorecard::default();
    for number in 1..=games {
        let [first, second] = &mut players;
        let cancel = super::Cancel::default();
        let pair: [&mut dyn Player; 2] = [first.as_mut(), second.as_mut()];
        let played = super::play_game(pair, Rules::STANDARD, (1, number), &cancel, &mut |_, _| {});
        tally.add(&played.unwrap());
    }
    tally
}
