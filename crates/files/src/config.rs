//! The settings folder.

use std::path::PathBuf;

/// Where Tiltyard keeps all that is its own.
pub fn config_folder() -> Option<PathBuf> {
    let standard = || {
        let folders = directories::ProjectDirs::from("", "", "tiltyard")?;
        Some(folders.config_dir().to_owned())
    };
    std::env::var_os("TILTYARD_CONFIG")
        .map(PathBuf::from)
        .or_else(standard)
}
