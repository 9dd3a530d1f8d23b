//! A party's battles: the ECS against the headless run, the ranks on the stage, and the party's panels.

use std::sync::Arc;
use std::time::Duration;

use bevy::math::vec2;
use bevy_egui::egui::Key;
use proptest::collection::vec;
use proptest::prelude::*;
use tiltyard_combat::strategies::{rolling_fighter, rolling_rules, seeded};
use tiltyard_combat::{Course, Look, Name, Percent, RuleKind, Side, Stats, Thousandths, Warrior};
use tiltyard_roster::Origin;
use tiltyard_roster::siege::{Row, Rows};

use super::gauntlet::roster_text;
use super::{siege_scene, start_with};
use crate::game::fight::{CurrentFight, Health};
use crate::game::kit::art::bodies;
use crate::game::kit::art::costume::{Costume, Wearer};
use crate::game::kit::documents::SAVE;
use crate::game::kit::playback::Speed;
use crate::game::model::active_rules::ActiveRules;
use crate::game::model::roster_document::RosterDocument;
use crate::game::scenes::siege::battle::Field;
use crate::game::scenes::siege::foot::SiegeEditor;
use crate::game::scenes::siege::siege_choice::SiegeChoice;
use crate::game::scenes::siege::siege_document::{SiegeDocument, open};
use crate::game::scenes::siege::siege_scene::SiegeScene;
use crate::game::testing::{TestApp, frame, speed};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_ecs_plays_the_headless_run_of_its_seed_after_any_seek(
        rules in rolling_rules(),
        party in vec(rolling_fighter(), 1..5),
        squads in vec((rolling_fighter(), 1..3_u32, 0..2_u8), 1..5),
        (together, rest, seed) in (any::<bool>(), 0..60_u32, any::<u64>()),
        frames in vec((speed(), 0..700_u64, prop::option::weighted(0.3, 0.0..1.1)), 0..20),
    ) {
        let rules = rules.with(RuleKind::Interval, "1 / a.attack_speed").unwrap();
        let party: Vec<Warrior> = party.iter().map(|hero| hero.with_stats(hero.stats.with(tiltyard_combat::Stat::Health, hero.stats.health() * 3))).collect();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("roster.ron");
        std::fs::write(&path, roster_text(party.iter().chain(squads.iter().map(|(foe, ..)| foe)))).unwrap();
        let mut app = start_with(Origin::Disk(path), "1 1 1");
        while app.world().resource::<crate::game::model::scores::Scores>().is_ranking() {
            frame(&mut app, Duration::ZERO);
        }
        let roster = Arc::clone(app.world().resource::<RosterDocument>().draft.warriors());
        let (heroes, foes) = roster.split_at(party.len());
        let row = |(foe, &(_, count, wave)): (&Warrior, &(Warrior, u32, u8))| {
            let mut row = Row::new(Some(foe.name.clone()), None);
            row.count = count;
            row.wave = Name::new(&wave.to_string()).ok();
            row
        };
        app.world_mut().resource_mut::<SiegeDocument>().edit(|outline| {
            outline.party = heroes.iter().map(|hero| hero.name.clone()).collect();
            outline.gauntlet.together = together;
            outline.gauntlet.rest = Some(Percent::whole(rest));
            outline.rows = Rows::numbered(foes.iter().zip(&squads).map(row));
        });
        let mut siege_editor = app.world_mut().resource_mut::<SiegeEditor>();
        (siege_editor.is_gauntlet, siege_editor.seed) = (true, seed);
        app.world_mut().resource_mut::<ActiveRules>().rules = rules.clone();
        frame(&mut app, Duration::ZERO);

        let line = siege_scene(&mut app).playable().unwrap().casting.line.clone();
        let mut starts = Vec::new();
        let course = Course::new(heroes, &line, &rules);
        let expected = course.runner().unwrap().run(seed, |stage| starts.push((stage.so_far.seconds, stage.healths.to_vec()))).unwrap();
        let healths = |app: &bevy::prelude::App| -> Vec<Thousandths> {
            let fighters = &app.world().resource::<CurrentFight>().fighters[..heroes.len()];
            fighters.iter().map(|&hero| app.world().get::<Health>(hero).unwrap().0).collect()
        };
        for (second, at_start) in starts {
            siege_scene(&mut app).playback.seek(second);
            frame(&mut app, Duration::ZERO);
            prop_assert_eq!(healths(&app), at_start);
        }
        let to_the_end = std::iter::repeat_n((Speed::Times(100.0), 500, None), 40);
        for (speed, milliseconds, seek) in frames.into_iter().chain(to_the_end) {
            let playback = &mut siege_scene(&mut app).playback;
            playback.speed = speed;
            if let Some(share) = seek {
                playback.seek((expected.seconds as f64 * share) as u64);
            }
            frame(&mut app, Duration::from_millis(milliseconds));
        }
        prop_assert_eq!(healths(&app).into_iter().sum::<Thousandths>(), expected.health_left);
        let siege_scene = siege_scene(&mut app);
        prop_assert_eq!((siege_scene.end, siege_scene.playback.position), (Some(expected.end), expected.seconds));
    }
}

