//! Reads and writes numbers as spreadsheets format them, in any locale.

/// Which of point and comma a file uses as a decimal mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DecimalMarks {
    point: bool,
    comma: bool,
    evidence: Evidence,
}

/// How the decimal mark was determined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Evidence {
    /// From cells such as `1,5`, which can be read in only one way.
    #[default]
    Cells,
    /// The delimiter is a comma, which implies a decimal point.
    CommaDelimiter,
    /// Only a guess, from the convention for this delimiter.
    Custom,
}

fn is_separator(c: char) -> bool {
    matches!(c, '.' | ',' | '\'' | '’' | '_') || c.is_whitespace()
}

/// Whether `digits` is an integer with its thousands grouped by one kind of separator, or not at all.
fn is_integer(digits: &str) -> bool {
    let mut groups = digits.split(is_separator);
    let first = groups.next().unwrap_or_default();
    let all_digits =
        |group: &str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = first.len() < digits.len();
    all_digits(first)
        && !(is_grouped && (first.len() > 3 || first.starts_with('0')))
        && !(digits.contains('.') && digits.contains(','))
        && groups.all(|group| group.len() == 3 && all_digits(group))
}

/// Splits `cell` into its whole part, decimal mark and decimals, if it can be read that way.
fn split_decimal(cell: &str) -> Option<(&str, char, &str)> {
    let at = cell.rfind(['.', ','])?;
    let whole = &cell[..at];
    let mark = char::from(cell.as_bytes()[at]);
    let decimals = &cell[at + 1..];
    let has_decimals = !decimals.is_empty() && decimals.bytes().all(|byte| byte.is_ascii_digit());
    (has_decimals && is_integer(whole) && !whole.contains(mark)).then_some((whole, mark, decimals))
}

/// Parses a number with no known decimal mark: `1.200` is 1200, and `4,5` is 4.5.
pub fn read_number(text: &str) -> Option<f64> {
    DecimalMarks::default().read(text)
}

/// Appends a 0 to an ungrouped number whose three decimals could be mistaken for a thousands group.
pub fn unmistakable(mut number: String) -> String {
    if number.contains(['.', ',']) && is_integer(number.trim_start_matches('-')) {
        number.push('0');
    }
    number
}

impl DecimalMarks {
    /// Records the decimal mark that `cell` implies, if it is unambiguous, as `1,5` is.
    pub fn observe(&mut self, cell: &str) {
        let cell = cell
            .trim_start_matches(['-', '+'])
            .trim_end_matches(['%', ' ', '\u{a0}']);
        match split_decimal(cell) {
            Some((_, '.', _)) if !is_integer(cell) => self.point = true,
            Some((_, ',', _)) if !is_integer(cell) => self.comma = true,
            // A mark that appears twice, as in `1.200.000`, groups thousands, so the other one is decimal.
            None if is_integer(cell) && cell.contains('.') => self.comma = true,
            None if is_integer(cell) && cell.contains(',') => self.point = true,
            _ => {}
        }
    }

    /// These marks, or `others` if none has been seen.
    pub fn or(self, others: Self) -> Self {
        if self == Self::default() {
            others
        } else {
            self
        }
    }

    /// The mark that goes with a table's delimiter, for when no cell shows one.
    pub fn usual_with(delimiter: char) -> Self {
        Self {
            point: delimiter != ';',
            comma: delimiter == ';',
            evidence: if delimiter == ',' {
                Evidence::CommaDelimiter
            } else {
                Evidence::Custom
            },
        }
    }

    /// Whether `cell` could have grouped thousands, but is read as a decimal because of other cells.
    pub fn is_settled_by_cells(self, cell: &str) -> bool {
        self.evidence == Evidence::Cells && self.overrules_grouping(cell)
    }

    /// Whether `cell` could be a decimal or group thousands, and nothing in the table tells which.
    pub fn is_ambiguous(self, cell: &str) -> bool {
        self.evidence == Evidence::Custom && self.overrules_grouping(cell)
    }

    /// Whether `cell` could group thousands, but is taken for a decimal in this file.
    fn overrules_grouping(self, cell: &str) -> bool {
        is_integer(cell)
            && split_decimal(cell)
                .is_some_and(|(_, mark, _)| if mark == '.' { self.point } else { self.comma })
    }

    pub fn read(self, cell: &str) -> Option<f64> {
        if let Ok(whole) = cell.parse::<u32>() {
            return Some(whole.into());
        }
        let unsigned = cell.trim_start_matches(['-', '−', '+']);
        let sign = if cell.starts_with(['-', '−']) {
            "-"
        } else {
            ""
        };
        let digits = |text: &str| text.replace(is_separator, "");
        let plain = match split_decimal(unsigned) {
            _ if is_integer(unsigned) && !self.overrules_grouping(unsigned) => digits(unsigned),
            Some((whole, _, decimals)) => format!("{}.{decimals}", digits(whole)),
            // Scientific notation, as in `1,00E+06`.
            None if unsigned.contains(['e', 'E']) => unsigned.replace(',', "."),
            None => return None,
        };
        crate::number::decimal(&format!("{sign}{plain}"))
    }

    /// Formats `value` with the same decimals and digit grouping as `cell`.
    pub fn write_like(self, cell: &str, value: f64) -> String {
        let is_whole = is_integer(cell) && !self.overrules_grouping(cell);
        let (whole, decimals) = match split_decimal(cell) {
            Some((whole, mark, decimals)) if !is_whole => (whole, Some((mark, decimals))),
            _ => (cell, None),
        };
        let mark = match decimals {
            Some((mark, _)) => mark,
            None if self.comma && !self.point => ',',
            None => '.',
        };
        if value.fract() != 0.0 {
            let written = value.to_string().replace('.', &mark.to_string());
            let is_clear = self.evidence == Evidence::CommaDelimiter;
            return if is_clear {
                written
            } else {
                unmistakable(written)
            };
        }
        let mut text = match whole.chars().find(|&c| is_separator(c)) {
            Some(separator) if is_integer(whole) && value >= 0.0 => {
                tiltyard_util::wording::grouped(value as u64).replace(',', &separator.to_string())
            }
            _ => value.to_string(),
        };
        if let Some((mark, decimals)) = decimals {
            text.push(mark);
            text.push_str(&"0".repeat(decimals.len()));
        }
        text
    }
}
