//! A table's rows as warriors, with everything awkward reported at once.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::cells::Row;
use super::columns::Fit;
use super::export::unguarded;
use super::numbers::DecimalMarks;
use super::{ImportOptions, Table};
use crate::combat::{Band, Color, Name, Stat, Stats, Warrior};
use crate::files::number::{self, Fault};
use crate::files::roster::MOST_WARRIORS;
use crate::files::{Field, Report, quoted};
use crate::wording::{counted, listed};

/// Rows named in one message.
const ROWS_NAMED: usize = 20;

/// What came of reading a table. It stands only if `errors` is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Import {
    /// The rows that could be read.
    pub warriors: Vec<Warrior>,
    /// The columns that were used.
    pub columns: BTreeMap<Field, Vec<usize>>,
    pub errors: Report,
    pub warnings: Report,
    /// The options given, and those that would settle the errors that options can settle.
    pub settling: ImportOptions,
    /// Whether any error is left that needs the table mended or a column named.
    pub needs_mending: bool,
}

impl Table<'_> {
    pub fn import(&self, options: &ImportOptions) -> Import {
        let import = Import {
            settling: options.clone(),
            warnings: self.source.warnings(),
            ..Import::default()
        };
        let mut reader = Reader {
            table: self,
            options,
            import,
            marks: DecimalMarks::default(),
            awkward: Awkward::default(),
        };
        if reader.choose_columns() && reader.survey() {
            let mut warriors = self
                .body()
                .filter_map(|(number, row)| Some((number, reader.read_row(number, &row)?)))
                .collect();
            reader.leave_out_totals(&mut warriors);
            reader.settle_names(warriors);
            reader.report_awkward_rows();
        }
        reader.import
    }
}

/// The rows of each kind that one message covers.
#[derive(Default)]
struct Awkward {
    /// Each with the first such cell.
    in_parts: BTreeMap<Stat, (String, Vec<usize>)>,
    incomplete: Vec<String>,
    read_as_decimal: Vec<usize>,
}

struct Reader<'a> {
    table: &'a Table<'a>,
    options: &'a ImportOptions,
    import: Import,
    marks: DecimalMarks,
    awkward: Awkward,
}

fn rows_named(rows: &[usize]) -> String {
    listed(rows.iter().map(|row| format!("row {row}")), ROWS_NAMED)
}

