//! What is wrong with a roster, and the small changes that mend it.

mod breakpoints;
mod cell;
mod changes;
mod check;
mod ending;
mod findings;
mod formula_kernel;
mod groups;
mod kernel;
mod pairs;
mod patterns;
mod rebalance;
mod rivals;
pub(crate) mod siege;
mod spread;
mod standings;
mod tally;
#[cfg(test)]
mod tests;
mod trend;

pub(crate) use breakpoints::{Breakpoints, ScoreCurve};
pub(crate) use cell::Cell;
pub(crate) use changes::{Comparison, Described, Flips, Version};
pub(crate) use check::{Goal, Status, unknown_rivals};
pub(crate) use findings::{Finding, Offer, findings, likely_ladder};
pub(crate) use groups::Group;
pub(crate) use kernel::round_robin;
pub(crate) use pairs::Misses;
pub(crate) use rebalance::{Proposal, RebalanceOptions, Refusal, StatChange, rebalance};
pub(crate) use rivals::Rivals;
pub(crate) use spread::{Spread, plotted_keys};
pub(crate) use standings::{Standings, Strength};
pub(crate) use tally::{Tally, Verdict};
pub(crate) use trend::Trend;
