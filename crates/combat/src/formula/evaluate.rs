//! Evaluates a formula to every value that it may have.
//!
//! Each part is worked out once, as its outcomes, and parts are combined as if they were independent. Where a `let`
//! or a field of dice is mentioned twice they are not, so the formula is worked out for each of that roll's values.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::arithmetic::{arithmetic, check_numbers, finite};
use super::function::Function;
use super::outcomes::{Outcomes, Scalar};
use super::rolls::{roll, roll_of_field, too_many};
use super::{
    Expression, FieldPath, Fields, Formula, FormulaError, Operator, PathStep, Step, Term, Value,
};

/// The most values that one evaluation may go through.
const MOST_WORK: usize = 6_000_000;
/// From this many pairs of values, a sum is worth trying as [`Outcomes::whole_sum`].
const MANY_PAIRS: usize = 32;
/// That way of adding does this many products in the time that one value takes otherwise.
const PRODUCTS_A_VALUE: usize = 200;

type Evaluated = Result<Outcomes, FormulaError>;

/// A `let`, or a field of dice: one roll that all its mentions share.
struct Variable {
    all: Outcomes,
    /// The value that is being assumed, while the formula is worked out for each in turn.
    assumed: Option<Scalar>,
}

/// What one of a formula's fields holds.
#[derive(Clone, Copy)]
enum Slot {
    Missing,
    Plain(Scalar),
    Variable(usize),
}

pub(super) struct Evaluator<'f, 'a> {
    fields: Fields<'f, 'a>,
    slots: SmallVec<[Slot; 8]>,
    /// The fields of dice, followed by the `let`s that are in scope.
    variables: Vec<Variable>,
    first_let: usize,
    texts: Vec<Cow<'a, str>>,
    work: usize,
}

impl<'f, 'a> Evaluator<'f, 'a> {
    pub fn new(formula: &'a Formula, fields: Fields<'f, 'a>) -> Result<Self, FormulaError> {
        let mut this = Self {
            fields,
            slots: SmallVec::new(),
            variables: Vec::new(),
            first_let: 0,
            texts: Vec::new(),
            work: 0,
        };
        let mut rolls = Vec::new();
        for (path, span) in &formula.fields {
            let slot = match fields(path) {
                None => Slot::Missing,
                Some(Value::Number(number)) => Slot::Plain(Scalar::Number(number)),
                Some(Value::Text(text)) => Slot::Plain(this.text(text)),
                Some(Value::Rolled { value, roll }) => {
                    let known = rolls.iter().position(|other| *other == roll);
                    if known.is_none() {
                        rolls.push(roll);
                        let all = roll_of_field(&value, span)?;
                        this.variables.push(Variable { all, assumed: None });
                    }
                    Slot::Variable(known.unwrap_or(rolls.len() - 1))
                }
            };
            this.slots.push(slot);
        }
        this.first_let = rolls.len();
        Ok(this)
    }

    fn text(&mut self, text: Cow<'a, str>) -> Scalar {
        let known = self.texts.iter().position(|other| *other == text);
        Scalar::Text(known.unwrap_or_else(|| {
            self.texts.push(text);
            self.texts.len() - 1
        }))
    }

    /// Evaluates an expression that must be a number or a miss.
    pub fn numbers(&mut self, expression: &'a Expression) -> Evaluated {
        let outcomes = self.with_shared_rolls(expression, 0)?;
        check_numbers(&outcomes, expression)?;
        Ok(outcomes)
    }

    /// Evaluates `expression` for each value of the variables, from `first` on, that it mentions more than once.
    fn with_shared_rolls(&mut self, expression: &'a Expression, first: usize) -> Evaluated {
        let is_shared = |&variable: &usize| {
            self.variables[variable].all.len() > 1 && self.mentions(expression, variable) > 1
        };
        let Some(variable) = (first..self.variables.len()).find(is_shared) else {
            return self.evaluate(expression);
        };
        let all = self.variables[variable].all.clone();
        let outcomes = self.for_each(&all, expression, |this, value| {
            this.variables[variable].assumed = Some(value);
            this.with_shared_rolls(expression, variable + 1)
        });
        self.variables[variable].assumed = None;
        outcomes
    }

    /// The most times that one evaluation of `expression` reads this variable's roll.
    fn mentions(&self, expression: &Expression, variable: usize) -> usize {
        let within = |part: &Expression| self.mentions(part, variable);
        match &expression.term {
            Term::Field(_, slot) => {
                matches!(self.slots[*slot], Slot::Variable(own) if own == variable).into()
            }
            Term::Named(depth) => (self.first_let + depth == variable).into(),
            Term::Choice(parts) => within(&parts[0]) + within(&parts[1]).max(within(&parts[2])),
            Term::Call(function, _) if function.starts_afresh() => 0,
            _ => expression.parts().into_iter().map(within).sum(),
        }
    }

    fn spend(&mut self, work: usize, on: &Expression) -> Result<(), FormulaError> {
        self.work += work;
        if self.work > MOST_WORK {
            return Err(too_many(&on.span));
        }
        Ok(())
    }

