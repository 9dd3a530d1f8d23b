//! One warrior's duels against many others, evaluated in both directions at once.

use std::ops::Range;

use pulp::{Simd, WithSimd};

use super::attack::MOMENT_SLACK;
use super::batch::{Blows, felling, health_of};
use super::{Batch, UNDEFINED, Who};
use crate::StatBlock;
use crate::formula::lanes::LANES;

/// Health fractions are rounded to multiples of 1 / this, so that their sums are exact in any order.
const SHARE_UNITS: f64 = (1_u64 << 32) as f64;

/// The results of one warrior's duels. Each list is indexed by the opponent's index in the batch.
pub struct Races {
    /// When the warrior would defeat each opponent, as in [`Batch::fellings`].
    pub dealt: Vec<u32>,
    /// When each opponent would defeat the warrior.
    pub taken: Vec<u32>,
    /// The warrior's fraction of health left minus the opponent's. Empty unless created with `has_leads`.
    pub leads: Vec<f64>,
    blows: Box<[Blows; 2]>,
}

impl Races {
    pub fn new(count: usize, has_leads: bool) -> Self {
        Self {
            dealt: vec![UNDEFINED; count],
            taken: vec![UNDEFINED; count],
            leads: vec![0.0; if has_leads { count } else { 0 }],
            blows: Box::new([Blows::new(), Blows::new()]),
        }
    }
}

impl Batch<'_> {
    /// Fights warrior `own`, using `stats`, against `others`, and writes the results at their indices in `races`.
    pub fn race(&self, own: usize, stats: StatBlock, others: Range<usize>, races: &mut Races) {
        self.arch.dispatch(Racing {
            batch: self,
            own,
            stats,
            others,
            races,
        });
    }
}

struct Racing<'a> {
    batch: &'a Batch<'a>,
    own: usize,
    stats: StatBlock,
    others: Range<usize>,
    races: &'a mut Races,
}

impl WithSimd for Racing<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        let Self { batch, races, .. } = self;
        let one = Who::One(self.own, self.stats);
        let own_health = health_of(self.stats);
        let last_moment = batch.never() - 1;
        let never = f64::from(batch.never());
        let [own, other] = &mut *races.blows;
        for start in self.others.clone().step_by(LANES) {
            let count = LANES.min(self.others.end - start);
            batch.work_out(one, Who::From(start), 0..count, own);
            batch.work_out(Who::From(start), one, 0..count, other);
            let healths = &batch.healths[start..][..count];
            let dealt = &mut races.dealt[start..][..count];
            let taken = &mut races.taken[start..][..count];
            for lane in 0..count {
                dealt[lane] = felling(healths[lane], own.damages[lane], own.intervals[lane], never);
                taken[lane] = felling(
                    own_health,
                    other.damages[lane],
                    other.intervals[lane],
                    never,
                );
            }
            if races.leads.is_empty() {
                continue;
            }
            let leads = &mut races.leads[start..][..count];
            for lane in 0..count {
                let end = f64::from(dealt[lane].min(taken[lane]).min(last_moment) as i32);
                let kept = share_left(own_health, other.damages[lane], other.intervals[lane], end);
                let spared = share_left(healths[lane], own.damages[lane], own.intervals[lane], end);
                leads[lane] = if end > 0.0 { kept - spared } else { 0.0 };
            }
        }
    }
}

/// The fraction of health left after `moment`. Every argument is in thousandths.
#[inline(always)]
fn share_left(health: f64, damage: f64, interval: f64, moment: f64) -> f64 {
    let blows = ((moment + (0.5 - MOMENT_SLACK)) / interval).ceil() - 1.0;
    let left = health - damage * blows;
    let left = if left > 0.0 { left } else { 0.0 };
    (left / health * SHARE_UNITS + 0.5).floor() / SHARE_UNITS
}
