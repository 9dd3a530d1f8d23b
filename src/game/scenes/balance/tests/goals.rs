//! Goals, suggestions and patch notes, used through the panels.

use bevy_egui::egui::{self, Key};
use egui_kittest::kittest::Queryable;
use tiltyard_combat::Score;

use super::{Lab, lab, ladder};
use crate::game::kit::documents::SAVE;
use crate::game::model::roster_document::RosterDocument;
use crate::game::testing::TestApp;

/// A triangle at level 1, and one far above it.
const LEVELS: &str = r#"[
    (name: "Wall", health: 100, defense: 20, offense: 22, level: 1),
    (name: "Troll", health: 400, defense: 0, offense: 22, level: 1),
    (name: "Blade", health: 130, defense: 5, offense: 45, level: 1),
    (name: "King", health: 900, defense: 30, offense: 90, level: 2),
]
"#;

fn copied(test_app: &mut TestApp, button: &str) -> String {
    test_app.harness.get_by_label(button).click();
    test_app.harness.step();
    let copy = |command: &egui::OutputCommand| match command {
        egui::OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    };
    test_app
        .harness
        .output()
        .platform_output
        .commands
        .iter()
        .find_map(copy)
        .unwrap()
}

#[test]
fn offers_become_goals_that_are_saved_in_the_project_and_follow_a_rename() {
    let mut test_app = lab(LEVELS);
    test_app.click("Use this ladder");
    assert!(test_app.shows("The check passes") && test_app.shows("Should win"));
    test_app.click("This is meant");
    assert!(!test_app.shows("Counter cycle"));
    test_app.hotkey(&SAVE);
    let project = test_app.read("tiltyard.ron");
    assert!(
        project.contains("goals: (ladder: \"level\")")
            && project.contains("\"Wall\": (beats: [\"Troll\"])"),
        "{project}"
    );
    assert_eq!(test_app.read("roster.ron"), LEVELS);

    test_app.click("Troll's name, 50%");
    test_app.enter("Name", "Ogre");
    test_app.hotkey(&SAVE);
    assert_eq!(
        test_app.read("tiltyard.ron"),
        project.replace("Troll", "Ogre")
    );
    test_app.click("Undo");
    test_app.click("Goals");
    assert!(test_app.shows("Wall beats Troll"));
    test_app.click("Remove Wall beats Troll");
    assert!(!test_app.shows("Remove Wall beats Troll"));
}

#[test]
fn each_goal_is_edited_undone_and_read_back() {
    let mut test_app = lab(LEVELS);
    test_app.click("Goals");
    test_app.click("By health left");
    test_app.enter("Most draws, % of pairs", "5");
    test_app.click("Limit the fight length");
    test_app.enter("Longest fight", "30");
    test_app.click("By number");
    test_app.enter("Formula for the ladder", "lvel");
    assert!(test_app.shows("did you mean `level`?"));
    test_app.enter("Formula for the ladder", "-level");
    assert!(test_app.shows("3 upsets"));
    test_app.enter("Slack, % of pairs", "2.5");
    test_app.click("Rebalance");
    test_app.click("Show advanced options");
    test_app.enter("Health in steps of", "10");
    test_app.hotkey(&SAVE);
    let expected = r#"goals: (score: Margin, max_draws: 5, seconds: (5, 30), ladder: "-level", slack: 2.5, steps: {"health": 10})"#;
    assert!(
        test_app.read("tiltyard.ron").contains(expected),
        "{}",
        test_app.read("tiltyard.ron")
    );
    assert!(!test_app.resource::<RosterDocument>().draft.is_unsaved());

    while test_app
        .resource::<RosterDocument>()
        .draft
        .goals()
        .seconds
        .is_some()
    {
        test_app.click("Undo");
    }
    assert_eq!(
        test_app.resource::<RosterDocument>().draft.goals().score,
        Score::Margin
    );
    test_app.hotkey(&SAVE);
    assert!(
        test_app
            .read("tiltyard.ron")
            .contains("goals: (score: Margin, max_draws: 5, slack: 0)")
    );
}

#[test]
fn a_ladder_that_cannot_be_followed_is_left_out_with_a_banner() {
    let mut test_app = TestApp::with_files(&[
        ("roster.ron", LEVELS),
        ("tiltyard.ron", "(format: 1, goals: (ladder: \"rank\"))"),
    ]);
    test_app.press(Key::Num3);
    assert!(
        test_app.shows("The ladder cannot be followed") && test_app.shows("King's standing, 100%")
    );
    assert!(test_app.shows("Nothing can be checked: a formula"));
}

