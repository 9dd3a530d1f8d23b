//! Heroes against monsters: their lists, scores, levels, sieges and rebalancing.

use serde_json::{Value, json};

use crate::support::Folder;

const BOTH_LISTS: &str = r#"(
    // The player's side
    party: [
        (name: "Squire", hp: 30, armor: 1, damage: "1d6+1", aim: 0.8),
        (name: "Scout", hp: 22, armor: 0, damage: "2d4", aim: 0.9),
    ],
    foes: [
        (name: "Bat", hp: 6, armor: 0, damage: "1d3", aim: 0.6),
        (name: "Ghoul", hp: 20, armor: 1, damage: "1d6", aim: 0.7),
        (name: "Troll", hp: 40, armor: 1, damage: "2d6", aim: 0.5),
    ],
)
"#;

const PROJECT: &str = r#"(
    format: 1,
    roster: "game.ron",
    fields: (list: "foes"),
    heroes: (roster: "game.ron", fields: (list: "party")),
    rules: (damage: "chance(a.aim) ? max(1, a.offense - b.defense) : miss"),
    sieges: ["crypt.ron"],
)"#;

const CRYPT: &str = r#"(hero: "Squire", survival: (80, 90), monsters: [(name: "Bat", count: 2), (name: "Ghoul", count: 2)])"#;

fn game() -> Folder {
    let folder = Folder::new();
    folder
        .write("game.ron", BOTH_LISTS)
        .write("tiltyard.ron", PROJECT)
        .write("crypt.ron", CRYPT);
    folder
}

fn entry<'a>(list: &'a Value, name: &str) -> &'a Value {
    let mut entries = list.as_array().unwrap().iter();
    entries.find(|entry| entry["name"] == name).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_score_is_the_mean_over_the_other_side_and_only_heroes_have_a_band() {
    let folder = game();
    let points = |hero: &str, monster: &str| {
        let odds = &folder.run(&["duel", hero, monster, "--json"]).json()["odds"];
        (1.0 + number(&odds["first"]) - number(&odds["second"])) / 2.0
    };
    let warriors = &folder.run_line("balance --json --band 0").json()["warriors"];
    let squire = ["Bat", "Ghoul", "Troll"].map(|monster| points("Squire", monster));
    let troll = ["Squire", "Scout"].map(|hero| 1.0 - points(hero, "Troll"));
    assert!(
        (number(&entry(warriors, "Squire")["score"]) - squire.iter().sum::<f64>() / 3.0).abs()
            < 1e-6
    );
    assert!(
        (number(&entry(warriors, "Troll")["score"]) - troll.iter().sum::<f64>() / 2.0).abs() < 1e-6
    );
    assert_eq!(entry(warriors, "Bat")["in_band"], true);
    assert_eq!(entry(warriors, "Squire")["in_band"], false);

    folder.run_line("balance --csv m.csv --html r.html").ok();
    let matrix = folder.read("m.csv");
    assert!(
        matrix.starts_with("name,Bat,Ghoul,Troll") && matrix.lines().count() == 3,
        "{matrix}"
    );
    assert!(folder.read("r.html").contains("get through"));
}

#[test]
fn two_lists_of_one_file_are_each_saved_in_place() {
    let folder = game();
    let list = folder.run_line("roster list --json").json();
    assert_eq!(
        [&entry(&list, "Scout")["hero"], &entry(&list, "Bat")["hero"]],
        [&json!(true), &Value::Null]
    );
    folder.run_line("roster set Scout --offense 2d4+2").ok();
    folder.run_line("roster set Bat --health 7").ok();
    assert_eq!(
        folder.read("game.ron"),
        BOTH_LISTS.replace("2d4", "2d4+2").replace("hp: 6", "hp: 7")
    );
    folder.run_line("roster add Page --like Squire").ok();
    assert_eq!(
        entry(&folder.run_line("roster list --json").json(), "Page")["hero"],
        true
    );
    assert_eq!(folder.read("tiltyard.ron"), PROJECT);
}

#[test]
fn the_level_in_force_is_the_flags_the_sieges_the_projects_the_entrys_or_1() {
    let folder = Folder::new();
    let project = |level: &str| {
        format!(
            r#"(format: 1, roster: "m.csv", heroes: (roster: "h.csv", fields: (health: "hp + 10 * (level - 1)"), {level}))"#
        )
    };
    let health = || folder.run_line("roster list --json").json()[0]["health"].clone();
    let left = |flags: &str| {
        folder
            .run_line(&format!("siege s.ron --gauntlet --json {flags}"))
            .json()["health_left"]
            .clone()
    };
    folder
        .write("m.csv", "name,hp,def,atk\nRat,1,0,0\n")
        .write("h.csv", "name,hp,def,atk\nAda,5,0,1\n")
        .write("tiltyard.ron", project(""));
    assert_eq!(health(), 5);
    folder.write("h.csv", "name,hp,def,atk,level\nAda,5,0,1,2\n");
    assert_eq!(health(), 15);
    folder.write("tiltyard.ron", project("level: 3"));
    assert_eq!(health(), 25);
    folder.write(
        "s.ron",
        r#"(hero: "Ada", level: 4, monsters: [(name: "Rat")])"#,
    );
    assert_eq!([left(""), left("--level 5")], [35, 45]);

    folder.run_line("roster set Ada --field hp=6").ok();
    assert_eq!(folder.read("h.csv"), "name,hp,def,atk,level\nAda,6,0,1,2\n");
}

