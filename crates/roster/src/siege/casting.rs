//! Resolves the warrior names in a siege against a roster.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use tiltyard_combat::{Line, Name, Squad, Stat, StatBlock, Warrior};
use tiltyard_files::tree::{Node, Tree};
use tiltyard_files::{Diagnostic, Report, quoted};
use tiltyard_util::wording::near_miss;

use super::outline::{Outline, Row};
use super::read::{MONSTER_FIELDS, SIEGE_FIELDS, fields_of};
use super::{SiegeFile, is_ron};

#[derive(Clone, Debug)]
pub struct Casting {
    /// A squad for each row. A row that names an unknown warrior gets health 1.
    pub line: Line,
    /// The heroes, at the siege's level. It is empty if any of them is unknown.
    pub party: Vec<Warrior>,
    /// Each hero's index in the roster.
    pub party_members: Vec<usize>,
    /// The attack power from the file, or else the first hero's offense, which may be 0.
    pub power: Option<u32>,
    /// Whether the hero or any monster is one of the warriors.
    pub uses_roster: bool,
    unknown_heroes: Vec<Name>,
    unknown_monsters: BTreeSet<Name>,
}

impl Outline {
    /// Whether counting the attacks needs stats from a roster.
    pub fn needs_roster(&self) -> bool {
        (self.power.is_none() && !self.party.is_empty())
            || self.rows.iter().any(|row| row.link().is_some())
    }

    pub fn cast(&self, roster: &Arc<Vec<Warrior>>) -> Casting {
        let mut places: HashMap<&Name, usize> = HashMap::new();
        if !self.party.is_empty() || self.needs_roster() {
            places.extend(
                roster
                    .iter()
                    .enumerate()
                    .map(|(place, warrior)| (&warrior.name, place)),
            );
        }
        let mut unknown_monsters = BTreeSet::new();
        let squad = |row: &Row| {
            let member = row.link().and_then(|name| places.get(name).copied());
            if member.is_none() {
                unknown_monsters.extend(row.link().cloned());
            }
            let mut stats =
                member.map_or(StatBlock::whole([1, 0, 0]), |member| roster[member].stats);
            let mut dice = member
                .map(|member| roster[member].dice.clone())
                .unwrap_or_default();
            for stat in Stat::ALL {
                if let Some(own) = row.stat(stat) {
                    stats = stats.with(stat, own.mean);
                    dice[stat as usize].clone_from(&own.dice);
                }
            }
            Squad {
                name: row.name.clone(),
                stats,
                dice,
                count: row.count,
                member,
            }
        };
        let squads: Vec<Squad> = self.rows.iter().map(squad).collect();
        let party_members: Option<Vec<usize>> = self
            .party
            .iter()
            .map(|name| places.get(name).copied())
            .collect();
        let party_members = party_members.unwrap_or_default();
        let party: Vec<Warrior> = party_members
            .iter()
            .map(|&member| self.at_level(&roster[member]))
            .collect();
        let uses_roster = !party.is_empty() || squads.iter().any(|squad| squad.member.is_some());
        let mut line = Line::new(squads, Arc::clone(roster));
        line.together = self.gauntlet.together;
        line.rest = self.gauntlet.rest.unwrap_or(line.rest);
        let waves = self.waves();
        if !waves.is_empty() {
            line.waves = waves.into_iter().map(|wave| wave.rows).collect();
        }
        Casting {
            uses_roster,
            line,
            power: self
                .power
                .or(party.first().map(|hero| hero.stats.offense().rounded())),
            unknown_heroes: self
                .party
                .iter()
                .filter(|name| !places.contains_key(name))
                .cloned()
                .collect(),
            party,
            party_members,
            unknown_monsters,
        }
    }

    /// A hero as it would fight in this siege.
    pub fn at_level(&self, hero: &Warrior) -> Warrior {
        self.gauntlet
            .level
            .map_or_else(|| hero.clone(), |level| hero.at_level(level))
    }
}

impl Casting {
    /// The first hero, whose attacks are counted.
    pub fn hero(&self) -> Option<&Warrior> {
        self.party.first()
    }

    pub fn knows_monsters(&self) -> bool {
        self.unknown_monsters.is_empty()
    }

    /// Reports each name that no warrior has, at its position in `file`. The hero counts only if `needs_hero`.
    pub fn unknown_names(&self, file: &SiegeFile, needs_hero: bool) -> Report {
        let unknown_heroes = if needs_hero {
            &self.unknown_heroes[..]
        } else {
            &[]
        };
        let hero = unknown_heroes
            .iter()
            .map(|name| (name, "choose one of its warriors as the hero"));
        let monsters = self.unknown_monsters.iter().map(|name| {
            (
                name,
                "give this monster a `health`, or name one of its warriors",
            )
        });
        let unknown: Vec<_> = hero.chain(monsters).collect();
        let tree = (!unknown.is_empty() && is_ron(&file.source))
            .then(|| Tree::ron(&file.source).ok())
            .flatten();
        let places = tree.as_ref().map(links).unwrap_or_default();
        let mut report = Report::default();
        for (name, help) in unknown {
            report.add(|| {
                let cause = format!(
                    "no warrior in the roster is named {}",
                    quoted(name.as_str())
                );
                let names = self.line.roster.iter().map(|warrior| warrior.name.as_str());
                let help = near_miss(name.as_str(), names).map_or(help.to_owned(), |near| {
                    format!("did you mean {}?", quoted(near))
                });
                match places.get(name.as_str()) {
                    Some(node) => node.problem(cause, help),
                    None => Diagnostic::new(file.source.path.display(), cause, help),
                }
            });
        }
        report
    }
}

impl SiegeFile {
    /// A diagnostic at the position where the siege first names this warrior.
    pub(crate) fn link_problem(&self, name: &Name, cause: String, help: &str) -> Diagnostic {
        let tree = Tree::ron(&self.source).ok();
        let places = tree.as_ref().map(links).unwrap_or_default();
        match places.get(name.as_str()) {
            Some(node) => node.problem(cause, help),
            None => Diagnostic::new(self.source.path.display(), cause, help),
        }
    }
}

/// The node where each warrior name is first used.
fn links(tree: &Tree) -> HashMap<String, Node<'_>> {
    let mut links = HashMap::new();
    let Some([_, hero, party, .., Some(monsters)]) =
        tree.root().map(|root| fields_of(root, &SIEGE_FIELDS))
    else {
        return links;
    };
    let linked = monsters.children().filter_map(|monster| {
        let [name, health, ..] = fields_of(monster, &MONSTER_FIELDS);
        if health.and_then(Node::optional).is_none() {
            name
        } else {
            None
        }
    });
    let party = party.into_iter().flat_map(|party| party.inner().children());
    for node in hero.into_iter().chain(party).chain(linked).map(Node::inner) {
        if let Some(name) = node.text() {
            links.entry(name.trim().to_owned()).or_insert(node);
        }
    }
    links
}
