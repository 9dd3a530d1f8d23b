//! The fight on screen: the components that fighters are made of, and the fixed-timestep system that makes them strike.
//!
//! The components are the fight's only state. A system that changes one in `FixedUpdate`, before [`Strikes`], changes
//! the fight.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tiltyard_combat::{Combatant, Fight, Outcome, Rules, Side, Thousandths, Warrior};

use super::kit::blows::Blow;

/// The health that a fighter has left. At 0 it is defeated.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Health(pub Thousandths);

impl Health {
    pub fn whole(points: u32) -> Self {
        Self(Thousandths::whole(points))
    }
}

/// Under the default rule, this is taken off each blow that the fighter receives.
#[derive(Component, Clone, Copy, Debug)]
pub struct Defense(pub u32);

/// Under the default rule, this is the force of each blow that the fighter deals.
#[derive(Component, Clone, Copy, Debug)]
pub struct Offense(pub u32);

/// The team that a fighter is on.
#[derive(Component, Clone, Copy, Debug)]
pub struct Team(pub Side);

/// The warrior that a fighter started as: its name, its starting stats and the game's own fields.
#[derive(Component)]
pub struct Profile(pub Warrior);

#[derive(Bundle)]
pub struct FighterBundle {
    team: Team,
    health: Health,
    defense: Defense,
    offense: Offense,
    profile: Profile,
}

impl FighterBundle {
    /// A warrior at full health.
    pub fn new(team: Side, warrior: Warrior) -> Self {
        Self {
            team: Team(team),
            health: Health::whole(warrior.stats.health()),
            defense: Defense(warrior.stats.defense()),
            offense: Offense(warrior.stats.offense()),
            profile: Profile(warrior),
        }
    }
}

/// The rules of the fight on screen, and how far it has come.
#[derive(Resource, Default)]
pub struct CurrentFight {
    pub rules: Rules,
    /// How many seconds have been fought.
    pub second: u32,
    /// `None` until the fight has ended.
    pub outcome: Option<Outcome>,
    /// While this is false, a tick leaves the fighters alone.
    pub is_enabled: bool,
}

impl CurrentFight {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            is_enabled: true,
            ..default()
        }
    }
}

/// The systems of `FixedUpdate` that fight one second. They run only while a fight goes on.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strikes;

pub fn plugin(app: &mut App) {
    let goes_on = |fight: Res<CurrentFight>| fight.is_enabled && fight.outcome.is_none();
    app.init_resource::<CurrentFight>()
        .configure_sets(FixedUpdate, Strikes.run_if(goes_on))
        .add_systems(FixedUpdate, strike.in_set(Strikes));
}

/// One fixed tick is one second of the fight, in which all blows land together.
pub fn strike(mut arena: Arena) {
    arena.fight_up_to(1);
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Fighter {
    entity: Entity,
    team: &'static Team,
    profile: &'static mut Profile,
    health: &'static mut Health,
    defense: &'static mut Defense,
    offense: &'static mut Offense,
}

/// The fighters on screen, and their fight.
#[derive(SystemParam)]
pub struct Arena<'w, 's> {
    pub fight: ResMut<'w, CurrentFight>,
    fighters: Query<'w, 's, Fighter>,
    blows: MessageWriter<'w, Blow>,
}

impl Arena<'_, '_> {
    /// Fights up to `seconds` as one step, as [`Fight::step_up_to`] does, and sends each [`Blow`].
    pub fn fight_up_to(&mut self, seconds: u32) {
        let mut entities = Vec::new();
        let mut fight = Fight {
            rules: &self.fight.rules,
            fighters: Vec::new(),
            second: self.fight.second,
        };
        for fighter in &self.fighters {
            entities.push(fighter.entity);
            fight.fighters.push(tiltyard_combat::Fighter {
                team: fighter.team.0,
                combatant: Combatant {
                    warrior: &fighter.profile.0,
                    defense: fighter.defense.0,
                    offense: fighter.offense.0,
                },
                health: fighter.health.0,
            });
        }
        let blows = fight.step_up_to(seconds).unwrap_or_else(|error| {
            // A scene starts only fights that the rules can answer, so some system has changed a stat since.
            warn_once!("no blow lands while {}", error.cause);
            fight.second += 1;
            Vec::new()
        });
        (self.fight.second, self.fight.outcome) = (fight.second, fight.outcome());
        for blow in blows {
            self.land(Blow {
                attacker: entities[blow.attacker],
                target: entities[blow.target],
                damage: blow.damage,
                hits: blow.hits,
            });
        }
    }

    /// Lowers the target's health, and sends the blow to the effects.
    pub fn land(&mut self, blow: Blow) {
        if let Ok(mut target) = self.fighters.get_mut(blow.target) {
            target.health.0 = target.health.0.less(blow.damage * blow.hits);
            self.blows.write(blow);
        }
    }

    /// Turns a fighter into another warrior at once, as when the next monster steps up.
    pub fn replace(&mut self, entity: Entity, warrior: Warrior, health: Thousandths) {
        if let Ok(mut fighter) = self.fighters.get_mut(entity) {
            fighter.health.0 = health;
            fighter.defense.0 = warrior.stats.defense();
            fighter.offense.0 = warrior.stats.offense();
            fighter.profile.0 = warrior;
        }
    }

    pub fn health(&self, entity: Entity) -> Thousandths {
        self.fighters
            .get(entity)
            .map_or(Thousandths::ZERO, |fighter| fighter.health.0)
    }
}
