//! One run of simulated annealing, with a weight for each warrior and each quota.
//!
//! Whatever stays unmet grows heavier until meeting it is worth the change, and lighter again once met.
//! That keeps the run on the edge of the balanced rosters, where the smallest changes lie.
//! A warrior minds its own band more than the others', or in a crowd nobody could move.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use tiltyard_combat::{Score, Stat, Stats};

use super::best::Best;
use super::problem::{Member, Problem};
use super::progress_share::ProgressShare;
use super::state::{Measures, State};

/// Times that the temperature falls and the weights are revised. Each gives every warrior a turn or more.
const MOST_STAGES: u64 = 600;
/// Moves in one warrior's turn, which share the duels of its present stats.
const MOVES_A_TURN: u64 = 6;
/// In this last share of a run, no weight falls and nothing more is broken.
const SETTLING: f64 = 0.1;
/// The share that is left when a bold run turns plain.
const BOLD_UNTIL: f64 = 0.5;
/// More members than this have few turns each.
const CROWD: usize = 150;
const GROWTH: f64 = 1.08;
const DECAY: f64 = 0.985;
/// With few stages, a weight changes by at most this many stages' worth in one.
const FASTEST_PACE: f64 = 6.0;
const HEAVIEST: f64 = 2.0;
const HEAVIEST_BREACH: f64 = 20.0;

/// How one run goes about it.
#[derive(Clone)]
pub(super) struct Run {
    pub start: Vec<Stats>,
    /// The members that may change.
    pub movers: Vec<usize>,
    pub steps: u64,
    pub schedule: AnnealSchedule,
    /// Members that weigh more than any other from start to end.
    pub stubborn: Vec<usize>,
    pub mode: SearchMode,
    /// What it costs to change a warrior at all.
    pub touch_cost: f64,
}

/// How a run treats what holds today. Only a roster that breaks none of it is ever the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchMode {
    /// It breaks nothing, even in passing.
    Careful,
    /// What is broken weighs more than what was never met.
    Plain,
    /// At first it weighs less, since the way to a goal may lead through it.
    Bold,
}

/// The figures that were found to suit a kind of problem. Weights are divided by the size of the group.
#[derive(Clone, Copy)]
pub(super) struct AnnealSchedule {
    pub hottest: f64,
    coldest: f64,
    first_weight: f64,
    /// Of the moving warrior's own band.
    own_weight: f64,
    /// The share of that band by which it at first aims inside, so that others' moves seldom push it out.
    inset: f64,
}

impl AnnealSchedule {
    /// Scores that move in jumps need heat to get from one arrangement to another.
    const ROUGH: Self = Self {
        hottest: 0.15,
        coldest: 0.005,
        first_weight: 6.0,
        own_weight: 5.0,
        inset: 0.0,
    };
    const SMOOTH: Self = Self {
        hottest: 0.03,
        coldest: 0.001,
        ..Self::ROUGH
    };
    const CROWDED: Self = Self {
        hottest: 0.03,
        coldest: 0.002,
        first_weight: 0.6,
        own_weight: 30.0,
        inset: 0.1,
    };

    pub fn of(problem: &Problem) -> Self {
        let goals = &problem.today.goals;
        let has_pair_goals = problem.has_ladder
            || goals.seconds.is_some()
            || problem.members.iter().any(|member| !member.ties.is_empty());
        if problem.members.len() > CROWD {
            Self::CROWDED
        } else if goals.score == Score::Margin && !has_pair_goals {
            Self::SMOOTH
        } else {
            Self::ROUGH
        }
    }
}

/// Where a run is in its course.
#[derive(Clone, Copy)]
struct Stage {
    temperature: f64,
    /// The share of the run that is still to come.
    left: f64,
}

impl Stage {
    fn is_settling(self) -> bool {
        self.left < SETTLING
    }
}

