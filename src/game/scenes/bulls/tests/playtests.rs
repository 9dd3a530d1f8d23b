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
    let mut test_app = TestApp::saving_in(folder.path(), PLODDER);
    test_app.choose_opponent(Some(Choice::Editor));
    test_app.fill_in("Play as", "Ann");
    test_app.click_each(&["1", "Start"]);
    for code in ["987", "678", "601"] {
        test_app.play_code(code);
    }
    test_app.see("turn 3 of 30");
    drop(test_app);

    let mut test_app = TestApp::saving_in(folder.path(), "(");
    test_app.see("Unfinished: Ann against my_bot.js");
    test_app.press(Key::R);
    test_app.see("turn 3 of 30");
    test_app.see("The secret to find is 987");
    test_app.play_code("345");
    test_app.see("You won the game, 1 – 0");
    test_app.click_each(&["New game", "History"]);
    test_app.see("3 guesses, 1 slip, 0 hints");
    let [saved] = &saved_games(folder.path())[..] else {
        panic!("not one game")
    };
    assert!(saved.is_finished());
    assert!(
        saved
            .efforts(tiltyard_bulls::Side::First, 0)
            .iter()
            .all(|effort| effort.seconds > 0.0)
    );

    test_app.click("Ann against my_bot.js");
    test_app.see("601 could not be right: turn 1 gave nothing");
    test_app.click("Delete");
    assert_eq!(saved_games(folder.path()).len(), 1);
    test_app.click("Really delete?");
    test_app.see("No games yet");
    assert!(saved_games(folder.path()).is_empty());
}

#[test]
fn a_game_that_would_come_out_differently_is_not_resumed_or_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let text = include_str!("../../../../../crates/bulls/tests/data/saved-game-v1.json");
    fs::write(&path, text).unwrap();
    let mut test_app = TestApp::saving_in(folder.path(), "");
    test_app.click("Resume");
    test_app.see("LEVEL2 played differently this time");
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_repeated_guess_asks_first_and_a_hinted_one_is_marked() {
    let mut test_app = TestApp::on_tab("Play", PLODDER);
    test_app.choose_opponent(Some(Choice::Editor));
    test_app.click("Start");
    for code in ["987", "354", "354"] {
        test_app.play_code(code);
    }
    test_app.see("You tried that on turn 1");
    test_app.see("turn 2 of 30");
    test_app.press(Key::Enter);
    test_app.see("turn 3 of 30");
    test_app.press(Key::H);
    test_app.paste("345");
    test_app.press(Key::Enter);
    test_app.see("You guessed");
    assert!(!test_app.shows("354 was tried"));
    test_app.press(Key::A);
    test_app.see("354 was tried on turn 1");
    test_app.see("From a hint");
    test_app.see("Round 1 of 3");
}

#[test]
fn two_people_keep_their_secrets_and_locked_aids_give_no_hint() {
    let mut test_app = TestApp::on_tab("Play", "");
    test_app.choose_opponent(None);
    test_app.click_each(&["1", "No hints", "Start"]);
    test_app.see("Player, choose your secret");
    test_app.play_code("987");
    test_app.see("Guest, choose your secret");
    test_app.play_code("123");
    test_app.see("turn 1 of 30");
    test_app.press(Key::H);
    test_app.see("Hints are locked");
    test_app.paste("123");
    test_app.press(Key::Enter);
    assert!(!test_app.shows("The secret to find is"));
    test_app.see("Guess locked in");
    test_app.play_code("456");
    test_app.see("Player won the game, 1 – 0");
    test_app.click("History");
    test_app.see("Guest against Player");
}

#[test]
fn a_game_ends_once_it_is_decided_is_rated_by_one_key_and_is_played_again_by_another() {
    let folder = tempfile::tempdir().unwrap();
    let mut test_app = TestApp::saving_in(folder.path(), PLODDER);
    test_app.choose_opponent(Some(Choice::Editor));
    test_app.hotkey(&commands::RULES);
    test_app.fill_in("Called", "Quick");
    test_app.click_each(&["Done", "Start"]);
    for _ in 0..2 {
        test_app.play_code("987");
        test_app.play_code("345");
        test_app.see("You guessed");
        test_app.press(Key::Enter);
    }
    test_app.see("You won the game, 2 – 0");
    test_app.paste("4");
    let [saved] = &saved_games(folder.path())[..] else {
        panic!("not one game")
    };
    let session = saved.saved_session.as_ref().unwrap();
    assert!(saved.is_finished());
    assert_eq!(
        (session.rating, session.rules_name.as_deref()),
        (Some(4), Some("Quick"))
    );
    test_app.press(Key::R);
    test_app.see("Round 1 of 3 · You 0 – 0 my_bot.js");
    test_app.click("History");
    assert!(test_app.shows("Quick") && test_app.shows("4.0") && !test_app.shows("unfinished"));
}

#[test]
fn crossed_digits_are_still_crossed_after_a_resume() {
    let folder = tempfile::tempdir().unwrap();
    let mut test_app = TestApp::saving_in(folder.path(), PLODDER);
    test_app.choose_opponent(Some(Choice::Editor));
    test_app.click("Start");
    test_app.play_code("987");
    test_app.play_code("678");
    test_app.see("turn 2 of 30");
    test_app.press(Key::X);
    test_app.paste("7");
    drop(test_app);

    let mut test_app = TestApp::saving_in(folder.path(), "");
    test_app.press(Key::R);
    test_app.play_code("601");
    test_app.see("turn 3 of 30");
    let resume = saved_games(folder.path())
        .remove(0)
        .saved_session
        .unwrap()
        .resume;
    assert_eq!(resume.unwrap().crossed, [vec![7], vec![]]);
}
