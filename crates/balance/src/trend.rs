//! Fits a trend line of score against a field such as cost, and finds the outliers.

/// The maximum number of outliers reported on each side of the line.
const MOST_OUTLIERS: usize = 4;
/// An outlier is at least this many times the RMS distance from the line, and at least `LEAST_DISTANCE`.
const TIMES_TYPICAL: f64 = 1.5;
const LEAST_DISTANCE: f64 = 0.1;

/// The least-squares line through `(value, score)` points.
#[derive(Clone, Debug, PartialEq)]
pub struct Trend {
    mean: (f64, f64),
    slope: f64,
    /// Indices of the points far above the line, the farthest first.
    pub strong: Vec<usize>,
    /// Indices of the points far below the line, the farthest first.
    pub weak: Vec<usize>,
}

impl Trend {
    /// Fits the line. Returns `None` for fewer than three points, or if all have the same x value.
    pub fn of(points: &[(f64, f64)]) -> Option<Self> {
        if points.len() < 3 || points.iter().all(|point| point.0 == points[0].0) {
            return None;
        }
        let mean_of = |value: &dyn Fn(&(f64, f64)) -> f64| {
            points.iter().map(value).sum::<f64>() / points.len() as f64
        };
        let mean = (mean_of(&|point| point.0), mean_of(&|point| point.1));
        let slope = mean_of(&|(x, y)| (x - mean.0) * (y - mean.1))
            / mean_of(&|(x, _)| (x - mean.0).powi(2));
        let line = Self {
            mean,
            slope,
            strong: Vec::new(),
            weak: Vec::new(),
        };
        let distance = |&(x, y): &(f64, f64)| y - line.at(x);
        let typical = mean_of(&|point| distance(point).powi(2)).sqrt();
        let outliers = |sign: f64| {
            let beyond = |index: usize| sign * distance(&points[index]);
            let is_far =
                |&index: &usize| beyond(index) >= (TIMES_TYPICAL * typical).max(LEAST_DISTANCE);
            let mut far: Vec<usize> = (0..points.len()).filter(is_far).collect();
            far.sort_by(|&a, &b| beyond(b).total_cmp(&beyond(a)));
            far.truncate(MOST_OUTLIERS);
            far
        };
        Some(Self {
            strong: outliers(1.0),
            weak: outliers(-1.0),
            ..line
        })
    }

    /// The score that the line predicts for `number`.
    pub fn at(&self, number: f64) -> f64 {
        self.mean.1 + self.slope * (number - self.mean.0)
    }
}
