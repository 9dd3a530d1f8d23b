//! Three-way merge of two sets of changes to one siege.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

use tiltyard_util::wording::listed;

use super::outline::{GauntletOptions, Outline, Row, Rows};
use crate::conflict::{Merge, Mergeable};

/// Gives each row of `fresh` the id of its match in `known`, or a new id if it has none.
pub(super) fn recognised(known: &Rows, fresh: &Outline, next_id: &mut u32) -> Outline {
    let mut matching = Matching {
        known: known.iter().collect(),
        fresh: fresh.rows.iter().collect(),
        matches: vec![None; fresh.rows.len()],
        is_taken: vec![false; known.len()],
    };
    matching.at_both_ends();
    matching.by(|row| Some((&row.name, &row.health, row.count, &row.wave)));
    matching.by(|row| row.name.as_ref().map(|name| (name, &row.wave)));
    matching.by(|row| row.name.as_ref());
    matching.by_place();
    let renumbered = matching
        .fresh
        .iter()
        .zip(&matching.matches)
        .map(|(&row, known)| {
            let id = known.map_or_else(
                || std::mem::replace(next_id, *next_id + 1),
                |known| matching.known[known].id,
            );
            Row { id, ..row.clone() }
        });
    Outline {
        rows: renumbered.collect(),
        ..fresh.clone()
    }
}

struct Matching<'a> {
    known: Vec<&'a Row>,
    fresh: Vec<&'a Row>,
    /// For each fresh row, the index of the known row that it matches.
    matches: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Matching<'a> {
    /// Matches two rows, unless either is already matched. Returns whether it did.
    fn pair(&mut self, fresh: usize, known: usize) -> bool {
        let is_free = self.matches[fresh].is_none() && !self.is_taken[known];
        if is_free {
            self.matches[fresh] = Some(known);
            self.is_taken[known] = true;
        }
        is_free
    }

    /// Matches the common prefix and suffix. Runs first, so that identical rows are told apart by position.
    fn at_both_ends(&mut self) {
        let from_start = (0..self.fresh.len()).zip(0..self.known.len());
        let from_end = (0..self.fresh.len()).rev().zip((0..self.known.len()).rev());
        for pairs in [from_start.collect::<Vec<_>>(), from_end.collect()] {
            for (fresh, known) in pairs {
                if !(self.fresh[fresh].says_the_same(self.known[known]) && self.pair(fresh, known))
                {
                    break;
                }
            }
        }
    }

    fn by<Key: Hash + Eq>(&mut self, key: impl Fn(&'a Row) -> Option<Key>) {
        let mut waiting: HashMap<Key, VecDeque<usize>> = HashMap::new();
        for known in (0..self.known.len()).filter(|&known| !self.is_taken[known]) {
            if let Some(key) = key(self.known[known]) {
                waiting.entry(key).or_default().push_back(known);
            }
        }
        for fresh in 0..self.fresh.len() {
            if self.matches[fresh].is_none()
                && let Some(known) =
                    key(self.fresh[fresh]).and_then(|key| waiting.get_mut(&key)?.pop_front())
            {
                self.pair(fresh, known);
            }
        }
    }

    /// Matches a row to the unmatched one at its position, if that has the same health or no name.
    fn by_place(&mut self) {
        let mut next = 0;
        for fresh in 0..self.fresh.len() {
            let row = self.fresh[fresh];
            if self
                .known
                .get(next)
                .is_some_and(|known| known.name.is_none() || known.health == row.health)
            {
                self.pair(fresh, next);
            }
            next = self.matches[fresh].map_or(next, |known| known + 1);
        }
    }
}

fn shown(value: &Option<impl ToString>) -> String {
    value
        .as_ref()
        .map_or("none".to_owned(), ToString::to_string)
}

fn by_id(outline: &Outline) -> HashMap<u32, &Row> {
    outline.rows.iter().map(|row| (row.id, row)).collect()
}

impl Mergeable for Row {
    type Part = &'static str;

    fn title(&self) -> &str {
        self.title()
    }

    fn parts_unlike(&self, other: &Self) -> Vec<Self::Part> {
        if self == other {
            return Vec::new();
        }
        let mut parts = vec![
            "name", "health", "defense", "offense", "count", "wave", "look",
        ];
        parts.retain(|part| self.shown(part) != other.shown(part));
        parts
    }

