//! Which runs are made for a problem, and how long they are. That depends on nothing but the problem.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::RebalanceOptions;
use super::anneal::{Manner, Run, Temper};
use super::dial::Way;
use super::lone::best_lone_change;
use super::problem::{Member, Problem};
use super::state::{Measures, State};
use crate::balance::Rivals;
use crate::combat::{Stat, Stats};
use crate::progress::Progress;

/// A run's steps for each mover and each pair of members, until [`WORK`] bounds them.
const STEPS_A_PAIR: u64 = 250;
const LEAST_STEPS: u64 = 60_000;
const LEAST_STEPS_A_MOVER: u64 = 200;
/// Bounds the time of a run. A step costs its duels and an overhead.
const WORK: u64 = 1_000_000_000;
const STEP_OVERHEAD: u64 = 120;
/// How many times as much a duel costs outside the default kernel.
const FORMULA_COST: u64 = 6;
/// How far a last run is cooler than the others from its start.
const REHEAT: f64 = 0.3;
/// And how far hotter a run is that must find a wholly other arrangement, such as a cycle among clones.
const OVERHEAT: f64 = 5.0;
/// What touching a warrior costs, against a change of 1 for doubling a stat.
const TOUCH_COSTS: [f64; 2] = [0.6, 1.5];
const MOST_LONE_CHANGES: usize = 4;
const MOST_ELIMINATIONS: usize = 8;
/// If no more than this many are left outside, the next runs put them first.
const MOST_STUBBORN: usize = 6;

/// The best stats so far that break nothing.
#[derive(Clone)]
pub(super) struct Best {
    pub stats: Vec<Stats>,
    pub measures: Measures,
    wants_fewest: bool,
}

impl Best {
    pub fn new(today: &State, wants_fewest: bool) -> Self {
        Self {
            stats: today.stats().to_vec(),
            measures: today.measures,
            wants_fewest,
        }
    }

    pub fn is_beaten_by(&self, other: Measures) -> bool {
        let rank = |measures: Measures| {
            let touched = if self.wants_fewest {
                measures.touched
            } else {
                0
            };
            (measures.breaches, measures.unmet, touched, measures.change)
        };
        rank(other) < rank(self.measures)
    }

    pub fn consider(&mut self, state: &State) {
        if self.is_beaten_by(state.measures) {
            self.measures = state.measures;
            self.stats.copy_from_slice(state.stats());
        }
    }

    pub fn or(self, other: Self) -> Self {
        if self.is_beaten_by(other.measures) {
            other
        } else {
            self
        }
    }
}

/// Counts one problem's steps towards the progress of all.
pub(super) struct Meter<'a> {
    progress: &'a Progress,
    /// Of the most that it may take.
    steps_left: AtomicU64,
}

impl Meter<'_> {
    pub fn advance(&self, steps: u64) {
        let less = |left: u64| Some(left.saturating_sub(steps));
        let left = self
            .steps_left
            .fetch_update(Relaxed, Relaxed, less)
            .unwrap_or_default();
        self.progress.advance(steps.min(left));
    }

    pub fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled()
    }
}

pub(super) struct Search<'a> {
    problem: &'a Problem<'a>,
    wants_fewest: bool,
    seeds: Xoshiro256PlusPlus,
    /// What every run is, unless it says otherwise.
    plain: Run,
    meter: Meter<'a>,
}

impl<'a> Search<'a> {
    /// Announces its steps to `progress`.
    pub fn new(problem: &'a Problem, options: &RebalanceOptions, progress: &'a Progress) -> Self {
        let movers = problem.free_members();
        let steps = steps_a_run(problem, movers.len());
        let most_runs = if options.fewest { 12 } else { 5 };
        progress.expect(most_runs * steps);
        Self {
            problem,
            wants_fewest: options.fewest,
            seeds: Xoshiro256PlusPlus::seed_from_u64(options.seed),
            plain: Run {
                start: problem.originals(),
                movers,
                steps,
                temper: Temper::of(problem),
                stubborn: Vec::new(),
                manner: Manner::Plain,
                touch_cost: 0.0,
            },
            meter: Meter {
                progress,
                steps_left: AtomicU64::new(most_runs * steps),
            },
        }
    }

    /// The stats for each member.
    pub fn solve(mut self) -> Vec<Stats> {
        let today = Best::new(&State::new(self.problem), self.wants_fewest);
        let best = if self.wants_fewest {
            self.touch_fewest(today)
        } else {
            self.meet_goals(today)
        };
        self.meter.advance(u64::MAX);
        best.stats
    }

    /// Side by side, each with a seed of its own.
    fn race(&mut self, runs: [Run; 2], best: Best) -> Best {
        let seeded = runs.map(|run| (run, self.seeds.random()));
        let finish = |(run, seed): (Run, u64)| {
            self.polished(run.anneal(self.problem, seed, best.clone(), &self.meter))
        };
        let results: Vec<Best> = seeded.into_par_iter().map(finish).collect();
        results.into_iter().fold(best, Best::or)
    }

