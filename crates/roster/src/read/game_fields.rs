//! Collects an entry's values into its warrior, for rules to read and the editor to change.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use tiltyard_combat::formula::{FieldPath, LARGEST_NUMBER, Step, Value};
use tiltyard_combat::{FieldKey, FieldValue, GameFields, Stat, Warrior};
use tiltyard_files::number::Amount;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::{Node, Tree};

use crate::Field;
use crate::amount::{self, amount, formula_value};
use crate::file::{NameFrom, Placement};
use crate::save::is_id;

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

impl Paths {
    pub fn fields(
        &mut self,
        tree: &Tree,
        placement: &Placement,
        warrior: &Warrior,
        marks: DecimalMarks,
    ) -> GameFields {
        let mut fields = Vec::new();
        let mut pending = VecDeque::new();
        let most = if warrior.is_hero {
            MOST_HERO_VALUES
        } else {
            MOST_VALUES
        };
        self.add_members(tree.node(placement.entry), 0, false, &mut pending, most);
        let mut room = most - pending.len();
        while let Some(Pending {
            node,
            path,
            is_within_amount,
        }) = pending.pop_front()
        {
            let known = &self.0[path];
            let value = match read_as(node, placement, warrior, marks) {
                Some(Field::Stat(stat)) => Some(FieldValue::Stat(stat)),
                Some(Field::Name) => Some(FieldValue::Name),
                Some(Field::Group) => Some(FieldValue::Group),
                Some(Field::Color | Field::Target | Field::Locked | Field::Look) => continue,
                Some(Field::Beats) | None => own_value(
                    node,
                    marks,
                    !known.is_id
                        && !is_within_amount
                        && tree.node(placement.entry).writes_out(node),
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
        fields.into_iter().collect()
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

/// The warrior field that this value mirrors, if any.
fn read_as(
    node: Node,
    placement: &Placement,
    warrior: &Warrior,
    marks: DecimalMarks,
) -> Option<Field> {
    let is_node =
        |slot: Option<_>| slot.is_some_and(|slot| node.tree.node(slot).inner() == node.inner());
    let is_full = || {
        amount::stat(node, Stat::Health, marks)
            .is_ok_and(|current| current == warrior.stat(Stat::Health))
    };
    if is_node(placement.current_health) && is_full() {
        return Some(Field::Stat(Stat::Health));
    }
    Field::ALL.into_iter().find(|&field| {
        let follows = match field {
            Field::Name => placement.name_from == NameFrom::Slot,
            Field::Stat(stat) => !warrior.fixed.holds(stat),
            _ => true,
        };
        follows && is_node(placement.slots[field])
    })
}

pub(super) fn own_value(
    node: Node,
    marks: DecimalMarks,
    may_be_edited: bool,
) -> Option<FieldValue> {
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
