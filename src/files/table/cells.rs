//! Splits a table's text into rows and cells.
//!
//! The `csv` crate writes our tables but does not read them: it drops empty lines, which
//! spreadsheets number, and lets one stray opening quote swallow every row after it.

use std::borrow::Cow;

pub(super) type Row<'a> = Vec<Cow<'a, str>>;

/// Spreadsheets end at 16,384 columns, so only a file that is no table has more.
const MOST_COLUMNS: usize = 20_000;

/// Every row with its cells trimmed, empty rows included.
pub(super) fn rows(text: &str, delimiter: char) -> impl Iterator<Item = Row<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let mut row = Vec::new();
        loop {
            let (cell, after) = quoted_cell(rest, delimiter).unwrap_or_else(|| {
                let (cell, after) =
                    rest.split_at(rest.find([delimiter, '\n', '\r']).unwrap_or(rest.len()));
                (cell.trim().into(), after)
            });
            if row.len() < MOST_COLUMNS {
                row.push(cell);
            }
            if let Some(next) = after.strip_prefix(delimiter) {
                rest = next;
            } else {
                rest = after
                    .strip_prefix("\r\n")
                    .or(after.get(1..))
                    .unwrap_or_default();
                return Some(row);
            }
        }
    })
}

/// A cell counts as quoted only if its closing quote ends it. Otherwise its quotes are text.
fn quoted_cell(text: &str, delimiter: char) -> Option<(Cow<'_, str>, &str)> {
    let body = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut close = body.find('"')?;
    while let Some(after_pair) = body[close..].strip_prefix("\"\"") {
        close += 2 + after_pair.find('"')?;
    }
    let after = body[close + 1..].trim_start_matches(' ');
    let ends_cell = after.is_empty() || after.starts_with([delimiter, '\n', '\r']);
    ends_cell.then(|| (body[..close].trim().replace("\"\"", "\"").into(), after))
}
