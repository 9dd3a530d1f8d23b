//! Changes a table's cells and rows.

use super::Patch;
use crate::tree::Node;
use crate::tree::cells::split_row;

impl Patch<'_> {
    /// Sets cells, by column, in the row at offset `start`. Columns past the row's end are appended.
    pub fn set_cells(&mut self, start: usize, cells: &[(usize, String)]) {
        let Some(header) = &self.tree.header else {
            return;
        };
        let row = split_row(self.text, start, header.delimiter);
        let mut further: Vec<&str> = Vec::new();
        for (column, text) in cells {
            match row.cells.get(*column) {
                Some(cell) => self.replace(cell.clone(), text),
                None => {
                    let place = column - row.cells.len();
                    further.resize(further.len().max(place + 1), "");
                    further[place] = text;
                }
            }
        }
        for text in further {
            self.insert(row.span.end, &format!("{}{text}", header.delimiter));
        }
    }

    pub fn remove_row(&mut self, row: Node) {
        let span = row.span();
        self.replace(span.start..self.next_line(span.end), "");
    }

    /// Inserts rows below the row that ends at offset `end`.
    pub fn add_rows(&mut self, end: usize, rows: &[String]) {
        if !rows.is_empty() {
            self.insert_lines_below(end, rows.join(self.line_end) + self.line_end);
        }
    }
}
