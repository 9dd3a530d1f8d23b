//! Every fault costs what the manual's table says, and is reported where it happened.

use serde_json::json;

use super::*;

/// Wins every round on its second turn against [`victim`], but does `fault` once in round 2.
fn faulty(function: &str, turn: u32, fault: &str) -> String {
    let body = |name: &str| {
        if name == function {
            format!("if (round == 2 && turn == {turn}) {{ {fault} }}")
        } else {
            String::new()
        }
    };
    let [start, guess, told, end] =
        ["onRoundStart", "onTurnStart", "onTurnEnd", "onRoundEnd"].map(body);
    format!(
        "var round = 0, turn = 0;
        function onRoundStart() {{ round++; turn = 0; {start} return 987; }}
        function onTurnStart() {{ turn++; {guess} return turn == 2 ? 345 : 346; }}
        function onTurnEnd() {{ {told} }}
        function onRoundEnd() {{ {end} }}"
    )
}

fn victim() -> String {
    stubborn("345", "12")
}

#[track_caller]
fn assert_forfeits(run: &Run, rounds: u32) {
    let score = run.json();
    assert_eq!(
        (&score["forfeits"], &score["rounds_won"]),
        (&json!([rounds, 0]), &json!([4 - rounds, rounds])),
        "{run:?}"
    );
}

#[test]
fn a_bot_that_does_not_load_is_refused_with_its_line() {
    for (bot, phrases) in [
        (victim() + "\nvar x = ;", ["a.js:4:", "SyntaxError"]),
        (victim() + "missing();", ["a.js:3:", "ReferenceError"]),
        (
            victim() + "var n = Math.abs(0); while (true) { n = Math.abs(n); }",
            ["a.js:3:", "took over 0.5 s"],
        ),
        (
            "function onRoundStart() {}".to_owned(),
            ["a.js:1:", "no function onTurnStart"],
        ),
    ] {
        let run = play(&bot, &victim(), "--time-limit 0.5 --games 5");
        run.refused(&phrases);
        assert_eq!(run.stdout, "");
    }
    bulls(&Folder::new(), "match exec:./absent LEVEL1").refused(&["cannot run ./absent"]);
}

#[test]
fn a_throw_or_an_invalid_code_costs_its_round() {
    for (function, turn, fault, phrase) in [
        (
            "onRoundStart",
            0,
            "null.x;",
            "a.js:2: onRoundStart (round 2; forfeits the round): TypeError",
        ),
        (
            "onTurnStart",
            1,
            "throw {why: 1};",
            "a.js:3: onTurnStart (round 2, turn 1; forfeits the round): threw {why: 1}",
        ),
        (
            "onTurnEnd",
            1,
            "(function dig() { dig(); })();",
            "a.js:4: onTurnEnd (round 2, turn 1; forfeits the round): RangeError",
        ),
        ("onTurnEnd", 1, "throw null;", "threw null"),
        ("onRoundStart", 0, "return;", "returned undefined"),
        (
            "onRoundStart",
            0,
            "return '12';",
            "returned \"12\", but a code has 3 digits, not 2",
        ),
        ("onRoundStart", 0, "return 12.5;", "returned 12.5"),
        ("onRoundStart", 0, "return -123;", "returned -123"),
        ("onRoundStart", 0, "return [1, 23];", "returned [1, 23]"),
        (
            "onTurnStart",
            2,
            "return 11;",
            "1 appears twice, and the 3 digits must differ; this round: 346 (2 bulls, 0 cows)",
        ),
    ] {
        let run = play(&faulty(function, turn, fault), &victim(), "--rounds 4");
        assert_forfeits(&run, 1);
        run.says(&[phrase]);
    }
}

#[test]
fn a_throw_outside_an_undecided_round_is_only_reported() {
    let at_the_ends =
        faulty("", 0, "") + "function onGameStart() { a(); } function onGameEnd() { b(); }";
    for bot in [
        faulty("onTurnEnd", 2, "c();"),
        faulty("onRoundEnd", 2, "d();"),
        at_the_ends,
    ] {
        let run = play(&bot, &victim(), "--rounds 4");
        assert_forfeits(&run, 0);
        run.says(&["costs nothing"]);
    }
}

#[test]
fn a_round_that_both_forfeit_is_a_tie_and_repeats_are_counted() {
    let run = play(
        &stubborn("987", "oops()"),
        &stubborn("987", "'x'"),
        "--games 2",
    );
    assert_eq!(
        (&run.json()["rounds_won"], &run.json()["forfeits"]),
        (&json!([0, 0]), &json!([62, 62]))
    );
    assert_eq!(
        run.stderr
            .lines()
            .filter(|line| line.ends_with("[62 times]"))
            .count(),
        2
    );
    assert_eq!(run.stderr.lines().count(), 2);
}

