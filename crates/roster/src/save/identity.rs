//! Fresh keys and ids for a new warrior, in the style of those that the file has.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use tiltyard_combat::Name;
use tiltyard_files::spelling::{has_same_letters, is_spelled, words};
use tiltyard_files::tree::{Format, Kind, Node};

use super::list::is_indexed_by_id;
use super::references::References;
use super::tokens::{Old, as_variant};
use crate::find::pair_key;
use crate::{Field, Mapping, Roster};

/// Characters that some system forbids in a file name, or that mark editor backup and temporary files.
pub(super) const NOT_IN_FILE_NAMES: [char; 12] =
    ['/', '\\', ':', '*', '?', '"', '<', '>', '|', '.', '#', '~'];
const IDS: [&str; 7] = ["id", "key", "uid", "uuid", "guid", "identifier", "slug"];
const SERIALS: [&str; 4] = ["no", "nr", "number", "index"];
/// Words that make an id when followed by `number`, as in `card_number` but not `attack_number`.
const CATALOGUES: [&str; 8] = [
    "id", "serial", "entry", "index", "card", "dex", "pokedex", "national",
];
const OWNERS: [&str; 7] = [
    "unit",
    "enemy",
    "monster",
    "mob",
    "creature",
    "character",
    "m",
];

/// An entry's identifiers, by field name: fields such as `id`, and its map key, whose field name is empty.
pub(super) fn identifiers(entry: Node<'_>) -> Vec<(String, Old<'_>)> {
    let mut identifiers = Vec::new();
    if entry.key_span().is_some() {
        identifiers.push((String::new(), Old::KeyOf(entry)));
    } else if let Some(key) = pair_key(entry.inner()) {
        identifiers.push((String::new(), Old::Value(key.inner())));
    } else if let Some(record) = entry
        .sole_member()
        .filter(|&record| is_keyed_by_name(record))
    {
        identifiers.push((String::new(), Old::KeyOf(record)));
    }
    let mut pending = vec![entry.inner()];
    while let Some(record) = pending.pop() {
        // An enum's one key in JSON, or a pair's second half, only wraps the entry.
        let is_wrapper = record.children().nth(1).is_none() || pair_key(record).is_some();
        for member in record.children() {
            let key = member.key().unwrap_or_default();
            let value = member.inner();
            if is_id(&key) && value.label().is_some() {
                identifiers.push((key.into_owned(), Old::Value(value)));
            } else if value.kind().is_keyed()
                && (is_wrapper || matches!(&*key, "meta" | "info" | "identity" | "common"))
            {
                pending.push(value);
            }
        }
    }
    identifiers
}

/// Whether the key repeats the name or the id, as in `- imp: {name: Imp}`. In JSON it is more likely an enum variant.
fn is_keyed_by_name(record: Node) -> bool {
    let key = record.key().unwrap_or_default();
    let mut labels = ["name", "id"]
        .into_iter()
        .filter_map(|field| record.child(field)?.label());
    record.tree.format == Format::Yaml && labels.any(|label| has_same_letters(&label, &key))
}

pub(crate) fn is_id(key: &str) -> bool {
    match &words(key)[..] {
        [] => key == "#",
        [only] => IDS.contains(&only.as_str()) || SERIALS.contains(&only.as_str()),
        [list, last] if last == "number" => {
            OWNERS.contains(&list.as_str()) || CATALOGUES.contains(&list.as_str())
        }
        [owner, last] => OWNERS.contains(&owner.as_str()) && IDS.contains(&last.as_str()),
        _ => false,
    }
}

/// The identifier values in use in a roster, for generating unique new ones.
#[derive(Default)]
pub(super) struct Identities {
    taken: HashMap<String, Taken>,
    /// Numbers that the files may use to refer to a warrior, even a deleted one. New ids avoid them.
    referred_to: HashSet<i64>,
    pub enums: Vec<UniqueEnum>,
}

/// An enum field such as `kind: Newt`, whose value differs for every warrior.
#[derive(Clone)]
pub(super) struct UniqueEnum {
    pub key: String,
    /// Whether each warrior's value is its own name.
    pub follows_name: bool,
}

