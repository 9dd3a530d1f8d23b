//! The rules of duels and sieges: pure arithmetic, with no files and no engine.

mod duel;
pub(crate) mod formula;
mod intent;
mod side;
mod siege;
mod stats;
mod warrior;

pub use duel::{Duel, Outcome, TIME_LIMIT, damage, strike};
pub(crate) use intent::{Band, Goals, Locks, Percent};
pub use side::Side;
pub(crate) use siege::{ATTACK_POWER, MONSTER_COUNT, MONSTER_HEALTH};
pub use siege::{Siege, attacks_needed};
pub(crate) use stats::Limits;
pub use stats::{OutOfRange, Stat, Stats};
pub(crate) use warrior::{Color, Name, Warrior, result_line};
pub use warrior::{WarriorError, first_defeated};
