//! The odds against a plain enumeration of both healths, and against fights that are played.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::{Odds, Oddsmaker};
use crate::formula::FieldPath;
use crate::strategies::{plain_moment, rolling_fighter, rolling_rules, seeded};
use crate::{
    FieldKey, Fight, Outcome, RuleKind, Rules, Setup, Side, Stat, StatValue, Thousandths, Warrior,
};

const OUTCOMES: [Outcome; 4] = [
    Outcome::Defeat(Side::Second),
    Outcome::Defeat(Side::First),
    Outcome::DoubleKnockout,
    Outcome::TimeOut,
];

/// The chance of each pair of healths.
type States = BTreeMap<[Thousandths; 2], f64>;

/// What the enumeration has found so far.
#[derive(Debug, Default)]
struct Endings {
    chances: [f64; 4],
    health_left: [f64; 2],
    by_second: BTreeMap<u32, f64>,
}

impl Endings {
    /// Takes the states in which the duel has ended out of `states`. With `is_time_up`, that is all of them.
    fn collect(&mut self, states: &mut States, setup: &Setup, second: u32, is_time_up: bool) {
        states.retain(|healths, chance| {
            let Some(outcome) = Outcome::judge_by(healths.map(|health| health == 0), is_time_up)
            else {
                return true;
            };
            self.chances[OUTCOMES.iter().position(|&other| other == outcome).unwrap()] += *chance;
            *self.by_second.entry(second).or_default() += *chance;
            for (slot, health) in healths.iter().enumerate() {
                self.health_left[slot] +=
                    *chance * health.get() / setup.entrants[slot].full_health.get();
            }
            false
        });
    }
}

fn after_strike(states: States, setup: &Setup, attacker: usize) -> States {
    let attack = setup.attack(attacker, 1 - attacker);
    let after_blow = |states: States, _| {
        let mut next = States::new();
        for (healths, chance) in states {
            for (hit, hit_chance) in attack.damage.outcomes() {
                let mut healths = healths;
                healths[1 - attacker] = healths[1 - attacker].less(hit.damage);
                *next.entry(healths).or_default() += chance * hit_chance;
            }
        }
        next
    };
    (0..attack.blows).fold(states, after_blow)
}

/// Follows every pair of healths through the duel, for one pair of initiatives that has this `chance`.
fn enumerate(setup: &Setup, initiatives: [f64; 2], chance: f64, endings: &mut Endings) {
    let full = [0, 1].map(|slot| setup.entrants[slot].full_health);
    let mut states = States::from([(full, chance)]);
    let mut strikes = [1, 1];
    let order = if initiatives[1] > initiatives[0] {
        [1, 0]
    } else {
        [0, 1]
    };
    for second in 1..=setup.time_limit {
        loop {
            let moments = [0, 1]
                .map(|slot| plain_moment(setup.entrants[slot].interval.seconds(), strikes[slot]));
            let next = moments[0].min(moments[1]);
            if next > second * 1000 {
                break;
            }
            for slot in order.into_iter().filter(|&slot| moments[slot] == next) {
                states = after_strike(states, setup, slot);
                strikes[slot] += 1;
                if initiatives[0] != initiatives[1] {
                    endings.collect(&mut states, setup, second, false);
                }
            }
            endings.collect(&mut states, setup, second, false);
        }
        let mut healed = States::new();
        for (healths, chance) in states {
            let healths = [0, 1].map(|slot| {
                (healths[slot] + setup.entrants[slot].traits.regeneration).min(full[slot])
            });
            *healed.entry(healths).or_default() += chance;
        }
        states = healed;
    }
    endings.collect(&mut states, setup, setup.time_limit, true);
}

fn plain_odds(setup: &Setup) -> Endings {
    let mut endings = Endings::default();
    for (first, first_chance) in setup.entrants[0].traits.initiative.iter() {
        for (second, second_chance) in setup.entrants[1].traits.initiative.iter() {
            enumerate(
                setup,
                [*first, *second],
                first_chance * second_chance,
                &mut endings,
            );
        }
    }
    endings
}

fn measured_odds(rules: &Rules, first: &Warrior, second: &Warrior) -> Odds {
    let [first, second] = [first, second].map(|warrior| rules.duelist(warrior.into()).unwrap());
    Oddsmaker::new(rules, true).odds(&first, &second).unwrap()
}

/// The share of `count` fights that end in each way.
fn sampled(setup: &Setup, count: u32) -> [f64; 4] {
    let outcomes: Vec<Outcome> = (0..count)
        .map(|seed| Fight::new(setup, seed.into()).finish())
        .collect();
    OUTCOMES.map(|wanted| {
        outcomes
            .iter()
            .filter(|&&outcome| outcome == wanted)
            .count() as f64
            / f64::from(count)
    })
}

#[track_caller]
fn assert_near(odds: &Odds, expected: [f64; 4], tolerance: f64) {
    let found = OUTCOMES.map(|outcome| odds.chance_of(outcome));
    assert!(
        (0..4).all(|place| (found[place] - expected[place]).abs() <= tolerance),
        "{found:?} is not {expected:?}"
    );
}

