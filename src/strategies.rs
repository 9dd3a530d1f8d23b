//! Inputs for the property tests, which are seeded so that every run tries the same cases.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::combat::{Name, Stats, Warrior};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0x7117),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Range ends, fights that end near the time limit, close fights, and anything at all.
pub fn stats() -> impl Strategy<Value = Stats> {
    let health = prop_oneof![
        select(
            &[
                1, 2, 999, 1000, 1001, 2000, 999_000, 999_001, 999_999, 1_000_000
            ][..]
        ),
        1..400_u32,
        1..=1_000_000_u32
    ];
    let force = || prop_oneof![select(&[0, 1, 2, 999, 1000][..]), 0..40_u32, 0..=1000_u32];
    (health, force(), force()).prop_map(|stats| Stats::clamped(stats.into()))
}

/// Names that RON, CSV or Windows-1252 could each get wrong.
pub fn name() -> impl Strategy<Value = Name> {
    let pieces = [
        "Ann", "é", "\"", "\\", ",", ";", " ", "//", "/*", ")", "=", "'", "-", "7", "龍", "🐉",
        "#", "\\u{41}",
    ];
    prop::collection::vec(select(pieces.to_vec()), 1..6)
        .prop_filter_map("blank", |pieces| Name::new(&pieces.concat()).ok())
}

pub fn warriors(stats: &[Stats]) -> Vec<Warrior> {
    stats
        .iter()
        .enumerate()
        .map(|(index, &stats)| Warrior::new(Name::new(&format!("W{index}")).unwrap(), stats))
        .collect()
}
