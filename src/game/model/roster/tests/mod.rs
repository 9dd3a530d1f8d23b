//! The workshop, used through its panels.

mod entering;

use std::fs;

use bevy_egui::egui::Key;

use super::actions::{REDO, UNDO};
use crate::game::kit::documents::{OPEN, QUIT, SAVE};
use crate::game::model::workshop::Workshop;
use crate::game::scenes::duel::Fight;
use crate::game::testing::{Desk, PAIR};

#[test]
fn an_edit_is_followed_by_the_fight_undone_redone_and_saved() {
    let mut desk = Desk::with_roster(PAIR);
    desk.enter("Health", "1321");
    assert!(desk.shows("Unka-Tarkal falls at 44 s") && desk.shows("unsaved"));
    desk.hotkey(&UNDO);
    assert!(desk.shows("Rynos falls at 4 s") && !desk.shows("unsaved"));
    desk.hotkey(&REDO);
    desk.enter("Name", "Sir \"R\\\", Jr");
    desk.click("Lock defense");
    desk.hotkey(&SAVE);
    let expected = PAIR
        .replace("100,", "1321,")
        .replace("\"Rynos\"", r#""Sir \"R\\\", Jr""#)
        .replace("30)", "30, locked: Some([\"defense\"]))");
    assert_eq!(desk.read("roster.ron"), expected);
    assert!(!desk.shows("unsaved"));
}

#[test]
fn warriors_are_added_copied_and_deleted() {
    let mut desk = Desk::with_roster(PAIR);
    desk.click("Duplicate");
    desk.enter("No group", "Copies");
    desk.click("Own target");
    desk.click("Unka-Tarkal");
    desk.click("Name");
    desk.type_over("Rynos");
    assert!(desk.shows("Another warrior is named Rynos"));
    desk.press(Key::Enter);
    desk.click("Delete");
    desk.click("New");
    desk.click("Save");
    let names: Vec<_> = desk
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
        desk.read("roster.ron")
            .contains("offense: 30, group: Some(\"Copies\"), target: Some((40, 60))),")
    );
}

#[test]
fn the_list_is_searched_sorted_and_picked_from() {
    let mut desk = Desk::new();
    desk.click("Sort by health");
    desk.press(Key::Slash);
    desk.type_over("CHAMP");
    desk.press(Key::Enter);
    desk.click("Right side");
    desk.click("Storm Queen");
    desk.press(Key::ArrowUp);
    let names = desk
        .resource::<Fight>()
        .warriors
        .as_ref()
        .unwrap()
        .each_ref()
        .map(|warrior| warrior.name.to_string());
    assert_eq!(names, ["Dragon", "Black Marshal"]);
    assert!(!desk.shows("Squire"));
}

#[test]
fn a_change_on_disk_merges_and_a_conflict_is_put_to_the_user() {
    let mut desk = Desk::with_roster(PAIR);
    desk.enter("Health", "200");
    desk.enter("Offense", "31");
    desk.write("roster.ron", &PAIR.replace("defense: 20", "defense: 25"));
    desk.see("50 − 25");
    let on_disk = PAIR.replace(
        "100, defense: 20, offense: 30",
        "300, defense: 25, offense: 32",
    );
    desk.write("roster.ron", &on_disk);
    desk.hotkey(&SAVE);
    desk.see("changed on disk too");
    assert_eq!(desk.read("roster.ron"), on_disk);
    desk.click("On disk: 32");
    desk.click("Merge");
    desk.click("Save");
    assert_eq!(desk.read("roster.ron"), on_disk.replace("300", "200"));
}

