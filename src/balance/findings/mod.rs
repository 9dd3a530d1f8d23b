//! What is wrong with a roster, in a designer's words.

mod likeness;

use std::cmp::Reverse;

use super::{Group, Rivals, ScoreCurve, Standings, StatChange, Tally, patterns};
use crate::combat::Warrior;
use crate::wording::{counted, grouped, listed, percent};

/// Findings of one kind. The rest are counted in one more.
const MOST_OF_A_KIND: usize = 5;
const MOST_NAMED: usize = 8;
/// Searches over pairs and triples look at no more of a group than this, evenly spread.
const SAMPLE: usize = 300;
/// Fights this short are decided by rounding, and fights this long by patience.
const SHORT_SECONDS: u32 = 2;
const LONG_SECONDS: u32 = 120;

/// In order of how much it matters, but for the first two, which rank together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    TooStrong,
    TooWeak,
    TooManyDraws,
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
            Self::TooStrong => "Too strong",
            Self::TooWeak => "Too weak",
            Self::TooManyDraws => "Too many draws",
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
pub(crate) struct Finding {
    pub kind: Kind,
    pub title: String,
    pub detail: String,
    /// Indices into the roster, the one most concerned first.
    pub warriors: Vec<usize>,
    /// A change of one stat, as small as can be, that puts the warrior in its band.
    pub fix: Option<StatChange>,
}

/// Worst first.
pub(crate) fn findings(warriors: &[Warrior], standings: &Standings) -> Vec<Finding> {
    let lab = Examination {
        warriors,
        standings,
    };
    let mut found = lab.scores();
    found.extend(lab.capped(
        Kind::TooManyDraws,
        lab.per_group(Examination::draws),
        |finding| finding.warriors[0],
        Clone::clone,
    ));
    let sets = lab.comparable_sets();
    found.extend(lab.outclassed(&sets));
    found.extend(lab.clones(&sets));
    let mut rest = lab.per_group(Examination::stalemates);
    rest.extend(lab.per_group(Examination::pair_patterns));
    rest.sort_by_key(|finding| finding.kind);
    for of_a_kind in rest.chunk_by(|a, b| a.kind == b.kind) {
        found.extend(lab.capped(
            of_a_kind[0].kind,
            of_a_kind.to_vec(),
            |finding| finding.warriors[0],
            Clone::clone,
        ));
    }
    found
}

struct Examination<'a> {
    warriors: &'a [Warrior],
    standings: &'a Standings,
}

