//! The bodies as data, and what names and stats make of them.

use std::collections::HashSet;

use bevy::math::{Affine2, vec2};
use bevy_egui::egui::Color32;
use resvg::tiny_skia::Pixmap;
use tiltyard_combat::{Look, Stats};
use tiltyard_files::words;

use super::actor::{Actor, Fate, Spot};
use super::bodies;
use super::bodies::{EASEL, ROOT};
use super::costume::{Costume, Wearer};
use super::sheet::{Act, Art};
use crate::game::kit::embedded;
use crate::game::kit::playback::rhythm::ENDING;
use crate::game::kit::stage::{Figure, PortraitRenderer};

type Posing = fn(&Costume) -> Actor;

fn parts_of(art: &Art) -> Vec<&str> {
    match art {
        Art::Nothing | Art::Picture => Vec::new(),
        Art::Part(part) => vec![part],
        Art::Gear(name) => parts_of(bodies::gear(name)),
        Art::AnyOf(choices) => choices.iter().flat_map(parts_of).collect(),
        Art::By(_, steps) => steps.values().flat_map(parts_of).collect(),
        Art::Named(cases) => cases.iter().flat_map(|(_, art)| parts_of(art)).collect(),
    }
}

#[test]
fn every_body_is_whole() {
    let mut asking = HashSet::new();
    for body in bodies::all().iter().chain([&*EASEL]) {
        let name = body.name;
        for act in [
            Act::Breath,
            Act::Hurt,
            Act::Block,
            Act::Weary,
            Act::Fall,
            Act::Cheer,
            Act::Bounce,
        ] {
            assert!(
                body.poses.get(&act).is_some_and(|pose| !pose.is_empty()),
                "{name} lacks {act:?}"
            );
        }
        assert!(
            body.attacks.len() >= 2 && body.build.front.contains_key(&0),
            "{name}"
        );
        let attacks = body
            .attacks
            .iter()
            .flat_map(|attack| [&attack.wind_up, &attack.strike]);
        let moved = body
            .poses
            .values()
            .chain(attacks)
            .flat_map(|pose| pose.keys());
        let carrying = body.bones.iter().filter_map(|bone| bone.on.as_ref());
        for bone in moved
            .chain(carrying)
            .chain(body.missile.iter().map(|missile| &missile.source))
        {
            assert!(
                bone == ROOT || body.bone(bone).is_some(),
                "{name} has no bone {bone}"
            );
        }
        let thrown = body.missile.iter().map(|missile| missile.part.as_str());
        for part in body
            .bones
            .iter()
            .flat_map(|bone| parts_of(&bone.art))
            .chain(thrown)
        {
            assert_eq!(
                embedded::FILES
                    .iter()
                    .filter(|(path, _)| *path == format!("{part}.svg"))
                    .count(),
                1,
                "{name} lacks {part}"
            );
        }
        for word in &body.words {
            assert!(asking.insert(word), "two bodies have the word {word}");
        }
    }
}

#[test]
fn a_name_asks_for_its_body() {
    let expected = "Dire Wolf: beast, Dragon: dragon, Tortoise: tortoise, Mire Troll: ogre, Marsh Hag: witch, Iron Boar: boar, \
        Stone Monk: monk, Storm Queen: sorceress, Rynos: knight, Cave Bat: bat, Bog Wisp: wisp, Imp: imp, Shroom: shroom, \
        Hobgoblin: goblin, Goblin King: goblin, Shaman: shaman, Skeleton: skeleton, Ghoul: ghoul, Wraith: ghost, \
        Bone Golem: golem, Lich: lich, Titan: golem, Arbalist: archer, Lancer: rider, green_slime_02: slime, FireMage: mage, \
        Archers: archer, Dragon Slayer: knight, Mage of the Wolf: mage, Lord of Bats: bat, Combat Imperator: knight, 龍: knight";
    for (name, body) in expected
        .split(", ")
        .filter_map(|pair| pair.split_once(": "))
    {
        assert_eq!(
            bodies::asked_for(&words(name), bodies::knight()).name,
            body,
            "{name}"
        );
    }
    for body in bodies::all() {
        assert_eq!(
            bodies::asked_for(&words(body.name), bodies::knight()).name,
            body.name
        );
    }
}

