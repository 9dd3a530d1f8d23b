//! A roster being edited: its unsaved state, and undo.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::file::Model;
use super::save::NewWarrior;
use super::{Changes, MOST_WARRIORS, Roster};
use crate::combat::{Name, Stat, Warrior};
use crate::files::{Diagnostic, Field};

const MOST_UNDOS: usize = 500;

/// Stays with a warrior through renames, saves and reloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct WarriorId(pub(super) u32);

/// A warrior, and the file that it is or will be in.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub id: WarriorId,
    pub file: usize,
    pub warrior: Warrior,
}

pub(crate) enum Edit {
    Change(WarriorId, Warrior),
    /// Starts as a copy of the text of `beside`, at the end of that one's file. A name in use gets a number.
    Add {
        warrior: Warrior,
        beside: Option<WarriorId>,
    },
    Delete(WarriorId),
}

/// One warrior before and after. `None` is absent.
#[derive(Clone, Debug)]
struct Step {
    id: WarriorId,
    file: usize,
    states: [Option<Warrior>; 2],
}

/// Which way steps are played.
#[derive(Clone, Copy)]
enum Direction {
    Forward,
    Back,
}

/// The warriors at one moment. Cheap to take, and safe to hand to a thread.
#[derive(Clone, Default)]
pub(crate) struct Snapshot {
    pub warriors: Arc<Vec<Warrior>>,
    pub ids: Arc<Vec<WarriorId>>,
    pub revision: u64,
}

#[derive(Debug)]
pub(crate) struct Draft {
    /// As last read or saved.
    pub(super) base: Arc<Roster>,
    /// Where each of its warriors stands in it.
    pub(super) in_base: HashMap<WarriorId, usize>,
    pub(super) next_id: u32,
    /// The text to start from, for each warrior that is new, or that may come back as new.
    pub(super) models: HashMap<WarriorId, Model>,
    /// These three run in step, in the order that a save would write them.
    warriors: Arc<Vec<Warrior>>,
    ids: Arc<Vec<WarriorId>>,
    files: Vec<usize>,
    places: HashMap<WarriorId, usize>,
    undos: Vec<Vec<Step>>,
    redos: Vec<Vec<Step>>,
    /// Whether the last edit may still grow, as while a slider is dragged.
    is_gesture_open: bool,
    is_unsaved: bool,
    revision: u64,
}

impl Draft {
    pub fn new(roster: Roster) -> Self {
        let mut draft = Self {
            base: Arc::new(Roster::empty(roster.inputs.clone())),
            in_base: HashMap::new(),
            next_id: 0,
            models: HashMap::new(),
            warriors: Arc::default(),
            ids: Arc::default(),
            files: Vec::new(),
            places: HashMap::new(),
            undos: Vec::new(),
            redos: Vec::new(),
            is_gesture_open: false,
            is_unsaved: false,
            revision: 0,
        };
        draft.rebase(roster, &[]);
        draft
    }

    pub fn base(&self) -> &Arc<Roster> {
        &self.base
    }

    pub fn warriors(&self) -> &Arc<Vec<Warrior>> {
        &self.warriors
    }

    pub fn ids(&self) -> &Arc<Vec<WarriorId>> {
        &self.ids
    }

    pub fn place(&self, id: WarriorId) -> Option<usize> {
        self.places.get(&id).copied()
    }

    pub fn get(&self, id: WarriorId) -> Option<&Warrior> {
        self.place(id).map(|place| &self.warriors[place])
    }

    pub fn named(&self, name: &Name) -> Option<WarriorId> {
        self.warriors
            .iter()
            .position(|warrior| warrior.name == *name)
            .map(|place| self.ids[place])
    }

    /// The warrior as it is on disk.
    pub fn saved(&self, id: WarriorId) -> Option<&Warrior> {
        self.in_base
            .get(&id)
            .map(|&place| &self.base.warriors[place])
    }

