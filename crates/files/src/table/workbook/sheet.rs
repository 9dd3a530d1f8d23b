//! Writes a sheet's cells out as tab-separated text.

use std::collections::{BTreeMap, HashMap};

use calamine::Data;

use super::{DELIMITER, damaged, too_large};
use crate::source::LARGEST_FILE;
use crate::table::DecimalMarks;
use crate::{Diagnostic, RawFile};

/// A row and a column, counted from 0.
pub(super) type Position = (usize, usize);

/// For the first cell of each merged range, the last row that it covers.
pub(super) type Merges = HashMap<Position, usize>;

/// Builds the text from cells in reading order. Keeps row numbers, and repeats a merged cell in each row it covers.
pub(super) struct SheetText<'a> {
    file: &'a RawFile,
    merges: Merges,
    text: String,
    /// The index of the row being built. `cells` holds its cells by column.
    row: usize,
    cells: BTreeMap<usize, String>,
    /// The merged cells that extend down to the current row, by column, each with its last row and text.
    covering: BTreeMap<usize, (usize, String)>,
}

impl<'a> SheetText<'a> {
    pub fn new(file: &'a RawFile, merges: Merges) -> Self {
        Self {
            file,
            merges,
            text: String::new(),
            row: 0,
            cells: BTreeMap::new(),
            covering: BTreeMap::new(),
        }
    }

    pub fn put(&mut self, (row, column): Position, value: &Data) -> Result<(), Diagnostic> {
        if *value == Data::Empty {
            return Ok(());
        }
        if row < self.row {
            return Err(damaged(self.file, "its cells are out of order"));
        }
        if row > self.row {
            self.write_row()?;
            self.pad('\n', row - self.row)?;
            self.row = row;
        }
        let text = cell(value);
        if let Some(&last_row) = self.merges.get(&(row, column)) {
            self.covering.insert(column, (last_row, text.clone()));
        }
        self.cells.insert(column, text);
        Ok(())
    }

    pub fn finish(mut self) -> Result<String, Diagnostic> {
        self.write_row()?;
        Ok(self.text)
    }

    fn write_row(&mut self) -> Result<(), Diagnostic> {
        let mut cells = std::mem::take(&mut self.cells);
        self.covering
            .retain(|_, (last_row, _)| *last_row >= self.row);
        for (&column, (_, text)) in &self.covering {
            cells.insert(column, text.clone());
        }
        let mut reached = 0;
        for (column, text) in cells {
            self.pad(DELIMITER, column - reached)?;
            self.text += &text;
            reached = column;
        }
        Ok(())
    }

    fn pad(&mut self, mark: char, count: usize) -> Result<(), Diagnostic> {
        if self.text.len() + count > LARGEST_FILE {
            return Err(too_large(self.file));
        }
        self.text.extend(std::iter::repeat_n(mark, count));
        Ok(())
    }
}

fn cell(value: &Data) -> String {
    match value {
        Data::Int(whole) => whole.to_string(),
        Data::Float(number) => {
            // Spreadsheets show 15 digits, which hides the error in a sum such as 0.1 + 0.2.
            let shown: f64 = format!("{number:.14e}").parse().unwrap_or(*number);
            DecimalMarks::default().write_like("", shown)
        }
        // A date is stored as a count of days, which would be mistaken for a number.
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            if moment.as_f64() < 1.0 {
                format!("{hour:02}:{minute:02}:{second:02}")
            } else {
                format!("{year:04}-{month:02}-{day:02}")
            }
        }
        other => format!("\"{}\"", other.to_string().replace('"', "\"\"")),
    }
}
