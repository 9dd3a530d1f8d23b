//! Evaluates a formula for one warrior.

use super::{Expression, FieldPath, FormulaError, Operator, Term, Value, round_half_up};

type Fields<'f, 'a> = &'f dyn Fn(&FieldPath) -> Option<Value<'a>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Function {
    Min,
    Max,
    Floor,
    Ceil,
    Round,
    Abs,
    Sqrt,
    Pow,
    Clamp,
}

impl Function {
    pub const ALL: [Self; 9] = [
        Self::Min,
        Self::Max,
        Self::Floor,
        Self::Ceil,
        Self::Round,
        Self::Abs,
        Self::Sqrt,
        Self::Pow,
        Self::Clamp,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
            Self::Floor => "floor",
            Self::Ceil => "ceil",
            Self::Round => "round",
            Self::Abs => "abs",
            Self::Sqrt => "sqrt",
            Self::Pow => "pow",
            Self::Clamp => "clamp",
        }
    }

    pub fn example(self) -> String {
        let arguments = match self {
            Self::Min | Self::Max => "x, y",
            Self::Floor | Self::Ceil | Self::Round | Self::Abs | Self::Sqrt => "x",
            Self::Pow => "x, power",
            Self::Clamp => "x, lowest, highest",
        };
        format!("{}({arguments})", self.name())
    }

    pub fn takes(self, count: usize) -> bool {
        match self {
            Self::Min | Self::Max => count >= 1,
            Self::Floor | Self::Ceil | Self::Round | Self::Abs | Self::Sqrt => count == 1,
            Self::Pow => count == 2,
            Self::Clamp => count == 3,
        }
    }

    /// Calls the function. The argument count must be one that [`takes`](Self::takes) accepts.
    fn apply(self, arguments: &[f64]) -> f64 {
        let first = arguments[0];
        match self {
            Self::Min => arguments.iter().copied().fold(first, f64::min),
            Self::Max => arguments.iter().copied().fold(first, f64::max),
            Self::Floor => first.floor(),
            Self::Ceil => first.ceil(),
            Self::Round => round_half_up(first),
            Self::Abs => first.abs(),
            Self::Sqrt => first.sqrt(),
            Self::Pow => first.powf(arguments[1]),
            // Not `f64::clamp`, which panics if the minimum exceeds the maximum.
            Self::Clamp => first.max(arguments[1]).min(arguments[2]),
        }
    }
}

pub(super) fn number<'a>(
    expression: &'a Expression,
    fields: Fields<'_, 'a>,
) -> Result<f64, FormulaError> {
    match value(expression, fields)? {
        Value::Number(number) => Ok(number),
        Value::Text(_) => Err(FormulaError::new(
            expression.span.clone(),
            "this is not a number",
            "text can only be compared, as in `kind == \"Cavalry\" ? 2 : 1`",
        )),
    }
}

fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Number(number) => *number != 0.0,
        Value::Text(text) => !text.is_empty(),
    }
}

fn value<'a>(
    expression: &'a Expression,
    fields: Fields<'_, 'a>,
) -> Result<Value<'a>, FormulaError> {
    let result = match &expression.term {
        Term::Number(number) => Value::Number(*number),
        Term::Text(text) => Value::Text(text.into()),
        Term::Field(path) => fields(path).ok_or_else(|| missing(path, expression))?,
        Term::Negate(operand) => Value::Number(-number(operand, fields)?),
        Term::Not(operand) => truth(!is_truthy(&value(operand, fields)?)),
        Term::Binary(operator, operands) => binary(*operator, operands, fields)?,
        Term::Choice(parts) => {
            let [condition, then, otherwise] = &**parts;
            if is_truthy(&value(condition, fields)?) {
                value(then, fields)?
            } else {
                value(otherwise, fields)?
            }
        }
        Term::Call(function, arguments) => {
            let arguments: Vec<f64> = arguments
                .iter()
                .map(|argument| number(argument, fields))
                .collect::<Result<_, _>>()?;
            Value::Number(function.apply(&arguments))
        }
    };
    match result {
        Value::Number(number) if !number.is_finite() => Err(FormulaError::new(
            expression.span.clone(),
            "this has no value, or too large a one",
            "keep roots from going below 0 and powers from growing, with `max` or `min`",
        )),
        _ => Ok(result),
    }
}

fn binary<'a>(
    operator: Operator,
    [left, right]: &'a [Expression; 2],
    fields: Fields<'_, 'a>,
) -> Result<Value<'a>, FormulaError> {
    let numeric = |combine: fn(f64, f64) -> Value<'a>| {
        Ok(combine(number(left, fields)?, number(right, fields)?))
    };
    match operator {
        Operator::Fallback => match value(left, fields) {
            Err(error) if error.missing.is_some() => value(right, fields),
            result => result,
        },
        // As in JavaScript, `||` and `&&` return the operand that decided the result.
        Operator::Or | Operator::And => {
            let first = value(left, fields)?;
            if is_truthy(&first) == (operator == Operator::Or) {
                Ok(first)
            } else {
                value(right, fields)
            }
        }
        Operator::Equal => Ok(truth(value(left, fields)? == value(right, fields)?)),
        Operator::NotEqual => Ok(truth(value(left, fields)? != value(right, fields)?)),
        Operator::Less => numeric(|x, y| truth(x < y)),
        Operator::LessOrEqual => numeric(|x, y| truth(x <= y)),
        Operator::Greater => numeric(|x, y| truth(x > y)),
        Operator::GreaterOrEqual => numeric(|x, y| truth(x >= y)),
        Operator::Add => numeric(|x, y| Value::Number(x + y)),
        Operator::Subtract => numeric(|x, y| Value::Number(x - y)),
        Operator::Multiply => numeric(|x, y| Value::Number(x * y)),
        Operator::Power => numeric(|x, y| Value::Number(x.powf(y))),
        Operator::Divide => {
            let dividend = number(left, fields)?;
            let divisor = number(right, fields)?;
            if divisor == 0.0 {
                return Err(FormulaError::new(
                    right.span.clone(),
                    "this divides by zero",
                    "keep it from zero, as with `max(1, …)`",
                ));
            }
            Ok(Value::Number(dividend / divisor))
        }
    }
}

fn truth<'a>(holds: bool) -> Value<'a> {
    Value::Number(f64::from(holds))
}

fn missing(path: &FieldPath, expression: &Expression) -> FormulaError {
    FormulaError {
        span: expression.span.clone(),
        cause: format!("the field `{path}` is missing"),
        help: format!("say what stands in for it, as in `({path} ?? 0)`"),
        missing: Some(path.clone()),
    }
}
