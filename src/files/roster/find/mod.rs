//! Finds the warriors in a tree, and each warrior's fields: by the user's choice, else by name.

mod choice;
mod columns;
mod finder;
mod lists;
mod sighting;
mod vocabulary;

pub(super) use choice::{BadChoice, Choice, Choices};
pub(super) use columns::{Columns, header_score, is_words};
pub(super) use finder::pair_key;
pub(super) use lists::{List, ListPlace, Lists};
pub(super) use sighting::{Hit, Sighting};
pub(super) use vocabulary::{Fit, is_current_value, is_ours, would_be_taken};

use self::finder::Finder;
use crate::files::Field;
use crate::files::amount::is_blank_cell;
use crate::files::tree::{Node, Tree};

/// Looks at the entries of one file.
pub(super) struct Locator<'a> {
    choices: &'a Choices,
    /// For a table, whose rows all have the same fields.
    pub columns: Option<Columns>,
    finder: Finder<'a>,
}

impl<'a> Locator<'a> {
    pub fn new(tree: &'a Tree, choices: &'a Choices) -> Self {
        Self {
            choices,
            columns: Columns::of(tree, choices),
            finder: Finder::default(),
        }
    }

    pub fn look_at(&mut self, entry: Node<'a>) -> Sighting<'a> {
        let mut sighting = match &self.columns {
            Some(columns) => columns.look_at(entry),
            None => self.finder.look_at(entry),
        };
        for field in Field::ALL {
            let Some(choice) = self.choices.of(field) else {
                continue;
            };
            let is_there = |node: &Node| match field {
                // A formula such as `0` does not make a warrior of an item.
                Field::DEFENSE | Field::OFFENSE if *node == entry => false,
                Field::Stat(_) if is_blank_cell(*node) => false,
                _ => !field.is_required() || node.optional().is_some(),
            };
            sighting.overrule(field, choice.find_in(entry).filter(is_there));
        }
        sighting
    }
}
