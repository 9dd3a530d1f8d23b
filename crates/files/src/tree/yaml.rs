//! YAML, and with it Unity's `.asset` files, built from the events of `saphyr-parser`.
//!
//! An alias gets copies of its anchor's records, which still point at the anchor's text.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle};

use super::lexical::string_end;
use super::{DEEPEST, Key, Kind, Records, too_deep};
use crate::{Diagnostic, Source, number};

/// A container that is still being read.
struct Open {
    index: usize,
    anchor: usize,
    /// In a mapping, the key whose value comes next.
    key: Option<Range<usize>>,
    /// The records of the mappings that `<<` merges into this one.
    merged: Vec<usize>,
    /// Whether the events are those of a list after `<<`.
    is_listing_merges: bool,
    /// How deep its contents nest.
    height: usize,
}

struct Builder<'a> {
    source: &'a Source,
    records: Records,
    open: Vec<Open>,
    /// Each anchor's record and height.
    anchors: HashMap<usize, (usize, usize)>,
    /// The end of the last text that was read.
    end: usize,
    /// A place in characters and in bytes, since the parser counts characters.
    cursor: (usize, usize),
}

pub(super) fn parse(source: &Source) -> Result<Records, Diagnostic> {
    let mut builder = Builder {
        source,
        records: Records::default(),
        open: Vec::new(),
        anchors: HashMap::new(),
        end: 0,
        cursor: (0, 0),
    };
    builder.start(Kind::Tuple, 0, 0..0)?;
    // Unity declares its tags once, for all the documents of a file.
    for event in Parser::new_from_str(&source.text).keep_tags(true) {
        let (event, span) = event.map_err(|error| {
            let cause = format!("this is not valid YAML: {}", error.info());
            source.diagnostic(
                builder.offset(*error.marker()),
                cause,
                "check the indentation, colons and quotes here",
            )
        })?;
        let span = builder.offset(span.start)..builder.offset(span.end);
        builder.take(event, span)?;
    }
    builder.records.close(0, builder.end);
    Ok(builder.records.without_lone_wrapper())
}

pub(super) fn decode(raw: &str) -> Option<Cow<'_, str>> {
    if !raw.starts_with(['"', '\'']) {
        let is_one_line = !raw.contains(['\n', '\r']);
        return Some(if is_one_line {
            raw.into()
        } else {
            raw.split_whitespace().collect::<Vec<_>>().join(" ").into()
        });
    }
    Parser::new_from_str(raw)
        .map_while(Result::ok)
        .find_map(|(event, _)| match event {
            Event::Scalar(text, ..) => Some(text.into_owned().into()),
            _ => None,
        })
}

/// Whether `text` can be written without quotes, and is then text to every version of YAML.
pub fn is_plain_text(text: &str) -> bool {
    const RESERVED: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];
    text.starts_with(char::is_alphabetic)
        && !text.ends_with(' ')
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || " _-".contains(c))
        && !RESERVED.contains(&text.to_lowercase().as_str())
}

/// The offset of the `-` that introduces the list item at `item`.
pub fn dash_before(text: &str, item: usize) -> Option<usize> {
    let mut hyphens = text[..item].rmatch_indices('-').map(|(at, _)| at);
    hyphens.find(|&at| is_dash(text, at))
}

/// Whether a list item's `-` is at this offset, and not a minus sign or a hyphen.
fn is_dash(text: &str, at: usize) -> bool {
    let after = text[at..].strip_prefix('-');
    after.is_some_and(|after| after.starts_with(char::is_whitespace))
        && (at == 0 || text[..at].ends_with(char::is_whitespace))
}

fn kind_of_plain(text: &str) -> Kind {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Kind::Null,
        "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => Kind::Bool,
        _ if number::split_suffix(text).1.is_empty() && number::literal(text).is_some() => {
            Kind::Number
        }
        _ => Kind::Text,
    }
}

/// The length of the anchor and the tag with which the parser's span of a value begins, and of the space after them.
fn properties_length(written: &str) -> usize {
    let mut rest = written;
    while rest.starts_with(['&', '!', '#']) {
        let is_comment = rest.starts_with('#');
        let end = rest.find(|c: char| {
            if is_comment {
                c == '\n' || c == '\r'
            } else {
                c.is_whitespace()
            }
        });
        rest = rest[end.unwrap_or(rest.len())..].trim_start();
    }
    written.len() - rest.len()
}

