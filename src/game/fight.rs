//! The fight on screen: the components that fighters are made of, and the fixed-timestep system that makes them strike.
//!
//! The components are the fighters' only state. A system that changes one in `FixedUpdate`, before [`Strikes`], changes
//! the fight.

use std::sync::Arc;

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tiltyard_combat::{
    Combatant, Event, Fight, Outcome, Rules, Setup, Side, StatBlock, Thousandths, Warrior,
};

use super::kit::blows::{Blow, Healing};

/// The health that a fighter has left. At 0 it is defeated.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Health(pub Thousandths);

/// Under the default rule, this is taken off each blow that the fighter receives.
#[derive(Component, Clone, Copy, Debug)]
pub struct Defense(pub Thousandths);

/// Under the default rule, this is the force of each blow that the fighter deals. For dice it is their mean.
#[derive(Component, Clone, Copy, Debug)]
pub struct Offense(pub Thousandths);

/// The team that a fighter is on.
#[derive(Component, Clone, Copy, Debug)]
pub struct Team(pub Side);

/// The warrior that a fighter started as: its name, its starting stats, its dice and the game's own fields.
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
            health: Health(warrior.stats.health()),
            defense: Defense(warrior.stats.defense()),
            offense: Offense(warrior.stats.offense()),
            profile: Profile(warrior),
        }
    }

    pub fn with_health(self, health: Thousandths) -> Self {
        Self {
            health: Health(health),
            ..self
        }
    }
}

/// Who is in the fight on screen, by which rules, and how far it has come.
#[derive(Resource, Default)]
pub struct CurrentFight {
    pub rules: Rules,
    /// Picks the rolls.
    pub seed: u64,
    /// The first team's fighters, followed by the second's. A fighter's index here is its *slot*.
    pub fighters: Vec<Entity>,
    /// How many seconds have been fought.
    pub second: u32,
    /// `None` until the fight has ended.
    pub outcome: Option<Outcome>,
    /// It is 1, except in a siege that is too long for that. At 0, a tick leaves the fighters alone.
    pub seconds_per_tick: u32,
    /// `None` until the first tick.
    underway: Option<Underway>,
}

/// What lasts from tick to tick besides the components: the dice, the initiative, and when each strikes next.
#[derive(Clone)]
struct Underway {
    fight: Fight<Arc<Setup>>,
    /// The stats that the fight's [`Setup`] was made from.
    stats: Vec<StatBlock>,
}

impl CurrentFight {
    pub fn new(rules: Rules, seed: u64, fighters: Vec<Entity>) -> Self {
        Self {
            rules,
            seed,
            fighters,
            seconds_per_tick: 1,
            ..default()
        }
    }

    fn goes_on(&self) -> bool {
        self.seconds_per_tick > 0 && self.outcome.is_none()
    }
}

/// The systems of `FixedUpdate` that fight one second. They run only while a fight goes on.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strikes;

pub fn plugin(app: &mut App) {
    app.init_resource::<CurrentFight>()
        .configure_sets(
            FixedUpdate,
            Strikes.run_if(|fight: Res<CurrentFight>| fight.goes_on()),
        )
        .add_systems(FixedUpdate, strike.in_set(Strikes));
}

