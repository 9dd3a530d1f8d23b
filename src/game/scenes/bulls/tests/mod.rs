//! The overlay as a user drives it: by clicks and keys, with real threads, bots and sockets.

mod authoring;
mod playtests;
mod variants;

use std::fs;
use std::time::Duration;

use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, Key};
use egui_kittest::kittest::Queryable;
use tiltyard_bulls::online::{Finished, Lobby, Party, Timeouts};
use tiltyard_bulls::recording::Recording;
use tiltyard_bulls::{Cancel, Level, Rules};
use tiltyard_files::Source;

use super::{BotList, BotText, Choice, Overlay, commands};
use crate::game::kit::commands::TopLayer;
use crate::game::kit::documents::{Document, OPEN, QUIT, SAVE};
use crate::game::kit::screen::Screen;
use crate::game::kit::settings::Settings;
use crate::game::testing::{PAIR, TestApp};

/// Hides 345, and never guesses anything but 012.
const PLODDER: &str =
    "function onRoundStart() { return 345; }\nfunction onTurnStart() { return 12; }\n";
const YOUR_TURN: &str = "Type or click digits";

const SERVE_BOTS: &str = "game::scenes::bulls::tests::serve_bots";

/// This test program hosts its own bots, since `cargo test --lib` builds no other.
#[test]
#[ignore = "the other tests start it, with their process id as its last argument"]
fn serve_bots() {
    if let Some(Ok(parent)) = std::env::args().next_back().map(|last| last.parse()) {
        tiltyard_bulls::bots::serve(parent, &[]).unwrap();
    }
}

impl TestApp {
    /// In the smallest window, on `tab` of the overlay, with `bot` in the editor.
    fn on_tab(tab: &str, bot: &str) -> Self {
        let mut test_app = Self::new();
        test_app.harness.set_size([960.0, 600.0].into());
        let host = &mut test_app.resource_mut::<BotList>().host;
        let parent = std::process::id().to_string();
        host.arguments = [
            SERVE_BOTS,
            "--exact",
            "--ignored",
            "--nocapture",
            "--quiet",
            &parent,
        ]
        .map(String::from)
        .into();
        test_app.bot().text = bot.to_owned();
        test_app.press(Key::B);
        test_app.click(tab);
        test_app
    }

    /// On the Play tab of a window that has just started, with its saved games in `folder`.
    fn saving_in(folder: &std::path::Path, bot: &str) -> Self {
        let mut test_app = Self::on_tab("Play", bot);
        super::keep_games_in(test_app.world(), Some(folder.to_owned()));
        test_app.settle();
        test_app
    }

    /// Where the list would have to be scrolled.
    fn choose_opponent(&mut self, opponent: Option<Choice>) {
        self.resource_mut::<Settings>().minigame.opponent = opponent;
        self.settle();
    }

    fn overlay(&mut self) -> &mut Overlay {
        self.resource_mut()
    }

    fn bot(&mut self) -> &mut BotText {
        self.resource_mut::<Document<BotText>>()
    }

    #[track_caller]
    fn click_each(&mut self, labels: &[&str]) {
        for label in labels {
            self.see(label);
            self.click(label);
        }
    }

    fn paste(&mut self, text: &str) {
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
    }

    /// Types a code and Enter, once it is this player's turn.
    #[track_caller]
    fn play_code(&mut self, code: &str) {
        self.see(YOUR_TURN);
        self.paste(code);
        self.press(Key::Enter);
    }

    fn fill_in(&mut self, label: &str, text: &str) {
        self.harness
            .get_by_role_and_label(Role::TextInput, label)
            .focus();
        self.settle();
        self.type_over(text);
    }
}

