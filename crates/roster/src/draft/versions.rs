//! The files as earlier saves left them, kept for an undo that goes back past a save.

use std::collections::HashMap;
use std::sync::Arc;

use tiltyard_files::RawFile;

use super::history::Mark;
use super::{Draft, WarriorId};
use crate::project::Project;
use crate::save::{Addition, Rewind};

/// The oldest versions are forgotten beyond these limits, but never the latest.
const MOST_VERSIONS: usize = 100;
const MOST_BYTES: usize = 32 << 20;

/// The files as they were before each save. Valid only while nothing but this draft has changed them.
#[derive(Debug, Default)]
pub(super) struct Versions {
    /// The earlier versions, oldest first.
    earlier: Vec<Version>,
    /// The point in the undo history that matches the files on disk.
    current: Mark,
}

#[derive(Debug)]
struct Version {
    mark: Mark,
    files: Arc<Vec<RawFile>>,
    hero_files: Arc<Vec<RawFile>>,
    project: Option<Arc<Project>>,
    /// The ids of its warriors, in file order.
    ids: Vec<WarriorId>,
}

impl Version {
    fn size(&self) -> usize {
        let files = self.files.iter().chain(self.hero_files.iter());
        files.map(|file| file.bytes.len()).sum()
    }
}

impl Draft {
    /// Remembers the files that a save has replaced. `saved` is the point that it wrote. Call it before updating `base`.
    pub(super) fn keep_version(&mut self, saved: Mark) {
        let mut ids: Vec<WarriorId> = self.in_base.keys().copied().collect();
        ids.sort_by_key(|id| self.in_base[id]);
        let Versions { earlier, current } = &mut self.versions;
        earlier.retain(|version| version.mark != *current);
        earlier.push(Version {
            mark: std::mem::replace(current, saved),
            files: Arc::clone(&self.base.inputs.files),
            hero_files: Arc::clone(&self.base.inputs.hero_files),
            project: self.base.inputs.project.clone(),
            ids,
        });
        while earlier.len() > MOST_VERSIONS
            || (earlier.len() > 1 && earlier.iter().map(Version::size).sum::<usize>() > MOST_BYTES)
        {
            earlier.remove(0);
        }
    }

    /// Drops all versions after an outside change. `mark`, if given, is the point that the files now match.
    pub(super) fn forget_versions(&mut self, mark: Option<Mark>) {
        self.versions.earlier.clear();
        self.versions.current = mark.unwrap_or(self.versions.current);
    }

    /// The earlier version that the current state derives from. `None` if that is the version on disk.
    pub(super) fn plan_rewind(&self) -> Option<Rewind> {
        // An undone mark has the depth `None`, which is lower than any other.
        let depth = |version: &&Version| self.history.depth_of(version.mark);
        let version = self.versions.earlier.iter().max_by_key(depth)?;
        if depth(&version) <= self.history.depth_of(self.versions.current) {
            return None;
        }
        let in_version: HashMap<WarriorId, usize> = version.ids.iter().copied().zip(0..).collect();
        let mut templates = HashMap::new();
        for (index, id) in self.ids.iter().enumerate() {
            if in_version.contains_key(id) {
                continue;
            }
            if let Some(&place) = self.in_base.get(id) {
                templates.insert(
                    index,
                    Addition {
                        template: self.base.template(place),
                        is_own_entry: true,
                    },
                );
            } else if let Some(template) = self.templates.get(id) {
                templates.insert(
                    index,
                    Addition {
                        template: template.clone(),
                        is_own_entry: self.once_saved.contains(id),
                    },
                );
            }
        }
        Some(Rewind {
            files: Arc::clone(&version.files),
            hero_files: Arc::clone(&version.hero_files),
            project: version.project.clone(),
            count: version.ids.len(),
            warriors: Arc::clone(&self.warriors),
            places: self
                .ids
                .iter()
                .map(|id| in_version.get(id).copied())
                .collect(),
            templates,
        })
    }
}
