//! Groups problems that many entries share, so that one message reports them and one choice fixes them.

use std::collections::BTreeMap;

use tiltyard_combat::Stat;
use tiltyard_combat::formula::FormulaError;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::{Format, Node};
use tiltyard_files::{Diagnostic, quoted};
use tiltyard_util::ValueError;
use tiltyard_util::wording::{grouped, listed};

use super::Reader;
use crate::Field;
use crate::amount::amount;
use crate::find::FieldMatches;
use crate::lineage::parent_member;

/// The most entries named in one message.
pub(super) const MOST_NAMED: usize = 20;
/// The most entries named in a notice. Lower, since a notice appears on every read.
const MOST_NOTED: usize = 5;
/// Words for a stat in fewer entries than this are more likely typing mistakes than the game's own notation.
const FEWEST_IN_WORDS: usize = 3;

#[derive(Default)]
pub(super) struct ReadProblems<'a> {
    pub incomplete: Vec<Incomplete<'a>>,
    pub unusable: Vec<UnusableStat<'a>>,
    /// Cells with several parts, such as `0/2`.
    pub in_parts: BTreeMap<Stat, Vec<Node<'a>>>,
    pub read_as_decimal: Vec<Node<'a>>,
    failed_formulas: Vec<FailedFormula<'a>>,
    /// Descriptions of the first few entries skipped as not being warriors.
    passed_over: Vec<String>,
    passed_over_count: usize,
}

/// An entry that looks like a warrior, but lacks a required field.
pub(super) struct Incomplete<'a> {
    pub entry: Node<'a>,
    pub name: Option<String>,
    /// Whether it names a parent that was not found.
    pub is_orphan: bool,
    /// The missing fields, each with any key that looks like a misspelling of it.
    pub missing: Vec<(Field, Option<Node<'a>>)>,
}

/// A stat that no warrior can have: a placeholder's health of 0, a healer's negative damage, or words such as `varies`.
pub(super) struct UnusableStat<'a> {
    pub entry: Node<'a>,
    pub name: String,
    pub node: Node<'a>,
    pub fault: ValueError,
}

struct FailedFormula<'a> {
    stat: Stat,
    error: FormulaError,
    warriors: Vec<(Node<'a>, String)>,
}

impl<'a> ReadProblems<'a> {
    pub fn pass_over(&mut self, entry: Node, field_matches: &FieldMatches, what: &str) {
        self.passed_over_count += 1;
        if self.passed_over.len() < MOST_NOTED {
            let name = field_matches
                .hit(Field::Name)
                .and_then(|hit| hit.place.inner().label().or(hit.place.key()));
            self.passed_over
                .push(described(entry, name.as_deref(), what));
        }
    }

    pub fn fail_formula(&mut self, stat: Stat, error: FormulaError, entry: Node<'a>, name: &str) {
        let warrior = (entry, name.to_owned());
        match self
            .failed_formulas
            .iter_mut()
            .find(|failed| failed.stat == stat && failed.error == error)
        {
            Some(failed) => failed.warriors.push(warrior),
            None => self.failed_formulas.push(FailedFormula {
                stat,
                error,
                warriors: vec![warrior],
            }),
        }
    }
}

impl Incomplete<'_> {
    fn described(&self) -> String {
        let fields = listed(
            self.missing.iter().map(|(field, _)| field.name()),
            Field::REQUIRED.len(),
        );
        described(self.entry, self.name.as_deref(), &format!("no {fields}"))
    }
}

/// Describes an entry for a message, such as ``row 5 (`Monk`, no offense)``.
fn described(entry: Node, name: Option<&str>, what: &str) -> String {
    let place = match entry.tree.source.path.file_name() {
        Some(file) if entry.tree.root() == Some(entry) => file.display().to_string(),
        _ => entry.place_name(),
    };
    match name.filter(|name| !name.trim().is_empty()) {
        Some(name) => format!("{place} ({}, {what})", quoted(name)),
        None => format!("{place} ({what})"),
    }
}

pub(super) fn places(nodes: &[Node]) -> String {
    listed_lazily(nodes, MOST_NAMED, |node| node.place_name())
}

/// Like [`listed`], but describes only the items shown, since finding a line number scans the file.
fn listed_lazily<T>(items: &[T], most: usize, describe: impl Fn(&T) -> String) -> String {
    let shown = |(place, item)| {
        if place < most {
            describe(item)
        } else {
            String::new()
        }
    };
    listed(items.iter().enumerate().map(shown), most)
}

