//! XLSX and ODS. The two in `tests/data` are LibreOffice 7.4's own work:
//! `soffice --headless --convert-to xlsx units.fods`, and likewise for `ods`.

use std::io::{Cursor, Read, Write};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::support::Folder;

/// A project that picks the first of the sample workbook's two sheets of warriors.
const FOES: &str = r#"(format: 1, fields: (list: "Foes"))"#;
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
fn the_chosen_sheet_opens_with_its_formulas_values() {
    for (name, bytes) in [("u.xlsx", XLSX), ("u.ods", ODS)] {
        let folder = Folder::new();
        folder
            .write(name, bytes)
            .run(&["roster", "list", "--roster", name])
            .refused(&["`Foes` and `Bosses`", "--field list=Foes"]);
        let run = folder
            .write("tiltyard.ron", FOES)
            .run(&["roster", "list", "--json", "--roster", name]);
        assert_eq!(
            run.json(),
            json!([
                {"name": "Imp", "health": 12, "defense": 2, "offense": 4},
                {"name": "Bär, \"Big\"", "health": 1200, "defense": 5, "offense": 8, "dice": {"offense": "2d6+1"}},
            ])
        );
        run.says(&["row 6 (`Total`, totals)"]);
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
fn sheets_can_be_joined_though_one_lacks_a_column() {
    let folder = Folder::new();
    let refusal = folder.write("u.xlsx", XLSX).run_line("adopt u.xlsx");
    refusal.refused(&["--field list=Foes --field list=Bosses", "Armor ?? 0"]);
    let both = [
        "adopt",
        "u.xlsx",
        "--field",
        "list=Foes",
        "--field",
        "list=Bosses",
        "--field",
    ];
    folder
        .run(&[&both[..], &["defense=Armr ?? 0"]].concat())
        .refused(&["did you mean `Armor`?"]);
    folder
        .run(&[&both[..], &["defense=Armor ?? 0"]].concat())
        .ok();
    let warriors = folder.run_line("roster list --json").json();
    assert_eq!(warriors[0]["defense"], 2);
    assert_eq!(
        warriors[2],
        json!({"name": "Lich", "health": 900, "defense": 0, "offense": 40})
    );
}

#[test]
fn a_workbook_is_never_written() {
    let folder = Folder::new();
    folder
        .write("u.xlsx", XLSX)
        .write("tiltyard.ron", FOES)
        .run_line("roster set Imp --health 5 --roster u.xlsx")
        .refused(&["read-only", "CSV"]);
    folder
        .run_line("roster set Imp --group Small --roster u.xlsx")
        .ok();
    assert_eq!(
        folder.run_line("roster list --json --roster u.xlsx").json()[0]["group"],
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

/// A workbook whose sheet `Foes` has a header, these rows, and then `after`. A cell is text, or else its own XML.
fn with_rows(rows: &[[&str; 4]], after: &str) -> Vec<u8> {
    let mut xml = String::new();
    for (row, cells) in (1..).zip([["name", "hp", "atk", "group"]].iter().chain(rows)) {
        xml += &format!("<row r=\"{row}\">");
        for (column, cell) in ('A'..).zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            let rest = if cell.contains('<') {
                cell.to_string()
            } else {
                format!("t=\"inlineStr\"><is><t>{cell}</t></is>")
            };
            xml += &format!("<c r=\"{column}{row}\" {rest}</c>");
        }
        xml += "</row>";
    }
    with_part(XLSX, FOES_SHEET, |text| {
        let (head, _) = text.split_once("<sheetData>").unwrap();
        format!("{head}<sheetData>{xml}</sheetData>{after}</worksheet>")
    })
}

fn list(name: &str, workbook: Vec<u8>) -> crate::support::Run {
    Folder::new()
        .write(name, workbook)
        .write(
            "tiltyard.ron",
            if name == "u.xlsx" {
                FOES
            } else {
                "(format: 1)"
            },
        )
        .run(&["roster", "list", "--json", "--roster", name])
}

#[test]
fn cells_that_hold_no_real_number_are_refused_by_name() {
    let as_script_wrote = |workbook: Vec<u8>| {
        with_part(&workbook, "xl/workbook.xml", |text| {
            text.replace("<calcPr ", "<calcPr fullCalcOnLoad=\"1\" ")
        })
    };
    let with_date_style = |workbook: Vec<u8>| {
        with_part(&workbook, "xl/styles.xml", |text| {
            let (head, rest) = text.split_once("<cellXfs").unwrap();
            format!(
                "{head}<cellXfs{}",
                rest.replacen('>', "><xf numFmtId=\"0\"/><xf numFmtId=\"14\"/>", 1)
            )
        })
    };
    let with_cells = |health: &str, offense: &str| {
        with_rows(&[["Imp", "5", "3", ""], ["Orc", health, offense, ""]], "")
    };
    let zero = "><f>C2*2</f><v>0</v>";
    let error = "t=\"e\"><v>#REF!</v>";
    for (workbook, phrase) in [
        (
            with_date_style(with_cells("s=\"1\"><v>46120</v>", "4")),
            "health is the date `2026-04-08`",
        ),
        (with_cells(error, error), "spreadsheet error `#REF!`"),
        (
            with_cells("><f>B2*2</f><v/>", "><f>C2*2</f><v/>"),
            "never calculated",
        ),
        (
            as_script_wrote(with_cells("6", zero)),
            "offense is a formula that was never calculated",
        ),
    ] {
        list("u.xlsx", workbook).refused(&["row 3", phrase]);
    }
    assert_eq!(
        list("u.xlsx", with_cells("6", zero)).json()[1]["offense"],
        0
    );
}

#[test]
fn a_merged_cell_counts_in_each_of_its_rows() {
    let rows = [
        ["Imp", "5", "3", "Pit"],
        ["Orc", "6", "4", ""],
        ["Elk", "7", "5", ""],
    ];
    let xlsx = with_rows(&rows, "<mergeCells><mergeCell ref=\"D2:D3\"/></mergeCells>");
    let warriors = list("u.xlsx", xlsx).json();
    assert_eq!(
        [0, 1, 2].map(|row| warriors[row]["group"].as_str()),
        [Some("Pit"), Some("Pit"), None]
    );
}

/// An ODS file with one sheet of these rows.
fn ods_with(rows: [String; 2]) -> Vec<u8> {
    let header = ["name", "hp", "atk", "group"].map(ods_text).concat();
    let rows: String = [header]
        .iter()
        .chain(&rows)
        .map(|row| format!("<table:table-row>{row}</table:table-row>"))
        .collect();
    with_part(ODS, "content.xml", |text| {
        let (head, _) = text.split_once("<table:table ").unwrap();
        let (_, tail) = text.rsplit_once("</table:table>").unwrap();
        format!("{head}<table:table table:name=\"Foes\">{rows}</table:table>{tail}")
    })
}

fn ods_text(text: &str) -> String {
    format!(
        "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
    )
}

#[test]
fn merged_and_uncalculated_cells_are_seen_in_ods_too() {
    let merged = ods_text("Pit").replacen(' ', " table:number-rows-spanned=\"2\" ", 1);
    let first = ["Imp", "5", "3"].map(ods_text).concat() + &merged;
    let second = ["Orc", "6"].map(ods_text).concat();
    let covered = second.clone() + &ods_text("4") + "<table:covered-table-cell/>";
    assert_eq!(
        list("u.ods", ods_with([first.clone(), covered])).json()[1]["group"],
        "Pit"
    );
    let uncalculated = second + "<table:table-cell table:formula=\"of:=[.C2]*2\"/>";
    list("u.ods", ods_with([first, uncalculated])).refused(&["row 3", "never calculated"]);
}

#[test]
fn a_hidden_sheet_gives_way_to_a_visible_one() {
    let hidden = with_part(XLSX, "xl/workbook.xml", |text| {
        let (head, foes) = text.split_once("name=\"Foes\"").unwrap();
        format!(
            "{head}name=\"Foes\"{}",
            foes.replacen("visible", "hidden", 1)
        )
    });
    let folder = Folder::new();
    let run = folder
        .write("u.xlsx", hidden)
        .run_line("roster list --json --roster u.xlsx");
    assert_eq!(run.json()[0]["name"], "Lich");
}
