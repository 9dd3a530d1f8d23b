//! Seeking by replay: the scene starts its fight again, and the fixed ticks up to the wanted moment all run at once.
//!
//! So a seek gives what watching would have given, whichever systems take part in the fight.

use bevy::prelude::*;

use super::PlayedScene;
use super::clock::TICK;
use crate::game::kit::blows::{Blow, Healing};

/// Runs the ticks that [`Playback::replay`](super::Playback::replay) has asked for, if any.
pub fn replay<T: PlayedScene>(world: &mut World) {
    let mut scene = world.resource_mut::<T>();
    let Some(ticks) = scene.playback().ticks_to_replay.take() else {
        return;
    };
    scene.playback().batch = 1;
    let frame_time = *world.resource::<Time>();
    for _ in 0..ticks {
        if world.resource_mut::<T>().playback().is_over {
            break;
        }
        world.resource_mut::<Time>().advance_by(TICK);
        world.run_schedule(FixedUpdate);
    }
    *world.resource_mut::<Time>() = frame_time;
    // Blows that were skipped are neither shown nor heard.
    world.resource_mut::<Messages<Blow>>().clear();
    world.resource_mut::<Messages<Healing>>().clear();
}
