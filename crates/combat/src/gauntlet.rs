//! A line of monsters that strike back. The hero duels each in turn, without healing in between.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use crate::{Name, Prediction, RuleError, Rules, Side, Siege, Stats, Thousandths, Warrior};

/// A run of identical monsters, fought one after another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Squad {
    pub name: Option<Name>,
    pub stats: Stats,
    pub count: u32,
    /// The monster's index in the roster, if it is a roster warrior.
    pub member: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub squads: Vec<Squad>,
    pub roster: Arc<Vec<Warrior>>,
}

impl Line {
    /// One monster of `squad` as a [`Warrior`], so that rules can be applied to it.
    pub fn warrior(&self, squad: &Squad) -> Warrior {
        static NAMELESS: LazyLock<Name> =
            LazyLock::new(|| Name::new("Monster").expect("a legal name"));
        match squad.member {
            Some(member) => self.roster[member].with_stats(squad.stats),
            None => Warrior::new(
                squad.name.as_ref().unwrap_or(&NAMELESS).clone(),
                squad.stats,
            ),
        }
    }

    pub fn monsters(&self) -> u32 {
        self.squads.iter().map(|squad| squad.count).sum()
    }

    /// The same monsters as a [`Siege`], which only counts the hero's attacks.
    pub fn siege(&self, power: u32) -> Siege {
        let healths =
            |squad: &Squad| std::iter::repeat_n(squad.stats.health(), squad.count as usize);
        Siege::of_any_healths(power, self.squads.iter().flat_map(healths).collect())
    }

    pub fn prediction(
        &self,
        hero: &Warrior,
        squad: &Squad,
        rules: &Rules,
    ) -> Result<Prediction, RuleError> {
        rules.prediction(hero, &self.warrior(squad))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GauntletEnd {
    Survives,
    Falls,
    TimesOut,
}

/// The duels against one squad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    /// The seconds elapsed and the hero's health when this leg starts.
    pub start: u64,
    pub health: Thousandths,
    /// The length of each duel if the hero survives it, and the health that each costs the hero.
    pub duel_seconds: u32,
    pub loss: Thousandths,
}

/// A hero's progress through a line of monsters, calculated without simulating each second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gauntlet {
    /// How the run ended. It is `Survives` until the hero is defeated or times out.
    pub end: GauntletEnd,
    /// The number of monsters defeated, including one defeated in the same second as the hero.
    pub defeated: u32,
    /// The number of monsters that the hero has fought.
    pub met: u32,
    pub health_left: Thousandths,
    pub seconds: u64,
}

impl Gauntlet {
    pub fn at_start(hero: &Warrior) -> Self {
        Self {
            end: GauntletEnd::Survives,
            defeated: 0,
            met: 0,
            health_left: Thousandths::whole(hero.stats.health()),
            seconds: 0,
        }
    }

    pub fn survives(&self) -> bool {
        self.end == GauntletEnd::Survives
    }

    /// Runs the whole line, and also returns a [`Leg`] for each squad that the hero reaches.
    pub fn with_legs(
        hero: &Warrior,
        line: &Line,
        rules: &Rules,
    ) -> Result<(Self, Vec<Leg>), RuleError> {
        let mut gauntlet = Self::at_start(hero);
        let mut legs = Vec::new();
        gauntlet.go_through(0..line.squads.len(), hero, line, rules, |leg| {
            legs.push(leg)
        })?;
        Ok((gauntlet, legs))
    }

    /// Continues through `squads` while the hero survives, passing each leg to `note`.
    pub fn go_through(
        &mut self,
        squads: Range<usize>,
        hero: &Warrior,
        line: &Line,
        rules: &Rules,
        mut note: impl FnMut(Leg),
    ) -> Result<(), RuleError> {
        let is_default = rules.is_default();
        for squad in &line.squads[squads] {
            if !self.survives() {
                break;
            }
            let prediction = if is_default {
                Prediction::by_default_rule(hero.stats, squad.stats)
            } else {
                line.prediction(hero, squad, rules)?
            };
            note(self.fight(&prediction, squad.count));
        }
        Ok(())
    }

    /// Fights up to `count` identical duels. `prediction` describes one of them with the hero at full health.
    fn fight(&mut self, prediction: &Prediction, count: u32) -> Leg {
        let defeat_second = prediction.defeat_seconds[Side::First];
        let duel_seconds = defeat_second.min(prediction.time_limit);
        let counter = prediction.attacks[Side::Second];
        let loss = counter.damage * counter.blows_by(duel_seconds);
        let leg = Leg {
            start: self.seconds,
            health: self.health_left,
            duel_seconds,
            loss,
        };

        let outlived = (self.health_left.0 - 1)
            .checked_div(loss.0)
            .unwrap_or(u64::MAX);
        let won = if defeat_second > prediction.time_limit {
            0
        } else {
            outlived.min(count.into()) as u32
        };
        self.health_left = self.health_left.less(loss * won);
        self.seconds += u64::from(duel_seconds) * u64::from(won);
        self.defeated += won;
        self.met += won;
        if won == count {
            return leg;
        }

        let (end, last_second) = if loss >= self.health_left {
            let blows = self.health_left.0.div_ceil(counter.damage.0);
            (GauntletEnd::Falls, counter.second_of(blows as u32))
        } else {
            (GauntletEnd::TimesOut, duel_seconds)
        };
        self.end = end;
        self.health_left = self.health_left.less(loss);
        self.seconds += u64::from(last_second);
        self.defeated += u32::from(last_second == defeat_second);
        self.met += 1;
        leg
    }
}
