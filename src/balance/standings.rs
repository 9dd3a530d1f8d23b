//! Scores within each group, held against the designer's intent.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::{Rivals, Tally};
use crate::combat::{Band, Goals, Name, Percent, RuleError, Rules, Warrior};
use crate::progress::Progress;
use crate::wording::{counted, grouped, listed, percent};

/// The most warriors in a group that is rebalanced or written as a matrix.
const LARGEST_GROUP: usize = 5_000;

/// What counts as balanced where the roster does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Criteria {
    /// Points either side of 50%.
    pub band: Percent,
    pub max_draws: Percent,
}

impl Criteria {
    pub const DEFAULT: Self = Self {
        band: Percent::whole(10),
        max_draws: Percent::whole(25),
    };

    /// These, but for the goals that are set.
    pub fn with(self, goals: Goals) -> Self {
        Self {
            band: goals.band.unwrap_or(self.band),
            max_draws: goals.max_draws.unwrap_or(self.max_draws),
        }
    }

    pub fn band_of(self, warrior: &Warrior) -> Band {
        warrior.target.unwrap_or(Band::around_half(self.band))
    }

    /// The points that put `warrior` in its band. Empty if no score does.
    pub(super) fn points_allowed(self, warrior: &Warrior, opponents: usize) -> RangeInclusive<u32> {
        let band = self.band_of(warrior);
        let most = 2 * opponents as u64;
        band.low.ceil_of(most) as u32..=band.high.floor_of(most) as u32
    }
}

/// Warriors that are compared with each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub name: Option<Name>,
    /// Indices into the roster, ascending.
    pub members: Vec<usize>,
}

impl Group {
    /// In order of first appearance.
    pub fn all(warriors: &[Warrior]) -> Vec<Self> {
        let mut groups = Vec::new();
        let mut places = HashMap::new();
        for (index, warrior) in warriors.iter().enumerate() {
            let place = *places.entry(&warrior.group).or_insert_with(|| {
                groups.push(Self {
                    name: warrior.group.clone(),
                    members: Vec::new(),
                });
                groups.len() - 1
            });
            groups[place].members.push(index);
        }
        groups
    }

    pub fn rivals<'a>(&self, warriors: &'a [Warrior], rules: &'a Rules) -> Rivals<'a> {
        Rivals::new(self.members.iter().map(|&member| &warriors[member]), rules)
    }

    pub fn pairs(&self) -> u64 {
        let size = self.members.len() as u64;
        size * size.saturating_sub(1) / 2
    }

    pub fn title(&self) -> &str {
        self.name.as_ref().map_or("No group", Name::as_str)
    }

    /// The group as a sentence names it.
    pub fn phrase(&self) -> String {
        self.name
            .as_ref()
            .map_or("the ungrouped warriors".into(), |name| {
                format!("the group {name}")
            })
    }

    /// Why the group is too large for work that grows with its pairs, if it is.
    pub fn oversize(&self) -> Option<String> {
        let size = counted(self.members.len() as u64, "warrior");
        let limit = grouped(LARGEST_GROUP as u64);
        (self.members.len() > LARGEST_GROUP).then(|| {
            format!(
                "{size} are in one group ({}), past the limit of {limit}",
                self.title()
            )
        })
    }
}

/// Every warrior's results within its group.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Standings {
    pub rules: Rules,
    pub criteria: Criteria,
    pub groups: Vec<Group>,
    /// In roster order.
    pub tallies: Vec<Tally>,
}

impl Standings {
    pub fn new(warriors: &[Warrior], rules: &Rules, criteria: Criteria) -> Result<Self, RuleError> {
        let standings = Self::unless_cancelled(warriors, rules, criteria, &Progress::default())?;
        Ok(standings.expect("nothing can cancel this progress"))
    }

    pub fn unless_cancelled(
        warriors: &[Warrior],
        rules: &Rules,
        criteria: Criteria,
        progress: &Progress,
    ) -> Result<Option<Self>, RuleError> {
        rules.check_names(warriors)?;
        let groups = Group::all(warriors);
        let mut tallies = vec![Tally::default(); warriors.len()];
        for group in &groups {
            let Some(results) = group.rivals(warriors, rules).round_robin(progress)? else {
                return Ok(None);
            };
            for (&member, tally) in group.members.iter().zip(results) {
                tallies[member] = tally;
            }
        }
        Ok(Some(Self {
            rules: rules.clone(),
            criteria,
            groups,
            tallies,
        }))
    }

    /// The group's members, best first, and in roster order when level.
    pub fn ranking(&self, group: &Group) -> Vec<usize> {
        let mut ranking = group.members.clone();
        ranking.sort_by_key(|&member| std::cmp::Reverse(self.tallies[member].points()));
        ranking
    }

    /// Percentage points above (+) or below (−) the band, or `None` within it.
    pub fn excess(&self, warriors: &[Warrior], index: usize) -> Option<f64> {
        let warrior = &warriors[index];
        let tally = self.tallies[index];
        let score = tally.score()? * 100.0;
        let band = self.criteria.band_of(warrior);
        let is_inside = self
            .criteria
            .points_allowed(warrior, tally.opponents() as usize)
            .contains(&tally.points());
        (!is_inside).then(|| score - score.clamp(band.low.get(), band.high.get()))
    }

    pub fn outside<'a>(&'a self, warriors: &'a [Warrior]) -> impl Iterator<Item = usize> + 'a {
        (0..warriors.len()).filter(|&index| self.excess(warriors, index).is_some())
    }

    /// The pairs of a group that `count` holds for.
    pub fn pairs_where(&self, group: &Group, count: impl Fn(Tally) -> u32) -> u64 {
        group
            .members
            .iter()
            .map(|&member| u64::from(count(self.tallies[member])))
            .sum::<u64>()
            / 2
    }

    /// How a group passes the limit on draws, if it does.
    pub fn too_many_draws(&self, group: &Group) -> Option<String> {
        let draws = self.pairs_where(group, Tally::draws);
        let pairs = group.pairs();
        let limit = self.criteria.max_draws;
        (draws > limit.floor_of(pairs)).then(|| {
            let share = percent(draws as f64 / pairs as f64, 1);
            format!(
                "{} of {} in {} draw ({share}), over the limit of {limit}%",
                grouped(draws),
                counted(pairs, "pair"),
                group.phrase()
            )
        })
    }

    /// Why the check fails. Empty if it passes.
    pub fn failures(&self, warriors: &[Warrior]) -> Vec<String> {
        let outside: Vec<_> = self
            .outside(warriors)
            .map(|index| &warriors[index].name)
            .collect();
        let scores = (!outside.is_empty()).then(|| {
            format!(
                "{} outside the band: {}",
                counted(outside.len() as u64, "warrior"),
                listed(outside, 10)
            )
        });
        scores
            .into_iter()
            .chain(
                self.groups
                    .iter()
                    .filter_map(|group| self.too_many_draws(group))
                    .take(10),
            )
            .collect()
    }
}
