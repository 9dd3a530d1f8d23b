//! `tiltyard diff`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};
use tiltyard_balance::export::{Notes, Passage, rank_older};
use tiltyard_balance::{Comparison, Described, Flips, Standings, Version};
use tiltyard_combat::Warrior;
use tiltyard_roster::{OldRevision, Roster};
use tiltyard_util::progress::Progress;

use crate::goals::GoalFlags;
use crate::output;
use crate::output::{Failure, Output};
use crate::roster_choice::{RosterChoice, rank};

/// Write patch notes: what changed since an older roster, and what that did
#[derive(Args)]
#[command(after_help = "Examples:
  tiltyard diff HEAD
  tiltyard diff old/units.ron --markdown")]
pub(super) struct Arguments {
    /// An older copy of the roster, or a git revision
    old: PathBuf,
    /// Print the notes as Markdown
    #[arg(long)]
    markdown: bool,
    #[command(flatten)]
    roster: RosterChoice,
    #[command(flatten)]
    goals: GoalFlags,
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let (roster, rules) = arguments.roster.load_with_rules()?;
    let goals = arguments.goals.goals(&roster)?;
    let old_revision = roster.old_revision(&arguments.old)?;
    let warriors = &roster.warriors;
    let encounters = roster.encounters();
    output::warn(&encounters.doubts);
    let standings = rank(&roster, warriors, &rules, &goals, &encounters.sieges)?;
    let notes = notes_since(&old_revision, &roster, &standings)?;
    let since = old_revision.name;
    if output.wants_json {
        let mut value = as_json(&notes, warriors);
        let is_in_doubt = !roster.doubts_under(&goals).is_empty() || !encounters.doubts.is_empty();
        value["passed"] = (!is_in_doubt && standings.failures(warriors).is_empty()).into();
        if arguments.markdown {
            value["markdown"] = notes.markdown(warriors, &since).into();
        }
        output.json(&value)
    } else if arguments.markdown {
        output.text(notes.markdown(warriors, &since))
    } else {
        print(&notes, warriors, &arguments.old, output)
    }
}

/// Builds the patch notes from `old_revision` to `roster`, matching warriors by name.
pub(super) fn notes_since(
    old_revision: &OldRevision,
    roster: &Roster,
    standings: &Standings,
) -> Result<Notes, Failure> {
    let warriors = &old_revision.roster.warriors;
    let progress = Progress::default();
    let old_standings = rank_older(
        warriors,
        &old_revision.rules,
        &standings.goals,
        &old_revision.sieges,
        &progress,
    )
    .map_err(|error| {
        let mut problem = roster.rule_problem(&error);
        problem.cause = format!(
            "in the older roster {}, {}",
            old_revision.roster.origin(),
            problem.cause
        );
        problem
    })?;
    let old = Version {
        warriors,
        standings: &old_standings.expect("nothing can cancel this progress"),
    };
    let new = Version {
        warriors: &roster.warriors,
        standings,
    };
    Ok(Notes::new(
        old,
        new,
        &Comparison::match_by_name(old.warriors, new.warriors),
        &progress,
    ))
}

pub(super) fn flips_json(flips: &Flips, warriors: &[Warrior]) -> Vec<Value> {
    let name = |index: usize| warriors[index].name.as_str();
    let flips = flips.listed.iter();
    flips.map(|flip| json!({ "name": name(flip.warrior), "opponent": name(flip.opponent), "was": flip.was, "now": flip.now })).collect()
}

fn as_json(notes: &Notes, warriors: &[Warrior]) -> Value {
    let names = |warriors: &[Warrior]| -> Vec<String> {
        warriors
            .iter()
            .map(|warrior| warrior.name.to_string())
            .collect()
    };
    let sentences =
        |lines: &[Described]| -> Vec<String> { lines.iter().map(Described::to_string).collect() };
    let Comparison {
        within_groups,
        across_groups,
        moves,
    } = &notes.comparison;
    let moved: Vec<Value> = moves.iter().map(|moved| json!({ "name": warriors[moved.warrior].name.as_str(), "from": moved.was, "to": moved.now })).collect();
    json!({
        "changes": notes.changes,
        "added": names(&notes.added),
        "removed": names(&notes.removed),
        "rules": sentences(&notes.rules),
        "flipped": flips_json(within_groups, warriors),
        "flipped_count": within_groups.count,
        "flipped_across": across_groups.as_ref().map(|flips| flips_json(flips, warriors)),
        "flipped_across_count": across_groups.as_ref().map(|flips| flips.count),
        "moved": moved,
        "sieges": notes.sieges,
        "goals": sentences(&notes.goals),
    })
}

fn print(
    notes: &Notes,
    warriors: &[Warrior],
    old: &Path,
    output: &mut Output,
) -> Result<(), Failure> {
    if notes.is_empty() {
        return output.line(format_args!("Nothing has changed since {}.", old.display()));
    }
    for (place, passage) in notes.passages(warriors).iter().enumerate() {
        if place > 0 {
            output.line("")?;
        }
        print_passage(passage, output)?;
    }
    Ok(())
}

pub(super) fn print_passage(passage: &Passage, output: &mut Output) -> Result<(), Failure> {
    output.line(&passage.title)?;
    let lines = passage.lines.iter().map(Described::to_string);
    lines
        .chain(Passage::rest(passage.more))
        .try_for_each(|line| output.line(format_args!("  {line}")))
}
