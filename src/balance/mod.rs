//! What is wrong with a roster, and the small changes that mend it.

mod anneal;
mod breakpoints;
mod changes;
mod findings;
mod formula_kernel;
mod kernel;
mod patterns;
mod rebalance;
mod rivals;
mod standings;
mod tally;
#[cfg(test)]
mod tests;
mod trend;

pub(crate) use breakpoints::{Breakpoints, ScoreCurve};
pub(crate) use changes::Comparison;
#[cfg(feature = "game")]
pub(crate) use changes::Described;
pub(crate) use findings::{Finding, findings};
pub(crate) use kernel::round_robin;
pub(crate) use rebalance::{Proposal, RebalanceOptions, Refusal, StatChange, rebalance};
pub(crate) use rivals::Rivals;
pub(crate) use standings::{Criteria, Group, Standings};
pub(crate) use tally::{Tally, Verdict};
pub(crate) use trend::Trend;
