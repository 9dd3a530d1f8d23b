//! Edits made in a roster's own text, touching no byte that need not change.

use std::ops::Range;

use super::read::Layout;
use super::render::{Style, value_text};
use crate::combat::Warrior;
use crate::files::record::Pair;
use crate::files::ron_text::{comment_end, comments, number_like, skip_trivia};
use crate::files::ron_tree::{Contents, Document, Node};
use crate::files::{Diagnostic, Field, Source};

const INDENT: &str = "    ";

/// What one file should hold.
#[derive(Clone, Debug, Default)]
pub(crate) struct FileEdits<'a> {
    /// For each warrior now in the file, what it becomes, or `None` to delete it.
    pub kept: Vec<Option<&'a Warrior>>,
    pub added: Vec<&'a Warrior>,
}

/// The text of `source`, which holds `warriors`, after `edits`.
pub(super) fn apply(
    source: &Source,
    warriors: &[Warrior],
    edits: &FileEdits,
) -> Result<String, Diagnostic> {
    if edits.added.is_empty() && warriors.iter().map(Some).eq(edits.kept.iter().copied()) {
        return Ok(source.text.clone());
    }
    let document = Document::new(source);
    let layout = Layout::of(&document, usize::MAX)?;
    let mut editor = Editor {
        text: &source.text,
        line_end: source.line_end(),
        splices: Vec::new(),
    };
    for ((&record, old), new) in layout.records().iter().zip(warriors).zip(&edits.kept) {
        match new {
            Some(new) if *new != old => editor.change(record, old, new),
            None if matches!(layout, Layout::List(..)) => editor.delete(record),
            _ => {}
        }
    }
    editor.add(&layout, edits);
    Ok(editor.finish())
}

/// Several files' warriors and comments as one list.
pub(super) fn joined(files: &[super::RosterFile]) -> Result<String, Diagnostic> {
    let mut joined = String::from("[\n");
    for source in files.iter().map(|file| &file.source) {
        let document = Document::new(source);
        let layout = Layout::of(&document, usize::MAX)?;
        let mut editor = Editor {
            text: &source.text,
            line_end: source.line_end(),
            splices: Vec::new(),
        };
        let start = match &layout {
            Layout::Blank => source.text.len(),
            Layout::Single(root) | Layout::List(root, _) => root.span().start,
        };
        editor.replace(0..start, "");
        if let Layout::List(list, _) = &layout {
            editor.replace(start..start + 1, "");
            editor.replace(list.span().end - 1..list.span().end, "");
        }
        if let Some(end) = layout
            .records()
            .last()
            .map(|last| last.span().end)
            .filter(|&end| editor.comma_after(end).is_none())
        {
            editor.insert(end, ",".into());
        }
        joined += &editor.finish().replace("\r\n", "\n").replace('\r', "\n");
        joined += "\n";
    }
    Ok(joined.trim_end().to_owned() + "\n]\n")
}

struct Editor<'a> {
    text: &'a str,
    line_end: &'static str,
    splices: Vec<(Range<usize>, String)>,
}

