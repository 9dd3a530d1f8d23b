//! The fight in components against the closed form, and the duel's panels.

mod sheets;
mod show;

use std::time::Duration;

use bevy::prelude::{App, Mut};
use bevy_egui::egui::Key;
use proptest::collection::vec;
use proptest::prelude::*;

use super::effects::Effects;
use super::fight::{Fight, Fighter};
use crate::balance::{Rivals, Verdict};
use crate::combat::{RuleKind, Rules, Side, Stats, Warrior, result_line};
use crate::files::roster::Origin;
use crate::game::headless;
use crate::game::kit::components::Health;
use crate::game::kit::playback::Speed;
use crate::game::model::scores::Scores;
use crate::game::testing::{Desk, PAIR, frame, speed};
use crate::launch::{Launch, Show};
use crate::progress::Progress;
use crate::strategies::{fighter, play_out, rules, seeded, warriors};

fn start(warriors: [Warrior; 2]) -> App {
    let mut app = headless(Launch {
        roster: Origin::BuiltIn.into(),
        show: Show::Duel(Box::new(warriors)),
    });
    frame(&mut app, Duration::ZERO);
    app
}

fn fight(app: &mut App) -> Mut<'_, Fight> {
    app.world_mut().resource_mut()
}

/// Whether or not the built-in roster could follow them.
fn put_in_play(app: &mut App, rules: Rules) {
    app.world_mut().resource_mut::<Scores>().rules = rules;
    frame(app, Duration::ZERO);
}

fn start_with(first: Stats, second: Stats) -> App {
    start(warriors(&[first, second]).try_into().unwrap())
}

/// Plays to the end under "Fit", and gives the real seconds that took.
fn finish(app: &mut App) -> f32 {
    let playback = &mut fight(app).playback;
    playback.speed = Speed::Fit;
    playback.is_paused = false;
    let frames = (1..100).find(|_| {
        frame(app, Duration::from_millis(250));
        fight(app).playback.is_over
    });
    frames.unwrap() as f32 / 4.0
}

