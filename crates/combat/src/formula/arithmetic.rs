//! Arithmetic on single numbers, and the checks that a result is a number.

use super::outcomes::{Outcomes, Scalar};
use super::{Expression, FormulaError, Operator};

pub(super) fn arithmetic(operator: Operator, x: f64, y: f64) -> f64 {
    match operator {
        Operator::Less => f64::from(x < y),
        Operator::LessOrEqual => f64::from(x <= y),
        Operator::Greater => f64::from(x > y),
        Operator::GreaterOrEqual => f64::from(x >= y),
        Operator::Add => x + y,
        Operator::Subtract => x - y,
        Operator::Multiply => x * y,
        Operator::Divide => x / y,
        Operator::Remainder => x % y,
        Operator::Power => x.powf(y),
        Operator::Fallback
        | Operator::Or
        | Operator::And
        | Operator::Equal
        | Operator::NotEqual => unreachable!("these also take text"),
    }
}

pub(super) fn check_numbers(
    outcomes: &Outcomes,
    expression: &Expression,
) -> Result<(), FormulaError> {
    if outcomes
        .iter()
        .any(|(value, _)| matches!(value, Scalar::Text(_)))
    {
        return Err(FormulaError::new(
            expression.span.clone(),
            "this is not a number",
            "text can only be compared, as in `kind == \"Cavalry\" ? 2 : 1`",
        ));
    }
    Ok(())
}

pub(super) fn finite(number: f64, expression: &Expression) -> Result<Outcomes, FormulaError> {
    if number.is_finite() {
        return Ok(Outcomes::number(number));
    }
    Err(FormulaError::new(
        expression.span.clone(),
        "this has no value, or too large a one",
        "keep roots from going below 0 and powers from growing, with `max` or `min`",
    ))
}
