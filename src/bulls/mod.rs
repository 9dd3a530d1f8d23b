//! Bulls and cows: rules, opponents, bots and matches.
//!
//! A [`Player`] answers [`Call`]s. A [`Seat`] makes those calls and charges faults, and the
//! [referee](referee) turns the answers into rounds. Local games, [online] games and
//! [recordings](recording) all go through that one referee.

mod batch;
pub(crate) mod bots;
pub(crate) mod code;
mod codebook;
mod contender;
mod fault;
pub(crate) mod guesses;
pub mod measure;
pub(crate) mod online;
mod opponents;
mod play;
mod player;
pub(crate) mod playtest;
pub(crate) mod recording;
mod referee;
mod rules;
mod scorecard;
mod seat;
pub(crate) mod sequential;
pub(crate) mod simulation;
mod sitting;
pub(crate) mod tournament;

pub(crate) use self::{
    batch::{Batch, IfNotLoaded, Stopped},
    code::{Clue, Code},
    codebook::{Codebook, Digits},
    contender::{Contender, distinct_names, short_path, starter_bot},
    fault::{
        Cause, Cost, Entry, Failure, Fault, Journal, LOG_LIMIT, LogLine, Moment, RepeatedFault,
    },
    opponents::Level,
    play::{KeptGames, Onlooker, Played, Unplayed, derive_seed, play_game},
    player::{Call, Log, Player},
    referee::{Ending, Game, Round, Stage, Turn},
    rules::{Rules, TieBreak},
    scorecard::{Scorecard, WinRate, round_numbers},
    seat::Seat,
    sitting::{Effort, Resume, Rival, RoundEffort, Sitting, saved_games_folder},
};
pub(crate) use crate::{combat::Side, progress::Cancel};
