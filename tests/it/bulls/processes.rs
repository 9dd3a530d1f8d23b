//! No bot outlives its match.

use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::*;

/// How many live processes have `folder` as their current folder.
fn running_in(folder: &Folder) -> usize {
    let folder = folder.path("").canonicalize().unwrap();
    let processes = fs::read_dir("/proc").unwrap().flatten();
    processes
        .filter(|process| fs::read_link(process.path().join("cwd")).is_ok_and(|cwd| cwd == folder))
        .count()
}

#[track_caller]
fn wait_for(folder: &Folder, enough: impl Fn(usize) -> bool) {
    let started = Instant::now();
    while !enough(running_in(folder)) {
        assert!(
            started.elapsed() < Duration::from_secs(30),
            "{} are running",
            running_in(folder)
        );
        thread::sleep(Duration::from_millis(20));
    }
}

fn runaways() -> Folder {
    let folder = Folder::new();
    folder.write(
        "a.js",
        stubborn("987", "12") + "function onGameStart() { for (;;) Array(2 ** 32 - 1).reverse(); }",
    );
    folder.write(
        "b.sh",
        "sleep 100 & read -r line; echo '{\"return\":0}'; sleep 100",
    );
    folder
}

#[test]
fn stopped_bots_take_their_children_with_them() {
    let folder = runaways();
    let run = folder.run(&[
        "bulls",
        "match",
        "a.js",
        "exec:sh b.sh",
        "--time-limit=0.3",
        "--json",
    ]);
    assert_eq!(run.json()["forfeits"], serde_json::json!([31, 31]));
    wait_for(&folder, |count| count == 0);
}

#[test]
fn bots_end_when_their_parent_is_killed() {
    let folder = runaways();
    let mut command =
        folder.command(&["bulls", "match", "a.js", "exec:sh b.sh", "--time-limit=100"]);
    let mut parent = command.stdout(Stdio::null()).spawn().unwrap();
    // The parent, two hosts, and the shell with its sleeps.
    wait_for(&folder, |count| count >= 5);
    parent.kill().unwrap();
    parent.wait().unwrap();
    wait_for(&folder, |count| count == 0);
}

#[test]
fn a_bot_that_leaves_its_group_cannot_hold_up_the_match() {
    let folder = Folder::new();
    folder.write("b.sh", "while read -r line; do :; done");
    let run = folder.run(&[
        "bulls",
        "match",
        "exec:setsid -w sh b.sh",
        "RANDOM",
        "--time-limit=0.3",
    ]);
    run.refused(&["took over 0.3 s"]);
    wait_for(&folder, |count| count == 0);
}

#[test]
fn ctrl_c_keeps_the_games_played_so_far() {
    use std::io::BufRead;

    let folder = Folder::new();
    let line =
        "bulls match LEVEL2 LEVEL3 --games 100000000 --rounds 1 --record m.json --log --json";
    let mut command = folder.command(&line.split(' ').collect::<Vec<_>>());
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut log = std::io::BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(log.any(|line| line.starts_with("Game 3:")));
    let interrupt = format!("kill -INT {}", child.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &interrupt])
            .status()
            .unwrap()
            .success()
    );
    assert!(log.last().unwrap().starts_with("Stopped after"));
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let score: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(score["games"].as_u64() >= Some(3));
    assert_eq!(
        folder.run_line("bulls report m.json --json").json()["games"],
        score["games"]
    );
}
