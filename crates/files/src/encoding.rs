//! Detects a file's text encoding, and writes text back in the same encoding.

use std::fmt;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, WINDOWS_1252};
use tiltyard_util::ValueError;

use crate::quoted;

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16Little,
    Utf16Big,
    Legacy(CodePage),
    /// A legacy encoding in which this file does not round-trip. Shift JIS and GBK encode some characters two ways.
    Irreversible(CodePage),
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
            Self::Legacy(page) | Self::Irreversible(page) => page.encode(text),
        }
    }

    pub fn can_write(&self, character: char) -> bool {
        self.code_page()
            .is_none_or(|page| page.bytes_of(character).is_some())
    }

    pub fn code_page(&self) -> Option<CodePage> {
        match self {
            Self::Legacy(page) | Self::Irreversible(page) => Some(*page),
            _ => None,
        }
    }
}

/// A legacy (non-Unicode) encoding, such as Windows-1252.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodePage(&'static encoding_rs::Encoding);

impl CodePage {
    pub const WESTERN: Self = Self(WINDOWS_1252);

    /// The encodings offered in the UI, each with the languages it is used for.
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

    pub fn named(name: &str) -> Result<Self, ValueError> {
        let label = name.trim().replace(' ', "-");
        match encoding_rs::Encoding::for_label(label.as_bytes()) {
            Some(encoding) if encoding.is_ascii_compatible() && encoding != UTF_8 => {
                Ok(Self(encoding))
            }
            _ => Err(ValueError::new(
                format!("{} is not an encoding to choose", quoted(name)),
                "name one such as windows-1251, gbk or shift_jis; UTF-8 and UTF-16 need no choice",
            )),
        }
    }

    /// The encoding's name, in the form that [`named`](Self::named) accepts.
    pub fn label(self) -> String {
        self.0.name().to_lowercase()
    }

    /// Guesses the encoding of bytes that are not valid UTF-8.
    pub fn detect(bytes: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        Self(detector.guess(None, Utf8Detection::Deny))
    }

    /// Decodes `bytes`, or returns `None` if they are not valid in this encoding.
    pub fn decode(self, bytes: &[u8]) -> Option<(String, Encoding)> {
        let text = self
            .0
            .decode_without_bom_handling_and_without_replacement(bytes)?
            .into_owned();
        if self.encode(&text) == bytes {
            Some((text, Encoding::Legacy(self)))
        } else {
            Some((text, Encoding::Irreversible(self)))
        }
    }

    fn encode(self, text: &str) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(text.len());
        for character in text.chars() {
            if character.is_ascii() {
                bytes.push(character as u8);
            } else if let Some(usual) = self.bytes_of(character) {
                bytes.extend(usual);
            } else {
                bytes.extend(character.escape_unicode().to_string().bytes());
            }
        }
        bytes
    }

    /// Encodes one character. `None` if it is missing or would decode differently, like `¥` in Shift JIS.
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
