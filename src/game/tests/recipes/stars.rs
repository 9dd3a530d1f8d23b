use bevy::prelude::*;
use bevy::window::RequestRedraw;

use crate::game::kit::blows::Blow;
use crate::game::kit::schedule::Animation;
use crate::game::kit::stage::{Depth, Figure, Paint, place};

#[derive(Component)]
pub struct Star(Timer);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            listen.in_set(Animation::Listen),
            rise.in_set(Animation::Pose),
        ),
    );
}

fn listen(mut blows: MessageReader<Blow>, mut commands: Commands) {
    // One a frame, since a fast siege lands thousands.
    let heavy = blows.read().filter(|blow| blow.damage.get() >= 30.0);
    if heavy.count() > 0 {
        let life = Timer::from_seconds(0.6, TimerMode::Once);
        commands.spawn((Star(life), Depth::Effects.figure()));
    }
}

fn rise(
    mut stars: Query<(Entity, &mut Star, &mut Figure)>,
    time: Res<Time>,
    mut redraws: MessageWriter<RequestRedraw>,
    mut commands: Commands,
) {
    for (entity, mut star, mut figure) in &mut stars {
        let spent = star.0.tick(time.delta()).fraction();
        let at = place(0.0, -200.0 - 80.0 * spent, 0.0, 2.0);
        figure.clear();
        figure.put("effects/star", at, Paint::PLAIN.faded(1.0 - spent));
        // The duel and the siege rest while nothing asks for a frame.
        redraws.write(RequestRedraw);
        if star.0.is_finished() {
            commands.entity(entity).despawn();
        }
    }
}
