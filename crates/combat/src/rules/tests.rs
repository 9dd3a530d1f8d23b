//! The closed form and the batch against a plain loop, the roundings, and errors.

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::strategies::{fighter, play_out, rules, seeded, stats, warriors};
use crate::{Duel, Side, Stats};

fn rules_of(damage: &str, interval: &str) -> Result<Rules, RuleError> {
    Rules::default()
        .with(RuleKind::Damage, damage)?
        .with(RuleKind::Interval, interval)
}

fn pair() -> [Warrior; 2] {
    ["Imp 30 0 5", "Ox 90 2 6"].map(|text| text.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_closed_form_and_the_batch_equal_a_plain_loop(rules in rules(), warriors in vec(fighter(), 2..5)) {
        let batch = Batch::new(&rules, warriors.iter().collect());
        let own = &warriors[0];
        let predictions = batch.predictions(0, 0..warriors.len());
        let mut defeat_times = vec![0; warriors.len()];
        batch.defeat_seconds(Who::One(0, own.stats), Who::From(0), &mut defeat_times);
        for (place, other) in warriors.iter().enumerate() {
            let prediction = rules.prediction(own, other).ok();
            prop_assert_eq!(predictions[place], prediction);
            prop_assert_eq!(defeat_times[place] == UNDEFINED, rules.attack(own, other).is_err());
            let Some((prediction, (seconds, outcome))) = prediction.zip(play_out([own, other], &rules)) else {
                continue;
            };
            prop_assert_eq!((prediction.outcome(), prediction.seconds() as usize), (outcome, seconds.len() - 1));
            prop_assert_eq!(defeat_times[place], prediction.defeat_seconds[0].min(rules.time_limit + 1));
            for (second, healths) in (0..).zip(seconds) {
                prop_assert_eq!(Side::BOTH.map(|side| prediction.health_after(side, second)), healths);
            }
        }
    }

    #[test]
    fn the_default_rules_are_the_public_duel(first in stats(), second in stats()) {
        let pair = warriors(&[first, second]);
        let prediction = Rules::default().prediction(&pair[0], &pair[1]).unwrap();
        let duel = Duel::new(first, second);
        prop_assert_eq!(prediction, Prediction::by_default_rule(first, second));
        prop_assert_eq!((prediction.outcome(), prediction.seconds()), (duel.outcome(), duel.seconds()));
    }
}

#[test]
fn damage_rounds_up_and_the_interval_down_but_for_an_error_of_floats() {
    let [imp, ox] = pair();
    for (formula, damage, interval) in [
        ("1 / 3", "0.334", "0.333"),
        ("0.1 + 0.2", "0.3", "0.3"),
        ("0.7 - 0.6", "0.1", "0.1"),
        ("1.0000001", "1.001", "1"),
        ("0.9999999", "1", "0.999"),
        ("1000", "1000", "1000"),
    ] {
        let attack = rules_of(formula, formula)
            .unwrap()
            .attack(&imp, &ox)
            .unwrap();
        assert_eq!(
            [attack.damage.to_string(), attack.interval.to_string()],
            [damage, interval],
            "{formula}"
        );
    }
    for (formula, damage) in [
        ("0 - 7", 0),
        ("1e-10", 0),
        ("1e-8", 1),
        ("1e200", MOST_DAMAGE as u64),
    ] {
        assert_eq!(
            rules_of(formula, "1")
                .unwrap()
                .attack(&imp, &ox)
                .unwrap()
                .damage
                .0,
            damage,
            "{formula}"
        );
    }
}

#[test]
fn a_warrior_has_struck_once_for_each_whole_interval() {
    let blows = |interval| {
        let attack = Attack {
            damage: Thousandths::ONE,
            interval: Thousandths(interval),
        };
        [1, 2, 3, 4, 5].map(|second| attack.blows_by(second))
    };
    assert_eq!(blows(333), [3, 6, 9, 12, 15]);
    assert_eq!(blows(400), [2, 5, 7, 10, 12]);
    assert_eq!(blows(2500), [0, 0, 1, 1, 2]);
}

#[test]
fn an_error_points_into_its_formula_and_names_the_cure() {
    let pair = pair();
    for (damage, interval, blamed, words) in [
        ("offense - b.defense", "1", "offense", "write `a.offense`"),
        ("attacker.atk", "1", "attacker.atk", "write `a.atk`"),
        ("a * 2", "1", "a", "as in `a.offense`"),
        (
            "a.offense - b.defnse",
            "1",
            "b.defnse",
            "did you mean `b.defense`?",
        ),
        (
            "1 ? 1 : a.mana",
            "1",
            "a.mana",
            "the fields are `health`, `defense` and `offense`",
        ),
        (
            "a.offense / b.defense",
            "1",
            "b.defense",
            "divides by zero when Ox strikes Imp",
        ),
        (
            "a.name * 2",
            "1",
            "a.name",
            "the name of Imp is \"Imp\", which is not a number",
        ),
        (
            "1",
            "a.defense",
            "a.defense",
            "gives 0 seconds between the blows of Imp",
        ),
        ("1", "1000.001", "1000.001", "keep it from 0.01 to 1000"),
    ] {
        let fight = |rules: Rules| {
            rules
                .check_names(&pair)
                .and_then(|()| rules.prediction(&pair[0], &pair[1]))
        };
        let error = rules_of(damage, interval).and_then(fight).unwrap_err();
        assert_eq!(&error.text[error.span], blamed);
        let message = format!("{}: {}", error.cause, error.help);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn the_working_has_the_pairs_own_numbers() {
    let [imp, mut ox] = pair();
    ox.stats = Stats::clamped([90, 12, 6]);
    let rules = rules_of("max(1, a.atk * 4 - b.def) * (a.crit ?? 1)", "1").unwrap();
    assert_eq!(
        rules.rule(RuleKind::Damage).filled_in(&imp, &ox),
        "max(1, 5 × 4 − 12) × (none ?? 1)"
    );
}
