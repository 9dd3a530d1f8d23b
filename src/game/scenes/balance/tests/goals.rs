//! Goals, suggestions and patch notes, used through the panels.

use bevy_egui::egui::{self, Key};
use egui_kittest::kittest::Queryable;

use super::{Lab, lab, ladder};
use crate::combat::Score;
use crate::game::kit::documents::SAVE;
use crate::game::model::workshop::Workshop;
use crate::game::testing::Desk;

/// A triangle at level 1, and one far above it.
const LEVELS: &str = r#"[
    (name: "Wall", health: 100, defense: 20, offense: 22, level: 1),
    (name: "Troll", health: 400, defense: 0, offense: 22, level: 1),
    (name: "Blade", health: 130, defense: 5, offense: 45, level: 1),
    (name: "King", health: 900, defense: 30, offense: 90, level: 2),
]
"#;

fn copied(desk: &mut Desk, button: &str) -> String {
    desk.harness.get_by_label(button).click();
    desk.harness.step();
    let copy = |command: &egui::OutputCommand| match command {
        egui::OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    };
    desk.harness
        .output()
        .platform_output
        .commands
        .iter()
        .find_map(copy)
        .unwrap()
}

#[test]
fn offers_become_goals_that_are_saved_in_the_project_and_follow_a_rename() {
    let mut desk = lab(LEVELS);
    desk.click("Use this ladder");
    assert!(desk.shows("The check passes") && desk.shows("Should win"));
    desk.click("This is meant");
    assert!(!desk.shows("Counter cycle"));
    desk.hotkey(&SAVE);
    let project = desk.read("tiltyard.ron");
    assert!(
        project.contains("goals: (ladder: \"level\")")
            && project.contains("\"Wall\": (beats: [\"Troll\"])"),
        "{project}"
    );
    assert_eq!(desk.read("roster.ron"), LEVELS);

    desk.click("Troll's name, 50%");
    desk.enter("Name", "Ogre");
    desk.hotkey(&SAVE);
    assert_eq!(desk.read("tiltyard.ron"), project.replace("Troll", "Ogre"));
    desk.click("Undo");
    desk.click("Goals");
    assert!(desk.shows("Wall beats Troll"));
    desk.click("Remove Wall beats Troll");
    assert!(!desk.shows("Remove Wall beats Troll"));
}

#[test]
fn each_goal_is_edited_undone_and_read_back() {
    let mut desk = lab(LEVELS);
    desk.click("Goals");
    desk.click("By margin");
    desk.enter("Most draws, % of pairs", "5");
    desk.click("Limit the fight length");
    desk.enter("Longest fight", "30");
    desk.click("By number");
    desk.enter("Formula for the ladder", "lvel");
    assert!(desk.shows("did you mean `level`?"));
    desk.enter("Formula for the ladder", "-level");
    assert!(desk.shows("3 upsets"));
    desk.enter("Slack, % of pairs", "2.5");
    desk.click("Rebalance");
    desk.enter("Health in steps of", "10");
    desk.hotkey(&SAVE);
    let expected = r#"goals: (score: Margin, max_draws: 5, seconds: (5, 30), ladder: "-level", slack: 2.5, steps: {"health": 10})"#;
    assert!(
        desk.read("tiltyard.ron").contains(expected),
        "{}",
        desk.read("tiltyard.ron")
    );
    assert!(!desk.resource::<Workshop>().draft.is_unsaved());

    while desk.resource::<Workshop>().draft.goals().seconds.is_some() {
        desk.click("Undo");
    }
    assert_eq!(
        desk.resource::<Workshop>().draft.goals().score,
        Score::Margin
    );
    desk.hotkey(&SAVE);
    assert!(
        desk.read("tiltyard.ron")
            .contains("goals: (score: Margin, max_draws: 5, slack: 0)")
    );
}

#[test]
fn a_ladder_that_cannot_be_followed_is_left_out_with_a_banner() {
    let mut desk = Desk::with_files(&[
        ("roster.ron", LEVELS),
        ("tiltyard.ron", "(format: 1, goals: (ladder: \"rank\"))"),
    ]);
    desk.press(Key::Num3);
    assert!(desk.shows("The ladder cannot be followed") && desk.shows("King's standing, 100%"));
    assert!(desk.shows("The check fails: a formula"));
}

