//! Collects an entry's values into its warrior, for rules to read and the editor to change.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use tiltyard_combat::formula::{FieldPath, LARGEST_NUMBER, Step, Value};
use tiltyard_combat::{FieldKey, FieldValue, Stat, Warrior};
use tiltyard_files::number::Amount;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::{Format, Node};

use super::entries::FileReader;
use crate::amount::{self, amount, formula_value};
use crate::field::ByField;
use crate::file::{NameFrom, Placement};
use crate::find::FieldMatches;
use crate::save::is_id;
use crate::{Field, rpg_maker};

/// The most values kept per warrior. The shallowest win, so a long nested list cannot crowd out a speed.
const MOST_VALUES: usize = 256;
/// The same for a hero, who may have a table of stats for every level.
const MOST_HERO_VALUES: usize = 2_048;

/// Interns field paths, so that all warriors share one key for each.
pub(super) struct Paths(Vec<KnownPath>);

struct KnownPath {
    key: FieldKey,
    is_id: bool,
    by_name: HashMap<String, usize>,
    by_place: HashMap<usize, usize>,
}

impl Default for Paths {
    fn default() -> Self {
        Self(vec![KnownPath::new(FieldPath::default())])
    }
}

impl KnownPath {
    fn new(path: FieldPath) -> Self {
        Self {
            is_id: matches!(path.0.last(), Some(Step::Key(key)) if is_id(key)),
            key: FieldKey::new(path),
            by_name: HashMap::new(),
            by_place: HashMap::new(),
        }
    }
}

/// A value waiting in the breadth-first queue.
struct Pending<'a> {
    node: Node<'a>,
    path: usize,
    /// Whether it is part of a range or dice, which is never edited.
    is_within_amount: bool,
}

impl<'a> FileReader<'_, '_, 'a> {
    /// `sources` are the values that the name and the stats were read from, which may be an ancestor's.
    pub(super) fn add_game_fields(
        &mut self,
        warrior: &mut Warrior,
        field_matches: &FieldMatches<'a>,
        placement: &Placement,
        mut sources: ByField<Option<Node<'a>>>,
    ) {
        let lineage = &field_matches.lineage;
        let entry = lineage.entry;
        let marks = self.style.marks;
        // In Tiltyard's own plain lists, rules find every field by its usual names.
        let is_plain = self.file.list.as_ref().is_some_and(|list| list.is_plain);
        if is_plain && !field_matches.has_own_fields && warrior.fixed.stats().next().is_none() {
            return;
        }
        for field in Field::OPTIONAL {
            sources[field] = placement.slots[field].map(|id| entry.tree.node(id));
        }
        sources[Field::Name].take_if(|_| placement.name_from != NameFrom::Slot);
        for stat in warrior.fixed.stats() {
            sources[Field::Stat(stat)] = None;
        }
        let full_health = field_matches.current_health.filter(|&current| {
            amount::stat(current, Stat::Health, marks)
                .is_ok_and(|current| current == warrior.stat(Stat::Health))
        });
        let read_as = |value: Node| {
            let is_value =
                |source: Option<Node>| source.is_some_and(|source| source.inner() == value.inner());
            let field = Field::ALL
                .into_iter()
                .find(|&field| is_value(sources[field]));
            is_value(full_health).then_some(Field::HEALTH).or(field)
        };
        let most = if warrior.is_hero {
            MOST_HERO_VALUES
        } else {
            MOST_VALUES
        };
        let paths = &mut self.reader.paths;
        // In `- imp: {name: Imp, …}`, the key differs for each warrior, and so is no part of a field's name.
        let is_record =
            |member: &Node| member.kind().is_keyed() && member.tree.format == Format::Yaml;
        let record = entry.sole_member().filter(is_record).unwrap_or(entry);
        let mut fields = paths.fields(record, &read_as, marks, most);
        for &ancestor in lineage.ancestors.iter().filter(|_| !is_plain) {
            for (key, value) in paths.fields(ancestor, &read_as, marks, most) {
                if fields.len() == most || fields.iter().any(|(own, _)| *own == key) {
                    continue;
                }
                let value = match value {
                    FieldValue::Number(number) if !lineage.has_place_for(key.path()) => {
                        FieldValue::Fixed(number)
                    }
                    value => value,
                };
                fields.push((key, value));
            }
        }
        warrior.fields = fields.into_iter().collect();
        // A rule may reach an item by its position, where the fields know it by its name.
        let project = self.reader.inputs.project.iter();
        for key in project.flat_map(|project| project.rules_and_goals.rules.keys()) {
            let has_steps = key.path().0.len() > 1;
            if has_steps
                && warrior.value(key).is_none()
                && let Some(node) = lineage.at(key.path())
            {
                self.looked_up.push((key.path().clone(), node));
            }
        }
        for (path, node) in self.looked_up.drain(..) {
            if let Some(value) = own_value(node, marks, false) {
                warrior.fields.set(&FieldKey::new(path), value);
            }
        }
        if entry.is_rpg_maker_enemy() {
            warrior.fields = rpg_maker::fields(entry, &warrior.fields);
        }
    }
}

