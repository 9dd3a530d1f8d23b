//! `tiltyard balance`, `breakpoints` and `rebalance`.

use serde_json::{Value, json};

use crate::support::Folder;

fn folder_with(stats: &[[u32; 3]]) -> Folder {
    let line = |(index, [health, defense, offense]): (usize, &[u32; 3])| {
        format!(
            "  (name: \"W{index}\", health: {health}, defense: {defense}, offense: {offense}), // {index}\n"
        )
    };
    let folder = Folder::new();
    folder.write(
        "assets/warriors/r.ron",
        format!(
            "[\n{}]",
            stats.iter().enumerate().map(line).collect::<String>()
        ),
    );
    folder
}

pub fn column(list: &Value, key: &str) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[key].clone())
        .collect()
}

#[test]
fn standings_count_both_kinds_of_draw() {
    let report = folder_with(&[[10, 0, 5], [10, 0, 5], [99, 5, 0], [1, 0, 1]])
        .run(&["balance", "--json"])
        .json();
    let keys = ["wins", "losses", "double_knockouts", "time_outs", "score"]
        .map(|key| report["warriors"][0][key].clone());
    assert_eq!(
        keys,
        [json!(1), json!(0), json!(1), json!(1), json!(2.0 / 3.0)]
    );
}

#[test]
fn tiny_and_degenerate_rosters_give_sensible_answers() {
    let (clone, wall) = ([100, 0, 10], |health| [health, 9, 9]);
    for (stats, scores, kind, passes) in [
        (vec![], json!([]), None, true),
        (vec![clone], json!([null]), None, true),
        (
            vec![clone, [200, 0, 10]],
            json!([0.0, 1.0]),
            Some("too_strong"),
            false,
        ),
        (
            vec![clone; 3],
            json!([0.5, 0.5, 0.5]),
            Some("clones"),
            false,
        ),
        (
            vec![wall(1), wall(2), wall(3)],
            json!([0.5, 0.5, 0.5]),
            Some("stalemates"),
            false,
        ),
    ] {
        let folder = folder_with(&stats);
        let report = folder.run(&["balance", "--json"]).json();
        assert_eq!(column(&report["warriors"], "score"), scores);
        let kinds = column(&report["findings"], "kind");
        assert!(
            kind.map_or(kinds == json!([]), |kind| kinds
                .as_array()
                .unwrap()
                .contains(&kind.into())),
            "{kinds}"
        );
        assert_eq!(
            folder.run(&["balance", "--check"]).code,
            Some((!passes).into())
        );
        let proposal = folder.run(&["rebalance", "--json", "--write"]).json();
        assert!(!passes || proposal["changes"] == json!([]));
        assert_eq!(
            proposal["passes"],
            folder.run(&["balance", "--check"]).code == Some(0)
        );
    }
}

#[test]
fn the_check_includes_the_ends_of_the_band_and_of_the_draw_limit() {
    let ladder = folder_with(&[[10, 0, 1], [20, 0, 1], [20, 0, 1], [30, 0, 1], [30, 0, 1]]);
    ladder
        .run(&["balance", "--check", "--band", "50", "--max-draws", "20"])
        .ok();
    ladder
        .run(&["balance", "--check", "--band", "49.9"])
        .refused(&["1 warrior outside the band: W0"]);
    ladder
        .run(&["balance", "--check", "--band", "50", "--max-draws", "19"])
        .refused(&["2 of 10 pairs"]);
}

#[test]
fn the_shipped_roster_has_a_counter_cycle() {
    assert!(
        Folder::new()
            .run(&["balance"])
            .ok()
            .contains("Bulwark beats Mire Troll beats Ash Duelist beats Bulwark")
    );
}

#[test]
fn flips_and_the_matrix_are_written() {
    let folder = folder_with(&[[10, 0, 1], [20, 0, 1]]);
    folder.write(
        "new.ron",
        folder
            .read("assets/warriors/r.ron")
            .replace("10", "30")
            .replace("]", "(name: \"=1+1\", hp: 20, def: 0, atk: 1)]"),
    );
    let report = folder
        .run(&[
            "balance",
            "--roster",
            "new.ron",
            "--against",
            "assets/warriors",
            "--csv",
            "m.csv",
            "--json",
        ])
        .json();
    assert_eq!(
        report["flipped"],
        json!([{"name": "W0", "opponent": "W1", "was": "loss", "now": "win"}])
    );
    assert_eq!(
        folder.read("m.csv"),
        "name,W0,W1,'=1+1\nW0,,W 20,W 20\nW1,L 20,,D 20\n'=1+1,L 20,D 20,\n"
    );
}

#[test]
fn a_group_over_5000_is_ranked_but_not_searched() {
    let folder = folder_with(&vec![[10, 0, 1]; 5001]);
    assert_eq!(
        folder.run(&["balance", "--json"]).json()["warriors"][5000]["double_knockouts"],
        5000
    );
    folder.run(&["rebalance"]).refused(&["limit of 5,000"]);
    folder
        .run(&["balance", "--csv", "m.csv"])
        .refused(&["limit of 5,000"]);
}

#[test]
fn breakpoints_give_buffs_nerfs_or_nothing() {
    let breakpoints = |first, second| {
        Folder::new()
            .run(&["breakpoints", first, second, "--json"])
            .json()
    };
    assert_eq!(
        breakpoints("Rynos", "Unka-Tarkal"),
        json!({"already_wins": false, "health": 1321, "defense": 48, "offense": 341})
    );
    assert_eq!(
        breakpoints("Unka-Tarkal", "Rynos"),
        json!({"already_wins": true, "health": 93, "defense": 0, "offense": 23})
    );
    assert_eq!(
        breakpoints("Rynos", "Wall 1 1000 0"),
        json!({"already_wins": false, "health": null, "defense": null, "offense": null})
    );
}

#[test]
fn rebalance_writes_only_when_asked_and_then_passes_the_check() {
    let folder = folder_with(&[
        [200, 10, 30],
        [230, 12, 31],
        [260, 8, 36],
        [180, 15, 40],
        [300, 5, 28],
    ]);
    let before = folder.read("assets/warriors/r.ron");
    let search = [
        "rebalance",
        "--lock",
        "w0",
        "--lock",
        "*:health",
        "--seed",
        "7",
        "--json",
    ];
    let proposal = folder.run(&search).json();
    assert_eq!(
        (folder.read("assets/warriors/r.ron"), &proposal["outside"]),
        (before.clone(), &json!([]))
    );
    assert!(
        proposal["changes"]
            .as_array()
            .unwrap()
            .iter()
            .all(|change| change["name"] != "W0" && change["stat"] != "health")
    );
    assert_eq!(
        folder.run(&[&search[..], &["--write"]].concat()).json(),
        proposal
    );
    folder.run(&["balance", "--check"]).ok();
    let without_digits = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    assert_eq!(
        without_digits(&folder.read("assets/warriors/r.ron")),
        without_digits(&before)
    );
    folder
        .run(&["rebalance", "--lock", "W9:luck"])
        .refused(&["--lock", "`W9:luck`"]);
    Folder::new()
        .run(&["rebalance", "--write"])
        .refused(&["tiltyard init"]);
}
