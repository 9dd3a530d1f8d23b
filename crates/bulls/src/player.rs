//! The interface between a game and a player. It is the same for people, bots and built-in opponents.

use serde::{Deserialize, Serialize};

use crate::{Clue, Code, Failure, Rules};

/// A callback and its argument. The names match those in the line protocol and in JavaScript.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "call")]
pub enum Call {
    #[serde(rename = "onGameStart")]
    GameStart,
    #[serde(rename = "onRoundStart")]
    RoundStart,
    #[serde(rename = "onTurnStart")]
    TurnStart,
    #[serde(rename = "onTurnEnd")]
    TurnEnd { result: Clue, opponentchoice: Code },
    #[serde(rename = "onRoundEnd")]
    RoundEnd {
        win: i8,
        wincnt: u32,
        losecnt: u32,
        #[serde(with = "empty_when_none")]
        opponent_number: Option<Code>,
    },
    #[serde(rename = "onGameEnd")]
    GameEnd { win: i8 },
}

impl Call {
    pub fn function(self) -> &'static str {
        match self {
            Self::GameStart => "onGameStart",
            Self::RoundStart => "onRoundStart",
            Self::TurnStart => "onTurnStart",
            Self::TurnEnd { .. } => "onTurnEnd",
            Self::RoundEnd { .. } => "onRoundEnd",
            Self::GameEnd { .. } => "onGameEnd",
        }
    }

    pub fn wants_code(self) -> bool {
        matches!(self, Self::RoundStart | Self::TurnStart)
    }
}

mod empty_when_none {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Code;

    pub(super) fn serialize<S: Serializer>(code: &Option<Code>, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&code.map_or_else(String::new, String::from))
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Code>, D::Error> {
        Ok(String::deserialize(from)?.parse().ok())
    }
}

/// A callback that receives each line that a player logs.
pub type Log<'a> = &'a mut dyn FnMut(&str);

pub trait Player {
    /// Resets all state and prepares for a new game.
    fn load(&mut self, rules: Rules, seed: u64, log: Log) -> Result<(), Failure>;

    /// Answers with a code if the call [wants one](Call::wants_code).
    fn call(&mut self, call: Call, log: Log) -> Result<Option<Code>, Failure>;

    /// Sentences that tell the opponent which of its habits this player noticed during the game.
    fn habits_found(&self) -> Vec<String> {
        Vec::new()
    }
}
