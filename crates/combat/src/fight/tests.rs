//! The fight against a plain loop, and the shortcuts against the fight.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::strategies::{fighter, play_out, rules, seeded};
use crate::{Combatant, Course, Gauntlet, Line, Percent, RuleKind, Rules, Squad, Warrior};

fn warriors<const N: usize>(texts: [&str; N]) -> [Warrior; N] {
    texts.map(|text| text.parse().unwrap())
}

fn rules_with(formulas: &[(RuleKind, &str)]) -> Rules {
    formulas
        .iter()
        .fold(Rules::default(), |rules, &(kind, text)| {
            rules.with(kind, text).unwrap()
        })
}

fn battle(rules: &Rules, teams: [&[Warrior]; 2]) -> Fight {
    let teams = teams.map(|team| team.iter().map(Combatant::from).collect::<Vec<_>>());
    Fight::new(Setup::new(rules, [&teams[0], &teams[1]]).unwrap(), 0)
}

/// Plays a second, and returns each blow's attacker, target and damage.
fn blows(fight: &mut Fight) -> Vec<(usize, usize, u32)> {
    let mut blows = Vec::new();
    fight.step(&mut |event| {
        if let Event::Blow {
            attacker,
            target,
            hit,
            ..
        } = event
        {
            blows.push((attacker, target, hit.damage.to_whole()));
        }
    });
    blows
}

