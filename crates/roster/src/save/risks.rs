//! What may break in the game, or among the goals, when warriors are removed, renamed or added.

use std::collections::{HashMap, HashSet};

use tiltyard_combat::Name;
use tiltyard_files::tree::Node;
use tiltyard_files::{Diagnostic, Report, quoted};

use super::Changes;
use super::identity::{Identities, identifiers};
use super::references::{Reference, References, rows_named_by};
use crate::Roster;
use crate::file::RosterFile;

const CHANGE_IT_FIRST: &str = "change that value first, in a text editor";

impl Roster {
    /// Adds a risk for everything that depends on warriors which the changes rename, remove or move.
    pub(super) fn find_dependents(&self, changes: &Changes, risks: &mut Report) {
        self.check_formula_cells(changes, risks);
        let has_new_name = |&index: &usize| {
            let kept = changes.kept[index].as_ref();
            kept.is_none_or(|kept| kept.name != self.warriors[index].name)
        };
        let leaving: Vec<usize> = (0..self.warriors.len()).filter(has_new_name).collect();
        if leaving.is_empty() {
            return;
        }
        let labels = leaving
            .iter()
            .flat_map(|&index| self.labels_lost(index, changes));
        let references = References::find(self, labels);
        for &index in &leaving {
            self.check_labels(index, changes, &references, risks);
        }
        let is_removed = |index: &usize| changes.kept[*index].is_none();
        let removed: Vec<usize> = leaving.into_iter().filter(is_removed).collect();
        if !removed.is_empty() {
            self.check_numbers(&removed, changes, &references, risks);
            self.check_enums(&removed, risks);
            self.check_counters(&removed, changes, risks);
        }
    }

