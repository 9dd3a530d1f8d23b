//! One formula over warriors: a rule, with its attacker `a` and target `b`, or the ladder.

use std::collections::BTreeMap;
use std::ops::Range;

use tiltyard_util::wording::{decimal, letters, listed, near_miss};

use crate::formula::{FieldPath, Formula, FormulaError, Step, Value};
use crate::{Combatant, FieldKey, Meaning, Stat, Warrior};

/// Identifies one of the two combat formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RuleKind {
    Damage,
    Interval,
}

impl RuleKind {
    pub const BOTH: [Self; 2] = [Self::Damage, Self::Interval];

    /// The formula's key in the project file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Damage => "damage",
            Self::Interval => "interval",
        }
    }

    pub fn default_text(self) -> &'static str {
        match self {
            Self::Damage => "a.offense - b.defense",
            Self::Interval => "1",
        }
    }
}

/// What a formula is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FormulaKind {
    Rule(RuleKind),
    /// The ladder formula. It reads only one warrior, so its fields need no `a.` prefix.
    Ladder,
}

impl FormulaKind {
    /// The formula's key in the project file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rule(kind) => kind.name(),
            Self::Ladder => "ladder",
        }
    }
}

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
    span: Range<usize>,
}

#[derive(Debug)]
pub struct Rule {
    kind: FormulaKind,
    pub text: String,
    pub(super) formula: Formula,
    /// The fields that the formula reads, in source order.
    pub(super) reads: Vec<Read>,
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
        let formula = Formula::parse(text).map_err(refuse)?;
        let reads = formula.paths().into_iter().map(|(path, span)| match kind {
            FormulaKind::Rule(_) => read(path, span),
            FormulaKind::Ladder => Ok(read_own(path, span)),
        });
        Ok(Self {
            kind,
            text: text.to_owned(),
            reads: reads.collect::<Result<_, _>>().map_err(refuse)?,
            formula,
        })
    }

    pub fn is_default(&self) -> bool {
        let FormulaKind::Rule(kind) = self.kind else {
            return false;
        };
        let packed = |text: &'static str| text.chars().filter(|c| !c.is_whitespace());
        self.text
            .chars()
            .filter(|c| !c.is_whitespace())
            .eq(packed(kind.default_text()))
    }

    /// Whether the formula reads this stat of this warrior.
    pub fn reads_stat(&self, warrior: &Warrior, stat: Stat) -> bool {
        let mut meanings = self.reads.iter().map(|read| warrior.meaning(&read.key));
        meanings.any(|meaning| matches!(meaning, Some(Meaning::Stat(read)) if read == stat))
    }

    /// The field, if the whole formula is a single field.
    pub fn as_field(&self) -> Option<&FieldKey> {
        Some(&self.read_at(self.formula.as_path()?)?.key)
    }

    pub(super) fn error(&self, span: Range<usize>, cause: String, help: String) -> RuleError {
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

    /// Evaluates the formula for this pair, without rounding.
    pub fn evaluate(&self, attacker: Combatant, target: Combatant) -> Result<f64, RuleError> {
        let field = |path: &FieldPath| self.read_at(path)?.value(attacker, target);
        self.formula
            .evaluate(&field)
            .map_err(|error| self.explained(error, attacker, target))
    }

    /// Converts a formula error to a [`RuleError`] that names the warrior or pair that caused it.
    fn explained(&self, error: FormulaError, attacker: Combatant, target: Combatant) -> RuleError {
        let read = self.reads.iter().find(|read| read.span == error.span);
        let (cause, help) = match read.map(|read| {
            (
                read,
                read.subject(attacker, target).warrior,
                read.value(attacker, target),
            )
        }) {
            Some((read, warrior, None)) => (
                format!("{} has no field `{}`", warrior.name, read.key),
                format!(
                    "give it one in the roster, or say what stands in for it, as in `({} ?? 1)`",
                    read.path
                ),
            ),
            Some((read, warrior, Some(Value::Text(text)))) => (
                format!(
                    "the {} of {} is {text:?}, which is not a number",
                    read.key, warrior.name
                ),
                match self.kind {
                    FormulaKind::Rule(_) => error.help,
                    FormulaKind::Ladder => "give it a number, or list groups from weakest to strongest, as in `ladder: [\"Militia\", \"Elite\"]`".to_owned(),
                },
            ),
            _ if self.kind == FormulaKind::Ladder => {
                (format!("{} for {}", error.cause, attacker.warrior.name), error.help)
            }
            _ => (
                format!(
                    "{} when {} strikes {}",
                    error.cause, attacker.warrior.name, target.warrior.name
                ),
                error.help,
            ),
        };
        self.error(error.span, cause, help)
    }

    /// Fails if the formula reads a field that no warrior has, unless `??` gives it a fallback.
    pub fn check_names(&self, warriors: &[Warrior]) -> Result<(), RuleError> {
        let is_unknown = |read: &&Read| {
            !self.formula.may_lack(&read.span)
                && warriors
                    .iter()
                    .all(|warrior| warrior.meaning(&read.key).is_none())
        };
        if warriors.is_empty() {
            return Ok(());
        }
        let Some(read) = self.reads.iter().find(is_unknown) else {
            return Ok(());
        };
        let keys = field_keys(warriors);
        let typed = read.key.short();
        let short_names: Vec<String> = keys.iter().map(FieldKey::short).collect();
        let near = near_miss(&typed, short_names.iter().map(String::as_str));
        let help = match short_names
            .iter()
            .position(|name| Some(name.as_str()) == near)
        {
            Some(place) if self.kind == FormulaKind::Ladder => {
                format!("did you mean `{}`?", keys[place])
            }
            Some(place) => format!("did you mean `{}`?", keys[place].of(read.role.letter())),
            None => format!(
                "the fields are {}",
                listed(keys.iter().map(|key| format!("`{key}`")), 20)
            ),
        };
        let cause = format!("no warrior has a field `{}`", read.key);
        Err(self.error(read.span.clone(), cause, help))
    }

    /// Warns of a likely typo in a text comparison. Text must match exactly, so `fly` never equals `"Fly"`.
    pub fn doubt(&self, warriors: &[Warrior]) -> Option<RuleError> {
        let texts = self.formula.texts();
        if texts.is_empty() {
            return None;
        }
        let mut owners = BTreeMap::new();
        for warrior in warriors {
            for read in &self.reads {
                if let Some(Value::Text(value)) = warrior.value(&read.key) {
                    owners.entry(value).or_insert(&warrior.name);
                }
            }
        }
        let untested = || {
            owners
                .iter()
                .filter(|(value, _)| texts.iter().all(|(text, _)| text != value))
        };
        texts.iter().find_map(|(text, span)| {
            let is_unused = !owners.contains_key(*text);
            let is_typo = |value: &str| {
                letters(value).eq(letters(text))
                    || (is_unused && near_miss(text, [value]).is_some())
            };
            let (value, owner) = untested().find(|(value, _)| is_typo(value))?;
            let cause = format!("{owner} has {value:?}, which is not equal to {text:?}");
            Some(self.error(
                span.clone(),
                cause,
                "if they are meant to be one, spell them alike".to_owned(),
            ))
        })
    }

    /// The formula's text with each field name replaced by its value, for display.
    pub fn filled_in(&self, attacker: &Warrior, target: &Warrior) -> String {
        let as_printed = |operators: &str| {
            // Leave operators alone if there are string literals, whose contents must not change.
            if self.text.contains(['"', '\'']) {
                return operators.to_owned();
            }
            operators
                .replace("**", "^")
                .replace('*', "×")
                .replace('-', "−")
        };
        let mut filled = String::new();
        let mut copied = 0;
        for read in &self.reads {
            filled += &as_printed(&self.text[copied..read.span.start]);
            filled += &match read.value(attacker.into(), target.into()) {
                Some(Value::Number(number)) if number < 0.0 => format!("(−{})", decimal(-number)),
                Some(Value::Number(number)) => decimal(number),
                Some(Value::Text(text)) => format!("\"{text}\""),
                None => "none".to_owned(),
            };
            copied = read.span.end;
        }
        filled + &as_printed(&self.text[copied..])
    }
}

impl Role {
    fn letter(self) -> &'static str {
        match self {
            Self::Attacker => "a",
            Self::Target => "b",
        }
    }
}

impl Read {
    fn subject<'a>(&self, attacker: Combatant<'a>, target: Combatant<'a>) -> Combatant<'a> {
        match self.role {
            Role::Attacker => attacker,
            Role::Target => target,
        }
    }

    fn value<'a>(&self, attacker: Combatant<'a>, target: Combatant<'a>) -> Option<Value<'a>> {
        self.subject(attacker, target).value(&self.key)
    }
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
    })
}

/// The fields that a rule can read: the stats, then the other fields found in the first warriors.
pub fn field_keys(warriors: &[Warrior]) -> Vec<FieldKey> {
    const SAMPLED: usize = 200;
    let mut keys = Stat::ALL
        .map(|stat| FieldKey::new(FieldPath::of_key(stat.name())))
        .to_vec();
    let mut seen: std::collections::HashSet<FieldKey> = keys.iter().cloned().collect();
    for (key, _) in warriors
        .iter()
        .take(SAMPLED)
        .flat_map(|warrior| warrior.fields.iter())
    {
        if seen.insert(key.clone()) {
            keys.push(key.clone());
        }
    }
    keys
}
