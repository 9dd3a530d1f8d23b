//! Games under rules that were changed on the rules page.

use super::*;

#[test]
fn rules_are_changed_beside_their_simulation_and_then_played() {
    let mut desk = Desk::on_tab(
        "Play",
        &PLODDER.replace("345", "'3445'").replace("12", "'9999'"),
    );
    desk.choose_opponent(Some(Choice::Editor));
    desk.click("Standard rules…");
    desk.see("If one side always hides 987, it wins");
    desk.click_each(&["4 digits", "May repeat", "1"]);
    desk.harness
        .get_all_by_label("A tie")
        .next()
        .unwrap()
        .click();
    desk.see("10,000 codes, from 0000 to 9999.");
    desk.press(Key::Escape);
    desk.see("a code of 4 digits that may repeat");
    desk.see("on the same turn, the round is a tie");
    desk.click("Start");
    desk.play_code("0000");
    desk.play_code("444");
    desk.see("a code has 4 digits, not 3");
    desk.paste("4");
    desk.press(Key::Enter);
    desk.see("turn 1: 4444 has 2 bulls, 0 cows");
    desk.press(Key::H);
    desk.see("cuts 486 codes");
    desk.paste("3445");
    desk.press(Key::Enter);
    desk.see("You won the game, 1 – 0");
}
