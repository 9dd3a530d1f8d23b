//! Splits a table's text into rows and cells.
//!
//! The `csv` crate writes our tables but does not read them: it drops empty lines, which
//! spreadsheets number, and lets one stray opening quote swallow every row after it.

use std::borrow::Cow;
use std::ops::Range;

/// Cells past this column are dropped. Real spreadsheets end at 16,384 columns.
const MOST_COLUMNS: usize = 20_000;

pub struct Row {
    /// The row's byte range, excluding its line ending.
    pub span: Range<usize>,
    /// Each cell's byte range, including quotes but excluding surrounding whitespace.
    pub cells: Vec<Range<usize>>,
}

/// Every row from `start` on, empty rows included.
pub fn rows(text: &str, mut start: usize, delimiter: char) -> impl Iterator<Item = Row> {
    std::iter::from_fn(move || {
        if start >= text.len() {
            return None;
        }
        let row = split_row(text, start, delimiter);
        let line_end = if text[row.span.end..].starts_with("\r\n") {
            2
        } else {
            1
        };
        start = row.span.end + line_end;
        Some(row)
    })
}

/// The row that begins at `start`.
pub fn split_row(text: &str, start: usize, delimiter: char) -> Row {
    let mut cells = Vec::new();
    let mut at = start;
    loop {
        let rest = &text[at..];
        let ends = [delimiter, '\n', '\r'];
        let length = quoted_length(rest, &ends).or_else(|| rest.find(ends));
        let cell = &rest[..length.unwrap_or(rest.len())];
        if cells.len() < MOST_COLUMNS {
            let first = at + cell.len() - cell.trim_start().len();
            cells.push(first..first + cell.trim().len());
        }
        at += cell.len();
        if !text[at..].starts_with(delimiter) {
            return Row {
                span: start..at,
                cells,
            };
        }
        at += delimiter.len_utf8();
    }
}

/// The length of the quoted cell that starts `text`. `None` unless its closing quote also ends the cell.
fn quoted_length(text: &str, ends: &[char]) -> Option<usize> {
    let body = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut close = body.find('"')?;
    while let Some(after_pair) = body[close..].strip_prefix("\"\"") {
        close += 2 + after_pair.find('"')?;
    }
    let after = body[close + 1..].trim_start_matches(' ');
    (after.is_empty() || after.starts_with(ends)).then_some(text.len() - after.len())
}

/// A cell's text, trimmed and without its quotes or escaping apostrophe.
pub fn cell_text(raw: &str) -> Cow<'_, str> {
    if quoted_length(raw, &[]).is_none() {
        return unguarded(raw).into();
    }
    let body = unguarded(raw[1..raw.len() - 1].trim());
    if body.contains('"') {
        body.replace("\"\"", "\"").into()
    } else {
        body.into()
    }
}

/// Whether a spreadsheet would take `text`, after any apostrophes, for a formula or a value.
pub fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['=', '+', '-', '@']) || looks_numeric(text) || is_truth_value(text)
}

pub fn is_truth_value(text: &str) -> bool {
    text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false")
}

/// Whether a spreadsheet could read `text` as a number, a date such as `SEPT2`, or a time such as `5 pm`.
fn looks_numeric(text: &str) -> bool {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let text = text.to_lowercase();
    let follows_a_number = !text.starts_with(char::is_alphabetic);
    let is_month =
        |word: &str| word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let is_suffix =
        |word: &str| matches!(word, "am" | "pm") || word.chars().all(|letter| letter == 'e');
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .all(|word| is_month(word) || (follows_a_number && is_suffix(word)))
}

/// Whether a row that opens with `text` would be taken for a comment. `#1 Fan` is a name.
pub fn looks_commented_out(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '"']);
    let is_comment = |rest: &str| !rest.starts_with(|c: char| c.is_ascii_digit());
    text.starts_with("//") || text.strip_prefix('#').is_some_and(is_comment)
}

/// Strips the apostrophe that stops text from being read as a formula, a value or a comment.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| needs_guard(text) || looks_commented_out(text.trim_start_matches('\'')))
        .unwrap_or(cell)
}
