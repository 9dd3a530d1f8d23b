//! A save after an undo that went back past earlier saves.
//!
//! It starts from the files as they were then, so that whatever those saves removed is restored byte for byte.

use std::collections::HashMap;
use std::sync::Arc;

use tiltyard_combat::Warrior;
use tiltyard_files::RawFile;

use super::{Changes, Edited, NewWarrior};
use crate::file::EntryTemplate;
use crate::project::Project;
use crate::{Inputs, Roster};

/// An earlier version of the files, and how the draft's warriors map onto it.
#[derive(Clone, Debug)]
pub(crate) struct Rewind {
    pub files: Arc<Vec<RawFile>>,
    pub hero_files: Arc<Vec<RawFile>>,
    pub project: Option<Arc<Project>>,
    /// How many warriors those files hold.
    pub count: usize,
    /// The draft's warriors, as they are now.
    pub warriors: Arc<Vec<Warrior>>,
    /// For each of `warriors`, its index in those files, if it is in them.
    pub places: Vec<Option<usize>>,
    /// How to write the warriors that are not in those files, by their index in `warriors`.
    pub templates: HashMap<usize, Addition>,
}

#[derive(Clone, Debug)]
pub(crate) struct Addition {
    pub template: EntryTemplate,
    /// Whether the template is the warrior's own former entry, and not a neighbour's to copy.
    pub is_own_entry: bool,
}

impl Roster {
    /// Applies the draft to the earlier files.
    ///
    /// Returns `None` if that fails, or gives the warriors in another order. The save then edits the current files.
    pub(super) fn rewound(&self, rewind: &Rewind, changes: &Changes) -> Option<Edited> {
        let inputs = Inputs {
            files: Arc::clone(&rewind.files),
            hero_files: Arc::clone(&rewind.hero_files),
            // If there was no project then, a later save has made it, and it stays.
            project: rewind
                .project
                .clone()
                .or_else(|| self.inputs.project.clone()),
            ..self.inputs.clone()
        };
        let earlier = self.read_back(inputs).ok()?;
        if earlier.warriors.len() != rewind.count {
            return None;
        }
        let mut since = Changes {
            // A warrior that the loop leaves as `None` is deleted.
            kept: vec![None; rewind.count],
            rules_and_goals: changes.rules_and_goals.clone(),
            ..Changes::default()
        };
        let mut after = None;
        for (index, (warrior, place)) in rewind.warriors.iter().zip(&rewind.places).enumerate() {
            if let Some(place) = *place {
                since.kept[place] = Some(warrior.clone());
                after = Some(place);
                continue;
            }
            let template = rewind.templates.get(&index);
            since.added.push(NewWarrior {
                warrior: warrior.clone(),
                file: after.map_or(earlier.last_open_file(), |after| earlier.file_of(after)),
                after,
                template: template.map(|addition| addition.template.clone()),
                is_returning: template.is_some_and(|addition| addition.is_own_entry),
            });
        }
        let edited = earlier.edited(&since).ok()?;
        let names = rewind.warriors.iter().map(|warrior| &warrior.name);
        edited.draft_names.iter().eq(names).then_some(edited)
    }
}
