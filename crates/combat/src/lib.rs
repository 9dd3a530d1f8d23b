//! The rules of duels and sieges: pure arithmetic, with no files and no engine.

mod combatant;
mod course;
mod dice;
mod duel;
mod fields;
mod fight;
pub mod formula;
mod gauntlet;
mod goals;
mod intent;
mod level;
mod odds;
pub mod rules;
mod side;
mod siege;
mod stat_block;
mod stat_formulas;
mod stats;
#[cfg(any(test, feature = "strategies"))]
pub mod strategies;
mod thousandths;
mod warrior;

pub use combatant::Combatant;
pub use course::{Course, Runner, Stage, nth_seed, rested};
pub use dice::{Dice, StatValue};
pub use duel::{Duel, Outcome, TIME_LIMIT, damage, strike};
pub use fields::{FieldKey, FieldValue, GameFields, Meaning, RPG_MAKER_PARAMS, number_keys};
pub use fight::{Entrant, Event, Fight, Setup};
pub use gauntlet::{Gauntlet, GauntletEnd, LARGEST_PARTY, LARGEST_WAVE, Line, Squad};
pub use goals::{Goals, Ladder, Score, Seconds, Steps};
pub use intent::{Band, Locks, Percent};
pub use level::LEVELS;
pub use odds::{Duelist, Odds, Oddsmaker, TOLERANCE};
pub use rules::{FormulaKind, RuleError, RuleKind, Rules, Targeting};
pub use side::Side;
pub use siege::{ATTACK_POWER, MONSTER_COUNT, MONSTER_HEALTH, Siege, attacks_needed};
pub use stat_block::{Bounds, StatBlock};
pub use stat_formulas::StatFormulas;
pub use stats::{Limits, OutOfRange, Stat, Stats};
pub use thousandths::Thousandths;
pub use warrior::{Color, LONGEST_NAME, Look, Name, Warrior, first_defeated, result_line};
