//! Converts XLSX and ODS sheets to tab-separated text, using each formula's saved result.

mod ods;
mod sheet;

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use zip::ZipArchive;

use self::ods::SheetLayout;
use self::sheet::{Position, SheetText};
use super::faults::NOT_CALCULATED;
use crate::source::LARGEST_FILE;
use crate::{Diagnostic, RawFile};

pub const DELIMITER: char = '\t';
/// The limit on a workbook's unzipped size. A sheet's XML is several times larger than the same table as text.
const LARGEST_UNPACKED: u64 = 4 * LARGEST_FILE as u64;
const XLSX_INDEX: &str = "xl/workbook.xml";
const ODS_CONTENT: &str = "content.xml";

type Bytes<'a> = Cursor<&'a [u8]>;

pub struct Workbook<'a> {
    file: &'a RawFile,
    sheets: Sheets<'a>,
}

enum Sheets<'a> {
    Xlsx {
        xlsx: Box<Xlsx<Bytes<'a>>>,
        /// Whether the file asks for its formulas to be recalculated on load, as script-generated files do.
        awaits_calculation: bool,
    },
    Ods {
        ods: Box<Ods<Bytes<'a>>>,
        layouts: Vec<SheetLayout>,
    },
}

pub struct Sheet {
    pub name: String,
    pub is_visible: bool,
    /// The index among all of the workbook's sheets, including charts.
    index: usize,
}

pub fn is_zip(file: &RawFile) -> bool {
    file.bytes.starts_with(b"PK\x03\x04")
}

impl<'a> Workbook<'a> {
    pub fn open(file: &'a RawFile) -> Result<Self, Diagnostic> {
        let bytes = || Cursor::new(&file.bytes[..]);
        let mut archive = ZipArchive::new(bytes()).map_err(|error| damaged(file, error))?;
        check_unpacked_size(file, &mut archive)?;
        let awaits_calculation = awaits_calculation(&mut archive);
        let sheets = if let Ok(content) = archive.by_name(ODS_CONTENT) {
            Sheets::Ods {
                layouts: ods::survey(file, content)?,
                ods: Box::new(Ods::new(bytes()).map_err(|error| damaged(file, error))?),
            }
        } else {
            Sheets::Xlsx {
                xlsx: Box::new(Xlsx::new(bytes()).map_err(|error| damaged(file, error))?),
                awaits_calculation,
            }
        };
        Ok(Self { file, sheets })
    }

    /// The sheets that have cells. Chart sheets are left out.
    pub fn sheets(&self) -> Vec<Sheet> {
        let all = match &self.sheets {
            Sheets::Xlsx { xlsx, .. } => xlsx.sheets_metadata(),
            Sheets::Ods { ods, .. } => ods.sheets_metadata(),
        };
        let tables = all
            .iter()
            .enumerate()
            .filter(|(_, sheet)| sheet.typ == SheetType::WorkSheet);
        tables
            .map(|(index, sheet)| Sheet {
                name: sheet.name.clone(),
                is_visible: sheet.visible == SheetVisible::Visible,
                index,
            })
            .collect()
    }

    pub fn sheet_text(&mut self, sheet: &Sheet) -> Result<String, Diagnostic> {
        match &mut self.sheets {
            Sheets::Xlsx {
                xlsx,
                awaits_calculation,
            } => xlsx_text(self.file, xlsx, &sheet.name, *awaits_calculation),
            Sheets::Ods { ods, layouts } => {
                let layout = layouts.get(sheet.index).cloned().unwrap_or_default();
                ods_text(self.file, ods, &sheet.name, layout)
            }
        }
    }
}

fn awaits_calculation(archive: &mut ZipArchive<Bytes>) -> bool {
    let index = archive.by_name(XLSX_INDEX).ok();
    let index = index
        .and_then(|index| io::read_to_string(index).ok())
        .unwrap_or_default();
    index.contains("fullCalcOnLoad=\"1\"") || index.contains("fullCalcOnLoad=\"true\"")
}

/// Converts an XLSX sheet to text. Reads cell by cell, since loading a range also allocates every empty cell.
fn xlsx_text(
    file: &RawFile,
    xlsx: &mut Xlsx<Bytes>,
    name: &str,
    awaits_calculation: bool,
) -> Result<String, Diagnostic> {
    let failed = |error: XlsxError| damaged(file, error);
    // Some scripts write 0 as the result of every formula.
    let are_zeros_unreal = awaits_calculation && !has_any_result(xlsx, name).map_err(failed)?;
    let position = |(row, column): (u32, u32)| (row as usize, column as usize);
    let merged = xlsx.merge_cells_by_sheet_name(name).map_err(failed)?;
    let merges = merged
        .iter()
        .map(|range| (position(range.start), range.end.0 as usize));
    let mut sheet = SheetText::new(file, merges.collect());
    let mut cells = xlsx.worksheet_cells_reader(name).map_err(failed)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(failed)? {
        let has_result =
            cell.value != DataRef::Empty && !(are_zeros_unreal && is_zero(&cell.value));
        let value = if cell.formula.is_some() && !has_result {
            not_calculated()
        } else {
            Data::from(cell.value)
        };
        sheet.put(position(cell.pos), &value)?;
    }
    sheet.finish()
}

/// Whether any of the sheet's formulas has a result other than 0.
fn has_any_result(xlsx: &mut Xlsx<Bytes>, name: &str) -> Result<bool, XlsxError> {
    let mut cells = xlsx.worksheet_cells_reader(name)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        if cell.formula.is_some() && cell.value != DataRef::Empty && !is_zero(&cell.value) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_zero(value: &DataRef) -> bool {
    matches!(value, DataRef::Int(0) | DataRef::Float(0.0))
}

fn not_calculated() -> Data {
    Data::String(NOT_CALCULATED.to_owned())
}

fn ods_text(
    file: &RawFile,
    ods: &mut Ods<Bytes>,
    name: &str,
    layout: SheetLayout,
) -> Result<String, Diagnostic> {
    let range = ods
        .worksheet_range(name)
        .map_err(|error| damaged(file, error))?;
    let (top, left) = range.start().unwrap_or_default();
    let mut sheet = SheetText::new(file, layout.merges);
    let mut uncalculated = layout.uncalculated.into_iter().peekable();
    for (row, column, value) in range.used_cells() {
        let position: Position = (top as usize + row, left as usize + column);
        while let Some(earlier) = uncalculated.next_if(|&formula| formula < position) {
            sheet.put(earlier, &not_calculated())?;
        }
        sheet.put(position, value)?;
    }
    for position in uncalculated {
        sheet.put(position, &not_calculated())?;
    }
    sheet.finish()
}

/// Fails if the archive unzips past the limit. Checks the declared sizes first, which is quick, then the real ones.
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

fn damaged(file: &RawFile, error: impl Display) -> Diagnostic {
    Diagnostic::new(
        file.path.display(),
        format!(
            "this is an archive, but no XLSX or ODS workbook that can be read: {}",
            crate::quoted(&error.to_string())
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
