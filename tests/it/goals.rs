//! Goals in the project, in the roster and as flags, and the report.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::balance::column;
use crate::support::Folder;

const UNITS: &str = r#"[
    (name: "Wall", health: 100, defense: 20, offense: 22, level: 1),
    (name: "Troll", health: 400, defense: 0, offense: 22, level: 1),
    (name: "Blade", health: 130, defense: 5, offense: 45, level: 1),
    (name: "King", health: 150, defense: 10, offense: 30, level: 2),
]
"#;

fn game(units: &str, project: &str) -> Folder {
    let folder = Folder::new();
    folder.write("units.ron", units);
    folder.write(
        "tiltyard.ron",
        format!("(format: 1, roster: \"units.ron\", {project})"),
    );
    folder
}

fn has_finding(folder: &Folder, line: &str, kind: &str) -> bool {
    let kinds = column(
        &folder.run_line(&format!("balance --json {line}")).json()["findings"],
        "kind",
    );
    kinds.as_array().unwrap().contains(&kind.into())
}

#[test]
fn each_goal_has_its_finding_and_fails_the_check() {
    for (project, kind, failure) in [
        (
            "goals: (band: 50), warriors: {\"Wall\": (beats: [\"Blade\"])}",
            "broken_counter",
            "Wall does not beat Blade",
        ),
        (
            "goals: (band: 50, seconds: (5, 20))",
            "fight_length",
            "not take 5 to 20 s",
        ),
        (
            "goals: (band: 50, ladder: \"level\")",
            "upset",
            "King does not beat",
        ),
    ] {
        let folder = game(UNITS, project);
        assert!(has_finding(&folder, "", kind), "{kind}");
        folder.run_line("balance --check").refused(&[failure]);
        let is_excused = folder.run_line("balance --check --slack 100").code == Some(0);
        assert_eq!(is_excused, kind != "broken_counter");
    }
}

