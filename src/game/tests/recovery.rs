//! Tests of recovery copies. Dropping a `TestApp` simulates a crash.

use std::fs;

use bevy_egui::egui::Key;
use tiltyard_combat::Stat;
use tiltyard_roster::{Origin, Roster};

use crate::game::kit::documents::{Content, OPEN, QUIT, SAVE};
use crate::game::model::roster::UNDO;
use crate::game::model::roster_document::{OpenRoster, RosterDocument};
use crate::game::testing::{PAIR, TestApp};

const OFFER: &str = "Recover unsaved work?";

fn copies(test_app: &TestApp) -> usize {
    let files = fs::read_dir(test_app.path("recovery"))
        .into_iter()
        .flatten();
    let paths = files.map(|file| file.unwrap().path());
    paths
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "jsonl")
        })
        .count()
}

/// A `TestApp` whose folder has the recovery copy of a crashed window that set Rynos's health to 200.
fn after_a_kill() -> TestApp {
    let home = TestApp::with_roster(PAIR);
    home.recovering_window().enter("Health", "200");
    home
}

#[test]
fn edits_are_recovered_and_merged_with_what_is_then_on_disk() {
    let home = after_a_kill();
    let on_disk = PAIR.replace("defense: 20", "defense: 25");
    home.write("roster.ron", &on_disk);
    let mut test_app = home.recovering_window();
    test_app.press(Key::Enter);
    test_app.see("50 − 25");
    assert!(test_app.shows("/ 200") && test_app.shows("• unsaved"));
    assert_eq!(test_app.read("roster.ron"), on_disk);
    test_app.hotkey(&SAVE);
    assert_eq!(test_app.read("roster.ron"), on_disk.replace("100,", "200,"));
    test_app.until("the copy to go", |test_app| copies(test_app) == 0);
}

#[test]
fn goals_and_counters_are_recovered() {
    let home = TestApp::with_roster(PAIR);
    let mut killed = home.recovering_window();
    killed.press(Key::Num3);
    for control in [
        "Goals",
        "Limit the fight length",
        "Add: Rynos beats Unka-Tarkal",
    ] {
        killed.click(control);
    }
    let wanted = killed.resource::<RosterDocument>().draft.snapshot();
    killed.until("the copy", |test_app| {
        let files = fs::read_dir(test_app.path("recovery"))
            .into_iter()
            .flatten();
        let mut texts = files.filter_map(|file| fs::read_to_string(file.ok()?.path()).ok());
        texts.any(|text| text.contains("\"beats\":[\"Unka"))
    });
    drop(killed);
    let mut test_app = home.recovering_window();
    test_app.click("Recover");
    let draft = &test_app.resource::<RosterDocument>().draft;
    assert!(wanted.goals.seconds.is_some());
    assert_eq!(
        (draft.goals(), draft.warriors()),
        (&wanted.goals, &wanted.warriors)
    );
}

#[test]
fn a_conflict_is_asked_about_and_a_second_kill_loses_nothing() {
    let home = after_a_kill();
    home.write("roster.ron", &PAIR.replace("100,", "300,"));
    for _ in 0..2 {
        let mut test_app = home.recovering_window();
        test_app.click("Recover");
        test_app.see("On disk: 300");
        assert!(test_app.shows("Mine: 200"));
    }
    assert_eq!(copies(&home), 1);
}

#[test]
fn a_running_window_keeps_its_copy_to_itself() {
    let home = TestApp::with_roster(PAIR);
    let mut first = home.recovering_window();
    first.enter("Health", "200");
    first.until("its copy", |test_app| copies(test_app) == 1);
    let mut second = home.recovering_window();
    assert!(!second.shows(OFFER));
    second.enter("Health", "300");
    second.until("both copies", |test_app| copies(test_app) == 2);
    second.hotkey(&UNDO);
    second.until("its own to go", |test_app| copies(test_app) == 1);
    drop(first);
    let mut third = home.recovering_window();
    assert!(!home.recovering_window().shows(OFFER));
    third.click("Recover");
    third.see("/ 200");
}

#[test]
fn a_copy_goes_only_when_the_user_says_so() {
    let home = after_a_kill();
    home.recovering_window().click("Later");
    home.recovering_window().click("Discard");
    assert_eq!(copies(&home), 0);
    let mut test_app = home.recovering_window();
    test_app.enter("Health", "200");
    test_app.hotkey(&QUIT);
    test_app.click("Discard");
    assert!(test_app.has_quit());
    assert_eq!(copies(&home), 0);
}

#[test]
fn a_new_warrior_keeps_its_file_and_the_games_fields_and_no_digit_changes() {
    let folder = tempfile::tempdir().unwrap();
    let text = |name: &str| {
        format!(
            "[(name: \"{name}\", hp: 9, def: 0, atk: 4, cry: \"{name}!\", luck: 0.029999999329447746)]"
        )
    };
    for name in ["A", "B"] {
        fs::write(folder.path().join(format!("{name}.ron")), text(name)).unwrap();
    }
    let load = || Roster::load(&Origin::Disk(folder.path().to_owned()).into()).unwrap();
    let mut open = OpenRoster::new(load());
    let second = open.draft.ids()[1];
    let mut edited = open.draft.warriors()[1].clone();
    edited.stats = edited.stats.with(Stat::Health, 12);
    open.draft.adjust(second, edited);
    fs::write(folder.path().join("B.ron"), "[]").unwrap();
    open.draft.rebase(load(), &[true]);

    let copy = serde_json::to_string(&open.unsaved()().unwrap()).unwrap();
    let recovered = OpenRoster::recover(serde_json::from_str(&copy).unwrap()).unwrap();
    assert!(recovered.save(false).unwrap()().is_ok());
    let saved = fs::read_to_string(folder.path().join("B.ron")).unwrap();
    assert!(
        saved.contains(
            text("B")
                .replace("hp: 9", "hp: 12")
                .trim_matches(['[', ']'])
        ),
        "{saved}"
    );
}

