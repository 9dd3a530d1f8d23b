//! Formulas over a warrior's fields, such as `max(1, stats.armor * 100)`. They have no side effects.

mod arithmetic;
mod evaluate;
mod function;
pub(super) mod lanes;
mod notation;
mod outcomes;
mod parse;
mod path;
mod rolls;
#[cfg(test)]
mod tests;
mod tokens;

use std::borrow::Cow;
use std::ops::Range;

pub use lanes::{Codes, LARGEST_NUMBER};
pub use path::{FieldPath, Step};

use self::evaluate::Evaluator;
use self::function::Function;
use self::outcomes::Scalar;
use self::parse::Dialect;
use crate::StatValue;

const LONGEST: usize = 1_000;
const DEEPEST: usize = 64;

/// What a field holds, as a formula sees it. `true` and `false` are 1 and 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Number(f64),
    /// Text, or the name of an enum's variant.
    Text(Cow<'a, str>),
    /// Dice or a range.
    Rolled {
        value: StatValue,
        /// Mentions with the same name here share one roll.
        roll: Cow<'a, str>,
    },
}

impl Value<'_> {
    /// The number, or the mean of the dice. `None` for text.
    pub fn mean(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Rolled { value, .. } => Some(value.exact_mean()),
            Self::Text(_) => None,
        }
    }
}

/// Looks up a field, and returns `None` if it is missing.
pub type Fields<'f, 'a> = &'f dyn Fn(&FieldPath) -> Option<Value<'a>>;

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
    /// The path and byte range of each [`Term::Field`], in source order.
    fields: Vec<(FieldPath, Range<usize>)>,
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
    Miss,
    /// A field, with its index in [`Formula::fields`].
    Field(FieldPath, usize),
    /// A field whose path has a formula as an index, such as `params[0][level]`.
    Indexed(Vec<PathStep>),
    /// `let name = value; body`.
    Let(Box<[Expression; 2]>),
    /// The value of a `let`. The outermost `let` in scope is 0.
    Named(usize),
    Negate(Box<Expression>),
    Not(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
    /// `condition ? then : otherwise`.
    Choice(Box<[Expression; 3]>),
    Call(Function, Vec<Expression>),
}

#[derive(Clone, Debug, PartialEq)]
enum PathStep {
    Fixed(Step),
    Computed(Expression),
}

impl Expression {
    /// The expressions directly within this one, in source order.
    fn parts(&self) -> Vec<&Self> {
        match &self.term {
            Term::Number(_) | Term::Text(_) | Term::Miss | Term::Field(..) | Term::Named(_) => {
                Vec::new()
            }
            Term::Negate(operand) | Term::Not(operand) => vec![operand],
            Term::Binary(_, parts) | Term::Let(parts) => parts.iter().collect(),
            Term::Choice(parts) => parts.iter().collect(),
            Term::Call(_, arguments) => arguments.iter().collect(),
            Term::Indexed(steps) => steps
                .iter()
                .filter_map(|step| match step {
                    PathStep::Computed(index) => Some(index),
                    PathStep::Fixed(_) => None,
                })
                .collect(),
        }
    }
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
    Remainder,
    Power,
}

impl Formula {
    /// Parses a formula in which any bare name is a field.
    pub fn parse(text: &str) -> Result<Self, FormulaError> {
        Self::parse_in(Dialect::Fields, text)
    }

    /// Parses a formula in which `miss` and `d20` are words of the language.
    pub fn parse_rule(text: &str) -> Result<Self, FormulaError> {
        Self::parse_in(Dialect::Rule, text)
    }

    fn parse_in(dialect: Dialect, text: &str) -> Result<Self, FormulaError> {
        if let Some((offset, _)) = text.char_indices().nth(LONGEST) {
            return Err(FormulaError::new(
                offset..text.len(),
                "the formula is longer than 1,000 characters",
                "shorten it",
            ));
        }
        parse::formula(text, dialect)
    }

    /// The field path, if the whole formula is a single field.
    pub fn as_path(&self) -> Option<&FieldPath> {
        match &self.root.term {
            Term::Field(path, _) => Some(path),
            _ => None,
        }
    }

    /// The path and the number, if the whole formula is `path ?? number`.
    pub fn as_defaulted_path(&self) -> Option<(&FieldPath, f64)> {
        let Term::Binary(Operator::Fallback, operands) = &self.root.term else {
            return None;
        };
        match (&operands[0].term, &operands[1].term) {
            (Term::Field(path, _), Term::Number(default)) => Some((path, *default)),
            _ => None,
        }
    }

    /// Every field path that has no formula as an index, with its byte range.
    pub fn paths(&self) -> &[(FieldPath, Range<usize>)] {
        &self.fields
    }

    /// For each path that has a formula as an index, the steps before that index, with the path's byte range.
    pub fn indexed_paths(&self) -> Vec<(FieldPath, Range<usize>)> {
        let mut paths = Vec::new();
        for expression in self.expressions() {
            if let Term::Indexed(steps) = &expression.term {
                let fixed = steps.iter().map_while(|step| match step {
                    PathStep::Fixed(step) => Some(step.clone()),
                    PathStep::Computed(_) => None,
                });
                paths.push((FieldPath(fixed.collect()), expression.span.clone()));
            }
        }
        paths
    }

    /// Whether the text at `span` is within a `mean(…)`.
    pub fn is_averaged(&self, span: &Range<usize>) -> bool {
        self.expressions().iter().any(|expression| {
            matches!(expression.term, Term::Call(Function::Mean, _))
                && expression.span.contains(&span.start)
        })
    }

    /// The byte range of the first roll that is written outside any `mean(…)`.
    pub fn first_roll(&self) -> Option<Range<usize>> {
        let rolls = |expression: &&Expression| {
            matches!(expression.term, Term::Call(function, _) if function.rolls())
                && !self.is_averaged(&expression.span)
        };
        Some(self.expressions().into_iter().find(rolls)?.span.clone())
    }

    /// The byte range of the first `miss`.
    pub fn first_miss(&self) -> Option<Range<usize>> {
        let mut expressions = self.expressions().into_iter();
        Some(
            expressions
                .find(|expression| expression.term == Term::Miss)?
                .span
                .clone(),
        )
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
            pending.extend(expression.parts().into_iter().rev());
        }
        expressions
    }

    /// Evaluates the formula to a finite number, which is the mean if it rolls.
    pub fn evaluate<'a>(&'a self, fields: Fields<'_, 'a>) -> Result<f64, FormulaError> {
        Ok(evaluate::mean(
            &Evaluator::new(self, fields)?.numbers(&self.root)?,
        ))
    }

    /// Every result that the formula may have, lowest first, each with its chance. `None` is a miss.
    pub fn outcomes<'a>(
        &'a self,
        fields: Fields<'_, 'a>,
    ) -> Result<Vec<(Option<f64>, f64)>, FormulaError> {
        let outcomes = Evaluator::new(self, fields)?.numbers(&self.root)?;
        let result = |(value, chance)| match value {
            Scalar::Number(number) => (Some(number), chance),
            Scalar::Miss | Scalar::Text(_) => (None, chance),
        };
        Ok(outcomes.iter().map(result).collect())
    }
}

/// Rounds to the nearest integer, halves up. Tolerates float error, so `0.285 * 100` counts as 28.5.
#[inline]
pub fn round_half_up(number: f64) -> f64 {
    const SLACK: f64 = 1e-9;
    (number + 0.5 + SLACK).floor()
}
