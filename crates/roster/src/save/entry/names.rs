//! Writes a warrior's name, and the keys, ids and enum values that go with it.

use tiltyard_combat::Name;
use tiltyard_files::edit::literal;
use tiltyard_files::quoted;
use tiltyard_files::tree::{Format, Kind};
use tiltyard_util::ValueError;

use super::EntryWriter;
use crate::Field;
use crate::file::NameFrom;
use crate::save::identity::{identifiers, restyled};
use crate::save::tokens::{Old, as_variant, new_variant};

impl<'m> EntryWriter<'_, '_, '_, 'm> {
    pub(super) fn name_place(&self) -> Option<Old<'m>> {
        match self.placement.name_from {
            NameFrom::Key => Some(Old::KeyOf(self.entry)),
            NameFrom::Slot | NameFrom::Joined => {
                self.slot(Field::Name).map(|slot| Old::Value(slot.inner()))
            }
            NameFrom::Variant | NameFrom::FileName => None,
        }
    }

    pub(super) fn rename(&mut self, name: &str) -> Result<(), ValueError> {
        if self.placement.name_from == NameFrom::Key && self.writer.other_keys.contains(name) {
            let cause = format!(
                "an entry that is no warrior already has the key {}",
                quoted(name)
            );
            return Err(ValueError::new(cause, "choose another name"));
        }
        match (
            self.placement.name_from,
            self.name_place(),
            self.entry.tag(),
        ) {
            (NameFrom::Key, ..) if self.file.lone_entry().is_some() => Err(ValueError::new(
                "this warrior is named after the key that the game finds it by",
                "give it a `name` in a text editor",
            )),
            (NameFrom::Slot | NameFrom::Key, Some(old), _) => {
                self.write_token(old, name, Field::Name)
            }
            (NameFrom::Variant, _, Some(tag)) if literal::is_identifier(name) => {
                let start = self.entry.span().start;
                self.patch.replace(start..start + tag.len(), name);
                self.writer.risk(self.entry, new_variant(name));
                Ok(())
            }
            (NameFrom::Variant, ..) => Err(ValueError::new(
                format!("{} cannot be the name of an enum's variant", quoted(name)),
                format!(
                    "write it as one word, such as {}",
                    quoted(&as_variant(name))
                ),
            )),
            (NameFrom::FileName, ..) => Err(ValueError::new(
                "this warrior is named after its file",
                "rename or copy the file",
            )),
            _ => Err(ValueError::new(
                "this warrior's name is made of several fields",
                "change those in a text editor",
            )),
        }
    }

    /// Renames each key or id that equals the name for every warrior.
    pub(super) fn rename_identifiers(&mut self, name: &Name) -> Result<(), ValueError> {
        for (identifier, old) in identifiers(self.entry) {
            if Some(old) != self.name_place()
                && old.kind() == Kind::Text
                && self.writer.identities().equals_name(&identifier)
            {
                self.write_token(old, name.as_str(), Field::Name)?;
            }
        }
        Ok(())
    }

    /// For each enum field that is unique per warrior, derives the copy's value from its name, or reports a risk.
    pub(super) fn keep_enums_unique(
        &mut self,
        template: &Name,
        name: &Name,
    ) -> Result<(), ValueError> {
        for field in self.writer.identities().enums.clone() {
            let Some(value) = field.value_in(self.entry) else {
                continue;
            };
            if !field.follows_name {
                let cause = format!(
                    "each warrior has a {} of its own, and the copy would repeat {}",
                    quoted(&field.key),
                    quoted(value.raw())
                );
                self.writer.risk(
                    value,
                    ValueError::new(cause, "give it another after the save, in a text editor"),
                );
                continue;
            }
            let old = Old::Value(value);
            let fresh = match value.kind() {
                Kind::Word => as_variant(name.as_str()),
                _ => restyled(&old.label(), template, name),
            };
            self.patch
                .set(value, &old.rewritten(&fresh, |_| true)?.text);
            self.writer.risk(value, new_variant(&fresh));
        }
        Ok(())
    }

    /// Gives a copy its name, key and id. Returns the name written, which is the closest that the file allows.
    pub(super) fn identify(&mut self, template: &Name, name: &Name) -> Result<String, ValueError> {
        let place = self.name_place();
        let mut written = name.to_string();
        for (identifier, old) in identifiers(self.entry) {
            let is_name = Some(old) == place;
            let needs_number = self.writer.identities().is_numeric(&identifier);
            if is_name && (!needs_number || name.as_str().parse::<i64>().is_ok()) {
                continue;
            }
            let fresh = self
                .writer
                .identities()
                .fresh(&identifier, old, template, name);
            if is_name {
                written = fresh;
            } else if fresh != old.label() {
                self.write_token(old, &fresh, Field::Name)?;
            }
        }
        let is_variant = place.map_or(self.placement.name_from == NameFrom::Variant, |old| {
            old.kind() == Kind::Word
        });
        if is_variant && !literal::is_identifier(&written) {
            written = as_variant(&written);
        }
        match (self.placement.name_from, place) {
            _ if written == template.as_str() => {}
            (NameFrom::FileName, _) => {}
            (NameFrom::Joined, Some(first)) => self.write_token(first, &written, Field::Name)?,
            _ => self.rename(&written)?,
        }
        Ok(written)
    }

    pub(super) fn write_token(
        &mut self,
        old: Old<'m>,
        text: &str,
        field: Field,
    ) -> Result<(), ValueError> {
        let token = self.token(old, text, field)?;
        match old {
            Old::Value(node) => self.patch.set(node, &token),
            Old::KeyOf(node) => self.patch.set_key(node, &token),
        }
        Ok(())
    }

    pub(super) fn token(
        &mut self,
        like: Old,
        text: &str,
        field: Field,
    ) -> Result<String, ValueError> {
        let field_style = &self.writer.field_styles.fields[field];
        let token = like.rewritten(text, |name| field_style.variants.contains(name))?;
        let is_cell_of_numbers = self.entry.tree.format == Format::Table && field_style.is_numeric;
        let breaks_numbers = (is_cell_of_numbers && text.parse::<i64>().is_err()).then(|| {
            ValueError::new(
                format!("{} would stand in a column of numbers", quoted(text)),
                "the game's code must allow text there",
            )
        });
        if let Some(risk) = token.risk.or(breaks_numbers) {
            self.writer.risk(self.entry, risk);
        }
        Ok(token.text)
    }
}