#[test]
fn a_level_is_offered_as_a_ladder_which_groups_the_ungrouped() {
    let folder = game(UNITS, "");
    assert!(
        folder
            .run_line("balance")
            .ok()
            .contains("put `goals: (ladder: \"level\")` in tiltyard.ron")
    );
    assert!(!has_finding(&folder, "--ladder level", "unused_ladder"));
    let warriors = &folder.run_line("balance --json --ladder level").json()["warriors"];
    assert_eq!(column(warriors, "score"), json!([0.5, 0.5, 0.5, null]));
    assert_eq!(warriors[3]["group"], "Level 2");
    let proposal = folder
        .run_line("rebalance --json --ladder level --group 2 --step offense=5")
        .json();
    assert_eq!(proposal["passes"], true);
    for change in proposal["changes"].as_array().unwrap() {
        assert!(
            change["name"] == "King"
                && (change["stat"] != "offense" || change["to"].as_u64().unwrap() % 5 == 0)
        );
    }
    folder
        .run_line("rebalance --ladder level --group \"Levl 2\"")
        .refused(&["did you mean `Level 2`?"]);

    let tiers = game(
        &UNITS
            .replace("level: 1", "tier: Common")
            .replace("150", "950")
            .replace("level: 2", "tier: Boss"),
        "",
    );
    assert!(
        tiers
            .run_line("balance")
            .ok()
            .contains(r#"ladder: "tier == \"Boss\" ? 2 : 1""#)
    );
}

#[test]
fn the_margin_counts_the_health_that_is_left() {
    let folder = game(
        "[(name: \"A\", hp: 100, def: 0, atk: 10), (name: \"B\", hp: 40, def: 0, atk: 5)]",
        "goals: (score: Margin, band: 40)",
    );
    let report = folder.run_line("balance --json --check").json();
    assert!((report["warriors"][0]["score"].as_f64().unwrap() - 0.9).abs() < 1e-9);
}

#[test]
fn bad_goals_are_refused_at_their_place() {
    for (goals, phrases) in [
        (
            "score: Margn",
            ["tiltyard.ron:1:", "did you mean `Margin`?"],
        ),
        (
            "seconds: (20, 5)",
            ["is not a range of seconds", "seconds: (5, 20)"],
        ),
        (
            "ladder: \"levl\"",
            ["tiltyard.ron:1:", "did you mean `level`?"],
        ),
        ("ladder: \"name\"", ["the name of Wall", "not a number"]),
        ("ladder: [\"A\", \"A\"]", ["repeated", "one rung"]),
        (
            "steps: {\"helth\": 10}",
            ["not a known key", "did you mean `health`?"],
        ),
        ("steps: {\"health\": 0}", ["step `0`", "from 1 to"]),
    ] {
        game(UNITS, &format!("goals: ({goals})"))
            .run_line("balance")
            .refused(&phrases);
    }
    let run = game(UNITS, "goals: (ladder: [\"Low\"])").run_line("balance");
    run.ok();
    run.says(&["no group is named `Low`"]);
}

#[test]
fn beats_is_read_from_any_format_and_left_to_the_game_where_it_holds_something_else() {
    for (name, text, beats) in [
        (
            "u.ron",
            "[(name: \"A\", hp: 9, def: 0, atk: 1, beats: Some([B])), (name: \"B\", hp: 10, def: 0, atk: 1)]",
            true,
        ),
        (
            "u.json",
            r#"[{"name": "A", "hp": 9, "def": 0, "atk": 1, "beats": ["B"]}, {"name": "B", "hp": 10, "def": 0, "atk": 1}]"#,
            true,
        ),
        (
            "u.csv",
            "name,hp,def,atk,beats\nA,9,0,1,\"B, A\"\nB,10,0,1,\n",
            true,
        ),
        (
            "u.csv",
            "name,hp,def,atk,kind,beats\nA,9,0,1,Rock,Paper\nB,10,0,1,Paper,Rock\n",
            false,
        ),
        (
            "u.csv",
            "name,hp,def,atk,beats\nA,9,0,1,4\nB,10,0,1,3\n",
            false,
        ),
        (
            "u.ron",
            "[(name: \"A\", hp: 9, def: 0, atk: 1, beats: 4), (name: \"B\", hp: 10, def: 0, atk: 1, beast: true)]",
            false,
        ),
    ] {
        let folder = Folder::new();
        folder.write(name, text);
        assert_eq!(
            has_finding(&folder, &format!("--roster {name}"), "broken_counter"),
            beats,
            "{text}"
        );
        assert_eq!(
            folder.run_line(&format!("balance --roster {name}")).stderr,
            ""
        );
        let export = folder.run_line(&format!("roster export --roster {name}"));
        assert!(!export.ok().contains("beats"));
        export.says(&["`beats`"]);
        folder
            .run_line(&format!(
                "roster export --all-fields -o all.csv --roster {name}"
            ))
            .ok();
        assert_eq!(
            has_finding(&folder, "--roster all.csv", "broken_counter"),
            beats
        );
    }
    let slip = game(&UNITS.replace("level: 2", "beats: [\"Trol\"]"), "");
    slip.run_line("balance")
        .says(&["units.ron:5:", "did you mean `Troll`?"]);
    let bare = game(&UNITS.replace("level: 2", "beats: \"Troll\""), "");
    bare.run_line("balance").says(&["write [\"Troll\"]"]);
}

#[test]
fn a_long_fight_is_not_mended_by_a_stalemate() {
    let folder = Folder::new();
    folder.write(
        "u.csv",
        "name,hp,def,atk\nA,60,10,11\nB,60,10,10\nC,30,0,20\nD,35,0,25\nE,45,1,22\n",
    );
    let line = "--roster u.csv --band 50 --seconds 1-10";
    assert_eq!(
        folder
            .run_line(&format!("rebalance --write --json {line}"))
            .json()["passes"],
        true
    );
    assert!(!has_finding(&folder, line, "stalemates"));
}

#[test]
fn passes_agrees_with_the_check_after_writing() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut verdicts = Vec::new();
    for goals in [
        "",
        "score: Margin",
        "seconds: (6, 9)",
        "seconds: (1, 1)",
        "ladder: \"level\"",
        "max_draws: 0, band: 0",
        "steps: {\"health\": 50}",
    ] {
        let unit = |index: u32| {
            let [health, defense, offense] =
                [150..250, 5..15, 30..45].map(|range| random.random_range::<u32, _>(range));
            format!(
                "(name: \"W{index}\", health: {health}, defense: {defense}, offense: {offense}, level: {}),\n",
                index % 2
            )
        };
        let folder = game(
            &format!("[{}]", (0..6).map(unit).collect::<String>()),
            &format!("goals: ({goals})"),
        );
        let passes = folder.run_line("rebalance --write --json").json()["passes"] == true;
        assert_eq!(
            passes,
            folder.run_line("balance --check").code == Some(0),
            "{goals}"
        );
        verdicts.push(passes);
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

#[test]
fn the_report_stands_alone_keeps_names_as_text_and_replaces_only_a_report() {
    let folder = game(
        &UNITS.replace("King", "<script>\\\"x\\\"</script>&"),
        "goals: (ladder: \"level\")",
    );
    for _ in 0..2 {
        folder.run_line("balance --html report.html").ok();
    }
    let page = folder.read("report.html");
    assert!(
        page.contains("&lt;script&gt;&quot;x&quot;&lt;/script&gt;&amp;")
            && page.contains("a.offense - b.defense")
    );
    assert!(
        page.contains("Upset: ")
            && page.contains("<table class=\"matrix\">")
            && page.contains("Score by health")
    );
    for outside in ["<script", "src=", "href=", "url(", "http"] {
        assert!(!page.contains(outside), "{outside}");
    }
    folder.write("index.html", "<html>mine</html>");
    folder
        .run_line("balance --html index.html")
        .refused(&["--force"]);
    assert_eq!(folder.read("index.html"), "<html>mine</html>");
    folder.run_line("balance --html index.html --force").ok();
    folder
        .run_line("balance --html units.ron --force")
        .refused(&[".html"]);
}

#[test]
fn a_ladder_that_misspells_a_tier_is_doubted() {
    let folder = Folder::new();
    folder.write(
        "t.csv",
        "name,hp,def,atk,tier\nA,9,0,3,Elite\nB,20,0,3,Common\n",
    );
    let run = folder.run_line(r#"balance --roster t.csv --ladder 'tier == "elite" ? 2 : 1'"#);
    run.says(&[r#"A has "Elite", which is not equal to "elite""#]);
}
