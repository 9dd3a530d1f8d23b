//! The siege in components against the formula, and the siege's panels.

mod gauntlet;
mod workshop;

use std::time::Duration;

use bevy::prelude::{App, Mut, With};
use bevy_egui::egui::{Event, Key};
use proptest::collection::vec;
use proptest::prelude::*;

use super::Assault;
use super::assault::Foe;
use super::horde::Horde;
use super::plan::Plan;
use super::study::Study;
use crate::files::Source;
use crate::files::roster::Origin;
use crate::files::siege::SiegeFile;
use crate::game::headless;
use crate::game::kit::components::{AttacksTaken, Health};
use crate::game::kit::documents::SAVE;
use crate::game::kit::notices::Notices;
use crate::game::kit::playback::Speed;
use crate::game::testing::{Desk, frame, speed};
use crate::launch::{Launch, Show, SiegeShow};
use crate::strategies::seeded;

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

fn assault(app: &mut App) -> Mut<'_, Assault> {
    app.world_mut().resource_mut()
}

/// Holds the foe, and the waste so far, to the formula for the attacks made.
fn check(app: &mut App, healths: &[u32], power: u32) {
    let mut left = assault(app).playback.position;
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
    let mut foes = app
        .world_mut()
        .query_filtered::<(&Health, &AttacksTaken), With<Foe>>();
    let (health, taken) = foes.single(app.world()).unwrap();
    assert_eq!((health.0.to_whole(), taken.0), foe);
    let assault = assault(app);
    assert_eq!((left, assault.wasted, assault.front), (0, wasted, fallen));
}

fn finish(app: &mut App, healths: &[u32], power: u32) -> u64 {
    assault(app).playback.speed = Speed::Fit;
    for _ in 0..40 {
        frame(app, Duration::from_millis(250));
        check(app, healths, power);
    }
    assert!(assault(app).playback.is_over, "Fit takes at most 10 s");
    assault(app).playback.position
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
            let playback = &mut assault(&mut app).playback;
            playback.speed = speed;
            if let Some(share) = seek {
                playback.seek((playback.length as f64 * share) as u64);
            }
            power = new_power.unwrap_or(power);
            app.world_mut().resource_mut::<Plan>().edit(|outline| outline.power = Some(power));
            frame(&mut app, Duration::from_millis(milliseconds));
check(&mut app, &healths, power);
        }
        let total = |power: u32| healths.iter().map(|health| u64::from(health.div_ceil(power))).sum::<u64>();
        prop_assert_eq!(finish(&mut app, &healths, power), total(power));
        let assault = assault(&mut app);
        let forecast = assault.forecast.as_ref().unwrap();
        prop_assert_eq!(forecast.next_saving(), (power..=10_000).find(|&other| total(other) < total(power)));
        prop_assert_eq!(forecast.least_power_within(total(power) / 2), (1..=10_000).find(|&other| total(other) <= total(power) / 2));
    }
}

#[test]
fn a_seed_always_gives_the_same_horde() {
    let healths = |seed| {
        SiegeFile::parse(
            Horde {
                seed,
                ..Horde::default()
            }
            .source(9),
        )
        .unwrap()
        .outline
        .rows
        .iter()
        .filter_map(|row| row.health)
        .collect::<Vec<_>>()
    };
    assert_eq!(healths(1), healths(1));
    assert_ne!(healths(1), healths(2));
    assert!(healths(1).len() == 40 && healths(1).iter().all(|health| (20..=400).contains(health)));
}

#[test]
fn a_pasted_siege_is_tuned_saved_and_then_follows_its_file() {
    let mut desk = Desk::new();
    desk.press(Key::Num2);
    desk.click("Paste");
    desk.type_over("3 25 30 thirty 200");
    desk.click("Start the siege");
    assert!(desk.shows("pasted:1:9: monster 2: health `thirty` is not a number"));
    desk.type_over("3 25 30 30 200");
    desk.click("Start the siege");
    desk.see("12 attacks, 40 wasted");
    desk.enter("Finish within", "6");
    desk.click("Use 50");
    desk.click("3 Monster");
    assert!(desk.shows("2 of 6 attacks"));

    desk.hotkey(&SAVE);
    desk.give_path("mine.ron");
    let saved = "#![enable(implicit_some)]\n(\n    attack_power: 50,\n    monsters: [\n        (health: 30),\n        (health: 30),\n        (health: 200),\n    ],\n)\n";
    assert_eq!(desk.read("mine.ron"), saved);
    desk.click("Tune");
    desk.enter("Power", "100");
    desk.write("mine.ron", &saved.replace("200)", "900"));
    desk.see("mine.ron:7:9");
    let edited = saved.replace("200),", "900), // boss");
    desk.write("mine.ron", &edited);
    desk.see("of 11 attacks");
    desk.click("Save");
    assert_eq!(desk.read("mine.ron"), edited.replace("50", "100"));
}

#[test]
fn a_huge_paste_starts_at_once() {
    let mut desk = Desk::new();
    desk.press(Key::Num2);
    desk.click("Paste");
    desk.harness.event(Event::Text(format!(
        "100000 1\n{}",
        "100000\n".repeat(100_000)
    )));
    desk.see("of 10,000,000,000 attacks");
}

#[test]
fn a_study_cuts_outdated_work_short_and_never_gives_its_answer() {
    let forecast = assault(&mut start("1 5 20")).forecast.clone().unwrap();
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
