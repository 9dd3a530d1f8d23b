//! Describes a duel's damage calculation and its ending in words.

use tiltyard_combat::rules::{Attack, Interval};
use tiltyard_combat::{Odds, Outcome, RuleKind, Rules, Setup, Side, Thousandths, Warrior};
use tiltyard_util::wording::{counted, expected, percent};

/// Describes one side's damage calculation, and how many hits it needs to win if that is certain.
pub fn arithmetic(
    warriors: [&Warrior; 2],
    rules: &Rules,
    setup: &Setup,
    side: Side,
    room: usize,
) -> String {
    let damage = damage_dealt(warriors, rules, setup, side, room);
    let target = &setup.entrants[side.other() as usize];
    let attack = attack_of(setup, side);
    match attack.strikes_for(target.full_health) {
        Some(strikes) if target.traits.regeneration == Thousandths::ZERO => {
            format!(
                "{damage}, {} to kill",
                counted(strikes, if attack.blows > 1 { "strike" } else { "hit" })
            )
        }
        _ => damage,
    }
}

/// One side's attack in a duel.
pub fn attack_of(setup: &Setup, side: Side) -> &Attack {
    setup.attack(side as usize, side.other() as usize)
}

/// Describes one side's damage. The calculation is left out if it is longer than `room` characters.
pub fn damage_dealt(
    warriors: [&Warrior; 2],
    rules: &Rules,
    setup: &Setup,
    side: Side,
    room: usize,
) -> String {
    let attacker = warriors[side];
    let target = warriors[side.other()];
    let attack = attack_of(setup, side);
    let Some(damage) = attack.damage.certain() else {
        return format!("{} {}", rolled_damage(attack), pace(attack));
    };
    let rule = rules.rule(RuleKind::Damage);
    let working = Some(rule.filled_in(attacker, target))
        .filter(|working| working.chars().count() <= room && *working != damage.to_string());
    if damage == Thousandths::ZERO {
        return match working {
            _ if rule.is_default() => format!(
                "deals nothing: offense {} against defense {}",
                attacker.stat(tiltyard_combat::Stat::Offense),
                target.stat(tiltyard_combat::Stat::Defense)
            ),
            Some(working) => format!("deals nothing: {working} is not above 0"),
            None => "deals nothing".to_owned(),
        };
    }
    let working = working.map(|working| working + " = ").unwrap_or_default();
    format!("deals {working}{damage} {}", pace(attack))
}

/// A rolled blow, such as `hits 65% for 4 to 19, about 5.9`.
pub fn rolled_damage(attack: &Attack) -> String {
    let damage = &attack.damage;
    let least = damage
        .hurting()
        .first()
        .map_or(Thousandths::ZERO, |(hit, _)| hit.damage);
    let amount = if least == damage.most() {
        least.to_string()
    } else {
        format!("{least} to {}", damage.most())
    };
    let mean = expected(damage.mean());
    if damage.hurting().len() == damage.outcomes().len() {
        return format!("deals {amount}, about {mean}");
    }
    format!(
        "hits {} for {amount}, about {mean}",
        percent(damage.chance_to_hurt(), 0)
    )
}

fn pace(attack: &Attack) -> String {
    let times = if attack.blows > 1 {
        format!("×{} ", attack.blows)
    } else {
        String::new()
    };
    if attack.interval == Interval::SECOND {
        return format!("{times}a second");
    }
    format!(
        "{times}every {} s",
        Thousandths::nearest(attack.interval.seconds())
    )
}

/// The ending in a few words.
pub fn ending(warriors: [&Warrior; 2], outcome: Outcome, seconds: u64) -> String {
    match outcome {
        Outcome::Defeat(side) => format!("{} falls at {seconds} s", warriors[side].name),
        Outcome::DoubleKnockout => format!("Both fall at {seconds} s"),
        Outcome::TimeOut => format!("Called off at {seconds} s"),
    }
}

/// How the duel ends, or where there is chance, how it most often does.
pub fn outlook(warriors: [&Warrior; 2], setup: &Setup, odds: &Odds) -> String {
    let likeliest = odds.likeliest();
    if !setup.has_chance() {
        return ending(warriors, likeliest, odds.seconds.into());
    }
    let chance = percent(odds.chance_of(likeliest), 0);
    match likeliest {
        Outcome::Defeat(loser) => format!("{} wins {chance}", warriors[loser.other()].name),
        Outcome::DoubleKnockout => format!("Both fall {chance}"),
        Outcome::TimeOut => format!("Time runs out {chance}"),
    }
}
