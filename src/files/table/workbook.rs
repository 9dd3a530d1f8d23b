//! XLSX and ODS sheets as tab-separated text, with the values that their formulas last had.

use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::files::source::LARGEST_FILE;
use crate::files::{Diagnostic, RawFile};

pub(in crate::files) const DELIMITER: char = '\t';
/// A sheet's XML is several times the size of the same table as text.
const LARGEST_UNPACKED: u64 = 4 * LARGEST_FILE as u64;
const MOST_CELLS: u64 = 5_000_000;
const ODS_CONTENT: &str = "content.xml";

type Bytes<'a> = Cursor<&'a [u8]>;

pub(in crate::files) struct Workbook<'a> {
    file: &'a RawFile,
    sheets: Sheets<'a>,
}

enum Sheets<'a> {
    Xlsx(Box<Xlsx<Bytes<'a>>>),
    Ods(Box<Ods<Bytes<'a>>>),
}

pub(in crate::files) fn is_zip(file: &RawFile) -> bool {
    file.bytes.starts_with(b"PK\x03\x04")
}

impl<'a> Workbook<'a> {
    pub fn open(file: &'a RawFile) -> Result<Self, Diagnostic> {
        let bytes = || Cursor::new(&file.bytes[..]);
        let mut archive = ZipArchive::new(bytes()).map_err(|error| damaged(file, error))?;
        check_unpacked_size(file, &mut archive)?;
        let sheets = if let Ok(content) = archive.by_name(ODS_CONTENT) {
            check_repeats(file, content)?;
            let ods = Ods::new(bytes()).map_err(|error| damaged(file, error))?;
            Sheets::Ods(Box::new(ods))
        } else {
            let xlsx = Xlsx::new(bytes()).map_err(|error| damaged(file, error))?;
            Sheets::Xlsx(Box::new(xlsx))
        };
        Ok(Self { file, sheets })
    }

    pub fn sheet_names(&self) -> Vec<String> {
        let sheets = match &self.sheets {
            Sheets::Xlsx(xlsx) => xlsx.sheets_metadata(),
            Sheets::Ods(ods) => ods.sheets_metadata(),
        };
        let tables = sheets
            .iter()
            .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
        tables.map(|sheet| sheet.name.clone()).collect()
    }

    /// Its rows keep their numbers.
    pub fn sheet_text(&mut self, name: &str) -> Result<String, Diagnostic> {
        let file = self.file;
        let mut sheet = SheetText::default();
        match &mut self.sheets {
            // Cell by cell, since a whole range has room for every empty cell between two far corners.
            Sheets::Xlsx(xlsx) => {
                let cells = xlsx.worksheet_cells_reader(name);
                let mut cells = cells.map_err(|error| damaged(file, error))?;
                while let Some(cell) = cells.next_cell().map_err(|error| damaged(file, error))? {
                    let (row, column) = cell.get_position();
                    let value = Data::from(cell.get_value().clone());
                    sheet.put(file, row as usize, column as usize, &value)?;
                }
            }
            Sheets::Ods(ods) => {
                let range = ods
                    .worksheet_range(name)
                    .map_err(|error| damaged(file, error))?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, value) in range.used_cells() {
                    sheet.put(file, top as usize + row, left as usize + column, value)?;
                }
            }
        }
        Ok(sheet.text)
    }
}

/// A sheet being written out, and the cell that its text has reached.
#[derive(Default)]
struct SheetText {
    text: String,
    row: usize,
    column: usize,
}

impl SheetText {
    fn put(
        &mut self,
        file: &RawFile,
        row: usize,
        column: usize,
        value: &Data,
    ) -> Result<(), Diagnostic> {
        if *value == Data::Empty {
            return Ok(());
        }
        if (row, column) < (self.row, self.column) {
            return Err(damaged(file, "its cells are out of order"));
        }
        if row > self.row {
            self.column = 0;
        }
        let rows_down = row - self.row;
        let columns_across = column - self.column;
        if self.text.len() + rows_down + columns_across > LARGEST_FILE {
            return Err(too_large(file));
        }
        self.text.extend(std::iter::repeat_n('\n', rows_down));
        self.text
            .extend(std::iter::repeat_n(DELIMITER, columns_across));
        self.text.push_str(&cell(value));
        self.row = row;
        self.column = column;
        Ok(())
    }
}