#[test]
fn a_right_click_makes_a_counter_and_another_drops_it() {
    let mut test_app = lab(&ladder(3));
    for expected in [true, false] {
        let at = test_app
            .harness
            .get_by_label("Matchup matrix")
            .rect()
            .lerp_inside(egui::vec2(0.1, 0.9));
        test_app.harness.hover_at(at);
        for pressed in [true, false] {
            let button = egui::PointerButton::Secondary;
            test_app.harness.event(egui::Event::PointerButton {
                pos: at,
                button,
                pressed,
                modifiers: egui::Modifiers::NONE,
            });
        }
        test_app.settle();
        assert_eq!(test_app.shows("Broken counter: W0 against W2"), expected);
    }
}

#[test]
fn the_preview_follows_the_ticks_and_only_those_are_applied() {
    let mut test_app = lab(&LEVELS
        .replace("health: 400", "health: 250")
        .replace(", level: 1", "")
        .replace("level: 2", "group: \"Kings\""));
    test_app.click("Rebalance");
    test_app.click("Touch the fewest warriors");
    test_app.click("Show advanced options");
    test_app.click("May change defense");
    test_app.click("Suggest");
    test_app.see("and the check passes");
    assert!(
        test_app.shows(" to 1 warrior")
            && test_app.shows("flipped across groups")
            && !test_app.shows(": Defense ")
    );
    test_app.click("All changes");
    assert!(test_app.shows("Then some are still uneven") && test_app.shows("Troll's standing, 0%"));
    test_app.click("All changes");
    test_app.click("Apply");
    test_app.click("Findings");
    assert!(
        test_app.shows("Observations")
            && !test_app.shows("Too weak")
            && !test_app.shows("Too strong")
    );

    let mut test_app = lab(&ladder(5));
    test_app.click("Rebalance");
    test_app.click("Suggest");
    test_app.see("All changes");
    let suggestion = test_app.resource::<Lab>().suggestion.as_ref().unwrap();
    let [dropped, kept] = [suggestion.changes[0].clone(), suggestion.changes[1].clone()];
    test_app.click(&format!("W{}: {dropped}", dropped.warrior));
    test_app.click("Apply");
    let warriors = test_app.resource::<RosterDocument>().draft.warriors();
    assert_eq!(
        warriors[dropped.warrior].stat(dropped.number.stat().unwrap()),
        dropped.from
    );
    assert_eq!(
        warriors[kept.warrior].stat(kept.number.stat().unwrap()),
        kept.to
    );
}

#[test]
fn notes_against_the_roster_as_opened_outlast_a_save_and_a_file_can_stand_in() {
    let mut test_app = lab(&ladder(3));
    test_app.click("W0's name, 0%");
    test_app.enter("Health", "900");
    test_app.hotkey(&SAVE);
    test_app.click("Changes");
    assert!(test_app.shows("No warrior or rule has changed"));
    test_app.click("Compare with");
    test_app.click("The roster as opened");
    let notes = copied(&mut test_app, "Copy as Markdown");
    assert!(
        notes.contains("### Stats\n\n- **W0**: health 200 → 900\n\n### 2 matchups flipped"),
        "{notes}"
    );

    test_app.write("old.ron", &ladder(4));
    test_app.click("Compare with");
    test_app.click("A file…");
    test_app.give_path("old.ron");
    test_app.see("W3: health 275");
    assert!(test_app.shows("Removed") && test_app.shows("W0: health 200 → 900"));
}

#[test]
fn a_roster_that_cannot_be_read_passes_no_check_and_counts_as_opened_once_it_is_mended() {
    let mut test_app = lab("[(name: ");
    assert!(!test_app.shows("The check passes"));
    test_app.write("roster.ron", &ladder(4));
    test_app.see("Its group cannot all be in the band");
    test_app.click("Changes");
    test_app.click("Compare with");
    test_app.click("The roster as opened");
    assert!(test_app.shows("No warrior or rule has changed"));
}

#[test]
fn the_report_is_written_from_the_window() {
    let mut test_app = lab(&ladder(3));
    test_app.click("Report…");
    test_app.give_path("report.html");
    test_app.see("Wrote ");
    assert!(test_app.read("report.html").contains("Too strong: W2"));
}
