//! The rules of duels and sieges: pure arithmetic, with no files and no engine.

mod duel;
mod fields;
pub(crate) mod formula;
mod gauntlet;
mod goals;
mod intent;
pub(crate) mod rules;
mod side;
mod siege;
mod stat_formulas;
mod stats;
mod thousandths;
mod warrior;

pub use duel::{Duel, Outcome, TIME_LIMIT, damage, strike};
pub(crate) use fields::{FieldKey, FieldValue, GameFields, Meaning, number_keys};
pub(crate) use gauntlet::{Gauntlet, GauntletEnd, Leg, Line, Squad};
pub(crate) use goals::{Goals, Ladder, Score, Seconds, Steps};
pub(crate) use intent::{Band, Locks, Percent};
pub(crate) use rules::{Bout, FormulaKind, RuleError, RuleKind, Rules};
pub use side::Side;
pub(crate) use siege::{ATTACK_POWER, MONSTER_COUNT, MONSTER_HEALTH};
pub use siege::{Siege, attacks_needed};
pub(crate) use stat_formulas::StatFormulas;
pub(crate) use stats::Limits;
pub use stats::{OutOfRange, Stat, Stats};
pub(crate) use thousandths::Thousandths;
pub(crate) use warrior::{Color, Look, Name, Warrior, result_line};
pub use warrior::{WarriorError, first_defeated};
