//! The siege itself, in components. Every monster is an entity, but only the front one is touched.

use std::sync::Arc;

use bevy::prelude::*;

use super::plan::Plan;
use crate::combat::{Siege, attacks_needed};
use crate::files::siege::SiegeFile;
use crate::game::Screen;
use crate::game::components::{AttackPower, AttacksTaken, Health};
use crate::game::playback::{Playback, Played};

/// Bars in the chart of attacks. A longer line of monsters shares them.
const MOST_BARS: usize = 100;

/// What the formula says of a siege, worked out once so that no frame depends on its size.
pub struct Forecast {
    pub file: Arc<SiegeFile>,
    /// At the power in use.
    pub siege: Siege,
    pub totals_by_power: Arc<[u64]>,
    pub health_range: (u32, u32),
    /// The most attacks that a monster of each bar needs.
    pub bars: Vec<u32>,
    /// The attacks made, and the health cut through, before each monster and after the last.
    before: Vec<(u64, u64)>,
}

impl Forecast {
    fn new(file: Arc<SiegeFile>, power: u32, previous: Option<&Self>) -> Self {
        let siege = file.siege.at_power(power);
        let (healths, attacks) = (siege.healths(), siege.attacks().collect::<Vec<_>>());
        let mut before = vec![(0, 0)];
        before.extend(
            attacks
                .iter()
                .zip(healths)
                .scan((0, 0), |sums, (&attacks, &health)| {
                    *sums = (sums.0 + u64::from(attacks), sums.1 + u64::from(health));
                    Some(*sums)
                }),
        );
        let bars = healths.len().min(MOST_BARS);
        let bar = |bar: usize| {
            attacks[bar * healths.len() / bars..(bar + 1) * healths.len() / bars]
                .iter()
                .copied()
                .max()
                .unwrap_or(0)
        };
        Self {
            totals_by_power: previous.map_or_else(
                || siege.totals_by_power().into(),
                |previous| Arc::clone(&previous.totals_by_power),
            ),
            health_range: healths
                .iter()
                .fold((u32::MAX, 0), |(least, most), &health| {
                    (least.min(health), most.max(health))
                }),
            bars: (0..bars).map(bar).collect(),
            file,
            siege,
            before,
        }
    }

    pub fn count(&self) -> usize {
        self.siege.healths().len()
    }

    pub fn attacks_before(&self, monster: usize) -> u64 {
        self.before[monster].0
    }

    pub fn attacks_on(&self, monster: usize) -> u64 {
        self.attacks_before(monster + 1) - self.attacks_before(monster)
    }

    pub fn total(&self) -> u64 {
        self.attacks_before(self.count())
    }

    pub fn wasted_before(&self, monster: usize) -> u64 {
        let (attacks, health) = self.before[monster];
        attacks * u64::from(self.siege.power()) - health
    }

    /// The lowest power that finishes within `attacks`.
    pub fn least_power_within(&self, attacks: u64) -> Option<u32> {
        let index = self
            .totals_by_power
            .partition_point(|&total| total > attacks);
        (index < self.totals_by_power.len()).then_some(index as u32 + 1)
    }

    /// The next power that saves an attack.
    pub fn next_saving(&self) -> Option<u32> {
        self.least_power_within(self.total() - 1)
    }

    pub fn total_at(&self, power: u32) -> u64 {
        self.totals_by_power[power as usize - 1]
    }

    pub fn name(&self, monster: usize) -> &str {
        self.file
            .name_of(monster)
            .map_or("Monster", |name| name.as_str())
    }
}

#[derive(Resource, Default)]
pub struct Assault {
    pub forecast: Option<Forecast>,
    pub monsters: Vec<Entity>,
    /// The monster being attacked. Past the last once all are down.
    pub front: usize,
    pub wasted: u64,
    pub playback: Playback,
}

impl Played for Assault {
    const SCREEN: Screen = Screen::Siege;

    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }
}

#[derive(Message, Clone, Copy, Debug)]
pub enum Happening {
    Attacks(u64),
    /// The siege started afresh, or was moved to another attack.
    Jump,
}

pub fn spawn_hero(mut commands: Commands) {
    commands.spawn(AttackPower(1));
}

