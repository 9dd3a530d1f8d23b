//! The recipes of `docs/architecture.md`, run as they are printed, and what they rely on.

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::recipes::{coin, stars};
use crate::game::kit::blows::Blow;
use crate::game::kit::components::{Health, Offense};
use crate::game::kit::screen::Screen;
use crate::game::kit::stage::{Figure, sprites};
use crate::game::testing::{Desk, PAIR};

fn show_sprites(app: &mut App) {
    app.init_resource::<Assets<Image>>()
        .add_plugins(sprites::plugin);
}

fn count<C: Component>(desk: &mut Desk) -> usize {
    let world = desk.world();
    world.query::<&C>().iter(world).count()
}

#[test]
fn the_manual_prints_the_recipes_that_are_tested() {
    let manual = include_str!("../../../docs/architecture.md");
    for recipe in [
        include_str!("recipes/coin.rs"),
        include_str!("recipes/stars.rs"),
    ] {
        assert!(manual.contains(recipe), "the manual lacks:\n{recipe}");
    }
}

#[test]
fn one_plugin_adds_a_scene_with_a_tab_a_command_a_sprite_and_a_timer() {
    let mut desk = Desk::with_plugin(|app| {
        app.add_plugins((show_sprites, coin::plugin));
    });
    desk.press(Key::J);
    desk.click("Coin");
    assert_eq!(desk.screen(), Screen("Coin"));
    desk.press(Key::J);
    desk.click("Nudge");
    desk.harness.run_steps(12);

    let world = desk.world();
    let mut coins = world.query_filtered::<(&Sprite, &Transform, &Visibility), With<coin::Coin>>();
    let (sprite, transform, visibility) = coins.single(world).unwrap();
    assert_eq!(sprite.custom_size, Some(vec2(80.0, 80.0)));
    assert_eq!(*visibility, Visibility::Inherited);
    assert_eq!(transform.translation.x, 40.0);
    assert_ne!(transform.rotation, Quat::IDENTITY);
    assert_eq!(count::<Sprite>(&mut desk), 1);

    desk.press(Key::F1);
    assert!(desk.shows("Nudge the coin") && desk.shows("Spin a coin"));
    desk.press(Key::Escape);
    desk.press(Key::Num1);
    assert_eq!(count::<coin::Coin>(&mut desk), 0);
}

#[test]
fn one_plugin_adds_an_effect_whose_timer_runs_while_the_fight_is_paused() {
    let mut desk = Desk::with_plugin(|app| {
        app.add_plugins(stars::plugin);
    });
    desk.enter("Offense", "90");
    assert_eq!(count::<stars::Star>(&mut desk), 0);
    desk.press(Key::ArrowRight);
    assert_eq!(count::<stars::Star>(&mut desk), 1);
    desk.harness.run_steps(14);
    assert_eq!(count::<stars::Star>(&mut desk), 0);
}

#[test]
fn a_blow_names_its_attacker_its_target_and_its_damage() {
    let mut desk = Desk::with_roster(PAIR);
    let mut cursor = MessageCursor::<Blow>::default();
    desk.harness.key_press(Key::ArrowRight);
    let mut heard = Vec::new();
    for _ in 0..4 {
        desk.harness.step();
        let world = desk.world();
        for blow in cursor.read(world.resource()) {
            let offense = world.get::<Offense>(blow.attacker).unwrap().0;
            let health_left = world.get::<Health>(blow.target).unwrap().0;
            heard.push((offense, blow.damage.to_whole(), health_left.to_whole()));
        }
    }
    heard.sort_unstable();
    assert_eq!(heard, [(30, 23, 977), (50, 30, 70)]);
}

#[test]
fn fighters_and_monsters_in_view_own_their_sprites() {
    let owners = |desk: &mut Desk| {
        let world = desk.world();
        let mut shown = world.query_filtered::<&Children, With<Figure>>();
        let has_sprite = |children: &&Children| world.get::<Sprite>(children[0]).is_some();
        shown.iter(world).filter(has_sprite).count()
    };
    let mut desk = Desk::with_plugin(show_sprites);
    // The backdrop is one of them.
    assert_eq!(owners(&mut desk), 3);
    desk.press(Key::Num2);
    desk.click("Random");
    desk.click("Start the siege");
    assert_eq!(count::<Health>(&mut desk), 2);
    assert!((4..10).contains(&owners(&mut desk)));
    desk.press(Key::Num3);
    assert_eq!(count::<Sprite>(&mut desk), 0);
}

#[test]
fn a_fight_waits_where_it_was_left() {
    let mut desk = Desk::with_roster(PAIR);
    desk.press(Key::ArrowRight);
    desk.press(Key::Num3);
    desk.harness.run_steps(60);
    desk.press(Key::Num1);
    assert!(desk.shows("70 / 100") && desk.shows("977 / 1000"));
}

#[test]
fn a_command_whose_entity_is_gone_does_nothing() {
    let mut desk = Desk::with_plugin(|app| {
        app.add_plugins(coin::plugin);
    });
    desk.click("Coin");
    let world = desk.world();
    let coin = world
        .query_filtered::<Entity, With<coin::Coin>>()
        .single(world)
        .unwrap();
    world.despawn(coin);
    desk.press(Key::J);
    assert!(desk.shows("Nudge"));
}
