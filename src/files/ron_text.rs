//! RON as characters: the comments that a parser skips, and syntax errors in a designer's words.

use std::ops::Range;

use ron::Error;

use super::number::Fault;
use super::quoted;

/// The end of the comment that starts at `at`, if one does. A line comment's end is before its line end.
pub(super) fn comment_end(text: &str, at: usize) -> Option<usize> {
    let rest = &text[at..];
    if rest.starts_with("//") {
        return Some(at + rest.find(['\n', '\r']).unwrap_or(rest.len()));
    }
    rest.strip_prefix("/*")?;
    let (mut depth, mut end) = (1, 2);
    while depth > 0 && end < rest.len() {
        match &rest.as_bytes()[end..] {
            [b'/', b'*', ..] => (depth, end) = (depth + 1, end + 2),
            [b'*', b'/', ..] => (depth, end) = (depth - 1, end + 2),
            _ => end += 1,
        }
    }
    Some(at + end)
}

/// The first offset from `at` that is neither space nor comment.
pub(super) fn skip_trivia(text: &str, mut at: usize) -> usize {
    loop {
        at = text.len() - text[at..].trim_start().len();
        match comment_end(text, at) {
            Some(end) => at = end,
            None => return at,
        }
    }
}

/// Splits RON into comments, strings and single characters, leaving out space.
fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = text.len() - text[at..].trim_start().len();
        let first = text[start..].chars().next()?;
        at = comment_end(text, start)
            .or_else(|| string_end(text, start))
            .unwrap_or(start + first.len_utf8());
        Some(start..at)
    })
}

fn string_end(text: &str, at: usize) -> Option<usize> {
    if let Some(raw) = text[at..].strip_prefix('r') {
        let hashes = &raw[..raw.len() - raw.trim_start_matches('#').len()];
        let body = raw[hashes.len()..].strip_prefix('"')?;
        let close = body
            .find(&format!("\"{hashes}"))
            .map_or(body.len(), |close| close + 1 + hashes.len());
        return Some(text.len() - body.len() + close);
    }
    let mut escaped = false;
    let close = text[at..].strip_prefix('"')?.find(|c| {
        let closes = c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    });
    Some(close.map_or(text.len(), |close| at + close + 2))
}

pub(super) fn comments(text: &str) -> impl Iterator<Item = &str> {
    tokens(text)
        .map(|span| &text[span])
        .filter(|token| token.starts_with("//") || token.starts_with("/*"))
}

/// `text` as a RON string that still reads as it does.
pub(super) fn string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Where the author should look, and why, given that the parser gave up at `offset`.
pub(super) fn explain(text: &str, offset: usize, error: &Error) -> (usize, Fault) {
    let mut previous = 0..0;
    let mut open_brackets = Vec::new();
    for span in tokens(text).take_while(|span| span.start < offset) {
        let token = &text[span.clone()];
        match token {
            "(" | "[" | "{" => open_brackets.push(span.start),
            ")" | "]" | "}" => drop(open_brackets.pop()),
            // A lost quote turns the rest of the file inside out, so the parser fails far from it.
            _ if token.starts_with('"') && token.contains('\n') && span.end >= offset => {
                return (
                    span.start,
                    Fault::new("this text has no closing quote", "add `\"` at its end"),
                );
            }
            _ if comment_end(token, 0).is_some() && *error != Error::UnclosedBlockComment => {
                continue;
            }
            _ => {}
        }
        previous = span;
    }
    let offset = text.floor_char_boundary(offset);
    let next = text[offset..].chars().next();
    let (at, cause, cure): (usize, String, &str) = match (error, next, open_brackets.last()) {
        (Error::ExceededRecursionLimit, ..) => (
            offset,
            "brackets nest more than 64 deep".into(),
            "flatten this value",
        ),
        (Error::UnclosedBlockComment, ..) => (
            previous.start,
            "this comment never ends".into(),
            "close it with `*/`",
        ),
        (_, None, Some(&open)) => (
            open,
            format!("this {} is never closed", quoted(&text[open..=open])),
            "add its closing bracket",
        ),
        (_, Some('<' | '=' | '>'), _)
            if ["<<<<<<<", "=======", ">>>>>>>"]
                .iter()
                .any(|mark| text[offset..].starts_with(mark)) =>
        {
            (
                offset,
                "this is a merge conflict marker".into(),
                "keep one side of the conflict, and delete the markers",
            )
        }
        (_, Some('“' | '”' | '„' | '‘' | '’'), _) => (
            offset,
            "this is a typographic quote".into(),
            "use a plain `\"`",
        ),
        (_, Some('#'), _) => (
            offset,
            "`#` does not start a comment in RON".into(),
            "start comments with `//`",
        ),
        (
            Error::ExpectedComma | Error::ExpectedIdentifier,
            Some(close @ (')' | ']' | '}')),
            Some(&open),
        ) => (
            open,
            format!("this {} is closed by `{close}`", quoted(&text[open..=open])),
            "add its own closing bracket",
        ),
        (Error::ExpectedComma, ..) => (
            previous.end,
            "a comma is missing".into(),
            "put `,` between fields and between entries, and text in double quotes",
        ),
        (Error::ExpectedMapColon, ..) => (
            offset,
            "a colon is missing after the field's name".into(),
            "write fields as `health: 100`",
        ),
        (Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_), ..) => (
            offset,
            "a field's name should stand here".into(),
            "look for a missing `)`, a doubled comma, or a comma inside a number",
        ),
        (Error::TrailingCharacters, ..) => (
            offset,
            "there is more after the end of the value".into(),
            "put several entries in one list, `[ …, … ]`, or remove the rest",
        ),
        (Error::InvalidEscape(_), ..) => (
            offset,
            "this backslash starts no known escape".into(),
            "write a backslash as `\\\\`",
        ),
        (Error::UnexpectedChar('\''), ..) | (Error::ExpectedChar, ..) => (
            offset,
            "text needs double quotes".into(),
            "use `\"`, not `'`",
        ),
        (Error::UnexpectedChar(found), ..) => (
            offset,
            format!("a value should stand here, not {found:?}"),
            "write a number, or text in double quotes",
        ),
        (other, ..) => (
            offset,
            format!("this is not valid RON: {}", quoted(&other.to_string())),
            "check the brackets, commas and quotes here",
        ),
    };
    (at, Fault::new(cause, cure))
}

/// `value` in the style of the number it replaces, since other programs may need its quotes or `.0`.
pub(super) fn number_like(old: &str, value: u32) -> String {
    let quote = if old.starts_with('"') { "\"" } else { "" };
    let old = old.trim_matches('"');
    let decimals = old
        .find('.')
        .map(|point| &old[point..])
        .filter(|tail| tail[1..].bytes().all(|digit| digit == b'0'));
    let digits = if old.contains('_') {
        crate::wording::grouped(value.into()).replace(',', "_")
    } else {
        value.to_string()
    };
    format!("{quote}{digits}{}{quote}", decimals.unwrap_or_default())
}
