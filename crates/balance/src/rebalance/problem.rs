//! The input to one search: a set of groups linked by goals, with their limits.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use tiltyard_combat::{Bounds, Percent, Score, Stat, StatBlock, Warrior};

use super::RebalanceOptions;
use super::knob::stat_range;
use super::stat_range::StatRange;
use crate::breakpoints::reach;
use crate::{Misses, Rivals, Standings};

/// A search may raise a group's draws to this share of its pairs, if the draw goal allows that many.
const DRAW_ALLOWANCE: Percent = Percent::whole(10);

/// With chance, a search aims this share of the score inside each band, so that playing the duels bears it out.
pub(super) const BAND_INSET: f64 = 0.005;
/// With chance, the expected number of a group's time-outs may rise by this much.
const TIME_OUT_ALLOWANCE: f64 = 0.5;

pub(super) struct Member {
    /// The warrior's index in the roster.
    pub index: usize,
    pub original: StatBlock,
    pub stat_ranges: [StatRange; 3],
    /// The range of points that puts the warrior in its band.
    pub allowed: RangeInclusive<f64>,
    /// Whether the warrior starts in its band, and so must stay there.
    pub is_protected: bool,
    pub rung: Option<f64>,
    /// The index of the warrior's group in [`Problem::groups`].
    pub group: usize,
    pub counters: Vec<CounterGoal>,
}

impl Member {
    /// How far `points` is outside the band, or 0 if it is inside.
    pub fn distance(&self, points: f64) -> f64 {
        let below = self.allowed.start() - points;
        let above = points - self.allowed.end();
        let beyond = if below > above { below } else { above };
        if beyond > 0.0 { beyond } else { 0.0 }
    }

    pub fn change(&self, stats: StatBlock) -> f64 {
        let [health, defense, offense] = self.stat_ranges;
        health.change(stats.health())
            + defense.change(stats.defense())
            + offense.change(stats.offense())
    }

    pub fn stat_range(&self, stat: Stat) -> StatRange {
        self.stat_ranges[stat as usize]
    }

    pub fn is_free(&self) -> bool {
        self.stat_ranges
            .iter()
            .any(|stat_range| stat_range.is_free())
    }
}

/// A counter (one warrior must beat another), from the point of view of one of the two.
pub(super) struct CounterGoal {
    pub other: usize,
    pub must_win: bool,
    pub quota: usize,
}

/// A count of pairs that should stay low, such as a group's draws. With chance it may be an expected number.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub today: f64,
    /// The highest count that meets the goal.
    pub allowed: f64,
    /// The highest count that is not a violation.
    pub ceiling: f64,
}

impl Quota {
    /// A quota for which any pair at all is a violation.
    const NONE: Self = Self {
        today: 0.0,
        allowed: f64::INFINITY,
        ceiling: 0.0,
    };

    /// A quota whose count may rise to `today` or `allowed`, whichever is higher.
    fn new(today: f64, allowed: f64) -> Self {
        Self {
            today,
            allowed,
            ceiling: today.max(allowed),
        }
    }

    /// How far `count` exceeds the lower of `allowed` and `ceiling`.
    pub fn excess(self, count: f64) -> f64 {
        (count - self.allowed.min(self.ceiling)).max(0.0)
    }
}

/// One group of a problem: its range of members, and the indices of its quotas.
pub(super) struct Division {
    pub members: Range<usize>,
    pub draws: usize,
    pub off_lengths: usize,
    /// The time-out quota. Set only with a fight length goal, which time-outs could otherwise evade.
    pub time_outs: Option<usize>,
}

/// The warriors and quotas of one search. The members of each group are contiguous.
pub(super) struct Problem<'a> {
    pub roster: &'a [Warrior],
    pub today: &'a Standings,
    pub members: Vec<Member>,
    pub groups: Vec<Division>,
    pub quotas: Vec<Quota>,
    pub has_ladder: bool,
    /// As [`Rivals::duel_cost`].
    pub duel_cost: u64,
    /// For each stat, the values that the search may not leave.
    bounds: [Bounds; 3],
}

