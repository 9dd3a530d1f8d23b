//! Tests that played tournaments match their predictions.

use std::time::Duration;

use bevy::prelude::{App, NextState};
use bevy_egui::egui::Key;
use proptest::collection::vec;
use proptest::prelude::*;
use tiltyard_cli::launch::Launch;
use tiltyard_combat::strategies::{seeded, stats, warriors};
use tiltyard_combat::{Outcome, Rules, StatBlock, Thousandths, Warrior};
use tiltyard_roster::Origin;

use super::SCREEN;
use super::contest::Contest;
use super::schedule::{Format, Played, Schedule, Slot};
use crate::game::headless;
use crate::game::kit::screen::Screen;
use crate::game::model::active_rules::ActiveRules;
use crate::game::scenes::duel::DuelScene;
use crate::game::testing::{TestApp, frame, speed};

fn roster_text(stats: &[StatBlock]) -> String {
    let entry = |warrior: &Warrior| {
        let [health, defense, offense] = [
            warrior.stats.health(),
            warrior.stats.defense(),
            warrior.stats.offense(),
        ];
        format!(
            "(name: \"{}\", health: {health}, defense: {defense}, offense: {offense}),\n",
            warrior.name
        )
    };
    format!(
        "[{}]",
        warriors(stats).iter().map(entry).collect::<String>()
    )
}

fn contest(app: &App) -> &Contest {
    app.world().resource()
}

