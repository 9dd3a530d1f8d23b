//! A program that never answers ends with its match, on every system.
//!
//! The program is `bulls host`, which says nothing that is an answer, and whose port shows whether it lives.

use std::net::{TcpListener, TcpStream};
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use crate::support::{Folder, PROGRAM};

/// Its command, and the address that it will listen on.
fn stuck_bot() -> (String, String) {
    let address = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .to_string();
    (
        format!("exec:\"{PROGRAM}\" bulls host RANDOM --listen {address}"),
        address,
    )
}

#[track_caller]
fn wait_until_listening_is(wanted: bool, address: &str) {
    let started = Instant::now();
    while TcpStream::connect(address).is_ok() != wanted {
        assert!(started.elapsed() < Duration::from_secs(30));
        thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn it_is_stopped_at_the_time_limit() {
    let (bot, address) = stuck_bot();
    let run = Folder::new().run(&["bulls", "match", &bot, "LEVEL2", "--time-limit=0.3"]);
    run.refused(&["took over 0.3 s", "flushes its output"]);
    wait_until_listening_is(false, &address);
}

#[test]
fn it_ends_when_the_match_is_killed() {
    let (bot, address) = stuck_bot();
    let folder = Folder::new();
    let mut command = folder.command(&["bulls", "match", &bot, "LEVEL2", "--time-limit=100"]);
    let mut referee = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until_listening_is(true, &address);
    referee.kill().unwrap();
    referee.wait().unwrap();
    wait_until_listening_is(false, &address);
}
