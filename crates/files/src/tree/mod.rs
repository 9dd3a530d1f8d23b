//! A parse tree shared by all formats, in which each value records its byte range in the file.
//!
//! Only parsing is format-specific. Finding warriors, reporting errors and editing all work on this tree.

pub mod cells;
mod godot;
mod header;
mod json;
mod keyed_items;
pub mod lexical;
mod node;
mod paths;
mod ron;
mod scan;
pub mod toml;
pub mod yaml;

use std::fmt;
use std::ops::Range;

pub use header::Header;
pub use node::{Node, NodeId};

use crate::{Diagnostic, Source};

/// How deep values may nest.
const DEEPEST: usize = 64;

/// The maximum number of rows in a table. It exceeds the warrior limit to leave room for dividers and notes.
pub const MOST_ROWS: usize = 250_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ron,
    Json,
    Toml,
    /// YAML, which Unity's `.asset` files are too.
    Yaml,
    /// A Godot resource.
    Godot,
    /// CSV, TSV, or a workbook's sheet.
    Table,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Ron => "RON",
            Self::Json => "JSON",
            Self::Toml => "TOML",
            Self::Yaml => "YAML",
            Self::Godot => "TRES",
            Self::Table => "table",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `[a, b]`, or the rows of a table.
    List,
    /// `(a, b)` or `Name(a, b)`. With one item, it only wraps that item.
    Tuple,
    /// `(key: value)` or `Name(key: value)`.
    Struct,
    /// `{key: value}`, or a row of a table.
    Map,
    /// A map with no brackets: a YAML block, or a TOML table, whose lines may be far apart.
    Section,
    /// A list with no brackets: YAML's dashes, or TOML's `[[headers]]`.
    Sections,
    /// A string, or a cell of a table.
    Text,
    Number,
    /// A bare name, which in RON is an enum's variant.
    Word,
    Bool,
    /// `None` or `null`.
    Null,
    /// A date, a character or bytes.
    Other,
}

impl Kind {
    pub fn is_keyed(self) -> bool {
        matches!(self, Self::Struct | Self::Map | Self::Section)
    }

    pub fn is_sequence(self) -> bool {
        matches!(self, Self::List | Self::Tuple | Self::Sections)
    }

    pub fn is_container(self) -> bool {
        self.is_keyed() || self.is_sequence()
    }
}

/// A byte range stored as two `u32`s to save memory. Files are far smaller than 4 GiB.
#[derive(Clone, Copy, Debug)]
pub struct Span(u32, u32);

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self(range.start as u32, range.end as u32)
    }
}

impl From<Span> for Range<usize> {
    fn from(span: Span) -> Self {
        span.0 as usize..span.1 as usize
    }
}

/// How a value is identified within its parent.
#[derive(Clone, Copy, Debug)]
pub enum Key {
    None,
    Written(Span),
    /// The key of a list item's one member, as in `- imp: …`. The item only wraps that member.
    OfMember(Span),
    /// The value that says what a list item is, such as `Health` in `(type: Health, max: 40)` or `(Health, 40)`.
    Label(NodeId),
    /// A table cell's zero-based column.
    Column(u32),
    /// A table row's number, as a spreadsheet shows it.
    Row(u32),
}

#[derive(Clone, Copy, Debug)]
struct Record {
    kind: Kind,
    key: Key,
    span: Span,
    /// The index of the first record after this one and its descendants.
    after: u32,
}

/// A file's values in pre-order: each is followed by its descendants.
#[derive(Debug, Default)]
pub struct Records(Vec<Record>);

impl Records {
    /// Adds a value. If it has children, add them next and then call [`close`](Self::close).
    pub fn push(&mut self, kind: Kind, key: Key, span: Range<usize>) -> usize {
        let index = self.0.len();
        self.0.push(Record {
            kind,
            key,
            span: span.into(),
            after: index as u32 + 1,
        });
        index
    }

    pub fn close(&mut self, index: usize, end: usize) {
        self.0[index].after = self.0.len() as u32;
        self.0[index].span.1 = self.0[index].span.0.max(end as u32);
    }

    /// The records in `range` that lie within no other record of it.
    fn siblings(&self, range: Range<usize>) -> Vec<usize> {
        let next = |&index: &usize| Some(self.0.get(index)?.after as usize);
        std::iter::successors(Some(range.start), next)
            .take_while(|index| range.contains(index))
            .collect()
    }

    /// Adds copies of these records, which must be whole values.
    fn repeat(&mut self, range: Range<usize>) {
        let first = self.0.len();
        let shift = (first - range.start) as u32;
        self.0.extend_from_within(range);
        for record in &mut self.0[first..] {
            record.after += shift;
        }
    }

