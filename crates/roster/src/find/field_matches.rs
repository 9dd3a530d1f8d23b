//! Picks the best candidate for each field, and notes where another is as good.

use tiltyard_combat::Stat;
use tiltyard_files::tree::{Format, Kind, Node, NodeId};

use super::vocabulary::{Fit, Key, Meaning};
use crate::Field;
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
    /// Whether it lies in a list of labelled items other than `components`, which may be buffs or pickups.
    pub is_listed: bool,
    /// The meaning of the key above it.
    pub parent: Option<Meaning>,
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

    pub(super) fn matches(&self, field: Field) -> bool {
        self.field == field && self.fit < Fit::Misspelt
    }

    /// Whether an heir with these `nearer` values takes this one. It takes only stats that it leaves out.
    pub(super) fn is_inherited_beside(&self, nearer: &[Self]) -> bool {
        let overrides = |near: &Self| match near.fit {
            Fit::Misspelt => near.field == self.field,
            _ => near.nesting.route == self.nesting.route,
        };
        matches!(self.field, Field::Stat(_)) && !nearer.iter().any(overrides)
    }

    /// Sort key, lowest best. The warrior's own values come before those of its belongings.
    fn rank(&self) -> (bool, bool, Fit, u8, u8) {
        let distance = self.nesting.distance;
        let is_name = self.field == Field::Name;
        let depth = if is_name { self.nesting.depth } else { 0 };
        (!self.is_usable, distance > 0, self.fit, distance, depth)
    }
}

/// The candidates for all fields, best first.
pub(crate) struct Ranking<Place>(pub(super) Vec<Candidate<Place>>);

impl<Place: Copy> Ranking<Place> {
    /// Where all three stats are there under Tiltyard's own names, only a maximum contests a `settled` field.
    pub(super) fn new(mut candidates: Vec<Candidate<Place>>, settled: &[Field]) -> Self {
        let is_own = |it: &Candidate<Place>| it.key.is_own_stat && it.nesting.depth == 0;
        if candidates.iter().filter(|it| is_own(it)).count() == Stat::ALL.len() {
            candidates
                .retain(|it| is_own(it) || it.fit == Fit::Maximum || !settled.contains(&it.field));
        }
        candidates.sort_by_key(Candidate::rank);
        Self(candidates)
    }

    /// The candidates for `field`, including those that only resemble it.
    fn of(&self, field: Field) -> impl Iterator<Item = &Candidate<Place>> {
        self.0.iter().filter(move |it| it.field == field)
    }

    fn matches(&self, field: Field) -> impl Iterator<Item = &Candidate<Place>> {
        self.0.iter().filter(move |it| it.matches(field))
    }

    pub fn hit(&self, field: Field) -> Option<&Candidate<Place>> {
        self.matches(field).next()
    }

    /// Whether one of the entry's own values is or resembles `field`.
    pub(super) fn has_like(&self, field: Field) -> bool {
        self.of(field).any(|it| it.nesting.distance == 0)
    }

    /// A second place that is as likely as the best.
    pub fn rival(&self, field: Field) -> Option<Place> {
        let mut others = self.matches(field);
        let best = others.next()?;
        // A weapon's damage is as likely to be the offense as the warrior's own attack.
        // And an heir's own value, wherever it lies, may change the one that it inherits.
        let rival = others.find(|other| {
            let is_nearer = other.nesting.generation < best.nesting.generation;
            let is_blow = other.key.is_about_blows && other.fit != Fit::Current;
            other.rank() == best.rank() || (other.is_usable && (is_blow || is_nearer))
        })?;
        Some(rival.place)
    }

    /// A key that looks like a misspelling of `field`.
    pub fn typo(&self, field: Field) -> Option<Place> {
        let mut typos = self.of(field).filter(|it| it.fit == Fit::Misspelt);
        Some(typos.find(|it| it.nesting.distance == 0)?.place)
    }

    /// The current health, where there is one beside the maximum.
    pub(super) fn current_health(&self) -> Option<Place> {
        let best = self.hit(Field::HEALTH)?;
        if best.fit != Fit::Maximum {
            return None;
        }
        let current = self.matches(Field::HEALTH).find(|it| {
            let is_beside = it.nesting.distance == best.nesting.distance;
            is_beside && it.is_usable && it.fit != Fit::Maximum
        })?;
        Some(current.place)
    }
}

/// The fields of one entry. A value includes its wrappers, and a name taken from the entry's key is the entry itself.
pub(crate) struct FieldMatches<'a> {
    pub lineage: Lineage<'a>,
    pub best: Ranking<Node<'a>>,
    pub current_health: Option<Node<'a>>,
    /// Whether the entry has any key that Tiltyard does not define.
    pub has_own_fields: bool,
}

