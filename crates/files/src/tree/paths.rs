//! The names of a value's children, and the paths that lead from one value down to another.

use std::borrow::Cow;

use tiltyard_combat::RPG_MAKER_PARAMS;
use tiltyard_combat::formula::{FieldPath, Step};

use super::{Format, Node};
use crate::edit::literal;
use crate::spelling::{has_same_letters, is_spelled};

impl<'a> Node<'a> {
    /// The child with this key, ignoring case and punctuation. An exact match is preferred.
    pub fn child(self, key: &str) -> Option<Self> {
        let find = |is_match: &dyn Fn(&str) -> bool| {
            self.children()
                .find(|&child| self.name_of(child).is_some_and(|name| is_match(&name)))
        };
        if let Some(header) = &self.tree.header {
            let column = header.find(key)?;
            return self.children().find(|cell| cell.column() == Some(column));
        }
        find(&|name| name == key)
            .or_else(|| find(&|name| is_spelled(name, &[key])))
            .or_else(|| find(&|name| has_same_letters(name, key)))
    }

    /// A child's name in a path: its key, its tag for a list item such as `Health(14)`, or its type as a component.
    pub fn name_of(self, child: Self) -> Option<Cow<'a, str>> {
        if let Some(key) = child.key() {
            // Unity stores the C# property `Armor` as `<Armor>k__BackingField`.
            let property = key
                .strip_prefix('<')
                .and_then(|rest| rest.strip_suffix(">k__BackingField"));
            return Some(property.map(|name| name.to_owned().into()).unwrap_or(key));
        }
        let tag = child.tag().or_else(|| child.yaml_tag());
        let tag = tag.filter(|&tag| tag != "Some").map(Cow::from);
        child.component_type().and_then(Self::label).or(tag)
    }

    /// The value at the end of `path`, still in its wrappers.
    pub fn at(self, path: &FieldPath) -> Option<Self> {
        // A table column's title may be a whole path, such as `stats.hp`.
        if self.tree.header.is_some() && path.0.len() > 1 {
            return self.child(&path.to_string());
        }
        if let [Step::Key(key)] = &path.0[..]
            && let Some(index) = RPG_MAKER_PARAMS.iter().position(|name| name == key)
            && self.is_rpg_maker_enemy()
        {
            return self.child("params")?.children().nth(index);
        }
        let mut node = self;
        let mut is_reached_by_name = false;
        for (place, step) in path.0.iter().enumerate() {
            // A path by position goes through the item's own members, as in `stats[0][1]` and `parts[0].Health.max`.
            let is_by_position = !is_reached_by_name && node.unlabelled() != node;
            let is_last = place + 1 == path.0.len();
            node = match step {
                Step::Key(key)
                    if is_by_position
                        && !is_last
                        && let Some(own) = node.child(key) =>
                {
                    own
                }
                Step::Key(key) if let Some(child) = node.inner().child(key) => child,
                // A path may name a variant or leave it out, since an item's key depends on the list's other items.
                Step::Key(key) if let Some(variant) = node.sole_member() => {
                    node.child(key).or_else(|| variant.child(key))?
                }
                Step::Key(key) if is_reached_by_name => {
                    let mut items = node.inner().children();
                    items.find_map(|item| item.sole_member().and(item.child(key)))?
                }
                Step::Key(_) => return None,
                Step::Index(index)
                    if is_by_position && (place > 0 || node.kind().is_sequence()) =>
                {
                    node.children().nth(*index)?
                }
                Step::Index(index) => node.inner().children().nth(*index)?,
            };
            is_reached_by_name = matches!(step, Step::Key(_));
        }
        Some(node)
    }

    /// The values from this one down to `descendant`, both included.
    pub fn line_to(self, descendant: Self) -> impl Iterator<Item = Self> + use<'a> {
        std::iter::successors(Some(self), move |node| {
            node.children().find(|child| child.holds(descendant))
        })
    }

    /// The direct parent of `descendant`, searching down from this node.
    pub fn parent_of(self, descendant: Self) -> Option<Self> {
        self.line_to(descendant)
            .take_while(|&node| node != descendant)
            .last()
    }

    /// The path that [`at`](Self::at) follows to `descendant`.
    pub fn path_to(self, descendant: Self) -> FieldPath {
        let line: Vec<Self> = self.line_to(descendant).collect();
        let mut steps = Vec::new();
        for pair in line.windows(2).filter(|pair| pair[0].wrapped().is_none()) {
            let parent = pair[0];
            let child = pair[1];
            let is_only_so_named = |name: &Cow<str>| {
                let alike = |other: &Self| parent.name_of(*other).as_ref() == Some(name);
                parent.kind().is_keyed() || parent.children().filter(alike).count() == 1
            };
            steps.push(match parent.name_of(child).filter(is_only_so_named) {
                Some(name) => Step::Key(name.into_owned()),
                None => Step::Index(
                    parent
                        .children()
                        .take_while(|&other| other != child)
                        .count(),
                ),
            });
        }
        FieldPath(steps)
    }

    /// The name in the YAML tag of a list item such as `- !Health 40`.
    fn yaml_tag(self) -> Option<&'a str> {
        if self.tree.format != Format::Yaml {
            return None;
        }
        let before = self.tree.source.text[..self.span().start].trim_end();
        let mut words = before.rsplit([' ', '[', ',']).take(2);
        let word = words.find(|word| !word.starts_with('&'))?;
        word.strip_prefix('!')
            .filter(|name| literal::is_identifier(name))
    }
}
