//! Saved games, and the choices for a playtest.

use super::*;

fn saved_games(folder: &std::path::Path) -> Vec<Recording> {
    let files = fs::read_dir(folder).unwrap();
    files
        .map(|file| Recording::load(&file.unwrap().path()).unwrap())
        .collect()
}

#[test]
fn a_game_goes_on_after_a_restart_though_its_bot_has_changed_and_is_then_reviewed() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::saving_in(folder.path(), PLODDER);
    desk.choose_opponent(Some(Choice::Editor));
    desk.fill_in("Play as", "Ann");
    desk.click_each(&["1", "Start"]);
    for code in ["987", "678", "601"] {
        desk.play_code(code);
    }
    desk.see("turn 3 of 30");
    drop(desk);

    let mut desk = Desk::saving_in(folder.path(), "(");
    desk.see("Unfinished: Ann against my_bot.js");
    desk.press(Key::R);
    desk.see("turn 3 of 30");
    desk.see("The secret to find is 987");
    desk.play_code("345");
    desk.see("You won the game, 1 – 0");
    desk.click_each(&["New game", "History"]);
    desk.see("3 guesses, 1 slip, 0 hints");
    let [saved] = &saved_games(folder.path())[..] else {
        panic!("not one game")
    };
    assert!(saved.is_finished());
    assert!(
        saved
            .efforts(crate::bulls::Side::First, 0)
            .iter()
            .all(|effort| effort.seconds > 0.0)
    );

    desk.click("Ann against my_bot.js");
    desk.see("601 could not be right: turn 1 gave nothing");
    desk.click("Delete");
    assert_eq!(saved_games(folder.path()).len(), 1);
    desk.click("Really delete?");
    desk.see("No games yet");
    assert!(saved_games(folder.path()).is_empty());
}

#[test]
fn a_game_that_would_come_out_differently_is_not_resumed_or_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let text = include_str!("../../../../../tests/it/bulls/saved-game-v1.json");
    fs::write(&path, text).unwrap();
    let mut desk = Desk::saving_in(folder.path(), "");
    desk.click("Resume");
    desk.see("LEVEL2 played differently this time");
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_repeated_guess_asks_first_and_a_hinted_one_is_marked() {
    let mut desk = Desk::on_tab("Play", PLODDER);
    desk.choose_opponent(Some(Choice::Editor));
    desk.click("Start");
    for code in ["987", "354", "354"] {
        desk.play_code(code);
    }
    desk.see("You tried that on turn 1");
    desk.see("turn 2 of 30");
    desk.press(Key::Enter);
    desk.see("turn 3 of 30");
    desk.press(Key::H);
    desk.paste("345");
    desk.press(Key::Enter);
    desk.see("354 was tried on turn 1");
    desk.see("From a hint");
    desk.see("Round 1 of 3");
}

#[test]
fn two_people_keep_their_secrets_and_locked_aids_give_no_hint() {
    let mut desk = Desk::on_tab("Play", "");
    desk.choose_opponent(None);
    desk.click_each(&["1", "Lock the aids", "Start"]);
    desk.see("Player, choose your secret");
    desk.play_code("987");
    desk.see("Guest, choose your secret");
    desk.play_code("123");
    desk.see("turn 1 of 30");
    desk.press(Key::H);
    desk.see("Hints are locked");
    desk.paste("123");
    desk.press(Key::Enter);
    assert!(!desk.shows("The secret to find is"));
    desk.play_code("456");
    desk.see("Player won the game, 1 – 0");
    desk.click("History");
    desk.see("Guest against Player");
}
