//! Finds the list or map of warriors: the one, at any depth, with the most entries that have a health.

use std::cmp::Reverse;

use tiltyard_combat::formula::{FieldPath, Formula};
use tiltyard_files::tree::{Format, Kind, Node, NodeId, Tree};

use super::finder::MOST_FIELDS;
use super::{FieldMatches, Fit, Locator};
use crate::field::ByField;
use crate::{Field, Mapping};

/// The most lists that are offered to the user to choose from.
const MOST_OFFERED: usize = 12;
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
            text => {
                let path = Formula::parse(text)
                    .ok()
                    .and_then(|formula| formula.as_path().cloned());
                Self::At(path.unwrap_or_else(|| FieldPath::of_key(text)))
            }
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
    /// Whether it is RON as Tiltyard writes it, in which every entry is a warrior.
    pub is_plain: bool,
    /// For each field, how many of the entries with a health have it.
    pub having: ByField<usize>,
    /// Whether any entry has a defense, or a misspelling of one.
    pub has_defense: bool,
    suspects: usize,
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

    pub fn is_empty(&self, tree: &Tree) -> bool {
        self.entries(tree).next().is_none()
    }

    pub fn entries<'a>(&self, tree: &'a Tree) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let members = self
            .container
            .map(|container| tree.node(container).children());
        let whole = if members.is_none() { tree.root() } else { None };
        members.into_iter().flatten().chain(whole)
    }

    pub fn place(&self, tree: &Tree) -> ListPlace {
        match (self.container, tree.root()) {
            (Some(container), Some(root)) => ListPlace::At(root.path_to(tree.node(container))),
            _ => ListPlace::Whole,
        }
    }

    /// How well the list fits.
    fn merit(&self) -> [usize; 4] {
        [
            self.warriors(),
            self.having[Field::OFFENSE],
            self.having[Field::DEFENSE],
            self.suspects,
        ]
    }

    /// Sort key, lowest best. The values after the merit decide between a list and one nested in it.
    fn rank(&self) -> impl Ord + use<> {
        let named = self.having[Field::Name];
        let records = if self.holds_any() { 0 } else { self.records };
        let depth = if named > 0 || !self.holds_any() {
            self.depth
        } else {
            usize::MAX - self.depth
        };
        (
            Reverse(self.merit()),
            Reverse(records),
            Reverse(named),
            self.field_like,
            depth,
        )
    }

    fn count(&mut self, field_matches: &FieldMatches) {
        self.suspects += usize::from(field_matches.is_suspect());
        let Some(health) = field_matches.hits[Field::HEALTH].filter(|hit| hit.is_usable) else {
            self.has_defense |= field_matches.is_suspect() && field_matches.has(Field::DEFENSE);
            return;
        };
        for field in [Field::HEALTH, Field::DEFENSE, Field::OFFENSE] {
            self.having[field] += usize::from(field_matches.has(field));
        }
        self.has_defense |= field_matches.hits[Field::DEFENSE].is_some()
            || field_matches.typo_for(Field::DEFENSE).is_some();
        // A name far above the health is more likely that of the whole collection.
        self.having[Field::Name] +=
            usize::from(has_own_name(field_matches) && health.distance <= 1);
    }
}

fn has_own_name(field_matches: &FieldMatches) -> bool {
    field_matches.hits[Field::Name]
        .is_some_and(|hit| hit.fit != Fit::Key && hit.depth == 0 && hit.is_usable)
}

/// The lists of one file, best first.
pub(crate) struct Lists(Vec<List>);

impl Lists {
    /// `is_one_of_many` says that the file is one of a folder's, and so may well be a single warrior.
    pub fn find<'a>(root: Node<'a>, locator: &mut Locator<'a>, is_one_of_many: bool) -> Self {
        if let Some(plain) = plain_list(root, locator) {
            return Self(vec![plain]);
        }
        let mut lists = Vec::new();
        let root = root.inner();
        if root.kind().is_container() {
            explore(root, 1, locator, &mut lists);
        }
        if root.kind().is_keyed() {
            let whole = whole_file(root, locator);
            // A lone warrior's phases or levels have a health too, but no offense.
            if Field::REQUIRED
                .into_iter()
                .filter(|&field| whole.having[field] > 0)
                .count()
                >= 3
                && whole.having[Field::Name] > 0
            {
                lists.retain(|list| list.having[Field::OFFENSE] > 0);
            }
            if whole.holds_any() || whole.records > 0 {
                lists.push(whole);
            }
        }
        lists.sort_by_cached_key(List::rank);
        if locator.columns.is_none() && holds_components(root, lists.first(), is_one_of_many) {
            let whole = whole_file(root, locator);
            if whole.warriors() > 0
                || (is_one_of_many && lists.first().is_none_or(|best| !best.holds_any()))
            {
                return Self(vec![whole]);
            }
        }
        Self(lists)
    }

    /// The list at a place that the user chose, if there is one.
    pub fn at<'a>(root: Node<'a>, place: &ListPlace, locator: &mut Locator<'a>) -> Option<List> {
        if place.is_top()
            && let Some(plain) = plain_list(root, locator)
        {
            return Some(plain);
        }
        let ListPlace::At(path) = place else {
            return Some(whole_file(root.inner(), locator));
        };
        let container = root.at(path)?.inner();
        container
            .kind()
            .is_container()
            .then(|| survey(container, 1, locator).0)
    }

    pub fn best(&self) -> Option<&List> {
        self.0.first()
    }

    /// The lists to offer the user: the best, and those that neither contain nor lie inside a better one.
    pub fn offered(&self, tree: &Tree) -> Vec<&List> {
        let mut offered: Vec<&List> = Vec::new();
        for list in &self.0 {
            let overlaps = |other: &&List| match (list.container, other.container) {
                (Some(one), Some(other)) => {
                    let one = tree.node(one);
                    let other = tree.node(other);
                    one.holds(other) || other.holds(one)
                }
                _ => true,
            };
            if offered.len() < MOST_OFFERED && !offered.iter().any(overlaps) {
                offered.push(list);
            }
        }
        offered
    }

    /// Drops the list at `place`, which is read on its own.
    pub fn leave_out(&mut self, place: &ListPlace, tree: &Tree) {
        self.0.retain(|list| list.place(tree) != *place);
    }
}

