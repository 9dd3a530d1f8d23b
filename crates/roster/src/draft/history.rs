//! The undo history of a draft.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use tiltyard_combat::{Goals, Name, Rules, Warrior};

use super::order::{Newcomer, joined};
use super::part::Part;
use super::{Draft, Entry, WarriorId};
use crate::project::{RulesAndGoals, Section, Setting};
use crate::undo::{Direction, UndoStack};

pub enum Edit {
    Change(WarriorId, Warrior),
    /// Adds a warrior after `beside`, or last in its group, copying that entry's text. A taken name gets a number.
    Add {
        warrior: Warrior,
        beside: Option<WarriorId>,
    },
    Delete(WarriorId),
}

/// What an undo or a redo did.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Replayed {
    pub changed: Vec<WarriorId>,
    pub brought_back: Vec<WarriorId>,
    pub changed_rules_and_goals: Option<Section>,
}

/// One warrior before and after an edit. `None` means it does not exist on that side.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub id: WarriorId,
    pub file: usize,
    /// The preceding warrior, used to position this one when it is added or restored.
    pub follows: Option<WarriorId>,
    pub was_first: bool,
    pub before: Option<Warrior>,
    pub after: Option<Warrior>,
}

/// Identifies a point in the undo history. The default is the point before any edit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark(u64);

/// The changes that one undo reverts.
#[derive(Clone, Debug)]
struct UndoEntry {
    /// The point in the history after these changes.
    mark: Mark,
    steps: Vec<Step>,
    rules_and_goals_before: RulesAndGoals,
    rules_and_goals_after: RulesAndGoals,
}

#[derive(Debug, Default)]
pub(super) struct History {
    stack: UndoStack<UndoEntry>,
    undo_entries_made: u64,
}

impl History {
    pub fn mark(&self) -> Mark {
        self.stack
            .peek(Direction::Undo)
            .map_or(Mark::default(), |undo_entry| undo_entry.mark)
    }

    /// The number of undo entries up to `mark`. `None` if it is not on the undo stack.
    pub fn depth_of(&self, mark: Mark) -> Option<usize> {
        let marks = self
            .stack
            .in_effect()
            .iter()
            .map(|undo_entry| undo_entry.mark);
        std::iter::once(Mark::default())
            .chain(marks)
            .position(|other| other == mark)
    }
    fn steps(&self) -> impl Iterator<Item = &Step> {
        self.stack.iter().flat_map(|undo_entry| &undo_entry.steps)
    }

    /// Every warrior state stored in the undo and redo stacks.
    pub fn states(&self) -> impl Iterator<Item = (WarriorId, &Warrior)> {
        self.steps().flat_map(|step| {
            let states = step.before.iter().chain(&step.after);
            states.map(|warrior| (step.id, warrior))
        })
    }

    pub fn states_mut(&mut self) -> impl Iterator<Item = (WarriorId, &mut Warrior)> {
        self.stack
            .iter_mut()
            .flat_map(|undo_entry| &mut undo_entry.steps)
            .flat_map(|step| {
                let id = step.id;
                let states = step.before.iter_mut().chain(&mut step.after);
                states.map(move |warrior| (id, warrior))
            })
    }

    /// For a warrior not in the draft, the file index and state that an undo or redo would restore.
    pub fn absent(&self, id: WarriorId) -> Option<(usize, &Warrior)> {
        let mut own = self.steps().filter(|step| step.id == id);
        own.find_map(|step| Some((step.file, step.coming_or_going()?)))
    }
}

impl Draft {
    pub fn can_undo(&self) -> bool {
        self.history.stack.peek(Direction::Undo).is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.history.stack.peek(Direction::Redo).is_some()
    }

    /// Applies the steps and sets the rules and goals, as one undo entry.
    pub(super) fn record(&mut self, steps: Vec<Step>, rules_and_goals: RulesAndGoals) {
        if steps.is_empty() && rules_and_goals == self.rules_and_goals {
            return;
        }
        self.history.undo_entries_made += 1;
        let undo_entry = UndoEntry {
            mark: Mark(self.history.undo_entries_made),
            steps,
            rules_and_goals_before: self.rules_and_goals.clone(),
            rules_and_goals_after: rules_and_goals,
        };
        self.play(&undo_entry, Direction::Redo);
        self.history.stack.push(undo_entry);
    }

    /// Changes a warrior. Repeated changes to the same fields share one undo entry until `end_gesture`.
    pub fn adjust(&mut self, id: WarriorId, warrior: Warrior) {
        let Some(step) = self.step_to(id, Some(warrior)) else {
            return;
        };
        let earlier = self
            .history
            .stack
            .take_open_gesture(|undo_entry| step.goes_on_from(&undo_entry.steps));
        self.record(vec![step], self.rules_and_goals.clone());
        if let (Some(mut earlier), Some(latest)) = (earlier, self.history.stack.last_mut()) {
            latest.steps[0].before = earlier.steps[0].before.take();
        }
        self.history.stack.is_gesture_open = true;
    }

    pub fn adjust_rules(&mut self, rules: Rules) {
        self.adjust_rules_and_goals(RulesAndGoals {
            rules,
            ..self.rules_and_goals.clone()
        });
    }

    pub fn adjust_goals(&mut self, goals: Goals) {
        self.adjust_rules_and_goals(RulesAndGoals {
            goals,
            ..self.rules_and_goals.clone()
        });
    }

