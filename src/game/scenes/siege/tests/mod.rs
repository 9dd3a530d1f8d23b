//! Tests that the ECS siege matches the formula, and tests of the siege's panels.

mod battle;
mod editing;
mod gauntlet;

use std::time::Duration;

use bevy::prelude::{App, Mut};
use bevy_egui::egui::{Event, Key};
use proptest::collection::vec;
use proptest::prelude::*;
use tiltyard_cli::launch::{Launch, Show, SiegeShow};
use tiltyard_combat::strategies::seeded;
use tiltyard_files::Source;
use tiltyard_roster::Origin;
use tiltyard_roster::siege::SiegeFile;

use super::SiegeScene;
use super::random_siege::RandomSiege;
use super::siege_document::SiegeDocument;
use super::study::Study;
use crate::game::fight::Health;
use crate::game::headless;
use crate::game::kit::documents::SAVE;
use crate::game::kit::notices::Notices;
use crate::game::kit::playback::Speed;
use crate::game::scenes::siege::counting::AttacksTaken;
use crate::game::testing::{TestApp, frame, speed};

fn start(text: &str) -> App {
    start_with(Origin::BuiltIn, text)
}

fn start_with(roster: Origin, text: &str) -> App {
    let file = SiegeFile::parse(Source::from_text("siege", text)).unwrap();
    let mut app = headless(Launch {
        roster: roster.into(),
        show: Show::Siege(SiegeShow::of(file)),
    });
    while !super::is_ready(app.world()) {
        frame(&mut app, Duration::ZERO);
    }
    app
}

fn siege_scene(app: &mut App) -> Mut<'_, SiegeScene> {
    app.world_mut().resource_mut()
}

/// Checks the foe and the wasted damage against the formula, for the attacks made so far.
fn check(app: &mut App, healths: &[u32], power: u32) {
    let mut left = siege_scene(app).playback.position;
    let mut wasted = 0;
    let mut fallen = 0;
    let mut foe = (0, 0);
    for &health in healths {
        let taken = left.min(health.div_ceil(power).into()) as u32;
        left -= u64::from(taken);
        wasted += u64::from((taken * power).saturating_sub(health));
        foe = (health.saturating_sub(taken * power), taken);
        if foe.0 > 0 {
            break;
        }
        fallen += 1;
    }
    let mut foes = app.world_mut().query::<(&Health, &AttacksTaken)>();
    let (health, taken) = foes.single(app.world()).unwrap();
    assert_eq!((health.0.to_whole(), taken.0), foe);
    let siege_scene = siege_scene(app);
    assert_eq!(
        (
            left,
            u64::from(siege_scene.wasted.to_whole()),
            siege_scene.front
        ),
        (0, wasted, fallen)
    );
}

fn finish(app: &mut App, healths: &[u32], power: u32) -> u64 {
    siege_scene(app).playback.speed = Speed::Fit;
    let mut frames_played = 0;
    while frames_played < 40 {
        // The pause before a wave comes on top of the time that is played.
        frames_played += u32::from(siege_scene(app).playback.held == 0.0);
        frame(app, Duration::from_millis(250));
        check(app, healths, power);
    }
    assert!(siege_scene(app).playback.is_over, "Fit takes at most 10 s");
    siege_scene(app).playback.position
}

#[test]
fn the_largest_siege_is_counted_exactly() {
    let mut app = start(include_str!("../../../../../assets/sieges/worlds-end.ron"));
    assert_eq!(finish(&mut app, &vec![100_000; 100_000], 1), 10_000_000_000);
}

