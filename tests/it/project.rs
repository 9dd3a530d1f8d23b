//! `tiltyard.ron` and `tiltyard adopt`.

use serde_json::json;

use crate::support::{Folder, QUOTE};

/// As RPG Maker lays its enemies out.
const ENEMIES: &str = r#"[
null,
{"id":1,"actions":[{"rating":5,"skillId":1}],"exp":12,"name":"Slime","params":[250,0,30,20,30,30,30,30]},
{"id":2,"actions":[],"exp":0,"name":"","params":[100,0,10,10,10,10,10,10]},
{"id":3,"actions":[{"rating":5,"skillId":1}],"exp":40,"name":"Orc","params":[300,0,45,12,30,30,30,30]}
]"#;
const PARAMS: &str = "--field health=params[0] --field offense=params[2] --field defense=params[3]";

const UNITS: &str = "(units: [
    (id: \"Knight\", stats: (hp: 100), armor: 0.2, damage: 30, tier: 2),
    (id: \"Archer\", stats: (hp: 60), armor: 0.05, damage: 40, tier: 1),
])";
const PROJECT_1: &str = "// Ours.
(
    format: 1,
    roster: \"data/units.ron\", // the game's
    fields: (list: \"units\", name: \"id\", health: \"stats.hp\", defense: \"armor * 100\", offense: \"damage\"),
    goals: (band: 50),
    warriors: {
        // Meant to win.
        \"Knight\": (target: (45, 100), locked: [\"health\"], beats: [\"Archer\"]),
    },
)
";

fn game() -> Folder {
    let folder = Folder::new();
    folder
        .write("data/units.ron", UNITS)
        .write("tiltyard.ron", PROJECT_1);
    folder
}

#[test]
fn a_project_of_format_1_opens_whole() {
    assert_eq!(
        game().run_line("roster list --json").json(),
        json!([
            {"name": "Knight", "health": 100, "defense": 20, "offense": 30, "target": [45.0, 100.0], "locked": ["health", "defense"], "beats": ["Archer"]},
            {"name": "Archer", "health": 60, "defense": 5, "offense": 40, "locked": ["defense"]},
        ])
    );
}

#[test]
fn adopt_makes_a_file_open_with_no_arguments_and_overwrites_nothing() {
    let folder = Folder::new();
    let refusal = folder
        .write("data/Enemies.json", ENEMIES)
        .run_line("adopt data/Enemies.json");
    refusal.refused(&[
        "`params[0]`",
        &format!("tiltyard adopt data/Enemies.json --field {QUOTE}health=params[0]{QUOTE}"),
    ]);
    assert!(!folder.path("tiltyard.ron").exists());
    folder
        .run_line(&format!("adopt data/Enemies.json {PARAMS}"))
        .ok();
    assert_eq!(folder.run_line("duel Slime Orc").ok(), "Slime 10\n");
    folder
        .run_line("roster set Orc --offense 50 --field exp=45")
        .ok();
    assert_eq!(
        folder.read("data/Enemies.json"),
        ENEMIES.replace("0,45,", "0,50,").replace(":40", ":45")
    );
    let project = folder.read("tiltyard.ron");
    folder
        .run_line("adopt data/Enemies.json")
        .refused(&["already exists"]);
    assert_eq!(folder.read("tiltyard.ron"), project);
}

#[test]
fn a_refusal_prints_the_command_that_settles_it_and_that_ends_the_guessing() {
    let folder = Folder::new();
    let towers = "[[creep]]\nkind = 'Ant'\nhp = 5\nmelee_dmg = 1\nranged_dmg = 2\n[[boss]]\nkind = 'Queen'\nhp = 9\nmelee_dmg = 3\nranged_dmg = 2\n";
    let refusal = folder
        .write("my waves.toml", towers)
        .run_line("roster list --roster 'my waves.toml'");
    refusal.refused(&["could be any of", "this settles it all"]);
    let command = refusal
        .stderr
        .lines()
        .find_map(|line| line.trim().strip_prefix("tiltyard "))
        .unwrap();
    folder.run_line(&command.replace('"', "'")).ok();
    let run = folder.run_line("roster list --json");
    assert_eq!(
        (run.json()[0]["offense"].as_u64(), run.stderr.as_str()),
        (Some(1), "")
    );
}

#[test]
fn the_project_in_force_is_the_one_named_else_the_nearest() {
    let folder = game();
    let defense = |run: crate::support::Run| run.json()[0]["defense"].clone();
    folder.write("other.ron", PROJECT_1.replace("* 100", "* 10"));
    assert_eq!(
        defense(folder.run_line("roster list --json --project other.ron")),
        2
    );
    assert_eq!(
        defense(folder.run_line("--project other.ron roster list --json")),
        2
    );
    let elsewhere = Folder::new();
    let roster = folder.path("data/units.ron");
    assert_eq!(
        defense(elsewhere.run(&[
            "roster",
            "list",
            "--json",
            "--roster",
            roster.to_str().unwrap()
        ])),
        20
    );
    let from_below = folder
        .command(&["duel", "Knight", "Archer"])
        .current_dir(folder.path("data"))
        .output()
        .unwrap();
    assert_eq!(from_below.stdout, b"Archer 3\n");
    folder.write("plain.ron", "(name: \"Knight\", hp: 1, def: 7, atk: 1)");
    assert_eq!(
        folder
            .run_line("roster list --json --roster plain.ron")
            .json(),
        json!([{"name": "Knight", "health": 1, "defense": 7, "offense": 1}])
    );
}

#[test]
fn flags_beat_the_project_and_its_fields_apply_to_an_older_version() {
    let folder = game();
    folder.run_line("balance --check").ok();
    folder
        .run_line("balance --check --band 10")
        .refused(&["Archer"]);
    folder.write("old.ron", UNITS.replace("damage: 40", "damage: 400"));
    assert_eq!(
        folder.run_line("balance --json --against old.ron").json()["flipped_count"],
        1
    );
}

#[test]
fn a_group_that_the_game_has_no_field_for_goes_into_the_project_which_keeps_its_comments() {
    let folder = game();
    folder
        .run_line("roster set Knight --group Veterans")
        .says(&["Wrote tiltyard.ron"]);
    folder.run_line("roster add Paladin --like Knight").ok();
    let paladin =
        "(group: \"Veterans\", target: (45, 100), locked: [\"health\"], beats: [\"Archer\"])";
    assert_eq!(
        folder.read("tiltyard.ron"),
        PROJECT_1.replace(
            "[\"Archer\"]),",
            &format!("[\"Archer\"], group: \"Veterans\"),\n        \"Paladin\": {paladin},")
        )
    );
    folder.run_line("roster remove Paladin").ok();
    folder.run_line("roster set Knight --group ''").ok();
    assert_eq!(
        [folder.read("tiltyard.ron"), folder.read("data/units.ron")],
        [PROJECT_1, UNITS]
    );
}

#[test]
fn with_no_project_one_is_made_for_such_a_group() {
    let folder = Folder::new();
    let table = "name,hp,atk,cost\nA,1,1,5\n";
    folder
        .write("data/t.csv", table)
        .run_line("roster set A --group G --roster data/t.csv")
        .ok();
    assert_eq!(folder.read("data/t.csv"), table);
    assert_eq!(
        folder.run_line("roster list --json").json()[0]["group"],
        "G"
    );
}

#[test]
fn a_field_in_the_roster_beats_the_projects() {
    let folder = game();
    folder.write("data/units.ron", UNITS.replace("tier: 2", "target: (1, 2)"));
    assert_eq!(
        folder.run_line("roster list --json").json()[0]["target"],
        json!([1.0, 2.0])
    );
}

#[test]
fn a_fault_in_the_project_names_its_place_and_its_cure() {
    let folder = game();
    let list = |old: &str, new: &str| {
        folder
            .write("tiltyard.ron", PROJECT_1.replace(old, new))
            .run_line("roster list")
    };
    list("fields:", "feilds:").refused(&["tiltyard.ron:5:5", "did you mean `fields`?"]);
    list("format: 1,", "format: 2, future: 1,").refused(&["upgrade"]);
    list("armor * 100", "2 * armr").refused(&["tiltyard.ron:5:75", "did you mean `armor`?"]);
    list("armor * 100", "100 / (tier - 1)").refused(&["for `Archer`, this divides by zero"]);
    list("\"units\", name", "\"unit\", name").refused(&["no list `unit`", "`units`"]);
    assert!(list("armor * 100", "armor").ok().contains("0.05"));
    list("band: 50", "band: 500").refused(&["0 to 100"]);
    list("format: 1,", "format: 1").refused(&["tiltyard.ron:3:14", "a comma is missing"]);
    let unknown = list("[\"Archer\"]", "[\"Archre\"]");
    unknown.ok();
    unknown.says(&["no warrior is named `Archre`", "did you mean `Archer`?"]);
}

#[test]
fn a_tiltyard_ron_with_no_format_is_an_ordinary_roster() {
    let folder = Folder::new();
    folder.write("tiltyard.ron", "[(name: \"A\", hp: 1, def: 1, atk: 1)]");
    assert_eq!(
        folder.run_line("roster list --json --roster .").json()[0]["name"],
        "A"
    );
    assert_eq!(folder.run_line("duel Rynos Unka-Tarkal").ok(), "Rynos 4\n");
}
