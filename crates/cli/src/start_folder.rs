//! The folder that the window starts in.

use std::path::{Path, PathBuf};

use tiltyard_roster::project::FILE_NAME;

/// Moves from `/` to the user's documents or home folder. Finder starts apps in `/`, where nothing can be saved.
pub(super) fn leave_root_folder() {
    let current = std::env::current_dir().unwrap_or_default();
    if let Some(folder) = folder_in_place_of(&current) {
        // If that fails, a save dialog still takes any path.
        let _ = std::env::set_current_dir(folder);
    }
}

fn folder_in_place_of(current: &Path) -> Option<PathBuf> {
    let is_bare_root = current.parent().is_none()
        && !current.join(FILE_NAME).exists()
        && !current.join("assets").exists();
    if !is_bare_root {
        return None;
    }
    let folders = directories::UserDirs::new()?;
    let documents = folders
        .document_dir()
        .filter(|documents| documents.is_dir());
    Some(documents.unwrap_or(folders.home_dir()).to_owned())
}

#[test]
fn a_window_that_starts_in_the_root_works_in_the_users_own_folders() {
    let home = std::env::home_dir().unwrap();
    assert!(
        folder_in_place_of(Path::new("/"))
            .unwrap()
            .starts_with(&home)
    );
    assert_eq!(folder_in_place_of(&home.join("game")), None);
}