#[test]
fn a_broken_save_keeps_the_last_good_roster_until_it_is_mended() {
    let mut desk = Desk::with_roster(&PAIR.replace("100,", "100"));
    assert!(desk.shows("roster.ron:3:32: a comma is missing"));
    desk.write("roster.ron", PAIR);
    desk.see("Rynos falls at 4 s");
    fs::remove_file(desk.path("roster.ron")).unwrap();
    desk.see("cannot read it");
    assert!(desk.shows("Rynos falls at 4 s"));
    desk.write("roster.ron", &PAIR.replace("100,", "130,"));
    desk.see("Rynos falls at 5 s");
    assert!(!desk.shows("cannot read it"));
}

#[test]
fn only_a_change_to_a_fighter_restarts_the_fight() {
    let mut desk = Desk::with_roster(PAIR);
    desk.press(Key::ArrowRight);
    let with_third = PAIR.replace("]", "(name: \"Third\", health: 1, defense: 1, offense: 1)]");
    desk.write("next.tmp", &with_third);
    fs::rename(desk.path("next.tmp"), desk.path("roster.ron")).unwrap();
    desk.see("Third");
    assert_eq!(desk.resource::<Fight>().playback.position, 1);
    desk.write("roster.ron", &with_third.replace("100,", "101,"));
    desk.see("101 / 101");
}

#[test]
fn a_failed_save_keeps_the_file_and_the_edits() {
    let mut desk = Desk::with_roster(PAIR);
    let mut permissions = fs::metadata(desk.path("roster.ron")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("roster.ron"), permissions).unwrap();
    desk.enter("Health", "200");
    desk.click("Save");
    assert!(desk.shows("read-only"));
    desk.click("OK");
    desk.click("Save as");
    desk.give_path("copy.ron");
    assert_eq!(
        [desk.read("roster.ron"), desk.read("copy.ron")],
        [PAIR.to_owned(), PAIR.replace("100,", "200,")]
    );
}

#[test]
fn quitting_asks_first_and_the_built_in_roster_asks_where_to_go() {
    let mut desk = Desk::new();
    desk.enter("Health", "4321");
    desk.hotkey(&QUIT);
    desk.click("Cancel");
    assert!(!desk.has_quit() && desk.resource::<Workshop>().draft.is_unsaved());
    desk.hotkey(&QUIT);
    desk.click("Save first");
    assert!(!desk.has_quit());
    desk.give_path("mine");
    desk.until("the exit", Desk::has_quit);
    assert!(
        desk.read("mine/1-knights.ron").contains("health: 4321")
            && desk
                .read("mine/3-champions.ron")
                .contains("// The last boss.")
    );
}

#[test]
fn an_awkward_table_is_previewed_settled_and_opened() {
    let mut desk = Desk::with_roster(PAIR);
    desk.enter("Health", "200");
    desk.write(
        "units.csv",
        "Units\nName;HP;Armor;Attack;Magic\nScout;1.200;0/2;5;40\nScout;60;1/3;6;41\nCart;;1;1;1\n",
    );
    desk.hotkey(&OPEN);
    desk.give_path("units.csv");
    desk.see("Names are repeated");
    desk.click("Settle these");
    desk.see("Left out 1 incomplete row");
    desk.click("Field for offense");
    desk.click("Magic");
    desk.see("Scout 2 60/1/41");
    desk.click("Open");
    desk.click("Discard");
    desk.see("1200 / 1200");
    assert_eq!(desk.read("roster.ron"), PAIR);
    desk.click("Save as");
    desk.give_path("units.ron");
    assert!(
        desk.read("units.ron")
            .contains("(name: \"Scout\", health: 1200, defense: 0, offense: 40, own_attack: 5),")
    );
}

const ENEMIES: &str = r#"{"troops": [{"name": "Pack", "size": 2}], "enemies": [
  {"name": "Slime", "params": [250, 0, 30], "guard": 0.2},
  {"name": "Orc", "params": [300, 0, 45], "guard": 0.125}
]}"#;

