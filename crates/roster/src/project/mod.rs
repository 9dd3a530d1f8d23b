//! The project file, `tiltyard.ron`: what Tiltyard needs to know that does not belong in the game's files.

mod heroes;
mod place;
mod read;
mod rules_and_goals;
mod template;
mod write;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub use place::{FILE_NAME, candidates, is_above_games, place_for};
pub(crate) use place::{find_for_folder, find_for_roster, is_project, path_entry, resolved};
pub use rules_and_goals::{RulesAndGoals, Section, Setting};
pub use template::fields_line;
pub(crate) use template::new_text;
use tiltyard_combat::formula::FormulaError;
use tiltyard_combat::{FormulaKind, Name, RuleError, RuleKind, Warrior};
use tiltyard_files::tree::{Kind, Node, NodeId, Tree};
use tiltyard_files::{Diagnostic, RawFile, Report};
pub(crate) use write::NoteEdit;

use self::heroes::Heroes;
use crate::{Field, Mapping, intent};

/// The newest format that this release reads, and the one that it writes.
const FORMAT: u32 = 1;

#[derive(Debug)]
pub struct Project {
    tree: Tree,
    /// The roster's path as written, relative to the project's folder.
    roster: Option<PathBuf>,
    pub mapping: Mapping,
    pub(crate) heroes: Heroes,
    /// The sieges' files and folders as written. `None` means `assets/sieges`.
    sieges: Option<Vec<PathBuf>>,
    pub rules_and_goals: RulesAndGoals,
    pub warnings: Report,
    /// The node of each field source, in the roster's mapping and in the heroes'.
    formulas: Vec<(Field, NodeId)>,
    /// The node of each formula in the rules and goals.
    formula_nodes: HashMap<FormulaKind, NodeId>,
    notes: HashMap<Name, Note>,
    /// The node of every name in a `beats`.
    rivals: Vec<NodeId>,
    /// The node of every name in `heroes`.
    hero_names: Vec<NodeId>,
    /// The node of every group in the ladder.
    rungs: Vec<NodeId>,
}

/// One warrior's entry in the project's `warriors` map.
#[derive(Debug)]
struct Note {
    node: NodeId,
    /// The entry's values. Only the name and the optional fields are meaningful.
    values: Warrior,
}

impl Note {
    fn states_goal(&self) -> bool {
        let fields = [Field::Group, Field::Target, Field::Locked, Field::Beats];
        fields.iter().any(|field| field.is_set(&self.values))
    }
}

impl Project {
    pub fn path(&self) -> &Path {
        &self.tree.source.path
    }

    pub fn raw(&self) -> RawFile {
        RawFile::from(&self.tree.source)
    }

    /// The roster that it names, as a path from the current folder.
    pub fn roster_path(&self) -> Option<PathBuf> {
        Some(self.beside(self.roster.as_ref()?))
    }

    /// The files and folders that hold its sieges, as paths from the current folder.
    pub(crate) fn siege_places(&self) -> Vec<PathBuf> {
        match &self.sieges {
            Some(places) => places.iter().map(|place| self.beside(place)).collect(),
            None => Some(self.beside(&Path::new("assets").join("sieges")))
                .filter(|usual| usual.is_dir())
                .into_iter()
                .collect(),
        }
    }

    /// Converts a path relative to this file into one relative to the current folder.
    pub(crate) fn beside(&self, relative: &Path) -> PathBuf {
        self.path().parent().unwrap_or(Path::new("")).join(relative)
    }

    /// Whether `fields` and `warriors` apply to this roster or file. Always true if the project names no roster.
    pub fn describes(&self, roster: &Path) -> bool {
        let Some(named) = self.roster_path() else {
            return true;
        };
        let named = place::resolved(&named);
        let roster = place::resolved(roster);
        roster == named || roster.parent() == Some(&named)
    }

    /// Whether the project sets this field for the named warrior.
    pub(crate) fn sets(&self, name: &Name, field: Field) -> bool {
        self.notes
            .get(name)
            .is_some_and(|note| field.is_set(&note.values))
    }

    /// Marks the heroes, and fills in the optional fields that the roster leaves unset.
    pub(crate) fn complete(&self, warriors: &mut [Warrior]) {
        self.heroes.mark(warriors);
        for warrior in warriors {
            let Some(note) = self.notes.get(&warrior.name) else {
                continue;
            };
            for field in Field::OPTIONAL {
                if !field.is_set(warrior) {
                    field.copy(&note.values, warrior);
                }
            }
        }
    }

