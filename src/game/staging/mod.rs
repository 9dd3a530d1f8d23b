//! Shows the fight: when each blow is seen to land, where the fighters are, and what is drawn and heard.
//!
//! A scene says who stands where in the [`Cast`]. Nothing here changes the fight.

mod cast;
mod figures;
mod motion;
mod numbers;
mod sounds;
mod stance;
mod upcoming;

use bevy::prelude::*;

pub use self::cast::{Cast, Dress, Role};
pub use self::figures::{blow_effects, pose};
pub use self::motion::Motions;
pub use self::numbers::rising_numbers;
pub use self::stance::{Stance, stances};
use super::kit::playback::PlayedScene;
use super::kit::schedule::Animation;
use super::kit::screen::Screen;

pub fn plugin(app: &mut App) {
    app.init_resource::<Cast>()
        .init_resource::<Motions>()
        .configure_sets(Update, Dress.in_set(Animation::Listen));
}

/// Shows the fight that `T` plays in a scene. The scene fills the [`Cast`] in [`Dress`].
pub fn add_to_scene<T: PlayedScene>(app: &mut App, screen: Screen) {
    let listen = (motion::listen::<T>.before(Dress), sounds::play.after(Dress));
    let pose = (
        figures::keep_figures,
        figures::pose_fighters,
        figures::pose_effects,
    )
        .chain();
    let show = (
        listen.in_set(Animation::Listen),
        pose.in_set(Animation::Pose),
    );
    app.add_systems(OnEnter(screen), figures::spawn)
        .add_systems(Update, show.run_if(in_state(screen)));
}
