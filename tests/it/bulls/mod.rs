//! Bulls and cows on the command line.

mod bots;
mod faults;
mod forms;
mod matches;
mod online;
#[cfg(target_os = "linux")]
mod processes;
mod recordings;
mod report;
mod stuck;
mod variants;
#[cfg(all(feature = "game", target_os = "linux"))]
mod window;

use crate::support::{Folder, Run};

const STARTER: &str = include_str!("../../../assets/bots/starter.js");

/// A bot that always hides `secret` and guesses `guess`. More code can follow, from line 3.
fn stubborn(secret: &str, guess: &str) -> String {
    format!(
        "function onRoundStart() {{ return {secret}; }}\nfunction onTurnStart() {{ return {guess}; }}\n"
    )
}

/// Runs `tiltyard bulls` with these words.
fn bulls(folder: &Folder, words: &str) -> Run {
    folder.run(
        &["bulls"]
            .into_iter()
            .chain(words.split(' '))
            .collect::<Vec<_>>(),
    )
}

/// Plays two scripts as `a.js` and `b.js`, with JSON output.
fn play(first: &str, second: &str, flags: &str) -> Run {
    let folder = Folder::new();
    folder.write("a.js", first).write("b.js", second);
    bulls(
        &folder,
        format!("match a.js b.js --json --seed 1 {flags}").trim_end(),
    )
}

/// The lines that one bot logged.
fn logged<'a>(run: &'a Run, bot: &str) -> Vec<&'a str> {
    run.stderr
        .lines()
        .filter_map(|line| line.trim_start().strip_prefix(&format!("[{bot}] ")))
        .collect()
}
