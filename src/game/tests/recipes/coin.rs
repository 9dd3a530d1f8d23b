use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui};

use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::screen::{AddPanels, Place, Screen};
use crate::game::kit::shell::top_bar::AddTabs;

const SCREEN: Screen = Screen("Coin");
const SHOW: Command = Command::new("Coin", Key::Num9, "Spin a coin");
const NUDGE: Command = Command::new("Nudge", Key::J, "Nudge the coin").under("Coin");

#[derive(Component)]
pub struct Coin(Timer);

pub fn plugin(app: &mut App) {
    app.add_tab(SCREEN, SHOW)
        .add_command(NUDGE, Scope::Scene(SCREEN), nudge)
        .add_panel(SCREEN, Place::Left, panel)
        .add_systems(OnEnter(SCREEN), spawn)
        .add_systems(Update, turn.run_if(in_state(SCREEN)));
}

fn spawn(mut commands: Commands) {
    commands.spawn((
        Coin(Timer::from_seconds(0.5, TimerMode::Repeating)),
        Sprite::from_color(Color::WHITE, vec2(80.0, 80.0)),
        DespawnOnExit(SCREEN),
    ));
}

fn turn(coin: Single<(&mut Coin, &mut Transform)>, time: Res<Time>) {
    let (mut coin, mut transform) = coin.into_inner();
    if coin.0.tick(time.delta()).just_finished() {
        transform.rotate_z(0.3);
    }
}

fn nudge(mut coin: Single<&mut Transform, With<Coin>>) {
    coin.translation.x += 20.0;
}

fn panel(InMut(ui): InMut<Ui>) {
    NUDGE.button().show(ui);
}
