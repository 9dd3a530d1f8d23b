//! The outcomes of `dice`, `between`, `chance` and a field of dice, with their limits.

use std::ops::Range;

use tiltyard_util::wording::decimal;

use super::FormulaError;
use super::evaluate::Evaluator;
use super::function::Function;
use super::outcomes::{MOST_OUTCOMES, Outcomes, Scalar};
use crate::{Dice, StatValue};

const MOST_DICE: f64 = 1_000.0;
/// A computed argument that is this close under a whole number counts as that number.
const SLACK: f64 = 1e-9;

/// Rolls `dice`, `between` or `chance`. `span` is where the call is.
pub(super) fn roll(
    function: Function,
    arguments: &[f64],
    span: &Range<usize>,
) -> Result<Outcomes, FormulaError> {
    let refuse = |cause: String, help: &str| Err(FormulaError::new(span.clone(), cause, help));
    if function == Function::Chance {
        check_chance(arguments[0], span)?;
        let chance = arguments[0].clamp(0.0, 1.0);
        let both = [
            (Scalar::Number(0.0), 1.0 - chance),
            (Scalar::Number(1.0), chance),
        ];
        return Ok(Outcomes(
            both.into_iter()
                .filter(|(_, chance)| *chance > 0.0)
                .collect(),
        ));
    }
    let [first, second] = [arguments[0], arguments[1]].map(|number| (number + SLACK).floor());
    if function == Function::Between {
        if second < first {
            return refuse(
                format!("this goes from {first} down to {second}"),
                "put the lower number first",
            );
        }
        return uniform(first, 1.0, second - first + 1.0, span);
    }
    if first < 0.0 || second < 0.0 {
        return refuse(
            format!("this rolls {first} dice with {second} sides"),
            "keep both from going below 0, as with `max(0, …)`",
        );
    }
    // Roguelikes write `0d0` for no attack.
    if first * second == 0.0 {
        return Ok(Outcomes::number(0.0));
    }
    if first > MOST_DICE || first * second > MOST_OUTCOMES as f64 {
        return Err(too_many(span));
    }
    Ok(Outcomes::dice(first as usize, second as usize))
}

pub(super) fn check_chance(chance: f64, span: &Range<usize>) -> Result<(), FormulaError> {
    if chance < 2.0 {
        return Ok(());
    }
    let cause = format!("a chance of {} looks like a percentage", decimal(chance));
    Err(FormulaError::new(
        span.clone(),
        cause,
        "a chance goes from 0 to 1, so write `chance(… / 100)`",
    ))
}

fn uniform(
    first: f64,
    step: f64,
    count: f64,
    span: &Range<usize>,
) -> Result<Outcomes, FormulaError> {
    if count > MOST_OUTCOMES as f64 {
        return Err(too_many(span));
    }
    Ok(Outcomes::uniform(first, step, count as usize))
}

/// Rolls the dice that a field holds. `span` is where the formula names that field.
pub(super) fn roll_of_field(
    value: &StatValue,
    span: &Range<usize>,
) -> Result<Outcomes, FormulaError> {
    let bonus = value.bonus().get();
    match &value.dice {
        None => Ok(Outcomes::number(bonus)),
        Some(Dice::Range { width, step }) => {
            uniform(bonus, step.get(), (width.0 / step.0 + 1) as f64, span)
        }
        Some(Dice::Written(written)) => {
            let formula = &written.formula;
            let rolled = Evaluator::new(formula, &|_| None)
                .and_then(|mut evaluator| evaluator.numbers(&formula.root));
            let mut outcomes = rolled.map_err(|error| FormulaError {
                span: span.clone(),
                ..error
            })?;
            for (value, _) in &mut outcomes.0 {
                if let Scalar::Number(number) = value {
                    *number += bonus;
                }
            }
            Ok(outcomes)
        }
    }
}

pub(super) fn too_many(span: &Range<usize>) -> FormulaError {
    FormulaError::new(
        span.clone(),
        "this has too many possible results to work out",
        "roll fewer or smaller dice, round a part with `floor(…)`, or take the `mean(…)` of one",
    )
}
