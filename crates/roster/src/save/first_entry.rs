//! Writes the first warrior of a list, which has no neighbour to copy.

use super::file::{FileWriter, Written};
use crate::{Field, intent};
use tiltyard_combat::{Name, Warrior};
use tiltyard_files::edit::literal;
use tiltyard_files::tree::Format;
use tiltyard_util::ValueError;

impl<'a> FileWriter<'a, '_> {
    /// Builds an entry with only Tiltyard's fields, for a list that has no warrior to copy.
    pub(super) fn first_entry(&mut self, warrior: &'a Warrior) -> Result<String, ValueError> {
        let tree = &self.file.tree;
        let (held, unheld): (Vec<Field>, Vec<Field>) = Field::ALL
            .into_iter()
            .partition(|&field| field.is_required() || self.takes(field, &warrior.name));
        let mut values = Vec::new();
        for field in held {
            values.extend(intent::written(tree, warrior, field, None)?.map(|value| (field, value)));
        }
        let text = match &tree.header {
            Some(header) => {
                let mut cells = vec![String::new(); header.titles.len() + self.new_columns.len()];
                for (field, value) in values {
                    if let Some(column) = self.columns[field] {
                        cells[column] = value;
                    }
                }
                cells.join(&header.delimiter.to_string())
            }
            None => self.first_record(&warrior.name, values)?,
        };
        self.rewritten.warriors.push(Written {
            former: None,
            warrior,
            unheld,
            has_exact_name: true,
        });
        Ok(text)
    }

    pub(super) fn first_record(
        &mut self,
        name: &Name,
        values: Vec<(Field, String)>,
    ) -> Result<String, ValueError> {
        let tree = &self.file.tree;
        let pair = |(field, value): (Field, String)| match tree.format {
            Format::Json => format!("\"{}\": {value}", field.name()),
            Format::Toml => format!("{} = {value}", field.name()),
            _ if self.field_styles.needs_some && !field.is_required() => {
                format!("{}: Some({value})", field.name())
            }
            _ => format!("{}: {value}", field.name()),
        };
        let fields = values.into_iter().map(pair).collect::<Vec<_>>().join(", ");
        let record = if tree.format == Format::Ron {
            format!("({fields})")
        } else {
            format!("{{ {fields} }}")
        };
        let Some(container) = self.file.container() else {
            return Ok(record);
        };
        if self.file.style.has_own_fields {
            let cause =
                "this list has no warrior to copy, so the new one has only Tiltyard's fields";
            self.risk(
                container,
                ValueError::new(cause, "add the game's own fields in a text editor"),
            );
        }
        if !container.kind().is_keyed() {
            return Ok(record);
        }
        let mark = if tree.format == Format::Toml {
            " ="
        } else {
            ":"
        };
        Ok(format!(
            "{}{mark} {record}",
            literal::map_key(tree, name.as_str())?
        ))
    }
}
