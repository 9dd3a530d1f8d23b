//! What was found while reading a roster, for the user to review and change.

use std::collections::{BTreeMap, HashMap, HashSet};

use tiltyard_combat::formula::FieldPath;
use tiltyard_combat::{Rules, Stat, StatValue};
use tiltyard_files::CodePage;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::Node;

use crate::amount::{Structure, amount, as_shown, is_blank};
use crate::find::resemblance::resembled_stat;
use crate::lineage::{Lineage, parent_member};
use crate::lookup::Table;
use crate::{Field, Mapping, Question};

/// How many entries are sampled for fields. Later ones seldom add any.
pub(crate) const ENTRIES_SAMPLED: usize = 200;
const MOST_FIELDS: usize = 300;
/// How many of a nested list's values, and of its records, are sampled.
const MOST_ITEMS: usize = 12;
pub(crate) const MOST_RECORDS: usize = 4;
const MOST_SAMPLES: usize = 3;
const LONGEST_SAMPLE: usize = 24;

#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// Whether it is RON as Tiltyard itself writes it, with nothing to explain.
    pub is_plain: bool,
    /// The lists or sheets to choose from, each with its number of entries that have a health.
    pub lists: Vec<(String, usize)>,
    pub list: Option<String>,
    /// The fields or columns to choose from.
    pub fields: Vec<SampledField>,
    places: HashMap<String, usize>,
    pub(crate) entries_sampled: usize,
    /// What each field was read from, where that is the same for all warriors.
    pub used: BTreeMap<Field, String>,
    pub encoding: Option<CodePage>,
    /// What was found by name, as a mapping that would make it explicit.
    pub found: Mapping,
    /// The rules of the game's engine, if Tiltyard knows that engine and there is no project.
    pub engine_rules: Option<Rules>,
    /// What only the user can say.
    pub questions: Vec<Question>,
    /// The likeliest answers, and any other choices that would fix errors.
    pub settling: Mapping,
    /// The fields whose chosen source is invalid.
    pub badly_chosen: Vec<Field>,
}

/// One field of the sampled entries.
#[derive(Clone, Debug, Default)]
pub struct SampledField {
    /// Its path, or its column's title.
    pub path: String,
    pub(crate) in_formula: String,
    pub samples: Vec<String>,
    /// How many of the entries have a number in it, and have one above 0.
    numbers: usize,
    pub(crate) positives: usize,
    pub(crate) has_negatives: bool,
    /// Whether a value is dice, or is tagged as in `Damage(…)`.
    pub(crate) looks_like_damage: bool,
    values: HashSet<String>,
    /// Whether it is a value of another table's item, which the entry names.
    pub(crate) is_looked_up: bool,
    /// The numbers of the entries that have it, in order.
    entries: Vec<usize>,
}

impl SampledField {
    /// How many of the entries have it.
    pub(crate) fn count(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn is_numeric(&self) -> bool {
        2 * self.numbers > self.count()
    }

    pub(crate) fn is_mostly_words(&self) -> bool {
        2 * self.numbers < self.count()
    }

    /// Whether some entry has it that has none of the `others`.
    pub(crate) fn fills_gap_in(&self, others: &[&Self]) -> bool {
        let is_gap = |entry| others.iter().all(|other| !other.entries.contains(entry));
        self.entries.iter().any(is_gap)
    }

    pub(crate) fn distinct(&self) -> usize {
        self.values.len()
    }

    /// The last key of its path.
    pub(crate) fn key(&self) -> &str {
        self.in_formula.rsplit('.').next().unwrap_or_default()
    }

    /// Its path without the last key.
    pub(crate) fn above(&self) -> &str {
        self.in_formula
            .rsplit_once('.')
            .map_or("", |(above, _)| above)
    }

    pub(crate) fn is_id(&self) -> bool {
        let key = self.key();
        crate::save::is_id(key) || key.starts_with("m_") || ["fileID", "type"].contains(&key)
    }
}

impl Survey {
    /// Whether reading failed because the user must make a choice.
    pub fn needs_choices(&self) -> bool {
        self.settling != Mapping::default()
    }

    /// Notes an entry's fields, with those that it inherits, and those that it points at in `tables`.
    pub(crate) fn sample<'t, 'a: 't>(
        &mut self,
        lineage: &Lineage,
        tables: impl Iterator<Item = &'t Table<'a>> + Clone,
        marks: DecimalMarks,
    ) {
        self.entries_sampled += 1;
        let mut pointers = Vec::new();
        for member in lineage.members() {
            self.sample_values(member, marks);
            pointers.extend(pointers_of(member));
        }
        for pointer in pointers {
            let path = lineage.path_to(pointer);
            for table in tables.clone() {
                self.sample_lookup(&path, pointer, table);
            }
        }
    }

