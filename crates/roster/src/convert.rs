//! Exports a roster as a new RON file or table.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use tiltyard_combat::Warrior;
use tiltyard_combat::formula::FieldPath;
use tiltyard_files::edit::literal::{is_identifier, ron_string};
use tiltyard_files::source::LARGEST_FILE;
use tiltyard_files::spelling::words;
use tiltyard_files::table::{Delimiter, csv_text, opening_cell, text_cell, unmistakable};
use tiltyard_files::tree::cells::is_truth_value;
use tiltyard_files::tree::{Format, Kind, Node};
use tiltyard_files::{Diagnostic, number};
use tiltyard_util::wording::counted;

use crate::file::{Placement, RosterFile};
use crate::find::vocabulary::would_be_taken;
use crate::lineage::{Ancestry, Lineage, RosterParents};
use crate::lookup::is_naming;
use crate::{Field, Roster, intent};

/// Whether an export includes the game-specific fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnFields {
    Carried,
    LeftOut,
}

/// Tiltyard fields that are exported only when the game-specific fields are.
const EXTRAS: [Field; 2] = [Field::Beats, Field::Look];

/// The values of the game-specific fields across a roster.
#[derive(Default)]
struct OwnValues<'a> {
    /// Each field's column header, or its dotted key path.
    titles: Vec<String>,
    /// For each warrior, the values it has, each with its index into `titles`.
    by_warrior: Vec<Vec<(usize, Node<'a>)>>,
}

impl Roster {
    /// The names of the fields that [`OwnFields::LeftOut`] drops.
    pub fn own_field_names(&self) -> Vec<String> {
        let parents = RosterParents::new(&self.inputs);
        let titles = self
            .own_values(OwnFields::Carried, &parents)
            .titles
            .into_iter();
        let extras = self
            .used_fields(OwnFields::Carried)
            .into_iter()
            .filter(|field| EXTRAS.contains(field));
        titles
            .chain(extras.map(|field| field.name().to_owned()))
            .collect()
    }

    /// The roster as a new RON file, readable by a plain serde struct with `Option` fields.
    pub fn to_ron(&self, own: OwnFields) -> String {
        let parents = RosterParents::new(&self.inputs);
        let values = self.own_values(own, &parents);
        let keys = self.unique_titles(values.titles.iter().map(|title| as_key(title)));
        let are_numbers = self.columns_of_numbers(&values);
        let fields = self.used_fields(own);
        let has_options = !keys.is_empty() || fields.len() > Field::REQUIRED.len();
        let mut text = String::from(if has_options {
            "#![enable(implicit_some)]\n[\n"
        } else {
            "[\n"
        });
        for (index, warrior) in self.warriors.iter().enumerate() {
            let warrior = with_all_locks(warrior);
            let ours = fields
                .iter()
                .filter_map(|&field| Some((field.name(), intent::as_ron(&warrior, field)?)));
            let own = values.by_warrior[index].iter().map(|&(column, node)| {
                let number = if are_numbers[column] {
                    self.cell_number(index, node)
                } else {
                    None
                };
                let value = number.map_or_else(|| as_ron(node), |number| number.to_string());
                (keys[column].as_str(), value)
            });
            let fields: Vec<String> = ours
                .chain(own)
                .map(|(key, value)| format!("{key}: {value}"))
                .collect();
            let _ = writeln!(text, "    ({}),", fields.join(", "));
        }
        text + "]\n"
    }

