//! The game, in three layers whose imports point down: `scenes`, the `model` and `staging` that they share, and the `kit`.
//!
//! Start with `fight`, which has the `Health`, `Defense` and `Offense` components and the system that applies strikes.

pub mod contact_sheets;
mod fight;
mod kit;
mod layout;
pub mod measure;
mod model;
mod scenes;
mod staging;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use tiltyard_cli::launch::{Launch, Show};
use tiltyard_files::Diagnostic;

use self::kit::settings::Settings;
pub(crate) use self::kit::stage::svg::draw_svg_if_asked;
use self::scenes::{balance, bulls, duel, siege};

/// Bevy's exit code after Ctrl+C.
const INTERRUPTED: u8 = 130;

/// Runs the game until its window closes.
pub(crate) fn run(launch: Launch) -> Result<(), Diagnostic> {
    run_window(launch).inspect_err(kit::system::advice::show_if_unheard)
}

fn run_window(launch: Launch) -> Result<(), Diagnostic> {
    tiltyard_util::system::memory::return_large_blocks();
    let mut app = kit::system::window::app()?;
    app.add_plugins((kit::stage::sprites::plugin, kit::sound::speaker_plugin))
        .add_systems(EguiPrimaryContextPass, layout::draw_window);
    add_workbench(&mut app, launch);
    bulls::keep_games_in(app.world_mut(), tiltyard_bulls::saved_games_folder());
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(code) if code.get() == INTERRUPTED => Ok(()),
        AppExit::Error(_) => Err(Diagnostic::new(
            "",
            "the window closed after a graphics error",
            "run it with RUST_LOG=warn to see the driver's words",
        )),
    }
}

/// The game with no window, for tests and benchmarks. Its panels draw when `layout::draw` is called.
fn headless(launch: Launch) -> App {
    let mut app = App::new();
    app.add_plugins((bevy::time::TimePlugin, bevy::state::app::StatesPlugin))
        .init_resource::<Settings>()
        .add_message::<bevy::window::RequestRedraw>();
    add_workbench(&mut app, launch);
    app
}

fn add_workbench(app: &mut App, launch: Launch) {
    // Plugin order is tab order. Later document kinds are offered a file first, and the roster accepts any.
    app.insert_state(duel::SCREEN).add_plugins((
        kit::plugin,
        fight::plugin,
        staging::plugin,
        model::plugin,
        duel::plugin,
        siege::plugin,
        balance::plugin,
        duel::tournament::plugin,
        bulls::plugin,
    ));
    let world = app.world_mut();
    let may_ask = matches!(launch.show, Show::OpeningDuel);
    model::roster::start(world, launch.roster, may_ask);
    match launch.show {
        Show::OpeningDuel => {}
        Show::Duel { warriors, seed } => {
            model::lineup::line_up(world, *warriors);
            world.resource_mut::<duel::DuelScene>().seed = seed;
        }
        Show::Siege(show) => siege::start_with(world, show),
        Show::Bulls(recording) => bulls::start_with(world, *recording),
    }
}
