//! Parses and validates the project file.

mod goals;
mod heroes;

use std::collections::{HashMap, HashSet};

use tiltyard_combat::rules::TIME_LIMITS;
use tiltyard_combat::{
    FormulaKind, Goals, Limits, Name, RuleKind, Stat, StatBlock, Targeting, Warrior,
};
use tiltyard_files::record::Checker;
use tiltyard_files::tree::{Kind, Node, NodeId, Tree};
use tiltyard_files::{CodePage, RawFile, Report, Source, quoted};
use tiltyard_util::ValueError;
use tiltyard_util::wording::{listed, near_miss};

use super::{
    FORMAT, Heroes, Note, Project, RulesAndGoals, Section, Setting, formula_text, problem_within,
};
use crate::{Field, Mapping, amount, intent};

const TOP_KEYS: [&str; 8] = [
    "format", "roster", "fields", "heroes", "sieges", "rules", "goals", "warriors",
];
const FIELDS_KEYS: [&str; 15] = [
    "list",
    "name",
    "health",
    "defense",
    "offense",
    "color",
    "group",
    "target",
    "locked",
    "beats",
    "look",
    "parts",
    "number_duplicates",
    "skip_incomplete",
    "encoding",
];
const NOTE_KEYS: [&str; 6] = ["color", "group", "target", "locked", "beats", "look"];
const PART: Limits = Limits::new("part", 1, 100);

impl Project {
    /// Parses the value of `goals` on its own.
    pub(crate) fn parse_goals(ron: &str) -> Result<Goals, Report> {
        let file = RawFile {
            path: super::FILE_NAME.into(),
            bytes: format!("(format: {FORMAT}, goals: {ron})").into_bytes(),
        };
        Ok(Self::parse(&file)?.rules_and_goals.goals)
    }

    pub fn parse(file: &RawFile) -> Result<Self, Report> {
        let tree = Tree::ron(&Source::decode(&file.path, &file.bytes)?)?;
        let mut reader = Reader::default();
        reader.checker.warnings = tree.source.warnings();
        reader.read(checked_root(&tree)?);
        let Checker {
            errors, warnings, ..
        } = reader.checker;
        errors.into_result()?;
        Ok(Self {
            tree,
            roster: reader.roster.map(Into::into),
            mapping: reader.mapping,
            heroes: reader.heroes,
            hero_names: reader.hero_names,
            sieges: reader.sieges,
            rules_and_goals: reader.rules_and_goals,
            warnings,
            formulas: reader.formulas,
            formula_nodes: reader.formula_nodes,
            notes: reader.notes,
            rivals: reader.rivals,
            rungs: reader.rungs,
        })
    }
}

/// Returns the root after checking `format`. That comes first, since a newer file may differ in everything else.
fn checked_root(tree: &Tree) -> Result<Node<'_>, Report> {
    let root = tree.root().filter(|root| root.kind() == Kind::Struct);
    let (Some(root), Some(format)) = (root, root.and_then(|root| root.child("format"))) else {
        let help = format!("start it with `(format: {FORMAT},`, or let `tiltyard adopt` write one");
        return Err(tree
            .problem("this is not a project file: it has no `format`", help)
            .into());
    };
    match amount::exact(format) {
        Some(number) if number == f64::from(FORMAT) => Ok(root),
        Some(number) if number > f64::from(FORMAT) => {
            let cause = format!(
                "this project is in format {number}, which is newer than this Tiltyard reads"
            );
            Err(format.problem(cause, "upgrade Tiltyard").into())
        }
        _ => {
            let cause = format!("{} is not a format", quoted(format.raw()));
            Err(format
                .problem(cause, format!("write `format: {FORMAT}`"))
                .into())
        }
    }
}

