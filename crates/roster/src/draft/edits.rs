//! Turns the edits that a user asks for into steps of the undo history.

use std::collections::{HashMap, HashSet};

use tiltyard_combat::{Name, Warrior};
use tiltyard_files::Diagnostic;

use super::history::{Edit, Step};
use super::{Draft, WarriorId};
use crate::file::EntryTemplate;
use crate::{Field, MOST_WARRIORS};

impl Draft {
    /// Applies the edits as one undo entry. Returns the id of the last warrior added.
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
                    let template = self.template_near(beside);
                    Some(self.step_adding(warrior, template, beside))
                }
            });
        }
        let added: Vec<WarriorId> = steps
            .iter()
            .filter(|step| step.before.is_none())
            .map(|step| step.id)
            .collect();
        self.check_room(added.len())?;
        for step in &steps {
            if step.before.is_none() || step.after.is_none() {
                self.base.check_resizable(step.file)?;
            }
        }
        steps.extend(self.steps_dropping_counters(&steps));
        self.record(steps, self.rules_and_goals.clone());
        Ok(added.last().copied())
    }

    /// The steps that remove the warriors deleted by `steps` from the others' `beats`.
    fn steps_dropping_counters(&self, steps: &[Step]) -> Vec<Step> {
        let deleted = steps.iter().filter(|step| step.after.is_none());
        let deleted: HashSet<&Name> = deleted
            .flat_map(|step| &step.before)
            .map(|warrior| &warrior.name)
            .collect();
        let mut dropping = Vec::new();
        for (&id, warrior) in self.ids.iter().zip(self.warriors.iter()) {
            if !deleted.contains(&warrior.name)
                && warrior.beats.iter().any(|rival| deleted.contains(rival))
            {
                let mut changed = warrior.clone();
                changed.beats.retain(|rival| !deleted.contains(rival));
                dropping.extend(self.step_to(id, Some(changed)));
            }
        }
        dropping
    }

    fn group_ends(&self) -> HashMap<Name, WarriorId> {
        let members = self.warriors.iter().zip(self.ids.iter());
        members
            .filter_map(|(warrior, &id)| Some((warrior.group.clone()?, id)))
            .collect()
    }

    fn check_room(&self, added: usize) -> Result<(), Diagnostic> {
        let (cause, help) = if added > 0 && self.base.is_unread() {
            ("the roster could not be read", "fix it, or open another")
        } else if self.warriors.len() + added > MOST_WARRIORS {
            (
                "the roster would pass the limit of 100,000 warriors",
                "start another roster",
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(self.base.origin(), cause, help))
    }

    /// The step that changes a warrior, or deletes it if `after` is `None`. Returns `None` if nothing would change.
    pub(super) fn step_to(&self, id: WarriorId, after: Option<Warrior>) -> Option<Step> {
        let place = self.place(id)?;
        let before = &self.warriors[place];
        let after = after
            .map(|warrior| self.within_file(within_text(warrior, Some(before)), self.files[place]));
        (after.as_ref() != Some(before)).then(|| Step {
            id,
            file: self.files[place],
            follows: self.predecessor(id),
            was_first: place == 0,
            before: Some(before.clone()),
            after,
        })
    }

    pub(super) fn step_adding(
        &mut self,
        warrior: Warrior,
        template: Option<EntryTemplate>,
        follows: Option<WarriorId>,
    ) -> Step {
        let id = self.new_id();
        let mut warrior = within_text(warrior, template.as_ref().map(|template| &template.warrior));
        warrior.recompute_stats();
        self.templates
            .extend(template.map(|template| (id, template)));
        let neighbour = follows.and_then(|id| self.place(id));
        let file = neighbour.map_or(self.base.last_open_file(), |place| self.files[place]);
        Step {
            id,
            file,
            follows,
            was_first: false,
            before: None,
            after: Some(self.within_file(warrior, file)),
        }
    }

    /// Where the heroes have a list of their own, a warrior is a hero by being in it.
    fn within_file(&self, mut warrior: Warrior, file: usize) -> Warrior {
        if self.base.has_hero_list() {
            warrior.is_hero = self.base.files[file].holds_heroes();
        }
        warrior
    }
}

/// Limits `warrior` to what a copy of `template`'s entry can store: its fixed stats and its game fields.
fn within_text(mut warrior: Warrior, template: Option<&Warrior>) -> Warrior {
    let mut fields = template
        .map(|template| template.fields.clone())
        .unwrap_or_default();
    warrior.fixed = template.map(|template| template.fixed).unwrap_or_default();
    warrior.feeding = template
        .map(|template| template.feeding)
        .unwrap_or_default();
    warrior.formulas = template
        .map(|template| template.formulas.clone())
        .unwrap_or_default();
    if let Some(template) = template {
        for stat in template.fixed.stats() {
            Field::Stat(stat).copy(template, &mut warrior);
        }
        for (key, number) in warrior.fields.numbers_unlike(&template.fields) {
            if template.fields.number(key).is_some() {
                fields.set_number(key, number);
            }
        }
    }
    Warrior { fields, ..warrior }
}
