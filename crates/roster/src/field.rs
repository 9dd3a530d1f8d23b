//! A warrior's fields, and the names that people give them.

use std::ops::{Index, IndexMut};

use tiltyard_combat::{Locks, Stat, Warrior};
use tiltyard_files::spelling::is_spelled;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Field {
    Name,
    Stat(Stat),
    Color,
    Group,
    Target,
    Locked,
    Beats,
    Look,
}

impl Field {
    pub const HEALTH: Self = Self::Stat(Stat::Health);
    pub const DEFENSE: Self = Self::Stat(Stat::Defense);
    pub const OFFENSE: Self = Self::Stat(Stat::Offense);
    pub const REQUIRED: [Self; 4] = [Self::Name, Self::HEALTH, Self::DEFENSE, Self::OFFENSE];
    pub const OPTIONAL: [Self; 6] = [
        Self::Color,
        Self::Group,
        Self::Target,
        Self::Locked,
        Self::Beats,
        Self::Look,
    ];

    /// Every field, in the order they are written.
    pub const ALL: [Self; 10] = [
        Self::Name,
        Self::HEALTH,
        Self::DEFENSE,
        Self::OFFENSE,
        Self::Color,
        Self::Group,
        Self::Target,
        Self::Locked,
        Self::Beats,
        Self::Look,
    ];

    /// Every accepted spelling, the canonical one first.
    pub const fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Name => &["name"],
            Self::Stat(stat) => stat.spellings(),
            Self::Color => &["color", "colour"],
            Self::Group => &["group"],
            Self::Target => &["target"],
            Self::Locked => &["locked"],
            Self::Beats => &["beats"],
            Self::Look => &["look"],
        }
    }

    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

    pub fn is_required(self) -> bool {
        matches!(self, Self::Name | Self::Stat(_))
    }

    pub fn named(written: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|field| is_spelled(written, field.spellings()))
    }

    pub fn stat_named(written: &str) -> Option<Stat> {
        match Self::named(written)? {
            Self::Stat(stat) => Some(stat),
            _ => None,
        }
    }

    /// Whether the warrior has a value in this field.
    pub fn is_set(self, warrior: &Warrior) -> bool {
        match self {
            Self::Name | Self::Stat(_) => true,
            Self::Color => warrior.color.is_some(),
            Self::Group => warrior.group.is_some(),
            Self::Target => warrior.target.is_some(),
            Self::Locked => warrior.locked != Locks::default(),
            Self::Beats => !warrior.beats.is_empty(),
            Self::Look => warrior.look.is_some(),
        }
    }

    fn position(self) -> usize {
        match self {
            Self::Name => 0,
            Self::Stat(stat) => 1 + stat as usize,
            Self::Color => 4,
            Self::Group => 5,
            Self::Target => 6,
            Self::Locked => 7,
            Self::Beats => 8,
            Self::Look => 9,
        }
    }

    /// Whether two warriors hold different values in this field.
    pub fn differs(self, one: &Warrior, other: &Warrior) -> bool {
        match self {
            Self::Name => one.name != other.name,
            Self::Stat(stat) => one.stat(stat) != other.stat(stat),
            Self::Color => one.color != other.color,
            Self::Group => one.group != other.group,
            Self::Target => one.target != other.target,
            Self::Locked => one.locked != other.locked,
            Self::Beats => one.beats != other.beats,
            Self::Look => one.look != other.look,
        }
    }

    /// Gives `to` the value that `from` has in this field.
    pub fn copy(self, from: &Warrior, to: &mut Warrior) {
        match self {
            Self::Name => to.name = from.name.clone(),
            Self::Stat(stat) => to.set_stat(stat, from.stat(stat)),
            Self::Color => to.color = from.color,
            Self::Group => to.group.clone_from(&from.group),
            Self::Target => to.target = from.target,
            Self::Locked => to.locked = from.locked,
            Self::Beats => to.beats.clone_from(&from.beats),
            Self::Look => to.look.clone_from(&from.look),
        }
    }

    /// The fields in which two warriors differ.
    pub fn changed<'a>(one: &'a Warrior, other: &'a Warrior) -> impl Iterator<Item = Self> + 'a {
        Self::ALL
            .into_iter()
            .filter(|field| field.differs(one, other))
    }
}

/// One value for each field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByField<T>([T; Field::ALL.len()]);

impl<T> Index<Field> for ByField<T> {
    type Output = T;

    fn index(&self, field: Field) -> &T {
        &self.0[field.position()]
    }
}

impl<T> IndexMut<Field> for ByField<T> {
    fn index_mut(&mut self, field: Field) -> &mut T {
        &mut self.0[field.position()]
    }
}
