//! The choices that settle an awkward table.

use std::collections::BTreeMap;

use crate::combat::Stat;
use crate::files::Field;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ImportOptions {
    /// The header for a field, or several joined by `+`. An empty one leaves an optional field out.
    pub columns: BTreeMap<Field, String>,
    /// Which part of a cell such as `0/2` to take, counted from 1.
    pub parts: BTreeMap<Stat, usize>,
    pub number_duplicates: bool,
    pub skip_incomplete: bool,
}

impl ImportOptions {
    /// The same choices as arguments of `tiltyard roster import`.
    pub fn arguments(&self) -> Vec<String> {
        let columns = self
            .columns
            .iter()
            .flat_map(|(field, header)| ["--column".into(), format!("{}={header}", field.name())]);
        let parts = self
            .parts
            .iter()
            .flat_map(|(stat, part)| ["--part".into(), format!("{stat}={part}")]);
        let mut arguments: Vec<String> = columns.chain(parts).collect();
        if self.number_duplicates {
            arguments.extend(["--duplicates".into(), "number".into()]);
        }
        if self.skip_incomplete {
            arguments.push("--skip-incomplete".into());
        }
        arguments
    }
}
