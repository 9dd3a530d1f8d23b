//! Whether a file may be replaced by what a command makes.

use std::path::Path;

use super::{Diagnostic, Source, assets};

pub(crate) const OTHER_FILE: &str = "is not an earlier output of this command";

/// For what a command makes. `loss` says what replacing a file of that text would lose, if anything.
pub(crate) fn check_replaceable(
    path: &Path,
    extension: &str,
    is_forced: bool,
    loss: impl FnOnce(&str) -> Option<String>,
) -> Result<(), Diagnostic> {
    if assets::has_extension(path, &["ron"]) {
        let cause = "the output would be written over a RON file's name";
        return Err(Diagnostic::new(
            path.display(),
            cause,
            format!("give it a name that ends in .{extension}"),
        ));
    }
    let holds_something = path
        .metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    if holds_something
        && !is_forced
        && let Some(loss) =
            Source::read(path).map_or(Some(OTHER_FILE.to_owned()), |old| loss(&old.text))
    {
        let cause = format!("it already exists, and {loss}, so it was left as it is");
        return Err(Diagnostic::new(
            path.display(),
            cause,
            "choose another name, or add --force to replace it",
        ));
    }
    Ok(())
}
