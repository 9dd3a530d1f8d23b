//! Finds and sets game-specific numbers, such as a speed or a cost.

use std::sync::Arc;

use tiltyard_combat::formula::{FieldPath, Formula};
use tiltyard_combat::{FieldKey, Stat};
use tiltyard_files::number::Amount;
use tiltyard_files::spelling::has_same_letters;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::Node;
use tiltyard_files::{Diagnostic, quoted};
use tiltyard_util::ValueError;
use tiltyard_util::wording::{listed, near_miss};

use super::entry::EntryWriter;
use super::field_styles::Example;
use crate::amount::{amount, is_blank};
use crate::file::RosterFile;
use crate::lineage::{Ancestry, Parents};
use crate::{Field, Roster};

/// A number in one warrior's entry.
#[derive(Clone, Debug)]
pub struct OwnNumber {
    pub key: FieldKey,
    /// The stat that is read from it, if one is.
    pub stat: Option<Stat>,
    /// The current value. `None` if this warrior has none yet.
    pub value: Option<f64>,
}

impl Roster {
    /// Finds the number that a user means by `name`: a path, a header, or the last key of one path.
    pub fn own_number(&self, warrior: usize, name: &str) -> Result<OwnNumber, Diagnostic> {
        let (file, placement) = self.placement(warrior);
        let entry = file.tree.node(placement.entry);
        let path = self.path_named(file, entry, name)?;
        let slot = entry.at(&path);
        let parents = Parents::of(&self.inputs_of(file));
        let value = match Ancestry::new(&file.tree, &parents)
            .lineage(entry)
            .at(&path)
            .map(Node::inner)
            .map(|value| (value, amount(value, file.style.marks)))
        {
            None => None,
            Some((_, Some(Amount::Exact(number)))) => Some(number),
            Some(_)
                if Stat::ALL
                    .iter()
                    .any(|&stat| file.slot(placement, Field::Stat(stat)) == slot) =>
            {
                None
            }
            Some((value, _)) => {
                let cause = format!(
                    "{path} {} is not a plain number, so it is never rewritten",
                    quoted(value.raw())
                );
                return Err(value.problem(cause, "change it in a text editor"));
            }
        };
        let is_read_as = |field: Field| slot.is_some() && file.slot(placement, field) == slot;
        if let Some(field) = [Field::Name, Field::Group]
            .into_iter()
            .find(|&field| is_read_as(field))
        {
            let cause = format!("{path} is read as the warrior's {}", field.name());
            return Err(Diagnostic::new(
                "--field",
                cause,
                "set a group with --group, and rename in the window",
            ));
        }
        let stat = Stat::ALL
            .into_iter()
            .find(|&stat| is_read_as(Field::Stat(stat)));
        let key = FieldKey::new(slot.map_or(path, |slot| entry.path_to(slot)));
        Ok(OwnNumber { key, stat, value })
    }

    fn path_named(
        &self,
        file: &RosterFile,
        entry: Node,
        name: &str,
    ) -> Result<FieldPath, Diagnostic> {
        let parsed = Formula::parse(name)
            .ok()
            .and_then(|formula| formula.as_path().cloned());
        let path = parsed.unwrap_or_else(|| FieldPath::of_key(name));
        if entry.at(&path).is_some() || examples(self, file, &path).next().is_some() {
            return Ok(path);
        }
        let is_meant = |node: &Node| node.key().is_some_and(|key| has_same_letters(&key, name));
        let mut deeper: Vec<FieldPath> = entry
            .descendants()
            .filter(is_meant)
            .map(|node| entry.path_to(node))
            .collect();
        // An item such as `{"Speed": 3}` has the key and the path of its member.
        deeper.dedup();
        let known = self.survey.paths();
        let (cause, help) = match deeper.len() {
            1 => return Ok(deeper.remove(0)),
            0 => (
                format!(
                    "no warrior in {} has a number {}",
                    file.tree.source.path.display(),
                    quoted(name)
                ),
                match near_miss(name, known) {
                    Some(near) if near == name => {
                        "it belongs to another list, so change it in a text editor".to_owned()
                    }
                    Some(near) => format!("did you mean {}?", quoted(near)),
                    None => format!("the fields are {}", self.survey.path_list()),
                },
            ),
            _ => (
                format!(
                    "{} could mean any of {}",
                    quoted(name),
                    listed(deeper.iter().map(|path| quoted(&path.to_string())), 8)
                ),
                "write the whole path".to_owned(),
            ),
        };
        Err(Diagnostic::new("--field", cause, help))
    }
}

