//! Lists whose items are named, which is how JSON and YAML write enums and ordered maps.

use super::asking::asked;
use super::saving::{Change, after};
use super::*;
use crate::Field;

const BY_KEY: &str = "foes:\n  - imp:  # small\n      hp: 9\n      damage: 4\n      speed: 2\n  - orc:\n      hp: 30\n      damage: 8\n      speed: 1\n";
const COMPONENTS: &str = r#"[
  {"name": "imp", "components": [{"Health": 9}, {"Damage": 4}, "Flying", {"Speed": 2}]},
  {"name": "orc", "components": [{"Speed": 1}, {"Damage": 8}, {"Health": 30}]}
]"#;

#[test]
fn named_items_are_warriors_or_fields_in_any_order() {
    for file in [
        ("r.yaml", BY_KEY),
        ("r.json", COMPONENTS),
        (
            "r.json",
            r#"[{"imp": {"hp": 9, "damage": 4}}, {"orc": {"hp": 30, "damage": 8}}]"#,
        ),
        (
            "r.json",
            r#"{"imp": [{"Health": 9}, {"Damage": 4}], "orc": [{"Damage": 8}, {"Health": 30}]}"#,
        ),
        (
            "r.yaml",
            "imp:\n  stats:\n    - hp: 9\n    - attack: 4\norc:\n  stats:\n    - attack: 8\n    - hp: 30\n",
        ),
        (
            "r.yaml",
            "imp:\n  components:\n    - !Health 9\n    - !Melee\n      damage: 4\norc:\n  components: [!Melee {damage: 8}, !Health 30]\n",
        ),
        (
            "r.yaml",
            "imp:\n  stats: [{name: hp, value: 9}, {name: atk, value: 4}]\norc:\n  stats: [{name: atk, value: 8}, {name: hp, value: 30}]\n",
        ),
        (
            "r.ron",
            "{imp: (components: [Hull(hp: 9), Gun(damage: 4)]), orc: (components: [Gun(damage: 8), Hull(hp: 30)])}",
        ),
    ] {
        assert_eq!(
            asked(&[file]),
            (vec![], "imp 9/0/4; orc 30/0/8".to_owned()),
            "{file:?}"
        );
    }
}

/// Two warriors whose components are in opposite orders, each written by `component(label, number)`.
fn with_components(list: &str, component: fn(&str, u32) -> String) -> String {
    let imp = [component("Health", 9), component("Attack", 4)].join(", ");
    let orc = [component("Attack", 8), component("Health", 30)].join(", ");
    format!("{{imp: ({list}: [{imp}]), orc: ({list}: [{orc}])}}")
}

#[test]
fn a_list_with_an_item_labelled_as_health_is_one_of_components() {
    for text in [
        with_components("stats", |label, number| format!("({label}, {number})")),
        with_components("stats", |label, number| {
            format!("(\"{label}\", (base: {number}))")
        }),
        with_components("traits", |label, number| {
            format!("(kind: {label}, max: {number})")
        }),
        with_components("properties", |label, number| {
            format!("(name: \"{label}\", type: \"int\", value: {number})")
        }),
        with_components("parts", |label, number| {
            format!("(id: \"{label}\", params: (max: {number}))")
        }),
        with_components("stats", |label, number| {
            format!("(base_stat: {number}, stat: (name: \"{label}\"))")
        }),
    ] {
        assert_eq!(
            summary(&open("r.ron", &text)),
            "imp 9/0/4; orc 30/0/8",
            "{text}"
        );
        let (saved, _) = after("r.ron", &text, Change::Health(12));
        assert_eq!(saved, text.replace('9', "12"));
    }
}

