//! Three-way merge of a draft's edits with a roster that has changed on disk.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tiltyard_combat::{StatBlock, Warrior};

use super::order::{Newcomer, joined};
use super::{Draft, Entry, WarriorId};
use crate::Roster;
use crate::conflict::{Conflict, Merge};
use crate::file::RosterFile;
use crate::project::{RulesAndGoals, Setting};

impl Merge<'_> {
    fn rules_and_goals(
        &mut self,
        base: &RulesAndGoals,
        mine: &RulesAndGoals,
        theirs: &RulesAndGoals,
    ) -> RulesAndGoals {
        let mut merged = theirs.clone();
        for setting in Setting::changed(base, mine).filter(|setting| setting.differs(mine, theirs))
        {
            let subject = format!("The {}, {}", setting.section().name(), setting.name());
            let [my_text, their_text] =
                from_where_they_part([setting.text(mine), setting.text(theirs)]);
            if !setting.differs(base, theirs) || self.mine_wins(subject, my_text, their_text) {
                setting.copy(mine, &mut merged);
            }
        }
        merged
    }
}

/// Trims most of a long common prefix from two texts, so that their difference is visible.
fn from_where_they_part(texts: [String; 2]) -> [String; 2] {
    const LEAD: usize = 12;
    let shared = texts[0]
        .chars()
        .zip(texts[1].chars())
        .take_while(|(one, other)| one == other)
        .count();
    if shared <= 2 * LEAD {
        return texts;
    }
    texts.map(|text| {
        std::iter::once('…')
            .chain(text.chars().skip(shared - LEAD))
            .collect()
    })
}

/// Indexes the entries by stats, dropping all whose stats are not unique.
fn unique_by_stats<T>(entries: impl Iterator<Item = (StatBlock, T)>) -> HashMap<StatBlock, T> {
    let mut unique = HashMap::new();
    let mut repeated = Vec::new();
    for (stats, value) in entries {
        if unique.insert(stats, value).is_some() {
            repeated.push(stats);
        }
    }
    for stats in repeated {
        unique.remove(&stats);
    }
    unique
}

impl Draft {
    /// The conflicts that the user must resolve before `rebase`.
    pub fn conflicts(&self, theirs: &Roster) -> Vec<Conflict> {
        if !self.is_unsaved() {
            return Vec::new();
        }
        let mut merge = Merge {
            keep_mine: &[],
            conflicts: Vec::new(),
        };
        self.merged(theirs, &self.identify(theirs), &mut merge);
        merge.rules_and_goals(
            &self.base.rules_and_goals(),
            &self.rules_and_goals,
            &theirs.rules_and_goals(),
        );
        merge.conflicts
    }

    /// Makes `theirs` the base, with the edits carried over. `keep_mine` answers each conflict.
    pub fn rebase(&mut self, theirs: Roster, keep_mine: &[bool]) {
        self.forget_versions((!self.is_unsaved()).then(|| self.history.mark()));
        let ids = self.identify(&theirs);
        let mut merge = Merge {
            keep_mine,
            conflicts: Vec::new(),
        };
        let entries = self.merged(&theirs, &ids, &mut merge);
        self.rules_and_goals = merge.rules_and_goals(
            &self.base.rules_and_goals(),
            &self.rules_and_goals,
            &theirs.rules_and_goals(),
        );
        self.next_id = ids.iter().map(|id| id.0 + 1).fold(self.next_id, u32::max);
        let in_base: HashMap<WarriorId, usize> = ids.into_iter().zip(0..).collect();
        self.keep_templates(|id| in_base.contains_key(&id));
        self.in_base = in_base;
        self.base = Arc::new(theirs);
        let is_named_here = |entry: &&Entry| {
            self.saved(entry.id)
                .is_none_or(|saved| saved.name != entry.warrior.name)
        };
        let named_here: HashSet<WarriorId> = entries
            .iter()
            .filter(is_named_here)
            .map(|entry| entry.id)
            .collect();
        self.set_entries(entries, |id| named_here.contains(&id));
    }

    /// Assigns an id to each warrior in `theirs`: matched by name, then by a detected rename, otherwise new.
    fn identify(&self, theirs: &Roster) -> Vec<WarriorId> {
        let names = self.warriors().iter().map(|warrior| &warrior.name);
        let here = names.zip(self.ids().iter().copied());
        let added_here = here.filter(|(_, id)| !self.in_base.contains_key(id));
        let in_base = self
            .in_base
            .iter()
            .map(|(&id, &place)| (&self.base.warriors[place].name, id));
        // If two share a name, the later one in this chain wins.
        let mut by_name: HashMap<_, _> = self
            .deleted_and_saved()
            .chain(added_here)
            .chain(in_base)
            .collect();
        let known: Vec<Option<WarriorId>> = theirs
            .warriors
            .iter()
            .map(|warrior| by_name.remove(&warrior.name))
            .collect();

        // Assume a rename only if exactly one vanished warrior and one new warrior have the same stats.
        // Otherwise an edit to the vanished one is a conflict, which the user is asked about.
        let vanished = by_name
            .into_values()
            .filter_map(|id| Some((self.saved(id)?.stats, id)));
        let vanished = unique_by_stats(vanished);
        let unknown = (0..known.len()).filter(|&place| known[place].is_none());
        let newcomers = unique_by_stats(unknown.map(|place| (theirs.warriors[place].stats, place)));
        let mut next_id = self.next_id;
        let identify = |(known, warrior): (Option<WarriorId>, &Warrior)| {
            let renamed = || {
                newcomers
                    .get(&warrior.stats)
                    .and(vanished.get(&warrior.stats).copied())
            };
            known.or_else(renamed).unwrap_or_else(|| {
                next_id += 1;
                WarriorId(next_id - 1)
            })
        };
        known
            .into_iter()
            .zip(&theirs.warriors)
            .map(identify)
            .collect()
    }

    fn merged(&self, theirs: &Roster, ids: &[WarriorId], merge: &mut Merge) -> Vec<Entry> {
        let mut entries = Vec::with_capacity(ids.len());
        for (place, (&id, their)) in ids.iter().zip(&theirs.warriors).enumerate() {
            let is_rewritten = || {
                !self
                    .base
                    .template(self.in_base[&id])
                    .has_same_text(&theirs.template(place))
            };
            let mut warrior = merge.row([self.saved(id), self.get(id), Some(their)], is_rewritten);
            if let Some(warrior) = warrior.as_mut().filter(|warrior| **warrior != *their) {
                warrior.recompute_stats();
            }
            entries.extend(warrior.map(|warrior| Entry {
                id,
                file: theirs.file_of(place),
                warrior,
            }));
        }
        let on_disk: HashSet<_> = ids.iter().collect();
        let mut newcomers = Vec::new();
        for Entry { id, file, warrior } in
            self.entries().filter(|entry| !on_disk.contains(&entry.id))
        {
            let own = &self.base.files[file];
            let is_same = |their: &Arc<RosterFile>| {
                their.tree.source.path == own.tree.source.path && their.turn == own.turn
            };
            let file = theirs.files.iter().position(is_same).unwrap_or(usize::MAX);
            if let Some(warrior) = merge.row([self.saved(id), Some(&warrior), None], || false) {
                newcomers.push(Newcomer {
                    entry: Entry { id, file, warrior },
                    follows: self.predecessor(id),
                    was_first: self.place(id) == Some(0),
                });
            }
        }
        joined(entries, newcomers)
    }
}
