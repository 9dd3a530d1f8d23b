//! A file's other lists: more warriors, heroes, and tables of weapons.

use super::asking::asked;
use super::*;

const TWO_LISTS: &str = "(party: [(name: \"Ada\", hp: 20, atk: 5), (name: \"Bo\", hp: 20, atk: 5)], foes: [(name: \"Imp\", hp: 9, atk: 4)])";

#[test]
fn a_second_list_is_offered_alone_as_heroes_and_as_more_of_the_roster() {
    let first = reading(vec![raw("r.ron", TWO_LISTS)], Mapping::default());
    let answers = &first.roster.survey.questions[0].answers;
    let read = |answer: &crate::Answer| {
        reading(vec![raw("r.ron", TWO_LISTS)], answer.choice.clone())
            .into_result()
            .unwrap()
    };
    let rosters: Vec<Roster> = answers.iter().map(read).collect();
    let counts = |roster: &Roster| {
        [
            roster.warriors.len(),
            roster
                .warriors
                .iter()
                .filter(|warrior| warrior.is_hero)
                .count(),
        ]
    };
    assert_eq!(
        rosters.iter().map(counts).collect::<Vec<_>>(),
        [[1, 0], [2, 0], [3, 2], [3, 0]]
    );

    for roster in &rosters[2..] {
        let mut changes = roster.changes();
        for warrior in changes.kept.iter_mut().flatten() {
            warrior.set_stat(tiltyard_combat::Stat::Offense, 7.into());
        }
        let saved = roster.prepare(&changes).unwrap().roster;
        assert_eq!(
            text_of(&saved),
            TWO_LISTS
                .replace("atk: 5", "atk: 7")
                .replace("atk: 4", "atk: 7")
        );
    }
}

#[test]
fn in_joined_maps_a_warriors_own_key_is_no_use_of_its_name() {
    let text = r#"(a: {"imp": (hp: 9, atk: 4), "orc": (hp: 30, atk: 8)}, b: {"rat": (hp: 5, atk: 2, summons: "imp"), "bat": (hp: 4, atk: 1)})"#;
    let first = reading(vec![raw("r.ron", text)], Mapping::default());
    let roster = first.settled().reading.into_result().unwrap();
    let risks_of_removing = |warriors: &[usize]| {
        let mut changes = roster.changes();
        for &warrior in warriors {
            changes.remove(warrior);
        }
        roster.prepare(&changes).unwrap().risks.to_string()
    };
    assert_eq!(risks_of_removing(&[1, 3]), "");
    assert_eq!(risks_of_removing(&[0, 2]), "");
    assert!(risks_of_removing(&[0]).contains("`imp` is named here"));
}

#[test]
fn a_player_beside_the_list_is_offered_as_the_hero() {
    let text = "[player]\nhp = 20\natk = 5\n\n[foes.imp]\nhp = 9\natk = 4\n\n[foes.orc]\nhp = 30\natk = 8\n";
    assert_eq!(
        asked(&[("r.toml", text)]),
        (vec!["list"], "imp 9/0/4; orc 30/0/8".to_owned())
    );
    let first = reading(vec![raw("r.toml", text)], Mapping::default());
    let answers = &first.roster.survey.questions[0].answers;
    let against = answers
        .iter()
        .find(|answer| answer.label == "player against foes");
    let roster = reading(vec![raw("r.toml", text)], against.unwrap().choice.clone());
    let roster = roster.into_result().unwrap();
    assert_eq!(summary(&roster), "player 20/0/5; imp 9/0/4; orc 30/0/8");
    assert!(roster.warriors[0].is_hero);

    let mut changes = roster.changes();
    changes.kept[0]
        .as_mut()
        .unwrap()
        .set_stat(tiltyard_combat::Stat::Offense, 7.into());
    let saved = roster.prepare(&changes).unwrap().roster;
    assert_eq!(text_of(&saved), text.replace("atk = 5", "atk = 7"));
    changes.remove(0);
    let refusal = roster.prepare(&changes).err().unwrap();
    assert!(refusal.to_string().contains("is in no list"), "{refusal}");
}

#[test]
fn a_lone_warrior_keeps_its_key() {
    let text = r#"{"boss": {"hp": 90, "atk": 9}, "foes": [{"name": "Imp", "hp": 7, "atk": 4}]}"#;
    let mapping = Mapping {
        list: Some("boss".to_owned()),
        ..Mapping::default()
    };
    let roster = reading(vec![raw("r.json", text)], mapping);
    let roster = roster.into_result().unwrap();
    let mut changes = roster.changes();
    changes.kept[0].as_mut().unwrap().name = tiltyard_combat::Name::new("Lich").unwrap();
    let refusal = roster.prepare(&changes).err().unwrap().to_string();
    assert!(refusal.contains("named after the key"), "{refusal}");
}

#[test]
fn the_likeliest_answer_joins_all_lists_but_the_heroes() {
    let text = r#"(
        party: [(name: "Ada", hp: 20, atk: 5)],
        zones: [(foes: [(name: "Imp", hp: 9, atk: 4)]), (foes: [(name: "Orc", hp: 30, atk: 8)])],
    )"#;
    assert_eq!(
        asked(&[("r.ron", text)]),
        (vec!["list"], "Imp 9/0/4; Orc 30/0/8".to_owned())
    );
}

