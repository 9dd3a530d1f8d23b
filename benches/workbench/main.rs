//! The windowless targets: `cargo bench --no-default-features --bench workbench`.
//!
//! It needs `awk` and GNU `time`. Roster files given after `--` take the place of the seeded ones
//! in the comparison of rebalancing.

#[path = "../common/mod.rs"]
mod common;
mod heroes;
mod plain_annealing;
mod reading;
mod rebalancing;
mod rules;
mod saving;

use std::path::Path;
use std::process::Command;

use common::{Targets, random_stats, roster_text, siege_text, time};
use tiltyard::measure;

const PROGRAM: &str = env!("CARGO_BIN_EXE_tiltyard");

fn output(program: &str, arguments: &[&str], file: &Path) -> Vec<u8> {
    let output = Command::new(program)
        .args(arguments)
        .arg(file)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}

/// The median seconds, and the peak megabytes, of the program on a file.
fn cost(runs: usize, arguments: &[&str], file: &Path) -> (f64, f64) {
    let peak = file.with_extension("peak");
    let arguments = [
        &["-f", "%M", "-o", peak.to_str().unwrap(), PROGRAM],
        arguments,
    ]
    .concat();
    let (seconds, _) = time(runs, || output("time", &arguments, file));
    (
        seconds,
        std::fs::read_to_string(peak)
            .unwrap()
            .trim()
            .parse::<f64>()
            .unwrap()
            / 1024.0,
    )
}

fn main() -> std::process::ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: String| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let mut targets = Targets::default();

    let siege = file("siege.txt", siege_text(100_000));
    let one_liner =
        "NR==1{k=$2;next}{for(i=1;i<=NF;i++)s+=int(($i+k-1)/k)}END{printf \"%.0f\\n\",s}";
    let ((ours, total), (awk, awk_total)) = (
        time(31, || output(PROGRAM, &["siege"], &siege)),
        time(31, || output("awk", &[one_liner], &siege)),
    );
    assert_eq!(total, awk_total);
    targets.check(
        &format!(
            "siege of 100,000 over awk ({:.1} ms, {:.1} ms)",
            ours * 1e3,
            awk * 1e3
        ),
        ours / awk,
        ..=1.0,
    );

    reading::compare_with_serde(folder.path(), &mut targets);
    reading::check_growth(folder.path(), &mut targets);
    reading::check_own_fields(folder.path(), &mut targets);

    let stats = random_stats(10_000, 2);
    let pairs = |count: usize| (count * (count - 1) / 2) as f64;
    let one_thread = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    let (scalar, expected) = time(5, || measure::scalar_points(&stats));
    let (kernel, points) = time(15, || one_thread.install(|| measure::kernel_points(&stats)));
    assert_eq!(points, expected);
    let [scalar, kernel] = [scalar, kernel].map(|seconds| seconds / pairs(stats.len()));
    targets.check(
        &format!(
            "kernel's speed over the closed form's, one thread ({:.2} ns, {:.2} ns a duel)",
            kernel * 1e9,
            scalar * 1e9
        ),
        scalar / kernel,
        15.0..,
    );
    let league = measure::League::new(&stats[..1000], None);
    let (ranking, _) = time(101, || league.ranking());
    targets.check(
        &format!("ranking 1,000 over a 60 Hz frame ({:.2} ms)", ranking * 1e3),
        ranking * 60.0,
        ..0.1,
    );
    let ((whole, megabytes), all_pairs) = (
        cost(
            5,
            &["balance", "--json", "--roster"],
            &file("large.ron", roster_text(&random_stats(100_000, 1))),
        ),
        scalar * pairs(100_000),
    );
    targets.check(
        &format!("balance --json on 100,000 over the closed form's pairs ({whole:.2} s, {all_pairs:.1} s)"),
        whole / all_pairs,
        ..=0.1,
    );
    targets.check("its megabytes", megabytes, ..300.0);

    heroes::compare_with_ranking(folder.path(), &mut targets);
    rules::compare_with_default(&one_thread, &mut targets);

    rebalancing::run(folder.path(), &mut targets);
    saving::check_memory(folder.path(), &mut targets);
    targets.finish()
}
