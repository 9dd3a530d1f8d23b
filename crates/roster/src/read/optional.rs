//! Reads the optional fields, whose names a game may also use for its own purposes.

use tiltyard_combat::{Name, Warrior};
use tiltyard_files::quoted;
use tiltyard_files::tree::NodeId;

use super::entries::FileReader;
use crate::field::ByField;
use crate::find::{Choice, FieldMatches, Fit, Locator};
use crate::{Field, intent};

impl<'a> FileReader<'_, '_, 'a> {
    /// Marks the optional fields that must not be written. One invalid cell makes a whole column the game's.
    pub(super) fn find_foreign_fields(&mut self, locator: &mut Locator<'a>) {
        for field in Field::OPTIONAL {
            self.style.is_foreign[field] = matches!(
                self.file.choices.of(field),
                Some(Choice::Nothing | Choice::Joined(_))
            );
            if self.style.columns[field].is_none() || self.file.choices.of(field).is_some() {
                continue;
            }
            let mut scratch = intent::blank();
            let mut has_sound_cell = false;
            let mut first_fault = None;
            for row in self.file.entries() {
                let field_matches = locator.look_at(row);
                if field_matches.has(Field::HEALTH)
                    && let Some(hit) = field_matches.hit(field)
                {
                    match intent::read(&mut scratch, field, hit.place) {
                        Ok(()) => has_sound_cell = true,
                        Err(fault) => first_fault = first_fault.or(Some((row, fault))),
                    }
                }
            }
            let Some((row, fault)) = first_fault else {
                continue;
            };
            self.style.columns[field] = None;
            self.style.is_foreign[field] = true;
            self.style.has_own_fields = true;
            if has_sound_cell {
                let cause = format!(
                    "the {} column was passed over, since in {} {}",
                    field.name(),
                    row.place_name(),
                    fault.cause
                );
                self.reader
                    .warn_of_field(field, self.file.tree.problem(cause, fault.help));
            }
        }
    }

    pub(super) fn read_optional(
        &mut self,
        warrior: &mut Warrior,
        field_matches: &FieldMatches<'a>,
        slots: &mut ByField<Option<NodeId>>,
    ) {
        let is_table = self.file.tree.header.is_some();
        for field in Field::OPTIONAL {
            let Some(hit) = field_matches.hit(field) else {
                self.warn_of_typo(field, field_matches);
                continue;
            };
            if let (Field::Group, Some(Choice::Joined(_))) = (field, self.file.choices.of(field)) {
                warrior.group = Name::new(&self.joined(field, field_matches.lineage.entry)).ok();
                continue;
            }
            if is_table && self.style.is_foreign[field] {
                continue;
            }
            match intent::read(warrior, field, hit.place) {
                Ok(()) => slots[field] = Some(hit.place.id),
                Err(fault) if hit.fit == Fit::Chosen => self.refuse(hit.place, fault),
                Err(fault) => {
                    self.style.is_foreign[field] = true;
                    self.style.has_own_fields = true;
                    if intent::looks_meant(field, hit.place)
                        && !std::mem::replace(&mut self.is_reported[field], true)
                    {
                        let cause = format!(
                            "{}, so it is taken for a field of the game's own",
                            fault.cause
                        );
                        self.reader
                            .warn_of_field(field, hit.place.problem(cause, fault.help));
                    }
                }
            }
        }
    }

    fn warn_of_typo(&mut self, field: Field, field_matches: &FieldMatches) {
        if let Some(typo) = field_matches.best.typo(field)
            && !std::mem::replace(&mut self.is_reported[field], true)
        {
            let cause = format!(
                "the unknown field {} is kept, but has no effect",
                quoted(&typo.key().unwrap_or_default())
            );
            self.reader
                .warn_of_typo(field, |help| typo.key_problem(cause, help));
        }
    }
}
