//! What one warrior's strikes do to one target: the damage of a blow, and when strikes land.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use rand::Rng;
use rand_distr::Distribution;
use rand_distr::weighted::WeightedAliasIndex;

use crate::Thousandths;

/// A time in a fight, in thousandths of a second from its start.
pub type Moment = u32;

/// The floating-point error tolerated when a strike's moment is rounded.
pub(super) const MOMENT_SLACK: f64 = 1e-6;

/// The last moment of `second`.
#[inline]
pub fn end_of(second: u32) -> Moment {
    second.saturating_mul(1000)
}

/// The whole second in which `moment` falls.
#[inline]
pub fn second_of(moment: Moment) -> u32 {
    moment.div_ceil(1000)
}

/// The time between a warrior's strikes, in thousandths of a second. It is not rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval(pub(crate) f64);

impl Interval {
    pub const SECOND: Self = Self(1000.0);

    pub fn seconds(self) -> f64 {
        self.0 / 1000.0
    }

    /// When strike number `strike` lands, counted from 1.
    #[inline]
    pub fn moment_of(self, strike: u32) -> Moment {
        (f64::from(strike) * self.0 + (0.5 + MOMENT_SLACK)) as Moment
    }

    /// How many strikes land at or before `moment`.
    #[inline]
    pub fn strikes_by(self, moment: Moment) -> u32 {
        (((f64::from(moment) + (0.5 - MOMENT_SLACK)) / self.0).ceil() - 1.0) as u32
    }
}

/// One way in which a blow may turn out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hit {
    /// The health that it takes. It is 0 for a miss, and for a blow that is blocked.
    pub damage: Thousandths,
    pub kind: HitKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum HitKind {
    Miss,
    #[default]
    Plain,
    /// A rare blow that is far harder than the usual one. It only changes how the blow is shown.
    Critical,
}

/// Every way in which one blow may turn out, with its chance.
#[derive(Debug)]
pub struct Damage {
    /// A miss first, and then by rising damage.
    outcomes: Vec<(Hit, f64)>,
    /// Equal for equal outcomes. With 64 bits, two among a million kinds are confused once in 30 million rosters.
    pub(crate) fingerprint: u64,
    /// The largest number that divides every damage. 0 if no blow hurts.
    pub(crate) unit: i64,
    sampler: OnceLock<WeightedAliasIndex<f64>>,
}

impl Damage {
    /// `results` are in rising order, and `None` is a miss.
    pub(crate) fn new(results: impl IntoIterator<Item = (Option<Thousandths>, f64)>) -> Self {
        let mut outcomes: Vec<(Hit, f64)> = Vec::new();
        for (damage, chance) in results {
            let kind = if damage.is_some() {
                HitKind::Plain
            } else {
                HitKind::Miss
            };
            let hit = Hit {
                damage: damage.unwrap_or_default(),
                kind,
            };
            match outcomes.last_mut() {
                Some((last, total)) if *last == hit => *total += chance,
                _ => outcomes.push((hit, chance)),
            }
        }
        if let [(_, chance)] = &mut outcomes[..] {
            *chance = 1.0;
        }
        mark_critical_hits(&mut outcomes);
        let mut hasher = DefaultHasher::new();
        for (hit, chance) in &outcomes {
            (hit.damage, chance.to_bits()).hash(&mut hasher);
        }
        Self {
            fingerprint: hasher.finish(),
            unit: outcomes
                .iter()
                .fold(0, |unit, (hit, _)| num_integer::gcd(unit, hit.damage.0)),
            outcomes,
            sampler: OnceLock::new(),
        }
    }

    pub fn outcomes(&self) -> &[(Hit, f64)] {
        &self.outcomes
    }

    /// The outcomes that take some health.
    pub fn hurting(&self) -> &[(Hit, f64)] {
        &self.outcomes[self
            .outcomes
            .partition_point(|(hit, _)| hit.damage == Thousandths::ZERO)..]
    }

    /// The damage, if every blow deals the same.
    pub fn certain(&self) -> Option<Thousandths> {
        let most = self.most();
        (self.outcomes[0].0.damage == most).then_some(most)
    }

    pub fn most(&self) -> Thousandths {
        self.outcomes[self.outcomes.len() - 1].0.damage
    }

    /// The average damage in points, counting a miss as 0.
    pub fn mean(&self) -> f64 {
        self.outcomes
            .iter()
            .map(|(hit, chance)| hit.damage.get() * chance)
            .sum()
    }

    pub fn chance_to_hurt(&self) -> f64 {
        self.hurting().iter().map(|(_, chance)| chance).sum()
    }

    /// Rolls one blow.
    #[inline]
    pub fn roll(&self, random: &mut impl Rng) -> Hit {
        if let [(only, _)] = self.outcomes[..] {
            return only;
        }
        let sampler = self.sampler.get_or_init(|| {
            let chances = self.outcomes.iter().map(|(_, chance)| *chance).collect();
            WeightedAliasIndex::new(chances).expect("chances add up to 1")
        });
        self.outcomes[sampler.sample(random)].0
    }
}

fn mark_critical_hits(outcomes: &mut [(Hit, f64)]) {
    /// A critical hit is at least this many times as hard as the median hit.
    const TIMES_AS_HARD: f64 = 1.6;
    /// Critical hits are at most this share of the hits.
    const MOST_OFTEN: f64 = 0.25;
    let first = outcomes.partition_point(|(hit, _)| hit.damage == Thousandths::ZERO);
    let hits = &mut outcomes[first..];
    let total: f64 = hits.iter().map(|(_, chance)| chance).sum();
    let mut below = 0.0;
    let median = hits.iter().find(|(_, chance)| {
        below += chance;
        below >= total / 2.0
    });
    let least = median.map_or(0.0, |(hit, _)| hit.damage.get() * TIMES_AS_HARD);
    let mut above = 0.0;
    let is_die = hits
        .windows(2)
        .all(|pair| (pair[0].1 - pair[1].1).abs() < 1e-12);
    for (hit, chance) in hits.iter_mut().rev() {
        above += *chance;
        // The top face of a plain die is a good roll, but no rarer than the others.
        if is_die || hit.damage.get() < least || above > total * MOST_OFTEN + 1e-9 {
            return;
        }
        hit.kind = HitKind::Critical;
    }
}

/// How one warrior attacks one target.
#[derive(Debug)]
pub struct Attack {
    pub damage: Damage,
    pub interval: Interval,
    /// The blows in one strike, each rolled separately.
    pub blows: u32,
}

impl Attack {
    /// The strikes needed to remove `health`, if the damage is certain and above 0.
    pub fn strikes_for(&self, health: Thousandths) -> Option<u64> {
        let damage = self.damage.certain()? * self.blows;
        (damage > Thousandths::ZERO)
            .then(|| health.0.unsigned_abs().div_ceil(damage.0.unsigned_abs()))
    }
}
