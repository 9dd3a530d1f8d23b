//! What the benchmarks reach in for. It is no part of the public interface, and may change.

pub use crate::bulls::measure as bulls;
#[cfg(feature = "game")]
pub use crate::game::measure as game;
