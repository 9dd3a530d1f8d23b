//! One value in a parse tree: its contents and its position.

use std::borrow::Cow;
use std::ops::Range;

use tiltyard_combat::RPG_MAKER_PARAMS;
use tiltyard_util::ValueError;

use super::{Format, Key, Kind, Record, Tree, cells, json, ron, toml, yaml};
use crate::{Diagnostic, quoted};

/// Identifies a node within its tree. The default is the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub tree: &'a Tree,
    pub id: NodeId,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.tree, other.tree)
    }
}

impl<'a> Node<'a> {
    pub(super) fn new(tree: &'a Tree, id: NodeId) -> Self {
        Self { tree, id }
    }

    fn record(self) -> &'a Record {
        &self.tree.records.0[self.id.0 as usize]
    }

    pub fn kind(self) -> Kind {
        self.record().kind
    }

    /// The value's byte range, excluding its key and any surrounding whitespace and comments.
    pub fn span(self) -> Range<usize> {
        self.record().span.into()
    }

    /// The value's source text.
    pub fn raw(self) -> &'a str {
        &self.tree.source.text[self.span()]
    }

    /// The key's byte range, if the value is a member of a map or a struct.
    pub fn key_span(self) -> Option<Range<usize>> {
        match self.record().key {
            Key::Written(span) => Some(span.into()),
            _ => None,
        }
    }

    /// The key's byte range, excluding RON wrappers: only the `3` of `UnitId(3)`.
    pub fn bare_key_span(self) -> Option<Range<usize>> {
        let (Key::Written(span) | Key::OfMember(span)) = self.record().key else {
            return None;
        };
        let mut span = Range::from(span);
        while self.tree.format == Format::Ron
            && let Some(inside) = self.tree.source.text[span.clone()].strip_suffix(')')
            && let Some((name, wrapped)) = inside.split_once('(')
        {
            let start = span.start + name.len() + 1 + wrapped.len() - wrapped.trim_start().len();
            span = start..start + wrapped.trim().len();
        }
        Some(span)
    }

    /// The byte range from the start of the key, if any, to the end of the value.
    pub fn item_span(self) -> Range<usize> {
        let value = self.span();
        self.key_span().map_or(value.start, |key| key.start)..value.end
    }

    pub fn column(self) -> Option<usize> {
        match self.record().key {
            Key::Column(column) => Some(column as usize),
            _ => None,
        }
    }

    pub fn raw_key(self) -> Option<&'a str> {
        match self.record().key {
            Key::Written(_) | Key::OfMember(_) => {
                Some(&self.tree.source.text[self.bare_key_span()?])
            }
            Key::Column(column) => self.tree.header.as_ref()?.label(column as usize),
            Key::None | Key::Label(_) | Key::Row(_) => None,
        }
    }

    /// The value's key without quotes, or its column's label in a table.
    pub fn key(self) -> Option<Cow<'a, str>> {
        let raw = self.raw_key()?;
        let text = match self.tree.format {
            Format::Table => None,
            format => decode(format, raw),
        };
        Some(text.unwrap_or(raw.trim_start_matches("r#").into()))
    }

    /// The name before a RON value's brackets.
    pub fn tag(self) -> Option<&'a str> {
        if !matches!(self.kind(), Kind::Struct | Kind::Tuple) || self.tree.format == Format::Yaml {
            return None;
        }
        let raw = self.raw();
        let end = raw.find(|c: char| matches!(c, '(' | '/') || c.is_whitespace())?;
        (end > 0).then(|| &raw[..end])
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let end = self.record().after;
        let at = move |index: u32| (index < end).then(|| Self::new(self.tree, NodeId(index)));
        std::iter::successors(at(self.id.0 + 1), move |child| at(child.record().after))
    }

    /// Every value nested in this one, at any depth, in order.
    pub fn descendants(self) -> impl Iterator<Item = Self> + use<'a> {
        (self.id.0 + 1..self.record().after).map(move |index| Self::new(self.tree, NodeId(index)))
    }

    /// Whether `other` is this value or lies within it.
    pub fn holds(self, other: Self) -> bool {
        std::ptr::eq(self.tree, other.tree)
            && (self.id.0..self.record().after).contains(&other.id.0)
    }

    /// Whether all the text of `other` lies within this value's. That of a YAML alias lies at its anchor.
    pub fn writes_out(self, other: Self) -> bool {
        let holds = |outer: Self, inner: Self| {
            outer.span().start <= inner.span().start && inner.span().end <= outer.span().end
        };
        let follows_key = other
            .key_span()
            .is_none_or(|key| key.end <= other.span().start);
        let is_whole = other.kind().is_keyed() && other.key_span().is_none()
            || other.descendants().all(|inner| holds(other, inner));
        self.tree.format != Format::Yaml || (holds(self, other) && follows_key && is_whole)
    }

    /// Whether this is a YAML value with an anchor between it and its key, as in `base: &base`.
    pub fn has_anchor(self) -> bool {
        let before = self
            .key_span()
            .and_then(|key| self.tree.source.text.get(key.end..self.span().start));
        self.tree.format == Format::Yaml
            && before.is_some_and(|text| text.trim_start_matches([':', ' ']).starts_with('&'))
    }

    /// Whether this is an entry of RPG Maker's `Enemies.json`.
    pub fn is_rpg_maker_enemy(self) -> bool {
        let has = |key: &str| {
            self.children()
                .any(|child| child.key().is_some_and(|own| own == key))
        };
        let has_params = || {
            self.child("params")
                .is_some_and(|params| params.children().count() == RPG_MAKER_PARAMS.len())
        };
        self.tree.format == Format::Json && has("battlerName") && has("traits") && has_params()
    }

    /// The value inside a one-item tuple such as `Some(…)`, or inside a list's `{"Health": …}` or `(Health, …)`.
    pub fn wrapped(self) -> Option<Self> {
        match (self.record().key, self.kind()) {
            (Key::Label(_), kind) if kind.is_sequence() => self.children().nth(1),
            (Key::OfMember(_), _) | (_, Kind::Tuple) => self.only_child(),
            _ => None,
        }
    }

    /// The value of a list item such as `{"Health": …}` or `(Health, …)`, which a save must not replace whole.
    pub fn unlabelled(self) -> Self {
        match self.record().key {
            Key::OfMember(_) | Key::Label(_) => self.wrapped().unwrap_or(self),
            _ => self,
        }
    }

    fn only_child(self) -> Option<Self> {
        let mut children = self.children();
        let only = children.next()?;
        children.next().is_none().then_some(only)
    }

    /// The one member of a list item, which is how JSON and YAML write an enum's variant.
    pub fn sole_member(self) -> Option<Self> {
        let is_item = self.id != NodeId::ROOT && self.key_span().is_none();
        let has_variants = matches!(self.tree.format, Format::Json | Format::Yaml);
        if !has_variants || !is_item || !self.kind().is_keyed() {
            return None;
        }
        self.only_child()
    }

    /// The value that says what this list item is, such as `Health` in `(type: Health, max: 40)`.
    pub fn component_type(self) -> Option<Self> {
        match self.record().key {
            Key::Label(label) => self.tree.get(label),
            _ => None,
        }
    }

    /// The value inside all its wrappers.
    pub fn inner(self) -> Self {
        let mut node = self;
        while let Some(wrapped) = node.wrapped() {
            node = wrapped;
        }
        node
    }

    /// The value inside its wrappers, unless that is `None` or `null`.
    pub fn optional(self) -> Option<Self> {
        Some(self.inner()).filter(|inner| inner.kind() != Kind::Null)
    }

    /// The decoded text of a string or a table cell. `None` for other kinds of value.
    pub fn text(self) -> Option<Cow<'a, str>> {
        if self.kind() != Kind::Text {
            return None;
        }
        decode(self.tree.format, self.raw())
    }

    /// Like [`text`](Self::text), but fails with an error that names `field`.
    pub fn text_for(self, field: &str) -> Result<Cow<'a, str>, ValueError> {
        self.text().ok_or_else(|| {
            ValueError::new(
                format!("{field} {} is not text", quoted(self.raw())),
                format!("put it in double quotes: {field}: \"…\""),
            )
        })
    }

    /// The value as a name or id: a string's text, an enum variant's name, or a number without its suffix.
    pub fn label(self) -> Option<Cow<'a, str>> {
        match self.kind() {
            Kind::Word => Some(self.raw().trim_start_matches("r#").into()),
            Kind::Number => Some(crate::number::split_suffix(self.raw()).0.into()),
            _ => self.text(),
        }
    }

    /// The number of the table row that contains this value, as a spreadsheet shows it.
    pub fn row(self) -> Option<usize> {
        self.tree.header.as_ref()?;
        let before = &self.tree.records.0[..=self.id.0 as usize];
        before.iter().rev().find_map(|record| match record.key {
            Key::Row(row) => Some(row as usize),
            _ => None,
        })
    }

    /// The value's location for messages: `row 4` in a table, and `line 4` elsewhere.
    pub fn place_name(self) -> String {
        match self.row() {
            Some(row) => format!("row {row}"),
            None => format!("line {}", self.tree.source.line_at(self.span().start)),
        }
    }

    /// Creates a diagnostic that points at this value.
    pub fn problem(self, cause: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        self.problem_at(self.span().start, cause.into(), help.into())
    }

    /// Turns an error into a diagnostic that points at this value.
    pub fn blame(self, error: ValueError) -> Diagnostic {
        self.problem(error.cause, error.help)
    }

    /// Creates a diagnostic that points at this value's key.
    pub fn key_problem(self, cause: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        self.problem_at(self.item_span().start, cause.into(), help.into())
    }

    fn problem_at(self, offset: usize, cause: String, help: String) -> Diagnostic {
        match self.row() {
            Some(row) => self.tree.problem(format!("row {row}: {cause}"), help),
            None => self.tree.source.diagnostic(offset, cause, help),
        }
    }
}

/// Decodes a string literal or table cell. Returns `None` if `raw` is not a string.
fn decode(format: Format, raw: &str) -> Option<Cow<'_, str>> {
    if format == Format::Table {
        return Some(cells::cell_text(raw));
    }
    if format == Format::Yaml {
        return yaml::decode(raw);
    }
    let plain = raw
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    if let Some(plain) = plain.filter(|plain| !plain.contains(['\\', '"'])) {
        return Some(plain.into());
    }
    if !raw.ends_with(['"', '\'', '#']) {
        return None;
    }
    let text = match format {
        Format::Json => json::decode(raw),
        Format::Godot => json::decode(
            &raw.replace('\n', "\\n")
                .replace('\r', "")
                .replace("\\'", "'"),
        ),
        Format::Toml => toml::decode(raw),
        _ => ron::decode(raw),
    };
    text.map(Cow::Owned)
}
