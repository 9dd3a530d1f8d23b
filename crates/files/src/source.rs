//! Reads users' files and decodes them to text. All file readers start here.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::diagnostic::Place;
use crate::encoding::{CodePage, Encoding};
use crate::write::held;
use crate::{Diagnostic, Expect, Report};

pub const LARGEST_FILE: usize = 64 << 20;

/// A file's path and undecoded bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RawFile {
    /// The path to show in messages.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl RawFile {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let file = held::patiently(|| File::open(path))
            .map_err(|error| Diagnostic::io("read", path, &error))?;
        if file
            .metadata()
            .is_ok_and(|metadata| metadata.len() > LARGEST_FILE as u64)
        {
            return Err(too_large(path));
        }
        Self::read_from(path, file)
    }

    pub fn read_from(path: &Path, reader: impl Read) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        let read = reader.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes);
        if read.map_err(|error| Diagnostic::io("read", path, &error))? > LARGEST_FILE {
            return Err(too_large(path));
        }
        Ok(Self {
            path: path.to_owned(),
            bytes,
        })
    }
}

impl From<&Source> for RawFile {
    fn from(source: &Source) -> Self {
        Self {
            path: source.path.clone(),
            bytes: source.bytes(),
        }
    }
}

/// A decoded file. Re-encoding `text` gives the original bytes, unless [`check_savable`](Self::check_savable) fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The path to show in messages.
    pub path: PathBuf,
    pub text: String,
    pub encoding: Encoding,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        Self::decode(path, &RawFile::read(path)?.bytes)
    }

    pub fn read_from(path: &Path, reader: impl Read) -> Result<Self, Diagnostic> {
        Self::decode(path, &RawFile::read_from(path, reader)?.bytes)
    }

    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        Self::decode_as(path, bytes, None)
    }

    /// Decodes with the `chosen` code page, unless the bytes are clearly Unicode, as after the file was converted.
    pub fn decode_as(
        path: &Path,
        bytes: &[u8],
        chosen: Option<CodePage>,
    ) -> Result<Self, Diagnostic> {
        let refuse = |cause: &str, help: &str| Diagnostic::new(path.display(), cause, help);
        let utf8 = |bytes| str::from_utf8(bytes).ok().map(str::to_owned);
        let utf16 = |encoding: &'static encoding_rs::Encoding, bytes| {
            let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
            Some(text.into_owned())
        };
        let decoded = match (bytes, chosen) {
            ([b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..], _) => {
                return Err(refuse(
                    "this is a workbook or an archive, not text",
                    "save the sheet as CSV, and use that file",
                ));
            }
            ([0xEF, 0xBB, 0xBF, rest @ ..], _) => utf8(rest).zip(Some(Encoding::Utf8WithBom)),
            ([0xFF, 0xFE, rest @ ..], _) => utf16(UTF_16LE, rest).zip(Some(Encoding::Utf16Little)),
            ([0xFE, 0xFF, rest @ ..], _) => utf16(UTF_16BE, rest).zip(Some(Encoding::Utf16Big)),
            (_, Some(page)) if bytes.is_ascii() || str::from_utf8(bytes).is_err() => {
                let misfit = || {
                    refuse(
                        &format!("its bytes are not {page}"),
                        "choose another encoding",
                    )
                };
                Some(page.decode(bytes).ok_or_else(misfit)?)
            }
            _ => utf8(bytes)
                .zip(Some(Encoding::Utf8))
                .or_else(|| CodePage::detect(bytes).decode(bytes)),
        };
        let help = "save it as UTF-8 text";
        let Some((text, encoding)) = decoded else {
            let cause = "its bytes do not fit the encoding that its first bytes announce";
            return Err(refuse(cause, help));
        };
        if let Some(offset) = text.find('\0') {
            let cause =
                "it holds zero bytes, so it is not text, or is UTF-16 without a byte order mark";
            return Err(refuse(cause, help).at(&text, offset));
        }
        Ok(Self {
            path: path.to_owned(),
            text,
            encoding,
        })
    }

    /// Creates a UTF-8 source from text in memory.
    pub fn from_text(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
            encoding: Encoding::Utf8,
        }
    }

    /// A copy with the same path and encoding, but different text.
    pub fn with_text(&self, text: String) -> Self {
        Self {
            path: self.path.clone(),
            text,
            encoding: self.encoding.clone(),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text)
    }

    /// Fails if the encoding does not round-trip, since saving would then change unedited bytes.
    pub fn check_savable(&self) -> Result<(), Diagnostic> {
        let Encoding::Irreversible(page) = self.encoding else {
            return Ok(());
        };
        Err(Diagnostic::new(
            self.path.display(),
            format!(
                "it was read as {page}, and has characters that would not be written back as the same bytes"
            ),
            "convert it to UTF-8 in a text editor, and try again",
        ))
    }

    /// The precondition for overwriting this file: it must still hold the bytes that were read.
    pub fn expect_unchanged(&self) -> Result<Expect, Diagnostic> {
        self.check_savable()?;
        Ok(Expect::Bytes(self.bytes()))
    }

    /// Warnings about how the file was decoded.
    pub fn warnings(&self) -> Report {
        let help = "if letters look wrong, save the file as UTF-8";
        self.encoding_notice(help)
            .map(Report::from)
            .unwrap_or_default()
    }

    /// Says which encoding was used, unless the file is Unicode.
    pub fn encoding_notice(&self, help: &str) -> Option<Diagnostic> {
        let page = self.encoding.code_page()?;
        let offset = self.text.find(|c: char| !c.is_ascii())?;
        let cause = format!("this is not UTF-8, so it was read as {page}");
        Some(self.diagnostic(offset, cause, help))
    }

    pub fn diagnostic(
        &self,
        offset: usize,
        cause: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(self.path.display(), cause, help).at(&self.text, offset)
    }

    /// The line that the byte at `offset` is on, counted from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        Place::at(&self.text, offset).line
    }

    /// The file's first line ending, or LF if it has none.
    pub fn line_end(&self) -> &'static str {
        let first = self.text.find(['\r', '\n']);
        match first.map(|at| &self.text.as_bytes()[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        }
    }
}

/// Converts every line ending in `text` to LF.
pub fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn too_large(path: &Path) -> Diagnostic {
    Diagnostic::new(
        path.display(),
        "it is larger than the limit of 64 MiB",
        "split it into smaller files",
    )
}
