//! The manual and `--help` say what the program does.

use std::path::Path;

use crate::support::{Folder, QUOTE, Run};

/// Runs each page's `console` blocks in a folder of its own. Lines after a `$` line must be in its output.
#[test]
fn the_transcripts_in_the_manual_are_true() {
    let mut commands = 0;
    for page in [
        "README.md",
        "docs/walkthrough.md",
        "docs/files.md",
        "docs/own-game.md",
        "docs/rules.md",
        "docs/balance.md",
        "docs/patches.md",
        "docs/game.md",
        "docs/sieges.md",
        "docs/dice.md",
        "docs/heroes.md",
    ] {
        let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page))
            .unwrap()
            .replace('\r', "");
        let folder = Folder::new();
        let mut here = folder.path("");
        for block in text
            .split("```console")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap())
        {
            for entry in block.split("\n$ ").skip(1) {
                let (command, expected) = entry.split_once('\n').unwrap_or((entry, ""));
                let words = shlex::split(command).unwrap();
                let arguments: Vec<&str> = words[1..].iter().map(String::as_str).collect();
                match (words[0].as_str(), &arguments[..]) {
                    ("cat", [name]) => std::fs::write(here.join(name), expected).unwrap(),
                    ("cp", [from, to]) => {
                        std::fs::copy(here.join(from), here.join(to)).unwrap();
                    }
                    ("cd", [path]) => here.push(path),
                    (program, _) => assert_eq!(program, "tiltyard"),
                }
                if words[0] != "tiltyard" {
                    continue;
                }
                let run = Run::of(
                    folder
                        .command(&arguments)
                        .current_dir(&here)
                        .output()
                        .unwrap(),
                );
                assert_eq!(
                    run.code,
                    Some(expected.contains("error: ").into()),
                    "{page}: {command}: {run:?}"
                );
                for line in expected.lines().filter(|line| *line != "…") {
                    let is_command = line.trim_start().starts_with("tiltyard ");
                    let line = if is_command {
                        line.replace('\'', QUOTE)
                    } else {
                        line.to_owned()
                    };
                    assert!(
                        run.stdout.contains(&line) || run.stderr.contains(&line),
                        "{page}: {command}: no {line:?} in {run:#?}"
                    );
                }
                commands += 1;
            }
        }
    }
    assert!(commands >= 12, "only {commands} commands were found");
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let (folder, mut pending, mut seen) = (Folder::new(), vec![Vec::<String>::new()], 0);
    while let Some(path) = pending.pop() {
        let run = folder.run(
            &path
                .iter()
                .map(String::as_str)
                .chain(["--help"])
                .collect::<Vec<_>>(),
        );
        let examples = run
            .ok()
            .split_once("\nExample")
            .map_or("", |(_, examples)| examples);
        assert!(
            examples.contains(&format!("tiltyard {}", path.join(" "))),
            "{path:?}"
        );
        let commands = run
            .ok()
            .lines()
            .skip_while(|line| *line != "Commands:")
            .skip(1)
            .map_while(|line| line.split_whitespace().next());
        pending.extend(
            commands
                .filter(|&command| command != "help")
                .map(|command| [&path[..], &[command.to_owned()]].concat()),
        );
        seen += 1;
    }
    assert!(seen >= 14);
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            Folder::new()
                .run(&["completions", shell])
                .ok()
                .contains("skip-incomplete"),
            "{shell}"
        );
    }
}
