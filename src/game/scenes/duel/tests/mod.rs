//! Tests that the ECS fight matches its prediction, and tests of the duel's panels.

mod chance;
mod show;

use std::time::Duration;

use bevy::prelude::{App, Mut};
use bevy_egui::egui::Key;
use proptest::collection::vec;
use proptest::prelude::*;
use tiltyard_balance::{Rivals, Verdict};
use tiltyard_cli::launch::{Launch, Show};
use tiltyard_combat::strategies::{fighter, play_out, rules, seeded, warriors};
use tiltyard_combat::{RuleKind, Rules, Side, StatBlock, Warrior, result_line};
use tiltyard_roster::Origin;
use tiltyard_util::progress::Progress;

use super::fight::DuelScene;
use crate::game::fight::{Health, Team};
use crate::game::headless;
use crate::game::kit::playback::Speed;
use crate::game::model::active_rules::ActiveRules;
use crate::game::staging::Motions;
use crate::game::testing::{PAIR, TestApp, frame, speed};

fn start(warriors: [Warrior; 2]) -> App {
    let mut app = headless(Launch {
        roster: Origin::BuiltIn.into(),
        show: Show::Duel {
            warriors: Box::new(warriors),
            seed: 0,
        },
    });
    frame(&mut app, Duration::ZERO);
    app
}

fn fight(app: &mut App) -> Mut<'_, DuelScene> {
    app.world_mut().resource_mut()
}

/// Sets the active rules directly, even if they are invalid for the built-in roster.
fn put_in_play(app: &mut App, rules: Rules) {
    app.world_mut().resource_mut::<ActiveRules>().rules = rules;
    frame(app, Duration::ZERO);
}

fn start_with(first: StatBlock, second: StatBlock) -> App {
    start(warriors(&[first, second]).try_into().unwrap())
}

/// Plays to the end under "Fit", and gives the real seconds that took.
fn finish(app: &mut App) -> f32 {
    let playback = &mut fight(app).playback;
    playback.speed = Speed::Fit;
    playback.is_paused = false;
    let frames = (1..100).find(|_| {
        frame(app, Duration::from_millis(250));
        fight(app).playback.is_over
    });
    frames.unwrap() as f32 / 4.0
}

#[test]
fn the_published_duels_play_out_in_the_ecs() {
    let rows: Vec<Vec<_>> = include_str!("../../../../../tests/data/duels.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    assert_eq!(rows.len(), 34);
    let spelt_out = Rules::default()
        .with(RuleKind::Damage, "max(0, a.atk - b.def)")
        .unwrap();
    for (row, rules) in rows
        .iter()
        .flat_map(|row| [(row, Rules::default()), (row, spelt_out.clone())])
    {
        let warriors: [Warrior; 2] = [row[0].parse().unwrap(), row[1].parse().unwrap()];
        let mut app = start(warriors.clone());
        put_in_play(&mut app, rules);
        assert!(finish(&mut app) <= 10.0);
        let fight = fight(&mut app);
        assert_eq!(
            result_line(
                [&warriors[0].name, &warriors[1].name],
                fight.outcome.unwrap(),
                fight.playback.position as u32
            ),
            row[2]
        );
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn the_ecs_equals_a_plain_loop_the_closed_form_and_the_kernel(
        rules in rules(),
        pair in [fighter(), fighter()],
        frames in vec((speed(), 0..700_u64, prop::option::weighted(0.2, 0..1100_u64), prop::bool::weighted(0.1)), 0..25),
    ) {
        let mut app = start(pair.clone());
        let Some((seconds, outcome)) = play_out(pair.each_ref(), &rules) else {
            put_in_play(&mut app, rules);
            prop_assert_eq!((fight(&mut app).forecast.is_some(), fight(&mut app).outcome), (false, None));
            return Ok(());
        };
        put_in_play(&mut app, rules.clone());
        let length = seconds.len() as u64 - 1;
        for (speed, milliseconds, seek, steps) in frames {
            let playback = &mut fight(&mut app).playback;
            playback.speed = speed;
            playback.is_paused = false;
            if let Some(second) = seek {
                playback.seek(second);
            }
            if steps {
                playback.step();
            }
            frame(&mut app, Duration::from_millis(milliseconds));
            let now = fight(&mut app).playback.position;
            prop_assert!(seek.is_none_or(|second| now == (second + u64::from(steps)).min(length)));
            prop_assert_eq!(fight(&mut app).outcome, (now == length).then_some(outcome));
            for (fighter, health) in app.world_mut().query::<(&Team, &Health)>().iter(app.world()) {
                prop_assert_eq!(health.0, seconds[now as usize][fighter.0]);
            }
        }
        prop_assert!(finish(&mut app) <= 10.0);
        let fight = fight(&mut app);
        prop_assert_eq!((fight.outcome, fight.playback.position), (Some(outcome), length));
        prop_assert_eq!(fight.forecast.as_ref().map(|forecast| (forecast.odds.likeliest(), u64::from(forecast.odds.seconds))), Some((outcome, length)));
        let tallies = Rivals::new(&pair, &rules).round_robin(&Progress::default()).unwrap().unwrap();
        prop_assert_eq!(tallies[0], Verdict::of_first(outcome).into());
    }
}

#[test]
fn the_components_decide_the_fight() {
    let mut app = start_with(
        StatBlock::whole([100, 20, 30]),
        StatBlock::whole([1000, 7, 50]),
    );
    for (fighter, mut health) in app
        .world_mut()
        .query::<(&Team, &mut Health)>()
        .iter_mut(app.world_mut())
    {
        if fighter.0 == Side::Second {
            *health = Health(30.into());
        }
    }
    finish(&mut app);
    assert_eq!(
        (fight(&mut app).outcome, fight(&mut app).playback.position),
        (Some(tiltyard_combat::Outcome::Defeat(Side::Second)), 2)
    );
}

#[test]
fn each_speed_is_that_many_battle_seconds_a_second() {
    for (rate, expected) in [(0.25, 2), (1.0, 8), (100.0, 800)] {
        let mut app = start_with(StatBlock::whole([1, 0, 0]), StatBlock::whole([1, 0, 0]));
        fight(&mut app).playback.speed = Speed::Times(rate);
        for _ in 0..64 {
            frame(&mut app, Duration::from_millis(125));
        }
        assert_eq!(fight(&mut app).playback.position, expected);
    }
}

#[test]
fn keys_and_the_chart_move_through_the_fight() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.see("deals 30 − 7 = 23 a second, 44 hits to kill");
    test_app.press(Key::ArrowRight);
    test_app.press(Key::ArrowRight);
    assert!(test_app.shows("40 / 100") && test_app.shows("954 / 1,000"));
    test_app.harness.run_steps(60);
    test_app.press(Key::ArrowLeft);
    assert!(test_app.shows("70 / 100"));
    test_app.click_within("Health (click or drag", 0.75, 0.5);
    assert!(test_app.shows("10 / 100"));
    test_app.press(Key::E);
    assert!(test_app.shows("Unka-Tarkal wins"));
    test_app.press(Key::R);
    assert!(test_app.shows("100 / 100") && !test_app.shows("Unka-Tarkal wins"));
}

#[test]
fn a_dialog_holds_the_fight_and_takes_its_keys() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.press(Key::F1);
    test_app.press(Key::E);
    test_app.harness.run_steps(60);
    assert_eq!(test_app.resource::<DuelScene>().playback.position, 0);
    test_app.press(Key::Escape);
    test_app.see("Unka-Tarkal wins");
}

