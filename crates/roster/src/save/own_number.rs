//! Finds and sets game-specific numbers, such as a speed or a cost.

use tiltyard_combat::formula::{FieldPath, Formula};
use tiltyard_combat::{FieldKey, Stat};
use tiltyard_files::number::Amount;
use tiltyard_files::spelling::has_same_letters;
use tiltyard_files::tree::Node;
use tiltyard_files::{Diagnostic, quoted};
use tiltyard_util::ValueError;
use tiltyard_util::wording::{listed, near_miss};

use super::entry::EntryWriter;
use super::field_styles::Example;
use crate::amount::amount;
use crate::file::RosterFile;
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
        let value = match slot
            .and_then(Node::optional)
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
        if entry.at(&path).is_some() || examples(file, &path).next().is_some() {
            return Ok(path);
        }
        let is_meant = |node: &Node| node.key().is_some_and(|key| has_same_letters(&key, name));
        let mut deeper: Vec<FieldPath> = entry
            .descendants()
            .filter(is_meant)
            .map(|node| entry.path_to(node))
            .collect();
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

/// Every plain number that the file's warriors have at `path`.
fn examples<'a>(
    file: &'a RosterFile,
    path: &FieldPath,
) -> impl Iterator<Item = (Example<'a>, f64)> {
    file.placements.iter().filter_map(move |placement| {
        let entry = file.tree.node(placement.entry);
        let slot = entry.at(path)?;
        match amount(slot, file.style.marks)? {
            Amount::Exact(number) => Some((Example { entry, slot }, number)),
            Amount::Rolled(_) => None,
        }
    })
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
        let example = examples(file, path).next().map(|(example, _)| example);
        let Some(like) = slot
            .and_then(Node::optional)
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
        let is_float = |(example, value): (Example, f64)| {
            value.fract() != 0.0 || example.slot.raw().contains(['.', 'f'])
        };
        let unlike = if to.fract() != 0.0 && !examples(file, path).any(is_float) {
            Some("a fraction, where the file has only whole numbers")
        } else if to < 0.0
            && !like.raw().contains(['.', 'i'])
            && examples(file, path).all(|(_, value)| value >= 0.0)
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
