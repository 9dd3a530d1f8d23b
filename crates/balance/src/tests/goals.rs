//! Goals, findings and rebalancing against the plain judge.

use proptest::prelude::*;
use tiltyard_combat::strategies::{seeded, warriors};
use tiltyard_combat::{Goals, Ladder, Name, Rules, Score, Seconds, Stat, StatBlock, Warrior};
use tiltyard_util::progress::Progress;

use super::plain::{Game, game};
use super::rules::{PERCENT_ARMOUR, with_damage};
use super::{found_in, ordinary, proposal, standings};
use crate::findings::Kind;
use crate::*;

fn rank(game: &Game) -> Option<Standings> {
    Standings::new(&game.roster, &game.rules, &game.goals).ok()
}

fn is_within_limits(game: &Game, change: &StatChange, max_change: u32) -> bool {
    let [from, to] = [&change.from, &change.to].map(|value| value.mean.to_whole());
    !game.roster[change.warrior]
        .locked
        .holds(change.number.stat().unwrap())
        && change.from == game.roster[change.warrior].stat(change.number.stat().unwrap())
        && change.to == to
        && change.number.stat().unwrap().range().contains(&to)
        && to.is_multiple_of(game.goals.steps.of(change.number.stat().unwrap()))
        && u64::from(from.abs_diff(to)) * 100 <= u64::from(from.max(10)) * u64::from(max_change)
}

pub(super) fn with_change(roster: &[Warrior], change: &StatChange) -> Vec<Warrior> {
    let mut roster = roster.to_vec();
    roster[change.warrior].stats = roster[change.warrior]
        .stats
        .with(change.number.stat().unwrap(), change.to.mean);
    roster
}

