//! `tiltyard duel`, `first_defeated`, and what all commands share.

use std::process::Stdio;

use serde_json::json;
use tiltyard::first_defeated;

use crate::support::Folder;

#[test]
fn the_published_duels_pass_in_the_library_and_on_the_command_line() {
    let rows: Vec<Vec<_>> = include_str!("../data/duels.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    assert_eq!(rows.len(), 34);
    let folder = Folder::new();
    for row in rows {
        assert_eq!(first_defeated(row[0], row[1]).unwrap(), row[2]);
        assert_eq!(
            folder.run(&["duel", row[0], row[1]]).ok(),
            format!("{}\n", row[2])
        );
    }
}

#[test]
fn json_tells_the_three_endings_apart() {
    let certain = |ending: &str| {
        let mut odds =
            json!({"first": 0.0, "second": 0.0, "double_knockout": 0.0, "time_out": 0.0});
        odds[ending] = json!(1.0);
        odds
    };
    let ending = |first, second| Folder::new().run(&["duel", first, second, "--json"]).json();
    assert_eq!(
        ending("rynos", "Unka-Tarkal"),
        json!({"outcome": "defeat", "defeated": "Rynos", "seconds": 4, "odds": certain("second")})
    );
    assert_eq!(
        ending("Rynos", "Rynos"),
        json!({"outcome": "double_knockout", "defeated": null, "seconds": 10, "odds": certain("double_knockout")})
    );
    assert_eq!(
        ending("A 1 1 1", "B 1 1 1"),
        json!({"outcome": "time_out", "defeated": null, "seconds": 1000, "odds": certain("time_out")})
    );
}

#[test]
fn a_bad_warrior_is_refused_with_its_cause() {
    let long_name = format!("{} 1 1 1", "x".repeat(101));
    for (warrior, cause) in [
        ("A 100 20", "not a name followed by three stats"),
        ("100 20 30", "not a name followed by three stats"),
        ("A 0 20 30", "health 0 is out of range"),
        ("A 1 -1 30", "from 0 to 1000"),
        ("A 1 1 99999999999", "offense 99999999999 is out of range"),
        ("A 1.5 1 1", "health 1.5 is not a whole number"),
        ("A\u{7} 1 1 1", "control character"),
        (&long_name, "101 characters"),
        ("Rynos 1 1 1", "both named \"Rynos\""),
    ] {
        Folder::new()
            .run(&["duel", warrior, "Rynos"])
            .refused(&[cause]);
        assert!(
            first_defeated(warrior, "Rynos 100 20 30")
                .unwrap_err()
                .to_string()
                .contains(cause)
        );
    }
    Folder::new()
        .run(&["duel", "Rinos", "Rynos"])
        .refused(&["did you mean `Rynos`?"]);
    Folder::new()
        .run(&["duel", "", "Rynos"])
        .refused(&["Name Health Defense Offense"]);
}

#[test]
fn names_are_looked_up_exactly_first() {
    let folder = Folder::new();
    let names = ["ab", "AB", "Unit 1 2 3", "NONE"]
        .map(|name| format!("(name: \"{name}\", health: 10, defense: 0, offense: 0)"));
    folder.write("assets/warriors/a.ron", format!("[{}]", names.join(",")));
    assert_eq!(folder.run(&["duel", "AB", "X 1 0 5"]).ok(), "AB 2\n");
    assert_eq!(
        folder.run(&["duel", "Unit 1 2 3", "X 1 0 5"]).ok(),
        "Unit 1 2 3 2\n"
    );
    folder
        .run(&["duel", "Ab", "X 1 0 5"])
        .refused(&["`ab` and `AB`", "ambiguous"]);
}

#[test]
fn bad_usage_exits_2_and_no_display_exits_1() {
    let folder = Folder::new();
    for arguments in [
        &["duel", "Rynos"][..],
        &["--json"],
        &["balanse"],
        &["roster", "set", "Rynos"],
        &["balance", "--band", "x"],
    ] {
        assert_eq!(folder.run(arguments).code, Some(2), "{arguments:?}");
    }
    folder
        .run(&["missing.ron"])
        .refused(&["missing.ron", "check the path"]);
    if cfg!(all(feature = "game", target_os = "linux")) {
        folder.run(&[]).refused(&["no display"]);
        folder
            .run(&["duel", "Rynos", "Dragon", "--watch"])
            .refused(&["no display"]);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut child = folder
        .command(&["siege", "worlds-end", "--each"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
