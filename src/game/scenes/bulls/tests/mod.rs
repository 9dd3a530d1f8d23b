//! The overlay as a user drives it: by clicks and keys, with real threads, bots and sockets.

mod authoring;
mod playtests;
mod variants;

use std::{fs, time::Duration};

use bevy_egui::egui::{Event, Key, accesskit::Role};
use egui_kittest::kittest::Queryable;

use super::{BotText, Choice, Overlay, Shelf, commands};
use crate::{
    bulls::{
        Cancel, Level, Rules,
        online::{Finished, Lobby, Party, Patience},
        recording::Recording,
    },
    files::Source,
    game::{
        kit::{
            commands::TopLayer,
            documents::{Document, OPEN, QUIT, SAVE},
            screen::Screen,
            settings::Settings,
        },
        testing::{Desk, PAIR},
    },
};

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
        crate::bulls::bots::serve(parent, &[]).unwrap();
    }
}

impl Desk {
    /// In the smallest window, on `tab` of the overlay, with `bot` in the editor.
    fn on_tab(tab: &str, bot: &str) -> Self {
        let mut desk = Self::new();
        desk.harness.set_size([960.0, 600.0].into());
        let host = &mut desk.resource_mut::<Shelf>().host;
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
        desk.bot().text = bot.to_owned();
        desk.press(Key::B);
        desk.click(tab);
        desk
    }