    fn shown(&self, part: &Self::Part) -> String {
        match *part {
            "name" => shown(&self.name),
            "health" => shown(&self.health),
            "defense" => shown(&self.defense),
            "offense" => shown(&self.offense),
            "count" => self.count.to_string(),
            "wave" => shown(&self.wave),
            _ => shown(&self.look),
        }
    }

    fn take(&mut self, part: &Self::Part, from: &Self) {
        match *part {
            "name" => self.name.clone_from(&from.name),
            "health" => self.health.clone_from(&from.health),
            "defense" => self.defense.clone_from(&from.defense),
            "offense" => self.offense.clone_from(&from.offense),
            "count" => self.count = from.count,
            "wave" => self.wave.clone_from(&from.wave),
            _ => self.look.clone_from(&from.look),
        }
    }
}

impl Merge<'_> {
    /// Merges one value of the siege itself. `outlines` is `[base, mine, theirs]`.
    fn value<T: PartialEq>(
        &mut self,
        subject: &str,
        outlines: [&Outline; 3],
        part: fn(&Outline) -> T,
        shown: fn(&T) -> String,
    ) -> T {
        let [base, mine, theirs] = outlines.map(part);
        let is_mine = mine != base
            && (theirs == base
                || mine == theirs
                || self.mine_wins(subject.to_owned(), shown(&mine), shown(&theirs)));
        if is_mine { mine } else { theirs }
    }

    fn monster(&mut self, rows: [Option<&Row>; 3]) -> Option<Row> {
        let mut merged = self.row(rows, || false)?;
        // A row needs a name or a health, but each side removed one of them.
        if merged.name.is_none() && merged.health.is_none() {
            merged.health = rows[1..].iter().find_map(|row| (*row)?.health.clone());
        }
        Some(merged)
    }

    /// Merges `[base, mine, theirs]`. Uses the row order of `mine` if it moved a row, else that of `theirs`.
    pub(super) fn outline(&mut self, outlines: [&Outline; 3]) -> Outline {
        let [base, mine, theirs] = outlines;
        if theirs == base {
            return mine.clone();
        }
        let power = self.value("Attack power", outlines, |outline| outline.power, shown);
        let party = self.value(
            "Hero",
            outlines,
            |outline| outline.party.clone(),
            |party| shown(&(!party.is_empty()).then(|| listed(party, usize::MAX))),
        );
        let gauntlet = GauntletOptions {
            level: self.value("Level", outlines, |outline| outline.gauntlet.level, shown),
            together: self.value(
                "Together",
                outlines,
                |outline| outline.gauntlet.together,
                bool::to_string,
            ),
            rest: self.value("Rest", outlines, |outline| outline.gauntlet.rest, shown),
            survival: self.value(
                "Survival",
                outlines,
                |outline| outline.gauntlet.survival,
                shown,
            ),
        };
        let rows = outlines.map(by_id);
        let [in_base, in_mine, _] = &rows;
        let ids = |outline: &Outline, also_in: &HashMap<u32, &Row>| -> Vec<u32> {
            outline
                .rows
                .iter()
                .map(|row| row.id)
                .filter(|id| also_in.contains_key(id))
                .collect()
        };
        let has_moved = ids(base, in_mine) != ids(mine, in_base);
        let order = if has_moved {
            woven(mine, theirs)
        } else {
            woven(theirs, mine)
        };
        let fates = order
            .into_iter()
            .filter_map(|id| self.monster(rows.each_ref().map(|rows| rows.get(&id).copied())));
        let merged: Rows = fates.collect();
        // A siege needs a monster, and each side may have deleted the other's last.
        let rows = if merged.is_empty() {
            theirs.rows.clone()
        } else {
            merged
        };
        Outline {
            power,
            party,
            gauntlet,
            // Only a text editor changes it.
            backdrop: theirs.backdrop,
            rows,
        }
    }
}

/// The ids of `lead` in order, with each id that only `other` has inserted after its predecessor there.
fn woven(lead: &Outline, other: &Outline) -> Vec<u32> {
    let leading: HashSet<u32> = lead.rows.iter().map(|row| row.id).collect();
    let mut followers: HashMap<Option<u32>, Vec<u32>> = HashMap::new();
    let mut anchor = None;
    for row in other.rows.iter() {
        if leading.contains(&row.id) {
            anchor = Some(row.id);
        } else {
            followers.entry(anchor).or_default().push(row.id);
        }
    }
    let mut order = followers.remove(&None).unwrap_or_default();
    for row in lead.rows.iter() {
        order.push(row.id);
        order.extend(followers.remove(&Some(row.id)).unwrap_or_default());
    }
    order
}
