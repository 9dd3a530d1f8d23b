//! What an edit did to the matchups and scores.

use std::collections::HashMap;

use rayon::prelude::*;

use super::kernel::Opponents;
use super::{Standings, Verdict};
use crate::combat::{Stats, Warrior};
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
                Some((member, old.0[origins[member]?].stats, new.0[member].stats))
            });
            comparison.find_flips(members.collect(), progress);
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

    /// `members` are one group's warriors, each with its old and new stats.
    fn find_flips(&mut self, mut members: Vec<(usize, Stats, Stats)>, progress: &Progress) {
        // With the changed ones first, each pair that can have flipped is met once, from its first.
        members.sort_by_key(|(_, was, now)| was == now);
        let changed = members.partition_point(|(_, was, now)| was != now);
        let before = Opponents::new(&members.iter().map(|member| member.1).collect::<Vec<_>>());
        let after = Opponents::new(&members.iter().map(|member| member.2).collect::<Vec<_>>());
        let buffers = || [vec![0; before.padded_len()], vec![0; before.padded_len()]];
        let rows = (0..changed)
            .into_par_iter()
            .filter(|_| !progress.is_cancelled());
        let counts: Vec<usize> = rows
            .map_init(buffers, |[was, now], row| {
                before.points_against(members[row].1, was);
                after.points_against(members[row].2, now);
                was[row + 1..]
                    .iter()
                    .zip(&now[row + 1..])
                    .filter(|(was, now)| was != now)
                    .count()
            })
            .collect();
        self.flip_count += counts.iter().sum::<usize>() as u64;
        let flips = (0..counts.len())
            .filter(|&row| counts[row] > 0)
            .flat_map(|row| {
                let (warrior, own_was, own_now) = members[row];
                members[row + 1..]
                    .iter()
                    .map(move |&(opponent, was, now)| Flip {
                        warrior,
                        opponent,
                        was: Verdict::of(own_was, was),
                        now: Verdict::of(own_now, now),
                    })
            });
        let room = MOST_LISTED - self.flips.len();
        self.flips.extend(
            flips
                .filter(|flip| flip.was.points() != flip.now.points())
                .take(room),
        );
    }
}
