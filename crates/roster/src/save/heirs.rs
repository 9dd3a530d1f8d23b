//! What a save means for the warriors that take values from another entry.

use std::collections::HashMap;

use tiltyard_combat::{Stat, Warrior};
use tiltyard_files::tree::Node;
use tiltyard_files::{Diagnostic, Report, quoted};

use super::Changes;
use super::file::Written;
use crate::Roster;
use crate::lineage::{RosterParents, parent_label, parent_member};
use crate::lookup::{label_letters, labels_of};

impl Roster {
    /// Fails if a warrior that stays would no longer find its parent.
    pub(super) fn check_parents_stay(
        &self,
        changes: &Changes,
        parents: &RosterParents,
    ) -> Result<(), Diagnostic> {
        let everyone = 0..self.warriors.len();
        let is_heir =
            |&index: &usize| changes.kept[index].is_some() && self.placement(index).1.is_heir;
        let heirs: Vec<usize> = everyone.clone().filter(is_heir).collect();
        if heirs.is_empty() {
            return Ok(());
        }
        // A parent is a node of another tree, so it is known by where its text starts.
        let start_of = |entry: Node| (entry.tree.source.path.clone(), entry.inner().span().start);
        let by_start: HashMap<_, usize> = everyone
            .map(|index| (start_of(self.entry(index)), index))
            .collect();
        for heir in heirs {
            let (file, _) = self.placement(heir);
            let entry = self.entry(heir);
            let parent = parents
                .of(file)
                .parent(entry)
                .and_then(|parent| by_start.get(&start_of(parent)));
            let Some(&parent) = parent else {
                continue;
            };
            let name = &self.warriors[parent].name;
            let label = parent_label(entry).map(|label| label_letters(&label));
            let is_known_by_name = labels_of(self.entry(parent))
                .filter(|own| Some(label_letters(own)) == label)
                .all(|own| own == name.as_str());
            let fate = match &changes.kept[parent] {
                None => "removed",
                Some(kept) if kept.name != *name && is_known_by_name => "renamed",
                Some(_) => continue,
            };
            let heir = quoted(self.warriors[heir].name.as_str());
            return Err(parent_member(entry).unwrap_or(entry).problem(
                format!("{heir} inherits from a warrior that would be {fate}"),
                "undo that, and change both in a text editor",
            ));
        }
        Ok(())
    }

    /// Adds a risk for each warrior that reads back with other numbers than the user saw, since it shares them.
    pub(super) fn find_followers(&self, wanted: &[Written], risks: &mut Report) {
        for (index, (wanted, read)) in wanted.iter().zip(&self.warriors).enumerate() {
            let is_untouched = wanted.former == Some(wanted.warrior);
            if (is_untouched || self.placement(index).1.is_heir)
                && let Some(change) = first_change(wanted.warrior, read, is_untouched)
            {
                risks.add(|| {
                    self.entry(index).key_problem(
                        format!(
                            "{} inherits a changed value: {change}",
                            quoted(read.name.as_str())
                        ),
                        "to keep the old value, give it one of its own",
                    )
                });
            }
        }
    }
}

/// Describes a number in which the two differ, as in `health 28 → 40`.
fn first_change(old: &Warrior, new: &Warrior, is_untouched: bool) -> Option<String> {
    // A formula's result may follow from the warrior's own edits.
    let stat = Stat::ALL
        .into_iter()
        .filter(|&stat| is_untouched || !old.formulas.computes(stat))
        .find(|&stat| old.stat(stat) != new.stat(stat));
    let of_stat = stat.map(|stat| format!("{stat} {} → {}", old.stat(stat), new.stat(stat)));
    of_stat.or_else(|| {
        new.fields
            .numbers_unlike(&old.fields)
            .find_map(|(key, number)| Some(format!("{key} {} → {number}", old.fields.number(key)?)))
    })
}
