//! The balance lab, used through its panels.

mod goals;

use bevy_egui::egui::Key;

use super::Lab;
use crate::game::kit::documents::SAVE;
use crate::game::kit::screen::Screen;
use crate::game::model::roster_document::RosterDocument;
use crate::game::testing::TestApp;

/// A roster in which each warrior beats all the earlier ones.
fn ladder(count: u32) -> String {
    let line = |rank: u32| {
        let health = 200 + 25 * rank;
        format!("    (name: \"W{rank}\", health: {health}, defense: 10, offense: 30),\n")
    };
    let lines: String = (0..count).map(line).collect();
    format!("// Keep me.\n[\n{lines}]\n")
}

fn lab(roster: &str) -> TestApp {
    let mut test_app = TestApp::with_roster(roster);
    test_app.press(Key::Num3);
    test_app
}

#[test]
fn a_finding_leads_to_a_fix_that_is_saved() {
    let roster = include_str!("../../../../../assets/warriors/1-knights.ron");
    let mut test_app = lab(roster);
    let findings = &test_app.resource::<Lab>().shown_review().unwrap().findings;
    let finding = findings
        .iter()
        .find(|finding| finding.fix.is_some())
        .unwrap()
        .clone();
    let fix = finding.fix.unwrap();
    test_app.click(&format!("Try {fix}"));
    assert!(!test_app.shows(&finding.title));
    test_app.click("Changes");
    assert!(
        test_app.shows(" against ")
            && !test_app.shows("0 matchups flipped")
            && test_app.shows("% → ")
    );
    test_app.hotkey(&SAVE);
    assert!(test_app.shows("No warrior or rule has changed"));
    let changed: Vec<_> = roster
        .lines()
        .zip(test_app.read("roster.ron").lines())
        .filter(|(old, new)| old != new)
        .map(|(old, new)| [old, new].map(String::from))
        .collect();
    assert_eq!(changed.len(), 1);
    assert_eq!(
        changed[0][1],
        changed[0][0].replace(
            &format!("{}: {}", fix.number, fix.from),
            &format!("{}: {}", fix.number, fix.to)
        )
    );
}

#[test]
fn a_suggestion_is_previewed_applied_as_one_step_and_saved() {
    let mut test_app = lab(&ladder(7));
    assert!(test_app.shows("Observations") && !test_app.shows("fails"));
    test_app.write("tiltyard.ron", "(format: 1, goals: (band: 10))");
    test_app.see("The check fails: 6 outside");
    test_app.click("Rebalance");
    test_app.click("Suggest");
    test_app.see("Preview of the suggested changes");
    assert!(
        test_app.shows("W0's standing, 50%")
            && !test_app.resource::<RosterDocument>().draft.is_unsaved()
    );
    test_app.click("Apply");
    test_app.click("Undo");
    assert!(
        test_app.shows("W0's standing, 0%")
            && !test_app.resource::<RosterDocument>().draft.is_unsaved()
    );
    test_app.click("Redo");
    test_app.click("Save");
    let mut reopened = lab(&test_app.read("roster.ron"));
    reopened.write("tiltyard.ron", &test_app.read("tiltyard.ron"));
    reopened.see("The check passes");
    assert!(test_app.read("roster.ron").starts_with("// Keep me."));
}

#[test]
fn a_suggestion_outlasts_a_save() {
    let mut test_app = lab(&ladder(7));
    test_app.enter("Health", "190");
    test_app.click("Rebalance");
    test_app.click("Suggest");
    test_app.see("Preview of the suggested changes");
    test_app.hotkey(&SAVE);
    assert!(!test_app.resource::<RosterDocument>().draft.is_unsaved());
    test_app.click("Apply");
    test_app.see("W0's standing, 50%");
    assert!(test_app.resource::<RosterDocument>().draft.is_unsaved());
}

#[test]
fn a_search_can_be_cancelled() {
    let mut test_app = lab(&ladder(1500));
    test_app.click("Rebalance");
    test_app.click("Suggest");
    test_app.click("Cancel");
    assert!(
        test_app.resource::<Lab>().searching.is_none()
            && test_app.resource::<Lab>().suggestion.is_none()
    );
}

#[test]
fn a_click_on_a_cell_plays_that_duel() {
    let mut test_app = lab(&ladder(4));
    test_app.click_within("Matchup matrix", 0.9, 0.1);
    assert_eq!(test_app.screen(), Screen("Duel"));
    assert!(test_app.shows("275 / 275") && test_app.shows("W0 falls"));
}

#[test]
fn a_reload_shows_what_it_changed() {
    let mut test_app = lab(&ladder(4));
    test_app.click("Changes");
    test_app.write(
        "roster.ron",
        &ladder(4).replace("health: 200", "health: 900"),
    );
    test_app.see("3 matchups flipped");
    assert!(test_app.shows("W0: 0.0% → 100.0%"));
}

#[test]
fn rosters_of_any_size_are_shown() {
    assert!(lab("[]").shows("No warriors to compare"));
    assert!(lab(&ladder(1)).shows("W0's standing, –"));
    let mut large = lab(&ladder(3000));
    large.see("Observations");
    large.click("+");
    assert!(large.shows("Matchup matrix"));
}
