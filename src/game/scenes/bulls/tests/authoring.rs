//! The tools of someone who writes bots.

use bevy_egui::egui::Modifiers;

use super::*;

const RECORDING: &str = include_str!("../../../../../crates/bulls/tests/data/recording-v1.json");

#[test]
fn a_run_takes_its_terms_and_leaves_the_screen_with_its_bot() {
    let mut test_app = TestApp::on_tab("Code battle", PLODDER);
    test_app.click_each(&["Until sure", "Run 200 games"]);
    test_app.see("Sure after 9 games: LEVEL2 is stronger.");
    test_app.see("Win rate by round");
    test_app.write("other.js", &PLODDER.replace("345", "987"));
    test_app.hotkey(&commands::OPEN);
    test_app.give_path("other.js");
    test_app.click("Discard");
    test_app.see("No game yet");
    test_app.click("Run 200 games");
    test_app.see("The intervals overlap");
}

#[test]
fn a_recording_opens_as_one_from_the_editor_and_from_the_main_window() {
    let mut in_editor = TestApp::on_tab("Code battle", PLODDER);
    let mut in_scene = TestApp::new();
    for (test_app, open) in [(&mut in_editor, commands::OPEN), (&mut in_scene, OPEN)] {
        test_app.write("game.json", RECORDING);
        test_app.hotkey(&open);
        test_app.give_path("game.json");
        test_app.see("a.js seeks");
    }
    assert_eq!(in_editor.bot().text, PLODDER);
}

#[test]
fn a_match_that_is_found_is_selected_and_lines_keep_their_indent() {
    let mut test_app = TestApp::on_tab("Code battle", "é ab\n  AB {\nab");
    test_app.hotkey(&commands::FIND);
    test_app.paste("ab");
    test_app.see("1 of 3");
    test_app.press(Key::Enter);
    test_app.see("2 of 3");
    test_app.press(Key::Escape);
    test_app.paste("if");
    test_app.press(Key::End);
    test_app.press(Key::Enter);
    test_app.paste("x");
    test_app.press(Key::Enter);
    test_app.paste("}");
    assert_eq!(test_app.bot().text, "é ab\n  if {\n    x\n  }\nab");
    test_app
        .harness
        .key_press_modifiers(Modifiers::SHIFT, Key::Tab);
    test_app.settle();
    assert_eq!(test_app.bot().text, "é ab\n  if {\n    x\n}\nab");
}

#[test]
fn a_cell_of_the_cross_table_opens_that_pairs_games() {
    let mut test_app = TestApp::on_tab("Tournament", PLODDER);
    test_app.click_each(&["MASTER", "Run tournament", "LEVEL3 against LEVEL1"]);
    test_app.see("LEVEL1 seeks");
    test_app.see("LEVEL3 seeks");
    test_app.click("Next game");
    test_app.see("Game 2 of seed");
}

#[test]
fn a_drop_down_opens_above_the_overlay_every_time() {
    use bevy_egui::egui::{Order, Popup};
    use egui_kittest::kittest::Queryable;

    let mut test_app = TestApp::on_tab("Code battle", "");
    for opponent in ["LEVEL1", "LEVEL3", "LEVEL1"] {
        test_app
            .harness
            .get_by_role(bevy_egui::egui::accesskit::Role::ComboBox)
            .click();
        test_app.settle();
        let context = &test_app.harness.ctx;
        let top = context.memory(|memory| memory.areas().top_layer_id(Order::Foreground));
        assert!(Popup::is_id_open(context, top.unwrap().id));
        test_app.click(opponent);
        test_app.click("Games");
    }
}
