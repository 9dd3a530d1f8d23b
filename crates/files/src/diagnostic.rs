//! Error messages about files: what is wrong, where, and how to fix it.

use std::path::Path;
use std::{fmt, io};

use tiltyard_util::ValueError;
use tiltyard_util::wording::grouped;
use unicode_width::UnicodeWidthStr;

/// How many problems are shown with their source line and help. Later ones get one line each.
const SHOWN_IN_FULL: usize = 20;
/// Problems past this many are only counted, so a wholly wrong file is refused quickly.
const KEPT: usize = 200;
/// The characters shown on each side of an error's position, since a file may be one very long line.
const EXCERPT_REACH: usize = 70;

/// A line and column in a text, with an excerpt of that line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
    before: String,
    after: String,
}

impl Place {
    /// The position of the byte at `offset`. Lines end at LF, CRLF or CR.
    pub fn at(text: &str, offset: usize) -> Self {
        let (head, tail) = text.split_at(text.floor_char_boundary(offset));
        let breaks =
            head.matches('\n').count() + head.matches('\r').count() - head.matches("\r\n").count();
        let before = &head[head.rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
        let after = &tail[..tail.find(['\n', '\r']).unwrap_or(tail.len())];
        let column = before.chars().count() + 1;
        let hidden = (column - 1).saturating_sub(EXCERPT_REACH);
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let ellipsis = |cut: bool| cut.then_some('…');
        Self {
            line: breaks + 1,
            column,
            before: ellipsis(hidden > 0)
                .into_iter()
                .chain(before.chars().skip(hidden))
                .map(visible)
                .collect(),
            after: (after.chars().take(EXCERPT_REACH).map(visible))
                .chain(ellipsis(after.chars().nth(EXCERPT_REACH).is_some()))
                .collect(),
        }
    }

    /// The source line, with a caret under the position.
    pub fn excerpt(&self) -> String {
        let Self {
            line,
            before,
            after,
            ..
        } = self;
        let margin = " ".repeat(line.to_string().len());
        format!(
            " {line} | {before}{after}\n {margin} | {}^",
            " ".repeat(before.width())
        )
    }
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The file or argument at fault. Empty if the message needs none.
    pub origin: String,
    pub place: Option<Box<Place>>,
    pub cause: String,
    pub help: String,
}

impl Diagnostic {
    pub fn new(
        origin: impl fmt::Display,
        cause: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self {
            origin: origin.to_string(),
            place: None,
            cause: cause.into(),
            help: help.into(),
        }
    }

    pub fn of(origin: impl fmt::Display, error: ValueError) -> Self {
        Self::new(origin, error.cause, error.help)
    }

    pub fn at(mut self, text: &str, offset: usize) -> Self {
        self.place = Some(Box::new(Place::at(text, offset)));
        self
    }

    /// A failure to `verb` the file at `path`.
    pub fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        if super::write::held::is_held(error) {
            let cause = format!("cannot {verb} it: another program, such as Excel, has it open");
            return Self::new(path.display(), cause, super::write::held::HELP);
        }
        let help = match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => "check the path",
            io::ErrorKind::PermissionDenied => "check the permissions of the file and its folder",
            io::ErrorKind::IsADirectory => "name a file, not a folder",
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                "free some disk space and try again"
            }
            _ => "check the path and the disk, and try again",
        };
        Self::new(path.display(), format!("cannot {verb} it: {error}"), help)
    }

    /// The one-line form of the message: `file:line:column: cause`.
    pub fn headline(&self) -> String {
        let Self { origin, cause, .. } = self;
        match &self.place {
            Some(place) => format!("{origin}:{}:{}: {cause}", place.line, place.column),
            None if origin.is_empty() => cause.clone(),
            None => format!("{origin}: {cause}"),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.headline())?;
        if let Some(place) = &self.place {
            write!(f, "\n{}", place.excerpt())?;
        }
        if !self.help.is_empty() {
            write!(f, "\n  help: {}", self.help)?;
        }
        Ok(())
    }
}

/// The problems found while reading a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    kept: Vec<Diagnostic>,
    count: usize,
}

impl Report {
    /// Records a problem. `describe` is only called if the problem is kept, since finding its line is slow.
    pub fn add(&mut self, describe: impl FnOnce() -> Diagnostic) {
        self.count += 1;
        if self.has_room() {
            self.kept.push(describe());
        }
    }

    /// Adds the diagnostics of another report.
    pub fn append(&mut self, other: Self) {
        for diagnostic in other.diagnostics() {
            self.add(|| diagnostic.clone());
        }
    }

    /// Drops a diagnostic that repeats an earlier one.
    pub fn dedup(&mut self) {
        let mut distinct = Vec::new();
        for diagnostic in std::mem::take(&mut self.kept) {
            if distinct.contains(&diagnostic) {
                self.count -= 1;
            } else {
                distinct.push(diagnostic);
            }
        }
        self.kept = distinct;
    }

    /// Whether another problem would be shown, and not only counted.
    pub fn has_room(&self) -> bool {
        self.kept.len() < KEPT
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.kept
    }

    /// The cause of each kept problem, without its location or help.
    pub fn causes(&self) -> Vec<String> {
        self.kept
            .iter()
            .map(|diagnostic| diagnostic.cause.clone())
            .collect()
    }

    /// `Ok` if nothing was reported.
    pub fn into_result(self) -> Result<(), Self> {
        if self.is_empty() { Ok(()) } else { Err(self) }
    }

    /// Formats the whole report, starting each entry with `label`.
    pub fn render(&self, label: &str) -> String {
        let entry = |(index, diagnostic): (usize, &Diagnostic)| match index {
            ..SHOWN_IN_FULL => format!("{label}{diagnostic}"),
            _ => format!("{label}{}", diagnostic.headline()),
        };
        let mut entries: Vec<String> = self.kept.iter().enumerate().map(entry).collect();
        if self.len() > self.kept.len() {
            entries.push(format!(
                "…and {} more",
                grouped((self.len() - self.kept.len()) as u64)
            ));
        }
        entries.join("\n")
    }
}

impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            kept: vec![diagnostic],
            count: 1,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(""))
    }
}

/// Puts a user's value in backticks for a message, truncating it and replacing control characters.
pub fn quoted(value: &str) -> String {
    const LONGEST: usize = 48;
    let shown: String = value
        .chars()
        .take(LONGEST)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    format!(
        "`{shown}{}`",
        if value.chars().nth(LONGEST).is_some() {
            "…"
        } else {
            ""
        }
    )
}
