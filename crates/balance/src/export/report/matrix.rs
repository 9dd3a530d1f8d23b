//! The report's matrix: a table of a few warriors, or a picture of many.

use std::collections::BTreeMap;
use std::fmt::Write;

use maud::{Markup, html};
use tiltyard_util::wording::{grouped, percent};

use crate::{Cell, Rivals, Verdict, Version};

const LARGEST_TABLE: usize = 32;
/// The maximum number of blocks along a side of the picture. Larger rosters are sampled.
const MOST_BLOCKS: usize = 250;
const MOST_LABELS: usize = 40;
/// The side length of the picture in SVG units, which are roughly pixels.
const SIDE: f64 = 720.0;
const GUTTER: f64 = 150.0;
const TALLEST_ROW: f64 = 24.0;

/// The roster indices of the rows and of the columns.
type Axes<'a> = [&'a [usize]; 2];

pub(super) fn matrix(version: Version, axes: Axes) -> Markup {
    let standings = version.standings;
    let is_table = axes.iter().all(|axis| axis.len() <= LARGEST_TABLE);
    let has_counters = !standings.counters.is_empty();
    html! {
        p.legend {
            "Row against column: "
            @if standings.has_chance {
                "the chance to win, in percent. " b.W2 { "\u{a0}" } " mostly wins " b.L2 { "\u{a0}" } " mostly loses"
            } @else {
                b.W2 { "W" } " win " b.L2 { "L" } " loss " b.D { "D" } " double knockout " b.T { "T" } " time-out"
            }
            @if is_table && has_counters {
                " " b.D.counter { "\u{a0}" } " counter"
            }
            @if standings.goals.ladder.is_some() || has_counters {
                " " b.missed { "\u{a0}" } " should win"
            }
            @if is_table && standings.goals.seconds.is_some() {
                " " b.D.off { "\u{a0}" } " too short or long"
            }
            ". Stronger colour is a wider margin."
        }
        @if is_table { (table(version, axes)) } @else { (picture(version, axes)) }
    }
}

/// The cells, row by row. A warrior's cell against itself is `None`.
fn cells(
    Version {
        warriors,
        standings,
    }: Version,
    [rows, columns]: Axes,
) -> Vec<Vec<Option<Cell>>> {
    let rivals = Rivals::new(
        columns.iter().chain(rows).map(|&index| &warriors[index]),
        &standings.rules,
    );
    let row = |(place, &own): (usize, &usize)| {
        let odds = rivals
            .odds(columns.len() + place, 0..columns.len())
            .into_iter()
            .zip(columns);
        odds.map(|(odds, &other)| {
            Some(Cell::new(
                standings,
                [own, other],
                &(if own == other { None } else { odds })?,
            ))
        })
        .collect()
    };
    rows.iter().enumerate().map(row).collect()
}

/// The cell's CSS class: the verdict's letter, plus a shade from 0 to 2 for a win or a loss.
fn shade(cell: Cell) -> String {
    let letter = cell.verdict.letter();
    match cell.verdict {
        Verdict::Win | Verdict::Loss => format!("{letter}{}", (cell.margin * 3.0).min(2.0) as u8),
        Verdict::DoubleKnockout | Verdict::TimeOut => letter.to_string(),
        Verdict::TossUp => Verdict::DoubleKnockout.letter().to_string(),
    }
}

fn table(version: Version, [rows, columns]: Axes) -> Markup {
    let name = |index: usize| &version.warriors[index].name;
    let tip = |own: usize, other: usize, cell: Cell| {
        let mut tip = format!("{} against {}: {}.", name(own), name(other), cell.phrase());
        for remark in cell.remarks(version.standings) {
            let _ = write!(tip, " {remark}");
        }
        tip
    };
    html! {
        div.scroll {
            table.matrix {
                thead { tr { th {} @for &index in columns { th { span { (name(index)) } } } } }
                @for (&own, row) in rows.iter().zip(cells(version, [rows, columns])) {
                    tr {
                        th { (name(own)) }
                        @for (&other, cell) in columns.iter().zip(row) {
                            @if let Some(cell) = cell {
                                td .(shade(cell))
                                    .counter[cell.is_counter]
                                    .missed[cell.is_missed_win()]
                                    .off[cell.is_off_length]
                                    title=(tip(own, other, cell))
                                { (cell.mark()) small { (cell.seconds) }
                                }
                            } @else {
                                td {}
                            }
                        }
                    }
                }
            }
        }
    }
}

fn picture(version: Version, axes: Axes) -> Markup {
    let [sample, columns] = axes.map(|axis| -> Vec<usize> {
        axis.iter()
            .copied()
            .step_by(axis.len().div_ceil(MOST_BLOCKS))
            .collect()
    });
    let block = (SIDE / sample.len() as f64).min(TALLEST_ROW);
    let block_width = SIDE / columns.len() as f64;
    let longest = axes[0].len().max(axes[1].len());
    let stride = longest.div_ceil(MOST_BLOCKS);
    let mut paths: BTreeMap<String, String> = BTreeMap::new();
    for (y, row) in cells(version, [&sample, &columns]).into_iter().enumerate() {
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
    let view_box = format!(
        "-{GUTTER} -8 {} {}",
        GUTTER + SIDE + 60.0,
        (block * sample.len() as f64).round() + 16.0
    );
    let labelled_rows = sample
        .iter()
        .enumerate()
        .step_by(sample.len().div_ceil(MOST_LABELS));
    html! {
        svg.picture role="img" aria-label="Matchup matrix" viewBox=(view_box) {
            g transform=(format!("scale({block_width:.4} {block:.4})")) shape-rendering="crispEdges" {
                @for (class, outline) in paths { path class=(class) d=(outline) {} }
            }
            @for (row, &index) in labelled_rows {
                @let y = format!("{:.1}", (row as f64 + 0.5) * block + 4.0);
                text x="-8" y=(y) text-anchor="end" { (version.warriors[index].name) }
                @if let Some(score) = version.standings.score(index) {
                    text x=(SIDE + 8.0) y=(y) { (percent(score, 0)) }
                }
            }
        }
        p.muted {
            @if axes[0] == axes[1] { "The columns are in the order of the rows." } @else { "The monsters are in order of score." }
            @if stride > 1 {
                " It shows one warrior in " (stride) ", of " (grouped(longest as u64)) "."
            }
        }
    }
}
