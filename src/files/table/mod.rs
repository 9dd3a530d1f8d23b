//! Spreadsheet tables: CSV and TSV to warriors, and back.

mod cells;
mod columns;
mod export;
mod import;
mod numbers;
mod options;

pub(crate) use columns::Table;
pub(crate) use export::{csv_text, export, for_spreadsheet, text_cell};
pub(crate) use import::Import;
pub(crate) use options::ImportOptions;
