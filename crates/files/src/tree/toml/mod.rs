//! Parses TOML from the `toml_parser` crate's events.
//!
//! The `toml` crate's own tables take a kilobyte each, which is hundreds of megabytes for a large roster.

mod document;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::Range;

use document::Document;
use toml_parser::decoder::ScalarKind;
use toml_parser::lexer::TokenKind;
use toml_parser::parser::{Event, RecursionGuard, ValidateWhitespace, parse_document};
use toml_parser::{Expected, ParseError, Raw};

use super::lexical::string_end;
use super::{DEEPEST, Records, too_deep};
use crate::{Diagnostic, Source};

/// Tokens are parsed in batches of about this many, since they take twenty times the memory of their text.
const TOKENS_AT_ONCE: usize = 4096;

pub(super) fn parse(source: &Source) -> Result<Records, Diagnostic> {
    // TOML forbids lone CRs, but a file may use them. Replacing them keeps the offsets the same.
    let text = if source.line_end() == "\r" {
        source.text.replace('\r', "\n").into()
    } else {
        Cow::from(&source.text)
    };
    let document = read_document(&text).map_err(|error| syntax_error(source, &error))?;
    document
        .into_records()
        .map_err(|offset| too_deep(source, offset))
}

fn read_document(text: &str) -> Result<Document<'_>, ParseError> {
    let input = toml_parser::Source::new(text);
    let mut document = Document::new(text);
    let mut tokens = Vec::new();
    let mut open_brackets = 0;
    for token in input.lex() {
        tokens.push(token);
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => open_brackets += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => open_brackets -= 1,
            _ => {}
        }
        let ends_statement = token.kind() == TokenKind::Newline && open_brackets <= 0;
        if token.kind() != TokenKind::Eof && !(ends_statement && tokens.len() >= TOKENS_AT_ONCE) {
            continue;
        }
        let mut bad_syntax = None;
        let mut bad_value = None;
        let mut receiver = |event: Event| {
            if bad_value.is_none() {
                bad_value = document.receive(event).err();
            }
        };
        let mut receiver = ValidateWhitespace::new(&mut receiver, input);
        let mut receiver = RecursionGuard::new(&mut receiver, DEEPEST as u32);
        parse_document(&tokens, &mut receiver, &mut bad_syntax);
        if let Some(error) = bad_syntax.or(bad_value) {
            return Err(error);
        }
        tokens.clear();
    }
    Ok(document)
}

/// Decodes a quoted TOML string.
pub(super) fn decode(string: &str) -> Option<String> {
    let token = toml_parser::Source::new(string).lex().next()?;
    let raw = Raw::new_unchecked(string, token.kind().encoding(), token.span());
    let mut decoded = String::new();
    let mut error = None;
    let kind = raw.decode_scalar(&mut decoded, &mut error);
    (kind == ScalarKind::String && error.is_none()).then_some(decoded)
}

/// The byte range of each part of the dotted key or `[header]` on the line at `line_start`.
pub fn key_parts(text: &str, line_start: usize) -> Vec<Range<usize>> {
    let skip = |at: usize, marks: &[char]| text.len() - text[at..].trim_start_matches(marks).len();
    let mut parts = Vec::new();
    let mut at = skip(line_start, &[' ', '\t', '[']);
    loop {
        let rest = &text[at..];
        let end = if let Some(literal) = rest.strip_prefix('\'') {
            at + literal.find('\'').map_or(0, |close| close + 2)
        } else if rest.starts_with('"') {
            string_end(text, at).unwrap_or(at)
        } else {
            text.len() - rest.trim_start_matches(is_bare_key_part).len()
        };
        parts.push(at..end);
        at = skip(end, &[' ', '\t']);
        if !text[at..].starts_with('.') {
            return parts;
        }
        at = skip(at + 1, &[' ', '\t']);
    }
}

/// The comments in a piece of TOML, each with its `#`.
pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = toml_parser::Source::new(text).lex();
    tokens
        .filter(|token| token.kind() == TokenKind::Comment)
        .map(|token| &text[token.span().start()..token.span().end()])
}

pub fn is_bare_key_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

fn syntax_error(source: &Source, error: &ParseError) -> Diagnostic {
    let offset = error.unexpected().map_or(0, |span| span.start());
    if error.description().contains("recurs") {
        return too_deep(source, offset);
    }
    let mut cause = format!("this is not valid TOML: {}", error.description());
    for (index, expected) in error.expected().unwrap_or_default().iter().enumerate() {
        cause += if index == 0 { ", expected " } else { " or " };
        match expected {
            Expected::Literal("\n") => cause += "a new line",
            Expected::Literal(text) => cause += &format!("`{text}`"),
            Expected::Description(text) => cause += text,
            _ => cause += "something else",
        }
    }
    source.diagnostic(
        offset,
        cause,
        "write one `key = value` a line, with text in quotes, and each key once",
    )
}
