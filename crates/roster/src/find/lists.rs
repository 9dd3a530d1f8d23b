//! Finds the list or map of warriors: the one, at any depth, with the most entries that have a health.

use std::cmp::Reverse;

use tiltyard_combat::formula::FieldPath;
use tiltyard_files::spelling::is_spelled;
use tiltyard_files::tree::{Format, Kind, Node, NodeId, Tree};

use super::choice::path_or_key;
use super::finder::MOST_FIELDS;
use super::vocabulary::Key;
use super::{FieldMatches, Fit, Locator};
use crate::field::ByField;
use crate::{Field, Mapping};

/// The most lists that are offered to the user to choose from.
pub(crate) const MOST_OFFERED: usize = 40;
/// The most candidate lists kept while searching, since a file may hold a million small ones.
const MOST_KEPT: usize = 10_000;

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
    /// The list's node. `None` if the whole file is one warrior.
    pub container: Option<NodeId>,
    /// The container's only member that counts, where that is a warrior apart, such as `player`.
    pub lone: Option<NodeId>,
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
    /// The number of entries under keys such as `stats`, which are more likely parts of one warrior.
    field_like: usize,
    depth: usize,
}

impl List {
    pub fn warriors(&self) -> usize {
        self.having[Field::HEALTH]
    }

    pub fn holds_any(&self) -> bool {
        self.warriors() + self.suspects > 0
    }

    pub fn entries<'a>(&self, tree: &'a Tree) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let members = self.container.map(|id| tree.node(id).children());
        let whole = if members.is_none() { tree.root() } else { None };
        let lone = self.lone;
        let entries = members.into_iter().flatten().chain(whole);
        entries.filter(move |entry| lone.is_none_or(|lone| lone == entry.id))
    }

    pub fn place(&self, tree: &Tree) -> ListPlace {
        match (self.lone.or(self.container), tree.root()) {
            (Some(container), Some(root)) => ListPlace::At(root.path_to(tree.node(container))),
            _ => ListPlace::Whole,
        }
    }

    fn lies_in(&self, other: &Self, tree: &Tree) -> bool {
        let containers = self
            .lone
            .or(self.container)
            .zip(other.lone.or(other.container));
        containers.is_none_or(|(inner, outer)| tree.node(outer).holds(tree.node(inner)))
    }

    /// Sort key, lowest best. The later values decide between a list and one nested in it.
    fn rank(&self) -> impl Ord + use<> {
        let stats = [Field::HEALTH, Field::OFFENSE, Field::DEFENSE].map(|field| self.having[field]);
        let named = self.having[Field::Name];
        let records = if self.holds_any() {
            (0, 0)
        } else {
            (self.armed, self.records)
        };
        // Warriors without names of their own are named by their keys, which are those nearest to them.
        let prefers_deeper = named == 0 && self.holds_any();
        let depth = if prefers_deeper {
            usize::MAX - self.depth
        } else {
            self.depth
        };
        let merit = (stats, self.suspects, records, named);
        (Reverse(merit), self.field_like, depth)
    }

    fn count(&mut self, matches: &FieldMatches) {
        let Some(health) = matches.hit(Field::HEALTH).filter(|hit| hit.is_usable) else {
            self.suspects += usize::from(matches.is_suspect());
            self.armed += usize::from(matches.has(Field::OFFENSE));
            self.has_defense |= matches.is_suspect() && matches.has(Field::DEFENSE);
            return;
        };
        for field in [Field::HEALTH, Field::DEFENSE, Field::OFFENSE] {
            self.having[field] += usize::from(matches.has(field));
        }
        self.has_defense |=
            matches.hit(Field::DEFENSE).is_some() || matches.typos[Field::DEFENSE].is_some();
        // A name far above the health is more likely that of the whole collection.
        let is_named = has_own_name(matches) && health.nesting.distance <= 1;
        self.having[Field::Name] += usize::from(is_named);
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
    let mut lists = Vec::new();
    let root = root.inner();
    explore(root, 1, locator, &mut lists);
    let whole = whole_file(root, locator);
    if root.kind().is_keyed() && (whole.holds_any() || whole.records > 0) {
        // A lone warrior's phases or levels have a health too, but no offense.
        if whole.having[Field::Name] > 0
            && whole.having[Field::OFFENSE] + whole.having[Field::DEFENSE] > 0
        {
            lists.retain(|list| list.having[Field::OFFENSE] > 0);
        }
        lists.push(whole.clone());
    }
    lists.sort_by_cached_key(List::rank);
    let best = lists.first();
    let is_unknown = is_one_of_many && !best.is_some_and(List::holds_any);
    if locator.columns.is_none()
        && (whole.warriors() > 0 || is_unknown)
        && holds_components(root, best, is_one_of_many)
    {
        return vec![whole];
    }
    if best.is_some_and(List::holds_any) {
        let lone = |member| lone_list(root, member, locator);
        lists.splice(1..1, root.children().filter_map(lone));
    }
    lists
}

