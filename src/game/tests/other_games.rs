//! A roster beside a project that is about another, and the files that a roster's save reaches.

use bevy_egui::egui::Key;

use crate::combat::{RuleKind, Rules};
use crate::game::kit::documents::{OPEN, SAVE};
use crate::game::model::workshop::Workshop;
use crate::game::testing::{Desk, PAIR};

const PROJECT: &str = "(format: 1, roster: \"roster.ron\", rules: (damage: \"a.offense\"))";

fn opening_second_game() -> Desk {
    let mut desk = Desk::with_files(&[
        ("roster.ron", PAIR),
        ("tiltyard.ron", PROJECT),
        ("second/units.ron", PAIR),
    ]);
    desk.hotkey(&OPEN);
    desk.give_path("second/units.ron");
    desk.see("Is this the same game?");
    desk
}

fn change_rules_and_save(desk: &mut Desk) {
    let rules = Rules::default().with(RuleKind::Damage, "7").unwrap();
    desk.resource_mut::<Workshop>().draft.adjust_rules(rules);
    desk.hotkey(&SAVE);
}

#[test]
fn another_game_gets_rules_of_its_own() {
    let mut desk = opening_second_game();
    desk.click("Another game");
    desk.see("Opened");
    assert!(desk.resource::<Workshop>().draft.rules().is_default());
    change_rules_and_save(&mut desk);
    assert_eq!(desk.read("tiltyard.ron"), PROJECT);
    assert!(desk.read("second/tiltyard.ron").contains("damage: \"7\""));
}

#[test]
fn the_same_game_shares_its_rules() {
    let mut desk = opening_second_game();
    desk.click("Same game");
    desk.see("Opened");
    change_rules_and_save(&mut desk);
    assert_eq!(desk.read("tiltyard.ron"), PROJECT.replace("a.offense", "7"));
}

#[test]
fn a_question_that_was_not_answered_comes_back_at_the_save() {
    let mut desk = Desk::with_files(&[("units.ron", PAIR), ("tiltyard.ron", PROJECT)]);
    desk.see("Is this the same game?");
    desk.press(Key::Escape);
    change_rules_and_save(&mut desk);
    desk.see("only if the two are the same game");
    assert_eq!(desk.read("tiltyard.ron"), PROJECT);
}

#[test]
fn a_rename_reaches_every_siege_in_the_same_save() {
    let siege =
        "(hero: \"Rynos\", monsters: [(name: \"Rynos\"), (name: \"Rynos\", health: 5)]) // mine";
    let mut desk = Desk::with_files(&[
        ("assets/warriors/all.ron", PAIR),
        ("assets/sieges/one.ron", siege),
        ("assets/sieges/two.ron", siege),
    ]);
    desk.press(Key::F2);
    // Within one frame, as on a slow machine.
    desk.harness
        .event(bevy_egui::egui::Event::Text("Bog Troll".into()));
    desk.press(Key::Enter);
    desk.hotkey(&SAVE);
    for name in ["one", "two"] {
        assert_eq!(
            desk.read(&format!("assets/sieges/{name}.ron")),
            siege.replacen("Rynos", "Bog Troll", 2)
        );
    }
}

#[test]
fn a_broken_row_offers_to_pick_another_warrior() {
    let siege = "(attack_power: 50, monsters: [(name: \"Gone\"), (name: \"Gone\", count: 2)])";
    let mut desk = Desk::with_files(&[("roster.ron", PAIR), ("cave.ron", siege)]);
    desk.hotkey(&OPEN);
    desk.give_path("cave.ron");
    desk.see("Pick another warrior for Gone");
    desk.click("Pick another warrior for Gone…");
    desk.click("Rynos");
    desk.see("6 attacks");
    desk.hotkey(&SAVE);
    assert_eq!(desk.read("cave.ron"), siege.replace("Gone", "Rynos"));
}
