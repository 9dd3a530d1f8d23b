//! Tests of the roster document, driven through its panels.

mod entering;
mod opening;

use std::fs;

use bevy_egui::egui::Key;

use super::actions::{REDO, UNDO};
use crate::game::kit::documents::{QUIT, SAVE};
use crate::game::model::roster_document::RosterDocument;
use crate::game::scenes::duel::DuelScene;
use crate::game::testing::{PAIR, TestApp};

#[test]
fn an_edit_is_followed_by_the_fight_undone_redone_and_saved() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.enter("Health", "1321");
    assert!(test_app.shows("Unka-Tarkal falls at 44 s") && test_app.shows("unsaved"));
    test_app.hotkey(&UNDO);
    assert!(test_app.shows("Rynos falls at 4 s") && !test_app.shows("unsaved"));
    test_app.hotkey(&REDO);
    test_app.enter("Name", "Sir \"R\\\", Jr");
    test_app.click("Show advanced options");
    test_app.click("Lock defense");
    test_app.hotkey(&SAVE);
    let expected = PAIR
        .replace("100,", "1321,")
        .replace("\"Rynos\"", r#""Sir \"R\\\", Jr""#)
        .replace("30)", "30, locked: Some([\"defense\"]))");
    assert_eq!(test_app.read("roster.ron"), expected);
    assert!(!test_app.shows("unsaved"));
}

#[test]
fn warriors_are_added_copied_and_deleted() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.click("Show advanced options");
    test_app.click("Duplicate");
    test_app.enter("No group", "Copies");
    test_app.click("Own target");
    test_app.click("Unka-Tarkal");
    test_app.click("Name");
    test_app.type_over("Rynos");
    assert!(test_app.shows("Another warrior is named Rynos"));
    test_app.press(Key::Enter);
    test_app.click("Delete");
    test_app.click("New");
    test_app.click("Save");
    let names: Vec<_> = test_app
        .read("roster.ron")
        .lines()
        .map(|line| line.split('"').nth(1).unwrap_or(line).to_owned())
        .collect();
    assert_eq!(
        names,
        [
            "[",
            "    // The underdog.",
            "Rynos",
            "Rynos 2",
            "Recruit",
            "]"
        ]
    );
    assert!(
        test_app
            .read("roster.ron")
            .contains("offense: 30, group: Some(\"Copies\"), target: Some((40, 60))),")
    );
}

#[test]
fn the_list_is_searched_sorted_and_picked_from() {
    let mut test_app = TestApp::new();
    test_app.click("Sort by health");
    test_app.press(Key::Slash);
    test_app.type_over("CHAMP");
    test_app.press(Key::Enter);
    test_app.click("Right side");
    test_app.click("Storm Queen");
    test_app.press(Key::ArrowUp);
    let names = test_app
        .resource::<DuelScene>()
        .warriors
        .as_ref()
        .unwrap()
        .each_ref()
        .map(|warrior| warrior.name.to_string());
    assert_eq!(names, ["Dragon", "Black Marshal"]);
    assert!(!test_app.shows("Squire"));
}

#[test]
fn a_change_on_disk_merges_and_a_conflict_is_put_to_the_user() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.enter("Health", "200");
    test_app.enter("Offense", "31");
    test_app.write("roster.ron", &PAIR.replace("defense: 20", "defense: 25"));
    test_app.see("50 − 25");
    let on_disk = PAIR.replace(
        "100, defense: 20, offense: 30",
        "300, defense: 25, offense: 32",
    );
    test_app.write("roster.ron", &on_disk);
    test_app.hotkey(&SAVE);
    test_app.see("changed on disk too");
    assert_eq!(test_app.read("roster.ron"), on_disk);
    test_app.click("On disk: 32");
    test_app.click("Merge");
    test_app.click("Save");
    assert_eq!(test_app.read("roster.ron"), on_disk.replace("300", "200"));
}

#[test]
fn a_broken_save_keeps_the_last_good_roster_until_it_is_mended() {
    let mut test_app = TestApp::with_roster(&PAIR.replace("100,", "100"));
    assert!(test_app.shows("roster.ron:3:32: a comma is missing"));
    test_app.write("roster.ron", PAIR);
    test_app.see("Rynos falls at 4 s");
    fs::remove_file(test_app.path("roster.ron")).unwrap();
    test_app.see("cannot read it");
    assert!(test_app.shows("Rynos falls at 4 s"));
    test_app.write("roster.ron", &PAIR.replace("100,", "130,"));
    test_app.see("Rynos falls at 5 s");
    assert!(!test_app.shows("cannot read it"));
}

#[test]
fn only_a_change_to_a_fighter_restarts_the_fight() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.press(Key::ArrowRight);
    let with_third = PAIR.replace("]", "(name: \"Third\", health: 1, defense: 1, offense: 1)]");
    test_app.write("next.tmp", &with_third);
    fs::rename(test_app.path("next.tmp"), test_app.path("roster.ron")).unwrap();
    test_app.see("Third");
    assert_eq!(test_app.resource::<DuelScene>().playback.position, 1);
    test_app.write("roster.ron", &with_third.replace("100,", "101,"));
    test_app.see("101 / 101");
}

#[test]
fn a_failed_save_keeps_the_file_and_the_edits() {
    let mut test_app = TestApp::with_roster(PAIR);
    let mut permissions = fs::metadata(test_app.path("roster.ron"))
        .unwrap()
        .permissions();
    permissions.set_readonly(true);
    fs::set_permissions(test_app.path("roster.ron"), permissions).unwrap();
    test_app.enter("Health", "200");
    test_app.click("Save");
    assert!(test_app.shows("read-only"));
    test_app.click("OK");
    test_app.hotkey(&crate::game::kit::documents::SAVE_AS);
    test_app.give_path("copy.ron");
    assert_eq!(
        [test_app.read("roster.ron"), test_app.read("copy.ron")],
        [PAIR.to_owned(), PAIR.replace("100,", "200,")]
    );
}

