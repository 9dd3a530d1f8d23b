//! Finds a table's delimiter, its header row, and the column for each field.

use std::cmp::Reverse;

use super::ImportOptions;
use super::cells::{Row, rows};
use crate::combat::Stat;
use crate::files::field::is_spelled;
use crate::files::{Diagnostic, Field, Source, quoted};
use crate::wording::{listed, near_miss};

/// Rows searched for the header, which titles and notes may stand above.
const HEADER_SEARCH: usize = 200;

/// A table whose header row is known.
pub(crate) struct Table<'a> {
    pub(super) source: &'a Source,
    pub(super) delimiter: char,
    /// As a spreadsheet numbers it.
    pub(super) header_row: usize,
    pub headers: Vec<String>,
}

/// How well a header names a field. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// `Max HP`, which beats the current health beside it.
    Maximum,
    OwnName,
    Alias,
    /// One word of several, as in `Base Attack`.
    Partial,
}

fn fit(header: &str, field: Field) -> Option<Fit> {
    let spellings = field.spellings();
    if field == Field::Stat(Stat::Health)
        && is_spelled(
            header,
            &["max_hp", "max_health", "max_hit_points", "hp_max"],
        )
    {
        return Some(Fit::Maximum);
    }
    if is_spelled(header, &spellings[..1]) {
        return Some(Fit::OwnName);
    }
    if is_spelled(header, spellings)
        || (field == Field::Name
            && is_spelled(header, &["unit", "warrior", "unit_name", "warrior_name"]))
    {
        return Some(Fit::Alias);
    }
    let words: Vec<&str> = header
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(8)
        .collect();
    let mut runs = words.windows(1).chain(words.windows(2));
    (field.is_required() && runs.any(|run| is_spelled(&run.concat(), spellings)))
        .then_some(Fit::Partial)
}

impl<'a> Table<'a> {
    pub fn new(source: &'a Source, options: &ImportOptions) -> Result<Self, Diagnostic> {
        let candidates = [',', ';', '\t'].into_iter().flat_map(|delimiter| {
            let numbered = rows(&source.text, delimiter).take(HEADER_SEARCH).zip(1..);
            numbered.map(move |(row, number)| (delimiter, number, row))
        });
        // With no known header at all, the widest row is the one to offer columns from.
        let best = candidates.min_by_key(|(_, number, row)| {
            let score = header_score(row, options);
            let filled = row.iter().filter(|cell| !cell.is_empty()).count();
            (
                filled < 4,
                Reverse(score),
                Reverse(if score == 0 { filled } else { 0 }),
                *number,
            )
        });
        match best {
            Some((delimiter, header_row, row))
                if row.iter().filter(|cell| !cell.is_empty()).count() > 1 =>
            {
                Ok(Self {
                    source,
                    delimiter,
                    header_row,
                    headers: row.into_iter().map(Into::into).collect(),
                })
            }
            _ => Err(Diagnostic::new(
                source.path.display(),
                "this is not a table: no row has cells split by commas, semicolons or tabs",
                "save the sheet as CSV, with a header row such as Name,Health,Defense,Offense",
            )),
        }
    }

    /// The columns that name `field` best, and how well.
    pub(super) fn best_columns(&self, field: Field) -> Option<(Fit, Vec<usize>)> {
        let fits: Vec<_> = self
            .headers
            .iter()
            .map(|header| fit(header, field))
            .collect();
        let best = *fits.iter().flatten().min()?;
        Some((
            best,
            (0..fits.len())
                .filter(|&column| fits[column] == Some(best))
                .collect(),
        ))
    }

    /// How a user names a column: by its header, or as `#3` if that is empty or repeated.
    pub fn label(&self, column: usize) -> String {
        let header = &self.headers[column];
        let is_unique = self
            .headers
            .iter()
            .filter(|other| other.eq_ignore_ascii_case(header))
            .count()
            == 1;
        if is_unique && !header.is_empty() {
            header.clone()
        } else {
            format!("#{}", column + 1)
        }
    }

    /// The columns that the user means by `wanted`.
    pub(super) fn chosen_columns(&self, wanted: &str) -> Result<Vec<usize>, Diagnostic> {
        if let Some(column) = find_column(&self.headers, wanted) {
            return Ok(vec![column]);
        }
        let column = |part: &str| {
            find_column(&self.headers, part).ok_or_else(|| {
                let near = near_miss(part, self.headers.iter().map(String::as_str));
                let cure = near.map_or_else(
                    || self.header_list(),
                    |near| format!("did you mean {}?", quoted(near)),
                );
                self.problem(
                    format!(
                        "row {}: no column is headed {}",
                        self.header_row,
                        quoted(part)
                    ),
                    cure,
                )
            })
        };
        wanted.split('+').map(column).collect()
    }

    pub(super) fn header_list(&self) -> String {
        let headers = self.headers.iter().filter(|header| !header.is_empty());
        format!(
            "the headers are {}",
            listed(headers.map(|header| quoted(header)), 30)
        )
    }

    pub(super) fn problem(&self, cause: String, cure: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.source.path.display(), cause, cure)
    }

    /// The rows below the header that hold anything, each with its number.
    pub(super) fn body(&self) -> impl Iterator<Item = (usize, Row<'a>)> + '_ {
        let numbered = (1..)
            .zip(rows(&self.source.text, self.delimiter))
            .skip(self.header_row);
        numbered.filter(|(_, row)| row.iter().any(|cell| !cell.is_empty()) && *row != self.headers)
    }
}

fn find_column(headers: &[impl AsRef<str>], wanted: &str) -> Option<usize> {
    let wanted = wanted.trim();
    let find = |is_match: &dyn Fn(&str) -> bool| {
        headers.iter().position(|header| is_match(header.as_ref()))
    };
    let by_number = || {
        wanted
            .strip_prefix('#')?
            .parse::<usize>()
            .ok()?
            .checked_sub(1)
            .filter(|&column| column < headers.len())
    };
    find(&|header| header == wanted)
        .or_else(|| find(&|header| is_spelled(header, &[wanted])))
        .or_else(by_number)
}

fn header_score(row: &Row, options: &ImportOptions) -> usize {
    let score = |field: Field| {
        let chosen = options
            .columns
            .get(&field)
            .into_iter()
            .flat_map(|wanted| wanted.split('+').chain([wanted.as_str()]));
        if chosen
            .filter(|wanted| !wanted.starts_with('#'))
            .any(|wanted| find_column(row, wanted).is_some())
        {
            return 2;
        }
        row.iter()
            .filter_map(|cell| fit(cell, field))
            .min()
            .map_or(0, |best| if best == Fit::Partial { 1 } else { 2 })
    };
    Field::ALL
        .into_iter()
        .filter(|field| field.is_required())
        .map(score)
        .sum()
}
