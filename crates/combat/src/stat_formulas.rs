//! Stats that a roster file computes from other fields, such as `defense: "hp / 10"`.

use std::sync::Arc;

use crate::formula::{FieldPath, Formula};
use crate::{Bounds, Combatant, FieldKey, Stat, StatBlock, StatValue, Thousandths, Warrior};

/// The formulas of computed stats, shared by all warriors of a file. Empty for most files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StatFormulas(Option<Arc<Vec<StatFormula>>>);

/// Sound because a formula's numbers are never NaN.
impl Eq for StatFormulas {}

#[derive(Debug, PartialEq)]
struct StatFormula {
    stat: Stat,
    formula: Formula,
    /// The fields that the formula names, kept since making a key is slow.
    keys: Vec<FieldKey>,
}

impl FromIterator<(Stat, Formula)> for StatFormulas {
    fn from_iter<I: IntoIterator<Item = (Stat, Formula)>>(formulas: I) -> Self {
        let mut all = Vec::new();
        for (stat, formula) in formulas {
            let paths = formula.paths().iter();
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
    /// Whether `stat` is computed from the warrior's fields.
    pub fn computes(&self, stat: Stat) -> bool {
        self.iter().any(|formula| formula.stat == stat)
    }

    fn iter(&self) -> impl Iterator<Item = &StatFormula> {
        self.0.iter().flat_map(|formulas| formulas.iter())
    }
}

impl StatFormula {
    fn evaluate(&self, warrior: &Warrior, stats: StatBlock) -> Option<StatValue> {
        let combatant = Combatant { warrior, stats };
        let field = |path: &FieldPath| {
            let known = self.keys.iter().find(|key| key.path() == path).cloned();
            let key = known.unwrap_or_else(|| FieldKey::new(path.clone()));
            Some(combatant.value_of(warrior.meaning_in_file(&key)?))
        };
        self.formula.stat_value(&field).ok()
    }
}

impl Warrior {
    /// The warrior's stats with `stat` set to `value`, and any stats computed from it updated.
    /// Returns `None` if a computed stat fails to evaluate or is out of range.
    pub fn stats_with(&self, stat: Stat, value: impl Into<Thousandths>) -> Option<StatBlock> {
        let mut stats = self.stats.with(stat, value);
        if !self.feeding.holds(stat) {
            return Some(stats);
        }
        for formula in self.formulas.iter() {
            let mean = formula.evaluate(self, stats)?.mean;
            if !Bounds::of(formula.stat).range().contains(&mean) {
                return None;
            }
            stats = stats.with(formula.stat, mean);
        }
        Some(stats)
    }

    /// Whether one of its stats is computed from this field.
    pub fn has_stat_from(&self, key: &FieldKey) -> bool {
        self.formulas
            .iter()
            .any(|formula| formula.keys.contains(key))
    }

    /// Re-evaluates the computed stats from the warrior's current values.
    pub fn recompute_stats(&mut self) {
        for formula in self.formulas.clone().iter() {
            if let Some(value) = formula.evaluate(self, self.stats) {
                self.set_stat(formula.stat, value);
            }
        }
    }
}
