//! Finds a table's delimiter and its header row, and reads the rows below it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use tiltyard_util::wording::listed;

use super::cells::{Row, cell_text, rows};
use super::{Key, Kind, Records};
use crate::quoted;
use crate::spelling::{has_same_letters, is_spelled};

/// How many rows are searched for the header, since titles and notes may come before it.
const HEADER_SEARCH: usize = 200;
/// The fewest columns that a roster needs: name, health and offense.
const FEWEST_COLUMNS: usize = 3;

#[derive(Clone, Debug)]
pub struct Header {
    pub delimiter: char,
    /// The header's row number, as a spreadsheet shows it.
    pub row: usize,
    pub span: Range<usize>,
    pub titles: Vec<String>,
    /// The name of each column: its title, or a number such as `#3` if the title is empty or repeated.
    labels: Vec<String>,
}

impl Header {
    /// Picks the row that `score` rates highest as the header. If every score is 0, picks the widest row.
    pub fn find_in(
        text: &str,
        delimiters: &[char],
        score: impl Fn(&[String]) -> usize,
    ) -> Option<Self> {
        let filled = |titles: &[String]| titles.iter().filter(|title| !title.is_empty()).count();
        // Excel treats a first line such as `sep=;` as an instruction, and starts numbering rows after it.
        let announced = announced_delimiter(text);
        let first_number = usize::from(announced.is_none());
        let candidates = announced.iter().chain(delimiters).flat_map(|&delimiter| {
            let numbered = rows(text, 0, delimiter)
                .take(HEADER_SEARCH)
                .zip(first_number..);
            numbered.map(move |(row, number)| Self {
                delimiter,
                row: number,
                titles: texts(text, &row).collect(),
                span: row.span,
                labels: Vec::new(),
            })
        });
        let mut best = candidates.min_by_key(|header| {
            let score = score(&header.titles);
            let filled = filled(&header.titles);
            let width = if score == 0 { filled } else { 0 };
            (
                filled < FEWEST_COLUMNS,
                Reverse(score),
                Reverse(width),
                header.row,
            )
        })?;
        best.labels = labels(&best.titles);
        (filled(&best.titles) > 1).then_some(best)
    }

    pub fn label(&self, column: usize) -> Option<&str> {
        self.labels.get(column).map(String::as_str)
    }

    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The index of the column named `wanted`, ignoring case and punctuation if there is no exact match.
    pub fn find(&self, wanted: &str) -> Option<usize> {
        self.titled(wanted).or_else(|| {
            let mut titles = self.titles.iter();
            titles.position(|title| has_same_letters(title, wanted))
        })
    }

    /// Like [`find`](Self::find), but strict enough that a formula is not mistaken for a title.
    pub fn titled(&self, wanted: &str) -> Option<usize> {
        let wanted = wanted.trim();
        let exact = self.titles.iter().position(|title| title == wanted);
        let loose = || {
            self.titles
                .iter()
                .position(|title| is_spelled(title, &[wanted]))
        };
        let by_number = || {
            let number: usize = wanted.strip_prefix('#')?.parse().ok()?;
            number
                .checked_sub(1)
                .filter(|&column| column < self.titles.len())
        };
        exact.or_else(loose).or_else(by_number)
    }

    pub fn title_list(&self) -> String {
        let titles = self.titles.iter().filter(|title| !title.is_empty());
        format!(
            "the headers are {}",
            listed(titles.map(|title| quoted(title)), 30)
        )
    }

    /// Whether there are more than `most` non-empty rows below the header.
    pub fn has_more_rows_than(&self, text: &str, most: usize) -> bool {
        let is_filled = |row: &Row| row.cells.iter().any(|cell| !cell.is_empty());
        // Counting line ends is far quicker, and nearly always enough.
        let line_ends = text
            .bytes()
            .filter(|byte| matches!(byte, b'\n' | b'\r'))
            .count();
        line_ends > most
            && rows(text, self.span.end, self.delimiter)
                .filter(is_filled)
                .nth(most)
                .is_some()
    }

    /// Parses the non-empty rows below the header into a list, each row a map of its non-empty cells.
    pub fn rows_below(&self, text: &str) -> Records {
        let mut records = Records::default();
        let list = records.push(Kind::List, Key::None, self.span.end..text.len());
        let numbered = rows(text, self.span.start, self.delimiter).zip(self.row as u32..);
        for (row, number) in numbered.skip(1) {
            let is_filled = |cell: &Range<usize>| !cell_text(&text[cell.clone()]).is_empty();
            let repeats_header = row.cells.len() == self.titles.len()
                && texts(text, &row)
                    .zip(&self.titles)
                    .all(|(cell, title)| cell == *title);
            if repeats_header || !row.cells.iter().any(is_filled) {
                continue;
            }
            let index = records.push(Kind::Map, Key::Row(number), row.span.clone());
            for (cell, column) in row.cells.into_iter().zip(0..) {
                if is_filled(&cell) {
                    records.push(Kind::Text, Key::Column(column), cell);
                }
            }
            records.close(index, row.span.end);
        }
        records.close(list, text.len());
        records
    }
}

fn announced_delimiter(text: &str) -> Option<char> {
    let line = text.split(['\r', '\n']).next().unwrap_or_default();
    line.trim_matches('"').strip_prefix("sep=")?.parse().ok()
}

fn texts(text: &str, row: &Row) -> impl Iterator<Item = String> {
    row.cells
        .iter()
        .map(|cell| cell_text(&text[cell.clone()]).into_owned())
}

fn labels(titles: &[String]) -> Vec<String> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for title in titles {
        *uses.entry(title.to_ascii_lowercase()).or_default() += 1;
    }
    let label = |(column, title): (usize, &String)| {
        if title.is_empty() || uses[&title.to_ascii_lowercase()] > 1 {
            format!("#{}", column + 1)
        } else {
            title.clone()
        }
    };
    titles.iter().enumerate().map(label).collect()
}
