//! The current stats during a search, and the effect that one more change would have on the goals.

use std::cmp::Ordering;

use tiltyard_combat::StatBlock;

use super::problem::Problem;
use crate::ending::DuelSummary;
use crate::kernel::LANES;
use crate::rivals::Row;
use crate::{Rivals, Tally};

/// The quality of a state. Lower is better. `Best::is_beaten_by` ranks two, and `penalty` only steers the search.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Measures {
    /// How many requirements that the original roster meets are broken.
    pub violations: i64,
    /// How much of the goals is missed. A warrior outside its band counts as several pairs.
    pub unmet: i64,
    /// How many warriors have been changed.
    pub touched: i64,
    /// The sum of the changes, each as a share of the original stat.
    pub change: f64,
    /// The weighted distance from the goals, which guides a search.
    pub penalty: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Violation {
    /// The warrior at this roster index would be pushed out of its band.
    Band(usize),
    Counter,
    Ladder,
    Draws,
    Seconds,
    Survival,
    /// The rules would fail to evaluate for some pair.
    Rules,
}

/// What each point outside a band, and each pair over a quota, adds to the penalty.
pub(super) struct Weights {
    pub members: Vec<f64>,
    pub quotas: Vec<f64>,
}

impl Weights {
    /// Sets every weight to `weight` divided by the size of its group.
    pub fn fill(&mut self, problem: &Problem, weight: f64) {
        for (own, member) in self.members.iter_mut().zip(&problem.members) {
            *own = weight / problem.group_size(member) as f64;
        }
        self.quotas
            .fill(weight / problem.typical_group_size() as f64);
    }
}

pub(super) struct State<'a> {
    pub problem: &'a Problem<'a>,
    rivals: Rivals<'a>,
    /// The warriors with their original stats, for detecting new upsets. Set only if there is a ladder.
    originals: Option<Rivals<'a>>,
    /// Each member's points from all its duels: 2 for a win, and 1 for a draw.
    pub points: Vec<f64>,
    /// For each quota, how many pairs count against it.
    pub counts: Vec<f64>,
    weights: Weights,
    pub measures: Measures,
    /// How many missed pairs one warrior outside its band counts as.
    pairs_a_warrior: i64,
    /// The member whose duels are cached in `current_duels` and `original_duels`.
    mover: Option<usize>,
    current_duels: Row,
    original_duels: Row,
    trial: Trial,
}

/// The last move that was tried.
struct Trial {
    stats: StatBlock,
    after: Row,
    measures: Measures,
    /// The move's changes to members' points (`gains`) and to quota counts (`shifts`), by index.
    gains: Vec<(usize, f64)>,
    shifts: Vec<(usize, f64)>,
}

impl<'a> State<'a> {
    /// The starting state, with the roster's original stats.
    pub fn new(problem: &'a Problem) -> Self {
        let standings = problem.today;
        let rivals = || Rivals::judging(problem.warriors(), &standings.rules, &standings.goals);
        let originals = problem.has_ladder.then(rivals);
        let rivals = rivals();
        let mut state = Self {
            problem,
            originals,
            points: problem
                .members
                .iter()
                .map(|member| standings.points[member.index])
                .collect(),
            counts: problem.quotas.iter().map(|quota| quota.today).collect(),
            weights: Weights {
                members: vec![0.0; problem.members.len()],
                quotas: vec![0.0; problem.quotas.len()],
            },
            measures: Measures::default(),
            pairs_a_warrior: (problem.typical_group_size() as i64 / 2).max(2),
            mover: None,
            current_duels: rivals.row(),
            original_duels: rivals.row(),
            trial: Trial {
                stats: problem.members[0].original,
                after: rivals.row(),
                measures: Measures::default(),
                gains: Vec::new(),
                shifts: Vec::new(),
            },
            rivals,
        };
        state.measure();
        state
    }

    pub fn with_stats(problem: &'a Problem, stats: &[StatBlock]) -> Self {
        let mut state = Self::new(problem);
        for (member, &stats) in stats.iter().enumerate() {
            if stats != state.stats()[member] {
                state.try_move(member, stats);
                state.keep_move();
            }
        }
        state.measure();
        state
    }

    pub fn stats(&self) -> &[StatBlock] {
        self.rivals.stats()
    }

    /// Roughly the nanoseconds that it has spent on working out new odds.
    pub fn work(&self) -> u64 {
        self.current_duels.work() + self.original_duels.work() + self.trial.after.work()
    }

    pub fn distance(&self, member: usize) -> f64 {
        self.problem.members[member].distance(self.points[member])
    }

    /// Lets `revise` update the weights, given the points and quota counts, then recomputes the measures.
    pub fn revise_weights(&mut self, revise: impl FnOnce(&mut Weights, &[f64], &[f64])) {
        revise(&mut self.weights, &self.points, &self.counts);
        self.measure();
    }

