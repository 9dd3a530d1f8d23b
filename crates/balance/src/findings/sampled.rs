//! Findings about a group's pairs and triples. Large groups are sampled.

use tiltyard_combat::Outcome;
use tiltyard_util::wording::counted;

use super::{Finding, FindingsContext, Kind, Offer};
use crate::{Group, Rivals, patterns};

const SAMPLE: usize = 300;
const MOST_CYCLES: usize = 3;
/// Fights up to `SHORT_SECONDS` are reported as very short, and from `LONG_SECONDS` as very long.
const SHORT_SECONDS: u32 = 2;
const LONG_SECONDS: u32 = 120;

/// An evenly spaced sample of at most `SAMPLE` heroes, and as many other members.
pub(super) fn sample(group: &Group) -> Group {
    let spaced = |side: &[usize]| -> Vec<usize> {
        side.iter()
            .copied()
            .step_by(side.len().div_ceil(SAMPLE).max(1))
            .collect()
    };
    let (heroes, others) = group.members.split_at(group.hero_count);
    let heroes = spaced(heroes);
    Group {
        name: group.name.clone(),
        hero_count: heroes.len(),
        members: [heroes, spaced(others)].concat(),
    }
}

/// A fight's length in seconds, and the roster indices of its two warriors.
type Timed = (u32, usize, usize);

impl FindingsContext<'_> {
    pub(super) fn pair_patterns(&self, group: &Group) -> Vec<Finding> {
        let sample = sample(group);
        let rivals = sample.rivals(self.warriors, &self.standings.rules);
        let mut found = Vec::new();
        // Use the built-in length limits only if the designer has set none.
        if self.standings.goals.seconds.is_none() {
            found = self.odd_lengths(&sample, &rivals, sample.members.len() < group.members.len());
        }
        if group.hero_count > 0 {
            return found;
        }
        let cycles = patterns::counter_cycles(&rivals, MOST_CYCLES).into_iter();
        found.extend(
            cycles.filter_map(|cycle| self.cycle(cycle.map(|place| sample.members[place]))),
        );
        found
    }

    fn odd_lengths(&self, group: &Group, rivals: &Rivals, is_sample: bool) -> Vec<Finding> {
        let members = &group.members;
        let mut short: Vec<Timed> = Vec::new();
        let mut long: Vec<Timed> = Vec::new();
        for own in 0..members.len() {
            let later = group.later_opponents(own);
            for (odds, &other) in rivals
                .odds(own, later.clone())
                .into_iter()
                .zip(&members[later])
            {
                match odds
                    .filter(|odds| odds.usual() != Some(Outcome::TimeOut))
                    .map(|odds| odds.seconds)
                {
                    Some(seconds @ ..=SHORT_SECONDS) => short.push((seconds, members[own], other)),
                    Some(seconds @ LONG_SECONDS..) => long.push((seconds, members[own], other)),
                    _ => {}
                }
            }
        }
        let describe = |kind: Kind, count: usize, &(seconds, one, other): &Timed, what: String| {
            let mut subject = counted(count as u64, "pair");
            if is_sample {
                subject += &format!(" in a sample of {} warriors", members.len());
            }
            let detail = format!(
                "{what}, such as {} against {} in {seconds} s.",
                self.warriors[one].name, self.warriors[other].name
            );
            self.finding(kind, &subject, detail, vec![one, other])
        };
        let shortest = short.iter().min().map(|fight| {
            let what = format!("Over within {SHORT_SECONDS} s, before stats can show");
            describe(Kind::ShortFights, short.len(), fight, what)
        });
        let longest = long.iter().max().map(|fight| {
            let what = format!("Grinding on for {LONG_SECONDS} s or more");
            describe(Kind::LongFights, long.len(), fight, what)
        });
        shortest.into_iter().chain(longest).collect()
    }

    /// The finding for a counter cycle, or `None` if the designer has declared all three counters.
    fn cycle(&self, cycle: [usize; 3]) -> Option<Finding> {
        let offer = Offer::Counters(cycle);
        if Offer::links(cycle)
            .iter()
            .all(|&[winner, loser]| self.standings.is_counter(winner, loser))
        {
            return None;
        }
        let [a, b, c] = cycle.map(|index| &self.warriors[index].name);
        let detail =
            format!("{a} beats {b} beats {c} beats {a}. Good for variety, if it is meant.");
        Some(Finding {
            offer: Some(offer),
            ..self.finding(
                Kind::CounterCycle,
                &self.names(&cycle),
                detail,
                cycle.to_vec(),
            )
        })
    }
}

impl Offer {
    /// The three `[winner, loser]` pairs of a cycle.
    pub fn links([a, b, c]: [usize; 3]) -> [[usize; 2]; 3] {
        [[a, b], [b, c], [c, a]]
    }
}
