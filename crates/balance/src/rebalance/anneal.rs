//! One run of simulated annealing, with a penalty weight for each warrior and each quota.
//!
//! A weight grows while its goal is unmet, until meeting it is worth the change, and shrinks once it is met.
//! That keeps the run near the boundary of the balanced rosters, where the smallest changes are.
//! The moving warrior's own band counts more than the others', or in a large group no move would be accepted.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use tiltyard_combat::{Score, Stat, StatBlock};

use super::best::Best;
use super::problem::{Member, Problem};
use super::progress_share::ProgressShare;
use super::state::{Measures, State};

/// The maximum number of stages. Each gives every warrior a turn or more, then cools and updates the weights.
const MOST_STAGES: u64 = 600;
/// The moves tried in one warrior's turn. They reuse the duel results of its current stats.
const MOVES_A_TURN: u64 = 6;
/// The final fraction of a run, in which weights never shrink and new violations are rejected.
const SETTLING: f64 = 0.1;
/// A `Bold` run behaves like a `Plain` one once only this fraction of it remains.
const BOLD_UNTIL: f64 = 0.5;
/// Problems with more members than this use the `CROWDED` schedule, since each member gets few turns.
const CROWD: usize = 150;
const GROWTH: f64 = 1.08;
const DECAY: f64 = 0.985;
/// Short runs change weights faster to compensate, by at most this many stages' worth per stage.
const FASTEST_PACE: f64 = 6.0;
const HEAVIEST: f64 = 2.0;
const HEAVIEST_VIOLATION: f64 = 20.0;

/// The most that a run may spend on working out new odds, in about nanoseconds. It cools as fast as it spends that.
pub(super) const MOST_ODDS_WORK: u64 = 7_000_000_000;

/// The settings of one annealing run.
#[derive(Clone)]
pub(super) struct Run {
    pub start: Vec<StatBlock>,
    /// The members that may change.
    pub movers: Vec<usize>,
    pub steps: u64,
    pub schedule: AnnealSchedule,
    /// Members whose weight stays high for the whole run, so that their bands take priority.
    pub stubborn: Vec<usize>,
    pub mode: SearchMode,
    /// The fixed cost of changing a warrior at all, which favours changing fewer warriors.
    pub touch_cost: f64,
}

/// How a run treats violations, which break a goal that is currently met. The final result never has any.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchMode {
    /// Rejects every move that adds a violation.
    Careful,
    /// Allows violations, but weighs them more than goals that were never met.
    Plain,
    /// Weighs violations lightly at first, since reaching a goal may require passing through one.
    Bold,
}

/// Temperatures and weights tuned for one kind of problem. Weights are divided by the group's size.
#[derive(Clone, Copy)]
pub(super) struct AnnealSchedule {
    pub hottest: f64,
    coldest: f64,
    first_weight: f64,
    /// The extra weight of the moving warrior's own band.
    own_weight: f64,
    /// How far inside its band a warrior aims at first, as a fraction of it, so others' moves rarely push it out.
    inset: f64,
}

impl AnnealSchedule {
    /// For scores that change in jumps, which need a high temperature to escape local optima.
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
            || problem
                .members
                .iter()
                .any(|member| !member.counters.is_empty());
        if problem.members.len() > CROWD {
            Self::CROWDED
        } else if (goals.score == Score::Margin || problem.today.has_chance) && !has_pair_goals {
            Self::SMOOTH
        } else {
            Self::ROUGH
        }
    }
}

/// The temperature and progress of a run at one stage.
#[derive(Clone, Copy)]
struct Stage {
    temperature: f64,
    /// The fraction of the run that remains.
    left: f64,
}

impl Stage {
    fn is_settling(self) -> bool {
        self.left < SETTLING
    }
}

impl Run {
    /// Runs the annealing. Returns the best roster found, or `best` if none is better.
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
            let spent = state.work() as f64 / MOST_ODDS_WORK as f64;
            if spent >= 1.0 {
                break;
            }
            let done = spent.max(stage as f64 / stages as f64);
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
            HEAVIEST_VIOLATION
        };
        let revise = |weight: &mut f64, is_unmet: bool, is_violated: bool| {
            let heaviest = if is_violated {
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
                revise(weight, quota.excess(count) > 0.0, count > quota.ceiling);
            }
            for &member in &self.stubborn {
                weights.members[member] = 2.0 * HEAVIEST;
            }
        });
    }
}

/// Picks random stats near `present`. `may_withdraw` also allows resetting all of them to the original.
fn neighbour(
    member: &Member,
    present: StatBlock,
    may_withdraw: bool,
    random: &mut Xoshiro256PlusPlus,
) -> StatBlock {
    // Split one random number into four from 0 to 1, since generating them is much of a step's cost.
    let bits = random.next_u64();
    let part = |shift: u32| f32::from((bits >> shift) as u16) / 65_536.0;
    let pair = (part(0) * 6.0) as usize;
    let stat = Stat::ALL[pair / 2];
    let other = Stat::ALL[(pair / 2 + 1 + pair % 2) % Stat::ALL.len()];
    let turned = |stats: StatBlock, stat: Stat, share: f32| {
        stats.with(stat, member.stat_range(stat).turned(stats.get(stat), share))
    };
    // Cubing makes most steps small, and a few span the range.
    let share = (part(16) * 2.0 - 1.0).powi(3) * 0.8;
    match part(32) {
        ..0.05 if may_withdraw => member.original,
        ..0.1 => present.with(stat, member.original.get(stat)),
        // Trading one stat for another keeps the warrior's strength, so the move is rarely rejected.
        ..0.6 => turned(turned(present, stat, share), other, -share * 2.0 * part(48)),
        _ => turned(present, stat, share),
    }
}
