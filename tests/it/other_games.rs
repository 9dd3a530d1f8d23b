//! One game's commands leave other games, and other files, alone.

use crate::support::Folder;

const TABLE: &str = "name,hp,def,atk\nImp,50,0,5\nOrc,40,0,5\n";

#[test]
fn a_project_does_not_reach_into_another_game_below_it() {
    let folder = Folder::new();
    folder
        .write("one/a.csv", TABLE)
        .run_line("adopt one/a.csv")
        .ok();
    folder.run_line("init two").ok();
    let in_two = |words: &[&str]| {
        folder
            .command(words)
            .current_dir(folder.path("two"))
            .output()
            .unwrap()
    };
    assert!(
        !in_two(&["roster", "set", "Imp", "--health", "7"])
            .status
            .success()
    );
    assert!(
        in_two(&["roster", "set", "Rynos", "--health", "7"])
            .status
            .success()
    );
    assert_eq!(folder.read("one/a.csv"), TABLE);
}

#[cfg(unix)]
#[test]
fn adopt_in_the_home_folder_governs_only_its_own_game() {
    let folder = Folder::new();
    folder.write("one/a.csv", TABLE).write("two/notes.txt", "");
    let run = |within: &str, words: &[&str]| {
        let mut command = folder.command(words);
        command
            .env("HOME", folder.path(""))
            .current_dir(folder.path(within));
        command.output().unwrap().status.success()
    };
    assert!(run("", &["adopt", "one/a.csv"]));
    assert!(folder.path("one/tiltyard.ron").exists() && !folder.path("tiltyard.ron").exists());

    std::fs::remove_file(folder.path("one/tiltyard.ron")).unwrap();
    folder.write("tiltyard.ron", "(format: 1, roster: \"one/a.csv\")");
    assert!(!run("two", &["roster", "set", "Imp", "--health", "7"]));
    assert_eq!(folder.read("one/a.csv"), TABLE);
    assert!(run("one", &["roster", "set", "Imp", "--health", "7"]));
}

#[test]
fn borrowed_rules_are_announced_and_a_rosters_own_project_beats_a_nearer_one() {
    let folder = Folder::new();
    let project = |roster: &str, damage: u32| {
        format!("(format: 1, roster: \"{roster}\", rules: (damage: \"{damage}\"))")
    };
    for name in ["a", "b", "c"] {
        folder.write(&format!("data/{name}.csv"), TABLE);
    }
    folder
        .write("tiltyard.ron", project("data/a.csv", 10))
        .write("data/tiltyard.ron", project("b.csv", 20));
    let own = folder.run_line("duel Imp Orc --roster data/a.csv");
    assert_eq!((own.ok(), own.stderr.as_str()), ("Orc 4\n", ""));
    let borrowed = folder.run_line("duel Imp Orc --roster data/c.csv");
    assert_eq!(borrowed.ok(), "Orc 2\n");
    borrowed.says(&["Using the rules and goals in", "b.csv"]);
}

#[test]
fn no_table_of_warriors_and_no_saved_game_is_replaced_without_force() {
    let folder = Folder::new();
    let own_columns = "name,health,defense,offense\nImp,50,0,5 (claws)\n";
    let saved_game = include_str!("../../crates/bulls/tests/data/saved-game-v1.json");
    for (name, text, line) in [
        ("a.csv", own_columns, "roster export -o a.csv"),
        (
            "a.csv",
            own_columns,
            "roster export --roster a.csv -o a.csv",
        ),
        (
            "game.json",
            saved_game,
            "bulls match LEVEL1 LEVEL1 --rounds 1 --record game.json",
        ),
    ] {
        folder
            .write(name, text)
            .run_line(line)
            .refused(&[name, "--force"]);
        assert_eq!(folder.read(name), text);
        let forced = folder.run_line(&format!("{line} --force"));
        forced.ok();
        forced.says(&[name]);
        assert_ne!(folder.read(name), text);
    }
}
