//! `tiltyard roster`: `list`, `set` and `export`.

mod import;

use std::path::PathBuf;

use clap::{ArgGroup, Args, Subcommand};
use serde_json::{Value, json};

use super::RosterChoice;
use super::output::{self, Failure, Output};
use crate::combat::{Stat, Warrior};
use crate::files::{Diagnostic, table, whole_number};
use crate::wording::counted;

/// List, change, import and export warriors
#[derive(Args)]
#[command(after_help = "Example:\n  tiltyard roster list")]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check the roster and print it
    #[command(after_help = "Example:\n  tiltyard roster list --json")]
    List(RosterChoice),
    Set(Set),
    Import(import::Arguments),
    /// Print the roster as CSV that imports to the same warriors
    #[command(after_help = "Example:\n  tiltyard roster export -o units.csv")]
    Export {
        #[command(flatten)]
        roster: RosterChoice,
        /// Write it to this file
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

/// Change a warrior's stats, and no other byte of its file
#[derive(Args)]
#[command(
    after_help = "Example:\n  tiltyard roster set Rynos --health 120 --offense 35",
    allow_negative_numbers = true
)]
#[command(group(ArgGroup::new("stats").required(true).multiple(true)))]
struct Set {
    /// The warrior
    name: String,
    /// 1 to 1000000
    #[arg(long, value_name = "N", group = "stats")]
    health: Option<String>,
    /// 0 to 1000
    #[arg(long, value_name = "N", group = "stats")]
    defense: Option<String>,
    /// 0 to 1000
    #[arg(long, value_name = "N", group = "stats")]
    offense: Option<String>,
    #[command(flatten)]
    roster: RosterChoice,
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    match &arguments.command {
        Command::List(roster) => list(&roster.load()?.warriors, output),
        Command::Set(arguments) => set(arguments, output),
        Command::Import(arguments) => import::run(arguments, output),
        Command::Export {
            roster,
            output: path,
        } => {
            let warriors = roster.load()?.warriors;
            let csv = table::export(&warriors);
            if let Some(path) = path {
                output::write_csv(path, &csv)?;
            }
            report_conversion(&warriors, &csv, path.as_ref(), output)
        }
    }
}

/// Prints converted warriors, or says where they went.
fn report_conversion(
    warriors: &[Warrior],
    text: &str,
    written: Option<&PathBuf>,
    output: &mut Output,
) -> Result<(), Failure> {
    if let Some(path) = written {
        output::note(format_args!(
            "Wrote {} to {}.",
            counted(warriors.len() as u64, "warrior"),
            path.display()
        ));
    }
    match written {
        _ if output.wants_json => list(warriors, output),
        None => output.text(text),
        Some(_) => Ok(()),
    }
}

fn list(warriors: &[Warrior], output: &mut Output) -> Result<(), Failure> {
    if output.wants_json {
        return output.json(&warriors.iter().map(as_json).collect::<Vec<_>>());
    }
    let has_groups = warriors.iter().any(|warrior| warrior.group.is_some());
    let header = [
        "Name",
        "Health",
        "Defense",
        "Offense",
        if has_groups { "Group" } else { "" },
    ]
    .map(String::from)
    .to_vec();
    let row = |warrior: &Warrior| {
        let stats = Stat::ALL.map(|stat| warrior.stats.get(stat).to_string());
        [warrior.name.to_string()]
            .into_iter()
            .chain(stats)
            .chain(warrior.group.as_ref().map(ToString::to_string))
            .collect()
    };
    output.table(
        "<>>><",
        &std::iter::once(header)
            .chain(warriors.iter().map(row))
            .collect::<Vec<_>>(),
    )
}

/// Optional fields are keys only where the roster gives them.
fn as_json(warrior: &Warrior) -> Value {
    let locked: Vec<_> = warrior.locked.stats().map(Stat::name).collect();
    let fields = [
        ("name", json!(warrior.name.as_str())),
        ("color", json!(warrior.color.map(|color| color.to_string()))),
        (
            "group",
            json!(warrior.group.as_ref().map(|group| group.as_str())),
        ),
        (
            "target",
            json!(warrior.target.map(|band| [band.low.get(), band.high.get()])),
        ),
        (
            "locked",
            json!(Some(locked).filter(|locked| !locked.is_empty())),
        ),
    ];
    let stats = Stat::ALL.map(|stat| (stat.name(), json!(warrior.stats.get(stat))));
    fields
        .into_iter()
        .chain(stats)
        .filter(|(_, value)| !value.is_null())
        .collect()
}

fn set(arguments: &Set, output: &mut Output) -> Result<(), Failure> {
    let roster = arguments.roster.load()?;
    let index = roster.find(&arguments.name)?;
    let mut warriors = roster.warriors.clone();
    let mut changes = Vec::new();
    for (stat, text) in
        Stat::ALL
            .into_iter()
            .zip([&arguments.health, &arguments.defense, &arguments.offense])
    {
        let Some(text) = text else { continue };
        let to = whole_number(text, stat.limits())
            .map_err(|fault| Diagnostic::new(format!("--{stat}"), fault.cause, fault.cure))?;
        let stats = &mut warriors[index].stats;
        if stats.get(stat) != to {
            changes.push(crate::balance::StatChange {
                warrior: index,
                stat,
                from: stats.get(stat),
                to,
            });
            *stats = stats.with(stat, to);
        }
    }
    roster.save(&roster.edits_to(&warriors))?;
    let name = &warriors[index].name;
    if output.wants_json {
        output.json(&json!({ "changes": super::rebalance::changes_json(&changes, &warriors) }))
    } else if changes.is_empty() {
        output.line(format_args!("{name}: nothing changed"))
    } else {
        changes.iter().try_for_each(|change| {
            output.line(format_args!(
                "{name}: {} {} → {}",
                change.stat, change.from, change.to
            ))
        })
    }
}