fn line_of(monsters: &[(Warrior, u32)]) -> Line {
    let squad = |(place, (monster, count)): (usize, &(Warrior, u32))| Squad {
        name: None,
        stats: monster.stats,
        dice: monster.dice.clone(),
        count: *count,
        member: Some(place),
    };
    let roster = monsters
        .iter()
        .map(|(monster, _)| monster.clone())
        .collect();
    Line::new(
        monsters.iter().enumerate().map(squad).collect(),
        Arc::new(roster),
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_duel_goes_as_a_plain_loop_and_the_prediction_say(rules in rules(), [first, second] in [fighter(), fighter()]) {
        let setup = Setup::duel(&rules, &first, &second);
        let Some((seconds, outcome)) = play_out([&first, &second], &rules) else {
            prop_assert!(setup.is_err());
            return Ok(());
        };
        let mut fight = Fight::new(setup.unwrap(), 0);
        let prediction = rules.prediction((&first).into(), (&second).into()).unwrap();
        for expected in &seconds[1..] {
            prop_assert_eq!(fight.outcome(), None);
            fight.step(&mut |_| ());
            prop_assert_eq!(&[fight.health(0), fight.health(1)], expected);
            prop_assert_eq!(&Side::BOTH.map(|side| prediction.health_after(side, fight.second())), expected);
        }
        prop_assert_eq!(fight.outcome(), Some(outcome));
        prop_assert_eq!((prediction.outcome(), prediction.seconds()), (outcome, fight.second()));
    }

    #[test]
    fn the_gauntlets_closed_form_equals_one_fight_after_another(
        rules in rules(),
        party in [fighter()],
        monsters in vec((fighter(), 1..4_u32), 1..4),
    ) {
        let line = line_of(&monsters);
        let mut predicted = Gauntlet::at_start(&party);
        let result = predicted.go_through(0..line.squads.len(), &party[0], &line, &rules);
        let fought = Course::new(&party, &line, &rules).runner().and_then(|mut runner| runner.run(0, |_| ()));
        prop_assert_eq!(result.ok().map(|()| predicted), fought.ok());
    }
}

#[test]
fn a_team_strikes_its_first_standing_opponent_and_the_fallen_still_strike_in_their_last_second() {
    let [heroes, monsters] =
        [["Ann 9 0 3", "Bob 50 0 4"], ["Imp 7 0 5", "Orc 8 1 4"]].map(warriors);
    let mut fight = battle(&Rules::default(), [&heroes, &monsters]);
    assert_eq!(
        blows(&mut fight),
        [(0, 2, 3), (1, 2, 4), (2, 0, 5), (3, 0, 4)]
    );
    assert_eq!(blows(&mut fight), [(1, 3, 3), (3, 1, 4)]);
    assert_eq!(
        (fight.finish(), fight.second()),
        (Outcome::Defeat(Side::Second), 4)
    );
}

#[test]
fn nobody_strikes_a_foe_who_is_down_and_the_weakest_is_picked_by_health_left() {
    let heroes = warriors(["Ann 50 0 5", "Bob 50 0 5"]);
    let monsters = warriors(["Orc 9 0 0", "Imp 5 0 0", "Rat 6 0 0"]);
    let mut rules = Rules::default();
    rules.targeting[Side::First] = Targeting::Weakest;
    assert_eq!(
        blows(&mut battle(&rules, [&heroes, &monsters]))[..2],
        [(0, 3, 5), (1, 4, 5)]
    );
}

#[test]
fn a_warrior_who_falls_early_in_a_second_does_not_strike_later_in_it() {
    let rules = rules_with(&[(RuleKind::Interval, "a.health == 10 ? 1.25 : 1.43")]);
    let [quick, slow] = warriors(["Quick 10 0 50", "Slow 11 0 50"]);
    let mut fight = battle(&rules, [&[quick], &[slow]]);
    assert_eq!(
        (fight.finish(), fight.second(), fight.health(0)),
        (Outcome::Defeat(Side::Second), 2, 10.into())
    );
}

#[test]
fn the_higher_initiative_goes_first_and_equal_ones_fall_together() {
    let pair = warriors(["Ann 10 0 50", "Bob 10 1 50"]);
    let outcome = |initiative| {
        battle(
            &rules_with(&[(RuleKind::Initiative, initiative)]),
            [&pair[..1], &pair[1..]],
        )
        .finish()
    };
    assert_eq!(outcome("a.defense"), Outcome::Defeat(Side::First));
    assert_eq!(outcome("-a.defense"), Outcome::Defeat(Side::Second));
    assert_eq!(outcome("a.offense"), Outcome::DoubleKnockout);
}

#[test]
fn regeneration_follows_the_strikes_and_stops_at_full_health() {
    let rules = rules_with(&[(RuleKind::Regeneration, "3"), (RuleKind::Blows, "2")]);
    let pair = warriors(["Ann 20 0 1", "Bob 20 0 4"]);
    let mut fight = battle(&rules, [&pair[..1], &pair[1..]]);
    assert_eq!(
        blows(&mut fight),
        [(0, 1, 1), (0, 1, 1), (1, 0, 4), (1, 0, 4)]
    );
    assert_eq!([fight.health(0), fight.health(1)], [15, 20]);
    // From 5 health, the fourth second's strike fells Ann before she can heal.
    assert_eq!(
        (fight.finish(), fight.second()),
        (Outcome::Defeat(Side::First), 4)
    );
}

#[test]
fn a_rest_comes_between_waves_and_the_fallen_stay_down() {
    let party = warriors(["Ann 5 0 5", "Bob 40 0 5"]);
    let [imp] = warriors(["Imp 20 0 8"]);
    let mut line = line_of(&[(imp.clone(), 1), (imp, 1)]);
    line.waves = vec![0..1, 1..2];
    line.rest = Percent::whole(25);
    let rules = Rules::default();
    let mut starts = Vec::new();
    let course = Course::new(&party, &line, &rules);
    let run = course
        .runner()
        .unwrap()
        .run(0, |stage| starts.push(stage.healths.to_vec()))
        .unwrap();
    assert_eq!(starts, [[5, 40], [0, 34]]);
    assert_eq!(
        (run.survives(), run.fallen, run.health_left, run.seconds),
        (true, 1, 2.into(), 7)
    );
}

#[test]
fn a_fight_of_more_than_two_refuses_an_interval_that_reads_the_target() {
    let rules = rules_with(&[(RuleKind::Interval, "1 + b.defense")]);
    let [ann] = warriors(["Ann 5 0 5"]);
    let error = Setup::new(&rules, [&[(&ann).into()], &[(&ann).into(); 2]]).unwrap_err();
    assert_eq!(&error.text[error.span], "b.defense");
}
