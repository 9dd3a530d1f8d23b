//! Decides whether a command's output may overwrite a file.

use std::fs;
use std::path::Path;

use crate::{Diagnostic, assets};

/// Allows writing to a new or empty file, a device or a pipe, and to any file if `is_forced`.
///
/// Otherwise `is_disposable` must recognise the file's bytes as earlier output of the same command.
/// `extension` is the output's usual extension. Folders, and `.ron` names for other output, are always refused.
pub fn check_replaceable(
    path: &Path,
    extension: &str,
    is_forced: bool,
    is_disposable: impl FnOnce(&[u8]) -> bool,
) -> Result<(), Diagnostic> {
    let refuse = |cause: &str, help: &str| Err(Diagnostic::new(path.display(), cause, help));
    if extension != "ron" && assets::has_extension(path, &["ron"]) {
        return refuse(
            "the output would be written over a RON file's name",
            &format!("give it a name that ends in .{extension}"),
        );
    }
    if path.is_dir() {
        return refuse("it is a folder", "name a file");
    }
    if is_forced || !path.is_file() {
        return Ok(());
    }
    let old = fs::read(path).map_err(|error| Diagnostic::io("read", path, &error))?;
    if old.is_empty() || is_disposable(&old) {
        return Ok(());
    }
    refuse(
        "it already exists, and holds something else, so it was left as it is",
        "choose another name, or add --force to replace it",
    )
}
