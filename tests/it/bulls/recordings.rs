//! `--record` and `bulls replay`.

use super::*;

/// Every later release must go on reading this file.
const VERSION_1: &str = include_str!("../../../crates/bulls/tests/data/recording-v1.json");

#[test]
fn a_version_1_recording_replays() {
    let expected = "\
Game 2: a.js against LEVEL2 (3 rounds; after turn 30 the larger secret wins)
Round 1: a.js hides 987, LEVEL2 hides 012
   1. 021  1 bull, 2 cows   |  345  0 bulls, 0 cows
      [a.js] warm
   2. 012  3 bulls, 0 cows  |  987  3 bulls, 0 cows
      a.js won: both guessed right on turn 2, and 987 is larger than 012.
Round 2: a.js hides 123, LEVEL2 hides 456
   1. 789  0 bulls, 0 cows  |  312  0 bulls, 3 cows
      fault: a.js:9: onTurnStart (round 2, turn 2; forfeits the round): Error: lost
      LEVEL2 won: a.js forfeited.
Round 3: a.js hides 123, LEVEL2 hides 456
   1. 456  3 bulls, 0 cows  |  789  0 bulls, 0 cows
      a.js won: guessed right first, on turn 1.

a.js 2 - 1 LEVEL2 (a.js wins; seed 7)
";
    assert_eq!(
        bulls(
            Folder::new().write("game.json", VERSION_1),
            "replay game.json"
        )
        .ok(),
        expected
    );
}

#[test]
fn a_replay_shows_what_the_match_showed_without_the_bots() {
    let folder = Folder::new();
    let fickle = "function anyOf(list) { return Math.random() < 0.1 ? 'x' : list[Math.floor(Math.random() * list.length)]; }";
    folder.write("a.js", format!("{STARTER}{fickle}"));
    let live = bulls(
        &folder,
        "match a.js a.js --games 3 --seed 1 --log --record game.json",
    );
    assert!(live.ok().contains("forfeited") && live.ok().contains("hides nothing"));
    folder.write("a.js", "gone");
    assert_eq!(bulls(&folder, "replay game.json").ok(), live.ok());
    assert!(
        bulls(&folder, "replay game.json --game 3")
            .ok()
            .starts_with("Game 3:")
    );
    bulls(&folder, "replay game.json --game 4").refused(&["no game 4", "1, 2 and 3"]);
}

#[test]
fn a_recording_replaces_only_a_recording() {
    let folder = Folder::new();
    folder.write("a.js", STARTER).write("game.json", VERSION_1);
    bulls(&folder, "match a.js RANDOM --record a.js").refused(&["holds something else", "--force"]);
    assert_eq!(folder.read("a.js"), STARTER);
    bulls(&folder, "match a.js RANDOM --record game.json").ok();
    assert!(folder.read("game.json").contains("RANDOM"));
}

#[test]
fn a_damaged_or_newer_recording_is_refused_with_the_reason() {
    for (from, to, phrase) in [
        ("\"version\":1", "\"version\":4", "format version 4"),
        ("tiltyard-bulls", "chess", "not a bulls and cows recording"),
        ("\"021\"", "\"02x\"", "game.json:4:"),
        ("\"021\"", "\"022\"", "round 1 of game 2 has the code 022"),
        (
            "\"021\"",
            "\"012\"",
            "round 1 of game 2 has guesses after it was decided",
        ),
        (
            ",\"forfeits\":[true,false]",
            "",
            "round 2 of game 2 stops before it is decided",
        ),
        ("\"rounds\":3", "\"rounds\":4", "has 3 of its 4 rounds"),
        ("}]}]}", "", "not a whole recording"),
    ] {
        bulls(
            Folder::new().write("game.json", VERSION_1.replace(from, to)),
            "replay game.json",
        )
        .refused(&[phrase]);
    }
}

#[test]
fn a_recording_replays_however_large_it_is() {
    let folder = crate::support::Folder::new();
    folder.write("small.json", VERSION_1);
    folder.write("large.json", VERSION_1.to_owned() + &" ".repeat(65 << 20));
    let [small, large] =
        ["small.json", "large.json"].map(|name| folder.run(&["bulls", "replay", name]));
    assert_eq!(large.ok(), small.ok());
}

#[test]
fn a_file_that_only_mentions_the_format_is_not_recorded_over() {
    let package = r#"{"name": "tiltyard-bulls-bots"}"#;
    let folder = Folder::new();
    folder.write("package.json", package);
    bulls(&folder, "match RANDOM RANDOM --record package.json").refused(&["package.json"]);
    assert_eq!(folder.read("package.json"), package);
}

#[cfg(unix)]
#[test]
fn a_programs_arguments_stay_out_of_its_name() {
    let folder = Folder::new();
    folder.write("bot.py", include_str!("../../../assets/bots/example.py"));
    for command in [
        "env TOKEN=hunter2 python3 bot.py hunter2",
        "env -u hunter2 python3 bot.py",
    ] {
        let bot = format!("exec:{command}");
        let run = folder.run(&[
            "bulls", "match", &bot, "LEVEL1", "--rounds", "1", "--json", "--record", "a.json",
        ]);
        assert!(["python3 bot.py", "env"].contains(&run.json()["players"][0].as_str().unwrap()));
        assert!(!folder.read("a.json").contains("hunter2"));
    }
}
