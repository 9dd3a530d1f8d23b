//! The real window, under Xvfb.

use std::fs;

use crate::support::window::{Display, Window, wait_until};
use crate::support::{Folder, PROGRAM};

const RYNOS: &str = "(name: \"Rynos\", health: 100, defense: 20, offense: 30) // mine\n";
const UNKA: &str = "(name: \"Unka-Tarkal\", health: 1000, defense: 7, offense: 50)";
const LEFT_BAR: &str = "380x20+384+88";
const RIGHT_BAR: &str = "380x20+870+88";
const DIALOG_BUTTON: &str = "54x44+1016+578";
const STAGE: &str = "900x300+370+190";
const BANNER: &str = "900x120+370+48";
const BLUE: [u8; 3] = [0x58, 0xa6, 0xf0];
const ORANGE: [u8; 3] = [0xf0, 0x8a, 0x4b];
const GOLD: [u8; 3] = [0xf2, 0xc1, 0x4e];
const RED: [u8; 3] = [0xff, 0x7b, 0x7b];

#[test]
#[ignore = "needs Xvfb"]
fn a_fight_plays_and_follows_every_kind_of_save() {
    let folder = Folder::new();
    let file = "assets/warriors/a.ron";
    folder
        .write(file, RYNOS)
        .write("assets/warriors/b.ron", UNKA);
    let mut window = Window::open(&folder, &[]);
    window.wait_for_title("Rynos falls at 4 s");
    wait_until("an empty health bar", || {
        window.pixels_near(LEFT_BAR, BLUE) == 0
    });

    folder.write(file, RYNOS.replace("30)", "1000, color: \"#00ff00\")"));
    window.wait_for_title("Unka-Tarkal falls at 2 s");
    wait_until("a green knight with health left", || {
        window.pixels_near(STAGE, [0, 0xa8, 0]) > 200 && window.pixels_near(LEFT_BAR, BLUE) > 2000
    });

    folder.write("next", RYNOS.replace("100,", "100"));
    fs::rename(folder.path("next"), folder.path(file)).unwrap();
    window.wait_for_title("Unka-Tarkal falls at 2 s (roster broken)");
    wait_until("the message", || window.pixels_near(BANNER, RED) > 300);

    fs::remove_file(folder.path(file)).unwrap();
    window.wait_for_title("Unka-Tarkal against Unka-Tarkal");
    folder.write("assets/warriors/c.ron", RYNOS.replace("100,", "20,"));
    wait_until("the new file", || {
        window.key("Down");
        window.title().contains("Rynos falls at 1 s")
    });
    window.key("ctrl+q");
    assert!(window.wait_for_exit().success());
    assert_eq!(window.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_roster_broken_at_start_opens_the_window_and_is_edited_once_mended() {
    let folder = Folder::new();
    let mut window = Window::open(folder.write("r.ron", "(name: "), &["r.ron"]);
    window.wait_for_title("The roster cannot be read");
    folder.write("r.ron", RYNOS);
    window.wait_for_title("Rynos against Rynos");
    window.click(316, 578);
    window.type_text("20\n");
    window.wait_for_title("Both fall at 2 s");
    window.key("ctrl+s");
    wait_until("the save", || {
        folder.read("r.ron") == RYNOS.replace("100", "20")
    });
    window.xdotool(&["windowsize", "--sync", &window.id, "1000", "640"]);
    window.key("ctrl+minus");
    window.key("ctrl+q");
    assert!(window.wait_for_exit().success());
    let settings = folder.read(".config/settings.ron");
    assert!(
        settings.contains("(1000, 640)") && settings.contains("zoom: 0.9"),
        "{settings}"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_still_window_fills_its_new_size_with_no_other_input() {
    let duel = ["duel", "Rynos 10 0 1", "Unka 100 7 45", "--watch"];
    let folder = Folder::new();
    let window = Window::open(&folder, &duel);
    window.wait_for_title("Rynos falls at 1 s");
    // Until the winner has stopped cheering.
    std::thread::sleep(std::time::Duration::from_secs(8));
    window.xdotool(&["windowsize", "--sync", &window.id, "1600", "720"]);
    wait_until("the winner's bar beyond the old edge", || {
        window.pixels_near("300x100+1300+50", ORANGE) > 2_000
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn sieges_play_to_their_end() {
    let folder = Folder::new();
    let window = Window::open(
        folder.write("s.txt", "3 25 30 30 200"),
        &["siege", "s.txt", "--power", "50", "--watch"],
    );
    window.wait_for_title("won in 6 attacks");
    folder.write("s.txt", format!("100000 1 {}", "100000 ".repeat(100_000)));
    window.wait_for_title("won in 10,000,000,000 attacks");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_machine_without_a_graphics_driver_gets_advice() {
    let (folder, display) = (Folder::new(), Display::start());
    let no_drivers = [
        ("VK_DRIVER_FILES", "none"),
        ("VK_ICD_FILENAMES", "none"),
        ("WGPU_BACKEND", "vulkan"),
    ];
    let output = folder
        .command(&[])
        .env("DISPLAY", &display.name)
        .envs(no_drivers)
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(
        message.contains("no usable graphics driver") && !message.contains("panicked"),
        "{message}"
    );
}

const BESTIARY: &str = "Bestiary(
    version: 3,
    monsters: [
        Monster(id: 1, name: \"Newt\", fighter: (max_hp: 12u16, hp: 12u16, damage: 6), speed: 1.0), // frail
        Monster(id: 2, name: \"Yak\", fighter: (max_hp: 60u16, hp: 60u16, damage: 4), speed: 0.5),
    ],
)
";

#[test]
#[ignore = "needs Xvfb"]
fn a_games_own_file_is_introduced_fought_edited_and_followed() {
    let folder = Folder::new();
    let mut window = Window::open(folder.write("b.ron", BESTIARY), &["b.ron"]);
    wait_until("the dialog", || {
        window.pixels_near(DIALOG_BUTTON, GOLD) > 500
    });
    window.click(1042, 600);
    window.wait_for_title("Newt falls at 3 s");
    wait_until("an empty health bar", || {
        window.pixels_near(DIALOG_BUTTON, GOLD) < 500 && window.pixels_near(LEFT_BAR, BLUE) == 0
    });
    wait_until("the Yak's health", || {
        window.pixels_near(RIGHT_BAR, ORANGE) > 2000
    });

    window.click(316, 578);
    window.type_text("400\n");
    window.wait_for_title("Yak falls at 10 s");
    window.key("ctrl+s");
    let edited = BESTIARY.replace("12u16", "400u16");
    wait_until("the save", || folder.read("b.ron") == edited);

    folder.write("b.ron", edited.replace("damage: 6", "damage: 30"));
    window.wait_for_title("Yak falls at 2 s");
    window.key("ctrl+q");
    assert!(window.wait_for_exit().success());
    assert_eq!(window.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn unsaved_work_outlasts_every_kind_of_kill() {
    let folder = Folder::new();
    folder.write("r.ron", format!("[{RYNOS}]"));
    let open = || {
        // The game would inherit a signal that the tests ignore, as under nohup.
        let command = folder.command_for("env", &["--default-signal", PROGRAM, "r.ron"]);
        Window::open_by(&folder, command)
    };
    let mut window = open();
    window.wait_for_title("Rynos against Rynos");
    for signal in ["KILL", "TERM", "HUP", "INT"] {
        window.key("ctrl+n");
        window.type_text(&format!("Boar {signal}\t70\t5\t40"));
        window.wait_for_title(&format!("Boar {signal} against"));
        // The time that a copy is promised within.
        std::thread::sleep(std::time::Duration::from_secs(2));
        window.signal(signal);
        window.wait_for_exit();
        folder.write("r.ron", format!("[{RYNOS}]").replace("100", "120"));
        window = open();
        window.wait_for_title("Rynos against Rynos");
        window.key("Return");
        window.wait_for_title("Boar");
    }
    window.key("ctrl+s");
    wait_until("the save", || folder.read("r.ron").contains("Boar"));
    let saved = folder.read("r.ron");
    assert!(
        saved.contains("health: 120, defense: 20") && saved.contains("// mine"),
        "{saved}"
    );
    for signal in ["KILL", "TERM", "HUP", "INT"] {
        let entry = format!("(name: \"Boar {signal}\", health: 70, defense: 5, offense: 40)");
        assert!(saved.contains(&entry), "{saved}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn an_own_picture_is_on_the_stage_and_in_a_saved_picture_of_it() {
    let folder = Folder::new();
    let slab = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="5" height="9" fill="#00ff00"/></svg>"##;
    let roster = format!("[{}]", RYNOS.replace("30)", "0, look: \"slab.svg\")"));
    folder
        .write("slab.svg", slab)
        .write("r.ron", roster)
        .write("tiltyard-1.png", "mine");
    let mut command = folder.command(&["r.ron"]);
    command
        .env("HOME", folder.path(""))
        .env_remove("XDG_CONFIG_HOME");
    let window = Window::open_by(&folder, command);
    wait_until("the picture", || {
        window.pixels_near(STAGE, [0, 0xff, 0]) > 20_000
    });
    window.key("p");
    wait_until("the file", || folder.path("tiltyard-2.png").exists());
    let described = std::process::Command::new("convert")
        .arg(folder.path("tiltyard-2.png"))
        .args(["-print", "%wx%h ", "-format", "%c", "histogram:info:"])
        .output()
        .unwrap();
    let described = String::from_utf8_lossy(&described.stdout);
    assert!(
        described.starts_with("920x454 ")
            && described.contains("#00FF00")
            && described.contains("#58A6F0"),
        "{described:.300}"
    );
    assert_eq!(folder.read("tiltyard-1.png"), "mine");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_dead_key_puts_its_accent_on_a_letter_or_before_a_space_alone() {
    let folder = Folder::new();
    let window = Window::open(folder.write("r.ron", RYNOS), &["r.ron"]);
    window.wait_for_title("Rynos against Rynos");
    window.key("F2");
    window.use_international_keyboard();
    for key in ["a", "dead_circumflex", "space", "dead_acute", "e", "Return"] {
        window.key(key);
    }
    window.wait_for_title("a^é against");
}

#[test]
#[ignore = "needs Xvfb"]
fn input_that_arrives_within_one_frame_is_not_lost() {
    let folder = Folder::new();
    folder
        .write("assets/warriors/a.ron", RYNOS)
        .write("assets/warriors/b.ron", UNKA);
    let window = Window::open(&folder, &[]);
    window.wait_for_title("Rynos");
    window.signal("STOP");
    window.key("F2");
    window.type_text("Bog Troll");
    window.key("Tab");
    window.type_text("77");
    window.key("Return");
    window.key("ctrl+s");
    window.signal("CONT");
    wait_until("the save", || folder.read("assets/warriors/a.ron") != RYNOS);
    assert_eq!(
        folder.read("assets/warriors/a.ron"),
        RYNOS.replace("Rynos", "Bog Troll").replace("100", "77")
    );
}
