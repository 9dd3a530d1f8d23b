//! Follows the fight's messages, and keeps what each fighter is seen to be doing.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tiltyard_combat::Thousandths;
use tiltyard_combat::rules::{Hit, HitKind};

use super::upcoming::Upcoming;
use crate::game::fight::Arena;
use crate::game::kit::blows::{Blow, Healing, Jumped};
use crate::game::kit::playback::rhythm::{Clocks, ease};
use crate::game::kit::playback::swings::Swings;
use crate::game::kit::playback::{Playback, PlayedScene};
use crate::game::kit::settings::Settings;

/// One fighter, as it is shown.
#[derive(Default)]
pub struct Motion {
    pub swings: Swings,
    /// The slots of the target of its last swing, and of its next.
    pub target: usize,
    pub next_target: usize,
    /// The full health of its next target, by which the swing's force is judged. The target may be gone by then.
    target_health: Option<Thousandths>,
    pub condition: Condition,
}

/// What has been done to a fighter. Times are on the clock of [`Rhythm::now`](crate::game::kit::playback::rhythm::Rhythm::now).
#[derive(Default)]
pub struct Condition {
    /// Its `Health`, less the blows that are shown ahead of their tick.
    pub health: Thousandths,
    pub full_health: Thousandths,
    /// Its health before the last swing at it, and after. The health bar's trail drains from one to the other.
    trail: [Thousandths; 2],
    /// The slot of the fighter who swung at it last.
    struck_by: Option<usize>,
    /// The slot of a fighter whose next blow will miss it.
    pub missed_by: Option<usize>,
    /// What it last regained, and when.
    pub healing: Option<(Thousandths, f64)>,
    pub fell_at: Option<f64>,
    /// When it came on, if that was in the course of a siege.
    pub entered_at: Option<f64>,
}

/// A [`Motion`] for each slot of the fight.
#[derive(Resource, Default, Deref)]
pub struct Motions {
    #[deref]
    motions: Vec<Motion>,
    /// The fighters and the second that `upcoming` was made for.
    fighters: Vec<Entity>,
    second: u32,
    upcoming: Upcoming,
}

impl Motions {
    /// Whether any blow has been shown since the last restart or seek.
    pub fn has_swung(&self) -> bool {
        self.iter().any(|motion| motion.swings.rhythm.swings > 0)
    }

    /// Seconds into the ending, once the scene has ended.
    pub fn since_end(&self) -> Option<f32> {
        self.first()?.swings.rhythm.since_end()
    }

    /// Whether the ending passed `seconds` in this frame.
    pub fn ending_reaches(&self, seconds: f32) -> bool {
        self.first()
            .is_some_and(|motion| motion.swings.rhythm.ending_reaches(seconds))
    }

    /// Whether anything is still moving, apart from the fight itself.
    pub fn is_settling(&self) -> bool {
        let is_entering = |motion: &Motion| {
            motion
                .since(motion.condition.entered_at)
                .is_some_and(|seconds| seconds < 1.0)
        };
        self.iter()
            .any(|motion| motion.swings.rhythm.is_settling() || is_entering(motion))
    }

    /// The last swing at the fighter in `slot`, unless its attacker has turned to another since.
    pub fn incoming(&self, slot: usize) -> Option<&Swings> {
        let attacker = self.get(self[slot].condition.struck_by?)?;
        (attacker.target == slot).then_some(&attacker.swings)
    }

    /// The fighter's health and its bar's trail, which lags behind, as shares of its full health.
    pub fn shares(&self, slot: usize) -> [f32; 2] {
        let condition = &self[slot].condition;
        let drained = self.incoming(slot).map_or(1.0, |swings| {
            let period = swings.rhythm.period.min(0.8);
            ease(swings.rhythm.since_impact(), 0.4 * period, period)
        });
        let share = |health: Thousandths| (health.get() / condition.full_health.get()) as f32;
        let [before, after] = condition.trail.map(share);
        let health = share(condition.health);
        [health, before.lerp(after, drained).max(health)]
    }

    fn hear(&mut self, [attacker, target]: [usize; 2], hit: Hit, hits: u32) {
        if attacker.max(target) < self.motions.len() {
            self.motions[attacker].swings.hear(hit, hits);
            self.motions[attacker].target = target;
        }
    }

    /// Starts afresh for each slot that has a new fighter. It keeps its swings, which a monster that has fallen may need.
    fn meet_fighters(&mut self, arena: &Arena, has_jumped: bool) {
        let fighters = &arena.fight.fighters;
        if has_jumped {
            self.motions.clear();
        }
        let now = self.first().map(|motion| motion.swings.rhythm.now());
        self.motions.resize_with(fighters.len(), Motion::default);
        for (slot, motion) in self.motions.iter_mut().enumerate() {
            if !has_jumped && self.fighters.get(slot) == Some(&fighters[slot]) {
                continue;
            }
            if motion.swings.rhythm.swings == 0 {
                motion.target = if slot == 0 { fighters.len() - 1 } else { 0 };
            }
            let [health, _] = arena.healths(slot);
            // In a duel, a seek to the end shows the fall. In a battle, the fallen are found lying.
            let is_lying = health == Thousandths::ZERO && fighters.len() > 2;
            motion.condition = Condition {
                trail: [health; 2],
                fell_at: is_lying.then_some(f64::NEG_INFINITY),
                entered_at: now,
                ..default()
            };
        }
        self.fighters.clone_from(fighters);
    }

