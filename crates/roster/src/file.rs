//! One file of a roster, and where in it each warrior's fields are.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use tiltyard_combat::formula::FieldPath;
use tiltyard_combat::{Stat, Warrior};
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::{Node, NodeId, Tree};
use tiltyard_files::{Diagnostic, quoted};

use crate::field::ByField;
use crate::find::List;
use crate::{Field, Inputs, Mapping, Roster};

#[derive(Debug)]
pub(crate) struct RosterFile {
    pub tree: Tree,
    /// The list of warriors. `None` if the file has none, not even an empty one.
    pub list: Option<List>,
    /// The location of each warrior in the file.
    pub placements: Vec<Placement>,
    /// The roster index of the file's first warrior.
    pub first: usize,
    /// A file is in the roster once for each of its lists that is read.
    pub turn: Turn,
    pub style: Style,
}

/// Which of a file's lists is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Turn {
    Heroes,
    /// One of several lists that make one roster, but not the last.
    Early(usize),
    Last,
}

/// A file's conventions, which edits must follow.
#[derive(Clone, Debug, Default)]
pub(crate) struct Style {
    pub is_workbook: bool,
    /// Whether it is one of a folder's files that each wrap one warrior in a list, as prefabs do.
    pub is_prefab: bool,
    /// Whether it has content that Tiltyard does not define, and so belongs to a game.
    pub has_own_fields: bool,
    /// The optional fields that must not be written here, as when the game's `target` is an enum.
    pub is_foreign: ByField<bool>,
    /// In a table, the column of each field.
    pub columns: ByField<Option<usize>>,
    pub marks: DecimalMarks,
    pub parts: BTreeMap<Stat, usize>,
    /// For each stat that an entry may leave to a default or to its parent, its path.
    pub defaulted: BTreeMap<Stat, FieldPath>,
}

impl Style {
    /// Whether a Tiltyard optional field may be added here. A game's file accepts only those it already uses.
    pub fn takes(&self, field: Field, is_used: impl FnOnce() -> bool) -> bool {
        !self.is_workbook && !self.is_foreign[field] && (!self.has_own_fields || is_used())
    }
}

/// The tree nodes of one warrior's entry and fields.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub entry: NodeId,
    /// The node of each field that is stored directly, including wrappers such as `Some(…)`.
    pub slots: ByField<Option<NodeId>>,
    /// The current health, if the entry has one as well as a maximum.
    pub current_health: Option<NodeId>,
    pub name_from: NameFrom,
    /// Whether it takes what it leaves out from a parent.
    pub is_heir: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NameFrom {
    Slot,
    Key,
    Variant,
    FileName,
    /// The name joins several values, and its slot is the first of them.
    Joined,
}

impl RosterFile {
    pub fn holds_heroes(&self) -> bool {
        self.turn == Turn::Heroes
    }

    /// The roster indices of the file's warriors.
    pub fn warriors(&self) -> Range<usize> {
        self.first..self.first + self.placements.len()
    }

    pub fn slot(&self, placement: &Placement, field: Field) -> Option<Node<'_>> {
        placement.slots[field].map(|id| self.tree.node(id))
    }

    /// Every entry of the list, whether or not it is a warrior.
    pub fn entries(&self) -> impl Iterator<Item = Node<'_>> {
        self.list.iter().flat_map(|list| list.entries(&self.tree))
    }

    /// The entry that is read by itself, such as a `player` beside the list of enemies.
    pub fn lone_entry(&self) -> Option<Node<'_>> {
        let list = self.list.as_ref()?;
        (list.is_single && !list.is_whole_file()).then(|| self.tree.node(list.node))
    }

    /// The list or map that holds the entries, unless there is just one by itself.
    pub fn container(&self) -> Option<Node<'_>> {
        self.list.as_ref()?.container(&self.tree)
    }

    /// The entries that are not warriors, such as items, gaps and totals.
    pub fn other_entries(&self) -> impl Iterator<Item = Node<'_>> {
        let place = |entry: &Node| {
            self.placements
                .binary_search_by_key(&entry.id, |placement| placement.entry)
        };
        self.entries().filter(move |entry| place(entry).is_err())
    }

    /// Whether the file is a single warrior in a game's format, so that making it a list may break the game.
    pub fn is_games_single(&self) -> bool {
        let is_single = self.list.as_ref().is_some_and(List::is_whole_file);
        is_single && (self.style.has_own_fields || !self.is_plain_or_blank())
    }

    /// Whether, in a folder, the file is created and deleted along with its warrior.
    pub fn belongs_to_one_warrior(&self) -> bool {
        self.is_games_single() || self.style.is_prefab
    }

    pub fn is_plain_or_blank(&self) -> bool {
        self.list
            .as_ref()
            .map_or(self.tree.root().is_none(), |list| list.is_plain)
    }
}

/// A warrior's entry, to copy for a new one. It outlives the warrior, so that undo can restore it exactly.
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

    /// Whether both entries have the same values as written, including game-specific fields.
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
    /// Whether the heroes have a file or a list of their own, so that nobody can be marked as one.
    pub fn has_hero_list(&self) -> bool {
        self.files.first().is_some_and(|file| file.holds_heroes())
    }

    /// Whether the same file comes again later in the roster, for another of its lists.
    pub(crate) fn is_read_again(&self, file: &RosterFile) -> bool {
        match file.turn {
            Turn::Heroes => self.inputs.hero_files.is_empty(),
            Turn::Early(_) => true,
            Turn::Last => false,
        }
    }

    /// Fails if warriors cannot be added to the file at this index, or removed from it.
    pub(crate) fn check_resizable(&self, file: usize) -> Result<(), Diagnostic> {
        let file = &self.files[file];
        if file.tree.belongs_to_engine() {
            return Err(file.tree.problem(
                "this file belongs to its game engine, so warriors cannot be added or removed here",
                "do that in Unity or Godot, and it shows here at once",
            ));
        }
        match file.lone_entry() {
            Some(entry) => Err(entry.key_problem(
                "this warrior is in no list, so it cannot be copied or removed",
                "do that in a text editor",
            )),
            None => Ok(()),
        }
    }

    /// The inputs that `file` was read with.
    pub(crate) fn inputs_of(&self, file: &RosterFile) -> Inputs {
        let heroes = file.holds_heroes().then(|| self.inputs.of_heroes());
        heroes.flatten().unwrap_or_else(|| self.inputs.clone())
    }

    /// The index of the last file that has a list or is empty. New warriors go there by default.
    pub(crate) fn last_open_file(&self) -> usize {
        let is_open = |file: &Arc<RosterFile>| {
            (file.list.is_some() && file.lone_entry().is_none()) || file.tree.root().is_none()
        };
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
            .inputs_of(file)
            .mapping()
            .fields
            .remove(&field)
            .filter(|formula| formula.trim() != Mapping::NO_DEFENSE);
        let is_worked_out = self.warriors[warrior].formulas.computes(stat);
        match (file.slot(placement, field), formula) {
            (Some(slot), _) if !file.tree.node(placement.entry).writes_out(slot) => {
                "it comes from a YAML anchor, which others may share".to_owned()
            }
            (Some(slot), _) => format!("{} has no bonus to change", quoted(slot.raw())),
            (None, _) if placement.is_heir && !is_worked_out => {
                "it is inherited, so change it in the parent, or in a text editor".to_owned()
            }
            (None, Some(formula)) => {
                format!("it is worked out as {}", quoted(&formula))
            }
            (None, None) => format!("the file has no {stat}"),
        }
    }
}
