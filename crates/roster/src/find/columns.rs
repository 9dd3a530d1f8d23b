//! Which of a table's columns holds each field.

use tiltyard_combat::Stat;
use tiltyard_files::spelling::is_spelled;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::table::faults::number_fault;
use tiltyard_files::tree::{Node, Tree};

use super::Choices;
use super::field_matches::{FieldMatch, FieldMatches};
use super::vocabulary::{Fit, Likeness, column_meaning, likeness, typo_for};
use crate::amount::{amount, is_blank_cell};
use crate::field::ByField;
use crate::{Field, Mapping};

#[derive(Debug, Default)]
pub(crate) struct Columns {
    /// For each field, the columns tied for the best fit. The first is the one read.
    pub best: ByField<Vec<(usize, Fit)>>,
    /// For each field, a column whose title looks like a misspelling of it.
    pub typos: ByField<Option<usize>>,
    /// The best health column that is not a maximum.
    lesser_health: Option<(usize, Fit)>,
    pub marks: DecimalMarks,
}

impl Columns {
    /// Matches columns to fields. Returns `None` if the file is not a table.
    pub fn of(tree: &Tree, choices: &Choices) -> Option<Self> {
        let header = tree.header.as_ref()?;
        let rows = tree.root()?;
        let holds_words = holds_only_words(rows, header.titles.len());
        let mut candidates = ByField::<Vec<(bool, Fit, usize)>>::default();
        let mut columns = Self::default();
        for (column, title) in header.titles.iter().enumerate() {
            match column_meaning(title) {
                Some((field @ Field::Stat(_), fit)) if holds_words[column] => {
                    // Under a Tiltyard name, keep a text column so that it is reported, unless it lists armour types.
                    if Field::named(title).is_some() && !is_spelled(title, &["armor", "armour"]) {
                        candidates[field].push((true, fit, column));
                    }
                }
                Some((Field::Name, Fit::Id)) if !holds_words[column] => {
                    candidates[Field::Name].push((false, Fit::NumericId, column));
                }
                Some((field, fit)) => candidates[field].push((false, fit, column)),
                None => {
                    if let Some(field) = typo_for(title) {
                        columns.typos[field].get_or_insert(column);
                    }
                }
            }
        }
        let own_column = |field: Field| {
            header
                .titles
                .iter()
                .position(|title| is_spelled(title, &[field.name()]))
        };
        let has_own_stats = Stat::ALL
            .into_iter()
            .all(|stat| own_column(Field::Stat(stat)).is_some());
        for field in Field::ALL {
            if has_own_stats && field.is_required() {
                candidates[field].retain(|&(_, fit, column)| {
                    fit != Fit::Named || is_spelled(&header.titles[column], &[field.name()])
                });
            }
            candidates[field].sort();
            let equals =
                candidates[field].chunk_by(|one, other| (one.0, one.1) == (other.0, other.1));
            let best = equals.take(1).flatten();
            columns.best[field] = best.map(|&(_, fit, column)| (column, fit)).collect();
        }
        let mut lesser = candidates[Field::HEALTH]
            .iter()
            .filter(|(_, fit, _)| *fit != Fit::Maximum);
        columns.lesser_health = lesser
            .next()
            .map(|&(_, fit, column)| (column, fit))
            .filter(|_| columns.is_health_a_maximum());
        columns.marks = columns.decimal_marks(tree, rows, choices);
        Some(columns)
    }

    fn is_health_a_maximum(&self) -> bool {
        self.best[Field::HEALTH]
            .first()
            .is_some_and(|(_, fit)| *fit == Fit::Maximum)
    }

    /// The columns that `field` is read from.
    pub fn used_for(&self, field: Field, tree: &Tree, choices: &Choices) -> Vec<usize> {
        match (choices.of(field), &tree.header) {
            (Some(choice), Some(header)) => choice.columns(header),
            _ => self.best[field]
                .iter()
                .take(1)
                .map(|&(column, _)| column)
                .collect(),
        }
    }

