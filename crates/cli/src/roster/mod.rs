//! `tiltyard roster`: its commands, and `list`.

mod convert;
mod edit;

use clap::{Args, Subcommand};
use serde_json::{Value, json};
use tiltyard_combat::{Stat, Warrior};

pub(super) use self::edit::Saving;
use crate::output::{Failure, Output};
use crate::roster_choice::RosterChoice;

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
    Set(edit::Set),
    Add(edit::Add),
    Remove(edit::Remove),
    Import(convert::Import),
    Export(convert::Export),
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    match &arguments.command {
        Command::List(roster) => list(&roster.load()?.warriors, output),
        Command::Set(arguments) => edit::set(arguments, output),
        Command::Add(arguments) => edit::add(arguments, output),
        Command::Remove(arguments) => edit::remove(arguments, output),
        Command::Import(arguments) => convert::import(arguments, output),
        Command::Export(arguments) => convert::export(arguments, output),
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
        let stats = Stat::ALL.map(|stat| warrior.stat(stat).to_string());
        [warrior.name.to_string()]
            .into_iter()
            .chain(stats)
            .chain([warrior
                .group
                .as_ref()
                .map(ToString::to_string)
                .unwrap_or_default()])
            .chain(warrior.is_hero.then(|| "hero".to_owned()))
            .collect()
    };
    output.table(
        "<>>><<",
        &std::iter::once(header)
            .chain(warriors.iter().map(row))
            .collect::<Vec<_>>(),
    )
}

/// Converts a warrior to JSON, leaving out optional fields that are not set.
fn as_json(warrior: &Warrior) -> Value {
    let locked: Vec<_> = warrior.all_locks().stats().map(Stat::name).collect();
    let beats: Vec<_> = warrior.beats.iter().map(|name| name.as_str()).collect();
    let is_rolled = |&stat: &Stat| warrior.stat(stat).dice.is_some();
    let notation = |stat: Stat| {
        (
            stat.name().to_owned(),
            json!(warrior.stat(stat).to_string()),
        )
    };
    let dice: serde_json::Map<String, Value> = Stat::ALL
        .into_iter()
        .filter(is_rolled)
        .map(notation)
        .collect();
    let fields = [
        ("dice", json!((!dice.is_empty()).then_some(dice))),
        ("name", json!(warrior.name.as_str())),
        ("hero", json!(warrior.is_hero.then_some(true))),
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
        (
            "look",
            json!(warrior.look.as_ref().map(ToString::to_string)),
        ),
        (
            "beats",
            json!(Some(beats).filter(|beats| !beats.is_empty())),
        ),
    ];
    let stats = Stat::ALL.map(|stat| (stat.name(), json!(warrior.stat(stat))));
    fields
        .into_iter()
        .chain(stats)
        .filter(|(_, value)| !value.is_null())
        .collect()
}
