//! Each scene is one plugin that wires itself. None imports another.

pub mod balance;
pub mod bulls;
pub mod duel;
pub mod siege;
