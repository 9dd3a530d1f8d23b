//! A hero's level, which the formulas of its stats may read.

use std::sync::LazyLock;

use crate::formula::{FieldPath, Value};
use crate::{FieldKey, FieldValue, Limits, Rules, Warrior};

pub const LEVELS: Limits = Limits::new("level", 0, 9_999);

static LEVEL: LazyLock<FieldKey> =
    LazyLock::new(|| FieldKey::new(FieldPath::of_key(LEVELS.quantity)));

impl FieldPath {
    /// Whether this is the name by which a formula reads a hero's level.
    pub fn is_level(&self) -> bool {
        self == LEVEL.path()
    }
}

impl Warrior {
    /// The value of its `level` field, if that is a number.
    pub fn level(&self) -> Option<u32> {
        match self.value(&LEVEL)? {
            Value::Number(level) => Some(level as u32),
            _ => None,
        }
    }

    /// The warrior with `level` as its level, and with the stats that follow from that.
    pub fn at_level(&self, level: u32) -> Self {
        let key = self.fields.find(&LEVEL).map_or(&*LEVEL, |(key, _)| key);
        let mut warrior = self.clone();
        warrior.fields.set(key, FieldValue::Fixed(level.into()));
        warrior.recompute_stats();
        warrior
    }

    /// Whether its level changes how it fights under these rules.
    pub fn has_levels(&self, rules: &Rules) -> bool {
        let low = self.at_level(1);
        [2, 10, 50]
            .into_iter()
            .map(|level| self.at_level(level))
            .any(|high| {
                !high.has_same_stats(&low) || !rules.sees_alike((&high).into(), (&low).into())
            })
    }
}
