//! What was found while reading a roster, for the user to review and change.

use std::collections::{BTreeMap, HashMap, HashSet};

use tiltyard_combat::Rules;
use tiltyard_combat::formula::FieldPath;
use tiltyard_files::CodePage;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::Node;

use crate::amount::{amount, is_blank_cell};
use crate::{Field, Mapping, Question, lookup};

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
    /// How many of the entries have it, have a number in it, and have one above 0.
    pub(crate) count: usize,
    numbers: usize,
    pub(crate) positives: usize,
    pub(crate) has_negatives: bool,
    values: HashSet<String>,
}

impl SampledField {
    pub(crate) fn is_numeric(&self) -> bool {
        2 * self.numbers > self.count
    }

    pub(crate) fn distinct(&self) -> usize {
        self.values.len()
    }

    /// The last key of its path.
    pub(crate) fn key(&self) -> &str {
        self.in_formula.rsplit('.').next().unwrap_or_default()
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

    pub(crate) fn sample(&mut self, entry: Node, marks: DecimalMarks) {
        self.entries_sampled += 1;
        if entry.tree.header.is_some() {
            for cell in entry.children().filter(|&cell| !is_blank_cell(cell)) {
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

    /// Notes the numbers that `entry` points at in other `tables` of its file, as with a weapon's name.
    pub(crate) fn sample_lookups(&mut self, entry: Node, tables: &[Node]) {
        for member in entry.inner().children().take(MOST_FIELDS).filter(|member| {
            !member
                .key()
                .is_some_and(|key| key == "name" || crate::save::is_id(&key))
        }) {
            let Some(name) = member
                .inner()
                .label()
                .filter(|_| amount(member, DecimalMarks::default()).is_none())
            else {
                continue;
            };
            for (table, item) in tables
                .iter()
                .filter_map(|&table| Some((table, lookup::item_named(table, &name)?)))
            {
                for number in item
                    .inner()
                    .children()
                    .take(MOST_ITEMS)
                    .filter(|&value| amount(value, DecimalMarks::default()).is_some())
                {
                    let table = FieldPath::of_key(table.key().unwrap_or_default());
                    let path = format!(
                        "{table}[{}].{}",
                        entry.path_to(member),
                        item.path_to(number)
                    );
                    self.note(path.clone(), path, number, DecimalMarks::default());
                }
            }
        }
    }

    fn note(&mut self, path: String, in_formula: String, node: Node, marks: DecimalMarks) {
        let Some(value) = node.optional() else {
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
        let text = value.label().unwrap_or(value.raw().into());
        // A cell such as `0/2` holds numbers too, once a part is chosen.
        let number = amount(value, marks)
            .map(|amount| amount.value())
            .or_else(|| tiltyard_files::decimal(text.split_once(['/', '('])?.0));
        field.count += 1;
        field.numbers += usize::from(number.is_some());
        field.positives += usize::from(number.is_some_and(|number| number > 0.0));
        field.has_negatives |= number.is_some_and(|number| number < 0.0);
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

    /// A field's path or a column's title, as a formula would write it.
    pub(crate) fn in_formula(&self, path: &str) -> String {
        self.places
            .get(path)
            .map_or(path, |&place| &self.fields[place].in_formula)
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
