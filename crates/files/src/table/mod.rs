//! Spreadsheet tables: CSV, TSV and workbooks.

pub mod faults;
mod numbers;
mod output;
mod text;
pub mod workbook;

pub use numbers::{DecimalMarks, read_number, unmistakable};
pub use output::write_matrix;
pub use text::{Delimiter, csv_text, for_spreadsheet, opening_cell, text_cell};
