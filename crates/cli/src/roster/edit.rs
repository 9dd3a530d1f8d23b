//! `tiltyard roster set`, `add` and `remove`.

use std::path::Path;

use clap::{ArgGroup, Args};
use serde_json::{Value, json};
use tiltyard_combat::{Name, Stat, Warrior};
use tiltyard_files::{Diagnostic, decimal, quoted, typed_stat};
use tiltyard_roster::{Changes, Roster};
use tiltyard_util::JsonNumber;
use tiltyard_util::wording::listed;

use crate::output;
use crate::output::{Failure, Output};
use crate::roster_choice::RosterChoice;

/// The `--force` flag of a command that saves.
#[derive(Args)]
pub(crate) struct Saving {
    /// Save even what may break the game or a siege, such as a new enum name or the removal of a warrior in use
    #[arg(long)]
    force: bool,
}

impl Saving {
    pub fn save(&self, roster: &Roster, changes: &Changes) -> Result<Roster, Failure> {
        let prepared = roster.prepare(changes)?;
        if !prepared.risks.is_empty() && !self.force {
            output::note(prepared.risks.render("error: "));
            let cause = "nothing was saved, since this might break the game or its sieges";
            return Err(Diagnostic::new("", cause, "add --force to save it all the same").into());
        }
        output::warn(&prepared.risks);
        let project = prepared.project_written().map(Path::to_owned);
        let name = |path: &Path| path.display().to_string();
        let written: Vec<String> = prepared
            .paths()
            .filter(|&path| Some(path) != project.as_deref())
            .map(name)
            .collect();
        let deleted: Vec<String> = prepared.deleted_paths().map(name).collect();
        let saved = prepared.write()?;
        for (verb, paths) in [("Saved in", written), ("Deleted", deleted)] {
            if !paths.is_empty() {
                output::note(format_args!("{verb} {}.", listed(paths, 10)));
            }
        }
        if let Some(path) = project {
            output::note(format_args!(
                "Wrote {}, which keeps what the game's file has no field for.",
                path.display()
            ));
        }
        Ok(saved)
    }
}

