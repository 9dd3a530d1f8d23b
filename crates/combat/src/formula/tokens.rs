//! Splits a formula into numbers, names, text and symbols.

use std::ops::Range;

use super::FormulaError;

/// Longer symbols come first, so that `<=` is not read as `<`.
const SYMBOLS: [&str; 29] = [
    "===", "!==", "==", "!=", "<=", ">=", "&&", "||", "??", "**", "+", "-", "*", "/", "^", "<",
    ">", "!", "?", ":", ",", ".", "(", ")", "[", "]", "%", "=", ";",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    /// The count and the sides of dice such as `2d6`.
    Dice(u32, u32),
    Name(&'a str),
    Text(&'a str),
    Symbol(&'static str),
    End,
}

/// Splits a formula into tokens with their byte ranges. The last token is always `End`.
pub(super) fn split(formula: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, FormulaError> {
    let mut tokens = Vec::new();
    let mut start = 0;
    loop {
        let rest = formula[start..].trim_start();
        start = formula.len() - rest.len();
        let (token, length) = first_token(rest, start)?;
        tokens.push((token, start..start + length));
        if token == Token::End {
            return Ok(tokens);
        }
        start += length;
    }
}

/// The first token of `rest` and its length in bytes. `start` is the offset of `rest` in the formula.
fn first_token(rest: &str, start: usize) -> Result<(Token<'_>, usize), FormulaError> {
    let Some(first) = rest.chars().next() else {
        return Ok((Token::End, 0));
    };
    let after_first = &rest[first.len_utf8()..];
    let digit_follows = after_first.starts_with(|c: char| c.is_ascii_digit());
    if first.is_ascii_digit() || (first == '.' && digit_follows) {
        return number(rest, start);
    }
    if first.is_alphabetic() || first == '_' || (first == '#' && digit_follows) {
        let length = first.len_utf8() + length_while(after_first, is_name_part);
        return Ok((Token::Name(&rest[..length]), length));
    }
    if first == '"' || first == '\'' {
        let Some(length) = after_first.find(first) else {
            return Err(FormulaError::new(
                start..start + rest.len(),
                "this text has no closing quote",
                format!("add `{first}` at its end"),
            ));
        };
        return Ok((Token::Text(&after_first[..length]), length + 2));
    }
    if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
        return Ok((Token::Symbol(symbol), symbol.len()));
    }
    let help = match first {
        '&' => "write `&&` for and",
        '|' => "write `||` for or",
        _ => "use numbers, fields, brackets and `+ - * / ^`",
    };
    Err(FormulaError::new(
        start..start + first.len_utf8(),
        format!("{first:?} means nothing in a formula"),
        help,
    ))
}

/// Reads a number token: `12`, `1_000`, `0.5`, `1e-3`, or dice such as `2d6`.
fn number(rest: &str, start: usize) -> Result<(Token<'_>, usize), FormulaError> {
    let is_number_part = |c: char| is_name_part(c) || c == '.';
    let mut length = length_while(rest, is_number_part);
    if rest[..length].ends_with(['e', 'E']) && rest[length..].starts_with(['-', '+']) {
        length += 1 + length_while(&rest[length + 1..], is_number_part);
    }
    let written = rest[..length].replace('_', "");
    if let Some((count, sides)) = written.split_once(['d', 'D'])
        && let (Ok(count), Ok(sides)) = (count.parse(), sides.parse())
    {
        return Ok((Token::Dice(count, sides), length));
    }
    match written.parse::<f64>() {
        Ok(value) if value.is_finite() => Ok((Token::Number(value), length)),
        _ => Err(FormulaError::new(
            start..start + length,
            format!("`{}` is not a number", &rest[..length]),
            "write numbers as `2` or `0.5`, and multiply with `*`",
        )),
    }
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn length_while(text: &str, holds: impl Fn(char) -> bool) -> usize {
    text.find(|c| !holds(c)).unwrap_or(text.len())
}