#[test]
fn each_kind_of_draw_has_its_own_ending() {
    let mut test_app = TestApp::with_roster(
        "[(name: \"A\", health: 9, defense: 5, offense: 5), (name: \"B\", health: 9, defense: 5, offense: 5)]",
    );
    assert!(test_app.shows("Nobody can be hurt"));
    test_app.click("To end");
    assert!(test_app.shows("Time-out"));
    test_app.write(
        "roster.ron",
        &test_app
            .read("roster.ron")
            .replace("offense: 5", "offense: 9"),
    );
    test_app.see("Double knockout");
}

#[test]
fn trying_a_breakpoint_turns_the_duel() {
    let mut test_app = TestApp::with_roster(PAIR);
    assert!(
        test_app.shows("Health 100 → 1321")
            && test_app.shows("Defense 20 → 48")
            && test_app.shows("Offense 30 → 341")
    );
    test_app.click("Try");
    test_app.click("To end");
    assert!(test_app.shows("Rynos wins"));
    test_app.click("Show advanced options");
    test_app.click("Plot its score by stat");
    test_app.click_within("Score by offense", 0.25, 0.5);
    test_app.click("To end");
    assert!(test_app.shows("Unka-Tarkal wins"));
}

#[test]
fn a_plot_keeps_its_axis_while_the_button_is_held() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.click("Show advanced options");
    test_app.click("Plot its score by stat");
    // It ends at 90, which is three times the offense.
    test_app.click_within("Score by offense", 0.8, 0.5);
    let draft = &test_app
        .resource::<crate::game::model::roster_document::RosterDocument>()
        .draft;
    let offense = draft.warriors()[0].stats.offense().to_whole();
    assert!((60..=85).contains(&offense), "{offense}");
}

#[test]
fn a_mirror_match_offers_no_breakpoints() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.click("Unka-Tarkal");
    assert!(test_app.shows("It fights itself") && !test_app.shows("Try"));
}

#[test]
fn a_slow_fighter_winds_up_while_a_fast_one_strikes_again_and_again() {
    let pair = ["Wasp 900 0 5", "Ox 900 0 60"].map(|text| text.parse().unwrap());
    let mut app = start(pair);
    put_in_play(
        &mut app,
        Rules::default()
            .with(RuleKind::Interval, "a.offense / 15")
            .unwrap(),
    );
    fight(&mut app).playback.speed = Speed::Times(1.0);
    let mut seen = Vec::new();
    while fight(&mut app).playback.position < 4 {
        frame(&mut app, Duration::from_millis(100));
        let [wasp, ox] = [0, 1].map(|slot| &app.world().resource::<Motions>()[slot].swings);
        seen.push((wasp.rhythm.swings, ox.rhythm.drawn_back, ox.shown.hits));
    }
    let (last, waiting) = seen.split_last().unwrap();
    assert!(
        waiting.is_sorted_by_key(|&(_, drawn_back, _)| drawn_back)
            && waiting.iter().all(|&(.., hits)| hits == 0)
    );
    assert_eq!((waiting[0].1, waiting[waiting.len() - 1].1), (0.0, 1.0));
    assert_eq!(*last, (12, 0.0, 1));
}
