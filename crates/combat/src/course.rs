//! A party's way through a line of monsters, played fight by fight with every roll made.

use std::ops::Range;
use std::sync::OnceLock;

use crate::{
    Combatant, Fight, Gauntlet, GauntletEnd, Line, Outcome, Percent, RuleError, Rules, Setup, Side,
    Thousandths, Warrior,
};

/// A fight that the party faces, once or several times in a row.
struct Encounter {
    /// The squads that it draws on: a whole wave, or one squad whose monsters come one at a time.
    squads: Range<usize>,
    times: u32,
    /// Whether the party rests before it.
    follows_rest: bool,
    /// Made when the party first gets this far.
    setup: OnceLock<Result<Setup, RuleError>>,
}

/// How a run stands as one of its fights starts.
pub struct Stage<'a> {
    pub so_far: &'a Gauntlet,
    /// Each hero's health.
    pub healths: &'a [Thousandths],
}

pub struct Course<'a> {
    pub party: &'a [Warrior],
    pub line: &'a Line,
    pub rules: &'a Rules,
    encounters: Vec<Encounter>,
}

/// The seed of one of many things, such as the runs of a sample or the fights of a run.
pub fn nth_seed(seed: u64, index: u64) -> u64 {
    // The generator mixes its seed well, so it is enough that the seeds of different runs and fights differ.
    seed.wrapping_mul(0xD134_2543_DE82_EF95).wrapping_add(index)
}

impl<'a> Course<'a> {
    pub fn new(party: &'a [Warrior], line: &'a Line, rules: &'a Rules) -> Self {
        let mut encounters = Vec::new();
        for wave in &line.waves {
            let encounter = |squads: Range<usize>, times| Encounter {
                follows_rest: squads.start == wave.start && wave.start > 0,
                squads,
                times,
                setup: OnceLock::new(),
            };
            if line.together {
                encounters.push(encounter(wave.clone(), 1));
            } else {
                encounters.extend(
                    wave.clone()
                        .map(|squad| encounter(squad..squad + 1, line.squads[squad].count)),
                );
            }
        }
        Self {
            party,
            line,
            rules,
            encounters,
        }
    }

    fn setup<'e>(&self, encounter: &'e Encounter) -> Result<&'e Setup, RuleError> {
        let setup = encounter.setup.get_or_init(|| {
            let monsters = self.line.fighters(encounter.squads.clone());
            let teams = [self.party, &monsters]
                .map(|team| team.iter().map(Combatant::from).collect::<Vec<_>>());
            Setup::new(self.rules, [&teams[0], &teams[1]])
        });
        setup.as_ref().map_err(Clone::clone)
    }

    /// Whether anything may be rolled, so that runs can differ.
    pub fn has_chance(&self) -> bool {
        let picks_at_random = |team: Side, has_choice: bool| {
            has_choice && self.rules.targeting[team] == crate::Targeting::Random
        };
        picks_at_random(Side::First, self.line.together)
            || picks_at_random(Side::Second, self.party.len() > 1)
            || self.party.iter().any(|hero| self.rules.rolls_for(hero))
            || self
                .line
                .squads
                .iter()
                .any(|squad| self.rules.rolls_for(&self.line.warrior(squad)))
    }

    /// Something to play runs with. It keeps its memory from one to the next.
    pub fn runner(&self) -> Result<Runner<'_>, RuleError> {
        Ok(Runner {
            course: self,
            fight: Fight::new(self.setup(&self.encounters[0])?, 0),
            healths: Vec::new(),
        })
    }
}

pub struct Runner<'a> {
    course: &'a Course<'a>,
    fight: Fight<&'a Setup>,
    healths: Vec<Thousandths>,
}

impl Runner<'_> {
    /// Plays one run, and shows `note` the start of each fight. The same seed gives the same run.
    ///
    /// A fight's seed is [`nth_seed`] of the run's seed and the number of monsters met before it.
    pub fn run(&mut self, seed: u64, mut note: impl FnMut(Stage)) -> Result<Gauntlet, RuleError> {
        let Self {
            course,
            fight,
            healths,
        } = self;
        healths.clear();
        healths.extend(course.party.iter().map(|hero| hero.stats.health()));
        let mut run = Gauntlet::at_start(course.party);
        for encounter in &course.encounters {
            let setup = course.setup(encounter)?;
            if encounter.follows_rest {
                for (health, hero) in healths.iter_mut().zip(course.party) {
                    *health = rested(*health, hero.stats.health(), course.line.rest);
                }
            }
            for _ in 0..encounter.times {
                note(Stage {
                    so_far: &run,
                    healths,
                });
                fight.restart(setup, nth_seed(seed, run.met.into()), healths);
                let outcome = fight.finish();
                for (hero, health) in healths.iter_mut().enumerate() {
                    *health = fight.health(hero);
                }
                let monsters = setup.team(Side::Second).len();
                run.met += monsters as u32;
                run.defeated += (monsters - fight.standing(Side::Second)) as u32;
                run.fallen = (healths.len() - fight.standing(Side::First)) as u32;
                run.health_left = healths.iter().copied().sum();
                run.seconds += u64::from(fight.second());
                run.end = GauntletEnd::after(outcome);
                if outcome != Outcome::Defeat(Side::Second) {
                    return Ok(run);
                }
            }
        }
        Ok(run)
    }
}

/// A hero's health after a rest between waves. The fallen stay down.
pub fn rested(health: Thousandths, full: Thousandths, rest: Percent) -> Thousandths {
    if health == Thousandths::ZERO {
        return health;
    }
    (health + Thousandths::nearest(full.get() * rest.get() / 100.0)).min(full)
}
