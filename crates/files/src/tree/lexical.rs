//! Lexing for RON and JSON: whitespace, comments and strings.

use std::ops::Range;

use super::Format;

/// Whether RON treats `c` as whitespace. A no-break space does not count.
pub fn is_space(c: char) -> bool {
    matches!(
        c,
        ' ' | '\t'..='\r' | '\u{85}' | '\u{200E}' | '\u{200F}' | '\u{2028}' | '\u{2029}'
    )
}

/// The end of the comment that starts at `at`, if any. A line comment excludes its line ending.
pub fn comment_end(text: &str, at: usize, format: Format) -> Option<usize> {
    match text.as_bytes()[at..] {
        [b'/', b'/', ..] => Some(line_end(text, at)),
        [b'/', b'*', ..] => Some(block_comment_end(text, at, format).unwrap_or(text.len())),
        _ => None,
    }
}

/// The end of the line containing `at`, excluding its line ending.
pub fn line_end(text: &str, at: usize) -> usize {
    let length = text[at..].find(['\n', '\r']);
    length.map_or(text.len(), |length| at + length)
}

/// The end of the block comment at `start`, or `None` if it is unclosed. Comments nest in RON, but not in JSON.
fn block_comment_end(text: &str, start: usize, format: Format) -> Option<usize> {
    let mut depth = 1;
    let mut end = start + 2;
    while depth > 0 {
        match text.as_bytes()[end..] {
            [] => return None,
            [b'/', b'*', ..] if format == Format::Ron => {
                depth += 1;
                end += 2;
            }
            [b'*', b'/', ..] => {
                depth -= 1;
                end += 2;
            }
            _ => end += 1,
        }
    }
    Some(end)
}

/// Whether the text from `at` on ends inside an unclosed block comment.
pub(super) fn ends_in_open_comment(text: &str, at: usize, format: Format) -> bool {
    let rest = &text[at..];
    tokens(rest, format).last().is_some_and(|last| {
        rest[last.start..].starts_with("/*")
            && block_comment_end(rest, last.start, format).is_none()
    })
}

/// The first offset from `at` that is neither space nor comment.
pub fn skip_trivia(text: &str, mut at: usize, format: Format) -> usize {
    loop {
        at = text.len() - text[at..].trim_start_matches(is_space).len();
        match comment_end(text, at, format) {
            Some(end) => at = end,
            None => return at,
        }
    }
}

/// Splits text into comments, strings and single characters, leaving out space.
pub(super) fn tokens(text: &str, format: Format) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = text.len() - text[at..].trim_start().len();
        let first = text[start..].chars().next()?;
        at = comment_end(text, start, format)
            .or_else(|| string_end(text, start))
            .unwrap_or(start + first.len_utf8());
        Some(start..at)
    })
}

/// The end of the string that starts at `at`, if any. An unclosed string runs to the end of the text.
pub fn string_end(text: &str, at: usize) -> Option<usize> {
    if let Some(raw) = text[at..].strip_prefix('r') {
        let hashes = &raw[..raw.len() - raw.trim_start_matches('#').len()];
        let body = raw[hashes.len()..].strip_prefix('"')?;
        let closing = format!("\"{hashes}");
        let length = body
            .find(&closing)
            .map_or(body.len(), |close| close + closing.len());
        return Some(text.len() - body.len() + length);
    }
    text[at..].strip_prefix('"')?;
    let mut end = at + 1;
    while let Some(&byte) = text.as_bytes().get(end) {
        match byte {
            b'"' => return Some(end + 1),
            b'\\' => end += 2,
            _ => end += 1,
        }
    }
    Some(text.len())
}

pub fn comments(text: &str, format: Format) -> impl Iterator<Item = &str> {
    tokens(text, format)
        .map(|span| &text[span])
        .filter(move |token| comment_end(token, 0, format).is_some())
}
