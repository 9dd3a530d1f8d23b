//! A first pass over an ODS file's XML, to find details that the workbook reader does not expose.

use std::io::{BufReader, Read};

use quick_xml::events::{BytesStart, Event};

use super::sheet::{Merges, Position};
use super::{LARGEST_UNPACKED, damaged, too_large};
use crate::{Diagnostic, RawFile};

const MOST_CELLS: u64 = 5_000_000;

#[derive(Clone, Default)]
pub(super) struct SheetLayout {
    pub merges: Merges,
    /// The formulas that were saved without a result.
    pub uncalculated: Vec<Position>,
}

/// Finds each sheet's layout, in order.
///
/// Also rejects oversized files: a few bytes of ODS can repeat a cell a billion times, which the reader would expand.
pub(super) fn survey(file: &RawFile, content: impl Read) -> Result<Vec<SheetLayout>, Diagnostic> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let mut extent = Extent::default();
    let mut sheets: Vec<SheetLayout> = Vec::new();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(element)) => {
                let position = extent.next_cell();
                extent.enter(&element);
                match (element.name().0, sheets.last_mut()) {
                    ("table:table", _) => sheets.push(SheetLayout::default()),
                    ("table:table-cell", Some(sheet)) => sheet.note_cell(position, &element),
                    _ => {}
                }
            }
            Ok(Event::Text(text)) => extent.add_text(text.len() as u64),
            Ok(Event::CData(text)) => extent.add_text(text.len() as u64),
            Ok(Event::GeneralRef(_)) => extent.add_text(1),
            Ok(Event::Eof) => return Ok(sheets),
            Ok(_) => {}
            Err(error) => return Err(damaged(file, error)),
        }
        if extent.cells() > MOST_CELLS || extent.bytes > 4 * LARGEST_UNPACKED {
            return Err(too_large(file));
        }
    }
}

impl SheetLayout {
    fn note_cell(&mut self, position: Position, cell: &BytesStart) {
        if cell.contains("rows-spanned") {
            let rows = count(cell, "table:number-rows-spanned").max(1) as usize;
            self.merges.insert(position, position.0 + rows - 1);
        }
        // A formula whose result is empty text is also saved without a value.
        let may_give_nothing = cell.contains("&quot;&quot;");
        if cell.contains("table:formula") && !cell.contains("value") && !may_give_nothing {
            self.uncalculated.push(position);
        }
    }
}

/// Reads a count attribute, which defaults to 1. The result is capped so that products cannot overflow.
fn count(element: &BytesStart, name: &str) -> u64 {
    let attribute = element.try_get_attribute(name).ok().flatten();
    let count = attribute.map_or(Ok(1), |count| count.value.parse());
    count.unwrap_or(u64::MAX).min(1 << 21)
}

/// Tracks the size of an ODS file's filled cells with all repeats expanded.
#[derive(Default)]
struct Extent {
    cells_of_earlier_sheets: u64,
    filled_rows: u64,
    filled_columns: u64,
    /// The rows and columns seen so far, including the current row and cell.
    rows: u64,
    columns: u64,
    row_repeats: u64,
    /// How many times the current cell is repeated.
    copies: u64,
    bytes: u64,
}

impl Extent {
    fn next_cell(&self) -> Position {
        (
            (self.rows - self.row_repeats) as usize,
            self.columns as usize,
        )
    }

    fn enter(&mut self, element: &BytesStart) {
        let count = |name: &str| count(element, name);
        match element.name().0 {
            "table:table" => {
                *self = Self {
                    cells_of_earlier_sheets: self.cells(),
                    bytes: self.bytes,
                    ..Self::default()
                }
            }
            "table:table-row" => {
                self.row_repeats = count("table:number-rows-repeated").max(1);
                self.rows += self.row_repeats;
                self.columns = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let repeats = count("table:number-columns-repeated");
                self.columns += repeats;
                self.copies = 0;
                if element.contains("value") || element.contains("formula") {
                    self.filled_rows = self.rows;
                    self.filled_columns = self.filled_columns.max(self.columns);
                    self.copies = self.row_repeats * repeats;
                    self.add_text(element.len() as u64);
                }
            }
            "text:s" => self.add_text(count("text:c")),
            _ => self.add_text(1),
        }
    }

    fn add_text(&mut self, length: u64) {
        self.bytes = self
            .bytes
            .saturating_add(length.saturating_mul(self.copies));
    }

    fn cells(&self) -> u64 {
        let of_this_sheet = self.filled_rows.saturating_mul(self.filled_columns);
        self.cells_of_earlier_sheets.saturating_add(of_this_sheet)
    }
}
