//! Stats that a roster file computes from other fields, such as `defense: "hp / 10"`.

use std::sync::Arc;

use crate::formula::{FieldPath, Formula, Value, round_half_up};
use crate::{FieldKey, Meaning, Stat, Stats, Warrior};

/// The formulas of computed stats, shared by all warriors of a file. Empty for most files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StatFormulas(Option<Arc<Vec<StatFormula>>>);

/// Sound because a formula's numbers are never NaN.
impl Eq for StatFormulas {}

#[derive(Debug, PartialEq)]
struct StatFormula {
    stat: Stat,
    formula: Formula,
    /// The fields that the formula reads.
    keys: Vec<FieldKey>,
}

impl FromIterator<(Stat, Formula)> for StatFormulas {
    fn from_iter<I: IntoIterator<Item = (Stat, Formula)>>(formulas: I) -> Self {
        let mut all = Vec::new();
        for (stat, formula) in formulas {
            let paths = formula.paths().into_iter();
            let keys: Vec<FieldKey> = paths.map(|(path, _)| FieldKey::new(path.clone())).collect();
            // A formula that reads no fields never needs recomputing.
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
    /// Evaluates and rounds the formula for `warrior`, using `stats` instead of its own.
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
    /// The warrior's stats with `stat` set to `value`, and any stats computed from it updated.
    /// Returns `None` if a computed stat fails to evaluate or is out of range.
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

    /// Re-evaluates the computed stats from the warrior's current values.
    pub fn recompute_stats(&mut self) {
        for formula in self.formulas.clone().iter() {
            if let Some(result) = formula.evaluate(self, self.stats) {
                self.stats = self.stats.with(formula.stat, result as u32);
            }
        }
    }
}
