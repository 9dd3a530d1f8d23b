//! `tiltyard init`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use tiltyard_files::assets::{Unpacked, write_built_in};
use tiltyard_util::wording::counted;

use crate::output::{Failure, Output};

/// Write the built-in rosters, sieges, bots and examples to disk, overwriting nothing
#[derive(Args)]
#[command(after_help = "Example:\n  tiltyard init my-game")]
pub(super) struct Arguments {
    /// Where the assets folder goes [default: the current folder]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let folder = arguments.folder.clone().unwrap_or_default().join("assets");
    let Unpacked { written, kept } = write_built_in("", &folder)?;
    if output.wants_json {
        let [written, kept] = [&written, &kept].map(|paths| {
            paths
                .iter()
                .map(|path| path.display().to_string())
                .collect::<Vec<_>>()
        });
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
