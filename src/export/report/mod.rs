//! The balance report: one page of HTML that needs no other file, no script and no network.

mod html;
mod matrix;
mod plots;

use std::path::Path;

use self::html::{Page, Text};
use crate::balance::{Finding, Group, Status, Strength, Version, plotted_keys};
use crate::combat::{FieldKey, RuleKind, Stat};
use crate::files::{self, Diagnostic, Expect, check_replaceable};
use crate::wording::{counted, grouped, percent};

/// By this, a later report knows that it may take this one's place.
const MARK: &str = "<meta name=\"generator\" content=\"Tiltyard\">";
const STYLE: &str = include_str!("style.css");
/// Later groups get only their standings, or the page would take long to open.
const MOST_DRAWN_GROUPS: usize = 50;
/// Longer standings scroll within a box.
const LONGEST_OPEN_TABLE: usize = 40;

#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    /// The roster's, without its folders.
    pub name: &'a str,
    pub version: Version<'a>,
    pub findings: &'a [Finding],
    /// Why the verdict may be untrue of the game.
    pub doubts: &'a [String],
}

/// Unless `is_forced`, it replaces only an empty file or an earlier report.
pub(crate) fn write_report(
    path: &Path,
    subject: Subject,
    is_forced: bool,
) -> Result<(), Diagnostic> {
    check_replaceable(path, "html", is_forced, |old| {
        String::from_utf8_lossy(old).contains(MARK)
    })?;
    files::write(path, subject.page().0.as_bytes(), Expect::Anything)
}