#[test]
fn a_whole_round_by_clicks() {
    let mut test_app = TestApp::on_tab("Play", PLODDER);
    test_app.choose_opponent(Some(Choice::Editor));
    test_app.click_each(&["1", "Start"]);
    for (digits, button) in [("987", "Hide it"), ("354", "Guess"), ("345", "Guess")] {
        test_app.see(YOUR_TURN);
        for digit in digits.chars() {
            test_app.click(&format!("Digit {digit}"));
        }
        test_app.click(button);
    }
    test_app.see("You won the game, 1 – 0");
    test_app.see("You won: guessed right first, on turn 2.");
    test_app.see("turn 1: 354 has 1 bull, 2 cows");
    test_app.see("The secret to find is 345");
    test_app.click("New game");
    test_app.see("How to play");
}

#[test]
fn a_whole_game_by_keys_in_which_slips_cost_nothing() {
    let mut test_app = TestApp::on_tab("Play", PLODDER);
    test_app.choose_opponent(Some(Choice::Editor));
    test_app.click_each(&["3", "Start"]);
    test_app.play_code("98");
    test_app.see("a code has 3 digits, not 2");
    test_app.paste("9");
    test_app.see("9 is already there");
    test_app.press(Key::Backspace);
    test_app.play_code("76");
    test_app.play_code("345");
    test_app.see("Round 1 of 3 · You 1 – 0 my_bot.js");
    test_app.see("The secret to find is 976");
    test_app.paste("678");
    test_app.press(Key::Enter);

    test_app.play_code("012");
    test_app.play_code("345");
    test_app.see("my_bot.js won: both guessed right on turn 1, and 345 is larger than 012.");
    test_app.press(Key::Enter);

    test_app.play_code("987");
    test_app.play_code("354");
    test_app.see("turn 2 of 30");
    test_app.press(Key::H);
    test_app.see("Try 345: it may be right, and it cuts 3 codes");
    test_app.press(Key::X);
    test_app.paste("7345");
    test_app.press(Key::Enter);
    test_app.see("You won the game, 2 – 1");
}

#[test]
fn it_covers_the_scene_lets_nothing_through_and_keeps_its_game() {
    let mut test_app = TestApp::on_tab("Play", PLODDER);
    test_app.click("Start");
    test_app.play_code("987");
    test_app.press(Key::Num2);
    test_app.click("Balance");
    assert_eq!(
        (test_app.screen(), *test_app.resource::<TopLayer>()),
        (Screen("Duel"), TopLayer::Overlay)
    );
    test_app.press(Key::Escape);
    test_app.press(Key::Num2);
    assert_eq!(
        (test_app.screen(), *test_app.resource::<TopLayer>()),
        (Screen("Siege"), TopLayer::Scene)
    );
    test_app.press(Key::B);
    test_app.see("The secret to find is 987");
}

#[test]
fn master_says_what_it_found() {
    let mut test_app = TestApp::on_tab("Play", PLODDER);
    test_app.choose_opponent(Some(Choice::BuiltIn(Level::Master)));
    test_app.click("Start");
    for _ in 0..3 {
        let mut code = "507";
        while !test_app.shows("You guessed") {
            test_app.play_code(std::mem::replace(&mut code, "123"));
            if test_app.shows("You tried that") {
                test_app.press(Key::Enter);
            }
            test_app.until("a reply", |test_app| {
                test_app.shows(YOUR_TURN) || test_app.shows("You guessed")
            });
        }
        test_app.press(Key::Enter);
    }
    test_app.see("MASTER says: “You always hid 507.");
}

#[test]
fn a_bot_that_hangs_loses_the_rest_while_frames_go_on() {
    let mut test_app = TestApp::on_tab(
        "Play",
        &format!("{PLODDER}function onTurnEnd() {{ for (;;) Array(2 ** 32 - 1).reverse(); }}"),
    );
    test_app.resource_mut::<BotList>().host.time_limit = Duration::from_secs(2);
    test_app.choose_opponent(Some(Choice::Editor));
    test_app.click_each(&["31", "Start"]);
    test_app.play_code("987");
    test_app.play_code("678");
    test_app.see("Waiting for my_bot.js");
    test_app.see("You won the game, 16 – 0");
    test_app.see("took over 2 s in one call");
}

