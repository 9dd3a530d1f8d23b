//! `tiltyard diff`, against a file and against git.

use std::process::Command;

use serde_json::json;

use crate::support::Folder;

const OLD: &str = r#"[
    (name: "Knight", health: 200, defense: 10, offense: 30, cost: 5),
    (name: "*Archer*", health: 220, defense: 10, offense: 30, cost: 4),
    (name: "Squire", health: 50, defense: 1, offense: 12, cost: 1),
]
"#;

fn new() -> String {
    OLD.replace("200", "300")
        .replace("cost: 4", "cost: 4.5")
        .replace("Squire", "Page")
}

/// `false` where there is no git.
fn git(folder: &Folder, line: &str) -> bool {
    let identity = "-c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false";
    let mut command = Command::new("git");
    command
        .current_dir(folder.path(""))
        .args(identity.split(' '))
        .args(line.split(' '));
    let Ok(output) = command
        .env_remove("GIT_DIR")
        .env_remove("GIT_INDEX_FILE")
        .output()
    else {
        return false;
    };
    assert!(output.status.success(), "{output:?}");
    true
}

#[test]
fn notes_give_the_stats_and_then_what_they_did() {
    let folder = Folder::new();
    folder.write("old.ron", OLD).write("new.ron", new());
    let notes = folder
        .run_line("diff old.ron --roster new.ron --json")
        .json();
    assert_eq!(
        notes["changes"],
        json!([
            {"name": "Knight", "field": "health", "from": 200, "to": 300},
            {"name": "*Archer*", "field": "cost", "from": 4, "to": 4.5},
        ])
    );
    assert_eq!(
        [&notes["added"], &notes["removed"], &notes["flipped_count"]],
        [&json!(["Page"]), &json!(["Squire"]), &json!(1)]
    );
    let markdown = folder
        .run_line("diff old.ron --roster new.ron --markdown")
        .stdout;
    let places = [
        "- **Knight**: health 200 → 300",
        "### Added",
        "- **Knight against \\*Archer\\***: loss → win",
        "- **Knight**: in its band → too strong",
    ]
    .map(|line| markdown.find(line).expect(&markdown));
    assert!(places.is_sorted());
    assert_eq!(
        folder.run_line("diff new.ron --roster new.ron").ok(),
        "Nothing has changed since new.ron.\n"
    );
    folder
        .run_line("diff gone.ron --roster new.ron")
        .refused(&["gone.ron"]);
}

#[test]
fn a_revision_gives_the_roster_and_the_rules_as_they_were() {
    for roster in ["data/units/all.ron", "data/units"] {
        let folder = Folder::new();
        let project = |rules: &str| format!("(format: 1, roster: {roster:?}, rules: ({rules}))");
        folder.write("tiltyard.ron", project(""));
        if !git(&folder, "init -q") {
            return;
        }
        for (file, text) in [("readme", ""), ("data/units/all.ron", OLD)] {
            folder.write(file, text);
            git(&folder, "add .");
            git(&folder, "commit -q -m step");
        }
        folder.write("data/units/all.ron", new());
        assert_eq!(
            folder.run_line("diff HEAD --json").json()["changes"][0]["from"],
            200
        );
        assert_eq!(
            folder.run_line("balance --against HEAD --json").json()["flipped_count"],
            1
        );
        folder
            .run_line("diff HEAD~1")
            .refused(&["not in the revision HEAD~1"]);
        folder
            .run_line("diff nowhere")
            .refused(&["no file, and no revision"]);
        folder.run_line("diff -- --output=x").refused(&["no file"]);

        folder
            .write("data/units/all.ron", OLD)
            .write("tiltyard.ron", project("time_limit: 1"));
        let notes = folder.run_line("diff HEAD --json").json();
        assert_eq!(
            [&notes["rules"], &notes["flipped_count"]],
            [&json!(["time_limit: 1000 → 1"]), &json!(3)]
        );
    }
}

#[test]
fn a_changed_target_that_fails_the_check_is_a_change() {
    let roster = |target| {
        format!(
            r#"[(name: "A", health: 9, defense: 0, offense: 3, target: {target}), (name: "B", health: 1, defense: 0, offense: 1, target: (0, 9))]"#
        )
    };
    let folder = Folder::new();
    folder
        .write("old.ron", roster("(90, 100)"))
        .write("new.ron", roster("(40, 60)"));
    assert!(
        folder
            .run_line("diff old.ron --roster new.ron")
            .ok()
            .contains("passes → fails")
    );
}

#[test]
fn markdown_has_no_folders_and_no_private_text() {
    let folder = Folder::new();
    let table = |note: &str, class: &str| {
        format!("name,hp,def,atk,note,class\nImp,50,0,5,{note},{class}\nOrc,40,0,5,,big\n")
    };
    folder
        .write("private/old.csv", table("ask legal", "small"))
        .write("new.csv", table("cut before launch", "big"))
        .write(
            "tiltyard.ron",
            r#"(format: 1, roster: "new.csv", rules: (damage: "a.class == 'big' ? 9 : 5"))"#
                .replace('\'', "\\\""),
        );
    let markdown = folder.run_line("diff private/old.csv --markdown");
    assert!(markdown.ok().starts_with("## Changes since old.csv\n"));
    assert!(
        markdown.ok().contains("**Imp**: class small → big\n"),
        "{markdown:?}"
    );
    assert!(
        folder
            .run_line("diff private/old.csv")
            .ok()
            .contains("ask legal")
    );
}

#[test]
fn a_revision_has_the_groups_and_counters_of_its_own_project() {
    let folder = Folder::new();
    let project =
        |note: &str| format!("(format: 1, roster: \"a.ron\", warriors: {{\"Knight\": ({note})}})");
    folder
        .write("a.ron", OLD)
        .write("tiltyard.ron", project("group: \"Old\""));
    if !git(&folder, "init -q") {
        return;
    }
    git(&folder, "add .");
    git(&folder, "commit -qm first");
    folder.write(
        "tiltyard.ron",
        project("group: \"New\", beats: [\"Squire\"]"),
    );
    let notes = folder.run_line("diff HEAD");
    assert!(
        notes.ok().contains("group Old → New, beats none → Squire"),
        "{notes:?}"
    );
}

#[test]
fn a_roster_in_a_submodule_is_compared_with_what_the_game_had() {
    let folder = Folder::new();
    folder
        .write("data/a.ron", OLD)
        .write("tiltyard.ron", "(format: 1, roster: \"data/a.ron\")");
    if !git(&folder, "-C data init -q") {
        return;
    }
    for line in [
        "-C data add .",
        "-C data commit -qm first",
        "-C data tag v1",
        "init -q",
        "add .",
        "commit -qm first",
    ] {
        git(&folder, line);
    }
    folder.write("data/a.ron", new());
    git(&folder, "-C data commit -qam second");
    for revision in ["HEAD", "v1"] {
        let notes = folder.run(&["diff", revision]);
        assert!(notes.ok().contains("health 200 → 300"), "{notes:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_filtered_file_is_read_as_it_is_checked_out() {
    let folder = Folder::new();
    folder
        .write("data/a.ron", OLD)
        .write(".gitattributes", "/data/a.ron filter=flip\n");
    if !git(&folder, "init -q") {
        return;
    }
    for line in [
        "config filter.flip.clean tac",
        "config filter.flip.smudge tac",
        "add .",
        "commit -qm first",
    ] {
        git(&folder, line);
    }
    folder.write("data/a.ron", new());
    let notes = folder.run_line("diff HEAD --roster data/a.ron");
    assert!(notes.ok().contains("health 200 → 300"), "{notes:?}");
}