#[test]
fn ranks_stay_on_the_stage_and_neighbours_do_not_overlap() {
    let reach = vec2(430.0, 422.0);
    for counts in [[1, 1], [2, 1], [1, 7], [4, 6], [12, 1], [12, 100]] {
        let field = Field::new(counts, reach);
        let mut spans: Vec<(f32, [f32; 2])> = Vec::new();
        for (team, place) in Side::BOTH
            .into_iter()
            .flat_map(|team| (0..counts[team]).map(move |place| (team, place)))
        {
            let look = Look::Body(bodies::all()[place % bodies::all().len()].name);
            let stats = Stats::clamped([[1, 1_000_000][place % 2], 0, 0]);
            let costume = Costume::new(&Wearer {
                usual_body: bodies::knight(),
                name: "",
                stats,
                look: Some(&look),
                picture: None,
                color: None,
                side_color: Default::default(),
            });
            let role = field.role(team, place, costume);
            let mut span = [role.costume.front(), -role.costume.back()]
                .map(|end| role.spot.x + role.spot.facing * end);
            span.sort_by(f32::total_cmp);
            assert!(
                -reach.x < span[0]
                    && span[1] < reach.x
                    && role.spot.y - role.costume.height() > -reach.y,
                "{counts:?}"
            );
            assert!(role.spot.y > field.horizon());
            assert!(
                spans.iter().all(|(y, other)| *y != role.spot.y
                    || other[1] < span[0]
                    || span[1] < other[0]),
                "{counts:?}"
            );
            spans.push((role.spot.y, span));
        }
    }
}

#[test]
fn a_party_its_waves_and_its_goal_are_set_without_typing_and_saved() {
    let roster = r#"[(name: "Ann", health: 30, defense: 0, offense: "1d8"), (name: "Bob", health: 30, defense: 0, offense: "1d6"), (name: "Imp", health: 14, defense: 0, offense: "1d6")]"#;
    let siege = "(\n    hero: \"Ann\", // for now\n    monsters: [\n        (name: \"Imp\", count: 2),\n    ],\n)\n";
    let mut test_app = TestApp::with_files(&[("roster.ron", roster), ("den.ron", siege)]);
    let path = test_app.path("den.ron");
    open(
        test_app.resource_mut::<SiegeDocument>(),
        SiegeChoice::File(path),
    );
    test_app.see("Hero: Ann");
    test_app.click("Fight the gauntlet");
    test_app.see("from 40,000 runs");
    test_app.click("Defeat");
    test_app.press(Key::E);
    test_app.see("Ann falls");
    test_app.click("Narrow win");
    test_app.press(Key::E);
    test_app.see("Ann gets through");
    test_app.click("Party");
    test_app.click("Add a hero…");
    test_app.click("Bob");
    test_app.click("Each wave fights together");
    test_app.click("Goal");
    test_app.enter("Rest", "25");
    test_app.click("Edit monsters");
    test_app.click("Add wave");
    assert_eq!(test_app.resource::<SiegeScene>().engaged(), 2..4);
    test_app.click("Outcome");
    test_app.see("the goal of 80–95%");
    test_app.hotkey(&SAVE);
    let saved = test_app.read("den.ron");
    for line in [
        "party: [\"Ann\", \"Bob\"],",
        "together: true,",
        "rest: 25,",
        "survival: (80, 95),",
        "(name: \"Imp\", count: 2, wave: \"Wave 2\"),",
    ] {
        assert!(saved.contains(line), "{saved}");
    }
    assert!(!saved.contains("hero:"), "{saved}");
}
