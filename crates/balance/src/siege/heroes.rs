//! Many heroes, or many versions of one, against one line.

use std::ops::RangeInclusive;

use pulp::Arch;
use rayon::prelude::*;
use tiltyard_combat::{
    Course, Gauntlet, Line, RuleError, Rules, Stat, StatValue, Thousandths, Warrior,
};
use tiltyard_util::progress::Progress;

use super::{Sampling, Survival};
use crate::Scale;
use crate::breakpoints::{MOST_TRIED, MOST_TRIED_BY_ODDS, more_never_hurts, reach};

const LANES: usize = 8;
/// Under the default rule, squads are summed in blocks of this size, up to the block where the run ends.
const BLOCK: usize = 128 * LANES;

/// The stats, in thousandths, and the counts of a few squads, one squad per SIMD lane.
struct Lanes {
    health: [f64; LANES],
    defense: [f64; LANES],
    offense: [f64; LANES],
    count: [f64; LANES],
}

/// How one warrior does as the hero.
#[derive(Clone, Debug)]
pub struct HeroResult {
    /// The attacks needed and the damage wasted. `None` if the hero's offense is 0.
    pub count: Option<(u64, Thousandths)>,
    pub survival: Result<Survival, RuleError>,
}

pub struct Trial<'a> {
    line: &'a Line,
    rules: &'a Rules,
    arch: Arch,
    has_closed_form: bool,
    /// The squads in SIMD layout. Covers only complete blocks, and is empty under custom rules.
    lanes: Vec<Lanes>,
}

impl<'a> Trial<'a> {
    pub fn new(line: &'a Line, rules: &'a Rules) -> Self {
        let summed = if rules.is_default() {
            line.squads.len() / BLOCK * BLOCK
        } else {
            0
        };
        let lanes = line.squads[..summed].chunks(LANES).map(|squads| {
            let column = |stat| std::array::from_fn(|lane| squads[lane].stats.get(stat).0 as f64);
            Lanes {
                health: column(Stat::Health),
                defense: column(Stat::Defense),
                offense: column(Stat::Offense),
                count: std::array::from_fn(|lane| squads[lane].count.into()),
            }
        });
        Self {
            line,
            rules,
            arch: Arch::new(),
            has_closed_form: line.has_closed_form(rules),
            lanes: lanes.collect(),
        }
    }

    fn has_closed_form_for(&self, party: &[Warrior]) -> bool {
        self.has_closed_form && matches!(party, [hero] if self.rules.is_fixed_for(hero))
    }

