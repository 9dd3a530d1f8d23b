//! Drives the fixed timestep manually during a fight, so that a pause or a seek takes effect in the same frame.

use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

use super::PlayedScene;
use crate::game::kit::commands::TopLayer;
use crate::game::kit::schedule::Step;
use crate::game::kit::screen::Screen;

/// One fixed tick is one battle second.
pub(super) const TICK: Duration = Duration::from_secs(1);
/// Above this tick rate, a very long siege plays a batch of blows per tick, or frames would fall ever further behind.
const MOST_TICKS_A_SECOND: f64 = 120.0;
/// The most seconds that one frame counts for, so that a stall does not skip much of the fight.
const LONGEST_FRAME: f64 = 0.5;

/// The frame's virtual time, hidden from the fixed timestep and restored for `Update`.
#[derive(Resource, Default)]
struct HeldBack(Option<Time<Virtual>>);

pub fn plugin(app: &mut App) {
    let give_back = give_back.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
    app.insert_resource(Time::<Fixed>::from_duration(TICK))
        .init_resource::<HeldBack>()
        // A seek runs thousands of tiny ticks in one frame, so multithreading would cost more than it saves.
        .edit_schedule(FixedUpdate, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        })
        .add_systems(RunFixedMainLoop, give_back);
}

pub fn add_to_scene<T: PlayedScene>(app: &mut App, screen: Screen) {
    let feed = feed::<T>.in_set(Step::Clock);
    let hold_back = hold_back.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop);
    app.add_systems(PreUpdate, feed.run_if(in_state(screen)))
        .add_systems(RunFixedMainLoop, hold_back.run_if(in_state(screen)))
        .add_systems(OnExit(screen), stop::<T>);
}

pub(super) fn drop_overstep(clock: &mut Time<Fixed>) {
    let overstep = clock.overstep();
    clock.discard_overstep(overstep);
}

fn hold_back(mut time: ResMut<Time<Virtual>>, mut held_back: ResMut<HeldBack>) {
    held_back.0 = Some(*time);
    time.advance_by(Duration::ZERO);
}

fn give_back(
    mut time: ResMut<Time<Virtual>>,
    mut general: ResMut<Time>,
    mut held_back: ResMut<HeldBack>,
) {
    if let Some(whole) = held_back.0.take() {
        *time = whole;
        *general = whole.as_generic();
    }
}

fn stop<T: PlayedScene>(mut scene: ResMut<T>, mut clock: ResMut<Time<Fixed>>) {
    scene.playback().is_running = false;
    drop_overstep(&mut clock);
}

fn feed<T: PlayedScene>(
    mut scene: ResMut<T>,
    layer: Res<TopLayer>,
    real: Res<Time<Real>>,
    mut clock: ResMut<Time<Fixed>>,
) {
    let playback = scene.playback();
    let was_running = playback.is_running;
    let may_run = *layer == TopLayer::Scene && !playback.is_paused && !playback.is_over;
    if may_run {
        playback.held = (playback.held - real.delta_secs()).max(0.0);
    }
    playback.is_running = may_run && playback.held == 0.0;
    let steps = std::mem::take(&mut playback.steps);
    if steps > 0 {
        drop_overstep(&mut clock);
        clock.accumulate_overstep(TICK * steps);
        playback.batch = 1;
    } else if playback.is_running && was_running {
        // The frame that starts the clock may follow a long rest, so its time does not count.
        playback.batch = if playback.is_batched() {
            (playback.rate() / MOST_TICKS_A_SECOND).ceil() as u64
        } else {
            1
        };
        let blows = real.delta_secs_f64().min(LONGEST_FRAME) * playback.rate();
        clock.accumulate_overstep(TICK.mul_f64(blows / playback.batch as f64));
    }
}