#[test]
fn members_of_the_roster_are_heroes_by_name() {
    let folder = Folder::new();
    let project =
        |names: &str| format!(r#"(format: 1, roster: "r.csv", heroes: (names: [{names}]))"#);
    folder
        .write(
            "r.csv",
            "name,hp,def,atk\nRat,2,0,1\nAda,9,0,2\nBo,9,0,2\nOx,90,0,3\n",
        )
        .write("tiltyard.ron", project("\"Ada\", \"Bo\""));
    let balance = folder.run_line("balance --json").json();
    let scores =
        ["Ada", "Rat", "Ox"].map(|name| number(&entry(&balance["warriors"], name)["score"]));
    assert_eq!(
        (scores, &balance["passed"]),
        ([0.5, 0.0, 1.0], &json!(true))
    );
    folder.run_line("roster remove Bo").ok();
    assert_eq!(folder.read("tiltyard.ron"), project("\"Ada\""));
    folder
        .write("tiltyard.ron", project("\"Adda\""))
        .run_line("balance --check")
        .refused(&["did you mean `Ada`?"]);
}

#[test]
fn a_missed_survival_fails_the_check_and_rebalancing_meets_it() {
    let folder = game();
    folder
        .run_line("balance --check")
        .refused(&["of runs get through crypt, and the goal is 80–90%"]);
    let before = folder.run_line("balance --json").json();
    assert_eq!(before["findings"][0]["kind"], "too_hard");
    assert_eq!(
        before["sieges"][0]["survival"],
        folder.run_line("siege crypt.ron --gauntlet --json").json()["survival"]
    );

    assert_eq!(
        folder.run_line("rebalance --write --json").json()["passes"],
        true
    );
    folder.run_line("balance --check").ok();
    folder.run_line("siege crypt.ron --check --seed 77").ok();

    let diff = folder
        .write("old/game.ron", BOTH_LISTS)
        .run_line("diff old/game.ron --json")
        .json();
    assert_eq!(diff["sieges"][0]["before"], before["sieges"][0]["survival"]);
    assert!(number(&diff["sieges"][0]["survival"]) >= 0.8);
}

#[test]
fn a_number_with_a_step_is_one_more_that_rebalancing_may_change() {
    let folder = game();
    let locks = "--lock *:health --lock *:defense --lock *:offense";
    assert_eq!(
        folder.run_line(&format!("rebalance --json {locks}")).json()["changes"],
        json!([])
    );
    let answer = folder
        .run_line(&format!("rebalance --json --write --step aim=0.05 {locks}"))
        .json();
    assert_eq!(answer["passes"], true);
    for change in answer["changes"].as_array().unwrap() {
        let steps = number(&change["to"]) / 0.05;
        assert!(
            change["field"] == "aim" && (steps - steps.round()).abs() < 1e-9 && steps <= 20.0,
            "{change}"
        );
    }
    folder.run_line("balance --check").ok();
    folder
        .run_line("rebalance --step aimm=0.05")
        .refused(&["did you mean `aim`?"]);
}

#[test]
fn notes_lead_with_the_sieges_and_use_the_games_own_words() {
    let folder = game();
    folder
        .write("old/game.ron", BOTH_LISTS)
        .run_line("roster set Squire --offense 1d6+3")
        .ok();
    let run = folder.run_line("diff old/game.ron");
    assert!(
        run.ok()
            .starts_with("How often the heroes get through\n  crypt: "),
        "{}",
        run.ok()
    );
    assert!(run.ok().contains("Squire: damage 1d6+1 → 1d6+3"));
}

#[test]
fn a_goal_that_cannot_be_checked_stops_the_check() {
    let folder = game();
    folder
        .write("crypt.ron", CRYPT.replace("Ghoul", "Goul"))
        .run_line("balance --check")
        .refused(&["crypt.ron:1:", "did you mean `Ghoul`?"]);
    folder
        .write("tiltyard.ron", PROJECT.replace("crypt.ron", "vault.ron"))
        .run_line("rebalance")
        .refused(&["vault.ron"]);
}

#[test]
fn the_example_dungeon_reads_without_a_warning_and_has_one_floor_to_fix() {
    let folder = Folder::new();
    folder.run_line("init").ok();
    let run = folder.run_line("balance --json --project assets/examples/cinderdeep/tiltyard.ron");
    assert_eq!(run.stderr, "");
    let answer = run.json();
    assert_eq!(answer["sieges"].as_array().unwrap().len(), 3);
    assert_eq!(entry_of_goal(&answer, "survival")["misses"], 1);
}

fn entry_of_goal<'a>(answer: &'a Value, goal: &str) -> &'a Value {
    let mut goals = answer["goals"].as_array().unwrap().iter();
    goals.find(|entry| entry["goal"] == goal).unwrap()
}