#[test]
fn a_right_click_makes_a_counter_and_another_drops_it() {
    let mut desk = lab(&ladder(3));
    for expected in [true, false] {
        let at = desk
            .harness
            .get_by_label("Matchup matrix")
            .rect()
            .lerp_inside(egui::vec2(0.1, 0.9));
        desk.harness.hover_at(at);
        for pressed in [true, false] {
            let button = egui::PointerButton::Secondary;
            desk.harness.event(egui::Event::PointerButton {
                pos: at,
                button,
                pressed,
                modifiers: egui::Modifiers::NONE,
            });
        }
        desk.settle();
        assert_eq!(desk.shows("Broken counter: W0 against W2"), expected);
    }
}

#[test]
fn the_preview_follows_the_ticks_and_only_those_are_applied() {
    let mut desk = lab(&LEVELS
        .replace("health: 400", "health: 250")
        .replace(", level: 1", "")
        .replace("level: 2", "group: \"Kings\""));
    desk.click("Rebalance");
    desk.click("Touch the fewest warriors");
    desk.click("May change defense");
    desk.click("Suggest");
    desk.see("and the check passes");
    assert!(
        desk.shows(" to 1 warrior")
            && desk.shows("flipped across groups")
            && !desk.shows(": Defense ")
    );
    desk.click("All changes");
    assert!(desk.shows("Then the check still fails") && desk.shows("Troll's standing, 0%"));
    desk.click("All changes");
    desk.click("Apply");
    desk.click("Findings");
    assert!(desk.shows("The check passes"));

    let mut desk = lab(&ladder(5));
    desk.click("Rebalance");
    desk.click("Suggest");
    desk.see("All changes");
    let suggestion = desk.resource::<Lab>().suggestion.as_ref().unwrap();
    let [dropped, kept] = [suggestion.changes[0], suggestion.changes[1]];
    desk.click(&format!("W{}: {dropped}", dropped.warrior));
    desk.click("Apply");
    let warriors = desk.resource::<Workshop>().draft.warriors();
    assert_eq!(
        warriors[dropped.warrior].stats.get(dropped.stat),
        dropped.from
    );
    assert_eq!(warriors[kept.warrior].stats.get(kept.stat), kept.to);
}

#[test]
fn notes_against_the_roster_as_opened_outlast_a_save_and_a_file_can_stand_in() {
    let mut desk = lab(&ladder(3));
    desk.click("W0's name, 0%");
    desk.enter("Health", "900");
    desk.hotkey(&SAVE);
    desk.click("Changes");
    assert!(desk.shows("No warrior or rule has changed"));
    desk.click("Compare with");
    desk.click("The roster as opened");
    let notes = copied(&mut desk, "Copy as Markdown");
    assert!(
        notes.contains("### Stats\n\n- **W0**: health 200 → 900\n\n### 2 matchups flipped"),
        "{notes}"
    );

    desk.write("old.ron", &ladder(4));
    desk.click("Compare with");
    desk.click("A file…");
    desk.give_path("old.ron");
    desk.see("W3: health 275");
    assert!(desk.shows("Removed") && desk.shows("W0: health 200 → 900"));
}

#[test]
fn a_roster_that_cannot_be_read_passes_no_check_and_counts_as_opened_once_it_is_mended() {
    let mut desk = lab("[(name: ");
    assert!(!desk.shows("The check passes"));
    desk.write("roster.ron", &ladder(4));
    desk.see("Its group cannot all be in the band");
    desk.click("Changes");
    desk.click("Compare with");
    desk.click("The roster as opened");
    assert!(desk.shows("No warrior or rule has changed"));
}

#[test]
fn the_report_is_written_from_the_window() {
    let mut desk = lab(&ladder(3));
    desk.click("Report…");
    desk.give_path("report.html");
    desk.see("Wrote ");
    assert!(desk.read("report.html").contains("Too strong: W2"));
}
