//! Parses a roster's bytes into validated warriors, reporting all errors at once.

mod comments;
mod entries;
mod game_fields;
mod guesses;
mod names;
mod open;
mod optional;
mod read_problems;
mod rivals;
mod rows;
mod stats;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use tiltyard_combat::Warrior;
use tiltyard_combat::formula::FormulaError;
use tiltyard_files::spelling::has_same_letters;
use tiltyard_files::tree::{MOST_ROWS, Node};
use tiltyard_files::{Diagnostic, Report, quoted};
use tiltyard_util::wording::near_miss;

use self::entries::FileReader;
use self::game_fields::Paths;
use self::guesses::Routes;
use self::open::Opened;
use self::read_problems::ReadProblems;
use crate::field::ByField;
use crate::file::RosterFile;
use crate::find::{Choice, ListPlace};
use crate::{Field, Inputs, Mapping, Roster, Survey};

/// Where each file's list was before an edit, by the file's path and whether the list is the heroes'.
pub(crate) type KnownLists = HashMap<(PathBuf, bool), ListPlace>;

const EXAMPLE: &str = "a roster is one warrior or a list of them: [(name: \"Rynos\", health: 100, defense: 20, offense: 30)]";

/// The result of reading a roster. It is valid only if `errors` is empty.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The roster, with whichever warriors could be read.
    pub roster: Roster,
    pub errors: Report,
}

impl Reading {
    pub fn of(inputs: Inputs) -> Self {
        Self::with_lists(inputs, &HashMap::new())
    }

    /// Reads a roster. `lists` gives each file's list location, where it is known from before an edit.
    pub(crate) fn with_lists(inputs: Inputs, lists: &KnownLists) -> Self {
        let mut reader = Reader::new(&inputs);
        let mut files = reader.read_heroes(lists);
        files.extend(reader.read(lists));
        reader.check_together(&mut files);
        let Reader {
            warriors,
            errors,
            warnings,
            doubts,
            survey,
            ..
        } = reader;
        let roster = Roster {
            inputs,
            files,
            warriors,
            warnings,
            doubts,
            survey,
        };
        Self { roster, errors }
    }

    pub fn into_result(self) -> Result<Roster, Report> {
        self.errors.into_result()?;
        Ok(self.roster)
    }

    /// Applies the suggested choices that fix errors, and returns the resulting mapping and reading.
    /// One choice may reveal another error, so this repeats a few times.
    pub fn settled(&self) -> (Mapping, Self) {
        const MOST_TURNS: usize = 4;
        let mut mapping = self.roster.inputs.mapping();
        let mut reading = self.clone();
        for _ in 0..MOST_TURNS {
            let next = reading.roster.survey.settling.over(&mapping);
            if next == mapping {
                break;
            }
            mapping = next;
            reading = Self::of(self.roster.inputs.with_mapping(mapping.clone()));
        }
        (mapping, reading)
    }
}

/// The state accumulated while reading all of a roster's files.
struct Reader<'a> {
    inputs: &'a Inputs,
    mapping: Mapping,
    reads_heroes: bool,
    warriors: Vec<Warrior>,
    /// The number of entries read. Invalid ones count towards the limit too.
    entries_read: usize,
    /// For each field, whether any warrior certainly has it, which makes its absence elsewhere an error.
    is_expected: ByField<bool>,
    routes: Routes,
    paths: Paths,
    errors: Report,
    warnings: Report,
    doubts: Report,
    survey: Survey,
}

impl<'a> Reader<'a> {
    fn new(inputs: &'a Inputs) -> Self {
        Self {
            inputs,
            mapping: inputs.mapping(),
            reads_heroes: false,
            warriors: Vec::new(),
            entries_read: 0,
            is_expected: ByField::default(),
            routes: Routes::default(),
            paths: Paths::default(),
            errors: Report::default(),
            warnings: inputs
                .project
                .as_ref()
                .map(|project| project.warnings.clone())
                .unwrap_or_default(),
            doubts: Report::default(),
            survey: Survey::default(),
        }
    }