    /// Warns of each warrior and group that the roster lacks. If a goal is lost, also adds it to `doubts`.
    pub(crate) fn check_names(
        &self,
        warriors: &[Warrior],
        warnings: &mut Report,
        doubts: &mut Report,
    ) {
        let labelled = |&node: &NodeId| Some((node, self.tree.node(node).label()?));
        let notes = |is_wanted: fn(&Note) -> bool| {
            let wanted = self.notes.iter().filter(|(_, note)| is_wanted(note));
            let names = wanted.map(|(name, note)| (note.node, Cow::from(name.as_str())));
            names.collect::<Vec<_>>()
        };
        let mut names = notes(|_| true);
        names.extend(self.rivals.iter().filter_map(labelled));
        let groups: Vec<_> = self.rungs.iter().filter_map(labelled).collect();
        let of_warriors = || warriors.iter().map(|warrior| &warrior.name);
        let of_groups = || warriors.iter().filter_map(|warrior| warrior.group.as_ref());
        let heroes: Vec<_> = self.hero_names.iter().filter_map(labelled).collect();
        names.extend(heroes.clone());
        self.report_unknown("warrior", names, of_warriors(), warnings);
        self.report_unknown("warrior", heroes, of_warriors(), doubts);
        self.report_unknown("warrior", notes(Note::states_goal), of_warriors(), doubts);
        self.report_unknown("group", groups.clone(), of_groups(), warnings);
        self.report_unknown("group", groups, of_groups(), doubts);
    }

    fn report_unknown<'a>(
        &self,
        noun: &str,
        mut names: Vec<(NodeId, Cow<str>)>,
        known: impl Iterator<Item = &'a Name>,
        report: &mut Report,
    ) {
        if names.is_empty() {
            return;
        }
        names.sort();
        let known: HashSet<&str> = known.map(Name::as_str).collect();
        for (node, name) in names
            .iter()
            .filter(|(_, name)| !known.contains(name.trim()))
        {
            report.add(|| intent::unknown_name(self.tree.node(*node), noun, name, &known));
        }
    }

    /// A diagnostic that points into the formula for `field`. `None` unless this file has that same `formula`.
    pub(crate) fn formula_problem(
        &self,
        field: Field,
        formula: &str,
        error: &FormulaError,
    ) -> Option<Diagnostic> {
        let sources = self.formulas.iter().filter(|(own, _)| *own == field);
        let node = sources
            .map(|&(_, node)| self.tree.node(node))
            .find(|&node| formula_text(node).is_some_and(|text| text == formula))?;
        Some(problem_within(
            node,
            error.span.start,
            &error.cause,
            &error.help,
        ))
    }

    pub(crate) fn states(&self, kind: RuleKind) -> bool {
        self.formula_nodes.contains_key(&FormulaKind::Rule(kind))
    }

    pub(crate) fn states_goals(&self) -> bool {
        let goals = self.tree.root().and_then(|root| root.child("goals"));
        goals.is_some_and(|goals| goals.inner().children().next().is_some())
    }

    /// A diagnostic that points into the rule. `None` unless this file has the same rule text as the error.
    pub(crate) fn rule_problem(&self, error: &RuleError) -> Option<Diagnostic> {
        let node = self.tree.node(*self.formula_nodes.get(&error.kind)?);
        (formula_text(node)? == error.text)
            .then(|| problem_within(node, error.span.start, &error.cause, &error.help))
    }
}

/// The text of a formula, which may be a string or a bare number.
fn formula_text(node: Node<'_>) -> Option<Cow<'_, str>> {
    match node.kind() {
        Kind::Number => Some(node.raw().into()),
        _ => node.text(),
    }
}

/// A diagnostic at `offset` within the formula that `node` holds.
fn problem_within(node: Node, offset: usize, cause: &str, help: &str) -> Diagnostic {
    let text = formula_text(node).unwrap_or_default();
    // Each escaped character before the offset takes an extra byte in the file.
    let escapes = if node.raw().starts_with('"') {
        text[..offset].matches(['"', '\\']).count()
    } else {
        0
    };
    let start = node.span().start + node.raw().find('"').map_or(0, |quote| quote + 1);
    node.tree
        .source
        .diagnostic(start + offset + escapes, cause, help)
}
