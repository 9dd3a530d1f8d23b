//! `tiltyard balance`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use serde::Serialize;
use serde_json::{Value, json};
use tiltyard_balance::export::{Passage, Subject, write_matrix, write_report};
use tiltyard_balance::{
    Comparison, Finding, Offer, RebalanceOptions, Standings, Status, Strength, Version, findings,
};
use tiltyard_combat::{Name, Score, Warrior};
use tiltyard_files::table::Delimiter;
use tiltyard_files::{Diagnostic, Report};
use tiltyard_roster::project;
use tiltyard_roster::project::{RulesAndGoals, Section};
use tiltyard_util::JsonNumber;
use tiltyard_util::wording::{counted, expected, percent};

use crate::diff::{flips_json, notes_since};
use crate::goals::GoalFlags;
use crate::output;
use crate::output::{Failure, Output};
use crate::roster_choice::{RosterChoice, rank, refuse_doubts};

/// Rank the roster, and say what is wrong with it
#[derive(Args)]
#[command(after_help = "Examples:
  tiltyard balance
  tiltyard balance --check --band 50 --csv matrix.csv
  tiltyard balance --ladder level --html report.html")]
#[command(group(ArgGroup::new("outputs").multiple(true)))]
pub(super) struct Arguments {
    #[command(flatten)]
    roster: RosterChoice,
    /// Exit 1 unless every goal is met
    #[arg(long)]
    check: bool,
    /// List the matchups flipped since this older roster, or this git revision
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,
    /// Write the matchup matrix to this file
    #[arg(long, value_name = "FILE", group = "outputs")]
    csv: Option<PathBuf>,
    /// Separate the cells with semicolons, as Excel expects where the decimal mark is a comma
    #[arg(long, requires = "csv")]
    semicolons: bool,
    /// Write a report to this file, as one page for a browser
    #[arg(long, value_name = "FILE", group = "outputs")]
    html: Option<PathBuf>,
    /// Replace such a file if it holds something else
    #[arg(long, requires = "outputs")]
    force: bool,
    #[command(flatten)]
    goals: GoalFlags,
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let (mut roster, rules) = arguments.roster.load_with_rules()?;
    let goals = arguments.goals.goals(&roster)?;
    let old_revision = arguments
        .against
        .as_ref()
        .map(|old| roster.old_revision(old))
        .transpose()?;
    let mut doubts = roster.doubts_under(&goals);
    let encounters = roster.encounters();
    if !arguments.check {
        output::warn(&encounters.doubts);
    }
    doubts.append(encounters.doubts);
    roster.forget_text();
    let warriors = &roster.warriors;
    let standings = rank(&roster, warriors, &rules, &goals, &encounters.sieges)?;
    if arguments.check {
        refuse_doubts(doubts.clone(), "nothing was checked")?;
    }
    let notes = old_revision
        .map(|old_revision| notes_since(&old_revision, &roster, &standings))
        .transpose()?;
    let findings = findings(warriors, &standings, &RebalanceOptions::default());
    let version = Version {
        warriors,
        standings: &standings,
    };
    if let Some(path) = &arguments.csv {
        write_matrix(
            path,
            version,
            Delimiter::chosen(arguments.semicolons),
            arguments.force,
        )?;
        output::note(format_args!("Wrote the matrix to {}.", path.display()));
    }
    if let Some(path) = &arguments.html {
        let subject = Subject {
            name: &roster.origin().short_name(),
            doubts: &doubts.causes(),
            is_checked: arguments.check || roster.states_goals() || standings.has_own_goals(),
            version,
            findings: &findings,
        };
        write_report(path, subject, arguments.force)?;
        output::note(format_args!("Wrote the report to {}.", path.display()));
    }
    let failures = standings.failures(warriors);
    let review = Review {
        warriors,
        standings,
        findings,
        comparison: notes.map(|notes| notes.comparison),
    };
    let printed = if output.wants_json {
        review.print_json(failures.is_empty() && doubts.is_empty(), output)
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

/// One warrior's JSON entry. It is a struct because `json!` values use too much memory for 100,000 warriors.
#[derive(Serialize)]
struct Standing<'a> {
    name: &'a str,
    group: Option<&'a str>,
    wins: JsonNumber,
    losses: JsonNumber,
    double_knockouts: JsonNumber,
    time_outs: JsonNumber,
    score: Option<f64>,
    in_band: bool,
}

#[derive(Serialize)]
struct JsonReview<'a> {
    warriors: Vec<Standing<'a>>,
    findings: Vec<Value>,
    goals: Vec<Value>,
    sieges: Vec<Value>,
    passed: bool,
    #[serde(flatten)]
    comparison: Option<Value>,
}

