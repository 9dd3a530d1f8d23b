//! The fast routes against brute force, under the designer's own rules.

use proptest::collection::vec;
use proptest::prelude::*;
use tiltyard_combat::strategies::{fighter, rules, seeded, warriors};
use tiltyard_combat::{Goals, RuleKind, Rules, Stat, StatBlock, Warrior};
use tiltyard_util::progress::Progress;

use super::{found_in, ordinary};
use crate::findings::Kind;
use crate::*;

pub(super) const PERCENT_ARMOUR: &str = "a.offense * 100 / (100 + b.defense)";
/// An offense of 40 is the best that there is.
const PEAKED: &str = "50 - abs(a.offense - 40) * 2 - b.defense";

pub(super) fn with_damage(formula: &str) -> Rules {
    Rules::default().with(RuleKind::Damage, formula).unwrap()
}

fn verdict(rules: &Rules, own: &Warrior, other: &Warrior) -> Option<Verdict> {
    Some(Verdict::of_odds(&rules.odds(own, other).ok()?))
}

fn tally(roster: &[Warrior], rules: &Rules, own: usize) -> Option<Tally> {
    let mut tally = Tally::default();
    for other in (0..roster.len()).filter(|&other| other != own) {
        tally += verdict(rules, &roster[own], &roster[other])?.into();
    }
    Some(tally)
}

fn brute_force(roster: &[Warrior], rules: &Rules) -> Option<Vec<Tally>> {
    (0..roster.len())
        .map(|own| tally(roster, rules, own))
        .collect()
}

