//! The overlay in the real window. Its title tells whose move it is.

use super::*;
use crate::support::window::{Window, wait_until};

/// Against a bot that hides 345 and guesses 012, hides 987 and wins on the second turn.
fn win_a_round(window: &Window) {
    for (asked, code) in [
        ("your secret for round 1", "987"),
        ("your guess 1 in", "354"),
        ("your guess 2 in", "345"),
    ] {
        window.wait_for_title(asked);
        window.type_text(code);
        window.key("Return");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_person_plays_a_whole_round_and_the_game_outlasts_closing() {
    let folder = Folder::new();
    folder.write("assets/bots/plodder.js", stubborn("345", "12"));
    let choices = r#"(version: 1, minigame: (opponent: Some(File("assets/bots/plodder.js"))))"#;
    folder.write(".config/settings.ron", choices);
    let window = Window::open(&folder, &[]);
    let scene = window.title();
    window.key("b");
    window.wait_for_title("Bulls and Cows");
    window.key("Return");
    win_a_round(&window);
    window.wait_for_title("your secret for round 2");
    wait_until("the winning guess in gold", || {
        window.pixels_near("300x300+135+160", [0xf2, 0xc1, 0x4e]) > 2000
    });
    // The 3 that was typed would have opened the Balance scene, had it got through.
    window.key("Escape");
    window.wait_for_title(&scene);
    window.key("b");
    window.wait_for_title("your secret for round 2");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_plays_a_command_line_bot_online() {
    let folder = Folder::new();
    folder.write("a.js", stubborn("345", "12"));
    let window = Window::open(&folder, &[]);
    let host = super::online::hosting(&folder, &["a.js", "--rounds=1"], |address| {
        window.key("b");
        window.wait_for_title("Bulls and Cows");
        window.key("ctrl+4");
        // A slow frame can swallow a change of focus, so the form is filled in until it takes.
        wait_until("the game to start", || {
            for (y, text) in [(272, address), (306, "open sesame")] {
                window.click(1100, y);
                window.xdotool(&["key", "--repeat", "30", "--delay", "5", "BackSpace"]);
                window.type_text(text);
            }
            window.click(900, 560);
            (0..20).any(|_| {
                std::thread::sleep(std::time::Duration::from_millis(250));
                window.title().contains("your secret")
            })
        });
        win_a_round(&window);
        window.wait_for_title("You won the game, 1 – 0");
    });
    assert_eq!(host["rounds_won"], serde_json::json!([0, 1]));
}
