//! A roster being edited, and how it differs from the one on disk.

mod edits;
mod history;
mod merge;
mod order;
mod part;
mod pictures;
mod unsaved;
mod versions;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use history::{Edit, Replayed};
use tiltyard_combat::{Goals, Name, Rules, Stat, Warrior};
pub use unsaved::UnsavedRoster;

use self::history::{History, Mark};
use self::part::Part;
use self::versions::Versions;
use crate::file::EntryTemplate;
use crate::project::{RulesAndGoals, Setting};
use crate::save::NewWarrior;
use crate::{Changes, Field, Roster};

/// Identifies a warrior across renames, saves and reloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WarriorId(u32);

/// A warrior with its id and the index of the file it is or will be saved in.
#[derive(Clone, Debug)]
struct Entry {
    pub id: WarriorId,
    pub file: usize,
    pub warrior: Warrior,
}

/// The warriors, their rules and their goals at one moment. Cheap to take, and safe to hand to a thread.
#[derive(Clone, Default)]
pub struct Snapshot {
    pub warriors: Arc<Vec<Warrior>>,
    pub ids: Arc<Vec<WarriorId>>,
    pub rules: Rules,
    pub goals: Goals,
    pub revision: u64,
    pub mark: Mark,
}

/// Returns a revision number that is unique among all rosters in this process.
pub(crate) fn next_revision() -> u64 {
    static REVISIONS: AtomicU64 = AtomicU64::new(1);
    REVISIONS.fetch_add(1, Ordering::Relaxed)
}

impl Snapshot {
    /// A copy of the snapshot with these warriors and a new revision.
    pub fn with_warriors(&self, warriors: Vec<Warrior>) -> Self {
        Self {
            warriors: Arc::new(warriors),
            revision: next_revision(),
            ..self.clone()
        }
    }

    /// Whether the contents are equal. The revisions may still differ, as before and after a save.
    pub fn says_the_same(&self, other: &Self) -> bool {
        self.revision == other.revision
            || (self.goals == other.goals
                && self.rules == other.rules
                && self.ids == other.ids
                && self.warriors == other.warriors)
    }
}

#[derive(Debug)]
pub struct Draft {
    /// The roster as last read or saved.
    base: Arc<Roster>,
    /// Each saved warrior's index in `base`.
    in_base: HashMap<WarriorId, usize>,
    next_id: u32,
    /// The entry text to copy for each warrior that is new, or that an undo may restore.
    templates: HashMap<WarriorId, EntryTemplate>,
    /// Warriors that have been removed from the files. Their templates are their own former entries.
    once_saved: HashSet<WarriorId>,
    versions: Versions,
    /// `warriors`, `ids` and `files` are parallel vectors, in the order that a save writes them.
    warriors: Arc<Vec<Warrior>>,
    ids: Arc<Vec<WarriorId>>,
    files: Vec<usize>,
    places: HashMap<WarriorId, usize>,
    rules_and_goals: RulesAndGoals,
    history: History,
    is_unsaved: bool,
    revision: u64,
}

