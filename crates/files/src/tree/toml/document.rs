//! Gathers TOML's statements into tables. A table's lines may be anywhere in the file.

use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use hashbrown::HashTable;
use toml_datetime::Datetime;
use toml_parser::decoder::ScalarKind;
use toml_parser::parser::{Event, EventKind};
use toml_parser::{ParseError, Raw};

use crate::tree::{DEEPEST, Key, Kind, Records, Span};

/// An index into [`Document::values`].
type ValueId = u32;

const ROOT: ValueId = 0;

/// How a table was created, which decides what may extend it later.
#[derive(Clone, Copy, PartialEq)]
enum MadeBy {
    /// Defined directly, as `[a]` defines `a`. Also used for values that are not tables.
    Itself,
    /// Implied by a nested header, as `[a.b]` implies `a`.
    InnerHeader,
    /// Implied by a dotted key, as `a.b = 1` implies `a`.
    DottedKey,
}

struct Value {
    kind: Kind,
    made_by: MadeBy,
    parent: ValueId,
    /// The key's span, which is empty for a list item.
    key: Span,
    span: Span,
    last_child: ValueId,
}

pub(super) struct Document<'a> {
    text: &'a str,
    values: Vec<Value>,
    /// An index of every keyed value, looked up by parent and key.
    members: HashTable<ValueId>,
    hasher: RandomState,
    /// The table of the latest header.
    section: ValueId,
    /// The inline tables and arrays that are still open, outermost first.
    open: Vec<ValueId>,
    /// The parts of the key that is being read.
    path: Vec<Span>,
    header_start: usize,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str) -> Self {
        let root = Value {
            kind: Kind::Section,
            made_by: MadeBy::Itself,
            parent: ValueId::MAX,
            key: Span(0, 0),
            span: Span(0, 0),
            last_child: ROOT,
        };
        Self {
            text,
            values: vec![root],
            members: HashTable::new(),
            hasher: RandomState::new(),
            section: ROOT,
            open: Vec::new(),
            path: Vec::new(),
            header_start: 0,
        }
    }

    pub fn receive(&mut self, event: Event) -> Result<(), ParseError> {
        let range = event.span().start()..event.span().end();
        let raw = Raw::new_unchecked(&self.text[range.clone()], event.encoding(), event.span());
        match event.kind() {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => self.header_start = range.start,
            EventKind::StdTableClose => {
                self.section = self.add_section(self.header_start..range.end)?
            }
            EventKind::ArrayTableClose => {
                self.section = self.add_listed_section(self.header_start..range.end)?
            }
            EventKind::SimpleKey => {
                let mut error = None;
                raw.decode_key(&mut (), &mut error);
                self.path.push(range.into());
                return error.map_or(Ok(()), Err);
            }
            EventKind::Scalar => {
                self.add_value(scalar_kind(raw, event)?, range)?;
            }
            EventKind::InlineTableOpen => {
                let table = self.add_value(Kind::Map, range)?;
                self.open.push(table);
            }
            EventKind::ArrayOpen => {
                let list = self.add_value(Kind::List, range)?;
                self.open.push(list);
            }
            EventKind::InlineTableClose | EventKind::ArrayClose => {
                if let Some(closed) = self.open.pop() {
                    self.values[closed as usize].span.1 = range.end as u32;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds a `key = value` pair, or an item of a list.
    fn add_value(&mut self, kind: Kind, range: Range<usize>) -> Result<ValueId, ParseError> {
        let holder = self.open.last().copied().unwrap_or(self.section);
        if self.values[holder as usize].kind == Kind::List {
            return Ok(self.push(holder, None, kind, range.into()));
        }
        let (table, key) = self.follow_path(holder, MadeBy::DottedKey)?;
        match self.member(table, key) {
            Some(_) => Err(duplicate(key)),
            None => Ok(self.push(table, Some(key), kind, range.into())),
        }
    }

    /// Handles a `[key]` header.
    fn add_section(&mut self, header: Range<usize>) -> Result<ValueId, ParseError> {
        let (table, key) = self.follow_path(ROOT, MadeBy::InnerHeader)?;
        let Some(id) = self.member(table, key) else {
            return Ok(self.push(table, Some(key), Kind::Section, header.into()));
        };
        let section = &mut self.values[id as usize];
        if section.made_by != MadeBy::InnerHeader {
            return Err(duplicate(key));
        }
        section.made_by = MadeBy::Itself;
        section.key = key;
        section.span = header.into();
        Ok(id)
    }

    /// Handles a `[[key]]` header.
    fn add_listed_section(&mut self, header: Range<usize>) -> Result<ValueId, ParseError> {
        let header = Span::from(header);
        let (table, key) = self.follow_path(ROOT, MadeBy::InnerHeader)?;
        let list = match self.member(table, key) {
            None => self.push(table, Some(key), Kind::Sections, header),
            Some(list) if self.values[list as usize].kind == Kind::Sections => list,
            Some(_) => return Err(duplicate(key)),
        };
        Ok(self.push(list, None, Kind::Section, header))
    }

    /// Resolves the current dotted key, creating missing tables. Returns the parent table and the key's last part.
    fn follow_path(
        &mut self,
        mut table: ValueId,
        made_by: MadeBy,
    ) -> Result<(ValueId, Span), ParseError> {
        let mut path = std::mem::take(&mut self.path);
        let last = path
            .pop()
            .ok_or_else(|| ParseError::new("a key is missing"))?;
        for key in path {
            let Some(id) = self.member(table, key) else {
                table = self.push(table, Some(key), Kind::Section, key);
                self.values[table as usize].made_by = made_by;
                continue;
            };
            let value = &mut self.values[id as usize];
            table = match (value.kind, made_by) {
                (Kind::Sections, MadeBy::InnerHeader) => value.last_child,
                (Kind::Section, MadeBy::InnerHeader) => id,
                (Kind::Section, _) if value.made_by != MadeBy::Itself => {
                    value.made_by = made_by;
                    id
                }
                _ => return Err(duplicate(key)),
            };
        }
        Ok((table, last))
    }

    fn member(&self, table: ValueId, key: Span) -> Option<ValueId> {
        let wanted = (table, key_text(self.text, key));
        let is_wanted = |&id: &ValueId| {
            let value = &self.values[id as usize];
            (value.parent, key_text(self.text, value.key)) == wanted
        };
        self.members
            .find(self.hasher.hash_one(&wanted), is_wanted)
            .copied()
    }

    fn push(&mut self, parent: ValueId, key: Option<Span>, kind: Kind, span: Span) -> ValueId {
        let id = self.values.len() as ValueId;
        self.values[parent as usize].last_child = id;
        self.values.push(Value {
            kind,
            made_by: MadeBy::Itself,
            parent,
            key: key.unwrap_or(Span(span.0, span.0)),
            span,
            last_child: ROOT,
        });
        if key.is_some() {
            let hash = |&id: &ValueId| {
                let value = &self.values[id as usize];
                self.hasher
                    .hash_one((value.parent, key_text(self.text, value.key)))
            };
            self.members.insert_unique(hash(&id), id, hash);
        }
        id
    }

    /// Flattens the document into records. Fails with the offset of a value that is nested too deeply.
    pub fn into_records(self) -> Result<Records, usize> {
        let values = self.values;
        drop(self.members);
        let mut by_parent: Vec<ValueId> = (0..values.len() as ValueId).collect();
        by_parent.sort_by_key(|&id| (values[id as usize].parent, values[id as usize].key.0));
        let mut records = Records(Vec::with_capacity(values.len()));
        record(ROOT, 0, &values, &by_parent, &mut records)?;
        Ok(records)
    }
}

fn record(
    id: ValueId,
    depth: usize,
    values: &[Value],
    by_parent: &[ValueId],
    records: &mut Records,
) -> Result<(), usize> {
    let value = &values[id as usize];
    let range = Range::from(value.span);
    let key = if Range::from(value.key).is_empty() {
        Key::None
    } else {
        Key::Written(value.key)
    };
    let index = records.push(value.kind, key, range.clone());
    if !value.kind.is_container() {
        return Ok(());
    }
    if depth == DEEPEST {
        return Err(range.start);
    }
    let parent_of = |child: ValueId| values[child as usize].parent;
    let first = by_parent.partition_point(|&child| parent_of(child) < id);
    for &child in by_parent[first..]
        .iter()
        .take_while(|&&child| parent_of(child) == id)
    {
        record(child, depth + 1, values, by_parent, records)?;
    }
    records.close(index, range.end);
    Ok(())
}

fn scalar_kind(raw: Raw, event: Event) -> Result<Kind, ParseError> {
    let mut decoded = Cow::Borrowed("");
    let mut error = None;
    let kind = raw.decode_scalar(&mut decoded, &mut error);
    if let Some(error) = error {
        return Err(error);
    }
    match kind {
        ScalarKind::String => Ok(Kind::Text),
        ScalarKind::Integer(_) | ScalarKind::Float => Ok(Kind::Number),
        ScalarKind::Boolean(_) => Ok(Kind::Bool),
        ScalarKind::DateTime => match decoded.parse::<Datetime>() {
            Ok(_) => Ok(Kind::Other),
            Err(error) => Err(ParseError::new(error.to_string()).with_unexpected(event.span())),
        },
    }
}

/// The key's text without quotes, so that `a` and `"a"` are the same key.
fn key_text(text: &str, key: Span) -> Cow<'_, str> {
    let written = &text[Range::from(key)];
    if written.starts_with(['"', '\'']) {
        super::decode(written).unwrap_or_default().into()
    } else {
        written.into()
    }
}

fn duplicate(key: Span) -> ParseError {
    let span = toml_parser::Span::new_unchecked(key.0 as usize, key.1 as usize);
    ParseError::new("duplicate key").with_unexpected(span)
}
