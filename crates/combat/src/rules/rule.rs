//! One formula over warriors: a rule, with its attacker `a` and target `b`, or the ladder.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::{FormulaKind, RuleKind};
use crate::formula::{FieldPath, Formula, FormulaError, Step, Value};
use crate::{Combatant, FieldKey, FieldValue, Meaning, Stat, Warrior};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Attacker,
    Target,
}

/// An error in parsing or evaluating a rule, with the byte range that caused it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleError {
    pub kind: FormulaKind,
    pub text: String,
    pub span: Range<usize>,
    pub cause: String,
    pub help: String,
}

/// One reference in a rule to a field of the attacker or the target.
#[derive(Debug)]
pub(super) struct Read {
    /// The path as written, including its `a` or `b` prefix.
    pub path: FieldPath,
    pub role: Role,
    pub key: FieldKey,
    pub span: Range<usize>,
    /// Whether it is within a `mean(…)`, so that dice in it are not rolled.
    is_averaged: bool,
}

#[derive(Debug)]
pub struct Rule {
    pub(super) kind: FormulaKind,
    pub text: String,
    pub(super) formula: Formula,
    /// The fields that the formula reads, in source order.
    pub(super) reads: Vec<Read>,
    /// The start of each path that has a formula as an index. Such a path may lead to any field.
    lookups: Vec<Read>,
    is_default: bool,
    /// Whether a roll is written in it.
    rolls: bool,
    pub(super) can_compile: bool,
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Rule {
    pub fn parse(kind: FormulaKind, text: &str) -> Result<Self, RuleError> {
        let refuse = |error: FormulaError| RuleError {
            kind,
            text: text.to_owned(),
            span: error.span,
            cause: error.cause,
            help: error.help,
        };
        let formula = match kind {
            FormulaKind::Rule(_) => Formula::parse_rule(text),
            FormulaKind::Ladder => Formula::parse(text),
        };
        let formula = formula.map_err(refuse)?;
        check_terms(kind, text, &formula).map_err(refuse)?;
        let resolve = |paths: &[(FieldPath, Range<usize>)]| {
            let reads = paths.iter().map(|(path, span)| {
                let read = Read::new(kind, path, span.clone())?;
                Ok(Read {
                    is_averaged: formula.is_averaged(span),
                    ..read
                })
            });
            reads.collect::<Result<Vec<Read>, _>>().map_err(refuse)
        };
        let packed = |text: &str| text.replace(char::is_whitespace, "");
        Ok(Self {
            kind,
            text: text.to_owned(),
            reads: resolve(formula.paths())?,
            lookups: resolve(&formula.indexed_paths())?,
            is_default: matches!(kind, FormulaKind::Rule(kind) if packed(text) == packed(kind.default_text())),
            rolls: formula.first_roll().is_some(),
            can_compile: formula.can_compile(),
            formula,
        })
    }

    pub fn is_default(&self) -> bool {
        self.is_default
    }

    /// Whether the formula rolls anything, of its own or of this warrior's.
    pub(super) fn rolls_for(&self, warrior: &Warrior) -> bool {
        let is_rolled = |read: &Read| {
            !read.is_averaged && matches!(warrior.value(&read.key), Some(Value::Rolled { .. }))
        };
        let has_dice = || {
            warrior
                .fields
                .iter()
                .any(|(_, value)| matches!(value, FieldValue::Rolled(_)))
        };
        let has_rolled_stat = warrior.dice.iter().any(Option::is_some);
        self.rolls
            || ((has_rolled_stat || has_dice())
                && (!self.lookups.is_empty() || self.reads.iter().any(is_rolled)))
    }

    /// Where the formula first reads the attacker, or the target.
    pub(crate) fn first_read_of(&self, role: Role) -> Option<Range<usize>> {
        let mut reads = self.reads.iter().chain(&self.lookups);
        Some(reads.find(|read| read.role == role)?.span.clone())
    }

    /// Hashes all that the formula may read of a combatant in this role.
    pub(super) fn hash_reads(&self, combatant: Combatant, role: Role, hasher: &mut impl Hasher) {
        for read in self.reads.iter().filter(|read| read.role == role) {
            match combatant.value(&read.key) {
                None => 0_u8.hash(hasher),
                Some(Value::Number(number)) => (1_u8, number.to_bits()).hash(hasher),
                Some(Value::Text(text)) => (2_u8, text).hash(hasher),
                Some(Value::Rolled { value, roll }) => (3_u8, value, roll).hash(hasher),
            }
        }
        if self.lookups.iter().any(|lookup| lookup.role == role) {
            let warrior = combatant.warrior;
            (
                combatant.stats,
                &warrior.dice,
                &warrior.fields,
                &warrior.name,
            )
                .hash(hasher);
        }
    }

    /// Whether the formula reads this stat of this warrior.
    pub fn reads_stat(&self, warrior: &Warrior, stat: Stat) -> bool {
        let mut meanings = self.reads.iter().map(|read| warrior.meaning(&read.key));
        !self.lookups.is_empty()
            || meanings.any(|meaning| matches!(meaning, Some(Meaning::Stat(read)) if read == stat))
    }

    /// The field, if the whole formula is a single field.
    pub fn as_field(&self) -> Option<&FieldKey> {
        Some(&self.read_at(self.formula.as_path()?)?.key)
    }

    /// An error that blames the whole formula.
    pub(super) fn refuse(&self, cause: String, help: &str) -> RuleError {
        self.error(0..self.text.len(), cause, help.to_owned())
    }

    pub(crate) fn error(&self, span: Range<usize>, cause: String, help: String) -> RuleError {
        RuleError {
            kind: self.kind,
            text: self.text.clone(),
            span,
            cause,
            help,
        }
    }

    fn read_at(&self, path: &FieldPath) -> Option<&Read> {
        self.reads.iter().find(|read| read.path == *path)
    }

    fn look_up<'a>(
        &self,
        path: &FieldPath,
        attacker: Combatant<'a>,
        target: Combatant<'a>,
    ) -> Option<Value<'a>> {
        match self.read_at(path) {
            Some(read) => read.value(attacker, target),
            None => Read::new(self.kind, path, 0..0)
                .ok()?
                .value(attacker, target),
        }
    }

    /// Evaluates a formula that does not roll, without rounding. Only the ladder takes a field of dice for its mean.
    pub fn number(&self, attacker: Combatant, target: Combatant) -> Result<f64, RuleError> {
        if self.kind == FormulaKind::Ladder {
            let mean = |path: &FieldPath| {
                let value = self.look_up(path, attacker, target)?;
                Some(value.mean().map_or(value, Value::Number))
            };
            return self
                .formula
                .evaluate(&mean)
                .map_err(|error| self.explained(error, attacker, target));
        }
        match self.outcomes(attacker, target)?[..] {
            [(number, _)] => Ok(number.unwrap_or(0.0)),
            _ => Err(self.unwanted_dice(attacker, target)),
        }
    }

    fn unwanted_dice(&self, attacker: Combatant, target: Combatant) -> RuleError {
        let is_rolled = |read: &&Read| {
            !read.is_averaged && matches!(read.value(attacker, target), Some(Value::Rolled { .. }))
        };
        let Some(read) = self.reads.iter().find(is_rolled).or(self.lookups.first()) else {
            return self.refuse(
                format!("`{}` cannot roll", self.kind.name()),
                "take the average, with `mean(…)`",
            );
        };
        let owner = &read.subject(attacker, target).warrior.name;
        let cause = format!(
            "the {} of {owner} is dice, and `{}` cannot roll",
            read.key,
            self.kind.name()
        );
        self.error(
            read.span.clone(),
            cause,
            format!(
                "take the average: `mean({})`",
                &self.text[read.span.clone()]
            ),
        )
    }

    /// Every result for this pair, lowest first and not rounded, each with its chance. `None` is a miss.
    pub(super) fn outcomes(
        &self,
        attacker: Combatant,
        target: Combatant,
    ) -> Result<Vec<(Option<f64>, f64)>, RuleError> {
        let field = |path: &FieldPath| self.look_up(path, attacker, target);
        self.formula
            .outcomes(&field)
            .map_err(|error| self.explained(error, attacker, target))
    }
}

