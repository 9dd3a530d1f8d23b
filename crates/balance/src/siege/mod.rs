//! What can be worked out about a siege: how each hero fares, what would get one through, and healths for a total.

mod coins;
mod heroes;
mod scaling;
#[cfg(test)]
mod tests;

pub use heroes::{HeroResult, Trial};
pub use scaling::{Scaling, scale};
