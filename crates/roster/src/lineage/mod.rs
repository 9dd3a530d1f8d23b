//! Inheritance: an entry takes what it leaves out from its parent, and then from its file's `defaults`.

mod keys;
mod parents;

use tiltyard_combat::formula::FieldPath;
use tiltyard_files::spelling::is_spelled;
use tiltyard_files::tree::{Node, Tree};

use self::keys::{has_several_parents, has_stats, overrides};
pub(crate) use self::keys::{parent_label, parent_member};
pub(crate) use self::parents::{Parents, RosterParents};
use crate::find::resemblance::resembled_stat;
use crate::lookup::labels_of;

/// The most ancestors that are followed, which also ends a circle of them.
const MOST_ANCESTORS: usize = 16;
/// How many of a file's top-level values are searched for `defaults`. A file with more is a map of warriors.
const MOST_SECTIONS: usize = 500;

/// An entry, and the records that it takes values from, the nearest first. Those may belong to other trees.
pub(crate) struct Lineage<'a> {
    pub entry: Node<'a>,
    pub ancestors: Vec<Node<'a>>,
    /// Whether the entry names a parent that was not found.
    pub is_orphan: bool,
    /// Whether the game may ignore a value that is added to the entry, as its heirs keep theirs under `overrides`.
    is_sealed: bool,
}

impl<'a> Lineage<'a> {
    pub fn alone(entry: Node<'a>) -> Self {
        Self {
            entry,
            ancestors: Vec::new(),
            is_orphan: false,
            is_sealed: false,
        }
    }

    /// The entry with the parents that it and they name.
    pub fn of(entry: Node<'a>, parents: &'a Parents) -> Self {
        let mut lineage = Self::alone(entry);
        if parent_member(entry).is_none() {
            return lineage;
        }
        let mut heir = entry;
        for _ in 0..MOST_ANCESTORS {
            let Some(parent) = parents.parent(heir) else {
                break;
            };
            lineage.ancestors.extend(overrides(heir));
            lineage.ancestors.push(parent);
            lineage.is_sealed = parents.has_overrides();
            heir = parent;
        }
        lineage.is_orphan = lineage.ancestors.is_empty();
        lineage
    }

    pub fn members(&self) -> impl Iterator<Item = Node<'a>> + Clone {
        std::iter::once(self.entry).chain(self.ancestors.iter().copied())
    }

    /// The nearest value at `path` that is not `None` or `null`.
    pub fn at(&self, path: &FieldPath) -> Option<Node<'a>> {
        self.members()
            .filter_map(|member| member.at(path))
            .find(|value| value.optional().is_some())
    }

    /// The path to `value` from whichever member holds it.
    pub fn path_to(&self, value: Node<'a>) -> FieldPath {
        let owner = self.ancestors.iter().find(|ancestor| ancestor.holds(value));
        owner.unwrap_or(&self.entry).path_to(value)
    }

    /// Whether a value at `path` can be added to the entry.
    pub fn has_place_for(&self, path: &FieldPath) -> bool {
        let Some((_, above)) = path.0.split_last() else {
            return false;
        };
        let record = self.entry.at(&FieldPath(above.to_vec()));
        !self.is_sealed && record.is_some_and(|record| record.inner().kind().is_keyed())
    }

    /// Whether the entry may inherit values that were not reached: from one of several parents, or from too far up.
    pub fn is_incomplete(&self) -> bool {
        self.ancestors.len() >= MOST_ANCESTORS || has_several_parents(self.entry)
    }

    /// The key by which the entry inherits, if it does.
    pub fn inherits_by(&self) -> Option<String> {
        let last = *self.ancestors.last()?;
        let member = parent_member(self.entry).unwrap_or(last);
        Some(member.key()?.into_owned())
    }
}

/// What the entries of one file may inherit from.
#[derive(Clone, Copy)]
pub(crate) struct Ancestry<'a> {
    parents: &'a Parents,
    defaults: Option<Defaults<'a>>,
}

#[derive(Clone, Copy)]
struct Defaults<'a> {
    block: Node<'a>,
    /// The map that holds the block, to whose other contents it applies.
    scope: Node<'a>,
}

impl<'a> Ancestry<'a> {
    pub fn new(tree: &'a Tree, parents: &'a Parents) -> Self {
        let root = tree
            .root()
            .map(Node::inner)
            .filter(|root| root.kind().is_keyed());
        let sections = root.into_iter().flat_map(Node::children);
        let scopes = root.into_iter().chain(sections.take(MOST_SECTIONS));
        let defaults = scopes.map(Node::inner).find_map(|scope| {
            let block = scope.children().find(|&member| is_defaults(member))?;
            Some(Defaults { block, scope })
        });
        Self { parents, defaults }
    }

    pub fn lineage(self, entry: Node<'a>) -> Lineage<'a> {
        let mut lineage = Lineage::of(entry, self.parents);
        let defaults = self.defaults.filter(|defaults| defaults.applies_to(entry));
        lineage
            .ancestors
            .extend(defaults.map(|defaults| defaults.block));
        lineage
    }
}

impl Defaults<'_> {
    /// Whether `entry` is of the kind that the block is about, as a wave or the player is not.
    fn applies_to(self, entry: Node) -> bool {
        let is_player = entry
            .key()
            .is_some_and(|key| is_spelled(&key, &["player", "hero"]));
        let is_known =
            |key: &str| self.block.inner().child(key).is_some() || resembled_stat(key).is_some();
        let mut keys = entry.inner().children().filter_map(Node::key);
        self.scope.holds(entry)
            && !entry.holds(self.block)
            && !self.block.holds(entry)
            && !is_player
            && labels_of(entry).next().is_some()
            && keys.any(|key| is_known(&key))
    }
}

/// Whether this is a block of default stats.
fn is_defaults(member: Node) -> bool {
    let key = member.raw_key().unwrap_or_default().trim_matches('"');
    is_spelled(key, &["defaults"]) && member.inner().kind().is_keyed() && has_stats(member)
}
