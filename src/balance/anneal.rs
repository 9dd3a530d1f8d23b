//! The search behind rebalancing: simulated annealing with a weight for each warrior.
//!
//! A warrior that stays outside its band grows heavier until moving it is worth the change, and
//! lighter again once inside. That keeps the search on the edge of the balanced rosters, where
//! the smallest changes lie. The best roster met on the way is the answer.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::Rivals;
use super::rebalance::change_base;
use crate::combat::{Rules, Stat, Stats, Warrior};
use crate::progress::Progress;

/// Independent searches. Fixed, so that the result does not depend on the machine.
const CHAINS: u64 = 2;
const STEPS_PER_WARRIOR: u64 = 400_000;
/// Bounds the time for a roster of any size. A step costs its group's duels and an overhead.
const WORK: u64 = 2_400_000_000;
const STEP_OVERHEAD: u64 = 120;
/// How many times as much a step costs under a formula as under the default rule.
const FORMULA_COST: u64 = 8;
const HOTTEST: f64 = 0.2;
const COLDEST: f64 = 0.005;
/// Moves tried in a row for one warrior, which share the duels of its present stats.
const BURST: u64 = 3;
const HEAVIEST: f64 = 2.0;
/// If no more than this many are left outside, a second search puts them first.
const MOST_STUBBORN: usize = 6;
/// Times that the temperature falls and the weights are revised.
const STAGES: u64 = 600;

pub(super) struct Member {
    pub original: Stats,
    pub ranges: [RangeInclusive<u32>; 3],
    /// The points that are in its band.
    pub allowed: RangeInclusive<u32>,
}

impl Member {
    /// Points between `points` and the band.
    fn distance(&self, points: u32) -> u32 {
        self.allowed
            .start()
            .saturating_sub(points)
            .max(points.saturating_sub(*self.allowed.end()))
    }

    fn change(&self, stats: Stats) -> f64 {
        let share = |stat| {
            f64::from(stats.get(stat).abs_diff(self.original.get(stat)))
                / f64::from(change_base(self.original.get(stat)))
        };
        share(Stat::Health) + share(Stat::Defense) + share(Stat::Offense)
    }
}

/// One group to balance.
pub(super) struct Problem<'a> {
    pub warriors: Vec<&'a Warrior>,
    pub rules: &'a Rules,
    pub members: Vec<Member>,
    pub most_draws: i64,
}

impl Problem<'_> {
    /// The steps that this group gets when `warriors` are searched in all.
    pub fn steps(&self, warriors: usize) -> u64 {
        let size = self.members.len() as u64;
        let cost = if self.rules.is_default() {
            1
        } else {
            FORMULA_COST
        };
        let affordable = WORK / (size + STEP_OVERHEAD) * size / warriors as u64;
        ((STEPS_PER_WARRIOR * size).min(affordable) / cost).max(200 * size)
    }

    /// Why no stats at all could put every member in its band, if counting shows it.
    pub fn obstacle(&self) -> Option<&'static str> {
        let size = self.members.len() as u64;
        let bands = || self.members.iter().map(|member| &member.allowed);
        let total = |end: fn(&RangeInclusive<u32>) -> &u32| {
            bands().map(|band| u64::from(*end(band))).sum::<u64>()
        };
        // An odd number of points takes a draw.
        let needing_a_draw = bands()
            .filter(|band| band.start() == band.end() && band.start() % 2 == 1)
            .count() as i64;
        if bands().any(RangeInclusive::is_empty) {
            Some("with so few opponents, no score falls within it")
        } else if !(total(RangeInclusive::start)..=total(RangeInclusive::end))
            .contains(&(size * (size - 1)))
        {
            Some("a group's scores always average 50%, and these targets do not")
        } else if needing_a_draw > 2 * self.most_draws {
            Some("with so few opponents it takes more draws than are allowed")
        } else {
            None
        }
    }

    pub fn solve(&self, seed: u64, steps: u64, progress: &Progress) -> Vec<Stats> {
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut search = |stubborn: &[usize]| -> Vec<Best> {
            let seeds: Vec<u64> = (0..CHAINS).map(|_| seeds.random()).collect();
            seeds
                .into_par_iter()
                .map(|seed| self.run_chain(seed, steps / CHAINS, stubborn, progress))
                .collect()
        };
        let better = |best: Best, next: Best| if next.rank < best.rank { next } else { best };
        let Some(best) = search(&[]).into_iter().reduce(better) else {
            return Vec::new();
        };
        // To lift one very weak warrior, the whole group may have to move, and it can only while hot.
        let stubborn = State::new(self, best.stats.clone()).members_outside();
        if !(1..=MOST_STUBBORN).contains(&stubborn.len()) || self.obstacle().is_some() {
            return best.stats;
        }
        progress.expect(steps);
        search(&stubborn).into_iter().fold(best, better).stats
    }

    /// The `stubborn` members weigh more than any other from start to end.
    fn run_chain(&self, seed: u64, steps: u64, stubborn: &[usize], progress: &Progress) -> Best {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut state = State::new(
            self,
            self.members.iter().map(|member| member.original).collect(),
        );
        let mut best = Best {
            rank: state.rank(),
            stats: state.stats.clone(),
        };
        let free_stats = |member: &Member| -> Vec<Stat> {
            Stat::ALL
                .into_iter()
                .filter(|&stat| member.ranges[stat as usize].clone().nth(1).is_some())
                .collect()
        };
        let movable: Vec<_> = self
            .members
            .iter()
            .map(free_stats)
            .enumerate()
            .filter(|(_, free)| !free.is_empty())
            .collect();
        for stage in (0..STAGES).take_while(|_| !progress.is_cancelled() && !movable.is_empty()) {
            let temperature = HOTTEST * (COLDEST / HOTTEST).powf(stage as f64 / STAGES as f64);
            for &member in stubborn {
                state.weights[member] = 2.0 * HEAVIEST;
            }
            let mut mover = &movable[0];
            for step in 0..steps / STAGES + 1 {
                if step % BURST == 0 {
                    mover = &movable[random.random_range(0..movable.len())];
                }
                let index = mover.0;
                let stat = mover.1[random.random_range(0..mover.1.len())];
                let stats = state.neighbour(index, stat, &mut random);
                let tolerance = -temperature * random.random::<f64>().ln();
                if state.try_move(index, stats, |trial| trial.cost < tolerance)
                    && state.draws <= self.most_draws
                    && state.rank() < best.rank
                {
                    best.rank = state.rank();
                    best.stats.clone_from(&state.stats);
                }
            }
            state.revise_weights();
            progress.advance(steps / STAGES);
        }
        State::new(self, best.stats).polished(progress)
    }
}

