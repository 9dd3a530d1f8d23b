//! Parses RON, and explains its syntax errors in plain language.

use ron::Error;
use serde::Deserialize;
use serde::de::IgnoredAny;
use tiltyard_util::ValueError;

use super::lexical::{comment_end, skip_trivia, tokens};
use super::scan::{Stop, scan};
use super::{Format, Records, too_deep};
use crate::number::split_suffix;
use crate::{Diagnostic, Source, quoted};

pub(super) fn parse(source: &Source) -> Result<Records, Diagnostic> {
    let text = &source.text;
    let start = attributes_end(text);
    let scanned = if start == 0 || is_valid(&(with_lf(&text[..start]) + " ()")) {
        scan(text, start, Format::Ron)
    } else {
        Err(Stop::Invalid(0))
    };
    scanned.map_err(|stop| match stop {
        Stop::TooDeep(offset) => too_deep(source, offset),
        Stop::Invalid(offset) => syntax_error(source, offset),
    })
}

pub(super) fn decode(string: &str) -> Option<String> {
    ron::from_str(string).ok()
}

/// Whether `opening`, the text before the file's value, enables the `implicit_some` extension.
pub(super) fn enables_implicit_some(opening: &str) -> bool {
    let code: String = tokens(opening, Format::Ron)
        .map(|span| &opening[span])
        .filter(|token| comment_end(token, 0, Format::Ron).is_none())
        .collect();
    code.contains("implicit_some")
}

pub(super) fn is_valid_scalar(scalar: &str) -> bool {
    let is_digits = !scalar.is_empty() && scalar.bytes().all(|byte| byte.is_ascii_digit());
    let is_plain_string = scalar.len() > 1
        && scalar.starts_with('"')
        && scalar.ends_with('"')
        && !scalar.contains('\\');
    // Accept a number too large for its suffix, such as `300u8`, since a forced save can write one.
    let is_number = scalar.starts_with(|c: char| c.is_ascii_digit());
    is_digits
        || is_plain_string
        || is_valid(scalar)
        || (is_number && is_valid(split_suffix(scalar).0))
}

fn is_valid(text: &str) -> bool {
    ron::from_str::<IgnoredAny>(text).is_ok()
}

/// Where the `#![…]` lines at the top end.
fn attributes_end(text: &str) -> usize {
    let mut end = 0;
    loop {
        let start = skip_trivia(text, end, Format::Ron);
        let rest = &text[start..];
        if !rest.starts_with('#') {
            return end;
        }
        let close = tokens(rest, Format::Ron).find(|span| &rest[span.clone()] == "]");
        end = close.map_or(text.len(), |close| start + close.end);
    }
}

/// Replaces lone CRs with LFs and appends an LF, since `ron` ends comments only at LF. Offsets are unchanged.
fn with_lf(text: &str) -> String {
    let text = text.replace("\r\n", "\0").replace('\r', "\n");
    text.replace('\0', "\r\n") + "\n"
}

/// Reparses with the `ron` crate to describe the syntax error that stopped the scan at `stop`.
fn syntax_error(source: &Source, stop: usize) -> Diagnostic {
    let text = with_lf(&source.text);
    let options = ron::Options::default().with_recursion_limit(4 * super::DEEPEST);
    let (offset, error) = match ron::Deserializer::from_str_with_options(&text, &options) {
        Err(error) => (text.find("#!").or(text.find('/')).unwrap_or(0), error.code),
        Ok(mut parser) => match IgnoredAny::deserialize(&mut parser).and_then(|_| parser.end()) {
            Err(error) => (text.len() - parser.remainder().len(), error),
            Ok(()) => (stop, Error::Message("unexpected text".into())),
        },
    };
    let (offset, ValueError { cause, help, .. }) = explain(&text, offset, &error);
    source.diagnostic(offset, cause, help)
}

/// Turns a parser error at `offset` into the likely position of the mistake and a helpful message.
fn explain(text: &str, offset: usize, error: &Error) -> (usize, ValueError) {
    let mut previous = 0..0;
    let mut open_brackets = Vec::new();
    for span in tokens(text, Format::Ron).take_while(|span| span.start < offset) {
        let token = &text[span.clone()];
        match token {
            "(" | "[" | "{" => open_brackets.push(span.start),
            ")" | "]" | "}" => {
                open_brackets.pop();
            }
            // A missing quote swaps strings and code in the rest of the file, so the parser fails far from it.
            _ if token.starts_with('"') && token.contains('\n') && span.end >= offset => {
                return (
                    span.start,
                    ValueError::new("this text has no closing quote", "add `\"` at its end"),
                );
            }
            _ if comment_end(token, 0, Format::Ron).is_some()
                && *error != Error::UnclosedBlockComment =>
            {
                continue;
            }
            _ => {}
        }
        previous = span;
    }
    let offset = text.floor_char_boundary(offset);
    let next = text[offset..].chars().next();
    let (at, cause, help): (usize, String, &str) = match (error, next, open_brackets.last()) {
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
    (at, ValueError::new(cause, help))
}