    /// Infers the decimal mark from the stat columns, then from unused columns, then from the delimiter.
    fn decimal_marks(&self, tree: &Tree, rows: Node, choices: &Choices) -> DecimalMarks {
        let mut field_of = std::collections::HashMap::new();
        for field in Field::ALL {
            field_of.extend(
                self.used_for(field, tree, choices)
                    .into_iter()
                    .map(|column| (column, field)),
            );
        }
        let mut in_stats = DecimalMarks::default();
        let mut elsewhere = DecimalMarks::default();
        let cells = rows.children().flat_map(Node::children);
        for cell in cells.filter(|cell| cell.raw().contains(['.', ','])) {
            let text = cell.text().unwrap_or_default();
            match cell.column().and_then(|column| field_of.get(&column)) {
                Some(Field::Stat(_)) => {
                    for part in text.split('/') {
                        in_stats.observe(part.trim());
                    }
                }
                Some(_) => {}
                None => elsewhere.observe(&text),
            }
        }
        let delimiter = tree.header.as_ref().map_or(',', |header| header.delimiter);
        in_stats
            .or(elsewhere)
            .or(DecimalMarks::usual_with(delimiter))
    }

    pub fn look_at<'a>(&self, row: Node<'a>) -> FieldMatches<'a> {
        let mut field_matches = FieldMatches::new(row);
        let cell = |column: usize| row.children().find(|cell| cell.column() == Some(column));
        let lesser = self.lesser_health.map(|lesser| (Field::HEALTH, lesser));
        let best = Field::ALL
            .into_iter()
            .filter_map(|field| Some((field, *self.best[field].first()?)));
        for (field, (column, fit)) in best.chain(lesser) {
            let is_filled = |cell: &Node| !matches!(field, Field::Stat(_)) || !is_blank_cell(*cell);
            // A row with an empty maximum has no health, even if it has a current health.
            let stands_alone = Some((field, (column, fit))) == lesser && !field_matches.has(field);
            if !stands_alone && let Some(cell) = cell(column).filter(is_filled) {
                let is_usable = !matches!(field, Field::Stat(_)) || !is_words(cell);
                field_matches.offer(
                    field,
                    FieldMatch {
                        is_usable,
                        ..FieldMatch::direct(cell, fit)
                    },
                );
            }
        }
        field_matches
    }
}

/// Whether a cell holds text that does not resemble a number.
pub(crate) fn is_words(cell: Node) -> bool {
    let text = cell.text().unwrap_or_default();
    let opens_with_digit = text.starts_with(|c: char| c.is_ascii_digit());
    !opens_with_digit
        && number_fault(&text).is_none()
        && amount(cell, DecimalMarks::default()).is_none()
}

/// For each column, whether it has values and none of them resembles a number.
fn holds_only_words(rows: Node, width: usize) -> Vec<bool> {
    let mut has_cells = vec![false; width];
    let mut has_numbers = vec![false; width];
    for cell in rows.children().flat_map(Node::children) {
        let Some(column) = cell
            .column()
            .filter(|&column| column < width && !has_numbers[column])
        else {
            continue;
        };
        has_cells[column] |= !is_blank_cell(cell);
        has_numbers[column] = !is_words(cell);
    }
    has_cells
        .into_iter()
        .zip(has_numbers)
        .map(|(has_cells, has_numbers)| has_cells && !has_numbers)
        .collect()
}

/// Scores a row as a header: 2 for each required field that it names exactly, and 1 for a looser match.
pub(crate) fn header_score(titles: &[String], mapping: &Mapping) -> usize {
    let mut scores = ByField::<usize>::default();
    let is_short_text = |title: &&String| title.len() < 100 && title.contains(char::is_alphabetic);
    for title in titles.iter().filter(is_short_text) {
        let akin = Stat::ALL
            .into_iter()
            .find(|&stat| likeness(title, stat) > Likeness::None);
        let field = column_meaning(title)
            .map(|(field, _)| field)
            .or(akin.map(Field::Stat));
        if let Some(field) = field {
            let is_exact = Field::named(title).is_some()
                || column_meaning(title) == Some((Field::Name, Fit::OwnersName));
            scores[field] = scores[field].max(1 + usize::from(is_exact));
        }
    }
    for (&field, source) in &mapping.fields {
        let is_operator = |c: char| !(c.is_alphanumeric() || c == '_');
        let wanted = source
            .split('+')
            .chain(source.split(is_operator))
            .chain([source.as_str()]);
        let mut wanted = wanted.filter(|wanted| wanted.contains(char::is_alphabetic));
        if wanted.any(|wanted| titles.iter().any(|title| is_spelled(title, &[wanted]))) {
            scores[field] = 2;
        }
    }
    Field::REQUIRED.into_iter().map(|field| scores[field]).sum()
}