    /// Repeated changes to the same settings share one undo entry until `end_gesture`.
    fn adjust_rules_and_goals(&mut self, rules_and_goals: RulesAndGoals) {
        if rules_and_goals == self.rules_and_goals {
            return;
        }
        let settings: Vec<Setting> =
            Setting::changed(&self.rules_and_goals, &rules_and_goals).collect();
        let earlier = self.history.stack.take_open_gesture(|undo_entry| {
            let mut changed = Setting::changed(
                &undo_entry.rules_and_goals_before,
                &undo_entry.rules_and_goals_after,
            );
            undo_entry.steps.is_empty() && changed.all(|setting| settings.contains(&setting))
        });
        self.record(Vec::new(), rules_and_goals);
        if let (Some(earlier), Some(latest)) = (earlier, self.history.stack.last_mut()) {
            latest.rules_and_goals_before = earlier.rules_and_goals_before;
        }
        let came_to_nothing = |undo_entry: &UndoEntry| {
            undo_entry.rules_and_goals_before == undo_entry.rules_and_goals_after
        };
        self.history.stack.is_gesture_open = true;
        self.history.stack.take_open_gesture(came_to_nothing);
    }

    pub fn end_gesture(&mut self) {
        self.history.stack.is_gesture_open = false;
    }

    /// Reverts the last edit. Returns `None` if there is nothing to undo.
    pub fn undo(&mut self) -> Option<Replayed> {
        let undo_entry = self.history.stack.step(Direction::Undo)?.clone();
        Some(self.play(&undo_entry, Direction::Undo))
    }

    pub fn redo(&mut self) -> Option<Replayed> {
        let undo_entry = self.history.stack.step(Direction::Redo)?.clone();
        Some(self.play(&undo_entry, Direction::Redo))
    }

    /// Applies or reverts an undo entry. Only the fields that the entry changed are set,
    /// so an undo keeps whatever a reload has changed since.
    fn play(&mut self, undo_entry: &UndoEntry, direction: Direction) -> Replayed {
        let mut replayed = Replayed::default();
        let (from, to) = direction.order(
            &undo_entry.rules_and_goals_before,
            &undo_entry.rules_and_goals_after,
        );
        for setting in Setting::changed(from, to) {
            setting.copy(to, &mut self.rules_and_goals);
            replayed.changed_rules_and_goals = Some(setting.section());
        }
        let mut deleted = HashSet::new();
        let mut newcomers = Vec::new();
        let mut renamed = HashSet::new();
        let mut former_names = HashMap::new();
        let mut has_new_rivals = HashSet::new();
        for step in &undo_entry.steps {
            let id = step.id;
            let (from, to) = direction.order(&step.before, &step.after);
            match (from, to, self.place(id)) {
                (Some(from), Some(to), Some(place)) => {
                    let warrior = &mut Arc::make_mut(&mut self.warriors)[place];
                    if from.name != to.name {
                        former_names.insert(warrior.name.clone(), id);
                    }
                    if from.beats != to.beats {
                        has_new_rivals.insert(id);
                    }
                    for part in Part::changed(from, to) {
                        part.copy(to, warrior);
                    }
                    warrior.recompute_stats();
                    if from.name != to.name {
                        renamed.insert(id);
                    }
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
                        was_first: step.was_first,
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
        if deleted.is_empty() && renamed.is_empty() {
            self.touch();
        } else {
            let mut entries = joined(self.entries().collect(), newcomers);
            entries.retain(|entry| !deleted.contains(&entry.id));
            self.set_entries(entries, |id| renamed.contains(&id));
        }
        self.carry_renames(&former_names, &has_new_rivals);
        replayed
    }

    /// Updates the names in each `beats` after renames, skipping the warriors in `left_alone`.
    fn carry_renames(
        &mut self,
        former_names: &HashMap<Name, WarriorId>,
        left_alone: &HashSet<WarriorId>,
    ) {
        if former_names.is_empty() {
            return;
        }
        let now =
            |(former, &id): (&Name, &WarriorId)| Some((former.clone(), self.get(id)?.name.clone()));
        let new_names: HashMap<Name, Name> = former_names.iter().filter_map(now).collect();
        let warriors = Arc::make_mut(&mut self.warriors)
            .iter_mut()
            .zip(self.ids.iter());
        for (warrior, _) in warriors.filter(|(_, id)| !left_alone.contains(id)) {
            for rival in &mut warrior.beats {
                if let Some(name) = new_names.get(rival) {
                    *rival = name.clone();
                }
            }
        }
        self.touch();
    }

    /// The warriors that are in neither the draft nor the files, but that an undo or redo would restore.
    pub(super) fn deleted_and_saved(&self) -> impl Iterator<Item = (&Name, WarriorId)> {
        let mut names = BTreeMap::new();
        for step in self.history.steps() {
            let is_gone = self.place(step.id).is_none() && !self.in_base.contains_key(&step.id);
            if is_gone && let Some(warrior) = step.coming_or_going() {
                names.insert(step.id, &warrior.name);
            }
        }
        names.into_iter().map(|(id, name)| (name, id))
    }
}

impl Step {
    /// The warrior that this step adds or deletes. `None` if it only changes one.
    fn coming_or_going(&self) -> Option<&Warrior> {
        self.before.as_ref().xor(self.after.as_ref())
    }

    /// Whether this step continues `earlier`: it changes the same warrior, and every part that `earlier` changed.
    fn goes_on_from(&self, earlier: &[Self]) -> bool {
        let [earlier] = earlier else {
            return false;
        };
        let (Some(first), Some(now), Some(next)) = (&earlier.before, &self.before, &self.after)
        else {
            return false;
        };
        earlier.id == self.id && Part::changed(first, now).all(|part| part.differs(now, next))
    }
}
