//! Finds the lists and maps that could hold the warriors, at any depth of a file.

use std::cmp::Reverse;

use tiltyard_files::spelling::{is_spelled, words};
use tiltyard_files::tree::{Format, Kind, Node, NodeId, Tree};

use super::choice::path_or_key;
use super::finder::MOST_BLOCKS;
use super::vocabulary::{LEVELS, has_any};
use super::{Evidence, FieldMatches, Locator};
use crate::{Field, Mapping};

/// The most lists that are offered to the user to choose from.
pub(crate) const MOST_OFFERED: usize = 40;
/// Keys under which a game keeps one warrior apart from its lists.
const ROLES: [&str; 4] = ["player", "hero", "boss", "enemy"];

/// How many entries have each level of evidence.
#[derive(Clone, Copy, Debug, Default)]
struct Tally([usize; Evidence::Fighter as usize + 1]);

impl Tally {
    fn add(&mut self, evidence: Evidence) {
        self.0[evidence as usize] += 1;
    }

    fn at_least(self, evidence: Evidence) -> usize {
        self.0[evidence as usize..].iter().sum()
    }
}

/// A candidate list of warriors.
#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    pub node: NodeId,
    /// Whether the node is itself the one entry: the whole file, or a `player` beside the other lists.
    pub is_single: bool,
    /// Whether it is RON as Tiltyard writes it, in which every entry is a warrior.
    pub is_plain: bool,
    /// Whether any warrior has a defense, or a misspelling of one.
    pub has_defense: bool,
    /// Whether it is one entry under a key such as `boss`.
    has_role: bool,
    all: Tally,
    /// The entries other than those under a key such as `stats`, which may be parts of one warrior.
    free: Tally,
    /// How many of the warriors have a name of their own.
    named: usize,
}

impl List {
    fn single(matches: &FieldMatches) -> Self {
        let mut list = Self {
            node: matches.lineage.entry.id,
            is_single: true,
            has_role: has_role(matches.lineage.entry),
            ..Self::default()
        };
        list.count(matches, !list.has_role);
        list
    }

    pub fn warriors(&self) -> usize {
        self.all.at_least(Evidence::Health)
    }

    pub fn fighters(&self) -> usize {
        self.all.at_least(Evidence::Fighter)
    }

    pub fn holds_any(&self) -> bool {
        self.all.at_least(Evidence::Suspect) > 0
    }

    fn may_hold_several(&self) -> bool {
        self.all.at_least(Evidence::Lookalike) > 1
    }

    pub fn is_whole_file(&self) -> bool {
        self.is_single && self.node == NodeId::ROOT
    }

    /// Whether it is one entry that has no name, and no role such as `boss`.
    pub fn is_stray(&self) -> bool {
        self.is_single && !self.is_whole_file() && self.named == 0 && !self.has_role
    }

    /// Whether this is the file's root value, which needs no search.
    pub fn is_top(&self, tree: &Tree) -> bool {
        self.node <= tree.node(NodeId::ROOT).inner().id
    }

    pub fn container<'a>(&self, tree: &'a Tree) -> Option<Node<'a>> {
        tree.get(self.node).filter(|_| !self.is_single)
    }

    pub fn entries<'a>(&self, tree: &'a Tree) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let members = self.container(tree).into_iter().flat_map(Node::children);
        members.chain(tree.get(self.node).filter(|_| self.is_single))
    }

    /// The list as a project's `list` names it.
    pub fn name(&self, tree: &Tree) -> String {
        if self.is_whole_file() {
            Mapping::FILE.to_owned()
        } else if self.is_top(tree) {
            Mapping::TOP_LIST.to_owned()
        } else {
            let path = tree.node(NodeId::ROOT).path_to(tree.node(self.node));
            path.to_string()
        }
    }

    /// Whether it could be the roster in place of `best`. Beside a list that fights, any other is taken for props.
    pub fn contends_with(&self, best: &Self, tree: &Tree) -> bool {
        let is_around = tree.node(self.node).holds(tree.node(best.node));
        // A whole file or one unnamed entry with a `start_hp` holds settings.
        let is_roster = (self.named > 0 && !self.is_whole_file()) || self.may_hold_several();
        let may_own_best = is_around && is_roster;
        let is_open = best.fighters() == 0 || best.has_role || may_own_best;
        let may_hold_any = self.all.at_least(Evidence::Lookalike) > 0;
        self.fighters() > 0 || (is_open && may_hold_any && best.holds_any())
    }

    fn merit(&self) -> impl Ord + use<> {
        let levels = if self.holds_any() {
            [Evidence::Health, Evidence::Fighter, Evidence::Suspect]
        } else {
            [Evidence::Lookalike, Evidence::Hint, Evidence::Record]
        };
        let counts = levels.map(|level| self.all.at_least(level));
        (self.holds_any(), counts, self.named)
    }

    /// Whether this list is likelier than one within it. Warriors without names take the keys nearest to them.
    fn beats(&self, inner: &Self) -> bool {
        self.merit() > inner.merit() && self.fighters() >= inner.fighters()
    }

    /// Whether this is a list in its own right, rather than the parts or phases of the `owner` that it lies in.
    fn stands_apart_from(&self, owner: &FieldMatches) -> bool {
        // A health from deep in the owner may be a mere setting, so a map below it needs no offense to be a list.
        let list = owner.lineage.entry.tree.node(self.node);
        let is_map_below = list.kind().is_keyed() && list != owner.lineage.entry.inner();
        if is_map_below && !owner.is_near(Field::HEALTH) && self.free.at_least(Evidence::Health) > 1
        {
            return true;
        }
        let level = owner.evidence().max(Evidence::Hint);
        let has_only_peers = self.all.at_least(level) == self.all.at_least(Evidence::Nothing);
        let free_peers = self.free.at_least(level);
        let is_named = self.named > 0 && (self.holds_any() || !owner.has(Field::HEALTH));
        is_named || free_peers > 1 || (free_peers == 1 && has_only_peers)
    }

    fn count(&mut self, matches: &FieldMatches, is_part: bool) {
        let evidence = matches.evidence();
        self.all.add(evidence);
        if !is_part {
            self.free.add(evidence);
        }
        self.named += usize::from(matches.is_named_item());
        self.has_defense |= evidence >= Evidence::Suspect && matches.means(Field::DEFENSE);
    }
}

