//! Files that could give a false answer get the true one, or a refusal.

use serde_json::{Value, json};

use crate::support::{Folder, Run};

fn list(name: &str, text: &str) -> Run {
    Folder::new()
        .write(name, text)
        .run(&["roster", "list", "--json", "--roster", name])
}

#[track_caller]
fn column(name: &str, text: &str, key: &str) -> Value {
    let warriors = list(name, text).json();
    warriors
        .as_array()
        .unwrap()
        .iter()
        .map(|warrior| warrior[key].clone())
        .collect()
}

#[test]
fn three_decimals_are_decimals_unless_the_table_says_otherwise() {
    let folder = Folder::new();
    folder.write("a.csv", "name,hp,atk,weight\nImp,\"1,200\",3,1.125\n");
    let exported = folder.run_line("roster export --all-fields --roster a.csv");
    assert!(
        exported.ok().ends_with("Imp,1200,0,3,defense,1.125\n"),
        "{exported:?}"
    );
    folder.write("b.csv", "name;hp;atk;weight\nImp;1.200;3;1,125\n");
    let imported = folder.run_line("roster import b.csv --all-fields");
    assert!(imported.ok().contains("health: 1200") && imported.ok().contains("weight: 1.125"));
    list("a.tsv", "name\thp\tatk\nImp\t1.000\t3\n").refused(&["row 2", "could be a decimal"]);
}

#[test]
fn a_maximum_beats_a_current_health_in_every_format() {
    for (name, text) in [
        (
            "a.ron",
            "[(name: \"Imp\", health: 9, max_health: 50, defense: 0, offense: 3)]",
        ),
        (
            "a.ron",
            "Game(units: [(name: \"Imp\", health: 9, max_health: 50, defense: 0, offense: 3)])",
        ),
        ("a.csv", "Name,HP,Maximum HP,Attack\nImp,9,50,3\n"),
    ] {
        assert_eq!(column(name, text, "health"), json!([50]), "{text}");
    }
}

#[test]
fn a_row_that_is_commented_out_is_no_warrior() {
    let table =
        "name,hp,atk\n#1 Fan,5,3\n#OldBoss,900,80\n// later, maybe,,,\nOrc,6,4\nTotal,11,7\n";
    assert_eq!(column("a.csv", table, "name"), json!(["#1 Fan", "Orc"]));
    assert_eq!(
        column("a.csv", "id,name,hp,atk\n1,Imp,5,3\n#2,Orc,6,4\n", "name"),
        json!(["Imp"])
    );
    assert_eq!(
        column("a.csv", "tag,name,hp,atk\n#a,Imp,5,3\n#b,Orc,6,4\n", "name"),
        json!(["Imp", "Orc"])
    );
    let earlier_export = "name,health,defense,offense\n#Tag,5,0,3\nOrc,6,0,4\n";
    assert_eq!(
        column("a.csv", earlier_export, "name"),
        json!(["#Tag", "Orc"])
    );

    let folder = Folder::new();
    let exported = folder
        .write("a.csv", earlier_export)
        .run_line("roster export --roster a.csv");
    let reheaded = exported.ok().replace("health", "hp");
    assert_eq!(column("a.csv", &reheaded, "name"), json!(["#Tag", "Orc"]));
}