impl Reader<'_> {
    pub(super) fn report_read_problems(&mut self, mut read_problems: ReadProblems) {
        for (stat, cells) in &read_problems.in_parts {
            self.survey.settling.parts.insert(*stat, 1);
            let example = quoted(&cells[0].text().unwrap_or_default());
            let cause = format!(
                "{stat} is written in parts, as in {example}: {}",
                places(cells)
            );
            self.errors
                .add(|| cells[0].tree.problem(cause, "choose which part to take"));
        }
        for failed in std::mem::take(&mut read_problems.failed_formulas) {
            self.report_formula(failed, &mut read_problems);
        }
        self.report_incomplete(&read_problems.incomplete);
        self.report_unusable(read_problems.unusable);
        read_problems
            .read_as_decimal
            .dedup_by_key(|cell| cell.row());
        if let Some(first) = read_problems.read_as_decimal.first() {
            let cause = format!(
                "in {}, a mark before three digits was read as a decimal mark, as other cells use it",
                places(&read_problems.read_as_decimal)
            );
            self.warnings.add(|| {
                first.tree.problem(
                    cause,
                    "if it groups thousands, format the column without separators",
                )
            });
        }
        let counted = match read_problems.passed_over_count {
            0 => return,
            1 => "1 entry that is no warrior".to_owned(),
            count => format!("{} entries that are no warriors", grouped(count as u64)),
        };
        read_problems
            .passed_over
            .resize(read_problems.passed_over_count, String::new());
        let cause = format!(
            "left out {}: {counted}",
            listed(&read_problems.passed_over, MOST_NOTED)
        );
        self.warnings
            .add(|| Diagnostic::new(&self.inputs.origin, cause, ""));
    }

    /// Where most entries are unusable, the field or its scale is wrong, and leaving them out is no answer.
    fn are_few(&self, entries: usize) -> bool {
        2 * entries < self.entries_read
    }

    fn report_unusable(&mut self, mut stats: Vec<UnusableStat>) {
        let entries = stats.chunk_by(|one, next| one.entry == next.entry).count();
        let are_few = entries > 0 && self.are_few(entries);
        if are_few && self.mapping.skip_incomplete {
            stats.dedup_by_key(|stat| stat.entry);
            let describe =
                |stat: &UnusableStat| described(stat.entry, Some(&stat.name), &stat.fault.cause);
            let cause = format!("left out {}", listed_lazily(&stats, MOST_NAMED, describe));
            return self
                .warnings
                .add(|| Diagnostic::new(&self.inputs.origin, cause, ""));
        }
        let is_text = |stat: &UnusableStat| {
            stat.node.text().is_some() && amount(stat.node, DecimalMarks::default()).is_none()
        };
        let may_be_typos = entries < FEWEST_IN_WORDS && stats.iter().any(is_text);
        let may_skip = are_few && !may_be_typos;
        self.survey.settling.skip_incomplete |= may_skip;
        for UnusableStat {
            node, mut fault, ..
        } in stats
        {
            if may_skip {
                fault.help += ", or leave such entries out";
            }
            self.errors.add(|| node.blame(fault));
        }
    }

    fn report_formula<'a>(
        &mut self,
        failed: FailedFormula<'a>,
        read_problems: &mut ReadProblems<'a>,
    ) {
        let FailedFormula {
            stat,
            error,
            warriors,
        } = failed;
        let field = Field::Stat(stat);
        let are_few = warriors.len() >= FEWEST_IN_WORDS && self.are_few(warriors.len());
        if error.missing.is_some() && self.mapping.skip_incomplete {
            let left_out = |(entry, name)| Incomplete {
                entry,
                name: Some(name),
                is_orphan: false,
                missing: vec![(field, None)],
            };
            return read_problems
                .incomplete
                .extend(warriors.into_iter().map(left_out));
        }
        if are_few && self.mapping.skip_incomplete {
            let cause = format!("its {stat} cannot be worked out");
            let left_out = |(entry, name)| UnusableStat {
                entry,
                name,
                node: entry,
                fault: ValueError::new(&cause, &error.cause),
            };
            return read_problems
                .unusable
                .extend(warriors.into_iter().map(left_out));
        }
        self.survey.settling.skip_incomplete |= error.missing.is_some() || are_few;
        let names = listed(warriors.iter().map(|(_, name)| quoted(name)), MOST_NOTED);
        let cause = format!("for {names}, {}", error.cause);
        let problem = self.choice_problem(field, &FormulaError { cause, ..error });
        self.errors.add(|| problem);
    }

    fn report_incomplete(&mut self, incomplete: &[Incomplete]) {
        let Some(first) = incomplete.first() else {
            return;
        };
        let tree = first.entry.tree;
        let is_table = tree.header.is_some();
        if self.mapping.skip_incomplete {
            let noun = match (is_table, incomplete.len()) {
                (true, 1) => "row",
                (true, _) => "rows",
                (false, 1) => "entry",
                (false, _) => "entries",
            };
            let most = if is_table { usize::MAX } else { MOST_NAMED };
            let all = listed_lazily(incomplete, most, Incomplete::described);
            let cause = format!(
                "left out {} incomplete {noun}: {all}",
                grouped(incomplete.len() as u64)
            );
            self.warnings
                .add(|| Diagnostic::new(&self.inputs.origin, cause, ""));
        } else if is_table {
            for (field, _) in incomplete
                .iter()
                .flat_map(|row| &row.missing)
                .take(MOST_NAMED)
            {
                self.ask_about_gaps(*field);
            }
            let cause = format!(
                "a value is empty: {}",
                listed_lazily(incomplete, MOST_NAMED, Incomplete::described)
            );
            self.errors
                .add(|| tree.problem(cause, "fill it in, count it as 0, or leave such rows out"));
        } else {
            let orphans = incomplete.iter().filter(|entry| entry.is_orphan);
            for parent in orphans
                .filter_map(|orphan| parent_member(orphan.entry))
                .take(MOST_NOTED)
            {
                self.errors.add(|| {
                    parent.problem(
                        format!(
                            "{} is not one entry of this roster, so nothing is inherited",
                            quoted(parent.raw())
                        ),
                        "correct the name, or open the folder that holds the parent",
                    )
                });
            }
            for field in Field::REQUIRED {
                self.report_missing(field, incomplete);
            }
        }
    }

    fn report_missing(&mut self, field: Field, incomplete: &[Incomplete]) {
        let name = field.name();
        let cause = format!("the field `{name}` is missing");
        let mut lacking = Vec::new();
        for Incomplete { entry, missing, .. } in incomplete {
            match missing.iter().find(|(other, _)| *other == field) {
                Some((_, Some(typo))) => {
                    self.survey.ask(field, None);
                    self.errors.add(|| {
                        let key = quoted(&typo.key().unwrap_or_default());
                        typo.key_problem(
                            &cause,
                            format!("{key} is not a known field: did you mean `{name}`?"),
                        )
                    })
                }
                Some((_, None)) => lacking.push(*entry),
                None => {}
            }
        }
        let Some(first) = lacking.first() else {
            return;
        };
        if lacking.len() == self.entries_read {
            let all = if lacking.len() > 1 {
                " from every warrior"
            } else {
                ""
            };
            let help = format!("add `{name}: …`, or {}", self.survey.ask(field, None));
            return self
                .errors
                .add(|| first.problem(format!("{cause}{all}"), help));
        }
        // A field that few entries have may not be the health at all.
        let is_doubtful = field == Field::HEALTH
            && self.mapping.source(field).is_none()
            && 2 * lacking.len() > self.entries_read;
        let choices = if is_doubtful {
            self.survey.ask(field, None)
        } else {
            self.ask_about_gaps(field)
        };
        let help = match self.routes.only_source(field) {
            Some(source) if first.tree.format == Format::Godot => format!(
                "Godot leaves out a value that equals its script's default, so give that as the {name}, \
                as in `{source} ?? 10`, or {choices}"
            ),
            _ => format!("add `{name}: …`, or {choices}"),
        };
        if lacking.len() > MOST_NOTED {
            let cause = format!(
                "{cause} here, and from {} more",
                grouped(lacking.len() as u64 - 1)
            );
            return self.errors.add(|| first.problem(cause, help));
        }
        for entry in lacking {
            self.errors.add(|| entry.problem(&cause, &help));
        }
    }

    /// Asks what to do where only some entries lack a field. Returns the help for the message.
    fn ask_about_gaps(&mut self, field: Field) -> String {
        // A defense or an offense can be 0, but there is no warrior without a name or a health.
        if matches!(field, Field::Name | Field::HEALTH) {
            self.survey.settling.skip_incomplete = true;
            return "leave such entries out".to_owned();
        }
        let found = self.routes.only_source(field);
        // The sampled entries may all have had it.
        let is_unsampled = self.entries_read > self.survey.entries_sampled;
        let found = found.filter(|source| is_unsampled && !self.survey.is_mostly_lacking(source));
        let source = self.mapping.fields.get(&field).cloned().or(found);
        let or_zero = source.map(|source| format!("{} ?? 0", self.survey.in_formula(&source)));
        self.survey.ask(field, or_zero)
    }
}
