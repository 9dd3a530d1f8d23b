//! How a file's existing warriors write each field, so that new values can match.

use std::collections::HashSet;

use tiltyard_files::tree::{Format, Kind, Node};

use crate::Field;
use crate::field::ByField;
use crate::file::RosterFile;

/// An existing value in another warrior's entry, whose style a new value copies.
#[derive(Clone, Copy)]
pub(super) struct Example<'a> {
    pub entry: Node<'a>,
    /// The value, including its wrappers.
    pub slot: Node<'a>,
}

#[derive(Default)]
pub(super) struct FieldStyle<'a> {
    /// The first value that is not `None`, preferring a non-empty list.
    pub example: Option<Example<'a>>,
    pub has_none: bool,
    /// Whether some warrior omits the field, which shows that the game allows that.
    pub has_gap: bool,
    /// Whether every value is a whole number, even if in a cell or in quotes.
    pub is_numeric: bool,
    /// The enum variants seen in this field, which the game is thus known to have.
    pub variants: HashSet<&'a str>,
}

pub(super) struct FieldStyles<'a> {
    pub fields: ByField<FieldStyle<'a>>,
    /// Whether RON here may write `5` for `Some(5)`.
    pub has_implicit_some: bool,
    /// Whether a field that is new to the file needs `Some(…)` for plain serde to read it.
    pub needs_some: bool,
}

impl<'a> FieldStyles<'a> {
    pub fn of(file: &'a RosterFile) -> Self {
        let mut fields = ByField::<FieldStyle>::default();
        for field in [Field::Name].into_iter().chain(Field::OPTIONAL) {
            fields[field] = FieldStyle::of(file, field);
        }
        let is_bare = |field| {
            fields[field]
                .example
                .is_some_and(|example| example.slot.tag() != Some("Some"))
        };
        let has_implicit_some = file.tree.has_implicit_some();
        let needs_some = file.tree.format == Format::Ron
            && !has_implicit_some
            && !Field::OPTIONAL.into_iter().any(is_bare);
        Self {
            fields,
            has_implicit_some,
            needs_some,
        }
    }
}

impl<'a> FieldStyle<'a> {
    fn of(file: &'a RosterFile, field: Field) -> Self {
        let mut field_style = Self::default();
        let mut is_numeric = true;
        for placement in &file.placements {
            let Some(slot) = file.slot(placement, field) else {
                field_style.has_gap = true;
                continue;
            };
            let Some(value) = slot.optional() else {
                field_style.has_none = true;
                continue;
            };
            let entry = file.tree.node(placement.entry);
            // An empty list shows nothing of how its items are written.
            let is_empty = |slot: Node| {
                slot.inner().kind() == Kind::List && slot.inner().children().next().is_none()
            };
            if field_style
                .example
                .is_none_or(|known| is_empty(known.slot) && !is_empty(slot))
            {
                field_style.example = Some(Example { entry, slot });
            }
            is_numeric &= value
                .label()
                .is_some_and(|label| label.parse::<i64>().is_ok());
            let words = [value]
                .into_iter()
                .chain(value.children())
                .filter(|word| word.kind() == Kind::Word);
            field_style.variants.extend(words.map(Node::raw));
        }
        field_style.is_numeric = is_numeric && field_style.example.is_some();
        field_style
    }
}