#[test]
fn where_nothing_has_a_health_the_list_with_an_offense_is_asked_about() {
    let text =
        r#"(foes: [(name: "Imp", life: 9, damage: 4)], waves: [(seconds: 30), (seconds: 40)])"#;
    assert_eq!(
        asked(&[("r.ron", text)]),
        (vec!["health"], "Imp 9/0/4".to_owned())
    );
}

#[test]
fn of_two_lists_with_an_offense_the_one_with_something_like_a_health_is_asked_about() {
    let text = r#"(towers: [(name: "Bow", price: 50, damage: 6), (name: "Gun", price: 90, damage: 9)], bugs: [(name: "Imp", life: 9, bite_damage: 4)])"#;
    assert_eq!(asked(&[("r.ron", text)]).1, "Imp 9/0/4");
}

#[test]
fn damage_is_looked_up_in_a_weapon_table_by_key_id_or_name() {
    for weapons in [
        "{\"fork\": (dmg: 4), \"axe\": (dmg: \"2d4\")}",
        "[(id: \"axe\", dmg: \"2d4\"), (id: \"fork\", dmg: 4)]",
        "[(name: \"fork\", dmg: 4), (name: \"axe\", dmg: \"2d4\")]",
    ] {
        let text = format!(
            "(arms: {weapons}, foes: [(name: \"Imp\", hp: 9, arm: \"fork\"), (name: \"Orc\", hp: 30, arm: \"axe\")])"
        );
        assert_eq!(
            asked(&[("r.ron", &text)]),
            (vec!["offense"], "Imp 9/0/4; Orc 30/0/2d4".to_owned()),
            "{weapons}"
        );
    }
}

#[test]
fn damage_is_looked_up_in_the_other_files_of_a_folder() {
    let imp = (
        "imp.ron",
        r#"(name: "Imp", hp: 9, gear: (hand: "arms/fork.ron"))"#,
    );
    let orc = ("orc.ron", r#"(name: "Orc", hp: 30, gear: (hand: Axe))"#);
    let table = [("arms.ron", r#"(all: {"fork": (dmg: 4), "axe": (dmg: 8)})"#)];
    let subfolder = [("arms/axe.ron", "(dmg: 8)"), ("arms/fork.ron", "(dmg: 4)")];
    for arms in [&table[..], &subfolder] {
        assert_eq!(
            asked(&[arms, &[imp, orc]].concat()),
            (vec!["offense"], "Imp 9/0/4; Orc 30/0/8".to_owned())
        );
    }
}

#[test]
fn damage_is_looked_up_in_a_named_sheet() {
    let text = r#"{"sheets": [
        {"name": "shots", "lines": [{"id": "pea", "damage": 4}]},
        {"name": "foes", "lines": [{"id": "Imp", "hp": 9, "shot": "pea"}]}
    ]}"#;
    assert_eq!(
        asked(&[("r.json", text)]),
        (vec!["offense"], "Imp 9/0/4".to_owned())
    );
}

#[test]
fn a_weapon_is_asked_about_beside_an_attack_and_may_inherit() {
    let text = r#"(
        arms: {"fork": (damage: 4), "trident": (extends: "fork")},
        foes: [(name: "Imp", hp: 9, attack: 2, arm: "fork"), (name: "Orc", hp: 30, attack: 3, arm: "trident")],
    )"#;
    assert_eq!(
        asked(&[("r.ron", text)]),
        (vec!["offense"], "Imp 9/0/4; Orc 30/0/4".to_owned())
    );
}

#[test]
fn a_list_among_the_entries_of_another_is_neither_counted_nor_reported_as_one_of_them() {
    let text = "(imp: (hp: 9, atk: 4), orc: (hp: 30, atk: 8), bosses: (lich: (hp: 90, atk: 9), hag: (hp: 70, atk: 7)))";
    let settled = reading(vec![raw("r.ron", text)], Mapping::default()).settled();
    assert_eq!(settled.questions[0].answers[0].samples, "4 warriors");
    let bosses = Mapping {
        list: Some("bosses".to_owned()),
        ..Mapping::default()
    };
    let roster = reading(vec![raw("r.ron", text)], bosses).roster;
    assert_eq!(roster.lists_left_out(), [&(".".to_owned(), 2)]);
    let warnings = settled.reading.into_result().unwrap().warnings.to_string();
    assert!(!warnings.contains("left out"), "{warnings}");
}

#[test]
fn a_player_in_the_enemies_own_map_can_be_chosen_as_the_hero() {
    let text = "(imp: (hp: 9, atk: 4), player: (hp: 30, atk: 5), orc: (hp: 30, atk: 8))";
    let mapping = Mapping {
        heroes: Some("player".to_owned()),
        ..Mapping::default()
    };
    let roster = reading(vec![raw("r.ron", text)], mapping)
        .into_result()
        .unwrap();
    assert_eq!(summary(&roster), "player 30/0/5; imp 9/0/4; orc 30/0/8");
    assert!(roster.warriors[0].is_hero);
}