/// Change a warrior, and no other byte of its file
#[derive(Args)]
#[command(
    after_help = "Examples:
  tiltyard roster set Rynos --health 120 --offense 35
  tiltyard roster set Wasp --group Swarm --field attack_speed=2.5",
    allow_negative_numbers = true
)]
#[command(group(ArgGroup::new("values").required(true).multiple(true)))]
pub(super) struct Set {
    /// The warrior
    name: String,
    /// 0.001 to 1000000000
    #[arg(long, value_name = "N", group = "values")]
    health: Option<String>,
    /// -1000000 to 1000000, dice or a range
    #[arg(long, value_name = "N", group = "values")]
    defense: Option<String>,
    /// 0 to 1000000, dice such as 2d6+1, or a range such as 4-8
    #[arg(long, value_name = "N", group = "values")]
    offense: Option<String>,
    /// Its group, or "" for none
    #[arg(long, value_name = "G", group = "values")]
    group: Option<String>,
    /// One of the game's own numbers
    #[arg(long, value_name = "NAME=VALUE", group = "values", value_parser = assignment)]
    field: Vec<(String, String)>,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    roster: RosterChoice,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text
        .rsplit_once('=')
        .ok_or("write NAME=VALUE, such as speed=3")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// Add a warrior as a copy of another's text, with a fresh key and id
#[derive(Args)]
#[command(after_help = "Example:\n  tiltyard roster add Halberdier --like Pikeman")]
pub(super) struct Add {
    /// The new warrior
    name: String,
    /// The warrior to copy
    #[arg(long, value_name = "OTHER")]
    like: String,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    roster: RosterChoice,
}

/// Take a warrior out of its file
#[derive(Args)]
#[command(after_help = "Example:\n  tiltyard roster remove Squire")]
pub(super) struct Remove {
    /// The warrior
    name: String,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    roster: RosterChoice,
}

/// One value that `set` changed. `key` is `stat` or `field`, as JSON names it.
struct Change {
    key: &'static str,
    what: String,
    from: Value,
    to: Value,
    /// The change as text, such as `1d8 → 1d8+2`.
    shown: String,
}

pub(super) fn set(arguments: &Set, output: &mut Output) -> Result<(), Failure> {
    let roster = arguments.roster.load()?;
    let index = roster.find(&arguments.name)?;
    let mut changes = roster.changes();
    let mut warrior = roster.warriors[index].clone();
    for (stat, text) in
        Stat::ALL
            .into_iter()
            .zip([&arguments.health, &arguments.defense, &arguments.offense])
    {
        if let Some(text) = text {
            set_stat(&roster, index, &mut warrior, stat, text)?;
        }
    }
    if let Some(group) = &arguments.group {
        let name = (!group.trim().is_empty())
            .then(|| Name::new(group))
            .transpose();
        warrior.group = name.map_err(|error| Diagnostic::of("--group", error))?;
    }
    let mut numbers = Vec::new();
    for (name, text) in &arguments.field {
        let value = decimal(text)
            .filter(|value| value.abs() < 1e15)
            .ok_or_else(|| {
                Diagnostic::new(
                    "--field",
                    format!("{name} {} is not a number of up to 15 digits", quoted(text)),
                    "write it as 3 or 0.25",
                )
            })?;
        let number = roster.own_number(index, name)?;
        match number.stat {
            Some(stat) => set_stat(&roster, index, &mut warrior, stat, text)?,
            None => numbers.push((number, value)),
        }
    }
    let mut made = Vec::new();
    for (place, (number, value)) in numbers.iter().enumerate() {
        let is_overruled = numbers[place + 1..]
            .iter()
            .any(|(later, _)| later.key == number.key);
        if !is_overruled && number.value != Some(*value) {
            warrior.fields.set_number(&number.key, *value);
            made.push(Change {
                key: "field",
                what: number.key.to_string(),
                from: json!(number.value.map(JsonNumber)),
                to: json!(JsonNumber(*value)),
                shown: arrow(number.value, Some(value)),
            });
        }
    }
    changes.kept[index] = Some(warrior);
    let saved = arguments.saving.save(&roster, &changes)?;
    made.splice(
        ..0,
        changes_made(&roster.warriors[index], &saved.warriors[index]),
    );
    report_changes(&saved.warriors[index].name, &made, output)
}

fn set_stat(
    roster: &Roster,
    index: usize,
    warrior: &mut Warrior,
    stat: Stat,
    text: &str,
) -> Result<(), Diagnostic> {
    let flag = format!("--{stat}");
    let value = typed_stat(text, stat).map_err(|fault| Diagnostic::of(&flag, fault))?;
    if warrior.fixed.holds(stat) && value != warrior.stat(stat) {
        let cause = format!(
            "the {stat} of {} is locked, since {}",
            warrior.name,
            roster.why_fixed(index, stat)
        );
        return Err(Diagnostic::new(
            flag,
            cause,
            "change it in a text editor, or set a number that its formula uses with --field",
        ));
    }
    warrior.set_stat(stat, value);
    Ok(())
}

/// Lists the changes to stats and group. `after` is the saved warrior, so formula stats have been recomputed.
fn changes_made(before: &Warrior, after: &Warrior) -> Vec<Change> {
    let has_changed = |&stat: &Stat| before.stat(stat) != after.stat(stat);
    let stat_change = |stat: Stat| Change {
        key: "stat",
        what: stat.to_string(),
        from: json!(before.stat(stat)),
        to: json!(after.stat(stat)),
        shown: arrow(Some(before.stat(stat)), Some(after.stat(stat))),
    };
    let mut changes: Vec<Change> = Stat::ALL
        .into_iter()
        .filter(has_changed)
        .map(stat_change)
        .collect();
    if before.group != after.group {
        changes.push(Change {
            key: "field",
            what: "group".to_owned(),
            from: before.group.as_ref().map(Name::as_str).into(),
            to: after.group.as_ref().map(Name::as_str).into(),
            shown: arrow(before.group.as_ref(), after.group.as_ref()),
        });
    }
    changes
}

fn arrow(from: Option<impl ToString>, to: Option<impl ToString>) -> String {
    let none = || "none".to_owned();
    format!(
        "{} → {}",
        from.map_or_else(none, |from| from.to_string()),
        to.map_or_else(none, |to| to.to_string())
    )
}

fn report_changes(name: &Name, changes: &[Change], output: &mut Output) -> Result<(), Failure> {
    if output.wants_json {
        let as_json = |change: &Change| json!({ "name": name.as_str(), change.key: change.what, "from": change.from, "to": change.to });
        return output.json(&json!({ "changes": changes.iter().map(as_json).collect::<Vec<_>>() }));
    }
    if changes.is_empty() {
        return output.line(format_args!("{name}: nothing changed"));
    }
    for Change { what, shown, .. } in changes {
        output.line(format_args!("{name}: {what} {shown}"))?;
    }
    Ok(())
}

pub(super) fn add(arguments: &Add, output: &mut Output) -> Result<(), Failure> {
    let roster = arguments.roster.load()?;
    let like = roster.find(&arguments.like)?;
    let model = &roster.warriors[like];
    let name = Name::new(&arguments.name)?;
    if roster.warriors.iter().any(|warrior| warrior.name == name) {
        let cause = format!(
            "a warrior in {} is already named {}",
            roster.origin(),
            quoted(name.as_str())
        );
        return Err(Diagnostic::new("", cause, "choose another name").into());
    }
    let mut changes = roster.changes();
    let place = changes.add(
        &roster,
        Warrior {
            name,
            ..model.clone()
        },
        like,
    );
    let saved = arguments.saving.save(&roster, &changes)?;
    // Use the saved name, which may have been adjusted to be a valid id or enum name.
    let added = &saved.warriors[place].name;
    if output.wants_json {
        return output.json(&json!({ "added": added.as_str(), "like": model.name.as_str() }));
    }
    output.line(format_args!("Added {added}, a copy of {}.", model.name))
}

pub(super) fn remove(arguments: &Remove, output: &mut Output) -> Result<(), Failure> {
    let roster = arguments.roster.load()?;
    let index = roster.find(&arguments.name)?;
    let mut changes = roster.changes();
    changes.remove(index);
    arguments.saving.save(&roster, &changes)?;
    let name = &roster.warriors[index].name;
    if output.wants_json {
        return output.json(&json!({ "removed": name.as_str() }));
    }
    output.line(format_args!("Removed {name}."))
}
