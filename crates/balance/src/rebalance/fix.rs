//! Finds the smallest change to one stat that fixes one finding, within the limits and without violations.

use std::cmp::Ordering;

use rayon::prelude::*;
use tiltyard_combat::{Combatant, Score, Stat, Thousandths, Warrior};

use super::problem::{Problem, tied_groups};
use super::ranked_fix::RankedFixSearch;
use super::stat_range::{StatRange, Way};
use super::state::{State, Violation};
use super::{Number, RebalanceOptions, StatChange};
use crate::Standings;
use crate::scale::lowest;
use crate::standings::score;

/// The budget, in duels, for trying consecutive values from the first one that is far enough.
const SCANNED_DUELS: usize = 2_000;
const LEAST_TRIES: usize = 4;
/// In a large group with chance, a direction is given up if this many duels say that its last value goes less than
/// `LEAST_REACH` of the way to the band.
const SAMPLED_DUELS: usize = 64;
const LEAST_REACH: f64 = 0.7;
/// After this much work on new odds, in about nanoseconds, no more fixes are looked for.
const MOST_ODDS_WORK: u64 = 20_000_000_000;

/// What a fix is for.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    /// Bring a warrior into its band. A `mistyped` stat is preferred, and may move as far as the given value.
    Band {
        warrior: usize,
        mistyped: Option<(Stat, Thousandths)>,
    },
    /// Make one warrior defeat another, by changing either of them.
    Win { winner: usize, loser: usize },
}

pub(crate) struct Fix {
    pub change: StatChange,
    /// The changed warrior's score after the fix.
    pub score: Option<f64>,
    /// What the change would break. If set, the fix is not offered, and only explains why there is none.
    pub violation: Option<Violation>,
}

/// Finds fixes for one state of a roster.
pub(crate) struct FixSearch<'a> {
    warriors: &'a [Warrior],
    standings: &'a Standings,
    options: &'a RebalanceOptions,
    tied_groups: Vec<Vec<usize>>,
    /// The most recently built problem, cached with its index in `tied_groups`.
    problem: Option<(usize, Problem<'a>)>,
    /// For a roster with heroes, and for checking a fix against the sieges.
    ranked: RankedFixSearch<'a>,
    work: u64,
}

impl<'a> FixSearch<'a> {
    pub fn new(
        warriors: &'a [Warrior],
        standings: &'a Standings,
        options: &'a RebalanceOptions,
    ) -> Self {
        Self {
            warriors,
            standings,
            options,
            tied_groups: tied_groups(standings),
            problem: None,
            ranked: RankedFixSearch::new(warriors, standings, options),
            work: 0,
        }
    }

    /// Whether the odds have taken so long that it no longer looks for fixes.
    pub fn has_given_up(&self) -> bool {
        self.work + self.ranked.work() > MOST_ODDS_WORK
    }

    pub fn fix(&mut self, aim: Aim) -> Option<Fix> {
        if self.has_given_up() {
            return None;
        }
        if self.standings.has_heroes() {
            return self.ranked.fix(aim);
        }
        let mut fix = self.fix_within_groups(aim)?;
        let mut sieges = self
            .standings
            .sieges
            .iter()
            .filter(|siege| siege.goal().is_some());
        if fix.violation.is_none()
            && sieges.any(|siege| siege.members.contains(&fix.change.warrior))
        {
            fix.violation = self.ranked.violation(&fix.change);
        }
        Some(fix)
    }

    fn fix_within_groups(&mut self, aim: Aim) -> Option<Fix> {
        let (subject, mistyped, rival) = match aim {
            Aim::Band { warrior, mistyped } => (warrior, mistyped, None),
            Aim::Win { winner, loser } => (winner, None, Some(loser)),
        };
        let problem = self.problem_of(subject)?;
        let place = |index: usize| {
            problem
                .members
                .iter()
                .position(|member| member.index == index)
        };
        let subject = place(subject)?;
        let wishes = match rival.and_then(place) {
            None => vec![(subject, FixTarget::InBand)],
            Some(rival) => vec![
                (subject, FixTarget::Beat(rival)),
                (rival, FixTarget::LoseTo(subject)),
            ],
        };
        let attempt = |state: &mut State, (mover, wish): (usize, FixTarget), stat: Stat| {
            let mut stat_range = problem.members[mover].stat_range(stat);
            if let Some((_, usual)) =
                mistyped.filter(|&(odd, _)| odd == stat && stat_range.is_free())
            {
                stat_range = stat_range.reaching(usual);
            }
            let mut attempt = Attempt {
                state,
                mover,
                stat,
                stat_range,
                wish,
            };
            Way::BOTH
                .into_iter()
                .filter_map(|way| attempt.nearest(way))
                .collect::<Vec<Fix>>()
        };
        let for_stat = |stat: Stat| {
            let mut state = State::new(problem);
            let fixes: Vec<Fix> = wishes
                .iter()
                .flat_map(|&wish| attempt(&mut state, wish, stat))
                .collect();
            (fixes, state.work())
        };
        let (fixes, works): (Vec<Vec<Fix>>, Vec<u64>) =
            Stat::ALL.into_par_iter().map(for_stat).unzip();
        self.work += works.iter().sum::<u64>();
        let is_ordinary =
            |fix: &Fix| mistyped.is_none_or(|(stat, _)| fix.change.number != Number::Stat(stat));
        fixes.into_iter().flatten().min_by(|one, other| {
            let by_size = one.change.size().total_cmp(&other.change.size());
            let class = |fix: &Fix| (fix.violation.is_some(), is_ordinary(fix));
            class(one).cmp(&class(other)).then(by_size)
        })
    }

