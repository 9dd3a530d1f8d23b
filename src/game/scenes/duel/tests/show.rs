//! What is seen and heard of a duel, none of which changes it.

use std::time::Duration;

use bevy::prelude::{App, Messages};
use bevy_egui::egui::Key;

use super::{fight, start};
use crate::game::kit::playback::Speed;
use crate::game::kit::settings::Settings;
use crate::game::kit::sound::{Cue, Flesh, Sound, Weapon};
use crate::game::model::roster::UNDO;
use crate::game::staging::{Cast, Motions};
use crate::game::testing::{PAIR, TestApp, frame};

const FRAME: Duration = Duration::from_millis(20);

fn duel(pair: [&str; 2], rate: f64) -> App {
    let mut app = start(pair.map(|text| text.parse().unwrap()));
    fight(&mut app).playback.speed = Speed::Times(rate);
    app
}

/// Each sound of so many real seconds, with the battle second that it came in.
fn listen(app: &mut App, seconds: u32) -> Vec<(u64, Sound)> {
    let mut heard = Vec::new();
    for _ in 0..50 * seconds {
        frame(app, FRAME);
        let second = fight(app).playback.position;
        let mut sounds = app.world_mut().resource_mut::<Messages<Sound>>();
        heard.extend(sounds.drain().map(|sound| (second, sound)));
    }
    heard
}

#[test]
fn each_blow_sounds_as_its_bodies_do_in_its_own_second() {
    let mut app = duel(["Archer 100 30 25", "Slime 50 0 30"], 1.0);
    let heard: Vec<(u64, Cue)> = listen(&mut app, 6)
        .into_iter()
        .map(|(second, sound)| (second, sound.cue))
        .collect();
    let round = |second: u64| {
        [
            (second - 1, Cue::Swing(Weapon::Arrow)),
            (second - 1, Cue::Swing(Weapon::Squelch)),
            (second, Cue::Hit(Weapon::Arrow, Flesh::Goo)),
            (second, Cue::Block),
        ]
    };
    let ending = [(2, Cue::Fall(Flesh::Goo)), (2, Cue::Victory)];
    assert_eq!(heard, [&round(1)[..], &round(2), &ending].concat());
}

#[test]
fn a_fast_fight_is_no_noisier_and_a_jump_to_its_end_is_silent() {
    let pair = ["A 9000 0 10", "B 9000 0 10"];
    let slow = listen(&mut duel(pair, 1.0), 4).len();
    let fast = listen(&mut duel(pair, 100.0), 4).len();
    assert!(slow >= 12 && (12..=22).contains(&fast), "{slow} and {fast}");
    let mut app = duel(pair, 1.0);
    fight(&mut app).playback.seek(900);
    assert_eq!(listen(&mut app, 3), []);
}

#[test]
fn the_last_blow_lingers_unless_motion_is_reduced_and_the_clock_is_the_same() {
    let shown_after_a_second = |is_calm: bool| {
        let mut app = duel(["A 100 0 50", "B 100 0 10"], 1.0);
        app.world_mut().resource_mut::<Settings>().reduced_motion = is_calm;
        let frames = (1..).find(|_| {
            frame(&mut app, FRAME);
            fight(&mut app).playback.is_over
        });
        let mut shown = Vec::new();
        for _ in 0..50 {
            frame(&mut app, FRAME);
            shown.push(app.world().resource::<Motions>().since_end().unwrap());
        }
        (frames, shown)
    };
    let (frames, shown) = shown_after_a_second(false);
    let (calm_frames, calm_shown) = shown_after_a_second(true);
    assert_eq!(frames, calm_frames);
    assert!(
        shown[6] == 0.0 && (0.4..0.5).contains(&shown[49]),
        "{shown:?}"
    );
    assert!((calm_shown[49] - 1.0).abs() < 1e-3);
}