#[test]
fn a_component_can_still_be_chosen_by_its_position() {
    for (components, health, offense) in [
        (r#"[["hp", 9], ["atk", 4]]"#, "c[0][1]", "c[1][1]"),
        (
            r#"[{"Health": 9}, {"Damage": 4}]"#,
            "c[0].Health",
            "c[1].Damage * 1",
        ),
        (
            r#"[{"type": "Health", "n": 9}, {"type": "Bite", "n": 4}]"#,
            "c[0].n",
            "c[1].n",
        ),
        (
            r#"[{"Health": {"health": 9, "regen": 2}}, {"Claw": 4}]"#,
            "c[0].Health.health",
            "c[1].claw",
        ),
        (r#"[{"a": 9}, {"b": 4}]"#, "c[0][0]", "c[1][0]"),
    ] {
        let text = format!(r#"[{{"name": "Imp", "c": {components}}}]"#);
        let fields = [(Field::HEALTH, health), (Field::OFFENSE, offense)];
        assert_eq!(summary(&open_with("r.json", &text, &fields)), "Imp 9/0/4");
    }
}

#[test]
fn a_pickup_called_health_does_not_make_the_warriors_beside_it_components() {
    for text in [
        r#"[(type: "Health", amount: 25), (type: "Imp", hp: 9, atk: 4), (type: "Orc", hp: 30, atk: 8)]"#,
        r#"[("Health", (amount: 25)), ("Imp", (hp: 9, atk: 4)), ("Orc", (hp: 30, atk: 8))]"#,
    ] {
        assert_eq!(summary(&open("r.ron", text)), "Imp 9/0/4; Orc 30/0/8");
    }
}

#[test]
fn a_file_of_named_components_is_one_warrior() {
    let unit = |name: &str, health: u32| {
        format!(
            "name: {name}\ncomponents:\n- Sound\n- Storage:\n    limit: 120\n- HealthComponent:\n    maxhealth: {health}\n- Gun:\n    damage: 4\n"
        )
    };
    assert_eq!(
        asked(&[("a.yaml", &unit("Imp", 9)), ("b.yaml", &unit("Orc", 30))]),
        (vec![], "Imp 9/0/4; Orc 30/0/4".to_owned())
    );
}

#[test]
fn one_answer_serves_every_item_and_an_item_may_inherit() {
    let text =
        "- imp: {hp: 9, might: 4}\n- orc: {hp: 30, might: 8}\n- chief: {extends: orc, hp: 50}\n";
    assert_eq!(
        asked(&[("r.yaml", text)]),
        (
            vec!["offense"],
            "imp 9/0/4; orc 30/0/8; chief 50/0/8".to_owned()
        )
    );
}

#[test]
fn a_save_changes_only_the_value_or_the_key() {
    let saved = |name, text, change| {
        let (text, risks) = after(name, text, change);
        assert_eq!(risks, "");
        text
    };
    let imp = "  - imp:  # small\n      hp: 9\n      damage: 4\n      speed: 2\n";
    for (change, expected) in [
        (Change::Health(12), BY_KEY.replace("hp: 9", "hp: 12")),
        (
            Change::Number("speed", 3.0),
            BY_KEY.replace("speed: 2", "speed: 3"),
        ),
        (Change::Rename("elf"), BY_KEY.replace("imp", "elf")),
        (Change::Remove, BY_KEY.replace(imp, "")),
        (
            Change::Copy("elf"),
            BY_KEY.replace(imp, &format!("{imp}{}", imp.replace("imp", "elf"))),
        ),
    ] {
        assert_eq!(saved("r.yaml", BY_KEY, change), expected);
    }
    for (change, expected) in [
        (Change::Health(12), COMPONENTS.replace(": 9", ": 12")),
        (
            Change::Number("Speed", 3.0),
            COMPONENTS.replace(": 2", ": 3"),
        ),
    ] {
        assert_eq!(saved("r.json", COMPONENTS, change), expected);
    }
}

#[test]
fn a_copy_of_a_named_warrior_keeps_its_variant() {
    let imp = r#"{"Melee": {"name": "Imp", "hp": 9, "might": 4, "atk": 4}}"#;
    let orc = r#"{"Ranged": {"name": "Orc", "hp": 30, "might": 8, "atk": 8}}"#;
    let (text, _) = after("r.json", &format!("[{imp}, {orc}]"), Change::Copy("Elf"));
    assert_eq!(
        text,
        format!("[{imp}, {}, {orc}]", imp.replace("Imp", "Elf"))
    );

    // A path may name the variant or leave it out.
    for source in ["might", "Melee.might ?? Ranged.might"] {
        let offenses =
            |text: &str| summary(&open_with("r.json", text, &[(Field::OFFENSE, source)]));
        assert_eq!(
            offenses(&format!("[{imp}, {orc}]")),
            "Imp 9/0/4; Orc 30/0/8"
        );
        assert_eq!(offenses(&text), "Imp 9/0/4; Elf 9/0/4; Orc 30/0/8");
    }
}

#[test]
fn a_projects_rule_may_reach_a_named_item_by_its_position() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("tiltyard.ron");
    let text = r#"(format: 1, roster: "r.json", rules: (interval: "a.components[3].Speed ?? 7"))"#;
    std::fs::write(&project, text).unwrap();
    std::fs::write(folder.path().join("r.json"), COMPONENTS).unwrap();
    let roster = Roster::load(&Request::for_path(Some(&project))).unwrap();
    let key = tiltyard_combat::FieldKey::parse("components[3].Speed");
    let speed = roster.warriors[0].value(&key);
    assert_eq!(speed, Some(tiltyard_combat::formula::Value::Number(2.0)));
}

#[test]
fn a_label_does_not_hide_the_name_that_ron_gives_a_component() {
    let text =
        r#"[(name: "Imp", components: [Body(kind: Health, n: 9), Weapon(type: Sword, might: 4)])]"#;
    let fields = [
        (Field::HEALTH, "components.Body.n"),
        (Field::OFFENSE, "components.Weapon.might"),
    ];
    assert_eq!(summary(&open_with("r.ron", text, &fields)), "Imp 9/0/4");
}

#[test]
fn an_item_is_found_by_its_key_where_it_is_the_only_one() {
    let text = r#"[{"name": "Imp", "hp": 9, "atk": 4, "c": [{"Size": 1}, {"Plating": 2}]}, {"name": "Orc", "hp": 30, "atk": 8, "c": [{"Plating": 5}]}]"#;
    let roster = open_with("r.json", text, &[(Field::DEFENSE, "c.Plating ?? 0")]);
    assert_eq!(summary(&roster), "Imp 9/2/4; Orc 30/5/8");

    let orc = "- orc:\n  - hp: 30\n  - atk: 8\n";
    let (text, _) = after(
        "r.yaml",
        &format!("- imp:\n  - hp: 9\n  - atk: 4\n{orc}"),
        Change::Remove,
    );
    assert_eq!(text, orc);
}

#[test]
fn a_save_into_an_empty_item_keeps_its_label() {
    for (name, text, empty, filled) in [
        (
            "r.json",
            r#"{"imp": [{"hp": 9}, {"atk": 4}, {"Speed": null}], "orc": [{"hp": 9}, {"atk": 4}, {"Speed": 3}]}"#,
            "null",
            "2",
        ),
        (
            "r.ron",
            "{imp: [(Health, 9), (Attack, 4), (Speed, None)], orc: [(Health, 9), (Attack, 4), (Speed, Some(3))]}",
            "None",
            "Some(2)",
        ),
    ] {
        let (saved, _) = after(name, text, Change::Number("Speed", 2.0));
        assert_eq!(saved, text.replace(empty, filled));
    }
}

#[test]
fn two_different_things_are_no_range() {
    for file in [
        (
            "r.json",
            r#"[{"name": "Imp", "hp": 9, "attack": [{"damage": 4}, {"range": 6}]}]"#,
        ),
        (
            "r.ron",
            r#"[(name: "Imp", hp: 9, damage: [Fire(4), Ice(6)])]"#,
        ),
    ] {
        assert_eq!(asked(&[file]).1, "Imp 9/0/4", "{file:?}");
    }
}

#[test]
fn a_list_of_buffs_gives_no_stats_to_a_warrior_that_has_its_own_health() {
    let text = r#"[(name: "Imp", hp: 9, atk: 4, buffs: [(stat: Health, amount: 5), (stat: Armor, amount: 50)])]"#;
    let first = reading(vec![raw("r.ron", text)], Mapping::default());
    assert_eq!(summary(&first.roster), "Imp 9/0/4");
}

#[test]
fn an_id_is_a_better_name_than_an_items_key() {
    let text = r#"[{"Melee": {"id": "imp", "hp": 9, "atk": 4}}, {"Ranged": {"id": "orc", "hp": 30, "atk": 8}}]"#;
    assert_eq!(summary(&open("r.json", text)), "imp 9/0/4; orc 30/0/8");
}

#[test]
fn an_heir_may_have_just_one_component_and_a_component_may_be_repeated() {
    let text = r#"[
        {"name": "Imp", "components": [{"Trait": "a"}, {"Trait": "b"}, {"Health": 9}, {"Damage": 4}]},
        {"name": "Orc", "extends": "Imp", "components": [{"Health": 30}]}
    ]"#;
    assert_eq!(summary(&open("r.json", text)), "Imp 9/0/4; Orc 30/0/4");
}

#[test]
fn only_the_list_nearest_to_the_health_gives_stats() {
    let text = r#"[{"name": "Imp", "stats": [{"Health": 9}, {"Attack": 4}], "auras": [{"Armor": 50}, {"Speed": 1}]}]"#;
    let first = reading(vec![raw("r.json", text)], Mapping::default());
    assert_eq!(summary(&first.roster), "Imp 9/0/4");
}

#[test]
fn an_anchor_does_not_hide_a_yaml_tag() {
    let text = "imp:\n  components:\n  - !Health &h 9\n  - &d !Damage 4\n";
    assert_eq!(summary(&open("r.yaml", text)), "imp 9/0/4");
}

#[test]
fn one_answer_serves_items_that_have_both_a_key_and_a_name() {
    let text = "- imp: {name: Imp, hp: 9, might: 4}\n- orc: {name: Orc, hp: 30, might: 8}\n";
    let settled = reading(vec![raw("r.yaml", text)], Mapping::default()).settled();
    assert_eq!(settled.questions[0].answers[0].label, "might");
    assert_eq!(
        summary(&settled.reading.into_result().unwrap()),
        "Imp 9/0/4; Orc 30/0/8"
    );
}

#[test]
fn a_copy_gets_a_fresh_key_where_the_key_repeats_the_name() {
    let imp = "- imp: {name: Imp, hp: 9, atk: 4}\n";
    let orc = "- orc: {name: Orc, hp: 30, atk: 8}\n";
    let (text, _) = after("r.yaml", &format!("{imp}{orc}"), Change::Copy("Elf"));
    assert_eq!(
        text,
        format!("{imp}- elf: {{name: Elf, hp: 9, atk: 4}}\n{orc}")
    );
}
