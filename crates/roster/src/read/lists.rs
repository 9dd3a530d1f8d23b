//! Picks each file's list of warriors, and asks where there is more than one.

use std::rc::Rc;

use tiltyard_files::tree::{Node, NodeId, Tree};
use tiltyard_files::{Diagnostic, quoted};
use tiltyard_util::wording::listed;

use super::Reader;
use super::open::Opened;
use crate::file::Turn;
use crate::find::{Choices, Evidence, List, Locator, list_at, lists_in, path_or_key};
use crate::question::ListChoice;
use crate::{Mapping, siege};

impl Reader<'_> {
    /// `chosen` names the list, if the user has chosen one or it is known from before an edit.
    pub(super) fn find_list(&self, tree: Tree, chosen: Option<&str>) -> Opened {
        // Invalid choices are reported once, when all files are open.
        let choices = Choices::new(&self.mapping, tree.header.as_ref());
        let parents = Rc::clone(&self.parents);
        let mut list = None;
        let mut offered = Vec::new();
        let mut joined = Vec::new();
        if (chosen.is_some() || !siege::is_siege_tree(&tree))
            && let Some(root) = tree.root()
        {
            let mut locator = Locator::new(&tree, &choices, &parents);
            let mut lists = lists_in(root, &mut locator, self.inputs.files.len() > 1);
            // The heroes' list is read on its own.
            if let (None, Some(heroes)) = (chosen, self.heroes_list())
                && let Some(heroes) = list_at(root, &heroes, &mut locator)
            {
                lists.retain(|list| list.node != heroes.node);
            }
            offered = choices_among(&lists, &tree, &mut locator);
            list = match chosen {
                None => lists.first().cloned(),
                Some(name) => {
                    let found = lists.iter().find(|list| list.name(&tree) == name);
                    found.cloned().or_else(|| list_at(root, name, &mut locator))
                }
            };
            joined = self.lists_joined_to(chosen, root);
        }
        Opened {
            offered,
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
        let is_offered = file.offered.iter().any(|list| list.name == name);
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
        let mut lists = sample.offered.clone();
        let is_other = |file: &&Opened| file.turn == sample.turn && !std::ptr::eq(*file, sample);
        for file in opened.iter().filter(is_other) {
            let own_list = file.list_name();
            for list in &file.offered {
                let is_left_out = list.warriors > 0 && own_list.as_ref() != Some(&list.name);
                if is_left_out || lists.iter().any(|known| known.name == list.name) {
                    list.add_to(&mut lists);
                }
            }
        }
        self.survey.lists = lists.iter().map(ListChoice::counted).collect();
    }

    /// Asks which list is meant, if a file has several. The answer is for all files, so it offers the lists of all.
    /// Returns whether it asked.
    pub(super) fn ask_for_list(&mut self, opened: &[Opened]) -> bool {
        let is_doubtful = |file: &&Opened| {
            file.wanted.is_none() && !file.is_known && file.contenders().count() > 1
        };
        let (doubtful, clear): (Vec<_>, Vec<_>) = opened.iter().partition(is_doubtful);
        let Some(first) = doubtful.first() else {
            return false;
        };
        let mut lists = Vec::new();
        for file in doubtful.iter().chain(&clear) {
            file.contenders().for_each(|list| list.add_to(&mut lists));
        }
        let names = listed(first.contenders().map(|list| quoted(&list.name)), 8);
        let cause = format!("the warriors could be any of the lists {names}");
        let help = self.survey.ask_for_list(&lists);
        self.errors
            .add(|| Diagnostic::new(first.tree.source.path.display(), cause, help));
        true
    }
}

/// The lists as the user would choose among them. The best comes first.
fn choices_among<'a>(lists: &[List], tree: &'a Tree, locator: &mut Locator<'a>) -> Vec<ListChoice> {
    let mut lies_in = |outer: &List, inner: &List| {
        let inner = tree.node(inner.node);
        if !tree.node(outer.node).holds(inner) {
            return false;
        }
        let Some(holder) = outer.entries(tree).find(|entry| entry.holds(inner)) else {
            return false;
        };
        // A list may be an entry of another, as `bosses` is among the other enemies of a map.
        let is_entry = holder.key_span().is_some() && holder.inner() == inner.inner();
        !is_entry && locator.look_at(holder).evidence() >= Evidence::Lookalike
    };
    let mut choices = Vec::new();
    let mut joinable: Vec<&List> = Vec::new();
    for list in lists {
        let contends = list.contends_with(&lists[0], tree);
        let mut better = joinable.iter();
        let overlaps =
            contends && better.any(|better| lies_in(better, list) || lies_in(list, better));
        if contends && !overlaps {
            joinable.push(list);
        }
        let holder = tree.node(NodeId::ROOT).parent_of(tree.node(list.node));
        let title = holder.and_then(|holder| holder.child("name")?.text());
        choices.push(ListChoice {
            name: list.name(tree),
            title: title.unwrap_or_default().to_lowercase(),
            warriors: list.warriors(),
            contends,
            overlaps,
            is_stray: list.is_stray(),
        });
    }
    choices
}