/// A list of just `member`, if that is one warrior under a key such as `player`.
fn lone_list<'a>(container: Node<'a>, member: Node<'a>, locator: &mut Locator<'a>) -> Option<List> {
    member
        .key()
        .filter(|key| is_spelled(key, &["player", "hero", "boss"]))?;
    let matches = locator.look_at(member);
    let health = matches.hit(Field::HEALTH)?;
    let mut list = List {
        container: Some(container.id),
        lone: Some(member.id),
        ..List::default()
    };
    list.count(&matches);
    (health.is_usable && health.nesting.distance == 0).then_some(list)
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
        return Some(whole_file(root.inner(), locator));
    };
    let member = root.at(path)?;
    let is_list = member.inner().kind().is_container();
    lone_list(root.parent_of(member).unwrap_or(root), member, locator)
        .or_else(|| is_list.then(|| survey(member.inner(), 1, locator).0))
}

/// The lists to offer the user: the best, and those that neither contain nor lie inside a better one.
pub(crate) fn worth_offering<'l>(lists: &'l [List], tree: &Tree) -> Vec<&'l List> {
    let mut offered: Vec<&List> = Vec::new();
    for list in lists {
        let overlaps = |other: &&List| list.lies_in(other, tree) || other.lies_in(list, tree);
        if offered.len() < MOST_OFFERED && !offered.iter().any(overlaps) {
            offered.push(list);
        }
    }
    offered
}

/// Whether the file's values are the parts of one warrior, though `best` is a list among them.
fn holds_components(root: Node, best: Option<&List>, is_one_of_many: bool) -> bool {
    let Some((best, container)) = best.and_then(|best| Some((best, best.container?))) else {
        return root.children().next().is_some();
    };
    // Two blocks such as `base_stats` and `per_level` each have a health.
    let has_blocks = best.field_like > 1 && best.field_like == best.warriors();
    if (best.warriors() > 1 && !has_blocks) || best.having[Field::Name] > 0 {
        return false;
    }
    let container = root.tree.node(container);
    let has_several = |node: Node| node.children().nth(1).is_some();
    if root.kind().is_sequence() {
        let is_component = |item: Node| item.tag().is_some() || item.kind() == Kind::Word;
        return has_several(root) && root.children().all(is_component);
    }
    let is_only_content = root.children().all(|member| member.inner() == container);
    let is_list = is_only_content || (container == root && have_same_keys(root) && !has_blocks);
    let is_type = |member: Node| member.key().is_some_and(|key| key.contains("::"));
    let has_parts = has_several(container) || container.children().any(is_type);
    is_one_of_many && !is_list && (has_parts || !best.holds_any())
}

/// Whether the first two members start with the same key, as the entries of a list do.
fn have_same_keys(container: Node) -> bool {
    let first_key = |place: usize| {
        container
            .children()
            .nth(place)?
            .inner()
            .children()
            .next()?
            .key()
    };
    first_key(0).is_some() && first_key(0) == first_key(1)
}

