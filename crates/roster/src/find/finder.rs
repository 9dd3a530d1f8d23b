//! Looks for a warrior's fields by name, at any depth of an entry.

use std::borrow::Cow;
use std::collections::HashMap;

use foldhash::fast::RandomState;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::{Kind, Node};

use super::field_matches::{Candidate, FieldMatches, Nesting, Ranking};
use super::vocabulary::{Fit, Key};
use crate::Field;
use crate::amount::{amount, is_blank};
use crate::field::ByField;
use crate::lineage::Lineage;

/// How many of a container's nested ones are searched. One with more is a collection, and no warrior.
pub(super) const MOST_BLOCKS: usize = 500;

#[derive(Default)]
pub(super) struct Finder<'a> {
    /// A cache of analysed keys by their raw text.
    keys: HashMap<Cow<'a, str>, Key, RandomState>,
    /// What has been found so far in the present entry or ancestor.
    found: Vec<Candidate<Node<'a>>>,
    has_own_fields: bool,
}

impl<'a> Finder<'a> {
    pub fn look_at(&mut self, lineage: Lineage<'a>) -> FieldMatches<'a> {
        let entry = lineage.entry;
        let by_key = entry_key(entry).map(|key| Candidate::direct(key, Field::Name, Fit::Key));
        let mut candidates = Vec::from_iter(by_key);
        for (member, generation) in lineage.members().zip(0..) {
            let nesting = Nesting {
                generation,
                ..Nesting::default()
            };
            self.search(member.inner(), nesting);
            self.found
                .retain(|found| generation == 0 || found.is_inherited_beside(&candidates));
            candidates.append(&mut self.found);
        }
        // A list of labelled items counts only where it is as near as the health.
        let remoteness = |it: &Candidate<Node>| (it.nesting.is_listed, it.nesting.distance);
        let healths = candidates.iter().filter(|it| it.matches(Field::HEALTH));
        if let Some(nearest) = healths.map(remoteness).min() {
            candidates.retain(|it| !it.nesting.is_listed || remoteness(it) <= nearest);
        }
        let best = Ranking::new(candidates, &[Field::DEFENSE, Field::OFFENSE]);
        FieldMatches {
            lineage,
            current_health: best.current_health(),
            best,
            has_own_fields: std::mem::take(&mut self.has_own_fields),
        }
    }

    /// Whether the entry is in Tiltyard's own format: each required field once, under a standard name.
    pub fn is_plain_entry(&mut self, entry: Node<'a>) -> bool {
        let mut counts = ByField::<usize>::default();
        for member in entry.children() {
            match self.key_of(entry, member).and_then(|key| key.own_field) {
                Some(Field::Name) if !matches!(member.kind(), Kind::Text | Kind::Word) => {
                    return false;
                }
                Some(Field::Stat(_)) if member.kind().is_container() || !is_amount(member) => {
                    return false;
                }
                Some(field) => counts[field] += 1,
                None => {}
            }
        }
        entry.kind() == Kind::Struct && Field::REQUIRED.into_iter().all(|field| counts[field] == 1)
    }

    fn search(&mut self, container: Node<'a>, nesting: Nesting) {
        let is_keyed = container.kind().is_keyed();
        let is_one_thing = container.kind() == Kind::Tuple || pair_key(container).is_some();
        let mut blocks = 0;
        for member in container.children() {
            let kind = member.inner().kind();
            blocks += usize::from(kind.is_container());
            let is_label = nesting.depth > 0 && container.component_type() == Some(member);
            if is_label || (kind.is_container() && blocks > MOST_BLOCKS) {
                continue;
            }
            let key = self.key_of(container, member);
            let is_top_record = nesting.depth == 0 && kind.is_keyed();
            // In a list other than one such as `components`, only `Health(14)`, `Stats(…)` or the like is a field.
            let is_field = |key: &Key| {
                is_keyed
                    || key.meaning.is_some()
                    || key.is_stat_block
                    || (nesting.depth > 0 && nesting.distance == 0)
                    || (is_top_record && !is_one_thing)
            };
            if nesting.depth == 0 {
                self.has_own_fields |= !is_keyed || key.is_none_or(|key| key.own_field.is_none());
            }
            if let Some(key) = key.filter(is_field) {
                let mut within = nesting;
                within.route = (nesting.route ^ key.hash).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                within.is_listed |= is_labelled(member) && !container.is_components();
                self.visit(member, key, within);
            } else if is_top_record && is_one_thing {
                let depth = nesting.depth + 1;
                self.search(member.inner(), Nesting { depth, ..nesting });
            }
        }
    }

    fn visit(&mut self, member: Node<'a>, key: Key, nesting: Nesting) {
        let value = member.inner();
        let meaning = key.meaning_under(nesting.parent);
        let candidate = candidate(member, key, nesting);
        self.found.extend(candidate);
        let is_found = candidate.is_some_and(|it| it.is_usable);
        if is_found || !value.kind().is_container() || key.is_aside {
            return;
        }
        let is_field = matches!(
            meaning,
            Some((Field::Stat(_), _) | (Field::Name, Fit::Named | Fit::OwnersName))
        );
        let within = Nesting {
            depth: nesting.depth + 1,
            distance: nesting.distance + u8::from(!is_field && !key.is_grouping),
            parent: meaning,
            ..nesting
        };
        let known = self.found.len();
        let items = value.children().map(Node::inner);
        let lists_options =
            (key.is_about_blows || key.is_about_levels) && value.kind().is_sequence();
        if lists_options && items.clone().all(|item| item.kind().is_keyed()) {
            // Two are enough to show that there are several.
            for item in items.take(2) {
                self.search(item, within);
            }
        } else {
            self.search(value, within);
        }
        // What has an offense but no health is a weapon, whose name is not the warrior's.
        let has = |field| self.found[known..].iter().any(|it| it.matches(field));
        if !key.is_grouping && has(Field::OFFENSE) && !has(Field::HEALTH) {
            let names = self.found.extract_if(known.., |it| it.field == Field::Name);
            names.for_each(drop);
        }
    }

    pub fn key_of(&mut self, container: Node<'a>, member: Node<'a>) -> Option<Key> {
        let raw_key = member.raw_key().map(Cow::from);
        let written = raw_key.or_else(|| container.name_of(member))?;
        let new = || Key::new(&container.name_of(member).unwrap_or_default());
        Some(*self.keys.entry(written).or_insert_with(new))
    }
}

/// `member` as a candidate for the field that its key names, if it qualifies.
fn candidate(member: Node, key: Key, mut nesting: Nesting) -> Option<Candidate<Node>> {
    let (field, mut fit) = key.meaning_under(nesting.parent).or(key.hint)?;
    let value = member.inner();
    // The `name` or `hp` within an `attack` is not the warrior's.
    if nesting.parent.is_some_and(|(parent, _)| parent != field) {
        nesting.distance = nesting.distance.max(1);
    }
    let is_usable = match field {
        Field::Name | Field::Stat(_) if matches!(value.kind(), Kind::Null | Kind::Bool) => {
            return None;
        }
        Field::Stat(_) if is_blank(value) => return None,
        Field::Name => matches!(value.kind(), Kind::Text | Kind::Word | Kind::Number),
        Field::Stat(_) => is_amount(value),
        _ if nesting.distance > 0 => return None,
        // A game's own `look` may hold the name or the colour.
        Field::Look => !value.kind().is_container(),
        _ => true,
    };
    // A value of the wrong type is kept, to be reported, only where it was surely meant for the field.
    let is_meant = || {
        let is_kind_of_armor = key.is_armor && !value.raw().contains(|c: char| c.is_ascii_digit());
        let is_nearly_a_number = value.text().is_some_and(|text| opens_with_digit(&text));
        (key.own_field.is_some() || is_nearly_a_number)
            && nesting.distance == 0
            && !is_kind_of_armor
    };
    if fit == Fit::Id && value.kind() == Kind::Number {
        fit = Fit::NumericId;
    }
    let candidate = Candidate {
        place: member,
        field,
        fit,
        key,
        is_usable,
        nesting,
    };
    (is_usable || is_meant()).then_some(candidate)
}

fn is_labelled(item: Node) -> bool {
    item.component_type().is_some() || item.unlabelled() != item
}

fn is_amount(value: Node) -> bool {
    value.kind() == Kind::Number || amount(value, DecimalMarks::default()).is_some()
}

/// Text such as `12 hp` is meant as a number.
pub(super) fn opens_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// What gives an entry its key: the entry itself in a map, or the first item of a pair.
pub(super) fn entry_key(entry: Node<'_>) -> Option<Node<'_>> {
    match entry.raw_key() {
        Some(_) => Some(entry),
        None => pair_key(entry.inner()).or_else(|| pair_key(entry)),
    }
}

/// The key of a key-value pair, such as `"newt"` in `("newt", (hp: 14, …))`.
pub(crate) fn pair_key(entry: Node<'_>) -> Option<Node<'_>> {
    let mut items = entry.children();
    let first = items.next()?;
    let second = items.next()?;
    let is_pair = entry.kind().is_sequence()
        && first.inner().label().is_some()
        && second.inner().kind().is_keyed()
        && items.next().is_none();
    is_pair.then_some(first)
}
