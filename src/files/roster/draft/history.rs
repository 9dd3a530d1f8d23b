//! Edits to a draft, and their undo.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::order::{Newcomer, joined};
use super::{Draft, Entry, WarriorId};
use crate::combat::{Name, Warrior};
use crate::files::roster::MOST_WARRIORS;
use crate::files::roster::file::Model;
use crate::files::{Diagnostic, Field};

const MOST_UNDOS: usize = 500;

pub(crate) enum Edit {
    Change(WarriorId, Warrior),
    /// Goes after `beside`, else after the last of its group, as a copy of that one's text. A name in use gets a number.
    Add {
        warrior: Warrior,
        beside: Option<WarriorId>,
    },
    Delete(WarriorId),
}

/// What an undo or a redo did.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Replayed {
    pub changed: Vec<WarriorId>,
    pub brought_back: Vec<WarriorId>,
}

/// One warrior before and after. `None` is absent.
#[derive(Clone, Debug)]
pub(super) struct Step {
    id: WarriorId,
    file: usize,
    /// The warrior before it, for when it comes or comes back.
    follows: Option<WarriorId>,
    before: Option<Warrior>,
    after: Option<Warrior>,
}

/// Which way steps are played.
#[derive(Clone, Copy)]
enum Direction {
    Forward,
    Back,
}

#[derive(Debug, Default)]
pub(super) struct History {
    undos: Vec<Vec<Step>>,
    redos: Vec<Vec<Step>>,
    /// Whether the last edit may still grow, as while a slider is dragged.
    is_gesture_open: bool,
}

impl Draft {
    pub fn can_undo(&self) -> bool {
        !self.history.undos.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.redos.is_empty()
    }

