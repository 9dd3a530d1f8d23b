//! What an edit did to the matchups and scores.

use std::collections::HashMap;

use rayon::prelude::*;

use super::{Rivals, Standings, Verdict};
use crate::combat::{Rules, Warrior};
use crate::progress::Progress;
use crate::wording::percent;

/// Flips that are listed. All are counted.
const MOST_LISTED: usize = 1_000;

/// A matchup whose winner changed, as `warrior` sees it. Indices are into the new roster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flip {
    pub warrior: usize,
    pub opponent: usize,
    pub was: Verdict,
    pub now: Verdict,
}

/// A change in words, in the two parts that a panel sets apart.
pub(crate) struct Described {
    pub subject: String,
    pub change: String,
}

impl std::fmt::Display for Described {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}: {}", self.subject, self.change)
    }
}

impl Flip {
    pub fn describe(self, warriors: &[Warrior]) -> Described {
        Described {
            subject: format!(
                "{} against {}",
                warriors[self.warrior].name, warriors[self.opponent].name
            ),
            change: format!("{} → {}", self.was.word(), self.now.word()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ScoreMove {
    pub warrior: usize,
    pub was: f64,
    pub now: f64,
}

impl ScoreMove {
    pub fn describe(self, warriors: &[Warrior]) -> Described {
        Described {
            subject: warriors[self.warrior].name.to_string(),
            change: format!("{} → {}", percent(self.was, 1), percent(self.now, 1)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Comparison {
    pub flips: Vec<Flip>,
    pub flip_count: u64,
    /// Largest first.
    pub moves: Vec<ScoreMove>,
}

/// A warrior of both rosters.
struct Member<'a> {
    /// In the new one.
    index: usize,
    was: &'a Warrior,
    now: &'a Warrior,
}

impl Comparison {
    /// For each new warrior, the old one of the same name.
    pub fn match_by_name(old: &[Warrior], new: &[Warrior]) -> Vec<Option<usize>> {
        let places: HashMap<_, _> = old
            .iter()
            .enumerate()
            .map(|(index, warrior)| (&warrior.name, index))
            .collect();
        new.iter()
            .map(|warrior| places.get(&warrior.name).copied())
            .collect()
    }

    /// Compares two rosters, in which new warrior `i` was old warrior `origins[i]`.
    pub fn new(
        old: (&[Warrior], &Standings),
        new: (&[Warrior], &Standings),
        origins: &[Option<usize>],
        progress: &Progress,
    ) -> Self {
        let mut comparison = Self::default();
        for group in &new.1.groups {
            let members = group.members.iter().filter_map(|&member| {
                Some(Member {
                    index: member,
                    was: &old.0[origins[member]?],
                    now: &new.0[member],
                })
            });
            comparison.find_flips(members.collect(), [&old.1.rules, &new.1.rules], progress);
        }
        let moved = |(warrior, origin): (usize, &Option<usize>)| {
            let was = old.1.tallies[(*origin)?].score()?;
            let now = new.1.tallies[warrior].score()?;
            (was != now).then_some(ScoreMove { warrior, was, now })
        };
        comparison.moves = origins.iter().enumerate().filter_map(moved).collect();
        comparison
            .moves
            .sort_by(|a, b| (b.now - b.was).abs().total_cmp(&(a.now - a.was).abs()));
        comparison
    }

    /// The flips from `old` rules to those of the standings, with the same warriors.
    pub fn of_rules(
        warriors: &[Warrior],
        old: &Rules,
        standings: &Standings,
        progress: &Progress,
    ) -> Self {
        let mut comparison = Self::default();
        for group in &standings.groups {
            let member = |&index: &usize| Member {
                index,
                was: &warriors[index],
                now: &warriors[index],
            };
            comparison.find_flips(
                group.members.iter().map(member).collect(),
                [old, &standings.rules],
                progress,
            );
        }
        comparison
    }

    /// `members` are one group's warriors.
    fn find_flips(
        &mut self,
        mut members: Vec<Member>,
        [old_rules, new_rules]: [&Rules; 2],
        progress: &Progress,
    ) {
        let has_new_rules = old_rules != new_rules;
        let has_changed = |member: &Member| {
            has_new_rules
                || member.was.stats != member.now.stats
                || new_rules
                    .keys()
                    .any(|key| member.was.value(key) != member.now.value(key))
        };
        // With the changed ones first, each pair that can have flipped is met once, from its first.
        members.sort_by_cached_key(|member| !has_changed(member));
        let changed = members.partition_point(has_changed);
        let before = Rivals::new(members.iter().map(|member| member.was), old_rules);
        let after = Rivals::new(members.iter().map(|member| member.now), new_rules);
        let fight = |row: usize, [was, now]: &mut [Vec<u32>; 2]| {
            before.points_against(row, members[row].was.stats, was);
            after.points_against(row, members[row].now.stats, now);
        };
        let buffers = || [before.row(), after.row()];
        let rows = (0..changed)
            .into_par_iter()
            .filter(|_| !progress.is_cancelled());
        let counts: Vec<usize> = rows
            .map_init(buffers, |points, row| {
                fight(row, points);
                flipped_after(row, points).count()
            })
            .collect();
        self.flip_count += counts.iter().sum::<usize>() as u64;
        let verdict = |rivals: &Rivals, row: usize, column: usize| {
            Some(Verdict::of_first(
                rivals.bouts(row, column..column + 1).pop()??.outcome(),
            ))
        };
        let mut points = buffers();
        for row in (0..counts.len()).filter(|&row| counts[row] > 0) {
            let room = MOST_LISTED - self.flips.len();
            if room == 0 {
                return;
            }
            fight(row, &mut points);
            let flip = |column: usize| {
                Some(Flip {
                    warrior: members[row].index,
                    opponent: members[column].index,
                    was: verdict(&before, row, column)?,
                    now: verdict(&after, row, column)?,
                })
            };
            self.flips
                .extend(flipped_after(row, &points).filter_map(flip).take(room));
        }
    }
}

/// The columns after `row` in which the points differ.
fn flipped_after(row: usize, [was, now]: &[Vec<u32>; 2]) -> impl Iterator<Item = usize> {
    let pairs = was[row + 1..].iter().zip(&now[row + 1..]);
    (row + 1..)
        .zip(pairs)
        .filter(|(_, (was, now))| was != now)
        .map(|(column, _)| column)
}
