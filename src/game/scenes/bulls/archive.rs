//! The saved games: one file each, in a folder of their own.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use tiltyard_bulls::Rival;
use tiltyard_bulls::playtest::Playtest;
use tiltyard_bulls::recording::Recording;
use tiltyard_files::{Diagnostic, Expect, assets};

pub struct SavedGame {
    pub path: PathBuf,
    pub recording: Recording,
    /// `false` if the game could not be written, so it exists only in memory.
    is_on_disk: bool,
}

#[derive(Default)]
pub struct Archive {
    /// The folder to save games in. `None` keeps them only in memory.
    pub folder: Option<PathBuf>,
    /// The saved games, newest first.
    games: Vec<SavedGame>,
    /// Errors for the files in the folder that failed to load. Those files are left untouched.
    pub problems: Vec<Diagnostic>,
    playtest: Option<Playtest>,
}

pub fn started(recording: &Recording) -> u64 {
    recording
        .saved_session
        .as_ref()
        .map_or(0, |saved_session| saved_session.started)
}

pub fn can_resume(recording: &Recording) -> bool {
    recording.rival().is_some_and(|rival| !rival.is_missing())
}

/// The file for a game's opponent script. It is outside the games folder, so sharing that folder shares no bots.
fn rival_path(game: &Path) -> PathBuf {
    let folder = tiltyard_files::folder_of(game).with_extension("rivals");
    let name = Path::new(game.file_name().unwrap_or_default());
    folder.join(name.with_extension("js"))
}

fn load(path: &Path) -> Result<Recording, Diagnostic> {
    let mut recording = Recording::load(path)?;
    match recording.rival_mut() {
        Some(Rival::Script {
            text: text @ None, ..
        }) => {
            *text = std::fs::read_to_string(rival_path(path)).ok();
        }
        // Older files embed the script, so move it to its own file. If that fails, the game still opens.
        Some(Rival::Script { .. }) => {
            let _ = store(path, &recording);
        }
        _ => {}
    }
    Ok(recording)
}

fn store(path: &Path, recording: &Recording) -> Result<(), Diagnostic> {
    let rival_path = rival_path(path);
    let private_folder = |file: &Path| {
        let folder = tiltyard_files::folder_of(file);
        tiltyard_files::create_private_folder(folder)
            .map_err(|error| Diagnostic::io("write", folder, &error))
    };
    private_folder(path)?;
    if let Some(Rival::Script {
        text: Some(text), ..
    }) = recording.rival()
    {
        private_folder(&rival_path)?;
        tiltyard_files::write(&rival_path, text.as_bytes(), Expect::Anything)?;
    }
    tiltyard_files::write(path, recording.to_json().as_bytes(), Expect::Anything)?;
    if recording.rival().is_none() {
        // Ignore errors: most games have no script file.
        let _ = std::fs::remove_file(rival_path);
    }
    Ok(())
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
            match load(&path) {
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

    /// Saves a game over its earlier state. If another window has continued that state differently, both are kept.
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
            Some(_) => store(&path, &recording),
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
        if self.folder.is_some() {
            let _ = std::fs::remove_file(rival_path(path));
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
    use tiltyard_bulls::{Effort, RoundEffort, Rules, Side};

    use super::*;
    use crate::game::scenes::bulls::live::new_game;
    use crate::game::testing::code;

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
        let saved_session = game.saved_session.as_mut().unwrap();
        saved_session.people[0] = Some(vec![RoundEffort {
            secret: code("789"),
            guesses: guesses.iter().map(effort).collect(),
        }]);
        saved_session.started = 5;
        game.seed = 7;
        game
    }

    fn guesses_made(archive: &Archive) -> Vec<usize> {
        let count = |game: &SavedGame| {
            let saved_session = game.recording.saved_session.as_ref().unwrap();
            saved_session.efforts(Side::First, 0).len()
        };
        let mut counts: Vec<usize> = archive.games().iter().map(count).collect();
        counts.sort_unstable();
        counts
    }

    #[test]
    fn a_saved_game_does_not_carry_its_rivals_source() {
        let folder = tempfile::tempdir().unwrap();
        let games = folder.path().join("games");
        let rival = Rival::Script {
            name: "mine.js".to_owned(),
            text: Some("// my strategy".to_owned()),
        };
        let mut game = game_after(&["012"]);
        game.saved_session.as_mut().unwrap().resume = Some(tiltyard_bulls::Resume {
            rival: rival.clone(),
            clues: Vec::new(),
            crossed: Default::default(),
        });
        let version_3 = game.to_json();
        let version_1 = version_3
            .replace("\"version\":3", "\"version\":1")
            .replace("\"mine.js\"", "\"mine.js\",\"text\":\"// my strategy\"");
        assert!(version_3.contains("\"version\":3") && !version_3.contains("strategy"));

        let path = games.join("old.json");
        tiltyard_files::write(&path, version_1.as_bytes(), Expect::Nothing).unwrap();
        for _ in 0..2 {
            let archive = archive_in(&games);
            assert_eq!(archive.unfinished().unwrap().rival(), Some(&rival));
            assert_eq!(std::fs::read_to_string(&path).unwrap(), version_3);
        }
        assert!(!can_resume(&Recording::load(&path).unwrap()));

        archive_in(&games).delete(&path).unwrap();
        assert!(!rival_path(&path).exists());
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