#[test]
fn the_published_duels_play_out_in_the_ecs() {
    let rows: Vec<Vec<_>> = include_str!("../../../../../tests/data/duels.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    assert_eq!(rows.len(), 34);
    let spelt_out = Rules::default()
        .with(RuleKind::Damage, "max(0, a.atk - b.def)")
        .unwrap();
    for (row, rules) in rows
        .iter()
        .flat_map(|row| [(row, Rules::default()), (row, spelt_out.clone())])
    {
        let warriors: [Warrior; 2] = [row[0].parse().unwrap(), row[1].parse().unwrap()];
        let mut app = start(warriors.clone());
        put_in_play(&mut app, rules);
        assert!(finish(&mut app) <= 10.0);
        let fight = fight(&mut app);
        assert_eq!(
            result_line(
                [&warriors[0].name, &warriors[1].name],
                fight.outcome.unwrap(),
                fight.playback.position as u32
            ),
            row[2]
        );
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn the_ecs_equals_a_plain_loop_the_closed_form_and_the_kernel(
        rules in rules(),
        pair in [fighter(), fighter()],
        frames in vec((speed(), 0..700_u64, prop::option::weighted(0.2, 0..1100_u64), prop::bool::weighted(0.1)), 0..25),
    ) {
        let mut app = start(pair.clone());
        let Some((seconds, outcome)) = play_out(pair.each_ref(), &rules) else {
            put_in_play(&mut app, rules);
            prop_assert_eq!((fight(&mut app).bout, fight(&mut app).outcome), (None, None));
            return Ok(());
        };
        put_in_play(&mut app, rules.clone());
        let length = seconds.len() as u64 - 1;
        for (speed, milliseconds, seek, steps) in frames {
            let playback = &mut fight(&mut app).playback;
            playback.speed = speed;
            playback.is_paused = false;
            if let Some(second) = seek {
                playback.seek(second);
            }
            if steps {
                playback.step();
            }
            frame(&mut app, Duration::from_millis(milliseconds));
            let now = fight(&mut app).playback.position;
            prop_assert!(seek.is_none_or(|second| now == (second + u64::from(steps)).min(length)));
            prop_assert_eq!(fight(&mut app).outcome, (now == length).then_some(outcome));
            for (fighter, health) in app.world_mut().query::<(&Fighter, &Health)>().iter(app.world()) {
                prop_assert_eq!(health.0, seconds[now as usize][fighter.0]);
            }
        }
        prop_assert!(finish(&mut app) <= 10.0);
        let fight = fight(&mut app);
        prop_assert_eq!((fight.outcome, fight.playback.position), (Some(outcome), length));
        prop_assert_eq!(fight.bout.map(|bout| (bout.outcome(), u64::from(bout.seconds()))), Some((outcome, length)));
        let tallies = Rivals::new(&pair, &rules).round_robin(&Progress::default()).unwrap().unwrap();
        prop_assert_eq!(tallies[0], Verdict::of_first(outcome).into());
    }
}

#[test]
fn the_components_decide_the_fight() {
    let mut app = start_with(Stats::clamped([100, 20, 30]), Stats::clamped([1000, 7, 50]));
    for (fighter, mut health) in app
        .world_mut()
        .query::<(&Fighter, &mut Health)>()
        .iter_mut(app.world_mut())
    {
        if fighter.0 == Side::Second {
            *health = Health::whole(30);
        }
    }
    finish(&mut app);
    assert_eq!(
        (fight(&mut app).outcome, fight(&mut app).playback.position),
        (Some(crate::combat::Outcome::Defeat(Side::Second)), 2)
    );
}

#[test]
fn each_speed_is_that_many_battle_seconds_a_second() {
    for (rate, expected) in [(0.25, 2), (1.0, 8), (100.0, 800)] {
        let mut app = start_with(Stats::clamped([1, 0, 0]), Stats::clamped([1, 0, 0]));
        fight(&mut app).playback.speed = Speed::Times(rate);
        for _ in 0..64 {
            frame(&mut app, Duration::from_millis(125));
        }
        assert_eq!(fight(&mut app).playback.position, expected);
    }
}

#[test]
fn keys_and_the_chart_move_through_the_fight() {
    let mut desk = Desk::with_roster(PAIR);
    desk.see("deals 30 − 7 = 23 a second, needs 44 hits");
    desk.press(Key::ArrowRight);
    desk.press(Key::ArrowRight);
    assert!(desk.shows("40 / 100") && desk.shows("954 / 1000"));
    desk.harness.run_steps(60);
    desk.press(Key::ArrowLeft);
    assert!(desk.shows("70 / 100"));
    desk.click_within("Health (click or drag", 0.75, 0.5);
    assert!(desk.shows("10 / 100"));
    desk.press(Key::E);
    assert!(desk.shows("Unka-Tarkal wins"));
    desk.press(Key::R);
    assert!(desk.shows("100 / 100") && !desk.shows("Unka-Tarkal wins"));
}

#[test]
fn a_dialog_holds_the_fight_and_takes_its_keys() {
    let mut desk = Desk::with_roster(PAIR);
    desk.press(Key::F1);
    desk.press(Key::E);
    desk.harness.run_steps(60);
    assert_eq!(desk.resource::<Fight>().playback.position, 0);
    desk.press(Key::Escape);
    desk.see("Unka-Tarkal wins");
}

#[test]
fn each_kind_of_draw_has_its_own_ending() {
    let mut desk = Desk::with_roster(
        "[(name: \"A\", health: 9, defense: 5, offense: 5), (name: \"B\", health: 9, defense: 5, offense: 5)]",
    );
    assert!(desk.shows("Nobody can be hurt"));
    desk.click("To end");
    assert!(desk.shows("Time-out"));
    desk.write(
        "roster.ron",
        &desk.read("roster.ron").replace("offense: 5", "offense: 9"),
    );
    desk.see("Double knockout");
}

#[test]
fn trying_a_breakpoint_turns_the_duel() {
    let mut desk = Desk::with_roster(PAIR);
    assert!(
        desk.shows("Health 100 → 1321")
            && desk.shows("Defense 20 → 48")
            && desk.shows("Offense 30 → 341")
    );
    desk.click("Try");
    desk.click("To end");
    assert!(desk.shows("Rynos wins"));
    desk.click("Plot its score by stat");
    desk.click_within("Score by offense", 0.25, 0.5);
    desk.click("To end");
    assert!(desk.shows("Unka-Tarkal wins"));
}

#[test]
fn a_plot_keeps_its_axis_while_the_button_is_held() {
    let mut desk = Desk::with_roster(PAIR);
    desk.click("Plot its score by stat");
    // It ends at 90, which is three times the offense.
    desk.click_within("Score by offense", 0.8, 0.5);
    let draft = &desk
        .resource::<crate::game::model::workshop::Workshop>()
        .draft;
    let offense = draft.warriors()[0].stats.offense();
    assert!((60..=85).contains(&offense), "{offense}");
}

#[test]
fn a_mirror_match_offers_no_breakpoints() {
    let mut desk = Desk::with_roster(PAIR);
    desk.click("Unka-Tarkal");
    assert!(desk.shows("It fights itself") && !desk.shows("Try"));
}

#[test]
fn a_slow_fighter_winds_up_while_a_fast_one_strikes_flurries() {
    let pair = ["Wasp 900 0 5", "Ox 900 0 60"].map(|text| text.parse().unwrap());
    let mut app = start(pair);
    put_in_play(
        &mut app,
        Rules::default()
            .with(RuleKind::Interval, "a.offense / 15")
            .unwrap(),
    );
    fight(&mut app).playback.speed = Speed::Times(1.0);
    let mut seen = Vec::new();
    while fight(&mut app).playback.position < 4 {
        frame(&mut app, Duration::from_millis(100));
        let [wasp, ox] = &**app.world().resource::<Effects>();
        seen.push((wasp.rhythm.flurry, ox.rhythm.drawn_back, ox.shown.hits));
    }
    let (last, waiting) = seen.split_last().unwrap();
    assert!(
        waiting.is_sorted_by_key(|&(_, drawn_back, _)| drawn_back)
            && waiting.iter().all(|&(.., hits)| hits == 0)
    );
    assert_eq!((waiting[0].1, waiting[waiting.len() - 1].1), (0.0, 1.0));
    assert_eq!(*last, (3, 0.0, 1));
}
