//! How well rebalancing does. Roster files given after `--` take the place of the six small ones.

use std::path::{Path, PathBuf};

use serde_json::Value;
use tiltyard::combat::Stats;

use crate::common::{Targets, random_stats, roster_text};
use crate::{PROGRAM, output, plain_annealing, time};

const MARGIN_PROJECT: &str = r#"(format: 1, rules: (damage: "a.offense * 100 / (100 + b.defense)"), goals: (score: Margin))"#;

/// What searches came to.
struct Reached {
    outside: f64,
    /// In percent, on average.
    change: f64,
}

fn json(arguments: &[&str], roster: &Path) -> Value {
    serde_json::from_slice(&output(PROGRAM, arguments, roster)).unwrap()
}

fn search(what: &str, flags: &[&str], rosters: &[PathBuf]) -> Reached {
    let arguments = [&["rebalance", "--json"], flags, &["--roster"]].concat();
    let (seconds, proposals) = time(1, || {
        rosters
            .iter()
            .map(|roster| json(&arguments, roster))
            .collect::<Vec<_>>()
    });
    let sum = |figure: fn(&Value) -> f64| proposals.iter().map(figure).sum::<f64>();
    let reached = Reached {
        outside: sum(|proposal| proposal["outside"].as_array().unwrap().len() as f64),
        change: sum(|proposal| proposal["mean_change"].as_f64().unwrap()) * 100.0
            / rosters.len() as f64,
    };
    println!(
        "       {what}: {} outside at {:.1}%, in {seconds:.0} s",
        reached.outside, reached.change
    );
    reached
}

pub fn run(folder: &Path, targets: &mut Targets) {
    let file = |name: &str, text: &str| {
        std::fs::write(folder.join(name), text).unwrap();
        folder.join(name)
    };
    let seeded = |(count, seed): (usize, u64)| {
        file(
            &format!("seed-{seed}.ron"),
            &roster_text(&random_stats(count, seed)),
        )
    };
    let given = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'));
    let mut small: Vec<PathBuf> = given.map(PathBuf::from).collect();
    if small.is_empty() {
        small.extend([12, 12, 24, 24, 60, 60].into_iter().zip(10..).map(seeded));
    }
    compare_with_plain_annealing(&small, targets);
    let in_tens = search(
        "the same with health in tens",
        &["--step", "health=10"],
        &small,
    );
    targets.check("outside with health in tens", in_tens.outside, ..=0.0);

    let project = file("margin.project", MARGIN_PROJECT);
    let by_margin = ["--project", project.to_str().unwrap()];
    let sixties: Vec<PathBuf> = (20..25).map(|seed| seeded((60, seed))).collect();
    let reached = search("five of 60 by margin", &by_margin, &sixties);
    targets.check("outside of five of 60 by margin", reached.outside, ..=0.0);
    targets.check("their change in percent", reached.change, ..9.0);
    let thousand = [seeded((1_000, 30))];
    let reached = search("1,000 by margin", &by_margin, &thousand);
    targets.check("outside of 1,000 by margin", reached.outside, ..=10.0);
    let reached = search("1,000 by wins", &[], &thousand);
    targets.check("outside of 1,000 by wins", reached.outside, ..25.0);
    targets.check("their change in percent", reached.change, ..31.0);

    let row = |(index, stats): (usize, &Stats)| {
        format!(
            "W{index},{},{},{},G{}\n",
            stats.health(),
            stats.defense(),
            stats.offense(),
            index / 10
        )
    };
    let rows: String = random_stats(10_000, 31)
        .iter()
        .enumerate()
        .map(row)
        .collect();
    let groups = [file(
        "groups.csv",
        &format!("name,health,defense,offense,group\n{rows}"),
    )];
    let reached = search("1,000 groups of 10", &[], &groups);
    targets.check(
        "percent outside of 1,000 groups of 10",
        reached.outside / 100.0,
        ..=6.0,
    );
}

/// Plain annealing gets as many processor seconds as the search used, under the same limits.
fn compare_with_plain_annealing(rosters: &[PathBuf], targets: &mut Targets) {
    let (mut outside, mut change) = ([0; 2], [0.0; 2]);
    for roster in rosters {
        let stat = |warrior: &Value, name: &str| warrior[name].as_u64().unwrap() as u32;
        let listed = json(&["roster", "list", "--json", "--roster"], roster);
        let stats: Vec<_> = listed
            .as_array()
            .unwrap()
            .iter()
            .map(|one| {
                Stats::new(
                    stat(one, "health"),
                    stat(one, "defense"),
                    stat(one, "offense"),
                )
                .unwrap()
            })
            .collect();
        let (seconds, proposal) = time(1, || json(&["rebalance", "--json", "--roster"], roster));
        let ours = (
            proposal["outside"].as_array().unwrap().len(),
            proposal["mean_change"].as_f64().unwrap(),
        );
        let plain = plain_annealing::search(&stats, 2.0 * seconds);
        println!(
            "       {} warriors in {seconds:.1} s: {} outside at {:.1}%; plain annealing {} at {:.1}%",
            stats.len(),
            ours.0,
            ours.1 * 100.0,
            plain.0,
            plain.1 * 100.0
        );
        for (side, result) in [ours, plain].into_iter().enumerate() {
            outside[side] += result.0;
            change[side] += 100.0 * result.1 / rosters.len() as f64;
        }
    }
    targets.check(
        "warriors left outside",
        outside[0] as f64,
        ..=outside[1] as f64,
    );
    if outside[0] == outside[1] {
        targets.check("mean change in percent", change[0], ..=change[1]);
    } else {
        println!(
            "       mean change: {:.1}%; plain annealing {:.1}%",
            change[0], change[1]
        );
    }
}
