//! XLSX and ODS. The two in `tests/data` are LibreOffice 7.4's own work:
//! `soffice --headless --convert-to xlsx units.fods`, and likewise for `ods`.

use std::io::{Cursor, Read, Write};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::support::Folder;

const XLSX: &[u8] = include_bytes!("../data/units.xlsx");
const ODS: &[u8] = include_bytes!("../data/units.ods");
const FOES_SHEET: &str = "xl/worksheets/sheet2.xml";

/// The workbook with one of its parts changed.
fn with_part(workbook: &[u8], part: &str, change: impl Fn(String) -> String) -> Vec<u8> {
    let mut old = ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    let mut text = String::new();
    old.by_name(part)
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    let changed = old.index_for_name(part).unwrap();
    for index in (0..old.len()).filter(|&index| index != changed) {
        new.raw_copy_file(old.by_index_raw(index).unwrap()).unwrap();
    }
    new.start_file(
        part,
        SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
    )
    .unwrap();
    new.write_all(change(text).as_bytes()).unwrap();
    new.finish().unwrap().into_inner()
}

#[test]
fn the_first_sheet_with_warriors_opens_with_its_formulas_values() {
    for (name, bytes) in [("u.xlsx", XLSX), ("u.ods", ODS)] {
        let folder = Folder::new();
        let run = folder
            .write(name, bytes)
            .run(&["roster", "list", "--json", "--roster", name]);
        assert_eq!(
            run.json(),
            json!([
                {"name": "Imp", "health": 12, "defense": 2, "offense": 4},
                {"name": "Bär, \"Big\"", "health": 1200, "defense": 5, "offense": 8, "locked": ["offense"]},
            ])
        );
        run.says(&["the sheet `Foes`", "row 6 (`Total`, totals)"]);
        assert!(
            folder
                .run(&["roster", "import", name, "--all-fields"])
                .ok()
                .contains("speed: 1.125")
        );
        assert!(
            folder
                .run(&["roster", "import", name, "--field", "list=bosses"])
                .ok()
                .contains("Lich")
        );
    }
}

#[test]
fn a_workbook_is_never_written() {
    let folder = Folder::new();
    folder
        .write("u.xlsx", XLSX)
        .run_line("roster set Imp --health 5 --roster u.xlsx")
        .refused(&["read-only", "CSV"]);
    folder
        .run_line("roster set Imp --group Small --roster u.xlsx")
        .ok();
    assert_eq!(
        folder.run_line("roster list --json").json()[0]["group"],
        "Small"
    );
    assert_eq!(std::fs::read(folder.path("u.xlsx")).unwrap(), XLSX);
}

#[test]
fn a_small_file_that_stands_for_gigabytes_is_refused() {
    let cell = "<table:table-cell table:number-columns-repeated=\"9000\" office:value-type=\"float\" office:value=\"1\"/>";
    let row = format!(
        "<table:table-row table:number-rows-repeated=\"9000\">{cell}</table:table-row></table:table>"
    );
    let repeats = with_part(ODS, "content.xml", |text| {
        text.replacen("</table:table>", &row, 1)
    });
    let far_row = |row: u32| format!("<row r=\"{row}\"><c r=\"XFD{row}\"><v>1</v></c></row>");
    let far_rows: String = (10..5_000).map(far_row).collect();
    let far_cells = with_part(XLSX, FOES_SHEET, |text| {
        text.replace("</sheetData>", &format!("{far_rows}</sheetData>"))
    });
    // The last entry of the archive's index, with its unpacked size raised to 3 GiB.
    let mut huge = XLSX.to_vec();
    let entry = huge
        .windows(4)
        .rposition(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    huge[entry + 24..entry + 28].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    for bytes in [repeats, far_cells, huge] {
        Folder::new()
            .write("u.xlsx", bytes)
            .run_line("roster list --roster u.xlsx")
            .refused(&["too large"]);
    }
}

#[test]
fn a_damaged_workbook_is_read_or_refused_and_panics_nothing() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
    let folder = Folder::new();
    let parts = [
        (XLSX, FOES_SHEET),
        (XLSX, "xl/sharedStrings.xml"),
        (XLSX, "xl/workbook.xml"),
        (ODS, "content.xml"),
    ];
    for round in 0..400 {
        let (workbook, part) = parts[round % parts.len()];
        let (place, piece): (f64, usize) = (random.random(), random.random_range(0..6));
        let mut bytes = with_part(workbook, part, |mut text| {
            // Where a value begins, since damage elsewhere seldom gets past the XML parser.
            let starts: Vec<usize> = text
                .match_indices(['"', '>'])
                .map(|(at, _)| at + 1)
                .collect();
            text.insert_str(
                starts[(place * starts.len() as f64) as usize],
                ["99999999999", "-", "0", "é", "<", "ZZZZ"][piece],
            );
            text
        });
        if round % 5 == 0 {
            let at = random.random_range(4..bytes.len());
            bytes[at] = random.random();
        }
        let run = folder
            .write("u.xlsx", bytes)
            .run_line("roster list --roster u.xlsx");
        assert!(matches!(run.code, Some(0 | 1)), "round {round}: {run:?}");
    }
}
