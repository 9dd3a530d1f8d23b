//! A roster beside a project that is about another, and the files that a roster's save reaches.

use bevy_egui::egui::Key;
use tiltyard_combat::{RuleKind, Rules};

use crate::game::kit::documents::{OPEN, SAVE};
use crate::game::model::roster_document::RosterDocument;
use crate::game::testing::{PAIR, TestApp};

const PROJECT: &str = "(format: 1, roster: \"roster.ron\", rules: (damage: \"a.offense\"))";

fn opening_second_game() -> TestApp {
    let mut test_app = TestApp::with_files(&[
        ("roster.ron", PAIR),
        ("tiltyard.ron", PROJECT),
        ("second/units.ron", PAIR),
    ]);
    test_app.hotkey(&OPEN);
    test_app.give_path("second/units.ron");
    test_app.see("Is this the same game?");
    test_app
}

fn change_rules_and_save(test_app: &mut TestApp) {
    let rules = Rules::default().with(RuleKind::Damage, "7").unwrap();
    test_app
        .resource_mut::<RosterDocument>()
        .draft
        .adjust_rules(rules);
    test_app.hotkey(&SAVE);
}

#[test]
fn another_game_gets_rules_of_its_own() {
    let mut test_app = opening_second_game();
    test_app.click("Another game");
    test_app.see("Opened");
    assert!(
        test_app
            .resource::<RosterDocument>()
            .draft
            .rules()
            .is_default()
    );
    change_rules_and_save(&mut test_app);
    assert_eq!(test_app.read("tiltyard.ron"), PROJECT);
    assert!(
        test_app
            .read("second/tiltyard.ron")
            .contains("damage: \"7\"")
    );
}

#[test]
fn the_same_game_shares_its_rules() {
    let mut test_app = opening_second_game();
    test_app.click("Same game");
    test_app.see("Opened");
    change_rules_and_save(&mut test_app);
    assert_eq!(
        test_app.read("tiltyard.ron"),
        PROJECT.replace("a.offense", "7")
    );
}

#[test]
fn a_question_that_was_not_answered_comes_back_at_the_save() {
    let mut test_app = TestApp::with_files(&[("units.ron", PAIR), ("tiltyard.ron", PROJECT)]);
    test_app.see("Is this the same game?");
    test_app.press(Key::Escape);
    change_rules_and_save(&mut test_app);
    test_app.see("only if the two are the same game");
    assert_eq!(test_app.read("tiltyard.ron"), PROJECT);
}

#[test]
fn a_rename_reaches_every_siege_in_the_same_save() {
    let siege =
        "(hero: \"Rynos\", monsters: [(name: \"Rynos\"), (name: \"Rynos\", health: 5)]) // mine";
    let mut test_app = TestApp::with_files(&[
        ("assets/warriors/all.ron", PAIR),
        ("assets/sieges/one.ron", siege),
        ("assets/sieges/two.ron", siege),
    ]);
    test_app.press(Key::F2);
    // Within one frame, as on a slow machine.
    test_app
        .harness
        .event(bevy_egui::egui::Event::Text("Bog Troll".into()));
    test_app.press(Key::Enter);
    test_app.hotkey(&SAVE);
    for name in ["one", "two"] {
        assert_eq!(
            test_app.read(&format!("assets/sieges/{name}.ron")),
            siege.replacen("Rynos", "Bog Troll", 2)
        );
    }
}

#[test]
fn a_broken_row_offers_to_pick_another_warrior() {
    let siege = "(attack_power: 50, monsters: [(name: \"Gone\"), (name: \"Gone\", count: 2)])";
    let mut test_app = TestApp::with_files(&[("roster.ron", PAIR), ("cave.ron", siege)]);
    test_app.hotkey(&OPEN);
    test_app.give_path("cave.ron");
    test_app.see("Pick another warrior for Gone");
    test_app.click("Pick another warrior for Gone…");
    test_app.click("Rynos");
    test_app.see("6 attacks");
    test_app.hotkey(&SAVE);
    assert_eq!(test_app.read("cave.ron"), siege.replace("Gone", "Rynos"));
}
