//! Bot failures, their penalties, and the log of a game.

use serde::{Deserialize, Serialize};

use crate::Side;

/// The most that one bot may log in one game, in bytes.
pub const LOG_LIMIT: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Threw,
    InvalidCode,
    TooSlow,
    OutOfMemory,
    Crashed,
    /// The script has a function whose name looks like a misspelled callback.
    Misnamed,
}

impl Cause {
    /// Whether the bot cannot go on with this game.
    pub fn is_fatal(self) -> bool {
        !matches!(self, Self::Threw | Self::InvalidCode | Self::Misnamed)
    }
}

/// Why a call to a player failed. [`Fault`] adds when it happened and the penalty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub cause: Cause,
    pub message: String,
    pub line: Option<u32>,
    /// The calls that led to an error, innermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stack: Vec<String>,
}

impl Failure {
    pub fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self {
            cause,
            message: message.into(),
            line: None,
            stack: Vec::new(),
        }
    }

    pub fn at(self, line: Option<u32>) -> Self {
        Self { line, ..self }
    }

    /// Formats the stack as lines to append to a report. Empty for a single frame, which would add nothing.
    pub fn trace(&self) -> String {
        if self.stack.len() < 2 {
            return String::new();
        }
        self.stack
            .iter()
            .map(|frame| format!("\n    at {frame}"))
            .collect()
    }

    /// `file:line`, or the file alone when the line is not known.
    pub fn place_in(&self, file: &str) -> String {
        self.line
            .map_or_else(|| file.to_owned(), |line| format!("{file}:{line}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cost {
    Nothing,
    Round,
    RestOfGame,
}

/// A point in a game. Round 0 is before the first round, and turn 0 before a round's first turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment {
    pub round: u32,
    pub turn: u32,
}

impl std::fmt::Display for Moment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.round, self.turn) {
            (0, _) => write!(f, "before round 1"),
            (round, 0) => write!(f, "round {round}"),
            (round, turn) => write!(f, "round {round}, turn {turn}"),
        }
    }
}

/// A failure, with where it happened and what it cost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub side: Side,
    pub function: String,
    #[serde(flatten)]
    pub moment: Moment,
    #[serde(flatten)]
    pub failure: Failure,
    pub cost: Cost,
}

impl Fault {
    /// The full report, with its stack trace. `file` is the name to show for the bot's file.
    pub fn describe(&self, file: &str) -> String {
        self.headline(file) + &self.failure.trace()
    }

    fn headline(&self, file: &str) -> String {
        let cost = match self.cost {
            Cost::Nothing => "costs nothing",
            Cost::Round => "forfeits the round",
            Cost::RestOfGame => "forfeits the rest of the game",
        };
        let Self {
            function,
            moment,
            failure,
            ..
        } = self;
        format!(
            "{}: {function} ({moment}; {cost}): {}",
            failure.place_in(file),
            failure.message
        )
    }
}

/// A group of similar faults: the first one, and how many there were.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RepeatedFault {
    pub game: u32,
    #[serde(flatten)]
    pub first: Fault,
    pub count: u64,
}

impl RepeatedFault {
    /// Adds one game's faults to `list`, counting repeats instead of listing them.
    pub fn gather(list: &mut Vec<Self>, game: u32, faults: &[Fault]) {
        for fault in faults {
            Self {
                game,
                first: fault.clone(),
                count: 1,
            }
            .merge_into(list);
        }
    }

    pub fn merge_into(self, list: &mut Vec<Self>) {
        fn likeness(fault: &Fault) -> impl PartialEq {
            (
                fault.side,
                &fault.function,
                fault.failure.cause,
                fault.failure.line,
                fault.cost,
            )
        }
        match list
            .iter_mut()
            .find(|known| likeness(&known.first) == likeness(&self.first))
        {
            Some(known) => known.count += self.count,
            None => list.push(self),
        }
    }

    pub fn describe(&self, file: &str) -> String {
        let headline = self.first.headline(file);
        let trace = self.first.failure.trace();
        match self.count {
            1 => headline + &trace,
            count => format!("{headline} [{count} times]{trace}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogLine {
    pub side: Side,
    #[serde(flatten)]
    pub moment: Moment,
    pub text: String,
}

/// Both bots' log lines and faults from one game, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Journal {
    pub log: Vec<LogLine>,
    pub faults: Vec<Fault>,
}

/// A log line or a fault from a [`Journal`].
#[derive(Clone, Copy, Debug)]
pub enum Entry<'a> {
    Log(&'a LogLine),
    Fault(&'a Fault),
}

impl Entry<'_> {
    pub fn moment(self) -> Moment {
        match self {
            Self::Log(line) => line.moment,
            Self::Fault(fault) => fault.moment,
        }
    }
}

impl Journal {
    /// All log lines and faults, sorted by round and turn.
    pub fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries: Vec<_> = self
            .log
            .iter()
            .map(Entry::Log)
            .chain(self.faults.iter().map(Entry::Fault))
            .collect();
        entries.sort_by_key(|entry| entry.moment());
        entries
    }

    /// Whether a fault has put `side` out of the game.
    pub fn is_out(&self, side: Side) -> bool {
        self.faults
            .iter()
            .any(|fault| fault.side == side && fault.cost == Cost::RestOfGame)
    }
}
