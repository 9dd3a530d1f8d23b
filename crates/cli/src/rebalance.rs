//! `tiltyard rebalance`.

use clap::Args;
use serde_json::{Value, json};
use tiltyard_balance::export::Notes;
use tiltyard_balance::siege::SiegeResult;
use tiltyard_balance::{
    Group, Proposal, RebalanceOptions, Refusal, Standings, StatChange, Version, rebalance,
    unknown_rivals,
};
use tiltyard_combat::{FieldKey, Stat, Steps, Thousandths, Warrior};
use tiltyard_files::{Diagnostic, decimal, quoted};
use tiltyard_roster::{Field, Roster};
use tiltyard_util::progress::Progress;
use tiltyard_util::wording::{listed, near_miss, percent};

use crate::diff::print_passage;
use crate::goals::GoalFlags;
use crate::output;
use crate::output::{Failure, Output};
use crate::progress_bar::with_progress_bar;
use crate::roster::Saving;
use crate::roster_choice::{RosterChoice, rank, refuse_doubts};

/// Search for small changes that meet the goals, and break nothing that holds
#[derive(Args)]
#[command(after_help = "Examples:
  tiltyard rebalance
  tiltyard rebalance --fewest --step health=10
  tiltyard rebalance --lock Rynos --lock \"*:defense\" --max-change 30 --write")]
pub(super) struct Arguments {
    #[command(flatten)]
    roster: RosterChoice,
    /// Touch as few warriors as it can, before changing as little as it can
    #[arg(long)]
    fewest: bool,
    /// Make each changed value of this stat a multiple of N, or let this number of the game's own change in such steps
    #[arg(long, value_name = "STAT=N", value_parser = step)]
    step: Vec<Step>,
    /// Change only this group
    #[arg(long, value_name = "G")]
    group: Option<String>,
    /// The most that a stat may change, in percent of its value, or of 10 if it is under 10
    #[arg(long, value_name = "PERCENT", default_value_t = RebalanceOptions::default().max_change)]
    max_change: u32,
    /// Leave a warrior, or one of its stats, as it is; *:STAT locks that stat for all
    #[arg(long, value_name = "NAME[:STAT]")]
    lock: Vec<String>,
    /// Another seed gives another search
    #[arg(long, value_name = "S", default_value_t = RebalanceOptions::default().seed)]
    seed: u64,
    /// Save the changes in the roster's files
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    goals: GoalFlags,
}

#[derive(Clone)]
enum Step {
    Stat(Stat, u32),
    Own(FieldKey, Thousandths),
}

