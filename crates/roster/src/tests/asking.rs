//! What is certain, what is a question, and the answers that are offered.

use super::*;
use crate::Field;

/// The fields asked about, and the warriors under the likeliest answers.
pub(super) fn asked(files: &[(&str, &str)]) -> (Vec<&'static str>, String) {
    let settled = reading(
        files.iter().map(|(name, text)| raw(name, text)).collect(),
        Mapping::default(),
    )
    .settled();
    let fields = settled
        .questions
        .iter()
        .map(|question| question.field.map_or("list", Field::name));
    let roster = settled
        .reading
        .into_result()
        .unwrap_or_else(|report| panic!("{report}\nin {files:?}"));
    (fields.collect(), summary(&roster))
}

#[test]
fn one_field_with_a_known_name_is_certain() {
    for fields in [
        "startHp: 9, defense_strength: 2, melee_damage: 4",
        "hp: 1, max_hp: 9, def: 2, sp_def: 7, attack: 4, sp_atk: 7, strength: 7",
        "health: 9, defense: 2, offense: 4, armor: 7, damage: 7, damage_bonus: 7, ac: 7",
        "mhp: 9, pdef: 2, patk: 4, eatk: 7",
        "starthp: 9, hpregen: 7, armorvalue: 2, attackdamage: 4, attackrange: 7",
        "hitpoints: 9, max_armor: 2, current_armor: 7, base_damage: 4, current_damage: 7",
        "hp: 9, armor: 2, attacks: [(damage: 4)], attack_speed: 7, drops: (hp: 7)",
    ] {
        assert_eq!(
            asked(&[("r.ron", &format!("[(name: \"Imp\", {fields})]"))]),
            (vec![], "Imp 9/2/4".to_owned()),
            "{fields}"
        );
    }
}

