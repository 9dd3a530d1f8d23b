//! Telling a list of warriors from one warrior's parts, however the two are nested.

use serde_json::{Value, json};

use super::asking::asked;
use super::*;

type Unit = (&'static str, u32);

const UNITS: [Unit; 4] = [("Imp", 9), ("Orc", 30), ("Yak", 44), ("Elf", 21)];

/// The ways to keep one warrior's stats.
fn records(health: u32) -> [Value; 6] {
    let stats = json!({"hp": health, "damage": 4});
    let other = json!({"hp": 3, "damage": 1});
    [
        stats.clone(),
        json!({"sprite": "a.png", "stats": stats}),
        json!({"sprite": "a.png", "tuning": stats}),
        json!({"hull": {"hp": health}, "gun": {"damage": 4}}),
        json!({"cost": 5, "levels": [stats, other]}),
        json!({"base_stats": stats, "level_stats": other}),
    ]
}

/// What else a warrior may have that has a health.
fn belongings() -> [(&'static str, Value); 5] {
    let pet = |name: &str| json!({"name": name, "hp": 1, "damage": 1});
    [
        ("speed", json!(1)),
        ("pets", json!([pet("Pup"), pet("Cub")])),
        ("phases", json!([{"hp": 7}, {"hp": 3}])),
        ("drops", json!([{"name": "Potion", "hp": 13}])),
        ("growth", json!({"hp": 2, "damage": 1})),
    ]
}

/// The ways to keep `entries` in one file or in several.
fn layouts(entries: &[(&str, Value)]) -> Vec<Vec<(String, Value)>> {
    let with_name = |(name, entry): &(&str, Value)| {
        let mut named = entry.clone();
        named["name"] = json!(name);
        named
    };
    let player = json!({"hp": 100, "damage": 12});
    let mut layouts = Vec::new();
    let list: Value = entries.iter().map(with_name).collect();
    let map: Value = entries.iter().cloned().collect();
    for units in [list, map] {
        let roots = [
            json!({"name": "Pack", "version": 2, "enemies": units}),
            json!({"game": {"window": {"width": 3}, "units": units}}),
            json!({"enemies": units, "player": player}),
            units,
        ];
        layouts.extend(roots.map(|root| vec![("r.json".to_owned(), root)]));
    }
    if entries.len() > 1 {
        let file = |(name, entry): &(&str, Value)| (format!("{name}.json"), entry.clone());
        layouts.push(entries.iter().map(file).collect());
    }
    layouts
}

/// Whether the files give these units, at once or under one of the lists that are offered.
fn gives(files: &[(String, Value)], units: &[Unit]) -> bool {
    let read = |mapping: Mapping| {
        let files = files
            .iter()
            .map(|(name, root)| raw(name, &root.to_string()));
        reading(files.collect(), mapping)
    };
    let is_right = |reading: Reading| {
        let roster = reading.settled().reading.roster;
        let has = |&(name, health): &Unit| {
            let is_unit = |warrior: &Warrior| {
                warrior.name.as_str() == name && warrior.stats.health().get() == f64::from(health)
            };
            roster.warriors.iter().any(is_unit)
        };
        roster.warriors.len() == units.len() && units.iter().all(has)
    };
    let first = read(Mapping::default());
    let questions = &first.roster.survey.questions;
    match questions.iter().find(|question| question.field.is_none()) {
        Some(list) => list
            .answers
            .iter()
            .any(|answer| is_right(read(answer.choice.clone()))),
        None => is_right(first.clone()),
    }
}

#[test]
fn every_nesting_reads_right_or_offers_the_right_list() {
    let mut wrong = Vec::new();
    for count in 1..=3 {
        let units = &UNITS[..count];
        for record in 0..records(0).len() {
            for (key, belonging) in belongings() {
                let entry = |&(name, health): &Unit| {
                    let mut entry = records(health)[record].clone();
                    entry[key] = belonging.clone();
                    (name, entry)
                };
                let entries: Vec<_> = units.iter().map(entry).collect();
                let layouts = layouts(&entries).into_iter();
                wrong.extend(layouts.filter(|files| !gives(files, units)));
            }
        }
    }
    let shown: Vec<String> = wrong.iter().map(|files| json!(files).to_string()).collect();
    assert!(wrong.is_empty(), "{}", shown.join("\n"));
}

/// The answers to the question for the list.
pub(super) fn lists_offered(files: &[(&str, &str)]) -> Vec<String> {
    let files = files.iter().map(|(name, text)| raw(name, text)).collect();
    let first = reading(files, Mapping::default());
    let question = &first.roster.survey.questions[0];
    assert_eq!(question.field, None);
    let labels = question.answers.iter().map(|answer| answer.label.clone());
    labels.collect()
}

#[test]
fn a_warrior_beside_a_list_is_never_dropped_unasked() {
    let list = r#"bosses: [(name: "Lich", hp: 90, atk: 9), (name: "King", hp: 80, atk: 8), (name: "Hag", hp: 70, atk: 7)]"#;
    let leader = format!(r#"(leader: (name: "Imp", hp: 9, atk: 4), {list})"#);
    assert_eq!(
        asked(&[("r.ron", &leader)]),
        (
            vec!["list"],
            "Lich 90/0/9; King 80/0/8; Hag 70/0/7; Imp 9/0/4".to_owned()
        )
    );
    for (text, expected) in [
        (
            r#"(name: "Game", player_hp: 20, player_damage: 3, foes: [(name: "Imp", hp: 9, atk: 4)])"#,
            "Imp 9/0/4",
        ),
        (
            "(imp: (hp: 9, atk: 4), orc: (hp: 30, atk: 8), bosses: (lich: (hp: 90, atk: 9), hag: (hp: 70, atk: 7)))",
            "imp 9/0/4; orc 30/0/8; lich 90/0/9; hag 70/0/7",
        ),
        (
            r#"(player: (hp: 30, atk: 5), enemy: (hp: 9, atk: 4), pickups: [(id: "A", hp: 1), (id: "B", hp: 2)])"#,
            "enemy 9/0/4",
        ),
        (
            r#"(imp: (hp: 9, atk: 4), orc: (hp: 30, atk: 8), bosses: [(name: "Lich", hp: 90, atk: 9)])"#,
            "imp 9/0/4; orc 30/0/8; Lich 90/0/9",
        ),
        (
            r#"(name: "Level 1", player: (hp: 30, atk: 5), foes: [(name: "Imp", hp: 9, atk: 4)])"#,
            "Imp 9/0/4",
        ),
    ] {
        assert_eq!(
            asked(&[("r.ron", text)]),
            (vec!["list"], expected.to_owned())
        );
    }
}

#[test]
fn potions_and_defaults_beside_the_warriors_raise_no_question() {
    let potion = r#"(name: "Potion", hp: 10)"#;
    for text in [
        format!("(player: (hp: 30, atk: 8), Imp: (hp: 9, atk: 4), items: [{potion}])"),
        format!(r#"(a: (name: "player", hp: 30, atk: 8), b: (name: "Imp", hp: 9, atk: 4), items: [{potion}, {potion}])"#),
        r#"(defaults: (name: "Unnamed", hp: 1, atk: 4), foes: [(name: "player", hp: 30, atk: 8), (name: "Imp", hp: 9)])"#.to_owned(),
    ] {
        assert_eq!(summary(&open("r.ron", &text)), "player 30/0/8; Imp 9/0/4", "{text}");
    }
}

#[test]
fn fields_are_asked_about_only_in_the_chosen_list() {
    let text = r#"{"sheets": [
        {"name": "pickups", "lines": [{"id": "Tonic", "hp": 10}, {"id": "Elixir", "hp": 50}]},
        {"name": "foes", "lines": [{"id": "Imp", "hp": 9, "atk": 4}]}
    ]}"#;
    assert_eq!(
        asked(&[("r.json", text)]),
        (vec!["list"], "Imp 9/0/4".to_owned())
    );
}

#[test]
fn a_list_is_not_taken_for_the_phases_of_the_player_beside_it() {
    let text = r#"(name: "Game", player: (hp: 100, damage: 5), foes: [(name: "Imp", hp: 9, might: 4), (name: "Orc", hp: 30, might: 8)])"#;
    assert_eq!(
        asked(&[("r.ron", text)]),
        (vec!["list", "offense"], "Imp 9/0/4; Orc 30/0/8".to_owned())
    );
}

#[test]
fn enemies_with_their_own_word_for_damage_are_not_passed_over_for_others() {
    let foes = |damage: &str| {
        format!(r#"foes: [(name: "Imp", hp: 9, {damage}: 4), (name: "Orc", hp: 30, {damage}: 8)]"#)
    };
    let beside_player = format!("(player_hp: 20, player_damage: 3, {})", foes("bite"));
    assert_eq!(
        lists_offered(&[("r.ron", &beside_player)]),
        ["foes", "@file"]
    );
    let tower = |name: &str| format!(r#"(name: "{name}", hp: 50, damage: 6)"#);
    let towers = ["Bow", "Gun", "Zap"].map(tower).join(", ");
    let beside_towers = format!("(towers: [{towers}], {})", foes("contact_damage"));
    assert!(lists_offered(&[("r.ron", &beside_towers)]).contains(&"foes".to_owned()));
}

#[test]
fn a_named_section_is_not_the_whole_warrior_where_another_has_the_damage() {
    let file = |name: &str| {
        format!("[core]\nname = '{name}'\nhp = 9\n[attack]\nmax_range = 130\ndirect_damage = 4\n")
    };
    assert_eq!(
        asked(&[("a.toml", &file("Imp")), ("b.toml", &file("Orc"))]),
        (vec!["offense"], "Imp 9/0/4; Orc 9/0/4".to_owned())
    );
}

#[test]
fn a_block_of_numbers_under_a_stats_name_is_a_question() {
    let text = r#"[(name: "Imp", hp: 9, atk: 4, armor: (blunt: 2, sharp: 5)), (name: "Orc", hp: 30, atk: 8)]"#;
    let first = reading(vec![raw("r.ron", text)], Mapping::default());
    assert_eq!(
        first.roster.survey.questions[0].answers[0].label,
        "armor.blunt ?? 0"
    );
    assert_eq!(
        asked(&[("r.ron", text)]),
        (vec!["defense"], "Imp 9/2/4; Orc 30/0/8".to_owned())
    );
}

#[test]
fn factions_are_lists_though_each_has_a_unit_named_like_a_group_of_fields() {
    let text = "(red: {basic: (hp: 9, atk: 4), fast: (hp: 3, atk: 1)}, blue: {fighter: (hp: 30, atk: 8), mage: (hp: 5, atk: 2)})";
    assert_eq!(
        asked(&[("r.ron", text)]),
        (
            vec!["list"],
            "basic 9/0/4; fast 3/0/1; fighter 30/0/8; mage 5/0/2".to_owned()
        )
    );
}

#[test]
fn stages_with_a_health_do_not_hide_the_fewer_enemies_in_them() {
    let stage =
        |name: &str, foes: &str| format!(r#"(name: "{name}", base_hp: 20, foes: [{foes}])"#);
    let stages = [
        stage("Moor", r#"(name: "Imp", hp: 9, atk: 4)"#),
        stage("Fen", ""),
    ];
    let text = format!("[{}]", stages.join(", "));
    assert_eq!(lists_offered(&[("r.ron", &text)]), [".", "[0].foes"]);
}

#[test]
fn multipliers_for_each_difficulty_are_not_joined_to_the_warriors() {
    let text = "(foes: (imp: (hp: 9, atk: 4), orc: (hp: 30, atk: 8)), difficulty: (easy: (hp: 0.5, atk: 0.5), hard: (hp: 2, atk: 2)))";
    assert_eq!(
        asked(&[("r.ron", text)]),
        (vec!["list"], "imp 9/0/4; orc 30/0/8".to_owned())
    );
}

#[test]
fn a_file_that_is_one_unnamed_warrior_offers_its_own_name() {
    let text = "(stats: (hp: 9, atk: 4), growth: (hp: 1, atk: 1))";
    assert_eq!(
        asked(&[("imp.ron", text)]),
        (vec!["name"], "imp 9/0/4".to_owned())
    );
}

#[test]
fn settings_that_look_like_stats_do_not_hide_the_lists_beside_them() {
    let text = "(game: (experience: (attack: 30), level_up: (hp: 5), jobs: (knight: (hp: 9, bite_force: 4), mage: (hp: 4, bite_force: 1))))";
    assert_eq!(lists_offered(&[("r.ron", text)]), ["game.jobs", "."]);
}

#[test]
fn a_files_only_list_may_be_called_tiers() {
    let text = "(tiers: (grunt: (hp: 9, atk: 4), elite: (hp: 30, atk: 8)))";
    assert_eq!(summary(&open("r.ron", text)), "grunt 9/0/4; elite 30/0/8");
}

#[test]
fn waves_that_adjust_the_enemies_are_not_joined_to_them() {
    let text = r#"(foes: [(name: "Imp", hp: 9, atk: 4)], waves: [(enemy: "Imp", hp: 12), (enemy: "Imp", hp: 15)])"#;
    assert_eq!(asked(&[("r.ron", text)]).1, "Imp 9/0/4");
}

#[test]
fn a_tuples_fields_are_offered_by_position() {
    let text = r#"[("Imp", 9, 4), ("Orc", 30, 8)]"#;
    assert_eq!(asked(&[("r.ron", text)]).1, "Imp 9/0/0; Orc 30/0/0");
}

#[test]
fn an_unnamed_entry_beside_a_list_is_offered_but_may_well_be_a_setting() {
    let text = r#"(dragon: (hp: 90, atk: 9), minions: [(name: "Imp", hp: 9, atk: 4)])"#;
    assert_eq!(
        lists_offered(&[("r.ron", text)]),
        [
            "minions",
            "dragon",
            "dragon against minions",
            "minions and dragon"
        ]
    );
}

#[test]
fn enemies_with_their_own_word_for_health_are_not_passed_over() {
    let foes = r#"foes: [(name: "Imp", life: 9, damage: 4), (name: "Orc", life: 30, damage: 8)]"#;
    let beside_player = format!("(player: (hp: 100, damage: 12), {foes})");
    let beside_potions = format!(r#"(items: [(name: "Potion", hp: 10)], {foes})"#);
    for text in [beside_player, beside_potions] {
        let first = reading(vec![raw("r.ron", &text)], Mapping::default());
        let likeliest = &first.roster.survey.questions[0].answers[0];
        assert_eq!(likeliest.samples, "health to be chosen");
        assert_eq!(
            asked(&[("r.ron", &text)]),
            (vec!["list", "health"], "Imp 9/0/4; Orc 30/0/8".to_owned())
        );
    }
}

#[test]
fn a_group_of_one_does_not_lend_its_key_to_that_warrior() {
    let text = "(imp: (hp: 9, atk: 4), orc: (hp: 30, atk: 8), bosses: (lich: (hp: 90, atk: 9)))";
    assert_eq!(
        asked(&[("r.ron", text)]).1,
        "imp 9/0/4; orc 30/0/8; lich 90/0/9"
    );
}

#[test]
fn a_stage_with_a_health_is_no_warrior_for_its_enemies_damage() {
    let text = "(stage: (base_hp: 20, foes: (imp: (hp: 9, atk: 4), orc: (hp: 30, atk: 8))))";
    assert_eq!(asked(&[("r.ron", text)]).1, "imp 9/0/4; orc 30/0/8");
}

#[test]
fn a_games_own_health_neither_hides_a_list_nor_raises_a_question() {
    let imp = r#"[(name: "Imp", hp: 9, atk: 4)]"#;
    let orc = r#"[(name: "Orc", hp: 30, atk: 8)]"#;
    let both = "Imp 9/0/4; Orc 30/0/8";
    for settings in [
        "lives: 3",
        "player_hp: 100",
        r#"name: "Moor", start_hp: 20"#,
        r#"name: "Moor", lives: 3"#,
    ] {
        let text = format!("({settings}, foes: {imp}, special_foes: {orc})");
        assert_eq!(
            asked(&[("r.ron", &text)]),
            (vec!["list"], both.to_owned()),
            "{text}"
        );
        let foes = r#"foes: [(name: "Imp", hp: 9, atk: 4), (name: "Orc", hp: 30, atk: 8)]"#;
        for text in [
            format!("({settings}, {foes})"),
            format!("({settings}, bonus_{foes})"),
        ] {
            assert_eq!(summary(&open("r.ron", &text)), both, "{text}");
        }
    }
}
