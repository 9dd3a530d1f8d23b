//! Helpers that inspect the layout around an offset: indentation, comments and line endings.

use std::ops::Range;

use super::Patch;
use crate::tree::{Format, lexical};

const BLANKS: [char; 2] = [' ', '\t'];

impl<'a> Patch<'a> {
    /// The indentation before `at`, or `None` if `at` is not the first thing on its line.
    pub(super) fn indent_at(&self, at: usize) -> Option<&'a str> {
        let start = self.blanks_before(at);
        let starts_line = start == 0 || self.text[..start].ends_with(['\n', '\r']);
        starts_line.then(|| &self.text[start..at])
    }

    pub(super) fn blanks_before(&self, at: usize) -> usize {
        self.text[..at].trim_end_matches(BLANKS).len()
    }

    pub(super) fn skip_blanks(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start_matches(BLANKS).len()
    }

    pub(super) fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1)
    }

    /// The start of the line after the one containing `at`, or the end of the text.
    pub(super) fn next_line(&self, at: usize) -> usize {
        let end = lexical::line_end(self.text, at);
        let length = if self.text[end..].starts_with("\r\n") {
            2
        } else {
            1
        };
        (end + length).min(self.text.len())
    }

    /// The end of the line, if only whitespace and comments follow `at` on it.
    pub(super) fn line_tail(&self, mut at: usize) -> Option<usize> {
        loop {
            at = self.skip_blanks(at);
            match self.comment_end(at) {
                Some(end) => at = end,
                None => return self.text[at..].starts_with(['\n', '\r']).then_some(at),
            }
        }
    }

    /// Extends `range` to whole lines, if those hold nothing else but whitespace and trailing comments.
    pub(super) fn whole_lines(&self, range: Range<usize>) -> Option<Range<usize>> {
        let indent = self.indent_at(range.start)?;
        let end = self.line_tail(range.end)?;
        Some(range.start - indent.len()..self.next_line(end))
    }

    /// The first offset from `at` that is neither space nor comment.
    pub(super) fn skip_trivia(&self, mut at: usize) -> usize {
        loop {
            at = self.text.len() - self.text[at..].trim_start_matches(lexical::is_space).len();
            match self.comment_end(at) {
                Some(end) => at = end,
                None => return at,
            }
        }
    }

    pub fn comma_after(&self, at: usize) -> Option<usize> {
        Some(self.skip_trivia(at)).filter(|&next| self.text[next..].starts_with(','))
    }

    fn comment_end(&self, at: usize) -> Option<usize> {
        match self.tree.format {
            Format::Toml | Format::Yaml => self.text[at..]
                .starts_with('#')
                .then(|| lexical::line_end(self.text, at)),
            format => lexical::comment_end(self.text, at, format),
        }
    }
}
