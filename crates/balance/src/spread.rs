//! Scatter plot data: warriors' scores against one numeric field.

use tiltyard_combat::rules::field_keys;
use tiltyard_combat::{FieldKey, FieldValue, Stat, Warrior};
use tiltyard_util::wording::listed;

use crate::{Standings, Trend};

/// How many warriors to check when deciding whether a field is numeric.
const SAMPLED: usize = 2_000;

pub struct Spread {
    pub key: FieldKey,
    /// The roster indices of the warriors that have both a value and a score. `points` holds those pairs.
    pub members: Vec<usize>,
    pub points: Vec<(f64, f64)>,
    pub least: f64,
    pub most: f64,
    pub trend: Option<Trend>,
}

/// The fields that can be plotted: the game's own numeric fields, then the stats.
pub fn plotted_keys(warriors: &[Warrior]) -> Vec<FieldKey> {
    // A field that a stat is read from would only repeat that stat.
    let is_number = |key: &FieldKey| {
        let mut values = warriors
            .iter()
            .take(SAMPLED)
            .map(|warrior| warrior.fields.get(key));
        !values.any(|value| {
            matches!(
                value,
                Some(FieldValue::Stat(_) | FieldValue::Text(_) | FieldValue::Name)
            )
        })
    };
    let mut stats = field_keys(warriors);
    let mut keys: Vec<FieldKey> = stats.drain(Stat::ALL.len()..).filter(is_number).collect();
    keys.extend(stats);
    keys
}

impl Spread {
    pub fn new(
        warriors: &[Warrior],
        standings: &Standings,
        members: &[usize],
        key: &FieldKey,
    ) -> Self {
        let point = |&member: &usize| {
            Some((
                member,
                (
                    warriors[member].value(key)?.mean()?,
                    standings.score(member)?,
                ),
            ))
        };
        let (members, points): (Vec<usize>, Vec<(f64, f64)>) =
            members.iter().filter_map(point).unzip();
        let numbers = || points.iter().map(|point| point.0);
        Self {
            key: key.clone(),
            least: numbers().reduce(f64::min).unwrap_or(0.0),
            most: numbers().reduce(f64::max).unwrap_or(0.0),
            trend: Trend::of(&points),
            members,
            points,
        }
    }

    pub fn summary(&self, warriors: &[Warrior]) -> String {
        let key = self.key.short();
        let Some(trend) = &self.trend else {
            return format!(
                "A trend takes three warriors with a score, that do not all have the same {key}."
            );
        };
        let mut sentences = Vec::new();
        for (word, outliers) in [("Strong", &trend.strong), ("Weak", &trend.weak)] {
            if !outliers.is_empty() {
                let names = outliers
                    .iter()
                    .map(|&point| &warriors[self.members[point]].name);
                sentences.push(format!(
                    "{word} for their {key}: {}.",
                    listed(names, usize::MAX)
                ));
            }
        }
        if sentences.is_empty() {
            return format!("Nobody stands out from the trend of score with {key}.");
        }
        sentences.join(" ")
    }

    /// The x position of `number` as a fraction of the plot's width, with a margin at both ends.
    pub fn across(&self, number: f64) -> f32 {
        if self.most == self.least {
            return 0.5;
        }
        0.05 + 0.9 * ((number - self.least) / (self.most - self.least)) as f32
    }

    /// Round numbers between `least` and `most`, for the axis ticks.
    pub fn ticks(&self) -> Vec<f64> {
        let Self { least, most, .. } = *self;
        if least == most {
            return vec![least];
        }
        let rough = (most - least) / 6.0;
        let magnitude = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|factor| factor * magnitude)
            .into_iter()
            .find(|&step| step >= rough);
        let step = step.unwrap_or(10.0 * magnitude);
        let first = (least / step).ceil();
        let numbers = (0..=6).map(|count| (first + f64::from(count)) * step);
        numbers
            .filter(|&number| number <= most + step / 1000.0)
            .collect()
    }
}
