//! `tiltyard siege`.

use serde_json::json;

use crate::support::Folder;

#[test]
fn the_largest_siege_takes_ten_billion_attacks() {
    let text = format!("100000 1\n{}", "100000 ".repeat(100_000));
    assert_eq!(
        Folder::new().run_with_input(&["siege"], text).ok(),
        "10000000000\n"
    );
    assert_eq!(
        Folder::new().run(&["siege", "worlds-end"]).ok(),
        "10000000000\n"
    );
}

#[test]
fn every_way_of_writing_a_siege_reads_alike() {
    let folder = Folder::new();
    for text in [
        "3 25 30 30 200",
        "\u{feff}3\t25\r\n\r\n30\r\n30\r\n200\r\n\r\n",
        "\n 3 25\r30\t30.0\u{a0}200",
        "(attack_power: 25, monsters: [(name: \"Slime\", health: 30, count: 2), (health: 200)])",
        "// c\rSiege(Monsters: [Monster(HP: \"30\", Count: 2.0), (max_hp: 2_00, loot: [1])], // c\r power: 25) // c",
    ] {
        let result = folder.run_with_input(&["siege", "--json"], text).json();
        assert_eq!(
            (&result["total"], &result["attacks"]),
            (&12.into(), &vec![2, 2, 8].into()),
            "{text:?}"
        );
    }
    assert_eq!(
        folder
            .write("s.txt", "3 25 30 30 200")
            .run(&["siege", "s.txt", "--power", "100", "--each"])
            .ok(),
        "1\n1\n2\n"
    );
}

#[test]
fn bad_input_is_refused_at_its_place() {
    let folder = Folder::new();
    for (text, phrases) in [
        ("1 0 5", &["s:1:3", "attack power `0`", "1 to 10000"][..]),
        ("2 1\n5\n0", &["s:3:1", "monster 2", "1 to 100000"]),
        ("3 1 5 5", &["s:1:1", "N says 3", "holds 2"]),
        ("1 1 5 5", &["N says 1", "holds 2"]),
        ("2 1 5 five", &["s:1:7", "`five` is not a number"]),
        ("9999999999 1 5", &["s:1:1", "out of range"]),
        (" \n", &["s: it is empty"]),
        ("4", &["attack power K is missing"]),
        (
            "(attack_power: 1, monsters: [\n(health: 1, count: 5000000000)])",
            &["s:2:20", "out of range"],
        ),
        (
            "(attack_power: 1, monsters: [(health: 1, count: 100000),\n(health: 1)])",
            &["s:2:1", "limit"],
        ),
        (
            "(attack_power: 1, monsters: [])",
            &["s:1:29", "one or more"],
        ),
        (
            "(attack_power: 1, monsters: [(helth: 1)])",
            &["did you mean `health`?"],
        ),
        (
            "[(name: \"A\", health: 1, defense: 1, offense: 1)]",
            &["not a siege"],
        ),
    ] {
        folder
            .write("s", text)
            .run(&["siege", "s"])
            .refused(phrases);
    }
    folder
        .run_with_input(&["siege", "--power", "0"], "1 1 1")
        .refused(&["--power", "1 to 10000"]);
}

#[test]
fn sieges_and_bots_are_found_by_name_in_assets_and_then_built_in() {
    let folder = Folder::new();
    folder.write("assets/sieges/gatehouse.ron", "1 1 7");
    assert_eq!(folder.run(&["siege", "gatehouse"]).ok(), "7\n");
    assert_eq!(
        folder
            .run(&[
                "bulls",
                "match",
                "starter.js",
                "RANDOM",
                "--seed",
                "1",
                "--json"
            ])
            .json()["games_won"][0],
        1
    );
    folder
        .run(&["siege", "moat"])
        .refused(&["moat", "check the path"]);
}

const ROSTER: &str = r#"[
    (name: "Pikeman", health: 180, defense: 16, offense: 58),
    (name: "Wolf", health: 150000, defense: 0, offense: 17),
    (name: "Monk", health: 9, defense: 0, offense: 0),
]"#;
const ROAD: &str = r#"(hero: "Pikeman", monsters: [
    (name: "Imp", health: 60, offense: 26, count: 2, wave: "Gate"), // small
    (name: "Warden", health: 300, defense: 5, offense: 40, wave: "Keep"),
])"#;

fn with_road() -> Folder {
    let folder = Folder::new();
    folder
        .write("assets/warriors/r.ron", ROSTER)
        .write("road.ron", ROAD);
    folder
}

