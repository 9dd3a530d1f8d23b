//! The rules of duels and sieges: pure arithmetic, with no files and no engine.

mod combatant;
mod duel;
mod fields;
mod fight;
pub mod formula;
mod gauntlet;
mod goals;
mod intent;
pub mod rules;
mod side;
mod siege;
mod stat_formulas;
mod stats;
#[cfg(any(test, feature = "strategies"))]
pub mod strategies;
mod thousandths;
mod warrior;

pub use combatant::Combatant;
pub use duel::{Duel, Outcome, TIME_LIMIT, damage, strike};
pub use fields::{FieldKey, FieldValue, GameFields, Meaning, number_keys};
pub use fight::{Blow, Fight, Fighter};
pub use gauntlet::{Gauntlet, GauntletEnd, Leg, Line, Squad};
pub use goals::{Goals, Ladder, Score, Seconds, Steps};
pub use intent::{Band, Locks, Percent};
pub use rules::{FormulaKind, Prediction, RuleError, RuleKind, Rules};
pub use side::Side;
pub use siege::{ATTACK_POWER, MONSTER_COUNT, MONSTER_HEALTH, Siege, attacks_needed};
pub use stat_formulas::StatFormulas;
pub use stats::{Limits, OutOfRange, Stat, Stats};
pub use thousandths::Thousandths;
pub use warrior::{Color, Look, Name, Warrior, first_defeated, result_line};