impl UniqueEnum {
    pub fn value_in<'a>(&self, entry: Node<'a>) -> Option<Node<'a>> {
        entry.inner().child(&self.key).map(Node::inner)
    }
}

#[derive(Default)]
struct Taken {
    values: HashSet<String>,
    highest: i64,
    has_repeats: bool,
    has_text: bool,
    /// Whether some warrior's value is not exactly its name.
    differs_from_name: bool,
}

impl Identities {
    pub fn of(roster: &Roster) -> Self {
        let mut identities = Self::default();
        let mut is_indexed = false;
        for file in &roster.files {
            // Each file of a folder may count from 1.
            let mut in_file = HashSet::new();
            for (name, old) in file.entries().flat_map(identifiers) {
                let taken = identities.taken.entry(name.clone()).or_default();
                taken.insert(old.label());
                taken.has_repeats |= !in_file.insert((name, old.label()));
            }
            let indexed = file.container().filter(|&list| is_indexed_by_id(list));
            // In a list indexed by id, a new entry goes last and its id must equal its index.
            let last_place = indexed.map(|list| list.children().count() as i64 - 1);
            for (warrior, placement) in roster.warriors[file.warriors()]
                .iter()
                .zip(&file.placements)
            {
                for (name, old) in identifiers(file.tree.node(placement.entry)) {
                    let taken = identities.taken.entry(name).or_default();
                    taken.differs_from_name |= old.label() != warrior.name.as_str();
                    taken.highest = taken.highest.max(last_place.unwrap_or(0));
                }
            }
            is_indexed |= indexed.is_some();
        }
        if !is_indexed {
            let numbers = References::find(roster, []).numbers.into_iter();
            identities.referred_to = numbers.map(|(number, _)| number).collect();
        }
        identities.enums = Self::unique_enums(roster);
        identities
    }

    pub fn unique_enums(roster: &Roster) -> Vec<UniqueEnum> {
        /// Fewer warriors than this may all differ in their class by chance.
        const CONVINCING: usize = 4;
        if roster.warriors.len() < 2 {
            return Vec::new();
        }
        let entry = |warrior: usize| {
            let (file, placement) = roster.placement(warrior);
            file.tree.node(placement.entry)
        };
        let (_, first) = roster.placement(0);
        let mut enums = Vec::new();
        for member in entry(0).inner().children() {
            let key = member.key().unwrap_or_default().into_owned();
            let is_enum = match member.inner().kind() {
                Kind::Word => true,
                Kind::Text => {
                    member.tree.format != Format::Ron && is_spelled(&key, &["kind", "type"])
                }
                _ => false,
            };
            let is_ours = Field::ALL
                .into_iter()
                .any(|field| first.slots[field] == Some(member.id));
            if !is_enum || is_ours || key.is_empty() || is_id(&key) {
                continue;
            }
            let mut field = UniqueEnum {
                key,
                follows_name: true,
            };
            let mut seen = HashSet::new();
            let are_all_distinct = roster.warriors.iter().enumerate().all(|(index, warrior)| {
                let Some(value) = field.value_in(entry(index)).and_then(Node::label) else {
                    return false;
                };
                field.follows_name &= has_same_letters(&value, warrior.name.as_str());
                seen.insert(value)
            });
            if are_all_distinct && (field.follows_name || roster.warriors.len() >= CONVINCING) {
                enums.push(field);
            }
        }
        enums
    }

    /// Whether every warrior has exactly its name as this identifier.
    pub fn equals_name(&self, identifier: &str) -> bool {
        self.taken
            .get(identifier)
            .is_some_and(|taken| !taken.differs_from_name)
    }

    /// Whether every value of this identifier is a number, so that the game may need one.
    pub fn is_numeric(&self, identifier: &str) -> bool {
        self.taken
            .get(identifier)
            .is_some_and(|taken| !taken.has_text)
    }

