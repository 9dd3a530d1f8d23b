//! The report's matrix: a table of a few warriors, or a picture of many.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::html::{Page, Text};
use crate::balance::{Cell, Rivals, Verdict, Version};
use crate::wording::{grouped, percent};

const LARGEST_TABLE: usize = 32;
/// Blocks along a side of the picture. Beyond that, each shows one sampled duel.
const MOST_BLOCKS: usize = 250;
const MOST_LABELS: usize = 40;
/// In the picture's units, which are about pixels.
const SIDE: f64 = 720.0;
const GUTTER: f64 = 150.0;

/// `ranking` gives the rows and the columns.
pub(super) fn add(page: &mut Page, version: Version, ranking: &[usize]) {
    let standings = version.standings;
    page.add(
        "<p class=\"legend\">Row against column: <b class=\"W2\">W</b> win <b class=\"L2\">L</b> loss \
         <b class=\"D\">D</b> double knockout <b class=\"T\">T</b> time-out",
    );
    let is_table = ranking.len() <= LARGEST_TABLE;
    if is_table && !standings.counters.is_empty() {
        page.add(" <b class=\"D counter\">&nbsp;</b> counter");
    }
    if standings.goals.ladder.is_some() || !standings.counters.is_empty() {
        page.add(" <b class=\"missed\">&nbsp;</b> should win");
    }
    if is_table && standings.goals.seconds.is_some() {
        page.add(" <b class=\"D off\">&nbsp;</b> too short or long");
    }
    page.add(". Stronger colour is a wider margin.</p>\n");
    if is_table {
        table(page, version, ranking);
    } else {
        picture(page, version, ranking);
    }
}

/// Row by row, with none for a warrior against itself.
fn cells(
    Version {
        warriors,
        standings,
    }: Version,
    ranking: &[usize],
) -> Vec<Vec<Option<Cell>>> {
    let rivals = Rivals::new(
        ranking.iter().map(|&index| &warriors[index]),
        &standings.rules,
    );
    let row = |(place, &own): (usize, &usize)| {
        let bouts = rivals
            .bouts(place, 0..ranking.len())
            .into_iter()
            .zip(ranking);
        bouts
            .map(|(bout, &other)| {
                Some(Cell::new(
                    standings,
                    [own, other],
                    &bout.filter(|_| own != other)?,
                ))
            })
            .collect()
    };
    ranking.iter().enumerate().map(row).collect()
}

/// Its letter, and for a decided duel one of three shades.
fn shade(cell: Cell) -> String {
    let letter = cell.verdict.letter();
    match cell.verdict {
        Verdict::Win | Verdict::Loss => format!("{letter}{}", (cell.margin * 3.0).min(2.0) as u8),
        Verdict::DoubleKnockout | Verdict::TimeOut => letter.to_string(),
    }
}

fn table(page: &mut Page, version: Version, ranking: &[usize]) {
    let name = |index: usize| Text(&version.warriors[index].name);
    page.add("<div class=\"scroll\"><table class=\"matrix\">\n<thead><tr><th>");
    for &index in ranking {
        page.add(format_args!("<th><span>{}</span>", name(index)));
    }
    page.add("</thead>\n");
    for (&own, row) in ranking.iter().zip(cells(version, ranking)) {
        page.add(format_args!("<tr><th>{}", name(own)));
        for (&other, cell) in ranking.iter().zip(row) {
            let Some(cell) = cell else {
                page.add("<td>");
                continue;
            };
            let mut class = shade(cell);
            let marks = [
                (cell.is_counter, " counter"),
                (cell.is_missed_win(), " missed"),
                (cell.is_off_length, " off"),
            ];
            class.extend(
                marks
                    .into_iter()
                    .filter_map(|(is_marked, mark)| is_marked.then_some(mark)),
            );
            let mut tip = format!("a {} in {} s.", cell.verdict.word(), cell.seconds);
            for remark in cell.remarks(version.standings) {
                let _ = write!(tip, " {remark}");
            }
            page.add(format_args!(
                "<td class=\"{class}\" title=\"{} against {}: {tip}\">{}<small>{}</small>",
                name(own),
                name(other),
                cell.verdict.letter(),
                cell.seconds
            ));
        }
        page.add("\n");
    }
    page.add("</table></div>\n");
}

fn picture(page: &mut Page, version: Version, ranking: &[usize]) {
    let stride = ranking.len().div_ceil(MOST_BLOCKS);
    let sample: Vec<usize> = ranking.iter().copied().step_by(stride).collect();
    let block = SIDE / sample.len() as f64;
    let mut paths: BTreeMap<String, String> = BTreeMap::new();
    for (y, row) in cells(version, &sample).into_iter().enumerate() {
        let class = |cell: Cell| {
            if cell.is_missed_win() {
                "missed".to_owned()
            } else {
                shade(cell)
            }
        };
        let classes: Vec<Option<String>> = row.into_iter().map(|cell| cell.map(class)).collect();
        let mut x = 0;
        for run in classes.chunk_by(|one, other| one == other) {
            if let Some(class) = &run[0] {
                let _ = write!(
                    paths.entry(class.clone()).or_default(),
                    "M{x} {y}h{0}v1h-{0}z",
                    run.len()
                );
            }
            x += run.len();
        }
    }
    page.add(format_args!(
        "<svg class=\"picture\" role=\"img\" aria-label=\"Matchup matrix\" viewBox=\"-{GUTTER} -8 {} {}\">\n\
         <g transform=\"scale({block:.4})\" shape-rendering=\"crispEdges\">\n",
        GUTTER + SIDE + 60.0,
        SIDE + 16.0
    ));
    for (class, path) in paths {
        page.add(format_args!("<path class=\"{class}\" d=\"{path}\"/>\n"));
    }
    page.add("</g>\n");
    for (row, &index) in sample
        .iter()
        .enumerate()
        .step_by(sample.len().div_ceil(MOST_LABELS))
    {
        let y = (row as f64 + 0.5) * block + 4.0;
        page.add(format_args!(
            "<text x=\"-8\" y=\"{y:.1}\" text-anchor=\"end\">{}</text><text x=\"{}\" y=\"{y:.1}\">{}</text>\n",
            Text(&version.warriors[index].name),
            SIDE + 8.0,
            version.standings.score(index).map_or(String::new(), |score| percent(score, 0))
        ));
    }
    page.add("</svg>\n");
    let mut note = "The columns are in the order of the rows.".to_owned();
    if stride > 1 {
        note += &format!(
            " It shows one warrior in {stride}, of {}.",
            grouped(ranking.len() as u64)
        );
    }
    page.element("p", "muted", note);
}
