//! Writes CSV in which users' text stays text.

use crate::files::encoding::Encoding;
use crate::files::tree::cells::needs_guard;

/// A user's text as a cell that stays text. The apostrophe is the spreadsheets' own convention.
pub(crate) fn text_cell(text: &str) -> String {
    if needs_guard(text) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

pub(crate) fn csv_text(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    for row in rows {
        writer
            .write_record(row)
            .expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail"))
        .into_owned()
}

/// The bytes of a CSV file. Excel reads UTF-8 only behind a byte order mark.
pub(crate) fn for_spreadsheet(csv: &str) -> Vec<u8> {
    if csv.is_ascii() {
        Encoding::Utf8
    } else {
        Encoding::Utf8WithBom
    }
    .encode(csv)
}
