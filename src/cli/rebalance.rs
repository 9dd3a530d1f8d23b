//! `tiltyard rebalance`.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::balance::percentage;
use super::output::{self, Failure, Output};
use super::roster::Saving;
use super::roster_choice::RosterChoice;
use crate::balance::{Criteria, Proposal, RebalanceOptions, Refusal, StatChange, rebalance};
use crate::combat::{Goals, Percent, Stat, Warrior};
use crate::files::roster::Roster;
use crate::files::{Diagnostic, Field};
use crate::progress::Progress;
use crate::wording::percent;

/// Search for small changes that put every score in its band
#[derive(Args)]
#[command(after_help = "Examples:
  tiltyard rebalance
  tiltyard rebalance --lock Rynos --lock \"*:defense\" --max-change 30 --write")]
pub(super) struct Arguments {
    #[command(flatten)]
    roster: RosterChoice,
    /// Points either side of 50% that a warrior without a target may score [default: the project's, else 10]
    #[arg(long, value_name = "POINTS", value_parser = percentage)]
    band: Option<Percent>,
    /// The most that a stat may change, in percent of its value, or of 10 if it is under 10
    #[arg(long, value_name = "PERCENT", default_value_t = RebalanceOptions::DEFAULT.max_change)]
    max_change: u32,
    /// Leave a warrior, or one of its stats, as it is; *:STAT locks that stat for all
    #[arg(long, value_name = "NAME[:STAT]")]
    lock: Vec<String>,
    /// Another seed gives another search
    #[arg(long, value_name = "S", default_value_t = RebalanceOptions::DEFAULT.seed)]
    seed: u64,
    /// Save the changes in the roster's files
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    saving: Saving,
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let (roster, rules) = arguments.roster.load_with_rules()?;
    if arguments.write {
        roster.check_writable()?;
    }
    let mut warriors = roster.warriors.clone();
    for lock in &arguments.lock {
        apply_lock(&roster, &mut warriors, lock)?;
    }
    let flags = Goals {
        band: arguments.band,
        max_draws: None,
    };
    let criteria = Criteria::DEFAULT.with(roster.goals()).with(flags);
    let options = RebalanceOptions {
        criteria,
        max_change: arguments.max_change,
        seed: arguments.seed,
    };
    let proposal = with_progress_bar(|progress| rebalance(&warriors, &rules, options, progress))
        .map_err(|refusal| match refusal {
            Refusal::Oversize(reason) => {
                Diagnostic::new("", reason, "split the warriors into smaller groups")
            }
            Refusal::Rules(error) => roster.rule_problem(&error),
        })?
        .expect("nothing cancels the search");
    if arguments.write {
        // From the roster's own warriors, so that --lock is not saved.
        let mut changes = roster.changes();
        for (warrior, proposed) in changes.kept.iter_mut().flatten().zip(&proposal.warriors) {
            warrior.stats = proposed.stats;
        }
        arguments.saving.save(&roster, &changes)?;
    }
    if output.wants_json {
        print_json(&proposal, output)
    } else {
        print(&proposal, output)
    }?;
    if !proposal.changes.is_empty() {
        output.flush()?;
        output::note(if arguments.write {
            format!("Saved in {}.", roster.origin())
        } else {
            "Nothing was saved: add --write for that.".to_owned()
        });
    }
    Ok(())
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

/// Shows a bar on a terminal, and nothing elsewhere.
fn with_progress_bar<T: Send>(work: impl FnOnce(&Progress) -> T + Send) -> T {
    let progress = Progress::default();
    let style =
        ProgressStyle::with_template("Searching {bar:30} {pos}%").expect("a valid template");
    let bar = ProgressBar::new(100).with_style(style);
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let bar = &bar;
        let progress = &progress;
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(100))
                == Err(RecvTimeoutError::Timeout)
            {
                bar.set_position((progress.fraction() * 100.0) as u64);
            }
            bar.finish_and_clear();
        });
        let _running = running;
        work(progress)
    })
}

pub(super) fn changes_json(changes: &[StatChange], warriors: &[Warrior]) -> Vec<Value> {
    let as_json = |change: &StatChange| json!({ "name": warriors[change.warrior].name.as_str(), "stat": change.stat.name(), "from": change.from, "to": change.to });
    changes.iter().map(as_json).collect()
}

fn print_json(proposal: &Proposal, output: &mut Output) -> Result<(), Failure> {
    let Proposal {
        changes,
        warriors,
        before,
        after,
    } = proposal;
    let name = |index: usize| warriors[index].name.as_str();
    let scores = (0..warriors.len()).map(|index| json!({ "name": name(index), "before": before.tallies[index].score(), "after": after.tallies[index].score() }));
    output.json(&json!({
        "changes": changes_json(changes, warriors),
        "outside": after.outside(warriors).map(name).collect::<Vec<_>>(),
        "scores": scores.collect::<Vec<_>>(),
        "mean_change": proposal.mean_change(),
        "summary": proposal.summary(),
    }))
}

fn print(proposal: &Proposal, output: &mut Output) -> Result<(), Failure> {
    let mut rows = vec![
        ["Name", "Score", "Health", "Defense", "Offense"]
            .map(String::from)
            .to_vec(),
    ];
    for (index, warrior) in proposal.warriors.iter().enumerate() {
        let changes = &proposal.changes[proposal
            .changes
            .partition_point(|change| change.warrior < index)..];
        let cells = Stat::ALL.map(|stat| {
            let change = changes
                .iter()
                .take(3)
                .find(|change| change.warrior == index && change.stat == stat);
            change
                .map(|change| format!("{} → {}", change.from, change.to))
                .unwrap_or_default()
        });
        let [before, after] = [&proposal.before, &proposal.after]
            .map(|standings| percent(standings.tallies[index].score().unwrap_or_default(), 0));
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
        output.table("<>>>>", &rows)?;
    }
    proposal
        .summary()
        .iter()
        .try_for_each(|line| output.line(line))
}