struct Best {
    /// Warriors outside their band, then the total change.
    rank: (i64, f64),
    stats: Vec<Stats>,
}

/// What a move would do.
struct Trial {
    cost: f64,
    outside: i64,
    draws: i64,
}

struct State<'a> {
    problem: &'a Problem<'a>,
    stats: Vec<Stats>,
    opponents: Rivals<'a>,
    points: Vec<u32>,
    /// The cost of each point outside the band.
    weights: Vec<f64>,
    /// The cost of each draw too many.
    draw_weight: f64,
    outside: i64,
    draws: i64,
    change: f64,
    /// The moved warrior's points against each opponent, before and after.
    rows: [Vec<u32>; 2],
    /// Whose present points the first row holds.
    row_owner: Option<usize>,
    /// The opponents whose duel the move turns.
    turned: Vec<usize>,
}

impl<'a> State<'a> {
    fn new(problem: &'a Problem, stats: Vec<Stats>) -> Self {
        let mut opponents = Rivals::new(problem.warriors.iter().copied(), problem.rules);
        for (index, &own) in stats.iter().enumerate() {
            opponents.set(index, own);
        }
        // No move is made that leaves a duel undecided.
        let tally =
            |(index, &own): (usize, &Stats)| opponents.tally(index, own).unwrap_or_default();
        let tallies: Vec<_> = stats.iter().enumerate().map(tally).collect();
        let points: Vec<u32> = tallies.iter().map(|tally| tally.points()).collect();
        let weight = 6.0 / stats.len() as f64;
        Self {
            problem,
            weights: vec![weight; stats.len()],
            draw_weight: weight,
            outside: problem
                .members
                .iter()
                .zip(&points)
                .filter(|(member, points)| member.distance(**points) > 0)
                .count() as i64,
            draws: tallies
                .iter()
                .map(|tally| i64::from(tally.draws()))
                .sum::<i64>()
                / 2,
            change: problem
                .members
                .iter()
                .zip(&stats)
                .map(|(member, &stats)| member.change(stats))
                .sum(),
            rows: [opponents.row(), opponents.row()],
            row_owner: None,
            turned: Vec::new(),
            stats,
            opponents,
            points,
        }
    }

    fn rank(&self) -> (i64, f64) {
        (self.outside, self.change)
    }

    fn members_outside(&self) -> Vec<usize> {
        (0..self.points.len())
            .filter(|&index| self.problem.members[index].distance(self.points[index]) > 0)
            .collect()
    }

