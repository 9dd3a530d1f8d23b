//! The balance report: one page of HTML that needs no other file, no script and no network.

mod matrix;
mod plots;

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use tiltyard_combat::{FieldKey, RuleKind, Stat};
use tiltyard_files::{Diagnostic, Expect, check_replaceable};
use tiltyard_util::wording::{counted, expected, grouped, percent};

use super::gauntlet;
use crate::{Finding, Group, Status, Strength, Version, plotted_keys};

/// Identifies a file as a generated report, which a later report may overwrite.
const MARK: &str = "<meta name=\"generator\" content=\"Tiltyard\">";
const STYLE: &str = include_str!("style.css");
/// Groups beyond this many get only a standings table, so that the page opens quickly.
const MOST_DRAWN_GROUPS: usize = 50;
/// A standings table with more rows than this scrolls inside a box.
const LONGEST_OPEN_TABLE: usize = 40;

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The roster's file name, without its folders.
    pub name: &'a str,
    pub version: Version<'a>,
    pub findings: &'a [Finding],
    /// Reasons why the check's result may not apply to the real game.
    pub doubts: &'a [String],
    /// Whether the user has stated goals, or asked for the check. Otherwise nothing is said to fail.
    pub is_checked: bool,
}

/// Writes the HTML report. Unless `is_forced`, it overwrites only an empty file or an earlier report.
pub fn write_report(path: &Path, subject: Subject, is_forced: bool) -> Result<(), Diagnostic> {
    check_replaceable(path, "html", is_forced, |old| {
        String::from_utf8_lossy(old).contains(MARK)
    })?;
    tiltyard_files::write(
        path,
        subject.page().into_string().as_bytes(),
        Expect::Anything,
    )
}