fn step(text: &str) -> Result<Step, String> {
    let (name, step) = text
        .split_once('=')
        .ok_or("write STAT=N, such as health=10 or hit_chance=0.05")?;
    let Some(stat) = Field::stat_named(name) else {
        if let Some(near) = near_miss(name, Stat::ALL.map(Stat::name)) {
            return Err(format!("did you mean {near}?"));
        }
        let step = Steps::of_field(decimal(step), step).map_err(|fault| fault.help)?;
        return Ok(Step::Own(FieldKey::parse(name.trim()), step));
    };
    let limits = Steps::limits(stat);
    let step = step
        .trim()
        .parse()
        .ok()
        .filter(|step| limits.range().contains(step));
    Ok(Step::Stat(
        stat,
        step.ok_or_else(|| format!("use {limits}"))?,
    ))
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let (roster, rules) = arguments.roster.load_with_rules()?;
    if arguments.write {
        roster.check_writable()?;
    }
    let mut warriors = roster.warriors.clone();
    let mut spared = Vec::new();
    for lock in &arguments.lock {
        apply_lock(&roster, &mut warriors, lock)?;
        spared.extend(roster.find(lock));
    }
    let mut goals = arguments.goals.goals(&roster)?;
    for step in arguments.step.iter().cloned() {
        match step {
            Step::Stat(stat, step) => goals.steps.set(stat, step),
            Step::Own(key, step) => {
                goals.field_steps.retain(|(own, _)| *own != key);
                goals.field_steps.push((key, step));
            }
        }
    }
    let mut doubts = roster.doubts_under(&goals);
    let encounters = roster.encounters();
    doubts.append(encounters.doubts);
    for sentence in unknown_rivals(&warriors) {
        doubts.add(|| Diagnostic::new(roster.origin(), sentence, "correct the name, or remove it"));
    }
    let today = rank(&roster, &warriors, &rules, &goals, &encounters.sieges)?;
    refuse_doubts(doubts, "nothing was rebalanced")?;
    let options = RebalanceOptions {
        max_change: arguments.max_change,
        seed: arguments.seed,
        fewest: arguments.fewest,
        spared,
        group: arguments
            .group
            .as_deref()
            .map(|name| find_group(&today, name))
            .transpose()?,
        ..RebalanceOptions::default()
    };
    let proposal = with_progress_bar("Searching", |progress| {
        rebalance(&warriors, &today, &options, progress)
    })
    .map_err(|refusal| match refusal {
        Refusal::Oversize(error) => Diagnostic::of("", error),
        Refusal::Rules(error) => roster.rule_problem(&error),
    })?
    .expect("nothing cancels the search");
    let summary = proposal.summary(&warriors, &today, &options);
    if arguments.write {
        // Start from the roster's own warriors, so that locks from --lock are not saved.
        let mut changes = roster.changes();
        for (warrior, proposed) in changes.kept.iter_mut().flatten().zip(&proposal.warriors) {
            *warrior = Warrior {
                locked: warrior.locked,
                ..proposed.clone()
            };
        }
        arguments.saving.save(&roster, &changes)?;
    }
    if output.wants_json {
        print_json(&proposal, &today, &summary, output)?;
    } else {
        print_changes(&proposal, &today, output)?;
        print_flips_across(
            &proposal,
            Version {
                warriors: &warriors,
                standings: &today,
            },
            output,
        )?;
        summary.iter().try_for_each(|line| output.line(line))?;
    }
    if !proposal.changes.is_empty() && !arguments.write {
        output.flush()?;
        output::note("Nothing was saved: add --write for that.");
    }
    Ok(())
}

/// Finds a group's index by its name (ignoring case) or by its ladder rung.
fn find_group(standings: &Standings, name: &str) -> Result<usize, Diagnostic> {
    let name = name.trim();
    let titles = || standings.groups.iter().map(|group| group.title());
    let by_rung = || {
        let rung: f64 = name.parse().ok()?;
        let is_rung = |group: &Group| {
            let first = group.members[0];
            standings.rungs[first] == Some(rung) && group.name == standings.rung_name(first)
        };
        standings.groups.iter().position(is_rung)
    };
    let found = titles()
        .position(|title| title == name)
        .or_else(|| titles().position(|title| title.to_lowercase() == name.to_lowercase()))
        .or_else(|| {
            standings
                .groups
                .iter()
                .position(|group| name.is_empty() && group.name.is_none())
        })
        .or_else(by_rung);
    found.ok_or_else(|| {
        let help = match near_miss(name, titles()) {
            Some(near) => format!("did you mean {}?", quoted(near)),
            None => format!("the groups are {}", listed(titles().map(quoted), 20)),
        };
        Diagnostic::new(
            "--group",
            format!("no group is named {}", quoted(name)),
            help,
        )
    })
}

fn apply_lock(roster: &Roster, warriors: &mut [Warrior], lock: &str) -> Result<(), Diagnostic> {
    let split = lock
        .rsplit_once(':')
        .and_then(|(name, stat)| Some((name, vec![Field::stat_named(stat)?])));
    let (name, stats) = split.unwrap_or((lock, Stat::ALL.to_vec()));
    let locked = match name {
        "*" => warriors,
        _ => std::slice::from_mut(
            &mut warriors[roster.find(name).map_err(|error| Diagnostic {
                origin: "--lock".into(),
                ..error
            })?],
        ),
    };
    for warrior in locked {
        for &stat in &stats {
            warrior.locked.set(stat, true);
        }
    }
    Ok(())
}

