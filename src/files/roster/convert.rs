//! A roster as a new RON file or a new table.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use super::Roster;
use super::find::would_be_taken;
use crate::combat::Warrior;
use crate::files::edit::literal::{is_identifier, ron_string};
use crate::files::spelling::words;
use crate::files::table::{Delimiter, csv_text, text_cell, unmistakable};
use crate::files::tree::cells::is_truth_value;
use crate::files::tree::{Format, Kind, Node};
use crate::files::{Field, intent, number};

/// What becomes of the fields that are the game's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OwnFields {
    Carried,
    LeftOut,
}

/// Our own fields that are carried only with the game's.
const EXTRAS: [Field; 2] = [Field::Beats, Field::Look];

/// One of the game's own fields, with its value for each warrior that has it.
struct Column<'a> {
    /// Its header, or its keys with points between them.
    title: String,
    values: HashMap<usize, Node<'a>>,
}

impl Roster {
    /// The names of the fields that are left out with the game's own.
    pub fn own_field_names(&self) -> Vec<String> {
        let columns = self.own_columns(OwnFields::Carried).into_iter();
        let extras = self
            .used_fields(OwnFields::Carried)
            .into_iter()
            .filter(|field| EXTRAS.contains(field));
        columns
            .map(|column| column.title)
            .chain(extras.map(|field| field.name().to_owned()))
            .collect()
    }

    /// A whole new file, which a plain serde struct with `Option` fields reads.
    pub fn to_ron(&self, own: OwnFields) -> String {
        let columns = self.own_columns(own);
        let keys = self.unique_titles(columns.iter().map(|column| as_key(&column.title)));
        let are_numbers: Vec<bool> = columns
            .iter()
            .map(|column| self.holds_numbers(column))
            .collect();
        let fields = self.used_fields(own);
        let has_options = !columns.is_empty() || fields.len() > Field::REQUIRED.len();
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
            let own = (0..columns.len()).filter_map(|column| {
                let node = *columns[column].values.get(&index)?;
                let number = self
                    .cell_number(index, node)
                    .filter(|_| are_numbers[column]);
                Some((
                    keys[column].as_str(),
                    number.map_or_else(|| as_ron(node), |number| number.to_string()),
                ))
            });
            let fields: Vec<String> = ours
                .chain(own)
                .map(|(key, value)| format!("{key}: {value}"))
                .collect();
            let _ = writeln!(text, "    ({}),", fields.join(", "));
        }
        text + "]\n"
    }

    /// A table that opens as the same warriors. Optional fields that none uses get no column.
    pub fn to_csv(&self, own: OwnFields, delimiter: Delimiter) -> String {
        let fields = self.used_fields(own);
        let columns = self.own_columns(own);
        let titles = self.unique_titles(columns.iter().map(|column| column.title.clone()));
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
                        (Field::Name | Field::Group | Field::Beats | Field::Look, Some(text)) => {
                            text_cell(&text)
                        }
                        (_, words) => words.unwrap_or_default(),
                    });
            let own = columns.iter().map(|column| {
                column
                    .values
                    .get(&index)
                    .map(|&node| self.as_cell(index, node))
                    .unwrap_or_default()
            });
            ours.chain(own).collect()
        };
        csv_text(
            std::iter::once(header.collect()).chain(self.warriors.iter().enumerate().map(row)),
            delimiter,
        )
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

    fn own_columns(&self, own: OwnFields) -> Vec<Column<'_>> {
        if own == OwnFields::LeftOut {
            return Vec::new();
        }
        let mut columns: Vec<Column> = Vec::new();
        let mut places: HashMap<String, usize> = HashMap::new();
        for file in &self.files {
            for (index, placement) in file.warriors().zip(&file.placements) {
                let is_ours = |node: Node| {
                    Field::ALL
                        .into_iter()
                        .any(|field| placement.slots[field] == Some(node.id))
                };
                let mut values = Vec::new();
                gather(
                    file.tree.node(placement.entry).inner(),
                    "",
                    &is_ours,
                    &mut values,
                );
                for (title, node) in values {
                    let place = *places.entry(title).or_insert_with_key(|title| {
                        columns.push(Column {
                            title: title.clone(),
                            values: HashMap::new(),
                        });
                        columns.len() - 1
                    });
                    columns[place].values.insert(index, node);
                }
            }
        }
        columns
    }

    /// Titles that differ from each other, and that will not be read in place of one of ours.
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

    /// A table's cell as a number, if it is one that loses nothing by being one.
    fn cell_number(&self, warrior: usize, node: Node) -> Option<f64> {
        let text = node
            .text()
            .filter(|_| node.tree.format == Format::Table && !node.raw().contains('\''))?;
        let has_leading_zero =
            text.starts_with('0') && text[1..].starts_with(|c: char| c.is_ascii_digit());
        let number = self.placement(warrior).0.style.marks.read(&text)?;
        (!has_leading_zero && number.abs() < 1e15).then_some(number)
    }

    fn holds_numbers(&self, column: &Column) -> bool {
        column
            .values
            .iter()
            .all(|(&warrior, &node)| self.cell_number(warrior, node).is_some())
    }

    fn as_cell(&self, warrior: usize, node: Node) -> String {
        match self.cell_number(warrior, node) {
            Some(number) => unmistakable(number.to_string()),
            None if node.kind() == Kind::Number => {
                unmistakable(number::split_suffix(node.raw()).0.replace('_', ""))
            }
            None if is_truth_value(node.raw()) => node.raw().to_owned(),
            None => text_cell(&node.label().unwrap_or_else(|| as_ron(node).into())),
        }
    }
}

/// What was locked by the way that it was written stays locked in a file that has a plain number for it.
fn with_all_locks(warrior: &Warrior) -> Warrior {
    Warrior {
        locked: warrior.all_locks(),
        ..warrior.clone()
    }
}

/// Adds each value within `record` that is not ours, under its keys. A list is one value.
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
        let key = member
            .name_in_path()
            .unwrap_or_else(|| place.to_string().into());
        let title = if above.is_empty() {
            key.into_owned()
        } else {
            format!("{above}.{key}")
        };
        let has_fields = value.kind().is_keyed() && value.children().next().is_some();
        let holds_ours = value
            .descendants()
            .any(|within| within.key_span().is_some() && is_ours(within));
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
