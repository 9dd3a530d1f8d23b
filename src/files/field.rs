//! A warrior's fields, and the names that people give them.

use crate::combat::{Stat, Warrior};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Field {
    Name,
    Stat(Stat),
    Color,
    Group,
    Target,
    Locked,
}

impl Field {
    /// In the order they are written.
    pub const ALL: [Self; 8] = [
        Self::Name,
        Self::Stat(Stat::Health),
        Self::Stat(Stat::Defense),
        Self::Stat(Stat::Offense),
        Self::Color,
        Self::Group,
        Self::Target,
        Self::Locked,
    ];

    /// Every accepted spelling, our own first.
    pub fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Name => &["name"],
            Self::Stat(Stat::Health) => &["health", "hp", "hit_points", "max_hp"],
            Self::Stat(Stat::Defense) => &["defense", "def", "defence", "armor", "armour"],
            Self::Stat(Stat::Offense) => &["offense", "attack", "atk", "off", "offence", "power"],
            Self::Color => &["color", "colour"],
            Self::Group => &["group"],
            Self::Target => &["target"],
            Self::Locked => &["locked"],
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

    /// Whether two warriors hold different values in this field.
    pub fn differs(self, one: &Warrior, other: &Warrior) -> bool {
        match self {
            Self::Name => one.name != other.name,
            Self::Stat(stat) => one.stats.get(stat) != other.stats.get(stat),
            Self::Color => one.color != other.color,
            Self::Group => one.group != other.group,
            Self::Target => one.target != other.target,
            Self::Locked => one.locked != other.locked,
        }
    }

    /// Gives `to` the value that `from` has in this field.
    pub fn copy(self, from: &Warrior, to: &mut Warrior) {
        match self {
            Self::Name => to.name = from.name.clone(),
            Self::Stat(stat) => to.stats = to.stats.with(stat, from.stats.get(stat)),
            Self::Color => to.color = from.color,
            Self::Group => to.group.clone_from(&from.group),
            Self::Target => to.target = from.target,
            Self::Locked => to.locked = from.locked,
        }
    }

    /// The fields in which two warriors differ.
    pub fn changed<'a>(one: &'a Warrior, other: &'a Warrior) -> impl Iterator<Item = Self> + 'a {
        Self::ALL
            .into_iter()
            .filter(|field| field.differs(one, other))
    }
}

/// Whether `written` is one of `spellings`, whatever its case, spaces and punctuation.
pub(super) fn is_spelled(written: &str, spellings: &[&str]) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars()
            .filter(|c| !matches!(c, '_' | '-' | '.' | ':') && !c.is_whitespace())
            .map(|c| c.to_ascii_lowercase())
    }
    spellings
        .iter()
        .any(|spelling| letters(spelling).eq(letters(written)))
}
