//! Adding and removing warriors that something else counts on.

use crate::support::Folder;

/// Asserts that the command is refused with `phrase` and changes nothing, and gives the file once it is forced.
#[track_caller]
fn asked(name: &str, text: &str, command: &str, phrase: &str) -> String {
    let folder = Folder::new();
    folder.write(name, text);
    let line = format!("roster {command} --roster {name}");
    folder.run_line(&line).refused(&[phrase, "--force"]);
    assert_eq!(folder.read(name), text);
    folder.run_line(&format!("{line} --force")).ok();
    folder.read(name)
}

#[track_caller]
fn unasked(name: &str, text: &str, command: &str) -> String {
    let folder = Folder::new();
    let run = folder
        .write(name, text)
        .run_line(&format!("roster {command} --roster {name}"));
    run.ok();
    run.says(&[&format!("Saved in {name}.")]);
    folder.read(name)
}

const UNITS: &str =
    r#"{"name":"Imp","hp":5,"atk":3},{"name":"Orc","hp":6,"atk":4},{"name":"Elk","hp":7,"atk":5}"#;

#[test]
fn a_removal_asks_where_positions_or_names_are_in_use() {
    let by_position = format!(r#"{{"version":2,"units":[{UNITS}],"floors":[[0],[0,1]]}}"#);
    asked("a.json", &by_position, "remove Imp", "may be a position");
    unasked("a.json", &by_position, "remove Elk");
    let by_name = format!(r#"{{"units":[{UNITS}],"floors":[{{"boss":"Elk","count":1}}]}}"#);
    asked("a.json", &by_name, "remove Elk", "`Elk` is named here");
    unasked("a.json", &by_name, "remove Imp");
    let within = "[(name: \"Imp\", hp: 5, atk: 3, evolves_to: 1), (name: \"Orc\", hp: 6, atk: 4)]";
    asked("a.ron", within, "remove Orc", "may be a position");
}

#[test]
fn an_id_in_use_is_asked_about_and_never_given_to_another() {
    let text = r#"[{"id":4,"name":"Imp","hp":5,"atk":3,"becomes":{"id":5},"drops":[{"id":4}]},{"id":5,"name":"Orc","hp":6,"atk":4}]"#;
    let without = asked("a.json", text, "remove Orc", "5 may be the id of Orc");
    let added = unasked("a.json", &without, "add Elk --like Imp");
    assert!(added.contains(r#"{"id":6,"name":"Elk""#), "{added}");

    let indexed = r#"[null,{"id":1,"name":"Imp","hp":5,"atk":3},null]"#;
    assert!(unasked("a.json", indexed, "add Elk --like Imp").contains(r#"null,{"id":3,"#));
}

#[test]
fn formula_cells_are_asked_about() {
    let table = "name,hp,atk,worth\nImp,5,3,=B2*C2\nOrc,6,4,=B3*$C$3\n";
    asked("a.csv", table, "remove Imp", "names rows by number");
    asked("a.csv", table, "add Elk --like Imp", "names rows by number");
    unasked("a.csv", table, "remove Orc");
}

#[test]
fn an_enum_that_each_warrior_has_to_itself_is_not_copied() {
    let text = "[\n  (kind: Imp, name: \"Imp\", hp: 5, atk: 3),\n  (kind: CaveOrc, name: \"Cave Orc\", hp: 6, atk: 4),\n]";
    let added = asked(
        "a.ron",
        text,
        "add 'Red Elk' --like Imp",
        "`RedElk` is an enum name",
    );
    assert!(added.contains("(kind: RedElk, name: \"Red Elk\""));
    asked("a.ron", text, "remove Imp", "would have none");
    unasked(
        "a.ron",
        &text.replace("kind: CaveOrc", "kind: Imp"),
        "add Elk --like Imp",
    );
}

#[test]
fn a_removal_never_lets_another_list_take_over() {
    let folder = Folder::new();
    let text = r#"{"party":[{"name":"Ada","hp":9,"def":1,"atk":3},{"name":"Bo","hp":8,"def":1,"atk":4}],
        "foes":[{"name":"Ada","hp":90,"atk":6},{"name":"Imp","hp":70,"atk":7}]}"#;
    folder
        .write("a.json", text)
        .run_line("roster remove Bo --roster a.json")
        .refused(&["`party` and `foes`"]);
    folder.run_line("adopt a.json --field list=party").ok();
    folder.run_line("roster remove Bo --roster a.json").ok();
    folder
        .run_line("roster set Ada --health 11 --roster a.json")
        .ok();
    assert!(folder.read("a.json").contains(r#""hp":11,"def":1"#));
    assert!(folder.read("a.json").contains(r#""hp":90"#));
    assert!(folder.read("tiltyard.ron").contains("list: \"party\""));
}

#[test]
fn what_goes_with_a_value_follows_it() {
    let text = "[(name: \"Imp\", hp: (base: 5, current: 5), armor: (base: 1, current: 1), damage: 3, current_damage: 2)]";
    assert_eq!(
        unasked("a.ron", text, "set Imp --health 9 --defense 4 --offense 7"),
        "[(name: \"Imp\", hp: (base: 9, current: 9), armor: (base: 4, current: 4), damage: 7, current_damage: 2)]"
    );
    let keyed = "{\"Imp\": (name: \"Imp\", hp: 5, atk: 3), \"Cave Orc\": (name: \"Cave Orc\", hp: 6, atk: 4)}";
    assert!(
        unasked("a.ron", keyed, "add 'Red Elk' --like Imp")
            .contains("\"Red Elk\": (name: \"Red Elk\"")
    );
    let unended = "name,hp,atk\nImp,5,3";
    let added = unasked("a.csv", unended, "add Orc --like Imp");
    assert_eq!(added, "name,hp,atk\nImp,5,3\nOrc,5,3");
    assert_eq!(unasked("a.csv", &added, "remove Orc"), unended);
}

#[test]
fn a_folder_of_prefabs_has_a_file_for_each_warrior() {
    let prefab =
        |name: &str| format!("Prefab(entities: [(data: (name: \"{name}\", hp: 5, atk: 3))])");
    let folder = Folder::new();
    folder
        .write("p/imp.ron", prefab("Imp"))
        .write("p/orc.ron", prefab("Orc"));
    folder.run_line("roster add Elk --like Imp --roster p").ok();
    assert_eq!(folder.read("p/elk.ron"), prefab("Elk"));
    assert_eq!(folder.read("p/imp.ron"), prefab("Imp"));
    folder
        .run_line("roster remove Orc --roster p")
        .says(&["Deleted", "orc.ron"]);
    assert!(!folder.path("p/orc.ron").exists());
}

#[test]
fn a_removal_asks_about_sieges_and_counters() {
    let folder = Folder::new();
    let warrior = |name: &str, beats: &str| {
        format!("(name: \"{name}\", health: 5, defense: 0, offense: 3, beats: [{beats}]),")
    };
    let roster = format!(
        "[{}{}{}]",
        warrior("Imp", ""),
        warrior("Orc", "\"Imp\""),
        warrior("Elk", "")
    );
    folder
        .write("assets/warriors/a.ron", &roster)
        .write("other.ron", &roster)
        .write(
            "assets/sieges/cave.ron",
            "(attack_power: 3, monsters: [(name: \"Elk\")])",
        );
    folder
        .run_line("roster remove Elk")
        .refused(&["cave.ron:1:", "this siege names `Elk`"]);
    folder.run_line("roster remove Elk --roster other.ron").ok();
    folder
        .run_line("roster remove Imp")
        .refused(&["Orc is meant to beat Imp"]);
    folder.run_line("roster remove Imp --force").ok();
    assert!(!folder.read("assets/warriors/a.ron").contains("Imp"));
}