#[test]
fn a_runaway_costs_the_rest_of_the_game() {
    let runaways = [
        "for (;;) {}",
        "for (;;) try { for (;;) {} } catch (e) {}",
        "/(a+)+$/.test('a'.repeat(60) + 'b');",
        "Array(2 ** 32 - 1).reverse();",
        "new Array(2 ** 32 - 1).join('');",
        "for (;;) new Promise(() => { for (;;) {} });",
        "(function again() { Promise.resolve().then(again); })();",
    ];
    for runaway in runaways {
        let run = play(
            &faulty("onTurnStart", 1, runaway),
            &victim(),
            "--rounds 4 --time-limit 0.5",
        );
        assert_forfeits(&run, 3);
        run.says(&["onTurnStart (round 2, turn 1; forfeits the rest of the game): took over 0.5 s in one call"]);
    }
}

#[test]
fn what_a_bot_logged_before_it_was_killed_is_kept() {
    let stuck = faulty(
        "onTurnStart",
        1,
        "printLog('so far'); for (;;) Array(2 ** 32 - 1).reverse();",
    );
    assert_eq!(
        logged(
            &play(&stuck, &victim(), "--rounds 2 --time-limit 1 --log"),
            "a.js"
        ),
        ["so far"]
    );
}

#[test]
fn slow_calls_add_up_to_a_limit_for_the_game() {
    let slow = stubborn("987", "12")
        + "function onTurnEnd() { for (var t = Date.now(); Date.now() < t + 40; ); }";
    play(&slow, &victim(), "--time-limit 0.3").says(&["took over 3.6 s in one game"]);
}

#[test]
fn running_out_of_memory_costs_the_rest_of_the_game() {
    let big = "for (var all = []; ; ) all.push(new ArrayBuffer(1 << 24));";
    for hog in [
        big,
        "for (var list = null; ; ) list = {list, a: [1, 2, 3, 4, 5, 6, 7, 8]};",
    ] {
        let run = play(
            &faulty("onTurnEnd", 1, hog),
            &victim(),
            "--rounds 4 --time-limit 60",
        );
        assert_forfeits(&run, 3);
        run.says(&["a.js:4:", "ran out of memory at 256 MiB"]);
    }
}

#[cfg(unix)]
#[test]
fn a_third_crash_costs_the_rest_of_the_match_on_any_number_of_threads() {
    let folder = Folder::new();
    // It crashes in the games whose seed is even, and would win the others.
    let script = r#"read -r load; echo '{"return":null}'
        case "$load" in *[02468],\"rules*) read -r line; echo "last words" >&2; exit 3;; esac
        while read -r line; do echo '{"return":345}'; done"#;
    folder.write("flaky.sh", script).write("b.js", victim());
    let [one, many] = ["--threads=1", "--threads=5"].map(|threads| {
        folder.run(&[
            "bulls",
            "match",
            "exec:sh flaky.sh",
            "b.js",
            "--games=30",
            "--rounds=2",
            "--seed=1",
            "--json",
            threads,
        ])
    });
    assert_eq!((one.ok(), &one.stderr), (many.ok(), &many.stderr));
    one.says(&[
        "exit status: 3",
        "last words",
        "[3 times]",
        "forfeits the rest of the match",
    ]);
    let last: u32 = one
        .stderr
        .split("after game ")
        .nth(1)
        .unwrap()
        .split(' ')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    assert!(last > 3);
    assert_eq!(one.json()["games_won"], json!([last - 3, 33 - last]));
    assert_eq!(one.json()["forfeits"], json!([2 * (33 - last), 0]));
}

#[test]
fn a_flood_of_log_lines_is_cut_off_with_one_notice() {
    let flood = faulty(
        "onTurnStart",
        1,
        "for (var i = 0; i < 3000; i++) printLog('x'.repeat(1023));",
    );
    let run = play(&flood, &victim(), "--rounds 4 --log --time-limit 60");
    assert_forfeits(&run, 0);
    let lines = logged(&run, "a.js");
    assert_eq!(lines.len(), 1025);
    assert!(lines[1024].contains("the rest of this game's log is dropped"));
}

#[test]
fn a_thrown_null_is_not_taken_for_a_lack_of_memory() {
    let bot = "function onRoundStart() { return Promise.reject(null); }\nfunction onTurnStart() { return 12; }";
    let run = play(bot, &victim(), "--rounds 3");
    assert_eq!(run.json()["faults"][0]["message"], "threw null");
}
