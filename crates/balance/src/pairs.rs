//! Checks the goals that concern single pairs: margins, fight lengths, ladder rungs and counters.

use std::collections::HashMap;

use rayon::prelude::*;
use tiltyard_combat::{Goals, RuleError, Rules, Warrior};
use tiltyard_util::progress::Progress;

use crate::ending::DuelSummary;
use crate::rivals::Row;
use crate::{Group, Rivals, Verdict};

const MOST_EXAMPLES: usize = 200;
/// The maximum number of examples per warrior, so that one warrior does not supply them all.
const EXAMPLES_A_ROW: usize = 6;
/// Fewer rows than this are not worth another thread.
const LEAST_ROWS: usize = 64;

/// The pairs that miss a goal.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Misses {
    pub count: u64,
    /// The number of pairs that the goal applies to.
    pub pairs: u64,
    /// The first pairs that miss the goal, as indices into the roster.
    pub examples: Vec<[usize; 2]>,
}

impl Misses {
    fn note(&mut self, mut missed: impl Iterator<Item = [usize; 2]>) {
        let known = self.examples.len();
        let room = EXAMPLES_A_ROW.min(MOST_EXAMPLES - known);
        self.examples.extend(missed.by_ref().take(room));
        self.count += (self.examples.len() - known + missed.count()) as u64;
    }

    fn join(&mut self, later: Self) {
        self.count += later.count;
        self.pairs += later.pairs;
        self.examples.extend(later.examples);
        self.examples.truncate(MOST_EXAMPLES);
    }
}

/// One warrior is meant to defeat another. Both are indices into the roster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub winner: usize,
    pub loser: usize,
    /// The actual result, from `winner`'s point of view.
    pub verdict: Verdict,
}

impl Counter {
    /// Every declared counter, in roster order. Unknown names and a warrior's own name are skipped.
    pub(super) fn all(warriors: &[Warrior], rules: &Rules) -> Result<Vec<Self>, RuleError> {
        if warriors.iter().all(|warrior| warrior.beats.is_empty()) {
            return Ok(Vec::new());
        }
        let places: HashMap<_, _> = warriors
            .iter()
            .map(|warrior| &warrior.name)
            .zip(0..)
            .collect();
        let mut counters = Vec::new();
        for (winner, warrior) in warriors.iter().enumerate() {
            let named = warrior
                .beats
                .iter()
                .filter_map(|name| places.get(name).copied());
            let mut losers: Vec<usize> = named.filter(|&loser| loser != winner).collect();
            losers.sort_unstable();
            losers.dedup();
            for loser in losers {
                let verdict = Verdict::of_odds(&rules.odds(warrior, &warriors[loser])?);
                counters.push(Self {
                    winner,
                    loser,
                    verdict,
                });
            }
        }
        Ok(counters)
    }

    pub fn holds(self) -> bool {
        self.verdict == Verdict::Win
    }
}

/// The margins and fight lengths of a group's duels.
#[derive(Default)]
pub(super) struct Closeness {
    /// For each member, its points less 1 in each duel, summed. Empty if its tally tells its points.
    pub leads: Vec<f64>,
    pub off_lengths: Misses,
}

impl Closeness {
    /// Measures a group's duels. The rules must evaluate without error for every pair.
    pub fn of(
        group: &Group,
        warriors: &[Warrior],
        rules: &Rules,
        goals: &Goals,
        progress: &Progress,
    ) -> Self {
        if !goals.look_past_wins() {
            return Self::default();
        }
        let rivals = Rivals::judging(group.warriors(warriors), rules, goals);
        let members = &group.members;
        let start = || {
            let row = rivals.row();
            let sums = Self {
                leads: vec![0.0; row.leads().len()],
                off_lengths: Misses::default(),
            };
            (sums, row)
        };
        let add_row = |(mut sums, mut row): (Self, Row), own: usize| {
            let later = group.later_opponents(own);
            rivals.fight(own, rivals.stats()[own], later.clone(), &mut row);
            if let Some(leads) = row.leads().get(later.clone()) {
                sums.leads[own] += leads.iter().sum::<f64>();
                for (sum, lead) in sums.leads[later.clone()].iter_mut().zip(leads) {
                    *sum -= lead;
                }
            }
            if goals.seconds.is_some() {
                sums.off_lengths.pairs += later.len() as u64;
                let missed = later.filter(|&other| row.ending(other).is_off_length());
                sums.off_lengths
                    .note(missed.map(|other| [members[own], members[other]]));
            }
            (sums, row)
        };
        rows(group.axes(members)[0].len(), progress)
            .fold(start, add_row)
            .map(|(sums, _)| sums)
            .reduce_with(Self::joined)
            .unwrap_or_default()
    }

    fn joined(mut self, later: Self) -> Self {
        for (sum, lead) in self.leads.iter_mut().zip(later.leads) {
            *sum += lead;
        }
        self.off_lengths.join(later.off_lengths);
        self
    }
}

/// The pairs in which a warrior fails to defeat one on a lower rung. Each pair lists the higher one first.
pub(super) fn upsets(
    warriors: &[Warrior],
    rungs: &[Option<f64>],
    rules: &Rules,
    progress: &Progress,
) -> Result<Misses, RuleError> {
    let placed = |(index, rung): (usize, &Option<f64>)| Some((index, (*rung)?));
    let mut climbers: Vec<(usize, f64)> = rungs.iter().enumerate().filter_map(placed).collect();
    climbers.sort_by(|(_, one), (_, other)| one.total_cmp(other));
    let rivals = Rivals::new(climbers.iter().map(|&(index, _)| &warriors[index]), rules);
    let add_row = |(mut misses, mut row): (Misses, Row), own: usize| {
        let (higher, rung) = climbers[own];
        let below = 0..climbers.partition_point(|&(_, other)| other < rung);
        rivals.fight(own, rivals.stats()[own], below.clone(), &mut row);
        misses.pairs += below.len() as u64;
        if let Some(other) = below
            .clone()
            .find(|&other| row.ending(other) == DuelSummary::UNDEFINED)
        {
            rules.odds(&warriors[higher], &warriors[climbers[other].0])?;
        }
        let missed = below.filter(|&other| !row.ending(other).is_win());
        misses.note(missed.map(|other| [higher, climbers[other].0]));
        Ok((misses, row))
    };
    let parts: Vec<Result<_, RuleError>> = rows(climbers.len(), progress)
        .try_fold(|| (Misses::default(), rivals.row()), add_row)
        .collect();
    let mut all = Misses::default();
    for part in parts {
        all.join(part?.0);
    }
    Ok(all)
}

fn rows(count: usize, progress: &Progress) -> impl ParallelIterator<Item = usize> {
    let rows = (0..count).into_par_iter().with_min_len(LEAST_ROWS);
    rows.filter(|_| !progress.is_cancelled())
}