    /// The roster as a table that reads back as the same warriors. Unused optional fields get no column.
    pub fn to_csv(&self, own: OwnFields, delimiter: Delimiter) -> Result<String, Diagnostic> {
        let fields = self.used_fields(own);
        let parents = RosterParents::new(&self.inputs);
        let values = self.own_values(own, &parents);
        // Even an empty cell takes a byte.
        if values.titles.len() * self.warriors.len() > LARGEST_FILE {
            return Err(Diagnostic::new(
                self.origin(),
                format!(
                    "a table with a column for each of its {} would pass the limit of 64 MiB",
                    counted(values.titles.len() as u64, "field")
                ),
                "write it as RON, or leave the game's own fields out",
            ));
        }
        let titles = self.unique_titles(values.titles.iter().cloned());
        let header = fields
            .iter()
            .map(|field| field.name().to_owned())
            .chain(titles.iter().map(|title| text_cell(title)));
        let row = |(index, warrior): (usize, &Warrior)| {
            let warrior = with_all_locks(warrior);
            let ours =
                fields
                    .iter()
                    .map(|&field| match (field, intent::in_words(&warrior, field)) {
                        (Field::Name, Some(text)) => opening_cell(&text),
                        (Field::Group | Field::Beats | Field::Look, Some(text)) => text_cell(&text),
                        (Field::Stat(stat), Some(number))
                            if warrior.dice[stat as usize].is_none()
                                && delimiter != Delimiter::Comma =>
                        {
                            unmistakable(number)
                        }
                        (_, words) => words.unwrap_or_default(),
                    });
            let mut own = vec![String::new(); titles.len()];
            for &(column, node) in &values.by_warrior[index] {
                own[column] = self.as_cell(index, node, delimiter);
            }
            ours.chain(own).collect()
        };
        let rows = self.warriors.iter().enumerate().map(row);
        Ok(csv_text(
            std::iter::once(header.collect()).chain(rows),
            delimiter,
        ))
    }

    fn used_fields(&self, own: OwnFields) -> Vec<Field> {
        let is_carried = |field: &Field| !EXTRAS.contains(field) || own == OwnFields::Carried;
        let is_used = |field: &Field| {
            field.is_required()
                || self
                    .warriors
                    .iter()
                    .any(|warrior| field.is_set(&with_all_locks(warrior)))
        };
        Field::ALL
            .into_iter()
            .filter(is_carried)
            .filter(is_used)
            .collect()
    }

    fn own_values<'a>(&'a self, own: OwnFields, parents: &'a RosterParents) -> OwnValues<'a> {
        let mut all = OwnValues {
            by_warrior: vec![Vec::new(); self.warriors.len()],
            ..OwnValues::default()
        };
        if own == OwnFields::LeftOut {
            return all;
        }
        let mut places: HashMap<String, usize> = HashMap::new();
        for file in &self.files {
            let ancestry = Ancestry::new(&file.tree, parents.of(file));
            for (index, placement) in file.warriors().zip(&file.placements) {
                let is_ours = |node: Node| {
                    Field::ALL
                        .into_iter()
                        .any(|field| placement.slots[field] == Some(node.id))
                };
                let entry = file.tree.node(placement.entry);
                let mut values = Vec::new();
                gather(entry.inner(), "", &is_ours, &mut values);
                if placement.is_heir {
                    gather_inherited(file, placement, &ancestry.lineage(entry), &mut values);
                }
                for (title, node) in values {
                    let place = *places.entry(title).or_insert_with_key(|title| {
                        all.titles.push(title.clone());
                        all.titles.len() - 1
                    });
                    all.by_warrior[index].push((place, node));
                }
                all.by_warrior[index].sort_by_key(|&(place, _)| place);
                all.by_warrior[index].dedup_by_key(|&mut (place, _)| place);
            }
        }
        all
    }

    /// Renames titles so that they are unique and cannot be mistaken for Tiltyard's fields.
    fn unique_titles(&self, titles: impl Iterator<Item = String>) -> Vec<String> {
        let used = self.used_fields(OwnFields::Carried);
        let mut taken = HashSet::new();
        let unique = |title: String| {
            let is_free = Field::named(&title).is_some_and(|field| !used.contains(&field));
            let mut title = if would_be_taken(&title) && !is_free {
                format!("own_{title}")
            } else {
                title
            };
            while !taken.insert(title.clone()) {
                title.push('_');
            }
            title
        };
        titles.map(unique).collect()
    }

    /// Reads a table cell as a number, unless that would lose something, such as a leading zero.
    fn cell_number(&self, warrior: usize, node: Node) -> Option<f64> {
        if node.tree.format != Format::Table || node.raw().contains('\'') {
            return None;
        }
        let text = node.text()?;
        let has_leading_zero =
            text.starts_with('0') && text[1..].starts_with(|c: char| c.is_ascii_digit());
        let number = self.placement(warrior).0.style.marks.read(&text)?;
        (!has_leading_zero && number.abs() < 1e15).then_some(number)
    }