/// A list, and the lists within its entries that compete with it.
#[derive(Default)]
struct Contest {
    outer: List,
    /// The outer list without its groups: the entries that only hold other warriors.
    ungrouped: List,
    /// The first few warriors of that, each as a list of one.
    loose: Vec<List>,
    /// Whether one of those holds a list.
    has_owner: bool,
    /// The lists within the groups, and the route to each group's first health.
    grouped: Vec<List>,
    routes: Vec<u64>,
    /// The lists within the other entries, such as a warrior's pets.
    owned: Vec<List>,
}

impl Contest {
    /// Enters every entry of `owner`, unless it is no container.
    fn within<'a>(owner: &FieldMatches<'a>, locator: &mut Locator<'a>) -> Option<Self> {
        let value = owner.lineage.entry;
        let container = Some(value.inner()).filter(|inner| inner.kind().is_container())?;
        let mut contest = Self::default();
        contest.outer.node = container.id;
        let holds_levels = has_any(&words(value.raw_key().unwrap_or_default()), LEVELS);
        let may_be_fields = container.children().nth(MOST_BLOCKS).is_none();
        for entry in container.children() {
            if !entry.inner().kind().is_container() {
                contest.outer.all.add(Evidence::Nothing);
                continue;
            }
            let matches = locator.look_at(entry);
            let key = may_be_fields.then(|| locator.finder.key_of(container, entry));
            let key = key.flatten().unwrap_or_default();
            if key.is_aside && is_belonging(&matches, owner) {
                let evidence = matches.evidence().min(owner.evidence());
                contest.outer.all.add(evidence);
                continue;
            }
            let mut lists = Vec::new();
            if !matches.is_certain() && locator.columns.is_none() {
                lists = explore(&matches, locator);
            }
            // What a named warrior holds without naming it, such as its turrets, is a part of it.
            if matches.has_own_health() && matches.has_own_name() {
                lists.retain(|list| list.named > 0);
            }
            contest.enter(&matches, lists, holds_levels || key.is_field_like());
        }
        Some(contest)
    }

    /// Counts an entry, and takes those of the `lists` within it that are more than its parts.
    fn enter(&mut self, entry: &FieldMatches, mut lists: Vec<List>, is_part: bool) {
        self.outer.count(entry, is_part);
        let node = entry.lineage.entry;
        let health = entry.hit(Field::HEALTH);
        let holds = |list: &List, place| node.tree.node(list.node).holds(place);
        let holds_health = |list: &List| match health {
            Some(health) => holds(list, health.place) && list.stands_apart_from(entry),
            None => list.holds_any() || list.may_hold_several(),
        };
        let is_lookalike = health.is_none() && entry.best.has_like(Field::HEALTH);
        let is_own = entry.has_own_health() || is_lookalike;
        // The one key of a list item, as in `{"Melee": {…}}`, is its kind and no group.
        let is_variant = health.is_some() && node.inner().sole_member().is_some();
        let is_group = !is_own && !is_variant && lists.iter().any(holds_health);
        // A named entry with `normal` and `elite` stats looks just like a named group of two.
        let is_either =
            is_group && entry.is_named_item() && !lists.iter().any(|list| list.has_role);
        if is_own || (health.is_some() && (!is_group || is_either)) {
            // What lies in a part is judged by the warrior that the part belongs to.
            lists.retain(|list| list.stands_apart_from(entry) || (is_part && list.warriors() > 1));
            self.ungrouped.count(entry, is_part);
            let may_stand_alone = (!is_part || has_role(node)) && entry.evidence() > Evidence::Hint;
            if may_stand_alone && self.loose.len() <= ROLES.len() {
                self.loose.push(List::single(entry));
                self.has_owner |= !lists.is_empty();
            }
        }
        if is_group {
            self.routes.extend(health.map(|it| it.nesting.route));
            self.grouped.append(&mut lists);
        } else {
            self.owned.append(&mut lists);
        }
    }

    /// The outer list where it is certain, and otherwise every list that could be meant. The best comes first.
    fn outcome(mut self) -> Vec<List> {
        let all = self.outer.all;
        // Warriors with several healths keep them at the same paths, and factions do not.
        let has_factions = match self.routes[..] {
            [first, second, ..] => first != second,
            [_] => self.grouped.len() > 1 || all.at_least(Evidence::Nothing) > 1,
            [] => !self.grouped.is_empty(),
        };
        let is_list = all.at_least(Evidence::Record) > 0 || all.at_least(Evidence::Nothing) == 0;
        let mut inner = self.grouped.iter().chain(&self.owned);
        if is_list && !has_factions && inner.all(|inner| self.outer.beats(inner)) {
            return vec![self.outer];
        }
        let is_alone = self.loose.len() == 1 && !self.has_owner;
        let mut lists = self.loose;
        if !is_alone && !lists.iter().all(|single| single.has_role) {
            self.ungrouped.node = self.outer.node;
            self.ungrouped.is_single = self.outer.is_single;
            lists = vec![self.ungrouped];
        }
        lists.extend(self.grouped.into_iter().chain(self.owned));
        lists.sort_by_cached_key(|list| (Reverse(list.merit()), list.is_single));
        lists.truncate(MOST_OFFERED);
        lists
    }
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
    let mut lists = explore(&matches, locator);
    let best = lists.first();
    let is_emptied = best.is_some_and(|best| best.entries(root.tree).next().is_none());
    let has_fields = Field::REQUIRED
        .into_iter()
        .any(|field| matches.is_near(field));
    let may_be_warrior = (is_one_of_many && !is_emptied) || has_fields;
    if !may_be_warrior {
        return lists;
    }
    if !best.is_some_and(List::holds_any) {
        lists.retain(|list| list.stands_apart_from(&matches));
    }
    let mut contest = Contest::default();
    contest.outer.is_single = true;
    contest.enter(&matches, lists, false);
    let mut lists = contest.outcome();
    lists.sort_by_key(|list| !(is_one_of_many && list.is_whole_file() && list.fighters() > 0));
    lists
}

