//! Writes CSV, escaping users' text so that spreadsheets do not interpret it.

use crate::encoding::Encoding;
use crate::tree::cells::{looks_commented_out, needs_guard};

/// The cell separator of an exported table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Comma,
    /// Semicolons and decimal commas, as Excel expects in much of Europe.
    Semicolon,
    Tab,
}

impl Delimiter {
    pub fn chosen(wants_semicolons: bool) -> Self {
        if wants_semicolons {
            Self::Semicolon
        } else {
            Self::Comma
        }
    }

    pub fn mark(self) -> char {
        match self {
            Self::Comma => ',',
            Self::Semicolon => ';',
            Self::Tab => '\t',
        }
    }

    /// Gives numbers a decimal comma if needed. Number-like text already has an apostrophe, so it is unaffected.
    fn localised(self, cell: String) -> String {
        if self == Self::Semicolon && cell.parse::<f64>().is_ok() {
            cell.replace('.', ",")
        } else {
            cell
        }
    }
}

/// Prefixes an apostrophe if a spreadsheet would otherwise read `text` as a formula or a value.
pub fn text_cell(text: &str) -> String {
    let seems_guarded =
        text.starts_with('\'') && looks_commented_out(text.trim_start_matches('\''));
    if needs_guard(text) || seems_guarded {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// Like [`text_cell`], for a row's first cell, which also must not look like a comment.
pub fn opening_cell(text: &str) -> String {
    if looks_commented_out(text) {
        format!("'{text}")
    } else {
        text_cell(text)
    }
}

pub fn csv_text(rows: impl IntoIterator<Item = Vec<String>>, delimiter: Delimiter) -> String {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter.mark() as u8)
        .flexible(true)
        .from_writer(Vec::new());
    for row in rows {
        writer
            .write_record(row.into_iter().map(|cell| delimiter.localised(cell)))
            .expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail"))
        .into_owned()
}

/// Encodes CSV as UTF-8. Non-ASCII text gets a byte order mark, which Excel needs to recognise it.
pub fn for_spreadsheet(csv: &str) -> Vec<u8> {
    if csv.is_ascii() {
        Encoding::Utf8
    } else {
        Encoding::Utf8WithBom
    }
    .encode(csv)
}
