//! Keeps a draft's warriors in the order that a save writes them.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use tiltyard_combat::Name;

use super::{Draft, Entry, WarriorId};
use crate::file::EntryTemplate;

/// A warrior waiting to be inserted into the list.
pub(super) struct Newcomer {
    pub entry: Entry,
    /// The warrior to insert it after. If `None` or deleted, it goes at the end of its file.
    pub follows: Option<WarriorId>,
    /// Whether it was first in the roster when it was removed.
    pub was_first: bool,
}

/// Inserts each newcomer into `entries`, right after the warrior it follows.
pub(super) fn joined(entries: Vec<Entry>, newcomers: Vec<Newcomer>) -> Vec<Entry> {
    let mut followers: HashMap<WarriorId, Vec<usize>> = HashMap::new();
    for (index, newcomer) in newcomers.iter().enumerate() {
        if let Some(leader) = newcomer.follows {
            followers
                .entry(leader)
                .or_default()
                .push(entries.len() + index);
        }
    }
    let leaders = newcomers
        .iter()
        .enumerate()
        .filter(|(_, newcomer)| newcomer.was_first);
    let leaders: Vec<usize> = leaders.map(|(index, _)| entries.len() + index).collect();
    let all = entries
        .into_iter()
        .chain(newcomers.into_iter().map(|new| new.entry));
    let mut unplaced: Vec<Option<Entry>> = all.map(Some).collect();
    let mut placed = Vec::with_capacity(unplaced.len());
    let mut pending: Vec<usize> = leaders.into_iter().chain(0..unplaced.len()).rev().collect();
    while let Some(index) = pending.pop() {
        if let Some(entry) = unplaced[index].take() {
            pending.extend(followers.remove(&entry.id).into_iter().flatten().rev());
            placed.push(entry);
        }
    }
    placed
}

/// The sort key of an entry within its file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    First,
    /// At, or just after, the saved warrior with this index.
    At(usize),
    Last,
}

impl Draft {
    /// The warrior before this one.
    pub(super) fn predecessor(&self, id: WarriorId) -> Option<WarriorId> {
        Some(self.ids[self.place(id)?.checked_sub(1)?])
    }

    /// Stores the entries in file order. If names clash, the warriors that `gives_way` accepts get a number.
    pub(super) fn set_entries(
        &mut self,
        entries: Vec<Entry>,
        gives_way: impl Fn(WarriorId) -> bool,
    ) {
        let mut entries = self.in_file_order(entries);
        number_clashing_names(&mut entries, gives_way);
        self.places = entries.iter().map(|entry| entry.id).zip(0..).collect();
        self.ids = Arc::new(entries.iter().map(|entry| entry.id).collect());
        self.files = entries.iter().map(|entry| entry.file).collect();
        self.warriors = Arc::new(entries.into_iter().map(|entry| entry.warrior).collect());
        self.touch();
    }

    /// Sorts by file. A new warrior goes last in a file that forbids insertion; a restored one keeps its position.
    fn in_file_order(&self, entries: Vec<Entry>) -> Vec<Entry> {
        let last_open_file = self.base.last_open_file();
        let paths: HashSet<&Path> = self
            .base
            .files
            .iter()
            .map(|file| &*file.tree.source.path)
            .collect();
        let has_lost_its_file = |template: &EntryTemplate| {
            template.file.belongs_to_one_warrior()
                && !paths.contains(&*template.file.tree.source.path)
        };
        let mut last_saved: HashMap<usize, usize> = HashMap::new();
        let mut takes_insertions: HashMap<usize, bool> = HashMap::new();
        let mut ranked: Vec<((usize, Rank), Entry)> = Vec::with_capacity(entries.len());
        for mut entry in entries {
            let saved_at = self.in_base.get(&entry.id).copied();
            let own_text = if self.once_saved.contains(&entry.id) {
                self.templates.get(&entry.id)
            } else {
                None
            };
            let place = if let Some(place) = saved_at {
                entry.file = self.base.file_of(place);
                last_saved.insert(entry.file, place);
                Rank::At(place)
            } else if own_text.is_some_and(has_lost_its_file) {
                // Its own file is gone, so sort it with the preceding warrior.
                let first_file = self.base.file_of(0).min(last_open_file);
                let (file, rank) = ranked
                    .last()
                    .map_or((first_file, Rank::First), |&(rank, _)| rank);
                entry.file = file;
                rank
            } else if own_text.is_some() {
                entry.file = entry.file.min(last_open_file);
                last_saved
                    .get(&entry.file)
                    .map_or(Rank::First, |&place| Rank::At(place))
            } else {
                entry.file = entry.file.min(last_open_file);
                let may_insert = *takes_insertions
                    .entry(entry.file)
                    .or_insert_with(|| self.base.takes_insertions(entry.file));
                match last_saved.get(&entry.file) {
                    Some(&place) if may_insert => Rank::At(place),
                    _ => Rank::Last,
                }
            };
            ranked.push(((entry.file, place), entry));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, entry)| entry).collect()
    }
}

fn number_clashing_names(entries: &mut [Entry], gives_way: impl Fn(WarriorId) -> bool) {
    let mut taken: HashSet<Name> = entries
        .iter()
        .filter(|entry| !gives_way(entry.id))
        .map(|entry| entry.warrior.name.clone())
        .collect();
    for Entry { warrior, .. } in entries.iter_mut().filter(|entry| gives_way(entry.id)) {
        let wanted = warrior.name.clone();
        let mut number = 1;
        while !taken.insert(warrior.name.clone()) {
            number += 1;
            warrior.name = wanted.numbered(number);
        }
    }
}
