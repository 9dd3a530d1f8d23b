//! Which of a table's columns holds each field.

use std::collections::HashMap;

use tiltyard_combat::Stat;
use tiltyard_files::spelling::is_spelled;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::table::faults::number_fault;
use tiltyard_files::tree::{Header, Node, Tree};

use super::field_matches::{Candidate, FieldMatches, Ranking};
use super::finder::opens_with_digit;
use super::vocabulary::{Fit, Key};
use super::{Choices, title_of};
use crate::amount::{amount, is_blank};
use crate::field::ByField;
use crate::lineage::Lineage;
use crate::{Field, Mapping};

pub(crate) struct Columns {
    pub best: Ranking<usize>,
    pub marks: DecimalMarks,
}

impl Columns {
    /// Matches columns to fields. Returns `None` if the file is not a table.
    pub fn of(tree: &Tree, choices: &Choices) -> Option<Self> {
        let header = tree.header.as_ref()?;
        let rows = tree.root()?;
        let holds_words = holds_only_words(rows, header.titles.len());
        let mut candidates = Vec::new();
        for (column, title) in header.titles.iter().enumerate() {
            let key = Key::of_column(title);
            let Some((field, mut fit)) = key.meaning.or(key.hint) else {
                continue;
            };
            if fit == Fit::Id && !holds_words[column] {
                fit = Fit::NumericId;
            }
            let is_usable = !(matches!(field, Field::Stat(_)) && holds_words[column]);
            // Under a Tiltyard name, a text column is kept so that it is reported, unless it lists armour types.
            if is_usable || (key.own_field.is_some() && !key.is_armor) {
                candidates.push(Candidate {
                    key,
                    is_usable,
                    ..Candidate::direct(column, field, fit)
                });
            }
        }
        let mut columns = Self {
            best: Ranking::new(candidates, &Stat::ALL.map(Field::Stat)),
            marks: DecimalMarks::default(),
        };
        columns.marks = columns.decimal_marks(header, rows, choices);
        Some(columns)
    }

    /// The columns that `field` is read from.
    pub fn used_for(&self, field: Field, header: &Header, choices: &Choices) -> Vec<usize> {
        match choices.of(field) {
            Some(choice) => {
                let titles = choice.paths().into_iter().map(title_of);
                titles.filter_map(|title| header.find(&title)).collect()
            }
            None => self.best.hit(field).iter().map(|hit| hit.place).collect(),
        }
    }

    /// Infers the decimal mark from the stat columns, then from unused columns, then from the delimiter.
    fn decimal_marks(&self, header: &Header, rows: Node, choices: &Choices) -> DecimalMarks {
        let mut field_of = HashMap::new();
        for field in Field::ALL {
            for column in self.used_for(field, header, choices) {
                field_of.insert(Some(column), field);
            }
        }
        let mut in_stats = DecimalMarks::default();
        let mut elsewhere = DecimalMarks::default();
        let cells = rows.children().flat_map(Node::children);
        for cell in cells.filter(|cell| cell.raw().contains(['.', ','])) {
            let text = cell.text().unwrap_or_default();
            match field_of.get(&cell.column()) {
                Some(Field::Stat(_)) => text
                    .split('/')
                    .for_each(|part| in_stats.observe(part.trim())),
                Some(_) => {}
                None => elsewhere.observe(&text),
            }
        }
        let usual = DecimalMarks::usual_with(header.delimiter);
        in_stats.or(elsewhere).or(usual)
    }

    pub fn look_at<'a>(&self, row: Node<'a>) -> FieldMatches<'a> {
        let cell = |column: usize| row.children().find(|cell| cell.column() == Some(column));
        let candidate = |field| {
            let column = self.best.hit(field)?;
            let is_stat = matches!(field, Field::Stat(_));
            let cell = cell(column.place).filter(|&cell| !(is_stat && is_blank(cell)))?;
            Some(Candidate {
                is_usable: !(is_stat && is_words(cell)),
                ..Candidate::direct(cell, field, column.fit)
            })
        };
        FieldMatches {
            lineage: Lineage::alone(row),
            best: Ranking(Field::ALL.into_iter().filter_map(candidate).collect()),
            current_health: self.best.current_health().and_then(cell),
            has_own_fields: false,
        }
    }
}

/// Whether a cell holds text that does not resemble a number.
pub(crate) fn is_words(cell: Node) -> bool {
    let text = cell.text().unwrap_or_default();
    !opens_with_digit(&text)
        && number_fault(&text).is_none()
        && amount(cell, DecimalMarks::default()).is_none()
}

/// For each column, whether it has values and none of them resembles a number.
fn holds_only_words(rows: Node, width: usize) -> Vec<bool> {
    let mut only_words = vec![None; width];
    let cells = rows.children().flat_map(Node::children);
    for cell in cells.filter(|&cell| !is_blank(cell)) {
        if let Some(verdict) = cell.column().and_then(|column| only_words.get_mut(column)) {
            *verdict = Some(*verdict != Some(false) && is_words(cell));
        }
    }
    let verdicts = only_words.into_iter();
    verdicts.map(Option::unwrap_or_default).collect()
}

/// Scores a row as a header: 2 for each required field that it names exactly, and 1 for a looser match.
pub(crate) fn header_score(titles: &[String], mapping: &Mapping) -> usize {
    let mut scores = ByField::<usize>::default();
    let is_short_text = |title: &&String| title.len() < 100 && title.contains(char::is_alphabetic);
    for title in titles.iter().filter(is_short_text) {
        let key = Key::of_column(title);
        if let Some((field, fit)) = key.meaning.or(key.hint) {
            let is_exact = key.own_field.is_some() || fit == Fit::OwnersName;
            scores[field] = scores[field].max(1 + usize::from(is_exact));
        }
    }
    for (&field, source) in &mapping.fields {
        let names = source.split(|c: char| !(c.is_alphanumeric() || c == '_'));
        let wanted: Vec<&str> = source.split('+').chain(names).chain([&**source]).collect();
        let mut titles = titles.iter().filter(is_short_text);
        if titles.any(|title| is_spelled(title, &wanted)) {
            scores[field] = 2;
        }
    }
    Field::REQUIRED.into_iter().map(|field| scores[field]).sum()
}