/// One fixed tick is one second of the fight. It lowers the fighters' `Health`, and sends a [`Blow`] for each blow.
pub fn strike(
    mut arena: Arena,
    mut blows: MessageWriter<Blow>,
    mut healings: MessageWriter<Healing>,
) {
    let before = arena.fight.underway.take();
    let Some(mut underway) = arena.read_components(before) else {
        arena.fight.second += 1;
        arena.fight.outcome =
            (arena.fight.second >= arena.fight.rules.time_limit).then_some(Outcome::TimeOut);
        return;
    };
    let entities = &arena.fight.fighters;
    for _ in 0..arena.fight.seconds_per_tick {
        underway.fight.step(&mut |event| match event {
            Event::Blow {
                attacker,
                target,
                hit,
                ..
            } => {
                blows.write(Blow {
                    attacker: entities[attacker],
                    target: entities[target],
                    slots: [attacker, target],
                    damage: hit.damage,
                    kind: hit.kind,
                    hits: 1,
                });
            }
            Event::Regeneration { fighter, health } => {
                healings.write(Healing {
                    slot: fighter,
                    health,
                });
            }
        });
    }
    for slot in 0..arena.fight.fighters.len() {
        arena.set_health(slot, underway.fight.health(slot));
    }
    arena.fight.second = underway.fight.second();
    arena.fight.outcome = underway.fight.outcome();
    arena.fight.underway = Some(underway);
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Fighter {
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
}

impl Arena<'_, '_> {
    /// Brings a fight up to date with the components, or starts it. `None` if the rules have no answer for them.
    fn read_components(&self, underway: Option<Underway>) -> Option<Underway> {
        let mut teams = [Vec::new(), Vec::new()];
        let mut healths = Vec::new();
        for &entity in &self.fight.fighters {
            let fighter = self.fighters.get(entity).ok()?;
            let warrior = &fighter.profile.0;
            let stats = StatBlock::unbounded([
                warrior.stats.health(),
                fighter.defense.0,
                fighter.offense.0,
            ]);
            teams[fighter.team.0].push(Combatant { warrior, stats });
            healths.push(fighter.health.0);
        }
        let stats: Vec<StatBlock> = teams
            .iter()
            .flatten()
            .map(|combatant| combatant.stats)
            .collect();
        let setup = || {
            let setup = Setup::new(&self.fight.rules, [&teams[0], &teams[1]]);
            // A scene starts only fights that the rules can answer, so some system has changed a stat since.
            setup
                .inspect_err(|error| warn_once!("no blow lands while {}", error.cause))
                .ok()
                .map(Arc::new)
        };
        let mut fight = match underway {
            Some(underway) if underway.stats == stats => underway.fight,
            Some(Underway { mut fight, .. }) => {
                fight.change_setup(setup()?);
                fight
            }
            None => Fight::new(setup()?, self.fight.seed),
        };
        for (slot, health) in healths.into_iter().enumerate() {
            fight.set_health(slot, health);
        }
        Some(Underway { fight, stats })
    }

    /// Plays the next second on a copy, so that fighters can be seen to wind up for it. Returns the copy and the events.
    pub fn preview(&self) -> Option<(Fight<Arc<Setup>>, Vec<Event>)> {
        if !self.fight.goes_on() {
            return None;
        }
        let mut fight = self.read_components(self.fight.underway.clone())?.fight;
        let mut events = Vec::new();
        fight.step(&mut |event| events.push(event));
        Some((fight, events))
    }

    /// Turns the fighter in `slot` into another warrior at once, as when the next monster steps up.
    pub fn replace(&mut self, slot: usize, warrior: Warrior) {
        if let Ok(mut fighter) = self.fighters.get_mut(self.fight.fighters[slot]) {
            fighter.health.0 = warrior.stats.health();
            fighter.defense.0 = warrior.stats.defense();
            fighter.offense.0 = warrior.stats.offense();
            fighter.profile.0 = warrior;
        }
    }

    /// The health that the fighter in `slot` has left, and its starting health.
    pub fn healths(&self, slot: usize) -> [Thousandths; 2] {
        let fighter = self.fighters.get(self.fight.fighters[slot]);
        fighter.map_or([Thousandths::ZERO, Thousandths::ONE], |fighter| {
            [fighter.health.0, fighter.profile.0.stats.health()]
        })
    }

    pub fn set_health(&mut self, slot: usize, health: Thousandths) {
        if let Ok(mut fighter) = self.fighters.get_mut(self.fight.fighters[slot]) {
            fighter.health.set_if_neq(Health(health));
        }
    }
}
