//! Duels that roll: the ECS against the headless fight, and what the stage and the panels show of them.

use std::time::Duration;

use bevy::prelude::App;
use bevy_egui::egui::Key;
use proptest::collection::vec;
use proptest::prelude::*;
use tiltyard_combat::strategies::{rolling_fighter, rolling_rules, seeded};
use tiltyard_combat::{Look, Outcome, RuleKind, Rules, Setup, Side, Warrior};

use super::{fight, put_in_play, start};
use crate::game::fight::{Health, Team};
use crate::game::kit::art::bodies;
use crate::game::kit::playback::Speed;
use crate::game::scenes::duel::DuelScene;
use crate::game::scenes::duel::fight::healths_by_second;
use crate::game::staging::{Cast, Motions, stances};
use crate::game::testing::{TestApp, frame, speed};

const DICE: &str = r#"[
    (name: "Duelist", health: 30, defense: 1, offense: "1d8+2"), // rapier
    (name: "Brute", health: 36.5, defense: 0, offense: "3-8"),
]"#;

fn duel_by(pair: [&str; 2], formulas: &[(RuleKind, &str)]) -> App {
    let mut app = start(pair.map(|text| text.parse().unwrap()));
    put_in_play(
        &mut app,
        formulas
            .iter()
            .fold(Rules::default(), |rules, &(kind, text)| {
                rules.with(kind, text).unwrap()
            }),
    );
    fight(&mut app).playback.speed = Speed::Times(1.0);
    app
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_ecs_plays_the_headless_fight_of_its_seed_after_any_seek(
        rules in rolling_rules(),
        pair in [rolling_fighter(), rolling_fighter()],
        seed in any::<u64>(),
        frames in vec((speed(), 0..700_u64, prop::option::weighted(0.2, 0..30_u64)), 1..25),
    ) {
        let expected = healths_by_second(&Setup::duel(&rules, &pair[0], &pair[1]).unwrap(), seed);
        let mut app = start(pair);
        put_in_play(&mut app, rules);
        fight(&mut app).roll(seed);
        for (speed, milliseconds, seek) in frames {
            let playback = &mut fight(&mut app).playback;
            playback.speed = speed;
            if let Some(second) = seek {
                playback.seek(second);
            }
            frame(&mut app, Duration::from_millis(milliseconds));
            let now = fight(&mut app).playback.position as usize;
            prop_assert_eq!(fight(&mut app).playback.is_over, now == expected.len() - 1);
            for (team, health) in app.world_mut().query::<(&Team, &Health)>().iter(app.world()) {
                prop_assert_eq!(health.0, expected[now][team.0]);
            }
        }
    }
}

#[test]
fn fights_in_the_ecs_end_as_often_as_the_odds_say() {
    const FIGHTS: u32 = 1_500;
    let formulas = [
        (RuleKind::Damage, "chance(0.6) ? a.offense + 1d4 : miss"),
        (RuleKind::Initiative, "1d2"),
    ];
    let mut app = duel_by(["Ann 20 0 4", "Bob 24 0 2"], &formulas);
    let mut wins = 0;
    for seed in 0..FIGHTS {
        fight(&mut app).roll(seed.into());
        fight(&mut app).playback.seek(u64::MAX);
        frame(&mut app, Duration::ZERO);
        wins += u32::from(fight(&mut app).outcome == Some(Outcome::Defeat(Side::Second)));
    }
    let chance = fight(&mut app).forecast.as_ref().unwrap().odds.wins[0];
    assert!(
        (0.3..0.8).contains(&chance) && (f64::from(wins) / f64::from(FIGHTS) - chance).abs() < 0.04,
        "{wins} {chance}"
    );
}

#[test]
fn the_quicker_fighter_is_seen_to_strike_first_and_the_fallen_not_at_all() {
    let mut app = duel_by(
        ["Slow 20 0 10", "Quick 20 1 10"],
        &[(RuleKind::Initiative, "a.defense")],
    );
    let mut seen = vec![[0, 0]];
    while !fight(&mut app).playback.is_over {
        frame(&mut app, Duration::from_millis(20));
        seen.push([0, 1].map(|slot| app.world().resource::<Motions>()[slot].swings.rhythm.swings));
    }
    seen.dedup();
    assert_eq!(seen, [[0, 0], [0, 1], [1, 1], [1, 2]]);
}

#[test]
fn fighters_stay_apart_and_each_blow_meets_its_target_for_any_bodies_sizes_and_speeds() {
    let bodies = bodies::all();
    for (place, body) in bodies.iter().enumerate() {
        let other = &bodies[(place * 7 + 3) % bodies.len()];
        let warrior = |text: &str, body: &bodies::Body| Warrior {
            look: Some(Look::Body(body.name)),
            ..text.parse().unwrap()
        };
        let mut app = start([
            warrior(["A 60 0 1", "A 900000 0 1"][place % 2], body),
            warrior(["B 5000 1 2", "B 70 1 2", "B 200 1 2"][place % 3], other),
        ]);
        let interval = [
            "1",
            "a.defense ? 0.9 : 1",
            "a.defense ? 1.3 : 0.3",
            "a.defense ? 0.45 : 2",
        ][place % 4];
        put_in_play(
            &mut app,
            Rules::default().with(RuleKind::Interval, interval).unwrap(),
        );
        fight(&mut app).playback.speed = Speed::Times(1.0);
        for _ in 0..200 {
            frame(&mut app, Duration::from_millis(20));
            let (cast, motions) = (
                app.world().resource::<Cast>(),
                app.world().resource::<Motions>(),
            );
            let stances = stances(&cast.marks(), motions, false);
            let costumes = [&cast.roles[0].costume, &cast.roles[1].costume];
            let gap =
                stances[1].spot.x - costumes[1].front() - stances[0].spot.x - costumes[0].front();
            let what = format!("{} against {} at {interval}: {gap}", body.name, other.name);
            assert!(gap > -0.01, "{what}");
            for slot in (0..2).filter(|&slot| {
                motions[slot].swings.rhythm.lands() && !costumes[slot].body.is_ranged()
            }) {
                assert!(
                    gap <= costumes[0].reach().max(costumes[1].reach()).max(0.0) + 12.0,
                    "{slot} of {what}"
                );
            }
        }
    }
}

#[test]
fn a_duel_that_rolls_shows_its_odds_and_not_its_result() {
    let mut test_app = TestApp::with_roster(DICE);
    test_app.see("The median fight takes");
    assert!(test_app.shows("deals 3 to 10, about 6.5 a second") && !test_app.shows("falls at"));
    let played = |test_app: &TestApp| {
        test_app
            .resource::<DuelScene>()
            .forecast
            .clone()
            .unwrap()
            .healths
    };
    let first = played(&test_app);
    test_app.press(Key::E);
    test_app.press(Key::D);
    assert_ne!(played(&test_app), first);
    assert!(!test_app.resource::<DuelScene>().playback.is_over);
}

#[test]
fn dice_and_fractions_are_typed_and_saved_in_place() {
    let mut test_app = TestApp::with_roster(DICE);
    test_app.enter("Offense", "2d6 + 1");
    test_app.enter("Health", "1.200");
    test_app.click("Right side");
    test_app.enter("Offense", "5-9");
    test_app.click("Save");
    assert_eq!(
        test_app.read("roster.ron"),
        DICE.replace("1d8+2", "2d6+1")
            .replace("health: 30", "health: 1.2")
            .replace("3-8", "5-9")
    );
}
