//! Formulas over a warrior's fields, such as `max(1, stats.armor * 100)`. They have no side effects.

mod evaluate;
pub(super) mod lanes;
mod parse;
mod path;
#[cfg(test)]
mod tests;
mod tokens;

use std::borrow::Cow;
use std::ops::Range;

pub use lanes::{Codes, LARGEST_NUMBER};
pub use path::{FieldPath, Step};

use self::evaluate::Function;

const LONGEST: usize = 1_000;
const DEEPEST: usize = 64;

/// What a field holds, as a formula sees it. `true` and `false` are 1 and 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Number(f64),
    /// Text, or the name of an enum's variant.
    Text(Cow<'a, str>),
}

/// An error in a formula, with the byte range that caused it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormulaError {
    pub span: Range<usize>,
    pub cause: String,
    pub help: String,
    /// The field that the warrior lacks, if that is the cause of the error.
    pub missing: Option<FieldPath>,
}

impl FormulaError {
    pub fn new(span: Range<usize>, cause: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            span,
            cause: cause.into(),
            help: help.into(),
            missing: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    root: Expression,
}

#[derive(Clone, Debug, PartialEq)]
struct Expression {
    term: Term,
    span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
enum Term {
    Number(f64),
    Text(String),
    Field(FieldPath),
    Negate(Box<Expression>),
    Not(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
    /// `condition ? then : otherwise`.
    Choice(Box<[Expression; 3]>),
    Call(Function, Vec<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    /// `x ?? y`, which gives `y` if `x` needs a missing field.
    Fallback,
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

impl Formula {
    pub fn parse(text: &str) -> Result<Self, FormulaError> {
        if let Some((offset, _)) = text.char_indices().nth(LONGEST) {
            return Err(FormulaError::new(
                offset..text.len(),
                "the formula is longer than 1,000 characters",
                "shorten it",
            ));
        }
        let root = parse::expression(text)?;
        Ok(Self { root })
    }

    /// The field path, if the whole formula is a single field.
    pub fn as_path(&self) -> Option<&FieldPath> {
        match &self.root.term {
            Term::Field(path) => Some(path),
            _ => None,
        }
    }

    /// Every field path in the formula, with its byte range.
    pub fn paths(&self) -> Vec<(&FieldPath, Range<usize>)> {
        let fields =
            self.expressions()
                .into_iter()
                .filter_map(|expression| match &expression.term {
                    Term::Field(path) => Some((path, expression.span.clone())),
                    _ => None,
                });
        fields.collect()
    }

    /// Every string literal in the formula, with its byte range.
    pub fn texts(&self) -> Vec<(&str, Range<usize>)> {
        let texts =
            self.expressions()
                .into_iter()
                .filter_map(|expression| match &expression.term {
                    Term::Text(text) => Some((text.as_str(), expression.span.clone())),
                    _ => None,
                });
        texts.collect()
    }

    /// Whether the field at `span` may be missing, because `??` gives it a fallback.
    pub fn may_lack(&self, span: &Range<usize>) -> bool {
        self.expressions().iter().any(|expression| {
            matches!(&expression.term, Term::Binary(Operator::Fallback, operands) if operands[0].span.contains(&span.start))
        })
    }

    /// Every subexpression, in source order.
    fn expressions(&self) -> Vec<&Expression> {
        let mut expressions = Vec::new();
        let mut pending = vec![&self.root];
        while let Some(expression) = pending.pop() {
            expressions.push(expression);
            match &expression.term {
                Term::Number(_) | Term::Text(_) | Term::Field(_) => {}
                Term::Negate(operand) | Term::Not(operand) => pending.push(operand),
                Term::Binary(_, operands) => pending.extend(operands.iter().rev()),
                Term::Choice(parts) => pending.extend(parts.iter().rev()),
                Term::Call(_, arguments) => pending.extend(arguments.iter().rev()),
            }
        }
        expressions
    }

    /// Evaluates the formula to a finite number. `field` looks up a path, and returns `None` if it is missing.
    pub fn evaluate<'a>(
        &'a self,
        field: &dyn Fn(&FieldPath) -> Option<Value<'a>>,
    ) -> Result<f64, FormulaError> {
        evaluate::number(&self.root, field)
    }
}

/// The mean of `count` dice, each numbered from 1 to `sides`.
pub fn dice_mean(count: f64, sides: f64) -> f64 {
    count * (sides + 1.0) / 2.0
}

/// Rounds to the nearest integer, halves up. Tolerates float error, so `0.285 * 100` counts as 28.5.
#[inline]
pub fn round_half_up(number: f64) -> f64 {
    const SLACK: f64 = 1e-9;
    (number + 0.5 + SLACK).floor()
}
