//! The rules and the game's own numbers, used through the panels.

use bevy_egui::egui::Key;
use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::RULES;
use crate::game::kit::documents::{SAVE, SAVE_AS};
use crate::game::kit::ui::theme;
use crate::game::model::roster::{NEW, NEW_ROSTER, UNDO};
use crate::game::testing::{PAIR, TestApp};

const DAMAGE: &str = "Formula for damage";
const SWARM: &str = "[
    (name: \"Wasp\", hp: 30, defense: 0, attack: 5, attack_speed: 3.0, cost: 10u8),
    (name: \"Ox\", hp: 30, defense: 0, attack: 6, attack_speed: 1.0, cost: 90u8),
]";

fn with_project(roster: &str, rules: &str) -> TestApp {
    let project = format!("(\n    format: 1, // mine\n    rules: {rules},\n)");
    TestApp::with_files(&[("roster.ron", roster), ("tiltyard.ron", &project)])
}

#[test]
fn a_preset_is_followed_at_once_undone_and_saved_in_a_new_project() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.hotkey(&RULES);
    test_app.click("Percent armour");
    assert!(
        test_app.shows("Rynos: 30 × 100 / (100 + 7) → 28.038")
            && test_app.shows("Rynos falls at 3 s")
    );
    test_app.see("This change flips 0 of 1 matchup.");
    test_app.enter(DAMAGE, "1000 / a.offense + b.health / 2");
    test_app.see("This change flips 1 of 1 matchup.");
    test_app.hotkey(&UNDO);
    assert!(test_app.shows("Rynos falls at 3 s"));
    test_app.enter("Called off after", "2");
    assert!(test_app.shows("Called off at 2 s"));
    test_app.hotkey(&SAVE);
    let rules = "rules: (damage: \"a.offense * 100 / (100 + b.defense)\", time_limit: 2),";
    assert!(test_app.read("tiltyard.ron").contains(rules) && !test_app.shows("unsaved"));
    assert_eq!(test_app.read("roster.ron"), PAIR);
    assert!(test_app.shows(&format!(
        "Saved {}",
        test_app.path("tiltyard.ron").display()
    )));
}

#[test]
fn a_bad_formula_is_marked_as_it_is_typed_and_the_last_good_one_stays() {
    let mut test_app = with_project(PAIR, "(damage: \"a.offense * 2\")");
    test_app.hotkey(&RULES);
    test_app.click(DAMAGE);
    for (typed, cause, help) in [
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
        test_app.type_over(typed);
        assert!(test_app.shows(cause) && test_app.shows(help), "{typed}");
        assert!(
            test_app.shows("Still in play: a.offense * 2")
                && test_app.shows("Rynos falls at 1 s")
                && !test_app.shows("unsaved")
        );
    }
    test_app.type_over("1 +");
    test_app.click("defense");
    assert!(test_app.shows("Rynos: 1 + 20 → 21"));
}

#[test]
fn a_bad_formula_on_disk_names_its_place_and_the_last_good_one_stays() {
    let mut test_app = with_project(PAIR, "(damage: \"a.offense * 2\")");
    let good = test_app.read("tiltyard.ron");
    for (bad, place) in [
        (
            "a.offense * ",
            "tiltyard.ron:3:34: the formula ends too soon",
        ),
        ("2 * a.mana", "tiltyard.ron:3:26: no warrior has a field"),
    ] {
        test_app.write("tiltyard.ron", &good.replace("a.offense * 2", bad));
        test_app.see(place);
        assert!(test_app.shows("Rynos falls at 1 s"));
    }
    test_app.write("tiltyard.ron", &good.replace("* 2", "/ 2"));
    test_app.see("Rynos falls at 4 s");
    assert!(!test_app.shows("cannot be followed"));
}

