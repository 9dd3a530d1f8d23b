//! Godot's `.tres` resources. The tree is the `[resource]` section, with each `SubResource(…)` in its place.

use std::collections::HashMap;
use std::ops::Range;

use super::lexical::{line_end, string_end};
use super::scan::scan;
use super::{DEEPEST, Format, Key, Kind, Records, too_deep};
use crate::{Diagnostic, Source};

/// The key and the value of each `key = value` in a section.
type Properties = Vec<[Range<usize>; 2]>;

struct Builder<'a> {
    source: &'a Source,
    sub_resources: HashMap<&'a str, Properties>,
    records: Records,
}

pub(super) fn parse(source: &Source) -> Result<Records, Diagnostic> {
    let text = &source.text;
    let mut sections: Vec<(&str, Properties)> = Vec::new();
    let mut at = 0;
    loop {
        at = text.len() - text[at..].trim_start().len();
        let line = &text[at..line_end(text, at)];
        if line.is_empty() {
            break;
        }
        if line.starts_with('[') {
            sections.push((line, Vec::new()));
        } else if !line.starts_with(';') {
            let (Some(equals), Some((_, properties))) = (line.find('='), sections.last_mut())
            else {
                return Err(source.diagnostic(
                    at,
                    "this is not valid in a Godot resource",
                    "write `key = value` below a `[section]`, or save it from Godot again",
                ));
            };
            let start = at + line.len() - line[equals + 1..].trim_start().len();
            let end = value_end(text, start).ok_or_else(|| {
                source.diagnostic(
                    start,
                    "this value is never closed",
                    "add the closing bracket or quote",
                )
            })?;
            properties.push([at..at + line[..equals].trim_end().len(), start..end]);
            at = end;
            continue;
        }
        at += line.len();
    }

    let main = sections
        .iter()
        .position(|(header, _)| header.starts_with("[resource"))
        .ok_or_else(|| {
            Diagnostic::new(
                source.path.display(),
                "this Godot file has no `[resource]` section",
                "open a resource that was saved as .tres",
            )
        })?;
    let (_, main) = sections.remove(main);
    let named = sections.into_iter().filter_map(|(header, properties)| {
        let (_, id) = header.strip_prefix("[sub_resource")?.split_once(" id=")?;
        Some((
            id.trim_end().trim_end_matches(']').trim_matches('"'),
            properties,
        ))
    });
    let mut builder = Builder {
        source,
        sub_resources: named.collect(),
        records: Records::default(),
    };
    builder.section(Key::None, &main, 0)?;
    Ok(builder.records)
}

/// The end of the value at `start`: that of the first line on which no bracket or string is open.
fn value_end(text: &str, start: usize) -> Option<usize> {
    let mut depth = 0_usize;
    let mut at = start;
    loop {
        match text.as_bytes().get(at) {
            None | Some(b'\n' | b'\r' | b';') if depth == 0 => {
                return Some(start + text[start..at].trim_end().len());
            }
            None => return None,
            Some(b'"') => {
                at = string_end(text, at)
                    .filter(|&end| end > at + 1 && text[..end].ends_with('"'))?
                    - 1
            }
            Some(b'(' | b'[' | b'{') => depth += 1,
            Some(b')' | b']' | b'}') => depth = depth.saturating_sub(1),
            Some(_) => {}
        }
        at += 1;
    }
}

impl Builder<'_> {
    fn section(
        &mut self,
        key: Key,
        properties: &Properties,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        let start = properties.first().map_or(0, |[key, _]| key.start);
        if depth > DEEPEST / 4 {
            return Err(too_deep(self.source, start));
        }
        let index = self.records.push(Kind::Section, key, start..start);
        for [key, value] in properties {
            let value = self.scanned(value.clone());
            self.records
                .check_room(value.0.len(), self.source, key.start)?;
            self.value(Key::Written(key.clone().into()), &value, 0, depth)?;
        }
        self.records
            .close(index, properties.last().map_or(0, |[_, value]| value.end));
        Ok(())
    }

    /// The records of one value. What the scanner for brackets cannot read is one value of no known kind.
    fn scanned(&self, span: Range<usize>) -> Records {
        let raw = &self.source.text[span.clone()];
        // A `StringName` is `&"text"`, and a typed list is `Array[int]([1, 2])`.
        let skipped = match raw.find("](") {
            Some(end_of_type) if raw.starts_with("Array[") || raw.starts_with("Dictionary[") => {
                end_of_type + 1
            }
            _ => usize::from(raw.starts_with("&\"")),
        };
        let scanned = scan(
            &self.source.text[..span.end],
            span.start + skipped,
            Format::Json,
        );
        scanned
            .ok()
            .filter(|records| !records.0.is_empty())
            .unwrap_or_else(|| {
                let mut other = Records::default();
                other.push(Kind::Other, Key::None, span);
                other
            })
    }

    fn value(
        &mut self,
        key: Key,
        scanned: &Records,
        index: usize,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        let record = scanned.0[index];
        let span = Range::from(record.span);
        let id = self.source.text[span.clone()].strip_prefix("SubResource(");
        if let Some(properties) =
            id.and_then(|id| self.sub_resources.get(id.trim_matches([' ', '"', ')'])))
        {
            return self.section(key, &properties.clone(), depth + 1);
        }
        let own = self.records.push(record.kind, key, span.clone());
        for child in scanned.siblings(index + 1..record.after as usize) {
            self.value(scanned.0[child].key, scanned, child, depth + 1)?;
        }
        self.records.close(own, span.end);
        Ok(())
    }
}
