//! The tools of someone who writes bots.

use bevy_egui::egui::Modifiers;

use super::*;

const RECORDING: &str = include_str!("../../../../../tests/it/bulls/recording-v1.json");

#[test]
fn a_run_takes_its_terms_and_leaves_the_screen_with_its_bot() {
    let mut desk = Desk::on_tab("Code battle", PLODDER);
    desk.click_each(&["Until sure", "Run 200 games"]);
    desk.see("Sure after 9 games: LEVEL2 is stronger.");
    desk.see("Win rate by round");
    desk.write("other.js", &PLODDER.replace("345", "987"));
    desk.hotkey(&commands::OPEN);
    desk.give_path("other.js");
    desk.click("Discard");
    desk.see("No game yet");
    desk.click("Run 200 games");
    desk.see("The intervals overlap");
}

#[test]
fn a_recording_opens_as_one_from_the_editor_and_from_the_main_window() {
    let mut in_editor = Desk::on_tab("Code battle", PLODDER);
    let mut in_scene = Desk::new();
    for (desk, open) in [(&mut in_editor, commands::OPEN), (&mut in_scene, OPEN)] {
        desk.write("game.json", RECORDING);
        desk.hotkey(&open);
        desk.give_path("game.json");
        desk.see("a.js seeks");
    }
    assert_eq!(in_editor.bot().text, PLODDER);
}

#[test]
fn a_match_that_is_found_is_selected_and_lines_keep_their_indent() {
    let mut desk = Desk::on_tab("Code battle", "é ab\n  AB {\nab");
    desk.hotkey(&commands::FIND);
    desk.paste("ab");
    desk.see("1 of 3");
    desk.press(Key::Enter);
    desk.see("2 of 3");
    desk.press(Key::Escape);
    desk.paste("if");
    desk.press(Key::End);
    desk.press(Key::Enter);
    desk.paste("x");
    desk.press(Key::Enter);
    desk.paste("}");
    assert_eq!(desk.bot().text, "é ab\n  if {\n    x\n  }\nab");
    desk.harness.key_press_modifiers(Modifiers::SHIFT, Key::Tab);
    desk.settle();
    assert_eq!(desk.bot().text, "é ab\n  if {\n    x\n}\nab");
}

#[test]
fn a_cell_of_the_cross_table_opens_that_pairs_games() {
    let mut desk = Desk::on_tab("Tournament", PLODDER);
    desk.click_each(&["MASTER", "Run tournament", "LEVEL3 against LEVEL1"]);
    desk.see("LEVEL1 seeks");
    desk.see("LEVEL3 seeks");
    desk.click("Next game");
    desk.see("Game 2 of seed");
}

#[test]
fn a_drop_down_opens_above_the_overlay_every_time() {
    use bevy_egui::egui::{Order, Popup};
    use egui_kittest::kittest::Queryable;

    let mut desk = Desk::on_tab("Code battle", "");
    for opponent in ["LEVEL1", "LEVEL3", "LEVEL1"] {
        desk.harness
            .get_by_role(bevy_egui::egui::accesskit::Role::ComboBox)
            .click();
        desk.settle();
        let context = &desk.harness.ctx;
        let top = context.memory(|memory| memory.areas().top_layer_id(Order::Foreground));
        assert!(Popup::is_id_open(context, top.unwrap().id));
        desk.click(opponent);
        desk.click("Games");
    }
}
