//! `bulls host` and `join`, as two real processes on loopback.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use super::*;

/// Hosts with `words`, lets `guest` at the address, and returns the host's score.
pub fn hosting(folder: &Folder, words: &[&str], guest: impl FnOnce(&str)) -> Value {
    let arguments = [
        &[
            "bulls",
            "host",
            "--listen=127.0.0.1:0",
            "--code=open sesame",
            "--json",
        ],
        words,
    ]
    .concat();
    let mut host = folder
        .command(&arguments)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut notes = BufReader::new(host.stderr.take().unwrap()).lines();
    let first_note = notes.next().unwrap().unwrap();
    let visit =
        std::panic::AssertUnwindSafe(|| guest(first_note.strip_prefix("Listening on ").unwrap()));
    if std::panic::catch_unwind(visit).is_err() {
        host.kill().unwrap();
    }
    serde_json::from_slice(&host.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn two_processes_play_by_the_hosts_rules_and_report_mirrored_scores() {
    let folder = Folder::new();
    let fickle =
        "var told = onTurnEnd; onTurnEnd = r => { if (Math.random() < 0.1) throw 1; told(r); };
        var hide = onRoundStart; onRoundStart = () => Math.random() < 0.2 ? 'x' : hide();";
    folder.write("a.js", format!("{STARTER}{fickle}"));
    let mut guest = Value::Null;
    let host = hosting(&folder, &["MASTER", "--rounds=21", "--seed=1"], |address| {
        bulls(&folder, &format!("join {address} a.js --code wrong"))
            .refused(&["join code is wrong"]);
        let run = folder.run(&[
            "bulls",
            "join",
            address,
            "a.js",
            "--code=open sesame",
            "--seed=1",
            "--json",
            "--record=game.json",
        ]);
        run.says(&["Playing MASTER: 21 rounds", "onTurnEnd", "onRoundStart"]);
        guest = run.json();
    });
    for key in [
        "games_won",
        "rounds_won",
        "forfeits",
        "players",
        "mean_guesses",
    ] {
        assert_eq!(host[key], json!([guest[key][1], guest[key][0]]), "{key}");
    }
    assert_eq!(host["games_won"], json!([1, 0]));
    assert_eq!(bulls(&folder, "replay game.json --json").json(), guest);
}

#[test]
fn a_busy_port_or_a_broken_bot_is_refused_before_anyone_waits() {
    let folder = Folder::new();
    let busy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = busy.local_addr().unwrap();
    bulls(&folder, &format!("host LEVEL1 --listen {address}"))
        .refused(&["cannot listen", "free port"]);
    bulls(
        folder.write("a.js", "("),
        &format!("join {address} a.js --code c"),
    )
    .refused(&["a.js:1:"]);
    bulls(
        &folder,
        &format!("join {address} LEVEL1 --code c --timeout 2"),
    )
    .refused(&["went silent"]);
}