/// The end of the single-quoted string at `start`, in which `''` is a quote.
fn single_quoted_end(text: &str, start: usize) -> Option<usize> {
    let mut end = start;
    while text[end..].starts_with('\'') {
        end += 2 + text[end + 1..].find('\'')?;
    }
    Some(end)
}

impl Builder<'_> {
    fn offset(&mut self, marker: Marker) -> usize {
        let text = &self.source.text;
        let (characters, bytes) = &mut self.cursor;
        while *characters < marker.index()
            && let Some(next) = text[*bytes..].chars().next()
        {
            *characters += 1;
            *bytes += next.len_utf8();
        }
        while *characters > marker.index()
            && let Some(last) = text[..*bytes].chars().next_back()
        {
            *characters -= 1;
            *bytes -= last.len_utf8();
        }
        *bytes
    }

    fn top(&mut self) -> &mut Open {
        self.open
            .last_mut()
            .expect("the documents' wrapper stays open")
    }

    fn awaits_key(&self) -> bool {
        self.open
            .last()
            .is_some_and(|top| top.key.is_none() && self.records.0[top.index].kind.is_keyed())
    }

    fn is_merging(&mut self) -> bool {
        let text = &self.source.text;
        self.top().key.clone().is_some_and(|key| &text[key] == "<<")
    }

    fn take(&mut self, event: Event, mut span: Range<usize>) -> Result<(), Diagnostic> {
        if let Event::Scalar(_, _, anchor, tag)
        | Event::SequenceStart(anchor, tag)
        | Event::MappingStart(anchor, tag) = &event
            && (*anchor != 0 || tag.is_some())
        {
            span.start += properties_length(self.source.text.get(span.clone()).unwrap_or_default());
        }
        let is_bracketed =
            !span.is_empty() && self.source.text[span.clone()].starts_with(['[', '{']);
        match event {
            Event::Scalar(text, style, anchor, _) => self.scalar(&text, style, anchor, span),
            Event::Alias(anchor) => self.alias(anchor, span)?,
            Event::SequenceStart(..) if self.is_merging() => self.top().is_listing_merges = true,
            Event::SequenceEnd if self.top().is_listing_merges => {
                self.top().is_listing_merges = false;
                self.top().key = None;
                self.end = self.end.max(span.start + span.len().min(1));
            }
            Event::SequenceStart(anchor, _) => self.start(
                if is_bracketed {
                    Kind::List
                } else {
                    Kind::Sections
                },
                anchor,
                span,
            )?,
            Event::MappingStart(anchor, _) => self.start(
                if is_bracketed {
                    Kind::Map
                } else {
                    Kind::Section
                },
                anchor,
                span,
            )?,
            Event::SequenceEnd | Event::MappingEnd => self.close(span)?,
            _ => {}
        }
        Ok(())
    }

    /// Adds a record, with the key that was waiting for it.
    fn push(&mut self, kind: Kind, span: Range<usize>) -> usize {
        let key = self.open.last_mut().and_then(|open| open.key.take());
        self.records.push(
            kind,
            key.map_or(Key::None, |key| Key::Written(key.into())),
            span,
        )
    }

    fn scalar(&mut self, value: &str, style: ScalarStyle, anchor: usize, span: Range<usize>) {
        let text = &self.source.text;
        let is_absent = style == ScalarStyle::Plain
            && matches!(value, "" | "~")
            && text.get(span.clone()) != Some("~");
        // The parser's span of a quoted string runs on over any comment after it.
        let span = match style {
            _ if is_absent => {
                let after_mark = text[self.end..]
                    .find([':', '-'])
                    .filter(|_| !self.awaits_key());
                let at = after_mark
                    .map_or(self.end, |mark| self.end + mark + 1)
                    .min(span.end.max(self.end + 1))
                    .min(text.len());
                text.floor_char_boundary(at)..text.floor_char_boundary(at)
            }
            ScalarStyle::DoubleQuoted => {
                span.start..string_end(text, span.start).unwrap_or(span.end)
            }
            ScalarStyle::SingleQuoted => {
                span.start..single_quoted_end(text, span.start).unwrap_or(span.end)
            }
            _ => {
                span.start..span.start + text.get(span.clone()).unwrap_or_default().trim_end().len()
            }
        };
        self.end = self.end.max(span.end);
        if self.awaits_key() {
            self.top().key = Some(span);
            return;
        }
        let kind = if style == ScalarStyle::Plain {
            kind_of_plain(&text[span.clone()])
        } else {
            Kind::Text
        };
        let index = self.push(kind, span);
        if anchor != 0 {
            self.anchors.insert(anchor, (index, 0));
        }
    }

    fn alias(&mut self, anchor: usize, span: Range<usize>) -> Result<(), Diagnostic> {
        let Some(&(original, height)) = self.anchors.get(&anchor).filter(|_| !self.awaits_key())
        else {
            return Err(self.source.diagnostic(
                span.start,
                "this alias stands within its own anchor, or for a key",
                "write its value out",
            ));
        };
        if self.open.len() + height > DEEPEST {
            return Err(too_deep(self.source, span.start));
        }
        self.end = self.end.max(span.end);
        self.top().height = self.top().height.max(height);
        if self.is_merging() {
            let top = self.top();
            top.merged.push(original);
            if !top.is_listing_merges {
                top.key = None;
            }
            return Ok(());
        }
        let record = self.records.0[original];
        let own_span = if record.kind.is_container() {
            span.clone()
        } else {
            record.span.into()
        };
        let index = self.push(record.kind, own_span.clone());
        self.copy(original + 1..record.after as usize, span.start)?;
        self.records.close(index, own_span.end);
        Ok(())
    }

    fn copy(&mut self, records: Range<usize>, offset: usize) -> Result<(), Diagnostic> {
        self.records
            .check_room(records.len(), self.source, offset)?;
        self.records.repeat(records);
        Ok(())
    }

    fn start(&mut self, kind: Kind, anchor: usize, span: Range<usize>) -> Result<(), Diagnostic> {
        if self.open.len() > DEEPEST {
            return Err(too_deep(self.source, span.start));
        }
        if self.awaits_key() || self.open.last().is_some_and(|top| top.is_listing_merges) {
            return Err(self.source.diagnostic(
                span.start,
                "a list or a mapping stands where a key or an alias should",
                "write a plain name here",
            ));
        }
        let text = &self.source.text;
        let start = match kind {
            Kind::Sections if !is_dash(text, span.start) => {
                dash_before(text, span.start).unwrap_or(span.start)
            }
            _ => span.start,
        };
        self.end = self
            .end
            .max(start + usize::from(matches!(kind, Kind::List | Kind::Map)));
        let index = self.push(kind, start..start);
        self.open.push(Open {
            index,
            anchor,
            key: None,
            merged: Vec::new(),
            is_listing_merges: false,
            height: 0,
        });
        Ok(())
    }

    fn close(&mut self, span: Range<usize>) -> Result<(), Diagnostic> {
        let Open {
            index,
            anchor,
            merged,
            height,
            ..
        } = self
            .open
            .pop()
            .expect("the parser ends only what it started");
        if matches!(self.records.0[index].kind, Kind::List | Kind::Map)
            && self.source.text[span.start..].starts_with([']', '}'])
        {
            self.end = span.start + 1;
        }
        if !merged.is_empty() {
            self.merge(index, &merged)?;
        }
        self.records.close(index, self.end);
        self.top().height = self.top().height.max(height + 1);
        if anchor != 0 {
            self.anchors.insert(anchor, (index, height + 1));
        }
        Ok(())
    }

    /// Gives the open mapping at `index` the members of `originals` that it has no key for.
    fn merge(&mut self, index: usize, originals: &[usize]) -> Result<(), Diagnostic> {
        let text = &self.source.text;
        let key_at = |records: &Records, member: usize| match records.0[member].key {
            Key::Written(key) => &text[Range::from(key)],
            _ => "",
        };
        let own = self.records.siblings(index + 1..self.records.0.len());
        let mut keys: HashSet<&str> = own
            .into_iter()
            .map(|member| key_at(&self.records, member))
            .collect();
        for &original in originals {
            let members = self
                .records
                .siblings(original + 1..self.records.0[original].after as usize);
            self.records
                .check_room(members.len() * originals.len(), self.source, self.end)?;
            for member in members {
                if keys.insert(key_at(&self.records, member)) {
                    self.copy(member..self.records.0[member].after as usize, self.end)?;
                }
            }
        }
        Ok(())
    }
}
