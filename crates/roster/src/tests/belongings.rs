//! A warrior's pets, summons, parts and variants, which have a health of their own.

use super::asking::asked;
use super::layouts::lists_offered;
use super::*;

#[test]
fn what_a_warrior_summons_does_not_take_its_place() {
    let imp = r#"(name: "Imp", hp: 9, might: 3, summon: (name: "Wolf", hp: 5, atk: 2))"#;
    let orc = r#"(name: "Orc", hp: 30, might: 8)"#;
    for text in [
        format!("[{imp}, {orc}]"),
        format!("(imp: {imp}, orc: {orc})"),
    ] {
        assert_eq!(
            asked(&[("r.ron", &text)]).1,
            "Imp 9/0/3; Orc 30/0/8",
            "{text}"
        );
    }
    let owner = r#"(name: "Imp", stats: (hp: 9, atk: 4), pet: (name: "Pup", hp: 5, atk: 2))"#;
    let files = [
        ("imp.ron", owner),
        ("orc.ron", r#"(name: "Orc", stats: (hp: 30, atk: 8))"#),
    ];
    assert_eq!(asked(&files).1, "Imp 9/0/4; Orc 30/0/8");
}

#[test]
fn the_health_of_a_belonging_is_not_taken_for_the_warriors() {
    let with = |belonging: &str| {
        format!(
            r#"[(name: "Imp", life: 9, damage: 4, {belonging}), (name: "Orc", life: 30, damage: 8, {belonging})]"#
        )
    };
    for belonging in [
        "growth: (hp: 2, damage: 1)",
        r#"summon: (name: "Pup", hp: 1, damage: 1)"#,
        r#"drops: [(name: "Potion", hp: 13)]"#,
        "shield: (hp: 5)",
    ] {
        assert_eq!(
            asked(&[("r.ron", &with(belonging))]),
            (vec!["health"], "Imp 9/0/4; Orc 30/0/8".to_owned()),
            "{belonging}"
        );
    }
}

#[test]
fn a_summon_does_not_replace_a_warrior_that_is_named_by_its_key() {
    let text = r#"{"Imp": (health: (max: 9), weapon: (damage: 4), summon: (name: "Pup", hp: 1, damage: 1)), "Orc": (health: (max: 30), weapon: (damage: 8))}"#;
    assert_eq!(summary(&open("r.ron", text)), "Imp 9/0/4; Orc 30/0/8");
}

#[test]
fn an_owner_that_does_not_fight_is_offered_beside_its_pets() {
    let text = r#"[(name: "Imp", hp: 9, pets: [(name: "Pup", hp: 1, atk: 1), (name: "Cub", hp: 2, atk: 1)])]"#;
    assert_eq!(lists_offered(&[("r.ron", text)]), ["[0].pets", "."]);
}

#[test]
fn a_named_entry_with_two_sets_of_stats_may_be_one_warrior() {
    let text = r#"(name: "Imp", normal: (hp: 9, atk: 4), elite: (hp: 20, atk: 6))"#;
    assert_eq!(lists_offered(&[("r.ron", text)]), [".", "@file"]);
}

#[test]
fn turrets_and_variants_are_asked_about_as_fields() {
    let turrets = "turrets: [(hp: 2, damage: 4), (hp: 2, damage: 1), (hp: 2, damage: 1)]";
    let ships = format!(r#"[(name: "Imp", hp: 9, {turrets}), (name: "Orc", hp: 30, {turrets})]"#);
    let variants = "{Imp: (normal: (hp: 9, atk: 4), elite: (hp: 20, atk: 6)), Orc: (normal: (hp: 30, atk: 4)), Yak: (normal: (hp: 44, atk: 4))}";
    assert_eq!(
        asked(&[("r.ron", &ships)]),
        (vec!["offense"], "Imp 9/0/4; Orc 30/0/4".to_owned())
    );
    assert_eq!(
        asked(&[("r.ron", variants)]),
        (
            vec!["health", "offense"],
            "Imp 9/0/4; Orc 30/0/4; Yak 44/0/4".to_owned()
        )
    );
}

#[test]
fn a_warriors_one_summon_and_its_body_parts_raise_no_question() {
    for belongings in [
        r#"summons: [(name: "Rat", hp: 3, atk: 1)]"#,
        "parts: (head: (hp: 3), arm: (hp: 2))",
    ] {
        let text = format!(r#"(name: "Imp", hp: 9, atk: 4, {belongings})"#);
        assert_eq!(summary(&open("r.ron", &text)), "Imp 9/0/4");
    }
}

#[test]
fn a_warrior_with_pets_is_asked_about_and_never_joined_with_them() {
    let pets = r#"[{"name": "Pup", "hp": 1, "atk": 1}, {"name": "Cub", "hp": 2, "atk": 1}]"#;
    let text = |name: &str| format!(r#"{{"name": "{name}", "hp": 9, "atk": 4, "pets": {pets}}}"#);
    let [imp, orc] = ["Imp", "Orc"].map(text);
    assert_eq!(lists_offered(&[("Imp.json", &imp)]), ["pets", "@file"]);

    let folder = [("Imp.json", &*imp), ("Orc.json", &*orc)];
    assert_eq!(lists_offered(&folder), ["@file", "pets"]);
    assert_eq!(asked(&folder).1, "Imp 9/0/4; Orc 9/0/4");
}

#[test]
fn the_effect_of_an_item_is_no_second_list() {
    let text = r#"(
        foes: [(name: "Imp", hp: 9, atk: 4)],
        snacks: [(id: "salt", effect: Buff(atk: 1, hp: 1)), (id: "jam", effect: Buff(atk: 0, hp: 3))],
    )"#;
    assert_eq!(summary(&open("r.ron", text)), "Imp 9/0/4");
}

#[test]
fn a_card_may_keep_its_stats_in_what_it_summons() {
    let text = r#"[(name: "Imp", cost: 2, summon: (hp: 9, atk: 4)), (name: "Orc", cost: 4, summon: (hp: 30, atk: 8))]"#;
    let first = reading(vec![raw("r.ron", text)], Mapping::default());
    assert_eq!(
        first.roster.survey.questions[0].answers[0].label,
        "summon.hp"
    );
}
