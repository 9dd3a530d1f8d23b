//! Writes the tables that commands make, over nothing that would be missed.

use std::path::Path;

use super::for_spreadsheet;
use crate::files::tree::cells::{cell_text, rows};
use crate::files::{self, Diagnostic, Expect, Source, assets, quoted};
use crate::wording::listed;

/// The kinds of table that Tiltyard makes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TableKind {
    Roster,
    /// Squares of cells such as `W 12`.
    Matrix,
}

/// Unless `is_forced`, it replaces only an empty file, or an earlier table of this kind that has no column to lose.
pub(crate) fn write_table(
    path: &Path,
    csv: &str,
    kind: TableKind,
    is_forced: bool,
) -> Result<(), Diagnostic> {
    if assets::has_extension(path, &["ron"]) {
        let cause = "a table would be written over a RON file's name";
        return Err(Diagnostic::new(
            path.display(),
            cause,
            "give it a name that ends in .csv",
        ));
    }
    let holds_something = path
        .metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    if holds_something
        && !is_forced
        && let Some(loss) = loss(path, csv, kind)
    {
        let cause = format!("it already exists, and {loss}, so it was left as it is");
        return Err(Diagnostic::new(
            path.display(),
            cause,
            "choose another name, or add --force to replace it",
        ));
    }
    files::write(path, &for_spreadsheet(csv), Expect::Anything)
}

/// What replacing the file would lose, if anything.
fn loss(path: &Path, csv: &str, kind: TableKind) -> Option<String> {
    let other = Some("is not an earlier output of this command".to_owned());
    let Ok(old) = Source::read(path) else {
        return other;
    };
    match kind {
        TableKind::Matrix => other.filter(|_| !is_matrix(&old.text)),
        TableKind::Roster => {
            let old_titles = texts(&old.text).next().unwrap_or_default();
            let new_titles = texts(csv).next().unwrap_or_default();
            let required = files::Field::REQUIRED.len();
            if old_titles.get(..required) != new_titles.get(..required) {
                return other;
            }
            let lost: Vec<String> = old_titles
                .iter()
                .filter(|title| !new_titles.contains(title))
                .map(|title| quoted(title))
                .collect();
            (!lost.is_empty()).then(|| format!("its {} would be lost", listed(lost, 8)))
        }
    }
}

fn texts(text: &str) -> impl Iterator<Item = Vec<String>> {
    rows(text, 0, ',').map(|row| {
        row.cells
            .into_iter()
            .map(|cell| cell_text(&text[cell]).into_owned())
            .collect()
    })
}

fn is_matrix(text: &str) -> bool {
    let is_result = |cell: &String| {
        let seconds = cell
            .strip_prefix(['W', 'L', 'D', 'T'])
            .and_then(|rest| rest.strip_prefix(' '));
        cell.is_empty() || seconds.is_some_and(|seconds| seconds.parse::<u32>().is_ok())
    };
    let mut rows = texts(text).filter(|row| row.iter().any(|cell| !cell.is_empty()));
    while let Some(header) = rows.next() {
        let is_row_of = |name: &String, row: Vec<String>| {
            row.len() == header.len() && row[0] == *name && row[1..].iter().all(is_result)
        };
        if header.len() < 2
            || !header[1..]
                .iter()
                .all(|name| rows.next().is_some_and(|row| is_row_of(name, row)))
        {
            return false;
        }
    }
    true
}
