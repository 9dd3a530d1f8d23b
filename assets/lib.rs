//! The rosters, sieges and bots that are built into the program. `tiltyard init` writes them out.

/// Pairs each path with that file's text.
macro_rules! built_in {
    ($($path:literal,)*) => {
        &[$(($path, include_str!($path))),*]
    };
}

/// Each file's path below `assets`, and its text, in order of path.
pub const FILES: &[(&str, &str)] = built_in![
    "bots/example.py",
    "bots/starter.js",
    "examples/cinderdeep/floors/floor-1.ron",
    "examples/cinderdeep/floors/floor-2.ron",
    "examples/cinderdeep/floors/floor-3.ron",
    "examples/cinderdeep/heroes.csv",
    "examples/cinderdeep/monsters.ron",
    "examples/cinderdeep/tiltyard.ron",
    "examples/marches/tiltyard.ron",
    "examples/marches/units.ron",
    "sieges/gatehouse.ron",
    "sieges/goblin-warren.ron",
    "sieges/lich-tower.ron",
    "sieges/wild-road.ron",
    "sieges/worlds-end.ron",
    "warriors/1-knights.ron",
    "warriors/2-wilds.ron",
    "warriors/3-champions.ron",
];

/// The commented bot that `bulls new` writes and the editor opens on.
pub const STARTER_BOT: &str = include_str!("bots/starter.js");
