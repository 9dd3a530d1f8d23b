//! RON values that know where they stand in their file.
//!
//! The `ron` crate does the parsing. Values are taken as borrowed `RawValue`s, so the address
//! of each one's text is its place, which gives exact error positions and in-place edits.

use std::fmt;
use std::ops::Range;

use ron::Error;
use ron::value::RawValue;
use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::number::{self, Fault};
use super::{Diagnostic, Source, quoted, ron_text};
use crate::combat::Limits;

/// A file's text, made ready for `ron`.
pub(super) struct Document<'a> {
    pub source: &'a Source,
    /// Has the source's offsets, but lone CRs are LFs and a last LF is added: `ron` ends a
    /// comment only at LF, and would take the warriors after one for more comment.
    text: String,
}

/// One value, without the space and comments around it.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    document: &'a str,
    pub text: &'a str,
}

/// What a value holds, one level down.
pub(super) enum Contents<'a> {
    /// `[a, b]` or `(a, b)`. Reading stops one item past the most that was asked for.
    Items(Vec<Node<'a>>),
    /// `(key: value)`, with or without a struct name.
    Fields(Vec<(Node<'a>, Node<'a>)>),
    Other,
}

impl<'a> Document<'a> {
    pub fn new(source: &'a Source) -> Self {
        let mut text = if source.text.contains('\r') {
            source
                .text
                .replace("\r\n", "\0")
                .replace('\r', "\n")
                .replace('\0', "\r\n")
        } else {
            source.text.clone()
        };
        text.push('\n');
        Self { source, text }
    }

    /// Checks the syntax, and gives the file's value with its start and contents.
    /// `None` if the file holds only space and comments.
    pub fn root(&self, most_items: usize) -> Result<Option<(Node<'_>, Contents<'_>)>, Diagnostic> {
        let mut parser = ron::Deserializer::from_str(&self.text).map_err(|error| {
            self.syntax_error(
                self.text.find("#!").or(self.text.find('/')).unwrap_or(0),
                &error.code,
            )
        })?;
        let rest = parser.remainder();
        if rest.is_empty() {
            return Ok(None);
        }
        let mut reader = Reader {
            document: &self.text,
            most_items,
            cut_short: None,
        };
        let read = reader.read(rest, &mut parser);
        let node = Node {
            document: &self.text,
            text: &rest[..rest.len() - parser.remainder().len()],
        };
        match (
            read.and_then(|contents| parser.end().map(|()| contents)),
            reader.cut_short,
        ) {
            (_, Some(items)) => Ok(Some((node, Contents::Items(items)))),
            (Ok(contents), None) => Ok(Some((node, contents))),
            (Err(error), None) => {
                Err(self.syntax_error(self.text.len() - parser.remainder().len(), &error))
            }
        }
    }

    fn syntax_error(&self, offset: usize, error: &Error) -> Diagnostic {
        let (offset, Fault { cause, cure }) = ron_text::explain(&self.text, offset, error);
        self.source.diagnostic(offset, cause, cure)
    }
}

impl<'a> Node<'a> {
    pub fn span(self) -> Range<usize> {
        let start = self.text.as_ptr().addr() - self.document.as_ptr().addr();
        start..start + self.text.len()
    }

    pub fn contents(self, most_items: usize) -> Contents<'a> {
        let mut reader = Reader {
            document: self.document,
            most_items,
            cut_short: None,
        };
        let parser = ron::Deserializer::from_str(self.text).ok();
        let contents = parser.and_then(|mut parser| reader.read(self.text, &mut parser).ok());
        contents
            .or(reader.cut_short.map(Contents::Items))
            .unwrap_or(Contents::Other)
    }

    /// Looks through `Some(...)`, and gives `None` for `None`.
    pub fn optional(self) -> Option<Self> {
        if self.text.starts_with("Some")
            && let Ok(Some(inner)) = ron::from_str::<Option<&RawValue>>(self.text)
        {
            return Some(Self::trimmed(self.document, inner));
        }
        (self.text != "None").then_some(self)
    }

    pub fn string(self) -> Option<String> {
        let plain = self
            .text
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        match plain {
            Some(plain) if !plain.contains('\\') => Some(plain.to_owned()),
            _ => ron::from_str(self.text).ok(),
        }
    }

    /// The text of a string, or why this is none.
    pub fn text_for(self, field: &str) -> Result<String, Fault> {
        self.string().ok_or_else(|| {
            Fault::new(
                format!("{field} {} is not text", quoted(self.text)),
                format!("put it in double quotes: {field}: \"…\""),
            )
        })
    }

    /// A number in any of RON's notations, or in quotes.
    pub fn decimal(self) -> Option<f64> {
        number::decimal(self.text)
            .or_else(|| number::decimal(&self.string()?))
            .or_else(|| ron::from_str::<i32>(self.text).ok().map(f64::from))
    }

    pub fn whole_number(self, limits: Limits) -> Result<u32, Fault> {
        number::whole_number(self.text, limits)
            .or_else(|_| number::checked(self.decimal(), self.text, limits))
    }

    fn trimmed(document: &'a str, raw: &'a RawValue) -> Self {
        // `RawValue::trim` parses the value once more, which only a comment calls for.
        let text = if raw.get_ron().contains('/') {
            raw.trim().get_ron()
        } else {
            raw.get_ron().trim()
        };
        Self { document, text }
    }
}

struct Reader<'a> {
    document: &'a str,
    most_items: usize,
    /// The items read before the limit stopped the parser.
    cut_short: Option<Vec<Node<'a>>>,
}

impl<'a> Reader<'a> {
    fn read(
        &mut self,
        text: &str,
        parser: &mut ron::Deserializer<'a>,
    ) -> Result<Contents<'a>, Error> {
        let after_name = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let is_container =
            after_name[ron_text::skip_trivia(after_name, 0)..].starts_with(['(', '[']);
        if is_container && !text.starts_with("Some") && !text.starts_with("()") {
            parser.deserialize_any(self)
        } else {
            IgnoredAny::deserialize(parser).map(|_| Contents::Other)
        }
    }
}

impl<'a> Visitor<'a> for &mut Reader<'a> {
    type Value = Contents<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or fields in brackets")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(raw) = access.next_element()? {
            items.push(Node::trimmed(self.document, raw));
            if items.len() > self.most_items {
                self.cut_short = Some(items);
                return Err(de::Error::custom("too many items"));
            }
        }
        Ok(Contents::Items(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let mut fields = Vec::new();
        while let Some(text) = access.next_key()? {
            let key = Node {
                document: self.document,
                text,
            };
            fields.push((key, Node::trimmed(self.document, access.next_value()?)));
        }
        Ok(Contents::Fields(fields))
    }
}
