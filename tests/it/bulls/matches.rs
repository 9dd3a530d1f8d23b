//! `bulls new`, `match` and `tournament`.

use serde_json::json;

use super::*;

#[test]
fn new_writes_a_bot_that_plays_and_overwrites_nothing() {
    let folder = Folder::new();
    bulls(&folder, "new mine.js").ok();
    let score = bulls(&folder, "match mine.js level1 --games 5 --seed 1 --json").json();
    assert_eq!(
        (&score["games_won"], &score["forfeits"], &score["seed"]),
        (&json!([5, 0]), &json!([0, 0]), &json!(1))
    );
    folder.write("mine.js", "precious");
    bulls(&folder, "new mine.js").refused(&["already exists"]);
    assert_eq!(folder.read("mine.js"), "precious");
}

#[test]
fn a_seed_gives_the_same_games_on_any_threads_and_each_game_alone() {
    let folder = Folder::new();
    folder.write("a.js", STARTER);
    let run = |flags: &str| {
        bulls(
            &folder,
            &format!("match a.js MASTER --rounds 5 --log {flags}"),
        )
        .ok()
        .to_owned()
    };
    let whole = run("--seed 9 --games 8 --threads 1");
    assert_eq!(whole, run("--seed 9 --games 8 --threads 4"));
    assert_ne!(
        whole.split("\n\n").next(),
        run("--seed 10").split("\n\n").next()
    );
    assert_eq!(
        whole.split("\n\n").nth(5),
        run("--seed 9 --game 6").split("\n\n").next()
    );
    assert!(
        whole.contains("Win rate of a.js: ") && whole.contains("95% interval"),
        "{whole}"
    );
}

#[test]
fn a_random_seed_is_reported_and_can_be_used_again() {
    let folder = Folder::new();
    let first = bulls(&folder, "match LEVEL2 LEVEL2 --games 9 --json").json();
    assert_eq!(
        first,
        bulls(
            &folder,
            &format!(
                "match LEVEL2 LEVEL2 --games 9 --json --seed {}",
                first["seed"]
            )
        )
        .json()
    );
}

#[test]
fn bad_arguments_name_the_cure() {
    let folder = Folder::new();
    bulls(&folder, "match LEVL2 RANDOM").refused(&["did you mean LEVEL2?"]);
    bulls(&folder, "match gone.js RANDOM").refused(&["gone.js", "check the path"]);
    bulls(&folder, "match bot.py RANDOM").refused(&["exec:python3"]);
    bulls(&folder, "match exec: RANDOM").refused(&["name a program"]);
    for flags in [
        "--games 0",
        "--rounds 0",
        "--turns 99999",
        "--time-limit nan",
        "--game 2",
        "--at-limit coin",
    ] {
        assert_eq!(
            bulls(&folder, &format!("match RANDOM RANDOM {flags}")).code,
            Some(2),
            "{flags}"
        );
    }
    assert_eq!(bulls(&folder, "tournament RANDOM").code, Some(2));
}

#[test]
fn a_tournament_ranks_says_what_it_cannot_tell_and_outlasts_faulty_bots() {
    let folder = Folder::new();
    folder
        .write("broken.js", "function (")
        .write("throws.js", stubborn("987", "oops()"));
    let words =
        "tournament LEVEL2 broken.js RANDOM LEVEL2 throws.js --games 40 --rounds 5 --seed 1";
    let run = bulls(&folder, &format!("{words} --json"));
    run.says(&["broken.js:1: loading", "throws.js:2: onTurnStart"]);
    let results = run.json();
    let ranking = results["ranking"].as_array().unwrap();
    let names: Vec<_> = ranking
        .iter()
        .map(|standing| standing["name"].as_str().unwrap())
        .collect();
    assert_eq!(names[2..], ["RANDOM", "throws.js", "broken.js"]);
    assert_eq!(
        (&ranking[0]["too_close_to"], &ranking[2]["too_close_to"]),
        (&json!([names[1]]), &json!([]))
    );
    assert_eq!(
        (&ranking[4]["losses"], &ranking[4]["wins"]),
        (&json!(160), &json!(0))
    );
    let doubt = format!("{} cannot yet be told apart from {}.", names[0], names[1]);
    assert!(bulls(&folder, words).ok().contains(&doubt));

    let pairings = results["pairings"].as_array().unwrap();
    let pairing = pairings
        .iter()
        .find(|pairing| pairing["players"] == json!(["LEVEL2", "LEVEL2 (2)"]))
        .unwrap();
    let again = bulls(
        &folder,
        &format!(
            "match LEVEL2 LEVEL2 --games 40 --rounds 5 --json --seed {}",
            pairing["seed"]
        ),
    );
    assert_eq!(again.json()["rounds_won"], pairing["rounds_won"]);
}
