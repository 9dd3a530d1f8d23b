//! Finds the warriors in a tree, and each warrior's fields: by the user's choice, else by name.

mod choice;
mod columns;
mod field_matches;
mod finder;
mod lists;
pub(crate) mod resemblance;
pub(crate) mod vocabulary;

pub(crate) use choice::{Choice, Choices, path_or_key, title_of};
pub(crate) use columns::{Columns, header_score, is_words};
pub(crate) use field_matches::{Evidence, FieldMatches};
pub(crate) use finder::pair_key;
pub(crate) use lists::{List, MOST_OFFERED, list_at, lists_in};
use tiltyard_files::tree::{Node, Tree};
pub(crate) use vocabulary::Fit;

use self::finder::Finder;
use crate::Field;
use crate::lineage::{Ancestry, Parents};

/// Finds the fields in each entry of one file.
pub(crate) struct Locator<'a> {
    choices: &'a Choices,
    ancestry: Ancestry<'a>,
    /// The matched columns, if the file is a table.
    pub columns: Option<Columns>,
    finder: Finder<'a>,
}

impl<'a> Locator<'a> {
    pub fn new(tree: &'a Tree, choices: &'a Choices, parents: &'a Parents) -> Self {
        Self {
            choices,
            ancestry: Ancestry::new(tree, parents),
            columns: Columns::of(tree, choices),
            finder: Finder::default(),
        }
    }

    pub fn look_at(&mut self, entry: Node<'a>) -> FieldMatches<'a> {
        let mut field_matches = match &self.columns {
            Some(columns) => columns.look_at(entry),
            None => self.finder.look_at(self.ancestry.lineage(entry)),
        };
        for field in Field::ALL {
            let Some(choice) = self.choices.of(field) else {
                continue;
            };
            let chosen = match field {
                Field::Stat(_) => field_matches
                    .lineage
                    .members()
                    .find_map(|owner| choice.find_in(owner, field)),
                _ => choice.find_in(entry, field),
            };
            field_matches.overrule(field, chosen);
        }
        field_matches
    }
}
