//! New healths for a siege's own monsters, so that it takes a given number of attacks.

use std::collections::BTreeMap;

use tiltyard_combat::{Bounds, Line, MONSTER_HEALTH, Stat, attacks_needed};

use super::coins::{Coins, pay};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scaling {
    /// The index and new health of each squad that changes.
    pub healths: Vec<(usize, u32)>,
    /// The resulting number of attacks: the requested total, or the nearest achievable one.
    pub total: u64,
}

/// A squad whose health may change.
struct ScaledRow {
    place: usize,
    count: u64,
    /// The proportionally scaled health, before rounding.
    ideal: f64,
    /// The attacks needed for each monster of the squad.
    attacks: u32,
    most_health: u32,
}

/// Scales healths so the siege takes `wanted` attacks, then adjusts single squads.
///
/// Roster monsters, and healths that are dice, are unchanged.
pub fn scale(line: &Line, power: u32, wanted: u64) -> Scaling {
    let is_large = line
        .squads
        .iter()
        .any(|squad| squad.member.is_none() && squad.stats.health() > MONSTER_HEALTH.max.into());
    let most_health = if is_large {
        Bounds::of(Stat::Health).max.to_whole()
    } else {
        MONSTER_HEALTH.max
    };
    let mut fixed = 0;
    let mut rows = Vec::new();
    for (place, squad) in line.squads.iter().enumerate() {
        let attacks = attacks_needed(squad.stats.health().to_whole(), power);
        if squad.member.is_some() || squad.dice[Stat::Health as usize].is_some() {
            fixed += u64::from(attacks) * u64::from(squad.count);
        } else {
            rows.push(ScaledRow {
                place,
                count: squad.count.into(),
                ideal: squad.stats.health().get(),
                attacks,
                most_health,
            });
        }
    }
    let most = attacks_needed(most_health, power);
    let monsters: u64 = rows.iter().map(|row| row.count).sum();
    let target = wanted
        .saturating_sub(fixed)
        .clamp(monsters, monsters * u64::from(most));
    let attempt = |factor: f64| {
        let mut rows: Vec<ScaledRow> = rows.iter().map(|row| row.scaled(factor, power)).collect();
        nudge(&mut rows, power, most, target);
        if total(&rows) != target {
            settle(&mut rows, most, target);
        }
        rows
    };
    let old_health = |row: &ScaledRow| line.squads[row.place].stats.health().to_whole();
    // The ratio between the largest and the smallest scale factor of any row.
    let distortion = |rows: &[ScaledRow]| {
        let factors = || {
            rows.iter()
                .map(|row| f64::from(row.health(power)) / f64::from(old_health(row)))
        };
        factors().fold(0.0, f64::max) / factors().fold(f64::MAX, f64::min)
    };
    let attempts = factors_around(&rows, power, target)
        .into_iter()
        .map(attempt);
    let best = attempts
        .min_by(|one, other| distortion(one).total_cmp(&distortion(other)))
        .unwrap_or_default();
    let changed = best
        .iter()
        .filter(|row| row.health(power) != old_health(row));
    Scaling {
        healths: changed.map(|row| (row.place, row.health(power))).collect(),
        total: fixed + total(&best),
    }
}

impl ScaledRow {
    fn scaled(&self, factor: f64, power: u32) -> Self {
        let ideal = self.ideal * factor;
        let health = (ideal.round() as u32).clamp(MONSTER_HEALTH.min, self.most_health);
        Self {
            ideal,
            attacks: attacks_needed(health, power),
            ..*self
        }
    }

    /// The health nearest to `ideal` that needs exactly `attacks` attacks.
    fn health(&self, power: u32) -> u32 {
        let least = (self.attacks - 1) * power + 1;
        (self.ideal.round() as u32).clamp(least, (self.attacks * power).min(self.most_health))
    }
}

fn total(rows: &[ScaledRow]) -> u64 {
    rows.iter()
        .map(|row| row.count * u64::from(row.attacks))
        .sum()
}

fn common_divisor(one: u64, other: u64) -> u64 {
    if other == 0 {
        one
    } else {
        common_divisor(other, one % other)
    }
}

/// A scale factor that gives `target`, or else the two factors on either side of it, found by bisection.
fn factors_around(rows: &[ScaledRow], power: u32, target: u64) -> Vec<f64> {
    let total_at = |factor: f64| {
        rows.iter()
            .map(|row| row.count * u64::from(row.scaled(factor, power).attacks))
            .sum::<u64>()
    };
    let plain = target as f64 / total(rows).max(1) as f64;
    if total_at(plain) == target {
        return vec![plain];
    }
    let mut above = f64::from(rows.first().map_or(1, |row| row.most_health));
    let mut below = above.recip();
    for _ in 0..40 {
        let middle = (below * above).sqrt();
        if total_at(middle) <= target {
            below = middle;
        } else {
            above = middle;
        }
    }
    vec![below, above]
}