    fn meet_goals(&mut self, best: Best) -> Best {
        let mut best = self.race([self.plain.clone(), self.plain.clone()], best);
        let mut stubborn = Vec::new();
        if best.measures.unmet > 0 {
            let state = State::with_stats(self.problem, &best.stats);
            let outside: Vec<usize> = (0..best.stats.len())
                .filter(|&member| state.distance(member) > 0.0)
                .collect();
            let careful = Run {
                manner: Manner::Careful,
                ..self.plain.clone()
            };
            let runs = if (1..=MOST_STUBBORN).contains(&outside.len()) {
                stubborn = outside;
                let insistent = Run {
                    stubborn: stubborn.clone(),
                    ..self.plain.clone()
                };
                let from_below = Run {
                    start: self.weakened(&state),
                    ..insistent.clone()
                };
                [from_below, insistent]
            } else if outside.is_empty() {
                let bold = Run {
                    manner: Manner::Bold,
                    ..self.plain.clone()
                };
                let mut hotter = bold.clone();
                hotter.temper.hottest *= OVERHEAT;
                [bold, hotter]
            } else {
                [
                    Run {
                        start: best.stats.clone(),
                        ..careful.clone()
                    },
                    careful,
                ]
            };
            best = self.race(runs, best);
        }
        let mut gentler = Run {
            start: best.stats.clone(),
            steps: self.plain.steps / 2,
            stubborn,
            ..self.plain.clone()
        };
        gentler.temper.hottest *= REHEAT;
        let manner = if best.measures.unmet > 0 {
            Manner::Careful
        } else {
            Manner::Plain
        };
        self.race(
            [
                Run {
                    manner,
                    ..gentler.clone()
                },
                gentler,
            ],
            best,
        )
    }

    /// Everyone at its lowest, but those below their band at their highest.
    /// A very weak warrior can sometimes be lifted from nowhere else.
    fn weakened(&self, state: &State) -> Vec<Stats> {
        let extreme = |(member, &points): (&Member, &f64)| {
            let way = if points < *member.allowed.start() {
                Way::Up
            } else {
                Way::Down
            };
            Stats::clamped(member.dials.map(|dial| dial.at(way, dial.notches(way))))
        };
        self.problem
            .members
            .iter()
            .zip(&state.points)
            .map(extreme)
            .collect()
    }

    /// The least changed first.
    fn touched(&self, best: &Best) -> Vec<usize> {
        let members = &self.problem.members;
        let mut touched: Vec<usize> = (0..members.len())
            .filter(|&member| best.stats[member] != members[member].original)
            .collect();
        let change = |member: usize| members[member].change(best.stats[member]);
        touched.sort_by(|&one, &other| change(one).total_cmp(&change(other)));
        touched
    }

    fn touch_fewest(&mut self, today: Best) -> Best {
        let mut best = today.clone();
        for _ in 0..MOST_LONE_CHANGES {
            let unmet = best.measures.unmet;
            best = best_lone_change(self.problem, best, &self.meter);
            if [0, unmet].contains(&best.measures.unmet) {
                break;
            }
        }
        // Two are the fewest where one was not enough.
        if best.measures.unmet > 0 || best.measures.touched > 2 {
            best = best.or(self.meet_goals(today));
            let sparing = |touch_cost: f64| Run {
                touch_cost,
                ..self.plain.clone()
            };
            best = self.race(TOUCH_COSTS.map(sparing), best);
            best = self.spare_some(best);
        }
        if best.measures.touched < 2 {
            return best;
        }
        let gentler = Run {
            start: best.stats.clone(),
            movers: self.touched(&best),
            steps: self.plain.steps / 4,
            ..self.plain.clone()
        };
        self.race([gentler.clone(), gentler], best)
    }

    /// Leaves out one after another of those that are touched, and lets the rest make up for it.
    fn spare_some(&mut self, mut best: Best) -> Best {
        let mut failures = 0;
        for _ in 0..MOST_ELIMINATIONS {
            let touched = self.touched(&best);
            if touched.len() < 2 || 2 * failures >= touched.len() {
                break;
            }
            let without = |place: usize| {
                let mut run = Run {
                    start: best.stats.clone(),
                    movers: touched.clone(),
                    steps: self.plain.steps / 8,
                    touch_cost: TOUCH_COSTS[0],
                    ..self.plain.clone()
                };
                let spared = run.movers.remove(place % touched.len());
                run.start[spared] = self.problem.members[spared].original;
                run
            };
            best = self.race([without(2 * failures), without(2 * failures + 1)], best);
            failures = if best.measures.touched < touched.len() as i64 {
                0
            } else {
                failures + 1
            };
        }
        best
    }

    /// Takes back as much of each change as it can without losing anything.
    fn polished(&self, mut best: Best) -> Best {
        let mut state = State::with_stats(self.problem, &best.stats);
        best.measures = state.measures;
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) && !self.meter.is_cancelled() {
            for (place, member) in self.problem.members.iter().enumerate() {
                for stat in Stat::ALL {
                    let dial = member.dial(stat);
                    let (way, mut notches) = dial.place_of(state.stats()[place].get(stat));
                    let mut stride = notches;
                    while stride > 0 {
                        let nearer =
                            state.stats()[place].with(stat, dial.at(way, notches - stride));
                        if best.is_beaten_by(state.try_move(place, nearer)) {
                            state.keep_move();
                            best.consider(&state);
                            has_improved = true;
                            notches -= stride;
                            stride = stride.min(notches);
                        } else {
                            stride /= 2;
                        }
                    }
                }
            }
        }
        best
    }
}

pub(super) fn duel_cost(problem: &Problem) -> u64 {
    if Rivals::are_quick(&problem.today.rules, &problem.today.goals) {
        1
    } else {
        FORMULA_COST
    }
}

fn steps_a_run(problem: &Problem, movers: usize) -> u64 {
    let size = problem.members.len() as u64;
    let movers = movers as u64;
    let cost = duel_cost(problem);
    let wanted = (STEPS_A_PAIR * movers * size * size).max(LEAST_STEPS) / cost.min(2);
    let affordable = WORK / (size + STEP_OVERHEAD) / cost;
    wanted.min(affordable).max(LEAST_STEPS_A_MOVER * movers)
}
