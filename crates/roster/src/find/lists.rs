//! Finds the list or map of warriors: the one, at any depth, with the most entries that have a health.

use tiltyard_combat::Stat;
use tiltyard_combat::formula::FieldPath;
use tiltyard_files::spelling::is_spelled;
use tiltyard_files::tree::{Format, Kind, Node, NodeId, Tree};

use super::choice::path_or_key;
use super::finder::MOST_FIELDS;
use super::vocabulary::Key;
use super::{FieldMatches, Fit, Locator};
use crate::field::ByField;
use crate::question::resembled_stat;
use crate::{Field, Mapping};

/// The most lists that are offered to the user to choose from.
pub(crate) const MOST_OFFERED: usize = 40;

/// Where a file's warriors are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ListPlace {
    /// The file is one warrior.
    Whole,
    At(FieldPath),
}

impl ListPlace {
    pub fn parse(text: &str) -> Self {
        match text.trim() {
            Mapping::FILE => Self::Whole,
            Mapping::TOP_LIST | "" => Self::At(FieldPath::default()),
            text => Self::At(path_or_key(text)),
        }
    }

    /// Whether this is the file's root value, which needs no search.
    pub fn is_top(&self) -> bool {
        !matches!(self, Self::At(path) if !path.0.is_empty())
    }
}

impl std::fmt::Display for ListPlace {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Whole => f.write_str(Mapping::FILE),
            Self::At(_) if self.is_top() => f.write_str(Mapping::TOP_LIST),
            Self::At(path) => path.fmt(f),
        }
    }
}

/// A candidate list of warriors, with counts of the fields that its entries have.
#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    pub node: NodeId,
    /// Whether the node is itself the one entry: the whole file, or a `player` beside the other lists.
    pub is_single: bool,
    /// Whether it is RON as Tiltyard writes it, in which every entry is a warrior.
    pub is_plain: bool,
    /// For each field, how many of the entries with a health have it.
    pub having: ByField<usize>,
    /// Whether any entry has a defense, or a misspelling of one.
    pub has_defense: bool,
    suspects: usize,
    /// How many entries have an offense, but no health under any known name.
    armed: usize,
    records: usize,
    /// How many of the warriors stand under a key such as `stats`, and so may be parts of one.
    parts: usize,
}

impl List {
    fn single(matches: &FieldMatches) -> Self {
        let is_near = |field| matches.is_near(field);
        let mut list = Self {
            node: matches.lineage.entry.id,
            is_single: true,
            records: usize::from(Field::REQUIRED.into_iter().any(is_near)),
            ..Self::default()
        };
        list.count(matches);
        list
    }

    pub fn warriors(&self) -> usize {
        self.having[Field::HEALTH]
    }

    pub fn holds_any(&self) -> bool {
        self.warriors() + self.suspects > 0
    }

    pub fn is_whole_file(&self) -> bool {
        self.is_single && self.node == NodeId::ROOT
    }

    pub fn container<'a>(&self, tree: &'a Tree) -> Option<Node<'a>> {
        tree.get(self.node).filter(|_| !self.is_single)
    }

    pub fn entries<'a>(&self, tree: &'a Tree) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let members = self.container(tree).into_iter().flat_map(Node::children);
        members.chain(tree.get(self.node).filter(|_| self.is_single))
    }

    pub fn place(&self, tree: &Tree) -> ListPlace {
        if self.is_whole_file() {
            return ListPlace::Whole;
        }
        ListPlace::At(tree.node(NodeId::ROOT).path_to(tree.node(self.node)))
    }

    /// Whether the first entry has fields with names like those of a health and an offense.
    fn resembles_warriors(&self, tree: &Tree) -> bool {
        let members = self
            .entries(tree)
            .take(1)
            .flat_map(|first| first.inner().children());
        let keys = members.take(MOST_FIELDS).filter_map(Node::key);
        let stats: Vec<Stat> = keys.filter_map(|key| resembled_stat(&key)).collect();
        stats.contains(&Stat::Health) && stats.contains(&Stat::Offense)
    }

    fn merit(&self) -> impl Ord + use<> {
        let stats = [Field::HEALTH, Field::OFFENSE, Field::DEFENSE].map(|field| self.having[field]);
        let hints = (!self.holds_any()).then_some((self.armed, self.records));
        (stats, self.suspects, hints, self.having[Field::Name])
    }

    /// Whether this list is likelier than one within it. Warriors without names take the keys nearest to them.
    fn beats(&self, inner: &Self) -> bool {
        let wins_ties =
            self.having[Field::Name] > 0 || !self.holds_any() || self.parts < inner.parts;
        self.merit() > inner.merit() || (self.merit() == inner.merit() && wins_ties)
    }

    fn count(&mut self, matches: &FieldMatches) {
        let Some(health) = matches.nesting(Field::HEALTH) else {
            self.suspects += usize::from(matches.is_suspect());
            self.armed += usize::from(matches.has(Field::OFFENSE));
            self.has_defense |= matches.is_suspect() && matches.has(Field::DEFENSE);
            return;
        };
        for field in [Field::HEALTH, Field::DEFENSE, Field::OFFENSE] {
            self.having[field] += usize::from(matches.has(field));
        }
        self.has_defense |=
            matches.hit(Field::DEFENSE).is_some() || matches.best.typos[Field::DEFENSE].is_some();
        // A name far above the health is more likely that of the whole collection.
        self.having[Field::Name] += usize::from(has_own_name(matches) && health.distance <= 1);
    }
}