/// Lines up new monsters when the siege changes, and starts again when the power does.
pub fn follow_plan(
    mut assault: ResMut<Assault>,
    plan: Res<Plan>,
    mut hero: Single<&mut AttackPower>,
    mut commands: Commands,
) {
    let same_file = assault.forecast.as_ref().filter(|old| {
        plan.file
            .as_ref()
            .is_some_and(|file| Arc::ptr_eq(file, &old.file))
    });
    if same_file.is_some_and(|old| old.siege.power() == plan.power)
        || (plan.file.is_none() && assault.forecast.is_none())
    {
        return;
    }
    let forecast = plan
        .file
        .clone()
        .map(|file| Forecast::new(file, plan.power, same_file));
    if same_file.is_none() {
        assault
            .monsters
            .drain(..)
            .for_each(|monster| commands.entity(monster).despawn());
        let healths = forecast
            .iter()
            .flat_map(|forecast| forecast.siege.healths());
        assault.monsters = healths
            .map(|&health| commands.spawn((Health(health), AttacksTaken(0))).id())
            .collect();
        assault.front = 0;
    }
    hero.0 = plan.power;
    assault.playback.length = forecast.as_ref().map_or(0, Forecast::total);
    assault.playback.seek(0);
    assault.forecast = forecast;
}

pub fn seek(
    mut assault: ResMut<Assault>,
    mut monsters: Query<(&mut Health, &mut AttacksTaken)>,
    mut clock: ResMut<Time<Fixed>>,
    mut happenings: MessageWriter<Happening>,
) {
    let assault = &mut *assault;
    let Some(forecast) = &assault.forecast else {
        assault.playback.is_over = true;
        return;
    };
    let Some(position) = assault.playback.take_seek(&mut clock) else {
        return;
    };
    let front = forecast
        .before
        .partition_point(|&(attacks, _)| attacks <= position)
        - 1;
    // Monsters past both fronts are untouched. After a change of power, position is 0 and all before them are reset.
    for monster in front.min(assault.front)..(front.max(assault.front) + 1).min(forecast.count()) {
        if let Ok((mut health, mut taken)) = monsters.get_mut(assault.monsters[monster]) {
            taken.0 = position
                .saturating_sub(forecast.attacks_before(monster))
                .min(forecast.attacks_on(monster)) as u32;
            health.0 =
                forecast.siege.healths()[monster].saturating_sub(taken.0 * forecast.siege.power());
        }
    }
    (assault.front, assault.wasted) = (front, forecast.wasted_before(front));
    assault.playback.is_over = front == forecast.count();
    happenings.write(Happening::Jump);
}

/// One tick: a batch of attacks, spent on one monster after another.
pub fn attack(
    mut assault: ResMut<Assault>,
    hero: Single<&AttackPower>,
    mut monsters: Query<(&mut Health, &mut AttacksTaken)>,
    mut happenings: MessageWriter<Happening>,
) {
    let mut made = 0;
    while made < assault.playback.batch
        && let Some(Ok((mut health, mut taken))) = assault
            .monsters
            .get(assault.front)
            .map(|&monster| monsters.get_mut(monster))
    {
        let attacks =
            u64::from(attacks_needed(health.0, hero.0)).min(assault.playback.batch - made) as u32;
        assault.wasted += u64::from((attacks * hero.0).saturating_sub(health.0));
        health.0 = health.0.saturating_sub(attacks * hero.0);
        taken.0 += attacks;
        made += u64::from(attacks);
        assault.front += usize::from(health.0 == 0);
    }
    assault.playback.position += made;
    assault.playback.is_over = assault.front == assault.monsters.len();
    if made > 0 {
        happenings.write(Happening::Attacks(made));
    }
}

/// With `RUST_LOG=tiltyard=debug`, this shows a leak: the count must level off, whatever sieges are opened.
pub fn log_entities(
    entities: &bevy::ecs::entity::Entities,
    assault: Res<Assault>,
    mut most: Local<usize>,
) {
    if bevy::log::tracing::enabled!(bevy::log::Level::DEBUG) {
        let count = (entities.count_spawned() as usize).saturating_sub(assault.monsters.len());
        if count > *most {
            *most = count;
            debug!("most entities besides monsters: {count}");
        }
    }
}
