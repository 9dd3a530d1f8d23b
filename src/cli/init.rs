//! `tiltyard init`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::output::{Failure, Output};
use crate::files::{self, Expect, assets};
use crate::wording::counted;

/// Write the built-in rosters, sieges, bots and example to disk, overwriting nothing
#[derive(Args)]
#[command(after_help = "Example:\n  tiltyard init my-game")]
pub(super) struct Arguments {
    /// Where the assets folder goes [default: the current folder]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let folder = arguments.folder.clone().unwrap_or_default().join("assets");
    let mut written = Vec::new();
    let mut kept = Vec::new();
    // The game draws only with its built-in art and fonts, so copies of those would do nothing.
    let is_editable = |file: &&assets::Asset| {
        !["art", "fonts"]
            .iter()
            .any(|folder| file.path().starts_with(folder))
    };
    for file in assets::built_in("").into_iter().filter(is_editable) {
        let path = folder.join(file.path());
        if path.symlink_metadata().is_ok() {
            kept.push(path.display().to_string());
        } else {
            files::write(&path, file.bytes, Expect::Nothing)?;
            written.push(path.display().to_string());
        }
    }
    if output.wants_json {
        return output.json(&json!({ "written": written, "kept": kept }));
    }
    output.line(format_args!(
        "Wrote {} into {}.",
        counted(written.len() as u64, "file"),
        folder.display()
    ))?;
    if !kept.is_empty() {
        output.line(format_args!(
            "Kept {} already there.",
            counted(kept.len() as u64, "file")
        ))?;
    }
    Ok(())
}
