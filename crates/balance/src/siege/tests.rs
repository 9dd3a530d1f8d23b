//! Scaling against every total that can be reached, and the summed gauntlet against the one fought out.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use tiltyard_combat::strategies::{seeded, stats};
use tiltyard_combat::{Gauntlet, Line, Name, Rules, Squad, Stat, StatBlock, Warrior};
use tiltyard_util::progress::Progress;

use super::{Sampling, Trial, scale};

fn line_of(squads: impl IntoIterator<Item = ([u32; 3], u32)>) -> Line {
    let squad = |(stats, count)| Squad {
        name: None,
        stats: StatBlock::whole(stats),
        dice: Default::default(),
        count,
        member: None,
    };
    Line::new(squads.into_iter().map(squad).collect(), Arc::default())
}

/// The total with the new healths, counted afresh.
fn scaled_total(line: &Line, power: u32, wanted: u64) -> u64 {
    let scaling = scale(line, power, wanted);
    let mut scaled = line.clone();
    for &(place, health) in &scaling.healths {
        assert!((1..=100_000).contains(&health) && line.squads[place].member.is_none());
        scaled.squads[place].stats = scaled.squads[place].stats.with(Stat::Health, health);
    }
    assert_eq!(scaled.siege(power).total_attacks(), scaling.total);
    scaling.total
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn scaling_reaches_the_total_or_else_the_nearest_that_any_healths_give(
        rows in vec((1..=100_000_u32, prop_oneof![1..4_u32, 4..40_u32], prop::bool::weighted(0.15)), 1..5),
        power in 3_000..=10_000_u32,
        share in prop_oneof![0.0..0.2, 0.0..1.1, 0.9..1.0],
    ) {
        let mut line = line_of(rows.iter().map(|&(health, count, _)| ([health, 0, 0], count)));
        let mut totals = BTreeSet::from([0_u64]);
        for (squad, &(health, count, is_member)) in line.squads.iter_mut().zip(&rows) {
            squad.member = is_member.then_some(0);
            let attacks = if is_member { health.div_ceil(power)..=health.div_ceil(power) } else { 1..=100_000_u32.div_ceil(power) };
            totals = attacks.flat_map(|attacks| totals.iter().map(move |total| total + u64::from(attacks * count))).collect();
        }
        let wanted = (*totals.last().unwrap() as f64 * share) as u64;
        let least_miss = totals.iter().map(|total| total.abs_diff(wanted)).min();
        prop_assert_eq!(Some(scaled_total(&line, power, wanted).abs_diff(wanted)), least_miss);
    }

    #[test]
    fn scaling_hits_any_total_that_other_healths_gave(
        rows in vec((1..=100_000_u32, 1..=100_000_u32, 2..400_u32), 1..8),
        power in 1..300_u32,
    ) {
        let wanted = line_of(rows.iter().map(|&(_, health, count)| ([health, 0, 0], count))).siege(power).total_attacks();
        let line = line_of(rows.iter().map(|&(health, _, count)| ([health, 0, 0], count)));
        prop_assert_eq!(scaled_total(&line, power, wanted), wanted);
    }
}

#[test]
fn scaling_keeps_proportions_and_leaves_a_met_total_alone() {
    let line = line_of([([50, 0, 0], 2), ([200, 0, 0], 1), ([35, 0, 0], 1)]);
    assert_eq!(scale(&line, 25, 14).healths, []);
    assert_eq!(scale(&line, 5, 134).healths, [(0, 100), (1, 400), (2, 70)]);
    let boss_and_mob = line_of([([500, 0, 0], 1), ([50, 0, 0], 1000)]);
    assert_eq!(scale(&boss_and_mob, 10, 5040).healths, [(0, 400), (1, 41)]);
    let vast = line_of([([70_000, 0, 0], 50_000), ([300, 0, 0], 49_999)]);
    assert_eq!(scaled_total(&vast, 1, 5_000_012_345), 5_000_012_345);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn summing_blocks_changes_no_gauntlet_and_each_least_stat_is_the_least(
        hero in stats(),
        pattern in vec(([1..200_u32, 0..8_u32, 0..30_u32], 1..4_u32), 1..9),
        squads in prop_oneof![1..9_usize, 2000..3200_usize],
    ) {
        let line = line_of(pattern.into_iter().cycle().take(squads));
        let rules = Rules::default();
        let hero = Warrior::new(Name::new("Hero").unwrap(), hero);
        let trial = Trial::new(&line, &rules);
        let fought_out = |hero: &Warrior| {
            let mut gauntlet = Gauntlet::at_start(std::slice::from_ref(hero));
            gauntlet.go_through(0..line.squads.len(), hero, &line, &rules).unwrap();
            gauntlet
        };
        let summed = |hero: Warrior| trial.survival(&[hero], Sampling::default(), &Progress::default()).unwrap().unwrap().median.result;
        prop_assert_eq!(summed(hero.clone()), fought_out(&hero));
        for (stat, least) in Stat::ALL.into_iter().zip(trial.least_stats(&hero, &Progress::default())) {
            let least = least.map(|least| least.mean.to_whole());
            let with = |value: u32| hero.with_stats(hero.stats.with(stat, value));
            let too_little = least.map_or(Some(*stat.range().end()), |least| stat.range().take_while(|&value| value < least).last());
            prop_assert!(too_little.is_none_or(|value| !fought_out(&with(value)).survives()));
            if let Some(least) = least {
                prop_assert!(fought_out(&with(least)).survives());
                prop_assert_eq!(summed(with(least)), fought_out(&with(least)));
            }
        }
    }
}