    /// Mixes what `case` gives for each of `outcomes`, by their chances.
    fn for_each(
        &mut self,
        outcomes: &Outcomes,
        whole: &Expression,
        mut case: impl FnMut(&mut Self, Scalar) -> Evaluated,
    ) -> Evaluated {
        if let [(only, _)] = outcomes.0[..] {
            return case(self, only);
        }
        let mut mixed = Outcomes::default();
        for (value, chance) in outcomes.iter() {
            let result = case(self, value)?;
            self.spend(result.len(), whole)?;
            mixed.include(&result, chance);
        }
        Ok(mixed.merged())
    }

    fn variable(&self, variable: usize) -> Outcomes {
        let Variable { all, assumed } = &self.variables[variable];
        assumed.map_or_else(|| all.clone(), Outcomes::certain)
    }

    fn evaluate(&mut self, expression: &'a Expression) -> Evaluated {
        match &expression.term {
            Term::Number(number) => Ok(Outcomes::number(*number)),
            Term::Text(text) => Ok(Outcomes::certain(self.text(text.into()))),
            Term::Miss => Ok(Outcomes::certain(Scalar::Miss)),
            Term::Field(path, slot) => match self.slots[*slot] {
                Slot::Missing => Err(missing(path, expression)),
                Slot::Plain(value) => Ok(Outcomes::certain(value)),
                Slot::Variable(variable) => Ok(self.variable(variable)),
            },
            Term::Indexed(steps) => self.indexed(steps, &FieldPath::default(), expression),
            Term::Named(depth) => Ok(self.variable(self.first_let + depth)),
            Term::Let(parts) => {
                let [value, body] = &**parts;
                let all = self.evaluate(value)?;
                self.variables.push(Variable { all, assumed: None });
                let outcomes = self.with_shared_rolls(body, self.variables.len() - 1);
                self.variables.pop();
                outcomes
            }
            Term::Negate(operand) => {
                self.combine(std::slice::from_ref(operand), expression, &|x| {
                    finite(-x[0], expression)
                })
            }
            Term::Not(operand) => {
                let operand = self.evaluate(operand)?;
                self.for_each(&operand, expression, |this, value| {
                    Ok(truth(!this.is_truthy(value)))
                })
            }
            Term::Binary(operator, operands) => self.binary(*operator, operands, expression),
            Term::Choice(parts) => {
                let [condition, then, otherwise] = &**parts;
                let condition = self.evaluate(condition)?;
                let holds = self.for_each(&condition, expression, |this, value| {
                    Ok(truth(this.is_truthy(value)))
                })?;
                self.for_each(&holds, expression, |this, holds| {
                    this.evaluate(if this.is_truthy(holds) {
                        then
                    } else {
                        otherwise
                    })
                })
            }
            Term::Call(function, arguments) => self.call(*function, arguments, expression),
        }
    }

    fn call(
        &mut self,
        function: Function,
        arguments: &'a [Expression],
        whole: &Expression,
    ) -> Evaluated {
        let apply = |numbers: &[f64]| finite(function.apply(numbers), whole);
        match function {
            Function::Roll => self.afresh(&arguments[0]),
            Function::Mean => Ok(Outcomes::number(mean(&self.afresh(&arguments[0])?))),
            Function::Dice | Function::Between | Function::Chance => {
                self.combine(arguments, whole, &|numbers| {
                    roll(function, numbers, &whole.span)
                })
            }
            Function::Min | Function::Max => {
                // Two at a time, since many dice together have too many combinations.
                let mut best = self.operand(&arguments[0])?;
                for argument in &arguments[1..] {
                    let pair = [best, self.operand(argument)?];
                    best = self.each_combination(&pair, &[], whole, &apply)?;
                }
                Ok(best)
            }
            _ => self.combine(arguments, whole, &apply),
        }
    }

    /// Evaluates `expression` with every variable rolled again.
    fn afresh(&mut self, expression: &'a Expression) -> Evaluated {
        let assumed: Vec<_> = self
            .variables
            .iter_mut()
            .map(|variable| variable.assumed.take())
            .collect();
        let outcomes = self.numbers(expression);
        for (variable, assumed) in self.variables.iter_mut().zip(assumed) {
            variable.assumed = assumed;
        }
        outcomes
    }

    /// Looks up a path whose indices are formulas. `known` holds the steps before `steps`.
    fn indexed(
        &mut self,
        steps: &'a [PathStep],
        known: &FieldPath,
        whole: &Expression,
    ) -> Evaluated {
        let then = |step: Step| FieldPath([&known.0[..], &[step]].concat());
        match steps {
            [] => match (self.fields)(known).ok_or_else(|| missing(known, whole))? {
                Value::Number(number) => Ok(Outcomes::number(number)),
                Value::Text(text) => Ok(Outcomes::certain(self.text(text))),
                Value::Rolled { value, .. } => roll_of_field(&value, &whole.span),
            },
            [PathStep::Fixed(step), rest @ ..] => self.indexed(rest, &then(step.clone()), whole),
            [PathStep::Computed(index), rest @ ..] => {
                let indices = self.evaluate(index)?;
                self.for_each(&indices, whole, |this, value| {
                    let step = match value {
                        Scalar::Text(text) => Step::Key(this.texts[text].to_string()),
                        Scalar::Number(number) if number >= 0.0 && number.fract() == 0.0 => {
                            Step::Index(number as usize)
                        }
                        _ => {
                            return Err(FormulaError::new(
                                index.span.clone(),
                                "this is not a position or a key",
                                "use a whole number from 0, as with `floor(…)`",
                            ));
                        }
                    };
                    this.indexed(rest, &then(step), whole)
                })
            }
        }
    }