    /// Why one of a saved warrior's fixed stats cannot be edited.
    pub fn why_fixed(&self, id: WarriorId, stat: Stat) -> Option<String> {
        Some(self.base.why_fixed(*self.in_base.get(&id)?, stat))
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Differs after every change, among all drafts.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    /// Makes the edits as one step to undo, and gives the last warrior added.
    pub fn apply(
        &mut self,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Result<Option<WarriorId>, Diagnostic> {
        let mut steps = Vec::new();
        for edit in edits {
            let (id, after, beside) = match edit {
                Edit::Change(id, _) | Edit::Delete(id) if self.place(id).is_none() => continue,
                Edit::Change(id, warrior) => {
                    (id, Some(within_fixed(warrior, self.get(id))), Some(id))
                }
                Edit::Delete(id) => (id, None, Some(id)),
                Edit::Add { warrior, beside } => {
                    let id = self.new_id();
                    let model = self.model_near(beside);
                    let warrior = within_fixed(warrior, model.as_ref().map(|model| &model.warrior));
                    self.models.extend(model.map(|model| (id, model)));
                    (id, Some(warrior), beside)
                }
            };
            let file = beside
                .and_then(|id| self.place(id))
                .map_or(self.base.last_open_file(), |place| self.files[place]);
            let states = [self.get(id).cloned(), after];
            steps.extend((states[0] != states[1]).then_some(Step { id, file, states }));
        }
        let added: Vec<_> = steps
            .iter()
            .filter(|step| step.states[0].is_none())
            .map(|step| step.id)
            .collect();
        if !added.is_empty() && self.base.is_unread() {
            return Err(Diagnostic::new(
                self.base.origin(),
                "the roster could not be read",
                "mend it, or open another",
            ));
        }
        if self.warriors.len() + added.len() > MOST_WARRIORS {
            return Err(Diagnostic::new(
                self.base.origin(),
                "the roster would pass the limit of 100,000 warriors",
                "start another roster",
            ));
        }
        if !steps.is_empty() {
            self.play(&steps, Direction::Forward);
            self.redos.clear();
            self.undos.push(steps);
            self.undos
                .drain(..self.undos.len().saturating_sub(MOST_UNDOS));
            self.is_gesture_open = false;
        }
        Ok(added.last().copied())
    }

    /// Changes a warrior. Changes to the same fields are one step to undo until `end_gesture`.
    pub fn adjust(&mut self, id: WarriorId, warrior: Warrior) {
        let Some(now) = self.get(id).filter(|now| **now != warrior).cloned() else {
            return;
        };
        let is_same_gesture = |steps: &mut Vec<Step>| match &steps[..] {
            [
                Step {
                    id: last,
                    states: [Some(before), _],
                    ..
                },
            ] => {
                *last == id
                    && Field::changed(before, &now).all(|field| field.differs(&now, &warrior))
            }
            _ => false,
        };
        let earlier = if self.is_gesture_open {
            self.undos.pop_if(is_same_gesture)
        } else {
            None
        };
        if self.apply([Edit::Change(id, warrior)]).is_ok()
            && let (Some(mut earlier), Some(latest)) = (earlier, self.undos.last_mut())
        {
            latest[0].states[0] = earlier[0].states[0].take();
        }
        self.is_gesture_open = true;
    }

    pub fn end_gesture(&mut self) {
        self.is_gesture_open = false;
    }

    /// Gives a warrior that it changed or brought back.
    pub fn undo(&mut self) -> Option<WarriorId> {
        let steps = self.undos.pop()?;
        let touched = self.play(&steps, Direction::Back);
        self.redos.push(steps);
        touched
    }

    pub fn redo(&mut self) -> Option<WarriorId> {
        let steps = self.redos.pop()?;
        let touched = self.play(&steps, Direction::Forward);
        self.undos.push(steps);
        touched
    }

    /// Takes each warrior from one of its states to the other. Only the fields that differ between
    /// the two are set, so that an undo leaves alone what a reload has changed since.
    fn play(&mut self, steps: &[Step], direction: Direction) -> Option<WarriorId> {
        let mut deleted = HashSet::new();
        let mut added = Vec::new();
        let mut renamed = HashSet::new();
        for Step { id, file, states } in steps {
            let [before, after] = states;
            let (from, to) = match direction {
                Direction::Forward => (before, after),
                Direction::Back => (after, before),
            };
            match (from, to, self.place(*id)) {
                (Some(from), Some(to), Some(place)) => {
                    let warrior = &mut Arc::make_mut(&mut self.warriors)[place];
                    for field in Field::changed(from, to) {
                        field.copy(to, warrior);
                    }
                    renamed.extend((from.name != to.name).then_some(*id));
                }
                (None, Some(to), None) => {
                    added.push(Entry {
                        id: *id,
                        file: *file,
                        warrior: to.clone(),
                    });
                    renamed.insert(*id);
                }
                (_, None, Some(_)) => {
                    deleted.insert(*id);
                }
                _ => {}
            }
        }
        self.is_gesture_open = false;
        if deleted.is_empty() && renamed.is_empty() {
            self.touch();
        } else {
            let entries = self
                .entries()
                .filter(|entry| !deleted.contains(&entry.id))
                .chain(added)
                .collect();
            self.set_entries(entries, |id| renamed.contains(&id));
        }
        steps
            .iter()
            .map(|step| step.id)
            .find(|&id| self.place(id).is_some())
    }

    /// The warriors that are gone from here and from the disk, and that an undo or a redo would bring back.
    pub(super) fn deleted_and_saved(&self) -> impl Iterator<Item = (&Name, WarriorId)> {
        let mut names = BTreeMap::new();
        for Step { id, states, .. } in self.undos.iter().chain(&self.redos).flatten() {
            let is_gone = self.place(*id).is_none() && !self.in_base.contains_key(id);
            if is_gone && let [Some(warrior), None] | [None, Some(warrior)] = states {
                names.insert(*id, &warrior.name);
            }
        }
        names.into_iter().map(|(id, name)| (name, id))
    }

    pub(super) fn new_id(&mut self) -> WarriorId {
        self.next_id += 1;
        WarriorId(self.next_id - 1)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        (0..self.ids.len()).map(|place| Entry {
            id: self.ids[place],
            file: self.files[place],
            warrior: self.warriors[place].clone(),
        })
    }

    /// Puts the entries in file order. Where names clash, those that `gives_way` holds for get a number.
    pub(super) fn set_entries(
        &mut self,
        mut entries: Vec<Entry>,
        gives_way: impl Fn(WarriorId) -> bool,
    ) {
        for entry in &mut entries {
            let saved_in = self
                .in_base
                .get(&entry.id)
                .map(|&place| self.base.file_of(place));
            entry.file = saved_in.unwrap_or(entry.file.min(self.base.last_open_file()));
        }
        entries.sort_by_cached_key(|entry| {
            (
                entry.file,
                self.in_base.get(&entry.id).copied().unwrap_or(usize::MAX),
                entry.id,
            )
        });
        let mut taken: HashSet<Name> = entries
            .iter()
            .filter(|entry| !gives_way(entry.id))
            .map(|entry| entry.warrior.name.clone())
            .collect();
        for Entry { warrior, .. } in entries.iter_mut().filter(|entry| gives_way(entry.id)) {
            let wanted = warrior.name.clone();
            let mut names =
                std::iter::once(wanted.clone()).chain((2..).map(|number| wanted.numbered(number)));
            warrior.name = names
                .find(|name| taken.insert(name.clone()))
                .unwrap_or(wanted.clone());
        }
        self.places = entries
            .iter()
            .enumerate()
            .map(|(place, entry)| (entry.id, place))
            .collect();
        self.ids = Arc::new(entries.iter().map(|entry| entry.id).collect());
        self.files = entries.iter().map(|entry| entry.file).collect();
        self.warriors = Arc::new(entries.into_iter().map(|entry| entry.warrior).collect());
        self.touch();
    }

    fn touch(&mut self) {
        static REVISIONS: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(1);
        self.revision = REVISIONS.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        self.is_unsaved = *self.warriors != self.base.warriors;
    }

    /// The text of `beside`, else of the last warrior, else of the last one that was deleted.
    fn model_near(&self, beside: Option<WarriorId>) -> Option<Model> {
        let last = || self.ids.last().or(self.models.keys().max()).copied();
        let id = beside.filter(|&id| self.place(id).is_some()).or_else(last);
        let saved = id.and_then(|id| self.in_base.get(&id).copied());
        match (saved, id) {
            (Some(place), _) => Some(self.base.model(place)),
            (None, Some(id)) => self.models.get(&id).cloned(),
            (None, None) => self
                .base
                .warriors
                .len()
                .checked_sub(1)
                .map(|last| self.base.model(last)),
        }
    }

    /// Keeps the text of each warrior that `stays` does not hold for, before the base is replaced.
    pub(super) fn keep_models(&mut self, stays: impl Fn(WarriorId) -> bool) {
        self.models.retain(|&id, _| !stays(id));
        for (&id, &place) in self.in_base.iter().filter(|&(&id, _)| !stays(id)) {
            self.models.insert(id, self.base.model(place));
        }
    }

    /// What a save must do.
    pub fn changes(&self) -> Changes {
        let mut changes = Changes {
            kept: vec![None; self.base.warriors.len()],
            added: Vec::new(),
            numbers: Vec::new(),
        };
        for Entry { id, file, warrior } in self.entries() {
            match self.in_base.get(&id) {
                Some(&place) => changes.kept[place] = Some(warrior),
                None => changes.added.push(NewWarrior {
                    warrior,
                    file,
                    model: self.models.get(&id).cloned(),
                }),
            }
        }
        changes
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            warriors: Arc::clone(&self.warriors),
            ids: Arc::clone(&self.ids),
            revision: self.revision,
        }
    }

    /// Takes `saved`, which holds the warriors of `written` in order, as the new base. Edits made since stay unsaved.
    /// So does a group or the like for which a copy had no place.
    pub fn mark_saved(&mut self, saved: Roster, written: &Snapshot) {
        debug_assert_eq!(saved.warriors.len(), written.ids.len());
        let in_base: HashMap<WarriorId, usize> = written.ids.iter().copied().zip(0..).collect();
        let mut entries: Vec<Entry> = self.entries().collect();
        for Entry { id, warrior, .. } in &mut entries {
            let Some(&place) = in_base.get(id) else {
                continue;
            };
            let read = &saved.warriors[place];
            let unwritten = Field::OPTIONAL
                .into_iter()
                .filter(|field| !field.is_set(read));
            let mut merged = read.clone();
            for field in unwritten.chain(Field::changed(&written.warriors[place], warrior)) {
                field.copy(warrior, &mut merged);
            }
            *warrior = merged;
        }
        self.keep_models(|id| in_base.contains_key(&id));
        self.in_base = in_base;
        self.base = Arc::new(saved);
        self.set_entries(entries, |_| false);
    }
}

/// `warrior` with the values of `model` for the stats that its file fixes.
fn within_fixed(mut warrior: Warrior, model: Option<&Warrior>) -> Warrior {
    warrior.fixed = model.map(|model| model.fixed).unwrap_or_default();
    if let Some(model) = model {
        for stat in model.fixed.stats() {
            Field::Stat(stat).copy(model, &mut warrior);
        }
    }
    warrior
}
