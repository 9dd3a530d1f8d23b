//! `tiltyard roster set`, and what a save must never do to a file.

use std::fs;

use crate::support::Folder;

const ROSTER: &str = "\u{feff}// Costs 100 €\r\n[\r\n\t( Name:\"Rynos\" , hp : 100 /* was 100 */, defense: 20.0, offense: 30, x: 100 ), // 100\r\n]";
const SET: [&str; 7] = [
    "roster", "set", "rynos", "--health", "12345", "--roster", "r.ron",
];

#[test]
fn set_changes_those_digits_and_nothing_else() {
    let folder = Folder::new();
    let run = folder
        .write("r.ron", ROSTER)
        .run(&[&SET[..], &["--defense", "7", "--offense", "30"]].concat());
    assert_eq!(
        run.ok(),
        "Rynos: health 100 → 12345\nRynos: defense 20 → 7\n"
    );
    assert_eq!(
        folder.read("r.ron"),
        ROSTER
            .replace("hp : 100", "hp : 12345")
            .replace("20.0", "7.0")
    );
}

#[test]
fn a_refused_change_leaves_the_file_whole() {
    let folder = Folder::new();
    folder
        .run(&SET[..5])
        .refused(&["built-in", "tiltyard init"]);
    folder
        .write("r.ron", ROSTER)
        .run(&[&SET[..], &["--offense", "-1"]].concat())
        .refused(&["--offense", "0 to 1000"]);
    folder
        .run(&["roster", "export", "--roster", "r.ron", "-o", "r.ron"])
        .refused(&[".csv"]);
    let mut permissions = fs::metadata(folder.path("r.ron")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("r.ron"), permissions).unwrap();
    folder.run(&SET).refused(&["read-only"]);
    assert_eq!(folder.read("r.ron"), ROSTER);
}

#[cfg(unix)]
#[test]
fn permissions_and_symlinks_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    folder.write("real/r.ron", ROSTER);
    fs::set_permissions(folder.path("real/r.ron"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real/r.ron", folder.path("r.ron")).unwrap();
    folder.run(&SET).ok();
    assert!(folder.path("r.ron").is_symlink() && folder.read("real/r.ron").contains("12345"));
    assert_eq!(
        fs::metadata(folder.path("real/r.ron"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
}

/// A limit on file size stops the write part of the way through: by a kill, or with the signal ignored, by an error.
#[cfg(unix)]
#[test]
fn a_kill_or_a_failure_in_mid_write_leaves_the_old_file_whole() {
    let roster = format!("{ROSTER}\r\n// {}", "padding ".repeat(2000));
    for (prelude, code) in [("", None), ("trap '' XFSZ;", Some(1))] {
        let folder = Folder::new();
        folder.write("assets/warriors/r.ron", &roster);
        let script =
            format!("{prelude} ulimit -c 0; ulimit -f 4; exec \"$0\" roster set Rynos --health 5");
        let output = std::process::Command::new("sh")
            .args(["-c", &script, crate::support::PROGRAM])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), code);
        assert_eq!(folder.read("assets/warriors/r.ron"), roster);
        assert_eq!(
            folder.run(&["roster", "list", "--json"]).json()[0]["health"],
            100
        );
    }
}

#[cfg(unix)]
#[test]
fn a_folder_is_saved_with_more_files_than_may_be_open_at_once() {
    let folder = Folder::new();
    for number in 0..80 {
        let health = 100 + 3 * number;
        let warrior = format!("(name: \"W{number}\", health: {health}, defense: 0, offense: 10)");
        folder.write(&format!("units/{number}.ron"), warrior);
    }
    let script = "ulimit -n 24 && exec \"$0\" rebalance --roster units --write";
    let output = std::process::Command::new("sh")
        .args(["-c", script, crate::support::PROGRAM])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let is_changed = |number: &u32| {
        let text = folder.read(&format!("units/{number}.ron"));
        !text.contains(&format!(
            "health: {}, defense: 0, offense: 10)",
            100 + 3 * number
        ))
    };
    assert!((0..80).filter(is_changed).count() > 24);
}

#[cfg(unix)]
#[test]
fn a_pipe_in_a_roster_folder_is_passed_over_and_escape_codes_are_not_printed() {
    let folder = Folder::new();
    folder.write("units/r.ron", ROSTER);
    let made = std::process::Command::new("mkfifo")
        .arg(folder.path("units/pipe.ron"))
        .status();
    assert!(made.unwrap().success());
    assert!(
        folder
            .run_line("roster list --roster units")
            .ok()
            .contains("Rynos")
    );

    folder.write("units/\u{1b}[2J.ron", "(");
    let run = folder.run_line("roster list --roster units");
    run.refused(&["\u{fffd}[2J.ron"]);
    assert!(!run.stderr.contains('\u{1b}'));
}