fn standings(roster: &[Warrior], rules: &Rules) -> Standings {
    Standings::new(roster, rules, &Goals::default()).unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn standings_are_those_of_every_pair_or_an_error(rules in rules(), roster in vec(fighter(), 0..20)) {
        let found = Rivals::new(&roster, &rules).round_robin(&Progress::default());
        prop_assert_eq!(found.ok().flatten(), brute_force(&roster, &rules));
    }

    #[test]
    fn a_score_curve_is_the_score_at_that_value(rules in rules(), mut roster in vec(fighter(), 2..9), stat in 0..3_usize, value in 1..50_u32) {
        let found = ScoreCurve::new(&roster, 1, &rules, &Goals::default()).score_at(Stat::ALL[stat], value.into());
        roster[1].stats = roster[1].stats.with(Stat::ALL[stat], value);
        let score = |tally: Tally| tally.points() / (2 * (roster.len() - 1)) as f64;
        prop_assert_eq!(found, tally(&roster, &rules, 1).map(score));
    }

    #[test]
    fn a_change_of_rules_flips_what_brute_force_finds(old in rules(), new in rules(), roster in vec(fighter(), 0..7)) {
        let (Some(_), Ok(now)) = (brute_force(&roster, &old), Standings::new(&roster, &new, &Goals::default())) else {
            return Ok(());
        };
        let flips = Flips::of_rules(Version { warriors: &roster, standings: &now }, &old, &Progress::default());
        let points = |rules, a: usize, b: usize| verdict(rules, &roster[a], &roster[b]).map(Verdict::points);
        let pairs = (0..roster.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let flipped = pairs.filter(|&(a, b)| points(&old, a, b) != points(&new, a, b)).count();
        prop_assert_eq!((flips.count, flips.listed.len()), (flipped as u64, flipped));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn breakpoints_are_the_lowest_winning_values(rules in rules(), own in fighter(), other in fighter()) {
        let Ok(found) = Breakpoints::new(&own, &other, &rules) else {
            prop_assert!(rules.odds(&own, &other).is_err());
            return Ok(());
        };
        for stat in Stat::ALL {
            let wins = |&value: &u32| verdict(&rules, &own.with_stats(own.stats.with(stat, value)), &other) == Some(Verdict::Win);
            // Every defense and offense, and of the million healths the lowest and those around the answer.
            let lowest = found.get(stat).map(|value| value.mean.to_whole());
            let answer = lowest.unwrap_or(*stat.range().end());
            let tried = (0..=3000).chain(answer.saturating_sub(1000)..=answer);
            prop_assert_eq!(lowest, tried.filter(|value| stat.range().contains(value)).find(wins));
        }
    }
}

#[test]
fn breakpoints_are_found_where_only_a_narrow_range_wins() {
    let pair = warriors(&[[100, 0, 90], [100, 0, 30]].map(StatBlock::whole));
    let peaked = Breakpoints::new(&pair[0], &pair[1], &with_damage(PEAKED)).unwrap();
    assert_eq!(peaked.get(Stat::Offense), Some(&32.into()));
    let by_health = with_damage("a.health > 70000 && a.health < 70010 ? 100 : 0");
    assert_eq!(
        Breakpoints::new(&pair[0], &pair[1], &by_health)
            .unwrap()
            .get(Stat::Health),
        Some(&70_001.into())
    );
}

#[test]
fn bands_on_several_threads_add_up_and_name_one_failing_pair() {
    let mut roster = warriors(&ordinary(2100, 1));
    let rules = with_damage(PERCENT_ARMOUR);
    let tallies = standings(&roster, &rules).tallies;
    for own in (0..roster.len()).step_by(41) {
        assert_eq!(Some(tallies[own]), tally(&roster, &rules, own));
    }
    roster[1500].stats = StatBlock::whole([100, 0, 900]);
    roster[7].stats = StatBlock::whole([100, 900, 50]);
    let error = Standings::new(
        &roster,
        &with_damage("1 / (a.offense + b.defense - 1800)"),
        &Goals::default(),
    )
    .unwrap_err();
    assert_eq!(error.cause, "this divides by zero when W1500 strikes W7");
}

#[test]
fn a_fix_holds_and_nobody_is_outclassed_where_more_is_worse() {
    let rules = with_damage(PEAKED);
    let roster = warriors(&ordinary(30, 2));
    let found = found_in(&roster, &standings(&roster, &rules));
    let fixes: Vec<_> = found
        .into_iter()
        .filter_map(|finding| finding.fix)
        .collect();
    assert!(fixes.len() >= 3);
    for fix in fixes {
        let fixed = super::goals::with_change(&roster, &fix);
        assert_eq!(standings(&fixed, &rules).excess(&fixed, fix.warrior), None);
    }
    let pair = warriors(&[[100, 0, 40], [100, 0, 60]].map(StatBlock::whole));
    assert!(
        found_in(&pair, &standings(&pair, &rules))
            .iter()
            .all(|finding| finding.kind != Kind::Dominated)
    );
}

#[test]
fn rebalancing_follows_the_rules_and_never_leaves_them_without_an_answer() {
    let mut roster = warriors(&ordinary(9, 3));
    for warrior in &mut roster {
        warrior.stats = warrior
            .stats
            .with(Stat::Defense, 1 + warrior.stats.defense().to_whole() / 10);
    }
    let rules = with_damage("a.offense - 40 / b.defense");
    let found = rebalance(
        &roster,
        &standings(&roster, &rules),
        &RebalanceOptions::default(),
        &Progress::default(),
    )
    .unwrap()
    .unwrap();
    assert_eq!(
        brute_force(&found.warriors, &rules).as_ref(),
        Some(&found.after.tallies)
    );
    assert!(
        found.after.outside(&found.warriors).count()
            < standings(&roster, &rules).outside(&roster).count()
    );
}

#[test]
fn outliers_are_those_far_from_the_trend() {
    let mut points: Vec<(f64, f64)> = (0..10)
        .map(|cost| (f64::from(cost), f64::from(cost) / 10.0))
        .collect();
    assert_eq!(
        Trend::of(&points).map(|trend| (trend.strong, trend.weak)),
        Some((vec![], vec![]))
    );
    points[2].1 = 0.8;
    points[7].1 = 0.1;
    assert_eq!(
        Trend::of(&points).map(|trend| (trend.strong, trend.weak)),
        Some((vec![2], vec![7]))
    );
    assert_eq!(Trend::of(&[(1.0, 0.0), (1.0, 0.5), (1.0, 1.0)]), None);
}