    /// Recomputes the measures from `points` and `counts`, without fighting any duel again.
    fn measure(&mut self) {
        let mut measures = Measures::default();
        for (place, member) in self.problem.members.iter().enumerate() {
            let stats = self.stats()[place];
            measures.touched += i64::from(stats != member.original);
            measures.change += member.change(stats);
            self.rescore(place, 0.0, self.distance(place), &mut measures);
        }
        for (quota, &count) in self.counts.iter().enumerate() {
            self.recount(quota, 0.0, count, &mut measures);
        }
        self.measures = measures;
    }

    /// Updates `measures` for a member whose distance from its band changes from `was` to `now`.
    #[inline]
    fn rescore(&self, member: usize, was: f64, now: f64, measures: &mut Measures) {
        let newly_outside = i64::from(now > 0.0) - i64::from(was > 0.0);
        measures.penalty += self.weights.members[member] * (now - was);
        measures.unmet += newly_outside * self.pairs_a_warrior;
        measures.violations += newly_outside * i64::from(self.problem.members[member].is_protected);
    }

    fn recount(&self, place: usize, was: f64, now: f64, measures: &mut Measures) {
        let quota = self.problem.quotas[place];
        let unmet = |count: f64| {
            if count > quota.allowed {
                self.pairs_a_warrior + (count - quota.allowed).ceil() as i64 - 1
            } else {
                0
            }
        };
        let violations = |count: f64| (count - quota.ceiling).ceil().max(0.0) as i64;
        measures.penalty += self.weights.quotas[place] * (quota.excess(now) - quota.excess(was));
        measures.unmet += unmet(now) - unmet(was);
        measures.violations += violations(now) - violations(was);
    }

    /// The measures if `mover` had these stats. [`Self::keep_move`] then applies the move.
    pub fn try_move(&mut self, mover: usize, stats: StatBlock) -> Measures {
        let member = &self.problem.members[mover];
        let present = self.stats()[mover];
        if self.mover.replace(mover) != Some(mover) {
            self.rivals
                .fight_all(mover, present, &mut self.current_duels);
            if let Some(originals) = &self.originals {
                originals.fight_all(mover, member.original, &mut self.original_duels);
            }
        }
        self.trial.stats = stats;
        self.rivals.fight_all(mover, stats, &mut self.trial.after);
        self.find_effects(mover);

        let mut measures = self.measures;
        measures.touched +=
            i64::from(stats != member.original) - i64::from(present != member.original);
        measures.change += member.change(stats) - member.change(present);
        for &(other, gain) in &self.trial.gains {
            let now = self.problem.members[other].distance(self.points[other] + gain);
            let was = self.distance(other);
            if was != now {
                self.rescore(other, was, now, &mut measures);
            }
        }
        for &(quota, shift) in &self.trial.shifts {
            self.recount(
                quota,
                self.counts[quota],
                self.counts[quota] + shift,
                &mut measures,
            );
        }
        self.trial.measures = measures;
        measures
    }

    /// Computes the trial move's changes to points and quota counts.
    fn find_effects(&mut self, mover: usize) {
        let problem = self.problem;
        let member = &problem.members[mover];
        let group = &problem.groups[member.group];
        let score = problem.today.goals.score;
        let Trial {
            after,
            gains,
            shifts,
            ..
        } = &mut self.trial;
        gains.clear();
        shifts.clear();
        let mut draws = 0;
        let mut off_lengths = 0;
        let mut time_outs = 0;
        let mut undefined = 0;
        let mut upsets = 0;
        let mut new_upsets = 0;
        for_each_difference(&self.current_duels.endings, &after.endings, |other| {
            let was = self.current_duels.ending(other);
            let now = after.ending(other);
            let is_in_group = group.members.contains(&other);
            if is_in_group {
                draws += i64::from(now.is_draw(score)) - i64::from(was.is_draw(score));
                off_lengths += i64::from(now.is_off_length()) - i64::from(was.is_off_length());
                time_outs += i64::from(now == DuelSummary::TIME_OUT)
                    - i64::from(was == DuelSummary::TIME_OUT);
                if after.leads().is_empty() {
                    gains.push((other, f64::from(was.points()) - f64::from(now.points())));
                }
            }
            let must_win =
                member
                    .rung
                    .and_then(|rung| match rung.total_cmp(&problem.members[other].rung?) {
                        Ordering::Greater => Some(true),
                        Ordering::Less => Some(false),
                        Ordering::Equal => None,
                    });
            if let Some(must_win) = must_win {
                let shift = is_missed(now, must_win) - is_missed(was, must_win);
                upsets += shift;
                new_upsets += shift * (1 - is_missed(self.original_duels.ending(other), must_win));
            }
            let is_fought = || {
                is_in_group
                    || must_win.is_some()
                    || member.counters.iter().any(|counter| counter.other == other)
            };
            if (now == DuelSummary::UNDEFINED || was == DuelSummary::UNDEFINED) && is_fought() {
                undefined += if now == DuelSummary::UNDEFINED { 1 } else { -1 };
            }
        });
        let (mut draws, mut time_outs) = (draws as f64, time_outs as f64);
        if !after.tallies().is_empty() {
            let members = group.members.clone();
            let total = |row: &Row, count: &dyn Fn(Tally) -> f64| -> f64 {
                row.tallies()[members.clone()]
                    .iter()
                    .map(|&tally| count(tally))
                    .sum()
            };
            let change = |count: &dyn Fn(Tally) -> f64| {
                total(after, count) - total(&self.current_duels, count)
            };
            draws = change(&|tally| tally.draws_by(score));
            time_outs = change(&|tally| tally.time_outs);
        }
        if !after.leads().is_empty() {
            let (was, now) = (self.current_duels.leads(), after.leads());
            let others = group.members.clone().filter(|&other| other != mover);
            gains.extend(others.map(|other| (other, was[other] - now[other])));
        }
        let given: f64 = gains.iter().map(|(_, gain)| gain).sum();
        gains.push((mover, -given));
        let mut shift = |quota: usize, count: f64| {
            if count != 0.0 {
                shifts.push((quota, count));
            }
        };
        shift(Problem::UNDEFINED, undefined.into());
        shift(Problem::UPSETS, upsets as f64);
        shift(Problem::NEW_UPSETS, new_upsets as f64);
        shift(group.draws, draws);
        shift(group.off_lengths, off_lengths as f64);
        if let Some(quota) = group.time_outs {
            shift(quota, time_outs);
        }
        for counter in &member.counters {
            let was = is_missed(self.current_duels.ending(counter.other), counter.must_win);
            shift(
                counter.quota,
                (is_missed(after.ending(counter.other), counter.must_win) - was) as f64,
            );
        }
    }

