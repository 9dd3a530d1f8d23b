//! One file of a roster, and where in it each warrior's fields are.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use tiltyard_combat::{Stat, Warrior};
use tiltyard_files::quoted;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::{Node, NodeId, Tree};

use crate::field::ByField;
use crate::find::List;
use crate::{Field, Mapping, Roster};

#[derive(Debug)]
pub(crate) struct RosterFile {
    pub tree: Tree,
    /// `None` if it holds no warriors, and no list for any.
    pub list: Option<List>,
    /// One for each of its warriors.
    pub placements: Vec<Placement>,
    /// Where its first warrior stands in the roster.
    pub first: usize,
    pub style: Style,
}

/// What a file's own ways are, which edits must follow.
#[derive(Clone, Debug, Default)]
pub(crate) struct Style {
    pub is_workbook: bool,
    /// Whether it is one of a folder's files that each wrap one warrior in a list, as prefabs do.
    pub is_prefab: bool,
    /// Whether it has anything that is not Tiltyard's, and so is some game's.
    pub has_own_fields: bool,
    /// The optional fields that are not to be written here, as when the game's `target` is an enum.
    pub is_foreign: ByField<bool>,
    /// In a table, the column of each field.
    pub columns: ByField<Option<usize>>,
    pub marks: DecimalMarks,
    pub parts: BTreeMap<Stat, usize>,
}

impl Style {
    /// Whether one of our optional fields may be added here. A game's file takes only those that it uses.
    pub fn takes(&self, field: Field, is_used: impl FnOnce() -> bool) -> bool {
        !self.is_workbook && !self.is_foreign[field] && (!self.has_own_fields || is_used())
    }
}

/// Where one warrior is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub entry: NodeId,
    /// Each field that has a value of its own, with that value's wrappers.
    pub slots: ByField<Option<NodeId>>,
    /// Beside a maximum.
    pub current_health: Option<NodeId>,
    pub name_from: NameFrom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NameFrom {
    Slot,
    Key,
    Variant,
    FileName,
    /// Several values, of which the slot is the first.
    Joined,
}

impl RosterFile {
    /// Which of the roster's warriors it holds.
    pub fn warriors(&self) -> Range<usize> {
        self.first..self.first + self.placements.len()
    }

    pub fn slot(&self, placement: &Placement, field: Field) -> Option<Node<'_>> {
        placement.slots[field].map(|id| self.tree.node(id))
    }

    /// Warriors and others alike.
    pub fn entries(&self) -> impl Iterator<Item = Node<'_>> {
        self.list.iter().flat_map(|list| list.entries(&self.tree))
    }

    /// The items, gaps and totals.
    pub fn other_entries(&self) -> impl Iterator<Item = Node<'_>> {
        let place = |entry: &Node| {
            self.placements
                .binary_search_by_key(&entry.id, |placement| placement.entry)
        };
        self.entries().filter(move |entry| place(entry).is_err())
    }

    /// Whether it is one warrior in a game's own shape, which a list in its place would not have.
    pub fn is_games_single(&self) -> bool {
        let is_single = self
            .list
            .as_ref()
            .is_some_and(|list| list.container.is_none());
        is_single && (self.style.has_own_fields || !self.is_plain_or_blank())
    }

    /// Whether, in a folder, it comes and goes with its warrior.
    pub fn belongs_to_one_warrior(&self) -> bool {
        self.is_games_single() || self.style.is_prefab
    }

    pub fn is_plain_or_blank(&self) -> bool {
        self.list
            .as_ref()
            .map_or(self.tree.root().is_none(), |list| list.is_plain)
    }
}

/// A warrior's text, to be copied for a new one. It outlasts the warrior, so that undo can bring it back whole.
#[derive(Clone, Debug)]
pub struct EntryTemplate {
    pub(crate) file: Arc<RosterFile>,
    pub(crate) placement: Placement,
    pub(crate) warrior: Warrior,
}

impl EntryTemplate {
    pub(crate) fn entry(&self) -> Node<'_> {
        self.file.tree.node(self.placement.entry)
    }

    /// Whether the two are written alike, the game's own fields included.
    pub(crate) fn has_same_text(&self, other: &Self) -> bool {
        fn values(entry: Node<'_>) -> Vec<&str> {
            entry
                .descendants()
                .filter(|node| !node.kind().is_container())
                .map(Node::raw)
                .collect()
        }
        values(self.entry()) == values(other.entry())
    }
}

impl Roster {
    /// Where a warrior with no neighbour goes: the last file that has a list, or room for one.
    pub(crate) fn last_open_file(&self) -> usize {
        let is_open = |file: &Arc<RosterFile>| file.list.is_some() || file.tree.root().is_none();
        self.files.iter().rposition(is_open).unwrap_or(0)
    }

    pub(crate) fn placement(&self, warrior: usize) -> (&Arc<RosterFile>, &Placement) {
        let file = &self.files[self.file_of(warrior)];
        (file, &file.placements[warrior - file.first])
    }

    pub(crate) fn template(&self, warrior: usize) -> EntryTemplate {
        let (file, placement) = self.placement(warrior);
        EntryTemplate {
            file: Arc::clone(file),
            placement: *placement,
            warrior: self.warriors[warrior].clone(),
        }
    }

    /// Why one of a warrior's fixed stats cannot be edited.
    pub fn why_fixed(&self, warrior: usize, stat: Stat) -> String {
        let field = Field::Stat(stat);
        let (file, placement) = self.placement(warrior);
        let formula = self
            .inputs
            .mapping()
            .fields
            .remove(&field)
            .filter(|formula| formula.trim() != Mapping::NO_DEFENSE);
        match (file.slot(placement, field), formula) {
            (Some(slot), _) => format!("it is the mean of {}", quoted(slot.raw())),
            (None, Some(formula)) => {
                format!("it is worked out as {}", quoted(&formula))
            }
            (None, None) => format!("the file has no {stat}"),
        }
    }
}