fn has_own_name(matches: &FieldMatches) -> bool {
    let name = matches.hit(Field::Name);
    name.is_some_and(|hit| hit.fit != Fit::Key && hit.nesting.depth == 0 && hit.is_usable)
}

/// The lists of one file, best first. A file that `is_one_of_many` in a folder may well be a single warrior.
pub(crate) fn lists_in<'a>(
    root: Node<'a>,
    locator: &mut Locator<'a>,
    is_one_of_many: bool,
) -> Vec<List> {
    if let Some(plain) = plain_list(root, locator) {
        return vec![plain];
    }
    let matches = locator.look_at(root);
    let whole = List::single(&matches);
    let root = root.inner();
    let is_armed = matches.has(Field::OFFENSE) || matches.has(Field::DEFENSE);
    let is_warrior = is_armed && whole.having[Field::Name] > 0;
    let may_have_phases = is_warrior || (is_one_of_many && matches.fights());
    let mut lists = explore(root, may_have_phases, locator);
    if !lists.iter().any(List::holds_any) {
        lists.sort_by_cached_key(|list| !list.resembles_warriors(root.tree));
    }
    let best = lists.first().cloned().unwrap_or_default();
    let is_record = root.kind().is_keyed() && (whole.holds_any() || whole.records > 0);
    let may_have_parts = whole.warriors() > 0 || (is_one_of_many && !best.holds_any());
    if (is_record && whole.beats(&best))
        || (may_have_parts && holds_components(root, &best, is_one_of_many))
    {
        return vec![whole];
    }
    if !best.holds_any() || best.node == root.id {
        return lists;
    }
    let is_within = |list: &List, member: Node| member.holds(root.tree.node(list.node));
    for member in root.children().filter(|&member| !is_within(&best, member)) {
        if let Some(lone) = lone_list(member, locator) {
            lists.retain(|list| !is_within(list, member));
            lists.push(lone);
        }
    }
    // A warrior with pets looks like a pack with stats in common, so both are offered.
    if is_warrior && matches.is_near(Field::HEALTH) {
        lists.insert(if is_one_of_many { 0 } else { lists.len() }, whole);
    }
    lists
}

/// A list of just `member`, if that is one warrior under a key such as `player`.
fn lone_list<'a>(member: Node<'a>, locator: &mut Locator<'a>) -> Option<List> {
    let is_lone = is_spelled(&member.key()?, &["player", "hero", "boss"]);
    let matches = is_lone.then(|| locator.look_at(member))?;
    Some(List::single(&matches)).filter(|_| matches.is_near(Field::HEALTH))
}

/// The list at a place that the user chose, if there is one.
pub(crate) fn list_at<'a>(
    root: Node<'a>,
    place: &ListPlace,
    locator: &mut Locator<'a>,
) -> Option<List> {
    if place.is_top()
        && let Some(plain) = plain_list(root, locator)
    {
        return Some(plain);
    }
    let ListPlace::At(path) = place else {
        return Some(List::single(&locator.look_at(root)));
    };
    let member = root.at(path)?;
    let is_list = is_container(member);
    lone_list(member, locator).or_else(|| is_list.then(|| survey(member.inner(), locator).0))
}

/// Whether the file's values are the parts of one warrior, though `best` is a list among them.
fn holds_components<'a>(root: Node<'a>, best: &List, is_one_of_many: bool) -> bool {
    let container = root.tree.node(best.node).inner();
    let first_key = |entry: Node<'a>| entry.inner().children().next()?.key();
    let first_keys: Vec<_> = container.children().take(2).map(first_key).collect();
    let has_several = first_keys.len() == 2;
    if best.warriors() > best.parts.max(1) || best.having[Field::Name] > 0 {
        return false;
    }
    if root.kind().is_sequence() {
        let is_component = |item: Node| item.tag().is_some() || item.kind() == Kind::Word;
        return has_several && root.children().all(is_component);
    }
    // A list's entries start with the same key, and no plain values stand beside them.
    let are_alike = !has_several || (first_keys[0].is_some() && first_keys[0] == first_keys[1]);
    let is_list = are_alike && best.parts < 2 && root.children().all(is_container);
    is_one_of_many && !is_list && (has_several || !best.holds_any())
}