    /// For each title, whether all its values are numeric table cells.
    fn columns_of_numbers(&self, values: &OwnValues) -> Vec<bool> {
        let mut are_numbers = vec![true; values.titles.len()];
        for (warrior, own) in values.by_warrior.iter().enumerate() {
            for &(column, node) in own {
                are_numbers[column] &= self.cell_number(warrior, node).is_some();
            }
        }
        are_numbers
    }

    fn as_cell(&self, warrior: usize, node: Node, delimiter: Delimiter) -> String {
        let number_cell = |number: String| match delimiter {
            Delimiter::Comma => number,
            Delimiter::Semicolon | Delimiter::Tab => unmistakable(number),
        };
        match self.cell_number(warrior, node) {
            Some(number) => number_cell(number.to_string()),
            None if node.kind() == Kind::Number => {
                number_cell(number::split_suffix(node.raw()).0.replace('_', ""))
            }
            None if is_truth_value(node.raw()) => node.raw().to_owned(),
            None => text_cell(&node.label().unwrap_or_else(|| as_ron(node).into())),
        }
    }
}

/// Makes the locks of formulas explicit, since the export writes their results.
fn with_all_locks(warrior: &Warrior) -> Warrior {
    Warrior {
        locked: warrior.all_locks(),
        ..warrior.clone()
    }
}

/// Collects the game-specific values of an entry's ancestors, which come after its own.
fn gather_inherited<'a>(
    file: &RosterFile,
    placement: &Placement,
    lineage: &Lineage<'a>,
    values: &mut Vec<(String, Node<'a>)>,
) {
    let slots = Field::ALL
        .into_iter()
        .filter_map(|field| file.slot(placement, field));
    let mut our_paths: Vec<FieldPath> = slots.map(|slot| lineage.path_to(slot)).collect();
    our_paths.extend(file.style.defaulted.values().cloned());
    for ancestor in &lineage.ancestors {
        let ours: Vec<Node> = our_paths
            .iter()
            .filter_map(|path| ancestor.at(path))
            .collect();
        let is_ours = |node: Node| ours.contains(&node) || is_naming(node);
        gather(ancestor.inner(), "", &is_ours, values);
    }
}

/// Collects each game-specific value in `record` with its key path. A list counts as one value.
fn gather<'a>(
    record: Node<'a>,
    above: &str,
    is_ours: &dyn Fn(Node) -> bool,
    values: &mut Vec<(String, Node<'a>)>,
) {
    for (place, member) in record
        .children()
        .enumerate()
        .filter(|&(_, member)| !is_ours(member))
    {
        let Some(value) = member.optional() else {
            continue;
        };
        let key = record
            .name_of(member)
            .unwrap_or_else(|| place.to_string().into());
        let title = if above.is_empty() {
            key.into_owned()
        } else {
            format!("{above}.{key}")
        };
        let has_fields = value.kind().is_keyed() && value.children().next().is_some();
        let holds_ours = value
            .descendants()
            .any(|within| within.bare_key_span().is_some() && is_ours(within));
        if has_fields || holds_ours {
            gather(value, &title, is_ours, values);
        } else {
            values.push((title, value));
        }
    }
}

fn as_key(title: &str) -> String {
    if is_identifier(title) && !title.starts_with(char::is_uppercase) {
        return title.to_owned();
    }
    let key = words(title).join("_");
    if is_identifier(&key) {
        key
    } else {
        format!("field_{key}")
    }
}

fn as_ron(node: Node) -> String {
    let all =
        |describe: fn(Node) -> String| node.children().map(describe).collect::<Vec<_>>().join(", ");
    match node.kind() {
        _ if node.tree.format == Format::Ron => node.raw().to_owned(),
        Kind::Bool => node.raw().to_owned(),
        Kind::Null => "None".to_owned(),
        Kind::Number if number::literal(node.raw()).is_some() => {
            node.raw().trim_start_matches('+').to_owned()
        }
        kind if kind.is_sequence() => format!("[{}]", all(as_ron)),
        kind if kind.is_keyed() => {
            let member = |member: Node| {
                format!(
                    "{}: {}",
                    ron_string(&member.key().unwrap_or_default()),
                    as_ron(member)
                )
            };
            format!("{{{}}}", all(member))
        }
        _ => ron_string(&node.text().unwrap_or(node.raw().into())),
    }
}
