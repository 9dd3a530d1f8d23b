//! `tiltyard adopt`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use tiltyard_files::{Diagnostic, Expect};
use tiltyard_roster::{Origin, Reading, Request, project};
use tiltyard_util::wording::counted;

use crate::output::{Failure, Output};
use crate::roster_choice::{MappingFlags, accept, advise_project};

/// Write a tiltyard.ron here that says how to read a game's own file
#[derive(Args)]
#[command(after_help = "Examples:
  tiltyard adopt assets/data/units.ron
  tiltyard adopt data/monsters.yaml --field defense=ac --field \"offense=damage + bonus\"")]
pub(super) struct Arguments {
    /// The roster: a file or a folder
    file: PathBuf,
    #[arg(from_global)]
    project: Option<PathBuf>,
    #[command(flatten)]
    mapping: MappingFlags,
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    // In the home or root folder, write next to the roster: a project here would apply to every game below it.
    let is_beside_roster = project::is_above_games(Path::new("."));
    let path = &if is_beside_roster {
        project::place_for(&arguments.file)?
    } else {
        PathBuf::from(project::FILE_NAME)
    };
    if let Some(other) = &arguments.project {
        let cause = "`adopt` writes only tiltyard.ron in the current folder";
        let help = "leave out --project, and run it where the project should be";
        return Err(Diagnostic::new(other.display(), cause, help).into());
    }
    if path.symlink_metadata().is_ok() {
        let help = "change its `roster` and `fields` in an editor, or delete it to start afresh";
        return Err(Diagnostic::new(
            path.display(),
            "it already exists, so it was left as it is",
            help,
        )
        .into());
    }
    let request = Request {
        mapping: arguments.mapping.mapping(),
        ..Origin::Disk(arguments.file.clone()).into()
    };
    let roster = accept(Reading::of(request.gather_under(None)?), advise_project)?;
    let file = roster.project_at(path, &roster.found_mapping())?;
    tiltyard_files::write(path, &file.bytes, Expect::Nothing)?;
    if output.wants_json {
        let used = roster
            .survey
            .used
            .iter()
            .map(|(field, source)| (field.name(), source));
        return output.json(&json!({
            "project": path.display().to_string(),
            "roster": roster.origin().to_string(),
            "warriors": roster.warriors.len(),
            "fields": used.collect::<std::collections::BTreeMap<_, _>>(),
        }));
    }
    let place = if is_beside_roster {
        "in that folder"
    } else {
        "here"
    };
    output.line(format_args!(
        "Wrote {} for the {} in {}. `tiltyard` {place} now opens that roster.",
        path.display(),
        counted(roster.warriors.len() as u64, "warrior"),
        roster.origin()
    ))
}
