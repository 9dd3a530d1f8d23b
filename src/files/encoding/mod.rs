//! Text encodings: telling which one a file is in, and writing it back the same.

mod detect;

use std::collections::BTreeMap;
use std::fmt;

use encoding_rs::{DecoderResult, UTF_8, WINDOWS_1252};

use super::number::BadNumber;
use super::quoted;

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16Little,
    Utf16Big,
    Legacy(CodePage, Spellings),
}

impl Encoding {
    /// The bytes of `text`. A character that the encoding lacks becomes `\u{…}`.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let units = || "\u{FEFF}".encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.as_bytes().to_vec(),
            Self::Utf8WithBom => [UTF8_BOM, text.as_bytes()].concat(),
            Self::Utf16Little => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Big => units().flat_map(u16::to_be_bytes).collect(),
            Self::Legacy(page, spellings) => page.encode(text, spellings),
        }
    }

    pub fn can_write(&self, character: char) -> bool {
        match self {
            Self::Legacy(page, _) => page.bytes_of(character).is_some(),
            _ => true,
        }
    }

    pub fn code_page(&self) -> Option<CodePage> {
        match self {
            Self::Legacy(page, _) => Some(*page),
            _ => None,
        }
    }
}

/// Shift JIS and GBK have two ways to write some characters. Where a file takes the less usual
/// way, this holds the bytes of each of that character's occurrences, so that a save keeps them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spellings(BTreeMap<char, Vec<Vec<u8>>>);

/// An encoding from before Unicode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CodePage(&'static encoding_rs::Encoding);

impl CodePage {
    pub const WESTERN: Self = Self(WINDOWS_1252);

    /// Those that the window offers, each with what it is used for.
    pub const COMMON: [(Self, &'static str); 13] = [
        (Self::WESTERN, "Western"),
        (Self(encoding_rs::WINDOWS_1250), "Central European"),
        (Self(encoding_rs::WINDOWS_1251), "Cyrillic"),
        (Self(encoding_rs::WINDOWS_1253), "Greek"),
        (Self(encoding_rs::WINDOWS_1254), "Turkish"),
        (Self(encoding_rs::WINDOWS_1255), "Hebrew"),
        (Self(encoding_rs::WINDOWS_1256), "Arabic"),
        (Self(encoding_rs::WINDOWS_1257), "Baltic"),
        (Self(encoding_rs::WINDOWS_874), "Thai"),
        (Self(encoding_rs::GBK), "Simplified Chinese"),
        (Self(encoding_rs::BIG5), "Traditional Chinese"),
        (Self(encoding_rs::SHIFT_JIS), "Japanese"),
        (Self(encoding_rs::EUC_KR), "Korean"),
    ];

    pub fn named(name: &str) -> Result<Self, BadNumber> {
        let label = name.trim().replace(' ', "-");
        match encoding_rs::Encoding::for_label(label.as_bytes()) {
            Some(encoding) if encoding.is_ascii_compatible() && encoding != UTF_8 => {
                Ok(Self(encoding))
            }
            _ => Err(BadNumber::new(
                format!("{} is not an encoding to choose", quoted(name)),
                "name one such as windows-1251, gbk or shift_jis; UTF-8 and UTF-16 need no choice",
            )),
        }
    }

    /// As [`named`](Self::named) takes it.
    pub fn label(self) -> String {
        self.0.name().to_lowercase()
    }

    /// For bytes that are not UTF-8.
    pub fn detect(bytes: &[u8]) -> Self {
        Self(detect::detect(bytes))
    }

    /// The text, and the encoding that gives these very bytes again. `None` if they do not fit.
    pub(super) fn decode(self, bytes: &[u8]) -> Option<(String, Encoding)> {
        let text = self
            .0
            .decode_without_bom_handling_and_without_replacement(bytes)?
            .into_owned();
        if self.0.encode(&text).0 == bytes {
            return Some((text, Encoding::Legacy(self, Spellings::default())));
        }
        let encoding = Encoding::Legacy(self, self.spellings(bytes));
        (encoding.encode(&text) == bytes).then_some((text, encoding))
    }

    fn spellings(self, bytes: &[u8]) -> Spellings {
        let mut decoder = self.0.new_decoder_without_bom_handling();
        let mut occurrences: BTreeMap<char, Vec<Vec<u8>>> = BTreeMap::new();
        let mut decoded = String::with_capacity(16);
        let mut start = 0;
        for end in 1..=bytes.len() {
            decoded.clear();
            let byte = &bytes[end - 1..end];
            let (result, _) =
                decoder.decode_to_string_without_replacement(byte, &mut decoded, false);
            if let (DecoderResult::InputEmpty, Some(character)) = (result, decoded.chars().next()) {
                if !character.is_ascii() {
                    let written = bytes[start..end].to_vec();
                    occurrences.entry(character).or_default().push(written);
                }
                start = end;
            }
        }
        occurrences.retain(|&character, written| {
            let usual = self.bytes_of(character);
            written.iter().any(|bytes| Some(bytes) != usual.as_ref())
        });
        Spellings(occurrences)
    }

    fn encode(self, text: &str, spellings: &Spellings) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(text.len());
        let mut unused: BTreeMap<char, _> = spellings
            .0
            .iter()
            .map(|(&character, written)| (character, written.iter().cycle()))
            .collect();
        for character in text.chars() {
            if character.is_ascii() {
                bytes.push(character as u8);
            } else if let Some(written) = unused.get_mut(&character).and_then(Iterator::next) {
                bytes.extend_from_slice(written);
            } else if let Some(usual) = self.bytes_of(character) {
                bytes.extend(usual);
            } else {
                bytes.extend(character.escape_unicode().to_string().bytes());
            }
        }
        bytes
    }

    /// `None` also where the bytes would read back as something else, as `¥` does in Shift JIS.
    fn bytes_of(self, character: char) -> Option<Vec<u8>> {
        let text = character.to_string();
        let (bytes, _, _) = self.0.encode(&text);
        let (read_back, _) = self.0.decode_without_bom_handling(&bytes);
        (read_back == text).then(|| bytes.to_vec())
    }
}

impl fmt::Display for CodePage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.0.name().replace("windows", "Windows");
        f.write_str(&name.replace('_', " "))
    }
}
