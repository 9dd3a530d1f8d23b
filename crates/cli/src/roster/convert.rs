//! `tiltyard roster import` and `export`.

use std::path::{Path, PathBuf};

use clap::Args;
use tiltyard_files::table::{Delimiter, for_spreadsheet};
use tiltyard_files::{Diagnostic, Expect, RawFile, quoted};
use tiltyard_roster::{Inputs, Origin, OwnFields, Reading, Request, Roster};
use tiltyard_util::wording::{counted, listed};

use crate::output;
use crate::output::{Failure, Output};
use crate::roster_choice::{MappingFlags, RosterChoice, Settlement, accept, command_line};

/// Turn a table, a workbook or a game's own file into a plain RON roster
#[derive(Args)]
#[command(after_help = "Examples:
  tiltyard roster import units.xlsx -o units.ron
  tiltyard roster import units.csv --column name=Name+Group --part defense=1 --skip-incomplete")]
pub(super) struct Import {
    /// The file, or - for standard input
    #[arg(value_name = "FILE")]
    source: PathBuf,
    #[arg(from_global)]
    project: Option<PathBuf>,
    #[command(flatten)]
    mapping: MappingFlags,
    #[command(flatten)]
    result: Conversion,
}

/// Print the roster as CSV that opens as the same warriors
#[derive(Args)]
#[command(after_help = "Example:\n  tiltyard roster export --all-fields -o units.csv")]
pub(super) struct Export {
    #[command(flatten)]
    roster: RosterChoice,
    /// Separate the cells with semicolons, as Excel expects where the decimal mark is a comma
    #[arg(long)]
    semicolons: bool,
    #[command(flatten)]
    result: Conversion,
}

/// What a conversion keeps, and where it goes.
#[derive(Args)]
struct Conversion {
    /// Carry the other columns and fields too
    #[arg(long)]
    all_fields: bool,
    /// Write it to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file if it holds something else
    #[arg(long, requires = "output")]
    force: bool,
}

pub(super) fn import(arguments: &Import, output: &mut Output) -> Result<(), Failure> {
    let result = &arguments.result;
    let request = Request {
        project: arguments.project.clone(),
        mapping: arguments.mapping.mapping(),
        ..Origin::Disk(arguments.source.clone()).into()
    };
    let inputs = if arguments.source == Path::new("-") {
        let file = RawFile::read_from("standard input".as_ref(), std::io::stdin())?;
        Inputs::new(request, Origin::Disk(file.path.clone()), vec![file], None)
    } else {
        request.gather()?
    };
    let roster = accept(Reading::of(inputs), |_, settlement| {
        advise(arguments, settlement)
    })?;
    let ron = roster.to_ron(result.own_fields());
    result.write(ron.as_bytes(), "ron")?;
    result.report(&roster, &ron, output)
}

/// Builds the error text for a failed import, with a full command line that would work.
fn advise(arguments: &Import, Settlement { mapping, lead }: Settlement) -> String {
    let Conversion {
        all_fields,
        output,
        force,
    } = &arguments.result;
    let mut words = vec![arguments.source.display().to_string()];
    words.extend(mapping.arguments("--column"));
    if *all_fields {
        words.push("--all-fields".to_owned());
    }
    if let Some(path) = output {
        words.extend(["-o".to_owned(), path.display().to_string()]);
    }
    if *force {
        words.push("--force".to_owned());
    }
    format!(
        "nothing was imported; {lead}:\n\n    {}\n",
        command_line("roster import", &words)
    )
}

pub(super) fn export(arguments: &Export, output: &mut Output) -> Result<(), Failure> {
    let roster = arguments.roster.load()?;
    let result = &arguments.result;
    let csv = roster.to_csv(result.own_fields(), Delimiter::chosen(arguments.semicolons))?;
    result.write(&for_spreadsheet(&csv), "csv")?;
    result.report(&roster, &csv, output)
}

impl Conversion {
    fn own_fields(&self) -> OwnFields {
        if self.all_fields {
            OwnFields::Carried
        } else {
            OwnFields::LeftOut
        }
    }

    /// Writes the output file, if any. Replacing different contents needs `--force`, since they may be hand edits.
    fn write(&self, bytes: &[u8], extension: &str) -> Result<(), Diagnostic> {
        let Some(path) = &self.output else {
            return Ok(());
        };
        tiltyard_files::check_replaceable(path, extension, self.force, |old| old == bytes)?;
        tiltyard_files::write(path, bytes, Expect::Anything)
    }

    /// Prints converted warriors, or says where they went.
    fn report(&self, roster: &Roster, text: &str, output: &mut Output) -> Result<(), Failure> {
        let left_out = if self.all_fields {
            Vec::new()
        } else {
            roster.own_field_names()
        };
        if !left_out.is_empty() {
            let names = listed(left_out.iter().map(|name| quoted(name)), 30);
            output::note(format_args!(
                "Left out {names}: --all-fields carries the other fields too."
            ));
        }
        if let Some(path) = &self.output {
            let warriors = counted(roster.warriors.len() as u64, "warrior");
            output::note(format_args!("Wrote {warriors} to {}.", path.display()));
        }
        match self.output {
            _ if output.wants_json => super::list(&roster.warriors, output),
            None => output.text(text),
            Some(_) => Ok(()),
        }
    }
}
