//! What a saved game holds beyond its moves: how its people played, and what resuming it takes.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tiltyard_files::Source;

use crate::{Clue, Code, Contender, Level, Side};

/// Where the games that people play are saved.
pub fn saved_games_folder() -> Option<PathBuf> {
    Some(tiltyard_files::config_folder()?.join("games"))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedSession {
    /// In seconds since 1970.
    pub started: u64,
    /// For each side that a person played, their rounds. The last may be undecided.
    pub people: [Option<Vec<RoundEffort>>; 2],
    pub aids_locked: bool,
    /// Only while the game is unfinished, and can go on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resume: Option<Resume>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundEffort {
    pub secret: Code,
    pub guesses: Vec<Effort>,
}

/// What went into one guess.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    pub code: Code,
    pub seconds: f64,
    /// What a hint suggested, if one was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<Code>,
    /// Whether the number of codes that still fitted was on show.
    pub counted: bool,
}

impl Effort {
    pub fn is_hinted(self) -> bool {
        self.hint == Some(self.code)
    }
}

/// A game is resumed by playing its people's moves again, against the same rival and seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resume {
    pub rival: Rival,
    /// The clues of the undecided round, which must come out the same again.
    pub clues: Vec<[Clue; 2]>,
}

/// The second side of a game on this machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rival {
    Person,
    BuiltIn(Level),
    Script {
        name: String,
        /// The bot as it was, since its file may change or go. It is never written into a saved game, which gets handed on.
        /// Saved games of versions 1 and 2 have it.
        #[serde(default, skip_serializing)]
        text: Option<String>,
    },
}

impl Rival {
    /// `None` for a program, which a file must never be able to start.
    pub fn of(bot: Option<&Contender>) -> Option<Self> {
        match bot {
            None => Some(Self::Person),
            Some(Contender::BuiltIn(level)) => Some(Self::BuiltIn(*level)),
            Some(script @ Contender::Script(source)) => Some(Self::Script {
                name: script.name(),
                text: Some(source.text.clone()),
            }),
            Some(Contender::Program(_)) => None,
        }
    }

    /// Whether it is a script whose text is not at hand, as on another machine.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Script { text: None, .. })
    }

    /// `None` for a person, and for a script that is missing.
    pub fn bot(&self) -> Option<Contender> {
        match self {
            Self::Person => None,
            Self::BuiltIn(level) => Some(Contender::BuiltIn(*level)),
            Self::Script { name, text } => {
                Some(Contender::Script(Source::from_text(name, text.as_ref()?)))
            }
        }
    }
}

impl SavedSession {
    pub fn is_person(&self, side: Side) -> bool {
        self.people[side].is_some()
    }

    /// Empty for a bot.
    pub fn efforts(&self, side: Side, round: usize) -> &[Effort] {
        let rounds = self.people[side].as_deref().unwrap_or_default();
        rounds.get(round).map_or(&[], |round| &round.guesses)
    }

    /// Every secret and guess of that side, in the order that they were made.
    pub fn moves(&self, side: Side) -> Vec<Code> {
        let mut moves = Vec::new();
        for round in self.people[side].iter().flatten() {
            moves.push(round.secret);
            moves.extend(round.guesses.iter().map(|effort| effort.code));
        }
        moves
    }
}
