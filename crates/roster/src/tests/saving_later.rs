//! Saves that follow other changes: an undo, a reload, or edits made meanwhile.

use super::saving::{Change::*, check};
use super::*;
use tiltyard_combat::Stat;

#[test]
fn undoing_a_saved_deletion_brings_back_every_field() {
    let text = "{\n    \"b\": (id: 2, name: \"B\", hp: 1, atk: 1),\n    \"a\": (id: 1, name: \"A\", hp: Some(1), atk: \"2d6\", lair: (1, 2)),\n}";
    let mut draft = Draft::new(open("r.ron", text));
    draft.apply([Edit::Delete(draft.ids()[1])]).unwrap();
    draft.mark_saved(saved(&draft), &draft.snapshot());
    draft.undo();
    assert_eq!(text_of(&saved(&draft)), text);
}

#[test]
fn deleting_a_warrior_whose_own_fields_changed_on_disk_is_a_conflict() {
    let text = "[(name: \"A\", hp: 1, atk: 1, speed: 2)]";
    let mut draft = Draft::new(open("r.ron", text));
    draft.apply([Edit::Delete(draft.ids()[0])]).unwrap();
    assert_eq!(
        draft.conflicts(&open("r.ron", &format!("// new\n{text}"))),
        []
    );
    assert_eq!(
        draft
            .conflicts(&open("r.ron", &text.replace('2', "3")))
            .len(),
        1
    );
}

#[test]
fn totals_and_averages_that_an_edit_outdates_are_still_passed_over() {
    for closing in ["Total,74,16", ",74,16", "Average,37.5,8"] {
        check(
            "t.csv",
            Health(500),
            &format!("name,hp,atk\nA,«36→500»,7\nB,38,9\n{closing}\n"),
        );
        check(
            "t.csv",
            Copy("C"),
            &format!("name,hp,atk\nA,36,7\nB,38,9\n«→C,36,7\n»{closing}\n"),
        );
    }
}

#[test]
fn edits_made_during_a_save_are_still_unsaved_after_it() {
    let entry = |name: &str, health: u32| format!("(name: \"{name}\", hp: {health}, atk: 1)");
    let text = format!("[{}, {}]", entry("A", 1), entry("B", 2));
    let mut draft = Draft::new(open("r.ron", &text));
    let [first, second] = [draft.ids()[0], draft.ids()[1]];
    let set_health = |draft: &mut Draft, health| {
        let mut warrior = draft.get(first).unwrap().clone();
        warrior.stats = warrior.stats.with(Stat::Health, health);
        draft.apply([Edit::Change(first, warrior)]).unwrap();
    };
    set_health(&mut draft, 5);
    let written = draft.snapshot();
    let on_disk = saved(&draft);
    set_health(&mut draft, 7);
    draft.apply([Edit::Delete(second)]).unwrap();
    draft.mark_saved(on_disk, &written);
    assert!(draft.is_unsaved());
    assert_eq!(text_of(&saved(&draft)), format!("[{}]", entry("A", 7)));
    draft.undo();
    draft.undo();
    assert!(!draft.is_unsaved());
}
