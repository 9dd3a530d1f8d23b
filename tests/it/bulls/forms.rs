//! The forms that a bot may take, and the help that its author gets.

use serde_json::json;

use super::*;

#[test]
fn every_form_plays_as_a_plain_script_does() {
    let plain = stubborn("'407'", "'815'");
    let both = "{ onRoundStart: () => '407', onTurnStart: () => '815' }";
    for bot in [
        stubborn("[4, 0, 7]", "['8', '1', '5']"),
        stubborn("new Uint8Array([4, 0, 7])", "Promise.resolve(815)"),
        plain.replace("function", "async function").replace("return", "await null; return"),
        plain.clone() + "module.exports = { onRoundStart, onTurnStart };",
        plain.clone() + "if (require.main === module) throw 'only under Node';",
        plain.replace("function", "export function"),
        plain.clone() + "export const version = await 1; // the callbacks are not exported",
        format!("module.exports = {both};"),
        format!("export default {both};"),
        format!("(() => {{ if (typeof module !== 'undefined') module.exports = {both}; }})();"),
        "exports.onRoundStart = () => 407; exports.onTurnStart = () => 815;".to_owned(),
        "class Bot { code = 815; onRoundStart() { return 407; } onTurnStart() { return this.code; } }
        module.exports = new Bot();".to_owned(),
        "if (typeof exports === 'object') exports.guess = 815; else window.guess = 815;".to_owned()
            + &stubborn("407", "guess"),
    ] {
        let run = play(&bot, &stubborn("815", "12"), "--rounds 2 --log");
        assert_eq!(run.json()["faults"], json!([]), "{bot}");
        run.says(&["a.js hides 407", "815  3 bulls"]);
    }
}

#[test]
fn a_promise_that_fails_or_never_settles_is_a_fault() {
    for (body, phrase) in [
        (
            "await null; throw new Error('late');",
            "a.js:2: onTurnStart (round 1, turn 1; forfeits the round): Error: late",
        ),
        ("await new Promise(() => {});", "its promise never settled"),
    ] {
        let bot = format!(
            "function onRoundStart() {{ return 12; }}\nasync function onTurnStart() {{ {body} }}"
        );
        play(&bot, STARTER, "--rounds 1").says(&[phrase]);
    }
}

#[test]
fn a_bot_that_needs_another_file_is_told_so() {
    for first_line in [
        "const fs = require('fs'); exports.a = 1;",
        "import fs from 'fs'; export let a;",
    ] {
        play(&format!("{first_line}\n{STARTER}"), STARTER, "")
            .refused(&["a.js", "a bot is one file"]);
    }
    play("export function onRoundStart() {\n  let = ; }", STARTER, "")
        .refused(&["a.js:2", "SyntaxError"]);
}

#[test]
fn an_error_comes_with_the_calls_that_led_to_it() {
    let bot = stubborn("12", "choose()")
        + "function choose() { return pick(null); }\nfunction pick(list) { return list[0]; }";
    let run = play(&bot, STARTER, "--rounds 2");
    assert_eq!(
        run.json()["faults"][0]["stack"],
        json!(["pick (a.js:4)", "choose (a.js:3)", "onTurnStart (a.js:2)"])
    );
    run.says(&[
        "[2 times]\n    at pick (a.js:4)\n    at choose (a.js:3)\n    at onTurnStart (a.js:2)",
    ]);
}

#[test]
fn a_misspelled_callback_is_pointed_out_and_costs_nothing() {
    let plain = stubborn("987", "12");
    let run = play(
        &(plain.clone() + "const onTurnend = (r) => {};"),
        STARTER,
        "--rounds 1",
    );
    run.says(&[
        "a.js:3",
        "costs nothing",
        "onTurnend is not a callback: did you mean onTurnEnd?",
    ]);
    assert_eq!(run.json()["forfeits"], json!([0, 0]));
    play(&plain.replace("onTurnStart", "on_turn_start"), STARTER, "")
        .refused(&["a.js:2", "did you mean onTurnStart?"]);
    for harmless in [
        "// onTurnend",
        "function onTurnEnd() {} function onTurnEnd2() {}",
    ] {
        assert_eq!(
            play(&(plain.clone() + harmless), STARTER, "--rounds 1").json()["faults"],
            json!([])
        );
    }
}

#[test]
fn bots_of_one_name_are_told_apart_by_folder() {
    let folder = Folder::new();
    for path in ["old/bot.js", "new/bot.js", "new/other.js"] {
        folder.write(path, stubborn("987", "12"));
    }
    let results = bulls(
        &folder,
        "tournament old/bot.js new/bot.js new/other.js --games 1 --rounds 1 --json",
    )
    .json();
    let names: Vec<_> = (0..3)
        .map(|place| {
            results["ranking"][place]["name"]
                .as_str()
                .unwrap()
                .replace('\\', "/")
        })
        .collect();
    assert_eq!(names, ["old/bot.js", "new/bot.js", "other.js"]);
}

#[test]
fn the_win_rate_is_given_for_each_round_number() {
    let late_starter = "var round = 0;".to_owned() + &stubborn("++round > 2 ? 987 : 12", "678");
    let run = play(
        &late_starter,
        &stubborn("345", "678"),
        "--rounds 4 --games 3",
    );
    assert_eq!(run.json()["win_rate_by_round"], json!([0.0, 0.0, 1.0, 1.0]));
}

#[test]
fn until_sure_stops_at_a_verdict_whatever_the_threads() {
    let score = |words: &str| {
        bulls(
            &Folder::new(),
            &format!("match {words} --until-sure --seed 1 --json"),
        )
        .json()
    };
    let clear = score("LEVEL1 LEVEL3 --games 500 --threads 1");
    assert_eq!(
        (&clear["verdict"], &clear["games"]),
        (&json!("second"), &json!(9))
    );
    assert_eq!(clear, score("LEVEL1 LEVEL3 --games 500 --threads 4"));
    let even = score("LEVEL2 LEVEL2 --games 40");
    assert_eq!(
        (&even["verdict"], &even["games"]),
        (&json!("undecided"), &json!(40))
    );
}
