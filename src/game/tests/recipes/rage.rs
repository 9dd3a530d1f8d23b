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
        let full_health = f64::from(profile.0.stats.health());
        if health.0.get() < full_health / 2.0 {
            offense.0 *= 2;
            commands.entity(entity).insert(Enraged);
        }
    }
}
