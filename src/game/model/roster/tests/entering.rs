//! Entering warriors by keyboard.

use bevy_egui::egui::{Key, Modifiers};

use crate::game::kit::documents::SAVE;
use crate::game::model::lineup::Lineup;
use crate::game::model::roster::actions::{NEW, NEW_ROSTER, UNDO};
use crate::game::model::roster::editor::RENAME;
use crate::game::model::workshop::Workshop;
use crate::game::testing::{Desk, PAIR};

fn edited(desk: &Desk) -> String {
    let lineup = desk.resource::<Lineup>();
    let warrior = lineup
        .warrior(lineup.active, &desk.resource::<Workshop>().draft)
        .unwrap();
    format!("{} {}", warrior.name, warrior.stats)
}

#[test]
fn twenty_warriors_are_entered_from_an_empty_roster_by_keyboard_alone() {
    let mut desk = Desk::new();
    desk.hotkey(&NEW_ROSTER);
    assert!(desk.shows("The yard is empty"));
    let mut expected = String::from("[\n");
    for number in 1..=20 {
        let [health, defense, offense] = [100 + 7 * number, number, 60 - number];
        desk.hotkey(&NEW);
        desk.type_text(&format!("Boar {number}"));
        for value in [health, defense, offense] {
            desk.press(Key::Tab);
            desk.type_text(&value.to_string());
        }
        expected += &format!(
            "    (name: \"Boar {number}\", health: {health}, defense: {defense}, offense: {offense}),\n"
        );
    }
    desk.hotkey(&SAVE);
    desk.give_path("boars.ron");
    assert_eq!(desk.read("boars.ron"), expected + "]\n");
}

#[test]
fn a_new_warrior_goes_beside_its_neighbour_and_f2_renames() {
    let mut desk = Desk::with_roster(PAIR);
    desk.hotkey(&NEW);
    desk.press(Key::Tab);
    desk.press(Key::Tab);
    desk.harness.key_press_modifiers(Modifiers::SHIFT, Key::Tab);
    desk.settle();
    desk.type_text("77");
    desk.hotkey(&RENAME);
    desk.type_text("Boar");
    desk.hotkey(&SAVE);
    let line = "30),\n    (name: \"Boar\", health: 77, defense: 15, offense: 45),";
    assert_eq!(desk.read("roster.ron"), PAIR.replace("30),", line));
}

#[test]
fn a_new_search_replaces_the_old_and_escape_clears_it() {
    let mut desk = Desk::new();
    for (typed, found, hidden) in [
        ("squi", "Squire", "Reaver"),
        ("reav", "Reaver", "Stone Monk"),
    ] {
        desk.type_text("/");
        desk.type_text(typed);
        assert!(desk.shows(found) && !desk.shows(hidden));
        desk.press(Key::Enter);
    }
    desk.press(Key::Escape);
    assert!(desk.shows("Stone Monk"));
    desk.type_text("/");
    desk.type_text("zz");
    desk.press(Key::Escape);
    assert!(desk.shows("Stone Monk"));
}

#[test]
fn undo_leaves_the_editor_on_its_warrior_and_says_what_it_undid() {
    let mut desk = Desk::new();
    desk.click("Squire");
    desk.enter("Health", "500");
    desk.click("Reaver");
    desk.hotkey(&UNDO);
    assert_eq!(edited(&desk), "Reaver 150/6/84");
    assert!(desk.shows("Undid the change to Squire."));
    desk.click("Duplicate");
    desk.press(Key::Enter);
    desk.hotkey(&UNDO);
    assert_eq!(edited(&desk), "Reaver 150/6/84");
}

#[test]
fn the_list_shows_and_sorts_by_group_score_and_result() {
    let first_after = |desk: &mut Desk, heading: &str| {
        desk.click(heading);
        desk.type_text("/");
        desk.press(Key::Enter);
        edited(desk)
    };
    let mut desk = Desk::with_roster(
        "[(name: \"Imp\", hp: 10, def: 0, atk: 5, group: \"Pit\"), (name: \"Orc\", hp: 30, def: 0, atk: 5, group: \"Pit\"),
        (name: \"Elk\", hp: 90, def: 0, atk: 5, group: \"Moor\"), (name: \"Yak\", hp: 90, def: 0, atk: 10, group: \"Wild\")]",
    );
    assert!(desk.shows("Moor") && desk.shows("100%"));
    assert_eq!(first_after(&mut desk, "Sort by score"), "Orc 30/0/5");
    assert_eq!(first_after(&mut desk, "Sort by group"), "Elk 90/0/5");
    desk.click("Imp");
    desk.click("Right side");
    assert_eq!(
        first_after(&mut desk, "Sort by result against the other side"),
        "Yak 90/0/10"
    );
    desk.click("Columns");
    desk.click("Show group");
    assert!(!desk.shows("Moor"));
}

#[test]
fn a_name_that_is_taken_leaves_the_old_one_and_no_part_of_the_new() {
    let mut desk = Desk::with_roster(PAIR);
    let before = edited(&desk);
    desk.hotkey(&RENAME);
    desk.type_text("Unka-Tarka");
    desk.type_text("l");
    assert!(desk.shows("Another warrior is named Unka-Tarkal"));
    desk.press(Key::Enter);
    assert_eq!(edited(&desk), before);
}
