//! Stats that a warrior's file works out from its other values, such as `defense: "hp / 10"`.

use std::sync::Arc;

use crate::formula::{FieldPath, Formula, Value, round_half_up};
use crate::{FieldKey, Meaning, Stat, Stats, Warrior};

/// All the warriors of a file share one. It is empty for most files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StatFormulas(Option<Arc<Vec<StatFormula>>>);

/// A formula's numbers are never NaN.
impl Eq for StatFormulas {}

#[derive(Debug, PartialEq)]
struct StatFormula {
    stat: Stat,
    formula: Formula,
    /// The fields that it reads.
    keys: Vec<FieldKey>,
}

impl FromIterator<(Stat, Formula)> for StatFormulas {
    fn from_iter<I: IntoIterator<Item = (Stat, Formula)>>(formulas: I) -> Self {
        let mut all = Vec::new();
        for (stat, formula) in formulas {
            let paths = formula.paths().into_iter();
            let keys: Vec<FieldKey> = paths.map(|(path, _)| FieldKey::new(path.clone())).collect();
            // A constant follows nothing.
            if !keys.is_empty() {
                all.push(StatFormula {
                    stat,
                    formula,
                    keys,
                });
            }
        }
        Self((!all.is_empty()).then(|| Arc::new(all)))
    }
}

impl StatFormulas {
    fn iter(&self) -> impl Iterator<Item = &StatFormula> {
        self.0.iter().flat_map(|formulas| formulas.iter())
    }
}

impl StatFormula {
    /// For `warrior`, as if it had these `stats`.
    fn evaluate(&self, warrior: &Warrior, stats: Stats) -> Option<f64> {
        let field = |path: &FieldPath| {
            let key = self.keys.iter().find(|key| key.path() == path)?;
            Some(match warrior.meaning_in_file(key)? {
                Meaning::Stat(stat) => Value::Number(stats.get(stat).into()),
                Meaning::Value(value) => value,
            })
        };
        self.formula.evaluate(&field).ok().map(round_half_up)
    }
}

impl Warrior {
    /// Its stats if `stat` were `value`, with those that are worked out from it.
    /// `None` if one of those would have no value, or one out of range.
    pub fn stats_with(&self, stat: Stat, value: u32) -> Option<Stats> {
        let mut stats = self.stats.with(stat, value);
        if !self.feeding.holds(stat) {
            return Some(stats);
        }
        for formula in self.formulas.iter() {
            let result = formula.evaluate(self, stats)?;
            if result < 0.0 || !formula.stat.range().contains(&(result as u32)) {
                return None;
            }
            stats = stats.with(formula.stat, result as u32);
        }
        Some(stats)
    }

    /// Brings the stats that are formulas in line with the values that they are made of.
    pub fn recompute_stats(&mut self) {
        for formula in self.formulas.clone().iter() {
            if let Some(result) = formula.evaluate(self, self.stats) {
                self.stats = self.stats.with(formula.stat, result as u32);
            }
        }
    }
}