impl Review<'_> {
    fn print_json(&self, passed: bool, output: &mut Output) -> Result<(), Failure> {
        let name = |index: usize| self.warriors[index].name.as_str();
        let standing = |index: usize| {
            let tally = self.standings.tallies[index];
            let group = &self.standings.groups[self.standings.group_of[index]];
            Standing {
                name: name(index),
                group: group
                    .name
                    .as_ref()
                    .or(self.warriors[index].group.as_ref())
                    .map(Name::as_str),
                wins: JsonNumber(tally.wins),
                losses: JsonNumber(tally.losses),
                double_knockouts: JsonNumber(tally.double_knockouts),
                time_outs: JsonNumber(tally.time_outs),
                score: self.standings.score(index),
                in_band: self.standings.excess(self.warriors, index).is_none(),
            }
        };
        let finding = |finding: &Finding| {
            let names: Vec<_> = finding.warriors.iter().map(|&index| name(index)).collect();
            let fix = super::rebalance::changes_json(finding.fix.as_slice(), self.warriors).pop();
            json!({ "kind": finding.kind, "title": finding.title, "detail": finding.detail, "warriors": names, "fix": fix })
        };
        let goal = |status: &Status| json!({ "goal": status.goal, "met": status.is_met(), "misses": status.misses });
        let comparison = self.comparison.as_ref().map(|comparison| {
            let flips = &comparison.within_groups;
            json!({ "flipped": flips_json(flips, self.warriors), "flipped_count": flips.count })
        });
        let warriors = (0..self.warriors.len()).map(standing).collect();
        output.json(&JsonReview {
            warriors,
            findings: self.findings.iter().map(finding).collect(),
            goals: self
                .standings
                .statuses(self.warriors)
                .iter()
                .map(goal)
                .collect(),
            sieges: self
                .standings
                .sieges
                .iter()
                .map(|siege| json!({ "name": siege.name(), "survival": siege.survival.chance() }))
                .collect(),
            passed,
            comparison,
        })
    }

    fn print(&self, output: &mut Output) -> Result<(), Failure> {
        if self.warriors.is_empty() {
            return output.line("The roster has no warriors.");
        }
        let mut rows = Vec::new();
        for group in &self.standings.groups {
            let ranking = self.standings.ranking(group);
            if group.hero_count > 0 {
                let [heroes, monsters] = group.axes(&ranking);
                rows.extend(self.section("Heroes", heroes));
                rows.extend(self.section("Monsters", monsters));
            } else if self.standings.groups.len() > 1 || group.name.is_some() {
                rows.extend(self.section(group.title(), &ranking));
            } else {
                rows.extend(self.section("Name", &ranking));
            }
        }
        output.table("<>>>>><<", &rows)?;
        self.print_sieges(output)?;
        output.line(if self.findings.is_empty() {
            "No findings."
        } else {
            "Findings"
        })?;
        for finding in &self.findings {
            output.line(format_args!("  {}\n    {}", finding.title, finding.detail))?;
            if let Some(goals) = finding.offer.as_ref().and_then(offered_goals) {
                output.line(format_args!(
                    "    For that, put `goals: {goals}` in {}.",
                    project::FILE_NAME
                ))?;
            }
        }
        let Some(comparison) = &self.comparison else {
            return Ok(());
        };
        let flips = &comparison.within_groups;
        output.line(format_args!(
            "\n{} flipped",
            counted(flips.count, "matchup")
        ))?;
        let lines = flips
            .listed
            .iter()
            .map(|flip| flip.describe(self.warriors).to_string());
        for line in lines.chain(Passage::rest(flips.count - flips.listed.len() as u64)) {
            output.line(format_args!("  {line}"))?;
        }
        let moves = comparison.visible_moves();
        output.line(format_args!(
            "\n{} moved",
            counted(moves.len() as u64, "score")
        ))?;
        moves
            .iter()
            .try_for_each(|moved| output.line(format_args!("  {}", moved.describe(self.warriors))))
    }

    fn print_sieges(&self, output: &mut Output) -> Result<(), Failure> {
        if self.standings.sieges.is_empty() {
            return Ok(());
        }
        let mut rows = vec![["Siege", "Gets through", "Goal"].map(String::from).to_vec()];
        for siege in &self.standings.sieges {
            let goal = siege.goal().map(|goal| goal.to_string());
            rows.push(vec![
                siege.name().to_owned(),
                siege.shown(),
                goal.unwrap_or_default(),
            ]);
        }
        rows.push(Vec::new());
        output.table("<><", &rows)
    }

    /// A heading, a row for each of these warriors, and an empty row.
    fn section(&self, title: &str, ranking: &[usize]) -> Vec<Vec<String>> {
        let score = self.standings.goals.score.heading();
        let heading = [
            title,
            score,
            "Wins",
            "Losses",
            "Double KOs",
            "Time-outs",
            "Band",
        ];
        let mut rows = vec![heading.map(String::from).to_vec()];
        rows.extend(ranking.iter().map(|&index| self.row(index)));
        rows.push(Vec::new());
        rows
    }

    fn row(&self, index: usize) -> Vec<String> {
        let warrior = &self.warriors[index];
        let tally = self.standings.tallies[index];
        let mut row = vec![
            warrior.name.to_string(),
            self.standings
                .score(index)
                .map_or("–".into(), |score| percent(score, 1)),
        ];
        row.extend(tally.counts().map(expected));
        row.extend(
            self.standings
                .band(self.warriors, index)
                .map(|band| band.to_string()),
        );
        let strength = self.standings.strength(self.warriors, index);
        if strength != Strength::InBand {
            row.push(strength.word().to_owned());
        }
        row
    }
}

/// Formats the offered goals in project file syntax. `None` if the offer does not change the goals.
fn offered_goals(offer: &Offer) -> Option<String> {
    let mut rules_and_goals = RulesAndGoals::default();
    match offer {
        Offer::Ladder(ladder) => rules_and_goals.goals.ladder = Some(ladder.clone()),
        Offer::MarginScore => rules_and_goals.goals.score = Score::Margin,
        Offer::Counters(_) => return None,
    }
    Some(rules_and_goals.section_since(Section::Goals, &RulesAndGoals::default()))
}
