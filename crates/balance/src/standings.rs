//! The results of a roster's duels, with everything that the goals are checked against.

use std::ops::RangeInclusive;

use tiltyard_combat::{Band, Goals, Name, Percent, RuleError, Rules, Score, Warrior};
use tiltyard_util::progress::Progress;

use crate::groups::rung_name;
use crate::pairs::{Closeness, Counter, Misses};
use crate::siege::SiegeResult;
use crate::{Group, Tally, pairs};

/// The tolerance for rounding error in margins, so that a score exactly at a band's end counts as inside.
const MARGIN_ERROR: f64 = 1e-9;
/// The same where bands lie around the heroes' mean, which is rounded to a hundredth of a percent.
const MEAN_ERROR: f64 = 5.1e-5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    TooWeak,
    InBand,
    TooStrong,
}

impl Strength {
    pub fn word(self) -> &'static str {
        match self {
            Self::TooWeak => "too weak",
            Self::InBand => "in its band",
            Self::TooStrong => "too strong",
        }
    }
}

/// A roster's results under given rules and goals. Per-warrior lists are in roster order.
#[derive(Clone, Debug, PartialEq)]
pub struct Standings {
    pub rules: Rules,
    pub goals: Goals,
    /// Whether any duel rolls anything, so that the tallies are expected values.
    pub has_chance: bool,
    pub groups: Vec<Group>,
    /// For each warrior, the index of its group in `groups`.
    pub group_of: Vec<usize>,
    pub rungs: Vec<Option<f64>>,
    /// Each warrior's results within its group.
    pub tallies: Vec<Tally>,
    /// Each warrior's total points, from 0 to 2 per duel.
    pub(super) points: Vec<f64>,
    /// For each group, the fights that are too short or too long.
    pub off_lengths: Vec<Misses>,
    pub upsets: Misses,
    pub counters: Vec<Counter>,
    /// Empty until [`with_sieges`](Self::with_sieges) plays them, which takes longer than the duels.
    pub sieges: Vec<SiegeResult>,
    /// The score that bands lie around.
    middle: Percent,
}

impl Standings {
    pub fn new(warriors: &[Warrior], rules: &Rules, goals: &Goals) -> Result<Self, RuleError> {
        let standings = Self::unless_cancelled(warriors, rules, goals, &Progress::default())?;
        Ok(standings.expect("nothing can cancel this progress"))
    }

    pub fn unless_cancelled(
        warriors: &[Warrior],
        rules: &Rules,
        goals: &Goals,
        progress: &Progress,
    ) -> Result<Option<Self>, RuleError> {
        rules.check_names(warriors)?;
        let rungs = rungs(warriors, goals)?;
        let groups = Group::all(warriors, goals.ladder.as_ref(), &rungs);
        let mut group_of = vec![0; warriors.len()];
        let mut tallies = vec![Tally::default(); warriors.len()];
        let mut points = vec![0.0; warriors.len()];
        let mut off_lengths = Vec::new();
        for (place, group) in groups.iter().enumerate() {
            let rivals = group.rivals(warriors, rules);
            let results = match group.hero_count {
                0 => rivals.round_robin(progress)?,
                heroes => rivals.heroes_against_rest(heroes, rules, progress)?,
            };
            let Some(results) = results else {
                return Ok(None);
            };
            let closeness = Closeness::of(group, warriors, rules, goals, progress);
            for (own, (&member, tally)) in group.members.iter().zip(results).enumerate() {
                group_of[member] = place;
                tallies[member] = tally;
                let lead = closeness
                    .leads
                    .get(own)
                    .copied()
                    .unwrap_or(tally.wins - tally.losses);
                points[member] = opponents(group, member) as f64 + lead;
            }
            off_lengths.push(closeness.off_lengths);
        }
        let mut standings = Self {
            sieges: Vec::new(),
            middle: Percent::HALF,
            rules: rules.clone(),
            goals: goals.clone(),
            has_chance: warriors.iter().any(|warrior| rules.rolls_for(warrior)),
            upsets: pairs::upsets(warriors, &rungs, rules, progress)?,
            counters: Counter::all(warriors, rules)?,
            groups,
            group_of,
            rungs,
            tallies,
            points,
            off_lengths,
        };
        standings.middle = standings.heroes_mean().unwrap_or(Percent::HALF);
        Ok((!progress.is_cancelled()).then_some(standings))
    }

    /// The roster indices of the heroes.
    pub fn heroes(&self) -> &[usize] {
        self.groups.first().map_or(&[], Group::heroes)
    }

    pub fn has_heroes(&self) -> bool {
        !self.heroes().is_empty()
    }

    fn heroes_mean(&self) -> Option<Percent> {
        let scores = self.heroes().iter().filter_map(|&hero| self.score(hero));
        Percent::new(100.0 * scores.sum::<f64>() / self.heroes().len() as f64)
    }

    /// The scores that a warrior should have. Where there are heroes, a monster has a band only by its own target.
    pub fn band(&self, warriors: &[Warrior], index: usize) -> Option<Band> {
        let warrior = &warriors[index];
        let has_usual = warrior.is_hero || !self.has_heroes();
        warrior.target.or(has_usual.then(|| self.usual_band()))
    }

    /// The band of those with no target of their own.
    pub fn usual_band(&self) -> Band {
        Band::around(self.middle, self.goals.band)
    }

    /// A warrior's score from 0 to 1, or `None` if it has no opponents.
    pub fn score(&self, index: usize) -> Option<f64> {
        score(self.points[index], self.opponents(index))
    }

    /// How many others a warrior is scored against.
    pub fn opponents(&self, index: usize) -> usize {
        opponents(&self.groups[self.group_of[index]], index)
    }