    fn sample_values(&mut self, entry: Node, marks: DecimalMarks) {
        if entry.tree.header.is_some() {
            for cell in entry.children() {
                if let Some(title) = cell.key() {
                    self.note(
                        title.to_string(),
                        FieldPath::of_key(title).to_string(),
                        cell,
                        marks,
                    );
                }
            }
            return;
        }
        // Paths leave out the key of `- imp: …`, so that one answer serves every entry.
        let record = entry
            .sole_member()
            .filter(|member| member.kind().is_keyed());
        let entry = record.unwrap_or(entry);
        let mut pending = vec![entry];
        let mut room = MOST_FIELDS;
        while room > 0
            && let Some(node) = pending.pop()
        {
            room -= 1;
            let value = node.inner();
            if node != entry && (amount(value, marks).is_some() || !value.kind().is_container()) {
                let path = entry.path_to(node).to_string();
                self.note(path.clone(), path, node, marks);
            }
            let holds_records = value
                .children()
                .any(|child| child.kind().is_keyed() && value.name_of(child).is_none());
            let most = match (value.kind().is_keyed(), holds_records) {
                (true, _) => MOST_FIELDS,
                (false, true) => MOST_RECORDS,
                (false, false) => MOST_ITEMS,
            };
            let children: Vec<Node> = value.children().take(most).collect();
            pending.extend(children.into_iter().rev());
        }
    }

    /// Notes the numbers of the item that `pointer` names, if `table` has it. `path` leads to the pointer.
    fn sample_lookup(&mut self, path: &FieldPath, pointer: Node, table: &Table) {
        let marks = DecimalMarks::default();
        let Some(item) = pointer.inner().label().and_then(|label| table.item(&label)) else {
            return;
        };
        let table = FieldPath::of_key(&*table.name);
        let numbers = item
            .members()
            .flat_map(Node::descendants)
            .filter(|&value| value.key_span().is_some() && amount(value, marks).is_some());
        for number in numbers.take(MOST_ITEMS) {
            let path = format!("{table}[{path}].{}", item.path_to(number));
            self.note(path.clone(), path.clone(), number, marks);
            if let Some(&place) = self.places.get(&path) {
                self.fields[place].is_looked_up = true;
            }
        }
    }

    fn note(&mut self, path: String, in_formula: String, node: Node, marks: DecimalMarks) {
        let Some(value) = node.optional().filter(|&value| !is_blank(value)) else {
            return;
        };
        if self.fields.len() >= MOST_FIELDS && !self.places.contains_key(&path) {
            return;
        }
        let place = *self.places.entry(path.clone()).or_insert(self.fields.len());
        if place == self.fields.len() {
            self.fields.push(SampledField {
                path,
                in_formula,
                ..SampledField::default()
            });
        }
        let field = &mut self.fields[place];
        // A value that the entry overrides is not counted too.
        if field.entries.last() == Some(&self.entries_sampled) {
            return;
        }
        field.entries.push(self.entries_sampled);
        let text = value.label().unwrap_or_else(|| as_shown(value));
        // A cell such as `0/2` holds numbers too, once a part is chosen.
        let number = amount(value, marks)
            .map(|amount| amount.value())
            .or_else(|| tiltyard_files::decimal(text.split_once(['/', '('])?.0));
        field.numbers += usize::from(number.is_some());
        field.positives += usize::from(number.is_some_and(|number| number > 0.0));
        field.has_negatives |= number.is_some_and(|number| number < 0.0);
        field.looks_like_damage |= (text.contains('d') && StatValue::of_dice(&text).is_some())
            || matches!(Structure::of(value), Some(Structure::Dice { .. }))
            || node.tag().and_then(resembled_stat) == Some(Stat::Offense);
        let sample: String = text
            .chars()
            .filter(|c| !c.is_control())
            .take(LONGEST_SAMPLE)
            .collect();
        if field.samples.len() < MOST_SAMPLES {
            field.samples.push(sample.clone());
        }
        field.values.insert(sample);
    }

    /// Whether the field is a part of a value that is read whole, as `sides` is of `(count: 2, sides: 6)`.
    pub(crate) fn is_part(&self, field: &SampledField) -> bool {
        self.places.contains_key(field.above())
    }

    /// The field with this path or title.
    pub(crate) fn field(&self, path: &str) -> Option<&SampledField> {
        self.places.get(path).map(|&place| &self.fields[place])
    }

    /// Whether the field at `path` is no likely stat whatever its name, since most entries have no number there.
    pub(crate) fn is_mostly_lacking(&self, path: &str) -> bool {
        self.field(path)
            .is_some_and(|field| 2 * field.numbers < self.entries_sampled)
    }

    /// A field's path or a column's title, as a formula would write it.
    pub(crate) fn in_formula(&self, path: &str) -> String {
        self.field(path)
            .map_or(path, |field| &field.in_formula)
            .to_owned()
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| field.path.as_str())
    }

    /// The paths, formatted as a list for a help text.
    pub(crate) fn path_list(&self) -> String {
        tiltyard_util::wording::listed(self.paths().map(tiltyard_files::quoted), 30)
    }
}

/// The values of an entry that may name an item of a table, as `weapon: "axe"` and `weapons: ["axe"]` do.
fn pointers_of(entry: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let parent = parent_member(entry);
    let is_own_label = |member: Node| {
        let key = member.key().unwrap_or_default();
        key == "name" || crate::save::is_id(&key)
    };
    let members = entry.inner().children().take(MOST_FIELDS);
    let members = members.filter(move |&member| Some(member) != parent && !is_own_label(member));
    let values = members.flat_map(|member| {
        let within = member.inner().children().take(MOST_RECORDS);
        std::iter::once(member).chain(within)
    });
    values.filter(|&value| {
        value.inner().label().is_some() && amount(value, DecimalMarks::default()).is_none()
    })
}