    /// A path beside `template_path` that no file has, for a warrior that gets a file of its own.
    pub fn fresh_path(&mut self, template_path: &Path, template: &Name, name: &Name) -> PathBuf {
        let old = template_path
            .file_prefix()
            .unwrap_or_default()
            .to_string_lossy();
        let stem = restyled(&old, template, name).replace(NOT_IN_FILE_NAMES, "_");
        let taken = self.taken.entry(Mapping::FILE.to_owned()).or_default();
        let candidates =
            (1..).map(|number| sibling(template_path, &numbered(&stem, number, Kind::Text)));
        let mut free = candidates.filter(|path| path.symlink_metadata().is_err());
        free.find(|path| taken.insert(path.display().to_string()))
            .unwrap_or_default()
    }

    /// An unused identifier value for `name`, a copy of the warrior `template`.
    /// A restored warrior keeps its old value, and so does a field whose values were never unique.
    pub fn fresh(&mut self, identifier: &str, old: Old, template: &Name, name: &Name) -> String {
        let taken = self.taken.entry(identifier.to_owned()).or_default();
        let label = old.label();
        if taken.has_repeats || (template == name && taken.insert(label.clone())) {
            return label;
        }
        if label.parse::<i64>().is_ok() {
            let width = if label.starts_with('0') {
                label.len()
            } else {
                0
            };
            let mut number = taken.highest.saturating_add(1);
            while number < i64::MAX && self.referred_to.contains(&number) {
                number += 1;
            }
            let next = format!("{number:0width$}");
            taken.insert(next.clone());
            return next;
        }
        let stem = if old.kind() == Kind::Word {
            as_variant(name.as_str())
        } else if !taken.differs_from_name {
            name.to_string()
        } else {
            restyled(&label, template, name)
        };
        let mut candidates = (1..).map(|number| numbered(&stem, number, old.kind()));
        candidates
            .find(|candidate| taken.insert(candidate.clone()))
            .unwrap_or(stem)
    }
}

/// The file beside `path` that has this stem and the same extensions, as in `.unit.ron`.
pub(super) fn sibling(path: &Path, stem: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let extensions = name.find('.').map_or("", |point| &name[point..]);
    path.with_file_name(format!("{stem}{extensions}"))
}

impl Taken {
    /// Records a value. Returns whether it was new.
    fn insert(&mut self, value: String) -> bool {
        match value.parse() {
            Ok(number) => self.highest = self.highest.max(number),
            Err(_) => self.has_text = true,
        }
        self.values.insert(value)
    }
}

/// Swaps the name inside an id, keeping its style: `mob_cave_bat` for Cave Bat becomes `mob_imp` for Imp.
pub(super) fn restyled(old: &str, template: &Name, name: &Name) -> String {
    if is_uuid(old) {
        return random_uuid();
    }
    let styles: [fn(&str) -> String; 6] = [
        |name| words(name).join("_"),
        |name| words(name).join("-"),
        |name| words(name).concat(),
        |name| words(name).join("_").to_uppercase(),
        as_variant,
        str::to_owned,
    ];
    for style in styles {
        let before = style(template.as_str());
        let after = style(name.as_str());
        if !before.is_empty() && !after.is_empty() && old.contains(&before) {
            return old.replacen(&before, &after, 1);
        }
    }
    old.to_owned()
}

/// The `number`th candidate id. The first is `stem`; then `m007` becomes `m008`, and `imp` becomes `imp_2`.
fn numbered(stem: &str, number: u64, kind: Kind) -> String {
    let letters = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &stem[letters.len()..];
    match digits.parse::<u32>() {
        Ok(last) => format!(
            "{letters}{:0width$}",
            u64::from(last) + number - 1,
            width = digits.len()
        ),
        Err(_) if number == 1 => stem.to_owned(),
        Err(_) if kind == Kind::Word => format!("{stem}{number}"),
        Err(_) => format!("{stem}_{number}"),
    }
}

fn is_uuid(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && text.chars().all(|c| c.is_ascii_hexdigit() || c == '-')
}

/// A random version 4 UUID.
fn random_uuid() -> String {
    let hex = format!("{:032x}", rand::random::<u128>());
    format!(
        "{}-{}-4{}-8{}-{}",
        &hex[..8],
        &hex[8..12],
        &hex[13..16],
        &hex[17..20],
        &hex[20..]
    )
}