/// The champion among `seeds`, which stand in the bracket's order, by halving.
fn plain_champion(seeds: &[Option<usize>], warriors: &[Warrior], rules: &Rules) -> Option<usize> {
    if let [only] = seeds {
        return *only;
    }
    let (upper, lower) = seeds.split_at(seeds.len() / 2);
    let [first, second] = [upper, lower].map(|half| plain_champion(half, warriors, rules));
    let Some((first, second)) = first.zip(second) else {
        return first.or(second);
    };
    let odds = rules.odds(&warriors[first], &warriors[second]).unwrap();
    let [own, other] = odds.health_left;
    Some(match odds.likeliest() {
        Outcome::Defeat(loser) => [second, first][loser],
        _ if own > other => first,
        _ if own < other => second,
        _ => first.min(second),
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_result_is_the_closed_forms_at_any_speed(
        stats in vec(stats(), 2..10),
        format in prop::sample::select(vec![Format::Knockout, Format::PlayAll]),
        rules in prop::sample::select(vec![("a.offense - b.defense", "1"), ("a.offense * 100 / (100 + b.defense)", "0.3 + a.defense / 40")]),
        meddling in vec((speed(), 0..700_u64, prop::option::weighted(0.2, 0..1100_u64)), 0..60),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let project = format!(r#"(format: 1, rules: (damage: "{}", interval: "{}"))"#, rules.0, rules.1);
        std::fs::write(folder.path().join("tiltyard.ron"), project).unwrap();
        std::fs::write(folder.path().join("roster.ron"), roster_text(&stats)).unwrap();
        let mut app = headless(Launch::new(Origin::Disk(folder.path().join("roster.ron"))));
        frame(&mut app, Duration::ZERO);
        app.world_mut().resource_mut::<Contest>().entry.format = format;
        app.insert_resource(NextState::<Screen>::Pending(SCREEN));
        frame(&mut app, Duration::ZERO);
        for (speed, milliseconds, seek) in meddling {
            let playback = &mut app.world_mut().resource_mut::<DuelScene>().into_inner().playback;
            playback.speed = speed;
            if let Some(second) = seek {
                playback.seek(second);
            }
            frame(&mut app, Duration::from_millis(milliseconds));
        }
        app.world_mut().resource_mut::<DuelScene>().playback.speed = Default::default();
        let ends = (0..400).any(|_| {
            frame(&mut app, Duration::from_millis(500));
            contest(&app).is_finished()
        });
        prop_assert!(ends);

        let contest = contest(&app);
        let rules = &app.world().resource::<ActiveRules>().rules;
        let mut fights = 0;
        for (place, pairing) in contest.schedule.pairings.iter().enumerate() {
            let expected = contest.pair(place).map(|[first, second]| {
                let (healths, outcome) = tiltyard_combat::strategies::play_out([first, second], rules).unwrap();
                Played { outcome, seconds: healths.len() as u32 - 1, left: healths[healths.len() - 1], full: healths[0] }
            });
            prop_assert_eq!(pairing.played, expected);
            fights += u64::from(expected.is_some());
        }
        let record = contest.schedule.record;
        prop_assert_eq!((fights, record.wins + record.draws + record.losses), (stats.len() as u64 - 1, fights));
        if format == Format::Knockout {
            let first_round = contest.schedule.pairings.iter().filter(|pairing| pairing.round == 0);
            let seeds: Vec<_> = first_round.flat_map(|pairing| pairing.slots).map(|slot| contest.schedule.seed_in(slot)).collect();
            prop_assert_eq!(contest.schedule.champion(), plain_champion(&seeds, &contest.warriors, rules));
        }
    }
}

#[test]
fn the_highest_seeds_get_the_byes_and_every_entrant_one_place() {
    for entrants in 2..=64_usize {
        let schedule = Schedule::new(Format::Knockout, entrants);
        let first_round = || {
            schedule
                .pairings
                .iter()
                .filter(|pairing| pairing.round == 0)
        };
        let mut placed: Vec<usize> = first_round()
            .flat_map(|pairing| pairing.slots)
            .filter_map(|slot| schedule.seed_in(slot))
            .collect();
        placed.sort_unstable();
        assert!(placed.into_iter().eq(0..entrants));
        let mut resting: Vec<usize> = first_round()
            .filter(|pairing| pairing.slots[1] == Slot::Bye)
            .filter_map(|pairing| schedule.seed_in(pairing.slots[0]))
            .collect();
        resting.sort_unstable();
        assert!(
            resting
                .into_iter()
                .eq(0..entrants.next_power_of_two() - entrants)
        );
    }
}

#[test]
fn a_draw_goes_by_the_share_of_health_and_then_by_seed() {
    for (outcome, left, champion) in [
        (Outcome::TimeOut, [500, 9], 1),
        (Outcome::TimeOut, [500, 5], 0),
        (Outcome::DoubleKnockout, [0, 0], 0),
    ] {
        let mut schedule = Schedule::new(Format::Knockout, 2);
        schedule.enter(
            0,
            Played {
                outcome,
                seconds: 9,
                left: left.map(Thousandths::whole),
                full: [1000, 10].map(Thousandths::whole),
            },
        );
        assert_eq!(schedule.champion(), Some(champion));
    }
}

const THREE: &str = r#"[
    (name: "Ant", health: 10, defense: 0, offense: 1),
    (name: "Bee", health: 20, defense: 0, offense: 2),
    (name: "Cow", health: 30, defense: 0, offense: 3),
]"#;

#[test]
fn a_knockout_tells_nothing_early_and_starts_again_when_an_entrant_changes() {
    let mut test_app = TestApp::with_roster(THREE);
    test_app.press(Key::Num4);
    assert!(test_app.shows("Semi-final") && !test_app.shows("falls") && !test_app.shows("needs"));
    test_app.press(Key::N);
    assert!(test_app.shows("Bee against Ant: Ant falls at 5 s") && !test_app.shows("Cow against"));
    // A visit to the duel loses nothing.
    test_app.press(Key::Num1);
    test_app.press(Key::Num4);
    test_app.see("Cow is the champion");
    test_app.write("roster.ron", &THREE.replace("offense: 1)", "offense: 99)"));
    test_app.see("Semi-final");
    test_app.press(Key::L);
    test_app.see("Ant is the champion");
}

#[test]
fn a_final_that_both_lose_still_has_a_winner_standing() {
    let twins = r#"[(name: "Ant", health: 9, defense: 0, offense: 3), (name: "Bee", health: 9, defense: 0, offense: 3)]"#;
    let mut test_app = TestApp::with_roster(twins);
    test_app.press(Key::Num4);
    test_app.see("Ant is the champion");
    assert_eq!(
        test_app.resource::<crate::game::staging::Cast>().survivor,
        Some(tiltyard_combat::Side::First)
    );
}

#[test]
fn a_challenger_plays_those_that_are_ticked() {
    let mut test_app = TestApp::with_roster(THREE);
    test_app.press(Key::Num4);
    test_app.press(Key::T);
    test_app.click("Play all");
    test_app.click("Bee challenges");
    test_app.click("Start");
    assert!(test_app.shows("Bee: 0 won, 0 drawn, 0 lost") && test_app.shows("Fight 1 of 2"));
    test_app.see("Bee has played all. 1 won, 0 drawn, 1 lost");
    test_app.press(Key::T);
    test_app.click("Nobody");
    assert!(test_app.shows("Tick two warriors or more"));
    test_app.click("Cow");
    test_app.click("Start");
    test_app.see("Bee has played all. 0 won, 0 drawn, 1 lost");
}