#[test]
fn a_monster_with_no_telling_name_is_no_knight() {
    let body = |name| bodies::asked_for(&words(name), bodies::monster()).name;
    assert_eq!(
        ["Grue", "Giant Rat", "Carnivorous Plant", "Bandit"].map(body),
        ["monster", "rat", "plant", "knight"]
    );
}

#[test]
fn a_rename_keeps_the_body_unless_the_new_name_asks_for_another() {
    let kept =
        |old, new| bodies::lost_by_renaming(old, new, bodies::knight()).map(|body| body.name);
    assert_eq!(kept("Dire Wolf", "Fang"), Some("beast"));
    assert_eq!(
        [
            kept("Dire Wolf", "Dire Boar"),
            kept("Squire", "Tom"),
            kept("Ann", "Bo")
        ],
        [None; 3]
    );
}

/// Draws a body at half a pixel per unit, on a canvas as tall as the smallest stage.
fn drawn(
    renderer: &mut PortraitRenderer,
    body: &'static str,
    stats: [u32; 3],
    pose: Posing,
) -> Pixmap {
    let costume = Costume::new(&Wearer {
        name: "Anyone",
        stats: Stats::clamped(stats),
        look: Some(&Look::Body(body)),
        usual_body: bodies::knight(),
        picture: None,
        color: None,
        side_color: Color32::BLUE,
    });
    let mut figure = Figure::default();
    pose(&costume).draw(
        &mut figure,
        Spot {
            x: 0.0,
            y: 0.0,
            facing: 1.0,
        },
    );
    let mut canvas = Pixmap::new(300, 240).unwrap();
    renderer.draw(
        &figure,
        Affine2::from_scale_angle_translation(vec2(0.5, 0.5), 0.0, vec2(150.0, 211.0)),
        &mut canvas,
    );
    canvas
}

fn ended(costume: &Costume, fate: Fate) -> Actor<'_> {
    let mut actor = Actor::new(costume, 1.0);
    actor.end(fate, ENDING);
    actor
}

#[test]
fn every_body_shows_each_stat_its_wounds_and_its_fate_within_the_stage() {
    let mut renderer = PortraitRenderer::new(0.5);
    let fresh: Posing = |costume| Actor::new(costume, 1.0);
    for body in bodies::all() {
        let cases: [([u32; 3], Posing); 7] = [
            ([100, 0, 12], fresh),
            ([9000, 0, 12], fresh),
            ([100, 40, 12], fresh),
            ([100, 0, 120], fresh),
            ([100, 0, 12], |costume| Actor::new(costume, 0.1)),
            ([9000, 40, 120], |costume| ended(costume, Fate::Falls)),
            ([9000, 40, 120], |costume| ended(costume, Fate::Cheers)),
        ];
        let mut seen = HashSet::new();
        for (case, (stats, pose)) in cases.into_iter().enumerate() {
            let canvas = drawn(&mut renderer, body.name, stats, pose);
            let rows: Vec<_> = canvas.pixels().chunks(300).collect();
            let sides = rows.iter().flat_map(|row| [&row[0], &row[299]]);
            let is_clear = sides
                .chain(rows[0])
                .chain(rows[239])
                .all(|pixel| pixel.alpha() < 30);
            assert!(is_clear, "{} is cut off in case {case}", body.name);
            assert!(
                seen.insert(canvas.take()),
                "{} looks no different in case {case}",
                body.name
            );
        }
    }
}

#[test]
fn a_roster_may_name_exactly_the_bodies_that_have_a_file() {
    let paths = embedded::FILES.iter().map(|(path, _)| path);
    let names: Vec<&str> = paths
        .filter_map(|path| path.strip_prefix("bodies/")?.strip_suffix(".ron"))
        .collect();
    assert_eq!(names, tiltyard_roster::look::BODY_NAMES);
}
