//! Spreadsheet tables: CSV, TSV and workbooks.

mod numbers;
mod output;
mod text;
pub(super) mod workbook;

pub(super) use numbers::DecimalMarks;
pub(crate) use output::{TableKind, write_table};
pub(crate) use text::{csv_text, for_spreadsheet, text_cell};