    /// The reason why this warrior's group cannot all be in their bands, if simple counting proves it.
    pub fn obstacle(&mut self, warrior: usize) -> Option<&'static str> {
        if self.standings.has_heroes() {
            return None;
        }
        let problem = self.problem_of(warrior)?;
        let member = problem
            .members
            .iter()
            .find(|member| member.index == warrior)?;
        problem.obstacle(&problem.groups[member.group])
    }

    fn problem_of(&mut self, warrior: usize) -> Option<&Problem<'a>> {
        let group = self.standings.group_of[warrior];
        let place = self
            .tied_groups
            .iter()
            .position(|groups| groups.contains(&group))?;
        self.problem.take_if(|(known, _)| *known != place);
        let new = || {
            (
                place,
                Problem::new(
                    self.warriors,
                    self.standings,
                    &self.tied_groups[place],
                    self.options,
                ),
            )
        };
        Some(&self.problem.get_or_insert_with(new).1)
    }
}

/// The result that the changed warrior must reach.
#[derive(Clone, Copy)]
enum FixTarget {
    InBand,
    Beat(usize),
    LoseTo(usize),
}

struct Attempt<'s, 'a> {
    state: &'s mut State<'a>,
    mover: usize,
    stat: Stat,
    stat_range: StatRange,
    wish: FixTarget,
}

impl Attempt<'_, '_> {
    /// The nearest fix in this direction without a violation, or else the nearest fix with one.
    fn nearest(&mut self, way: Way) -> Option<Fix> {
        let problem = self.state.problem;
        let last = self.stat_range.notches(way);
        if last == 0 || self.is_hopeless(way, last) {
            return None;
        }
        let today = self.strength(way, 0);
        let enough = lowest(0..=last, |notches| self.strength(way, notches) != today);
        let has_chance = problem.today.has_chance;
        let tries = if has_chance {
            LEAST_TRIES
        } else {
            (SCANNED_DUELS / problem.members.len()).max(LEAST_TRIES)
        };
        let further = enough
            .into_iter()
            .flat_map(|first| (first..=last).take(tries));
        // Custom rules may not be monotonic, so also try values spread across the range.
        // With chance a score changes smoothly, and each try is costly.
        let is_monotone = problem.today.rules.is_default() || has_chance;
        let spread =
            std::iter::successors(Some(1_i64), |notches| Some(notches + (notches + 1) / 2));
        let spread = spread.take_while(|&notches| notches <= last && !is_monotone);
        let mut breaking = None;
        for notches in further.chain(spread) {
            if self.strength(way, notches) != Ordering::Equal {
                continue;
            }
            let member = &problem.members[self.mover];
            let fix = Fix {
                change: StatChange::new(
                    problem.roster,
                    member.index,
                    self.stat,
                    self.stat_range.at(way, notches),
                ),
                score: score(self.state.tried_points(), problem.group_size(member) - 1),
                violation: self.state.tried_violation(),
            };
            if fix.violation.is_none() {
                return Some(fix);
            }
            breaking.get_or_insert(fix);
        }
        breaking
    }

    /// Whether a sample of its duels shows that even the value at `notches` leaves the warrior far from its band.
    fn is_hopeless(&self, way: Way, notches: i64) -> bool {
        let problem = self.state.problem;
        let member = &problem.members[self.mover];
        let group = problem.groups[member.group].members.clone();
        if !matches!(self.wish, FixTarget::InBand)
            || !problem.today.has_chance
            || problem.today.goals.score != Score::Wins
            || group.len() < 4 * SAMPLED_DUELS
        {
            return false;
        }
        let warrior = &problem.roster[member.index];
        let lead = |stats, other: usize| {
            let odds = problem.today.rules.odds(
                Combatant { warrior, stats },
                &problem.roster[problem.members[other].index],
            );
            odds.map_or(0.0, |odds| odds.wins[0] - odds.wins[1])
        };
        let stats = member
            .original
            .with(self.stat, self.stat_range.at(way, notches));
        let sample = group
            .clone()
            .step_by(group.len() / SAMPLED_DUELS)
            .take(SAMPLED_DUELS);
        let gain: f64 = sample
            .map(|other| lead(stats, other) - lead(member.original, other))
            .sum();
        let points = self.state.points[self.mover];
        let needed = points.clamp(
            *member.allowed.start(),
            member.allowed.end().max(*member.allowed.start()),
        ) - points;
        let reached = gain / SAMPLED_DUELS as f64 * group.len() as f64 / needed;
        reached < LEAST_REACH
    }

    /// Tries a value, and returns whether the warrior is too weak (`Less`), on target or too strong (`Greater`).
    fn strength(&mut self, way: Way, notches: i64) -> Ordering {
        let member = &self.state.problem.members[self.mover];
        let stats = member
            .original
            .with(self.stat, self.stat_range.at(way, notches));
        self.state.try_move(self.mover, stats);
        let points = self.state.tried_points();
        let duels = self.state.tried_duels();
        match self.wish {
            FixTarget::InBand if points < *member.allowed.start() => Ordering::Less,
            FixTarget::InBand if points > *member.allowed.end() => Ordering::Greater,
            FixTarget::Beat(other) if !duels.ending(other).is_win() => Ordering::Less,
            FixTarget::LoseTo(other) if !duels.ending(other).is_loss() => Ordering::Greater,
            _ => Ordering::Equal,
        }
    }
}