/// Moves the total towards `target` without overshooting, starting with the squads whose health changes least.
fn nudge(rows: &mut [ScaledRow], power: u32, most: u32, target: u64) {
    let rises = total(rows) < target;
    let stretch = |row: &ScaledRow| {
        if rises {
            f64::from(row.attacks * power + 1) / row.ideal
        } else {
            row.ideal / f64::from((row.attacks - 1) * power)
        }
    };
    rows.sort_by(|one, other| stretch(one).total_cmp(&stretch(other)));
    let mut gap = target.abs_diff(total(rows));
    while gap > 0 {
        let before = gap;
        for row in rows.iter_mut() {
            let attacks = if rises {
                row.attacks + 1
            } else {
                row.attacks - 1
            };
            if row.count <= gap && (1..=most).contains(&attacks) {
                row.attacks = attacks;
                gap -= row.count;
            }
        }
        if gap == before {
            break;
        }
    }
    rows.sort_by_key(|row| row.place);
}

/// Closes a gap that is too small for any one squad, by moving some squads up and others down.
/// Allows changes of one attack, then two, four and so on, until the target is met or nothing is left to try.
fn settle(rows: &mut [ScaledRow], most: u32, target: u64) {
    let reached = total(rows);
    let mut classes: BTreeMap<u64, Vec<&mut ScaledRow>> = BTreeMap::new();
    for row in rows {
        classes.entry(row.count).or_default().push(row);
    }
    let room = |members: &[&mut ScaledRow], room_of: &dyn Fn(u32) -> u32| {
        members
            .iter()
            .map(|row| u64::from(room_of(row.attacks)))
            .sum::<u64>()
    };
    let rooms: Vec<Room> = classes
        .iter()
        .map(|(&count, members)| Room {
            count,
            down: room(members, &|attacks| attacks - 1),
            up: room(members, &|attacks| most - attacks),
        })
        .collect();
    for (members, change) in classes
        .values_mut()
        .zip(smallest_changes(&rooms, reached, target))
    {
        spread(members, change, most);
    }
}

/// For all squads of size `count`, the total attacks per monster that could be removed (`down`) or added (`up`).
struct Room {
    count: u64,
    down: u64,
    up: u64,
}

fn smallest_changes(rooms: &[Room], reached: u64, target: u64) -> Vec<i64> {
    // Squads of one size can rise only as far as the others can fall, which is little near the health limits.
    let slack = 2 * rooms.iter().map(|room| room.count).max().unwrap_or(0);
    let all_down: u64 = rooms.iter().map(|room| room.count * room.down).sum();
    let all_up: u64 = rooms.iter().map(|room| room.count * room.up).sum();
    let widest = rooms
        .iter()
        .map(|room| (all_down.min(all_up) + slack) / room.count)
        .max()
        .unwrap_or(0);
    // Every total is a multiple of the greatest common divisor of the squad sizes.
    let step = rooms
        .iter()
        .map(|room| room.count)
        .fold(0, common_divisor)
        .max(1);
    let least_miss = (target % step).min(step - target % step);
    let mut best = (reached.abs_diff(target), vec![0; rooms.len()]);
    let mut reach = 1;
    while best.0 > least_miss && reach < 2 * widest {
        let down = |room: &Room| room.down.min(reach);
        let purse: Vec<Coins> = rooms
            .iter()
            .map(|room| Coins {
                value: room.count,
                count: down(room) + room.up.min(reach),
            })
            .collect();
        let floor = reached
            - rooms
                .iter()
                .map(|room| room.count * down(room))
                .sum::<u64>();
        let paid = pay(target.saturating_sub(floor), &purse);
        let total = floor
            + rooms
                .iter()
                .zip(&paid)
                .map(|(room, paid)| room.count * paid)
                .sum::<u64>();
        if total.abs_diff(target) < best.0 {
            let changes = rooms
                .iter()
                .zip(paid)
                .map(|(room, paid)| paid as i64 - down(room) as i64);
            best = (total.abs_diff(target), changes.collect());
        }
        reach *= 2;
    }
    best.1
}

/// Distributes `change` attacks evenly among `members`, keeping each between 1 and `most`.
fn spread(members: &mut [&mut ScaledRow], mut change: i64, most: u32) {
    while change != 0 {
        let share = change.signum() * (change.abs() / members.len() as i64).max(1);
        for row in members.iter_mut() {
            let step = if share.abs() < change.abs() {
                share
            } else {
                change
            };
            let attacks = (i64::from(row.attacks) + step).clamp(1, most.into());
            change -= attacks - i64::from(row.attacks);
            row.attacks = attacks as u32;
        }
    }
}
