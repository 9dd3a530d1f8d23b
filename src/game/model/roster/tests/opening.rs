//! Opening a game's own file: the preview, its questions and its presets.

use crate::game::kit::documents::OPEN;
use crate::game::model::roster_document::RosterDocument;
use crate::game::testing::{PAIR, TestApp};
use std::fs;

#[test]
fn an_awkward_table_is_previewed_settled_and_opened() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.enter("Health", "200");
    test_app.write(
        "units.csv",
        "Units\nName;HP;Armor;Attack;Magic\nScout;1.200;0/2;5;40\nScout;60;1/3;6;41\nCart;;1;1;1\n",
    );
    test_app.hotkey(&OPEN);
    test_app.give_path("units.csv");
    test_app.see("Left out 1 incomplete row");
    test_app.click("Field for offense");
    test_app.click("Magic");
    test_app.see("Scout 2 60/1/41");
    test_app.click("Open");
    test_app.click("Discard");
    test_app.see("1,200 / 1,200");
    assert_eq!(test_app.read("roster.ron"), PAIR);
    test_app.hotkey(&crate::game::kit::documents::SAVE_AS);
    test_app.give_path("units.ron");
    assert!(
        test_app
            .read("units.ron")
            .contains("(name: \"Scout\", health: 1200, defense: 0, offense: 40, own_attack: 5),")
    );
}

const ENEMIES: &str = r#"{"troops": [{"name": "Pack", "size": 2}], "enemies": [
  {"name": "Slime", "params": [250, 0, 30], "guard": 0.2},
  {"name": "Orc", "params": [300, 0, 45], "guard": 0.125}
]}"#;

#[test]
fn fields_are_chosen_with_formulas_kept_in_the_project_and_followed_there() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.write("e.json", ENEMIES);
    test_app.hotkey(&OPEN);
    test_app.give_path("e.json");
    test_app.see("Which field is the health?");
    test_app.click("params[0] as the health");
    test_app.enter("Source of offense", "params[2]");
    test_app.enter("Source of defense", "gaurd * 100");
    test_app.see("did you mean `guard`?");
    test_app.enter("Source of defense", "guard * 100");
    test_app.see("Orc 300/12.5/45");
    test_app.click("Keep in tiltyard.ron and open");
    test_app.see("Slime falls at 10 s");
    let project = test_app.read("tiltyard.ron");
    assert!(
        project.contains("list: \"enemies\",") && project.contains("defense: \"guard * 100\","),
        "{project}"
    );
    test_app.write(
        "tiltyard.ron",
        &project.replace("guard * 100\",\n", "guard * 10\",\n"),
    );
    test_app.see("Slime falls at 6 s");
    test_app.click("Fields…");
    test_app.see("Orc 300/1.25/45");
    test_app.enter("Source of defense", "0");
    test_app.see("Orc 300/0/45");
    test_app.click("Keep in tiltyard.ron and open");
    assert_eq!(
        test_app.read("tiltyard.ron"),
        project.replace("guard * 100\",\n", "0\",\n")
    );
}

#[test]
fn a_note_about_one_of_a_folders_files_names_it() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.write(
        "zones/cave.ron",
        r#"(foes: [(name: "Imp", hp: 9, atk: 4)])"#,
    );
    test_app.write("zones/waves.ron", "[(seconds: 30), (seconds: 40)]");
    test_app.hotkey(&OPEN);
    test_app.give_path("zones");
    test_app.see("waves.ron: It holds no warriors");
}

#[test]
fn an_armour_class_is_rolled_against_unless_another_preset_is_picked() {
    let game = r#"[(name: "Rat", hp: 7, ac: 12, damage: "1d4"), (name: "Orc", hp: 15, ac: 13, damage: "1d8")]"#;
    for (picked, rolls) in [(None, true), (Some("Subtraction"), false)] {
        let mut test_app = TestApp::with_roster(PAIR);
        test_app.write("g.ron", game);
        test_app.hotkey(&OPEN);
        test_app.give_path("g.ron");
        test_app.see("Orc 15/13/1d8");
        if let Some(label) = picked {
            test_app.click(label);
        }
        test_app.click("Keep in tiltyard.ron and open");
        assert_eq!(test_app.read("tiltyard.ron").contains("1d20"), rolls);
    }
}

#[test]
fn a_workbook_is_followed_and_another_sheet_or_encoding_can_be_chosen() {
    let mut test_app = TestApp::with_roster(PAIR);
    fs::write(
        test_app.path("u.xlsx"),
        include_bytes!("../../../../../tests/data/units.xlsx"),
    )
    .unwrap();
    test_app.hotkey(&OPEN);
    test_app.give_path("u.xlsx");
    test_app.see("3 warriors read");
    test_app.see("Imp 12/2/4");
    test_app.click("Bosses as the list");
    test_app.see("Lich 900/0/40");
    test_app.click("Open");
    test_app.see("Both fall at 23 s");
    assert!(test_app.shows("read-only"));
    fs::write(test_app.path("u.xlsx"), "name,hp,attack\nLich,80,40").unwrap();
    test_app.see("Both fall at 2 s");

    fs::write(
        test_app.path("t.csv"),
        b"name,hp,def,atk\nRyt\xED\xF8,9,1,1",
    )
    .unwrap();
    test_app.hotkey(&OPEN);
    test_app.give_path("t.csv");
    test_app.see("Rytíø 9/1/1");
    test_app.click("Text encoding");
    test_app.click("Central European (Windows-1250)");
    test_app.see("Rytíř 9/1/1");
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
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.write(
        "units.tsv",
        "name\thp\tdef\tatk\nRynos\t5\t6\t7\nImp\t1\t2\t3\n",
    );
    let dropped = std::sync::Arc::new(Dropped(test_app.path("units.tsv")));
    test_app.harness.input_mut().dropped_files.push(dropped);
    test_app.see("2 warriors read");
    test_app.click("Add to this roster");
    let stats: Vec<_> = test_app
        .resource::<RosterDocument>()
        .draft
        .warriors()
        .iter()
        .map(|warrior| warrior.stat_line())
        .collect();
    assert_eq!(stats, ["5/6/7", "1000/7/50", "1/2/3"]);
    test_app.click("Undo");
    assert!(!test_app.resource::<RosterDocument>().draft.is_unsaved());
}