fn kinds(roster: &[Warrior], standings: &Standings) -> Vec<Kind> {
    found_in(roster, standings)
        .iter()
        .map(|finding| finding.kind)
        .collect()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_standings_the_findings_and_the_check_agree_with_the_plain_judge(game in game()) {
        let (Some(standings), Some(plain)) = (rank(&game), game.judge(&game.roster)) else {
            prop_assert!(rank(&game).is_none());
            return Ok(());
        };
        for (index, expected) in plain.scores.iter().enumerate() {
            let curve = ScoreCurve::new(&game.roster, index, &game.rules, &game.goals);
            prop_assert_eq!(curve.score_at(Stat::Health, game.roster[index].stats.health()), standings.score(index));
            prop_assert!((standings.score(index).unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs() < 1e-9);
            prop_assert_eq!(standings.excess(&game.roster, index).is_none(), plain.inside.contains(&index));
        }
        prop_assert_eq!(standings.upsets.count, plain.upsets);
        for (place, group) in plain.groups.iter().enumerate() {
            prop_assert_eq!(standings.off_lengths[place].count, group.off_lengths);
            prop_assert_eq!(standings.draws(&standings.groups[place]), group.draws as f64);
        }
        let passes = plain.passes(&game.goals);
        prop_assert_eq!(standings.failures(&game.roster).is_empty(), passes);
        let is_of_a_goal = |kind: &Kind| (Kind::BrokenCounter..=Kind::FightLength).contains(kind);
        prop_assert_eq!(kinds(&game.roster, &standings).iter().any(is_of_a_goal), !passes);
    }

    #[test]
    fn a_fix_mends_its_finding_within_the_limits_and_breaks_nothing(game in game()) {
        let (Some(standings), Some(before)) = (rank(&game), game.judge(&game.roster)) else {
            return Ok(());
        };
        for finding in found_in(&game.roster, &standings) {
            let Some(fix) = &finding.fix else { continue };
            let max_change = if finding.detail.contains("far from the group's usual") { u32::MAX } else { 50 };
            prop_assert!(is_within_limits(&game, fix, max_change), "{fix:?}");
            let after = game.judge(&with_change(&game.roster, fix)).unwrap();
            prop_assert!(after.keeps(&before, &game.goals), "{finding:?}");
            match finding.warriors[..] {
                [warrior] => prop_assert!(after.inside.contains(&warrior)),
                _ => prop_assert!(after.wins_kept.contains(&finding.warriors[..])),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn rebalancing_keeps_its_limits_breaks_nothing_and_says_whether_it_passes(
        game in game(),
        max_change in prop::sample::select(&[0, 20, 50, 200][..]),
        fewest in prop::bool::weighted(0.2),
        group in prop::option::weighted(0.2, Just(0)),
    ) {
        let (Some(today), Some(before)) = (rank(&game), game.judge(&game.roster)) else {
            return Ok(());
        };
        let options = RebalanceOptions { max_change, fewest, group, ..RebalanceOptions::default() };
        let found = rebalance(&game.roster, &today, &options, &Progress::default()).unwrap().unwrap();
        for change in &found.changes {
            prop_assert!(is_within_limits(&game, change, max_change), "{change:?}");
            prop_assert!(group.is_none_or(|group| today.group_of[change.warrior] == group));
        }
        let after = game.judge(&found.warriors).unwrap();
        prop_assert!(after.keeps(&before, &game.goals));
        prop_assert_eq!(found.passes(), after.passes(&game.goals));
    }
}

/// Whether some stats of one warrior would pass the check, and keep the limit of 10% on draws.
fn has_lone_fix(roster: &[Warrior]) -> bool {
    let points = |own: StatBlock, other: &Warrior| {
        Verdict::of(own.to_stats(), other.stats.to_stats()).points()
    };
    let today = standings(roster);
    let most_draws = today.draws(&today.groups[0]).max(6.0) as u64;
    (0..roster.len()).any(|mover| {
        let own = &roster[mover];
        let others = || (0..roster.len()).filter(move |&other| other != mover);
        let without: Vec<u32> = (0..roster.len())
            .map(|other| today.tallies[other].points() as u32 + points(own.stats, &roster[other]))
            .collect();
        let other_draws = (today.draws(&today.groups[0]) - today.tallies[mover].draws()) as u64;
        let [healths, defenses, offenses] = Stat::ALL.map(|stat| {
            let value = own.stats.get(stat).to_whole();
            let reach = if own.locked.holds(stat) {
                0
            } else {
                value.max(10) / 2
            };
            value.saturating_sub(reach)..=value + reach
        });
        let passes = |stats: StatBlock| {
            // 40% to 60% of 22 points.
            let is_inside = |points: u32| (9..=13).contains(&points);
            let taken = || others().map(|other| points(stats, &roster[other]));
            others()
                .zip(taken())
                .all(|(other, taken)| is_inside(without[other] - taken))
                && is_inside(taken().sum())
                && other_draws + taken().filter(|&taken| taken == 1).count() as u64 <= most_draws
        };
        healths.into_iter().any(|health| {
            defenses.clone().any(|defense| {
                offenses
                    .clone()
                    .any(|offense| passes(StatBlock::whole([health, defense, offense])))
            })
        })
    })
}

#[test]
fn fewest_touches_one_warrior_whenever_brute_force_can() {
    let balanced = proposal(&warriors(&ordinary(12, 5)), &RebalanceOptions::default());
    assert!(balanced.passes());
    let options = RebalanceOptions {
        fewest: true,
        ..RebalanceOptions::default()
    };
    let mut lone_fixes = 0;
    for (knocked, stat) in (0..12).zip(Stat::ALL.into_iter().cycle()) {
        let mut roster = balanced.warriors.clone();
        let value = roster[knocked].stats.get(stat).to_whole() * [80, 125][knocked % 2] / 100;
        roster[knocked].stats = roster[knocked].stats.with(stat, value);
        roster[knocked].locked.set(stat, true);
        if !standings(&roster).failures(&roster).is_empty() && has_lone_fix(&roster) {
            let found = proposal(&roster, &options);
            assert!(
                found.passes() && found.touched() == 1,
                "{knocked}: {:?}",
                found.changes
            );
            lone_fixes += 1;
        }
    }
    assert!(lone_fixes >= 4, "{lone_fixes}");
}

#[test]
fn a_group_comes_out_as_it_does_alone() {
    let mut roster = warriors(&ordinary(18, 6));
    for (index, warrior) in roster.iter_mut().enumerate() {
        warrior.group = Name::new(&format!("G{}", index % 3)).ok();
    }
    let middle = |roster: &[Warrior]| -> Vec<Warrior> {
        roster.iter().skip(1).step_by(3).cloned().collect()
    };
    let options = RebalanceOptions::default();
    let alone = proposal(&middle(&roster), &options);
    assert!(!alone.changes.is_empty());
    assert_eq!(
        middle(&proposal(&roster, &options).warriors),
        alone.warriors
    );
}

#[test]
fn too_many_draws_are_mended_though_every_score_is_in_its_band() {
    for count in [3, 5] {
        let clones = warriors(&vec![StatBlock::whole([200, 10, 40]); count]);
        assert_eq!(standings(&clones).outside(&clones).count(), 0);
        let found = proposal(&clones, &RebalanceOptions::default());
        assert!(found.passes() && !found.changes.is_empty());
    }
}

#[test]
fn a_fix_goes_no_further_than_the_groups_median() {
    let roster = warriors(
        &[
            [9, 1, 8],
            [60, 9, 20],
            [64, 10, 19],
            [70, 8, 21],
            [58, 9, 22],
        ]
        .map(StatBlock::whole),
    );
    let found = found_in(&roster, &standings(&roster));
    let weakest = found
        .iter()
        .find(|finding| finding.kind == Kind::TooWeak)
        .unwrap();
    assert_eq!((&weakest.warriors[..], &weakest.fix), (&[0][..], &None));
}

#[test]
fn a_strict_order_is_found_under_percent_armour_and_the_margin_balances_it() {
    let roster = warriors(&ordinary(10, 7));
    let armour = with_damage(PERCENT_ARMOUR);
    let margin = Goals {
        score: Score::Margin,
        ..Goals::default()
    };
    let has_order = |rules: &Rules, goals: &Goals| {
        kinds(&roster, &Standings::new(&roster, rules, goals).unwrap()).contains(&Kind::StrictOrder)
    };
    assert!(has_order(&armour, &Goals::default()));
    assert!(!has_order(&Rules::default(), &Goals::default()) && !has_order(&armour, &margin));
    let today = Standings::new(&roster, &armour, &margin).unwrap();
    let found = rebalance(
        &roster,
        &today,
        &RebalanceOptions::default(),
        &Progress::default(),
    );
    assert!(found.unwrap().unwrap().passes());
}

#[test]
fn margins_and_misses_on_several_threads_add_up() {
    let mut roster = warriors(&ordinary(300, 8));
    for (index, warrior) in roster.iter_mut().enumerate() {
        warrior.group = Name::new(["Low", "High"][index % 2]).ok();
    }
    let goals = Goals {
        score: Score::Margin,
        seconds: Seconds::new(5, 9),
        ladder: Some(Ladder::Groups(
            ["Low", "High"]
                .map(|name| Name::new(name).unwrap())
                .to_vec(),
        )),
        ..Goals::default()
    };
    let game = Game {
        roster,
        rules: with_damage(PERCENT_ARMOUR),
        goals,
    };
    let standings = rank(&game).unwrap();
    let plain = game.judge(&game.roster).unwrap();
    assert_eq!(
        (standings.upsets.count, standings.off_lengths[1].count),
        (plain.upsets, plain.groups[1].off_lengths)
    );
    assert!((0..300).all(|index| {
        (standings.score(index).unwrap() - plain.scores[index].unwrap()).abs() < 1e-9
    }));
}