/// Every plain number at `path` in the entries of `file`, and then in those of the roster's other files.
fn examples<'a>(
    roster: &'a Roster,
    file: &'a RosterFile,
    path: &FieldPath,
) -> impl Iterator<Item = (Example<'a>, f64)> {
    // A table's example says which column to fill, so only the same table will do.
    let is_alike = move |other: &&RosterFile| {
        other.turn == file.turn && other.tree.header.is_none() && !std::ptr::eq(*other, file)
    };
    let others = roster.files.iter().map(Arc::as_ref).filter(is_alike);
    std::iter::once(file).chain(others).flat_map(move |file| {
        file.placements.iter().filter_map(move |placement| {
            example_in(file.tree.node(placement.entry), path, file.style.marks)
        })
    })
}

fn example_in<'a>(
    entry: Node<'a>,
    path: &FieldPath,
    marks: DecimalMarks,
) -> Option<(Example<'a>, f64)> {
    let slot = entry.at(path)?;
    match amount(slot, marks)? {
        Amount::Exact(number) => Some((Example { entry, slot }, number)),
        Amount::Rolled(_) => None,
    }
}

impl<'m> EntryWriter<'_, '_, '_, 'm> {
    pub(super) fn set_own_number(&mut self, path: &FieldPath, to: f64) -> Result<(), Diagnostic> {
        let file = self.writer.file;
        let entry = self.entry;
        let slot = entry.at(path);
        if slot.is_some_and(|slot| !entry.writes_out(slot)) {
            return Err(entry.problem(
                format!("{path} comes from a YAML anchor, which others may share"),
                "change it in a text editor",
            ));
        }
        let roster = self.writer.roster;
        let parents = self.writer.parents.of(file);
        let inherited = || {
            let lineage = Ancestry::new(entry.tree, parents).lineage(entry);
            let mut ancestors = lineage.ancestors.into_iter();
            ancestors.find_map(|ancestor| example_in(ancestor, path, file.style.marks))
        };
        let example = examples(roster, file, path).next().or_else(inherited);
        let example = example.map(|(example, _)| example);
        let Some(like) = slot
            .and_then(Node::optional)
            .filter(|&value| !is_blank(value))
            .or(example.map(|example| example.slot.inner()))
        else {
            let cause = format!(
                "no warrior has a number for {path}, so there is no telling how the game wants it"
            );
            return Err(entry.problem(cause, "set the first one in a text editor"));
        };
        self.check_number(path, like, to);
        let digits = self.digits(like, to, None);
        match self.put(slot, example, like.column(), "", digits) {
            Ok(true) => Ok(()),
            Ok(false) => Err(entry.problem(
                format!("this warrior has no place for {path}"),
                "add it in a text editor",
            )),
            Err(fault) => Err(entry.blame(fault)),
        }
    }

    /// Reports a risk if the number `to` is of a kind that the file has nowhere at `path`.
    pub(super) fn check_number(&mut self, path: &FieldPath, like: Node, to: f64) {
        let file = self.writer.file;
        let entry = self.entry;
        let roster = self.writer.roster;
        let is_float = |number: Node| number.raw().contains(['.', 'f']);
        let has_fraction =
            |(example, value): (Example, f64)| value.fract() != 0.0 || is_float(example.slot);
        let unlike = if to.fract() != 0.0
            && !is_float(like)
            && !examples(roster, file, path).any(has_fraction)
        {
            Some("a fraction, where the file has only whole numbers")
        } else if to < 0.0
            && !like.raw().contains(['.', 'i'])
            && examples(roster, file, path).all(|(_, value)| value >= 0.0)
        {
            Some("below 0, where nothing in the file is")
        } else {
            None
        };
        if let Some(unlike) = unlike {
            self.writer.risk(
                entry,
                ValueError::new(
                    format!("{path} {to} is {unlike}"),
                    "the game's code must allow that",
                ),
            );
        }
    }
}
