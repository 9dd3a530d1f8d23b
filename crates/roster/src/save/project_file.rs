//! What a save writes to the project file.

use std::path::{Path, PathBuf};

use tiltyard_combat::{Name, Rules};
use tiltyard_files::{Diagnostic, Expect, RawFile, Report, Source};

use super::Changes;
use super::file::Written;
use crate::project::{NoteEdit, Project, RulesAndGoals};
use crate::{Mapping, Roster, project};

impl Roster {
    /// The project file as the changes leave it, if there is one or they need one.
    pub(super) fn project_after(
        &self,
        changes: &Changes,
        warriors: &[Written],
    ) -> Result<Option<RawFile>, Report> {
        let removed = self
            .warriors
            .iter()
            .zip(&changes.kept)
            .filter(|(_, kept)| kept.is_none());
        let mut edits: Vec<NoteEdit> = removed
            .map(|(warrior, _)| NoteEdit::Remove(&warrior.name))
            .collect();
        edits.extend(warriors.iter().filter_map(Written::note_edit));
        let heroes = self.hero_names_after(warriors);
        let has_notes = heroes.is_some() || edits.iter().any(NoteEdit::needs_project);
        let has_new_rules_and_goals = changes.rules_and_goals != self.rules_and_goals();
        let mut file = match self.inputs.project.as_deref() {
            Some(own) if self.inputs.is_described => own.with_notes(&edits)?,
            // Another roster's project can still store the rules and goals.
            Some(other) if !has_notes => other.raw(),
            None if !has_notes && !has_new_rules_and_goals => return Ok(None),
            _ => Project::parse(&self.new_project()?)?.with_notes(&edits)?,
        };
        if let Some(names) = heroes {
            file = Project::parse(&file)?.with_hero_names(&names)?;
        }
        if has_new_rules_and_goals {
            file = Project::parse(&file)?.with_rules_and_goals(&changes.rules_and_goals)?;
        }
        Ok(Some(file))
    }

    /// The names for the project's `heroes`, if the save changes who is marked as one.
    fn hero_names_after(&self, written: &[Written]) -> Option<Vec<Name>> {
        let heroes = written
            .iter()
            .map(|written| written.warrior)
            .filter(|warrior| warrior.is_hero);
        let names: Vec<Name> = heroes.map(|hero| hero.name.clone()).collect();
        let before = self
            .warriors
            .iter()
            .filter(|warrior| warrior.is_hero)
            .map(|hero| &hero.name);
        (!self.has_hero_list() && !before.eq(&names)).then_some(names)
    }

    /// Builds a new project file for a roster that has none.
    pub(super) fn new_project(&self) -> Result<RawFile, Diagnostic> {
        self.new_project_with(&self.found_mapping())
    }

    pub(super) fn new_project_with(&self, mapping: &Mapping) -> Result<RawFile, Diagnostic> {
        if let Some(other) = &self.inputs.project {
            return Err(Diagnostic::new(
                other.path().display(),
                format!(
                    "this project is about another roster, so it cannot keep what {} has no field for",
                    self.origin()
                ),
                "run `tiltyard adopt` for this roster in another folder, and name that project with --project",
            ));
        }
        let path = project::place_for(self.origin().path().unwrap_or(".".as_ref()))?;
        self.project_at(&path, mapping)
    }

    /// A new project file at `path`, with this mapping and the rules that are in force.
    pub fn project_at(&self, path: &Path, mapping: &Mapping) -> Result<RawFile, Diagnostic> {
        let text = project::new_text(path, self.origin().path().unwrap_or(".".as_ref()), mapping);
        let file = RawFile::from(&Source::from_text(path, text));
        let project = Project::parse(&file)
            .map_err(|report| Diagnostic::new(path.display(), report.causes().join("; "), ""))?;
        project.with_rules_and_goals(&self.rules_and_goals())
    }

    /// Saves the mapping, including what was found by name, and `rules` to the roster's project or a new one. Returns its path.
    pub fn keep_mapping(&self, rules: Rules) -> Result<PathBuf, Report> {
        let (file, expect) = match (self.inputs.own_project(), self.origin().path()) {
            (Some(project), Some(roster)) => (
                project.with_mapping(roster, &self.found_mapping())?,
                Expect::Bytes(project.raw().bytes),
            ),
            _ => (self.new_project()?, Expect::Nothing),
        };
        let file = Project::parse(&file)?.with_rules_and_goals(&RulesAndGoals {
            rules,
            ..self.rules_and_goals()
        })?;
        tiltyard_files::write(&file.path, &file.bytes, expect)?;
        Ok(file.path)
    }
}
