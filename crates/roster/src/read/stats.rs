//! Reads one stat of one entry: a number, a range, dice, or a formula's result.

use std::borrow::Cow;
use std::cell::RefCell;
use std::cmp::Reverse;

use tiltyard_combat::formula::{FieldPath, Formula, Value};
use tiltyard_combat::{Stat, StatValue};
use tiltyard_files::number::Amount;
use tiltyard_files::table::faults::number_fault;
use tiltyard_files::tree::{Format, Kind, Node};
use tiltyard_files::{number, quoted};
use tiltyard_util::ValueError;

use super::entries::FileReader;
use super::read_problems::{MOST_NAMED, UnusableStat};
use crate::amount::{Structure, amount, as_shown, formula_value};
use crate::find::{Choice, FieldMatches};
use crate::lineage::Lineage;
use crate::question::likeness;
use crate::{Field, lookup};

/// How many of a block's numbers are compared for the likeliest answer.
const MOST_COMPARED: usize = 20;

pub(super) struct ReadStat {
    pub value: StatValue,
    /// Whether the file has no place for an edit to it.
    pub is_fixed: bool,
}

impl<'a> FileReader<'_, '_, 'a> {
    /// Reads a stat. Returns `None` after recording an error.
    pub(super) fn stat(
        &mut self,
        stat: Stat,
        field_matches: &FieldMatches<'a>,
        name: &str,
    ) -> Option<ReadStat> {
        let lineage = &field_matches.lineage;
        let entry = lineage.entry;
        let field = Field::Stat(stat);
        if let Some(Choice::Formula(formula)) = self.file.choices.of(field) {
            return self.work_out(stat, formula, lineage, name);
        }
        if let (Some(Choice::Defaulted(path, default)), None) =
            (self.file.choices.of(field), field_matches.hit(field))
        {
            let value =
                number::checked_stat(Some(Amount::Exact(*default)), &default.to_string(), stat);
            let value = value.map_err(|fault| self.refuse(entry, fault)).ok()?;
            return Some(ReadStat {
                value,
                is_fixed: !lineage.has_place_for(path),
            });
        }
        let Some(hit) = field_matches.hit(field) else {
            return Some(ReadStat {
                value: 0.into(),
                is_fixed: true,
            });
        };
        let node = hit.place.inner();
        let (text, amount) = match node.text() {
            Some(text) => self.read_text(stat, node, text)?,
            None => (as_shown(node), amount(node, self.style.marks)),
        };
        let is_fixed = if entry.holds(hit.place) {
            let has_no_bonus = matches!(
                Structure::of(node),
                Some(Structure::Dice { bonus: None, .. })
            );
            has_no_bonus || !entry.writes_out(hit.place)
        } else {
            // An edit gives the heir a number of its own, at the path where it inherited one.
            let path = lineage.path_to(hit.place);
            let is_usual_path = *self.style.defaulted.entry(stat).or_insert(path.clone()) == path;
            !(is_usual_path && node.kind() == Kind::Number && lineage.has_place_for(&path))
        };
        let is_number = amount.is_some();
        match number::checked_stat(amount, &text, stat) {
            Ok(value) => Some(ReadStat { value, is_fixed }),
            Err(fault) if is_number => {
                self.put_unusable(entry, name, node, fault);
                None
            }
            Err(mut fault) => {
                // Finding the path is slow, so skip it once the report is full.
                let has_room =
                    self.reader.errors.has_room() && self.read_problems.unusable.len() < MOST_NAMED;
                let mut help = None;
                if has_room {
                    help = self.ask_within(stat, lineage, node);
                    help = help.or_else(|| self.ask_beside(stat, lineage, hit.place));
                }
                if help.is_none() && node.kind() == Kind::Text {
                    self.put_unusable(entry, name, node, fault);
                } else {
                    fault.help = help.unwrap_or(fault.help);
                    self.refuse(node, fault);
                }
                None
            }
        }
    }

    /// Parses a stat in a string or cell. Returns the text to show in messages, and its amount.
    fn read_text(
        &mut self,
        stat: Stat,
        node: Node<'a>,
        mut text: Cow<'a, str>,
    ) -> Option<(Cow<'a, str>, Option<Amount>)> {
        if number::has_arithmetic_remark(&text) {
            if self.style.parts.get(&stat) != Some(&1) {
                let cause = format!(
                    "{stat} {} has a remark that changes its number",
                    quoted(&text)
                );
                let help = format!(
                    "write the number that it comes to; to leave such remarks out, choose `--part {stat}=1`"
                );
                self.reader.survey.settling.parts.insert(stat, 1);
                self.refuse(node, ValueError::new(cause, help));
                return None;
            }
            text = number::without_remark(&text).to_owned().into();
        }
        if node.tree.format == Format::Table {
            return self.read_cell(stat, node, text);
        }
        Some((node.raw().into(), Amount::parse(&text, number::decimal)))
    }

