//! Warriors and results as CSV.

use crate::combat::Warrior;
use crate::files::Field;
use crate::files::source::Encoding;

/// Whether a spreadsheet would take `text`, after any apostrophes, for a formula or a number.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let looks_numeric = text.contains(|c: char| c.is_ascii_digit())
        && !text.contains(|c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E'));
    text.starts_with(['=', '+', '-', '@']) || (looks_numeric && !text.starts_with(['e', 'E']))
}

/// A user's text as a cell that stays text. The apostrophe is the spreadsheets' own convention.
pub(crate) fn text_cell(text: &str) -> String {
    if needs_guard(text) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// Undoes [`text_cell`].
pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| needs_guard(text))
        .unwrap_or(cell)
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

/// A table that imports to the same warriors. Optional fields that none uses get no column.
pub(crate) fn export(warriors: &[Warrior]) -> String {
    let is_used = |field: &Field| {
        field.is_required()
            || warriors
                .iter()
                .any(|warrior| cell(warrior, *field).is_some())
    };
    let fields: Vec<Field> = Field::ALL.into_iter().filter(is_used).collect();
    let header = fields.iter().map(|field| field.name().to_owned()).collect();
    let row = |warrior| {
        fields
            .iter()
            .map(|&field| cell(warrior, field).unwrap_or_default())
            .collect()
    };
    csv_text(std::iter::once(header).chain(warriors.iter().map(row)))
}

fn cell(warrior: &Warrior, field: Field) -> Option<String> {
    Some(match field {
        Field::Name => text_cell(warrior.name.as_str()),
        Field::Stat(stat) => warrior.stats.get(stat).to_string(),
        Field::Color => warrior.color?.to_string(),
        Field::Group => text_cell(warrior.group.as_ref()?.as_str()),
        // `10-20` would become a date.
        Field::Target => warrior
            .target
            .map(|band| format!("{} to {}", band.low, band.high))?,
        Field::Locked => warrior
            .locked
            .stats()
            .map(|stat| stat.to_string())
            .reduce(|list, stat| list + " " + &stat)?,
    })
}