#[derive(Default)]
struct Reader {
    checker: Checker,
    roster: Option<String>,
    mapping: Mapping,
    heroes: Heroes,
    hero_names: Vec<NodeId>,
    sieges: Option<Vec<std::path::PathBuf>>,
    rules_and_goals: RulesAndGoals,
    formulas: Vec<(Field, NodeId)>,
    formula_nodes: HashMap<FormulaKind, NodeId>,
    notes: HashMap<Name, Note>,
    rivals: Vec<NodeId>,
    rungs: Vec<NodeId>,
}

impl Reader {
    fn read(&mut self, root: Node) {
        for (key, value) in self.members(root, &TOP_KEYS) {
            match key {
                "roster" => self.roster = self.text(key, value),
                "fields" => self.mapping = self.read_fields(value),
                "heroes" => self.read_heroes(value),
                "sieges" => self.read_sieges(value),
                "rules" => self.read_rules(value),
                "goals" => self.read_goals(value),
                "warriors" => self.read_notes(value),
                _ => {}
            }
        }
    }

    fn read_fields(&mut self, fields: Node) -> Mapping {
        let mut mapping = Mapping::default();
        for (key, value) in self.members(fields, &FIELDS_KEYS) {
            match key {
                "list" if value.kind().is_sequence() => {
                    let mut lists = value
                        .children()
                        .filter_map(|list| self.text(key, list.inner()));
                    mapping.list = lists.next();
                    mapping.more_lists = lists.collect();
                }
                "list" => mapping.list = self.text(key, value),
                "parts" => self.read_parts(value, &mut mapping),
                "number_duplicates" => mapping.number_duplicates = self.switch(value),
                "skip_incomplete" => mapping.skip_incomplete = self.switch(value),
                "encoding" => {
                    let page = value.text_for(key).and_then(|name| CodePage::named(&name));
                    mapping.encoding = self.checker.accept(value, page);
                }
                _ => {
                    let source = self.formula(key, value);
                    if let (Some(field), Some(source)) = (Field::named(key), source) {
                        mapping.fields.insert(field, source);
                        self.formulas.push((field, value.id));
                    }
                }
            }
        }
        mapping
    }

    fn read_parts(&mut self, parts: Node, mapping: &mut Mapping) {
        for (key, value) in self.members(parts, &Stat::ALL.map(Stat::name)) {
            let part = self
                .checker
                .accept(value, amount::whole_number(value, PART));
            if let (Some(stat), Some(part)) = (Field::stat_named(key), part) {
                mapping.parts.insert(stat, part as usize);
            }
        }
    }

    fn read_rules(&mut self, rules: Node) {
        let keys: Vec<&str> = Setting::of(Section::Rules).map(Setting::name).collect();
        for (key, value) in self.members(rules, &keys) {
            match RuleKind::ALL.into_iter().find(|kind| kind.name() == key) {
                Some(kind) => self.read_rule(kind, value),
                None if key == Setting::Targeting.name() => self.read_targeting(value),
                None => {
                    let limit = self
                        .checker
                        .accept(value, amount::whole_number(value, TIME_LIMITS));
                    self.rules_and_goals.rules.time_limit =
                        limit.unwrap_or(self.rules_and_goals.rules.time_limit);
                }
            }
        }
    }

    fn read_targeting(&mut self, sides: Node) {
        for (key, value) in self.members(sides, &Targeting::SIDES) {
            let targeting = Targeting::named(&value.label().unwrap_or_default()).ok_or_else(|| {
                ValueError::new(
                    format!("{} is not a way to pick a target", quoted(value.raw())),
                    "write `First`, `Weakest` or `Random`",
                )
            });
            if let Some(targeting) = self.checker.accept(value, targeting) {
                self.rules_and_goals.rules.targeting[usize::from(key == Targeting::SIDES[1])] =
                    targeting;
            }
        }
    }

    fn read_rule(&mut self, kind: RuleKind, value: Node) {
        let Some(text) = self.formula(kind.name(), value) else {
            return;
        };
        self.formula_nodes.insert(FormulaKind::Rule(kind), value.id);
        match self.rules_and_goals.rules.clone().with(kind, &text) {
            Ok(rules) => self.rules_and_goals.rules = rules,
            Err(error) => self
                .checker
                .errors
                .add(|| problem_within(value, error.span.start, &error.cause, &error.help)),
        }
    }

