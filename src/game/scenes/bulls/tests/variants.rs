//! Games under rules that were changed on the rules page.

use super::*;

#[test]
fn rules_are_changed_beside_their_simulation_and_then_played() {
    let mut test_app = TestApp::on_tab(
        "Play",
        &PLODDER.replace("345", "'3445'").replace("12", "'9999'"),
    );
    test_app.choose_opponent(Some(Choice::Editor));
    test_app.click("Standard, 3 rounds…");
    test_app.see("If one side always hides 987, it wins");
    test_app.click_each(&["4 digits", "May repeat", "1"]);
    test_app
        .harness
        .get_all_by_label("A tie")
        .next()
        .unwrap()
        .click();
    test_app.see("10,000 codes, from 0000 to 9999.");
    test_app.press(Key::Escape);
    test_app.see("a code of 4 digits that may repeat");
    test_app.see("on the same turn, the round is a tie");
    test_app.click("Start");
    test_app.play_code("0000");
    test_app.play_code("444");
    test_app.see("a code has 4 digits, not 3");
    test_app.paste("4");
    test_app.press(Key::Enter);
    test_app.see("turn 1: 4444 has 2 bulls, 0 cows");
    test_app.press(Key::H);
    test_app.see("cuts 486 codes");
    test_app.paste("3445");
    test_app.press(Key::Enter);
    test_app.see("You won the game, 1 – 0");
}
