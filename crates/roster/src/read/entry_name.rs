//! Reads one entry's name: from a field, its key, its variant or its file.

use std::borrow::Cow;

use tiltyard_combat::Name;
use tiltyard_files::table::faults::formula_fault;
use tiltyard_files::tree::{Kind, Node};
use tiltyard_util::ValueError;

use super::entries::FileReader;
use super::open::Opened;
use crate::file::NameFrom;
use crate::find::{Choice, FieldMatches, Fit, List};
use crate::{Field, Mapping};

impl<'a> FileReader<'_, '_, 'a> {
    /// The name as it is written, and where it is from. `None` if it has none.
    pub(super) fn name(
        &self,
        entry: Node<'a>,
        field_matches: &FieldMatches<'a>,
    ) -> Option<(Cow<'a, str>, NameFrom)> {
        let hit = field_matches.hit(Field::Name);
        let from = match (self.file.choices.of(Field::Name), hit) {
            (Some(_), None) => return None,
            (None, None) => self.nameless?,
            (Some(Choice::Variant), _) => NameFrom::Variant,
            (Some(Choice::FileName), _) => NameFrom::FileName,
            (Some(Choice::Joined(_)), _) => NameFrom::Joined,
            (_, Some(hit)) if hit.place == entry => NameFrom::Key,
            _ => NameFrom::Slot,
        };
        let text = match from {
            NameFrom::Key => entry.key()?,
            NameFrom::Variant => entry.tag()?.into(),
            NameFrom::FileName => {
                let path = &self.file.tree.source.path;
                self.reader
                    .inputs
                    .own_folder(path)
                    .unwrap_or(path)
                    .file_prefix()?
                    .to_string_lossy()
            }
            NameFrom::Joined => self.joined(Field::Name, entry).into(),
            NameFrom::Slot => {
                let value = hit?.place.inner();
                value.label().unwrap_or(value.raw().into())
            }
        };
        Some((text, from))
    }

    /// The values chosen for `field`, joined with spaces.
    pub(super) fn joined(&self, field: Field, entry: Node) -> String {
        let paths = self
            .file
            .choices
            .of(field)
            .map(Choice::paths)
            .unwrap_or_default();
        let texts: Vec<_> = paths
            .into_iter()
            .filter_map(|path| entry.at(path)?.optional()?.label())
            .collect();
        texts.join(" ")
    }

    pub(super) fn checked_name(
        &mut self,
        entry: Node,
        field_matches: &FieldMatches,
        text: &str,
        from: NameFrom,
    ) -> Option<Name> {
        let hit = field_matches.hit(Field::Name);
        let node = hit.map_or(entry, |hit| hit.place);
        if self.style.is_workbook
            && let Some(mut fault) = formula_fault(text)
        {
            fault.cause = format!("the name {}", fault.cause);
            self.refuse(node, fault);
            return None;
        }
        if from == NameFrom::Slot
            && node.inner().kind().is_keyed()
            && let Some(part) = node.descendants().find(|part| part.kind() == Kind::Text)
        {
            let path = field_matches.lineage.path_to(part).to_string();
            let help = self.reader.survey.ask(Field::Name, Some(path));
            self.refuse(node, ValueError::new("the name is a block of fields", help));
            return None;
        }
        let is_text = match node.inner().kind() {
            _ if from != NameFrom::Slot => true,
            Kind::Text => true,
            Kind::Word | Kind::Number => {
                self.allows_bare_names || hit.is_some_and(|hit| hit.fit == Fit::Chosen)
            }
            _ => false,
        };
        let text = if is_text {
            Ok(text.into())
        } else {
            node.text_for("name")
        };
        let name = text.and_then(|text| Name::new(&text));
        name.map_err(|fault| self.refuse(node, fault)).ok()
    }
}

/// The fallback source of names: variants as in `[Newt(…), Yak(…)]`, or file names in a folder.
pub(super) fn nameless(file: &Opened, list: &List, is_in_folder: bool) -> Option<NameFrom> {
    if list.is_whole_file() {
        return is_in_folder.then_some(NameFrom::FileName);
    }
    let mut tags = file.entries().map(Node::tag);
    let first = tags.next()??;
    (first != "Some" && tags.next().is_none_or(|second| second != Some(first)))
        .then_some(NameFrom::Variant)
}

impl NameFrom {
    /// The mapping value for this source, such as `@key`. `None` if the source is a path.
    pub(super) fn as_choice(self) -> Option<&'static str> {
        match self {
            Self::Key => Some(Mapping::KEY),
            Self::Variant => Some(Mapping::VARIANT),
            Self::FileName => Some(Mapping::FILE),
            Self::Slot | Self::Joined => None,
        }
    }
}