    /// On the Play tab of a window that has just started, with its saved games in `folder`.
    fn saving_in(folder: &std::path::Path, bot: &str) -> Self {
        let mut desk = Self::on_tab("Play", bot);
        super::keep_games_in(desk.world(), Some(folder.to_owned()));
        desk.settle();
        desk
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
    let mut desk = Desk::on_tab("Play", PLODDER);
    desk.choose_opponent(Some(Choice::Editor));
    desk.click_each(&["1", "Start"]);
    for (digits, button) in [("987", "Hide it"), ("354", "Guess"), ("345", "Guess")] {
        desk.see(YOUR_TURN);
        for digit in digits.chars() {
            desk.click(&format!("Digit {digit}"));
        }
        desk.click(button);
    }
    desk.see("You won the game, 1 – 0");
    desk.see("You won: guessed right first, on turn 2.");
    desk.see("turn 1: 354 has 1 bull, 2 cows");
    desk.see("The secret to find is 345");
    desk.click("New game");
    desk.see("How to play");
}

#[test]
fn a_whole_game_by_keys_in_which_slips_cost_nothing() {
    let mut desk = Desk::on_tab("Play", PLODDER);
    desk.choose_opponent(Some(Choice::Editor));
    desk.click_each(&["3", "Start"]);
    desk.play_code("98");
    desk.see("a code has 3 digits, not 2");
    desk.paste("9");
    desk.see("9 is already there");
    desk.press(Key::Backspace);
    desk.play_code("76");
    desk.play_code("345");
    desk.see("Round 1 of 3 · You 1 – 0 my_bot.js");
    desk.see("The secret to find is 976");
    desk.paste("678");
    desk.press(Key::Enter);

    desk.play_code("012");
    desk.play_code("345");
    desk.see("my_bot.js won: both guessed right on turn 1, and 345 is larger than 012.");
    desk.press(Key::Enter);

    desk.play_code("987");
    desk.play_code("354");
    desk.see("turn 2 of 30");
    desk.press(Key::H);
    desk.see("Try 345: it may be right, and it cuts 3 codes");
    desk.press(Key::X);
    desk.paste("7345");
    desk.press(Key::Enter);
    desk.see("You won the game, 2 – 1");
}

#[test]
fn it_covers_the_scene_lets_nothing_through_and_keeps_its_game() {
    let mut desk = Desk::on_tab("Play", PLODDER);
    desk.click("Start");
    desk.play_code("987");
    desk.press(Key::Num2);
    desk.click("Balance");
    assert_eq!(
        (desk.screen(), *desk.resource::<TopLayer>()),
        (Screen("Duel"), TopLayer::Overlay)
    );
    desk.press(Key::Escape);
    desk.press(Key::Num2);
    assert_eq!(
        (desk.screen(), *desk.resource::<TopLayer>()),
        (Screen("Siege"), TopLayer::Scene)
    );
    desk.press(Key::B);
    desk.see("The secret to find is 987");
}

#[test]
fn master_says_what_it_found() {
    let mut desk = Desk::on_tab("Play", PLODDER);
    desk.choose_opponent(Some(Choice::BuiltIn(Level::Master)));
    desk.click("Start");
    for _ in 0..3 {
        let mut code = "507";
        while !desk.shows("You guessed") {
            desk.play_code(std::mem::replace(&mut code, "123"));
            if desk.shows("You tried that") {
                desk.press(Key::Enter);
            }
            desk.until("a reply", |desk| {
                desk.shows(YOUR_TURN) || desk.shows("You guessed")
            });
        }
        desk.press(Key::Enter);
    }
    desk.see("MASTER says: “You always hid 507.");
}

#[test]
fn a_bot_that_hangs_loses_the_rest_while_frames_go_on() {
    let mut desk = Desk::on_tab(
        "Play",
        &format!("{PLODDER}function onTurnEnd() {{ for (;;) Array(2 ** 32 - 1).reverse(); }}"),
    );
    desk.resource_mut::<Shelf>().host.time_limit = Duration::from_secs(2);
    desk.choose_opponent(Some(Choice::Editor));
    desk.click_each(&["31", "Start"]);
    desk.play_code("987");
    desk.play_code("678");
    desk.see("Waiting for my_bot.js");
    desk.see("You won the game, 31 – 0");
    desk.see("took over 2 s in one call");
}

#[test]
fn a_code_battle_is_stepped_through_and_errors_name_their_line() {
    let mut desk = Desk::on_tab("Code battle", &format!("{PLODDER}oops("));
    desk.click("Start Game");
    desk.see("my_bot.js:3: the bot did not load: SyntaxError");
    desk.bot().text =
        format!("{PLODDER}function onRoundEnd(r) {{\nprintLog('lost', r.losecnt);\nnull.x; }}");
    desk.overlay().code.opponent = Choice::Editor;
    desk.hotkey(&commands::START_GAME);
    desk.see("my_bot.js:5: onRoundEnd (round 1");
    desk.see("round 1 of 31, turn 2");
    desk.click_each(&["Restart", "Step"]);
    desk.see("round 1 of 31, turn 1");
    desk.see("R1 T30 my_bot.js: lost 0");
    desk.click("Result");
    desk.see("The game is a tie, 0 – 0");
}

#[test]
fn a_recording_plays_by_itself_and_its_log_leads_to_a_turn() {
    let source = Source::from_text(
        "game.json",
        include_str!("../../../../../tests/it/bulls/recording-v1.json"),
    );
    let mut desk = Desk::new();
    super::start_with(
        desk.harness.state_mut().world_mut(),
        Recording::read(&source).unwrap(),
    );
    desk.see("a.js won the game, 2 – 1");
    desk.click_each(&["Faults", "R2 T2 a.js: Error: lost (onTurnStart, a.js:9)"]);
    desk.see("1 – 1 · LEVEL2 won: a.js forfeited.");
    assert!(!desk.shows("warm"));
}

#[test]
fn a_run_is_set_beside_the_last_and_a_loss_can_be_opened() {
    let bot = |secret: &str| PLODDER.replace("345", secret);
    let mut desk = Desk::on_tab("Code battle", &bot("''"));
    desk.click_each(&["The opponent", "LEVEL3", "Run 200 games"]);
    desk.see("200 games lost");
    desk.see("no valid guess");
    desk.bot().text = bot("'x'");
    desk.click("Run 200 games");
    desk.see("The intervals overlap");
    assert_eq!(desk.harness.get_all_by_label("6,200").count(), 2);
    desk.click("#2 · 0–31");
    desk.see("LEVEL3 won: my_bot.js forfeited.");
    desk.click("Last run");
    desk.see("Previous run");
}

#[test]
fn the_editor_follows_its_file_and_never_drops_text_unasked() {
    let mut desk = Desk::on_tab("Code battle", "precious");
    desk.write("bot.js", "  // one");
    desk.hotkey(&commands::OPEN);
    desk.give_path("bot.js");
    desk.click_each(&["Save first"]);
    desk.see("Save the bot");
    desk.give_path("first.js");
    desk.until("the file's text", |desk| {
        desk.resource::<Document<BotText>>().text == "  // one"
    });
    assert_eq!(desk.read("first.js"), "precious");

    desk.write("bot.js", "  // two");
    desk.see("Reloaded bot.js");
    desk.harness.get_by_role(Role::MultilineTextInput).click();
    desk.settle();
    desk.press(Key::Enter);
    desk.press(Key::B);
    desk.paste("b");
    desk.write("bot.js", "// three");
    desk.click_each(&["Keep my text", "Close"]);
    desk.hotkey(&QUIT);
    desk.click_each(&["Save first"]);
    desk.until("the save", |desk| {
        fs::read(desk.path("bot.js")).unwrap() == b"  // two\n  b"
    });
}

#[test]
fn a_tournament_can_be_cancelled_and_outlasts_a_broken_bot() {
    let mut desk = Desk::on_tab("Tournament", "for (;;) {}");
    desk.resource_mut::<Shelf>().host.time_limit = Duration::from_secs(600);
    desk.click_each(&["MASTER", "LEVEL3", "my_bot.js", "Run tournament", "Cancel"]);
    desk.see("Who is the best?");
    desk.write("broken.js", "(");
    desk.click_each(&["my_bot.js", "Add file…"]);
    desk.give_path("broken.js");
    desk.click("Run tournament");
    for phrase in [
        "1. LEVEL2",
        "2. LEVEL1",
        "3. broken.js",
        "Cross table",
        "broken.js:1: loading",
    ] {
        desk.see(phrase);
    }
}

#[test]
fn one_overlay_hosts_and_another_joins() {
    let [mut host, mut guest] = [(); 2].map(|()| Desk::on_tab("Online", ""));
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
        let mut desk = Desk::on_tab("Online", "");
        desk.fill_in("Address", &lobby.address.to_string());
        desk.fill_in("Join code", "c");
        desk.click_each(&[
            "Who plays your side",
            if hangs_up { "Me, by hand" } else { "LEVEL3" },
            "Join",
        ]);
        let rival = Party {
            name: "rival".to_owned(),
            join_code: "c".to_owned(),
            patience: Patience::default(),
        };
        let table = lobby
            .wait(&rival, Rules::STANDARD, &Cancel::default(), drop)
            .unwrap();
        if hangs_up {
            desk.see(YOUR_TURN);
            drop(table);
            desk.see("The other side closed the connection.");
        } else {
            let finished = table.play(Level::Random.player().as_mut(), 1, &mut |_, _| {});
            let Finished::Played { played, .. } = finished else {
                panic!("{finished:?}")
            };
            let [own, theirs] = played.game.score();
            desk.see(&format!("LEVEL3 won the game, {theirs} – {own}"));
        }
    }
}

#[test]
fn a_paste_takes_the_line_ends_of_the_bots_file() {
    let mut desk = Desk::with_files(&[("roster.ron", PAIR), ("bot.js", "// one\r\n")]);
    desk.hotkey(&OPEN);
    desk.give_path("bot.js");
    desk.see("Run 200 games");
    desk.harness.get_by_role(Role::MultilineTextInput).click();
    desk.settle();
    desk.type_over("a();\r\nb();\r\n");
    desk.hotkey(&SAVE);
    assert_eq!(desk.read("bot.js"), "a();\r\nb();\r\n");
    assert!(!desk.shows("• unsaved"));
}
