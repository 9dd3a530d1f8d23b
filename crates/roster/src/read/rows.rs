//! Table-specific reading: the header, and rows of types, dividers and totals.

use tiltyard_combat::Stat;
use tiltyard_files::quoted;
use tiltyard_files::spelling::words;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::cells::looks_commented_out;
use tiltyard_files::tree::{Header, Node};
use tiltyard_util::ValueError;
use tiltyard_util::wording::listed;

use super::comments::{Comments, is_export};
use super::entries::FileReader;
use super::open::Opened;
use crate::Field;
use crate::amount::amount;
use crate::find::{Columns, FieldMatches, Locator, is_words};

const TOTALS: [&str; 7] = [
    "total",
    "totals",
    "sum",
    "subtotal",
    "summe",
    "gesamt",
    "итого",
];
const AVERAGES: [&str; 8] = [
    "average",
    "averages",
    "avg",
    "mean",
    "median",
    "durchschnitt",
    "mittelwert",
    "среднее",
];
/// Words that may accompany a total or average label, as in `Grand total`.
const FILLERS: [&str; 5] = ["grand", "overall", "all", "of", "units"];
const MOST_SUMMARIES: usize = 4;

impl<'a> FileReader<'_, '_, 'a> {
    /// Assigns a column to each field. Returns whether the table has all the columns it needs.
    pub(super) fn take_columns(&mut self, locator: &Locator) -> bool {
        let (Some(columns), Some(header)) = (&locator.columns, &self.file.tree.header) else {
            return true;
        };
        self.style.marks = columns.marks;
        let has_own_titles = header
            .titles
            .iter()
            .any(|title| !title.is_empty() && Field::named(title).is_none());
        // Cells beyond the header count as the game's, since a new column would overwrite them.
        let rows = self.file.tree.root().into_iter().flat_map(Node::children);
        let mut columns_filled = rows.filter_map(|row| row.children().last()?.column());
        self.style.has_own_fields =
            has_own_titles || columns_filled.any(|column| column >= header.titles.len());
        let mut is_complete = true;
        for field in Field::ALL {
            let used = columns.used_for(field, header, &self.file.choices);
            self.style.columns[field] = used.first().copied();
            if self.file.choices.of(field).is_none() {
                is_complete &= self.check_column(field, columns, header);
            }
        }
        is_complete
    }

    /// Reports problems with the column found for `field`. Returns false if a needed column is missing.
    fn check_column(&mut self, field: Field, columns: &Columns, header: &Header) -> bool {
        let tree = &self.file.tree;
        let name = field.name();
        let row = header.row;
        let label = |column: usize| header.label(column).unwrap_or_default();
        let typo = columns.best.typo(field).map(|column| quoted(label(column)));
        let best = columns.best.hit(field).map(|hit| hit.place);
        match (best, typo) {
            (None, Some(typo)) if !field.is_required() => {
                let cause = format!("the column {typo} is kept, but has no effect");
                self.reader
                    .warn_of_typo(field, |help| tree.problem(cause, help));
            }
            (None, None) if !field.is_required() || field == Field::DEFENSE => {}
            (None, typo) => {
                let choices = self.reader.survey.ask(field, None);
                let help = typo.map_or(choices, |typo| {
                    format!("{typo} is not a known header: did you mean `{name}`?")
                });
                self.reader
                    .errors
                    .add(|| tree.problem(format!("row {row}: no column holds the {name}"), help));
                return false;
            }
            (Some(best), _)
                if field.is_required()
                    && let Some(rival) = columns.best.rival(field) =>
            {
                let choices = listed([best, rival].map(|column| quoted(label(column))), 2);
                let cause = format!("row {row}: the {name} could be any of {choices}");
                let help = self.reader.survey.ask(
                    field,
                    (field == Field::Name).then(|| label(best).to_owned()),
                );
                self.reader.errors.add(|| tree.problem(cause, help));
            }
            _ => {}
        }
        if let Some(column) = best {
            self.reader
                .survey
                .used
                .insert(field, label(column).to_owned());
        }
        true
    }

    /// Checks that a row's cells line up with the header. Always true outside a table.
    pub(super) fn check_row(&mut self, row: Node) -> bool {
        let Some(header) = &row.tree.header else {
            return true;
        };
        let width = header.titles.len();
        let last = row.children().last().and_then(Node::column).unwrap_or(0);
        if header.delimiter == ',' && last >= width {
            let cause = format!("it has {} cells, but the header has {width}", last + 1);
            self.refuse(
                row,
                ValueError::new(cause, "put cells that hold a comma in double quotes"),
            );
            return false;
        }
        if row.children().any(|cell| self.swallows_a_row(cell, header)) {
            let cause = "a quoted cell runs over lines that look like rows";
            self.refuse(
                row,
                ValueError::new(
                    cause,
                    "remove the stray quote, or put that text on one line",
                ),
            );
            return false;
        }
        if is_export(header) && looks_commented_out(row.raw()) {
            let cause =
                "it looks commented out, but a table with Tiltyard's own header keeps every row";
            self.reader
                .warnings
                .add(|| row.problem(cause, "to leave it out, delete the row or empty its stats"));
        }
        true
    }

