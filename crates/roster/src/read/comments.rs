//! Rows of a table that are commented out with `#` or `//`.

use tiltyard_files::table::faults::formula_fault;
use tiltyard_files::tree::cells::looks_commented_out;
use tiltyard_files::tree::{Header, Node};

use super::open::Opened;
use crate::Field;
use crate::file::Style;

/// Decides which rows of one file are comments.
#[derive(Clone, Copy, Default)]
pub(super) struct Comments {
    /// False if the file is not a table, or if `#` is part of the first column's values.
    are_possible: bool,
    /// Whether the first column holds plain numbers, so that `#12` is row 12 commented out.
    has_numbered_rows: bool,
    /// Whether the table has Tiltyard's export header, so that a complete row is never a comment.
    keeps_whole_rows: bool,
}

impl Comments {
    pub fn of(file: &Opened, style: &Style) -> Self {
        let Some(header) = &file.tree.header else {
            return Self::default();
        };
        let is_marked = |row: Node| opening(row).starts_with(['#', '/']);
        let is_numbered = |row: Node| opening(row).starts_with(|c: char| c.is_ascii_digit());
        let opens_with_colour = style.columns[Field::Color] == Some(0);
        Self {
            are_possible: !opens_with_colour && !file.entries().all(is_marked),
            has_numbered_rows: style.columns[Field::Name] != Some(0)
                && file.entries().any(is_numbered),
            keeps_whole_rows: is_export(header),
        }
    }

    pub fn includes(self, row: Node) -> bool {
        if !self.are_possible {
            return false;
        }
        let is_numbered_comment = self.has_numbered_rows && opening(row).starts_with('#');
        if !is_numbered_comment && !looks_commented_out(row.raw()) {
            return false;
        }
        let first_cell = row
            .children()
            .next()
            .and_then(Node::text)
            .unwrap_or_default();
        let is_whole = row.children().count() >= Field::REQUIRED.len();
        formula_fault(&first_cell).is_none() && !(self.keeps_whole_rows && is_whole)
    }
}

fn opening(row: Node<'_>) -> &str {
    row.raw().trim_start_matches([' ', '"'])
}

/// Whether the header is the one that `roster export` writes.
pub(super) fn is_export(header: &Header) -> bool {
    let own_titles = Field::REQUIRED.map(Field::name);
    header
        .titles
        .iter()
        .take(own_titles.len())
        .eq(own_titles.iter())
}
