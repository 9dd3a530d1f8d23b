//! Resolves warriors' picture paths, which are relative to the file that stores the look.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiltyard_combat::{Look, Warrior};

use super::{Draft, WarriorId};
use crate::look::Move;
use crate::save::is_folder_name;
use crate::{Changes, Field, intent, look, project};

impl Draft {
    /// The file to read, if the warrior's look is a picture.
    pub fn picture_path(&self, id: WarriorId) -> Option<PathBuf> {
        let Some(Look::Picture(written)) = &self.get(id)?.look else {
            return None;
        };
        let naming = self.file_naming_look(id).unwrap_or_default();
        Some(look::picture_path(&naming, written))
    }

    /// The look for the picture at `path`, relative to the file that stores this warrior's look.
    pub fn picture_look(&self, id: WarriorId, path: &Path) -> Option<Look> {
        look::naming_picture(self.file_naming_look(id).as_deref(), path)
    }

    /// The changes for saving a copy at `path`, with picture paths adjusted to the new location.
    pub fn changes_for_copy(&self, path: &Path) -> Changes {
        let to = if is_folder_name(path) {
            path.join("any file")
        } else {
            path.to_owned()
        };
        self.changes_with(|id, warrior| {
            if is_picture(warrior) {
                let from = self.file_naming_look(id);
                follow(
                    &Move {
                        from,
                        to: to.clone(),
                    },
                    warrior,
                );
            }
        })
    }

    /// For each warrior with a picture, now or in the undo history, the file that its path is relative to.
    pub(super) fn picture_origins(&self) -> HashMap<WarriorId, Option<PathBuf>> {
        let present = self.ids.iter().copied().zip(self.warriors.iter());
        let pictured: HashSet<WarriorId> = present
            .chain(self.history.states())
            .filter(|(_, warrior)| is_picture(warrior))
            .map(|(id, _)| id)
            .collect();
        let origin = |id| (id, self.file_naming_look(id));
        pictured.into_iter().map(origin).collect()
    }

    /// Adjusts unsaved picture paths after a save has changed which file they are relative to.
    pub(super) fn follow_unsaved_pictures(&mut self, origins: HashMap<WarriorId, Option<PathBuf>>) {
        let mut moves = HashMap::new();
        for (id, from) in origins {
            let to = self.file_naming_look(id);
            if to != from {
                moves.extend(to.map(|to| (id, Move { from, to })));
            }
        }
        for (&id, moving) in &moves {
            let saved = self.saved(id).map(|saved| &saved.look);
            if let Some(place) = self.place(id)
                && saved != Some(&self.warriors[place].look)
            {
                follow(moving, &mut Arc::make_mut(&mut self.warriors)[place]);
            }
        }
        for (id, warrior) in self.history.states_mut() {
            if let Some(moving) = moves.get(&id) {
                follow(moving, warrior);
            }
        }
        self.touch();
    }

    /// The roster file or project file that stores the warrior's look, or would after a save.
    fn file_naming_look(&self, id: WarriorId) -> Option<PathBuf> {
        let roster = self.base.origin().path()?;
        let (file, warrior) = match self.place(id) {
            Some(place) => (self.files[place], &self.warriors[place]),
            None => {
                let (file, warrior) = self.history.absent(id)?;
                (file.min(self.base.last_open_file()), warrior)
            }
        };
        let file = self.base.files.get(file)?;
        let holds_look = |placement| {
            file.slot(placement, Field::Look)
                .is_some_and(|slot| intent::is_set(Field::Look, slot))
        };
        let is_held = self
            .in_base
            .get(&id)
            .is_some_and(|&saved| holds_look(self.base.placement(saved).1));
        let project = self.base.inputs.own_project();
        let name = &self.saved(id).unwrap_or(warrior).name;
        let is_in_project = project.is_some_and(|project| project.sets(name, Field::Look));
        let is_used =
            || file.style.columns[Field::Look].is_some() || file.placements.iter().any(holds_look);
        if is_held || (!is_in_project && file.style.takes(Field::Look, is_used)) {
            return Some(file.tree.source.path.clone());
        }
        match project {
            Some(project) => Some(project.path().to_owned()),
            None => project::place_for(roster).ok(),
        }
    }
}

fn is_picture(warrior: &Warrior) -> bool {
    matches!(warrior.look, Some(Look::Picture(_)))
}

fn follow(moving: &Move, warrior: &mut Warrior) {
    if let Some(look) = moving.follow(warrior.look.as_ref()) {
        warrior.look = Some(look);
    }
}
