//! `tiltyard roster import`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::cli::output::{self, Failure, Output};
use crate::combat::Stat;
use crate::files::table::{Import, ImportOptions, Table};
use crate::files::{self, Diagnostic, Expect, Field, Source, roster};

/// Turn a spreadsheet's CSV or TSV into a roster
#[derive(Args)]
#[command(after_help = "Examples:
  tiltyard roster import units.csv -o units.ron
  tiltyard roster import units.csv --column name=Name+Group --part defense=1 --skip-incomplete")]
pub(super) struct Arguments {
    /// The table, or - for standard input
    table: PathBuf,
    /// Take a field from this column; name=Name+Form joins two, and #3 is the third
    #[arg(long, value_name = "FIELD=HEADER", value_parser = column)]
    column: Vec<(Field, String)>,
    /// From cells such as 0/2, take part N
    #[arg(long, value_name = "STAT=N", value_parser = part)]
    part: Vec<(Stat, usize)>,
    /// What to do with repeated names
    #[arg(long, value_name = "HOW")]
    duplicates: Option<Duplicates>,
    /// Leave out, and list, rows with an empty stat
    #[arg(long)]
    skip_incomplete: bool,
    /// Write the roster to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file if it holds something else
    #[arg(long, requires = "output")]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Duplicates {
    /// Scout, Scout 2, Scout 3
    Number,
}

fn column(text: &str) -> Result<(Field, String), &'static str> {
    let parsed = text
        .split_once('=')
        .and_then(|(field, header)| Some((Field::named(field)?, header.to_owned())));
    parsed.ok_or("write FIELD=HEADER, where FIELD is name, health, defense, offense, color, group, target or locked")
}

fn part(text: &str) -> Result<(Stat, usize), &'static str> {
    let parsed = text
        .split_once('=')
        .and_then(|(stat, part)| Some((Field::stat_named(stat)?, part.parse().ok()?)));
    parsed
        .filter(|&(_, part)| part > 0)
        .ok_or("write STAT=N, such as defense=1, where 1 is the first part")
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let options = ImportOptions {
        columns: arguments.column.iter().cloned().collect(),
        parts: arguments.part.iter().copied().collect(),
        number_duplicates: arguments.duplicates.is_some(),
        skip_incomplete: arguments.skip_incomplete,
    };
    let source = match arguments.table.to_str() {
        Some("-") => Source::read_from("standard input".as_ref(), std::io::stdin())?,
        _ => Source::read(&arguments.table)?,
    };
    let import = Table::new(&source, &options)?.import(&options);
    output::warn(&import.warnings);
    if !import.errors.is_empty() {
        if import.settling == options {
            return Err(import.errors.into());
        }
        output::note(import.errors.render("error: "));
        return Err(advice(arguments, &import).into());
    }
    let ron = roster::to_ron(&import.warriors);
    if let Some(path) = &arguments.output {
        let holds_other = path.is_file()
            && std::fs::read(path).is_ok_and(|old| !old.is_empty() && old != ron.as_bytes());
        if holds_other && !arguments.force {
            return Err(Diagnostic::new(
                path.display(),
                "it already exists, so it was left as it is",
                "choose another name, or add --force to replace it",
            )
            .into());
        }
        files::write(path, ron.as_bytes(), Expect::Anything)?;
    }
    super::report_conversion(&import.warriors, &ron, arguments.output.as_ref(), output)
}

/// The whole command that would work.
fn advice(arguments: &Arguments, import: &Import) -> Diagnostic {
    let mut words = vec![arguments.table.display().to_string()];
    words.extend(import.settling.arguments());
    words.extend(
        arguments
            .output
            .iter()
            .flat_map(|path| ["-o".to_owned(), path.display().to_string()]),
    );
    words.extend(arguments.force.then(|| "--force".to_owned()));
    let words: Vec<String> = words.iter().map(|word| shell_word(word)).collect();
    let lead = if import.needs_mending {
        "once the other faults are mended, this settles the rest"
    } else {
        "this command settles it all"
    };
    Diagnostic::new(
        "",
        format!(
            "nothing was imported; {lead}:\n\n    tiltyard roster import {}\n",
            words.join(" ")
        ),
        "",
    )
}

fn shell_word(word: &str) -> String {
    if word
        .chars()
        .all(|c| c.is_alphanumeric() || "-_=+./:".contains(c))
    {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into)
    }
}
