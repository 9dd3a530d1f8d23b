//! The closed form and the batch against a plain loop, the roundings, and errors.

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::strategies::{fighter, play_out, rules, seeded, stats, warriors};
use crate::{Duel, Side, StatBlock};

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
        batch.fellings(Who::One(0, own.stats), Who::From(0), &mut defeat_times);
        for (place, other) in warriors.iter().enumerate() {
            let prediction = rules.prediction(own.into(), other.into()).ok();
            prop_assert_eq!(predictions[place], prediction);
            prop_assert_eq!(defeat_times[place] == UNDEFINED, rules.attack(own, other).is_err());
            let Some((prediction, (seconds, outcome))) = prediction.zip(play_out([own, other], &rules)) else {
                continue;
            };
            prop_assert_eq!((prediction.outcome(), prediction.seconds() as usize), (outcome, seconds.len() - 1));
            prop_assert_eq!(defeat_times[place], prediction.fellings[0].min(batch.never()));
            for (second, healths) in (0..).zip(seconds) {
                prop_assert_eq!(Side::BOTH.map(|side| prediction.health_after(side, second)), healths);
            }
        }
    }

    #[test]
    fn the_default_rules_are_the_public_duel(first in stats(), second in stats()) {
        let pair = warriors(&[first, second]);
        let prediction = Rules::default().prediction((&pair[0]).into(), (&pair[1]).into()).unwrap();
let duel = Duel::new(first.to_stats(), second.to_stats());
        prop_assert_eq!(prediction, Prediction::by_default_rule(first, second));
        prop_assert_eq!((prediction.outcome(), prediction.seconds()), (duel.outcome(), duel.seconds()));
    }
}

#[test]
fn damage_rounds_up_and_a_strikes_moment_to_the_nearest_but_for_an_error_of_floats() {
    let [imp, ox] = pair();
    for (formula, damage, interval) in [
        ("1 / 3", "0.334", "0.333"),
        ("0.1 + 0.2", "0.3", "0.3"),
        ("0.7 - 0.6", "0.1", "0.1"),
        ("1.0000001", "1.001", "1"),
        ("0.9999999", "1", "1"),
        ("1000", "1000", "1000"),
    ] {
        let attack = rules_of(formula, formula)
            .unwrap()
            .attack(&imp, &ox)
            .unwrap();
        assert_eq!(
            [
                attack.damage.most(),
                Thousandths(attack.interval.moment_of(1).into())
            ]
            .map(|number| number.to_string()),
            [damage, interval],
            "{formula}"
        );
    }
    for (formula, damage) in [
        ("0 - 7", 0),
        ("1e-10", 0),
        ("1e-8", 1),
        ("1e200", MOST_DAMAGE as i64),
    ] {
        assert_eq!(
            rules_of(formula, "1")
                .unwrap()
                .attack(&imp, &ox)
                .unwrap()
                .damage
                .most()
                .0,
            damage,
            "{formula}"
        );
    }
}

#[test]
fn a_warrior_has_struck_once_for_each_whole_interval() {
    let strikes =
        |interval| [1, 2, 3, 4, 5].map(|second| Interval(interval).strikes_by(end_of(second)));
    assert_eq!(strikes(333.0), [3, 6, 9, 12, 15]);
    assert_eq!(strikes(400.0), [2, 5, 7, 10, 12]);
    assert_eq!(strikes(2500.0), [0, 0, 1, 1, 2]);
    // The product is rounded, and not the interval, so thirds do not drift.
    assert_eq!(
        [1, 2, 3, 3000].map(|strike| Interval(1000.0 / 3.0).moment_of(strike)),
        [333, 667, 1000, 1_000_000]
    );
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
        ("1", "1 + 1d2", "1d2", "mean("),
        ("chance(75) ? 1 : miss", "1", "chance(75)", "percent"),
        (
            "between(0.8, 1.2)",
            "1",
            "between(0.8, 1.2)",
            "between(80, 120) / 100",
        ),
    ] {
        let fight = |rules: Rules| {
            rules
                .check_names(&pair)
                .and_then(|()| rules.odds(&pair[0], &pair[1]))
        };
        let error = rules_of(damage, interval).and_then(fight).unwrap_err();
        assert!(
            blamed.contains(&error.text[error.span.clone()]),
            "{error:?}"
        );
        let message = format!("{}: {}", error.cause, error.help);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_field_is_rolled_once_for_a_blow_and_written_dice_each_time() {
    let [mut imp, ox] = pair();
    imp.set_stat(Stat::Offense, crate::StatValue::of_dice("1d2").unwrap());
    for (formula, expected) in [
        ("a.offense + a.offense", vec![(2.0, 0.5), (4.0, 0.5)]),
        (
            "a.offense + roll(a.offense)",
            vec![(2.0, 0.25), (3.0, 0.5), (4.0, 0.25)],
        ),
        ("1d2 + 1d2", vec![(2.0, 0.25), (3.0, 0.5), (4.0, 0.25)]),
        ("let r = 1d2; r + r;", vec![(2.0, 0.5), (4.0, 0.5)]),
        (
            "dice(a.offense, 2.9 - 0.5)",
            vec![(1.0, 0.25), (2.0, 0.375), (3.0, 0.25), (4.0, 0.125)],
        ),
        (
            "chance(0.25) ? mean(a.offense) : miss",
            vec![(0.0, 0.75), (1.5, 0.25)],
        ),
        ("chance(1.5) + chance(-1) + 7 % 4", vec![(4.0, 1.0)]),
    ] {
        let attack = rules_of(formula, "1").unwrap().attack(&imp, &ox).unwrap();
        let outcomes: Vec<(f64, f64)> = attack
            .damage
            .outcomes()
            .iter()
            .map(|(hit, chance)| (hit.damage.get(), *chance))
            .collect();
        assert_eq!(outcomes, expected, "{formula}");
    }
}

#[test]
fn a_formula_with_too_many_outcomes_is_refused() {
    let [imp, ox] = pair();
    let formula = "1d1000 * 1000000 + 1d1000 * 1000 + 1d1000";
    let error = rules_of(formula, "1")
        .and_then(|rules| rules.attack(&imp, &ox))
        .unwrap_err();
    assert!(error.cause.contains("too many"), "{error:?}");
}

#[test]
fn the_working_has_the_pairs_own_numbers() {
    let [imp, mut ox] = pair();
    ox.stats = StatBlock::whole([90, 12, 6]);
    let rules = rules_of("max(1, a.atk * 4 - b.def) * (a.crit ?? 1)", "1").unwrap();
    assert_eq!(
        rules.rule(RuleKind::Damage).filled_in(&imp, &ox),
        "max(1, 5 × 4 − 12) × (none ?? 1)"
    );
}