    /// How often the party gets through. `None` if cancelled.
    pub fn survival(
        &self,
        party: &[Warrior],
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Option<Survival>, RuleError> {
        if !self.has_closed_form_for(party) {
            let course = Course::new(party, self.line, self.rules);
            if course.has_chance() {
                return Survival::sample(&course, sampling, progress);
            }
        }
        Ok(Some(Survival::certain(self.only_run(party)?)))
    }

    /// How often the party gets through at each of these levels. `None` if cancelled.
    pub fn by_level(
        &self,
        party: &[Warrior],
        levels: RangeInclusive<u32>,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Option<Vec<(u32, Survival)>>, RuleError> {
        let sampling = sampling.shared_by(levels.clone().count());
        let at_level = |level| {
            let party: Vec<Warrior> = party.iter().map(|hero| hero.at_level(level)).collect();
            Ok(self
                .survival(&party, sampling, progress)?
                .map(|survival| (level, survival)))
        };
        levels.map(at_level).collect()
    }

    /// How it goes where nothing is rolled.
    fn only_run(&self, party: &[Warrior]) -> Result<Gauntlet, RuleError> {
        if !self.has_closed_form_for(party) {
            return Course::new(party, self.line, self.rules)
                .runner()?
                .run(0, |_| ());
        }
        let hero = &party[0];
        let mut gauntlet = Gauntlet::at_start(party);
        let mut passed = 0;
        for block in self.lanes.chunks(BLOCK / LANES) {
            let sums = self.arch.dispatch(
                #[inline(always)]
                || sum(block, hero),
            );
            if sums.longest > self.rules.time_limit.into()
                || sums.loss >= gauntlet.health_left.0 as f64
            {
                break;
            }
            gauntlet.health_left = gauntlet.health_left.less(Thousandths(sums.loss as i64));
            gauntlet.seconds += sums.seconds as u64;
            gauntlet.defeated += sums.monsters as u32;
            gauntlet.met = gauntlet.defeated;
            passed += BLOCK;
        }
        gauntlet.go_through(passed..self.line.squads.len(), hero, self.line, self.rules)?;
        Ok(gauntlet)
    }

    /// The result of each of `heroes`, or `None` if cancelled.
    pub fn hero_results(
        &self,
        heroes: &[Warrior],
        sampling: Sampling,
        progress: &Progress,
    ) -> Option<Vec<HeroResult>> {
        let totals = self.line.siege(1).totals_by_power();
        let all_health = self.line.health();
        let sampling = sampling.shared_by(heroes.len());
        progress.expect(heroes.len() as u64);
        let hero_result = |hero: &Warrior| {
            let power = hero.stats.offense().rounded();
            let total = power.checked_sub(1).map(|place| {
                let known = totals.get(place as usize).copied();
                known.unwrap_or_else(|| self.line.siege(power).total_attacks())
            });
            let survival = self
                .survival(std::slice::from_ref(hero), sampling, progress)
                .transpose()?;
            progress.advance(1);
            let wasted =
                |total: u64| Thousandths(total as i64 * Thousandths::whole(power).0) - all_health;
            (!progress.is_cancelled()).then(|| HeroResult {
                count: total.map(|total| (total, wasted(total))),
                survival,
            })
        };
        heroes.par_iter().map(hero_result).collect()
    }

    /// For each stat, the lowest value with which the hero survives, with the other stats unchanged.
    /// Nothing may be rolled.
    pub fn least_stats(&self, hero: &Warrior, progress: &Progress) -> [Option<StatValue>; 3] {
        let monsters: Vec<Warrior> = self
            .line
            .squads
            .iter()
            .map(|squad| self.line.warrior(squad))
            .collect();
        Stat::ALL.map(|stat| {
            let survives = |value| {
                let Some(stats) = hero.stats_with(stat, value) else {
                    return false;
                };
                !progress.is_cancelled()
                    && self
                        .only_run(&[hero.with_stats(stats)])
                        .is_ok_and(|gauntlet| gauntlet.survives())
            };
            let now = hero.stat(stat);
            let scale = Scale::new(&now, 1, reach(stat, monsters.iter().chain([hero])));
            let least = if more_never_hurts(hero, stat, self.rules) {
                scale.lowest(survives)
            } else if self.has_closed_form_for(std::slice::from_ref(hero))
                && scale.last - scale.first < MOST_TRIED
            {
                first_in_parallel(scale, survives)
            } else {
                scale.first_found(MOST_TRIED_BY_ODDS, survives)
            };
            Some(now.shifted_to(least?))
        })
    }
}

/// The lowest value for which `holds` is true. Searches block by block, so a low answer is found quickly.
fn first_in_parallel(
    scale: Scale,
    holds: impl Fn(Thousandths) -> bool + Sync,
) -> Option<Thousandths> {
    const AT_ONCE: i64 = 256;
    (scale.first..=scale.last)
        .step_by(AT_ONCE as usize)
        .find_map(|start| {
            let block = start..=scale.last.min(start + AT_ONCE - 1);
            block
                .into_par_iter()
                .map(|notch| scale.at(notch))
                .find_first(|&value| holds(value))
        })
}

struct Sums {
    /// The length of the longest duel. The other sums are invalid if this exceeds the time limit.
    longest: f64,
    seconds: f64,
    loss: f64,
    monsters: f64,
}

/// Totals a block's duels. Every total that a hero can survive is an integer below 2^53, so the floats are exact.
#[inline(always)]
fn sum(block: &[Lanes], hero: &Warrior) -> Sums {
    let at_least = |value: f64, least: f64| if value > least { value } else { least };
    let offense = hero.stats.offense().0 as f64;
    let defense = hero.stats.defense().0 as f64;
    let mut longest = [0.0; LANES];
    let mut seconds = [0.0; LANES];
    let mut loss = [0.0; LANES];
    let mut monsters = [0.0; LANES];
    for squads in block {
        for lane in 0..LANES {
            let duel = (squads.health[lane] / at_least(offense - squads.defense[lane], 0.0)).ceil();
            longest[lane] = at_least(duel, longest[lane]);
            seconds[lane] += duel * squads.count[lane];
            loss[lane] += duel * squads.count[lane] * at_least(squads.offense[lane] - defense, 0.0);
            monsters[lane] += squads.count[lane];
        }
    }
    // If the compiler sees the lanes being added up, it uses narrower vectors and takes three times as long.
    let [longest, seconds, loss, monsters] =
        std::hint::black_box([longest, seconds, loss, monsters]);
    Sums {
        longest: longest.into_iter().fold(0.0, f64::max),
        seconds: seconds.iter().sum(),
        loss: loss.iter().sum(),
        monsters: monsters.iter().sum(),
    }
}
