//! The best candidate for each field in one entry, and any ties.

use tiltyard_files::tree::{Format, Node};

use super::vocabulary::Fit;
use crate::Field;
use crate::field::ByField;

/// A value that may be one of a warrior's fields.
#[derive(Clone, Copy)]
pub(crate) struct FieldMatch<'a> {
    /// The value, including its wrappers. For a name taken from the entry's key, the entry itself.
    pub node: Node<'a>,
    pub fit: Fit,
    /// Whether it holds the kind of value that the field needs.
    pub is_usable: bool,
    /// The number of keys above it, not counting grouping keys such as `stats`.
    pub distance: u8,
    pub depth: u8,
    /// A hash of the path, which is cheaper to compare than the path.
    pub route: u64,
}

impl<'a> FieldMatch<'a> {
    pub fn direct(node: Node<'a>, fit: Fit) -> Self {
        Self {
            node,
            fit,
            is_usable: true,
            distance: 0,
            depth: 0,
            route: 0,
        }
    }

    /// Sort key, lowest best. The warrior's own values come before those of its belongings.
    fn rank(&self, field: Field) -> impl Ord + use<> {
        let depth = if field == Field::Name { self.depth } else { 0 };
        (
            !self.is_usable,
            self.distance > 0,
            self.fit,
            self.distance,
            depth,
        )
    }
}

pub(crate) struct FieldMatches<'a> {
    pub entry: Node<'a>,
    pub hits: ByField<Option<FieldMatch<'a>>>,
    /// For each field, a second value that ties with the best match.
    pub rivals: ByField<Option<Node<'a>>>,
    /// The best health match that is not a maximum.
    lesser_health: Option<FieldMatch<'a>>,
    /// Keys that look misspelt, each with the field it resembles.
    pub typos: Vec<(Field, Node<'a>)>,
    /// Whether the entry has any key that Tiltyard does not define.
    pub has_own_fields: bool,
}

impl<'a> FieldMatches<'a> {
    pub(super) fn new(entry: Node<'a>) -> Self {
        Self {
            entry,
            hits: ByField::default(),
            rivals: ByField::default(),
            lesser_health: None,
            typos: Vec::new(),
            has_own_fields: false,
        }
    }

    pub(super) fn offer(&mut self, field: Field, hit: FieldMatch<'a>) {
        if field == Field::HEALTH && hit.is_usable && hit.fit != Fit::Maximum {
            let is_better = |old: FieldMatch| hit.rank(field) < old.rank(field);
            if self.lesser_health.is_none_or(is_better) {
                self.lesser_health = Some(hit);
            }
        }
        match self.hits[field].map(|best| hit.rank(field).cmp(&best.rank(field))) {
            Some(std::cmp::Ordering::Greater) => {}
            Some(std::cmp::Ordering::Equal) => {
                self.rivals[field].get_or_insert(hit.node);
            }
            _ => {
                self.hits[field] = Some(hit);
                self.rivals[field] = None;
            }
        }
    }

    /// Replaces the automatic match for `field` with the user's choice.
    pub(super) fn overrule(&mut self, field: Field, chosen: Option<Node<'a>>) {
        let found = self.hits[field].filter(|hit| Some(hit.node) == chosen);
        if field == Field::HEALTH && found.is_none_or(|hit| hit.fit != Fit::Maximum) {
            self.lesser_health = None;
        }
        self.hits[field] = chosen.map(|node| FieldMatch::direct(node, Fit::Chosen));
        self.rivals[field] = None;
        self.typos.retain(|(near, _)| *near != field);
    }

    /// The current health, if the entry has one next to the maximum that was matched.
    pub fn current_health(&self) -> Option<Node<'a>> {
        let health = self.hits[Field::HEALTH]?;
        let lesser = self.lesser_health?;
        let is_beside = health.fit == Fit::Chosen || lesser.distance == health.distance;
        (lesser.node != health.node && is_beside).then_some(lesser.node)
    }

    pub fn has(&self, field: Field) -> bool {
        self.hits[field].is_some_and(|hit| hit.is_usable)
    }

    pub fn typo_for(&self, field: Field) -> Option<Node<'a>> {
        self.typos
            .iter()
            .find(|(near, _)| *near == field)
            .map(|&(_, node)| node)
    }

    /// Whether the entry has no usable health, but still looks like a warrior.
    pub fn is_suspect(&self) -> bool {
        let has_both_others = self.has(Field::DEFENSE) && self.has(Field::OFFENSE);
        let has_bad_health =
            self.hits[Field::HEALTH].is_some() || self.typo_for(Field::HEALTH).is_some();
        // Godot leaves out any value that equals its script's default.
        let may_have_default = self.entry.tree.format == Format::Godot
            && self.entry.tree.root().map(Node::inner) == Some(self.entry.inner())
            && (self.has(Field::DEFENSE) || self.has(Field::OFFENSE));
        !self.has(Field::HEALTH) && (has_both_others || has_bad_health || may_have_default)
    }
}