#[test]
fn fields_are_chosen_with_formulas_kept_in_the_project_and_followed_there() {
    let mut desk = Desk::with_roster(PAIR);
    desk.write("e.json", ENEMIES);
    desk.hotkey(&OPEN);
    desk.give_path("e.json");
    desk.see("`health` is missing");
    desk.click("Field for health");
    desk.click("params[0]");
    desk.enter("Source of offense", "params[2]");
    desk.enter("Source of defense", "gaurd * 100");
    desk.see("did you mean `guard`?");
    desk.enter("Source of defense", "guard * 100");
    desk.see("Orc 300/13/45");
    desk.click("Keep in tiltyard.ron and open");
    desk.see("Slime falls at 10 s");
    let project = desk.read("tiltyard.ron");
    assert!(
        project.contains("list: \"enemies\",") && project.contains("defense: \"guard * 100\","),
        "{project}"
    );
    desk.write(
        "tiltyard.ron",
        &project.replace("guard * 100\",\n", "guard * 10\",\n"),
    );
    desk.see("Slime falls at 6 s");
    desk.click("Fields…");
    desk.see("Orc 300/1/45");
    desk.enter("Source of defense", "0");
    desk.see("Orc 300/0/45");
    desk.click("Keep in tiltyard.ron and open");
    assert_eq!(
        desk.read("tiltyard.ron"),
        project.replace("guard * 100\",\n", "0\",\n")
    );
}

#[test]
fn a_rename_carries_through_the_project_and_undo_takes_it_back() {
    let game = "[(name: \"A\", hp: 90, atk: 9, speed: 1), (name: \"B\", hp: 50, atk: 9, speed: 1)]";
    let project =
        "(format: 1, warriors: {\"A\": (group: \"G\"), /* mine */ \"B\": (beats: [\"A\"])})";
    let mut desk = Desk::with_files(&[("roster.ron", game), ("tiltyard.ron", project)]);
    desk.enter("Name", "Ann");
    desk.click("Lock health");
    desk.click("Save");
    assert_eq!(desk.read("roster.ron"), game.replace("\"A\"", "\"Ann\""));
    let expected = project
        .replace("\"A\"", "\"Ann\"")
        .replace("\"G\"", "\"G\", locked: [\"health\"]");
    assert_eq!(desk.read("tiltyard.ron"), expected);
    desk.click("Undo");
    desk.click("Undo");
    desk.click("Save");
    assert_eq!(
        [desk.read("roster.ron"), desk.read("tiltyard.ron")],
        [game, project]
    );
}

#[test]
fn a_save_that_the_game_would_not_load_asks_first() {
    let game = "[(name: \"A\", hp: 90u8, atk: 9)]";
    let mut desk = Desk::with_roster(game);
    desk.press(Key::Enter);
    desk.see("Opened");
    desk.enter("Health", "300");
    desk.click("Save");
    assert!(desk.shows("does not fit the `u8`"));
    desk.click("Cancel");
    assert_eq!(desk.read("roster.ron"), game);
    desk.click("Save");
    desk.click("Save anyway");
    assert_eq!(desk.read("roster.ron"), game.replace("90", "300"));
}

#[test]
fn a_workbook_is_followed_and_another_sheet_or_encoding_can_be_chosen() {
    let mut desk = Desk::with_roster(PAIR);
    fs::write(
        desk.path("u.xlsx"),
        include_bytes!("../../../../../tests/data/units.xlsx"),
    )
    .unwrap();
    desk.hotkey(&OPEN);
    desk.give_path("u.xlsx");
    desk.see("Imp 12/2/4");
    desk.click("List of warriors");
    desk.click("Bosses  ·  1 with a health");
    desk.see("Lich 900/0/40");
    desk.click("Open");
    desk.see("Both fall at 23 s");
    assert!(desk.shows("read-only"));
    fs::write(desk.path("u.xlsx"), "name,hp,attack\nLich,80,40").unwrap();
    desk.see("Both fall at 2 s");

    fs::write(desk.path("t.csv"), b"name,hp,def,atk\nRyt\xED\xF8,9,1,1").unwrap();
    desk.hotkey(&OPEN);
    desk.give_path("t.csv");
    desk.see("Rytíø 9/1/1");
    desk.click("Text encoding");
    desk.click("Central European (Windows-1250)");
    desk.see("Rytíř 9/1/1");
}

