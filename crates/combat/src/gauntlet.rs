//! A line of monsters that strike back: the hero duels each in turn, and keeps its wounds.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use crate::{Name, Prediction, RuleError, Rules, Side, Siege, Stats, Thousandths, Warrior};

/// Monsters that are all alike, and stand one behind another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Squad {
    pub name: Option<Name>,
    pub stats: Stats,
    pub count: u32,
    /// Its place in the roster, if it is one of those warriors.
    pub member: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub squads: Vec<Squad>,
    pub roster: Arc<Vec<Warrior>>,
}

impl Line {
    /// One of a squad, as rules see it.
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

    /// The same monsters, for counting attacks.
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
    /// The seconds fought before it, and the hero's health by then.
    pub start: u64,
    pub health: Thousandths,
    /// How long each lasts if the hero does, and what each takes from it.
    pub duel_seconds: u32,
    pub loss: Thousandths,
}

/// How far a hero has come, in closed form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gauntlet {
    /// `Survives` for as long as it has.
    pub end: GauntletEnd,
    /// With one that falls as the hero does.
    pub defeated: u32,
    /// The monsters that it has met.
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

    /// The whole line, with a leg for each squad that the hero reaches.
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

    /// Goes on through these squads, for as long as the hero survives.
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

    /// `count` duels that would each go as `prediction` does, if the hero were fresh.
    fn fight(&mut self, prediction: &Prediction, count: u32) -> Leg {
        let felling_second = prediction.felling_seconds[Side::First];
        let duel_seconds = felling_second.min(prediction.time_limit);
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
        let won = if felling_second > prediction.time_limit {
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
        self.defeated += u32::from(last_second == felling_second);
        self.met += 1;
        leg
    }
}
