//! Writes a stat's new value in the notation that the file has for the old one.

use std::ops::Range;

use tiltyard_combat::{StatValue, Thousandths};
use tiltyard_files::edit::literal::{self, number_like};
use tiltyard_files::number::{Amount, RANGE_MARKS, decimal};
use tiltyard_files::quoted;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::{Kind, Node};
use tiltyard_util::ValueError;

use super::Structure;

/// The text that gives `old` this value. `part` picks one part of a cell such as `0/2`, counted from 1.
pub(crate) fn rewritten(
    old: Node,
    value: &StatValue,
    marks: DecimalMarks,
    part: Option<usize>,
) -> Result<String, ValueError> {
    if old.kind().is_container() {
        return in_structure(old, value);
    }
    if old.kind() == Kind::Number
        && let Some((low, high)) = old.raw().split_once("..")
    {
        let [new_low, new_high] = ends_for(old, value)?;
        let (mark, high) = high
            .strip_prefix('=')
            .map_or(("..", high), |high| ("..=", high));
        // Rust's `4..9` stops at 8.
        let past_end = f64::from(mark == ".." && !high.contains('.'));
        return Ok(format!(
            "{}{mark}{}",
            number_like(low, new_low.get()),
            number_like(high, new_high.get() + past_end)
        ));
    }
    if old.kind() != Kind::Number {
        return Ok(literal::with_amount(old, part, |written| {
            in_text(written, value, old.tree.header.as_ref().map(|_| marks))
        }));
    }
    match value.dice {
        None => Ok(number_like(old.raw(), value.mean.get())),
        Some(_) => literal::string(old.tree, &value.to_string(), None),
    }
}

/// Restyles `value` like the text `old`. `marks` is set for a table's cell.
fn in_text(old: &str, value: &StatValue, marks: Option<DecimalMarks>) -> String {
    let number = |like: &str, number: Thousandths| match marks {
        Some(marks) => marks.write_like(like, number.get()),
        None => number_like(like, number.get()),
    };
    let read = |text: &str| marks.map_or_else(|| decimal(text), |marks| marks.read(text));
    let Some(Amount::Rolled(before)) = Amount::parse(old, read) else {
        return if value.dice.is_none() {
            number(old, value.mean)
        } else {
            value.to_string()
        };
    };
    if let (Some([low, high]), Some(_)) = (value.ends(), before.ends())
        && low >= Thousandths::ZERO
        && let Some((old_low, old_high)) = RANGE_MARKS
            .into_iter()
            .find_map(|mark| old.split_once(mark))
    {
        let (old_low, old_high) = (old_low.trim_end(), old_high.trim_start());
        let mark = &old[old_low.len()..old.len() - old_high.len()];
        return format!("{}{mark}{}", number(old_low, low), number(old_high, high));
    }
    if before.dice != value.dice || value.ends().is_some() {
        return value.to_string();
    }
    // Only the bonus has changed, so the dice stay as they are spelled.
    let is_dice_alone = |text: &&str| {
        StatValue::of_dice(text).is_some_and(|alone| alone.dice == value.dice && alone.bonus() == 0)
    };
    let without_bonus = old
        .rfind(['+', '-', '−', '–'])
        .map(|sign| old[..sign].trim_end());
    let dice = [Some(old), without_bonus]
        .into_iter()
        .flatten()
        .find(is_dice_alone);
    let space = if old.contains(" + ") || old.contains(" - ") {
        " "
    } else {
        ""
    };
    let sign = if value.bonus() < Thousandths::ZERO {
        '-'
    } else {
        '+'
    };
    match dice {
        Some(dice) if value.bonus() == 0 => dice.to_owned(),
        Some(dice) if !dice.contains(['?', ';', '<', '>']) => {
            format!("{dice}{space}{sign}{space}{}", value.bonus().abs())
        }
        _ => value.to_string(),
    }
}

/// The two ends to write where the file has a range. A plain number is both of them.
fn ends_for(old: Node, value: &StatValue) -> Result<[Thousandths; 2], ValueError> {
    if value.dice.is_none() {
        return Ok([value.mean; 2]);
    }
    value
        .ends()
        .ok_or_else(|| misfit(old, value, "write a range, such as 4-8"))
}

fn misfit(old: Node, value: &StatValue, help: &str) -> ValueError {
    ValueError::new(
        format!(
            "{value} cannot stand where the file has {}",
            quoted(old.raw())
        ),
        help,
    )
}

/// Changes the numbers within `(min: 4, max: 8)`, `Dice(2, 6, 1)` and the like.
fn in_structure(old: Node, value: &StatValue) -> Result<String, ValueError> {
    let numbers = match Structure::of(old) {
        Some(Structure::Range(nodes)) => nodes.into_iter().zip(ends_for(old, value)?).collect(),
        Some(Structure::Dice {
            count,
            sides,
            bonus,
        }) => {
            let simple = value.dice.as_ref().and_then(|dice| dice.count_and_sides());
            let [new_count, new_sides] = simple
                .ok_or_else(|| misfit(old, value, "write dice of one kind, such as 2d6+1"))?;
            let mut numbers = vec![(count, new_count.into()), (sides, new_sides.into())];
            numbers.extend(bonus.map(|bonus| (bonus, value.bonus())));
            numbers
        }
        None => return Err(misfit(old, value, "make this change in a text editor")),
    };
    let mut changes: Vec<(Range<usize>, String)> = Vec::new();
    for (node, number) in numbers {
        changes.push((
            node.inner().span(),
            literal::with_digits(node.inner(), number.get(), DecimalMarks::default(), None),
        ));
    }
    changes.sort_by_key(|(span, _)| span.start);
    let mut text = old.raw().to_owned();
    for (span, digits) in changes.into_iter().rev() {
        text.replace_range(
            span.start - old.span().start..span.end - old.span().start,
            &digits,
        );
    }
    Ok(text)
}
