//! The workshop, used through its panels.

use std::fs;

use bevy_egui::egui::Key;

use super::Workshop;
use crate::game::duel::Fight;
use crate::game::testing::{Desk, PAIR};
use crate::game::ui::keys;

#[test]
fn an_edit_is_followed_by_the_fight_undone_redone_and_saved() {
    let mut desk = Desk::with_roster(PAIR);
    desk.enter("Health", "1321");
    assert!(desk.shows("Unka-Tarkal falls at 44 s") && desk.shows("unsaved"));
    desk.hotkey(&keys::UNDO);
    assert!(desk.shows("Rynos falls at 4 s") && !desk.shows("unsaved"));
    desk.hotkey(&keys::REDO);
    desk.enter("Name", "Sir \"R\\\", Jr");
    desk.click("Lock defense");
    desk.hotkey(&keys::SAVE);
    let expected = PAIR
        .replace("100,", "1321,")
        .replace("\"Rynos\"", r#""Sir \"R\\\", Jr""#)
        .replace("30)", "30, locked: [\"defense\"])");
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
            .contains("offense: 30, group: \"Copies\", target: (40, 60)),")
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
    desk.hotkey(&keys::SAVE);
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
    desk.hotkey(&keys::QUIT);
    desk.click("Cancel");
    assert!(!desk.has_quit() && desk.resource::<Workshop>().draft.is_unsaved());
    desk.hotkey(&keys::QUIT);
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
    desk.hotkey(&keys::OPEN);
    desk.give_path("units.csv");
    desk.see("names are repeated");
    desk.click("Settle these");
    desk.see("left out 1 incomplete row");
    desk.click("Column for offense");
    desk.click("Magic");
    desk.see("Scout 2 60/1/41");
    desk.click("Make a new roster…");
    desk.press(Key::Enter);
    desk.click("Discard");
    desk.see("1200 / 1200");
    assert_eq!(desk.read("roster.ron"), PAIR);
    assert!(
        desk.read("units.ron")
            .contains("(name: \"Scout\", health: 1200, defense: 0, offense: 40),")
    );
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