    /// The group's members, best first, with any heroes before the others. Ties are in roster order.
    pub fn ranking(&self, group: &Group) -> Vec<usize> {
        let mut ranking = group.members.clone();
        let (heroes, others) = ranking.split_at_mut(group.hero_count);
        for side in [heroes, others] {
            side.sort_by(|&one, &other| self.points[other].total_cmp(&self.points[one]));
        }
        ranking
    }

    /// Every warrior, ranked within its group, with groups on higher rungs first.
    pub fn overall_ranking(&self) -> Vec<usize> {
        let groups = self.groups_by_rung().into_iter();
        groups
            .flat_map(|group| self.ranking(&self.groups[group]))
            .collect()
    }

    /// The group indices, highest rung first.
    pub fn groups_by_rung(&self) -> Vec<usize> {
        let rung = |group: usize| {
            let rung = self.rungs[self.groups[group].members[0]];
            rung.unwrap_or(f64::NEG_INFINITY)
        };
        let mut order: Vec<usize> = (0..self.groups.len()).collect();
        order.sort_by(|&one, &other| rung(other).total_cmp(&rung(one)));
        order
    }

    /// Whether any goal is about a pair from two groups.
    pub fn looks_across_groups(&self) -> bool {
        let is_across =
            |counter: &Counter| self.group_of[counter.winner] != self.group_of[counter.loser];
        self.groups.len() > 1
            && (self.goals.ladder.is_some() || self.counters.iter().any(is_across))
    }

    /// The name of a warrior's rung, such as `Level 2`.
    pub fn rung_name(&self, index: usize) -> Option<Name> {
        rung_name(self.goals.ladder.as_ref()?, self.rungs[index]?)
    }

    /// The points that put a warrior in its band. Empty if no score does.
    pub(super) fn points_allowed(&self, warriors: &[Warrior], index: usize) -> RangeInclusive<f64> {
        let most = 2 * self.opponents(index) as u64;
        let Some(band) = self.band(warriors, index) else {
            return f64::NEG_INFINITY..=f64::INFINITY;
        };
        match self.goals.score {
            Score::Wins if !self.has_chance && !self.has_heroes() => {
                band.low.ceil_of(most) as f64..=band.high.floor_of(most) as f64
            }
            Score::Wins | Score::Margin => {
                let error = if self.has_heroes() {
                    MEAN_ERROR
                } else {
                    MARGIN_ERROR
                };
                let low = band.low.get() / 100.0 - error;
                let high = band.high.get() / 100.0 + error;
                low * most as f64..=high * most as f64
            }
        }
    }

    /// Percentage points above (+) or below (−) the band, or `None` within it.
    pub fn excess(&self, warriors: &[Warrior], index: usize) -> Option<f64> {
        let score = self.score(index)? * 100.0;
        let band = self.band(warriors, index)?;
        let is_inside = self
            .points_allowed(warriors, index)
            .contains(&self.points[index]);
        (!is_inside).then(|| score - score.clamp(band.low.get(), band.high.get()))
    }

    pub fn strength(&self, warriors: &[Warrior], index: usize) -> Strength {
        match self.excess(warriors, index) {
            None => Strength::InBand,
            Some(excess) if excess > 0.0 => Strength::TooStrong,
            Some(_) => Strength::TooWeak,
        }
    }

    pub fn outside<'a>(&'a self, warriors: &'a [Warrior]) -> impl Iterator<Item = usize> + 'a {
        (0..warriors.len()).filter(|&index| self.excess(warriors, index).is_some())
    }

    /// Totals `count` over a group's tallies and halves it, since each pair is counted by both of its warriors.
    pub fn pairs_where(&self, group: &Group, count: impl Fn(Tally) -> f64) -> f64 {
        let counts = group
            .members
            .iter()
            .map(|&member| count(self.tallies[member]));
        counts.sum::<f64>() / 2.0
    }

    /// The number of pairs in a group that count as draws.
    pub fn draws(&self, group: &Group) -> f64 {
        self.pairs_where(group, |tally| tally.draws_by(self.goals.score))
    }

    pub fn counter(&self, winner: usize, loser: usize) -> Option<Counter> {
        let pair = |counter: &Counter| (counter.winner, counter.loser);
        let place = self.counters.binary_search_by_key(&(winner, loser), pair);
        Some(self.counters[place.ok()?])
    }

    /// Whether `winner` lists `loser` in its `beats`.
    pub fn is_counter(&self, winner: usize, loser: usize) -> bool {
        self.counter(winner, loser).is_some()
    }

    /// Whether `higher` is on a higher rung than `lower`.
    pub fn is_above(&self, higher: usize, lower: usize) -> bool {
        matches!((self.rungs[higher], self.rungs[lower]), (Some(higher), Some(lower)) if higher > lower)
    }
}

fn opponents(group: &Group, index: usize) -> usize {
    match group.hero_count {
        0 => group.members.len() - 1,
        heroes if group.heroes().binary_search(&index).is_ok() => group.members.len() - heroes,
        heroes => heroes,
    }
}

pub(super) fn rungs(warriors: &[Warrior], goals: &Goals) -> Result<Vec<Option<f64>>, RuleError> {
    match &goals.ladder {
        Some(ladder) => ladder.rungs(warriors),
        None => Ok(vec![None; warriors.len()]),
    }
}

/// Converts points to a score from 0 to 1, or `None` if there are no opponents.
pub(super) fn score(points: f64, opponents: usize) -> Option<f64> {
    (opponents > 0).then(|| points / (2 * opponents) as f64)
}
