//! TOML, by way of the `toml` crate's own spans.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::lexical::string_end;
use super::{DEEPEST, Key, Kind, Records, too_deep};
use crate::files::{Diagnostic, Source};

pub(super) fn parse(source: &Source) -> Result<Records, Diagnostic> {
    // TOML has no lone CR, but a file may have been saved with them. The offsets stay the same.
    let text = if source.line_end() == "\r" {
        source.text.replace('\r', "\n").into()
    } else {
        std::borrow::Cow::from(&source.text)
    };
    let root = DeTable::parse(&text).map_err(|error| syntax_error(source, &error))?;
    let mut builder = Builder {
        source,
        records: Records::default(),
    };
    let index = builder.records.push(Kind::Section, Key::None, 0..0);
    builder.members(root.get_ref(), 1)?;
    builder.records.close(index, 0);
    Ok(builder.records)
}

pub(super) fn decode(string: &str) -> Option<String> {
    let value = DeValue::parse(string).ok()?;
    value.get_ref().as_str().map(str::to_owned)
}

/// The parts of the dotted key or `[header]` that the line at `line_start` opens with.
pub(in crate::files) fn key_parts(text: &str, line_start: usize) -> Vec<Range<usize>> {
    let skip = |at: usize, marks: &[char]| text.len() - text[at..].trim_start_matches(marks).len();
    let mut parts = Vec::new();
    let mut at = skip(line_start, &[' ', '\t', '[']);
    loop {
        let rest = &text[at..];
        let end = if let Some(literal) = rest.strip_prefix('\'') {
            at + literal.find('\'').map_or(0, |close| close + 2)
        } else if rest.starts_with('"') {
            string_end(text, at).unwrap_or(at)
        } else {
            text.len() - rest.trim_start_matches(is_bare_key_part).len()
        };
        parts.push(at..end);
        at = skip(end, &[' ', '\t']);
        if !text[at..].starts_with('.') {
            return parts;
        }
        at = skip(at + 1, &[' ', '\t']);
    }
}

pub(in crate::files) fn is_bare_key_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

struct Builder<'a> {
    source: &'a Source,
    records: Records,
}

impl Builder<'_> {
    fn members(&mut self, table: &DeTable, depth: usize) -> Result<(), Diagnostic> {
        let mut members: Vec<_> = table.iter().collect();
        members.sort_by_key(|(key, _)| key.span().start);
        for (key, value) in members {
            self.value(Key::Written(key.span().into()), value, depth)?;
        }
        Ok(())
    }

    fn value(
        &mut self,
        key: Key,
        value: &Spanned<DeValue>,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        let span = value.span();
        let kind = self.kind(key, value);
        if kind.is_container() && depth == DEEPEST {
            return Err(too_deep(self.source, span.start));
        }
        let index = self.records.push(kind, key, span.clone());
        match value.get_ref() {
            DeValue::Table(table) => self.members(table, depth + 1)?,
            DeValue::Array(items) => {
                for item in items {
                    self.value(Key::None, item, depth + 1)?;
                }
            }
            _ => {}
        }
        self.records.close(index, span.end);
        Ok(())
    }

    fn kind(&self, key: Key, value: &Spanned<DeValue>) -> Kind {
        let start = value.span().start;
        // A list's key stands before it, unless it is inside a `[[header]]`.
        let is_header = matches!(key, Key::Written(key) if Range::from(key).start > start);
        match value.get_ref() {
            DeValue::String(_) => Kind::Text,
            DeValue::Integer(_) | DeValue::Float(_) => Kind::Number,
            DeValue::Boolean(_) => Kind::Bool,
            DeValue::Datetime(_) => Kind::Other,
            DeValue::Array(_) if is_header => Kind::Sections,
            DeValue::Array(_) => Kind::List,
            DeValue::Table(_) if self.source.text[start..].starts_with('{') => Kind::Map,
            DeValue::Table(_) => Kind::Section,
        }
    }
}

fn syntax_error(source: &Source, error: &toml::de::Error) -> Diagnostic {
    let offset = error.span().map_or(0, |span| span.start);
    if error.message().contains("recurs") {
        return too_deep(source, offset);
    }
    source.diagnostic(
        offset,
        format!("this is not valid TOML: {}", error.message()),
        "write one `key = value` a line, with text in quotes, and each key once",
    )
}
