//! A save after an undo that went back past earlier saves.
//!
//! It starts from the files as they were then, so that what those saves took out comes back byte for byte.

use std::collections::HashMap;
use std::sync::Arc;

use tiltyard_combat::Warrior;
use tiltyard_files::RawFile;

use super::{Changes, Edited, NewWarrior};
use crate::file::EntryTemplate;
use crate::project::Project;
use crate::{Inputs, Roster};

/// An earlier version of the files, and the draft in terms of it.
#[derive(Clone, Debug)]
pub(crate) struct Rewind {
    pub files: Arc<Vec<RawFile>>,
    pub project: Option<Arc<Project>>,
    /// How many warriors those files hold.
    pub count: usize,
    pub warriors: Arc<Vec<Warrior>>,
    /// For each of `warriors`, its place in those files, if it is in them.
    pub places: Vec<Option<usize>>,
    /// For the others, by their index: the text to start from, and whether that is the warrior's own.
    pub templates: HashMap<usize, (EntryTemplate, bool)>,
}

impl Roster {
    /// `None` if the earlier files cannot be made to hold the draft's warriors in its order.
    pub(super) fn rewound(&self, rewind: &Rewind, changes: &Changes) -> Option<Edited> {
        let inputs = Inputs {
            files: Arc::clone(&rewind.files),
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
                template: template.map(|(template, _)| template.clone()),
                is_returning: template.is_some_and(|&(_, is_own)| is_own),
            });
        }
        let edited = earlier.edited(&since).ok()?;
        let names = rewind.warriors.iter().map(|warrior| &warrior.name);
        edited.draft_names.iter().eq(names).then_some(edited)
    }
}