impl<'a> FieldMatches<'a> {
    pub fn hit(&self, field: Field) -> Option<&Candidate<Node<'a>>> {
        self.best.hit(field)
    }

    pub fn has(&self, field: Field) -> bool {
        self.nesting(field).is_some()
    }

    /// Where the field lies, if the entry has a usable one.
    pub(super) fn nesting(&self, field: Field) -> Option<Nesting> {
        let hit = self.hit(field)?;
        hit.is_usable.then_some(hit.nesting)
    }

    pub(super) fn is_near(&self, field: Field) -> bool {
        self.nesting(field).is_some_and(|at| at.distance == 0)
    }

    /// Whether it has a field for its name, and is not just named after its key, its variant or its file.
    pub(super) fn has_own_name(&self) -> bool {
        let name = self
            .hit(Field::Name)
            .filter(|hit| hit.place != self.lineage.entry);
        name.is_some_and(|hit| hit.fit != Fit::Key && hit.nesting.depth == 0 && hit.is_usable)
    }

    /// Whether its name is that of one warrior. One far above the health is more likely that of a collection.
    pub(super) fn is_named_item(&self) -> bool {
        let is_item = match self.nesting(Field::HEALTH) {
            Some(health) => health.distance <= 1,
            None => self.lineage.entry.key_span().is_none(),
        };
        is_item && self.has_own_name()
    }

    /// A map may have a warrior named `fighter`, so a health below such a key proves little without a name.
    pub(super) fn has_own_health(&self) -> bool {
        let health = self.nesting(Field::HEALTH);
        health.is_some_and(|at| at.depth == 0 || (at.distance == 0 && self.has_own_name()))
    }

    /// Whether it is a warrior, whatever lists it holds.
    pub(super) fn is_certain(&self) -> bool {
        let is_item = self.lineage.entry.key_span().is_none() && self.is_near(Field::HEALTH);
        (is_item || self.has_own_health()) && self.is_armed()
    }

    /// Whether it or its weapon has an offense. One that lies deeper may be that of another warrior.
    pub(super) fn is_armed(&self) -> bool {
        let offense = self.nesting(Field::OFFENSE);
        offense.is_some_and(|at| at.distance <= 1)
    }

    /// Whether a key is meant for `field`, though it may be misspelt or hold the wrong kind of value.
    pub(super) fn means(&self, field: Field) -> bool {
        self.hit(field).is_some() || self.best.typo(field).is_some()
    }

    /// Replaces the automatic match for `field` with the user's choice.
    pub(super) fn overrule(&mut self, field: Field, chosen: Option<Node<'a>>) {
        if field == Field::HEALTH && chosen != self.hit(field).map(|hit| hit.place) {
            self.current_health = None;
        }
        self.best.0.retain(|it| it.field != field);
        let chosen = chosen.map(|node| Candidate::direct(node, field, Fit::Chosen));
        self.best.0.extend(chosen);
    }

    pub fn evidence(&self) -> Evidence {
        let entry = self.lineage.entry;
        let hints_at = |field| self.best.of(field).next().is_some();
        // Godot leaves out any value that equals its script's default.
        let may_have_default = entry.tree.format == Format::Godot && entry.id == NodeId::ROOT;
        match Stat::ALL.map(|stat| self.has(Field::Stat(stat))) {
            [true, ..] if hints_at(Field::OFFENSE) => Evidence::Fighter,
            [true, ..] => Evidence::Health,
            [_, true, true] => Evidence::Suspect,
            [_, true, _] | [_, _, true] if may_have_default => Evidence::Suspect,
            _ if self.means(Field::HEALTH) => Evidence::Suspect,
            _ if hints_at(Field::OFFENSE) && hints_at(Field::HEALTH) => Evidence::Lookalike,
            _ if hints_at(Field::OFFENSE) || hints_at(Field::HEALTH) => Evidence::Hint,
            _ if entry.inner().kind().is_keyed() => Evidence::Record,
            _ if entry.kind() == Kind::Tuple && entry.children().nth(2).is_some() => {
                Evidence::Record
            }
            _ => Evidence::Nothing,
        }
    }
}

/// How much an entry looks like a warrior, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    Nothing,
    /// It has fields, if only by position.
    Record,
    /// One of them is named like a health or an offense.
    Hint,
    /// It has one of each.
    Lookalike,
    /// It has no usable health, but is surely meant as a warrior.
    Suspect,
    Health,
    /// It has a health, and a field that is or may be an offense.
    Fighter,
}
