//! Siege analysis: each hero's result, the stats needed to survive, and scaling healths to an attack total.

mod coins;
mod heroes;
mod scaling;
#[cfg(test)]
mod tests;

pub use heroes::{HeroResult, Trial};
pub use scaling::{Scaling, scale};
