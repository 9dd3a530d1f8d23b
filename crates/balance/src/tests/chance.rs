//! Standings, searches and survival where duels roll, against the odds pair by pair and against fights that are played.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tiltyard_combat::strategies::{rolling_fighter, rolling_rules, seeded, warriors};
use tiltyard_combat::{
    Fight, Goals, Line, Outcome, Rules, Setup, Side, Squad, Stat, StatBlock, StatValue, Warrior,
};
use tiltyard_util::progress::Progress;

use super::rules::with_damage;
use crate::siege::{Sampling, Trial};
use crate::*;

const D20: &str = "let r = 1d20; r == 20 ? a.offense + roll(a.offense) : r > 1 && r + 5 >= b.defense ? a.offense : miss";

fn d20_roster(count: usize, seed: u64) -> Vec<Warrior> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut roster = warriors(&vec![StatBlock::whole([1, 0, 0]); count]);
    for warrior in &mut roster {
        warrior.stats =
            StatBlock::whole([random.random_range(25..55), random.random_range(11..17), 0]);
        let dice = format!(
            "1d{}+{}",
            2 * random.random_range(3..7),
            random.random_range(1..5)
        );
        warrior.set_stat(Stat::Offense, StatValue::of_dice(&dice).unwrap());
    }
    roster
}

fn alone(monster: &Warrior) -> Line {
    let squad = Squad {
        name: None,
        stats: monster.stats,
        dice: monster.dice.clone(),
        count: 1,
        member: Some(0),
    };
    Line::new(vec![squad], Arc::new(vec![monster.clone()]))
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn tallies_are_the_sums_of_the_odds(rules in rolling_rules(), roster in vec(rolling_fighter(), 2..9)) {
        let standings = Standings::new(&roster, &rules, &Goals::default()).unwrap();
        for (own, tally) in standings.tallies.iter().enumerate() {
            let mut expected = [0.0; 4];
            for other in (0..roster.len()).filter(|&other| other != own) {
                let odds = rules.odds(&roster[own], &roster[other]).unwrap();
                for (sum, chance) in expected.iter_mut().zip([odds.wins[0], odds.wins[1], odds.double_knockout, odds.time_out]) {
                    *sum += chance;
                }
            }
            prop_assert!(tally.counts().iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-5), "{tally:?} {expected:?}");
        }
    }

    #[test]
    fn a_breakpoint_wins_more_than_half_of_the_time_and_one_less_does_not(rules in rolling_rules(), own in rolling_fighter(), other in rolling_fighter()) {
        let found = Breakpoints::new(&own, &other, &rules).unwrap();
        let wins = |stat, value| rules.odds(&own.with_stats(own.stats.with(stat, value)), &other).unwrap().wins[0] > 0.5 + 1e-6;
        if let Some(health) = found.get(Stat::Health) {
            prop_assert!(wins(Stat::Health, health.mean));
            prop_assert!(*health == 1 || !wins(Stat::Health, health.mean - 1.into()));
        }
        if let Some(offense) = found.get(Stat::Offense) {
            prop_assert!(wins(Stat::Offense, offense.mean));
            prop_assert_eq!(&offense.dice, &own.dice[Stat::Offense as usize]);
        }
    }

    #[test]
    fn a_party_of_one_gets_through_one_monster_as_often_as_it_wins_the_duel(rules in rolling_rules(), party in [rolling_fighter()], monster in rolling_fighter()) {
        let line = alone(&monster);
        let survival = Trial::new(&line, &rules).survival(&party, Sampling::new(Some(5_000), 1), &Progress::default()).unwrap().unwrap();
        prop_assert!((survival.chance() - rules.odds(&party[0], &monster).unwrap().wins[0]).abs() < 0.03);
    }
}

#[test]
fn survival_is_the_same_on_any_number_of_threads() {
    let roster = d20_roster(3, 1);
    let rules = with_damage(D20);
    let mut line = alone(&roster[0]);
    line.squads[0].count = 2;
    line.together = true;
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            Trial::new(&line, &rules)
                .survival(
                    &roster[1..],
                    Sampling::new(Some(3_000), 7),
                    &Progress::default(),
                )
                .unwrap()
                .unwrap()
        })
    };
    let survival = on(1);
    assert_eq!(survival, on(3));
    let [low, high] = survival.interval();
    assert!(0.0 < low && low < survival.chance() && survival.chance() < high && high - low < 0.04);
}

/// A warrior's score in `count` fights against each of the others.
fn sampled_score(roster: &[Warrior], rules: &Rules, own: usize, count: u64) -> f64 {
    let mut points = 0;
    for other in (0..roster.len()).filter(|&other| other != own) {
        let setup = Setup::duel(rules, &roster[own], &roster[other]).unwrap();
        for seed in 0..count {
            points += match Fight::new(&setup, seed + count * other as u64).finish() {
                Outcome::Defeat(Side::Second) => 2,
                Outcome::Defeat(Side::First) => 0,
                _ => 1,
            };
        }
    }
    f64::from(points) / (2 * count * (roster.len() as u64 - 1)) as f64
}

#[test]
fn after_a_rebalance_that_passes_played_fights_find_everyone_in_band() {
    let roster = d20_roster(16, 2);
    let rules = with_damage(D20);
    let today = Standings::new(&roster, &rules, &Goals::default()).unwrap();
    assert!(today.outside(&roster).count() >= 5);
    let found = rebalance(
        &roster,
        &today,
        &RebalanceOptions::default(),
        &Progress::default(),
    )
    .unwrap()
    .unwrap();
    assert!(found.passes());
    for (own, before) in roster.iter().enumerate() {
        assert_eq!(found.warriors[own].dice, before.dice);
        let score = sampled_score(&found.warriors, &rules, own, 8_000);
        assert!((0.4..=0.6).contains(&score), "{own}: {score}");
    }
}
