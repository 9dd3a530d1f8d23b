//! Where a warrior's own picture is. Its path starts from the file that names it.

use std::path::{Path, PathBuf};

use super::{Draft, WarriorId};
use crate::combat::Look;
use crate::files::{Field, intent, look, project};

impl Draft {
    /// The file to read, if the warrior's look is a picture.
    pub fn picture_path(&self, id: WarriorId) -> Option<PathBuf> {
        let Some(Look::Picture(written)) = &self.get(id)?.look else {
            return None;
        };
        let naming = self.file_naming_look(id).unwrap_or_default();
        Some(look::picture_path(&naming, written))
    }

    /// The look that shows the picture at `path`, as the warrior's files are to say it.
    pub fn picture_look(&self, id: WarriorId, path: &Path) -> Option<Look> {
        look::naming_picture(self.file_naming_look(id).as_deref(), path)
    }

    /// The roster's file or the project, whichever holds the warrior's look or would get it from a save.
    fn file_naming_look(&self, id: WarriorId) -> Option<PathBuf> {
        let roster = self.base.origin().path()?;
        let file = self.base.files.get(self.files[self.place(id)?])?;
        let holds_look = |placement| {
            file.slot(placement, Field::Look)
                .is_some_and(|slot| intent::is_set(Field::Look, slot))
        };
        let is_held = self
            .in_base
            .get(&id)
            .is_some_and(|&saved| holds_look(self.base.placement(saved).1));
        let project = self.base.inputs.own_project();
        let name = &self.saved(id).or(self.get(id))?.name;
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
