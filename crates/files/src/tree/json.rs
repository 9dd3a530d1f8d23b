//! JSON, with the comments and trailing commas that many games allow.

use serde::de::IgnoredAny;

use super::lexical::{comment_end, skip_trivia, tokens};
use super::scan::{Stop, scan};
use super::{Format, Records, too_deep};
use crate::{Diagnostic, Source};

pub(super) fn parse(source: &Source) -> Result<Records, Diagnostic> {
    let text = &source.text;
    let is_blank = skip_trivia(text, 0, Format::Json) == text.len();
    if !is_blank && serde_json::from_str::<IgnoredAny>(text).is_err() {
        let strict = without_leniencies(text);
        if let Err(error) = serde_json::from_str::<IgnoredAny>(&strict) {
            return Err(syntax_error(source, &strict, &error));
        }
    }
    scan(text, 0, Format::Json).map_err(|stop| match stop {
        Stop::TooDeep(offset) => too_deep(source, offset),
        Stop::Invalid(offset) => source.diagnostic(
            offset,
            "this is not valid JSON",
            "check the commas and comments here",
        ),
    })
}

pub(super) fn decode(string: &str) -> Option<String> {
    serde_json::from_str(string).ok()
}

/// The text with spaces in place of its comments and trailing commas, and 0 in place of `Infinity` and `NaN`.
fn without_leniencies(text: &str) -> String {
    let mut strict = String::with_capacity(text.len());
    for span in tokens(text, Format::Json) {
        let token = &text[span.clone()];
        let is_trailing_comma = token == ","
            && text[skip_trivia(text, span.end, Format::Json)..].starts_with([']', '}']);
        if let Some(word) = ["Infinity", "NaN"]
            .into_iter()
            .find(|word| text[span.start..].starts_with(word))
            && strict.len() <= span.start
        {
            strict.push_str(&text[strict.len()..span.start]);
            strict.push_str(&format!("{:<1$}", 0, word.len()));
        } else if is_trailing_comma || comment_end(token, 0, Format::Json).is_some() {
            strict.push_str(&text[strict.len()..span.start]);
            strict.push_str(&" ".repeat(token.len()));
        }
    }
    strict.push_str(&text[strict.len()..]);
    strict
}

fn syntax_error(source: &Source, strict: &str, error: &serde_json::Error) -> Diagnostic {
    let lines_before = strict
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let what = message.split(" at line ").next().unwrap_or_default();
    let help = if error.is_eof() {
        "add the closing brackets or quote"
    } else {
        "check the brackets and commas here, and put keys and text in double quotes"
    };
    source.diagnostic(offset, format!("this is not valid JSON: {what}"), help)
}
