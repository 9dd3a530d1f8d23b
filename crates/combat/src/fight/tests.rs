//! The fight against a plain loop, and the shortcuts against the fight.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::strategies::{fighter, play_out, rules, seeded};
use crate::{Gauntlet, GauntletEnd, Line, Squad};

fn healths(fight: &Fight) -> Vec<Thousandths> {
    fight
        .fighters
        .iter()
        .map(|fighter| fighter.health)
        .collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_duel_goes_as_a_plain_loop_and_the_prediction_say(rules in rules(), [first, second] in [fighter(), fighter()]) {
        let mut fight = Fight::duel(&rules, &first, &second);
        let Some((seconds, outcome)) = play_out([&first, &second], &rules) else {
            prop_assert!(fight.step().is_err());
            return Ok(());
        };
        let prediction = rules.prediction(&first, &second).unwrap();
        for expected in &seconds[1..] {
            prop_assert_eq!(fight.outcome(), None);
            fight.step().unwrap();
            prop_assert_eq!(healths(&fight), expected);
            prop_assert_eq!(&Side::BOTH.map(|side| prediction.health_after(side, fight.second)), expected);
        }
        prop_assert_eq!(fight.outcome(), Some(outcome));
        prop_assert_eq!((prediction.outcome(), prediction.seconds()), (outcome, fight.second));
    }

    #[test]
    fn long_steps_end_a_team_fight_as_single_seconds_do(rules in rules(), teams in [vec(fighter(), 1..4), vec(fighter(), 1..4)]) {
        let teams = teams.each_ref().map(Vec::from_iter);
        let mut skipped = Fight::new(&rules, [&teams[0], &teams[1]]);
        let mut stepped = skipped.clone();
        while stepped.outcome().is_none() && stepped.step().is_ok() {}
        prop_assert_eq!(skipped.finish().ok(), stepped.outcome());
        prop_assert_eq!((skipped.second, healths(&skipped)), (stepped.second, healths(&stepped)));
    }

    #[test]
    fn the_gauntlets_closed_form_equals_one_fight_after_another(
        rules in rules(),
        hero in fighter(),
        monsters in vec((fighter(), 1..4_u32), 1..4),
    ) {
        let squad = |(place, (monster, count)): (usize, &(Warrior, u32))| Squad {
            name: None,
            stats: monster.stats,
            count: *count,
            member: Some(place),
        };
        let line = Line {
            squads: monsters.iter().enumerate().map(squad).collect(),
            roster: Arc::new(monsters.iter().map(|(monster, _)| monster.clone()).collect()),
        };
        let Ok((predicted, _)) = Gauntlet::with_legs(&hero, &line, &rules) else {
            return Ok(());
        };
        let mut fought = Gauntlet::at_start(&hero);
        for monster in monsters.iter().flat_map(|(monster, count)| vec![monster; *count as usize]) {
            let mut fight = Fight::duel(&rules, &hero, monster);
            fight.fighters[0].health = fought.health_left;
            fought.end = match fight.finish().unwrap() {
                Outcome::Defeat(Side::Second) => GauntletEnd::Survives,
                Outcome::Defeat(Side::First) | Outcome::DoubleKnockout => GauntletEnd::Falls,
                Outcome::TimeOut => GauntletEnd::TimesOut,
            };
            fought.met += 1;
            fought.defeated += u32::from(!fight.fighters[1].is_standing());
            fought.health_left = fight.fighters[0].health;
            fought.seconds += u64::from(fight.second);
            if !fought.survives() {
                break;
            }
        }
        prop_assert_eq!(predicted, fought);
    }
}

#[test]
fn a_team_strikes_its_first_standing_opponent_and_the_fallen_still_strike_in_their_last_second() {
    let [ann, bob, imp, orc] =
        ["Ann 9 0 3", "Bob 50 0 4", "Imp 7 0 5", "Orc 8 1 4"].map(|text| text.parse().unwrap());
    let rules = Rules::default();
    let mut fight = Fight::new(&rules, [&[&ann, &bob], &[&imp, &orc]]);
    let mut step = || -> Vec<_> {
        let blows = fight.step().unwrap().into_iter();
        blows
            .map(|blow| (blow.attacker, blow.target, blow.damage.to_whole()))
            .collect()
    };
    assert_eq!(step(), [(0, 2, 3), (1, 2, 4), (2, 0, 5), (3, 0, 4)]);
    assert_eq!(step(), [(1, 3, 3), (3, 1, 4)]);
    assert_eq!(fight.finish().unwrap(), Outcome::Defeat(Side::Second));
    assert_eq!(fight.second, 4);
}
