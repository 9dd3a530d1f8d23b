//! Works out the odds of many duels, reusing whatever they have in common.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use foldhash::fast::FixedState;

use super::Odds;
use super::cache::Map;
use super::curve::{Clock, Curve};
use super::race::{goes_first, race};
use super::table::{Table, TableKey, Target};
use crate::rules::{Attack, Role, Traits, end_of};
use crate::{Combatant, RuleError, Rules, Thousandths};

/// Roughly the nanoseconds that it takes to work out an attack, and each outcome of its blow.
const ATTACK_WORK: u64 = 3_000;
const OUTCOME_WORK: u64 = 100;

/// A combatant with all that can be known of it before it has an opponent.
#[derive(Clone, Debug)]
pub struct Duelist<'a> {
    pub combatant: Combatant<'a>,
    as_attacker: u64,
    as_target: u64,
    traits: Traits,
}

impl Rules {
    pub fn duelist<'a>(&self, combatant: Combatant<'a>) -> Result<Duelist<'a>, RuleError> {
        Ok(Duelist {
            combatant,
            as_attacker: self.fingerprint(combatant, Role::Attacker),
            as_target: self.fingerprint(combatant, Role::Target),
            traits: self.traits(combatant)?,
        })
    }
}

/// An attack, with the figures that every duel asks of it.
struct KnownAttack {
    attack: Arc<Attack>,
    /// How many strikes land within the time limit.
    strikes: u32,
    /// The most damage that those can deal.
    most_dealt: Thousandths,
    /// The mean damage of a strike, in points.
    mean: f64,
    is_certain: bool,
}

/// Where to find one side's curve.
#[derive(Clone, Copy)]
struct Source {
    attack: usize,
    ending: Ending,
}

#[derive(Clone, Copy)]
enum Ending {
    /// The target stands until the time limit.
    Never,
    /// The target falls to the strike after this many.
    After(u32),
    Row {
        table: usize,
        row: usize,
    },
}

/// One thread's view of the rules' cache. Looking things up here takes no lock.
pub struct Oddsmaker {
    rules: Rules,
    measures_health: bool,
    attacks: Vec<KnownAttack>,
    attack_places: Map<[u64; 2], usize>,
    tables: Vec<Arc<Table>>,
    table_places: Map<TableKey, usize>,
    /// The cache's count of restarts when this was last emptied, and whether it has gone up since.
    restarts: u64,
    is_stale: bool,
    /// Hashes of the attacks and tables that `work` has counted.
    counted: HashSet<u64, FixedState>,
    work: u64,
}

impl Oddsmaker {
    /// Unless it `measures_health`, [`Odds::health_left`] is 0, which saves about half of the time and memory.
    pub fn new(rules: &Rules, measures_health: bool) -> Self {
        Self {
            rules: rules.clone(),
            measures_health,
            attacks: Vec::new(),
            attack_places: Map::default(),
            tables: Vec::new(),
            table_places: Map::default(),
            restarts: rules.cache.restarts(),
            is_stale: false,
            counted: HashSet::default(),
            work: 0,
        }
    }

    /// Roughly the nanoseconds that its attacks and tables took to work out, as if none had been cached.
    ///
    /// It depends only on the duels asked for, so a search that stops by it gives the same result every time.
    pub fn work(&self) -> u64 {
        self.work
    }

    fn count_work(&mut self, key: impl Hash, work: u64) {
        if self.counted.insert(FixedState::default().hash_one(key)) {
            self.work += work;
        }
        self.is_stale |= self.rules.cache.restarts() != self.restarts;
    }

    pub fn odds(&mut self, first: &Duelist, second: &Duelist) -> Result<Odds, RuleError> {
        if self.is_stale {
            *self = Self {
                counted: std::mem::take(&mut self.counted),
                work: self.work,
                ..Self::new(&self.rules, self.measures_health)
            };
        }
        let sources = [self.source(first, second)?, self.source(second, first)?];
        let curves = [
            self.curve(sources[0], second),
            self.curve(sources[1], first),
        ];
        let goes_first = goes_first([&first.traits.initiative, &second.traits.initiative]);
        Ok(race(
            curves,
            goes_first,
            self.rules.time_limit,
            self.measures_health,
        ))
    }

    #[inline]
    fn source(&mut self, attacker: &Duelist, target: &Duelist) -> Result<Source, RuleError> {
        let pair = [attacker.as_attacker, target.as_target];
        let attack = match self.attack_places.get(&pair) {
            Some(&place) => place,
            None => self.learn_attack(pair, attacker.combatant, target.combatant)?,
        };
        let known = &self.attacks[attack];
        let target = Target {
            health: target.combatant.stats.health(),
            regeneration: target.traits.regeneration,
        };
        let is_steady = target.regeneration == Thousandths::ZERO;
        let ending = if known.most_dealt == Thousandths::ZERO
            || (known.most_dealt < target.health && (is_steady || !self.measures_health))
        {
            Ending::Never
        } else if known.is_certain
            && is_steady
            && let Some(strikes) = known.attack.strikes_for(target.health)
        {
            Ending::After(strikes as u32 - 1)
        } else {
            let (key, row) = TableKey::new(
                &known.attack,
                known.strikes,
                target,
                self.rules.time_limit,
                self.measures_health,
            );
            let table = match self.table_places.get(&key) {
                Some(&place) => place,
                None => self.learn_table(key, attack),
            };
            Ending::Row { table, row }
        };
        Ok(Source { attack, ending })
    }

    #[cold]
    fn learn_attack(
        &mut self,
        pair: [u64; 2],
        attacker: Combatant,
        target: Combatant,
    ) -> Result<usize, RuleError> {
        let attack = self
            .rules
            .cache
            .attack(pair, || self.rules.work_out_attack(attacker, target))?;
        let strikes = attack.interval.strikes_by(end_of(self.rules.time_limit));
        self.count_work(
            pair,
            ATTACK_WORK + OUTCOME_WORK * attack.damage.outcomes().len() as u64,
        );
        self.attacks.push(KnownAttack {
            strikes,
            most_dealt: attack.damage.most() * attack.blows * strikes,
            mean: attack.damage.mean() * f64::from(attack.blows),
            is_certain: attack.damage.certain().is_some(),
            attack,
        });
        self.attack_places.insert(pair, self.attacks.len() - 1);
        Ok(self.attacks.len() - 1)
    }

    #[cold]
    fn learn_table(&mut self, key: TableKey, attack: usize) -> usize {
        self.tables
            .push(self.rules.cache.table(key, &self.attacks[attack].attack));
        self.table_places.insert(key, self.tables.len() - 1);
        self.count_work(key, self.tables[self.tables.len() - 1].work);
        self.tables.len() - 1
    }

    #[inline]
    fn curve(&self, source: Source, target: &Duelist) -> Curve<'_> {
        let known = &self.attacks[source.attack];
        let share_a_thousandth = (target.combatant.stats.health().0 as f64).recip();
        let unending = Curve {
            clock: Clock::Strikes(known.attack.interval),
            safe_steps: u32::MAX,
            safe_loss: known.mean * 1000.0 * share_a_thousandth,
            standing: &[],
            taken: &[],
            taken_scale: share_a_thousandth,
        };
        match source.ending {
            Ending::Never => unending,
            Ending::After(safe_steps) => Curve {
                safe_steps,
                standing: &[0.0],
                taken: &[0.0],
                ..unending
            },
            Ending::Row { table, row } => self.tables[table].complete(row, unending),
        }
    }
}
