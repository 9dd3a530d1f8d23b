//! The extra data in a saved game: how the human players played, and what is needed to resume it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tiltyard_files::Source;

use crate::{Clue, Code, Contender, Level, Side};

pub const RATINGS: std::ops::RangeInclusive<u8> = 1..=5;

/// Where the games that people play are saved.
pub fn saved_games_folder() -> Option<PathBuf> {
    Some(tiltyard_files::config_folder()?.join("games"))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedSession {
    /// When the game started, in seconds since the Unix epoch.
    pub started: u64,
    /// Each side's rounds, or `None` for a bot. The last round may be undecided.
    pub people: [Option<Vec<RoundEffort>>; 2],
    pub aids_locked: bool,
    /// What the user calls the game's rules, if they have a name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules_name: Option<String>,
    /// How much fun the game was, within [`RATINGS`], if anyone said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<u8>,
    /// Present only while the game is unfinished and can be resumed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resume: Option<Resume>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundEffort {
    pub secret: Code,
    pub guesses: Vec<Effort>,
}

/// One guess by a person, with the time it took and any aids used.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    pub code: Code,
    pub seconds: f64,
    /// What a hint suggested, if one was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<Code>,
    /// Whether the number of remaining candidates was displayed.
    pub counted: bool,
}

impl Effort {
    pub fn is_hinted(self) -> bool {
        self.hint == Some(self.code)
    }
}

/// The data for resuming a game, which replays the human players' moves against the same rival and seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resume {
    pub rival: Rival,
    /// The clues of the undecided round. Replaying must reproduce them.
    pub clues: Vec<[Clue; 2]>,
    /// The digits that each side has crossed out in that round.
    #[serde(default)]
    pub crossed: [Vec<u8>; 2],
}

/// The opponent in a local game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rival {
    Person,
    BuiltIn(Level),
    Script {
        name: String,
        /// A copy of the script, since its file may change. It is not serialized, because saved games get shared.
        /// Files of format versions 1 and 2 do contain it.
        #[serde(default, skip_serializing)]
        text: Option<String>,
    },
}

impl Rival {
    /// The rival for `bot`, or a person if there is no bot. `None` for a program, which a file must never start.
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

    /// Whether this is a script whose source is unavailable, as when the game was saved on another machine.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Script { text: None, .. })
    }

    /// The bot to play against. `None` for a person or a missing script.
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

    /// The guesses that `side` made in `round`. Empty for a bot.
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