#[test]
fn quitting_asks_first_and_the_built_in_roster_asks_where_to_go() {
    let mut test_app = TestApp::new();
    test_app.enter("Health", "4321");
    test_app.hotkey(&QUIT);
    test_app.click("Cancel");
    assert!(!test_app.has_quit() && test_app.resource::<RosterDocument>().draft.is_unsaved());
    test_app.hotkey(&QUIT);
    test_app.click("Save first");
    assert!(!test_app.has_quit());
    test_app.give_path("mine");
    test_app.until("the exit", TestApp::has_quit);
    assert!(
        test_app.read("mine/1-knights.ron").contains("health: 4321")
            && test_app
                .read("mine/3-champions.ron")
                .contains("// The last boss.")
    );
}

#[test]
fn a_rename_carries_through_the_project_and_undo_takes_it_back() {
    let game = "[(name: \"A\", hp: 90, atk: 9, speed: 1), (name: \"B\", hp: 50, atk: 9, speed: 1)]";
    let project =
        "(format: 1, warriors: {\"A\": (group: \"G\"), /* mine */ \"B\": (beats: [\"A\"])})";
    let mut test_app = TestApp::with_files(&[("roster.ron", game), ("tiltyard.ron", project)]);
    test_app.enter("Name", "Ann");
    test_app.click("Show advanced options");
    test_app.click("Lock health");
    test_app.click("Save");
    assert_eq!(
        test_app.read("roster.ron"),
        game.replace("\"A\"", "\"Ann\"")
    );
    let expected = project
        .replace("\"A\"", "\"Ann\"")
        .replace("\"G\"", "\"G\", locked: [\"health\"]");
    assert_eq!(test_app.read("tiltyard.ron"), expected);
    test_app.click("Undo");
    test_app.click("Undo");
    test_app.click("Save");
    assert_eq!(
        [test_app.read("roster.ron"), test_app.read("tiltyard.ron")],
        [game, project]
    );
}

#[test]
fn a_save_that_the_game_would_not_load_asks_first() {
    let game = "[(name: \"A\", hp: 90u8, atk: 9)]";
    let mut test_app = TestApp::with_roster(game);
    test_app.press(Key::Enter);
    test_app.see("Opened");
    test_app.enter("Health", "300");
    test_app.click("Save");
    assert!(test_app.shows("does not fit the `u8`"));
    test_app.click("Cancel");
    assert_eq!(test_app.read("roster.ron"), game);
    test_app.click("Save");
    test_app.click("Save anyway");
    assert_eq!(test_app.read("roster.ron"), game.replace("90", "300"));
}

#[test]
fn a_name_left_in_its_field_lands_on_nobody() {
    let without_rynos: String = PAIR
        .split_inclusive('\n')
        .filter(|line| !line.contains("Rynos"))
        .collect();
    for on_disk in [without_rynos, PAIR.replace("Rynos", "Renamed")] {
        let mut test_app = TestApp::with_roster(PAIR);
        test_app.click("Name");
        test_app.write("roster.ron", &on_disk);
        test_app.see("Reloaded");
        test_app.hotkey(&SAVE);
        assert_eq!(test_app.read("roster.ron"), on_disk);
    }
}

#[test]
fn a_choice_in_a_conflict_outlasts_another_change_on_disk() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.enter("Health", "200");
    let theirs = PAIR.replace("health: 100,", "health: 300,");
    test_app.write("roster.ron", &theirs);
    test_app.see("On disk: 300");
    test_app.click("On disk: 300");
    let later = theirs.replace("defense: 7", "defense: 8");
    test_app.write("roster.ron", &later);
    test_app.until("the second reading", |test_app| {
        let merge = test_app
            .resource::<RosterDocument>()
            .pending_merge
            .as_ref()
            .unwrap();
        merge.theirs.warriors[1].stats.defense() == 8
    });
    test_app.click("Merge");
    test_app.hotkey(&SAVE);
    assert_eq!(test_app.read("roster.ron"), later);
}

#[test]
fn a_typed_point_is_a_decimal_mark_and_grouping_is_understood() {
    let mut test_app = TestApp::with_roster(PAIR);
    for (typed, health) in [
        ("1.200", 1.2),
        ("2,500", 2500.0),
        ("3 000", 3000.0),
        ("4,5", 4.5),
        ("4,5,6", 4.5),
    ] {
        test_app.enter("Health", typed);
        let warrior = &test_app.resource::<RosterDocument>().draft.warriors()[0];
        assert_eq!(warrior.stats.health().get(), health, "{typed}");
    }
    test_app.press(Key::Num3);
    test_app.click("Goals");
    test_app.enter("Band, points around 50%", "4,5");
    assert_eq!(
        test_app
            .resource::<RosterDocument>()
            .draft
            .goals()
            .band
            .get(),
        4.5
    );
}

#[test]
fn a_copy_is_not_suggested_inside_the_folder_that_is_the_roster() {
    let test_app = TestApp::with_files(&[("assets/warriors/pair.ron", PAIR)]);
    let suggested = test_app
        .resource::<RosterDocument>()
        .draft
        .base()
        .path_for_copy();
    assert!(suggested.ends_with("assets/pair-copy.ron"), "{suggested:?}");
}