/// The list that the user chose by `name`, if there is one.
pub(crate) fn list_at<'a>(root: Node<'a>, name: &str, locator: &mut Locator<'a>) -> Option<List> {
    let member = match name.trim() {
        Mapping::FILE | Mapping::TOP_LIST | "" if let Some(plain) = plain_list(root, locator) => {
            return Some(plain);
        }
        Mapping::FILE => return Some(List::single(&locator.look_at(root))),
        Mapping::TOP_LIST | "" => root,
        path => root.at(&path_or_key(path))?,
    };
    let matches = locator.look_at(member);
    if matches.has_own_health() || (has_role(member) && matches.is_near(Field::HEALTH)) {
        return Some(List::single(&matches));
    }
    Some(Contest::within(&matches, locator)?.outer)
}

fn explore<'a>(owner: &FieldMatches<'a>, locator: &mut Locator<'a>) -> Vec<List> {
    Contest::within(owner, locator).map_or(Vec::new(), Contest::outcome)
}

/// Whether an entry under a key such as `summon` or `effect` belongs to `owner`, and so is no warrior in its place.
fn is_belonging(entry: &FieldMatches, owner: &FieldMatches) -> bool {
    let has_health = owner.best.has_like(Field::HEALTH);
    if entry.has_own_health() {
        owner.is_named_item() || (has_health && owner.is_armed())
    } else {
        has_health && owner.has_own_name() && owner.is_near(Field::OFFENSE)
    }
}

fn has_role(entry: Node) -> bool {
    entry.key().is_some_and(|key| is_spelled(&key, &ROLES))
}

/// The whole file, if it is RON as Tiltyard writes it.
fn plain_list<'a>(root: Node<'a>, locator: &mut Locator<'a>) -> Option<List> {
    if root.tree.format != Format::Ron {
        return None;
    }
    let mut list = List {
        is_single: root.kind() != Kind::List,
        is_plain: true,
        has_defense: true,
        ..List::default()
    };
    for entry in list.entries(root.tree) {
        if !locator.finder.is_plain_entry(entry) {
            return None;
        }
        list.all.add(Evidence::Fighter);
    }
    Some(list)
}