impl Subject<'_> {
    fn page(self) -> Page {
        let Version {
            warriors,
            standings,
        } = self.version;
        let statuses = standings.statuses(warriors);
        let name = self.name;
        let mut page = Page::default();
        page.add(format_args!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n{MARK}\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>Balance of {}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<header>\n<div>\n",
            Text(&name)
        ));
        page.element("h1", "", format_args!("Balance of {name}"));
        let groups = counted(standings.groups.len() as u64, "group");
        page.element(
            "p",
            "muted",
            format_args!("{} in {groups}", counted(warriors.len() as u64, "warrior")),
        );
        page.add("</div>\n");
        if !self.doubts.is_empty() {
            page.element("p", "verdict unmet", "The check cannot be made");
        } else if statuses.iter().all(Status::is_met) {
            page.element("p", "verdict met", "The check passes");
        } else {
            page.element("p", "verdict unmet", "The check fails");
        }
        page.add("</header>\n");
        for doubt in self.doubts {
            page.element(
                "p",
                "unmet",
                format_args!("{}.", crate::wording::capitalised(doubt)),
            );
        }
        page.add("<div class=\"columns\">\n");
        self.goals(&mut page, &statuses);
        self.rules(&mut page);
        page.add("</div>\n");
        self.findings(&mut page);
        if standings.looks_across_groups() {
            page.element("h2", "", "Everyone, across groups");
            matrix::add(&mut page, self.version, &standings.overall_ranking());
        }
        let keys = plotted_keys(warriors);
        for (place, group) in standings.groups_by_rung().into_iter().enumerate() {
            let keys = (place < MOST_DRAWN_GROUPS).then_some(&keys[..]);
            self.group(&mut page, &standings.groups[group], keys);
        }
        if standings.groups.len() > MOST_DRAWN_GROUPS {
            page.element(
                "p",
                "muted",
                format_args!("Only the first {MOST_DRAWN_GROUPS} groups have a matrix and plots."),
            );
        }
        page.element(
            "footer",
            "muted",
            format_args!("Made with Tiltyard {}", env!("CARGO_PKG_VERSION")),
        );
        page.add("</body>\n</html>\n");
        page
    }

    fn goals(self, page: &mut Page, statuses: &[Status]) {
        page.add("<section>\n<h2>Goals</h2>\n<table class=\"facts\">\n");
        for status in statuses {
            page.add("<tr>");
            page.element("th", "", status.goal.title());
            page.element("td", "", status.goal.demand(&self.version.standings.goals));
            page.element(
                "td",
                if status.is_met() { "met" } else { "unmet" },
                status.brief(),
            );
            page.add("</tr>\n");
        }
        page.add("</table>\n</section>\n");
    }

    fn rules(self, page: &mut Page) {
        let rules = &self.version.standings.rules;
        page.add("<section>\n<h2>Rules</h2>\n<table class=\"facts\">\n");
        for (about, kind) in [
            ("One blow of a on b", RuleKind::Damage),
            ("Seconds between blows", RuleKind::Interval),
        ] {
            page.add(format_args!(
                "<tr><th>{about}</th><td><code>{}</code></td></tr>\n",
                Text(&rules.rule(kind).text)
            ));
        }
        page.add(format_args!(
            "<tr><th>Called off after</th><td>{} s</td></tr>\n</table>\n",
            grouped(rules.time_limit.into())
        ));
        page.element(
            "p",
            "muted",
            "All blows of one second land together, and nothing is left to chance.",
        );
        page.add("</section>\n");
    }

    fn findings(self, page: &mut Page) {
        page.element("h2", "", "Findings");
        if self.findings.is_empty() {
            return page.element("p", "muted", "None.");
        }
        page.add("<div class=\"cards\">\n");
        for finding in self.findings {
            page.add("<article>");
            page.element("h3", "", &finding.title);
            page.element("p", "muted", &finding.detail);
            page.add("</article>\n");
        }
        page.add("</div>\n");
    }

    /// With the `keys` to plot, it is drawn too.
    fn group(self, page: &mut Page, group: &Group, keys: Option<&[FieldKey]>) {
        let standings = self.version.standings;
        let ranking = standings.ranking(group);
        let is_everyone = standings.groups.len() == 1 && group.name.is_none();
        page.element(
            "h2",
            "",
            if is_everyone {
                "Standings"
            } else {
                group.title()
            },
        );
        let is_long = ranking.len() > LONGEST_OPEN_TABLE;
        page.add(if is_long {
            "<div class=\"scroll long\">"
        } else {
            "<div class=\"scroll\">"
        });
        page.add(
            "<table class=\"standings\">\n<thead><tr><th>Name<th>Health<th>Defense<th>Offense<th>Wins<th>Losses\
             <th>Double KOs<th>Time-outs<th>Score<th><th>Band<th></thead>\n",
        );
        for &index in &ranking {
            self.standing(page, index);
        }
        page.add("</table></div>\n");
        if is_long {
            page.element(
                "p",
                "muted",
                format_args!(
                    "The table scrolls through all {}.",
                    grouped(ranking.len() as u64)
                ),
            );
        }
        if let Some(keys) = keys.filter(|_| ranking.len() > 1) {
            matrix::add(page, self.version, &ranking);
            plots::add(page, self.version, &group.members, keys);
        }
    }

    fn standing(self, page: &mut Page, index: usize) {
        let Version {
            warriors,
            standings,
        } = self.version;
        let warrior = &warriors[index];
        let tally = standings.tallies[index];
        let strength = standings.strength(warriors, index);
        let is_inside = strength == Strength::InBand;
        page.add(if is_inside {
            "<tr>"
        } else {
            "<tr class=\"outside\">"
        });
        page.add(format_args!("<th>{}", Text(&warrior.name)));
        let stats = Stat::ALL.map(|stat| warrior.stats.get(stat));
        for number in stats.into_iter().chain([
            tally.wins,
            tally.losses,
            tally.double_knockouts,
            tally.time_outs,
        ]) {
            page.add(format_args!("<td>{}", grouped(number.into())));
        }
        let score = standings.score(index);
        let band = standings.goals.band_of(warrior);
        page.add(format_args!(
            "<td class=\"score\">{}<td><i style=\"--s:{:.1}%;--l:{}%;--h:{}%\"></i><td>{band}<td class=\"score\">{}\n",
            score.map_or("–".to_owned(), |score| percent(score, 1)),
            score.unwrap_or_default() * 100.0,
            band.low,
            band.high,
            if is_inside { "" } else { strength.word() }
        ));
    }
}