impl Paths {
    /// The first `most` values of an entry. `read_as` gives the warrior field that a value mirrors, if any.
    fn fields(
        &mut self,
        entry: Node,
        read_as: &impl Fn(Node) -> Option<Field>,
        marks: DecimalMarks,
        most: usize,
    ) -> Vec<(FieldKey, FieldValue)> {
        let mut fields = Vec::new();
        let mut pending = VecDeque::new();
        self.add_members(entry, 0, false, &mut pending, most);
        let mut room = most - pending.len();
        while let Some(Pending {
            node,
            path,
            is_within_amount,
        }) = pending.pop_front()
        {
            let known = &self.0[path];
            let value = match read_as(node) {
                Some(Field::Stat(stat)) => Some(FieldValue::Stat(stat)),
                Some(Field::Name) => Some(FieldValue::Name),
                Some(Field::Group) => Some(FieldValue::Group),
                Some(Field::Color | Field::Target | Field::Locked | Field::Look) => continue,
                Some(Field::Beats) | None => own_value(
                    node,
                    marks,
                    !known.is_id && !is_within_amount && entry.writes_out(node),
                ),
            };
            let is_amount = matches!(
                value,
                Some(FieldValue::Fixed(_) | FieldValue::Rolled(_) | FieldValue::Stat(_))
            );
            fields.extend(value.map(|value| (known.key.clone(), value)));
            let waiting = pending.len();
            self.add_members(node, path, is_amount, &mut pending, room);
            room -= pending.len() - waiting;
        }
        fields
    }

    /// Queues up to `most` of the node's children, named as [`Node::path_to`] names them.
    fn add_members<'a>(
        &mut self,
        node: Node<'a>,
        path: usize,
        is_within_amount: bool,
        pending: &mut VecDeque<Pending<'a>>,
        most: usize,
    ) {
        let parent = node.inner();
        let members = parent.children().take(most);
        for (place, member) in members.clone().enumerate() {
            let is_only_so_named = |name: &&str| {
                let is_alike = |other: &Node| parent.name_of(*other).as_deref() == Some(name);
                parent.kind().is_keyed() || members.clone().filter(is_alike).nth(1).is_none()
            };
            let name = parent.name_of(member);
            let path = self.below(path, name.as_deref().filter(is_only_so_named), place);
            pending.push_back(Pending {
                node: member,
                path,
                is_within_amount,
            });
        }
    }

    fn below(&mut self, parent: usize, name: Option<&str>, place: usize) -> usize {
        let fresh = self.0.len();
        let parent = &mut self.0[parent];
        let known = match name {
            Some(name) => parent.by_name.get(name),
            None => parent.by_place.get(&place),
        };
        if let Some(&known) = known {
            return known;
        }
        let mut path = parent.key.path().clone();
        if let Some(name) = name {
            parent.by_name.insert(name.to_owned(), fresh);
            path.0.push(Step::Key(name.to_owned()));
        } else {
            parent.by_place.insert(place, fresh);
            path.0.push(Step::Index(place));
        }
        self.0.push(KnownPath::new(path));
        fresh
    }
}

fn own_value(node: Node, marks: DecimalMarks, may_be_edited: bool) -> Option<FieldValue> {
    let inner = node.inner();
    match amount(node, marks) {
        Some(amount) if amount.value().is_nan() || amount.value().abs() >= LARGEST_NUMBER => None,
        Some(Amount::Exact(number)) if may_be_edited => Some(FieldValue::Number(number)),
        Some(Amount::Exact(number)) => Some(FieldValue::Fixed(number)),
        Some(Amount::Rolled(value)) => Some(FieldValue::Rolled(value)),
        None if inner.kind().is_container() && inner.tag().is_none() => None,
        None => Some(match formula_value(node, marks)? {
            Value::Number(switch) => FieldValue::Fixed(switch),
            Value::Rolled { value, .. } => FieldValue::Rolled(value),
            Value::Text(text) => match share(&text, marks) {
                Some(share) => FieldValue::Fixed(share),
                None => FieldValue::Text(Arc::from(text)),
            },
        }),
    }
}

/// Reads a percentage as a fraction, as a workbook does: `10%` is 0.1.
fn share(text: &str, marks: DecimalMarks) -> Option<f64> {
    let percent = marks.read(text.strip_suffix('%')?.trim())?;
    (percent.abs() < LARGEST_NUMBER).then_some(percent / 100.0)
}