    fn operand(&mut self, expression: &'a Expression) -> Evaluated {
        let outcomes = self.evaluate(expression)?;
        check_numbers(&outcomes, expression)?;
        Ok(outcomes)
    }

    /// Applies `work` to every combination of the operands' values.
    fn combine(
        &mut self,
        operands: &'a [Expression],
        whole: &Expression,
        work: &dyn Fn(&[f64]) -> Evaluated,
    ) -> Evaluated {
        let operands = operands.iter().map(|operand| self.operand(operand));
        let operands: SmallVec<[Outcomes; 3]> = operands.collect::<Result<_, _>>()?;
        self.each_combination(&operands, &[], whole, work)
    }

    /// `chosen` holds the values of the operands before `operands`. Arithmetic on a miss is a miss.
    fn each_combination(
        &mut self,
        operands: &[Outcomes],
        chosen: &[f64],
        whole: &Expression,
        work: &dyn Fn(&[f64]) -> Evaluated,
    ) -> Evaluated {
        let Some((first, rest)) = operands.split_first() else {
            return work(chosen);
        };
        self.for_each(first, whole, |this, value| {
            let Scalar::Number(number) = value else {
                return Ok(Outcomes::certain(Scalar::Miss));
            };
            let mut chosen = SmallVec::<[f64; 3]>::from_slice(chosen);
            chosen.push(number);
            this.each_combination(rest, &chosen, whole, work)
        })
    }

    fn binary(
        &mut self,
        operator: Operator,
        [left, right]: &'a [Expression; 2],
        whole: &Expression,
    ) -> Evaluated {
        match operator {
            Operator::Fallback => match self.evaluate(left) {
                Err(error) if error.missing.is_some() => self.evaluate(right),
                result => result,
            },
            // As in JavaScript, `||` and `&&` return the operand that decided the result.
            Operator::Or | Operator::And => {
                let first = self.evaluate(left)?;
                self.for_each(&first, whole, |this, value| {
                    if this.is_truthy(value) == (operator == Operator::Or) {
                        Ok(Outcomes::certain(value))
                    } else {
                        this.evaluate(right)
                    }
                })
            }
            Operator::Equal | Operator::NotEqual => {
                let (first, second) = (self.evaluate(left)?, self.evaluate(right)?);
                self.for_each(&first, whole, |this, x| {
                    this.for_each(&second, whole, |_, y| {
                        Ok(truth((x == y) == (operator == Operator::Equal)))
                    })
                })
            }
            _ => {
                let pair = [self.operand(left)?, self.operand(right)?];
                let subtracts = operator == Operator::Subtract;
                if (subtracts || operator == Operator::Add)
                    && pair[0].len() * pair[1].len() >= MANY_PAIRS
                    && let Some((sum, products)) = pair[0].whole_sum(&pair[1], subtracts)
                {
                    self.spend(products / PRODUCTS_A_VALUE, whole)?;
                    return Ok(sum);
                }
                self.each_combination(&pair, &[], whole, &|numbers| {
                    if numbers[1] == 0.0
                        && matches!(operator, Operator::Divide | Operator::Remainder)
                    {
                        return Err(FormulaError::new(
                            right.span.clone(),
                            "this divides by zero",
                            "keep it from zero, as with `max(1, …)`",
                        ));
                    }
                    finite(arithmetic(operator, numbers[0], numbers[1]), whole)
                })
            }
        }
    }

    fn is_truthy(&self, value: Scalar) -> bool {
        match value {
            Scalar::Miss => false,
            Scalar::Number(number) => number != 0.0,
            Scalar::Text(text) => !self.texts[text].is_empty(),
        }
    }
}

/// The average, in which a miss counts as 0.
pub(super) fn mean(outcomes: &Outcomes) -> f64 {
    let weighted = |(value, chance)| match value {
        Scalar::Number(number) => number * chance,
        Scalar::Miss | Scalar::Text(_) => 0.0,
    };
    outcomes.iter().map(weighted).sum()
}

fn truth(holds: bool) -> Outcomes {
    Outcomes::number(f64::from(holds))
}

fn missing(path: &FieldPath, expression: &Expression) -> FormulaError {
    FormulaError {
        span: expression.span.clone(),
        cause: format!("the field `{path}` is missing"),
        help: format!("say what stands in for it, as in `({path} ?? 0)`"),
        missing: Some(path.clone()),
    }
}