    /// Detects a stray quote: a later line of the cell is as wide as a row, with a number in the health column.
    fn swallows_a_row(&self, cell: Node, header: &Header) -> bool {
        let health_column = self.style.columns[Field::HEALTH].unwrap_or(0);
        cell.raw().lines().skip(1).any(|line| {
            let cells: Vec<&str> = line.split(header.delimiter).collect();
            cells.len() >= header.titles.len()
                && cells[health_column]
                    .trim()
                    .starts_with(|c: char| c.is_ascii_digit())
        })
    }
}

/// Describes a row that is not a warrior: all its stats are text (types, a second header) or 0 (a divider).
pub(super) fn kind_of_filler(
    field_matches: &FieldMatches,
    file: &Opened,
    marks: DecimalMarks,
) -> Option<&'static str> {
    file.tree.header.as_ref()?;
    field_matches
        .hit(Field::HEALTH)
        .filter(|hit| hit.place != field_matches.lineage.entry)?;
    let mut cells = Stat::ALL
        .into_iter()
        .filter_map(|stat| Some(field_matches.hit(Field::Stat(stat))?.place));
    if cells.clone().all(is_words) {
        return Some("words for stats");
    }
    let is_zero = |cell: Node| amount(cell, marks).is_some_and(|amount| amount.value() == 0.0);
    cells.all(is_zero).then_some("a divider")
}

/// A row's stats, where it has them.
type Figures = [Option<f64>; 3];

/// The table's trailing rows that total or average those above, each labelled with which it is.
pub(super) fn closing_summaries<'a>(
    file: &'a Opened,
    locator: &mut Locator<'a>,
    comments: Comments,
) -> Vec<(Node<'a>, &'static str)> {
    let Some(marks) = locator.columns.as_ref().map(|columns| columns.marks) else {
        return Vec::new();
    };
    let mut rows: Vec<(Node, Figures)> = Vec::new();
    for row in file.entries().filter(|&row| !comments.includes(row)) {
        let field_matches = locator.look_at(row);
        let figure =
            |stat| Some(amount(field_matches.hit(Field::Stat(stat))?.place, marks)?.value());
        let figures = Stat::ALL.map(figure);
        if figures.iter().flatten().any(|&figure| figure != 0.0) {
            rows.push((row, figures));
        }
    }
    // Try the longest run first, since each summary is checked against all the rows above the run.
    for count in (1..=MOST_SUMMARIES.min(rows.len().saturating_sub(1))).rev() {
        let (above, closing) = rows.split_at(rows.len() - count);
        let mut summary = |&(row, figures): &(Node<'a>, Figures)| {
            let name = locator
                .look_at(row)
                .hit(Field::Name)
                .and_then(|hit| hit.place.text());
            let first_cell = row
                .children()
                .next()
                .filter(|&cell| is_words(cell))
                .and_then(Node::text);
            Some((
                row,
                kind_of_summary(&name.or(first_cell).unwrap_or_default(), figures, above)?,
            ))
        };
        if let Some(summaries) = closing.iter().map(&mut summary).collect() {
            return summaries;
        }
    }
    Vec::new()
}

/// Classifies a row as totals or averages. One named just `Total` may be stale, so it need not add up exactly.
fn kind_of_summary(
    name: &str,
    figures: Figures,
    above: &[(Node, Figures)],
) -> Option<&'static str> {
    let words = words(name);
    let is_just = |labels: &[&str]| {
        let mut rest = words
            .iter()
            .filter(|word| !FILLERS.contains(&word.as_str()))
            .peekable();
        rest.peek().is_some() && rest.all(|word| labels.contains(&word.as_str()))
    };
    let mentions = |labels: &[&str]| {
        name.is_empty()
            || labels
                .iter()
                .any(|label| name.to_lowercase().contains(label))
    };
    if !mentions(&TOTALS) && !mentions(&AVERAGES) {
        return None;
    }
    let column = |stat: usize| above.iter().filter_map(move |(_, figures)| figures[stat]);
    let given = || (0..figures.len()).filter_map(|stat| Some((stat, figures[stat]?)));
    let is_sum = |(stat, figure): (usize, f64)| (column(stat).sum::<f64>() - figure).abs() < 0.01;
    let is_mean = |(stat, figure): (usize, f64)| {
        (column(stat).sum::<f64>() / column(stat).count() as f64 - figure).abs() < 1.0
    };
    // Rows may have been added since the total was calculated.
    let is_sum_so_far = |(stat, figure): (usize, f64)| {
        let mut sum = 0.0;
        column(stat).enumerate().any(|(row, value)| {
            sum += value;
            row > 0 && (sum - figure).abs() < 0.01
        })
    };
    let tops_all = |(stat, figure): (usize, f64)| column(stat).all(|other| other <= figure);
    let is_amid = |(stat, figure): (usize, f64)| {
        column(stat).any(|other| other <= figure) && column(stat).any(|other| other >= figure)
    };
    let is_any = |holds: &dyn Fn((usize, f64)) -> bool| {
        given().any(|figure| figure.1 != 0.0 && holds(figure))
    };
    let is_several = above.len() > 1;
    let is_unnamed = name.is_empty() && is_several;
    let adds_up = mentions(&TOTALS) && is_several && given().all(is_sum);
    if adds_up || (is_just(&TOTALS) && is_any(&tops_all)) || (is_unnamed && is_any(&is_sum_so_far))
    {
        return Some("totals");
    }
    let is_like_average =
        is_any(&is_amid) || is_any(&|(_, figure)| figure.fract() != 0.0) || !is_several;
    ((is_just(&AVERAGES) && is_like_average) || (is_unnamed && given().all(is_mean)))
        .then_some("averages")
}
