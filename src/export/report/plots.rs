//! The report's plots of score against each number.

use super::html::{Page, Text};
use crate::balance::{Spread, Version};
use crate::combat::{Band, FieldKey};
use crate::wording::{decimal, percent};

const MOST_PLOTS: usize = 9;
/// Past this many, the dots are an even sample, with the outliers.
const MOST_DOTS: usize = 1_000;
const WIDTH: f64 = 280.0;
const HEIGHT: f64 = 170.0;

pub(super) fn add(page: &mut Page, version: Version, members: &[usize], keys: &[FieldKey]) {
    page.add("<div class=\"cards\">\n");
    // The stats come last, and are never left out.
    for key in &keys[keys.len().saturating_sub(MOST_PLOTS)..] {
        let spread = Spread::new(version.warriors, version.standings, members, key);
        if spread.trend.is_some() {
            page.add("<figure>");
            page.element("h3", "", format_args!("Score by {key}"));
            plot(page, version, &spread);
            page.element("figcaption", "muted", spread.summary(version.warriors));
            page.add("</figure>\n");
        }
    }
    page.add("</div>\n");
}

fn plot(page: &mut Page, version: Version, spread: &Spread) {
    let Some(trend) = &spread.trend else {
        return;
    };
    let x = |number: f64| f64::from(spread.across(number)) * WIDTH;
    let y = |score: f64| (1.0 - score) * HEIGHT;
    let band = Band::around_half(version.standings.goals.band);
    let top = y(band.high.get() / 100.0);
    page.add(format_args!(
        "<svg viewBox=\"-38 -8 {} {}\">\n<rect class=\"band\" y=\"{top:.1}\" width=\"{WIDTH}\" height=\"{:.1}\"/>\n",
        WIDTH + 46.0,
        HEIGHT + 30.0,
        y(band.low.get() / 100.0) - top
    ));
    for score in [0.0, 0.5, 1.0] {
        page.add(format_args!(
            "<path class=\"grid\" d=\"M0 {0}h{WIDTH}\"/><text x=\"-6\" y=\"{0}\" dy=\"4\" text-anchor=\"end\">{1}</text>\n",
            y(score),
            percent(score, 0)
        ));
    }
    for number in spread.ticks() {
        page.add(format_args!(
            "<text x=\"{:.1}\" y=\"{}\" text-anchor=\"middle\">{}</text>\n",
            x(number),
            HEIGHT + 17.0,
            decimal(number)
        ));
    }
    // An svg of its own, which clips it.
    page.add(format_args!(
        "<svg width=\"{WIDTH}\" height=\"{HEIGHT}\"><path class=\"trend\" d=\"M{:.1} {:.1}L{:.1} {:.1}\"/></svg>\n",
        x(spread.least),
        y(trend.at(spread.least)),
        x(spread.most),
        y(trend.at(spread.most))
    ));
    let count = spread.points.len();
    let radius = if count > 40 { 1.6 } else { 3.5 };
    let plain = (0..count)
        .step_by(count.div_ceil(MOST_DOTS))
        .map(|point| (point, "dot", radius));
    let strong = trend.strong.iter().map(|&point| (point, "W2", 4.0));
    let weak = trend.weak.iter().map(|&point| (point, "L2", 4.0));
    for (point, class, radius) in plain.chain(strong).chain(weak) {
        let (number, score) = spread.points[point];
        page.add(format_args!(
            "<circle class=\"{class}\" cx=\"{:.1}\" cy=\"{:.1}\" r=\"{radius}\"><title>{}: {}, scores {}</title></circle>\n",
            x(number),
            y(score),
            Text(&version.warriors[spread.members[point]].name),
            decimal(number),
            percent(score, 0)
        ));
    }
    page.add("</svg>\n");
}
