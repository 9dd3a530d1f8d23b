//! The targets for dice: `cargo bench --no-default-features --bench chance`.

mod by_hand;
#[path = "../common/mod.rs"]
#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod common;

use std::path::Path;
use std::process::Command;

use by_hand::Unit;
use common::{Targets, time};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use tiltyard_balance::Standings;
use tiltyard_combat::{Goals, Stat};
use tiltyard_roster::{Request, Roster};

const D20: &str = "let r = 1d20; r == 20 ? a.offense + roll(a.offense) : r > 1 && r + a.to_hit >= b.defense ? a.offense : miss";
const RUNS: u32 = 1_000_000;

fn random_units(count: usize, seed: u64) -> Vec<Unit> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut roll = |range| random.random_range(range);
    let unit = |_| Unit {
        health: roll(20..=90),
        armour: roll(10..=18),
        to_hit: roll(2..=9),
        dice: roll(1..=3),
        sides: 2 * roll(2..=6),
        bonus: roll(0..=5),
    };
    (0..count).map(unit).collect()
}

/// Writes a project in which these units fight by the d20 rule.
fn write_game(folder: &Path, units: &[Unit], more_rules: &str) {
    let row = |(index, unit): (usize, &Unit)| {
        let Unit {
            health,
            armour,
            to_hit,
            dice,
            sides,
            bonus,
        } = unit;
        format!("U{index},{health},{armour},{dice}d{sides}+{bonus},{to_hit}\n")
    };
    let rows: String = units.iter().enumerate().map(row).collect();
    std::fs::write(
        folder.join("units.csv"),
        format!("name,health,defense,offense,to_hit\n{rows}"),
    )
    .unwrap();
    let project =
        format!("(format: 1, roster: \"units.csv\", rules: (damage: {D20:?}, {more_rules}))");
    std::fs::write(folder.join("tiltyard.ron"), project).unwrap();
}

/// The median seconds that a command takes, and its JSON.
fn run(folder: &Path, runs: usize, line: &str) -> (f64, Value) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
    command
        .current_dir(folder)
        .args(line.split(' '))
        .arg("--json");
    let (seconds, output) = time(runs, || command.output().unwrap());
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    (seconds, serde_json::from_slice(&output.stdout).unwrap())
}

fn balance(folder: &Path, targets: &mut Targets) {
    let units = random_units(1_000, 1);
    write_game(folder, &units, "");
    let (plain, scores) = time(1, || by_hand::scores(&units));
    let (ours, answer) = run(folder, 5, "balance");
    for (warrior, score) in answer["warriors"].as_array().unwrap().iter().zip(scores) {
        assert!((warrior["score"].as_f64().unwrap() - score).abs() < 1e-6);
    }
    targets.check(&format!("a plain convolution for each pair of 1,000 over all of balance ({plain:.1} s, {ours:.2} s)"), plain / ours, 15.0..);
}

fn slider(folder: &Path, targets: &mut Targets) {
    write_game(folder, &random_units(100, 2), "");
    let mut roster = Roster::load(&Request::for_path(Some(&folder.join("units.csv")))).unwrap();
    let rules = roster.rules();
    for stat in Stat::ALL {
        let (seconds, _) = time(21, || {
            let own = &mut roster.warriors[0];
            own.stats = own.stats.with(stat, own.stats.get(stat) + 1.into());
            Standings::new(&roster.warriors, &rules, &Goals::default()).unwrap()
        });
        targets.check(
            &format!(
                "ranking 100 as one's {stat} moves, over a 60 Hz frame ({:.1} ms)",
                seconds * 1e3
            ),
            seconds * 60.0,
            ..1.0,
        );
    }
}

fn rebalance(folder: &Path, targets: &mut Targets) {
    write_game(folder, &random_units(200, 3), "");
    let (seconds, answer) = run(folder, 1, "rebalance");
    let outside = answer["outside"].as_array().unwrap().len();
    targets.check(
        &format!("rebalancing 200 over a minute ({seconds:.0} s, {outside} left outside)"),
        seconds / 60.0,
        ..1.0,
    );
}

fn large_healths(folder: &Path, targets: &mut Targets) {
    let enlarged = |unit: Unit| Unit {
        health: 900_000 + 1_000 * unit.health,
        sides: 100 * unit.sides,
        bonus: 2_000,
        ..unit
    };
    let units: Vec<Unit> = random_units(20, 4).into_iter().map(enlarged).collect();
    write_game(folder, &units, "");
    let (seconds, _) = run(folder, 3, "duel U0 U1");
    targets.check(
        "seconds for a duel of healths near 1,000,000",
        seconds,
        ..1.0,
    );
    let (seconds, _) = run(folder, 1, "balance");
    targets.check("seconds for all of balance on 20 of them", seconds, ..30.0);
}

fn party(folder: &Path, targets: &mut Targets) {
    let mut units = random_units(11, 5);
    for monster in &mut units[4..] {
        monster.health /= 2;
    }
    write_game(
        folder,
        &units,
        "initiative: \"1d20\", targeting: (party: Weakest, monsters: Random)",
    );
    let row = |index: usize| format!("(name: \"U{index}\", wave: \"{}\")", index / 8);
    let rows: Vec<String> = (4..units.len()).map(row).collect();
    let siege = format!(
        "(party: [\"U0\", \"U1\", \"U2\", \"U3\"], together: true, rest: 25, monsters: [{}])",
        rows.join(", ")
    );
    std::fs::write(folder.join("siege.ron"), siege).unwrap();
    let (plain, expected) = time(3, || {
        by_hand::survival(&units[..4], &[&units[4..8], &units[8..]], RUNS)
    });
    let (ours, answer) = run(
        folder,
        3,
        &format!("siege siege.ron --gauntlet --runs {RUNS}"),
    );
    let survival = answer["survival"].as_f64().unwrap();
    assert!(
        (survival - expected).abs() < 0.003,
        "{survival} against {expected}"
    );
    targets.check(
        &format!("a million runs over a loop written by hand ({ours:.2} s, {plain:.2} s)"),
        ours / plain,
        ..=1.5,
    );
}

fn main() -> std::process::ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let mut targets = Targets::default();
    for measure in [balance, slider, party, large_healths, rebalance] {
        measure(folder.path(), &mut targets);
    }
    targets.finish()
}
