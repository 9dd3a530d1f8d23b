//! `tiltyard balance`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use serde_json::{Value, json};

use super::output::{self, Failure, Output};
use super::roster_choice::RosterChoice;
use crate::balance::{Comparison, Criteria, Finding, Group, Standings, Verdict, findings};
use crate::combat::{Bout, Goals, Name, Percent, Rules, Warrior};
use crate::files::table::{text_cell, write_matrix};
use crate::files::{Diagnostic, Report};
use crate::progress::Progress;
use crate::wording::{counted, grouped, percent};

/// Rank the roster, and say what is wrong with it
#[derive(Args)]
#[command(after_help = "Examples:
  tiltyard balance
  tiltyard balance --check --band 50 --csv matrix.csv")]
pub(super) struct Arguments {
    #[command(flatten)]
    roster: RosterChoice,
    /// Points either side of 50% that a warrior without a target may score [default: the project's, else 10]
    #[arg(long, value_name = "POINTS", value_parser = percentage)]
    band: Option<Percent>,
    /// Exit 1 if a score is outside its band, or too many pairs draw
    #[arg(long)]
    check: bool,
    /// The percentage of a group's pairs that may draw [default: the project's, else 25]
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    max_draws: Option<Percent>,
    /// List the matchups flipped since this older roster
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,
    /// Write the matchup matrix to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Replace that file if it holds something else
    #[arg(long, requires = "csv")]
    force: bool,
}

pub(super) fn percentage(text: &str) -> Result<Percent, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .and_then(Percent::new)
        .ok_or("use a number from 0 to 100")
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let (mut roster, rules) = arguments.roster.load_with_rules()?;
    let old = arguments
        .against
        .as_ref()
        .map(|path| roster.version_at(path))
        .transpose()?;
    let flags = Goals {
        band: arguments.band,
        max_draws: arguments.max_draws,
    };
    let criteria = Criteria::DEFAULT.with(roster.goals()).with(flags);
    roster.forget_text();
    let warriors = &roster.warriors;
    if arguments.csv.is_some() {
        check_matrix_size(warriors)?;
    }
    let rank = |warriors| {
        Standings::new(warriors, &rules, criteria).map_err(|error| roster.rule_problem(&error))
    };
    let standings = rank(warriors)?;
    if let Some(path) = &arguments.csv {
        export_matrix(path, warriors, &standings.groups, &rules, arguments.force)?;
    }
    let mut comparison = None;
    if let Some(old) = &old {
        let origins = Comparison::match_by_name(&old.warriors, warriors);
        let old_standings = rank(&old.warriors).map_err(|mut error| {
            error.cause = format!("in the older roster {}, {}", old.origin(), error.cause);
            error
        })?;
        let old = (&old.warriors[..], &old_standings);
        comparison = Some(Comparison::new(
            old,
            (warriors, &standings),
            &origins,
            &Progress::default(),
        ));
    }
    let failures = standings.failures(warriors);
    let review = Review {
        findings: findings(warriors, &standings),
        warriors,
        standings,
        comparison,
    };
    let printed = if output.wants_json {
        review.print_json(&failures, output)
    } else {
        review.print(output)
    };
    if arguments.check {
        // A closed pipe must not turn a failed check into a pass.
        let mut report = Report::default();
        for failure in failures {
            report.add(|| Diagnostic::new("the check failed", failure, ""));
        }
        report.into_result()?;
        output::note("The check passed.");
    }
    printed
}

struct Review<'a> {
    warriors: &'a [Warrior],
    standings: Standings,
    findings: Vec<Finding>,
    comparison: Option<Comparison>,
}

/// Not a `json!` value, which for 100,000 warriors would take more memory than all the rest.
#[derive(Serialize)]
struct Standing<'a> {
    name: &'a str,
    group: Option<&'a str>,
    wins: u32,
    losses: u32,
    double_knockouts: u32,
    time_outs: u32,
    score: Option<f64>,
    in_band: bool,
}

#[derive(Serialize)]
struct JsonReview<'a> {
    warriors: Vec<Standing<'a>>,
    findings: Vec<Value>,
    passed: bool,
    #[serde(flatten)]
    comparison: Option<Value>,
}