fn warrior(health: u32, defense: u32, offense: &str) -> Warrior {
    let mut warrior: Warrior = "W 1 0 0".parse().unwrap();
    warrior.stats = crate::StatBlock::whole([health, defense, 0]);
    warrior.set_stat(Stat::Offense, StatValue::of_dice(offense).unwrap());
    warrior
}

fn with_damage(formula: &str) -> Rules {
    Rules::default().with(RuleKind::Damage, formula).unwrap()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_odds_equal_a_plain_enumeration(rules in rolling_rules(), [first, second] in [rolling_fighter(), rolling_fighter()]) {
        let plain = plain_odds(&Setup::duel(&rules, &first, &second).unwrap());
        let measured = measured_odds(&rules, &first, &second);
        for odds in [measured, rules.odds(&first, &second).unwrap()] {
            assert_near(&odds, plain.chances, 1e-6);
            let over_by = |second: u32| plain.by_second.range(..=second).map(|(_, chance)| chance).sum::<f64>();
            prop_assert!(over_by(odds.seconds) >= 0.5 - 1e-6 && over_by(odds.seconds - 1) <= 0.5 + 1e-6, "{odds:?} {plain:?}");
        }
        prop_assert!((0..2).all(|slot| (measured.health_left[slot] - plain.health_left[slot]).abs() < 1e-6), "{measured:?} {plain:?}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn fights_end_as_often_as_the_odds_say(rules in rolling_rules(), [first, second] in [rolling_fighter(), rolling_fighter()]) {
        let setup = Setup::duel(&rules, &first, &second).unwrap();
        assert_near(&rules.odds(&first, &second).unwrap(), sampled(&setup, 4_000), 0.035);
    }
}

#[test]
fn a_die_that_averages_below_the_defense_still_wins() {
    let swordsman = warrior(100, 0, "1d8");
    let mut guard: Warrior = "Guard 10 5 1".parse().unwrap();
    guard.stats = guard.stats.with(Stat::Offense, 1);
    let rules = Rules::default();
    let odds = rules.odds(&swordsman, &guard).unwrap();
    assert_near(
        &odds,
        plain_odds(&Setup::duel(&rules, &swordsman, &guard).unwrap()).chances,
        1e-6,
    );
    assert!(odds.wins[0] > 0.99);
}

#[test]
fn three_fractional_hits_that_just_kill_are_not_blurred() {
    let rules = with_damage("chance(0.5) ? a.offense : miss");
    let mut fencer: Warrior = "Fencer 3 0 0".parse().unwrap();
    let mut dummy: Warrior = "Dummy 1000 0 1".parse().unwrap();
    for (offense, health) in [(333_334, 1000), (333_333, 1000), (33_333_334, 100_000)] {
        fencer.stats = fencer.stats.with(Stat::Offense, Thousandths(offense));
        dummy.stats = dummy.stats.with(Stat::Health, health);
        let plain = plain_odds(&Setup::duel(&rules, &fencer, &dummy).unwrap());
        assert_near(&rules.odds(&fencer, &dummy).unwrap(), plain.chances, 1e-6);
    }
}

#[test]
fn large_healths_and_fine_fractions_stay_within_the_promised_error() {
    let spread = "a.offense * between(80, 120) / 100 * 100 / (100 + b.defense)";
    for (damage, regeneration, [first, second]) in [
        (
            "a.offense",
            "0",
            [
                warrior(1_000_000, 0, "10d1000"),
                warrior(995_000, 0, "10d1000"),
            ],
        ),
        (
            spread,
            "0",
            [warrior(700, 7, "4d20"), warrior(650, 13, "4d20+1")],
        ),
        (
            spread,
            "a.defense / 3",
            [warrior(90_000, 7, "4d200"), warrior(86_000, 13, "4d200")],
        ),
        (
            "chance(0.9) ? a.offense * (chance(0.05) ? 3 : 1) : miss",
            "0",
            [
                warrior(900_000, 0, "1d2+3000"),
                warrior(300_000, 0, "1d3+9001"),
            ],
        ),
    ] {
        let rules = with_damage(damage)
            .with(RuleKind::Regeneration, regeneration)
            .unwrap();
        let odds = rules.odds(&first, &second).unwrap();
        assert!(odds.wins.iter().all(|&chance| chance > 0.05), "{odds:?}");
        // 0.005 for the odds, and three standard errors of the sample.
        assert_near(
            &odds,
            sampled(&Setup::duel(&rules, &first, &second).unwrap(), 40_000),
            0.005 + 0.0075,
        );
    }
}

#[test]
fn warriors_that_differ_only_in_a_field_that_a_rule_reads_share_no_odds() {
    let rules = with_damage("chance(a.aim) ? a.offense : miss");
    let aiming = |aim| {
        let mut archer = warrior(20, 0, "1d6");
        archer
            .fields
            .set_number(&FieldKey::new(FieldPath::of_key("aim")), aim);
        archer
    };
    let [even, ahead] = [0.5, 0.9].map(|aim| rules.odds(&aiming(aim), &aiming(0.5)).unwrap());
    assert!((even.wins[0] - even.wins[1]).abs() < 1e-9 && ahead.wins[0] > 0.8);
}
