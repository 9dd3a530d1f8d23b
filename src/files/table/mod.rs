//! Spreadsheet tables: CSV, TSV and workbooks.

mod cells;
mod header;
mod numbers;
mod output;
mod text;
pub(super) mod workbook;

pub(super) use cells::{cell_text, split_row};
pub(super) use header::Header;
pub(super) use numbers::DecimalMarks;
pub(crate) use output::{TableKind, write_table};
pub(crate) use text::{csv_text, for_spreadsheet, text_cell};
