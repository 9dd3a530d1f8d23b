//! What a bot is told, and the JavaScript that it may use.

use serde_json::json;

use super::*;

#[test]
fn callbacks_come_in_order_with_what_the_rules_say() {
    let spy = r#"
        var secrets = ["345", 12, "987"], guesses = ["721", "123", "456", "456", "123"];
        function onGameStart() { printLog("game", arguments.length); }
        function onRoundStart() { printLog("round"); return secrets.shift(); }
        function onTurnStart() { printLog("turn"); return guesses.shift(); }
        function onTurnEnd(r) { printLog(r); }
        function onRoundEnd(r) { printLog(r); }
        function onGameEnd(r) { printLog(r); }"#;
    let other =
        "var secrets = ['123', '123', 'bad']; function onRoundStart() { return secrets.shift(); }
        function onTurnStart() { return '012'; }";
    let run = play(spy, other, "--rounds 3 --log");
    let expected = [
        "game 1",
        "round",
        "turn",
        r#"{result: [1, 1], opponentchoice: "012"}"#,
        "turn",
        r#"{result: [3, 0], opponentchoice: "012"}"#,
        r#"{win: 1, wincnt: 1, losecnt: 0, opponent_number: "123"}"#,
        "round",
        "turn",
        r#"{result: [0, 0], opponentchoice: "012"}"#,
        r#"{win: -1, wincnt: 1, losecnt: 1, opponent_number: "123"}"#,
        "round",
        r#"{win: 1, wincnt: 2, losecnt: 1, opponent_number: ""}"#,
        "{win: 1}",
    ];
    assert_eq!(logged(&run, "a.js"), expected);
    assert_eq!(run.json()["forfeits"], json!([0, 1]));
}

#[test]
fn both_editions_end_an_unsolved_round_their_own_way() {
    let counter = stubborn("987", "12")
        + "var turns = 0; function onTurnEnd() { turns++; } function onGameEnd(r) { printLog(turns, r.win); }";
    let standard = play(&counter, &stubborn("345", "12"), "--log");
    assert_eq!(
        (&standard.json()["rounds_won"], logged(&standard, "a.js")),
        (&json!([31, 0]), vec!["930 1"])
    );
    let starter = play(
        &counter,
        &stubborn("345", "12"),
        "--log --rounds 11 --turns 100 --at-limit draw",
    );
    assert_eq!(
        (&starter.json()["rounds_won"], logged(&starter, "a.js")),
        (&json!([0, 0]), vec!["1100 0"])
    );
}

#[test]
fn a_sloppy_browser_bot_plays_without_a_forfeit() {
    let bot = r#"
        var name = "sloppy", top = 9, tried;
        function draw() {
            list = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
            var text = "";
            while (text.length < 3) {
                i = Math.floor(Math.random() * list.length);
                text += list.splice(i, 1);
            }
            return text;
        }
        function onGameStart() { window.wins = 010 - 8; }
        const onRoundStart = () => { tried = new Set(); return draw(); };
        let onTurnStart = function () { do { guess = draw(); } while (tried.has(guess)); return guess; };
        var onTurnEnd = function (r) { tried.add(guess); };
        function onRoundEnd(r) { with (r) { wins = wincnt; } }
        function onGameEnd(r) { printLog("won", wins); }"#;
    let run = play(bot, bot, "--log");
    let score = run.json();
    assert_eq!(
        (&score["forfeits"], &score["faults"]),
        (&json!([0, 0]), &json!([]))
    );
    assert_eq!(
        logged(&run, "a.js"),
        [format!("won {}", score["rounds_won"][0])]
    );
}

#[test]
fn any_value_is_logged_readably() {
    let bot = stubborn("987", "12")
        + r#"var loop = {a: [1, "b"]}; loop.self = loop;
        console.log(loop, new Set([1]), new Map([["k", null]]));
        console.info(undefined, 5n, Symbol("s"), onTurnStart, new TypeError("no"));
        console.warn("%s of %d", "one", 2, 3);
        console.error({get bad() { throw 1; }}, "\ud800\x1b[2J");
        console.debug(structuredClone(loop).self.a);
        console.table([{x: 1}]);"#;
    let expected = [
        r#"{a: [1, "b"], self: [circular]} Set {1} Map {"k" => null}"#,
        "undefined 5n Symbol(s) [function onTurnStart] TypeError: no",
        "one of 2 3",
        "[unprintable] \u{FFFD}\u{FFFD}[2J",
        r#"[1, "b"]"#,
        "0: {x: 1}",
    ];
    assert_eq!(
        logged(&play(&bot, STARTER, "--log --rounds 1"), "a.js"),
        expected
    );
}

