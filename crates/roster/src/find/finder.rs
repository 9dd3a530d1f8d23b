//! Looks for a warrior's fields by name, at any depth of an entry.

use std::collections::HashMap;

use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::{Kind, Node};

use super::field_matches::{FieldMatch, FieldMatches};
use super::vocabulary::{Fit, Key, Meaning, Role};
use crate::Field;
use crate::amount::amount;
use crate::field::ByField;

/// A map with more nested containers than this is treated as a collection, not as one entry's fields.
pub(super) const MOST_FIELDS: usize = 500;

#[derive(Default)]
pub(super) struct Finder<'a> {
    /// A cache of analysed keys by their raw text, each with a unique number for hashing paths.
    keys: HashMap<&'a str, (u64, Key)>,
}

/// Where in an entry the search is.
#[derive(Clone, Copy, Default)]
struct Place {
    /// The meaning of the parent key.
    parent: Option<Meaning>,
    distance: u8,
    depth: u8,
    route: u64,
}

impl<'a> Finder<'a> {
    pub fn look_at(&mut self, entry: Node<'a>) -> FieldMatches<'a> {
        let mut field_matches = FieldMatches::new(entry);
        if !entry.inner().kind().is_container() {
            return field_matches;
        }
        self.search(entry.inner(), Place::default(), &mut field_matches);
        if field_matches.rivals[Field::DEFENSE]
            .or(field_matches.rivals[Field::OFFENSE])
            .is_some()
        {
            prefer_own_names(&mut field_matches);
        }
        if entry.key_span().is_some() {
            field_matches.offer(Field::Name, FieldMatch::direct(entry, Fit::Key));
        } else if let Some(key) = pair_key(entry.inner()) {
            field_matches.offer(Field::Name, FieldMatch::direct(key, Fit::Key));
        }
        field_matches
    }

    /// Whether the entry is in Tiltyard's own format: each required field once, under a standard name.
    pub fn is_plain_entry(&mut self, entry: Node<'a>) -> bool {
        let mut counts = ByField::<usize>::default();
        for member in entry
            .children()
            .take_while(|_| entry.kind() == Kind::Struct)
        {
            let Some(field) = self
                .key_of(entry, member)
                .and_then(|(_, key)| key.own_field)
            else {
                continue;
            };
            let is_plain_value = match field {
                Field::Name => matches!(member.kind(), Kind::Text | Kind::Word),
                Field::Stat(_) => {
                    member.kind() == Kind::Number
                        || (member.kind() == Kind::Text && is_amount(member))
                }
                _ => true,
            };
            if !is_plain_value {
                return false;
            }
            counts[field] += 1;
        }
        Field::REQUIRED.into_iter().all(|field| counts[field] == 1)
    }

    /// Whether a member's key looks like a field name, such as `stats`, rather than the name of an entry.
    pub fn is_field_like(&mut self, container: Node<'a>, member: Node<'a>) -> bool {
        self.key_of(container, member)
            .is_some_and(|(_, key)| key.role != Role::Other || key.meaning_under(None).is_some())
    }

    fn search(&mut self, container: Node<'a>, place: Place, field_matches: &mut FieldMatches<'a>) {
        let is_keyed = container.kind().is_keyed();
        let is_thing = |member: &Node| member.inner().kind().is_container();
        let lists_things = container
            .children()
            .filter(is_thing)
            .nth(MOST_FIELDS)
            .is_some();
        let is_one_thing = container.kind() == Kind::Tuple || pair_key(container).is_some();
        for member in container.children() {
            if lists_things && is_thing(&member) {
                continue;
            }
            let key = self.key_of(container, member);
            // In a list, only an item such as `Health(14)` or `Stats(…)` is a field.
            let is_field = |(_, key): &(u64, Key)| {
                is_keyed
                    || key.meaning_under(None).is_some()
                    || member.tag().is_some_and(is_component)
                    || container.component_type(member).is_some()
                    || (place.depth == 0 && !is_one_thing && member.inner().kind().is_keyed())
            };
            if place.depth == 0 {
                field_matches.has_own_fields |=
                    !is_keyed || key.is_none_or(|(_, key)| key.own_field.is_none());
            }
            match key.filter(is_field) {
                Some((number, key)) => {
                    let route = place
                        .route
                        .wrapping_mul(0x9E37_79B9_7F4A_7C15)
                        .wrapping_add(number);
                    self.visit(member, &key, Place { route, ..place }, field_matches);
                }
                None if is_one_thing && place.depth == 0 && member.inner().kind().is_keyed() => {
                    self.search(member.inner(), Place { depth: 1, ..place }, field_matches);
                }
                None => {}
            }
        }
    }

    fn visit(
        &mut self,
        member: Node<'a>,
        key: &Key,
        place: Place,
        field_matches: &mut FieldMatches<'a>,
    ) {
        let value = member.inner();
        let meaning = key.meaning_under(place.parent);
        if let Some((field, fit)) = meaning
            && let Some(hit) = judge(member, key, field, fit, place)
        {
            let other = field_matches.hits[field].filter(|other| other.is_usable && hit.is_usable);
            field_matches.offer(field, hit);
            // A weapon's damage is as likely to be the offense as the warrior's own attack.
            if let Some(other) = other.filter(|_| field == Field::OFFENSE) {
                let farther = if other.distance > hit.distance {
                    other
                } else {
                    hit
                };
                if self
                    .key_of(field_matches.entry, farther.node)
                    .is_some_and(|(_, key)| key.is_about_blows)
                {
                    field_matches.rivals[field].get_or_insert(farther.node);
                }
            }
            if hit.is_usable {
                return;
            }
        }
        if place.distance == 0
            && let Some(field) = key.typo_for
        {
            let is_like = !matches!(field, Field::Stat(_)) || is_amount(value);
            if is_like {
                field_matches.typos.push((field, member));
            }
        }
        if value.kind().is_container() && key.role != Role::Aside {
            let is_near =
                key.role == Role::Grouping || matches!(meaning, Some((Field::Stat(_), _)));
            let within = Place {
                parent: meaning,
                distance: place.distance + u8::from(!is_near),
                depth: place.depth + 1,
                route: place.route,
            };
            let lists_blows = key.is_about_blows && value.kind().is_sequence();
            let blows = value
                .children()
                .map(Node::inner)
                .filter(|blow| lists_blows && blow.kind().is_keyed());
            // Two are enough to show that there are several.
            match &blows.take(2).collect::<Vec<_>>()[..] {
                [] => self.search(value, within, field_matches),
                blows => blows
                    .iter()
                    .for_each(|&blow| self.search(blow, within, field_matches)),
            }
        }
    }

    fn key_of(&mut self, container: Node<'a>, member: Node<'a>) -> Option<(u64, Key)> {
        let written = member
            .raw_key()
            .or_else(|| member.tag())
            .or_else(|| Some(container.component_type(member)?.raw()))?;
        let number = self.keys.len() as u64 + 1;
        let new = || {
            (
                number,
                Key::new(&container.name_of(member).unwrap_or_default()),
            )
        };
        Some(*self.keys.entry(written).or_insert_with(new))
    }
}

/// Takes `defense` and `offense` over their rivals, if the entry has all three stats by Tiltyard's own names.
fn prefer_own_names(field_matches: &mut FieldMatches) {
    let entry = field_matches.entry.inner();
    let only = |field: Field| {
        let mut named = entry.children().filter(|member| {
            member
                .key()
                .is_some_and(|key| key.eq_ignore_ascii_case(field.name()))
        });
        named.next().filter(|_| named.next().is_none())
    };
    if let [Some(_), Some(defense), Some(offense)] =
        [Field::HEALTH, Field::DEFENSE, Field::OFFENSE].map(only)
    {
        for (field, node) in [(Field::DEFENSE, defense), (Field::OFFENSE, offense)] {
            field_matches.hits[field] = Some(FieldMatch::direct(node, Fit::Named));
            field_matches.rivals[field] = None;
        }
    }
}

/// Evaluates `member` as a candidate for `field`. Returns `None` if it does not qualify.
fn judge<'a>(
    member: Node<'a>,
    key: &Key,
    field: Field,
    mut fit: Fit,
    place: Place,
) -> Option<FieldMatch<'a>> {
    let value = member.inner();
    let mut distance = place.distance;
    // The `name` or `hp` within an `attack` is not the warrior's.
    if place.parent.is_some_and(|(parent, _)| parent != field) && distance == 0 {
        distance = 1;
    }
    let is_usable = match field {
        Field::Name | Field::Stat(_) if matches!(value.kind(), Kind::Null | Kind::Bool) => {
            return None;
        }
        Field::Name => matches!(value.kind(), Kind::Text | Kind::Word | Kind::Number),
        Field::Stat(_) => is_amount(value),
        _ if distance > 0 => return None,
        // A game's own `look` may hold the name or the colour.
        Field::Look => !value.kind().is_container(),
        _ => true,
    };
    // Keep a value of the wrong type, to report it, only under a Tiltyard name or if it starts with a digit.
    let is_kind_of_armor = key.is_armor && !value.raw().contains(|c: char| c.is_ascii_digit());
    let opens_with_digit = value
        .text()
        .is_some_and(|text| text.starts_with(|c: char| c.is_ascii_digit()));
    if !is_usable
        && ((key.own_field.is_none() && !opens_with_digit) || distance > 0 || is_kind_of_armor)
    {
        return None;
    }
    if fit == Fit::Id && value.kind() == Kind::Number {
        fit = Fit::NumericId;
    }
    Some(FieldMatch {
        node: member,
        fit,
        is_usable,
        distance,
        depth: place.depth,
        route: place.route,
    })
}

fn is_amount(value: Node) -> bool {
    value.kind() == Kind::Number || amount(value, DecimalMarks::default()).is_some()
}

fn is_component(tag: &str) -> bool {
    ["Stats", "Fighter", "Combat", "Attributes", "Vitals"]
        .iter()
        .any(|name| tag.contains(name))
}

/// The key of a key-value pair, such as `"newt"` in `("newt", (hp: 14, …))`.
pub(crate) fn pair_key(entry: Node<'_>) -> Option<Node<'_>> {
    let mut items = entry.children().take_while(|_| entry.kind().is_sequence());
    let first = items.next()?;
    let second = items.next()?;
    let is_pair = first.inner().label().is_some()
        && second.inner().kind().is_keyed()
        && items.next().is_none();
    is_pair.then_some(first)
}
