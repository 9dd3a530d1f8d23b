//! `tiltyard bulls report`.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use tiltyard_bulls::playtest::{Measure, Playtest, Record, RuleSet, write_guesses};
use tiltyard_bulls::recording::Recording;
use tiltyard_bulls::saved_games_folder;
use tiltyard_files::table::Delimiter;
use tiltyard_files::{Diagnostic, assets};

use super::report::printable;
use super::{Failure, Output};
use crate::output;

/// Report how each player fared, in saved games or recordings
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tiltyard bulls report\n  tiltyard bulls report game.json --csv report.csv"
)]
pub(super) struct Arguments {
    /// Recordings, or folders of them [default: the games saved from the window]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the report to this file as a table
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// What a row of that table is
    #[arg(long, value_enum, requires = "csv", default_value_t = Rows::Matchup)]
    rows: Rows,
    /// Separate the cells with semicolons, as Excel expects where the decimal mark is a comma
    #[arg(long, requires = "csv")]
    semicolons: bool,
    /// Replace that file if it holds something else
    #[arg(long, requires = "csv")]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Rows {
    /// One player, against one opponent, under one set of rules
    Matchup,
    /// One guess
    Guess,
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let saved = saved_games_folder().filter(|folder| arguments.paths.is_empty() && folder.is_dir());
    let paths: Vec<_> = arguments.paths.iter().chain(&saved).collect();
    let recordings = load(&paths)?;
    let playtest = Playtest::of(&recordings);
    if let Some(path) = &arguments.csv {
        let delimiter = Delimiter::chosen(arguments.semicolons);
        match arguments.rows {
            Rows::Matchup => playtest.write_csv(path, delimiter, arguments.force)?,
            Rows::Guess => write_guesses(&recordings, path, delimiter, arguments.force)?,
        }
        output::note(format_args!("Wrote the table to {}.", path.display()));
    }
    if output.wants_json {
        return output.json(&as_json(&playtest));
    }
    if playtest.games == 0 {
        return output.line(
            "There are no games yet. Press B in the window to play one, or name a recording.",
        );
    }
    print(&playtest, output)
}

/// Loads recordings from files and folders, each file once. An invalid file in a folder is skipped with a warning.
fn load(paths: &[&PathBuf]) -> Result<Vec<Recording>, Diagnostic> {
    let mut seen = std::collections::HashSet::new();
    let mut recordings = Vec::new();
    for &path in paths {
        let is_folder = path.is_dir();
        let files = if is_folder {
            assets::files_in(path, &["json"])?
        } else {
            vec![path.clone()]
        };
        for file in files {
            if !seen.insert(dunce::canonicalize(&file).unwrap_or_else(|_| file.clone())) {
                continue;
            }
            match Recording::load(&file) {
                Ok(recording) => recordings.push(recording),
                Err(problem) if is_folder => output::warn(&problem.into()),
                Err(problem) => return Err(problem),
            }
        }
    }
    Ok(recordings)
}

fn print(playtest: &Playtest, output: &mut Output) -> Result<(), Failure> {
    let mut rows = playtest.side_by_side();
    for cell in &mut rows[0] {
        *cell = printable(cell);
    }
    output.table(&format!("<{}", ">".repeat(playtest.rule_sets.len())), &rows)?;
    output.line("")?;
    for sentence in playtest.comparisons() {
        output.line(printable(&sentence))?;
    }
    output.line(playtest.summary())?;
    for (matchup, record) in &playtest.matchups {
        output.line(format_args!(
            "\n{} against {} ({})",
            matchup.player, matchup.opponent, matchup.rules
        ))?;
        for fact in record.facts() {
            output.line(format_args!("  {fact}"))?;
        }
        if !record.found_with.is_empty() {
            output.line(format_args!(
                "  Rounds by guesses needed: {}; {} not found",
                record.found_with_in_words(),
                record.not_found()
            ))?;
        }
        if let Some([least, lower, median, upper, most]) = record.seconds_spread() {
            output.line(format_args!(
                "  Seconds a guess: median {median:.1}, the middle half {lower:.1} to {upper:.1}, all {least:.1} to {most:.1}"
            ))?;
        }
    }
    Ok(())
}

fn as_json(playtest: &Playtest) -> Value {
    let players: Vec<_> = playtest
        .players
        .iter()
        .map(|(name, record)| record_json(name, record))
        .collect();
    let mut matchups = Vec::new();
    for (matchup, record) in &playtest.matchups {
        let mut entry = record_json(&matchup.player, record);
        entry["opponent"] = json!(matchup.opponent);
        entry["rules"] = json!(matchup.rules);
        matchups.push(entry);
    }
    json!({
        "games": playtest.games,
        "rounds": playtest.rounds,
        "dead_heats": playtest.dead_heats,
        "turn_limits": playtest.turn_limits,
        "rule_sets": playtest.rule_sets.iter().map(rule_set_json).collect::<Vec<_>>(),
        "comparisons": playtest.comparisons(),
        "players": players,
        "matchups": matchups,
    })
}

fn rule_set_json(set: &RuleSet) -> Value {
    json!({
        "name": set.name,
        "rules": set.rules,
        "games": set.games,
        "rounds": set.rounds,
        "guesses": set.guesses,
        "rating": set.mean(Measure::Fun),
    })
}

fn record_json(name: &str, record: &Record) -> Value {
    json!({
        "name": name,
        "games": record.games,
        "unfinished": record.unfinished,
        "rounds": record.rounds,
        "rounds_won": record.rounds_won,
        "rounds_tied": record.rounds_tied,
        "win_rate": record.round_rate(),
        "guesses": record.guesses,
        "slips": record.slips,
        "probes": record.probes,
        "hints": record.hints,
        "dead_heats": record.dead_heats,
        "turn_limits": record.turn_limits,
        "found_with": record.found_with,
        "seconds": record.seconds_spread(),
    })
}