impl Draft {
    pub fn new(roster: Roster) -> Self {
        let mut draft = Self {
            base: Arc::new(Roster::empty(roster.inputs.clone())),
            in_base: HashMap::new(),
            next_id: 0,
            templates: HashMap::new(),
            once_saved: HashSet::new(),
            versions: Versions::default(),
            warriors: Arc::default(),
            ids: Arc::default(),
            files: Vec::new(),
            places: HashMap::new(),
            rules_and_goals: roster.rules_and_goals(),
            history: History::default(),
            is_unsaved: false,
            revision: next_revision(),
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

    pub fn rules(&self) -> &Rules {
        &self.rules_and_goals.rules
    }

    pub fn goals(&self) -> &Goals {
        &self.rules_and_goals.goals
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

    /// A number that changes with every edit, and is unique among all drafts.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn new_id(&mut self) -> WarriorId {
        self.next_id += 1;
        WarriorId(self.next_id - 1)
    }

    fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        (0..self.ids.len()).map(|place| Entry {
            id: self.ids[place],
            file: self.files[place],
            warrior: self.warriors[place].clone(),
        })
    }

    fn touch(&mut self) {
        self.revision = next_revision();
        self.is_unsaved = *self.warriors != self.base.warriors
            || self.rules_and_goals != self.base.rules_and_goals();
    }

    /// The template for a new warrior: the entry of `beside`, else of the last warrior, else of a deleted one.
    fn template_near(&self, beside: Option<WarriorId>) -> Option<EntryTemplate> {
        let last = || self.ids.last().or(self.templates.keys().max()).copied();
        let id = beside.filter(|&id| self.place(id).is_some()).or_else(last);
        let saved = id.and_then(|id| self.in_base.get(&id).copied());
        match (saved, id) {
            (Some(place), _) => Some(self.base.template(place)),
            (None, Some(id)) => self.templates.get(&id).cloned(),
            (None, None) => self
                .base
                .warriors
                .len()
                .checked_sub(1)
                .map(|last| self.base.template(last)),
        }
    }

    /// Stores a template for each saved warrior that `stays` rejects. Call it before replacing the base.
    fn keep_templates(&mut self, stays: impl Fn(WarriorId) -> bool) {
        self.templates.retain(|&id, _| !stays(id));
        for (&id, &place) in self.in_base.iter().filter(|&(&id, _)| !stays(id)) {
            self.templates.insert(id, self.base.template(place));
            self.once_saved.insert(id);
        }
        for file in &self.base.files {
            super::excerpt::detach(file, self.templates.values_mut());
        }
    }

    /// The changes that a save must write.
    pub fn changes(&self) -> Changes {
        Changes {
            rewind: self.plan_rewind(),
            ..self.changes_with(|_, _| ())
        }
    }

    fn changes_with(&self, amend: impl Fn(WarriorId, &mut Warrior)) -> Changes {
        let mut changes = Changes {
            kept: vec![None; self.base.warriors.len()],
            rules_and_goals: self.rules_and_goals.clone(),
            ..Changes::default()
        };
        let mut last_saved = None;
        for Entry {
            id,
            file,
            mut warrior,
        } in self.entries()
        {
            amend(id, &mut warrior);
            match self.in_base.get(&id) {
                Some(&place) => {
                    changes.kept[place] = Some(warrior);
                    last_saved = Some(place);
                }
                None => changes.added.push(NewWarrior {
                    warrior,
                    file,
                    after: last_saved,
                    template: self.templates.get(&id).cloned(),
                    is_returning: self.once_saved.contains(&id),
                }),
            }
        }
        changes
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            warriors: Arc::clone(&self.warriors),
            ids: Arc::clone(&self.ids),
            rules: self.rules_and_goals.rules.clone(),
            goals: self.rules_and_goals.goals.clone(),
            revision: self.revision,
            mark: self.history.mark(),
        }
    }

    /// Makes `saved`, the result of saving `written`, the new base. Edits made since stay unsaved,
    /// as do optional fields, such as a group, that a saved copy could not store.
    pub fn mark_saved(&mut self, saved: Roster, written: &Snapshot) {
        debug_assert_eq!(saved.warriors.len(), written.ids.len());
        let in_base: HashMap<WarriorId, usize> = written.ids.iter().copied().zip(0..).collect();
        let picture_origins = self.picture_origins();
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
            for part in unwritten
                .map(Part::Field)
                .chain((!read.is_hero).then_some(Part::Hero))
                .chain(Part::changed(&written.warriors[place], warrior))
            {
                part.copy(warrior, &mut merged);
            }
            if merged != *read {
                merged.recompute_stats();
            }
            *warrior = merged;
        }
        // A copy may fall under another project. Use its rules and goals, except for those the user edited.
        if saved.inputs.project.is_some() {
            let mut rules_and_goals = saved.rules_and_goals();
            let unedited = self.base.rules_and_goals();
            let written = RulesAndGoals {
                rules: written.rules.clone(),
                goals: written.goals.clone(),
            };
            for setting in Setting::changed(&unedited, &self.rules_and_goals)
                .chain(Setting::changed(&written, &self.rules_and_goals))
            {
                setting.copy(&self.rules_and_goals, &mut rules_and_goals);
            }
            self.rules_and_goals = rules_and_goals;
        }
        if saved.origin() == self.base.origin() {
            self.keep_version(written.mark);
        } else {
            self.forget_versions(Some(written.mark));
        }
        self.keep_templates(|id| in_base.contains_key(&id));
        self.in_base = in_base;
        self.base = Arc::new(saved);
        self.set_entries(entries, |_| false);
        self.follow_unsaved_pictures(picture_origins);
    }
}
