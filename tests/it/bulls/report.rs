//! `bulls report`.

use serde_json::json;

use super::*;

const SAVED: &str = include_str!("../../../crates/bulls/tests/data/saved-game-v1.json");

#[test]
fn a_recorded_match_is_reported_for_both_sides() {
    let folder = Folder::new();
    let played = bulls(
        &folder,
        "match casual:30 LEVEL2 --games 5 --seed 1 --record m.json --json",
    )
    .json();
    let report = bulls(&folder, "report m.json ./m.json --json").json();
    let [casual, level2] = [0, 1].map(|side| &report["players"][side]);
    assert_eq!([&casual["name"], &level2["name"]], ["CASUAL:30", "LEVEL2"]);
    assert_eq!(
        json!([casual["rounds_won"], level2["rounds_won"]]),
        played["rounds_won"]
    );
    assert_eq!([&casual["games"], &casual["rounds"]], [5, 155]);
    assert_eq!(casual["guesses"], level2["guesses"]);
    assert!(casual["slips"].as_u64() > Some(0));
    assert_eq!(level2["slips"], 0);
}

#[test]
fn a_folder_is_read_past_a_file_that_is_no_recording() {
    let folder = Folder::new();
    folder
        .write("games/one.json", SAVED)
        .write("games/other.json", "{}");
    let run = bulls(&folder, "report games");
    assert!(run.stderr.contains("other.json"), "{}", run.stderr);
    for line in [
        "1 game and 2 rounds. Dead heats decided 1 (50%)",
        "5 guesses, 1 slip, 2 hints",
        "1 with 1, 1 with 4; 0 not found",
        "median 4.0, the middle half 2.0 to 8.0",
    ] {
        assert!(run.stdout.contains(line), "{}", run.stdout);
    }
    assert!(
        bulls(&folder, "replay games/one.json")
            .stderr
            .contains("unfinished")
    );
}

#[test]
fn the_table_keeps_names_as_text_and_replaces_only_its_own_kind() {
    let folder = Folder::new();
    folder
        .write("one.json", SAVED)
        .write("mine.csv", "precious");
    assert!(
        bulls(&folder, "report one.json --csv mine.csv")
            .stderr
            .contains("--force")
    );
    assert_eq!(folder.read("mine.csv"), "precious");
    for _ in 0..2 {
        assert_eq!(
            bulls(&folder, "report one.json --csv out.csv").stderr,
            "Wrote the table to out.csv.\n"
        );
    }
    let table = folder.read("out.csv");
    assert!(table.contains("'=Ann,LEVEL2,"), "{table}");
    assert!(table.trim_end().ends_with(",0,2.0,4.0,8.0"), "{table}");
}

#[test]
fn a_skill_out_of_range_is_explained() {
    for name in ["CASUAL", "casual:101", "CASUAL:0.5"] {
        let run = bulls(&Folder::new(), &format!("match {name} LEVEL1"));
        assert!(run.stderr.contains("from 0 to 100"), "{}", run.stderr);
    }
}

fn comparison_of(first: &str, second: &str) -> serde_json::Value {
    let folder = Folder::new();
    bulls(
        &folder,
        &format!("match LEVEL2 LEVEL2 --rounds 3 --seed 1 --record a.json {first}"),
    )
    .ok();
    bulls(
        &folder,
        &format!("match LEVEL2 LEVEL2 --rounds 3 --seed 2 --record b.json {second}"),
    )
    .ok();
    let report = bulls(&folder, "report a.json b.json --json").json();
    let sentence = report["comparisons"][0].as_str().unwrap();
    assert!(
        bulls(&folder, "report a.json b.json")
            .ok()
            .contains(sentence)
    );
    report
}

#[test]
fn rule_sets_are_said_to_differ_only_if_they_do_and_enough_games_show_it() {
    let says = |first, second, words: &str| {
        let report = comparison_of(first, second);
        assert!(
            report["comparisons"][0].as_str().unwrap().contains(words),
            "{}",
            report["comparisons"]
        );
        report
    };
    let report = says(
        "--games 30",
        "--games 20 --digits 4 --repeats",
        "with more guesses a round",
    );
    let [usual, longer] = [0, 1].map(|place| &report["rule_sets"][place]);
    assert_eq!(
        json!([
            usual["games"],
            usual["rounds"],
            longer["rules"]["digits"],
            longer["rating"]
        ]),
        json!([30, 90, 4, null])
    );
    // No round of these players comes near either limit.
    says("--games 30", "--games 30 --turns 40", "play alike");
    says("--games 30", "--games 2 --digits 4", "too few games");
}

#[test]
fn a_table_can_have_a_row_for_each_guess() {
    let folder = Folder::new();
    folder.write("one.json", SAVED);
    for _ in 0..2 {
        bulls(&folder, "report one.json --csv g.csv --rows guess").ok();
    }
    let table = folder.read("g.csv");
    let rows: Vec<&str> = table.lines().collect();
    assert_eq!(rows.len(), 1 + 5);
    assert!(rows[0].contains("rounds,turns,at_limit,digits,repeats,dead_heat"));
    assert!(
        rows[1].contains(",'=Ann,LEVEL2,1,won,1,") && rows[1].contains(",720,"),
        "{table}"
    );
}
