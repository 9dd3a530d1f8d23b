//! A line of monsters that strike back, and the closed form of one hero's way through it.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use crate::rules::{Prediction, end_of, second_of};
use crate::{
    Dice, Name, Outcome, Percent, RuleError, Rules, Side, Siege, Stat, StatBlock, StatValue,
    Thousandths, Warrior,
};

pub const LARGEST_PARTY: usize = 12;
/// The most monsters that may fight at once.
pub const LARGEST_WAVE: usize = 100;

/// A run of identical monsters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Squad {
    pub name: Option<Name>,
    pub stats: StatBlock,
    /// As in [`Warrior::dice`].
    pub dice: [Option<Dice>; 3],
    pub count: u32,
    /// The monster's index in the roster, if it is a roster warrior.
    pub member: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub squads: Vec<Squad>,
    pub roster: Arc<Vec<Warrior>>,
    /// The squads of each wave. Together they cover all the squads.
    pub waves: Vec<Range<usize>>,
    /// Whether a wave's monsters fight at once, and not one at a time.
    pub together: bool,
    /// The share of its starting health that a hero regains between waves.
    pub rest: Percent,
}

impl Squad {
    pub fn stat(&self, stat: Stat) -> StatValue {
        StatValue {
            mean: self.stats.get(stat),
            dice: self.dice[stat as usize].clone(),
        }
    }
}

impl Line {
    /// One wave of monsters that come one at a time.
    pub fn new(squads: Vec<Squad>, roster: Arc<Vec<Warrior>>) -> Self {
        Self {
            waves: std::iter::once(0..squads.len()).collect(),
            squads,
            roster,
            together: false,
            rest: Percent::whole(0),
        }
    }

    /// Whether [`Gauntlet::go_through`] holds for a hero that the rules are [fixed for](Rules::is_fixed_for).
    pub fn has_closed_form(&self, rules: &Rules) -> bool {
        let is_fixed = |squad: &Squad| {
            let is_bare = squad.member.is_none() && squad.dice.iter().all(Option::is_none);
            is_bare || rules.is_fixed_for(&self.warrior(squad))
        };
        !self.together
            && (self.waves.len() == 1 || self.rest == Percent::whole(0))
            && self.squads.iter().all(is_fixed)
    }
    /// One monster of `squad` as a [`Warrior`], so that rules can be applied to it.
    pub fn warrior(&self, squad: &Squad) -> Warrior {
        static NAMELESS: LazyLock<Name> =
            LazyLock::new(|| Name::new("Monster").expect("a legal name"));
        let mut warrior = match squad.member {
            Some(member) => self.roster[member].with_stats(squad.stats),
            None => Warrior::new(
                squad.name.as_ref().unwrap_or(&NAMELESS).clone(),
                squad.stats,
            ),
        };
        warrior.dice.clone_from(&squad.dice);
        warrior
    }

    /// The monsters in one fight against these squads: all of them if they fight together, and otherwise one.
    pub fn fighters(&self, squads: Range<usize>) -> Vec<Warrior> {
        let count = |squad: &Squad| {
            if self.together {
                squad.count as usize
            } else {
                1
            }
        };
        self.squads[squads]
            .iter()
            .flat_map(|squad| vec![self.warrior(squad); count(squad)])
            .collect()
    }

    pub fn monsters(&self) -> u32 {
        self.squads.iter().map(|squad| squad.count).sum()
    }

    /// The same monsters as a [`Siege`], which only counts the hero's attacks.
    ///
    /// Rounding a health up changes no count, since the power is whole.
    pub fn siege(&self, power: u32) -> Siege {
        let healths = |squad: &Squad| {
            std::iter::repeat_n(squad.stats.health().to_whole(), squad.count as usize)
        };
        Siege::of_any_healths(power, self.squads.iter().flat_map(healths).collect())
    }

    /// The damage dealt in excess of the monsters' health, if it takes `attacks` of this `power` to defeat them all.
    pub fn wasted(&self, attacks: u64, power: u32) -> Thousandths {
        Thousandths(attacks as i64 * Thousandths::whole(power).0) - self.health()
    }

    /// The health of all the monsters together.
    pub fn health(&self) -> Thousandths {
        self.squads
            .iter()
            .map(|squad| squad.stats.health() * squad.count)
            .sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GauntletEnd {
    Survives,
    Falls,
    TimesOut,
}

impl GauntletEnd {
    /// How a run stands after a fight that ended so, with the party as the first side.
    pub fn after(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Defeat(Side::Second) => Self::Survives,
            Outcome::Defeat(Side::First) | Outcome::DoubleKnockout => Self::Falls,
            Outcome::TimeOut => Self::TimesOut,
        }
    }
}

/// How far a hero or a party has come through a line of monsters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gauntlet {
    /// How the run ended. It is `Survives` until the hero is defeated or times out.
    pub end: GauntletEnd,
    /// The number of monsters defeated, including one defeated in the same second as the hero.
    pub defeated: u32,
    /// The number of monsters that the hero has fought.
    pub met: u32,
    /// The number of heroes that have fallen.
    pub fallen: u32,
    /// The health of all the heroes together.
    pub health_left: Thousandths,
    pub seconds: u64,
}

impl Gauntlet {
    pub fn at_start(party: &[Warrior]) -> Self {
        Self {
            end: GauntletEnd::Survives,
            defeated: 0,
            met: 0,
            fallen: 0,
            health_left: party.iter().map(|hero| hero.stats.health()).sum(),
            seconds: 0,
        }
    }

    pub fn survives(&self) -> bool {
        self.end == GauntletEnd::Survives
    }

    /// Continues through `squads` while the hero survives.
    ///
    /// The line must [have a closed form](Line::has_closed_form).
    pub fn go_through(
        &mut self,
        squads: Range<usize>,
        hero: &Warrior,
        line: &Line,
        rules: &Rules,
    ) -> Result<(), RuleError> {
        let is_default = rules.is_default();
        for squad in &line.squads[squads] {
            if !self.survives() {
                break;
            }
            let prediction = if is_default {
                Prediction::by_default_rule(hero.stats, squad.stats)
            } else {
                rules.prediction(hero.into(), (&line.warrior(squad)).into())?
            };
            self.fight(&prediction, squad.count);
        }
        Ok(())
    }

    /// Fights up to `count` identical duels. `prediction` describes one of them with the hero at full health.
    fn fight(&mut self, prediction: &Prediction, count: u32) {
        let felling = prediction.fellings[Side::First];
        let duel_end = felling.min(end_of(prediction.time_limit));
        let duel_seconds = second_of(duel_end);
        let counter = prediction.attacks[Side::Second];
        let loss = counter.dealt_by(duel_end);
        let outlived = (self.health_left.0 - 1)
            .checked_div(loss.0)
            .unwrap_or(i64::MAX);
        let won = if felling > duel_end {
            0
        } else {
            outlived.min(count.into()) as u32
        };
        self.health_left = self.health_left.less(loss * won);
        self.seconds += u64::from(duel_seconds) * u64::from(won);
        self.defeated += won;
        self.met += won;
        if won == count {
            return;
        }

        let falling = counter.felling(self.health_left);
        let end = falling.min(duel_end);
        self.end = if falling <= duel_end {
            GauntletEnd::Falls
        } else {
            GauntletEnd::TimesOut
        };
        self.fallen = u32::from(falling <= duel_end);
        self.health_left = self.health_left.less(loss);
        self.seconds += u64::from(second_of(end));
        self.defeated += u32::from(end == felling);
        self.met += 1;
    }
}
