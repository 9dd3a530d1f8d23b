//! Entries of a game's file whose stats are blank, or are numbers that no warrior can have.

use tiltyard_combat::Stat;

use super::asking::asked;
use super::*;
use crate::Field;

const FOES: &str =
    r#"{"name": "Imp", "hp": 9, "damage": 4}, {"name": "Orc", "hp": 30, "damage": 8}"#;

#[test]
fn a_few_numbers_out_of_range_are_refused_until_the_user_leaves_them_out() {
    for stats in [
        r#""hp": 0, "damage": 0"#,
        r#""hp": -1, "damage": -1"#,
        r#""hp": 5, "damage": -5"#,
        r#""hp": 99999999999, "damage": 1"#,
    ] {
        let text = format!(r#"[{{"name": "Odd", {stats}}}, {FOES}]"#);
        let first = reading(vec![raw("r.json", &text)], Mapping::default());
        let errors = first.errors.to_string();
        assert!(errors.contains("or leave such entries out"), "{errors}");

        let roster = first.settled().reading.into_result().unwrap();
        assert_eq!(summary(&roster), "Imp 9/0/4; Orc 30/0/8");
        let warnings = roster.warnings.to_string();
        assert!(warnings.contains("left out line 1 (`Odd`, "), "{warnings}");
    }
}

#[test]
fn leaving_out_is_no_answer_where_most_are_out_of_range_or_the_roster_is_tiltyards_own() {
    let odd = |name: &str| format!(r#"{{"name": "{name}", "hp": 0, "damage": 1}}"#);
    let own = |name: &str, health| {
        format!(r#"(name: "{name}", health: {health}, defense: 0, offense: 1)"#)
    };
    for (name, text) in [
        ("r.json", format!("[{}, {}, {FOES}]", odd("A"), odd("B"))),
        (
            "r.ron",
            format!("[{}, {}, {}]", own("A", 0), own("B", 1), own("C", 1)),
        ),
    ] {
        let skipping = Mapping {
            skip_incomplete: true,
            ..Mapping::default()
        };
        let errors = reading(vec![raw(name, &text)], skipping).errors.to_string();
        assert!(
            errors.contains("out of range") && !errors.contains("leave"),
            "{errors}"
        );
    }
}

#[test]
fn words_for_a_stat_may_be_left_out_where_they_are_too_many_to_be_typing_mistakes() {
    let file = |in_words: usize| {
        let damage = |index| if index < in_words { "\"varies\"" } else { "4" };
        let foe = |index| {
            format!(
                r#"{{"name": "F{index}", "hp": 9, "damage": {}}}"#,
                damage(index)
            )
        };
        let foes: Vec<String> = (0..8).map(foe).collect();
        vec![raw("r.json", &format!("[{}]", foes.join(", ")))]
    };
    for fields in [&[][..], &[(Field::OFFENSE, "damage * 1")]] {
        let settled = |in_words| reading(file(in_words), mapping(fields)).settled().reading;
        assert!(!settled(2).errors.is_empty());
        let roster = settled(3).into_result().unwrap();
        assert_eq!(
            summary(&roster),
            "F3 9/0/4; F4 9/0/4; F5 9/0/4; F6 9/0/4; F7 9/0/4"
        );
        assert!(roster.warnings.to_string().contains("`F2`"));
    }
}

#[test]
fn empty_text_is_a_missing_stat_and_an_edit_fills_it_in() {
    let text = format!(r#"[{{"name": "Egg", "hp": 5, "damage": ""}}, {FOES}]"#);
    assert_eq!(
        asked(&[("r.json", &text)]),
        (
            vec!["offense"],
            "Egg 5/0/0; Imp 9/0/4; Orc 30/0/8".to_owned()
        )
    );
    let roster = open_with("r.json", &text, &[(Field::OFFENSE, "damage ?? 0")]);
    let mut changes = roster.changes();
    changes.kept[0]
        .as_mut()
        .unwrap()
        .set_stat(Stat::Offense, 3.into());
    let saved = roster.prepare(&changes).unwrap().roster;
    assert_eq!(text_of(&saved), text.replace(r#""""#, "3"));
}

#[test]
fn a_dash_from_a_typeset_page_is_a_minus_in_dice() {
    let roster = open(
        "r.json",
        r#"[{"name": "Imp", "hp": 9, "damage": "1d4 – 1"}]"#,
    );
    assert_eq!(summary(&roster), "Imp 9/0/1d4-1");
}

#[test]
fn what_a_potion_heals_is_no_health_whether_found_or_chosen() {
    let text = r#"[(name: "Kelp", kind: Consumable(Heal(hp: 15))), (name: "Imp", kind: Monster(hp: 9, damage: 4))]"#;
    for fields in [&[][..], &[(Field::HEALTH, "kind.hp")]] {
        assert_eq!(summary(&open_with("r.ron", text, fields)), "Imp 9/0/4");
    }
}
