//! `tiltyard bulls`: its commands, and the flags that they share.

mod contest;
mod interrupt;
mod online;
mod playtest;
mod replay;
mod report;
mod tournament;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Subcommand, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tiltyard_bulls::bots::Host;
use tiltyard_bulls::{Contender, Digits, Rules, TieBreak, bots, starter_bot};
use tiltyard_files::{Diagnostic, Expect};

use crate::output;
use crate::output::{Failure, Output};

/// Play bulls and cows between bots, here or online
#[derive(Args)]
#[command(
    after_help = "A bot is RANDOM, LEVEL1, LEVEL2, LEVEL3, MASTER, CASUAL:N (0 to 100), a .js file, or exec:COMMAND.
exec: runs an ordinary program, with no sandbox.

Examples:
  tiltyard bulls new mine.js
  tiltyard bulls match mine.js LEVEL2 --games 200"
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Match(contest::Arguments),
    /// Write a commented starter bot
    #[command(after_help = "Example:\n  tiltyard bulls new mine.js")]
    New {
        /// Where to write it; an existing file is left alone
        file: PathBuf,
    },
    Replay(replay::Arguments),
    Report(playtest::Arguments),
    Tournament(tournament::Arguments),
    Host(online::HostArguments),
    Join(online::JoinArguments),
    /// The child process that one bot lives in
    #[command(hide = true)]
    RunBot {
        #[arg(long)]
        parent: u32,
        command: Vec<String>,
    },
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    match &arguments.command {
        Command::Match(arguments) => contest::run(arguments, output),
        Command::New { file } => write_starter(file, output),
        Command::Replay(arguments) => replay::run(arguments, output),
        Command::Report(arguments) => playtest::run(arguments, output),
        Command::Tournament(arguments) => tournament::run(arguments, output),
        Command::Host(arguments) => online::host(arguments, output),
        Command::Join(arguments) => online::join(arguments, output),
        Command::RunBot { parent, command } => bots::serve(*parent, command)
            .map_err(|error| Diagnostic::new("", error.to_string(), "").into()),
    }
}

fn write_starter(file: &Path, output: &mut Output) -> Result<(), Failure> {
    tiltyard_files::write(file, starter_bot().as_bytes(), Expect::Nothing)?;
    let file = file.to_string_lossy();
    if output.wants_json {
        return output.json(&serde_json::json!({ "file": file }));
    }
    let argument = tiltyard_util::system::words::quoted(&file);
    output.line(format_args!(
        "Wrote {file}. Try it with:\n  tiltyard bulls match {argument} LEVEL2 --games 200"
    ))
}

#[derive(Args)]
struct RuleFlags {
    /// Rounds in a game
    #[arg(long, value_name = "N", default_value_t = Rules::STANDARD.rounds)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Rules::MOST)))]
    rounds: u32,
    /// The most turns in a round
    #[arg(long, value_name = "N", default_value_t = Rules::STANDARD.turns)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Rules::MOST)))]
    turns: u32,
    /// What becomes of a round that nobody solves
    #[arg(long, value_name = "RULE", value_enum, ignore_case = true, default_value_t = Rules::STANDARD.at_limit)]
    at_limit: TieBreak,
    /// Digits in a code
    #[arg(long, value_name = "N", value_enum, default_value_t = Rules::STANDARD.digits)]
    digits: Digits,
    /// Let a code have a digit more than once
    #[arg(long)]
    repeats: bool,
    /// What becomes of a round in which both are right on one turn
    #[arg(long, value_name = "RULE", value_enum, ignore_case = true, default_value_t = Rules::STANDARD.dead_heat)]
    dead_heat: TieBreak,
}

impl RuleFlags {
    fn rules(&self) -> Rules {
        Rules {
            rounds: self.rounds,
            turns: self.turns,
            at_limit: self.at_limit,
            digits: self.digits,
            repeats: self.repeats,
            dead_heat: self.dead_heat,
        }
    }
}

#[derive(Args)]
struct BotFlags {
    /// The same seed plays the same games [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Seconds that a bot may take in one call; a game may take 12 times that
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time_limit: Duration,
}

impl BotFlags {
    fn host(&self) -> Host {
        Host::this_program(self.time_limit)
    }

    /// The `--seed` value, or a random one that is short enough to retype.
    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::random::<u32>().into())
    }
}

/// The flags of every command that plays many games.
#[derive(Args)]
struct BatchFlags {
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    bots: BotFlags,
    /// Games to play at once; it does not change the result [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl BatchFlags {
    fn threads(&self) -> usize {
        self.threads
            .map_or_else(rayon::current_num_threads, |threads| threads.get().min(256))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .trim_end_matches('s')
        .parse()
        .ok()
        .filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give a number of seconds from 0.001 to 86400")
}

fn contender(text: &str) -> Result<Contender, Diagnostic> {
    let contender = Contender::parse(text)?;
    if let Contender::Script(source) = &contender {
        output::warn(&source.warnings());
    }
    Ok(contender)
}

/// A progress bar for `games` games. It is drawn only on a terminal.
fn games_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(
        "Playing {bar:30} {human_pos} of {human_len} games{msg}, {eta} left",
    );
    let bar = ProgressBar::new(games).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
