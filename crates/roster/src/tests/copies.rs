//! Rosters that move, or that are folders.

use std::fs;

use super::*;

fn write(folder: &Path, name: &str, text: &str) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn load(path: &Path) -> Roster {
    Roster::load(&Origin::Disk(path.to_owned()).into()).unwrap()
}

fn save_as(draft: &mut Draft, path: &Path) {
    let changes = draft.changes_for_copy(path);
    let copy = draft.base().save_copy(&changes, path).unwrap();
    draft.mark_saved(copy, &draft.snapshot());
}

/// The contents of the first warrior's picture.
fn picture(draft: &Draft) -> String {
    fs::read_to_string(draft.picture_path(draft.ids()[0]).unwrap()).unwrap()
}

const PICTURED: &str =
    r#"[(name: "Imp", health: 9, defense: 2, offense: 4, look: "./art/imp.svg")]"#;

#[test]
fn a_copy_in_another_folder_shows_the_same_pictures() {
    for name in ["far/copy.ron", "far/copy.csv", "far/away", "game/deeper"] {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), "game/r.ron", PICTURED);
        write(folder.path(), "game/art/imp.svg", "imp");
        let mut draft = Draft::new(load(&folder.path().join("game/r.ron")));
        let path = folder.path().join(name);
        save_as(&mut draft, &path);
        assert!(!draft.is_unsaved(), "{name}");
        assert_eq!(picture(&draft), "imp", "{name}");
        assert_eq!(picture(&Draft::new(load(&path))), "imp", "{name}");
    }
}

#[test]
fn an_undo_after_a_copy_to_another_folder_brings_back_the_same_picture() {
    let roster = PICTURED.replace(
        ']',
        r#", (name: "Orc", health: 9, defense: 2, offense: 4)]"#,
    );
    for name in ["far/copy.ron", "far/copy.csv", "far/away"] {
        for is_deleted in [false, true] {
            let folder = tempfile::tempdir().unwrap();
            write(folder.path(), "game/r.ron", &roster);
            write(folder.path(), "game/art/imp.svg", "imp");
            let mut draft = Draft::new(load(&folder.path().join("game/r.ron")));
            let imp = draft.ids()[0];
            let mut plain = draft.warriors()[0].clone();
            plain.look = None;
            let edit = if is_deleted {
                Edit::Delete(imp)
            } else {
                Edit::Change(imp, plain)
            };
            draft.apply([edit]).unwrap();
            save_as(&mut draft, &folder.path().join(name));
            draft.undo().unwrap();
            let shown = fs::read_to_string(draft.picture_path(imp).unwrap());
            assert_eq!(shown.ok().as_deref(), Some("imp"), "{name}, {is_deleted}");
        }
    }
}

#[test]
fn a_copy_beside_the_roster_spells_its_pictures_as_before() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "r.ron", PICTURED);
    let mut draft = Draft::new(load(&folder.path().join("r.ron")));
    save_as(&mut draft, &folder.path().join("copy.ron"));
    assert_eq!(text_of(draft.base()), PICTURED);
}

#[test]
fn a_picture_that_only_the_project_named_is_still_shown_from_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let project = r#"(format: 1, roster: "data/r.json", warriors: {"Imp": (look: "art/imp.svg")})"#;
    write(folder.path(), "game/tiltyard.ron", project);
    let roster = r#"[{"name": "Imp", "hp": 9, "atk": 4, "gold": 1}]"#;
    write(folder.path(), "game/data/r.json", roster);
    write(folder.path(), "game/art/imp.svg", "imp");
    fs::create_dir(folder.path().join("far")).unwrap();
    let mut draft = Draft::new(load(&folder.path().join("game/data/r.json")));
    assert_eq!(picture(&draft), "imp");
    save_as(&mut draft, &folder.path().join("far/copy.json"));
    assert_eq!(picture(&draft), "imp");
}

#[test]
fn a_folder_with_a_file_for_each_warrior_may_come_down_to_one() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "imp.ron", "(hp: 9, armor: 2, attack: 4)");
    write(folder.path(), "orc.ron", "(hp: 30, armor: 5, attack: 8)");
    let roster = load(folder.path());
    let mut changes = roster.changes();
    changes.kept[0] = None;
    roster.prepare(&changes).unwrap().write().unwrap();
    assert_eq!(summary(&load(folder.path())), "orc 30/5/8");
}

#[test]
fn a_copy_keeps_its_heroes_or_says_that_it_cannot() {
    let imp = r#"(name: "Imp", health: 9, defense: 2, offense: 4)"#;
    let monk = r#"(name: "Monk", health: 30, defense: 1, offense: 6)"#;
    for (roster, heroes) in [
        (format!("[{monk}, {imp}]"), r#"names: ["Monk"]"#),
        (format!("[{imp}]"), r#"roster: "heroes.ron""#),
    ] {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), "game/r.ron", &roster);
        write(folder.path(), "game/heroes.ron", monk);
        let project = format!("(format: 1, roster: \"r.ron\", heroes: ({heroes}))");
        write(folder.path(), "game/tiltyard.ron", &project);
        let open = || Draft::new(load(&folder.path().join("game/r.ron")));

        let far = folder.path().join("far/copy.ron");
        save_as(&mut open(), &far);
        let marks: Vec<bool> = load(&far)
            .warriors
            .iter()
            .map(|warrior| warrior.is_hero)
            .collect();
        assert_eq!(marks, [true, false], "{heroes}");

        let mut draft = open();
        save_as(&mut draft, &folder.path().join("game/copy.ron"));
        assert_eq!(summary(draft.base()), "Monk 30/1/6; Imp 9/2/4");
        assert!(
            draft
                .base()
                .warnings
                .to_string()
                .contains("ordinary warriors"),
            "{heroes}"
        );
    }
}
