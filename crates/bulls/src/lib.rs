//! Bulls and cows: rules, opponents, bots and matches.
//!
//! A [`Player`] answers [`Call`]s. A [`Seat`] makes those calls and records faults, and the
//! [referee](referee) turns the answers into rounds. Local games, [online] games and
//! [recordings](recording) all go through that one referee.

mod batch;
pub mod bots;
pub mod code;
mod codebook;
mod contender;
mod fault;
pub mod guesses;
pub mod measure;
pub mod online;
mod opponents;
mod play;
mod player;
pub mod playtest;
pub mod recording;
mod referee;
mod rules;
mod saved_session;
mod scorecard;
mod seat;
pub mod sequential;
pub mod simulation;
pub mod tournament;

pub use opponents::derive_safe_mix;
pub use tiltyard_combat::Side;
pub use tiltyard_util::progress::Cancel;

pub use self::batch::{Batch, IfNotLoaded, Stopped};
pub use self::code::{Clue, Code};
pub use self::codebook::{Codebook, Digits};
pub use self::contender::{Contender, distinct_names, short_path, starter_bot};
pub use self::fault::{
    Cause, Cost, Entry, Failure, Fault, Journal, LOG_LIMIT, LogLine, Moment, RepeatedFault,
};
pub use self::opponents::Level;
pub use self::play::{KeptGames, Observer, Played, Unplayed, derive_seed, play_game, play_until};
pub use self::player::{Call, Log, Player};
pub use self::referee::{Ending, Game, Round, Stage, Turn};
pub use self::rules::{Rules, TieBreak};
pub use self::saved_session::{
    Effort, RATINGS, Resume, Rival, RoundEffort, SavedSession, saved_games_folder,
};
pub use self::scorecard::{Scorecard, WinRate, round_numbers};
pub use self::seat::Seat;