impl Run {
    /// The best roster that it meets on the way, if that beats `best`.
    pub fn anneal(
        &self,
        problem: &Problem,
        seed: u64,
        mut best: Best,
        progress_share: &ProgressShare,
    ) -> Best {
        if self.movers.is_empty() {
            return best;
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut state = State::with_stats(problem, &self.start);
        state.revise_weights(|weights, _, _| weights.fill(problem, self.schedule.first_weight));
        let AnnealSchedule {
            hottest, coldest, ..
        } = self.schedule;
        let all_turns = self.steps / MOVES_A_TURN;
        let stages = (all_turns / self.movers.len() as u64).clamp(1, MOST_STAGES);
        let pace = (MOST_STAGES as f64 / stages as f64).min(FASTEST_PACE);
        let mut turns = self.movers.iter().cycle();
        for stage in (0..stages).take_while(|_| !progress_share.is_cancelled()) {
            let done = stage as f64 / stages as f64;
            let stage = Stage {
                temperature: hottest * (coldest / hottest).powf(done),
                left: 1.0 - done,
            };
            for &mover in turns.by_ref().take((all_turns / stages) as usize) {
                self.take_turn(&mut state, mover, stage, &mut random, &mut best);
            }
            self.revise_weights(&mut state, pace, stage);
            progress_share.advance(self.steps / stages);
        }
        best
    }

    fn take_turn(
        &self,
        state: &mut State,
        mover: usize,
        stage: Stage,
        random: &mut Xoshiro256PlusPlus,
        best: &mut Best,
    ) {
        let problem = state.problem;
        let member = &problem.members[mover];
        let (low, high) = (*member.allowed.start(), *member.allowed.end());
        let inset = self.schedule.inset * stage.left * (high - low);
        let own_weight = self.schedule.own_weight / problem.group_size(member) as f64;
        let unease =
            |points: f64| own_weight * (low + inset - points).max(points + inset - high).max(0.0);
        let cost = |measures: Measures| {
            measures.change + measures.penalty + self.touch_cost * measures.touched as f64
        };
        for _ in 0..MOVES_A_TURN {
            let present = state.stats()[mover];
            let stats = neighbour(member, present, self.touch_cost > 0.0, random);
            let luck = -stage.temperature * f64::from(random.random::<f32>().ln());
            let budget = luck + unease(state.points[mover]);
            let least_cost = member.change(stats) - member.change(present) - state.measures.penalty;
            if stats == present || least_cost > budget {
                continue;
            }
            let tried = state.try_move(mover, stats);
            let is_refused = (self.mode == SearchMode::Careful || stage.is_settling())
                && tried.violations > state.measures.violations;
            if !is_refused
                && cost(tried) - cost(state.measures) + unease(state.tried_points()) < budget
            {
                state.keep_move();
                best.consider(state);
            }
        }
    }

    fn revise_weights(&self, state: &mut State, pace: f64, stage: Stage) {
        let problem = state.problem;
        let lightest = 0.2 / problem.typical_group_size() as f64;
        let growth = GROWTH.powf(pace);
        let decay = if stage.is_settling() {
            1.0
        } else {
            DECAY.powf(pace)
        };
        let is_bold = self.mode == SearchMode::Bold && stage.left > BOLD_UNTIL;
        let heaviest_violation = if is_bold {
            HEAVIEST / 4.0
        } else {
            HEAVIEST_BREACH
        };
        let revise = |weight: &mut f64, is_unmet: bool, is_breached: bool| {
            let heaviest = if is_breached {
                heaviest_violation
            } else {
                weight.max(HEAVIEST)
            };
            let factor = if is_unmet { growth } else { decay };
            *weight = (*weight * factor).max(lightest).min(heaviest);
        };
        state.revise_weights(|weights, points, counts| {
            for ((weight, member), &points) in
                weights.members.iter_mut().zip(&problem.members).zip(points)
            {
                revise(weight, member.distance(points) > 0.0, member.is_protected);
            }
            for ((weight, quota), &count) in
                weights.quotas.iter_mut().zip(&problem.quotas).zip(counts)
            {
                revise(weight, quota.excess(count) > 0, count > quota.ceiling);
            }
            for &member in &self.stubborn {
                weights.members[member] = 2.0 * HEAVIEST;
            }
        });
    }
}

/// `may_withdraw` lets one move take back all of a warrior's changes.
fn neighbour(
    member: &Member,
    present: Stats,
    may_withdraw: bool,
    random: &mut Xoshiro256PlusPlus,
) -> Stats {
    // One draw is cut into four numbers from 0 to 1, since drawing is much of a step's time.
    let bits = random.next_u64();
    let part = |shift: u32| f32::from((bits >> shift) as u16) / 65_536.0;
    let pair = (part(0) * 6.0) as usize;
    let stat = Stat::ALL[pair / 2];
    let other = Stat::ALL[(pair / 2 + 1 + pair % 2) % Stat::ALL.len()];
    let turned = |stats: Stats, stat: Stat, share: f32| {
        stats.with(stat, member.stat_range(stat).turned(stats.get(stat), share))
    };
    // Cubing makes most steps small, and a few span the range.
    let share = (part(16) * 2.0 - 1.0).powi(3) * 0.8;
    match part(32) {
        ..0.05 if may_withdraw => member.original,
        ..0.1 => present.with(stat, member.original.get(stat)),
        // One stat traded for another keeps the warrior's strength, so it is seldom refused.
        ..0.6 => turned(turned(present, stat, share), other, -share * 2.0 * part(48)),
        _ => turned(present, stat, share),
    }
}