impl Reader<'_> {
    fn refuse(&mut self, cause: String, cure: impl Into<String>) {
        self.import.errors.add(|| self.table.problem(cause, cure));
    }

    fn refuse_row(&mut self, row: usize, fault: Fault) {
        self.import.needs_mending = true;
        self.refuse(format!("row {row}: {}", fault.cause), fault.cure);
    }

    fn warn(&mut self, cause: String, cure: impl Into<String>) {
        self.import.warnings.add(|| self.table.problem(cause, cure));
    }

    /// Whether every required field has a column.
    fn choose_columns(&mut self) -> bool {
        for field in Field::ALL {
            let columns = match self.options.columns.get(&field) {
                Some(wanted) if wanted.is_empty() && !field.is_required() => None,
                Some(wanted) => self
                    .table
                    .chosen_columns(wanted)
                    .map_err(|error| self.import.errors.add(|| error))
                    .ok(),
                None => self.guess_column(field).map(|column| vec![column]),
            };
            self.import
                .columns
                .extend(columns.map(|columns| (field, columns)));
        }
        let lacks = |field: &Field| !self.import.columns.contains_key(field);
        let is_wanted = |field: &Field| {
            field.is_required()
                || self
                    .options
                    .columns
                    .get(field)
                    .is_some_and(|wanted| !wanted.is_empty())
        };
        self.import.needs_mending = Field::ALL
            .into_iter()
            .filter(is_wanted)
            .any(|field| lacks(&field));
        !self.import.needs_mending
    }

    fn guess_column(&mut self, field: Field) -> Option<usize> {
        let (table, name, row) = (self.table, field.name(), self.table.header_row);
        let Some((fit, columns)) = table.best_columns(field) else {
            if field.is_required() {
                self.import.settling.columns.insert(field, "HEADER".into());
                self.refuse(
                    format!("row {row}: no column holds the {name}"),
                    format!(
                        "choose one with --column {name}=HEADER; {}",
                        table.header_list()
                    ),
                );
            }
            return None;
        };
        let label = table.label(columns[0]);
        if columns.len() > 1 && field.is_required() {
            let choices = listed(
                columns
                    .iter()
                    .take(9)
                    .map(|&column| quoted(&table.label(column))),
                8,
            );
            self.refuse(
                format!("row {row}: the {name} could be any of {choices}"),
                format!("choose one with --column {name}=HEADER"),
            );
            self.import.settling.columns.insert(field, label);
        } else if fit == Fit::Partial {
            self.warn(
                format!("the {name} was taken from the column {}", quoted(&label)),
                format!("choose another with --column {name}=HEADER"),
            );
        }
        Some(columns[0])
    }

    /// A first pass for what only the whole table can tell. Whether it is within the limit.
    fn survey(&mut self) -> bool {
        let (mut in_stats, mut elsewhere) = (DecimalMarks::default(), DecimalMarks::default());
        let field_of: HashMap<usize, Field> = self
            .import
            .columns
            .iter()
            .flat_map(|(&field, columns)| columns.iter().map(move |&column| (column, field)))
            .collect();
        let mut scratch = Warrior::new(
            Name::new("?").expect("a legal name"),
            Stats::clamped([1; 3]),
        );
        for (count, (number, row)) in self.table.body().enumerate() {
            if count == MOST_WARRIORS {
                self.refuse_row(
                    number,
                    Fault::new(
                        "the table passes the limit of 100,000 warriors here",
                        "split it",
                    ),
                );
                return false;
            }
            for (column, cell) in row.iter().enumerate() {
                match field_of.get(&column) {
                    Some(Field::Stat(_)) => cell
                        .split('/')
                        .for_each(|part| in_stats.observe(part.trim())),
                    Some(_) => {}
                    None => elsewhere.observe(cell),
                }
            }
            // Another game's `Color` or `Target` column holds other things, and is passed over.
            for field in Field::ALL
                .into_iter()
                .filter(|field| !field.is_required() && !self.options.columns.contains_key(field))
            {
                if let Err(fault) = set_optional(&mut scratch, field, &self.cell(&row, field)) {
                    self.import.columns.remove(&field);
                    self.warn(
                        format!(
                            "the {} column was passed over, since in row {number} {}",
                            field.name(),
                            fault.cause
                        ),
                        fault.cure,
                    );
                }
            }
        }
        self.marks = in_stats.or(elsewhere);
        true
    }

    fn cell(&self, row: &Row, field: Field) -> String {
        let cells = self
            .import
            .columns
            .get(&field)
            .into_iter()
            .flatten()
            .filter_map(|&column| row.get(column));
        cells
            .filter(|cell| !cell.is_empty())
            .map(|cell| unguarded(cell))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn read_row(&mut self, number: usize, row: &Row) -> Option<Warrior> {
        let width = self.table.headers.len();
        if self.table.delimiter == ',' && row.iter().skip(width).any(|cell| !cell.is_empty()) {
            let cause = format!("it has {} cells, but the header has {width}", row.len());
            self.refuse_row(
                number,
                Fault::new(cause, "put cells that hold a comma in double quotes"),
            );
            return None;
        }
        let holds_rows = |cell: &str| {
            cell.lines()
                .skip(1)
                .any(|line| line.matches(self.table.delimiter).count() + 1 >= width)
        };
        if row.iter().any(|cell| holds_rows(cell)) {
            self.warn(
                format!("row {number}: a quoted cell runs over lines that look like rows"),
                "if they are rows, remove the stray quote",
            );
        }
        let required = Field::ALL.into_iter().filter(|field| field.is_required());
        let cells: Vec<(Field, String)> = required
            .map(|field| (field, self.cell(row, field)))
            .collect();
        let name = &cells[0].1;
        let empty: Vec<_> = cells
            .iter()
            .filter(|(_, cell)| matches!(cell.as_str(), "" | "-" | "–" | "—"))
            .filter(|(field, cell)| *field != Field::Name || cell.is_empty())
            .collect();
        if !empty.is_empty() {
            let whose = if name.is_empty() {
                String::new()
            } else {
                format!("{}, ", quoted(name))
            };
            self.awkward.incomplete.push(format!(
                "row {number} ({whose}no {})",
                listed(empty.iter().map(|(field, _)| field.name()), 4)
            ));
            return None;
        }
        let [health, defense, offense] = Stat::ALL.map(|stat| {
            let value = self.read_stat(number, stat, &cells[stat as usize + 1].1);
            value.map_err(|fault| self.refuse_row(number, fault)).ok()
        });
        let name = Name::new(name)
            .map_err(|error| self.refuse_row(number, error.into()))
            .ok()?;
        let mut warrior = Warrior::new(name, Stats::clamped([health?, defense?, offense?]));
        for field in Field::ALL {
            if let Err(fault) = set_optional(&mut warrior, field, &self.cell(row, field)) {
                self.refuse_row(number, fault);
            }
        }
        Some(warrior)
    }

    fn read_stat(&mut self, row: usize, stat: Stat, cell: &str) -> Result<u32, Fault> {
        let parts: Vec<&str> = cell.split('/').map(str::trim).collect();
        let text = match self.options.parts.get(&stat) {
            Some(&part) if parts.len() > 1 => {
                parts.get(part.saturating_sub(1)).copied().ok_or_else(|| {
                    Fault::new(
                        format!("{stat} {} has no part {part}", quoted(cell)),
                        format!("choose a part from 1 to {}", parts.len()),
                    )
                })?
            }
            None if parts.len() > 1 && self.marks.read(parts[0]).is_some() => {
                self.awkward
                    .in_parts
                    .entry(stat)
                    .or_insert_with(|| (cell.to_owned(), Vec::new()))
                    .1
                    .push(row);
                parts[0]
            }
            _ => cell,
        };
        if self.marks.overrules_grouping(text) {
            self.awkward.read_as_decimal.push(row);
        }
        number::checked(self.marks.read(text), text, stat.limits())
    }

    fn leave_out_totals(&mut self, warriors: &mut Vec<(usize, Warrior)>) {
        let Some(((row, last), others)) = warriors.split_last() else {
            return;
        };
        let sum = |stat| {
            others
                .iter()
                .map(|(_, other)| u64::from(other.stats.get(stat)))
                .sum::<u64>()
        };
        let is_named_so = ["total", "sum", "gesamt"]
            .iter()
            .any(|word| last.name.as_str().to_lowercase().contains(word));
        if is_named_so
            && others.len() > 1
            && Stat::ALL
                .iter()
                .all(|&stat| sum(stat) == u64::from(last.stats.get(stat)))
        {
            self.warn(
                format!(
                    "left out row {row} ({}), which only adds up the rows above",
                    quoted(last.name.as_str())
                ),
                "",
            );
            warriors.pop();
        }
    }

    fn settle_names(&mut self, mut warriors: Vec<(usize, Warrior)>) {
        let mut taken: HashSet<Name> = warriors
            .iter()
            .map(|(_, warrior)| warrior.name.clone())
            .collect();
        let mut uses: HashMap<Name, (Vec<usize>, u32)> = HashMap::new();
        for (row, warrior) in &mut warriors {
            let (rows, number) = uses.entry(warrior.name.clone()).or_insert((Vec::new(), 1));
            rows.push(*row);
            let original = warrior.name.clone();
            while rows.len() > 1 && !taken.insert(warrior.name.clone()) {
                *number += 1;
                warrior.name = original.numbered(*number);
            }
        }
        let mut repeated: Vec<_> = uses
            .into_iter()
            .filter(|(_, (rows, _))| rows.len() > 1)
            .collect();
        repeated.sort_by_key(|(_, (rows, _))| rows[0]);
        if !repeated.is_empty() && !self.options.number_duplicates {
            self.import.settling.number_duplicates = true;
            let places: Vec<_> = repeated
                .iter()
                .map(|(name, (rows, _))| {
                    format!("{} in {}", quoted(name.as_str()), rows_named(rows))
                })
                .collect();
            let more = places
                .len()
                .checked_sub(ROWS_NAMED)
                .filter(|&more| more > 0)
                .map(|more| format!("; and {more} more"));
            self.refuse(
                format!(
                    "names are repeated: {}{}",
                    places[..places.len().min(ROWS_NAMED)].join("; "),
                    more.unwrap_or_default()
                ),
                "number them with --duplicates number, or join a second column with --column name=Name+Form",
            );
        }
        self.import.warriors = warriors.into_iter().map(|(_, warrior)| warrior).collect();
    }

    fn report_awkward_rows(&mut self) {
        let Awkward {
            in_parts,
            incomplete,
            mut read_as_decimal,
        } = std::mem::take(&mut self.awkward);
        for (stat, (example, rows)) in in_parts {
            self.import.settling.parts.insert(stat, 1);
            let cause = format!(
                "{stat} is written in parts, as in {}: {}",
                quoted(&example),
                rows_named(&rows)
            );
            self.refuse(
                cause,
                format!("take the first with --part {stat}=1, or the second with --part {stat}=2"),
            );
        }
        if !incomplete.is_empty() && self.options.skip_incomplete {
            self.warn(
                format!(
                    "left out {}: {}",
                    counted(incomplete.len() as u64, "incomplete row"),
                    listed(&incomplete, usize::MAX)
                ),
                "",
            );
        } else if !incomplete.is_empty() {
            self.import.settling.skip_incomplete = true;
            self.refuse(
                format!("a value is empty: {}", listed(&incomplete, ROWS_NAMED)),
                "fill it in, or leave such rows out with --skip-incomplete",
            );
        }
        if !read_as_decimal.is_empty() {
            read_as_decimal.dedup();
            let cause = format!(
                "in {}, a mark before three digits was read as a decimal mark, as other cells use it",
                rows_named(&read_as_decimal)
            );
            self.warn(
                cause,
                "if it groups thousands, format the column without separators",
            );
        }
        if self.import.warriors.is_empty() && self.import.errors.is_empty() {
            self.warn(
                format!(
                    "no warriors stand below the header in row {}",
                    self.table.header_row
                ),
                "",
            );
        }
    }
}

