//! Formats a name, key or group as the type that the game expects: string, number or enum variant.

use tiltyard_files::edit::literal;
use tiltyard_files::number::{decimal, fits_suffix, split_suffix};
use tiltyard_files::quoted;
use tiltyard_files::spelling::words;
use tiltyard_files::tree::{Format, Kind, Node};
use tiltyard_util::ValueError;
use tiltyard_util::wording::capitalised;

/// The existing value or key that new text will replace.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Old<'a> {
    Value(Node<'a>),
    KeyOf(Node<'a>),
}

/// Text ready to write, with any reason why the game may fail to load it.
pub(super) struct Token {
    pub text: String,
    pub risk: Option<ValueError>,
}

impl<'a> Old<'a> {
    fn raw(self) -> &'a str {
        match self {
            Self::Value(node) => node.raw(),
            Self::KeyOf(node) => node.raw_key().unwrap_or_default(),
        }
    }

    /// The value, or the entry whose key it is.
    pub fn node(self) -> Node<'a> {
        match self {
            Self::Value(node) | Self::KeyOf(node) => node,
        }
    }

    pub fn label(self) -> String {
        let label = match self {
            Self::Value(node) => node.label(),
            Self::KeyOf(node) => node.key(),
        };
        label.unwrap_or_default().into_owned()
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Value(node) => node.kind(),
            Self::KeyOf(node)
                if node.tree.format != Format::Ron || self.raw().ends_with(['"', '#']) =>
            {
                Kind::Text
            }
            Self::KeyOf(_)
                if self
                    .raw()
                    .starts_with(|c: char| c.is_ascii_digit() || c == '-') =>
            {
                Kind::Number
            }
            Self::KeyOf(_) => Kind::Word,
        }
    }

    /// Formats `text` as the same type as this. `is_known` says whether the game already has an enum variant.
    pub fn rewritten(
        self,
        text: &str,
        is_known: impl Fn(&str) -> bool,
    ) -> Result<Token, ValueError> {
        let (text, risk) = match (self.kind(), self) {
            (Kind::Word, _) if !literal::is_identifier(text) => {
                let cause = format!(
                    "{} cannot stand where the file has a name from the game's code, such as {}",
                    quoted(text),
                    quoted(self.raw())
                );
                return Err(ValueError::new(
                    cause,
                    format!(
                        "write it as one word, such as {}",
                        quoted(&as_variant(text))
                    ),
                ));
            }
            (Kind::Word, _) => (
                text.to_owned(),
                (!is_known(text)).then(|| new_variant(text)),
            ),
            (Kind::Number, _) => {
                let Some(number) = decimal(text) else {
                    let cause = format!(
                        "{} cannot stand where the file has a number, such as {}",
                        quoted(text),
                        quoted(self.raw())
                    );
                    return Err(ValueError::new(cause, "use a number"));
                };
                (
                    literal::number_like(self.raw(), number),
                    number_risk(self.raw(), number),
                )
            }
            (_, Self::Value(node)) => (literal::string(node.tree, text, Some(node))?, None),
            (_, Self::KeyOf(node)) => (literal::map_key(node.tree, text)?, None),
        };
        Ok(Token { text, risk })
    }
}

pub(super) fn new_variant(name: &str) -> ValueError {
    ValueError::new(
        format!(
            "{} is an enum name that this file does not use yet",
            quoted(name)
        ),
        "the game's code must have it too",
    )
}

/// A risk if `value` does not fit the type suffix of the literal `old`, such as `u8`.
pub(super) fn number_risk(old: &str, value: f64) -> Option<ValueError> {
    let (_, suffix) = split_suffix(old);
    (!fits_suffix(value, suffix)).then(|| {
        ValueError::new(
            format!(
                "{value} does not fit the `{}` of {}",
                suffix.trim_start_matches('_'),
                quoted(old)
            ),
            "the game's code must change to a larger type, and the suffix with it",
        )
    })
}

/// Converts a name to an enum variant: `cave bat 2` becomes `CaveBat2`.
pub(super) fn as_variant(name: &str) -> String {
    let joined: String = words(name).iter().map(|word| capitalised(word)).collect();
    if literal::is_identifier(&joined) {
        joined
    } else {
        format!("Unit{joined}")
    }
}
