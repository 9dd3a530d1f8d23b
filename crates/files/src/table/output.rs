//! Writes the matchup matrix as a table.

use std::io::{BufWriter, Write};
use std::path::Path;

use super::{Delimiter, csv_text};
use crate::encoding::Encoding;
use crate::tree::cells::{cell_text, rows};
use crate::{Diagnostic, Expect, Source, check_replaceable};

/// Writes squares of cells such as `W 12` a row at a time, with an empty line between them.
/// Unless `is_forced`, it replaces only an empty file or an earlier matrix.
pub fn write_matrix(
    path: &Path,
    squares: impl Iterator<Item = impl Iterator<Item = Vec<String>>>,
    delimiter: Delimiter,
    is_ascii: bool,
    is_forced: bool,
) -> Result<(), Diagnostic> {
    check_replaceable(path, "csv", is_forced, |old| {
        Source::decode(path, old).is_ok_and(|old| {
            is_matrix(&old.text, Delimiter::Comma) || is_matrix(&old.text, Delimiter::Semicolon)
        })
    })?;
    crate::write_with(path, Expect::Anything, |file| {
        let mut file = BufWriter::new(file);
        if !is_ascii {
            file.write_all(&Encoding::Utf8WithBom.encode(""))?;
        }
        for (place, square) in squares.enumerate() {
            if place > 0 {
                file.write_all(b"\n")?;
            }
            for row in square {
                file.write_all(csv_text([row], delimiter).as_bytes())?;
            }
        }
        file.flush()
    })
}

fn texts(text: &str, delimiter: Delimiter) -> impl Iterator<Item = Vec<String>> {
    rows(text, 0, delimiter.mark()).map(|row| {
        row.cells
            .into_iter()
            .map(|cell| cell_text(&text[cell]).into_owned())
            .collect()
    })
}

fn is_matrix(text: &str, delimiter: Delimiter) -> bool {
    let is_result = |cell: &String| {
        let seconds = cell
            .strip_prefix(['W', 'L', 'D', 'T'])
            .and_then(|rest| rest.strip_prefix(' '));
        cell.is_empty() || seconds.is_some_and(|seconds| seconds.parse::<u32>().is_ok())
    };
    let mut rows = texts(text, delimiter).filter(|row| row.iter().any(|cell| !cell.is_empty()));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matrix_reaches_the_disk_while_its_rows_are_still_being_made() {
        let folder = tempfile::tempdir().unwrap();
        let bytes_on_disk = || -> u64 {
            let files = std::fs::read_dir(folder.path()).unwrap();
            files
                .map(|file| std::fs::metadata(file.unwrap().path()).unwrap().len())
                .sum()
        };
        let row = |place: u64| {
            let made = place * 1_000;
            assert!(
                made - bytes_on_disk() < 20_000,
                "row {place} waits in memory"
            );
            vec!["W 12".to_owned(); 200]
        };
        let path = folder.path().join("matrix.csv");
        write_matrix(
            &path,
            [(0..200).map(row)].into_iter(),
            Delimiter::Comma,
            true,
            false,
        )
        .unwrap();
        assert_eq!(bytes_on_disk(), 200_000);
    }
}
