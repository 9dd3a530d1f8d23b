//! The game: one plugin a folder, and the order in which they run.

mod art;
mod balance;
mod bulls;
mod components;
mod duel;
pub mod measure;
mod playback;
mod roster;
mod shell;
mod siege;
mod system;
#[cfg(test)]
mod testing;
mod ui;

use bevy::prelude::*;

use self::system::settings::Settings;
use crate::files::Diagnostic;
use crate::launch::{Launch, Show};

/// The scene that fills the window.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Screen {
    #[default]
    Duel,
    Siege,
    Balance,
}

/// The steps of `PreUpdate`. The fights then run in `FixedUpdate`, their effects in `Update`,
/// and the panels last. Panels may run twice in a frame, so nothing advances in them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// Carry out what the user asked to open or save.
    Requests,
    /// Take in files that changed, and work that finished.
    Files,
    /// Bring each scene in line with its data, and seek.
    Follow,
    /// Hand the frame's time to the fixed timestep.
    Clock,
}

/// Runs the game until its window closes.
pub(crate) fn run(launch: Launch) -> Result<(), Diagnostic> {
    let mut app = system::window::app()?;
    app.add_plugins(art::plugin);
    add_workbench(&mut app, launch);
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(code) if code.get() == 130 => Ok(()),
        AppExit::Error(_) => Err(Diagnostic::new(
            "",
            "the window closed after a graphics error",
            "run it with RUST_LOG=warn to see the driver's words",
        )),
    }
}

/// The game with no window, for tests and benchmarks. Its panels draw when `shell::draw` is called.
fn headless(launch: Launch) -> App {
    let mut app = App::new();
    app.add_plugins(bevy::time::TimePlugin)
        .init_resource::<Settings>();
    add_workbench(&mut app, launch);
    app
}

fn add_workbench(app: &mut App, launch: Launch) {
    app.init_resource::<Screen>()
        .init_resource::<art::Canvas>()
        .configure_sets(
            PreUpdate,
            (Step::Requests, Step::Files, Step::Follow, Step::Clock).chain(),
        )
        .add_systems(Last, system::rest::keep_messages_moving)
        .add_plugins((
            shell::plugin,
            playback::plugin,
            roster::plugin,
            duel::plugin,
            siege::plugin,
            balance::plugin,
            bulls::plugin,
        ));
    let world = app.world_mut();
    let may_ask = matches!(launch.show, Show::OpeningDuel);
    roster::start(world, launch.roster, may_ask);
    match launch.show {
        Show::OpeningDuel => {}
        Show::Duel(warriors) => roster::line_up(world, *warriors),
        Show::Siege {
            file,
            power,
            on_disk,
        } => siege::start_with(world, *file, power, on_disk),
        Show::Bulls(recording) => bulls::start_with(world, *recording),
    }
}
