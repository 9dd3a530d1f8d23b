//! Chooses the annealing runs for a problem and their lengths, independently of timing and thread count.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use tiltyard_combat::StatBlock;
use tiltyard_util::progress::Progress;

use super::RebalanceOptions;
use super::anneal::{AnnealSchedule, Run, SearchMode};
use super::best::Best;
use super::lone::best_lone_change;
use super::problem::{Member, Problem};
use super::progress_share::ProgressShare;
use super::stat_range::Way;
use super::state::State;

/// A run has this many steps per movable member, times the member count squared, capped by [`WORK`].
const STEPS_A_MOVER: u64 = 250;
const LEAST_STEPS: u64 = 60_000;
const LEAST_STEPS_A_MOVER: u64 = 200;
/// The work budget of a run, in duels. A step costs its duels plus `STEP_OVERHEAD`.
const WORK: u64 = 1_000_000_000;
const STEP_OVERHEAD: u64 = 120;
/// The factor applied to the starting temperature of the final, refining runs.
const REHEAT: f64 = 0.3;
/// The temperature factor for a run that must find a very different solution, such as a cycle among clones.
const OVERHEAT: f64 = 5.0;
/// The costs to try for changing a warrior at all. For scale, doubling a stat costs 1.
const TOUCH_COSTS: [f64; 2] = [0.6, 1.5];
const MOST_LONE_CHANGES: usize = 4;
const MOST_ELIMINATIONS: usize = 8;
/// If at most this many warriors remain outside their bands, the next runs prioritise them.
const MOST_STUBBORN: usize = 6;

pub(super) struct Search<'a> {
    problem: &'a Problem<'a>,
    wants_fewest: bool,
    seeds: Xoshiro256PlusPlus,
    /// The default run settings, which the other runs are derived from.
    plain: Run,
    progress_share: ProgressShare<'a>,
}

impl<'a> Search<'a> {
    /// Prepares a search, and adds its steps to the total that `progress` expects.
    pub fn new(problem: &'a Problem, options: &RebalanceOptions, progress: &'a Progress) -> Self {
        let movers = problem.free_members();
        let steps = steps_a_run(problem, movers.len());
        let most_runs = if options.fewest { 12 } else { 5 };
        Self {
            problem,
            wants_fewest: options.fewest,
            seeds: Xoshiro256PlusPlus::seed_from_u64(options.seed),
            plain: Run {
                start: problem.originals(),
                movers,
                steps,
                schedule: AnnealSchedule::of(problem),
                stubborn: Vec::new(),
                mode: SearchMode::Plain,
                touch_cost: 0.0,
            },
            progress_share: ProgressShare::new(progress, most_runs * steps),
        }
    }

    /// Runs the search, and returns the best stats found for each member.
    pub fn solve(mut self) -> Vec<StatBlock> {
        let today = Best::new(&State::new(self.problem), self.wants_fewest);
        let best = if self.wants_fewest {
            self.touch_fewest(today)
        } else {
            self.meet_goals(today)
        };
        self.progress_share.finish();
        best.stats
    }

    /// Does two runs in parallel, each with its own seed, and returns the best result so far.
    fn race(&mut self, runs: [Run; 2], best: Best) -> Best {
        let seeded = runs.map(|run| (run, self.seeds.random()));
        let finish = |(run, seed): (Run, u64)| {
            let reached = run.anneal(self.problem, seed, best.clone(), &self.progress_share);
            reached.polished(self.problem, &self.progress_share)
        };
        let results: Vec<Best> = seeded.into_par_iter().map(finish).collect();
        results.into_iter().fold(best, Best::or)
    }

    fn meet_goals(&mut self, today: Best) -> Best {
        let mut best = self.race([self.plain.clone(), self.plain.clone()], today);
        let mut gentler = self.plain.clone();
        if best.measures.unmet > 0 {
            let runs = self.second_try(&best);
            gentler.stubborn.clone_from(&runs[0].stubborn);
            best = self.race(runs, best);
        }
        gentler.start.clone_from(&best.stats);
        gentler.steps /= 2;
        gentler.schedule.hottest *= REHEAT;
        let mut first = gentler.clone();
        if best.measures.unmet > 0 {
            first.mode = SearchMode::Careful;
        }
        self.race([first, gentler], best)
    }

    /// Chooses two follow-up runs, based on the goals that `best` leaves unmet.
    fn second_try(&self, best: &Best) -> [Run; 2] {
        let state = State::with_stats(self.problem, &best.stats);
        let is_outside = |&member: &usize| state.distance(member) > 0.0;
        let outside: Vec<usize> = (0..best.stats.len()).filter(is_outside).collect();
        let mut run = self.plain.clone();
        match outside.len() {
            0 => {
                run.mode = SearchMode::Bold;
                let mut hotter = run.clone();
                hotter.schedule.hottest *= OVERHEAT;
                [run, hotter]
            }
            1..=MOST_STUBBORN => {
                run.stubborn = outside;
                let mut from_below = run.clone();
                from_below.start = self.weakened(&state);
                [from_below, run]
            }
            _ => {
                run.mode = SearchMode::Careful;
                let mut onward = run.clone();
                onward.start.clone_from(&best.stats);
                [onward, run]
            }
        }
    }

    /// Starting stats with everyone at their minimum, except that those below their band are at their maximum.
    /// Sometimes a very weak warrior can only be brought into its band from this start.
    fn weakened(&self, state: &State) -> Vec<StatBlock> {
        let extreme = |(member, &points): (&Member, &f64)| {
            let way = if points < *member.allowed.start() {
                Way::Up
            } else {
                Way::Down
            };
            StatBlock::unbounded(
                member
                    .stat_ranges
                    .map(|stat_range| stat_range.at(way, stat_range.notches(way))),
            )
        };
        self.problem
            .members
            .iter()
            .zip(&state.points)
            .map(extreme)
            .collect()
    }

    /// The members that `best` changes, from least to most changed.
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
            best = best_lone_change(self.problem, best, &self.progress_share);
            let has_stalled = best.measures.unmet == unmet;
            if best.measures.unmet == 0 || has_stalled {
                break;
            }
        }
        // If changing one warrior was not enough, a solution that changes two is already minimal.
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

    /// Tries to change fewer warriors, by reverting one at a time and letting the others compensate.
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
}

fn steps_a_run(problem: &Problem, movers: usize) -> u64 {
    let size = problem.members.len() as u64;
    let movers = movers as u64;
    let cost = problem.duel_cost;
    let wanted = (STEPS_A_MOVER * movers * size * size).max(LEAST_STEPS) / cost.min(2);
    let affordable = WORK / (size + STEP_OVERHEAD) / cost;
    wanted.min(affordable).max(LEAST_STEPS_A_MOVER * movers)
}
