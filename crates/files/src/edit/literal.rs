//! Formats values for each file format, matching the style of the value that they replace.

use std::fmt::Write;

use tiltyard_combat::Color;
use tiltyard_util::ValueError;

use crate::number::{split_suffix, without_remark};
use crate::quoted;
use crate::table::{DecimalMarks, opening_cell};
use crate::tree::cells::looks_commented_out;
use crate::tree::toml::is_bare_key_part;
use crate::tree::yaml::is_plain_text;
use crate::tree::{Format, Kind, Node, Tree};

/// Quotes and escapes `text` as a RON string literal.
pub fn ron_string(text: &str) -> String {
    escaped(text, Format::Ron, |_| true)
}

/// Formats `text` as a string or table cell for this file, copying the quote style of `like`.
pub fn string(tree: &Tree, text: &str, like: Option<Node>) -> Result<String, ValueError> {
    let encoding = &tree.source.encoding;
    let is_writable = text.chars().all(|c| encoding.can_write(c));
    let opens_with = |mark: char| like.is_some_and(|node| node.raw().starts_with(mark));
    let Some(header) = &tree.header else {
        if tree.format == Format::Yaml
            && is_writable
            && is_plain_text(text)
            && !opens_with('"')
            && !opens_with('\'')
        {
            return Ok(text.to_owned());
        }
        if matches!(tree.format, Format::Toml | Format::Yaml)
            && opens_with('\'')
            && is_writable
            && !text.contains('\'')
        {
            return Ok(format!("'{text}'"));
        }
        return Ok(escaped(text, tree.format, |c| encoding.can_write(c)));
    };
    if !is_writable {
        return Err(ValueError::new(
            format!("this table's encoding has no way to write {}", quoted(text)),
            "save the table as UTF-8, or use other letters",
        ));
    }
    // The game would read an escaping apostrophe as text, so add one only if it looks like a formula or comment.
    let opens_row = like.is_none_or(|cell| cell.column() == Some(0));
    let is_comment = opens_row && looks_commented_out(text) && Color::parse(text).is_none();
    let cell = if is_comment || text.starts_with(['=', '+', '-', '@', '\'']) {
        opening_cell(text)
    } else {
        text.to_owned()
    };
    if opens_with('"') || cell.contains([header.delimiter, '"']) {
        return Ok(format!("\"{}\"", cell.replace('"', "\"\"")));
    }
    Ok(cell)
}

fn escaped(text: &str, format: Format, can_write: impl Fn(char) -> bool) -> String {
    let mut string = String::from('"');
    for character in text.chars() {
        if matches!(character, '"' | '\\') {
            string.push('\\');
        }
        // YAML takes these two for line breaks.
        let is_break =
            format == Format::Yaml && matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}');
        if can_write(character) && !character.is_control() && !is_break {
            string.push(character);
            continue;
        }
        let _ = match format {
            Format::Json | Format::Godot => character
                .encode_utf16(&mut [0; 2])
                .iter()
                .try_for_each(|unit| write!(string, "\\u{unit:04x}")),
            Format::Toml | Format::Yaml => write!(string, "\\U{:08x}", u32::from(character)),
            _ => write!(string, "{}", character.escape_unicode()),
        };
    }
    string + "\""
}

/// Formats `key` as a key of `container`, with quotes if needed.
pub fn key(container: Node, key: &str) -> Result<String, ValueError> {
    if matches!(container.tree.format, Format::Ron | Format::Godot) && container.kind() != Kind::Map
    {
        return Ok(key.to_owned());
    }
    map_key(container.tree, key)
}

/// Formats `key` as a map key for this file, with quotes if needed.
pub fn map_key(tree: &Tree, key: &str) -> Result<String, ValueError> {
    if tree.format == Format::Toml && key.chars().all(is_bare_key_part) {
        return Ok(key.to_owned());
    }
    string(tree, key, None)
}

/// Whether `text` can be written unquoted in RON, as a field name or enum variant.
pub fn is_identifier(text: &str) -> bool {
    let is_reserved = matches!(
        text,
        "Some" | "None" | "true" | "false" | "null" | "inf" | "NaN"
    );
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !is_reserved
}

/// Formats `value` in the style of the number `old`, keeping its suffix, base, decimals and underscores.
pub fn number_like(old: &str, value: f64) -> String {
    let (digits, suffix) = split_suffix(old);
    if value.fract() != 0.0 {
        return format!("{value}{suffix}");
    }
    let whole = value.abs() as u64;
    let sign = if value < 0.0 { "-" } else { "" };
    let decimals = match digits.split_once('.') {
        Some((_, decimals)) if decimals.bytes().all(|digit| digit == b'0') => {
            format!(".{decimals}")
        }
        Some(_) => ".0".to_owned(),
        None => String::new(),
    };
    let written = match digits.trim_start_matches(['+', '-']).get(..2) {
        Some("0x") => format!("{whole:#x}"),
        Some("0o") => format!("{whole:#o}"),
        Some("0b") => format!("{whole:#b}"),
        _ if digits.contains('_') => tiltyard_util::wording::grouped(whole).replace(',', "_"),
        _ => whole.to_string(),
    };
    format!("{sign}{written}{decimals}{suffix}")
}

/// The text of `old` with its number replaced by `value`. Quotes, any remark in brackets and the other
/// parts of a cell such as `0/2` are kept. `part` counts from 1.
pub fn with_digits(old: Node, value: f64, marks: DecimalMarks, part: Option<usize>) -> String {
    if old.kind() == Kind::Number {
        return number_like(old.raw(), value);
    }
    with_amount(old, part, |digits| match old.tree.header {
        Some(_) => marks.write_like(digits, value),
        None => number_like(digits, value),
    })
}

/// Like [`with_digits`], for a string or a cell. `rewrite` turns its number, range or dice into the new one.
pub fn with_amount(old: Node, part: Option<usize>, rewrite: impl FnOnce(&str) -> String) -> String {
    let raw = old.raw();
    let is_quote = |c: char| matches!(c, '"' | '\'' | '#') || c.is_whitespace();
    // A raw string in RON starts with `r"` or `r#`.
    let is_raw = raw.starts_with("r\"") || raw.starts_with("r#");
    let mut text = raw[usize::from(is_raw)..].trim_matches(is_quote);
    if text.contains('/')
        && let Some(part) = part
    {
        text = text.split('/').nth(part.saturating_sub(1)).unwrap_or(text);
    }
    let digits = without_remark(text).trim();
    let start = digits.as_ptr().addr() - raw.as_ptr().addr();
    let before = &raw[..start];
    let after = &raw[start + digits.len()..];
    let cell = format!("{before}{}{after}", rewrite(digits));
    if let Some(header) = &old.tree.header
        && cell.contains(header.delimiter)
        && !cell.starts_with('"')
    {
        return format!("\"{cell}\"");
    }
    cell
}
