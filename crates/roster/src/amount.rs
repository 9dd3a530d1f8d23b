//! Reads a parsed value as a number.

use tiltyard_combat::Limits;
use tiltyard_combat::formula::{Value, dice_mean};
use tiltyard_files::number;
use tiltyard_files::number::Amount;
use tiltyard_files::spelling::is_spelled;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::{Format, Kind, Node};
use tiltyard_util::ValueError;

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
        kind if kind.is_keyed() => of_fields(node),
        kind if kind.is_sequence() => of_items(node),
        _ => None,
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

/// Converts a node to the value that a formula sees. `None` means the field is missing.
pub(crate) fn formula_value(node: Node<'_>, marks: DecimalMarks) -> Option<Value<'_>> {
    let node = node.optional()?;
    if let Some(amount) = amount(node, marks) {
        return Some(Value::Number(amount.value()));
    }
    let text = node.label().or(node.tag().map(Into::into));
    let text = text.unwrap_or(node.raw().into());
    let is_switch = node.kind() == Kind::Bool || node.tree.format == Format::Table;
    Some(match &*text {
        "true" | "TRUE" | "True" if is_switch => Value::Number(1.0),
        "false" | "FALSE" | "False" if is_switch => Value::Number(0.0),
        _ if is_blank_cell(node) => return None,
        _ => Value::Text(text),
    })
}

/// Whether a table cell holds only a dash, meaning "no value".
pub(crate) fn is_blank_cell(node: Node) -> bool {
    node.tree.format == Format::Table && matches!(node.text().as_deref(), Some("-" | "–" | "—"))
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

/// Reads a range or dice written as a sequence: `(4, 8)`, `[4, 8]` or `Dice(2, 6, 1)`.
fn of_items(node: Node) -> Option<Amount> {
    let items: Vec<f64> = node.children().take(4).map(exact).collect::<Option<_>>()?;
    let is_dice = node
        .tag()
        .is_some_and(|tag| tag.contains("Dice") || tag.contains("Roll"));
    match items[..] {
        [count, sides] if is_dice => Some(Amount::Mean(dice_mean(count, sides))),
        [count, sides, bonus] if is_dice => Some(Amount::Mean(dice_mean(count, sides) + bonus)),
        [low, high] => Amount::between(low, high),
        _ => None,
    }
}

/// Reads a range or dice written with keys: `(min: 4, max: 8)` or `(count: 2, sides: 6, bonus: 1)`.
fn of_fields(node: Node) -> Option<Amount> {
    let field = |names: &[&str]| {
        let is_named = |child: &Node| child.key().is_some_and(|key| is_spelled(&key, names));
        node.children().take(8).find(is_named).and_then(exact)
    };
    if let Some(sides) = field(&DICE_SIDES) {
        let mean = dice_mean(field(&DICE_COUNTS)?, sides);
        return Some(Amount::Mean(mean + field(&DICE_BONUSES).unwrap_or(0.0)));
    }
    // Next to a current value, `min` and `max` are its bounds, not a range to average.
    if field(&["current", "value"]).is_some() {
        return None;
    }
    Amount::between(field(&LOW_ENDS)?, field(&HIGH_ENDS)?)
}
