//! Bytes to text and back. Every reader of users' files starts here.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Diagnostic, Report};

const LARGEST_FILE: u64 = 64 << 20;
const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16Little,
    Utf16Big,
    Windows1252,
}

impl Encoding {
    /// The bytes of `text`. A character that Windows-1252 lacks becomes `\u{…}`.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = || "\u{FEFF}".encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.as_bytes().to_vec(),
            Self::Utf8WithBom => [UTF8_BOM, text.as_bytes()].concat(),
            Self::Utf16Little => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Big => units().flat_map(u16::to_be_bytes).collect(),
            Self::Windows1252 => {
                let mut bytes = Vec::with_capacity(text.len());
                for character in text.chars() {
                    match WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])) {
                        (encoded, _, false) => bytes.extend_from_slice(&encoded),
                        _ => bytes.extend(character.escape_unicode().map(|c| c as u8)),
                    }
                }
                bytes
            }
        }
    }
}

/// A decoded file. Encoding `text` again gives exactly the bytes that were read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    /// Where it came from, as messages should name it.
    pub path: PathBuf,
    pub text: String,
    pub encoding: Encoding,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let file = File::open(path).map_err(|error| Diagnostic::io("read", path, &error))?;
        if file
            .metadata()
            .is_ok_and(|metadata| metadata.len() > LARGEST_FILE)
        {
            return Err(too_large(path));
        }
        Self::read_from(path, file)
    }

    pub fn read_from(path: &Path, reader: impl Read) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        let read = reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes);
        if read.map_err(|error| Diagnostic::io("read", path, &error))? as u64 > LARGEST_FILE {
            return Err(too_large(path));
        }
        Self::decode(path, &bytes)
    }

    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let refuse = |cause: &str, cure: &str| Diagnostic::new(path.display(), cause, cure);
        let (encoding, text) = match bytes {
            [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
                return Err(refuse(
                    "this is a workbook or an archive, not text",
                    "save the sheet as CSV, and use that file",
                ));
            }
            [0xEF, 0xBB, 0xBF, rest @ ..] => (
                Encoding::Utf8WithBom,
                str::from_utf8(rest).ok().map(Into::into),
            ),
            [0xFF, 0xFE, rest @ ..] => (
                Encoding::Utf16Little,
                UTF_16LE.decode_without_bom_handling_and_without_replacement(rest),
            ),
            [0xFE, 0xFF, rest @ ..] => (
                Encoding::Utf16Big,
                UTF_16BE.decode_without_bom_handling_and_without_replacement(rest),
            ),
            _ => match str::from_utf8(bytes) {
                Ok(text) => (Encoding::Utf8, Some(text.into())),
                Err(_) => (
                    Encoding::Windows1252,
                    Some(WINDOWS_1252.decode_without_bom_handling(bytes).0),
                ),
            },
        };
        let cure = "save it as UTF-8 text";
        let text = text.ok_or_else(|| {
            refuse(
                "its bytes do not fit the encoding that its first bytes announce",
                cure,
            )
        })?;
        if let Some(offset) = text.find('\0') {
            let cause =
                "it holds zero bytes, so it is not text, or is UTF-16 without a byte order mark";
            return Err(refuse(cause, cure).at(&text, offset));
        }
        Ok(Self {
            path: path.to_owned(),
            text: text.into_owned(),
            encoding,
        })
    }

    /// Text that never was a file, or that is about to become one.
    pub fn from_text(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
            encoding: Encoding::Utf8,
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text)
    }

    /// What the user should know about how the file was decoded.
    pub fn warnings(&self) -> Report {
        if self.encoding != Encoding::Windows1252 {
            return Report::default();
        }
        let offset = self.text.find(|c: char| !c.is_ascii()).unwrap_or(0);
        let cause = "this is not UTF-8, so it was read as Windows-1252";
        self.diagnostic(
            offset,
            cause,
            "if letters look wrong, save the file as UTF-8",
        )
        .into()
    }

    pub fn diagnostic(
        &self,
        offset: usize,
        cause: impl Into<String>,
        cure: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(self.path.display(), cause, cure).at(&self.text, offset)
    }

    /// The line end that the file uses first, or LF.
    pub fn line_end(&self) -> &'static str {
        match self
            .text
            .find(['\r', '\n'])
            .map(|at| &self.text.as_bytes()[at..])
        {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        }
    }
}

fn too_large(path: &Path) -> Diagnostic {
    Diagnostic::new(
        path.display(),
        "it is larger than the limit of 64 MiB",
        "split it into smaller files",
    )
}
