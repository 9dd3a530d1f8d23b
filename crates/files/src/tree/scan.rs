//! Finds the byte range of each value in RON or JSON, which have similar bracket syntax.
//!
//! Neither format's crate reports positions. This scanner only knows the structure: the crates validate
//! unusual scalars, and describe the error when the scan fails.

use super::lexical::{ends_in_open_comment, is_space, skip_trivia, string_end};
use super::ron::is_valid_scalar;
use super::{DEEPEST, Format, Key, Kind, Records};

/// Why the scan stopped, and at which byte.
pub(super) enum Stop {
    TooDeep(usize),
    Invalid(usize),
}

/// Scans the single top-level value from `start` on. The result is empty if there is none.
pub(super) fn scan(text: &str, start: usize, format: Format) -> Result<Records, Stop> {
    let mut scanner = Scanner {
        text,
        format,
        at: skip_trivia(text, start, format),
        depth: 0,
        records: Records::default(),
    };
    if scanner.at < text.len() {
        scanner.value(Key::None)?;
        scanner.skip_trivia();
    }
    if scanner.at != text.len() || ends_in_open_comment(text, scanner.last_end(start), format) {
        return Err(Stop::Invalid(scanner.at));
    }
    Ok(scanner.records)
}

struct Scanner<'a> {
    text: &'a str,
    format: Format,
    at: usize,
    depth: usize,
    records: Records,
}

impl Scanner<'_> {
    fn value(&mut self, key: Key) -> Result<(), Stop> {
        let start = self.at;
        if matches!(self.peek(), Some(b'[' | b'{' | b'(')) {
            return self.container(key, start);
        }
        let kind = self.scalar()?;
        if kind == Kind::Word {
            let next = skip_trivia(self.text, self.at, self.format);
            if self.text[next..].starts_with('(') {
                self.at = next;
                return self.container(key, start);
            }
        }
        self.records.push(kind, key, start..self.at);
        Ok(())
    }

    /// Reads from an opening bracket to its closing one. `start` includes any name before the bracket.
    fn container(&mut self, key: Key, start: usize) -> Result<(), Stop> {
        if self.depth == DEEPEST {
            return Err(Stop::TooDeep(self.at));
        }
        let opening = self.peek();
        self.at += 1;
        self.skip_trivia();
        let (kind, closing) = match opening {
            Some(b'[') => (Kind::List, b']'),
            Some(b'{') => (Kind::Map, b'}'),
            _ if self.is_at_field() => (Kind::Struct, b')'),
            _ => (Kind::Tuple, b')'),
        };
        let index = self.records.push(kind, key, start..start);
        self.depth += 1;
        while self.peek() != Some(closing) {
            let key = if kind.is_keyed() {
                self.key(kind)?
            } else {
                Key::None
            };
            self.value(key)?;
            self.skip_trivia();
            if self.peek() != Some(closing) {
                self.expect(b',')?;
            }
        }
        self.depth -= 1;
        self.at += 1;
        self.records.close(index, self.at);
        Ok(())
    }

    fn is_at_field(&self) -> bool {
        let end = self.name_end();
        end > self.at && self.text[skip_trivia(self.text, end, self.format)..].starts_with(':')
    }

    /// Reads a key and its colon.
    fn key(&mut self, container: Kind) -> Result<Key, Stop> {
        let start = self.at;
        if container == Kind::Struct {
            self.name()?;
        } else {
            // A map's key may be any value, but only its span is needed, so drop its records.
            let kept = self.records.0.len();
            self.value(Key::None)?;
            self.records.0.truncate(kept);
        }
        let key = Key::Written((start..self.at).into());
        self.skip_trivia();
        self.expect(b':')?;
        Ok(key)
    }

    fn scalar(&mut self) -> Result<Kind, Stop> {
        let start = self.at;
        let rest = &self.text[start..];
        let (kind, end) = match rest.as_bytes() {
            [b'0'..=b'9' | b'+' | b'-' | b'.', ..] => (Kind::Number, self.number_end()),
            [b'\'', ..] => (Kind::Other, self.character_end(start)),
            [b'b', b'\'', ..] => (Kind::Other, self.number_end()),
            [b'b', ..] if let Some(end) = string_end(self.text, start + 1) => (Kind::Other, end),
            _ if let Some(end) = string_end(self.text, start) => (Kind::Text, end),
            _ => return self.word(),
        };
        self.accept(end)?;
        Ok(kind)
    }

    fn word(&mut self) -> Result<Kind, Stop> {
        let start = self.at;
        if self.text[self.name_end()..].starts_with("..") {
            self.accept(self.number_end())?;
            return Ok(Kind::Other);
        }
        self.name()?;
        Ok(match &self.text[start..self.at] {
            "true" | "false" => Kind::Bool,
            "None" | "null" => Kind::Null,
            _ => Kind::Word,
        })
    }

    fn name(&mut self) -> Result<(), Stop> {
        let end = self.name_end();
        let name = &self.text[self.at..end];
        if name.is_ascii()
            && name != "r#"
            && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        {
            self.at = end;
            return Ok(());
        }
        if name.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(Stop::Invalid(self.at));
        }
        self.accept(end)
    }

    /// Moves past the scalar that ends at `end`, or fails if it is invalid.
    fn accept(&mut self, end: usize) -> Result<(), Stop> {
        if self.format == Format::Ron && !is_valid_scalar(&self.text[self.at..end]) {
            return Err(Stop::Invalid(self.at));
        }
        self.at = end;
        Ok(())
    }

    fn name_end(&self) -> usize {
        let is_name_part =
            |c: char| c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || is_space(c));
        match self.text[self.at..].strip_prefix("r#") {
            Some(raw) if !raw.starts_with(['"', '#']) => {
                self.end_of_run(self.at + 2, |c| is_name_part(c) || ".+-".contains(c))
            }
            _ => self.end_of_run(self.at, is_name_part),
        }
    }

    /// The end of the number at the cursor. A range such as `4..=8` or `b'a'..=b'z'` counts as one number.
    fn number_end(&self) -> usize {
        let is_part = |c: char| c.is_ascii_alphanumeric() || "_.+-=".contains(c);
        let mut end = self.end_of_run(self.at, is_part);
        while self.text[..end].ends_with('b') && self.text[end..].starts_with('\'') {
            end = self.end_of_run(self.character_end(end), is_part);
        }
        end
    }

    fn character_end(&self, quote: usize) -> usize {
        let mut characters = self.text[quote + 1..].chars();
        if characters.next() == Some('\\') {
            characters.next();
        }
        let rest = characters.as_str();
        let length = rest.find('\'').map_or(0, |close| close + 1);
        self.text.len() - rest.len() + length
    }

    fn end_of_run(&self, start: usize, holds: impl Fn(char) -> bool) -> usize {
        let length = self.text[start..].find(|c| !holds(c));
        length.map_or(self.text.len(), |length| start + length)
    }

    /// Where the file's value ends, or `start` if it has none.
    fn last_end(&self, start: usize) -> usize {
        self.records
            .0
            .first()
            .map_or(start, |root| root.span.1 as usize)
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn skip_trivia(&mut self) {
        self.at = skip_trivia(self.text, self.at, self.format);
    }

    fn expect(&mut self, mark: u8) -> Result<(), Stop> {
        if self.peek() != Some(mark) {
            return Err(Stop::Invalid(self.at));
        }
        self.at += 1;
        self.skip_trivia();
        Ok(())
    }
}
