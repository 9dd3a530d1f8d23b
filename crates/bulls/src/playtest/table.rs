//! The report in words, and as a table for a spreadsheet.

use std::path::Path;

use tiltyard_files::table::{Delimiter, csv_text, for_spreadsheet, text_cell};
use tiltyard_files::{Diagnostic, Expect, Source, check_replaceable};
use tiltyard_util::wording::{counted, percent};

use super::{Matchup, Measure, Playtest, Record, RuleSet};

const TITLES: [&str; 21] = [
    "player",
    "opponent",
    "rules",
    "games",
    "unfinished",
    "rounds",
    "rounds_won",
    "rounds_tied",
    "win_rate",
    "win_rate_low",
    "win_rate_high",
    "dead_heats",
    "turn_limits",
    "guesses",
    "slips",
    "hints",
    "found_with",
    "not_found",
    "seconds_lower_quartile",
    "seconds_median",
    "seconds_upper_quartile",
];

impl Playtest {
    pub fn summary(&self) -> String {
        let share = |count: u64| percent(count as f64 / self.rounds.max(1) as f64, 0);
        format!(
            "{} and {}. Dead heats decided {} ({}), and the turn limit {} ({}).",
            counted(self.games, "game"),
            counted(self.rounds, "round"),
            self.dead_heats,
            share(self.dead_heats),
            self.turn_limits,
            share(self.turn_limits),
        )
    }

    /// Writes the report as CSV, with one row for each matchup.
    pub fn write_csv(
        &self,
        path: &Path,
        delimiter: Delimiter,
        is_forced: bool,
    ) -> Result<(), Diagnostic> {
        let rows = self
            .matchups
            .iter()
            .map(|(matchup, record)| row(matchup, record));
        write_table(path, &TITLES, rows.collect(), delimiter, is_forced)
    }

    /// A table with a column for each set of rules, under a row of their names.
    pub fn side_by_side(&self) -> Vec<Vec<String>> {
        let row = |title: &str, cell: &dyn Fn(&RuleSet) -> String| {
            let cells = self.rule_sets.iter().map(cell);
            [title.to_owned()].into_iter().chain(cells).collect()
        };
        let mut rows = vec![
            row("Rules", &|set| set.name.clone()),
            row("Games", &|set| set.games.to_string()),
        ];
        for measure in Measure::ALL {
            if self.rule_sets.iter().any(|set| set.mean(measure).is_some()) {
                rows.push(row(measure.title(), &|set| set.shown(measure)));
            }
        }
        rows
    }

    /// A sentence for each set of rules but the most played, which it is compared with.
    pub fn comparisons(&self) -> Vec<String> {
        match &self.rule_sets[..] {
            [usual, others @ ..] => others.iter().map(|set| set.compared_with(usual)).collect(),
            [] => Vec::new(),
        }
    }
}

/// Writes a CSV file. Unless `is_forced`, it replaces only a table with the same titles.
pub(super) fn write_table(
    path: &Path,
    titles: &[&str],
    rows: Vec<Vec<String>>,
    delimiter: Delimiter,
    is_forced: bool,
) -> Result<(), Diagnostic> {
    check_replaceable(path, "csv", is_forced, |old| {
        Source::decode(path, old).is_ok_and(|old| {
            let header = old.text.lines().next().unwrap_or_default();
            header.split([',', ';']).eq(titles.iter().copied())
        })
    })?;
    let titles = titles.iter().map(|&title| title.to_owned()).collect();
    let text = csv_text([titles].into_iter().chain(rows), delimiter);
    tiltyard_files::write(path, &for_spreadsheet(&text), Expect::Anything)
}

impl Record {
    /// Formats `found_with`. "2 with 4, 1 with 6" means that two rounds took 4 guesses and one took 6.
    pub fn found_with_in_words(&self) -> String {
        let groups = self
            .found_with
            .iter()
            .zip(1..)
            .filter(|(rounds, _)| **rounds > 0);
        let phrases: Vec<_> = groups
            .map(|(rounds, guesses): (_, u32)| format!("{rounds} with {guesses}"))
            .collect();
        phrases.join(", ")
    }

    /// Three summary lines for the report: results, guesses, and how rounds ended.
    pub fn facts(&self) -> [String; 3] {
        let mut games = counted(self.games, "game");
        if self.unfinished > 0 {
            games += &format!(" ({} unfinished)", self.unfinished);
        }
        let won = if self.rounds == 0 {
            "no round decided".to_owned()
        } else if self.rounds_tied > 0 {
            format!(
                "won {} and tied {} of {}: {} with a tie as half",
                self.rounds_won,
                self.rounds_tied,
                counted(self.rounds, "round"),
                self.round_rate()
            )
        } else {
            format!(
                "won {} of {}: {}",
                self.rounds_won,
                counted(self.rounds, "round"),
                self.round_rate()
            )
        };
        let noun = if self.guesses == 1 {
            "guess"
        } else {
            "guesses"
        };
        [
            format!("{games}, {won}"),
            format!(
                "{} {noun}, {}, {}",
                self.guesses,
                match self.probes {
                    0 => counted(self.slips, "slip"),
                    probes => format!(
                        "{} ({})",
                        counted(self.slips, "slip"),
                        counted(probes, "good probe")
                    ),
                },
                counted(self.hints, "hint")
            ),
            format!(
                "{}, {} at the turn limit",
                counted(self.dead_heats, "dead heat"),
                counted(self.turn_limits, "round")
            ),
        ]
    }
}

fn row(matchup: &Matchup, record: &Record) -> Vec<String> {
    let rate = record.round_rate();
    let rates = [rate.rate, rate.low, rate.high]
        .map(|share| (record.rounds > 0).then(|| format!("{share:.3}")));
    let spread = record.seconds_spread();
    let quartiles = [1, 2, 3].map(|place| spread.map(|spread| format!("{:.1}", spread[place])));
    let counts = |counts: [u64; 5]| counts.map(|count| count.to_string());

    let mut cells = vec![
        text_cell(&matchup.player),
        text_cell(&matchup.opponent),
        matchup.rules.to_string(),
    ];
    cells.extend(counts([
        record.games,
        record.unfinished,
        record.rounds,
        record.rounds_won,
        record.rounds_tied,
    ]));
    cells.extend(rates.map(Option::unwrap_or_default));
    cells.extend(counts([
        record.dead_heats,
        record.turn_limits,
        record.guesses,
        record.slips,
        record.hints,
    ]));
    cells.push(record.found_with_in_words());
    cells.push(record.not_found().to_string());
    cells.extend(quartiles.map(Option::unwrap_or_default));
    cells
}
