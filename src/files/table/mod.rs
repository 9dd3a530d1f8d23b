//! Spreadsheet tables: CSV, TSV and workbooks.

pub(super) mod faults;
mod numbers;
mod output;
mod text;
pub(super) mod workbook;

#[cfg(feature = "game")]
pub(crate) use numbers::read_number;
pub(super) use numbers::{DecimalMarks, unmistakable};
pub(crate) use output::write_matrix;
pub(crate) use text::{Delimiter, csv_text, for_spreadsheet, opening_cell, text_cell};