impl Role {
    pub(super) fn letter(self) -> &'static str {
        match self {
            Self::Attacker => "a",
            Self::Target => "b",
        }
    }
}

impl Read {
    fn new(kind: FormulaKind, path: &FieldPath, span: Range<usize>) -> Result<Self, FormulaError> {
        if kind == FormulaKind::Ladder {
            return Ok(read_own(path, span));
        }
        let read = read(path, span)?;
        if read.role == Role::Target && !kind.has_target() {
            let cause = format!("`{}` is about one warrior, so it has no `b`", kind.name());
            return Err(FormulaError::new(
                read.span,
                cause,
                format!("write `{}`", read.key.of("a")),
            ));
        }
        Ok(read)
    }

    pub(super) fn subject<'a>(
        &self,
        attacker: Combatant<'a>,
        target: Combatant<'a>,
    ) -> Combatant<'a> {
        match self.role {
            Role::Attacker => attacker,
            Role::Target => target,
        }
    }

    pub(super) fn value<'a>(
        &self,
        attacker: Combatant<'a>,
        target: Combatant<'a>,
    ) -> Option<Value<'a>> {
        let mut value = self.subject(attacker, target).value(&self.key)?;
        // The target's dice are another roll than the attacker's, even in a mirror match.
        if let (Role::Target, Value::Rolled { roll, .. }) = (self.role, &mut value) {
            roll.to_mut().insert_str(0, "b.");
        }
        Some(value)
    }
}

