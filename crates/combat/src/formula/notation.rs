//! Writes a formula out as dice notation, such as `1d8+2` for `damage + bonus`.

use std::cell::RefCell;

use super::evaluate::Evaluator;
use super::function::Function;
use super::outcomes::Scalar;
use super::parse::BINARY_OPERATORS;
use super::{Expression, FieldPath, Fields, Formula, FormulaError, Operator, Term, Value};
use crate::{Dice, StatValue, Thousandths};

/// Precedences, on the scale of [`BINARY_OPERATORS`].
const LOOSEST: u8 = 0;
const SUM: u8 = 6;
const PRODUCT: u8 = 7;
const TIGHTEST: u8 = 10;

/// Text, with the precedence of its outermost operator.
struct Written(String, u8);

impl Written {
    /// The text, in brackets unless it binds at least as tightly as `needed`.
    fn within(self, needed: u8) -> String {
        if self.1 >= needed {
            self.0
        } else {
            format!("({})", self.0)
        }
    }
}

struct Writer<'f, 'a> {
    formula: &'a Formula,
    fields: Fields<'f, 'a>,
    /// The fields of dice that are mentioned more than once. Each becomes a `let`.
    shared: Vec<(String, StatValue)>,
    /// How many `let`s of the formula are in scope.
    depth: usize,
}

impl Formula {
    /// The value of a stat that this formula gives. It keeps any dice that are in the formula or its fields.
    pub fn stat_value<'a>(&'a self, fields: Fields<'_, 'a>) -> Result<StatValue, FormulaError> {
        let outcomes = Evaluator::new(self, fields)?.numbers(&self.root)?;
        if let [(Scalar::Number(number), _)] = outcomes.0[..] {
            return Ok(Thousandths::nearest(number).into());
        }
        let mut writer = Writer::new(self, fields);
        if let Some(Value::Rolled { value, .. }) = writer.lone_field(&self.root) {
            return Ok(value);
        }
        let mut text = String::new();
        for (place, (_, value)) in writer.shared.iter().enumerate() {
            text += &format!("let f{place} = {}; ", of_value(value).0);
        }
        text += &writer.write(&self.root).0;
        StatValue::of_dice(&text).ok_or_else(|| {
            FormulaError::new(
                self.root.span.clone(),
                "the dice in this cannot be written as one roll",
                "simplify it, or take the `mean(…)` of a part",
            )
        })
    }

    /// Splits a formula that reads no fields into its dice, in their usual spelling, and its flat bonus.
    pub(crate) fn split_bonus(&self) -> (String, f64) {
        let (dice, bonus) = without_bonus(&self.root);
        (Writer::new(self, &|_| None).write(dice).within(SUM), bonus)
    }

    /// The mean of a formula that reads no fields. Sums and products of dice need no list of their outcomes.
    pub(crate) fn mean_without_fields(&self) -> Result<f64, FormulaError> {
        quick_mean(&self.root).map_or_else(|| self.evaluate(&|_| None), Ok)
    }
}

fn without_bonus(expression: &Expression) -> (&Expression, f64) {
    let Term::Binary(operator, operands) = &expression.term else {
        return (expression, 0.0);
    };
    let (rest, bonus) = match (operator, &operands[0].term, &operands[1].term) {
        (Operator::Add, _, Term::Number(bonus)) => (&operands[0], *bonus),
        (Operator::Subtract, _, Term::Number(penalty)) => (&operands[0], -penalty),
        (Operator::Add, Term::Number(bonus), _) => (&operands[1], *bonus),
        _ => return (expression, 0.0),
    };
    let (dice, more) = without_bonus(rest);
    (dice, bonus + more)
}

fn quick_mean(expression: &Expression) -> Option<f64> {
    match &expression.term {
        Term::Number(number) => Some(*number),
        Term::Call(Function::Dice, arguments) => match (&arguments[0].term, &arguments[1].term) {
            (Term::Number(count), Term::Number(sides)) if *sides > 0.0 => {
                Some(count * (sides + 1.0) / 2.0)
            }
            _ => None,
        },
        Term::Binary(Operator::Add, operands) => {
            Some(quick_mean(&operands[0])? + quick_mean(&operands[1])?)
        }
        Term::Binary(Operator::Subtract, operands) => {
            Some(quick_mean(&operands[0])? - quick_mean(&operands[1])?)
        }
        Term::Binary(Operator::Multiply, operands) => {
            Some(quick_mean(&operands[0])? * quick_mean(&operands[1])?)
        }
        _ => None,
    }
}

fn of_number(number: f64) -> Written {
    Written(
        number.to_string(),
        if number < 0.0 { PRODUCT } else { TIGHTEST },
    )
}

fn of_value(value: &StatValue) -> Written {
    match value.dice {
        Some(Dice::Range { width, step }) if step == Thousandths::ONE => Written(
            format!("between({}, {})", value.bonus(), value.bonus() + width),
            TIGHTEST,
        ),
        Some(Dice::Range { width, step }) => Written(
            format!("between(0, {})*{step}+{}", width.0 / step.0, value.bonus()),
            SUM,
        ),
        _ => Written(value.to_string(), SUM),
    }
}

fn of_text(text: &str) -> Written {
    let quote = if text.contains('"') { '\'' } else { '"' };
    Written(format!("{quote}{text}{quote}"), TIGHTEST)
}