fn fields_of(record: Node<'_>) -> Vec<Pair<'_>> {
    match record.contents(0) {
        Contents::Fields(fields) => fields,
        _ => Vec::new(),
    }
}

impl<'a> Editor<'a> {
    fn change(&mut self, record: Node, old: &Warrior, new: &Warrior) {
        let fields = fields_of(record);
        let mut remaining = fields.clone();
        let mut additions = Vec::new();
        for field in Field::changed(old, new) {
            let written = fields
                .iter()
                .find(|(key, _)| Field::named(key.text) == Some(field));
            match (written, value_text(new, field), field) {
                (Some(&(_, value)), _, Field::Stat(stat)) => {
                    self.replace(value.span(), &number_like(value.text, new.stats.get(stat)))
                }
                (Some(&(_, value)), Some(text), _) => {
                    self.replace(value.optional().unwrap_or(value).span(), &text)
                }
                (Some(&(key, _)), None, _) => {
                    remaining.retain(|(other, _)| other.span() != key.span())
                }
                (None, text, _) => {
                    additions.extend(text.map(|text| format!("{}: {text}", field.name())))
                }
            }
        }
        let Some(&(last_key, last_value)) = remaining.last() else {
            return;
        };
        for (index, &(key, value)) in fields.iter().enumerate() {
            if remaining.iter().all(|(kept, _)| kept.span() != key.span()) {
                let ends_record = key.span().start > last_key.span().start;
                let previous = index
                    .checked_sub(1)
                    .filter(|_| ends_record)
                    .map(|previous| fields[previous].1.span().end);
                self.remove_field(key.span().start..value.span().end, previous);
            }
        }
        self.append(last_key.span().start..last_value.span().end, &additions);
    }

    /// Removes a field and one comma. `previous_end` is given when no field will follow.
    fn remove_field(&mut self, field: Range<usize>, previous_end: Option<usize>) {
        let with_comma = field.start
            ..self
                .comma_after(field.end)
                .map_or(field.end, |comma| comma + 1);
        let has_comment = |range: Range<usize>| comments(&self.text[range]).next().is_some();
        let range = match (self.whole_lines(with_comma.clone()), previous_end) {
            (Some(lines), _) if !has_comment(lines.clone()) => lines,
            (None, Some(previous))
                if self.indent_at(field.start).is_none() && !has_comment(previous..field.start) =>
            {
                previous..field.end
            }
            _ => with_comma.start..self.skip_blanks(with_comma.end),
        };
        self.replace(range, "");
    }

    fn delete(&mut self, record: Node) {
        let span = record.span();
        let with_comma = span.start
            ..self
                .comma_after(span.end)
                .map_or(span.end, |comma| comma + 1);
        // Comments above a warrior may head a whole section, so only those on its own lines go.
        let own_lines = self
            .whole_lines(with_comma.clone())
            .filter(|_| !self.text[span.end..with_comma.end].contains(['\n', '\r']));
        match own_lines {
            Some(lines) => self.splices.push((lines, String::new())),
            None => {
                self.splices.push((span.clone(), String::new()));
                self.replace(span.end..self.skip_blanks(with_comma.end), "");
            }
        }
    }

    fn add(&mut self, layout: &Layout, edits: &FileEdits) {
        let style = layout
            .records()
            .last()
            .map(|&model| self.style_of(model))
            .unwrap_or_default();
        let added: Vec<String> = edits
            .added
            .iter()
            .map(|warrior| style.render(warrior))
            .collect();
        let line_end = self.line_end;
        let lines = |indent: &str| -> String {
            added
                .iter()
                .map(|record| format!("{line_end}{indent}{record},"))
                .collect()
        };
        let last_kept = layout
            .records()
            .iter()
            .zip(&edits.kept)
            .rfind(|(_, kept)| kept.is_some());
        match (layout, last_kept) {
            (Layout::Single(record), None) => {
                let ending = if added.is_empty() { "" } else { line_end };
                self.splices
                    .push((record.span(), format!("[{}{ending}]", lines(""))));
            }
            _ if added.is_empty() => {}
            (Layout::Blank, _) => self.insert(
                self.text.len(),
                format!("{line_end}[{}{line_end}]{line_end}", lines(INDENT)),
            ),
            (Layout::Single(record), Some(_)) => {
                self.insert(record.span().start, format!("[{line_end}"));
                self.insert(record.span().end, format!(",{}{line_end}]", lines("")));
            }
            (Layout::List(..), Some((last, _))) => self.append(last.span(), &added),
            (Layout::List(list, records), None) => {
                let indent = records
                    .last()
                    .and_then(|last| self.indent_at(last.span().start))
                    .unwrap_or(INDENT);
                let close = list.span().end - 1;
                match self.indent_at(close) {
                    Some(own) => self.insert(
                        close - own.len(),
                        format!("{}{line_end}", &lines(indent)[line_end.len()..]),
                    ),
                    None => self.insert(close, lines(indent) + line_end),
                }
            }
        }
    }

    /// Adds items after the one at `last`: on lines of their own if it has one, else beside it.
    fn append(&mut self, last: Range<usize>, items: &[String]) {
        if items.is_empty() {
            return;
        }
        let Some(indent) = self.indent_at(last.start) else {
            return self.insert(last.end, format!(", {}", items.join(", ")));
        };
        let line_break = format!("{}{indent}", self.line_end);
        let lines = format!("{line_break}{}", items.join(&format!(",{line_break}")));
        let comma = self.comma_after(last.end);
        // After the rest of the line, so that a comment there stays with what it describes.
        match (
            self.line_tail(comma.map_or(last.end, |comma| comma + 1)),
            comma,
        ) {
            (Some(end), Some(_)) => self.insert(end, lines + ","),
            (Some(end), None) => {
                self.insert(last.end, ",".into());
                self.insert(end, lines);
            }
            (None, _) => self.insert(last.end, format!(",{lines}")),
        }
    }

    fn style_of(&self, model: Node) -> Style {
        let fields = fields_of(model);
        let keys = fields
            .iter()
            .filter_map(|(key, _)| Some((Field::named(key.text)?, key.text.to_owned())));
        let name: String = model
            .text
            .chars()
            .take_while(|&c| c.is_alphanumeric() || c == '_')
            .collect();
        let mut style = Style {
            opening: format!("{name}("),
            keys: keys.collect(),
            ..Style::default()
        };
        let line_break = |at: usize| {
            self.indent_at(at)
                .map(|indent| format!("{}{indent}", self.line_end))
        };
        if let [(first, _), (second, _), .., (_, last)] = fields[..] {
            style.opening += &line_break(first.span().start).unwrap_or_default();
            style.separator = format!(",{}", line_break(second.span().start).unwrap_or(" ".into()));
            if let Some(line_break) = line_break(model.span().end - 1) {
                style.closing = format!(
                    "{}{line_break})",
                    self.comma_after(last.span().end).map_or("", |_| ",")
                );
            }
        }
        style
    }

    /// The space before `at`, if nothing else stands before it on its line.
    fn indent_at(&self, at: usize) -> Option<&'a str> {
        let before = self.text[..at].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with(['\n', '\r'])).then(|| &self.text[before.len()..at])
    }

    fn skip_blanks(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start_matches([' ', '\t']).len()
    }

    /// The end of the line, if only space and comments stand between `at` and it.
    fn line_tail(&self, mut at: usize) -> Option<usize> {
        loop {
            at = self.skip_blanks(at);
            match comment_end(self.text, at) {
                Some(end) => at = end,
                None => return self.text[at..].starts_with(['\n', '\r']).then_some(at),
            }
        }
    }

    /// `range` widened to whole lines, if it shares them with nothing but comments after it.
    fn whole_lines(&self, range: Range<usize>) -> Option<Range<usize>> {
        let end = self.line_tail(range.end)?;
        let line_end = if self.text[end..].starts_with("\r\n") {
            2
        } else {
            1
        };
        Some(range.start - self.indent_at(range.start)?.len()..end + line_end)
    }

    fn comma_after(&self, at: usize) -> Option<usize> {
        Some(skip_trivia(self.text, at)).filter(|&next| self.text[next..].starts_with(','))
    }

    fn insert(&mut self, at: usize, text: String) {
        self.splices.push((at..at, text));
    }

    /// Replaces `range` but for the comments in it.
    fn replace(&mut self, range: Range<usize>, text: &str) {
        let close = |comment: &str| {
            format!(
                "{comment}{}",
                if comment.starts_with("//") {
                    self.line_end
                } else {
                    " "
                }
            )
        };
        let kept: String = comments(&self.text[range.clone()]).map(close).collect();
        self.splices.push((range, kept + text));
    }

    fn finish(mut self) -> String {
        self.splices
            .sort_by_key(|(range, _)| (range.start, range.end));
        let mut text = String::with_capacity(self.text.len());
        let mut copied = 0;
        for (range, replacement) in &self.splices {
            // Two removals may both claim the comma between them.
            text.push_str(&self.text[copied..range.start.max(copied)]);
            text.push_str(replacement);
            copied = copied.max(range.end);
        }
        text + &self.text[copied..]
    }
}
