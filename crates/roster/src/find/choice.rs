//! The user's choice of source for each field, parsed for one file.

use tiltyard_combat::formula::{FieldPath, Formula, FormulaError, Step};
use tiltyard_files::tree::{Header, Node};

use crate::amount::is_blank;
use crate::field::ByField;
use crate::{Field, Mapping};

#[derive(Debug)]
pub(crate) enum Choice {
    /// An optional field that is left out.
    Nothing,
    Key,
    Variant,
    FileName,
    Path(FieldPath),
    /// A path that an entry may leave out, as in `armor ?? 0`, and the value that it then has.
    Defaulted(FieldPath, f64),
    /// Several text values, joined with spaces.
    Joined(Vec<FieldPath>),
    Formula(Formula),
}

#[derive(Debug, Default)]
pub(crate) struct Choices(ByField<Option<Choice>>);

impl Choices {
    /// The valid choices. Where a sheet lacks a chosen column that has no default, the field is found by name.
    pub fn new(mapping: &Mapping, header: Option<&Header>) -> Self {
        let is_absent = |path: &FieldPath| {
            !path.is_level() && header.is_some_and(|header| header.find(&title_of(path)).is_none())
        };
        let mut choices = Self::default();
        for (&field, source) in &mapping.fields {
            let choice = Choice::parse(field, source, header).unwrap_or_default();
            let fits = |choice: &Choice| {
                source.contains("??") || !choice.paths().into_iter().any(is_absent)
            };
            choices.0[field] = choice.filter(fits);
        }
        choices
    }

    pub fn of(&self, field: Field) -> Option<&Choice> {
        self.0[field].as_ref()
    }
}

impl Choice {
    /// Parses one field's source. `None` means the field is to be found by name.
    pub fn parse(
        field: Field,
        source: &str,
        header: Option<&Header>,
    ) -> Result<Option<Self>, FormulaError> {
        let column = |title: &str| {
            let header = header?;
            header.label(header.titled(title)?).map(FieldPath::of_key)
        };
        let choice = match (field, source.trim()) {
            (_, "") if field.is_required() => return Ok(None),
            (_, "") => Self::Nothing,
            (_, title) if let Some(path) = column(title) => Self::Path(path),
            (Field::Name, Mapping::KEY) => Self::Key,
            (Field::Name, Mapping::VARIANT) => Self::Variant,
            (Field::Name, Mapping::FILE) => Self::FileName,
            (Field::Stat(_), title) => {
                let is_title = header.is_some() && !title.contains(['*', '/', '+', '(', '?']);
                let formula = match Formula::parse(source) {
                    Err(_) if is_title => return Ok(Some(Self::Path(FieldPath::of_key(title)))),
                    parsed => parsed?,
                };
                match (formula.as_path(), formula.as_defaulted_path()) {
                    (Some(path), _) => Self::Path(path.clone()),
                    (_, Some((path, default))) if field != Field::HEALTH => {
                        Self::Defaulted(path.clone(), default)
                    }
                    _ => Self::Formula(formula),
                }
            }
            _ => {
                let path = |part: &str| column(part).unwrap_or_else(|| path_or_key(part));
                let paths: Vec<FieldPath> = source.split('+').map(path).collect();
                match &paths[..] {
                    [only] => Self::Path(only.clone()),
                    _ => Self::Joined(paths),
                }
            }
        };
        Ok(Some(choice))
    }

    pub fn paths(&self) -> Vec<&FieldPath> {
        match self {
            Self::Nothing | Self::Key | Self::Variant | Self::FileName => Vec::new(),
            Self::Path(path) | Self::Defaulted(path, _) => vec![path],
            Self::Joined(paths) => paths.iter().collect(),
            Self::Formula(formula) => formula.paths().iter().map(|(path, _)| path).collect(),
        }
    }

    /// The first value in `entry` that this choice for `field` refers to, or the entry itself if it needs no value.
    pub(super) fn find_in<'a>(&self, entry: Node<'a>, field: Field) -> Option<Node<'a>> {
        if !entry.inner().kind().is_container() {
            return None;
        }
        let is_filled = |node: &Node| node.optional().is_some() && !is_blank(*node);
        let filled = |path: &FieldPath| entry.at(path).filter(is_filled);
        match self {
            Self::Nothing => None,
            Self::Key => super::finder::entry_key(entry),
            Self::Variant => entry.tag().map(|_| entry),
            Self::FileName => Some(entry),
            Self::Path(path) | Self::Defaulted(path, _) => match field {
                Field::Stat(_) => filled(path),
                Field::Name => entry.at(path).filter(|name| name.optional().is_some()),
                _ => entry.at(path),
            },
            Self::Joined(paths) => paths.iter().find_map(filled),
            Self::Formula(formula) => {
                let indexed = formula.indexed_paths();
                let mut paths = self
                    .paths()
                    .into_iter()
                    .chain(indexed.iter().map(|(path, _)| path));
                // Only a health may be constant, since an offense of `0` must not make an item look like a warrior.
                let is_constant = || field == Field::HEALTH && formula.evaluate(&|_| None).is_ok();
                paths
                    .find_map(filled)
                    .or_else(|| is_constant().then_some(entry))
            }
        }
    }
}

/// The path that `text` spells, or else `text` as one key.
pub(crate) fn path_or_key(text: &str) -> FieldPath {
    let formula = Formula::parse(text).ok();
    let path = formula.and_then(|formula| formula.as_path().cloned());
    path.unwrap_or_else(|| FieldPath::of_key(text.trim()))
}

/// The title of the column that `path` names.
pub(crate) fn title_of(path: &FieldPath) -> String {
    match &path.0[..] {
        [Step::Key(title)] => title.clone(),
        _ => path.to_string(),
    }
}