#[test]
fn a_code_battle_is_stepped_through_and_errors_name_their_line() {
    let mut test_app = TestApp::on_tab("Code battle", &format!("{PLODDER}oops("));
    test_app.click("Start Game");
    test_app.see("my_bot.js:3: the bot did not load: SyntaxError");
    test_app.bot().text =
        format!("{PLODDER}function onRoundEnd(r) {{\nprintLog('lost', r.losecnt);\nnull.x; }}");
    test_app.overlay().code.opponent = Choice::Editor;
    test_app.hotkey(&commands::START_GAME);
    test_app.see("my_bot.js:5: onRoundEnd (round 1");
    test_app.see("round 1 of 31, turn 2");
    test_app.click_each(&["Restart", "Step"]);
    test_app.see("round 1 of 31, turn 1");
    test_app.see("R1 T30 my_bot.js: lost 0");
    test_app.click("Result");
    test_app.see("The game is a tie, 0 – 0");
}

#[test]
fn a_recording_plays_by_itself_and_its_log_leads_to_a_turn() {
    let source = Source::from_text(
        "game.json",
        include_str!("../../../../../crates/bulls/tests/data/recording-v1.json"),
    );
    let mut test_app = TestApp::new();
    super::start_with(
        test_app.harness.state_mut().world_mut(),
        Recording::read(&source).unwrap(),
    );
    test_app.see("a.js won the game, 2 – 1");
    test_app.click_each(&["Faults", "R2 T2 a.js: Error: lost (onTurnStart, a.js:9)"]);
    test_app.see("1 – 1 · LEVEL2 won: a.js forfeited.");
    assert!(!test_app.shows("warm"));
}

#[test]
fn a_run_is_set_beside_the_last_and_a_loss_can_be_opened() {
    let bot = |secret: &str| PLODDER.replace("345", secret);
    let mut test_app = TestApp::on_tab("Code battle", &bot("''"));
    test_app.click_each(&["The opponent", "LEVEL3", "Run 200 games"]);
    test_app.see("200 games lost");
    test_app.see("no valid guess");
    test_app.bot().text = bot("'x'");
    test_app.click("Run 200 games");
    test_app.see("The intervals overlap");
    assert_eq!(test_app.harness.get_all_by_label("100.0%").count(), 2);
    test_app.click("#2 · 0–31");
    test_app.see("LEVEL3 won: my_bot.js forfeited.");
    test_app.click("Last run");
    test_app.see("Previous run");
}

#[test]
fn the_editor_follows_its_file_and_never_drops_text_unasked() {
    let mut test_app = TestApp::on_tab("Code battle", "precious");
    test_app.write("bot.js", "  // one");
    test_app.hotkey(&commands::OPEN);
    test_app.give_path("bot.js");
    test_app.click_each(&["Save first"]);
    test_app.see("Save the bot");
    test_app.give_path("first.js");
    test_app.until("the file's text", |test_app| {
        test_app.resource::<Document<BotText>>().text == "  // one"
    });
    assert_eq!(test_app.read("first.js"), "precious");

    test_app.write("bot.js", "  // two");
    test_app.see("Reloaded bot.js");
    test_app
        .harness
        .get_by_role(Role::MultilineTextInput)
        .click();
    test_app.settle();
    test_app.press(Key::Enter);
    test_app.press(Key::B);
    test_app.paste("b");
    test_app.write("bot.js", "// three");
    test_app.click_each(&["Keep my text", "Close"]);
    test_app.hotkey(&QUIT);
    test_app.click_each(&["Save first"]);
    test_app.until("the save", |test_app| {
        fs::read(test_app.path("bot.js")).unwrap() == b"  // two\n  b"
    });
}