/// Refuses a roll or a miss in a formula that cannot have one.
fn check_terms(kind: FormulaKind, text: &str, formula: &Formula) -> Result<(), FormulaError> {
    let name = kind.name();
    if !matches!(kind, FormulaKind::Rule(kind) if kind.may_roll())
        && let Some(span) = formula.first_roll()
    {
        let help = format!("take the average: `mean({})`", &text[span.clone()]);
        return Err(FormulaError::new(
            span,
            format!("`{name}` cannot roll"),
            help,
        ));
    }
    if kind != FormulaKind::Rule(RuleKind::Damage)
        && let Some(span) = formula.first_miss()
    {
        return Err(FormulaError::new(
            span,
            format!("`{name}` cannot miss"),
            "use a number, and keep `miss` for `damage`",
        ));
    }
    Ok(())
}

/// Resolves a field of the ladder formula, where the `a.` prefix is optional.
fn read_own(path: &FieldPath, span: Range<usize>) -> Read {
    let steps = match &path.0[..] {
        [Step::Key(first), steps @ ..] if first == "a" && !steps.is_empty() => steps,
        steps => steps,
    };
    Read {
        path: path.clone(),
        role: Role::Attacker,
        key: FieldKey::new(FieldPath(steps.to_vec())),
        span,
        is_averaged: false,
    }
}

fn read(path: &FieldPath, span: Range<usize>) -> Result<Read, FormulaError> {
    let (role, steps) = match &path.0[..] {
        [Step::Key(first), steps @ ..] if first == "a" => (Role::Attacker, steps),
        [Step::Key(first), steps @ ..] if first == "b" => (Role::Target, steps),
        steps => {
            let after_owner = &steps[usize::from(steps.len() > 1)..];
            let key = FieldKey::new(FieldPath(after_owner.to_vec()));
            return Err(FormulaError::new(
                span,
                format!("`{path}` does not say whose it is"),
                format!(
                    "write `{}` for the attacker's, or `{}` for the target's",
                    key.of("a"),
                    key.of("b")
                ),
            ));
        }
    };
    if steps.is_empty() {
        let help = format!("name one of its fields, as in `{path}.offense`");
        return Err(FormulaError::new(
            span,
            format!("`{path}` is a whole warrior"),
            help,
        ));
    }
    Ok(Read {
        path: path.clone(),
        role,
        key: FieldKey::new(FieldPath(steps.to_vec())),
        span,
        is_averaged: false,
    })
}
