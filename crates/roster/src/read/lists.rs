//! Picks each file's list of warriors, and asks where there is more than one.

use std::rc::Rc;

use tiltyard_files::tree::{Node, NodeId, Tree};
use tiltyard_files::{Diagnostic, quoted};
use tiltyard_util::wording::listed;

use super::Reader;
use super::open::Opened;
use crate::file::Turn;
use crate::find::{Choices, List, Locator, MOST_OFFERED, list_at, lists_in, path_or_key};
use crate::question::ListChoice;
use crate::{Field, Mapping, siege};

impl Reader<'_> {
    /// `chosen` names the list, if the user has chosen one or it is known from before an edit.
    pub(super) fn find_list(&self, tree: Tree, chosen: Option<&str>) -> Opened {
        // Invalid choices are reported once, when all files are open.
        let choices = Choices::new(&self.mapping, tree.header.as_ref());
        let parents = Rc::clone(&self.parents);
        let mut lists = Vec::new();
        let mut list = None;
        let mut contenders = Vec::new();
        let mut joined = Vec::new();
        if (chosen.is_some() || !siege::is_siege_tree(&tree))
            && let Some(root) = tree.root()
        {
            let mut locator = Locator::new(&tree, &choices, &parents);
            lists = lists_in(root, &mut locator, self.inputs.files.len() > 1);
            // The heroes' list is read on its own.
            if let (None, Some(heroes)) = (chosen, self.heroes_list())
                && let Some(heroes) = list_at(root, &heroes, &mut locator)
            {
                lists.retain(|list| list.node != heroes.node);
            }
            contenders = contenders_among(&lists, &tree, &mut locator);
            list = match chosen {
                None => lists.first().cloned(),
                Some(name) => {
                    let found = lists.iter().find(|list| list.name(&tree) == name);
                    found.cloned().or_else(|| list_at(root, name, &mut locator))
                }
            };
            joined = self.lists_joined_to(chosen, root);
        }
        let counted = |list: &List| {
            let name = list.name(&tree);
            let contender = contenders.iter().find(|other| other.name == name);
            (
                name,
                contender.map_or(list.warriors(), |same| same.warriors),
            )
        };
        Opened {
            offered: lists.iter().map(counted).collect(),
            contenders,
            tree,
            choices,
            parents,
            list,
            is_known: false,
            sheet: None,
            turn: Turn::Last,
            wanted: None,
            joined,
        }
    }

    /// The chosen lists of a file, other than the one called `own`.
    fn lists_joined_to(&self, own: Option<&str>, root: Node) -> Vec<NodeId> {
        let heroes = self.heroes_list();
        let names = self
            .mapping
            .list
            .iter()
            .chain(&self.mapping.more_lists)
            .chain(&heroes);
        let others = names.filter(|name| Some(name.as_str()) != own && !Mapping::is_top(name));
        let lists = others.filter_map(|name| root.at(&path_or_key(name)));
        lists.map(|list| list.inner().id).collect()
    }

    /// Whether `name` is the top of a folder's other files, while `file` keeps its warriors in another chosen list.
    pub(super) fn is_for_other_files(&self, name: &str, file: &Opened) -> bool {
        let is_offered = file.offered.iter().any(|(offered, _)| offered == name);
        Mapping::is_top(name)
            && !is_offered
            && !self.mapping.more_lists.is_empty()
            && self.inputs.files.len() > 1
    }

    /// The name of the heroes' list, if that is in the roster's own file.
    pub(super) fn heroes_list(&self) -> Option<String> {
        let is_shared = !self.reads_heroes && self.inputs.hero_files.is_empty();
        self.inputs
            .of_heroes()
            .filter(|_| is_shared)?
            .mapping()
            .list
    }

    /// Records the lists that the user can choose from, each with its warriors in all files.
    pub(super) fn survey_lists(&mut self, opened: &[Opened]) {
        let filled = opened.iter().find(|file| file.has_warriors());
        let Some(sample) = filled.or(opened.first()) else {
            return;
        };
        self.survey.list = sample.list_name();
        self.survey.encoding = sample.tree.source.encoding.code_page();
        if self.survey.list.is_none() {
            return;
        }
        let lists = &mut self.survey.lists;
        lists.clone_from(&sample.offered);
        let is_other = |file: &&Opened| file.turn == sample.turn && !std::ptr::eq(*file, sample);
        for file in opened.iter().filter(is_other) {
            let own_list = file.list_name();
            for (name, count) in &file.offered {
                let is_left_out = *count > 0 && own_list.as_ref() != Some(name);
                if let Some((_, sum)) = lists.iter_mut().find(|(known, _)| known == name) {
                    *sum += count;
                } else if is_left_out && lists.len() < MOST_OFFERED {
                    lists.push((name.clone(), *count));
                }
            }
        }
    }

    /// Asks which list is meant, if a file has several. The answer is for all files, so it offers the lists of all.
    /// Returns whether it asked.
    pub(super) fn ask_for_list(&mut self, opened: &[Opened]) -> bool {
        let is_doubtful =
            |file: &Opened| file.wanted.is_none() && !file.is_known && file.contenders.len() > 1;
        let (doubtful, clear): (Vec<_>, Vec<_>) = opened.iter().partition(|file| is_doubtful(file));
        let Some(first) = doubtful.first() else {
            return false;
        };
        let mut lists: Vec<ListChoice> = Vec::new();
        for list in doubtful
            .iter()
            .chain(&clear)
            .flat_map(|file| &file.contenders)
        {
            if let Some(same) = lists.iter_mut().find(|same| same.name == list.name) {
                same.warriors += list.warriors;
                same.overlaps |= list.overlaps;
            } else if lists.len() < MOST_OFFERED {
                lists.push(list.clone());
            }
        }
        let names = listed(first.contenders.iter().map(|list| quoted(&list.name)), 8);
        let cause = format!("the warriors could be any of the lists {names}");
        let help = self.survey.ask_for_list(&lists);
        self.errors
            .add(|| Diagnostic::new(first.tree.source.path.display(), cause, help));
        true
    }
}

