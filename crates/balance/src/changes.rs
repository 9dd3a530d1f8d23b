//! What an edit did to the matchups and scores.

use std::collections::HashMap;

use rayon::prelude::*;
use tiltyard_combat::{Rules, Warrior};
use tiltyard_util::progress::Progress;
use tiltyard_util::wording::percent;

use crate::ending::DuelSummary;
use crate::rivals::Row;
use crate::{Rivals, Standings, Verdict};

/// The maximum number of flips listed. The rest are only counted.
const MOST_LISTED: usize = 1_000;
/// How many of the largest changes in the odds are listed, and the least change that is.
const MOST_ODDS_MOVES: usize = 10;
const LEAST_ODDS_MOVE: f64 = 0.005;
/// Matchups across groups are compared only if that takes no more duels of the default kernel than this.
const MOST_DUELS_ACROSS: usize = 400_000_000;

/// A matchup whose result changed, from `warrior`'s point of view. Indices are into the new roster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flip {
    pub warrior: usize,
    pub opponent: usize,
    pub was: Verdict,
    pub now: Verdict,
}

/// A change described in words, split into subject and change so that they can be styled separately.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Described {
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
pub struct ScoreMove {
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

/// A change in the chance that `warrior` defeats `opponent`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OddsMove {
    pub warrior: usize,
    pub opponent: usize,
    pub was: f64,
    pub now: f64,
}

impl OddsMove {
    fn size(&self) -> f64 {
        (self.now - self.was).abs()
    }

    pub fn describe(self, warriors: &[Warrior]) -> Described {
        Described {
            subject: format!(
                "{} against {}",
                warriors[self.warrior].name, warriors[self.opponent].name
            ),
            change: format!("wins {} → {}", percent(self.was, 0), percent(self.now, 0)),
        }
    }
}

fn keep_largest(moves: &mut Vec<OddsMove>) {
    moves.sort_by(|one, other| other.size().total_cmp(&one.size()));
    moves.truncate(MOST_ODDS_MOVES);
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flips {
    pub count: u64,
    /// The odds that moved most, whether or not they flipped. Empty where nothing is rolled.
    pub odds_moves: Vec<OddsMove>,
    /// The first flips, up to `MOST_LISTED`.
    pub listed: Vec<Flip>,
}

/// One version of a roster, with its standings.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub warriors: &'a [Warrior],
    pub standings: &'a Standings,
}

impl Version<'_> {
    /// Whether the duel of two members of a group counts. With heroes, it must have one hero.
    fn counts(self, one: usize, other: usize) -> bool {
        !self.standings.has_heroes() || self.warriors[one].is_hero != self.warriors[other].is_hero
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    pub within_groups: Flips,
    /// Flips between warriors of different groups. `None` if there are too many pairs to check.
    pub across_groups: Option<Flips>,
    /// The score changes, largest first.
    pub moves: Vec<ScoreMove>,
}

/// A warrior that is in both the old and the new roster.
#[derive(Clone, Copy)]
struct Member<'a> {
    /// The warrior's index in the new roster.
    index: usize,
    was: &'a Warrior,
    now: &'a Warrior,
}

impl Comparison {
    /// The scores that moved by enough to show at one decimal.
    pub fn visible_moves(&self) -> Vec<&ScoreMove> {
        let is_visible = |moved: &&ScoreMove| percent(moved.was, 1) != percent(moved.now, 1);
        self.moves.iter().filter(is_visible).collect()
    }

    /// For each new warrior, the index of the old warrior with the same name, if any.
    pub fn match_by_name(old: &[Warrior], new: &[Warrior]) -> Vec<Option<usize>> {
        let places: HashMap<_, _> = old.iter().map(|warrior| &warrior.name).zip(0..).collect();
        new.iter()
            .map(|warrior| places.get(&warrior.name).copied())
            .collect()
    }

    /// Compares two rosters, in which new warrior `i` was old warrior `origins[i]`.
    pub fn new(old: Version, new: Version, origins: &[Option<usize>], progress: &Progress) -> Self {
        let member = |index: usize| {
            Some(Member {
                index,
                was: &old.warriors[origins[index]?],
                now: &new.warriors[index],
            })
        };
        let rules = [&old.standings.rules, &new.standings.rules];
        let mut comparison = Self::default();
        for group in &new.standings.groups {
            let members = group.members.iter().filter_map(|&index| member(index));
            Rematch::new(members.collect(), rules).add_flips(
                &mut comparison.within_groups,
                |one, other| new.counts(one, other),
                progress,
            );
        }
        let mut across = Flips::default();
        if new.standings.groups.len() < 2 {
            comparison.across_groups = Some(across);
        } else {
            let everyone = Rematch::new((0..origins.len()).filter_map(member).collect(), rules);
            let cost = if everyone.after.has_chance() {
                everyone.after.duel_cost() as usize
            } else {
                1
            };
            if everyone.changed * everyone.members.len() * cost <= MOST_DUELS_ACROSS {
                let group_of = &new.standings.group_of;
                everyone.add_flips(
                    &mut across,
                    |one, other| group_of[one] != group_of[other],
                    progress,
                );
                comparison.across_groups = Some(across);
            }
        }
        let moved = |(warrior, origin): (usize, &Option<usize>)| {
            let was = old.standings.score((*origin)?)?;
            let now = new.standings.score(warrior)?;
            ((was - now).abs() > tiltyard_combat::TOLERANCE / 100.0).then_some(ScoreMove {
                warrior,
                was,
                now,
            })
        };
        comparison.moves = origins.iter().enumerate().filter_map(moved).collect();
        comparison
            .moves
            .sort_by(|a, b| (b.now - b.was).abs().total_cmp(&(a.now - a.was).abs()));
        comparison
    }
}