impl<'a> Problem<'a> {
    /// The indices of the quotas that every problem has.
    pub const UNDEFINED: usize = 0;
    pub const UPSETS: usize = 1;
    pub const NEW_UPSETS: usize = 2;

    /// Builds a problem. `groups` are indices into the standings' groups, as returned by [`tied_groups`].
    pub fn new(
        roster: &'a [Warrior],
        today: &'a Standings,
        groups: &[usize],
        options: &RebalanceOptions,
    ) -> Self {
        let warriors = || {
            groups
                .iter()
                .flat_map(|&group| today.groups[group].warriors(roster))
        };
        let mut problem = Self {
            roster,
            today,
            members: Vec::new(),
            groups: Vec::new(),
            quotas: vec![Quota::NONE; 3],
            has_ladder: false,
            duel_cost: Rivals::judging(warriors(), &today.rules, &today.goals).duel_cost(),
            bounds: Stat::ALL.map(|stat| reach(stat, warriors())),
        };
        for &group in groups {
            problem.add_group(group, options);
        }
        problem.has_ladder = problem.members.iter().any(|member| member.rung.is_some());
        if problem.has_ladder {
            problem.quotas[Self::UPSETS] = problem.quota_for(&today.upsets);
        }
        problem.add_counters();
        problem
    }

    fn quota_for(&self, misses: &Misses) -> Quota {
        Quota::new(
            misses.count as f64,
            self.today.misses_allowed(misses) as f64,
        )
    }

    fn add_quota(&mut self, quota: Quota) -> usize {
        self.quotas.push(quota);
        self.quotas.len() - 1
    }

    fn add_group(&mut self, place: usize, options: &RebalanceOptions) {
        let today = self.today;
        let group = &today.groups[place];
        let first = self.members.len();
        for &index in &group.members {
            let warrior = &self.roster[index];
            let stat_range = |stat: Stat| {
                stat_range(
                    self.roster,
                    index,
                    stat,
                    self.bounds[stat as usize],
                    today,
                    options,
                )
            };
            let mut allowed = today.points_allowed(self.roster, index);
            if today.has_chance {
                allowed = inset(
                    allowed,
                    today.points[index],
                    2.0 * today.opponents(index) as f64,
                );
            }
            self.members.push(Member {
                index,
                original: warrior.stats,
                stat_ranges: Stat::ALL.map(stat_range),
                is_protected: allowed.contains(&today.points[index]),
                allowed,
                rung: today.rungs[index],
                group: self.groups.len(),
                counters: Vec::new(),
            });
        }
        let mut draws = Quota::new(today.draws(group), today.draws_allowed(group));
        let allowance = today.share_of_pairs(DRAW_ALLOWANCE, group);
        draws.ceiling = draws.ceiling.min(draws.today.max(allowance));
        let division = Division {
            members: first..self.members.len(),
            draws: self.add_quota(draws),
            off_lengths: self.add_quota(self.quota_for(&today.off_lengths[place])),
            time_outs: today.goals.seconds.map(|_| {
                let time_outs = today.pairs_where(group, |tally| tally.time_outs);
                self.add_quota(Quota::new(
                    time_outs,
                    time_outs + f64::from(today.has_chance) * TIME_OUT_ALLOWANCE,
                ))
            }),
        };
        self.groups.push(division);
    }

    fn add_counters(&mut self) {
        let counters = &self.today.counters;
        if counters.is_empty() {
            return;
        }
        let places: HashMap<usize, usize> = self
            .members
            .iter()
            .map(|member| member.index)
            .zip(0..)
            .collect();
        for counter in counters {
            let (Some(&winner), Some(&loser)) =
                (places.get(&counter.winner), places.get(&counter.loser))
            else {
                continue;
            };
            let quota = self.add_quota(Quota::new((!counter.holds()).into(), 0.0));
            for (own, other, must_win) in [(winner, loser, true), (loser, winner, false)] {
                self.members[own].counters.push(CounterGoal {
                    other,
                    must_win,
                    quota,
                });
            }
        }
    }

