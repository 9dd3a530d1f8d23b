//! Plays a siege attack by attack. There is one foe entity, which is reused for each monster in turn.

use bevy::prelude::*;
use tiltyard_combat::rules::HitKind;
use tiltyard_combat::{GauntletEnd, Name, Side, StatBlock, Thousandths, Warrior, attacks_needed};

use super::forecast::Forecast;
use super::siege_scene::Battlefield;
use crate::game::fight::CurrentFight;
use crate::game::kit::blows::Blow;

/// The slots of the two fighters.
const HERO: usize = 0;
const FOE: usize = 1;

/// The damage of each of the hero's attacks.
#[derive(Component, Clone, Copy, Debug)]
pub struct AttackPower(pub u32);

/// The attacks that the foe has taken so far.
#[derive(Component, Clone, Copy, Debug)]
pub struct AttacksTaken(pub u32);

/// Counting attacks is plain arithmetic, so a seek needs no replay.
pub fn seek(field: &mut Battlefield, forecast: &Forecast, attacks: u64) {
    let attacks = attacks.min(forecast.total());
    let front = forecast.front_after(attacks);
    let monster = front.min(forecast.count() - 1);
    let taken = (attacks - forecast.attacks_before(monster)) as u32;
    let power = forecast.siege.power();
    field.keep_fighters(0);
    let nobody = || {
        Warrior::new(
            Name::new("Hero").expect("a legal name"),
            StatBlock::whole([1, 0, power]),
        )
    };
    let hero = forecast.casting.hero().cloned().unwrap_or_else(nobody);
    let foe = forecast.warrior(monster);
    let healths = [
        hero.stats.health(),
        foe.stats.health().less(Thousandths::whole(power) * taken),
    ];
    let hero = field.spawn(Side::First, hero, healths[HERO]);
    let foe = field.spawn(Side::Second, foe, healths[FOE]);
    field.commands.entity(hero).insert(AttackPower(power));
    field.commands.entity(foe).insert(AttacksTaken(taken));
    *field.arena.fight = CurrentFight::new(forecast.inputs.key.rules.clone(), 0, vec![hero, foe]);
    field.arena.fight.seconds_per_tick = 0;
    let scene = &mut *field.siege_scene;
    scene.front = front;
    scene.wasted = forecast.wasted_before(front);
    scene.playback.position = attacks;
    scene.playback.fighters = 2;
    scene.set_end((front == forecast.count()).then_some(GauntletEnd::Survives));
}

/// Makes one tick's attacks: one, or a batch of them in a very long siege.
pub fn attack(
    mut field: Battlefield,
    power: Single<&AttackPower>,
    mut taken: Single<&mut AttacksTaken>,
    mut blows: MessageWriter<Blow>,
) {
    let Some(forecast) = field.siege_scene.playable().cloned() else {
        return;
    };
    let damage = Thousandths::whole(power.0);
    let mut left = field.siege_scene.playback.batch;
    while left > 0 && !field.siege_scene.playback.is_over {
        let [health, _] = field.arena.healths(FOE);
        let hits = u64::from(attacks_needed(health.to_whole(), power.0)).min(left) as u32;
        field.arena.set_health(FOE, health.less(damage * hits));
        let fighters = &field.arena.fight.fighters;
        blows.write(Blow {
            attacker: fighters[HERO],
            target: fighters[FOE],
            slots: [HERO, FOE],
            damage,
            kind: HitKind::Plain,
            hits,
        });
        taken.0 += hits;
        left -= u64::from(hits);
        let scene = &mut *field.siege_scene;
        scene.playback.position += u64::from(hits);
        if damage * hits < health {
            return;
        }
        scene.wasted = scene.wasted + (damage * hits - health);
        scene.front += 1;
        let front = scene.front;
        if front == forecast.count() {
            return scene.set_end(Some(GauntletEnd::Survives));
        }
        field.arena.replace(FOE, forecast.warrior(front));
        taken.0 = 0;
        if field.pause_before(&forecast, front) {
            return;
        }
    }
}