fn power() -> impl Strategy<Value = u32> {
    prop_oneof![1..4_u32, 1..200_u32, 9_990..=10_000_u32]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn each_monster_follows_the_formula(
        healths in vec(prop_oneof![1..300_u32, 99_990..=100_000_u32], 1..30),
        mut power in power(),
        frames in vec((speed(), 0..700_u64, prop::option::weighted(0.3, 0.0..1.1), prop::option::weighted(0.1, power())), 0..25),
    ) {
        let mut app = start(&format!("{} {power} {}", healths.len(), healths.iter().map(u32::to_string).collect::<Vec<_>>().join(" ")));
        for (speed, milliseconds, seek, new_power) in frames {
            let playback = &mut siege_scene(&mut app).playback;
            playback.speed = speed;
            if let Some(share) = seek {
                playback.seek((playback.length as f64 * share) as u64);
            }
            power = new_power.unwrap_or(power);
            app.world_mut().resource_mut::<SiegeDocument>().edit(|outline| outline.power = Some(power));
            frame(&mut app, Duration::from_millis(milliseconds));
check(&mut app, &healths, power);
        }
        let total = |power: u32| healths.iter().map(|health| u64::from(health.div_ceil(power))).sum::<u64>();
        prop_assert_eq!(finish(&mut app, &healths, power), total(power));
        let siege_scene = siege_scene(&mut app);
        let forecast = siege_scene.forecast.as_ref().unwrap();
        prop_assert_eq!(forecast.next_saving(), (power..=10_000).find(|&other| total(other) < total(power)));
        prop_assert_eq!(forecast.least_power_within(total(power) / 2), (1..=10_000).find(|&other| total(other) <= total(power) / 2));
    }
}

#[test]
fn a_seed_always_gives_the_same_horde() {
    let healths = |seed| {
        SiegeFile::parse(
            RandomSiege {
                seed,
                ..RandomSiege::default()
            }
            .source(9),
        )
        .unwrap()
        .outline
        .rows
        .iter()
        .filter_map(|row| Some(row.health.as_ref()?.mean.to_whole()))
        .collect::<Vec<_>>()
    };
    assert_eq!(healths(1), healths(1));
    assert_ne!(healths(1), healths(2));
    assert!(healths(1).len() == 40 && healths(1).iter().all(|health| (20..=400).contains(health)));
}

#[test]
fn a_pasted_siege_is_tuned_saved_and_then_follows_its_file() {
    let mut test_app = TestApp::new();
    test_app.press(Key::Num2);
    test_app.click("Paste");
    test_app.type_over("3 25 30 thirty 200");
    test_app.click("Start the siege");
    assert!(test_app.shows("pasted:1:9: monster 2: health `thirty` is not a number"));
    test_app.type_over("3 25 30 30 200");
    test_app.click("Start the siege");
    test_app.see("12 attacks, 40 wasted");
    test_app.click("Show advanced options");
    test_app.enter("Finish within", "6");
    test_app.click("Use 50");
    test_app.click("3 Monster");
    assert!(test_app.shows("2 of 6 attacks"));

    test_app.hotkey(&SAVE);
    test_app.give_path("mine.ron");
    let saved = "#![enable(implicit_some)]\n(\n    attack_power: 50,\n    monsters: [\n        (health: 30),\n        (health: 30),\n        (health: 200),\n    ],\n)\n";
    assert_eq!(test_app.read("mine.ron"), saved);
    test_app.click("Tune");
    test_app.enter("Power", "100");
    test_app.write("mine.ron", &saved.replace("200)", "900"));
    test_app.see("mine.ron:7:9");
    let edited = saved.replace("200),", "900), // boss");
    test_app.write("mine.ron", &edited);
    test_app.see("of 11 attacks");
    test_app.click("Save");
    assert_eq!(test_app.read("mine.ron"), edited.replace("50", "100"));
}

#[test]
fn a_paste_of_the_most_monsters_is_counted_in_full() {
    let mut test_app = TestApp::new();
    test_app.press(Key::Num2);
    test_app.click("Paste");
    test_app.harness.event(Event::Text(format!(
        "100000 1\n{}",
        "100000\n".repeat(100_000)
    )));
    test_app.see("of 10,000,000,000 attacks");
}

#[test]
fn a_study_cuts_outdated_work_short_and_never_gives_its_answer() {
    let forecast = siege_scene(&mut start("1 5 20")).forecast.clone().unwrap();
    let mut notices = Notices::default();
    let mut study = Study::default();
    study.follow("first", &forecast, &mut notices, |_, progress| {
        while !progress.cancellation().is_cancelled() {
            std::thread::yield_now();
        }
        0
    });
    for question in std::iter::once("second").chain(std::iter::repeat("first")) {
        study.follow(question, &forecast, &mut notices, |forecast, _| {
            forecast.total()
        });
        if study.answer().is_some() {
            break;
        }
    }
    assert_eq!(study.answer(), Some(&4));
}