#[test]
fn a_bot_that_meddles_affects_only_itself() {
    let meddler = stubborn("987", "12")
        + "Math.random = () => 0; Array.prototype.filter = null; JSON = Object.prototype.toJSON = 7;
        function onTurnEnd(r) { r.result[0] = 3; r.opponentchoice = 'x'; }
        function onRoundEnd(r) { r.win = 1; r.wincnt = 99; }";
    let [meddled, plain] = [meddler, stubborn("987", "12")].map(|bot| play(&bot, STARTER, "--log"));
    assert_eq!((meddled.ok(), &meddled.stderr), (plain.ok(), &plain.stderr));
}

#[test]
fn each_bot_and_game_has_a_clean_state_and_dice_of_its_own() {
    let bot = stubborn("987", "12")
        + "printLog(typeof stain, typeof require, typeof std, typeof fetch, Math.random()); stain = 1;";
    let run = play(
        &bot,
        &bot,
        "--log --games 2 --rounds 1 --turns 1 --threads 1",
    );
    let lines = [logged(&run, "a.js"), logged(&run, "b.js")].concat();
    assert!(
        lines
            .iter()
            .all(|line| line.starts_with("undefined undefined undefined undefined 0.")),
        "{lines:?}"
    );
    assert_eq!(
        lines.iter().collect::<std::collections::HashSet<_>>().len(),
        4
    );
}

#[test]
fn a_bot_saved_on_any_system_plays_and_its_errors_name_the_right_line() {
    let bot = stubborn("987", "12") + "// café\nfunction onGameEnd() { oops(); }\n";
    let utf16: Vec<u8> = format!("\u{FEFF}{bot}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        bot.replace('\n', "\r\n"),
        bot.replace('\n', "\r"),
        format!("\u{FEFF}{bot}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let run = bulls(
            Folder::new().write("My.JS", bytes),
            "match My.JS random --rounds 1 --json",
        );
        assert_eq!(run.json()["forfeits"], json!([0, 0]));
        run.says(&["My.JS:4: onGameEnd"]);
    }
}

#[test]
fn the_python_example_plays_by_the_line_protocol() {
    // Windows has a stub of that name, which runs and fails.
    let version = std::process::Command::new("python3")
        .arg("--version")
        .output();
    if !version.is_ok_and(|version| version.status.success()) {
        return eprintln!("skipped: there is no python3");
    }
    let folder = Folder::new();
    folder.write("my bot.py", include_str!("../../../assets/bots/example.py"));
    let run = || {
        folder
            .run(&[
                "bulls",
                "match",
                "exec:python3 'my bot.py'",
                "RANDOM",
                "--games=2",
                "--seed=1",
                "--json",
            ])
            .json()
    };
    let score = run();
    assert_eq!(
        (&score["games_won"], &score["forfeits"]),
        (&json!([2, 0]), &json!([0, 0]))
    );
    assert_eq!(score, run());
}

#[cfg(unix)]
#[test]
fn a_program_is_sent_the_documented_lines() {
    let folder = Folder::new();
    folder.write(
        "echo.sh",
        r#"while read -r line; do echo "heard $line" >&2; echo '{"return":12}'; done"#,
    );
    folder.write("b.js", stubborn("12", "345"));
    let run = folder.run(&[
        "bulls",
        "match",
        "exec:sh echo.sh",
        "b.js",
        "--rounds=1",
        "--seed=1",
        "--log",
        "--json",
    ]);
    let expected = [
        r#"heard {"call":"load","protocol":1,"seed":5108426227718388,"rules":{"rounds":1,"turns":30,"at_limit":"larger","digits":3,"repeats":false,"dead_heat":"larger"},"ms":5000}"#,
        r#"heard {"call":"onGameStart","ms":5000}"#,
        r#"heard {"call":"onRoundStart","ms":5000}"#,
        r#"heard {"call":"onTurnStart","ms":5000}"#,
        r#"heard {"call":"onTurnEnd","result":[3,0],"opponentchoice":"345","ms":5000}"#,
        r#"heard {"call":"onRoundEnd","win":1,"wincnt":1,"losecnt":0,"opponent_number":"012","ms":5000}"#,
        r#"heard {"call":"onGameEnd","win":1,"ms":5000}"#,
    ];
    assert_eq!(logged(&run, "sh echo.sh"), expected);
}
