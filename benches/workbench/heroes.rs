//! Every warrior against the largest siege.

use std::path::Path;

use crate::common::{Targets, random_stats, roster_text, siege_text};
use crate::{PROGRAM, output, time};

pub fn compare_with_ranking(folder: &Path, targets: &mut Targets) {
    let file = |name: &str, text: String| {
        std::fs::write(folder.join(name), text).unwrap();
        folder.join(name)
    };
    let heroes = file("heroes.ron", roster_text(&random_stats(1_000, 3)));
    let ranked = file("ranked.ron", roster_text(&random_stats(30_000, 4)));
    // Nobody falls or runs out of time, so every hero meets every monster.
    let healths: String = (0..100_000)
        .map(|place| format!("{} ", 1 + place * 7_919 % 20_000))
        .collect();
    let sieges = [
        ("random", siege_text(100_000)),
        ("endless", format!("100000 7 {healths}")),
    ];
    let (ranking, _) = time(7, || {
        output(PROGRAM, &["balance", "--json", "--roster"], &ranked)
    });
    for (name, text) in sieges {
        let siege = file(name, text);
        let arguments = [
            "siege",
            siege.to_str().unwrap(),
            "--heroes",
            "--json",
            "--roster",
        ];
        let (seconds, _) = time(7, || output(PROGRAM, &arguments, &heroes));
        let what = format!(
            "1,000 heroes on the {name} siege of 100,000 over ranking 30,000 ({seconds:.3} s, {ranking:.3} s)"
        );
        targets.check(&what, seconds / ranking, ..=1.0);
    }
}
