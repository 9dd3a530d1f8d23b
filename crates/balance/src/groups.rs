//! Splits a roster into the groups within which warriors are scored.

use std::collections::HashMap;
use std::ops::Range;

use tiltyard_combat::{Ladder, Name, Rules, Warrior};
use tiltyard_util::wording::{capitalised, counted, decimal, grouped};

use crate::Rivals;

/// The most warriors that are rebalanced together, or written as one matrix.
pub(super) const LARGEST_GROUP: usize = 5_000;

/// Warriors that are compared with each other.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// The group's name. A group formed from a ladder rung is named after it, such as `Level 2`.
    pub name: Option<Name>,
    /// Indices into the roster: any heroes and then the others, each in roster order.
    pub members: Vec<usize>,
    /// How many of the members are heroes. If any are, only heroes against the others count.
    pub hero_count: usize,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Named(Name),
    Rung(Option<u64>),
}

impl Group {
    /// All groups, in order of first appearance. Warriors with no group are grouped by rung.
    /// A roster with heroes is one group.
    pub(super) fn all(
        warriors: &[Warrior],
        ladder: Option<&Ladder>,
        rungs: &[Option<f64>],
    ) -> Vec<Self> {
        let (heroes, monsters): (Vec<usize>, Vec<usize>) =
            (0..warriors.len()).partition(|&index| warriors[index].is_hero);
        if !heroes.is_empty() {
            return vec![Self {
                name: None,
                hero_count: heroes.len(),
                members: [heroes, monsters].concat(),
            }];
        }
        let mut groups = Vec::new();
        let mut places = HashMap::new();
        for (index, (warrior, &rung)) in warriors.iter().zip(rungs).enumerate() {
            let key = match &warrior.group {
                Some(name) => Key::Named(name.clone()),
                None => Key::Rung(rung.map(f64::to_bits)),
            };
            let place = *places.entry(key).or_insert_with(|| {
                groups.push(Self {
                    name: warrior.group.clone().or_else(|| rung_name(ladder?, rung?)),
                    members: Vec::new(),
                    hero_count: 0,
                });
                groups.len() - 1
            });
            groups[place].members.push(index);
        }
        // Groups are looked up by name, so a rung's name must not clash with a named group.
        for group in groups
            .iter_mut()
            .filter(|group| warriors[group.members[0]].group.is_none())
        {
            if let Some(name) = group
                .name
                .as_ref()
                .filter(|&name| places.contains_key(&Key::Named(name.clone())))
            {
                group.name = Name::new(&format!("{name}, ungrouped")).ok();
            }
        }
        groups
    }

    pub fn rivals<'a>(&self, warriors: &'a [Warrior], rules: &'a Rules) -> Rivals<'a> {
        Rivals::new(self.warriors(warriors), rules)
    }

    pub fn warriors<'a>(&self, roster: &'a [Warrior]) -> impl Iterator<Item = &'a Warrior> {
        self.members.iter().map(|&member| &roster[member])
    }

    pub fn heroes(&self) -> &[usize] {
        &self.members[..self.hero_count]
    }

    /// The places of the later members that the one at `place` fights. Together these are every pair once.
    pub(super) fn later_opponents(&self, place: usize) -> Range<usize> {
        match self.hero_count {
            0 => place + 1..self.members.len(),
            heroes if place < heroes => heroes..self.members.len(),
            _ => 0..0,
        }
    }

    /// Splits `ordered`, which has any heroes first, into the rows and the columns of a matrix.
    pub fn axes<'a>(&self, ordered: &'a [usize]) -> [&'a [usize]; 2] {
        match self.hero_count {
            0 => [ordered, ordered],
            heroes => ordered.split_at(heroes).into(),
        }
    }

    pub fn pairs(&self) -> u64 {
        let size = self.members.len() as u64;
        match self.hero_count as u64 {
            0 => size * size.saturating_sub(1) / 2,
            heroes => heroes * (size - heroes),
        }
    }

    pub fn title(&self) -> &str {
        match &self.name {
            Some(name) => name.as_str(),
            None if self.hero_count > 0 => "Heroes against monsters",
            None => "No group",
        }
    }

    /// The group's name for use in a sentence, such as "the group Elite".
    pub fn phrase(&self) -> String {
        match &self.name {
            Some(name) => format!("the group {name}"),
            None if self.hero_count > 0 => "the heroes' duels".to_owned(),
            None => "the ungrouped warriors".to_owned(),
        }
    }

    /// An error message if the group exceeds `LARGEST_GROUP`.
    pub fn oversize(&self) -> Option<String> {
        (self.pairs() > (LARGEST_GROUP * (LARGEST_GROUP - 1) / 2) as u64).then(|| {
            format!(
                "{} are in one group ({}), past the limit of {}",
                counted(self.members.len() as u64, "warrior"),
                self.title(),
                grouped(LARGEST_GROUP as u64)
            )
        })
    }
}

/// A rung's display name: such as `Level 2`, or the group's name in a ladder of groups.
pub(super) fn rung_name(ladder: &Ladder, rung: f64) -> Option<Name> {
    match ladder {
        Ladder::Groups(groups) => groups.get(rung as usize).cloned(),
        Ladder::Formula(rule) => {
            let numbered = |word: &str| Name::new(&format!("{word} {}", decimal(rung))).ok();
            let by_field = rule
                .as_field()
                .and_then(|key| numbered(&capitalised(&key.short())));
            by_field.or_else(|| numbered("Rung"))
        }
    }
}
