//! Entering warriors by keyboard.

use bevy_egui::egui::{Key, Modifiers};

use crate::game::kit::documents::{OPEN, SAVE};
use crate::game::model::lineup::Lineup;
use crate::game::model::roster::actions::{NEW, NEW_ROSTER, UNDO};
use crate::game::model::roster::editor::RENAME;
use crate::game::model::roster_document::RosterDocument;
use crate::game::testing::{PAIR, TestApp};

fn edited(test_app: &TestApp) -> String {
    let lineup = test_app.resource::<Lineup>();
    let warrior = lineup
        .warrior(lineup.active, &test_app.resource::<RosterDocument>().draft)
        .unwrap();
    format!("{} {}", warrior.name, warrior.stat_line())
}

#[test]
fn twenty_warriors_are_entered_from_an_empty_roster_by_keyboard_alone() {
    let mut test_app = TestApp::new();
    test_app.hotkey(&NEW_ROSTER);
    assert!(test_app.shows("The yard is empty"));
    let mut expected = String::from("[\n");
    for number in 1..=20 {
        let [health, defense, offense] = [100 + 7 * number, number, 60 - number];
        test_app.hotkey(&NEW);
        test_app.type_text(&format!("Boar {number}"));
        for value in [health, defense, offense] {
            test_app.press(Key::Tab);
            test_app.type_text(&value.to_string());
        }
        expected += &format!(
            "    (name: \"Boar {number}\", health: {health}, defense: {defense}, offense: {offense}),\n"
        );
    }
    test_app.hotkey(&SAVE);
    test_app.give_path("boars.ron");
    assert_eq!(test_app.read("boars.ron"), expected + "]\n");
}

#[test]
fn a_new_warrior_goes_beside_its_neighbour_and_f2_renames() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.hotkey(&NEW);
    test_app.press(Key::Tab);
    test_app.press(Key::Tab);
    test_app
        .harness
        .key_press_modifiers(Modifiers::SHIFT, Key::Tab);
    test_app.settle();
    test_app.type_text("77");
    test_app.hotkey(&RENAME);
    test_app.type_text("Boar");
    test_app.hotkey(&SAVE);
    let line = "30),\n    (name: \"Boar\", health: 77, defense: 15, offense: 45),";
    assert_eq!(test_app.read("roster.ron"), PAIR.replace("30),", line));
}

#[test]
fn a_new_search_replaces_the_old_and_escape_clears_it() {
    let mut test_app = TestApp::new();
    for (typed, found, hidden) in [
        ("squi", "Squire", "Reaver"),
        ("reav", "Reaver", "Stone Monk"),
    ] {
        test_app.type_text("/");
        test_app.type_text(typed);
        assert!(test_app.shows(found) && !test_app.shows(hidden));
        test_app.press(Key::Enter);
    }
    test_app.press(Key::Escape);
    assert!(test_app.shows("Stone Monk"));
    test_app.type_text("/");
    test_app.type_text("zz");
    test_app.press(Key::Escape);
    assert!(test_app.shows("Stone Monk"));
}

#[test]
fn undo_leaves_the_editor_on_its_warrior_and_says_what_it_undid() {
    let mut test_app = TestApp::new();
    test_app.click("Squire");
    test_app.enter("Health", "500");
    test_app.click("Reaver");
    test_app.hotkey(&UNDO);
    assert_eq!(edited(&test_app), "Reaver 150/6/84");
    assert!(test_app.shows("Undid the change to Squire."));
    test_app.click("Show advanced options");
    test_app.click("Duplicate");
    test_app.press(Key::Enter);
    test_app.hotkey(&UNDO);
    assert_eq!(edited(&test_app), "Reaver 150/6/84");
}

#[test]
fn the_list_shows_and_sorts_by_group_score_and_result() {
    let first_after = |test_app: &mut TestApp, heading: &str| {
        test_app.click(heading);
        test_app.type_text("/");
        test_app.press(Key::Enter);
        edited(test_app)
    };
    let mut test_app = TestApp::with_roster(
        "[(name: \"Imp\", hp: 10, def: 0, atk: 5, group: \"Pit\"), (name: \"Orc\", hp: 30, def: 0, atk: 5, group: \"Pit\"),
        (name: \"Elk\", hp: 90, def: 0, atk: 5, group: \"Moor\"), (name: \"Yak\", hp: 90, def: 0, atk: 10, group: \"Wild\")]",
    );
    assert!(test_app.shows("Moor") && test_app.shows("100%"));
    assert_eq!(first_after(&mut test_app, "Sort by score"), "Orc 30/0/5");
    assert_eq!(first_after(&mut test_app, "Sort by group"), "Elk 90/0/5");
    test_app.click("Imp");
    test_app.click("Right side");
    assert_eq!(
        first_after(&mut test_app, "Sort by result against the other side"),
        "Yak 90/0/10"
    );
    test_app.click("Show advanced options");
    test_app.click("Columns");
    test_app.click("Show group");
    assert!(!test_app.shows("Moor"));
}

#[test]
fn a_name_that_is_taken_leaves_the_old_one_and_no_part_of_the_new() {
    let mut test_app = TestApp::with_roster(PAIR);
    let before = edited(&test_app);
    test_app.hotkey(&RENAME);
    test_app.type_text("Unka-Tarka");
    test_app.type_text("l");
    assert!(test_app.shows("Another warrior is named Unka-Tarkal"));
    test_app.press(Key::Enter);
    assert_eq!(edited(&test_app), before);
}

#[test]
fn a_question_is_answered_with_a_click_and_kept_with_how_the_game_fights() {
    let mut test_app = TestApp::with_roster(PAIR);
    let entry = |name: &str, cooldown: f64| {
        format!(
            "  - {{name: {name}, hp: 14, attack: 12, damage: 1d6, to_hit: 3, cooldown: {cooldown}}}\n"
        )
    };
    test_app.write(
        "game/foes.yaml",
        &format!("party:\n{}foes:\n{}", entry("Ada", 1.0), entry("Imp", 0.5)),
    );
    test_app.hotkey(&OPEN);
    test_app.give_path("game/foes.yaml");
    test_app.see("Imp 14/0/1d6");
    assert!(
        test_app.shows("Which list holds the warriors?")
            && test_app.shows("`party` is left out, with its 1 warrior.")
    );
    test_app.click("party against foes as the list");
    test_app.see("Ada 14/0/1d6");
    test_app.click("attack as the offense");
    test_app.see("Ada 14/0/12");
    test_app.click("d20");
    test_app.click("Keep in tiltyard.ron and open");
    test_app.see("Roll again");
    let project = test_app.read("game/tiltyard.ron");
    for part in [
        "heroes: (fields: (list: \"party\"",
        "offense: \"attack\"",
        "r + a.to_hit",
        "interval: \"a.cooldown\"",
    ] {
        assert!(project.contains(part), "{part}: {project}");
    }
}
