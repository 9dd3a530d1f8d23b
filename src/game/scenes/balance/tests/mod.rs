//! The balance lab, used through its panels.

mod goals;

use bevy_egui::egui::Key;

use super::Lab;
use crate::game::kit::documents::SAVE;
use crate::game::kit::screen::Screen;
use crate::game::model::workshop::Workshop;
use crate::game::testing::Desk;

/// Each beats all that stand before it.
fn ladder(count: u32) -> String {
    let line = |rank: u32| {
        let health = 200 + 25 * rank;
        format!("    (name: \"W{rank}\", health: {health}, defense: 10, offense: 30),\n")
    };
    let lines: String = (0..count).map(line).collect();
    format!("// Keep me.\n[\n{lines}]\n")
}

fn lab(roster: &str) -> Desk {
    let mut desk = Desk::with_roster(roster);
    desk.press(Key::Num3);
    desk
}

#[test]
fn a_finding_leads_to_a_fix_that_is_saved() {
    let roster = include_str!("../../../../../assets/warriors/1-knights.ron");
    let mut desk = lab(roster);
    let findings = &desk.resource::<Lab>().shown_review().unwrap().findings;
    let finding = findings
        .iter()
        .find(|finding| finding.fix.is_some())
        .unwrap()
        .clone();
    let fix = finding.fix.unwrap();
    desk.click(&format!("Try {fix}"));
    assert!(!desk.shows(&finding.title));
    desk.click("Changes");
    assert!(desk.shows(" against ") && !desk.shows("0 matchups flipped") && desk.shows("% → "));
    desk.hotkey(&SAVE);
    assert!(desk.shows("No warrior or rule has changed"));
    let changed: Vec<_> = roster
        .lines()
        .zip(desk.read("roster.ron").lines())
        .filter(|(old, new)| old != new)
        .map(|(old, new)| [old, new].map(String::from))
        .collect();
    assert_eq!(changed.len(), 1);
    assert_eq!(
        changed[0][1],
        changed[0][0].replace(
            &format!("{}: {}", fix.stat, fix.from),
            &format!("{}: {}", fix.stat, fix.to)
        )
    );
}

#[test]
fn a_suggestion_is_previewed_applied_as_one_step_and_saved() {
    let mut desk = lab(&ladder(7));
    assert!(desk.shows("The check fails: 6 outside"));
    desk.click("Rebalance");
    desk.click("Suggest");
    desk.see("Preview of the suggested changes");
    assert!(desk.shows("W0's standing, 50%") && !desk.resource::<Workshop>().draft.is_unsaved());
    desk.click("Apply");
    desk.click("Undo");
    assert!(desk.shows("W0's standing, 0%") && !desk.resource::<Workshop>().draft.is_unsaved());
    desk.click("Redo");
    desk.click("Save");
    let mut reopened = lab(&desk.read("roster.ron"));
    reopened.see("The check passes");
    assert!(desk.read("roster.ron").starts_with("// Keep me."));
}

#[test]
fn a_suggestion_outlasts_a_save() {
    let mut desk = lab(&ladder(7));
    desk.enter("Health", "190");
    desk.click("Rebalance");
    desk.click("Suggest");
    desk.see("Preview of the suggested changes");
    desk.hotkey(&SAVE);
    assert!(!desk.resource::<Workshop>().draft.is_unsaved());
    desk.click("Apply");
    desk.see("W0's standing, 50%");
    assert!(desk.resource::<Workshop>().draft.is_unsaved());
}

#[test]
fn a_search_can_be_cancelled() {
    let mut desk = lab(&ladder(1500));
    desk.click("Rebalance");
    desk.click("Suggest");
    desk.click("Cancel");
    assert!(
        desk.resource::<Lab>().searching.is_none() && desk.resource::<Lab>().suggestion.is_none()
    );
}

#[test]
fn a_click_on_a_cell_plays_that_duel() {
    let mut desk = lab(&ladder(4));
    desk.click_within("Matchup matrix", 0.9, 0.1);
    assert_eq!(desk.screen(), Screen("Duel"));
    assert!(desk.shows("275 / 275") && desk.shows("W0 falls"));
}

#[test]
fn a_reload_shows_what_it_changed() {
    let mut desk = lab(&ladder(4));
    desk.click("Changes");
    desk.write(
        "roster.ron",
        &ladder(4).replace("health: 200", "health: 900"),
    );
    desk.see("3 matchups flipped");
    assert!(desk.shows("W0: 0.0% → 100.0%"));
}

#[test]
fn rosters_of_any_size_are_shown() {
    assert!(lab("[]").shows("No warriors to compare"));
    assert!(lab(&ladder(1)).shows("W0's standing, –"));
    let mut large = lab(&ladder(3000));
    large.see("The check fails");
    large.click("+");
    assert!(large.shows("Matchup matrix"));
}