#[test]
fn a_remark_that_changes_a_number_is_refused_until_it_is_settled() {
    for remark in ["3 (x4)", "3 (+2 fire)", "3 (2 hits)"] {
        let table = format!("name,hp,atk\nImp,5,{remark}\n");
        list("a.csv", &table).refused(&["row 2", "remark that changes its number"]);
        let json = format!(r#"[{{"name":"Imp","hp":5,"atk":"{remark}"}}]"#);
        list("a.json", &json).refused(&["remark that changes its number"]);
        let folder = Folder::new();
        let imported = folder
            .write("a.csv", table)
            .run_line("roster import a.csv --part offense=1");
        assert!(imported.ok().contains("offense: 3"));
    }
    let explained = "name,hp,def,atk\nImp,7 (2d4+2),12 (15 with a ward),3 (claws)\n";
    assert_eq!(column("a.csv", explained, "health"), json!([7]));
}

#[test]
fn rows_of_errors_or_formulas_and_swallowed_rows_are_refused() {
    list("a.csv", "name,hp,atk\nImp,5,3\nOrc,#REF!,#N/A\n")
        .refused(&["row 3", "spreadsheet error `#REF!`"]);
    list("a.csv", "name,hp,atk\nImp,5,3\nOrc,=B2*2,=C2*2\n").refused(&["row 3", "with no result"]);
    list(
        "a.csv",
        "name,hp,atk,note\nImp,5,3,\"big\nOrc,6,4,6 feet\"\n",
    )
    .refused(&["stray quote"]);
}

#[test]
fn sound_files_are_not_refused() {
    let fields: String = (0..600).map(|index| format!("\"f{index}\": 1, ")).collect();
    for (name, text) in [
        (
            "a.json",
            "/* art/*.png */ [{\"name\": \"Imp\", \"hp\": 5, \"atk\": 3}] /* and/*more */",
        ),
        (
            "a.ron",
            "[(name: \"Imp\", hp: 5, atk: 3, keys: b'a'..=b'z', more: 0..b'\\'')]",
        ),
        ("a.csv", "sep=|\nname|hp|atk\nImp|5|3\n"),
        (
            "a.json",
            &format!("[{{{fields}\"name\": \"Imp\", \"hp\": 5, \"atk\": 3}}]"),
        ),
    ] {
        assert_eq!(column(name, text, "health"), json!([5]), "{name}");
    }
}

#[test]
fn a_table_far_past_the_limit_is_refused_before_its_rows_are_read() {
    let table = format!("name,hp,atk\n{}", "a,bad,1\n".repeat(250_001));
    let run = list("a.csv", &table);
    run.refused(&["more than 250,000 rows"]);
    assert_eq!(run.stderr.matches("error:").count(), 1);
}

#[test]
fn a_key_for_each_warrior_is_carried_as_ron_and_refused_as_a_table() {
    let warriors: Vec<Value> = (0..9_000)
        .map(|index| json!({"name": format!("w{index}"), "hp": 5, "atk": 3, format!("key{index}"): index}))
        .collect();
    let folder = Folder::new();
    folder.write("a.json", Value::from(warriors).to_string());
    let imported = folder.run_line("roster import a.json --all-fields");
    assert!(imported.ok().ends_with("key8999: 8999),\n]\n"));
    folder
        .run_line("roster export --all-fields --roster a.json")
        .refused(&["9,000 fields", "64 MiB"]);
}

#[test]
fn a_breakpoint_follows_the_stats_that_are_made_of_it() {
    let folder = Folder::new();
    let project = "(format: 1, roster: \"a.csv\", fields: (defense: \"floor(hp / 10)\"))";
    folder
        .write("a.csv", "name,hp,atk\nImp,20,12\nOrc,60,9\n")
        .write("tiltyard.ron", project);
    let least = folder.run_line("breakpoints Imp Orc --json").json()["health"]
        .as_u64()
        .unwrap();
    for (health, defeated) in [(least - 1, false), (least, true)] {
        folder
            .run_line(&format!("roster set Imp --health {health}"))
            .ok();
        let duel = folder.run_line("duel Imp Orc --json").json();
        assert_eq!(duel["defeated"] == "Orc", defeated, "{health}");
    }
}

#[test]
fn a_gauntlet_finds_the_least_health_where_more_can_hurt() {
    let folder = Folder::new();
    let project = "(format: 1, roster: \"a.csv\", rules: (damage: \"b.health > 100 ? b.health : a.offense\"))";
    folder
        .write("a.csv", "name,hp,atk\nAda,10,10\n")
        .write("tiltyard.ron", project)
        .write(
            "s.ron",
            "(hero: \"Ada\", monsters: [(health: 30, offense: 20)])",
        );
    assert_eq!(
        folder.run_line("siege s.ron --gauntlet --json").json()["least"]["health"],
        61
    );
}

#[test]
fn no_gauntlet_is_fought_against_a_stat_that_was_not_read() {
    let folder = Folder::new();
    for stat in [
        "offense: 1500000",
        "offense: \"2d\"",
        "ofense: 9",
        "damage: 9",
        "defense: -1000001",
    ] {
        folder.write(
            "s.ron",
            format!("(hero: \"Rynos\", monsters: [(health: 60, {stat})])"),
        );
        assert_eq!(folder.run_line("siege s.ron").ok(), "2\n");
        for flag in ["--gauntlet", "--heroes"] {
            folder
                .run_line(&format!("siege s.ron {flag}"))
                .refused(&["error: s.ron:1:"]);
        }
    }
    folder.write(
        "s.ron",
        "(attack_power: 1, monsters: [(health: 1, cuont: 5)])",
    );
    folder
        .run_line("siege s.ron")
        .refused(&["did you mean `count`"]);
}

#[test]
fn no_check_passes_and_nothing_is_rebalanced_while_a_goal_or_a_speed_is_overlooked() {
    let pair = |first: &str, second: &str| {
        format!(
            "[(name: \"Imp\", health: 50, defense: 0, offense: 5, {first}), (name: \"Orc\", health: 40, defense: 0, offense: 5, {second})]"
        )
    };
    let project = |rest: &str| format!("(format: 1, roster: \"a.ron\", goals: (band: 50), {rest})");
    for (roster, unsettled, settled, phrase) in [
        (
            pair("attack_speed: 1", "attack_speed: 2"),
            "",
            "rules: (interval: \"1\")",
            "ignore `attack_speed`",
        ),
        (
            pair("tagret: (1, 2)", ""),
            "",
            "fields: (target: \"\")",
            "did you mean `target`",
        ),
        (
            pair("", ""),
            "warriors: {\"Ork\": (target: (1, 2))}",
            "warriors: {\"Ork\": (color: \"#fff\")}",
            "did you mean `Orc`",
        ),
        (
            pair("", ""),
            "warriors: {\"Imp\": (beats: [\"Ork\"])}",
            "warriors: {\"Imp\": (beats: [\"Orc\"])}",
            "no warrior has that name",
        ),
    ] {
        let folder = Folder::new();
        folder
            .write("a.ron", &roster)
            .write("tiltyard.ron", project(unsettled));
        folder.run_line("balance --check").refused(&[phrase]);
        folder
            .run_line("rebalance --write")
            .refused(&[phrase, "nothing was rebalanced"]);
        assert_eq!(folder.run_line("balance --json").json()["passed"], false);
        folder.write("tiltyard.ron", project(settled));
        folder.run_line("balance --check").ok();
        folder.run_line("rebalance").ok();
    }
}
