//! The settings folder.

use std::path::PathBuf;

/// The folder for Tiltyard's own settings and data. `TILTYARD_CONFIG` overrides the platform default.
pub fn config_folder() -> Option<PathBuf> {
    let standard = || {
        let folders = directories::ProjectDirs::from("", "", "tiltyard")?;
        Some(folders.config_dir().to_owned())
    };
    std::env::var_os("TILTYARD_CONFIG")
        .map(PathBuf::from)
        .or_else(standard)
}
