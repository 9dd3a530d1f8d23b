//! The curve of a large health against a smooth blow, without going through the strikes one by one.
//!
//! The characteristic function of k blows is that of one blow to the power k. Davies's series (1973) turns it back into
//! the chance of a total below the health. Few of its terms matter after many blows, so a step costs little.

use std::f64::consts::{PI, TAU};

use num_complex::Complex64;

use super::curve::Row;
use super::sparse::{Point, coarsened, points_of};
use crate::Thousandths;
use crate::rules::Attack;

/// A total is taken to stay where it does with chance 1 − e to the minus this.
const SURENESS: f64 = 14.0;
const LEAST_TERMS: usize = 512;
const MOST_TERMS: usize = 32_768;
/// The series blurs totals that are close together. These are the most chance that may lie on one total, and
/// within one blur.
const MOST_ON_ONE_TOTAL: f64 = 0.006;
const MOST_IN_ONE_BLUR: f64 = 0.012;
/// A term that is smaller than this is dropped.
const FADED: f64 = 1e-7;

/// Roughly the nanoseconds that a row takes.
pub(super) const USUAL_WORK: u64 = 400_000;

/// One frequency of the series.
struct Term {
    /// Its place in the series, counted from a half.
    place: f64,
    /// The characteristic function of the damage so far, less the health.
    value: Complex64,
    /// What one more strike multiplies `value` by.
    strike: Complex64,
}

/// The mean and the spread of one blow, in thousandths.
struct Spread {
    mean: f64,
    variance: f64,
    farthest: f64,
}

impl Spread {
    fn of(blow: &[Point]) -> Self {
        let mean: f64 = blow.iter().map(|(damage, chance)| damage * chance).sum();
        let variance = blow
            .iter()
            .map(|(damage, chance)| (damage - mean).powi(2) * chance)
            .sum();
        Self {
            mean,
            variance,
            farthest: (mean - blow[0].0).max(blow[blow.len() - 1].0 - mean),
        }
    }

    /// How far the total of `blows` may stray from its mean, by Bernstein's inequality.
    fn reach(&self, blows: f64) -> f64 {
        let likely =
            (2.0 * blows * self.variance * SURENESS).sqrt() + self.farthest * SURENESS * 2.0 / 3.0;
        likely.min(blows * self.farthest)
    }
}

/// The row for `health`, or `None` if the totals are too lumpy for this method.
pub(super) fn row(attack: &Attack, health: Thousandths, strikes: u32) -> Option<Row> {
    let blow = points_of(&attack.damage);
    let spread = Spread::of(&blow);
    let unit = attack.damage.unit as f64;
    // Halfway between the last total that leaves the target standing and the first that does not.
    let fatal = ((health.0 as f64 / unit).ceil() - 0.5) * unit;
    let blows_in = |strikes: u32| f64::from(strikes) * f64::from(attack.blows);
    let gap = |strikes: u32| blows_in(strikes) * spread.mean - fatal;
    let is_safe = |&strikes: &u32| gap(strikes) + spread.reach(blows_in(strikes)) < 0.0;
    let is_open = |&strikes: &u32| gap(strikes) - spread.reach(blows_in(strikes)) < 0.0;
    let safe_steps = (1..=strikes).take_while(is_safe).count() as u32;
    let mut row = Row {
        safe_steps,
        ..Row::default()
    };
    if safe_steps == strikes {
        return Some(row);
    }
    let last = safe_steps + (safe_steps + 1..=strikes).take_while(is_open).count() as u32;
    // The series repeats after this, so no total may be further from `fatal`.
    let period = 2.0 * spread.reach(blows_in(last + 1));
    let count = terms_needed(attack, fatal, period)?;
    let mut terms = terms(
        &coarsened(&blow, period / count as f64 / 2.0),
        count,
        period,
        attack.blows,
        safe_steps,
        fatal,
    );
    let mut before: f64 = 1.0;
    for strike in safe_steps + 1..=last {
        let mut sines = 0.0;
        let mut cosines = 0.0;
        for term in &mut terms {
            term.value *= term.strike;
            sines += term.value.im / term.place;
            cosines += term.value.re / term.place.powi(2);
        }
        terms.retain(|term| term.value.norm_sqr() > FADED * FADED);
        let standing = (0.5 - sines / PI).clamp(0.0, before);
        let mean_distance = period / 2.0 - period * cosines / (PI * PI);
        let left = ((mean_distance - gap(strike)) / 2.0).clamp(0.0, fatal * standing);
        row.push(standing, fatal * standing - left);
        before = standing;
        if row.has_ended() {
            return Some(row);
        }
    }
    if last < strikes {
        row.push(0.0, 0.0);
    }
    Some(row)
}

/// How many terms resolve the totals finely enough, if any number within the limit does.
fn terms_needed(attack: &Attack, fatal: f64, period: f64) -> Option<usize> {
    let hits = attack.damage.hurting();
    let hurts = attack.damage.chance_to_hurt();
    let hits_needed = fatal / 1000.0 / (attack.damage.mean() / hurts);
    // Adding n hits spreads a lump of chance about the root of n times as wide.
    let lump = |chance: f64| chance / hurts / hits_needed.max(1.0).sqrt();
    if hits
        .iter()
        .any(|(_, chance)| lump(*chance) > MOST_ON_ONE_TOTAL)
    {
        return None;
    }
    let points: Vec<Point> = hits
        .iter()
        .map(|(hit, chance)| (hit.damage.0 as f64, *chance))
        .collect();
    let mut counts = std::iter::successors(Some(LEAST_TERMS), |count| Some(count * 2))
        .take_while(|&count| count <= MOST_TERMS);
    counts.find(|&count| {
        coarsened(&points, period / count as f64)
            .iter()
            .all(|(_, chance)| lump(*chance) <= MOST_IN_ONE_BLUR)
    })
}

/// The terms as they are after `strikes`, without those that have faded by the next.
fn terms(
    blow: &[Point],
    count: usize,
    period: f64,
    blows: u32,
    strikes: u32,
    fatal: f64,
) -> Vec<Term> {
    let spacing = TAU / period;
    let turns: Vec<Complex64> = blow
        .iter()
        .map(|(damage, _)| Complex64::cis(spacing * damage))
        .collect();
    let mut parts: Vec<Complex64> = blow
        .iter()
        .map(|(damage, chance)| Complex64::cis(spacing * damage / 2.0) * chance)
        .collect();
    let least_norm = FADED.powf(2.0 / (f64::from(strikes + 1) * f64::from(blows)));
    let mut terms = Vec::new();
    for place in (0..count).map(|place| place as f64 + 0.5) {
        let mut one_blow = Complex64::ZERO;
        for (part, turn) in parts.iter_mut().zip(&turns) {
            one_blow += *part;
            *part *= turn;
        }
        if one_blow.norm_sqr() > least_norm {
            let strike = one_blow.powu(blows);
            let value = strike.powu(strikes) * Complex64::cis(-spacing * place * fatal);
            terms.push(Term {
                place,
                value,
                strike,
            });
        }
    }
    terms
}