#[test]
fn a_siege_and_a_bot_are_recovered_too() {
    let home = TestApp::with_files(&[
        ("roster.ron", PAIR),
        ("gate.txt", "2 10 30 30"),
        ("bot.js", "// one\r\n"),
    ]);
    let mut test_app = home.recovering_window();
    test_app.hotkey(&OPEN);
    test_app.give_path("gate.txt");
    test_app.see("gate.txt");
    test_app.enter("Power", "15");
    test_app.hotkey(&OPEN);
    test_app.give_path("bot.js");
    test_app.see("bot.js");
    test_app.click("Bot source");
    test_app.type_over("// two\n");
    drop(test_app);

    let mut test_app = home.recovering_window();
    test_app.click("Recover");
    test_app.click("Recover");
    test_app.hotkey(&QUIT);
    test_app.click("Save first");
    test_app.until("the end", TestApp::has_quit);
    assert_eq!(test_app.read("gate.txt"), "2 15 30 30");
    assert_eq!(test_app.read("bot.js"), "// two\r\n");
}

#[test]
fn copies_in_format_1_open_whole() {
    let home = TestApp::with_roster(PAIR);
    fs::create_dir(home.path("recovery")).unwrap();
    let folder = serde_json::to_string(&home.path("")).unwrap();
    for (name, text) in [
        (
            "recovery/a.jsonl",
            include_str!("../../../tests/data/recovery-1/roster.jsonl"),
        ),
        (
            "recovery/b.jsonl",
            include_str!("../../../tests/data/recovery-1/siege.jsonl"),
        ),
        (
            "recovery/c.jsonl",
            include_str!("../../../tests/data/recovery-1/bot.jsonl"),
        ),
    ] {
        home.write(name, &text.replace("FOLDER/", folder.trim_matches('"')));
    }
    home.write(
        "roster.ron",
        "[(name: \"Imp\", hp: 9, def: 1, atk: 4), (name: \"Orc\", hp: 30, def: 5, atk: 8)]",
    );
    home.write("gate.txt", "2 10 30 30");
    fs::write(home.path("bot.js"), b"//\xe9").unwrap();
    let mut test_app = home.recovering_window();
    for _ in 0..3 {
        test_app.click("Recover");
    }
    test_app.hotkey(&QUIT);
    test_app.click("Save first");
    test_app.until("the end", TestApp::has_quit);
    assert_eq!(
        test_app.read("roster.ron"),
        "[(name: \"Fiend\", hp: 12, def: 1, atk: 4, color: Some(\"#ff0000\"), group: Some(\"Pit\"), \
        target: Some((45, 60)), locked: Some([\"health\"])), (name: \"Ogre\", hp: 50, def: 5, atk: 9)]"
    );
    assert_eq!(test_app.read("gate.txt"), "2 15 30 30");
    assert_eq!(fs::read(test_app.path("bot.js")).unwrap(), b"//\xe9!");
}

#[test]
fn a_damaged_copy_and_a_later_releases_are_kept() {
    let home = TestApp::with_roster(PAIR);
    fs::create_dir(home.path("recovery")).unwrap();
    home.write(
        "recovery/a.jsonl",
        "{\"format\":2,\"kind\":\"roster\",\"name\":\"Later one\"}\n{}",
    );
    home.write(
        "recovery/b.jsonl",
        "{\"format\":1,\"kind\":\"roster\",\"name\":\"Torn\"}\n{\"ba",
    );
    let mut test_app = home.recovering_window();
    assert!(test_app.shows("Torn") && !test_app.shows("Later one"));
    test_app.click("Recover");
    test_app.see("this recovery copy is damaged");
    drop(test_app);
    assert_eq!(copies(&home), 2);
}

#[test]
fn the_user_is_told_when_no_copy_can_be_kept() {
    let home = TestApp::with_files(&[
        ("roster.ron", PAIR),
        ("recovery", "a file in the folder's place"),
    ]);
    let mut test_app = home.recovering_window();
    test_app.enter("Health", "200");
    test_app.see("No recovery copy of the roster can be kept");
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_recovery_copy() {
    use std::os::unix::fs::PermissionsExt;

    let home = TestApp::with_roster(PAIR);
    let mut test_app = home.recovering_window();
    test_app.enter("Health", "123");
    let folder = test_app.path("recovery");
    let copies = || tiltyard_files::assets::files_in(&folder, &["jsonl"]).unwrap_or_default();
    test_app.until("a copy", |_| !copies().is_empty());
    for path in [&copies()[0], &folder] {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0);
    }
}
