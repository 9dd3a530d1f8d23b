use bevy::prelude::*;

use crate::game::fight::{Health, Offense, Profile, Strikes};

#[derive(Component)]
pub struct Enraged;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, enrage.before(Strikes));
}

fn enrage(
    mut fighters: Query<(Entity, &Profile, &Health, &mut Offense), Without<Enraged>>,
    mut commands: Commands,
) {
    for (entity, profile, health, mut offense) in &mut fighters {
        if health.0 * 2 < profile.0.stats.health() {
            offense.0 *= 2;
            commands.entity(entity).insert(Enraged);
        }
    }
}