fn is_container(value: Node) -> bool {
    value.inner().kind().is_container()
}

/// The whole file, if it is RON as Tiltyard writes it.
fn plain_list<'a>(root: Node<'a>, locator: &mut Locator<'a>) -> Option<List> {
    let mut list = List {
        is_single: root.kind() != Kind::List,
        is_plain: true,
        has_defense: true,
        ..List::default()
    };
    let count = list.entries(root.tree).count();
    for field in Field::REQUIRED {
        list.having[field] = count;
    }
    let is_plain = |entry| locator.finder.is_plain_entry(entry);
    (root.tree.format == Format::Ron && list.entries(root.tree).all(is_plain)).then_some(list)
}

/// The container's own list, or else the best of those within it.
fn explore<'a>(container: Node<'a>, in_warrior: bool, locator: &mut Locator<'a>) -> Vec<List> {
    let (own, within) = survey(container, locator);
    let mut lists: Vec<List> = Vec::new();
    let explore_entry = |(entry, fights)| explore(entry, in_warrior || fights, locator);
    for list in within.into_iter().flat_map(explore_entry) {
        let place = lists.partition_point(|other| other.merit() >= list.merit());
        lists.insert(place, list);
        lists.truncate(MOST_OFFERED);
    }
    let is_empty = container.kind().is_container() && container.children().next().is_none();
    let key = container.key().filter(|_| own.having[Field::Name] == 0);
    let holds_levels = || key.is_some_and(|key| Key::new(&key).is_about_levels);
    let is_list = is_empty || (own.records > 0 && !holds_levels()) || locator.columns.is_some();
    // A warrior's phases have a health too, but no offense.
    let holds_phases = in_warrior && own.having[Field::OFFENSE] == 0;
    if is_list && !holds_phases && lists.first().is_none_or(|best| own.beats(best)) {
        return vec![own];
    }
    lists
}

/// Counts a container's entries, and returns those worth searching for a better list, each with whether it fights.
fn survey<'a>(container: Node<'a>, locator: &mut Locator<'a>) -> (List, Vec<(Node<'a>, bool)>) {
    let mut list = List {
        node: container.id,
        ..List::default()
    };
    let mut within = Vec::new();
    let is_keyed = container.kind().is_keyed();
    let may_be_fields = is_keyed && container.children().nth(MOST_FIELDS).is_none();
    let is_named = may_be_fields && container.child("name").is_some();
    let mut are_alike = None;
    for entry in container.children().filter(|&entry| is_container(entry)) {
        let matches = locator.look_at(entry);
        let health = matches.nesting(Field::HEALTH);
        let has_name = has_own_name(&matches);
        let is_near = matches.is_near(Field::HEALTH);
        // A map may have a warrior named `fighter`, so a health below such a key proves little.
        let is_own = !may_be_fields || health.is_some_and(|health| health.depth == 0);
        let is_certain = (is_near && has_name) || (matches.fights() && is_own);
        if !is_certain && locator.columns.is_none() {
            within.push((entry.inner(), matches.fights()));
        }
        let is_field_like = may_be_fields && locator.finder.is_field_like(container, entry);
        if is_named && is_field_like {
            continue;
        }
        let has_components = is_keyed && entry.inner().children().any(|item| item.tag().is_some());
        let is_record = entry.inner().kind().is_keyed() || health.is_some() || has_components;
        list.records += usize::from(is_record);
        list.parts += usize::from(is_field_like && health.is_some() && !has_name);
        let has_several = !is_near && matches.best.rivals[Field::HEALTH].is_some();
        let may_be_faction = is_keyed && has_several && !has_name;
        if !may_be_faction || *are_alike.get_or_insert_with(|| share_route(container, locator)) {
            list.count(&matches);
        }
    }
    (list, within)
}

/// Whether the first two entries with a health keep it at one path, as warriors do and factions do not.
fn share_route<'a>(container: Node<'a>, locator: &mut Locator<'a>) -> bool {
    let entries = container.children().filter(|&entry| is_container(entry));
    let route = |entry| Some(locator.look_at(entry).nesting(Field::HEALTH)?.route);
    let routes: Vec<u64> = entries.filter_map(route).take(2).collect();
    matches!(routes[..], [first, second] if first == second)
}
