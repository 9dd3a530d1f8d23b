//! The rules and the game's own numbers, used through the panels.

use bevy_egui::egui::{Key, accesskit::Role};
use egui_kittest::kittest::Queryable;

use super::RULES;
use crate::game::kit::documents::{SAVE, SAVE_AS};
use crate::game::kit::ui::theme;
use crate::game::model::roster::{NEW, NEW_ROSTER, UNDO};
use crate::game::testing::{Desk, PAIR};

const DAMAGE: &str = "Formula for damage";
const SWARM: &str = "[
    (name: \"Wasp\", hp: 30, defense: 0, attack: 5, attack_speed: 3.0, cost: 10u8),
    (name: \"Ox\", hp: 30, defense: 0, attack: 6, attack_speed: 1.0, cost: 90u8),
]";

fn with_project(roster: &str, rules: &str) -> Desk {
    let project = format!("(\n    format: 1, // mine\n    rules: {rules},\n)");
    Desk::with_files(&[("roster.ron", roster), ("tiltyard.ron", &project)])
}

#[test]
fn a_preset_is_followed_at_once_undone_and_saved_in_a_new_project() {
    let mut desk = Desk::with_roster(PAIR);
    desk.hotkey(&RULES);
    desk.click("Percent armour");
    assert!(desk.shows("Rynos: 30 × 100 / (100 + 7) → 28.038") && desk.shows("Rynos falls at 3 s"));
    desk.see("This change flips 0 of 1 matchup.");
    desk.enter(DAMAGE, "1000 / a.offense + b.health / 2");
    desk.see("This change flips 1 of 1 matchup.");
    desk.hotkey(&UNDO);
    assert!(desk.shows("Rynos falls at 3 s"));
    desk.enter("Called off after", "2");
    assert!(desk.shows("Called off at 2 s"));
    desk.hotkey(&SAVE);
    let rules = "rules: (damage: \"a.offense * 100 / (100 + b.defense)\", time_limit: 2),";
    assert!(desk.read("tiltyard.ron").contains(rules) && !desk.shows("unsaved"));
    assert_eq!(desk.read("roster.ron"), PAIR);
    assert!(desk.shows(&format!("Saved {}", desk.path("tiltyard.ron").display())));
}

#[test]
fn a_bad_formula_is_marked_as_it_is_typed_and_the_last_good_one_stays() {
    let mut desk = with_project(PAIR, "(damage: \"a.offense * 2\")");
    desk.hotkey(&RULES);
    desk.click(DAMAGE);
    for (typed, cause, cure) in [
        (
            "a.offense * (2",
            "Column 13: this `(` is never closed",
            "add its `)`",
        ),
        (
            "a.ofense",
            "Column 1: no warrior has a field `ofense`",
            "did you mean `a.offense`?",
        ),
        (
            "1 / (b.def - 7)",
            "divides by zero when Rynos strikes Unka-Tarkal",
            "keep it from zero",
        ),
    ] {
        desk.type_over(typed);
        assert!(desk.shows(cause) && desk.shows(cure), "{typed}");
        assert!(
            desk.shows("Still in play: a.offense * 2")
                && desk.shows("Rynos falls at 1 s")
                && !desk.shows("unsaved")
        );
    }
    desk.type_over("1 +");
    desk.click("defense");
    assert!(desk.shows("Rynos: 1 + 20 → 21"));
}

#[test]
fn a_bad_formula_on_disk_names_its_place_and_the_last_good_one_stays() {
    let mut desk = with_project(PAIR, "(damage: \"a.offense * 2\")");
    let good = desk.read("tiltyard.ron");
    for (bad, place) in [
        (
            "a.offense * ",
            "tiltyard.ron:3:34: the formula ends too soon",
        ),
        ("2 * a.mana", "tiltyard.ron:3:26: no warrior has a field"),
    ] {
        desk.write("tiltyard.ron", &good.replace("a.offense * 2", bad));
        desk.see(place);
        assert!(desk.shows("Rynos falls at 1 s"));
    }
    desk.write("tiltyard.ron", &good.replace("* 2", "/ 2"));
    desk.see("Rynos falls at 4 s");
    assert!(!desk.shows("cannot be followed"));
}

#[test]
fn rules_merge_one_by_one_keep_their_comments_and_are_recovered() {
    let home = with_project(SWARM, "(damage: \"a.offense\" /* raw */, interval: 1)");
    let mut desk = home.recovering_window();
    desk.hotkey(&RULES);
    desk.enter(DAMAGE, "a.name == \"Ox\" ? 1 : 2");
    desk.hotkey(&RULES);
    desk.enter("cost", "12");
    drop(desk);
    let on_disk = home
        .read("tiltyard.ron")
        .replace("interval: 1", "interval: 2");
    home.write("tiltyard.ron", &on_disk);
    let mut desk = home.recovering_window();
    desk.click("Recover");
    desk.see("Ox falls at 30 s");
    desk.hotkey(&SAVE);
    assert_eq!(
        desk.read("tiltyard.ron"),
        on_disk.replace("a.offense", r#"a.name == \"Ox\" ? 1 : 2"#)
    );
    assert_eq!(desk.read("roster.ron"), SWARM.replace("10u8", "12u8"));
}

#[test]
fn a_copy_of_the_built_in_roster_takes_its_rules_with_it() {
    let mut desk = Desk::new();
    desk.hotkey(&RULES);
    desk.click("RPG Maker");
    desk.hotkey(&SAVE_AS);
    desk.give_path("mine.ron");
    assert!(
        desk.read("tiltyard.ron")
            .contains("damage: \"a.offense * 4 - b.defense * 2\"")
            && !desk.shows("unsaved")
    );
}

#[test]
fn an_ignored_speed_is_spoken_of_once_and_its_rule_offered() {
    const HINT: &str = "These warriors have attack_speed";
    let mut desk = Desk::with_roster(SWARM);
    assert!(desk.shows(HINT) && desk.shows("Wasp falls at 5 s"));
    desk.click("Use this rule");
    assert!(desk.shows("Ox falls at 2 s") && desk.shows("every 0.333 s"));
    desk.hotkey(&UNDO);
    desk.hotkey(&RULES);
    desk.click("No thanks");
    desk.write(
        "roster.ron",
        &SWARM.replace("3.0", "4.0").replace("Ox", "Yak"),
    );
    desk.see("Yak");
    assert!(!desk.shows(HINT));
    desk.hotkey(&RULES);
    desk.click("Use attack_speed");
    assert!(desk.shows("every 0.25 s"));
}

#[test]
fn the_games_own_numbers_are_edited_sorted_by_and_saved_in_place() {
    let mut desk = with_project(SWARM, "(interval: \"1 / a.attack_speed\")");
    desk.enter("attack_speed", "0,5");
    assert!(desk.shows("Wasp falls at 5 s") && desk.shows("every 2 s"));
    desk.click("Duplicate");
    desk.press(Key::Enter);
    desk.enter("cost", "95");
    desk.click("Sort by cost");
    desk.press(Key::ArrowDown);
    assert!(desk.shows("It fights itself"));
    desk.hotkey(&SAVE);
    let lines: Vec<String> = SWARM
        .replace("3.0", "0.5")
        .lines()
        .map(String::from)
        .collect();
    let copy = lines[1].replace("Wasp", "Wasp 2").replace("10u8", "95u8");
    assert_eq!(
        desk.read("roster.ron"),
        [&*lines[0], &lines[1], &copy, &lines[2], "]"].join("\n")
    );
}

#[test]
fn a_stat_that_is_a_formula_follows_the_number_that_it_is_made_of() {
    let roster = "name,hp,plate,attack\nImp,30,0.25,40\nOx,90,0.1,30\n";
    let mut desk = Desk::with_files(&[
        ("a.csv", roster),
        (
            "tiltyard.ron",
            "(format: 1, fields: (defense: \"plate * 100\"))",
        ),
    ]);
    desk.enter("plate", "0.29");
    assert!(desk.shows("deals 30 − 29 = 1 a second"));
    desk.hotkey(&UNDO);
    assert!(desk.shows("deals 30 − 25 = 5 a second"));
    desk.enter("plate", "0.2");
    desk.hotkey(&SAVE);
    assert!(desk.read("a.csv") == roster.replace("0.25", "0.2") && !desk.shows("unsaved"));
}

#[test]
fn a_stat_that_is_a_formula_follows_the_stat_that_it_is_made_of() {
    let roster = "name,hp,atk\nImp,30,40\nOx,90,30\n";
    let mut desk = Desk::with_files(&[
        ("a.csv", roster),
        (
            "tiltyard.ron",
            "(format: 1, fields: (defense: \"atk / 2\"))",
        ),
    ]);
    desk.enter("Offense", "50");
    assert!(desk.shows("deals 30 − 25 = 5 a second"));
    desk.hotkey(&SAVE);
    assert!(desk.read("a.csv") == roster.replace("40", "50") && !desk.shows("unsaved"));
}

#[test]
fn scores_are_plotted_against_a_number_with_the_outliers_named() {
    let row = |rank: u32| {
        format!(
            "U{rank},{},5,{}\n",
            100 + 10 * rank,
            if rank == 8 { 5 } else { 10 * rank }
        )
    };
    let roster = format!(
        "name,hp,attack,cost\n{}",
        (0..10).map(row).collect::<String>()
    );
    let mut desk = Desk::with_files(&[("a.csv", &roster), ("tiltyard.ron", "(format: 1)")]);
    desk.press(Key::Num3);
    desk.click("View");
    desk.click("Score by cost");
    assert!(desk.shows("Strong for their cost: U8."));
}

#[test]
fn a_fragment_of_a_faulty_formula_is_never_left_in_play() {
    let mut desk = with_project(SWARM, "(damage: \"a.offense * 2\")");
    let project = desk.read("tiltyard.ron");
    desk.hotkey(&RULES);
    desk.click(DAMAGE);
    desk.type_over("a");
    desk.type_text(".offense / b.defense");
    assert!(desk.shows("divides by zero") && desk.shows("Still in play: a.offense * 2"));
    desk.hotkey(&SAVE);
    assert_eq!(desk.read("tiltyard.ron"), project);
}

#[test]
fn a_new_roster_saved_under_a_project_takes_its_rules_and_leaves_them_alone() {
    let mut desk = with_project(PAIR, "(damage: \"a.offense * 2\", time_limit: 50)");
    let project = desk.read("tiltyard.ron");
    desk.hotkey(&NEW_ROSTER);
    desk.hotkey(&NEW);
    desk.hotkey(&SAVE);
    desk.give_path("new.ron");
    assert!(!desk.shows("unsaved") && desk.shows("of 50"));
    desk.hotkey(&SAVE);
    assert_eq!(desk.read("tiltyard.ron"), project);
}

#[test]
fn a_number_that_the_rules_cannot_take_leaves_them_in_play() {
    let mut desk = with_project(SWARM, "(interval: \"1 / a.attack_speed\", time_limit: 50)");
    desk.click("Duplicate");
    desk.enter("attack_speed", "0");
    assert!(
        desk.shows("The scores stay as they were") && desk.shows("divides by zero when Wasp 2")
    );
    desk.click("Wasp");
    assert!(desk.shows("Ox falls at 2 s") && desk.shows("of 50"));
}

#[test]
fn a_scroll_bar_can_be_pressed_however_low_the_window_is() {
    let fields: String = (0..30).map(|n| format!("trait_{n}: 1, ")).collect();
    let mut desk = Desk::with_roster(&SWARM.replace("cost:", &format!("{fields}cost:")));
    desk.hotkey(&RULES);
    for height in (300..=600_u16).step_by(6) {
        desk.harness.set_size([960.0, f32::from(height)].into());
        desk.settle();
        let bars = desk.harness.get_all_by_role(Role::ScrollBar);
        let bars: Vec<_> = bars.map(|bar| bar.rect()).collect();
        for bar in bars {
            // Beside the handle, which is thin until it has been hovered over.
            let at = bar.lerp_inside([0.1, 0.1]);
            desk.harness.drag_at(at);
            desk.harness.drop_at(at);
            desk.harness.step();
            let length = bar.size().max_elem();
            assert!(length >= theme::SHORTEST_SCROLL, "{bar:?} at {height}");
        }
    }
}
