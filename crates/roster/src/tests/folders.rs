//! Folders whose files keep their warriors in different ways.

use tiltyard_combat::Stat;

use super::asking::asked;
use super::layouts::lists_offered;
use super::*;

const ZONES: [(&str, &str); 5] = [
    (
        "a.ron",
        r#"(foes: {"Imp": (hp: 9, atk: 4)}, bosses: [(name: "Lich", hp: 90, atk: 9)])"#,
    ),
    (
        "b.ron",
        r#"(foes: {"Orc": (hp: 30, atk: 8), "Yak": (hp: 44, atk: 6)})"#,
    ),
    ("c.ron", r#"(elites: [(name: "Hag", hp: 70, atk: 7)])"#),
    (
        "d.ron",
        r#"[(id: "Rat", hp: 5, atk: 2), (id: "Bat", hp: 4, atk: 1)]"#,
    ),
    ("e.ron", r#"(name: "Ent", hp: 80, atk: 3, speed: 1)"#),
];

fn zones(mapping: Mapping) -> Reading {
    reading(
        ZONES.iter().map(|(name, text)| raw(name, text)).collect(),
        mapping,
    )
}

#[test]
fn the_question_offers_and_counts_the_lists_of_every_file() {
    assert_eq!(
        lists_offered(&ZONES),
        ["5 lists together", "bosses", "foes", "elites", ".", "@file"]
    );
    let first = zones(Mapping::default());
    assert_eq!(first.errors.len(), 1);
    let answers = &first.roster.survey.questions[0].answers;
    assert_eq!(answers[0].samples, "8 warriors");
    assert_eq!(answers[2].samples, "3 warriors");
    assert_eq!(
        asked(&ZONES).1,
        "Lich 90/0/9; Imp 9/0/4; Orc 30/0/8; Yak 44/0/6; Hag 70/0/7; Rat 5/0/2; Bat 4/0/1; Ent 80/0/3"
    );
}

#[test]
fn joined_lists_are_saved_in_their_own_files_with_no_word_of_those_that_a_file_lacks() {
    let roster = zones(Mapping::default())
        .settled()
        .reading
        .into_result()
        .unwrap();
    let mut changes = roster.changes();
    for warrior in changes.kept.iter_mut().flatten() {
        warrior.set_stat(Stat::Offense, 50.into());
    }
    changes.remove(2);
    changes.remove(0);
    let saved = roster.prepare(&changes).unwrap().roster;
    assert_eq!(
        summary(&saved),
        "Imp 9/0/50; Yak 44/0/50; Hag 70/0/50; Rat 5/0/50; Bat 4/0/50; Ent 80/0/50"
    );
    let warnings = saved.warnings.to_string();
    assert!(!warnings.contains("passed over"), "{warnings}");
}

#[test]
fn a_map_is_saved_together_with_a_list_that_lies_beside_its_entries() {
    let text = r#"(imp: (hp: 9, atk: 4), orc: (hp: 30, atk: 8), bosses: [(name: "Lich", hp: 90, atk: 9)])"#;
    let first = reading(vec![raw("r.ron", text)], Mapping::default());
    let roster = first.settled().reading.into_result().unwrap();
    let mut changes = roster.changes();
    for warrior in changes.kept.iter_mut().flatten() {
        warrior.set_stat(Stat::Offense, 50.into());
    }
    changes.remove(1);
    let saved = roster.prepare(&changes).unwrap().roster;
    assert_eq!(
        text_of(&saved),
        r#"(imp: (hp: 9, atk: 50), bosses: [(name: "Lich", hp: 90, atk: 50)])"#
    );
}

#[test]
fn a_file_for_each_warrior_is_likelier_than_the_minions_of_one() {
    let necromancer = r#"(hp: 30, atk: 8, minions: [(name: "Bones", hp: 2, atk: 1)])"#;
    assert_eq!(
        asked(&[("imp.ron", "(hp: 9, atk: 4)"), ("lich.ron", necromancer)]),
        (vec!["list"], "imp 9/0/4; lich 30/0/8".to_owned())
    );
}

#[test]
fn what_one_chosen_list_leaves_out_is_named() {
    let mapping = Mapping {
        list: Some("elites".to_owned()),
        ..Mapping::default()
    };
    let roster = zones(mapping).into_result().unwrap();
    assert_eq!(summary(&roster), "Hag 70/0/7");
    let warnings = roster.warnings.to_string();
    assert!(
        warnings.contains("b.ron: it has no warriors in a list `elites`"),
        "{warnings}"
    );
    assert!(roster.lists_left_out().contains(&&("foes".to_owned(), 3)));
}

#[test]
fn a_folder_of_tables_is_refused_with_their_names() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("foes.csv"), "name,hp,atk\nImp,9,4\n").unwrap();
    let refusal = Roster::load(&Request::for_path(Some(folder.path()))).unwrap_err();
    assert!(
        refusal.to_string().contains("choose among `foes.csv`"),
        "{refusal}"
    );
}

fn load_folder(files: &[(&str, &str)]) -> Roster {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    Roster::load(&Request::for_path(Some(folder.path()))).unwrap()
}

#[test]
fn subfolders_of_warriors_that_a_folders_own_file_hides_are_named() {
    let roster = load_folder(&[
        ("player.ron", "(hp: 30, atk: 5)"),
        ("foes/imp.ron", "(hp: 9, atk: 4)"),
        ("maps/moor.ron", "(width: 9)"),
    ]);
    assert_eq!(summary(&roster), "player 30/0/5");
    let warnings = roster.warnings.to_string();
    assert!(warnings.contains("left out `foes`, since"), "{warnings}");
}

#[test]
fn a_schema_is_no_part_of_a_folders_roster() {
    let roster = load_folder(&[
        ("_schema.yaml", "hp: number (default: 10)\n"),
        ("imp.yaml", "hp: 9\natk: 4\n"),
    ]);
    assert_eq!(summary(&roster), "imp 9/0/4");
}
