//! Siege analysis: each hero's result, the stats needed to survive, and scaling healths to an attack total.

mod coins;
mod heroes;
mod results;
mod scaling;
mod survival;
#[cfg(test)]
mod tests;

pub use heroes::{HeroResult, Trial};
pub use results::SiegeResult;
pub use scaling::{Scaling, scale};
pub use survival::{MOST_RUNS, Run, Sampling, Survival, USUAL_RUNS};
