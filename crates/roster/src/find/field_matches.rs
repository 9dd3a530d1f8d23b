//! Picks the best candidate for each field, and notes where another is as good.

use tiltyard_files::tree::{Format, Node};

use super::vocabulary::{Fit, Key};
use crate::Field;
use crate::field::ByField;
use crate::lineage::Lineage;

/// A place that may hold one of a warrior's fields: a value in an entry, or a column of a table.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<Place> {
    pub place: Place,
    pub field: Field,
    pub fit: Fit,
    pub key: Key,
    /// Whether it holds the kind of value that the field needs.
    pub is_usable: bool,
    pub nesting: Nesting,
}

/// How deep in its entry a value lies.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nesting {
    pub depth: u8,
    /// The depth, not counting grouping keys such as `stats`.
    pub distance: u8,
    /// How many steps up the entry's lineage it lies.
    pub generation: u8,
    /// A hash of the path, which is cheaper to compare than the path.
    pub route: u64,
}

impl<Place> Candidate<Place> {
    pub fn direct(place: Place, field: Field, fit: Fit) -> Self {
        Self {
            place,
            field,
            fit,
            key: Key::default(),
            is_usable: true,
            nesting: Nesting::default(),
        }
    }

    /// Sort key, lowest best. The warrior's own values come before those of its belongings.
    fn rank(&self) -> (bool, bool, Fit, u8, u8) {
        let Nesting {
            depth, distance, ..
        } = self.nesting;
        let depth = if self.field == Field::Name { depth } else { 0 };
        (!self.is_usable, distance > 0, self.fit, distance, depth)
    }
}

/// What came of comparing the candidates.
pub(crate) struct Ranking<Place> {
    pub hits: ByField<Option<Candidate<Place>>>,
    /// For each field, a second place that is as likely as the best.
    pub rivals: ByField<Option<Place>>,
    /// The current health, where there is one beside the maximum.
    pub current_health: Option<Place>,
    /// For each field, a key that looks like a misspelling of it.
    pub typos: ByField<Option<Place>>,
}

impl<Place: Copy> Default for Ranking<Place> {
    fn default() -> Self {
        Self {
            hits: ByField::default(),
            rivals: ByField::default(),
            current_health: None,
            typos: ByField::default(),
        }
    }
}

impl<Place: Copy> Ranking<Place> {
    /// Where all three stats are there under Tiltyard's own names, those of the `settled` fields have no rivals.
    pub fn of(candidates: &mut Vec<Candidate<Place>>, settled: &[Field]) -> Self {
        let mut ranking = Self::default();
        for typo in candidates.extract_if(.., |candidate| candidate.fit == Fit::Misspelt) {
            ranking.typos[typo.field].get_or_insert(typo.place);
        }
        candidates.sort_by_key(|candidate| (candidate.field, candidate.rank()));
        let is_own = |candidate: &&Candidate<Place>| {
            candidate.key.is_own_stat && candidate.nesting.depth == 0
        };
        let own_stats = candidates.iter().filter(is_own).map(|own| own.field);
        let has_own_stats = own_stats.eq([Field::HEALTH, Field::DEFENSE, Field::OFFENSE]);
        for all in candidates.chunk_by(|one, other| one.field == other.field) {
            let (best, others) = (all[0], &all[1..]);
            if has_own_stats && settled.contains(&best.field) && best.fit != Fit::Maximum {
                ranking.hits[best.field] = all.iter().find(is_own).copied();
                continue;
            }
            // A weapon's damage is as likely to be the offense as the warrior's own attack.
            // And an heir's own value, wherever it lies, may change the one that it inherits.
            let is_rival = |other: &&Candidate<Place>| {
                let is_nearer = other.nesting.generation < best.nesting.generation;
                other.rank() == best.rank()
                    || (other.is_usable && (other.key.is_about_blows || is_nearer))
            };
            ranking.hits[best.field] = Some(best);
            ranking.rivals[best.field] = others.iter().find(is_rival).map(|rival| rival.place);
            if best.fit == Fit::Maximum {
                let mut beside = others
                    .iter()
                    .filter(|other| other.nesting.distance == best.nesting.distance);
                let current = beside.find(|other| other.is_usable && other.fit != Fit::Maximum);
                ranking.current_health = current.map(|current| current.place);
            }
        }
        ranking
    }
}

/// The fields of one entry. A value includes its wrappers, and a name taken from the entry's key is the entry itself.
pub(crate) struct FieldMatches<'a> {
    pub lineage: Lineage<'a>,
    pub best: Ranking<Node<'a>>,
    /// Whether the entry has any key that Tiltyard does not define.
    pub has_own_fields: bool,
}

impl<'a> FieldMatches<'a> {
    pub fn hit(&self, field: Field) -> Option<Candidate<Node<'a>>> {
        self.best.hits[field]
    }

    pub fn has(&self, field: Field) -> bool {
        self.nesting(field).is_some()
    }

    /// Where the field lies, if the entry has a usable one.
    pub(super) fn nesting(&self, field: Field) -> Option<Nesting> {
        let hit = self.best.hits[field].as_ref()?;
        hit.is_usable.then_some(hit.nesting)
    }

    pub(super) fn is_near(&self, field: Field) -> bool {
        self.nesting(field).is_some_and(|at| at.distance == 0)
    }

    pub(super) fn fights(&self) -> bool {
        self.is_near(Field::HEALTH) && self.has(Field::OFFENSE)
    }

    /// Replaces the automatic match for `field` with the user's choice.
    pub(super) fn overrule(&mut self, field: Field, chosen: Option<Node<'a>>) {
        if field == Field::HEALTH && chosen != self.hit(field).map(|hit| hit.place) {
            self.best.current_health = None;
        }
        self.best.hits[field] = chosen.map(|node| Candidate::direct(node, field, Fit::Chosen));
        self.best.rivals[field] = None;
        self.best.typos[field] = None;
    }

    /// Whether the entry has no usable health, but still looks like a warrior.
    pub fn is_suspect(&self) -> bool {
        let has_both_others = self.has(Field::DEFENSE) && self.has(Field::OFFENSE);
        let has_bad_health =
            self.hit(Field::HEALTH).is_some() || self.best.typos[Field::HEALTH].is_some();
        // Godot leaves out any value that equals its script's default.
        let entry = self.lineage.entry;
        let may_have_default = entry.tree.format == Format::Godot
            && entry.tree.root().map(Node::inner) == Some(entry.inner())
            && (self.has(Field::DEFENSE) || self.has(Field::OFFENSE));
        !self.has(Field::HEALTH) && (has_both_others || has_bad_health || may_have_default)
    }
}
