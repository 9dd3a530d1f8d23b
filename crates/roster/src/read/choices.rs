//! Checks that the sources chosen for the fields are valid, and name values that the files have.

use tiltyard_combat::formula::{FieldPath, FormulaError};
use tiltyard_files::tree::Header;
use tiltyard_files::{Diagnostic, quoted};
use tiltyard_util::wording::near_miss;

use super::Reader;
use super::open::Opened;
use crate::Field;
use crate::find::{Choice, title_of};
use crate::lookup::{self, Table};

impl Reader<'_> {
    /// Reports invalid choices in the mapping. Returns whether there were no errors.
    pub(super) fn check_choices(&mut self, opened: &[Opened], shared_tables: &[Table]) -> bool {
        let errors_before = self.errors.len();
        let Some(first) = opened.iter().find(|file| file.list.is_some()) else {
            return true;
        };
        for (field, source) in self.mapping.fields.clone() {
            let choice = match Choice::parse(field, &source, first.tree.header.as_ref()) {
                Ok(choice) => choice,
                Err(error) => {
                    let problem = self.choice_problem(field, &error);
                    self.errors.add(|| problem);
                    continue;
                }
            };
            for path in choice.iter().flat_map(Choice::paths) {
                // A hero has a level even where its file holds none.
                if self.reads_heroes && path.is_level() {
                    continue;
                }
                match &first.tree.header {
                    Some(header) => self.check_column(field, &title_of(path), header, opened),
                    None => self.check_path(field, path, opened, shared_tables),
                }
            }
        }
        self.errors.len() == errors_before
    }

    /// Reports a column that none of the joined sheets has. `header` is that of the first.
    fn check_column(&mut self, field: Field, title: &str, header: &Header, opened: &[Opened]) {
        let mut headers = opened.iter().filter_map(|file| file.tree.header.as_ref());
        if headers.any(|header| header.find(title).is_some()) {
            return;
        }
        let help = match near_miss(title, header.titles.iter().map(String::as_str)) {
            Some(near) => format!("did you mean {}?", quoted(near)),
            None => header.title_list(),
        };
        let cause = format!("no column is headed {}", quoted(title));
        let problem = self.unknown_name(field, title, cause, help);
        self.errors.add(|| problem);
    }

    /// Reports a path that leads nowhere from any entry, ancestor or table.
    fn check_path(
        &mut self,
        field: Field,
        path: &FieldPath,
        opened: &[Opened],
        shared_tables: &[Table],
    ) {
        let lineages = || {
            opened.iter().flat_map(|file| {
                let ancestry = file.ancestry();
                file.entries().map(move |entry| ancestry.lineage(entry))
            })
        };
        let is_in_table = |file: &Opened| lookup::value_at(file.tables().iter(), path).is_some();
        let is_known = lineages().next().is_none()
            || lineages().any(|lineage| lineage.members().any(|owner| owner.at(path).is_some()))
            || opened.iter().any(is_in_table)
            || lookup::value_at(shared_tables.iter(), path).is_some();
        if is_known {
            return;
        }
        let path = &path.to_string();
        let help = match near_miss(path, self.survey.paths()) {
            Some(near) => format!("did you mean {}?", quoted(near)),
            None => format!("the fields are {}", self.survey.path_list()),
        };
        let cause = format!("no warrior has a field {}", quoted(path));
        let problem = self.unknown_name(field, path, cause, help);
        let has_default = self
            .mapping
            .source(field)
            .is_some_and(|source| source.contains("??"));
        if field.is_required() && !has_default {
            self.errors.add(|| problem);
        } else {
            self.warnings.add(|| problem);
        }
    }

    /// A diagnostic that points at `name` in the choice for `field`.
    fn unknown_name(
        &mut self,
        field: Field,
        name: &str,
        cause: String,
        help: String,
    ) -> Diagnostic {
        let source = self.mapping.fields.get(&field);
        let offset = source.and_then(|source| source.find(name)).unwrap_or(0);
        self.choice_problem(field, &FormulaError::new(offset..offset, cause, help))
    }

    /// A diagnostic that points into the choice: in the project file if it is there, else on a line of its own.
    pub(super) fn choice_problem(&mut self, field: Field, error: &FormulaError) -> Diagnostic {
        self.survey.badly_chosen.push(field);
        let source = self.mapping.fields.get(&field).map_or("", String::as_str);
        let project = self.inputs.own_project();
        let in_project = project.and_then(|project| project.formula_problem(field, source, error));
        in_project.unwrap_or_else(|| {
            Diagnostic::new(field.name(), &error.cause, &error.help).at(source, error.span.start)
        })
    }
}