/// The whole file, if it is RON as Tiltyard writes it.
fn plain_list<'a>(root: Node<'a>, locator: &mut Locator<'a>) -> Option<List> {
    let mut list = List {
        container: (root.kind() == Kind::List).then_some(root.id),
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

fn whole_file<'a>(root: Node<'a>, locator: &mut Locator<'a>) -> List {
    let field_matches = locator.look_at(root);
    let mut whole = List::default();
    whole.count(&field_matches);
    let is_near = |field: Field| {
        field_matches
            .hit(field)
            .is_some_and(|hit| hit.nesting.distance == 0)
    };
    whole.records = usize::from(Field::REQUIRED.into_iter().any(is_near));
    whole
}

fn explore<'a>(
    container: Node<'a>,
    depth: usize,
    locator: &mut Locator<'a>,
    lists: &mut Vec<List>,
) {
    let (list, within) = survey(container, depth, locator);

    let is_empty = container.kind().is_container() && container.children().next().is_none();
    let is_levels = list.having[Field::Name] == 0
        && container
            .key()
            .is_some_and(|key| Key::new(&key).is_about_levels);
    if (list.records > 0 && !is_levels) || (is_empty && depth <= 2) || locator.columns.is_some() {
        lists.push(list);
    }
    if lists.len() == 2 * MOST_KEPT {
        lists.sort_by_cached_key(List::rank);
        lists.truncate(MOST_KEPT);
    }
    for entry in within {
        explore(entry, depth + 1, locator, lists);
    }
}

/// Counts a container's entries, and returns those worth searching for a better list.
fn survey<'a>(
    container: Node<'a>,
    depth: usize,
    locator: &mut Locator<'a>,
) -> (List, Vec<Node<'a>>) {
    let mut list = List {
        container: Some(container.id),
        depth,
        ..List::default()
    };
    let mut within = Vec::new();
    let is_keyed = container.kind().is_keyed();
    let is_name = |member: Node| member.key().is_some_and(|key| is_spelled(&key, &["name"]));
    let may_be_fields = is_keyed && container.children().nth(MOST_FIELDS).is_none();
    let is_named = may_be_fields && container.children().any(is_name);
    // Entries with several healths are probably factions, unless all have them at the same path.
    let mut uncertain: Vec<(u64, Node)> = Vec::new();
    let is_container = |entry: &Node| entry.inner().kind().is_container();
    for entry in container.children().filter(is_container) {
        let matches = locator.look_at(entry);
        let health = matches.hit(Field::HEALTH).filter(|hit| hit.is_usable);
        let health = health.map(|hit| hit.nesting);
        // A map may have a warrior named `fighter`, so a health below such a key proves little.
        let is_whole = health.is_some_and(|health| {
            let fights = (health.depth == 0 || !may_be_fields) && matches.has(Field::OFFENSE);
            health.distance == 0 && (has_own_name(&matches) || fights)
        });
        if !is_whole && locator.columns.is_none() {
            within.push(entry.inner());
        }
        let is_field_like = may_be_fields && locator.finder.is_field_like(container, entry);
        if is_named && is_field_like {
            continue;
        }
        let has_components = is_keyed && entry.inner().children().any(|item| item.tag().is_some());
        let is_record = entry.inner().kind().is_keyed() || health.is_some() || has_components;
        list.records += usize::from(is_record);
        list.field_like += usize::from(is_field_like && health.is_some());
        let may_be_faction =
            is_keyed && matches.best.rivals[Field::HEALTH].is_some() && !has_own_name(&matches);
        match health {
            Some(health) if may_be_faction && health.distance > 0 => {
                uncertain.push((health.route, entry))
            }
            _ => list.count(&matches),
        }
    }
    if uncertain.len() > 1 && uncertain.iter().all(|(route, _)| *route == uncertain[0].0) {
        for (_, entry) in uncertain {
            list.count(&locator.look_at(entry));
        }
    }
    (list, within)
}
