//! Building and tuning a siege through its panels.

use bevy_egui::egui::Key;

use crate::game::kit::documents::{OPEN, SAVE, SAVE_AS};
use crate::game::model::roster::{REDO, UNDO};
use crate::game::testing::{Desk, PAIR};

const ROAD: &str = r#"(
    hero: "Unka-Tarkal",
    monsters: [
        (name: "Wolf", health: 100, offense: 207, count: 2, wave: "Gate"), // a pair
        (name: "Rynos", wave: "Keep"),
    ],
)
"#;

fn home() -> Desk {
    Desk::with_files(&[("roster.ron", PAIR), ("road.ron", ROAD)])
}

fn on_road(home: &Desk) -> Desk {
    let mut desk = home.recovering_window();
    desk.hotkey(&OPEN);
    desk.give_path("road.ron");
    desk.see("6 attacks, 0 wasted");
    desk
}

#[test]
fn a_siege_is_built_scaled_and_saved_without_typing_ron() {
    let mut desk = Desk::with_roster(PAIR);
    desk.press(Key::Num2);
    desk.click("New");
    desk.type_text("Wolf");
    desk.enter("Count", "3");
    desk.enter("No wave", "Gate");
    desk.click("From roster…");
    desk.click("Rynos");
    desk.click("Add");
    desk.type_text("Ogre");
    desk.enter("Health", "200");
    desk.enter("No wave", "Keep");
    // The first press takes it into the wave above, and the second past that one's last row.
    desk.click("↑");
    desk.click("↑");
    assert!(desk.shows("2 Ogre") && desk.shows("Wave Gate: 18"));
    desk.hotkey(&UNDO);
    desk.hotkey(&UNDO);
    assert!(desk.shows("Wave Gate: 10") && desk.shows("Wave Keep: 8"));
    desk.click("Tune");
    desk.click("Scale to…");
    desk.type_over("32");
    desk.see("50 → 100");
    desk.click("Apply");
    desk.hotkey(&SAVE);
    desk.give_path("assets/sieges/mine.ron");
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
    assert_eq!(desk.read("assets/sieges/mine.ron"), saved);
    desk.hotkey(&UNDO);
    assert!(desk.shows("18 attacks") && desk.shows("• unsaved"));
}

#[test]
fn a_siege_saved_into_another_folder_keeps_its_pictures_through_undo() {
    let pictured = ROAD.replace("count: 2", r#"count: 2, look: "art/wolf.svg""#);
    let mut desk = on_road(&Desk::with_files(&[
        ("roster.ron", PAIR),
        ("road.ron", &pictured),
    ]));
    desk.click("1 Wolf ×2");
    desk.click("Delete");
    desk.hotkey(&UNDO);
    desk.hotkey(&SAVE_AS);
    desk.give_path("far/road.ron");
    let moved = pictured.replace("art/wolf", "../art/wolf");
    assert_eq!(desk.read("far/road.ron"), moved);
    assert!(!desk.shows("• unsaved"));
    desk.hotkey(&REDO);
    assert!(desk.shows("• unsaved"));
    desk.hotkey(&UNDO);
    assert!(!desk.shows("• unsaved"));
}

#[test]
fn a_siege_follows_its_warriors_numbers_and_names() {
    let mut desk = on_road(&home());
    desk.press(Key::Num1);
    desk.enter("Health", "151");
    desk.enter("Name", "Rynos II");
    desk.press(Key::Num2);
    assert!(desk.shows("8 attacks, 49 wasted"));
    desk.hotkey(&SAVE);
    assert_eq!(desk.read("road.ron"), ROAD.replace("Rynos", "Rynos II"));
    desk.click("Save the roster");
    assert!(desk.read("roster.ron").contains("Rynos II") && !desk.shows("Save the roster"));
    desk.write("road.ron", &ROAD.replace("Rynos", "Rynos IJ"));
    desk.see("road.ron:5:16");
    assert!(desk.shows("did you mean `Rynos II`?"));
}

#[test]
fn the_gauntlet_says_where_the_hero_falls_and_a_try_is_undone_here() {
    let mut desk = on_road(&home());
    desk.click("Gauntlet");
    assert!(desk.shows("Unka-Tarkal gets through") && desk.shows("with 108 of 1000 health left"));
    desk.write("road.ron", &ROAD.replace("count: 2", "count: 3"));
    desk.see("Health 1000 → 1293");
    assert!(desk.shows("Unka-Tarkal falls to Wolf") && desk.shows("2 of 4 defeated in 5 s"));
    desk.click("Try");
    desk.see("Unka-Tarkal gets through");
    desk.hotkey(&UNDO);
    desk.see("Unka-Tarkal falls to Wolf");
    desk.hotkey(&REDO);
    desk.see("Unka-Tarkal gets through");
    desk.hotkey(&UNDO);
    assert_eq!(desk.read("roster.ron"), PAIR);

    desk.see("Health 1000 → 1293");
    desk.click("Try");
    desk.see("Unka-Tarkal gets through");
    desk.click("Save the roster");
    desk.hotkey(&UNDO);
    desk.see("Unka-Tarkal falls to Wolf");
}

#[test]
fn a_hero_is_picked_from_the_table_and_a_wave_makes_its_entrance() {
    let mut desk = on_road(&home());
    desk.click("Hero: Unka-Tarkal");
    desk.see("falls, with 0 defeated");
    desk.click("Rynos");
    desk.see("12 attacks, 60 wasted");
    desk.see("Keep · monster 3 of 3");
    assert!(desk.shows("8 of 12 attacks"));
    desk.harness.run_steps(15);
    assert!(desk.shows("8 of 12 attacks"));
    desk.see("The siege is won");
}

#[test]
fn edits_are_merged_with_the_disk_and_outlast_a_crash() {
    let home = home();
    let mut desk = on_road(&home);
    desk.click("1 Wolf ×2");
    desk.enter("Health", "150");
    desk.enter("Count", "5");
    let on_disk = ROAD
        .replace("health: 100", "health: 120")
        .replace("Keep", "Hall")
        .replace(
            "monsters: [",
            "monsters: [\n        (name: \"Rat\", health: 5),",
        );
    desk.write("road.ron", &on_disk);
    desk.see("Wolf, health");
    desk.click("On disk: 120");
    desk.click("Merge");
    desk.click("Copy");
    drop(desk);

    let mut desk = home.recovering_window();
    desk.click("Recover");
    desk.hotkey(&SAVE);
    let copy =
        "// a pair\n        (name: \"Wolf\", health: 120, offense: 207, count: 5, wave: \"Gate\"),";
    assert_eq!(
        desk.read("road.ron"),
        on_disk
            .replace("count: 2", "count: 5")
            .replace("// a pair", copy)
    );
}