impl Examination<'_> {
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

    fn scores(&self) -> Vec<Finding> {
        let excesses: Vec<f64> = (0..self.warriors.len())
            .map(|index| self.standings.excess(self.warriors, index).unwrap_or(0.0))
            .collect();
        let excess = |index: usize| excesses[index];
        let worst_first = |a: &usize, b: &usize| excess(*b).abs().total_cmp(&excess(*a).abs());
        let mut outside: Vec<usize> = self.standings.outside(self.warriors).collect();
        outside.sort_by(worst_first);
        let (strong, weak) = outside.into_iter().partition(|&index| excess(index) > 0.0);
        let mut found = Vec::new();
        for (kind, cases) in [(Kind::TooStrong, strong), (Kind::TooWeak, weak)] {
            found.extend(self.capped(
                kind,
                cases,
                |&index| index,
                |&index| self.score(kind, index),
            ));
        }
        found.sort_by(|a, b| worst_first(&a.warriors[0], &b.warriors[0]));
        found
    }

    fn score(&self, kind: Kind, index: usize) -> Finding {
        let warrior = &self.warriors[index];
        let tally = self.standings.tallies[index];
        let criteria = self.standings.criteria;
        let curve = ScoreCurve::new(self.warriors, index, &self.standings.rules);
        let group = curve.group_stats();
        let allowed = criteria.points_allowed(warrior, group.len() - 1);
        let fixes = warrior.all_locks().free_stats().filter_map(|stat| {
            Some(StatChange {
                warrior: index,
                stat,
                from: warrior.stats.get(stat),
                to: curve.nearest_within(stat, &allowed)?,
            })
        });
        let outlier = patterns::outlying_stat(warrior.stats, group, kind == Kind::TooStrong);
        // A stat far from the group's is likely a slip, and so the one to mend, however large the change.
        let rank =
            |fix: &StatChange| (outlier.is_none_or(|(stat, _)| stat != fix.stat), fix.size());
        let fix = fixes.min_by(|a, b| {
            rank(a)
                .partial_cmp(&rank(b))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        let oddity = outlier
            .map(|(stat, usual)| format!(" Its {stat} is far from the group's usual {usual}."))
            .unwrap_or_default();
        let shown = |tally: Tally| percent(tally.score().unwrap_or_default(), 0);
        let cure = match fix {
            Some(fix) => format!(
                "{fix} would make it {}.",
                shown(curve.tally_at(fix.stat, fix.to).unwrap_or_default())
            ),
            None if allowed.is_empty() => {
                format!(
                    "With {}, no score falls in that band.",
                    counted(tally.opponents().into(), "opponent")
                )
            }
            None if self.standings.rules.is_default() => {
                "No change of one unlocked stat mends it.".to_owned()
            }
            None => "No change of one unlocked stat was found that mends it.".to_owned(),
        };
        let detail = format!(
            "Scores {}, and should score {}.{oddity} {cure}",
            shown(tally),
            criteria.band_of(warrior)
        );
        Finding {
            fix,
            ..self.finding(kind, warrior.name.as_str(), detail, vec![index])
        }
    }

    /// The group's members for which `count` is not 0, highest first.
    fn most(&self, group: &Group, count: impl Fn(Tally) -> u32) -> Vec<usize> {
        let count = |member: usize| count(self.standings.tallies[member]);
        let mut members: Vec<usize> = group
            .members
            .iter()
            .copied()
            .filter(|&member| count(member) > 0)
            .collect();
        members.sort_by_key(|&member| Reverse(count(member)));
        members
    }

    fn draws(&self, group: &Group) -> Option<Finding> {
        let detail = self.standings.too_many_draws(group)?;
        let members = self.most(group, Tally::draws);
        Some(self.finding(
            Kind::TooManyDraws,
            group.title(),
            format!("{detail}. Most often: {}.", self.names(&members)),
            members,
        ))
    }

    fn stalemates(&self, group: &Group) -> Option<Finding> {
        let pairs = self.standings.pairs_where(group, |tally| tally.time_outs);
        let members = self.most(group, |tally| tally.time_outs);
        let detail = format!(
            "Still undecided after {} s. Most often: {}.",
            self.standings.rules.time_limit,
            self.names(&members)
        );
        (pairs > 0)
            .then(|| self.finding(Kind::Stalemates, &counted(pairs, "pair"), detail, members))
    }

    fn pair_patterns(&self, group: &Group) -> Vec<Finding> {
        let members: Vec<usize> = group
            .members
            .iter()
            .copied()
            .step_by(group.members.len().div_ceil(SAMPLE))
            .collect();
        let rivals = Rivals::new(
            members.iter().map(|&member| &self.warriors[member]),
            &self.standings.rules,
        );
        let name = |index: usize| &self.warriors[index].name;
        let mut decided = Vec::new();
        for a in 0..members.len() {
            for (seconds, &b) in rivals.lengths_after(a).into_iter().zip(&members[a + 1..]) {
                decided.extend(seconds.map(|seconds| (seconds, members[a], b)));
            }
        }
        let sampled = if members.len() < group.members.len() {
            format!(" in a sample of {} warriors", members.len())
        } else {
            String::new()
        };
        let lengths = |kind: Kind, holds: &dyn Fn(u32) -> bool, what: String| {
            let cases = || decided.iter().filter(|(seconds, ..)| holds(*seconds));
            let &(seconds, a, b) = if kind == Kind::ShortFights {
                cases().min()
            } else {
                cases().max()
            }?;
            let detail = format!(
                "{what}, such as {} against {} in {seconds} s.",
                name(a),
                name(b)
            );
            Some(self.finding(
                kind,
                &(counted(cases().count() as u64, "pair") + &sampled),
                detail,
                vec![a, b],
            ))
        };
        let short = lengths(
            Kind::ShortFights,
            &|seconds| seconds <= SHORT_SECONDS,
            format!("Over within {SHORT_SECONDS} s, before stats can show"),
        );
        let long = lengths(
            Kind::LongFights,
            &|seconds| seconds >= LONG_SECONDS,
            format!("Grinding on for {LONG_SECONDS} s or more"),
        );
        let cycles = patterns::counter_cycles(&rivals, 3)
            .into_iter()
            .map(|cycle| {
                let cycle = cycle.map(|place| members[place]);
                let [a, b, c] = cycle.map(name);
                let detail =
                    format!("{a} beats {b} beats {c} beats {a}. Good for variety, if it is meant.");
                self.finding(
                    Kind::CounterCycle,
                    &self.names(&cycle),
                    detail,
                    cycle.to_vec(),
                )
            });
        short.into_iter().chain(long).chain(cycles).collect()
    }
}
