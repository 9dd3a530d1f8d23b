//! The report's plots of score against each number.

use maud::{Markup, html};
use tiltyard_combat::FieldKey;
use tiltyard_util::wording::{decimal, percent};

use crate::{Spread, Version};

const MOST_PLOTS: usize = 9;
/// A plot with more points than this shows an even sample, plus the outliers.
const MOST_DOTS: usize = 1_000;
const WIDTH: f64 = 280.0;
const HEIGHT: f64 = 170.0;

pub(super) fn plots(version: Version, members: &[usize], keys: &[FieldKey]) -> Markup {
    // Keep the last keys, because the stats come last and must always be plotted.
    let keys = &keys[keys.len().saturating_sub(MOST_PLOTS)..];
    html! {
        div.cards {
            @for key in keys {
                @let spread = Spread::new(version.warriors, version.standings, members, key);
                @if let Some(trend) = &spread.trend {
                    figure {
                        h3 { "Score by " (key) }
                        (plot(version, &spread, trend))
                        figcaption.muted { (spread.summary(version.warriors)) }
                    }
                }
            }
        }
    }
}

fn plot(version: Version, spread: &Spread, trend: &crate::Trend) -> Markup {
    let x = |number: f64| to_tenths(f64::from(spread.across(number)) * WIDTH);
    let y = |score: f64| to_tenths((1.0 - score) * HEIGHT);
    let band = version.standings.usual_band();
    let band_top = y(band.high.get() / 100.0);
    let band_height = to_tenths(y(band.low.get() / 100.0) - band_top);
    let [start, end] =
        [spread.least, spread.most].map(|at| format!("{} {}", x(at), y(trend.at(at))));

    let count = spread.points.len();
    let radius = if count > 40 { 1.6 } else { 3.5 };
    let plain = (0..count)
        .step_by(count.div_ceil(MOST_DOTS))
        .map(|point| (point, "dot", radius));
    let strong = trend.strong.iter().map(|&point| (point, "W2", 4.0));
    let weak = trend.weak.iter().map(|&point| (point, "L2", 4.0));
    html! {
        svg viewBox={ "-38 -8 " (WIDTH + 46.0) " " (HEIGHT + 30.0) } {
            rect.band y=(band_top) width=(WIDTH) height=(band_height) {}
            @for score in [0.0, 0.5, 1.0] {
                path.grid d={ "M0 " (y(score)) "h" (WIDTH) } {}
                text x="-6" y=(y(score)) dy="4" text-anchor="end" { (percent(score, 0)) }
            }
            @for number in spread.ticks() {
                text x=(x(number)) y=(HEIGHT + 17.0) text-anchor="middle" { (decimal(number)) }
            }
            // The nested svg clips the trend line to the plot area.
            svg width=(WIDTH) height=(HEIGHT) { path.trend d={ "M" (start) "L" (end) } {} }
            @for (point, class, radius) in plain.chain(strong).chain(weak) {
                @let (number, score) = spread.points[point];
                @let name = &version.warriors[spread.members[point]].name;
                circle class=(class) cx=(x(number)) cy=(y(score)) r=(radius) {
                    title { (name) ": " (decimal(number)) ", scores " (percent(score, 0)) }
                }
            }
        }
    }
}

/// Rounds a coordinate to one decimal, to keep the page small.
fn to_tenths(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}