/// The lists that could be the roster. Where the best has an offense, one without any is taken for props.
fn contenders_among<'a>(
    lists: &[List],
    tree: &'a Tree,
    locator: &mut Locator<'a>,
) -> Vec<ListChoice> {
    let needs_offense = lists.first().is_some_and(|best| best.fighters() > 0);
    let contends = |list: &&List| list.fighters() > 0 || (list.warriors() > 0 && !needs_offense);
    let mut holder_in = |outer: &List, inner: &List| {
        let inner = tree.node(inner.node);
        let mut entries = outer
            .entries(tree)
            .take_while(|_| tree.node(outer.node).holds(inner));
        let holder = entries.find(|entry| entry.holds(inner))?;
        locator.look_at(holder).has(Field::HEALTH).then_some(holder)
    };
    // A list may be an entry of another, as `bosses` is among the other enemies of a map.
    let is_entry = |holder: Node, list: &List| {
        holder.key_span().is_some() && holder.inner() == tree.node(list.node).inner()
    };
    let mut contenders = Vec::new();
    let mut joinable: Vec<&List> = Vec::new();
    for list in lists.iter().filter(contends) {
        let mut lies_in =
            |outer, inner| holder_in(outer, inner).is_some_and(|holder| !is_entry(holder, inner));
        let overlaps = joinable
            .iter()
            .any(|better| lies_in(better, list) || lies_in(list, better));
        if !overlaps {
            joinable.push(list);
        }
        let others = lists
            .iter()
            .filter(contends)
            .filter(|other| other.node != list.node);
        let groups = others
            .filter(|other| holder_in(list, other).is_some_and(|holder| is_entry(holder, other)));
        let warriors = list.warriors() - groups.count();
        let holder = tree
            .root()
            .and_then(|root| root.parent_of(tree.node(list.node)));
        let title = holder.and_then(|holder| holder.child("name")?.text());
        contenders.push(ListChoice {
            name: list.name(tree),
            title: title.unwrap_or_default().to_lowercase(),
            warriors,
            overlaps,
            is_stray: list.is_stray(),
        });
    }
    contenders
}