#[test]
fn a_hidden_result_is_nowhere_until_it_happens() {
    let mut test_app = TestApp::with_roster(PAIR);
    let tells = [
        "Rynos falls at 4 s",
        "44 hits to kill",
        "Health 100 → 1321",
        "Sort by result",
    ];
    assert!(tells.iter().all(|text| test_app.shows(text)));
    test_app.press(Key::H);
    assert!(!tells.iter().any(|text| test_app.shows(text)));
    // A click far along the chart cannot get ahead of the fight.
    test_app.click_within("Health (click or drag", 0.9, 0.5);
    assert!(!test_app.shows("Unka-Tarkal wins"));
    test_app.press(Key::E);
    assert!(test_app.shows("Rynos falls at 4 s") && test_app.shows("Unka-Tarkal wins"));
}

fn left_body(test_app: &TestApp) -> &'static str {
    test_app.resource::<Cast>().roles[0].costume.body.name
}

fn left_height(test_app: &TestApp) -> f32 {
    test_app.resource::<Cast>().roles[0].costume.height()
}

fn square(height: u32) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99"><rect width="90" height="{height}"/></svg>"#
    )
}

#[test]
fn a_picked_body_is_shown_saved_and_undone() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.click("Look");
    test_app.click("Dragon");
    assert_eq!(left_body(&test_app), "dragon");
    test_app.click("Save");
    assert!(
        test_app
            .read("roster.ron")
            .contains("offense: 30, look: Some(\"dragon\"))"),
        "{}",
        test_app.read("roster.ron")
    );
    test_app.hotkey(&UNDO);
    assert_eq!(left_body(&test_app), "knight");
}

#[test]
fn an_own_picture_is_named_from_the_project_and_followed_as_it_changes() {
    let units = r#"[{"name": "Wolf", "hp": 9, "def": 0, "atk": 1, "cost": 3}, {"name": "Yak", "hp": 9, "def": 0, "atk": 2, "cost": 4}]"#;
    let project = r#"(format: 1, roster: "data/units.json")"#;
    let mut test_app = TestApp::with_files(&[
        ("data/units.json", units),
        ("tiltyard.ron", project),
        ("art/wolf.svg", &square(20)),
    ]);
    test_app.click("Look");
    test_app.click("Your own picture…");
    test_app.give_path("art/wolf.svg");
    test_app.until("the picture", |test_app| left_body(test_app) == "picture");
    test_app.click("Save");
    assert_eq!(test_app.read("data/units.json"), units);
    assert!(
        test_app
            .read("tiltyard.ron")
            .contains(r#""Wolf": (look: "art/wolf.svg")"#),
        "{}",
        test_app.read("tiltyard.ron")
    );
    let flat = left_height(&test_app);
    test_app.write("art/wolf.svg", &square(60));
    test_app.until("the new picture", |test_app| {
        left_height(test_app) > 2.0 * flat
    });
    test_app.write("art/wolf.svg", "<svg");
    test_app.see("A built-in body stands in for it");
    assert_eq!(left_body(&test_app), "beast");
}

#[test]
fn a_missing_picture_gets_a_notice_and_shows_once_it_is_there() {
    let roster = PAIR.replace("offense: 30", r#"offense: 30, look: "../art/rynos.svg""#);
    let mut test_app = TestApp::with_files(&[("data/roster.ron", &roster), ("art/other.svg", "")]);
    test_app.see("rynos.svg");
    assert_eq!(left_body(&test_app), "knight");
    test_app.write("art/rynos.svg", &square(60));
    test_app.until("the picture", |test_app| left_body(test_app) == "picture");
}

#[test]
fn a_name_that_suggests_no_body_takes_one_from_the_games_sprite() {
    let roster = PAIR.replace("offense: 30", r#"offense: 30, sprite: "art/giant_bat.png""#);
    let test_app = TestApp::with_files(&[("roster.ron", &roster)]);
    assert_eq!(left_body(&test_app), "bat");
}