    /// Reads the heroes' own list, if they have one. They come first in the roster.
    fn read_heroes(&mut self, lists: &KnownLists) -> Vec<Arc<RosterFile>> {
        let Some(inputs) = self.inputs.of_heroes() else {
            return Vec::new();
        };
        let mut heroes = Reader {
            reads_heroes: true,
            warnings: Report::default(),
            ..Reader::new(&inputs)
        };
        let files = heroes.read(lists);
        self.entries_read = heroes.entries_read;
        self.warriors = heroes.warriors;
        self.errors.append(heroes.errors);
        self.warnings.append(heroes.warnings);
        self.doubts.append(heroes.doubts);
        files
    }

    fn read(&mut self, lists: &KnownLists) -> Vec<Arc<RosterFile>> {
        let mut opened = Vec::new();
        for file in self.inputs.files.iter() {
            match self.open(file, lists.get(&(file.path.clone(), self.reads_heroes))) {
                Ok(file) => opened.push(file),
                Err(error) => self.errors.add(|| error),
            }
        }
        self.look_over(&mut opened);
        if let Some(error) = too_many_warriors(&opened) {
            self.errors.add(|| error);
            return Vec::new();
        }
        if !self.check_choices(&opened) {
            return Vec::new();
        }
        let mut read_problems = ReadProblems::default();
        let mut parts = Vec::new();
        for file in &opened {
            let first = self.warriors.len();
            parts.push((first, FileReader::read(self, file, &mut read_problems)));
        }
        self.report_read_problems(read_problems);
        self.announce_guesses(&opened);
        let mut files: Vec<_> = opened
            .into_iter()
            .zip(parts)
            .map(
                |(Opened { tree, list, .. }, (first, (placements, style)))| {
                    Arc::new(RosterFile {
                        tree,
                        list,
                        placements,
                        first,
                        holds_heroes: self.reads_heroes,
                        style,
                    })
                },
            )
            .collect();
        self.mark_prefabs(&mut files);
        files
    }

    /// Checks what concerns the whole roster, and adds what its project says.
    fn check_together(&mut self, files: &mut [Arc<RosterFile>]) {
        self.settle_names(files);
        if self.errors.is_empty() {
            self.release_foreign_beats(files);
            self.check_rivals(files);
        }
        if self.errors.is_empty()
            && let Some(project) = self.inputs.own_project()
        {
            project.complete(&mut self.warriors);
            project.check_names(&self.warriors, &mut self.warnings, &mut self.doubts);
        }
    }

    /// Warns that `field` could not be read. If the field is a goal, also adds the warning to `doubts`.
    fn warn_of_field(&mut self, field: Field, warning: Diagnostic) {
        if !matches!(field, Field::Color | Field::Look) {
            let mut doubt = warning.clone();
            doubt.help += &format!(
                "\n        if it is the game's own, say so with `fields: ({}: \"\")` in tiltyard.ron",
                field.name()
            );
            self.doubts.add(|| doubt);
        }
        self.warnings.add(|| warning);
    }

    /// Warns of a key or header that looks like a misspelling of `field`. `describe` receives the help text.
    fn warn_of_typo(&mut self, field: Field, describe: impl FnOnce(String) -> Diagnostic) {
        self.warn_of_field(field, describe(format!("did you mean `{}`?", field.name())));
    }

    /// Marks a folder's files as prefabs if each holds one warrior, and is named after it or tagged `Prefab`.
    fn mark_prefabs(&self, files: &mut [Arc<RosterFile>]) {
        let is_prefab = |file: &RosterFile| {
            let stem = file
                .tree
                .source
                .path
                .file_prefix()
                .unwrap_or_default()
                .to_string_lossy();
            let tag = file.tree.root().and_then(Node::tag).unwrap_or_default();
            file.placements.len() == 1
                && file.style.has_own_fields
                && (tag.contains("Prefab")
                    || has_same_letters(&stem, self.warriors[file.first].name.as_str()))
        };
        let mut filled = files.iter().filter(|file| !file.placements.is_empty());
        if self.inputs.is_folder() && filled.all(|file| is_prefab(file)) {
            for file in files.iter_mut().filter_map(Arc::get_mut) {
                file.style.is_prefab = !file.placements.is_empty();
            }
        }
    }