impl Subject<'_> {
    fn page(self) -> Markup {
        let Version {
            warriors,
            standings,
        } = self.version;
        let statuses = standings.statuses(warriors);
        let keys = plotted_keys(warriors);
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    (PreEscaped(MARK))
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { "Balance of " (self.name) }
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    (self.header(&statuses))
                    div.columns { (self.goals(&statuses)) (self.rules()) }
                    (self.sieges())
                    (self.findings())
                    @if standings.looks_across_groups() {
                        h2 { "Everyone, across groups" }
                        @let everyone = standings.overall_ranking();
                        (matrix::matrix(self.version, [&everyone, &everyone]))
                    }
                    @for (place, group) in standings.groups_by_rung().into_iter().enumerate() {
                        (self.group(&standings.groups[group], &keys, place < MOST_DRAWN_GROUPS))
                    }
                    @if standings.groups.len() > MOST_DRAWN_GROUPS {
                        p.muted { "Only the first " (MOST_DRAWN_GROUPS) " groups have a matrix and plots." }
                    }
                    footer.muted { "Made with Tiltyard " (env!("CARGO_PKG_VERSION")) }
                }
            }
        }
    }

    fn header(self, statuses: &[Status]) -> Markup {
        let warriors = counted(self.version.warriors.len() as u64, "warrior");
        let groups = counted(self.version.standings.groups.len() as u64, "group");
        html! {
            header {
                div {
                    h1 { "Balance of " (self.name) }
                    p.muted { (warriors) " in " (groups) }
                }
                @if !self.doubts.is_empty() {
                    p.verdict.unmet { "The check cannot be made" }
                } @else if !self.is_checked {
                    p.verdict { "Observations: no goals are set" }
                } @else if statuses.iter().all(Status::is_met) {
                    p.verdict.met { "The check passes" }
                } @else {
                    p.verdict.unmet { "The check fails" }
                }
            }
            @for doubt in self.doubts {
                p.unmet { (tiltyard_util::wording::capitalised(doubt)) "." }
            }
        }
    }

    fn goals(self, statuses: &[Status]) -> Markup {
        html! {
            section {
                h2 { @if self.is_checked { "Goals" } @else { "Default goals" } }
                table.facts {
                    @for status in statuses {
                        tr {
                            th { (status.goal.title()) }
                            td { (status.goal.demand(self.version.standings)) }
                            td class=(if status.is_met() { "met" } else { "unmet" }) { (status.brief()) }
                        }
                    }
                }
            }
        }
    }

    fn rules(self) -> Markup {
        let rules = &self.version.standings.rules;
        html! {
            section {
                h2 { "Rules" }
                table.facts {
                    @for kind in RuleKind::ALL {
                        @if kind == RuleKind::Damage || !rules.rule(kind).is_default() {
                            tr { th { (kind.title()) } td { code { (rules.rule(kind).text) } } }
                        }
                    }
                    tr { th { "Called off after" } td { (grouped(rules.time_limit.into())) " s" } }
                }
                @if self.version.standings.has_chance {
                    p.muted { "Dice are rolled. The odds are exact, and wins and losses are expected values." }
                } @else {
                    p.muted { "Nothing is left to chance." }
                }
            }
        }
    }

    fn sieges(self) -> Markup {
        let sieges = &self.version.standings.sieges;
        html! {
            @if !sieges.is_empty() {
                h2 { "Sieges" }
                table.facts {
                    @for siege in sieges {
                        tr {
                            th { (siege.name()) }
                            td { (siege.shown()) " get through" }
                            td.muted { @if siege.survival.has_chance { (gauntlet::interval(&siege.survival)) } }
                            td class=(if siege.is_missed() { "unmet" } else { "met" }) {
                                @if let Some(goal) = siege.goal() { "goal " (goal) }
                            }
                        }
                    }
                }
            }
        }
    }

    fn findings(self) -> Markup {
        html! {
            h2 { "Findings" }
            @if self.findings.is_empty() {
                p.muted { "None." }
            }
            div.cards {
                @for finding in self.findings {
                    article { h3 { (finding.title) } p.muted { (finding.detail) } }
                }
            }
        }
    }

    /// Renders a group's standings and, if `is_drawn`, its matrix and a plot for each of `keys`.
    fn group(self, group: &Group, keys: &[FieldKey], is_drawn: bool) -> Markup {
        let titles = [
            "Name",
            "Health",
            "Defense",
            "Offense",
            "Wins",
            "Losses",
            "Double KOs",
            "Time-outs",
            self.version.standings.goals.score.heading(),
            "",
            "Band",
            "",
        ];
        let standings = self.version.standings;
        let ranking = standings.ranking(group);
        let is_everyone = standings.groups.len() == 1 && group.name.is_none();
        let is_long = ranking.len() > LONGEST_OPEN_TABLE;
        html! {
            h2 { (if is_everyone { "Standings" } else { group.title() }) }
            div.scroll.long[is_long] {
                table.standings {
                    thead { tr { @for title in titles { th { (title) } } } }
                    @for &index in &ranking { (self.standing(index)) }
                }
            }
            @if is_long {
                p.muted { "The table scrolls through all " (grouped(ranking.len() as u64)) "." }
            }
            @if is_drawn && group.pairs() > 0 {
                (matrix::matrix(self.version, group.axes(&ranking)))
                (plots::plots(self.version, &group.members, keys))
            }
        }
    }

    fn standing(self, index: usize) -> Markup {
        let Version {
            warriors,
            standings,
        } = self.version;
        let warrior = &warriors[index];
        let counts = standings.tallies[index].counts();
        let strength = standings.strength(warriors, index);
        let is_outside = strength != Strength::InBand;
        let score = standings.score(index);
        let band = standings.band(warriors, index);
        let [low, high] = band.map_or([0.0; 2], |band| [band.low.get(), band.high.get()]);
        let bar = format!(
            "--s:{:.1}%;--l:{low}%;--h:{high}%",
            score.unwrap_or_default() * 100.0
        );
        html! {
            tr class=[is_outside.then_some("outside")] {
                th { (warrior.name) }
                @for stat in Stat::ALL { td { (warrior.stat(stat).grouped()) } }
                @for count in counts { td { (expected(count)) } }
                td.score { (score.map_or("–".to_owned(), |score| percent(score, 1))) }
                td { i style=(bar) {} }
                td { @if let Some(band) = band { (band) } }
                td.score { @if is_outside { (strength.word()) } }
            }
        }
    }
}