#[test]
fn a_dropped_table_updates_the_roster_as_one_step() {
    #[derive(Debug)]
    struct Dropped(std::path::PathBuf);
    impl bevy_egui::egui::DroppedFile for Dropped {
        fn path(&self) -> &std::path::Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            fs::read(&self.0).map_err(|error| error.to_string())
        }
    }
    let mut desk = Desk::with_roster(PAIR);
    desk.write(
        "units.tsv",
        "name\thp\tdef\tatk\nRynos\t5\t6\t7\nImp\t1\t2\t3\n",
    );
    let dropped = std::sync::Arc::new(Dropped(desk.path("units.tsv")));
    desk.harness.input_mut().dropped_files.push(dropped);
    desk.see("2 warriors read");
    desk.click("Add to this roster");
    let stats: Vec<_> = desk
        .resource::<Workshop>()
        .draft
        .warriors()
        .iter()
        .map(|warrior| warrior.stats.to_string())
        .collect();
    assert_eq!(stats, ["5/6/7", "1000/7/50", "1/2/3"]);
    desk.click("Undo");
    assert!(!desk.resource::<Workshop>().draft.is_unsaved());
}

#[test]
fn a_name_left_in_its_field_lands_on_nobody() {
    let without_rynos: String = PAIR
        .split_inclusive('\n')
        .filter(|line| !line.contains("Rynos"))
        .collect();
    for on_disk in [without_rynos, PAIR.replace("Rynos", "Renamed")] {
        let mut desk = Desk::with_roster(PAIR);
        desk.click("Name");
        desk.write("roster.ron", &on_disk);
        desk.see("Reloaded");
        desk.hotkey(&SAVE);
        assert_eq!(desk.read("roster.ron"), on_disk);
    }
}

#[test]
fn a_choice_in_a_conflict_outlasts_another_change_on_disk() {
    let mut desk = Desk::with_roster(PAIR);
    desk.enter("Health", "200");
    let theirs = PAIR.replace("health: 100,", "health: 300,");
    desk.write("roster.ron", &theirs);
    desk.see("On disk: 300");
    desk.click("On disk: 300");
    let later = theirs.replace("defense: 7", "defense: 8");
    desk.write("roster.ron", &later);
    desk.until("the second reading", |desk| {
        let merge = desk.resource::<Workshop>().pending_merge.as_ref().unwrap();
        merge.theirs.warriors[1].stats.defense() == 8
    });
    desk.click("Merge");
    desk.hotkey(&SAVE);
    assert_eq!(desk.read("roster.ron"), later);
}

#[test]
fn typed_numbers_are_read_as_a_table_would_be() {
    let mut desk = Desk::with_roster(PAIR);
    for (typed, health) in [
        ("1.200", 1200),
        ("2,500", 2500),
        ("3 000", 3000),
        ("4,5", 3000),
    ] {
        desk.enter("Health", typed);
        let warrior = &desk.resource::<Workshop>().draft.warriors()[0];
        assert_eq!(warrior.stats.health(), health, "{typed}");
    }
    desk.press(Key::Num3);
    desk.click("Goals");
    desk.enter("Band, points around 50%", "4,5");
    assert_eq!(desk.resource::<Workshop>().draft.goals().band.get(), 4.5);
}

#[test]
fn a_copy_is_not_suggested_inside_the_folder_that_is_the_roster() {
    let desk = Desk::with_files(&[("assets/warriors/pair.ron", PAIR)]);
    let suggested = desk.resource::<Workshop>().draft.base().path_for_copy();
    assert!(suggested.ends_with("assets/pair-copy.ron"), "{suggested:?}");
}
