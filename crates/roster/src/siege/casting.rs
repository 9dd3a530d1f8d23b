//! Resolves the warrior names in a siege against a roster.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use tiltyard_combat::{Line, Name, Squad, Stats, Warrior};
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
    /// The hero's index in the roster.
    pub hero: Option<usize>,
    /// The attack power from the file, or else the hero's offense, which may be 0.
    pub power: Option<u32>,
    /// Whether the hero or any monster is one of the warriors.
    pub uses_roster: bool,
    unknown_hero: Option<Name>,
    unknown_monsters: BTreeSet<Name>,
}

impl Outline {
    /// Whether counting the attacks needs stats from a roster.
    pub fn needs_roster(&self) -> bool {
        (self.power.is_none() && self.hero.is_some())
            || self.rows.iter().any(|row| row.link().is_some())
    }

    pub fn cast(&self, roster: &Arc<Vec<Warrior>>) -> Casting {
        let mut places: HashMap<&Name, usize> = HashMap::new();
        if self.hero.is_some() || self.needs_roster() {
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
            let usual = member.map_or(Stats::clamped([1, 0, 0]), |member| roster[member].stats);
            Squad {
                name: row.name.clone(),
                stats: Stats::clamped([
                    row.health.unwrap_or(usual.health()),
                    row.defense.unwrap_or(usual.defense()),
                    row.offense.unwrap_or(usual.offense()),
                ]),
                count: row.count,
                member,
            }
        };
        let squads: Vec<Squad> = self.rows.iter().map(squad).collect();
        let hero = self
            .hero
            .as_ref()
            .and_then(|name| places.get(name).copied());
        Casting {
            uses_roster: hero.is_some() || squads.iter().any(|squad| squad.member.is_some()),
            line: Line {
                squads,
                roster: Arc::clone(roster),
            },
            hero,
            power: self.power.or(hero.map(|hero| roster[hero].stats.offense())),
            unknown_hero: if hero.is_none() {
                self.hero.clone()
            } else {
                None
            },
            unknown_monsters,
        }
    }
}

impl Casting {
    pub fn hero(&self) -> Option<&Warrior> {
        self.hero.map(|hero| &self.line.roster[hero])
    }

    pub fn knows_monsters(&self) -> bool {
        self.unknown_monsters.is_empty()
    }

    /// Reports each name that no warrior has, at its position in `file`. The hero counts only if `needs_hero`.
    pub fn unknown_names(&self, file: &SiegeFile, needs_hero: bool) -> Report {
        let unknown_hero = if needs_hero {
            self.unknown_hero.as_ref()
        } else {
            None
        };
        let hero = unknown_hero
            .into_iter()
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
    let Some([_, hero, Some(monsters)]) = tree.root().map(|root| fields_of(root, &SIEGE_FIELDS))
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
    for node in hero.into_iter().chain(linked).map(Node::inner) {
        if let Some(name) = node.text() {
            links.entry(name.trim().to_owned()).or_insert(node);
        }
    }
    links
}
