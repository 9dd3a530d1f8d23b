//! The choices that say how to read a game's own file. Whatever is not chosen is found by name, or asked about.

use std::collections::BTreeMap;

use tiltyard_combat::Stat;
use tiltyard_files::CodePage;

use crate::Field;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mapping {
    /// The path to the list or map of warriors, or the name of a workbook's sheet.
    pub list: Option<String>,
    /// Further lists that join the first as one roster.
    pub more_lists: Vec<String>,
    /// Another list of the same file, which holds the heroes. A project keeps it under `heroes`.
    pub heroes: Option<String>,
    /// Each field's source: a path or header, a formula for a stat, or several joined by `+` for a name.
    /// An empty source turns an optional field off.
    pub fields: BTreeMap<Field, String>,
    /// Which part of a cell such as `0/2` to take, counted from 1.
    pub parts: BTreeMap<Stat, usize>,
    pub number_duplicates: bool,
    pub skip_incomplete: bool,
    pub encoding: Option<CodePage>,
}

impl Mapping {
    /// A `list` value: the file's root is the list.
    pub const TOP_LIST: &str = ".";
    /// A `list` value: the whole file is one warrior. Also a name source: the file's name.
    pub const FILE: &str = "@file";
    /// A name source: the entry's key in its map.
    pub const KEY: &str = "@key";
    /// A name source: the RON variant or struct name before the entry's brackets.
    pub const VARIANT: &str = "@variant";

    /// A defense source, for a game that has no defense stat.
    pub const NO_DEFENSE: &str = "0";

    /// Whether this `list` value stands for a file's root, which every file has.
    pub fn is_top(list: &str) -> bool {
        [Self::TOP_LIST, Self::FILE].contains(&list)
    }

    /// The source that the user chose for `field`, unless that is blank.
    pub(crate) fn source(&self, field: Field) -> Option<&String> {
        self.fields
            .get(&field)
            .filter(|source| !source.trim().is_empty())
    }

    /// Merges two mappings, using `weaker` for whatever this one leaves unset.
    pub fn over(&self, weaker: &Self) -> Self {
        let mut merged = weaker.clone();
        if self.list.is_some() {
            merged.list.clone_from(&self.list);
            merged.more_lists.clone_from(&self.more_lists);
        }
        if self.list.is_some() || self.heroes.is_some() {
            merged.heroes.clone_from(&self.heroes);
        }
        merged.fields.extend(self.fields.clone());
        merged.parts.extend(self.parts.clone());
        merged.number_duplicates |= self.number_duplicates;
        merged.skip_incomplete |= self.skip_incomplete;
        merged.encoding = self.encoding.or(merged.encoding);
        merged
    }

    /// The mapping for the list that `heroes` names, which has the same fields.
    pub(crate) fn of_heroes(&self) -> Option<Self> {
        Some(Self {
            list: Some(self.heroes.clone()?),
            more_lists: Vec::new(),
            heroes: None,
            ..self.clone()
        })
    }

    /// The mapping as command-line arguments. `field_flag` is the flag that chooses a field.
    pub fn arguments(&self, field_flag: &str) -> Vec<String> {
        let mut arguments = Vec::new();
        let mut add = |flag: &str, value: String| arguments.extend([flag.to_owned(), value]);
        for list in self.list.iter().chain(&self.more_lists) {
            add(field_flag, format!("list={list}"));
        }
        if let Some(heroes) = &self.heroes {
            add(field_flag, format!("heroes={heroes}"));
        }
        for (field, source) in &self.fields {
            add(field_flag, format!("{}={source}", field.name()));
        }
        for (stat, part) in &self.parts {
            add("--part", format!("{stat}={part}"));
        }
        if let Some(page) = self.encoding {
            add("--encoding", page.label());
        }
        if self.number_duplicates {
            add("--duplicates", "number".to_owned());
        }
        if self.skip_incomplete {
            arguments.push("--skip-incomplete".to_owned());
        }
        arguments
    }
}
