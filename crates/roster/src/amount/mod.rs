//! Reads a parsed value as a number, a range or dice.

mod write;

use std::borrow::Cow;

use tiltyard_combat::formula::Value;
use tiltyard_combat::{Limits, Stat, StatValue};
use tiltyard_files::number;
use tiltyard_files::number::Amount;
use tiltyard_files::spelling::is_spelled;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::{Format, Kind, Node};
use tiltyard_util::ValueError;

pub(crate) use self::write::rewritten;

const LOW_ENDS: [&str; 7] = ["min", "minimum", "low", "lo", "from", "start", "lower"];
const HIGH_ENDS: [&str; 7] = ["max", "maximum", "high", "hi", "to", "end", "upper"];
const DICE_COUNTS: [&str; 8] = [
    "count", "n", "num", "number", "dice", "n_dice", "num_dice", "rolls",
];
const DICE_SIDES: [&str; 5] = ["sides", "faces", "die", "die_type", "size"];
const DICE_BONUSES: [&str; 5] = ["bonus", "plus", "modifier", "add", "offset"];

/// Reads a number, a range or dice. `marks` says how a table writes its decimals.
pub(crate) fn amount(node: Node, marks: DecimalMarks) -> Option<Amount> {
    let node = node.inner();
    match node.kind() {
        Kind::Number => of_literal(node.raw()),
        Kind::Text if node.tree.format == Format::Table => {
            Amount::parse(&node.text()?, |digits| marks.read(digits))
        }
        Kind::Text => Amount::parse(&node.text()?, number::decimal),
        _ => Structure::of(node)?.amount(),
    }
}

/// A value's text for a message. Dice or a range that is written as a block, perhaps of many lines, is shortened.
pub(crate) fn as_shown(node: Node<'_>) -> Cow<'_, str> {
    if !node.kind().is_keyed() {
        return node.raw().into();
    }
    match amount(node, DecimalMarks::default()) {
        Some(Amount::Rolled(value)) => value.to_string().into(),
        _ => node.raw().into(),
    }
}

/// Reads a single number, in any notation or in quotes.
pub(crate) fn exact(node: Node) -> Option<f64> {
    let node = node.inner();
    match node.kind() {
        Kind::Number => number::literal(node.raw()),
        _ => number::decimal(&node.text()?),
    }
}

pub(crate) fn whole_number(node: Node, limits: Limits) -> Result<u32, ValueError> {
    number::checked(exact(node), node.raw(), limits)
}

pub(crate) fn stat(node: Node, stat: Stat, marks: DecimalMarks) -> Result<StatValue, ValueError> {
    number::checked_stat(amount(node, marks), node.raw(), stat)
}

/// Converts a node to the value that a formula sees. `None` means the field is missing.
pub(crate) fn formula_value(node: Node<'_>, marks: DecimalMarks) -> Option<Value<'_>> {
    let node = node.optional()?;
    match amount(node, marks) {
        Some(Amount::Exact(number)) => return Some(Value::Number(number)),
        Some(Amount::Rolled(value)) => {
            return Some(Value::Rolled {
                value,
                roll: node.span().start.to_string().into(),
            });
        }
        None => {}
    }
    let text = node.label().or(node.tag().map(Into::into));
    let text = text.unwrap_or(node.raw().into());
    let is_switch = node.kind() == Kind::Bool || node.tree.format == Format::Table;
    Some(match &*text {
        "true" | "TRUE" | "True" if is_switch => Value::Number(1.0),
        "false" | "FALSE" | "False" if is_switch => Value::Number(0.0),
        _ if node.tree.format == Format::Table && is_blank(node) => return None,
        _ => Value::Text(text),
    })
}

/// Whether it is text that means "no value", as spreadsheets and their exports write it.
pub(crate) fn is_blank(node: Node) -> bool {
    node.tree.format != Format::Ron && matches!(node.text().as_deref(), Some("" | "-" | "–" | "—"))
}

fn of_literal(raw: &str) -> Option<Amount> {
    let Some((low, high)) = raw.split_once("..") else {
        return number::literal(raw).map(Amount::Exact);
    };
    // Rust's `4..9` stops at 8.
    let stops_short = !high.starts_with('=') && !high.contains('.');
    let high = number::literal(high.trim_start_matches('='))? - f64::from(stops_short);
    Amount::between(number::literal(low)?, high)
}

/// A range or dice that is written as several numbers.
pub(crate) enum Structure<'a> {
    Range([Node<'a>; 2]),
    Dice {
        count: Node<'a>,
        sides: Node<'a>,
        bonus: Option<Node<'a>>,
    },
}

impl<'a> Structure<'a> {
    pub fn of(node: Node<'a>) -> Option<Self> {
        match node.kind() {
            kind if kind.is_keyed() => Self::of_fields(node),
            kind if kind.is_sequence() => Self::of_items(node),
            _ => None,
        }
    }

    /// `(4, 8)`, `[4, 8]` or `Dice(2, 6, 1)`.
    fn of_items(node: Node<'a>) -> Option<Self> {
        let items: Vec<Node> = node.children().take(4).collect();
        let is_dice = node
            .tag()
            .is_some_and(|tag| tag.contains("Dice") || tag.contains("Roll"));
        match items[..] {
            [count, sides] if is_dice => Some(Self::Dice {
                count,
                sides,
                bonus: None,
            }),
            [count, sides, bonus] if is_dice => Some(Self::Dice {
                count,
                sides,
                bonus: Some(bonus),
            }),
            [low, high] => {
                // `[Fire(2), Ice(5)]` holds two things, and no range.
                let names = [low, high].map(|end| node.name_of(end).unwrap_or_default());
                let is_range = names[0] == names[1] || is_spelled(&names[0], &LOW_ENDS);
                is_range.then_some(Self::Range([low, high]))
            }
            _ => None,
        }
    }

    /// `(min: 4, max: 8)` or `(count: 2, sides: 6, bonus: 1)`.
    fn of_fields(node: Node<'a>) -> Option<Self> {
        let field = |names: &[&str]| {
            let is_named = |child: &Node| child.key().is_some_and(|key| is_spelled(&key, names));
            node.children()
                .take(8)
                .find(is_named)
                .filter(|&child| exact(child).is_some())
        };
        if let Some(sides) = field(&DICE_SIDES) {
            return Some(Self::Dice {
                count: field(&DICE_COUNTS)?,
                sides,
                bonus: field(&DICE_BONUSES),
            });
        }
        // Next to a current value, `min` and `max` are its bounds, not a range to roll.
        if field(&["current", "value"]).is_some() {
            return None;
        }
        Some(Self::Range([field(&LOW_ENDS)?, field(&HIGH_ENDS)?]))
    }

    fn amount(&self) -> Option<Amount> {
        match *self {
            Self::Range([low, high]) => Amount::between(exact(low)?, exact(high)?),
            Self::Dice {
                count,
                sides,
                bonus,
            } => {
                let text = format!(
                    "{}d{}{:+}",
                    exact(count)?,
                    exact(sides)?,
                    bonus.map_or(Some(0.0), exact)?
                );
                StatValue::of_dice(&text).map(Amount::Rolled)
            }
        }
    }
}