    pub fn warriors(&self) -> impl Iterator<Item = &'a Warrior> {
        self.members.iter().map(|member| &self.roster[member.index])
    }

    pub fn group_size(&self, member: &Member) -> usize {
        self.groups[member.group].members.len()
    }

    pub fn typical_group_size(&self) -> usize {
        self.members.len() / self.groups.len()
    }

    pub fn originals(&self) -> Vec<StatBlock> {
        self.members.iter().map(|member| member.original).collect()
    }

    /// The indices of the members with at least one stat that may change.
    pub fn free_members(&self) -> Vec<usize> {
        (0..self.members.len())
            .filter(|&member| self.members[member].is_free())
            .collect()
    }

    pub fn is_met_today(&self) -> bool {
        self.members.iter().all(|member| member.is_protected)
            && self.quotas.iter().all(|quota| quota.today <= quota.allowed)
    }

    /// The reason why no stats could put all of a group in their bands, if simple counting proves it.
    pub fn obstacle(&self, group: &Division) -> Option<&'static str> {
        let size = group.members.len() as f64;
        let bands = || {
            self.members[group.members.clone()]
                .iter()
                .map(|member| &member.allowed)
        };
        let least: f64 = bands().map(|band| band.start()).sum();
        let most: f64 = bands().map(|band| band.end()).sum();
        // When scoring by wins, an odd number of points requires a draw.
        let needs_draw = |band: &&RangeInclusive<f64>| {
            self.today.goals.score == Score::Wins
                && band.start() == band.end()
                && band.start() % 2.0 == 1.0
        };
        let draws = self.quotas[group.draws];
        if bands().any(RangeInclusive::is_empty) {
            Some("with so few opponents, no score falls within it")
        } else if !(least..=most).contains(&(size * (size - 1.0))) {
            Some("a group's scores always average 50%, and these targets do not")
        } else if bands().filter(needs_draw).count() as f64 > 2.0 * draws.ceiling.min(draws.allowed)
        {
            Some(
                "with so few opponents it takes more draws than are allowed, so widen the band or score by margin",
            )
        } else {
            None
        }
    }
}

/// Narrows a band of points, but not so far that it leaves out a warrior who is in it `today`.
fn inset(band: RangeInclusive<f64>, today: f64, most: f64) -> RangeInclusive<f64> {
    let (low, high) = (*band.start(), *band.end());
    let inset = (BAND_INSET * most).min((high - low) / 8.0);
    // No score is below 0 or above the most, so those ends need no room.
    let mut inner = [
        if low > 0.0 { low + inset } else { low },
        if high < most { high - inset } else { high },
    ];
    if band.contains(&today) {
        inner = [inner[0].min(today), inner[1].max(today)];
    }
    inner[0]..=inner[1]
}

/// Partitions the group indices into sets linked by the ladder or by a counter.
pub(super) fn tied_groups(standings: &Standings) -> Vec<Vec<usize>> {
    let on_ladder: Vec<usize> = (0..standings.rungs.len())
        .filter(|&index| standings.rungs[index].is_some())
        .collect();
    let ladder = on_ladder.windows(2).map(|pair| [pair[0], pair[1]]);
    let counters = standings
        .counters
        .iter()
        .map(|counter| [counter.winner, counter.loser]);
    let mut neighbours = vec![Vec::new(); standings.groups.len()];
    for pair in ladder.chain(counters) {
        let [one, other] = pair.map(|index| standings.group_of[index]);
        if one != other {
            neighbours[one].push(other);
            neighbours[other].push(one);
        }
    }
    let mut is_seen = vec![false; neighbours.len()];
    let mut sets = Vec::new();
    for first in 0..neighbours.len() {
        let mut set = Vec::new();
        let mut pending = vec![first];
        while let Some(group) = pending.pop() {
            if !std::mem::replace(&mut is_seen[group], true) {
                set.push(group);
                pending.extend(&neighbours[group]);
            }
        }
        set.sort_unstable();
        if !set.is_empty() {
            sets.push(set);
        }
    }
    sets
}
