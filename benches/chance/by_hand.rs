//! The d20 rule written out by hand, on one thread: the answers to check, and the speed to compare with.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const TIME_LIMIT: usize = 1_000;
const REST: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct Unit {
    pub health: usize,
    pub armour: usize,
    pub to_hit: usize,
    pub dice: usize,
    pub sides: usize,
    pub bonus: usize,
}

/// The chance of each sum of `count` dice and a bonus.
fn sums(count: usize, sides: usize, bonus: usize) -> Vec<f64> {
    let mut chances = vec![0.0; bonus + 1];
    chances[bonus] = 1.0;
    for _ in 0..count {
        let mut next = vec![0.0; chances.len() + sides];
        for (sum, chance) in chances.iter().enumerate() {
            for face in 1..=sides {
                next[sum + face] += chance / sides as f64;
            }
        }
        chances = next;
    }
    chances
}

/// The chance that `target` still stands after each number of blows.
fn standing(attacker: &Unit, target: &Unit) -> Vec<f64> {
    let hits = (2..20)
        .filter(|roll| roll + attacker.to_hit >= target.armour)
        .count() as f64;
    let mut blow = sums(2 * attacker.dice, attacker.sides, 2 * attacker.bonus);
    for chance in &mut blow {
        *chance /= 20.0;
    }
    for (damage, chance) in sums(attacker.dice, attacker.sides, attacker.bonus)
        .into_iter()
        .enumerate()
    {
        blow[damage] += chance * hits / 20.0;
    }
    blow[0] += (19.0 - hits) / 20.0;

    let mut dealt = vec![0.0; target.health];
    let mut next = dealt.clone();
    dealt[0] = 1.0;
    let mut standing = vec![1.0];
    while standing.len() <= TIME_LIMIT && standing[standing.len() - 1] > 1e-9 {
        next.fill(0.0);
        for (damage, chance) in blow
            .iter()
            .enumerate()
            .take(target.health)
            .filter(|(_, chance)| **chance > 0.0)
        {
            for (after, before) in next[damage..].iter_mut().zip(&dealt) {
                *after += chance * before;
            }
        }
        std::mem::swap(&mut dealt, &mut next);
        standing.push(dealt.iter().sum());
    }
    standing
}

/// Each unit's score, by one convolution for each ordered pair.
pub fn scores(units: &[Unit]) -> Vec<f64> {
    let mut scores = vec![0.0; units.len()];
    let share = 1.0 / (units.len() - 1) as f64;
    for first in 0..units.len() {
        for second in 0..first {
            let own = standing(&units[second], &units[first]);
            let other = standing(&units[first], &units[second]);
            let steps = own.windows(2).zip(other.windows(2));
            let lead: f64 = steps
                .map(|(own, other)| other[0] * own[1] - own[0] * other[1])
                .sum();
            scores[first] += share * (1.0 + lead) / 2.0;
            scores[second] += share * (1.0 - lead) / 2.0;
        }
    }
    scores
}

struct Fighter {
    unit: Unit,
    health: f64,
}

struct Table {
    random: Xoshiro256PlusPlus,
    /// The heroes, and then the present wave.
    fighters: Vec<Fighter>,
    heroes: usize,
    /// Each fighter's initiative and index, highest first.
    order: Vec<(usize, usize)>,
}

impl Table {
    fn die(&mut self, sides: usize) -> usize {
        ((self.random.next_u64() >> 32) as usize * sides / (1 << 32)) + 1
    }

    fn living(&self, are_heroes: bool) -> impl Iterator<Item = usize> {
        let side = if are_heroes {
            0..self.heroes
        } else {
            self.heroes..self.fighters.len()
        };
        side.filter(|&index| self.fighters[index].health > 0.0)
    }

    /// Heroes strike the weakest monster, and monsters any hero.
    fn target(&mut self, attacker: usize) -> Option<usize> {
        if attacker < self.heroes {
            return self.living(false).min_by(|&one, &other| {
                self.fighters[one]
                    .health
                    .total_cmp(&self.fighters[other].health)
            });
        }
        let pick = self.die(self.living(true).count()) - 1;
        self.living(true).nth(pick)
    }

    fn strike(&mut self, attacker: usize) {
        let Some(target) = self.target(attacker) else {
            return;
        };
        let unit = self.fighters[attacker].unit;
        let times = match self.die(20) {
            20 => 2,
            roll if roll > 1 && roll + unit.to_hit >= self.fighters[target].unit.armour => 1,
            _ => return,
        };
        let rolled: usize = (0..times * unit.dice).map(|_| self.die(unit.sides)).sum();
        self.fighters[target].health -= (rolled + times * unit.bonus) as f64;
    }

    fn wins_fight(&mut self) -> bool {
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend((0..self.fighters.len()).map(|index| (self.die(20), index)));
        order.sort_by_key(|&(initiative, _)| std::cmp::Reverse(initiative));
        for _ in 0..TIME_LIMIT {
            for together in order.chunk_by(|one, other| one.0 == other.0) {
                let stood = together
                    .iter()
                    .filter(|&&(_, index)| self.fighters[index].health > 0.0);
                let stood = stood.fold(0_u64, |set, &(_, index)| set | 1 << index);
                for &(_, index) in together
                    .iter()
                    .filter(|&&(_, index)| stood >> index & 1 == 1)
                {
                    self.strike(index);
                }
            }
            if self.living(true).next().is_none() || self.living(false).next().is_none() {
                break;
            }
        }
        self.order = order;
        self.living(true).next().is_some() && self.living(false).next().is_none()
    }
}

/// The share of `runs` in which the party gets through.
pub fn survival(party: &[Unit], waves: &[&[Unit]], runs: u32) -> f64 {
    let mut table = Table {
        random: Xoshiro256PlusPlus::seed_from_u64(1),
        fighters: Vec::new(),
        heroes: party.len(),
        order: Vec::new(),
    };
    let fresh = |&unit: &Unit| Fighter {
        unit,
        health: unit.health as f64,
    };
    let mut gets_through = || {
        table.fighters.clear();
        table.fighters.extend(party.iter().map(fresh));
        waves.iter().all(|wave| {
            table.fighters.extend(wave.iter().map(fresh));
            let is_won = table.wins_fight();
            table.fighters.truncate(party.len());
            for hero in table.fighters.iter_mut().filter(|hero| hero.health > 0.0) {
                let full = hero.unit.health as f64;
                hero.health = full.min(hero.health + REST * full);
            }
            is_won
        })
    };
    (0..runs).filter(|_| gets_through()).count() as f64 / f64::from(runs)
}
