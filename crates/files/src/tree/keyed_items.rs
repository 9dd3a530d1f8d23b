//! Lists that games write in place of a map, whose items are then known by name rather than by position.

use std::collections::HashSet;

use tiltyard_combat::Stat;

use super::{Key, Kind, Node, NodeId, Tree};
use crate::spelling::is_spelled;

/// A longer list is not one warrior's components.
const MOST_COMPONENTS: usize = 64;
/// The fields that may say what a component is.
const LABEL_KEYS: [&str; 6] = ["type", "kind", "stat", "key", "id", "name"];
/// The fields that give a record a name of its own.
const NAME_KEYS: [&str; 3] = ["name", "id", "display_name"];

impl Tree {
    pub(super) fn with_keyed_items(mut self) -> Self {
        let root = self.root().into_iter();
        let nodes = root.clone().chain(root.flat_map(Node::descendants));
        let lists = nodes.filter(|node| matches!(node.kind(), Kind::List | Kind::Sections));
        let keys_in = |list| member_keys(list).or_else(|| component_labels(list));
        let keys: Vec<_> = lists.filter_map(keys_in).flatten().collect();
        for (NodeId(item), key) in keys {
            self.records.0[item as usize].key = key;
        }
        self
    }
}

impl Node<'_> {
    pub fn is_components(self) -> bool {
        self.key()
            .is_some_and(|key| is_spelled(&key, &["components"]))
    }
}

/// The items that could have a name. Bare words, such as `Flying`, may lie between them.
fn blocks_in(list: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    list.children().filter(|item| item.kind().is_container())
}

/// The keys in `[{"Health": 40}, {"Damage": 3}]`, if each item has one member and no key is repeated.
fn member_keys(list: Node) -> Option<Vec<(NodeId, Key)>> {
    let first = blocks_in(list).next()?.sole_member()?;
    let holds_fields =
        list.is_components() || list.key().is_some_and(|key| is_spelled(&key, &["stats"]));
    // Alone, `[{"damage": 4}]` is more likely a list of records.
    let is_alone = blocks_in(list).nth(1).is_none();
    let is_block = first.kind().is_keyed()
        || (first.kind().is_container() && list.children().nth(1).is_none());
    // Where the records have names of their own, as in `{"Melee": {"name": "Imp"}}`, the keys are only their kinds.
    let has_name = |item: Node| {
        let record = item.sole_member().unwrap_or(item);
        NAME_KEYS.iter().any(|key| record.child(key).is_some())
    };
    if (is_alone && !is_block && !holds_fields) || blocks_in(list).all(has_name) {
        return None;
    }
    let mut seen = HashSet::new();
    let key_of = |item: Node| {
        let span = item.sole_member()?.key_span()?;
        let is_new = seen.insert(&list.tree.source.text[span.clone()]);
        (is_new || list.is_components()).then(|| (item.id, Key::OfMember(span.into())))
    };
    blocks_in(list).map(key_of).collect()
}

/// The labels in `[(type: Health, max: 40), …]` or `[("hp", 40), …]`, if one is that of a health.
/// A list called `components` need not have one.
fn component_labels(list: Node) -> Option<Vec<(NodeId, Key)>> {
    if list.children().nth(MOST_COMPONENTS).is_some() || is_named_by_tags(list) {
        return None;
    }
    let has_health = |key: &&str| {
        let mut labels = blocks_in(list).filter_map(|item| label_of(item, key)?.label());
        labels.any(|label| is_health(&label))
    };
    // Most lists have no such word anywhere, which is quicker to see than what each key holds.
    let is_health_word = |value: Node| {
        matches!(value.kind(), Kind::Text | Kind::Word)
            && is_health(value.raw().trim_matches(['"', '\'']))
    };
    let mut key = None;
    if list.descendants().any(is_health_word) {
        key = LABEL_KEYS.into_iter().find(has_health);
    }
    let key = key.or_else(|| list.is_components().then_some("type"))?;
    let labelled = |item: Node| Some((item.id, Key::Label(label_of(item, key)?.id)));
    Some(blocks_in(list).filter_map(labelled).collect())
}

/// Whether RON's own names tell the items apart, as they do not in `[Stat(kind: Health, …), Stat(kind: Armor, …)]`.
fn is_named_by_tags(list: Node) -> bool {
    let mut tags = blocks_in(list).filter_map(Node::tag);
    let first = tags.next();
    first.is_some() && (tags.clone().next().is_none() || tags.any(|tag| Some(tag) != first))
}

/// The first half of a pair, or else the item's field `key`.
fn label_of<'a>(item: Node<'a>, key: &str) -> Option<Node<'a>> {
    let mut members = item.children();
    if item.kind().is_sequence() {
        let first = members.next()?;
        let is_name = matches!(first.kind(), Kind::Text | Kind::Word);
        return (is_name && members.take(2).count() == 1).then_some(first);
    }
    let is_wanted = |member: &Node| {
        let written = member.raw_key().unwrap_or_default();
        is_spelled(written.trim_matches(['"', '\'', '$', '@']), &[key])
    };
    let member = members.find(is_wanted)?;
    Some(member.child("name").unwrap_or(member))
}

fn is_health(label: &str) -> bool {
    is_spelled(label, Stat::Health.spellings())
        || is_spelled(label, &["max_health", "health_component"])
}
