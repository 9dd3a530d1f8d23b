//! Analyses a roster's balance, and finds small changes that fix its problems.

mod breakpoints;
mod cell;
mod changes;
mod check;
mod ending;
pub mod export;
mod findings;
mod formula_kernel;
mod groups;
mod kernel;
mod odds_kernel;
mod pairs;
mod patterns;
mod rebalance;
mod rivals;
mod scale;
pub mod siege;
mod spread;
mod standings;
mod tally;
#[cfg(test)]
mod tests;
mod trend;

pub use breakpoints::{Breakpoints, ScoreCurve};
pub use cell::Cell;
pub use changes::{Comparison, Described, Flips, Version};
pub use check::{Goal, Status, unknown_rivals};
pub use findings::{Finding, Offer, findings, likely_ladder, weakest_first};
pub use groups::Group;
pub use kernel::round_robin;
pub use pairs::Misses;
pub use rebalance::{Number, Proposal, RebalanceOptions, Refusal, StatChange, rebalance};
pub use rivals::Rivals;
pub use scale::Scale;
pub use spread::{Spread, plotted_keys};
pub use standings::{Standings, Strength};
pub use tally::{Tally, Verdict};
pub use trend::Trend;
