//! Undo past a save gives the files back as they were.

use std::collections::HashMap;
use std::fs;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tiltyard_combat::strategies::seeded;
use tiltyard_combat::{Name, Stat};

use super::*;

const COMMENTED: &str = "[\n    // First floor\n    (name: \"Imp\", health: 1_000, defense: 0, offense: 2), // keep weak\n    \
    // Second floor\n    (name: \"Orc\", health: 8, defense: 2, offense: 4),\n    (name: \"Elk\", health: 9, defense: 1, offense: 5)\n]\n";
const INDEXED: &str = "[\nnull,\n{\"id\":1,\"name\":\"Imp\",\"hp\":5,\"atk\":3},\n{\"id\":2,\"name\":\"Orc\",\"hp\":6,\"atk\":4},\n\
    {\"id\":3,\"name\":\"Elk\",\"hp\":7,\"atk\":5}\n]";
const TABLE: &str = "id,name,hp,atk\r\n7,Imp,5,3\r\n8,Orc,6,4\r\n9,Elk,7,5";
const SECTIONS: &str = "title = \"x\"\n\n[[unit]] # first\nname = \"Imp\"\nhp = 5\natk = 3\n\n[[unit]]\nname = \"Orc\"\nhp = 6\natk = 4\n";
const FILES: [(&str, &str); 6] = [
    ("a.ron", COMMENTED),
    ("a.json", INDEXED),
    ("a.csv", TABLE),
    ("a.toml", SECTIONS),
    (
        "a.ron",
        "// alone\n(name: \"Imp\", health: 5, defense: 0, offense: 3)\n",
    ),
    (
        "a.ron",
        "Game(units: {\"imp\": (hp: 5, atk: 3), /* b */ \"orc\": (hp: 6, atk: 4)}, waves: [[0]])",
    ),
];

#[derive(Clone, Debug)]
enum Move {
    Buff(Index),
    Copy(Index),
    Delete(Index),
    Undo,
    Redo,
    Save,
}

fn any_move() -> impl Strategy<Value = Move> {
    prop_oneof![
        1 => any::<Index>().prop_map(Move::Buff),
        2 => any::<Index>().prop_map(Move::Copy),
        2 => any::<Index>().prop_map(Move::Delete),
        3 => Just(Move::Undo),
        1 => Just(Move::Redo),
        4 => Just(Move::Save),
    ]
}

fn save(draft: &mut Draft) -> String {
    let roster = saved(draft);
    let text = text_of(&roster).to_owned();
    let stats =
        |warriors: &[Warrior]| -> Vec<_> { warriors.iter().map(|warrior| warrior.stats).collect() };
    assert_eq!(stats(&roster.warriors), stats(draft.warriors()), "{text}");
    draft.mark_saved(roster, &draft.snapshot());
    text
}

fn delete(draft: &mut Draft, place: usize) {
    draft.apply([Edit::Delete(draft.ids()[place])]).unwrap();
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// The model is the list of edits in effect. Whenever it is one that was saved before, so are the bytes.
    #[test]
    fn saving_the_same_edits_again_gives_the_same_bytes(
        (name, text) in select(&FILES[..]),
        moves in vec(any_move(), 1..16),
    ) {
        let mut draft = Draft::new(open(name, text));
        let mut in_effect: Vec<usize> = Vec::new();
        let mut undone = Vec::new();
        let mut saved_as = HashMap::from([(Vec::new(), text.to_owned())]);
        let undo_all = std::iter::repeat_n(Move::Undo, moves.len());
        for (number, step) in moves.into_iter().chain(undo_all).chain([Move::Save]).enumerate() {
            let edit = match step {
                Move::Buff(who) | Move::Copy(who) | Move::Delete(who) if !draft.ids().is_empty() => {
                    let id = *who.get(draft.ids());
                    let mut warrior = draft.get(id).unwrap().clone();
                    warrior.stats = warrior.stats.with(Stat::Health, 20 + number as u32);
                    match step {
                        Move::Buff(_) => Edit::Change(id, warrior),
                        Move::Delete(_) => Edit::Delete(id),
                        _ => {
                            warrior.name = Name::new(&format!("new{number}")).unwrap();
                            Edit::Add { warrior, beside: Some(id) }
                        }
                    }
                }
                Move::Undo => {
                    draft.undo();
                    undone.extend(in_effect.pop());
                    continue;
                }
                Move::Redo => {
                    draft.redo();
                    in_effect.extend(undone.pop());
                    continue;
                }
                Move::Save => {
                    let text = save(&mut draft);
                    prop_assert_eq!(&*saved_as.entry(in_effect.clone()).or_insert(text.clone()), &text);
                    continue;
                }
                _ => continue,
            };
            draft.apply([edit]).unwrap();
            in_effect.push(number);
            undone.clear();
        }
    }
}

