//! A save that has been worked out and checked, and only needs writing.

use std::path::Path;

use tiltyard_files::{Diagnostic, Expect, RawFile, Report, Staged, commit_all};

use crate::{Inputs, Roster};

/// A save that has been verified to read back correctly, but is not yet written.
pub struct Prepared {
    /// The roster as it will be after the save.
    pub roster: Roster,
    /// What the save may break: the game, a siege, or another game's rules. The user must agree to these.
    pub risks: Report,
    pub(super) writes: Vec<(RawFile, Expect)>,
    /// The files to delete, each of which held one deleted warrior.
    pub(super) removals: Vec<RawFile>,
    /// The inputs that the changes were based on, for detecting later changes on disk.
    pub(super) read_from: Inputs,
}

impl Prepared {
    /// The files that it will write.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.writes.iter().map(|(file, _)| file.path.as_path())
    }

    pub fn deleted_paths(&self) -> impl Iterator<Item = &Path> {
        self.removals.iter().map(|file| file.path.as_path())
    }

    /// The project file, if it will be written.
    pub fn project_written(&self) -> Option<&Path> {
        let project = self.roster.inputs.project.as_ref()?.path();
        self.paths().find(|&path| path == project)
    }

    pub fn write(self) -> Result<Roster, Report> {
        // Check unwritten files too: the changes may depend on the project's locks and rules.
        if let Some(changed) = self
            .read_from
            .first_change(&self.read_from.request.gather()?)
        {
            return Err(Diagnostic::new(
                changed.display(),
                "it changed on disk after it was read, so nothing was saved",
                "try again, to build on the newer file",
            )
            .into());
        }
        // Stage every file before replacing any, so that one read-only file stops the whole save.
        let staged: Vec<Staged> = self
            .writes
            .into_iter()
            .map(|(file, expect)| Staged::new(&file.path, &file.bytes, expect))
            .collect::<Result<_, _>>()?;
        commit_all(staged, &self.removals)?;
        Ok(self.roster)
    }
}