impl<'f, 'a> Writer<'f, 'a> {
    fn new(formula: &'a Formula, fields: Fields<'f, 'a>) -> Self {
        let mut seen = Vec::new();
        let mut shared: Vec<(String, StatValue)> = Vec::new();
        for (path, _) in &formula.fields {
            if let Some(Value::Rolled { value, roll }) = fields(path) {
                if seen.contains(&roll) && shared.iter().all(|(known, _)| *known != roll) {
                    shared.push((roll.to_string(), value));
                }
                seen.push(roll);
            }
        }
        Self {
            formula,
            fields,
            shared,
            depth: 0,
        }
    }

    /// The value of an expression that is only a field, or of the first field present in `x ?? y`.
    fn lone_field(&self, expression: &'a Expression) -> Option<Value<'a>> {
        match &expression.term {
            Term::Field(path, _) => (self.fields)(path),
            Term::Indexed(_) => {
                // The evaluator looks up the indices first, and the whole path last.
                let last = RefCell::new(None);
                let fields = |path: &FieldPath| {
                    let value = (self.fields)(path);
                    last.replace(value.clone());
                    value
                };
                let _ = Evaluator::new(self.formula, &fields)
                    .ok()?
                    .numbers(expression);
                last.take()
            }
            Term::Binary(Operator::Fallback, operands) if self.is_present(&operands[0]) => {
                self.lone_field(&operands[0])
            }
            Term::Binary(Operator::Fallback, operands) => self.lone_field(&operands[1]),
            _ => None,
        }
    }

    fn is_present(&self, expression: &'a Expression) -> bool {
        match &expression.term {
            Term::Field(..) | Term::Indexed(_) => self.lone_field(expression).is_some(),
            Term::Binary(Operator::Fallback, operands) => {
                operands.iter().any(|operand| self.is_present(operand))
            }
            _ => expression
                .parts()
                .into_iter()
                .all(|part| self.is_present(part)),
        }
    }

    fn field(&self, expression: &'a Expression) -> Written {
        match self.lone_field(expression) {
            Some(Value::Text(text)) => of_text(&text),
            Some(Value::Number(number)) => of_number(number),
            Some(Value::Rolled { value, roll }) => {
                match self.shared.iter().position(|(known, _)| *known == roll) {
                    Some(place) => Written(format!("f{place}"), TIGHTEST),
                    None => of_value(&value),
                }
            }
            // The formula evaluated, so a missing field is in a branch that is never taken.
            None => of_number(0.0),
        }
    }

    fn write(&mut self, expression: &'a Expression) -> Written {
        match &expression.term {
            Term::Number(number) => of_number(*number),
            Term::Text(text) => of_text(text),
            Term::Miss => Written("miss".to_owned(), TIGHTEST),
            // Such a path cannot be looked up apart from its `let`. Writing nothing makes the notation fail.
            Term::Indexed(_) if expression.has_named_value() => Written(String::new(), LOOSEST),
            Term::Field(..) | Term::Indexed(_) => self.field(expression),
            Term::Named(depth) => Written(format!("r{depth}"), TIGHTEST),
            Term::Let(parts) => {
                let value = self.write(&parts[0]).within(LOOSEST + 1);
                self.depth += 1;
                let body = self.write(&parts[1]).0;
                self.depth -= 1;
                Written(format!("let r{} = {value}; {body}", self.depth), LOOSEST)
            }
            Term::Negate(operand) => Written(
                format!("-{}", self.write(operand).within(TIGHTEST)),
                PRODUCT,
            ),
            Term::Not(operand) => Written(
                format!("(!{})", self.write(operand).within(TIGHTEST)),
                TIGHTEST,
            ),
            Term::Binary(Operator::Fallback, operands) if operands[0].has_named_value() => {
                Written(String::new(), LOOSEST)
            }
            Term::Binary(Operator::Fallback, operands) => {
                self.write(&operands[usize::from(!self.is_present(&operands[0]))])
            }
            Term::Binary(operator, operands) => self.binary(*operator, operands),
            Term::Choice(parts) => {
                let [condition, then, otherwise] = parts
                    .each_ref()
                    .map(|part| self.write(part).within(LOOSEST + 1));
                Written(format!("{condition} ? {then} : {otherwise}"), LOOSEST)
            }
            Term::Call(function, arguments) => self.call(*function, arguments),
        }
    }

    fn call(&mut self, function: Function, arguments: &'a [Expression]) -> Written {
        let mut written = Vec::new();
        for argument in arguments {
            let text = self.write(argument).0;
            written.push(match (function, text.parse::<f64>()) {
                (Function::Dice | Function::Between, Ok(number)) => number.floor().to_string(),
                _ => text,
            });
        }
        if function == Function::Dice && written.iter().all(|text| text.parse::<u32>().is_ok()) {
            return Written(written.join("d"), TIGHTEST);
        }
        Written(
            format!("{}({})", function.name(), written.join(", ")),
            TIGHTEST,
        )
    }

    fn binary(&mut self, operator: Operator, [left, right]: &'a [Expression; 2]) -> Written {
        let (left, right) = (self.write(left), self.write(right));
        let Some(&(symbol, _, tightness)) =
            BINARY_OPERATORS.iter().find(|(_, own, _)| *own == operator)
        else {
            return Written(
                format!("{}^{}", left.within(TIGHTEST), right.within(TIGHTEST)),
                PRODUCT + 1,
            );
        };
        let left = left.within(tightness);
        if operator == Operator::Add && right.0.parse::<f64>().is_ok_and(|number| number < 0.0) {
            return Written(left + &right.0, SUM);
        }
        let right = right.within(tightness + u8::from(operator != Operator::Add));
        Written(format!("{left}{symbol}{right}"), tightness)
    }
}

impl Expression {
    fn has_named_value(&self) -> bool {
        matches!(self.term, Term::Named(_)) || self.parts().into_iter().any(Self::has_named_value)
    }
}