    /// Works out what depends on all files together, such as which fields every warrior should have.
    fn look_over(&mut self, opened: &mut [Opened]) {
        let has_warriors = |file: &Opened| file.list.as_ref().is_some_and(|list| list.holds_any());
        let is_any_filled = opened.iter().any(has_warriors);
        if let Some(file) = opened
            .iter()
            .find(|file| has_warriors(file))
            .or(opened.first())
        {
            self.survey_file(file);
        }
        for file in opened.iter_mut().filter(|file| !has_warriors(file)) {
            self.judge_barren(file, is_any_filled);
        }
        let lists = || opened.iter().filter_map(|file| file.list.as_ref());
        self.survey.is_plain = lists().next().is_some() && lists().all(|list| list.is_plain);
        for field in Field::REQUIRED {
            self.is_expected[field] = lists().any(|list| list.surely_has[field]);
        }
        // If every warrior has only a partial match, such as `magic_defense`, that counts as the defense.
        self.routes.lacks_defense = !self.is_expected[Field::DEFENSE]
            && self
                .mapping
                .fields
                .get(&Field::DEFENSE)
                .is_none_or(|source| source.trim().is_empty())
            && lists().any(|list| {
                list.holds_any() && list.having[Field::DEFENSE] < list.warriors().max(1)
            });
    }

    /// Reports invalid choices in the mapping. Returns whether there were no errors.
    fn check_choices(&mut self, opened: &[Opened]) -> bool {
        let errors_before = self.errors.len();
        let Some(first) = opened.iter().find(|file| file.list.is_some()) else {
            return true;
        };
        for (field, error) in &first.bad_choices {
            let problem = self.choice_problem(*field, error);
            self.errors.add(|| problem);
        }
        let entries = || opened.iter().flat_map(Opened::entries);
        if first.tree.header.is_some() || entries().next().is_none() {
            return self.errors.len() == errors_before;
        }
        let reads_heroes = self.reads_heroes;
        for field in Field::ALL {
            let source = self.mapping.fields.get(&field).cloned().unwrap_or_default();
            let paths = first
                .choices
                .of(field)
                .map(Choice::paths)
                .unwrap_or_default();
            for path in paths
                .into_iter()
                .filter(|path| !(reads_heroes && path.is_level()))
                .filter(|path| entries().all(|entry| entry.at(path).is_none()))
            {
                let path = path.to_string();
                let known = self.survey.paths.iter().map(|(path, _)| path.as_str());
                let help = match near_miss(&path, known) {
                    Some(near) => format!("did you mean {}?", quoted(near)),
                    None => format!("the fields are {}", self.survey.path_list()),
                };
                let offset = source.find(&path).unwrap_or(0);
                let cause = format!("no warrior has a field {}", quoted(&path));
                let problem =
                    self.choice_problem(field, &FormulaError::new(offset..offset, cause, help));
                if field.is_required() && !source.contains("??") {
                    self.errors.add(|| problem);
                } else {
                    self.warnings.add(|| problem);
                }
            }
        }
        self.errors.len() == errors_before
    }

    /// A diagnostic that points into the choice: in the project file if it is there, else on a line of its own.
    fn choice_problem(&mut self, field: Field, error: &FormulaError) -> Diagnostic {
        self.survey.badly_chosen.push(field);
        let source = self.mapping.fields.get(&field).map_or("", String::as_str);
        let project = self.inputs.own_project();
        let in_project = project.and_then(|project| project.formula_problem(field, source, error));
        in_project.unwrap_or_else(|| {
            Diagnostic::new(field.name(), &error.cause, &error.help).at(source, error.span.start)
        })
    }
}

/// Rejects a roster far over the limit before building its warriors. The exact check comes later.
fn too_many_warriors(opened: &[Opened]) -> Option<Diagnostic> {
    let mut count = 0;
    for file in opened {
        count += file.list.as_ref().map_or(0, |list| list.warriors());
        if count > MOST_ROWS {
            return Some(file.tree.problem(
                "the roster passes the limit of 100,000 warriors",
                "split it into separate rosters",
            ));
        }
    }
    None
}
