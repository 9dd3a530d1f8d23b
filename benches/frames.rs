//! A frame's work must not grow with the siege or the roster: `cargo bench --profile dev --bench frames`.

mod common;

use std::time::Instant;

use common::{Targets, median, random_stats, roster_text, siege_text};
use tiltyard::measure::game::Frames;

/// The median milliseconds a frame of each. They take turns, so that a busy machine slows both.
fn compare(mut games: [Frames; 2], run_frame: impl Fn(&mut Frames, u32) -> usize) -> [f64; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for frame in 0..500 {
        for (game, times) in games.iter_mut().zip(&mut times) {
            let started = Instant::now();
            let meshes = run_frame(game, frame);
            if frame >= 30 {
                assert!(meshes > 0);
                times.push(started.elapsed().as_secs_f64() * 1e3);
            }
        }
    }
    times.map(median)
}

fn main() -> std::process::ExitCode {
    let mut targets = Targets::default();
    let [small, large] = compare(
        [100, 100_000].map(|monsters| Frames::of_siege(&siege_text(monsters))),
        |game, _| game.next(0.0),
    );
    targets.check(
        &format!("siege frame, 100,000 monsters over 100 ({large:.2} ms, {small:.2} ms)"),
        large / small,
        ..=1.25,
    );

    let [small, large] = compare(
        [100, 100_000].map(|monsters| Frames::of_siege(&siege_text(monsters))),
        |game, frame| {
            game.set_monster_health(100 + frame);
            game.next(0.0)
        },
    );
    targets.check(&format!("siege frame while a row is edited, 100,000 monsters over 100 ({large:.2} ms, {small:.2} ms)"), large / small, ..=1.25);

    let folder = tempfile::tempdir().unwrap();
    let rosters = [1_000, 100_000].map(|count| {
        let path = folder.path().join(format!("{count}.ron"));
        std::fs::write(&path, roster_text(&random_stats(count, 1))).unwrap();
        path
    });
    for (scene, in_balance) in [("duel", false), ("balance", true)] {
        let [small, large] = compare(
            rosters
                .each_ref()
                .map(|path| Frames::of_roster(path, in_balance)),
            |game, _| game.next(40.0),
        );
        targets.check(
            &format!(
                "{scene} frame while the list scrolls, 100,000 warriors over 1,000 ({large:.2} ms, {small:.2} ms)"
            ),
            large / small,
            ..=1.5,
        );
    }
    let ruled = tempfile::tempdir().unwrap();
    let copy = ruled.path().join("1000.ron");
    std::fs::copy(&rosters[0], &copy).unwrap();
    let project = r#"(format: 1, rules: (damage: "a.offense * 100 / (100 + b.defense)"))"#;
    std::fs::write(ruled.path().join("tiltyard.ron"), project).unwrap();
    let [default, formula] = compare(
        [&rosters[0], &copy].map(|path| Frames::of_roster(path, true)),
        |game, frame| {
            game.set_offense(25 + frame % 40);
            game.next(0.0)
        },
    );
    targets.check(
        &format!("balance frame while a slider moves, 1,000 warriors under percent armour over the default rule ({formula:.2} ms, {default:.2} ms)"),
        formula / default,
        ..=2.0,
    );
    targets.finish()
}