#[test]
fn heroes_waves_and_warriors_as_monsters_are_counted() {
    let folder = with_road();
    let count = folder.run_line("siege road.ron --json").json();
    assert_eq!(count["total"], 10);
    assert_eq!(
        count["waves"],
        json!([{ "name": "Gate", "attacks": 4 }, { "name": "Keep", "attacks": 6 }])
    );
    assert_eq!(
        folder.run_line("siege road.ron --hero monk --json").json()["total"],
        json!(null)
    );
    folder.write(
        "road.ron",
        r#"(attack_power: 1000, monsters: [(name: "Wolf", count: 2)])"#,
    );
    assert_eq!(folder.run_line("siege road.ron").ok(), "300\n");
    assert_eq!(
        folder.run_line("siege road.ron --hero Pikeman").ok(),
        "5174\n"
    );
    folder.write(
        "road.ron",
        "(attack_power: 5, monsters: [\n(name: \"Wolv\")])",
    );
    folder
        .run_line("siege road.ron")
        .refused(&["road.ron:2:8", "did you mean `Wolf`?"]);
}

#[test]
fn a_siege_with_its_power_and_healths_is_counted_whatever_else_it_holds() {
    let folder = Folder::new();
    folder.write("assets/warriors/r.ron", "broken (").write(
        "s.ron",
        r#"(attack_power: 10, hero: (class: Mage), monsters: [(health: 11, wave: [1], defense: -4, armor: 9, offense: "1d6")])"#,
    );
    assert_eq!(folder.run_line("siege s.ron").ok(), "2\n");
    folder.write(
        "s.ron",
        r#"(attack_power: 10, hero: "Nobody", monsters: [(health: 11)])"#,
    );
    assert_eq!(folder.run_line("siege s.ron").ok(), "2\n");
}

#[test]
fn the_gauntlet_keeps_wounds_and_counts_a_monster_that_falls_with_the_hero() {
    let folder = with_road();
    let result = folder.run_line("siege road.ron --gauntlet --json").json();
    let figures = ["survived", "defeated", "health_left", "seconds"].map(|key| result[key].clone());
    assert_eq!(json!(figures), json!([false, 3, 0, 10]));
    assert_eq!(
        result["least"],
        json!({ "health": 185, "defense": 17, "offense": 60 })
    );
    let heroes = folder.run_line("siege road.ron --heroes --json").json();
    let column = |key: &str| {
        heroes["heroes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|hero| hero[key].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        json!([column("total"), column("survived")]),
        json!([[10, 26, null], [false, true, false]])
    );
    folder
        .run_with_input(&["siege", "--gauntlet"], "1 1 1")
        .refused(&["needs a hero", "--hero"]);
}

#[test]
fn scaling_writes_only_when_told_to_and_only_the_healths() {
    let folder = with_road();
    assert_eq!(
        folder
            .run_line("siege road.ron --scale-to 20 --json")
            .json()["total"],
        20
    );
    assert_eq!(folder.read("road.ron"), ROAD);
    folder
        .run_line("siege road.ron --power 30 --scale-to 28 --write")
        .ok();
    assert_eq!(
        folder.read("road.ron"),
        ROAD.replace("60", "120").replace("300", "600")
    );
    let too_few = folder.run_line("siege road.ron --scale-to 2 --json");
    assert_eq!(too_few.json()["total"], 3);
    assert!(too_few.stderr.contains("The nearest is 3"));
    folder
        .run_line("siege gatehouse --scale-to 50 --write")
        .refused(&["tiltyard init"]);
}

#[test]
fn a_roster_may_have_a_hero_and_monsters_too() {
    let folder = Folder::new();
    let orc = r#"(name: "Orc", health: 20, defense: 1, offense: 5)"#;
    for text in [
        format!(r#"(hero: "Orc", monsters: [{orc}])"#),
        format!(r#"(warriors: [{orc}], monsters: ["Orc"])"#),
    ] {
        assert!(
            folder
                .write("r.ron", text)
                .run_line("roster list --roster r.ron")
                .ok()
                .contains("Orc")
        );
    }
    folder.write(
        "r.ron",
        format!(r#"(hero: "Orc", monsters: [{orc}, (name: "Wolf", count: 2)])"#),
    );
    folder
        .run_line("roster list --roster r.ron")
        .refused(&["siege"]);
}