    fn neighbour(&self, index: usize, stat: Stat, random: &mut Xoshiro256PlusPlus) -> Stats {
        let member = &self.problem.members[index];
        let shifted = |stats: Stats, stat: Stat, share: f64| {
            let range = &member.ranges[stat as usize];
            let step = (share.abs() * f64::from(range.end() - range.start()))
                .ceil()
                .copysign(share);
            stats.with(
                stat,
                ((f64::from(stats.get(stat)) + step) as u32).clamp(*range.start(), *range.end()),
            )
        };
        // Cubing makes most steps small, and a few span the range.
        let share = random.random_range(-1.0_f64..1.0).powi(3) * 0.8;
        let now = self.stats[index];
        match random.random_range(0..10) {
            0 => now.with(stat, member.original.get(stat)),
            // One stat traded for another keeps the warrior's strength, so it is seldom refused.
            1..=5 => shifted(
                shifted(now, stat, share),
                Stat::ALL[(stat as usize + random.random_range(1..3)) % 3],
                -share * random.random_range(0.0..2.0),
            ),
            _ => shifted(now, stat, share),
        }
    }

    /// Gives a warrior new stats if `accept` agrees.
    fn try_move(
        &mut self,
        index: usize,
        stats: Stats,
        accept: impl FnOnce(&Trial) -> bool,
    ) -> bool {
        if stats == self.stats[index] {
            return false;
        }
        let members = &self.problem.members;
        let [before, after] = &mut self.rows;
        if self.row_owner.replace(index) != Some(index) {
            self.opponents
                .points_against(index, self.stats[index], before);
        }
        if !self.opponents.points_against(index, stats, after) {
            return false;
        }
        self.turned.clear();
        for (chunk, (before, after)) in before
            .as_chunks::<16>()
            .0
            .iter()
            .zip(after.as_chunks::<16>().0)
            .enumerate()
        {
            let mut differing = (0..16).fold(0_u32, |bits, lane| {
                bits | u32::from(before[lane] != after[lane]) << lane
            });
            while differing != 0 {
                self.turned
                    .push(chunk * 16 + differing.trailing_zeros() as usize);
                differing &= differing - 1;
            }
        }
        let change = members[index].change(stats) - members[index].change(self.stats[index]);
        let mut trial = Trial {
            cost: change,
            outside: self.outside,
            draws: self.draws,
        };
        let mut rescore = |member: usize, points: u32| {
            let was = members[member].distance(self.points[member]);
            let now = members[member].distance(points);
            trial.cost += self.weights[member] * (f64::from(now) - f64::from(was));
            trial.outside += i64::from(now > 0) - i64::from(was > 0);
        };
        let mut own_points = self.points[index];
        for &other in &self.turned {
            rescore(other, self.points[other] + before[other] - after[other]);
            own_points = own_points + after[other] - before[other];
            trial.draws += i64::from(after[other] == 1) - i64::from(before[other] == 1);
        }
        rescore(index, own_points);
        let excess = |draws: i64| (draws - self.problem.most_draws).max(0);
        trial.cost += self.draw_weight * (excess(trial.draws) - excess(self.draws)) as f64;
        if !accept(&trial) {
            return false;
        }
        for &other in &self.turned {
            self.points[other] = self.points[other] + before[other] - after[other];
        }
        self.points[index] = own_points;
        self.stats[index] = stats;
        self.outside = trial.outside;
        self.draws = trial.draws;
        self.change += change;
        self.opponents.set(index, stats);
        self.rows.swap(0, 1);
        true
    }

    fn revise_weights(&mut self) {
        let lightest = 0.2 / self.stats.len() as f64;
        let revise = |weight: &mut f64, is_violated: bool, heaviest: f64| {
            *weight = (*weight * if is_violated { 1.08 } else { 0.985 }).clamp(lightest, heaviest);
        };
        for ((weight, member), &points) in self
            .weights
            .iter_mut()
            .zip(&self.problem.members)
            .zip(&self.points)
        {
            revise(weight, member.distance(points) > 0, HEAVIEST);
        }
        // Heavier than any band, since the limit on draws comes first.
        revise(
            &mut self.draw_weight,
            self.draws > self.problem.most_draws,
            20.0,
        );
    }

    /// Takes back as much of each change as it can without losing anything.
    fn polished(mut self, progress: &Progress) -> Best {
        let problem = self.problem;
        let mut improved = true;
        while std::mem::take(&mut improved) && !progress.is_cancelled() {
            for (index, stat) in
                (0..self.stats.len()).flat_map(|index| Stat::ALL.map(|stat| (index, stat)))
            {
                let original = problem.members[index].original.get(stat);
                let mut step = original.abs_diff(self.stats[index].get(stat));
                while step > 0 {
                    let now = self.stats[index].get(stat);
                    let outside = self.outside;
                    let nearer = self.stats[index]
                        .with(stat, original.clamp(now.saturating_sub(step), now + step));
                    if self.try_move(index, nearer, |trial| {
                        trial.outside <= outside && trial.draws <= problem.most_draws
                    }) {
                        improved = true;
                    } else {
                        step /= 2;
                    }
                }
            }
        }
        Best {
            rank: self.rank(),
            stats: self.stats,
        }
    }
}
