//! Detects spreadsheet cells that hold an error, a formula or a date instead of the intended value.

use tiltyard_util::ValueError;

use crate::quoted;

/// The placeholder text for a formula that was saved without its result.
pub(super) const NOT_CALCULATED: &str = "#NOT CALCULATED";

const ERRORS: [&str; 11] = [
    "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#DATA!", "#SPILL!",
    "#CALC!", "#ERROR!",
];

/// An error if the cell holds a spreadsheet error code, or a formula that was never calculated.
pub fn formula_fault(text: &str) -> Option<ValueError> {
    if text == NOT_CALCULATED {
        return Some(ValueError::new(
            "is a formula that was never calculated",
            "open the workbook in a spreadsheet program, recalculate it and save it",
        ));
    }
    if ERRORS.contains(&text) {
        return Some(ValueError::new(
            format!("is the spreadsheet error {}", quoted(text)),
            "correct the formula in that cell",
        ));
    }
    None
}

/// Like [`formula_fault`], but for a numeric cell, so it also rejects formula text and dates.
pub fn number_fault(text: &str) -> Option<ValueError> {
    let is_formula = text.starts_with('=') && text.contains(|c: char| c.is_ascii_digit());
    if is_formula && !text.starts_with("==") {
        return Some(ValueError::new(
            format!("is the formula {}, with no result", quoted(text)),
            "save the table from a spreadsheet program, which writes the results",
        ));
    }
    if is_date(text) {
        return Some(ValueError::new(
            format!("is the date {}", quoted(text)),
            "spreadsheets take a range such as 4-8 for a date: format the cell as text, and type it again",
        ));
    }
    formula_fault(text)
}

/// Whether `text` starts with a date such as `2026-04-08`.
fn is_date(text: &str) -> bool {
    let day = text.get(..10).unwrap_or_default();
    day.split('-').map(str::len).eq([4, 2, 2])
        && day.chars().all(|c| c.is_ascii_digit() || c == '-')
}
