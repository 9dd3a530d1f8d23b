//! `tiltyard init`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use tiltyard_files::Expect;
use tiltyard_util::wording::counted;

use crate::output::{Failure, Output};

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
    for (name, text) in tiltyard_assets::FILES {
        let path = folder.join(name);
        if path.symlink_metadata().is_ok() {
            kept.push(path.display().to_string());
        } else {
            tiltyard_files::write(&path, text.as_bytes(), Expect::Nothing)?;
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