#[test]
fn a_tournament_can_be_cancelled_and_outlasts_a_broken_bot() {
    let mut test_app = TestApp::on_tab("Tournament", "for (;;) {}");
    test_app.resource_mut::<BotList>().host.time_limit = Duration::from_secs(600);
    test_app.click_each(&["MASTER", "LEVEL3", "my_bot.js", "Run tournament"]);
    // The first of the three pairs is done, and the second hangs.
    test_app.see("33%");
    test_app.click("Stop");
    test_app.see("Stopped after 100 of 300 games");
    assert!(test_app.shows("1. LEVEL2") && !test_app.shows("3. my_bot.js"));
    test_app.write("broken.js", "(");
    test_app.click_each(&["my_bot.js", "Add file…"]);
    test_app.give_path("broken.js");
    test_app.click("Run tournament");
    for phrase in [
        "1. LEVEL2",
        "2. LEVEL1",
        "3. broken.js",
        "Cross table",
        "broken.js:1: loading",
    ] {
        test_app.see(phrase);
    }
}

#[test]
fn one_overlay_hosts_and_another_joins() {
    let [mut host, mut guest] = [(); 2].map(|()| TestApp::on_tab("Online", ""));
    host.fill_in("Code", "sesame");
    host.overlay().online.port = 0;
    host.click_each(&["1", "Host"]);
    guest.fill_in(
        "Address",
        &host
            .harness
            .get_by_label_contains("127.0.0.1:")
            .value()
            .unwrap(),
    );
    guest.fill_in("Join code", "barley");
    guest.click("Join");
    guest.see("The join code is wrong.");
    host.see("Turned away");
    guest.fill_in("Known as", "Guest");
    guest.fill_in("Join code", "sesame");
    guest.click("Join");
    guest.see("1 round; after turn 30");
    host.play_code("987");
    host.see("Waiting for Guest");
    guest.play_code("123");
    host.play_code("123");
    guest.play_code("987");
    host.see("You won the game, 1 – 0");
    guest.see("Player won the game, 1 – 0");
}

#[test]
fn a_bot_can_play_for_the_user_and_a_hang_up_is_reported_in_mid_thought() {
    for hangs_up in [false, true] {
        let lobby = Lobby::open(Some("127.0.0.1:0")).unwrap();
        let mut test_app = TestApp::on_tab("Online", "");
        test_app.fill_in("Address", &lobby.address.to_string());
        test_app.fill_in("Join code", "c");
        test_app.click_each(&[
            "Who plays your side",
            if hangs_up { "Me, by hand" } else { "LEVEL3" },
            "Join",
        ]);
        let rival = Party {
            name: "rival".to_owned(),
            join_code: "c".to_owned(),
            timeouts: Timeouts::default(),
        };
        let table = lobby
            .wait(&rival, Rules::STANDARD, &Cancel::default(), drop)
            .unwrap();
        if hangs_up {
            test_app.see(YOUR_TURN);
            drop(table);
            test_app.see("The other side closed the connection.");
        } else {
            let finished = table.play(Level::Random.player().as_mut(), 1, &mut |_, _| {});
            let Finished::Played { played, .. } = finished else {
                panic!("{finished:?}")
            };
            let [own, theirs] = played.game.score();
            test_app.see(&format!("LEVEL3 won the game, {theirs} – {own}"));
        }
    }
}

#[test]
fn a_paste_takes_the_line_ends_of_the_bots_file() {
    let mut test_app = TestApp::with_files(&[("roster.ron", PAIR), ("bot.js", "// one\r\n")]);
    test_app.hotkey(&OPEN);
    test_app.give_path("bot.js");
    test_app.see("Run 200 games");
    test_app
        .harness
        .get_by_role(Role::MultilineTextInput)
        .click();
    test_app.settle();
    test_app.type_over("a();\r\nb();\r\n");
    test_app.hotkey(&SAVE);
    assert_eq!(test_app.read("bot.js"), "a();\r\nb();\r\n");
    assert!(!test_app.shows("• unsaved"));
}