#[test]
fn a_warrior_that_comes_back_keeps_its_place_beside_later_edits() {
    let mut draft = Draft::new(open("a.ron", COMMENTED));
    delete(&mut draft, 0);
    save(&mut draft);
    draft.undo();
    let mut orc = draft.warriors()[1].clone();
    orc.stats = orc.stats.with(Stat::Health, 88);
    draft.apply([Edit::Change(draft.ids()[1], orc)]).unwrap();
    assert_eq!(
        save(&mut draft),
        COMMENTED.replace("health: 8", "health: 88")
    );
}

#[test]
fn it_keeps_its_place_and_its_comment_after_another_program_has_saved() {
    let moved_comment = COMMENTED
        .replace("    (name: \"Imp\", health: 1_000, defense: 0, offense: 2), // keep weak\n", "")
        .replace("    (name: \"Orc", "    // keep weak\n    (name: \"Imp\", health: 1_000, defense: 0, offense: 2),\n    (name: \"Orc");
    for (name, text, expected) in [
        ("a.ron", COMMENTED, moved_comment.as_str()),
        ("a.json", INDEXED, INDEXED),
        ("a.csv", TABLE, TABLE),
        (
            "a.toml",
            SECTIONS,
            &SECTIONS.replace("atk = 3\n\n", "atk = 3\n"),
        ),
    ] {
        let mut draft = Draft::new(open(name, text));
        delete(&mut draft, 0);
        let on_disk = save(&mut draft).replace("Orc", "Ork");
        draft.rebase(open(name, &on_disk), &[]);
        draft.undo();
        assert_eq!(save(&mut draft), expected.replace("Orc", "Ork"));
    }
}

#[test]
fn a_deleted_file_and_its_note_in_the_project_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        (
            "units/a_imp.ron",
            "// mine\nUnit(name: \"Imp\", hp: 5, atk: 3, speed: 1)",
        ),
        (
            "units/b_orc.ron",
            "Unit(name: \"Orc\", hp: 6, atk: 4, speed: 1)",
        ),
        (
            "tiltyard.ron",
            "(format: 1, roster: \"units\", warriors: {\n  \"Imp\": (group: \"A\"), // why\n  \"Orc\": (beats: [\"Imp\"]),\n})",
        ),
    ];
    fs::create_dir(folder.path().join("units")).unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let origin = Origin::Disk(folder.path().join("units"));
    let mut draft = Draft::new(Roster::load(&origin.into()).unwrap());
    let write = |draft: &mut Draft| {
        let prepared = draft.base().prepare(&draft.changes()).unwrap();
        draft.mark_saved(prepared.write().unwrap(), &draft.snapshot());
    };
    delete(&mut draft, 0);
    write(&mut draft);
    assert!(!folder.path().join(files[0].0).exists());
    assert!(
        !fs::read_to_string(folder.path().join("tiltyard.ron"))
            .unwrap()
            .contains("Imp")
    );
    draft.undo();
    write(&mut draft);
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn nothing_is_saved_once_the_project_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let [roster, project] = ["a.ron", "tiltyard.ron"].map(|name| folder.path().join(name));
    fs::write(&roster, COMMENTED).unwrap();
    fs::write(&project, "(format: 1)").unwrap();
    let loaded = Roster::load(&Origin::Disk(roster.clone()).into()).unwrap();
    let mut changes = loaded.changes();
    changes.remove(0);
    fs::write(
        &project,
        "(format: 1, warriors: {\"Imp\": (locked: [\"health\"])})",
    )
    .unwrap();
    let refusal = loaded.prepare(&changes).unwrap().write().unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("tiltyard.ron: it changed on disk")
    );
    assert_eq!(fs::read_to_string(roster).unwrap(), COMMENTED);
}

#[test]
fn undo_keeps_a_deleted_warriors_text_but_not_the_large_file_that_it_was_in() {
    for (name, start, entry, end) in [
        (
            "a.ron",
            "Game(units: [\n",
            "  (name: \"W@\", hp: 5, atk: 3, cry: \"c@\"),\n",
            "])",
        ),
        (
            "a.json",
            "{\n",
            "  \"W@\": {\"hp\": 5, \"atk\": 3, \"cry\": \"c@\"},\n",
            "  \"Z\": {\"hp\": 1, \"atk\": 1}\n}",
        ),
        (
            "a.toml",
            "",
            "[unit.W@]\nhp = 5\natk = 3\ncry = \"c@\"\n",
            "",
        ),
        ("a.csv", "name,hp,atk,cry\n", "W@,5,3,c@\n", ""),
    ] {
        let entries: String = (0..200)
            .map(|number| entry.replace('@', &number.to_string()))
            .collect();
        let text = format!("{start}{entries}{end}");
        let mut draft = Draft::new(open(name, &text));
        let first_version = std::sync::Arc::downgrade(&draft.base().files[0]);
        delete(&mut draft, 70);
        let on_disk = save(&mut draft).replace("c199", "changed");
        assert!(first_version.upgrade().is_none(), "{name}");
        draft.rebase(open(name, &on_disk), &[]);
        draft.undo();
        assert_eq!(save(&mut draft), text.replace("c199", "changed"));
    }
}