fn cell(value: &Data) -> String {
    match value {
        Data::Int(whole) => whole.to_string(),
        Data::Float(number) => {
            // Spreadsheets show 15 digits, which hides the error in a sum such as 0.1 + 0.2.
            let shown: f64 = format!("{number:.14e}").parse().unwrap_or(*number);
            super::DecimalMarks::default().write_like("", shown)
        }
        other => format!("\"{}\"", other.to_string().replace('"', "\"\"")),
    }
}

/// The sizes that an archive states are checked first, which is quick, and then the true ones.
fn check_unpacked_size(file: &RawFile, archive: &mut ZipArchive<Bytes>) -> Result<(), Diagnostic> {
    let stated =
        (0..archive.len()).filter_map(|index| Some(archive.by_index_raw(index).ok()?.size()));
    if stated.fold(0, u64::saturating_add) > LARGEST_UNPACKED {
        return Err(too_large(file));
    }
    let mut room = LARGEST_UNPACKED;
    for index in 0..archive.len() {
        let part = archive
            .by_index(index)
            .map_err(|error| damaged(file, error))?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink());
        let size = size.map_err(|error| damaged(file, error))?;
        room = room.checked_sub(size).ok_or_else(|| too_large(file))?;
    }
    Ok(())
}

/// ODS can say "this cell a billion times" in a few bytes, and the reader would make every one.
fn check_repeats(file: &RawFile, content: impl Read) -> Result<(), Diagnostic> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let mut extent = Extent::default();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(element)) => extent.enter(&element),
            Ok(Event::Text(text)) => extent.add_text(text.len() as u64),
            Ok(Event::CData(text)) => extent.add_text(text.len() as u64),
            Ok(Event::GeneralRef(_)) => extent.add_text(1),
            Ok(Event::Eof) => return Ok(()),
            Ok(_) => {}
            Err(error) => return Err(damaged(file, error)),
        }
        if extent.cells() > MOST_CELLS || extent.bytes > 4 * LARGEST_UNPACKED {
            return Err(too_large(file));
        }
    }
}

/// How much room an ODS file's filled cells take, once its repeats are spelt out.
#[derive(Default)]
struct Extent {
    cells_of_earlier_sheets: u64,
    filled_rows: u64,
    filled_columns: u64,
    /// How far the sheet has come, with the present row and cell.
    rows: u64,
    columns: u64,
    row_repeats: u64,
    /// How many times the present cell's text will be held.
    copies: u64,
    bytes: u64,
}

impl Extent {
    fn enter(&mut self, element: &BytesStart) {
        let attribute = |name: &str| element.try_get_attribute(name).ok().flatten();
        let count = |name: &str| {
            // Cut down, since the limit is far lower and products must not overflow.
            let count = attribute(name).map_or(Ok(1), |count| count.value.parse());
            count.unwrap_or(u64::MAX).min(1 << 21)
        };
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

fn damaged(file: &RawFile, error: impl Display) -> Diagnostic {
    Diagnostic::new(
        file.path.display(),
        format!(
            "this is an archive, but no XLSX or ODS workbook that can be read: {}",
            crate::files::quoted(&error.to_string())
        ),
        "save it again from the spreadsheet program, as XLSX, ODS or CSV",
    )
}

fn too_large(file: &RawFile) -> Diagnostic {
    Diagnostic::new(
        file.path.display(),
        "it is too large: it unpacks past the limit of 256 MiB or 5,000,000 cells",
        "copy the warriors' sheet into a workbook of its own, or save it as CSV",
    )
}