    /// Makes the edits as one step to undo, and gives the last warrior added.
    pub fn apply(
        &mut self,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Result<Option<WarriorId>, Diagnostic> {
        let mut group_ends = None;
        let mut steps = Vec::new();
        for edit in edits {
            steps.extend(match edit {
                Edit::Change(id, warrior) => self.step_to(id, Some(warrior)),
                Edit::Delete(id) => self.step_to(id, None),
                Edit::Add { warrior, beside } => {
                    let beside = beside.or_else(|| {
                        let ends = group_ends.get_or_insert_with(|| self.group_ends());
                        ends.get(warrior.group.as_ref()?).copied()
                    });
                    let model = self.model_near(beside);
                    Some(self.step_adding(warrior, model, beside))
                }
            });
        }
        let added: Vec<WarriorId> = steps
            .iter()
            .filter(|step| step.before.is_none())
            .map(|step| step.id)
            .collect();
        self.check_room(added.len())?;
        self.record(steps);
        Ok(added.last().copied())
    }

    fn group_ends(&self) -> HashMap<Name, WarriorId> {
        let members = self.warriors.iter().zip(self.ids.iter());
        members
            .filter_map(|(warrior, &id)| Some((warrior.group.clone()?, id)))
            .collect()
    }

    fn check_room(&self, added: usize) -> Result<(), Diagnostic> {
        let (cause, cure) = if added > 0 && self.base.is_unread() {
            ("the roster could not be read", "mend it, or open another")
        } else if self.warriors.len() + added > MOST_WARRIORS {
            (
                "the roster would pass the limit of 100,000 warriors",
                "start another roster",
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(self.base.origin(), cause, cure))
    }

    /// The step that changes or deletes a warrior, unless it would do nothing.
    pub(super) fn step_to(&self, id: WarriorId, after: Option<Warrior>) -> Option<Step> {
        let place = self.place(id)?;
        let before = &self.warriors[place];
        let after = after.map(|warrior| within_fixed(warrior, Some(before)));
        (after.as_ref() != Some(before)).then(|| Step {
            id,
            file: self.files[place],
            follows: self.predecessor(id),
            before: Some(before.clone()),
            after,
        })
    }

    pub(super) fn step_adding(
        &mut self,
        warrior: Warrior,
        model: Option<Model>,
        follows: Option<WarriorId>,
    ) -> Step {
        let id = self.new_id();
        let warrior = within_fixed(warrior, model.as_ref().map(|model| &model.warrior));
        self.models.extend(model.map(|model| (id, model)));
        let neighbour = follows.and_then(|id| self.place(id));
        Step {
            id,
            file: neighbour.map_or(self.base.last_open_file(), |place| self.files[place]),
            follows,
            before: None,
            after: Some(warrior),
        }
    }

    /// Takes the steps, as one to undo.
    pub(super) fn record(&mut self, steps: Vec<Step>) {
        if steps.is_empty() {
            return;
        }
        self.play(&steps, Direction::Forward);
        let History { undos, redos, .. } = &mut self.history;
        redos.clear();
        undos.push(steps);
        undos.drain(..undos.len().saturating_sub(MOST_UNDOS));
    }

    /// Changes a warrior. Changes to the same fields are one step to undo until `end_gesture`.
    pub fn adjust(&mut self, id: WarriorId, warrior: Warrior) {
        let Some(step) = self.step_to(id, Some(warrior)) else {
            return;
        };
        let History {
            undos,
            is_gesture_open,
            ..
        } = &mut self.history;
        let earlier = undos.pop_if(|steps| *is_gesture_open && step.goes_on_from(steps));
        self.record(vec![step]);
        if let (Some(mut earlier), Some(latest)) = (earlier, self.history.undos.last_mut()) {
            latest[0].before = earlier[0].before.take();
        }
        self.history.is_gesture_open = true;
    }

    pub fn end_gesture(&mut self) {
        self.history.is_gesture_open = false;
    }

    /// `None` if there is nothing to undo.
    pub fn undo(&mut self) -> Option<Replayed> {
        let steps = self.history.undos.pop()?;
        let replayed = self.play(&steps, Direction::Back);
        self.history.redos.push(steps);
        Some(replayed)
    }

    pub fn redo(&mut self) -> Option<Replayed> {
        let steps = self.history.redos.pop()?;
        let replayed = self.play(&steps, Direction::Forward);
        self.history.undos.push(steps);
        Some(replayed)
    }

    /// Takes each warrior from one of its states to the other. Only the fields that differ between
    /// the two are set, so that an undo leaves alone what a reload has changed since.
    fn play(&mut self, steps: &[Step], direction: Direction) -> Replayed {
        let mut replayed = Replayed::default();
        let mut deleted = HashSet::new();
        let mut newcomers = Vec::new();
        let mut renamed = HashSet::new();
        for step in steps {
            let id = step.id;
            let (from, to) = match direction {
                Direction::Forward => (&step.before, &step.after),
                Direction::Back => (&step.after, &step.before),
            };
            match (from, to, self.place(id)) {
                (Some(from), Some(to), Some(place)) => {
                    let warrior = &mut Arc::make_mut(&mut self.warriors)[place];
                    for field in Field::changed(from, to) {
                        field.copy(to, warrior);
                    }
                    renamed.extend((from.name != to.name).then_some(id));
                    replayed.changed.push(id);
                }
                (None, Some(to), None) => {
                    let entry = Entry {
                        id,
                        file: step.file,
                        warrior: to.clone(),
                    };
                    newcomers.push(Newcomer {
                        entry,
                        follows: step.follows,
                    });
                    renamed.insert(id);
                    replayed.brought_back.push(id);
                }
                (_, None, Some(_)) => {
                    deleted.insert(id);
                }
                _ => {}
            }
        }
        self.history.is_gesture_open = false;
        if deleted.is_empty() && renamed.is_empty() {
            self.touch();
        } else {
            let mut entries = joined(self.entries().collect(), newcomers);
            entries.retain(|entry| !deleted.contains(&entry.id));
            self.set_entries(entries, |id| renamed.contains(&id));
        }
        replayed
    }

    /// The warriors that are gone from here and from the disk, and that an undo or a redo would bring back.
    pub(super) fn deleted_and_saved(&self) -> impl Iterator<Item = (&Name, WarriorId)> {
        let mut names = BTreeMap::new();
        for step in self
            .history
            .undos
            .iter()
            .chain(&self.history.redos)
            .flatten()
        {
            let is_gone = self.place(step.id).is_none() && !self.in_base.contains_key(&step.id);
            if is_gone
                && let (Some(warrior), None) | (None, Some(warrior)) = (&step.before, &step.after)
            {
                names.insert(step.id, &warrior.name);
            }
        }
        names.into_iter().map(|(id, name)| (name, id))
    }
}

impl Step {
    /// Whether it changes again all that `earlier` changed, and of the same warrior.
    fn goes_on_from(&self, earlier: &[Self]) -> bool {
        let [earlier] = earlier else {
            return false;
        };
        let (Some(first), Some(now), Some(next)) = (&earlier.before, &self.before, &self.after)
        else {
            return false;
        };
        earlier.id == self.id && Field::changed(first, now).all(|field| field.differs(now, next))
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
