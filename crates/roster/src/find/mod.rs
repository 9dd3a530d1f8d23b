//! Finds the warriors in a tree, and each warrior's fields: by the user's choice, else by name.

mod choice;
mod columns;
mod field_matches;
mod finder;
mod lists;
mod vocabulary;

pub(crate) use choice::{Choice, Choices};
pub(crate) use columns::{Columns, header_score, is_words};
pub(crate) use field_matches::FieldMatches;
pub(crate) use finder::pair_key;
pub(crate) use lists::{List, ListPlace, MOST_OFFERED, list_at, lists_in, worth_offering};
use tiltyard_files::tree::{Node, Tree};
pub(crate) use vocabulary::{Fit, Likeness, is_current_value, likeness, would_be_taken};

use self::finder::Finder;
use crate::Field;
use crate::amount::is_blank_cell;

/// Finds the fields in each entry of one file.
pub(crate) struct Locator<'a> {
    choices: &'a Choices,
    /// The matched columns, if the file is a table.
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

    pub fn look_at(&mut self, entry: Node<'a>) -> FieldMatches<'a> {
        let mut field_matches = match &self.columns {
            Some(columns) => columns.look_at(entry),
            None => self.finder.look_at(entry),
        };
        for field in Field::ALL {
            let Some(choice) = self.choices.of(field) else {
                continue;
            };
            let is_there = |node: &Node| match field {
                // A constant formula such as `0` must not make an item look like a warrior.
                Field::DEFENSE | Field::OFFENSE if *node == entry => false,
                Field::Stat(_) if is_blank_cell(*node) => false,
                _ => !field.is_required() || node.optional().is_some(),
            };
            field_matches.overrule(field, choice.find_in(entry).filter(is_there));
        }
        field_matches
    }
}
