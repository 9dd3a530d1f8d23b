//! Parses a roster's bytes into validated warriors, reporting all errors at once.

mod choices;
mod comments;
mod doubts;
mod entries;
mod entry_name;
mod found;
mod game_fields;
mod lists;
mod names;
mod open;
mod optional;
mod read_problems;
mod rivals;
mod rows;
mod stats;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use tiltyard_combat::Warrior;
use tiltyard_files::spelling::has_same_letters;
use tiltyard_files::tree::{MOST_ROWS, Node};
use tiltyard_files::{Diagnostic, Report};

use self::entries::FileReader;
use self::found::Routes;
use self::game_fields::Paths;
use self::open::{Opened, shared_tables};
use self::read_problems::ReadProblems;
use crate::file::{RosterFile, Turn};
use crate::find::List;
use crate::lineage::Parents;
use crate::{Field, Inputs, Mapping, Question, Roster, Survey};

/// Where each file's list was before an edit, by the file's path and the list's turn.
pub(crate) type KnownLists = HashMap<(PathBuf, Turn), String>;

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
        // A file is read once for each of its lists, with the same notices each time.
        reader.warnings.dedup();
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

    /// Reads again with the likeliest answers. One answer may raise another question, so this repeats a few times.
    pub fn settled(&self) -> Settled {
        const MOST_TURNS: usize = 6;
        let mut settled = Settled {
            mapping: self.roster.inputs.mapping(),
            reading: self.clone(),
            questions: Vec::new(),
            problems: Report::default(),
        };
        for _ in 0..MOST_TURNS {
            let Self { roster, errors } = &settled.reading;
            let known = settled.problems.causes();
            for problem in errors
                .diagnostics()
                .iter()
                .filter(|problem| !known.contains(&problem.cause))
            {
                settled.problems.add(|| problem.clone());
            }
            for question in &roster.survey.questions {
                if settled
                    .questions
                    .iter()
                    .all(|asked| asked.field != question.field)
                {
                    settled.questions.push(question.clone());
                }
            }
            let next = roster.survey.settling.over(&settled.mapping);
            if next == settled.mapping {
                break;
            }
            settled.mapping = next;
            settled.reading = Self::of(self.roster.inputs.with_mapping(settled.mapping.clone()));
        }
        settled
    }
}

/// A reading under the likeliest answers, with all that was asked on the way to it.
pub struct Settled {
    pub mapping: Mapping,
    pub reading: Reading,
    pub questions: Vec<Question>,
    pub problems: Report,
}

/// The state accumulated while reading all of a roster's files.
struct Reader<'a> {
    inputs: &'a Inputs,
    mapping: Mapping,
    parents: Rc<Parents>,
    reads_heroes: bool,
    warriors: Vec<Warrior>,
    /// The number of entries read. Invalid ones count towards the limit too.
    entries_read: usize,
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
            parents: Rc::new(Parents::of(inputs)),
            reads_heroes: false,
            warriors: Vec::new(),
            entries_read: 0,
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
        let more_lists = self.mapping.more_lists.clone();
        let chosen: Vec<Option<String>> = [self.mapping.list.clone()]
            .into_iter()
            .chain(more_lists.into_iter().map(Some))
            .collect();
        for file in self.inputs.files.iter() {
            for (place, list) in chosen.iter().enumerate() {
                let turn = match place + 1 == chosen.len() {
                    _ if self.reads_heroes => Turn::Heroes,
                    true => Turn::Last,
                    false => Turn::Early(place),
                };
                match self.open(
                    file,
                    list.as_deref(),
                    lists.get(&(file.path.clone(), turn)).map(String::as_str),
                ) {
                    Ok(file) => opened.push(Opened {
                        turn,
                        wanted: list.clone(),
                        ..file
                    }),
                    Err(error) => self.errors.add(|| error),
                }
            }
        }
        self.survey_lists(&opened);
        // Questions about fields wait for the list, since their answers depend on it.
        if self.ask_for_list(&opened) {
            return Vec::new();
        }
        self.look_over(&mut opened);
        if let Some(error) = too_many_warriors(&opened) {
            self.errors.add(|| error);
            return Vec::new();
        }
        let shared_tables = shared_tables(&opened);
        if !self.check_choices(&opened, &shared_tables) {
            return Vec::new();
        }
        let entries_before = self.entries_read;
        let mut read_problems = ReadProblems::default();
        let mut parts = Vec::new();
        for file in &opened {
            let first = self.warriors.len();
            let part = FileReader::read(self, file, &shared_tables, &mut read_problems);
            parts.push((first, part));
        }
        self.report_read_problems(read_problems);
        let found = self.note_found(&opened);
        if self.entries_read > entries_before {
            self.ask_about_lookalikes();
        }
        self.announce_found(&found, &opened);
        let mut files: Vec<_> = opened
            .into_iter()
            .zip(parts)
            .map(
                |(
                    Opened {
                        tree, list, turn, ..
                    },
                    (first, (placements, style)),
                )| {
                    Arc::new(RosterFile {
                        tree,
                        list,
                        placements,
                        first,
                        turn,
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
        let has_health = |file: &Opened| file.list.as_ref().is_some_and(|list| list.warriors() > 0);
        let is_any_filled = opened.iter().any(Opened::has_warriors);
        self.sample_entries(opened, opened.iter().any(has_health));
        let filled = opened.iter().filter(|file| file.has_warriors());
        let paths: HashSet<_> = filled.map(|file| file.tree.source.path.clone()).collect();
        let listed = opened.iter().filter(|file| file.list.is_some());
        let names: HashSet<_> = listed.map(|file| file.wanted.clone()).collect();
        for file in opened.iter_mut().filter(|file| !file.has_warriors()) {
            // Of the joined lists, each of a folder's files may have just some.
            let is_fine = file.list.is_none()
                && paths.contains(&file.tree.source.path)
                && (names.contains(&file.wanted)
                    || file.wanted.as_deref().is_some_and(Mapping::is_top));
            if !is_fine {
                self.judge_barren(file, is_any_filled);
            }
        }
        let lists = || opened.iter().filter_map(|file| file.list.as_ref());
        self.survey.is_plain = lists().next().is_some() && lists().all(|list| list.is_plain);
        let is_chosen = self.mapping.source(Field::DEFENSE).is_some();
        self.routes.lacks_defense =
            !is_chosen && lists().any(List::holds_any) && lists().all(|list| !list.has_defense);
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

/// Whether an entry with this name only divides a game's list.
pub(crate) fn is_divider(name: &str) -> bool {
    name.starts_with("--") || name.starts_with("==")
}