    /// Refuses a file whose references would give it far more values than its text could hold.
    fn check_room(&self, added: usize, source: &Source, offset: usize) -> Result<(), Diagnostic> {
        const ALLOWANCE: usize = 100_000;
        if self.0.len() + added <= source.text.len() + ALLOWANCE {
            return Ok(());
        }
        Err(source.diagnostic(
            offset,
            "the references in this file repeat far more values than it holds",
            "write out the values that the warriors need",
        ))
    }

    /// Drops the first record, which holds all the others, unless it holds several values.
    fn without_lone_wrapper(mut self) -> Self {
        if self.siblings(1..self.0.len()).len() <= 1 {
            self.0.remove(0);
            for record in &mut self.0 {
                record.after -= 1;
            }
        }
        self
    }
}

#[derive(Debug)]
pub struct Tree {
    pub source: Source,
    pub format: Format,
    pub line_end: &'static str,
    /// The header row, if the file is a table.
    pub header: Option<Header>,
    records: Records,
}

impl Tree {
    pub fn ron(source: &Source) -> Result<Self, Diagnostic> {
        Ok(Self::new(source, Format::Ron, ron::parse(source)?))
    }

    pub fn json(source: &Source) -> Result<Self, Diagnostic> {
        Ok(Self::new(source, Format::Json, json::parse(source)?))
    }

    pub fn toml(source: &Source) -> Result<Self, Diagnostic> {
        Ok(Self::new(source, Format::Toml, toml::parse(source)?))
    }

    /// Parses any format but a table, which needs its header.
    pub fn of_format(source: &Source, format: Format) -> Result<Self, Diagnostic> {
        match format {
            Format::Json => Self::json(source),
            Format::Toml => Self::toml(source),
            Format::Yaml => Ok(Self::new(source, format, yaml::parse(source)?)),
            Format::Godot => Ok(Self::new(source, format, godot::parse(source)?)),
            Format::Ron | Format::Table => Self::ron(source),
        }
    }

    /// Whether the file is Unity's or Godot's, whose editors must make and delete such files.
    pub fn belongs_to_engine(&self) -> bool {
        self.format == Format::Godot
            || (self.format == Format::Yaml
                && self
                    .source
                    .text
                    .lines()
                    .take(3)
                    .any(|line| line.contains("tag:unity3d.com")))
    }

    pub fn table(source: &Source, header: Header) -> Result<Self, Diagnostic> {
        if header.has_more_rows_than(&source.text, MOST_ROWS) {
            return Err(Diagnostic::new(
                source.path.display(),
                "the table has more than 250,000 rows, far past the limit of 100,000 warriors",
                "split it into separate rosters",
            ));
        }
        let records = header.rows_below(&source.text);
        Ok(Self {
            header: Some(header),
            ..Self::new(source, Format::Table, records)
        })
    }

    /// Parses `text` in this tree's format. For a table, the header must be at the same position.
    pub fn with_text(&self, text: String) -> Result<Self, Diagnostic> {
        let source = self.source.with_text(text);
        match &self.header {
            Some(header) => Self::table(&source, header.clone()),
            None => Self::of_format(&source, self.format),
        }
    }

    fn new(source: &Source, format: Format, mut records: Records) -> Self {
        records.0.shrink_to_fit();
        let tree = Self {
            source: source.clone(),
            format,
            line_end: source.line_end(),
            header: None,
            records,
        };
        match format {
            Format::Table => tree,
            _ => tree.with_keyed_items(),
        }
    }

    /// The top-level value, or `None` if the file has only whitespace and comments.
    pub fn root(&self) -> Option<Node<'_>> {
        (!self.records.0.is_empty()).then(|| self.node(NodeId::ROOT))
    }

    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node::new(self, id)
    }

    /// Like [`node`](Self::node), but returns `None` if `id` is out of range, as another tree's id may be.
    pub fn get(&self, id: NodeId) -> Option<Node<'_>> {
        self.records.0.get(id.0 as usize).map(|_| self.node(id))
    }

    /// Whether this is a RON file that enables `implicit_some`, allowing `5` for `Some(5)`.
    pub fn has_implicit_some(&self) -> bool {
        let start = self
            .root()
            .map_or(self.source.text.len(), |root| root.span().start);
        self.format == Format::Ron && ron::enables_implicit_some(&self.source.text[..start])
    }

    /// Creates a diagnostic about the whole file, or about a table's header.
    pub fn problem(&self, cause: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.source.path.display(), cause, help)
    }
}

fn too_deep(source: &Source, offset: usize) -> Diagnostic {
    source.diagnostic(
        offset,
        "brackets nest more than 64 deep",
        "flatten this value",
    )
}
