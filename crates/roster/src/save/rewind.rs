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
    pub project: Option<Arc<Project>>,
    /// How many warriors those files hold.
    pub count: usize,
    pub warriors: Arc<Vec<Warrior>>,
    /// For each of `warriors`, its index in those files, if it is in them.
    pub places: Vec<Option<usize>>,
    /// For warriors not in those files, by index: the template, and whether it is the warrior's own former entry.
    pub templates: HashMap<usize, (EntryTemplate, bool)>,
}

impl Roster {
    /// Applies the draft to the earlier files. Returns `None` if they cannot hold its warriors in order.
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