fn set_optional(warrior: &mut Warrior, field: Field, cell: &str) -> Result<(), Fault> {
    let fault = |kind: &str, example: &str| {
        Fault::new(
            format!("{} is not {kind}", quoted(cell)),
            format!("write it as {example}"),
        )
    };
    match field {
        _ if cell.is_empty() => {}
        Field::Name | Field::Stat(_) => {}
        Field::Color => {
            warrior.color = Some(Color::parse(cell).ok_or_else(|| fault("a colour", "#f08a4b"))?)
        }
        Field::Group => warrior.group = Some(Name::new(cell)?),
        Field::Target => {
            let end = |text: &str| number::decimal(&text.replace('%', "").replace(',', "."));
            let ends = cell
                .split_once("to")
                .or_else(|| cell.split_once(['-', '–']));
            let band = ends.and_then(|(low, high)| Band::new(end(low)?, end(high)?));
            warrior.target = Some(band.ok_or_else(|| fault("a target", "70 to 90"))?);
        }
        Field::Locked => {
            let words = cell.split([' ', ',', ';']).filter(|word| !word.is_empty());
            warrior.locked = words
                .map(Field::stat_named)
                .collect::<Option<_>>()
                .ok_or_else(|| fault("a list of stats", "health defense"))?;
        }
    }
    Ok(())
}