    /// The duels of the move that was last tried.
    pub fn tried_duels(&self) -> &Row {
        &self.trial.after
    }

    /// The points of the warrior whose move was last tried.
    pub fn tried_points(&self) -> f64 {
        // `try_move` pushes the mover's own gain last.
        let own = self.trial.gains.last();
        own.map_or(0.0, |&(mover, gain)| self.points[mover] + gain)
    }

    /// A violation that the last tried move would cause, if any.
    pub fn tried_violation(&self) -> Option<Violation> {
        let problem = self.problem;
        let pushed_out = self.trial.gains.iter().find(|&&(other, gain)| {
            let member = &problem.members[other];
            member.is_protected && member.distance(self.points[other] + gain) > 0.0
        });
        if let Some(&(other, _)) = pushed_out {
            return Some(Violation::Band(problem.members[other].index));
        }
        let is_over = |&&(quota, shift): &&(usize, f64)| {
            self.counts[quota] + shift > problem.quotas[quota].ceiling
        };
        let &(quota, _) = self.trial.shifts.iter().find(is_over)?;
        let group = &problem.groups[problem.members[self.mover?].group];
        Some(match quota {
            Problem::UNDEFINED => Violation::Rules,
            Problem::UPSETS | Problem::NEW_UPSETS => Violation::Ladder,
            _ if quota == group.draws => Violation::Draws,
            _ if quota == group.off_lengths || Some(quota) == group.time_outs => Violation::Seconds,
            _ => Violation::Counter,
        })
    }

    /// Applies the last tried move.
    pub fn keep_move(&mut self) {
        let Some(mover) = self.mover else {
            return;
        };
        for &(member, gain) in &self.trial.gains {
            self.points[member] += gain;
        }
        for &(quota, shift) in &self.trial.shifts {
            self.counts[quota] += shift;
        }
        self.measures = self.trial.measures;
        self.rivals.set(mover, self.trial.stats);
        std::mem::swap(&mut self.current_duels, &mut self.trial.after);
    }
}

/// Returns 1 if the duel is not the required win (or loss, if `must_win` is false), and 0 otherwise.
fn is_missed(ending: DuelSummary, must_win: bool) -> i64 {
    i64::from(if must_win {
        !ending.is_win()
    } else {
        !ending.is_loss()
    })
}

/// Calls `visit` with each index where the slices differ. Compares whole vectors, since few entries differ.
#[inline(always)]
fn for_each_difference(one: &[u32], other: &[u32], mut visit: impl FnMut(usize)) {
    let vectors = one
        .as_chunks::<LANES>()
        .0
        .iter()
        .zip(other.as_chunks::<LANES>().0);
    for (vector, (one, other)) in vectors.enumerate() {
        let mut differing = 0_u32;
        for lane in 0..LANES {
            differing |= u32::from(one[lane] != other[lane]) << lane;
        }
        while differing != 0 {
            visit(vector * LANES + differing.trailing_zeros() as usize);
            differing &= differing - 1;
        }
    }
}