/// Whether the file's values are the parts of one warrior, though `best` is a list among them.
fn holds_components(root: Node, best: Option<&List>, is_one_of_many: bool) -> bool {
    let Some((best, container)) =
        best.and_then(|best| Some((best, root.tree.node(best.container?))))
    else {
        return root.kind().is_container() && root.children().next().is_some();
    };
    let is_several = container.children().nth(1).is_some();
    if best.warriors() > 1 || best.having[Field::Name] > 0 {
        return false;
    }
    if root.kind().is_sequence() {
        return root.children().nth(1).is_some()
            && root
                .children()
                .all(|item| item.tag().is_some() || item.kind() == Kind::Word);
    }
    let has_type_keys = container
        .children()
        .any(|member| member.key().is_some_and(|key| key.contains("::")));
    let is_whole_content = container != root && root.children().nth(1).is_none();
    let are_alike = container == root && have_same_keys(root);
    is_one_of_many
        && !is_whole_content
        && !are_alike
        && (is_several || has_type_keys || !best.holds_any())
}

/// Whether the first two members start with the same key, as the entries of a list do.
fn have_same_keys(container: Node) -> bool {
    let mut first_keys = container
        .children()
        .map(|member| member.inner().children().next()?.key());
    first_keys
        .next()
        .flatten()
        .is_some_and(|first| first_keys.next().flatten() == Some(first))
}

/// The whole file, if it is RON as Tiltyard writes it.
fn plain_list<'a>(root: Node<'a>, locator: &mut Locator<'a>) -> Option<List> {
    let mut list = List {
        container: (root.kind() == Kind::List).then_some(root.id),
        is_plain: true,
        has_defense: true,
        ..List::default()
    };
    if root.tree.format != Format::Ron
        || !list
            .entries(root.tree)
            .all(|entry| locator.finder.is_plain_entry(entry))
    {
        return None;
    }
    let count = list.entries(root.tree).count();
    for field in Field::REQUIRED {
        list.having[field] = count;
    }
    Some(list)
}

fn whole_file<'a>(root: Node<'a>, locator: &mut Locator<'a>) -> List {
    let field_matches = locator.look_at(root);
    let mut whole = List::default();
    whole.count(&field_matches);
    let is_near = |field: Field| field_matches.hits[field].is_some_and(|hit| hit.distance == 0);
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
    let is_empty = container.children().next().is_none();
    if list.records > 0 || (is_empty && depth <= 2) || locator.columns.is_some() {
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
    let is_name = |member: Node| {
        member
            .key()
            .is_some_and(|key| Field::named(&key) == Some(Field::Name))
    };
    let may_be_fields = is_keyed && container.children().nth(MOST_FIELDS).is_none();
    let is_named = may_be_fields && container.children().any(is_name);
    // Entries with several healths are probably factions, unless all have them at the same path.
    let mut uncertain: Vec<(u64, Node)> = Vec::new();
    for entry in container
        .children()
        .filter(|entry| entry.inner().kind().is_container())
    {
        let field_matches = locator.look_at(entry);
        let health = field_matches.hits[Field::HEALTH].filter(|hit| hit.is_usable);
        let is_field_like = may_be_fields && locator.finder.is_field_like(container, entry);
        // A map may have a warrior named `fighter`, so a health below such a key proves little.
        let is_whole = health.is_some_and(|hit| {
            let is_own = hit.depth == 0 || !may_be_fields;
            hit.distance == 0
                && (has_own_name(&field_matches) || (is_own && field_matches.has(Field::OFFENSE)))
        });
        if !is_whole && locator.columns.is_none() {
            within.push(entry.inner());
        }
        if is_named && is_field_like {
            continue;
        }
        list.records += usize::from(
            entry.inner().kind().is_keyed()
                || health.is_some()
                || (is_keyed && entry.inner().children().any(|item| item.tag().is_some())),
        );
        list.field_like += usize::from(is_field_like && health.is_some());
        let has_several =
            field_matches.rivals[Field::HEALTH].is_some() && !has_own_name(&field_matches);
        match health {
            Some(hit) if is_keyed && has_several && hit.distance > 0 => {
                uncertain.push((hit.route, entry))
            }
            _ => list.count(&field_matches),
        }
    }
    if uncertain.len() > 1 && uncertain.iter().all(|(route, _)| *route == uncertain[0].0) {
        for (_, entry) in uncertain {
            list.count(&locator.look_at(entry));
        }
    }
    (list, within)
}
