//! The project file, `tiltyard.ron`: what Tiltyard needs to know that does not belong in the game's files.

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
pub use template::{fields_line, new_text};
use tiltyard_combat::{FormulaKind, Name, RuleError, RuleKind, Warrior};
use tiltyard_files::tree::{Kind, Node, NodeId, Tree};
use tiltyard_files::{Diagnostic, RawFile, Report};
pub(crate) use write::NoteEdit;

use crate::{Field, Mapping, intent};

/// The newest format that this release reads, and the one that it writes.
const FORMAT: u32 = 1;

#[derive(Debug)]
pub struct Project {
    tree: Tree,
    /// As the file gives it, relative to its folder.
    roster: Option<PathBuf>,
    pub mapping: Mapping,
    pub rules_and_goals: RulesAndGoals,
    pub warnings: Report,
    /// Where each of the mapping's fields is written.
    formulas: HashMap<Field, NodeId>,
    /// And each formula of the rules and the goals.
    formula_nodes: HashMap<FormulaKind, NodeId>,
    notes: HashMap<Name, Note>,
    /// Every name in a `beats`.
    rivals: Vec<NodeId>,
    /// Every group in the ladder.
    rungs: Vec<NodeId>,
}

/// What the project says of one warrior.
#[derive(Debug)]
struct Note {
    node: NodeId,
    /// Only its optional fields mean anything.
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

    /// A path that is relative to this file, as a path from the current folder.
    pub(crate) fn beside(&self, relative: &Path) -> PathBuf {
        self.path().parent().unwrap_or(Path::new("")).join(relative)
    }

    /// Whether its `fields` and `warriors` are about this roster, or a file of it. With none named, they are about any.
    pub fn describes(&self, roster: &Path) -> bool {
        let Some(named) = self.roster_path() else {
            return true;
        };
        let named = place::resolved(&named);
        let roster = place::resolved(roster);
        roster == named || roster.parent() == Some(&named)
    }

    /// Whether it holds this field for the warrior of this name.
    pub(crate) fn sets(&self, name: &Name, field: Field) -> bool {
        self.notes
            .get(name)
            .is_some_and(|note| field.is_set(&note.values))
    }

    /// Gives each warrior the optional fields that its roster leaves unset.
    pub(crate) fn complete(&self, warriors: &mut [Warrior]) {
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

    /// Warns of each warrior and group in the project that the roster lacks. Where a goal is lost, that is a doubt too.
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
        self.report_unknown("warrior", names, of_warriors(), warnings);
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

    /// A problem at `offset` within the formula for `field`, if that is written here as `formula`.
    pub(crate) fn formula_problem(
        &self,
        field: Field,
        formula: &str,
        offset: usize,
        cause: &str,
        help: &str,
    ) -> Option<Diagnostic> {
        let node = self.tree.node(*self.formulas.get(&field)?);
        (formula_text(node)? == formula).then(|| problem_within(node, offset, cause, help))
    }

    pub(crate) fn states(&self, kind: RuleKind) -> bool {
        self.formula_nodes.contains_key(&FormulaKind::Rule(kind))
    }

    /// `None` unless the rule is written here as the error has it.
    pub(crate) fn rule_problem(&self, error: &RuleError) -> Option<Diagnostic> {
        let node = self.tree.node(*self.formula_nodes.get(&error.kind)?);
        (formula_text(node)? == error.text)
            .then(|| problem_within(node, error.span.start, &error.cause, &error.help))
    }
}

/// A bare number is a formula too.
fn formula_text(node: Node<'_>) -> Option<Cow<'_, str>> {
    match node.kind() {
        Kind::Number => Some(node.raw().into()),
        _ => node.text(),
    }
}

/// A problem at `offset` within the formula that `node` holds.
fn problem_within(node: Node, offset: usize, cause: &str, help: &str) -> Diagnostic {
    let text = formula_text(node).unwrap_or_default();
    // Each escape before the place takes one byte more in the file.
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
