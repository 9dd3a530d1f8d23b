//! Other rules, and the default ones as they were released.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::*;

#[test]
fn seeded_games_under_the_default_rules_are_move_for_move_as_released() {
    for (pair, expected) in [
        ("RANDOM LEVEL1", "cc1590519c6d78f8"),
        ("LEVEL2 LEVEL3", "5386e39216c644c1"),
    ] {
        let folder = Folder::new();
        bulls(
            &folder,
            &format!("match {pair} --seed 7 --games 3 --record r.json"),
        )
        .ok();
        let recording: Value = serde_json::from_str(&folder.read("r.json")).unwrap();
        let list = |value: &Value| value.as_array().unwrap().clone();
        let mut codes = Vec::new();
        for round in list(&recording["games"])
            .iter()
            .flat_map(|game| list(&game["rounds"]))
        {
            codes.extend(list(&round["secrets"]));
            codes.extend(list(&round["guesses"]).iter().flat_map(list));
        }
        let codes: Vec<_> = codes.iter().map(|code| code.as_str().unwrap()).collect();
        let digest: String = Sha256::digest(codes.join(" "))[..8]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        assert_eq!(
            (digest.as_str(), &recording["version"]),
            (expected, &json!(1)),
            "{pair}"
        );
    }
}

#[test]
fn the_starter_bot_plays_every_variant_and_its_recording_replays() {
    for flags in [
        "--repeats",
        "--digits 4",
        "--digits 4 --repeats --dead-heat draw",
    ] {
        let folder = Folder::new();
        let words = format!("match starter.js MASTER --rounds 2 --record r.json --json {flags}");
        let score = bulls(&folder, &words).json();
        assert_eq!(score["faults"], json!([]), "{flags}");
        assert_eq!(bulls(&folder, "replay r.json --json").json(), score);
    }
}

#[test]
fn a_bot_is_given_the_rules_and_held_to_them() {
    let spy = stubborn("12", "'7777'") + "function onGameStart(rules) { printLog(rules); }";
    let run = play(
        &spy,
        &stubborn("7777", "'0012'"),
        "--digits 4 --repeats --dead-heat draw --rounds 1 --log",
    );
    let rules = r#"{rounds: 1, turns: 30, at_limit: "larger", digits: 4, repeats: true, dead_heat: "draw"}"#;
    assert_eq!(logged(&run, "a.js"), [rules]);
    run.says(&["A tie: both guessed right on turn 1."]);
    play(&stubborn("'987'", "12"), STARTER, "--digits 4 --rounds 1")
        .says(&["a code has 4 digits, not 3"]);
}

#[test]
fn a_recording_of_version_2_opens_and_its_codes_must_fit_its_rules() {
    let recording = r#"{"format":"tiltyard-bulls","version":2,"players":["a","b"],"seed":1,
        "rules":{"rounds":1,"turns":30,"at_limit":"larger","digits":4,"repeats":true,"dead_heat":"draw"},
        "games":[{"number":1,"rounds":[{"secrets":["9999","0010"],"guesses":[["0010","9999"]]}]}]}"#;
    let replay = |text: &str| bulls(Folder::new().write("r.json", text), "replay r.json --json");
    assert_eq!(replay(recording).json()["games_tied"], json!(1));
    replay(&recording.replace("true", "false"))
        .refused(&["round 1 of game 1 has the code 9999", "must differ"]);
    replay(&recording.replace(":4", ":5")).refused(&["r.json:2", "3 or 4 digits, not 5"]);
}
