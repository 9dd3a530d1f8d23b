//! The choices that say how to read a game's own file. Whatever is not chosen is guessed.

use std::collections::BTreeMap;

use tiltyard_combat::Stat;
use tiltyard_files::CodePage;

use crate::Field;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mapping {
    /// The path to the list or map of warriors, or the name of a workbook's sheet.
    pub list: Option<String>,
    /// A path or a header, for a stat also a formula, and for a name several joined by `+`.
    /// An empty one leaves an optional field out.
    pub fields: BTreeMap<Field, String>,
    /// Which part of a cell such as `0/2` to take, counted from 1.
    pub parts: BTreeMap<Stat, usize>,
    pub number_duplicates: bool,
    pub skip_incomplete: bool,
    pub encoding: Option<CodePage>,
}

impl Mapping {
    /// As `list`: the file's own value is the list.
    pub const TOP_LIST: &str = ".";
    /// As `list`: the whole file is one warrior. As a name: the file's name.
    pub const FILE: &str = "@file";
    /// As a name: the entry's key in its map.
    pub const KEY: &str = "@key";
    /// As a name: what stands before the entry's brackets in RON.
    pub const VARIANT: &str = "@variant";

    /// As a defense: there is none.
    pub const NO_DEFENSE: &str = "0";

    /// These choices, and those of `weaker` where they say nothing.
    pub fn over(&self, weaker: &Self) -> Self {
        let mut merged = weaker.clone();
        merged.list = self.list.clone().or(merged.list);
        merged.fields.extend(self.fields.clone());
        merged.parts.extend(self.parts.clone());
        merged.number_duplicates |= self.number_duplicates;
        merged.skip_incomplete |= self.skip_incomplete;
        merged.encoding = self.encoding.or(merged.encoding);
        merged
    }

    /// The same choices as arguments of a command whose flag for a field is `field_flag`.
    pub fn arguments(&self, field_flag: &str) -> Vec<String> {
        let mut arguments = Vec::new();
        let mut add = |flag: &str, value: String| arguments.extend([flag.to_owned(), value]);
        if let Some(list) = &self.list {
            add(field_flag, format!("list={list}"));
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