    fn read_notes(&mut self, notes: Node) {
        if notes.kind() != Kind::Map {
            let help = "write it as warriors: {\"Knight\": (group: \"Veterans\")}";
            return self.checker.refuse(
                notes,
                ValueError::new("this is not a map of warriors by name", help),
            );
        }
        for node in notes.children() {
            let name = Name::new(&node.key().unwrap_or_default());
            let Some(name) = self.checker.accept(node, name) else {
                continue;
            };
            let values = self.read_note(name.clone(), node.inner());
            let note = Note {
                node: node.id,
                values,
            };
            if self.notes.insert(name.clone(), note).is_some() {
                let cause = format!("the name {} is repeated", quoted(name.as_str()));
                self.checker
                    .errors
                    .add(|| node.key_problem(cause, "join the two into one"));
            }
        }
    }

    fn read_note(&mut self, name: Name, note: Node) -> Warrior {
        let mut values = Warrior::new(name, StatBlock::whole([0; 3]));
        for (key, value) in self.members(note, &NOTE_KEYS) {
            let Some(field) = Field::named(key) else {
                continue;
            };
            match intent::read(&mut values, field, value) {
                Ok(()) => {}
                // Only a warning: a later release may have more bodies, and a look does not affect fights.
                Err(fault) if field == Field::Look => {
                    self.checker.warnings.add(|| value.blame(fault))
                }
                Err(fault) => self.checker.refuse(value, fault),
            }
            if field == Field::Beats {
                self.rivals
                    .extend(value.children().map(|rival| rival.inner().id));
            }
        }
        values
    }

    /// The fields of `record` that hold a value, with their keys. Reports unknown and repeated keys as errors.
    fn members<'a, 'k>(&mut self, record: Node<'a>, known: &[&'k str]) -> Vec<(&'k str, Node<'a>)> {
        let is_empty = record.kind() == Kind::Tuple && record.children().next().is_none();
        if !record.kind().is_keyed() && !is_empty {
            let help = format!("write it as ({}: …)", known[0]);
            self.checker.refuse(
                record,
                ValueError::new("fields in brackets should stand here", help),
            );
            return Vec::new();
        }
        let mut members = Vec::new();
        let mut seen = HashSet::new();
        for member in record.children() {
            let written = member.key().unwrap_or_default();
            let name = Field::named(&written).map_or(&*written, |field| field.name());
            match known.iter().find(|&&key| key == name) {
                Some(&key) if seen.insert(key) => {
                    members.extend(member.optional().map(|value| (key, value)))
                }
                Some(key) => self.checker.errors.add(|| {
                    member.key_problem(format!("`{key}` is repeated"), "remove one of the two")
                }),
                None => self.checker.errors.add(|| {
                    let help = match near_miss(&written, known.iter().copied()) {
                        Some(near) => format!("did you mean `{near}`?"),
                        None => format!(
                            "the keys here are {}",
                            listed(known.iter().map(|key| quoted(key)), usize::MAX)
                        ),
                    };
                    member.key_problem(format!("{} is not a known key", quoted(&written)), help)
                }),
            }
        }
        members
    }

    fn text(&mut self, key: &str, value: Node) -> Option<String> {
        self.checker
            .accept(value, value.text_for(key))
            .map(Into::into)
    }

    fn formula(&mut self, key: &str, value: Node) -> Option<String> {
        formula_text(value)
            .map(Into::into)
            .or_else(|| self.text(key, value))
    }

    fn switch(&mut self, value: Node) -> bool {
        if value.kind() != Kind::Bool {
            let cause = format!("{} is neither true nor false", quoted(value.raw()));
            self.checker
                .refuse(value, ValueError::new(cause, "write `true` or `false`"));
        }
        value.raw() == "true"
    }
}