pub(super) fn changes_json(changes: &[StatChange], warriors: &[Warrior]) -> Vec<Value> {
    let as_json = |change: &StatChange| {
        let key = if change.number.stat().is_some() {
            "stat"
        } else {
            "field"
        };
        json!({ "name": warriors[change.warrior].name.as_str(), key: change.number.to_string(), "from": change.from, "to": change.to })
    };
    changes.iter().map(as_json).collect()
}

fn print_json(
    proposal: &Proposal,
    before: &Standings,
    summary: &[String],
    output: &mut Output,
) -> Result<(), Failure> {
    let Proposal {
        changes,
        warriors,
        after,
    } = proposal;
    let name = |index: usize| warriors[index].name.as_str();
    let siege = |(after, before): (&SiegeResult, &SiegeResult)| json!({ "name": after.name(), "survival": after.survival.chance(), "before": before.survival.chance() });
    let scores = (0..warriors.len()).map(|index| json!({ "name": name(index), "before": before.score(index), "after": after.score(index) }));
    output.json(&json!({
        "changes": changes_json(changes, warriors),
        "outside": after.outside(warriors).map(name).collect::<Vec<_>>(),
        "scores": scores.collect::<Vec<_>>(),
        "sieges": after.sieges.iter().zip(&before.sieges).map(siege).collect::<Vec<_>>(),
        "mean_change": proposal.mean_change(),
        "summary": summary,
        "passes": proposal.passes(),
    }))
}

fn print_changes(
    proposal: &Proposal,
    today: &Standings,
    output: &mut Output,
) -> Result<(), Failure> {
    let mut rows = vec![
        [
            "Name",
            today.goals.score.heading(),
            "Health",
            "Defense",
            "Offense",
        ]
        .map(String::from)
        .to_vec(),
    ];
    for (index, warrior) in proposal.warriors.iter().enumerate() {
        let changes = &proposal.changes[proposal
            .changes
            .partition_point(|change| change.warrior < index)..];
        let own = || changes.iter().take_while(|change| change.warrior == index);
        let mut cells = Stat::ALL
            .map(|stat| {
                let change = own().find(|change| change.number.stat() == Some(stat));
                change
                    .map(|change| format!("{} → {}", change.from, change.to))
                    .unwrap_or_default()
            })
            .to_vec();
        let fields = own().filter(|change| change.number.stat().is_none());
        cells.push(
            fields
                .map(StatChange::to_string)
                .collect::<Vec<_>>()
                .join(", "),
        );
        let [before, after] = [today, &proposal.after]
            .map(|standings| percent(standings.score(index).unwrap_or_default(), 0));
        if before != after || cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(
                [warrior.name.to_string(), format!("{before} → {after}")]
                    .into_iter()
                    .chain(cells)
                    .collect(),
            );
        }
    }
    if rows.len() > 1 {
        rows.push(Vec::new());
        output.table("<>>>><", &rows)?;
    }
    Ok(())
}

/// Prints the flipped matchups between different groups. They affect no score, so they are easy to miss.
fn print_flips_across(
    proposal: &Proposal,
    today: Version,
    output: &mut Output,
) -> Result<(), Failure> {
    let proposed = Version {
        warriors: &proposal.warriors,
        standings: &proposal.after,
    };
    let origins: Vec<_> = (0..proposal.warriors.len()).map(Some).collect();
    let flips = Notes::new(today, proposed, &origins, &Progress::default())
        .across_groups(&proposal.warriors);
    if let Some(passage) = flips.filter(|passage| !passage.lines.is_empty()) {
        print_passage(&passage, output)?;
        output.line("")?;
    }
    Ok(())
}
