//! Many heroes, or many versions of one, against one line.

use std::ops::RangeInclusive;

use pulp::Arch;
use rayon::prelude::*;
use tiltyard_combat::{Gauntlet, Line, RuleError, Rules, Stat, Thousandths, Warrior};
use tiltyard_util::progress::Progress;

use crate::breakpoints::{lowest, more_never_hurts};

const LANES: usize = 8;
/// Under the default rule, squads are summed in blocks of this size, up to the block where the run ends.
const BLOCK: usize = 128 * LANES;

/// The stats and counts of a few squads, one squad per SIMD lane.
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
    pub count: Option<(u64, u64)>,
    pub gauntlet: Result<Gauntlet, RuleError>,
}

pub struct Trial<'a> {
    line: &'a Line,
    rules: &'a Rules,
    arch: Arch,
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
            let column = |stat| std::array::from_fn(|lane| squads[lane].stats.get(stat).into());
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
            lanes: lanes.collect(),
        }
    }

    pub fn gauntlet(&self, hero: &Warrior) -> Result<Gauntlet, RuleError> {
        let mut gauntlet = Gauntlet::at_start(hero);
        let mut passed = 0;
        for block in self.lanes.chunks(BLOCK / LANES) {
            let sums = self.arch.dispatch(
                #[inline(always)]
                || sum(block, hero),
            );
            if sums.longest > self.rules.time_limit.into()
                || sums.loss >= gauntlet.health_left.get()
            {
                break;
            }
            gauntlet.health_left = gauntlet
                .health_left
                .less(Thousandths::whole(sums.loss as u32));
            gauntlet.seconds += sums.seconds as u64;
            gauntlet.defeated += sums.monsters as u32;
            gauntlet.met = gauntlet.defeated;
            passed += BLOCK;
        }
        gauntlet.go_through(
            passed..self.line.squads.len(),
            hero,
            self.line,
            self.rules,
            |_| {},
        )?;
        Ok(gauntlet)
    }

    /// The result of each of `heroes`, or `None` if cancelled.
    pub fn hero_results(&self, heroes: &[Warrior], progress: &Progress) -> Option<Vec<HeroResult>> {
        let siege = self.line.siege(1);
        let totals = siege.totals_by_power();
        let all_health = totals[0];
        progress.expect(heroes.len() as u64);
        let hero_result = |hero: &Warrior| {
            let power = hero.stats.offense();
            let total = power.checked_sub(1).map(|place| totals[place as usize]);
            progress.advance(1);
            (!progress.is_cancelled()).then(|| HeroResult {
                count: total.map(|total| (total, total * u64::from(power) - all_health)),
                gauntlet: self.gauntlet(hero),
            })
        };
        heroes.par_iter().map(hero_result).collect()
    }

    /// For each stat, the lowest value with which the hero survives, with the other stats unchanged.
    pub fn least_stats(&self, hero: &Warrior, progress: &Progress) -> [Option<u32>; 3] {
        Stat::ALL.map(|stat| {
            let survives = |value| {
                let Some(stats) = hero.stats_with(stat, value) else {
                    return false;
                };
                !progress.is_cancelled()
                    && self
                        .gauntlet(&hero.with_stats(stats))
                        .is_ok_and(|gauntlet| gauntlet.survives())
            };
            if more_never_hurts(hero, stat, self.rules) {
                lowest(stat.range(), survives)
            } else {
                first_in_parallel(stat.range(), survives)
            }
        })
    }
}

/// The lowest value for which `holds` is true. Searches block by block, so a low answer is found quickly.
fn first_in_parallel(
    range: RangeInclusive<u32>,
    holds: impl Fn(u32) -> bool + Sync,
) -> Option<u32> {
    const AT_ONCE: u32 = 256;
    let last = *range.end();
    range.step_by(AT_ONCE as usize).find_map(|start| {
        let block = start..=last.min(start + AT_ONCE - 1);
        block.into_par_iter().find_first(|&value| holds(value))
    })
}

struct Sums {
    /// The length of the longest duel. The other sums are invalid if this exceeds the time limit.
    longest: f64,
    seconds: f64,
    loss: f64,
    monsters: f64,
}

/// Totals a block's duels. Every value is an integer far below 2^53, so the floats are exact.
#[inline(always)]
fn sum(block: &[Lanes], hero: &Warrior) -> Sums {
    let at_least = |value: f64, least: f64| if value > least { value } else { least };
    let offense = f64::from(hero.stats.offense());
    let defense = f64::from(hero.stats.defense());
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
