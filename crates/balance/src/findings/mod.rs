//! What is wrong with a roster, in a designer's words.

mod advice;
mod goals;
mod likeness;
mod sampled;

use std::cell::RefCell;

use tiltyard_combat::{Ladder, Warrior};
use tiltyard_util::wording::{counted, grouped, listed};

pub(super) use self::advice::is_strict_order;
pub use self::advice::{likely_ladder, weakest_first};
use crate::rebalance::FixSearch;
use crate::{Group, RebalanceOptions, Standings, StatChange, Tally};

/// The maximum number of findings listed per kind. One extra finding counts the rest.
const MOST_OF_A_KIND: usize = 5;
const MOST_NAMED: usize = 8;

/// The kinds of finding, in display order. `TooStrong` and `TooWeak` are sorted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    TooHard,
    TooEasy,
    UnusedLadder,
    StrictOrder,
    BrokenCounter,
    Upset,
    TooStrong,
    TooWeak,
    TooManyDraws,
    FightLength,
    Dominated,
    Clones,
    Stalemates,
    ShortFights,
    LongFights,
    CounterCycle,
}

impl Kind {
    fn label(self) -> &'static str {
        match self {
            Self::TooHard => "Too hard",
            Self::TooEasy => "Too easy",
            Self::UnusedLadder => "Perhaps a ladder",
            Self::StrictOrder => "A strict order",
            Self::BrokenCounter => "Broken counter",
            Self::Upset => "Upset",
            Self::TooStrong => "Too strong",
            Self::TooWeak => "Too weak",
            Self::TooManyDraws => "Too many draws",
            Self::FightLength => "Fight length",
            Self::Dominated => "Never worth picking",
            Self::Clones => "Clones",
            Self::Stalemates => "Stalemates",
            Self::ShortFights => "Very short fights",
            Self::LongFights => "Very long fights",
            Self::CounterCycle => "Counter cycle",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: Kind,
    pub title: String,
    pub detail: String,
    /// The roster indices of the warriors involved, the most affected first.
    pub warriors: Vec<usize>,
    /// The smallest change found to one stat that fixes the problem and breaks nothing else.
    pub fix: Option<StatChange>,
    pub offer: Option<Offer>,
}

/// A suggested change to the goals that would resolve a finding.
#[derive(Clone, Debug, PartialEq)]
pub enum Offer {
    Ladder(Ladder),
    MarginScore,
    /// Declare a cycle as intended: each warrior beats the next, and the last beats the first.
    Counters([usize; 3]),
}

/// Lists the roster's problems, worst first. Suggested fixes stay within the limits of `options`.
pub fn findings(
    warriors: &[Warrior],
    standings: &Standings,
    options: &RebalanceOptions,
) -> Vec<Finding> {
    let lab = FindingsContext {
        warriors,
        standings,
        fix_search: RefCell::new(FixSearch::new(warriors, standings, options)),
    };
    let mut found = lab.sieges();
    found.extend(lab.advice());
    found.extend(lab.broken_counters());
    found.extend(lab.upsets());
    found.extend(lab.scores());
    found
        .extend(lab.by_kind([lab.per_group(FindingsContext::draws), lab.fight_lengths()].concat()));
    let sets = lab.comparable_sets();
    found.extend(lab.outclassed(&sets));
    found.extend(lab.clones(&sets));
    found.extend(
        lab.by_kind(
            [
                lab.per_group(FindingsContext::stalemates),
                lab.per_group(FindingsContext::pair_patterns),
            ]
            .concat(),
        ),
    );
    found
}

struct FindingsContext<'a> {
    warriors: &'a [Warrior],
    standings: &'a Standings,
    fix_search: RefCell<FixSearch<'a>>,
}

impl FindingsContext<'_> {
    fn names(&self, indices: &[usize]) -> String {
        listed(
            indices.iter().map(|&index| &self.warriors[index].name),
            MOST_NAMED,
        )
    }

    fn finding(
        &self,
        kind: Kind,
        subject: &str,
        detail: String,
        mut warriors: Vec<usize>,
    ) -> Finding {
        warriors.truncate(MOST_NAMED);
        Finding {
            kind,
            title: format!("{}: {subject}", kind.label()),
            detail,
            warriors,
            fix: None,
            offer: None,
        }
    }

    fn per_group<I: IntoIterator<Item = Finding>>(
        &self,
        look: impl Fn(&Self, &Group) -> I,
    ) -> Vec<Finding> {
        self.standings
            .groups
            .iter()
            .filter(|group| group.members.len() > 1)
            .flat_map(|group| look(self, group))
            .collect()
    }

    /// Describes the first few cases, and counts the others.
    fn capped<T>(
        &self,
        kind: Kind,
        cases: Vec<T>,
        subject: impl Fn(&T) -> usize,
        describe: impl Fn(&T) -> Finding,
    ) -> Vec<Finding> {
        let (shown, hidden) = cases.split_at(cases.len().min(MOST_OF_A_KIND));
        let hidden: Vec<usize> = hidden.iter().map(subject).collect();
        let summary = (!hidden.is_empty()).then(|| {
            self.finding(
                kind,
                &format!("{} more", grouped(hidden.len() as u64)),
                format!("{}.", self.names(&hidden)),
                hidden,
            )
        });
        shown.iter().map(describe).chain(summary).collect()
    }

    /// Sorts findings by kind, and limits how many of each kind are listed.
    fn by_kind(&self, mut found: Vec<Finding>) -> Vec<Finding> {
        found.sort_by_key(|finding| finding.kind);
        let capped = |alike: &[Finding]| {
            self.capped(
                alike[0].kind,
                alike.to_vec(),
                |finding| finding.warriors[0],
                Clone::clone,
            )
        };
        found
            .chunk_by(|a, b| a.kind == b.kind)
            .flat_map(capped)
            .collect()
    }

    /// The group's members for which `count` is worth a mention, highest first.
    fn most(&self, group: &Group, count: impl Fn(Tally) -> f64) -> Vec<usize> {
        let count = |member: usize| count(self.standings.tallies[member]);
        let mut members = group.members.clone();
        members.retain(|&member| count(member) >= 0.001);
        members.sort_by(|&one, &other| count(other).total_cmp(&count(one)));
        members
    }

    fn stalemates(&self, group: &Group) -> Option<Finding> {
        let pairs = self
            .standings
            .pairs_where(group, |tally| tally.time_outs)
            .round() as u64;
        let members = self.most(group, |tally| tally.time_outs);
        let detail = format!(
            "Still undecided after {} s. Most often: {}.",
            self.standings.rules.time_limit,
            self.names(&members)
        );
        (pairs > 0)
            .then(|| self.finding(Kind::Stalemates, &counted(pairs, "pair"), detail, members))
    }
}
