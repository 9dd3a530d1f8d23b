//! The recipes of `docs/architecture.md`, run as they are printed, and what they rely on.

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::recipes::{coin, rage, stars};
use crate::game::fight::{Health, Offense};
use crate::game::kit::blows::Blow;
use crate::game::kit::screen::Screen;
use crate::game::kit::stage::{Figure, sprites};
use crate::game::testing::{PAIR, TestApp};

fn show_sprites(app: &mut App) {
    app.init_resource::<Assets<Image>>()
        .add_plugins(sprites::plugin);
}

fn count<C: Component>(test_app: &mut TestApp) -> usize {
    let world = test_app.world();
    world.query::<&C>().iter(world).count()
}

#[test]
fn the_manual_prints_the_recipes_that_are_tested() {
    let manual = include_str!("../../../docs/architecture.md");
    for recipe in [
        include_str!("recipes/coin.rs"),
        include_str!("recipes/stars.rs"),
        include_str!("recipes/rage.rs"),
    ] {
        assert!(manual.contains(recipe), "the manual lacks:\n{recipe}");
    }
}

#[test]
fn one_plugin_adds_a_scene_with_a_tab_a_command_a_sprite_and_a_timer() {
    let mut test_app = TestApp::with_plugin(|app| {
        app.add_plugins((show_sprites, coin::plugin));
    });
    test_app.press(Key::J);
    test_app.click("Coin");
    assert_eq!(test_app.screen(), Screen("Coin"));
    test_app.press(Key::J);
    test_app.click("Nudge");
    test_app.harness.run_steps(12);

    let world = test_app.world();
    let mut coins = world.query_filtered::<(&Sprite, &Transform, &Visibility), With<coin::Coin>>();
    let (sprite, transform, visibility) = coins.single(world).unwrap();
    assert_eq!(sprite.custom_size, Some(vec2(80.0, 80.0)));
    assert_eq!(*visibility, Visibility::Inherited);
    assert_eq!(transform.translation.x, 40.0);
    assert_ne!(transform.rotation, Quat::IDENTITY);
    assert_eq!(count::<Sprite>(&mut test_app), 1);

    test_app.press(Key::F1);
    assert!(test_app.shows("Nudge the coin") && test_app.shows("Spin a coin"));
    test_app.press(Key::Escape);
    test_app.press(Key::Num1);
    assert_eq!(count::<coin::Coin>(&mut test_app), 0);
}

#[test]
fn one_plugin_adds_an_effect_whose_timer_runs_while_the_fight_is_paused() {
    let mut test_app = TestApp::with_plugin(|app| {
        app.add_plugins(stars::plugin);
    });
    test_app.enter("Offense", "90");
    assert_eq!(count::<stars::Star>(&mut test_app), 0);
    test_app.press(Key::ArrowRight);
    assert_eq!(count::<stars::Star>(&mut test_app), 1);
    test_app.harness.run_steps(14);
    assert_eq!(count::<stars::Star>(&mut test_app), 0);
}

#[test]
fn one_system_changes_the_fight_on_screen_and_still_does_after_a_seek() {
    let mut test_app = TestApp::with_pair_and_plugin(|app| {
        app.add_plugins(rage::plugin);
    });
    // Rynos deals 30 − 7 until it is down to 40 of 100 after two seconds, and then 60 − 7.
    for health in ["977 / 1,000", "954 / 1,000", "901 / 1,000", "848 / 1,000"] {
        test_app.press(Key::ArrowRight);
        test_app.see(health);
    }
    test_app.press(Key::ArrowLeft);
    test_app.see("901 / 1,000");
    test_app.press(Key::ArrowLeft);
    test_app.see("954 / 1,000");
    assert_eq!(count::<rage::Enraged>(&mut test_app), 0);
    test_app.press(Key::E);
    test_app.see("848 / 1,000");
    test_app.press(Key::Num3);
    test_app.press(Key::Num1);
    test_app.see("848 / 1,000");
}

#[test]
fn a_blow_names_its_attacker_its_target_and_its_damage() {
    let mut test_app = TestApp::with_roster(PAIR);
    let mut cursor = MessageCursor::<Blow>::default();
    test_app.harness.key_press(Key::ArrowRight);
    let mut heard = Vec::new();
    for _ in 0..4 {
        test_app.harness.step();
        let world = test_app.world();
        for blow in cursor.read(world.resource()) {
            let offense = world.get::<Offense>(blow.attacker).unwrap().0.to_whole();
            let health_left = world.get::<Health>(blow.target).unwrap().0;
            heard.push((offense, blow.damage.to_whole(), health_left.to_whole()));
        }
    }
    heard.sort_unstable();
    assert_eq!(heard, [(30, 23, 977), (50, 30, 70)]);
}

#[test]
fn fighters_and_monsters_in_view_own_their_sprites() {
    let owners = |test_app: &mut TestApp| {
        let world = test_app.world();
        let mut shown = world.query_filtered::<&Children, With<Figure>>();
        let has_sprite = |children: &&Children| world.get::<Sprite>(children[0]).is_some();
        shown.iter(world).filter(has_sprite).count()
    };
    let mut test_app = TestApp::with_plugin(show_sprites);
    // The backdrop is one of them.
    assert_eq!(owners(&mut test_app), 3);
    test_app.press(Key::Num2);
    test_app.click("Random");
    test_app.click("Start the siege");
    assert_eq!(count::<Health>(&mut test_app), 2);
    assert!((4..10).contains(&owners(&mut test_app)));
    test_app.press(Key::Num3);
    assert_eq!(count::<Sprite>(&mut test_app), 0);
}

#[test]
fn a_fight_waits_where_it_was_left() {
    let mut test_app = TestApp::with_roster(PAIR);
    test_app.press(Key::ArrowRight);
    test_app.press(Key::Num3);
    test_app.harness.run_steps(60);
    test_app.press(Key::Num1);
    assert!(test_app.shows("70 / 100") && test_app.shows("977 / 1,000"));
}

#[test]
fn a_command_whose_entity_is_gone_does_nothing() {
    let mut test_app = TestApp::with_plugin(|app| {
        app.add_plugins(coin::plugin);
    });
    test_app.click("Coin");
    let world = test_app.world();
    let coin = world
        .query_filtered::<Entity, With<coin::Coin>>()
        .single(world)
        .unwrap();
    world.despawn(coin);
    test_app.press(Key::J);
    assert!(test_app.shows("Nudge"));
}
