//! The saved games: one file each, in a folder of their own.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::bulls::playtest::Playtest;
use crate::bulls::recording::Recording;
use crate::files::{self, Diagnostic, Expect, assets};

pub struct SavedGame {
    pub path: PathBuf,
    pub recording: Recording,
}

#[derive(Default)]
pub struct Archive {
    /// With none, games last only as long as the window.
    pub folder: Option<PathBuf>,
    /// Newest first.
    games: Vec<SavedGame>,
    /// Files of the folder that did not open. They are left as they are.
    pub problems: Vec<Diagnostic>,
    playtest: Option<Playtest>,
}

pub fn started(recording: &Recording) -> u64 {
    recording
        .sitting
        .as_ref()
        .map_or(0, |sitting| sitting.started)
}

pub fn can_resume(recording: &Recording) -> bool {
    recording
        .sitting
        .as_ref()
        .is_some_and(|sitting| sitting.resume.is_some())
}

impl Archive {
    pub fn games(&self) -> &[SavedGame] {
        &self.games
    }

    pub fn playtest(&mut self) -> &Playtest {
        let recordings = self.games.iter().map(|game| &game.recording);
        self.playtest
            .get_or_insert_with(|| Playtest::of(recordings))
    }

    /// The latest game, if it is unfinished and can go on.
    pub fn unfinished(&self) -> Option<&Recording> {
        Some(&self.games.first()?.recording).filter(|recording| can_resume(recording))
    }

    pub fn reload(&mut self) {
        let Some(folder) = self.folder.as_ref().filter(|folder| folder.is_dir()) else {
            return;
        };
        self.games.clear();
        self.problems.clear();
        self.playtest = None;
        let paths =
            assets::files_in(folder, &["json"]).map_err(|problem| self.problems.push(problem));
        for path in paths.unwrap_or_default() {
            match Recording::load(&path) {
                Ok(recording) => self.games.push(SavedGame { path, recording }),
                Err(problem) => self.problems.push(problem),
            }
        }
        self.games
            .sort_by_key(|game| std::cmp::Reverse(started(&game.recording)));
    }

    /// Replaces any earlier state of the same game.
    pub fn save(&mut self, recording: Recording) -> Result<(), Diagnostic> {
        let identity = |recording: &Recording| (started(recording), recording.seed);
        let place = self
            .games
            .iter()
            .position(|game| identity(&game.recording) == identity(&recording));
        let path = match place {
            Some(place) => self.games.remove(place).path,
            None => {
                let name = format!("{}-{}.json", started(&recording), recording.seed);
                self.folder.clone().unwrap_or_default().join(name)
            }
        };
        let written = match self.folder {
            Some(_) => files::write(&path, recording.to_json().as_bytes(), Expect::Anything),
            None => Ok(()),
        };
        self.games
            .insert(place.unwrap_or(0), SavedGame { path, recording });
        self.playtest = None;
        written
    }

    pub fn delete(&mut self, path: &Path) -> Result<(), Diagnostic> {
        if self.folder.is_some()
            && let Err(error) = std::fs::remove_file(path)
            && error.kind() != ErrorKind::NotFound
        {
            return Err(Diagnostic::io("delete", path, &error));
        }
        self.games.retain(|game| game.path != path);
        self.playtest = None;
        Ok(())
    }

    pub fn delete_all(&mut self) -> Result<(), Diagnostic> {
        let paths: Vec<_> = self.games.iter().map(|game| game.path.clone()).collect();
        paths.iter().try_for_each(|path| self.delete(path))
    }
}
