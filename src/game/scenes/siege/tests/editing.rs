//! Building and tuning a siege through its panels.

use bevy_egui::egui::Key;

use crate::game::kit::documents::{OPEN, SAVE, SAVE_AS};
use crate::game::model::roster::{REDO, UNDO};
use crate::game::testing::{PAIR, TestApp};

const ROAD: &str = r#"(
    hero: "Unka-Tarkal",
    monsters: [
        (name: "Wolf", health: 100, offense: 207, count: 2, wave: "Gate"), // a pair
        (name: "Rynos", wave: "Keep"),
    ],
)
"#;

fn home() -> TestApp {
    TestApp::with_files(&[("roster.ron", PAIR), ("road.ron", ROAD)])
}

fn on_road(home: &TestApp) -> TestApp {
    let mut test_app = home.recovering_window();
    test_app.hotkey(&OPEN);
    test_app.give_path("road.ron");
    test_app.see("6 attacks, 0 wasted");
    test_app
}

#[test]
fn a_siege_is_built_scaled_and_saved_without_typing_ron() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.press(Key::Num2);
    test_app.click("New");
    test_app.type_text("Wolf");
    test_app.enter("Count", "3");
    test_app.enter("No wave", "Gate");
    test_app.click("From roster…");
    test_app.click("Rynos");
    test_app.click("Add");
    test_app.type_text("Ogre");
    test_app.enter("Health", "200");
    test_app.enter("No wave", "Keep");
    // The first press takes it into the wave above, and the second past that one's last row.
    test_app.click("↑");
    test_app.click("↑");
    assert!(test_app.shows("2 Ogre") && test_app.shows("Wave Gate: 18"));
    test_app.hotkey(&UNDO);
    test_app.hotkey(&UNDO);
    assert!(test_app.shows("Wave Gate: 10") && test_app.shows("Wave Keep: 8"));
    test_app.click("Tune");
    test_app.click("Scale to…");
    test_app.type_over("32");
    test_app.see("50 → 100");
    test_app.click("Apply");
    test_app.hotkey(&SAVE);
    test_app.give_path("assets/sieges/mine.ron");
    let saved = r#"#![enable(implicit_some)]
(
    attack_power: 25,
    monsters: [
        (name: "Wolf", health: 100, count: 3, wave: "Gate"),
        (name: "Rynos", wave: "Gate"),
        (name: "Ogre", health: 400, wave: "Keep"),
    ],
)
"#;
    assert_eq!(test_app.read("assets/sieges/mine.ron"), saved);
    test_app.hotkey(&UNDO);
    assert!(test_app.shows("18 attacks") && test_app.shows("• unsaved"));
}

#[test]
fn a_siege_saved_into_another_folder_keeps_its_pictures_through_undo() {
    let pictured = ROAD.replace("count: 2", r#"count: 2, look: "art/wolf.svg""#);
    let mut test_app = on_road(&TestApp::with_files(&[
        ("roster.ron", PAIR),
        ("road.ron", &pictured),
    ]));
    test_app.click("1 Wolf ×2");
    test_app.click("Delete");
    test_app.hotkey(&UNDO);
    test_app.hotkey(&SAVE_AS);
    test_app.give_path("far/road.ron");
    let moved = pictured.replace("art/wolf", "../art/wolf");
    assert_eq!(test_app.read("far/road.ron"), moved);
    assert!(!test_app.shows("• unsaved"));
    test_app.hotkey(&REDO);
    assert!(test_app.shows("• unsaved"));
    test_app.hotkey(&UNDO);
    assert!(!test_app.shows("• unsaved"));
}

#[test]
fn a_siege_follows_its_warriors_numbers_and_names() {
    let mut test_app = on_road(&home());
    test_app.press(Key::Num1);
    test_app.enter("Health", "151");
    test_app.enter("Name", "Rynos II");
    test_app.press(Key::Num2);
    assert!(test_app.shows("8 attacks, 49 wasted"));
    test_app.hotkey(&SAVE);
    assert_eq!(test_app.read("road.ron"), ROAD.replace("Rynos", "Rynos II"));
    test_app.click("Save the roster");
    assert!(test_app.read("roster.ron").contains("Rynos II") && !test_app.shows("Save the roster"));
    test_app.write("road.ron", &ROAD.replace("Rynos", "Rynos IJ"));
    test_app.see("road.ron:5:16");
    assert!(test_app.shows("did you mean `Rynos II`?"));
}

#[test]
fn the_gauntlet_says_where_the_hero_falls_and_a_try_is_undone_here() {
    let mut test_app = on_road(&home());
    test_app.click("Fight the gauntlet");
    assert!(
        test_app.shows("Unka-Tarkal gets through")
            && test_app.shows("with 108 of 1000 health left")
    );
    test_app.write("road.ron", &ROAD.replace("count: 2", "count: 3"));
    test_app.see("Health 1000 → 1293");
    assert!(
        test_app.shows("Unka-Tarkal falls to Wolf") && test_app.shows("2 of 4 defeated in 5 s")
    );
    test_app.click("Try");
    test_app.see("Unka-Tarkal gets through");
    test_app.hotkey(&UNDO);
    test_app.see("Unka-Tarkal falls to Wolf");
    test_app.hotkey(&REDO);
    test_app.see("Unka-Tarkal gets through");
    test_app.hotkey(&UNDO);
    assert_eq!(test_app.read("roster.ron"), PAIR);

    test_app.see("Health 1000 → 1293");
    test_app.click("Try");
    test_app.see("Unka-Tarkal gets through");
    test_app.click("Save the roster");
    test_app.hotkey(&UNDO);
    test_app.see("Unka-Tarkal falls to Wolf");
}

#[test]
fn a_hero_is_picked_from_the_table_and_a_wave_makes_its_entrance() {
    let mut test_app = on_road(&home());
    test_app.click("Hero: Unka-Tarkal");
    test_app.see("falls, with 0 defeated");
    test_app.click("Rynos");
    test_app.see("12 attacks, 60 wasted");
    test_app.see("Keep · monster 3 of 3");
    assert!(test_app.shows("8 of 12 attacks"));
    test_app.harness.run_steps(15);
    assert!(test_app.shows("8 of 12 attacks"));
    test_app.see("All attacks are counted");
}

#[test]
fn edits_are_merged_with_the_disk_and_outlast_a_crash() {
    let home = home();
    let mut test_app = on_road(&home);
    test_app.click("1 Wolf ×2");
    test_app.enter("Health", "150");
    test_app.enter("Count", "5");
    let on_disk = ROAD
        .replace("health: 100", "health: 120")
        .replace("Keep", "Hall")
        .replace(
            "monsters: [",
            "monsters: [\n        (name: \"Rat\", health: 5),",
        );
    test_app.write("road.ron", &on_disk);
    test_app.see("Wolf, health");
    test_app.click("On disk: 120");
    test_app.click("Merge");
    test_app.click("Copy");
    drop(test_app);

    let mut test_app = home.recovering_window();
    test_app.click("Recover");
    test_app.hotkey(&SAVE);
    let copy =
        "// a pair\n        (name: \"Wolf\", health: 120, offense: 207, count: 5, wave: \"Gate\"),";
    assert_eq!(
        test_app.read("road.ron"),
        on_disk
            .replace("count: 2", "count: 5")
            .replace("// a pair", copy)
    );
}