#[test]
fn rules_merge_one_by_one_keep_their_comments_and_are_recovered() {
    let home = with_project(SWARM, "(damage: \"a.offense\" /* raw */, interval: 1)");
    let mut test_app = home.recovering_window();
    test_app.hotkey(&RULES);
    test_app.enter(DAMAGE, "a.name == \"Ox\" ? 1 : 2");
    test_app.hotkey(&RULES);
    test_app.click("Show advanced options");
    test_app.enter("cost", "12");
    drop(test_app);
    let on_disk = home
        .read("tiltyard.ron")
        .replace("interval: 1", "interval: 2");
    home.write("tiltyard.ron", &on_disk);
    let mut test_app = home.recovering_window();
    test_app.click("Recover");
    test_app.see("Ox falls at 30 s");
    test_app.hotkey(&SAVE);
    assert_eq!(
        test_app.read("tiltyard.ron"),
        on_disk.replace("a.offense", r#"a.name == \"Ox\" ? 1 : 2"#)
    );
    assert_eq!(test_app.read("roster.ron"), SWARM.replace("10u8", "12u8"));
}

#[test]
fn a_copy_of_the_built_in_roster_takes_its_rules_with_it() {
    let mut test_app = TestApp::new();
    test_app.hotkey(&RULES);
    test_app.click("RPG Maker");
    test_app.hotkey(&SAVE_AS);
    test_app.give_path("mine.ron");
    assert!(
        test_app
            .read("tiltyard.ron")
            .contains("damage: \"a.offense * 4 - b.defense * 2\"")
            && !test_app.shows("unsaved")
    );
}

#[test]
fn an_ignored_speed_is_spoken_of_once_and_its_rule_offered() {
    const HINT: &str = "These warriors have attack_speed";
    let mut test_app = TestApp::with_roster(SWARM);
    assert!(test_app.shows(HINT) && test_app.shows("Wasp falls at 5 s"));
    test_app.click("Use this rule");
    assert!(test_app.shows("Ox falls at 2 s") && test_app.shows("every 0.333 s"));
    test_app.hotkey(&UNDO);
    test_app.hotkey(&RULES);
    test_app.click("No thanks");
    test_app.write(
        "roster.ron",
        &SWARM.replace("3.0", "4.0").replace("Ox", "Yak"),
    );
    test_app.see("Yak");
    assert!(!test_app.shows(HINT));
    test_app.hotkey(&RULES);
    test_app.click("Use attack_speed");
    assert!(test_app.shows("every 0.25 s"));
}

#[test]
fn the_games_own_numbers_are_edited_sorted_by_and_saved_in_place() {
    let mut test_app = with_project(SWARM, "(interval: \"1 / a.attack_speed\")");
    test_app.enter("attack_speed", "0,5");
    assert!(test_app.shows("Wasp falls at 5 s") && test_app.shows("every 2 s"));
    test_app.click("Show advanced options");
    test_app.click("Duplicate");
    test_app.press(Key::Enter);
    test_app.enter("cost", "95");
    test_app.click("Sort by cost");
    test_app.press(Key::ArrowDown);
    assert!(test_app.shows("It fights itself"));
    test_app.hotkey(&SAVE);
    let lines: Vec<String> = SWARM
        .replace("3.0", "0.5")
        .lines()
        .map(String::from)
        .collect();
    let copy = lines[1].replace("Wasp", "Wasp 2").replace("10u8", "95u8");
    assert_eq!(
        test_app.read("roster.ron"),
        [&*lines[0], &lines[1], &copy, &lines[2], "]"].join("\n")
    );
}

#[test]
fn a_stat_that_is_a_formula_follows_the_number_that_it_is_made_of() {
    let roster = "name,hp,plate,attack\nImp,30,0.25,40\nOx,90,0.1,30\n";
    let mut test_app = TestApp::with_files(&[
        ("a.csv", roster),
        (
            "tiltyard.ron",
            "(format: 1, fields: (defense: \"plate * 100\"))",
        ),
    ]);
    test_app.enter("plate", "0.29");
    assert!(test_app.shows("deals 30 − 29 = 1 a second"));
    test_app.hotkey(&UNDO);
    assert!(test_app.shows("deals 30 − 25 = 5 a second"));
    test_app.enter("plate", "0.2");
    test_app.hotkey(&SAVE);
    assert!(test_app.read("a.csv") == roster.replace("0.25", "0.2") && !test_app.shows("unsaved"));
}

#[test]
fn a_stat_that_is_a_formula_follows_the_stat_that_it_is_made_of() {
    let roster = "name,hp,atk\nImp,30,40\nOx,90,30\n";
    let mut test_app = TestApp::with_files(&[
        ("a.csv", roster),
        (
            "tiltyard.ron",
            "(format: 1, fields: (defense: \"atk / 2\"))",
        ),
    ]);
    test_app.enter("Offense", "50");
    assert!(test_app.shows("deals 30 − 25 = 5 a second"));
    test_app.hotkey(&SAVE);
    assert!(test_app.read("a.csv") == roster.replace("40", "50") && !test_app.shows("unsaved"));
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
    let mut test_app = TestApp::with_files(&[("a.csv", &roster), ("tiltyard.ron", "(format: 1)")]);
    test_app.press(Key::Num3);
    test_app.click("View");
    test_app.click("Score by cost");
    assert!(test_app.shows("Strong for their cost: U8."));
}

#[test]
fn a_fragment_of_a_faulty_formula_is_never_left_in_play() {
    let mut test_app = with_project(SWARM, "(damage: \"a.offense * 2\")");
    let project = test_app.read("tiltyard.ron");
    test_app.hotkey(&RULES);
    test_app.click(DAMAGE);
    test_app.type_over("a");
    test_app.type_text(".offense / b.defense");
    assert!(test_app.shows("divides by zero") && test_app.shows("Still in play: a.offense * 2"));
    test_app.hotkey(&SAVE);
    assert_eq!(test_app.read("tiltyard.ron"), project);
}

#[test]
fn a_new_roster_saved_under_a_project_takes_its_rules_and_leaves_them_alone() {
    let mut test_app = with_project(PAIR, "(damage: \"a.offense * 2\", time_limit: 50)");
    let project = test_app.read("tiltyard.ron");
    test_app.hotkey(&NEW_ROSTER);
    test_app.hotkey(&NEW);
    test_app.hotkey(&SAVE);
    test_app.give_path("new.ron");
    assert!(!test_app.shows("unsaved") && test_app.shows("limit 50 s"));
    test_app.hotkey(&SAVE);
    assert_eq!(test_app.read("tiltyard.ron"), project);
}

#[test]
fn a_number_that_the_rules_cannot_take_leaves_them_in_play() {
    let mut test_app = with_project(SWARM, "(interval: \"1 / a.attack_speed\", time_limit: 50)");
    test_app.click("Show advanced options");
    test_app.click("Duplicate");
    test_app.enter("attack_speed", "0");
    assert!(
        test_app.shows("The scores stay as they were")
            && test_app.shows("divides by zero when Wasp 2")
    );
    test_app.click("Wasp");
    assert!(test_app.shows("Ox falls at 2 s") && test_app.shows("limit 50 s"));
}

#[test]
fn a_scroll_bar_can_be_pressed_however_low_the_window_is() {
    let fields: String = (0..30).map(|n| format!("trait_{n}: 1, ")).collect();
    let mut test_app = TestApp::with_roster(&SWARM.replace("cost:", &format!("{fields}cost:")));
    test_app.hotkey(&RULES);
    for height in (300..=600_u16).step_by(6) {
        test_app.harness.set_size([960.0, f32::from(height)].into());
        test_app.settle();
        let bars = test_app.harness.get_all_by_role(Role::ScrollBar);
        let bars: Vec<_> = bars.map(|bar| bar.rect()).collect();
        for bar in bars {
            // Beside the handle, which is thin until it has been hovered over.
            let at = bar.lerp_inside([0.1, 0.1]);
            test_app.harness.drag_at(at);
            test_app.harness.drop_at(at);
            test_app.harness.step();
            let length = bar.size().max_elem();
            assert!(length >= theme::SHORTEST_SCROLL, "{bar:?} at {height}");
        }
    }
}