#[test]
fn anything_less_is_asked_about_all_at_once_and_the_likeliest_answer_is_the_files_own_number() {
    for (fields, questions, line) in [
        (
            "hp: 9, attack: 12, damage: 4, defense: 11, armor: 2",
            &["defense", "offense"][..],
            "9/2/4",
        ),
        (
            "hp: 9, def: 2, attack: 12, weapon: (damage: 4)",
            &["offense"],
            "9/2/4",
        ),
        (
            "hp: 9, ac: 13, dmg: \"1d6\", dmg_bonus: 2",
            &["defense", "offense"],
            "9/13/1d6+2",
        ),
        (
            "hp: 9, def: 2, min_damage: 3, max_damage: 8",
            &["offense"],
            "9/2/between(3, 8)",
        ),
        (
            "hp: 9, def: 2, attacks: [(damage: 4), (damage: 1)]",
            &["offense"],
            "9/2/4",
        ),
        (
            "max_hp: 9, base_max_hp: 9, def: 2, atk: 4",
            &["health"],
            "9/2/4",
        ),
        (
            "hp: 9, def: 2, level: 3, strength: 4000",
            &["offense"],
            "9/2/4000",
        ),
        (
            "cost: 70, life: 9, protection: 2, dps: 0.5",
            &["health", "offense", "defense"],
            "9/2/0.5",
        ),
        ("hp: 9, speed: 60, bounty: 2", &["offense"], "9/0/0"),
        (
            "hp: 9, damage_dice: 2, damage_sides: 6, damage_bonus: 1",
            &["offense"],
            "9/0/2d6+1",
        ),
        ("hp: 9, damage: 2, damage_die: 6", &["offense"], "9/0/2d6"),
        ("hp: 9, melee: (dice: 2, sides: 6)", &["offense"], "9/0/2d6"),
        (
            "hp: 9, lvl: 2, moves: [(weight: 70, effect: Damage(4))]",
            &["offense"],
            "9/0/4",
        ),
        (
            "hp: 9, melee: (count: 2, die_size: 6)",
            &["offense"],
            "9/0/2d6",
        ),
        (r#"hp: 9, depth: 3, bite: "1d3""#, &["offense"], "9/0/1d3"),
        (
            "hp: 9, atk: 4, passives: (brace: (bonus_damage: 2))",
            &["offense"],
            "9/0/4",
        ),
        (
            "nivel: 1, vida: 9, armadura: 2, ataque: 4",
            &["health", "offense", "defense"],
            "9/2/4",
        ),
        ("hp: 9, cost: 70, firepower: 4", &["offense"], "9/0/4"),
        ("cost: 1, toughness: 9, power: 4", &["health"], "9/0/4"),
        (
            r#"depth: 3, hit_dice: "2d8", melee: (to_hit: 1, dice: "1d3")"#,
            &["health", "offense"],
            "2d8/0/1d3",
        ),
    ] {
        let (asked, warriors) = asked(&[("r.ron", &format!("[(name: \"Imp\", {fields})]"))]);
        assert_eq!(
            (&asked[..], warriors),
            (questions, format!("Imp {line}")),
            "{fields}"
        );
    }
}

#[test]
fn dice_that_are_read_whole_raise_no_question() {
    let text = "[(name: \"Imp\", hp: 9, damage: (count: 2, sides: 6))]";
    assert_eq!(
        asked(&[("r.ron", text)]),
        (vec![], "Imp 9/0/2d6".to_owned())
    );
}

#[test]
fn an_answer_keeps_every_warrior() {
    for (name, text) in [
        ("t.csv", "name,hp,Base Armor,atk\nImp,9,,4\nCart,30,5,\n"),
        (
            "r.ron",
            "[(name: \"Imp\", hp: 9, atk: 4), (name: \"Cart\", hp: 30, armor: 5)]",
        ),
    ] {
        assert_eq!(asked(&[(name, text)]).1, "Imp 9/0/4; Cart 30/5/0", "{name}");
    }
}

#[test]
fn components_may_be_typed_as_a_serializer_writes_them() {
    let text = r#"{"name": "Imp", "components": [{"$type": "Body", "hp": 9}, {"$type": "Claw", "damage": 4}]}"#;
    assert_eq!(summary(&open("r.json", text)), "Imp 9/0/4");
}

#[test]
fn a_stat_left_to_its_default_can_be_edited() {
    for (name, text, edited) in [
        (
            "r.ron",
            "[(name: \"A\", hp: 9, atk: 4), (name: \"B\", hp: 9, atk: 4, armor: 5.0)]",
            "[(name: \"A\", hp: 9, atk: 4, armor: 3.0), (name: \"B\", hp: 9, atk: 4, armor: 5.0)]",
        ),
        (
            "r.yaml",
            "A:\n  hp: 9\n  atk: 4\nB:\n  hp: 9\n  atk: 4\n  armor: 5\n",
            "A:\n  hp: 9\n  atk: 4\n  armor: 3\nB:\n  hp: 9\n  atk: 4\n  armor: 5\n",
        ),
        (
            "t.csv",
            "name,hp,armor,atk\nA,9,,4\nB,9,5,4\n",
            "name,hp,armor,atk\nA,9,3,4\nB,9,5,4\n",
        ),
    ] {
        let roster = open_with(name, text, &[(Field::DEFENSE, "armor ?? 0")]);
        let mut changes = roster.changes();
        changes.kept[0]
            .as_mut()
            .unwrap()
            .set_stat(tiltyard_combat::Stat::Defense, 3.into());
        assert_eq!(text_of(&roster.prepare(&changes).unwrap().roster), edited);
    }
}

#[test]
fn an_entity_of_a_bevy_scene_is_named_by_its_component() {
    for name in [r#""Imp""#, r#"(hash: 7, name: "Imp")"#] {
        let text = format!(
            r#"(entities: {{42: (components: {{"bevy_ecs::name::Name": {name}, "g::Health": (9), "g::Attack": (4)}})}})"#
        );
        assert_eq!(
            asked(&[("r.scn.ron", &text)]),
            (vec![], "Imp 9/0/4".to_owned())
        );
    }
}

#[test]
fn a_files_components_are_one_warrior() {
    for [imp, orc] in [
        [
            "[Health((max: 9.0)), Armor(2), Damage(4)]",
            "[Health((max: 30.0)), Armor(5), Damage(8)]",
        ],
        [
            "[Glyph('i'), UnitStats(hp: 9, def: 2, atk: 4)]",
            "[Glyph('o'), UnitStats(hp: 30, def: 5, atk: 8)]",
        ],
        [
            "{\"g::Hp\": (9), \"g::Armor\": (2), \"g::Attack\": (4)}",
            "{\"g::Hp\": (30), \"g::Armor\": (5), \"g::Attack\": (8)}",
        ],
        [
            "(base_stats: (hp: 9, def: 2, atk: 4), per_level: (hp: 3, def: 1, atk: 1))",
            "(base_stats: (hp: 30, def: 5, atk: 8), per_level: (hp: 3, def: 1, atk: 1))",
        ],
        [
            "{\"g::Body\": (hp: 9, def: 2, atk: 4)}",
            "{\"g::Body\": (hp: 30, def: 5, atk: 8)}",
        ],
    ] {
        assert_eq!(
            asked(&[("Imp.ron", imp), ("Orc.ron", orc)]),
            (vec![], "Imp 9/2/4; Orc 30/5/8".to_owned()),
            "{imp}"
        );
    }
}

#[test]
fn a_prefab_with_no_known_health_is_asked_about_as_one_warrior() {
    let prefab = |hull: u32| {
        format!(
            "Prefab(entities: [(data: (sprite: (frame: 7), hull: (max: {hull}), gun: (damage: 4)))])"
        )
    };
    assert_eq!(
        asked(&[("Imp.ron", &prefab(9)), ("Orc.ron", &prefab(30))]),
        (
            vec!["health", "offense"],
            "Imp 9/0/4; Orc 30/0/4".to_owned()
        )
    );
}

#[test]
fn a_warrior_with_stats_for_each_level_is_one_warrior() {
    let levels = "[(hp: 9, def: 0, atk: 4), (hp: 12, def: 1, atk: 5), (hp: 15, def: 2, atk: 6)]";
    let list = format!("[(name: \"Imp\", levels: {levels}), (name: \"Orc\", levels: {levels})]");
    let single = format!("(range: 2, levels: {levels})");
    for files in [
        &[("r.ron", &*list)][..],
        &[("Imp.ron", &single), ("Orc.ron", &single)],
    ] {
        assert_eq!(
            asked(files),
            (
                vec!["health", "defense", "offense"],
                "Imp 9/0/4; Orc 9/0/4".to_owned()
            )
        );
    }
}

#[test]
fn a_name_that_is_a_block_is_a_question() {
    let text = r#"[(name: (singular: "Imp", plural: "Imps"), hp: 9, atk: 4)]"#;
    assert_eq!(
        asked(&[("r.ron", text)]),
        (vec!["name"], "Imp 9/0/4".to_owned())
    );
}

#[test]
fn a_translated_name_comes_before_an_id() {
    let text = r#"[{"id": 1, "name": {"en": "Imp", "fr": "Lutin"}, "hp": 9, "atk": 4}]"#;
    assert_eq!(summary(&open("r.json", text)), "Imp 9/0/4");
}

#[test]
fn a_plain_value_is_judged_by_the_key_above_it() {
    let text = "[(name: \"Imp\", hp: 9, atk: 4, speed: 7), (name: \"Orc\", hp: 9, atk: 4, speed: 7, armor: (value: 2))]";
    assert_eq!(
        asked(&[("r.ron", text)]),
        (vec!["defense"], "Imp 9/0/4; Orc 9/2/4".to_owned())
    );
}

#[test]
fn magic_is_not_taken_for_the_plain_stat() {
    let physical = "[(name: \"Imp\", MaxHP: 9, PAtk: 4, PDef: 2, MAtk: 7, MDef: 7)]";
    assert_eq!(
        asked(&[("r.ron", physical)]),
        (vec![], "Imp 9/2/4".to_owned())
    );
    let prefixed = "[(name: \"Imp\", m_Health: 9, iAttack: 4, fDefense: 2, MAtk: 7)]";
    assert_eq!(
        asked(&[("r.ron", prefixed)]),
        (vec![], "Imp 9/2/4".to_owned())
    );
    let (questions, _) = asked(&[(
        "r.ron",
        "[(name: \"Imp\", HP: 9, STR: 4, MAtk: 7, MDef: 7)]",
    )]);
    assert_eq!(questions, ["offense", "defense"]);
}

#[test]
fn a_divider_is_no_warrior_except_in_tiltyards_own_roster() {
    let json = r#"[{"name": "== Small ==", "hp": 1, "atk": 1}, {"name": "Imp", "hp": 9, "atk": 4, "depth": [1, Infinity]}]"#;
    assert_eq!(summary(&open("r.json", json)), "Imp 9/0/4");
    assert_eq!(
        summary(&open(
            "r.ron",
            "[(name: \"--x\", health: 1, defense: 1, offense: 1)]"
        )),
        "--x 1/1/1"
    );
}

#[test]
fn a_recovery_copy_opens_with_the_field_that_its_edits_were_made_on() {
    let text = "[(name: \"Imp\", hp: 9, def: 2, attack: 12, damage: 4)]";
    let mut draft = Draft::new(open_with("r.ron", text, &[(Field::OFFENSE, "attack")]));
    let mut imp = draft.warriors()[0].clone();
    imp.set_stat(tiltyard_combat::Stat::Health, 10.into());
    draft.apply([Edit::Change(draft.ids()[0], imp)]).unwrap();
    let mut stored =
        serde_json::to_value(UnsavedRoster::new(draft.base(), &draft.changes())).unwrap();
    stored["base"]["choices"]["fields"] = serde_json::json!({});
    let (recovered, _) = serde_json::from_value::<UnsavedRoster>(stored)
        .unwrap()
        .into_draft()
        .unwrap();
    assert_eq!(recovered.warriors()[0].stat_line(), "10/2/12");
}

#[test]
fn a_recovery_copy_that_knew_dice_as_their_mean_keeps_the_dice() {
    let text = "[(name: \"Imp\", hp: 9, def: 2, damage: \"2d6+1\")]";
    let mut draft = Draft::new(open("r.ron", text));
    let mut imp = draft.warriors()[0].clone();
    imp.set_stat(tiltyard_combat::Stat::Health, 10.into());
    draft.apply([Edit::Change(draft.ids()[0], imp)]).unwrap();
    let mut stored =
        serde_json::to_value(UnsavedRoster::new(draft.base(), &draft.changes())).unwrap();
    stored["changed"][0][1]["stats"] = serde_json::json!([10, 2, 8]);
    let unsaved: UnsavedRoster = serde_json::from_value(stored).unwrap();
    let (recovered, _) = unsaved.into_draft().unwrap();
    assert_eq!(recovered.warriors()[0].stat_line(), "10/2/2d6+1");
}

#[test]
fn a_field_with_a_stats_name_that_holds_words_is_a_question() {
    for file in [
        (
            "r.json",
            r#"[{"name": "Imp", "hp": 9, "attack": "Bite", "might": 4}, {"name": "Orc", "hp": 30, "attack": "Club", "might": 8}]"#,
        ),
        (
            "r.csv",
            "name,hp,attack,might\nImp,9,Bite,4\nOrc,30,Club,8\n",
        ),
    ] {
        assert_eq!(
            asked(&[file]),
            (vec!["offense"], "Imp 9/0/4; Orc 30/0/8".to_owned())
        );
    }
}

#[test]
fn a_health_that_few_warriors_have_is_a_question_and_no_reason_to_leave_the_rest_out() {
    let text = r#"[
        (name: "Imp", stamina: 9, armor: 2, damage: 4, shell: (hp: 1)),
        (name: "Orc", stamina: 30, armor: 5, damage: 8),
        (name: "Yak", stamina: 44, armor: 3, damage: 6),
    ]"#;
    assert_eq!(
        asked(&[("r.ron", text)]),
        (
            vec!["health"],
            "Imp 9/2/4; Orc 30/5/8; Yak 44/3/6".to_owned()
        )
    );
}

#[test]
fn one_bad_cell_of_two_is_a_mistake_and_no_reason_to_drop_the_column() {
    let text = "name,hp,def,atk\nImp,9,two,4\nOrc,30,5,8\n";
    let first = reading(vec![raw("r.csv", text)], Mapping::default());
    assert_eq!(first.roster.survey.questions, []);
    assert!(
        first.errors.to_string().contains("`two`"),
        "{}",
        first.errors
    );
}
