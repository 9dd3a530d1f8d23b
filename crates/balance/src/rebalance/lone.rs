//! Exhaustive search over changes to a single warrior, within a work budget.

use rayon::prelude::*;
use tiltyard_combat::{Score, Stat, StatBlock};

use super::anneal::MOST_ODDS_WORK;
use super::best::Best;
use super::problem::Problem;
use super::progress_share::ProgressShare;
use super::stat_range::Way;
use super::state::State;

/// The work budget, in duels. The smallest changes are tried first.
const WORK: u64 = 1_000_000_000;
const TRIAL_OVERHEAD: u64 = 60;
/// The most that one duel can add to a warrior's points.
const POINTS_A_DUEL: f64 = 2.0;

/// Returns `best` with the most helpful change to one more warrior, or unchanged if none helps.
pub(super) fn best_lone_change(
    problem: &Problem,
    best: Best,
    progress_share: &ProgressShare,
) -> Best {
    let start = State::with_stats(problem, &best.stats);
    let mut movers = problem.free_members();
    // A warrior more than one duel from its band can only be fixed by changing that warrior itself.
    let is_far_out = |&member: &usize| start.distance(member) > POINTS_A_DUEL;
    if movers.iter().any(is_far_out) {
        movers.retain(is_far_out);
    }

    let trials = WORK
        / (problem.members.len() as u64 + TRIAL_OVERHEAD)
        / problem.duel_cost
        / movers.len().max(1) as u64;
    let most_work = MOST_ODDS_WORK / movers.len().max(1) as u64;
    let search = |mover: usize| {
        let mut lone = SingleSearch {
            state: State::with_stats(problem, &best.stats),
            mover,
            others_change: best.measures.change - problem.members[mover].change(best.stats[mover]),
            best: best.clone(),
            trials_left: trials,
            most_work,
        };
        lone.try_all(progress_share);
        lone.best
    };
    let results = movers.into_par_iter().map(search);
    results.reduce_with(Best::or).unwrap_or(best)
}

struct SingleSearch<'a> {
    state: State<'a>,
    mover: usize,
    others_change: f64,
    best: Best,
    trials_left: u64,
    /// The most that it may spend on working out new odds.
    most_work: u64,
}

/// A warrior's duel results with its health `notches` steps from the original.
struct Probe {
    notches: i64,
    endings: Vec<u32>,
}

impl SingleSearch<'_> {
    fn try_all(&mut self, progress_share: &ProgressShare) {
        let problem = self.state.problem;
        let member = &problem.members[self.mover];
        // Keep only as many values as the trial budget can cover.
        let nearest_first = |stat: Stat| {
            member
                .stat_range(stat)
                .nearest_values(self.trials_left.isqrt() as usize)
        };
        let offenses = nearest_first(Stat::Offense);
        let mut builds = Vec::new();
        for defense in nearest_first(Stat::Defense) {
            let build = member.original.with(Stat::Defense, defense);
            builds.extend(
                offenses
                    .iter()
                    .map(|&offense| build.with(Stat::Offense, offense)),
            );
        }
        builds.sort_by(|&one, &other| member.change(one).total_cmp(&member.change(other)));
        for build in builds {
            if !self.is_worth_trying(build) || progress_share.is_cancelled() {
                return;
            }
            for way in Way::BOTH {
                self.try_healths(build, way);
            }
        }
    }

    fn is_worth_trying(&self, stats: StatBlock) -> bool {
        let change = self.state.problem.members[self.mover].change(stats);
        let best = self.best.measures;
        self.trials_left > 0
            && self.state.work() < self.most_work
            && (best.unmet > 0 || self.others_change + change < best.change)
    }

    fn try_healths(&mut self, build: StatBlock, way: Way) {
        let problem = self.state.problem;
        let member = &problem.members[self.mover];
        let last = member.stat_range(Stat::Health).notches(way);
        let today = problem.today;
        if today.goals.score == Score::Wins
            && !today.has_chance
            && !today
                .rules
                .reads(&problem.roster[member.index], Stat::Health)
        {
            let near = self.probe(build, way, 0);
            let far = self.probe(build, way, last);
            return self.try_between(build, way, &near, &far);
        }
        for notches in 0..=last {
            if !self.is_worth_trying(self.with_health(build, way, notches)) {
                return;
            }
            self.probe(build, way, notches);
        }
    }

    /// Bisects between two healths to find where results change. Equal results at both ends hold in between too.
    fn try_between(&mut self, build: StatBlock, way: Way, near: &Probe, far: &Probe) {
        if far.notches - near.notches < 2
            || near.endings == far.endings
            || !self.is_worth_trying(self.with_health(build, way, near.notches))
        {
            return;
        }
        let middle = self.probe(build, way, near.notches.midpoint(far.notches));
        self.try_between(build, way, near, &middle);
        self.try_between(build, way, &middle, far);
    }

    fn with_health(&self, build: StatBlock, way: Way, notches: i64) -> StatBlock {
        let stat_range = self.state.problem.members[self.mover].stat_range(Stat::Health);
        build.with(Stat::Health, stat_range.at(way, notches))
    }

    fn probe(&mut self, build: StatBlock, way: Way, notches: i64) -> Probe {
        let stats = self.with_health(build, way, notches);
        self.trials_left = self.trials_left.saturating_sub(1);
        let measures = self.state.try_move(self.mover, stats);
        if self.best.is_beaten_by(measures) {
            self.best.measures = measures;
            self.best.stats[self.mover] = stats;
        }
        Probe {
            notches,
            endings: self.state.tried_duels().endings.clone(),
        }
    }
}