impl Flips {
    /// The flips within groups caused by changing from the `old` rules to the rules of `new`.
    pub fn of_rules(new: Version, old: &Rules, progress: &Progress) -> Self {
        let mut flips = Self::default();
        for group in &new.standings.groups {
            let member = |&index: &usize| Member {
                index,
                was: &new.warriors[index],
                now: &new.warriors[index],
            };
            let members = group.members.iter().map(member).collect();
            Rematch::new(members, [old, &new.standings.rules]).add_flips(
                &mut flips,
                |one, other| new.counts(one, other),
                progress,
            );
        }
        flips
    }
}

/// The old and new versions of some warriors, set up for comparing their duels.
struct Rematch<'a> {
    /// The changed warriors come first, so that pairing each with those after it covers every possible flip once.
    /// If everyone has changed, the heroes are enough.
    members: Vec<Member<'a>>,
    changed: usize,
    before: Rivals<'a>,
    after: Rivals<'a>,
}

impl<'a> Rematch<'a> {
    fn new(mut members: Vec<Member<'a>>, [old_rules, new_rules]: [&'a Rules; 2]) -> Self {
        let has_new_rules = old_rules != new_rules;
        let has_heroes = members.iter().any(|member| member.now.is_hero);
        let has_changed = |member: &Member| {
            (has_new_rules && (member.now.is_hero || !has_heroes))
                || !member.was.has_same_stats(member.now)
                || (member.was != member.now
                    && !new_rules.sees_alike(member.was.into(), member.now.into()))
        };
        members.sort_by_cached_key(|member| !has_changed(member));
        Self {
            changed: members.partition_point(has_changed),
            before: Rivals::new(members.iter().map(|member| member.was), old_rules),
            after: Rivals::new(members.iter().map(|member| member.now), new_rules),
            members,
        }
    }

    /// Adds the flipped matchups to `flips`. `counts` selects the pairs to include, by roster index.
    fn add_flips(
        &self,
        flips: &mut Flips,
        counts: impl Fn(usize, usize) -> bool + Sync,
        progress: &Progress,
    ) {
        let members = &self.members;
        let flipped = |own: usize, [was, now]: &mut [Row; 2]| -> Vec<usize> {
            let later = own + 1..members.len();
            self.before
                .fight(own, members[own].was.stats, later.clone(), was);
            self.after
                .fight(own, members[own].now.stats, later.clone(), now);
            let has_flipped = |&other: &usize| {
                let (was, now) = (was.ending(other), now.ending(other));
                was.points() != now.points()
                    && ![was, now].contains(&DuelSummary::UNDEFINED)
                    && counts(members[own].index, members[other].index)
            };
            later.filter(has_flipped).collect()
        };
        let buffers = || [self.before.row(), self.after.row()];
        let rows = (0..self.changed)
            .into_par_iter()
            .filter(|_| !progress.is_cancelled());
        let compare = |rows: &mut [Row; 2], own| {
            (
                flipped(own, rows).len(),
                self.odds_moves(own, rows, &counts),
            )
        };
        let (by_row, moves): (Vec<usize>, Vec<Vec<OddsMove>>) =
            rows.map_init(buffers, compare).unzip();
        flips.odds_moves.extend(moves.into_iter().flatten());
        keep_largest(&mut flips.odds_moves);
        flips.count += by_row.iter().sum::<usize>() as u64;
        let mut rows = buffers();
        for own in (0..by_row.len()).filter(|&own| by_row[own] > 0) {
            let room = MOST_LISTED - flips.listed.len();
            if room == 0 {
                return;
            }
            let others = flipped(own, &mut rows).into_iter();
            flips
                .listed
                .extend(others.filter_map(|other| self.flip(own, other)).take(room));
        }
    }

    /// The largest changes in the odds of `own` against later members. `rows` holds those duels, before and after.
    fn odds_moves(
        &self,
        own: usize,
        rows: &[Row; 2],
        counts: &impl Fn(usize, usize) -> bool,
    ) -> Vec<OddsMove> {
        if !self.before.has_chance() && !self.after.has_chance() {
            return Vec::new();
        }
        let warrior = self.members[own].index;
        let mut moves = Vec::new();
        for (other, member) in self.members.iter().enumerate().skip(own + 1) {
            let [was, now] = rows.each_ref().map(|row| {
                row.tallies()
                    .get(other)
                    .map_or(row.ending(other).is_win().into(), |tally| tally.wins)
            });
            if (now - was).abs() >= LEAST_ODDS_MOVE
                && percent(was, 0) != percent(now, 0)
                && counts(warrior, member.index)
            {
                moves.push(OddsMove {
                    warrior,
                    opponent: member.index,
                    was,
                    now,
                });
            }
        }
        keep_largest(&mut moves);
        moves
    }

    fn flip(&self, own: usize, other: usize) -> Option<Flip> {
        let verdict = |rivals: &Rivals| {
            Some(Verdict::of_odds(
                &rivals.odds(own, other..other + 1).pop()??,
            ))
        };
        Some(Flip {
            warrior: self.members[own].index,
            opponent: self.members[other].index,
            was: verdict(&self.before)?,
            now: verdict(&self.after)?,
        })
    }
}