    /// Parses a stat in a table cell. Returns the chosen part of the cell, and its amount.
    fn read_cell(
        &mut self,
        stat: Stat,
        cell: Node<'a>,
        mut text: Cow<'a, str>,
    ) -> Option<(Cow<'a, str>, Option<Amount>)> {
        let marks = self.style.marks;
        let read = |text: &str| Amount::parse(text, |digits| marks.read(digits));
        if let Some(mut fault) = number_fault(&text) {
            fault.cause = format!("{stat} {}", fault.cause);
            self.refuse(cell, fault);
            return None;
        }
        if number::without_remark(&text).contains('/') {
            let parts: Vec<&str> = text.split('/').map(str::trim).collect();
            match self.style.parts.get(&stat) {
                Some(&part) if part > parts.len() => {
                    let cause = format!("{stat} {} has no part {part}", quoted(&text));
                    let help = format!("choose a part from 1 to {}", parts.len());
                    self.refuse(cell, ValueError::new(cause, help));
                    return None;
                }
                Some(&part) => text = parts[part.saturating_sub(1)].to_owned().into(),
                None if read(parts[0]).is_some() => {
                    self.read_problems
                        .in_parts
                        .entry(stat)
                        .or_default()
                        .push(cell);
                    text = parts[0].to_owned().into();
                }
                None => {}
            }
        }
        if marks.is_ambiguous(&text) {
            let cause = format!(
                "{stat} {} could be a decimal or have its thousands grouped, and no other cell tells which",
                quoted(&text)
            );
            self.refuse(
                cell,
                ValueError::new(cause, "format the column without separators or decimals"),
            );
            return None;
        }
        if marks.is_settled_by_cells(&text) {
            self.read_problems.read_as_decimal.push(cell);
        }
        let amount = read(&text);
        Some((text, amount))
    }

    /// Asks which number is the stat, if `block` holds any. Returns the help for its message.
    fn ask_within(&mut self, stat: Stat, lineage: &Lineage<'a>, block: Node<'a>) -> Option<String> {
        let is_number = |member: &Node| amount(*member, self.style.marks).is_some();
        let numbers = block.descendants().filter(is_number).take(MOST_COMPARED);
        let paths = numbers.map(|number| lineage.path_to(number).to_string());
        let likeliest = paths.min_by_key(|path| Reverse(likeness(path, stat)))?;
        let survey = &mut self.reader.survey;
        let is_rare = survey.is_mostly_lacking(&likeliest);
        Some(survey.ask(Field::Stat(stat), (!is_rare).then_some(likeliest)))
    }

    /// Asks for another field, if the one with the stat's name holds words throughout, as `attack: "Bite"` does.
    fn ask_beside(&mut self, stat: Stat, lineage: &Lineage<'a>, place: Node<'a>) -> Option<String> {
        let path = match place.tree.format {
            Format::Table => place.key()?.into_owned(),
            _ => lineage.path_to(place).to_string(),
        };
        let survey = &mut self.reader.survey;
        let field = survey.field(&path)?;
        let holds_words = field.count() > 1 && field.is_mostly_words();
        holds_words.then(|| survey.ask(Field::Stat(stat), None))
    }

    fn work_out(
        &mut self,
        stat: Stat,
        formula: &'a Formula,
        lineage: &Lineage<'a>,
        name: &str,
    ) -> Option<ReadStat> {
        let entry = lineage.entry;
        let marks = self.style.marks;
        let reader = &self.reader;
        let looked_up = RefCell::new(Vec::new());
        let field = |path: &FieldPath| {
            let elsewhere = || {
                lookup::value_at(self.tables.iter().chain(self.shared_tables), path)
                    .inspect(|&node| looked_up.borrow_mut().push((path.clone(), node)))
            };
            let own = lineage
                .at(path)
                .or_else(elsewhere)
                .and_then(|node| formula_value(node, marks));
            if !(reader.reads_heroes && path.is_level()) {
                return own;
            }
            let level = reader
                .inputs
                .own_project()
                .and_then(|project| project.heroes.level);
            level
                .map(|level| Value::Number(level.into()))
                .or(own)
                .or(Some(Value::Number(1.0)))
        };
        let value = formula.stat_value(&field);
        self.looked_up.extend(looked_up.into_inner());
        let value = match value {
            Ok(value) => value,
            Err(error) => {
                self.read_problems.fail_formula(stat, error, entry, name);
                return None;
            }
        };
        let text = value.to_string();
        match number::checked_stat(Some(Amount::Rolled(value)), &text, stat) {
            Ok(value) => Some(ReadStat {
                value,
                is_fixed: true,
            }),
            Err(mut fault) => {
                fault.cause = format!("by its formula, {} for {}", fault.cause, quoted(name));
                self.put_unusable(entry, name, entry, fault);
                None
            }
        }
    }

    fn put_unusable(&mut self, entry: Node<'a>, name: &str, node: Node<'a>, fault: ValueError) {
        // In Tiltyard's own format it can only be a mistake.
        if self.reader.survey.is_plain {
            return self.refuse(node, fault);
        }
        self.read_problems.unusable.push(UnusableStat {
            entry,
            name: name.to_owned(),
            node,
            fault,
        });
    }
}
