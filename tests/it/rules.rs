//! The designer's own rules, on the command line.

use serde_json::{Value, json};

use crate::support::Folder;

const SWARM: &str = "[(name: \"Wasp\", hp: 30, defense: 0, attack: 5, attack_speed: 3.0, cost: 10),
(name: \"Ox\", hp: 30, defense: 0, attack: 6, attack_speed: 1.0, cost: 90)]";

fn with_rules(name: &str, roster: &str, rules: &str) -> Folder {
    let folder = Folder::new();
    let project = format!("(format: 1, roster: {name:?},\nrules: ({rules}))");
    folder.write(name, roster).write("tiltyard.ron", project);
    folder
}

fn kinds(review: &Value) -> Vec<&str> {
    let findings = review["findings"].as_array().unwrap();
    findings
        .iter()
        .map(|finding| finding["kind"].as_str().unwrap())
        .collect()
}

#[test]
fn the_published_duels_pass_with_the_default_rule_spelt_out() {
    for damage in ["a.offense - b.defense", "Math.max(0, a.atk - b.def)"] {
        let folder = Folder::new();
        folder.write(
            "tiltyard.ron",
            format!("(format: 1, rules: (damage: {damage:?}, interval: \"1\", time_limit: 1000))"),
        );
        let rows = include_str!("../data/duels.tsv").lines().skip(1);
        let rows: Vec<Vec<&str>> = rows.map(|row| row.split('\t').collect()).collect();
        assert_eq!(rows.len(), 34);
        for row in rows {
            assert_eq!(folder.run(&["duel", row[0], row[1]]).ok().trim(), row[2]);
        }
    }
}

#[test]
fn every_command_that_fights_follows_the_attack_speed() {
    let folder = with_rules("a.ron", SWARM, "interval: \"1 / a.attack_speed\"");
    assert_eq!(folder.run_line("duel Wasp Ox").ok(), "Ox 2\n");
    let breakpoints = folder.run_line("breakpoints Ox Wasp --json").json();
    assert_eq!(
        breakpoints,
        json!({"already_wins": false, "health": 76, "defense": 4, "offense": 30})
    );
    let run = folder.run_line("balance --json --csv matrix.csv");
    assert_eq!(
        (run.json()["warriors"][0]["score"].as_f64(), &*run.stderr),
        (Some(1.0), "Wrote the matrix to matrix.csv.\n")
    );
    assert!(!kinds(&run.json()).contains(&"dominated"));
    assert_eq!(
        folder.read("matrix.csv"),
        "name,Wasp,Ox\nWasp,,W 2\nOx,L 2,\n"
    );
    assert_eq!(
        folder.run_line("rebalance --json").json()["scores"][0]["before"],
        1.0
    );
    folder.write("old.ron", SWARM.replace("3.0", "1.0"));
    assert_eq!(
        folder.run_line("balance --against old.ron --json").json()["flipped_count"],
        1
    );
}

#[test]
fn an_ignored_speed_is_named_once_with_its_rule() {
    let folder = Folder::new();
    let run = folder
        .write("a.ron", SWARM)
        .run_line("balance --roster a.ron");
    run.says(&[
        "the rules ignore `attack_speed`",
        "rules: (interval: \"1 / a.attack_speed\")",
    ]);
    assert_eq!(run.stderr.matches("warning").count(), 1);
    assert!(
        run.ok().contains("Outclassed in its stats: Wasp")
            && !run.ok().contains("Never worth picking")
    );
    assert_eq!(
        with_rules("a.ron", SWARM, "interval: 1")
            .run_line("duel Wasp Ox")
            .stderr,
        ""
    );
    for (column, values, rule) in [
        ("Attack Speed", ["150", "80"], "100 / a.attack_speed"),
        ("cooldown", ["1500", "800"], "a.cooldown / 1000"),
        ("reload", ["0", "30"], "(a.reload || 1)"),
        (
            "attack_delay",
            ["5", "1500"],
            "clamp(a.attack_delay / 1000, 0.01, 1000)",
        ),
        ("fireRate", ["0", ""], "1 / max((a.fireRate ?? 1), 0.01)"),
    ] {
        let table = format!(
            "name,hp,def,atk,{column}\nA,9,0,1,{}\nB,9,0,1,{}\n",
            values[0], values[1]
        );
        with_rules("a.csv", &table, "")
            .run_line("duel A B")
            .says(&[rule]);
        with_rules("a.csv", &table, &format!("interval: {rule:?}"))
            .run_line("balance")
            .ok();
    }
}

#[test]
fn a_rule_reads_any_field_of_any_format_and_follows_the_stat_read_from_it() {
    let rules =
        "damage: \"a.stats.power * (b.kind == 'Horse' ? 2 : 1) + a.bonus[1] + mean(a.dice ?? 0)\"";
    for (name, roster) in [
        (
            "a.ron",
            "{\"A\": (kind: Foot, bonus: [0, 1, 9], dice: Some(\"1d2\"), stats: (hp: 99, power: 5)), \"B\": (kind: Horse, bonus: [0, 0, 9], dice: None, stats: (hp: 50, power: 1))}",
        ),
        (
            "a.json",
            r#"{"A": {"kind": "Foot", "bonus": [0, 1, 9], "dice": "1d2", "stats": {"hp": 99, "power": 5}}, "B": {"kind": "Horse", "bonus": [0, 0, 9], "stats": {"hp": 50, "power": 1}}}"#,
        ),
        (
            "a.toml",
            "[A]\nkind = \"Foot\"\nbonus = [0, 1, 9]\ndice = \"1d2\"\nstats = { hp = 99, power = 5 }\n[B]\nkind = \"Horse\"\nbonus = [0, 0, 9]\nstats = { hp = 50, power = 1 }\n",
        ),
        (
            "a.csv",
            "Name,Kind,Bonus 1,Dice,HP,stats.power\nA,Foot,1,1d2,99,5\nB,Horse,0,,50,1\n",
        ),
    ] {
        let folder = with_rules(name, roster, rules);
        assert_eq!(folder.run_line("duel A B").ok(), "B 4\n", "{name}");
        assert_eq!(
            folder.run_line("breakpoints B A --json").json()["offense"],
            33,
            "{name}"
        );
    }
}

#[test]
fn a_bad_rule_is_refused_with_its_place_and_cure() {
    for (rules, phrases) in [
        (
            "damage: \"a.offense -\"",
            ["tiltyard.ron:2:29", "put a number or a field here"],
        ),
        (
            "damage: \"2 * a.atack_speed\"",
            ["tiltyard.ron:2:22", "did you mean `a.attack_speed`?"],
        ),
        (
            "damage: \"a.offense / b.defense\"",
            ["tiltyard.ron:2:30", "divides by zero when"],
        ),
        (
            "interval: \"a.cost * 20\"",
            ["tiltyard.ron:2:20", "1800 seconds between the blows of Ox"],
        ),
        (
            "interval: 0",
            ["tiltyard.ron:2:19", "keep it from 0.01 to 1000"],
        ),
        ("time_limit: 10001", ["tiltyard.ron:2:21", "1 to 10000"]),
    ] {
        let folder = with_rules("a.ron", SWARM, rules);
        for command in [
            "duel Wasp Ox",
            "breakpoints Wasp Ox",
            "balance",
            "rebalance",
        ] {
            folder.run_line(command).refused(&phrases);
        }
    }
    let folder = with_rules("a.ron", SWARM, "damage: \"a.cost\"");
    folder
        .run(&["duel", "Wasp", "Guest 9 1 1"])
        .refused(&["Guest has no field `cost`", "(a.cost ?? 1)"]);
}

#[test]
fn a_percentage_is_a_share_and_a_label_is_its_text() {
    let table = "name,hp,def,atk,Crit %,group\nA,99,0,10,50%,01\nB,60,0,1,0%,01\n";
    let folder = with_rules(
        "a.csv",
        table,
        "damage: \"a.atk * (1 + a.crit) * (a.group == '01' ? 2 : 1)\"",
    );
    assert_eq!(folder.run_line("duel A B").ok(), "B 2\n");
}

#[test]
fn an_older_roster_that_cannot_follow_the_rules_is_named() {
    let folder = with_rules("a.ron", SWARM, "damage: \"a.cost\"");
    folder.write("old.ron", SWARM.replace("cost", "price"));
    folder
        .run_line("balance --against old.ron")
        .refused(&["in the older roster old.ron, no warrior has a field `cost`"]);
}

#[test]
fn nobody_is_outclassed_by_a_warrior_that_it_beats() {
    let table = "name,hp,def,atk\nA,110,0,40\nB,110,0,20\nC,100,0,30\nD,90,0,10\n";
    let folder = with_rules(
        "a.csv",
        table,
        "damage: \"a.offense\", interval: \"a.offense / 10\"",
    );
    assert_eq!(folder.run_line("duel D A").ok(), "A 11\n");
    assert!(
        !folder
            .run_line("balance")
            .ok()
            .contains("Never worth picking: D")
    );
}

#[test]
fn rebalancing_leaves_alone_a_stat_that_another_is_worked_out_from() {
    let folder = Folder::new();
    folder.write("a.csv", "name,hp,atk\nA,100,20\nB,120,15\nC,90,25\n");
    folder.write(
        "tiltyard.ron",
        "(format: 1, roster: \"a.csv\", fields: (defense: \"atk / 2\"))",
    );
    let proposal = folder
        .run_line("rebalance --write --json --max-change 300")
        .json();
    let review = folder.run_line("balance --json").json();
    assert!(!proposal["changes"].as_array().unwrap().is_empty());
    for place in 0..3 {
        assert_eq!(
            proposal["scores"][place]["after"],
            review["warriors"][place]["score"]
        );
    }
}

#[test]
fn text_that_just_misses_a_test_is_warned_of() {
    let table = |second: &str| format!("name,hp,def,atk,kind\nA,9,0,1,Horse\nB,9,0,1,{second}\n");
    let run = |second: &str, tested: &str| {
        let rules = format!("damage: \"b.kind == '{tested}' ? 2 : 1\"");
        with_rules("a.csv", &table(second), &rules).run_line("duel A B")
    };
    run("horse.", "Horse")
        .says(&["tiltyard.ron:2:28: B has \"horse.\", which is not equal to \"Horse\""]);
    run("Foot", "Hrose").says(&["A has \"Horse\", which is not equal to \"Hrose\""]);
    assert_eq!(run("House", "Horse").stderr, "");
}