    pub(super) fn entry(&self, warrior: usize) -> Node<'_> {
        let (file, placement) = self.placement(warrior);
        file.tree.node(placement.entry)
    }

    /// The labels that would disappear: the warrior's name, and if it is removed, its key and ids.
    fn labels_lost(&self, warrior: usize, changes: &Changes) -> Vec<String> {
        let mut labels = vec![self.warriors[warrior].name.to_string()];
        if changes.kept[warrior].is_none() {
            let ids = identifiers(self.entry(warrior));
            labels.extend(ids.iter().map(|(_, id)| id.label()));
        }
        labels.sort();
        labels.dedup();
        labels
    }

    fn check_labels(
        &self,
        warrior: usize,
        changes: &Changes,
        references: &References,
        risks: &mut Report,
    ) {
        let entry = self.entry(warrior);
        let verb = if changes.kept[warrior].is_some() {
            "renamed"
        } else {
            "removed"
        };
        for label in self.labels_lost(warrior, changes) {
            let uses = &references.texts[&label];
            // If this warrior has the same value under the same key, it is a shared class or sprite, not a reference.
            let own_keys: Vec<_> = uses
                .iter()
                .filter(|reference| reference.owner == Some(warrior))
                .map(|reference| reference.node.raw_key())
                .collect();
            let refers = |reference: &&Reference| {
                reference.stays(changes)
                    && reference.owner != Some(warrior)
                    && !own_keys.contains(&reference.node.raw_key())
                    && reference.node != entry
            };
            if let Some(reference) = uses.iter().find(refers) {
                risks.add(|| {
                    let cause = format!("{} is named here, and would be {verb}", quoted(&label));
                    reference.node.key_problem(cause, CHANGE_IT_FIRST)
                });
            }
        }
    }

    /// Reports numbers that may refer to removed warriors: by id if they have numeric ids, else by list index.
    fn check_numbers(
        &self,
        removed: &[usize],
        changes: &Changes,
        references: &References,
        risks: &mut Report,
    ) {
        let mut by_id: HashMap<i64, usize> = HashMap::new();
        let mut first_removed: HashMap<usize, usize> = HashMap::new();
        for &warrior in removed {
            let ids = identifiers(self.entry(warrior));
            let numbers: Vec<i64> = ids
                .iter()
                .filter_map(|(_, id)| id.label().parse().ok())
                .collect();
            if numbers.is_empty() {
                first_removed
                    .entry(self.file_of(warrior))
                    .or_insert(warrior);
            }
            by_id.extend(numbers.into_iter().map(|id| (id, warrior)));
        }
        let staying = || {
            references
                .numbers
                .iter()
                .filter(|(_, reference)| reference.stays(changes))
        };
        for (number, reference) in staying() {
            if let Some(warrior) = by_id.remove(number) {
                let name = &self.warriors[warrior].name;
                let cause = format!("{number} may be the id of {name}, who would be removed");
                risks.add(|| reference.node.problem(cause, CHANGE_IT_FIRST));
            }
        }
        for (file, warrior) in first_removed {
            let file = &self.files[file];
            let Some(moving) = places_from(file, self.entry(warrior)) else {
                continue;
            };
            let moved = staying().find(|(number, reference)| {
                moving.contains(number) && reference.node.tree.source.path == file.tree.source.path
            });
            if let Some((number, reference)) = moved {
                let name = &self.warriors[warrior].name;
                let cause = format!(
                    "{number} may be a position in the list of warriors, and removing {name} moves all that come after it"
                );
                risks.add(|| {
                    reference
                        .node
                        .problem(cause, "correct such positions after the save")
                });
            }
        }
    }

    fn check_enums(&self, removed: &[usize], risks: &mut Report) {
        let identities = Identities::unique_enums(self);
        for field in identities.iter().filter(|field| field.follows_name) {
            for value in removed
                .iter()
                .filter_map(|&warrior| field.value_in(self.entry(warrior)))
            {
                let cause = format!(
                    "each {} has one warrior, and {} would have none",
                    quoted(&field.key),
                    quoted(value.raw())
                );
                risks.add(|| value.problem(cause, "the game's code must do without it"));
            }
        }
    }

    fn check_counters(&self, removed: &[usize], changes: &Changes, risks: &mut Report) {
        let names: HashSet<&Name> = removed
            .iter()
            .map(|&index| &self.warriors[index].name)
            .collect();
        for (warrior, kept) in self.warriors.iter().zip(&changes.kept) {
            let Some(kept) = kept else {
                continue;
            };
            for rival in warrior.beats.iter().filter(|rival| names.contains(rival)) {
                let cause = format!(
                    "{} is meant to beat {rival}, who would be removed",
                    kept.name
                );
                risks.add(|| Diagnostic::new(self.origin(), cause, "that counter is removed too"));
            }
        }
    }

    /// Reports spreadsheet formulas whose row numbers would be wrong once rows are added or removed.
    fn check_formula_cells(&self, changes: &Changes, risks: &mut Report) {
        for (index, file) in self.files.iter().enumerate() {
            if file.tree.header.is_none() {
                continue;
            }
            let removed = file
                .warriors()
                .filter(|&warrior| changes.kept[warrior].is_none());
            let removed: Vec<Node> = removed.map(|warrior| self.entry(warrior)).collect();
            let added = || {
                changes
                    .added
                    .iter()
                    .filter(|new| new.file == index && !new.is_returning)
            };
            let row_after_last = || Some(self.entry(file.warriors().last()?).row()? + 1);
            let first_moved = match removed.first() {
                Some(row) => row.row(),
                None => added().next().and_then(|_| row_after_last()),
            };
            let Some(first_moved) = first_moved else {
                continue;
            };
            let removed: HashSet<_> = removed.iter().map(|row| row.id).collect();
            let staying = file.entries().filter(|row| !removed.contains(&row.id));
            let is_stale = |cell: &Node| {
                let rows = rows_named_by(*cell);
                !rows.is_empty()
                    && (rows.iter().any(|&row| row >= first_moved)
                        || cell.row() >= Some(first_moved))
            };
            let copied = added().filter_map(|new| new.template.as_ref());
            let mut copied = copied.flat_map(|template| template.entry().children());
            let stale = staying.flat_map(Node::children).find(is_stale);
            if let Some(cell) =
                stale.or_else(|| copied.find(|&cell| !rows_named_by(cell).is_empty()))
            {
                let cause = format!(
                    "the formula {} names rows by number, and would name the wrong ones",
                    quoted(cell.raw())
                );
                risks.add(|| {
                    cell.problem(
                        cause,
                        "add and delete rows in the spreadsheet program, which moves its formulas",
                    )
                });
            }
        }
    }
}

impl Reference<'_> {
    fn stays(&self, changes: &Changes) -> bool {
        self.owner.is_none_or(|owner| changes.kept[owner].is_some())
    }
}

/// The positions from that of `entry` to the list's last, counted from 0 or from 1. `None` for a map.
fn places_from(file: &RosterFile, entry: Node) -> Option<std::ops::RangeInclusive<i64>> {
    let list = file.container()?;
    if !list.kind().is_sequence() {
        return None;
    }
    let place = list.children().position(|item| item == entry)?;
    Some(place as i64..=list.children().count() as i64)
}
