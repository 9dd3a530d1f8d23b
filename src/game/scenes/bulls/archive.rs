//! The saved games: one file each, in a folder of their own.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::bulls::playtest::Playtest;
use crate::bulls::recording::Recording;
use crate::files::{self, Diagnostic, Expect, assets};

pub struct SavedGame {
    pub path: PathBuf,
    pub recording: Recording,
    /// One that could not be written lasts as long as the window.
    is_on_disk: bool,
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
        self.games.retain(|game| !game.is_on_disk);
        self.problems.clear();
        self.playtest = None;
        let paths =
            assets::files_in(folder, &["json"]).map_err(|problem| self.problems.push(problem));
        let mut paths = paths.unwrap_or_default();
        paths.retain(|path| self.games.iter().all(|game| game.path != *path));
        for path in paths {
            match Recording::load(&path) {
                Ok(recording) => self.games.push(SavedGame {
                    path,
                    recording,
                    is_on_disk: true,
                }),
                Err(problem) => self.problems.push(problem),
            }
        }
        self.games
            .sort_by_key(|game| std::cmp::Reverse(started(&game.recording)));
    }

    /// Replaces any earlier state of the same game. If another window has played on from that, both games are kept.
    pub fn save(&mut self, recording: Recording) -> Result<(), Diagnostic> {
        let is_earlier_state = |game: &SavedGame| {
            let is_overtaken =
                || Recording::load(&game.path).is_ok_and(|now| !recording.continues(&now));
            recording.continues(&game.recording) && !is_overtaken()
        };
        let place = self.games.iter().position(is_earlier_state);
        let path = match place {
            Some(place) => self.games.remove(place).path,
            None => self.free_path(&recording),
        };
        let written = match self.folder {
            Some(_) => files::write(&path, recording.to_json().as_bytes(), Expect::Anything),
            None => Ok(()),
        };
        let game = SavedGame {
            path,
            recording,
            is_on_disk: self.folder.is_some() && written.is_ok(),
        };
        self.games.insert(place.unwrap_or(0), game);
        self.playtest = None;
        written
    }

    fn free_path(&self, recording: &Recording) -> PathBuf {
        let folder = self.folder.clone().unwrap_or_default();
        let stem = format!("{}-{}", started(recording), recording.seed);
        let mut path = folder.join(format!("{stem}.json"));
        let mut number = 1;
        while path.exists() || self.games.iter().any(|game| game.path == path) {
            number += 1;
            path = folder.join(format!("{stem}-{number}.json"));
        }
        path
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bulls::code::code;
    use crate::bulls::{Effort, RoundEffort, Rules, Side};
    use crate::game::scenes::bulls::live::new_game;

    fn archive_in(folder: &Path) -> Archive {
        let mut archive = Archive {
            folder: Some(folder.to_owned()),
            ..Archive::default()
        };
        archive.reload();
        archive
    }

    /// Always the same game, after these guesses.
    fn game_after(guesses: &[&str]) -> Recording {
        let names = ["Ada", "LEVEL1"].map(String::from);
        let mut game = new_game(names, Rules::default(), [true, false], None, false);
        let effort = |guess: &&str| Effort {
            code: code(guess),
            seconds: 1.0,
            hint: None,
            counted: false,
        };
        let sitting = game.sitting.as_mut().unwrap();
        sitting.people[0] = Some(vec![RoundEffort {
            secret: code("789"),
            guesses: guesses.iter().map(effort).collect(),
        }]);
        sitting.started = 5;
        game.seed = 7;
        game
    }

    fn guesses_made(archive: &Archive) -> Vec<usize> {
        let count = |game: &SavedGame| {
            let sitting = game.recording.sitting.as_ref().unwrap();
            sitting.efforts(Side::First, 0).len()
        };
        let mut counts: Vec<usize> = archive.games().iter().map(count).collect();
        counts.sort_unstable();
        counts
    }

    #[test]
    fn two_windows_that_go_on_with_one_game_lose_neither() {
        let folder = tempfile::tempdir().unwrap();
        let mut first = archive_in(folder.path());
        first.save(game_after(&["012"])).unwrap();
        let mut second = archive_in(folder.path());
        first.save(game_after(&["012", "345"])).unwrap();
        second.save(game_after(&["012", "678"])).unwrap();
        first
            .save(game_after(&["012", "345", "346", "347"]))
            .unwrap();
        second.save(game_after(&["012", "678", "679"])).unwrap();
        assert_eq!(guesses_made(&archive_in(folder.path())), [3, 4]);
    }

    #[test]
    fn a_game_that_could_not_be_written_stays_in_the_list() {
        let folder = tempfile::tempdir().unwrap();
        let games = folder.path().join("games");
        std::fs::write(&games, "a file in the folder's place").unwrap();
        let mut archive = archive_in(&games);
        assert!(archive.save(game_after(&["012"])).is_err());
        std::fs::remove_file(&games).unwrap();
        std::fs::create_dir(&games).unwrap();
        archive.reload();
        assert_eq!(guesses_made(&archive), [1]);
    }
}
