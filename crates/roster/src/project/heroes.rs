//! The project's `heroes`: which warriors are the player's.

use std::path::{Path, PathBuf};

use tiltyard_combat::{Name, Warrior};
use tiltyard_files::edit::literal::ron_string;
use tiltyard_files::tree::Node;
use tiltyard_files::{Diagnostic, RawFile};

use super::Project;
use super::place::resolved;
use super::template::fields_line;
use super::write::member_edit;
use crate::{Mapping, intent};

#[derive(Clone, Debug, Default)]
pub struct Heroes {
    /// Set if the heroes have a file or a list of their own.
    pub list: Option<HeroList>,
    /// The members of the roster that are heroes.
    pub names: Vec<Name>,
    pub level: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct HeroList {
    /// The path as written, relative to the project's folder. `None` means the roster's own file.
    pub roster: Option<PathBuf>,
    pub mapping: Mapping,
}

impl Heroes {
    /// Marks the named warriors as heroes, and gives every hero the level in force.
    pub(crate) fn mark(&self, warriors: &mut [Warrior]) {
        for warrior in warriors {
            warrior.is_hero |= self.names.contains(&warrior.name);
            if !warrior.is_hero {
                continue;
            }
            match self.level {
                Some(level) => *warrior = warrior.at_level(level),
                None if self.list.is_some() && warrior.level().is_none() => {
                    *warrior = warrior.at_level(1)
                }
                None => {}
            }
        }
    }
}

/// The value of `heroes` for another list in the roster's own file.
pub(super) fn list_entry(mapping: &Mapping) -> String {
    format!("(fields: {})", fields_line(mapping))
}

impl Project {
    /// The heroes' file or folder, as a path from the current folder, unless it is the roster's own.
    pub(crate) fn heroes_path(&self) -> Option<PathBuf> {
        let path = self.beside(self.heroes.list.as_ref()?.roster.as_ref()?);
        let is_rosters = self
            .roster_path()
            .is_some_and(|roster| resolved(&roster) == resolved(&path));
        (!is_rosters).then_some(path)
    }

    /// Whether `path` is the heroes' own file or folder.
    pub(crate) fn holds_heroes_in(&self, path: &Path) -> bool {
        self.heroes_path()
            .is_some_and(|own| resolved(&own) == resolved(path))
    }

    /// The file with these members of the roster as its heroes.
    pub(crate) fn with_hero_names(&self, names: &[Name]) -> Result<RawFile, Diagnostic> {
        self.patched(|patch, root| {
            let list = intent::names_as_ron(names);
            let heroes = root.child("heroes").and_then(Node::optional);
            let Some(heroes) = heroes.filter(|_| !names.is_empty() || self.heroes.level.is_some())
            else {
                let value = (!names.is_empty()).then(|| format!("(names: {list})"));
                return patch.edit_members(root, vec![member_edit(root, "heroes", value)?]);
            };
            match heroes.child("names").and_then(Node::optional) {
                Some(written) => intent::edit_names(patch, written, names, |_, name| {
                    Ok(ron_string(name.as_str()))
                }),
                None => patch.edit_members(heroes, vec![member_edit(heroes, "names", Some(list))?]),
            }
        })
    }
}
