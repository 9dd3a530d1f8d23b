//! `tiltyard siege`.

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
