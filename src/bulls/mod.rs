//! Bulls and cows: rules, opponents, bots and matches.

pub mod measure;