impl Review<'_> {
    fn print_json(&self, failures: &[String], output: &mut Output) -> Result<(), Failure> {
        let name = |index: usize| self.warriors[index].name.as_str();
        let standing = |index: usize| {
            let tally = self.standings.tallies[index];
            Standing {
                name: name(index),
                group: self.warriors[index].group.as_ref().map(Name::as_str),
                wins: tally.wins,
                losses: tally.losses,
                double_knockouts: tally.double_knockouts,
                time_outs: tally.time_outs,
                score: tally.score(),
                in_band: self.standings.excess(self.warriors, index).is_none(),
            }
        };
        let finding = |finding: &Finding| {
            let names: Vec<_> = finding.warriors.iter().map(|&index| name(index)).collect();
            let fix = super::rebalance::changes_json(finding.fix.as_slice(), self.warriors).pop();
            json!({ "kind": finding.kind, "title": finding.title, "detail": finding.detail, "warriors": names, "fix": fix })
        };
        let comparison = self.comparison.as_ref().map(|comparison| {
            let flips = comparison.flips.iter().map(|flip| json!({ "name": name(flip.warrior), "opponent": name(flip.opponent), "was": flip.was, "now": flip.now }));
            json!({ "flipped": flips.collect::<Vec<_>>(), "flipped_count": comparison.flip_count })
        });
        let warriors = (0..self.warriors.len()).map(standing).collect();
        output.json(&JsonReview {
            warriors,
            findings: self.findings.iter().map(finding).collect(),
            passed: failures.is_empty(),
            comparison,
        })
    }

    fn print(&self, output: &mut Output) -> Result<(), Failure> {
        if self.warriors.is_empty() {
            return output.line("The roster has no warriors.");
        }
        let mut rows = Vec::new();
        for group in &self.standings.groups {
            let title = if self.standings.groups.len() > 1 || group.name.is_some() {
                group.title()
            } else {
                "Name"
            };
            rows.push(
                [
                    title,
                    "Score",
                    "Wins",
                    "Losses",
                    "Double KOs",
                    "Time-outs",
                    "Band",
                ]
                .map(String::from)
                .to_vec(),
            );
            rows.extend(
                self.standings
                    .ranking(group)
                    .into_iter()
                    .map(|index| self.row(index)),
            );
            rows.push(Vec::new());
        }
        output.table("<>>>>><<", &rows)?;
        output.line(if self.findings.is_empty() {
            "No findings."
        } else {
            "Findings"
        })?;
        for Finding { title, detail, .. } in &self.findings {
            output.line(format_args!("  {title}\n    {detail}"))?;
        }
        let Some(comparison) = &self.comparison else {
            return Ok(());
        };
        output.line(format_args!(
            "\n{} flipped",
            counted(comparison.flip_count, "matchup")
        ))?;
        comparison
            .flips
            .iter()
            .try_for_each(|flip| output.line(format_args!("  {}", flip.describe(self.warriors))))?;
        if comparison.flip_count > comparison.flips.len() as u64 {
            output.line(format_args!(
                "  …and {} more",
                grouped(comparison.flip_count - comparison.flips.len() as u64)
            ))?;
        }
        output.line(format_args!(
            "\n{} moved",
            counted(comparison.moves.len() as u64, "score")
        ))?;
        comparison
            .moves
            .iter()
            .try_for_each(|moved| output.line(format_args!("  {}", moved.describe(self.warriors))))
    }

    fn row(&self, index: usize) -> Vec<String> {
        let warrior = &self.warriors[index];
        let tally = self.standings.tallies[index];
        let mut row = vec![
            warrior.name.to_string(),
            tally.score().map_or("–".into(), |score| percent(score, 1)),
        ];
        row.extend(
            [
                tally.wins,
                tally.losses,
                tally.double_knockouts,
                tally.time_outs,
            ]
            .map(|count| count.to_string()),
        );
        row.push(self.standings.criteria.band_of(warrior).to_string());
        row.extend(self.standings.excess(self.warriors, index).map(|excess| {
            if excess > 0.0 {
                "too strong"
            } else {
                "too weak"
            }
            .to_owned()
        }));
        row
    }
}

fn check_matrix_size(warriors: &[Warrior]) -> Result<(), Diagnostic> {
    match Group::all(warriors).iter().find_map(Group::oversize) {
        Some(reason) => Err(Diagnostic::new(
            "--csv",
            reason,
            "split the warriors into smaller groups",
        )),
        None => Ok(()),
    }
}

/// Row against column. Each group is a square of its own, after an empty row.
fn export_matrix(
    path: &Path,
    warriors: &[Warrior],
    groups: &[Group],
    rules: &Rules,
    is_forced: bool,
) -> Result<(), Diagnostic> {
    let cell = |bout: Bout| {
        format!(
            "{} {}",
            Verdict::of_first(bout.outcome()).letter(),
            bout.seconds()
        )
    };
    let name = |&index: &usize| text_cell(warriors[index].name.as_str());
    let squares = groups.iter().map(|group| {
        let size = group.members.len();
        let rivals = group.rivals(warriors, rules);
        let corner = group
            .name
            .as_ref()
            .map_or("name".into(), |name| text_cell(name.as_str()));
        let header = std::iter::once(corner)
            .chain(group.members.iter().map(name))
            .collect();
        let row = move |row: usize| {
            let mut bouts = rivals.bouts(row, 0..size);
            bouts[row] = None;
            let cells = bouts
                .into_iter()
                .map(|bout| bout.map(cell).unwrap_or_default());
            std::iter::once(name(&group.members[row]))
                .chain(cells)
                .collect()
        };
        std::iter::once(header).chain((0..size).map(row))
    });
    let mut names = warriors
        .iter()
        .flat_map(|warrior| std::iter::once(&warrior.name).chain(&warrior.group));
    let is_ascii = names.all(|name| name.as_str().is_ascii());
    write_matrix(path, squares, is_ascii, is_forced)
}