    /// Shows the cues whose moment has come.
    fn show_ahead(&mut self, clocks: &Clocks) {
        while let Some(&cue) = self.upcoming.waiting().first()
            && cue.at < 1.0
            && clocks.ticks_until(cue.at) <= 0.0
        {
            self.hear([cue.attacker, cue.target], cue.hit, 1);
            self.upcoming.shown += 1;
        }
    }

    fn read_healths(&mut self, arena: &Arena) {
        for (slot, motion) in self.motions.iter_mut().enumerate() {
            [motion.condition.health, motion.condition.full_health] = arena.healths(slot);
            motion.condition.missed_by = None;
        }
        for cue in &self.upcoming.cues[..self.upcoming.shown] {
            let health = &mut self.motions[cue.target].condition.health;
            *health = health.less(cue.hit.damage);
        }
    }

    fn land_swing(&mut self, slot: usize, clocks: &Clocks, playback: &Playback) {
        let target = self[slot].target.min(self.len() - 1);
        let full_health = self[slot]
            .target_health
            .unwrap_or(self[target].condition.full_health);
        if self.motions[slot]
            .swings
            .advance(clocks, playback, full_health)
        {
            let victim = &mut self.motions[target].condition;
            victim.trail = [victim.trail[1].max(victim.health), victim.health];
            victim.struck_by = Some(slot);
        }
    }

    /// Has the fighter in `slot` wind up for its next strike, or fall if it has no health and no strike left.
    fn look_ahead(&mut self, slot: usize, clocks: &Clocks, playback: &Playback) {
        let next = self
            .upcoming
            .waiting()
            .iter()
            .find(|cue| cue.attacker == slot)
            .copied();
        let motion = &mut self.motions[slot];
        let condition = &mut motion.condition;
        let is_down = condition.health == Thousandths::ZERO && next.is_none();
        condition.fell_at =
            is_down.then(|| condition.fell_at.unwrap_or(motion.swings.rhythm.now()));
        motion.next_target = next.map_or(motion.target, |cue| cue.target);
        match self.upcoming.paces.get(slot) {
            Some(pace) if !is_down => {
                let at = next.map_or(pace.later_strike, |cue| cue.at);
                // A strike that is not yet cued has no target, so the fighter must not be seen to set off for it.
                let least = if next.is_none() { 0.25 } else { 0.0 };
                motion
                    .swings
                    .keep_pace(playback, pace.gap, clocks.ticks_until(at).max(least));
            }
            // While attacks are only counted, the hero swings at each tick.
            None if slot == 0 && !is_down && !playback.is_over => {}
            _ => motion.swings.rest(),
        }
        let next_target = motion.next_target;
        self.motions[slot].target_health = self
            .get(next_target)
            .map(|target| target.condition.full_health);
        if let Some(cue) = next.filter(|cue| cue.hit.kind == HitKind::Miss) {
            self.motions[cue.target].condition.missed_by = Some(slot);
        }
    }
}

impl Motion {
    /// The seconds since a time in its [`Condition`].
    pub fn since(&self, time: Option<f64>) -> Option<f32> {
        Some((self.swings.rhythm.now() - time?) as f32)
    }
}

#[derive(SystemParam)]
pub struct Heard<'w, 's> {
    jumps: MessageReader<'w, 's, Jumped>,
    blows: MessageReader<'w, 's, Blow>,
    healings: MessageReader<'w, 's, Healing>,
}

pub fn listen<T: PlayedScene>(
    mut motions: ResMut<Motions>,
    mut heard: Heard,
    mut scene: ResMut<T>,
    arena: Arena,
    clocks: Clocks,
    settings: Res<Settings>,
) {
    let playback = &*scene.playback();
    let has_jumped = heard.jumps.read().count() > 0;
    let has_moved_on = has_jumped
        || motions.second != arena.fight.second
        || motions.fighters != arena.fight.fighters;
    let shown_ahead = if has_jumped {
        0
    } else {
        motions.upcoming.shown
    };
    if has_moved_on {
        motions.meet_fighters(&arena, has_jumped);
        motions.second = arena.fight.second;
        motions.upcoming = Upcoming::of(&arena);
    }
    for blow in heard.blows.read().skip(shown_ahead) {
        motions.hear(
            blow.slots,
            Hit {
                damage: blow.damage,
                kind: blow.kind,
            },
            blow.hits,
        );
    }
    if !playback.is_fast() {
        motions.show_ahead(&clocks);
    }
    motions.read_healths(&arena);
    for slot in 0..motions.len() {
        motions.land_swing(slot, &clocks, playback);
    }
    for slot in 0..motions.len() {
        motions.look_ahead(slot, &clocks, playback);
    }
    for healing in heard.healings.read() {
        if let Some(motion) = motions.motions.get_mut(healing.slot) {
            motion.condition.healing = Some((healing.health, motion.swings.rhythm.now()));
        }
    }
    let has_timed_out = arena.fight.outcome == Some(tiltyard_combat::Outcome::TimeOut);
    let lingers = motions.has_swung() && !has_timed_out && !settings.reduced_motion;
    for motion in &mut motions.motions {
        motion.swings.rhythm.lingers = lingers;
    }
}
