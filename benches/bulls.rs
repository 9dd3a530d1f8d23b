//! Bulls-and-cows speed, as ratios within one run.
//!
//! `cargo bench --no-default-features --bench bulls -- [BOT.js]`, by default with the starter bot.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use tiltyard::measure::bulls::{master_answer_time, match_time, script_time};

const SCRIPT_GAMES: u32 = 40;
const BUILT_IN_GAMES: u32 = 4000;
/// Each figure is the best of this many, taken in turn, to see past other work on the machine.
const TRIES: usize = 5;

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let program = Path::new(env!("CARGO_BIN_EXE_tiltyard"));
    let bot = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with("--"))
        .unwrap_or_else(|| concat!(env!("CARGO_MANIFEST_DIR"), "/assets/bots/starter.js").into());
    let source = std::fs::read_to_string(&bot)?;

    let [mut alone, mut hosted, mut built_in] = [Duration::MAX; 3];
    for _ in 0..TRIES {
        alone = alone.min(script_time(&source, SCRIPT_GAMES)? / SCRIPT_GAMES);
        hosted = hosted.min(match_time(program, [&bot, "LEVEL2"], SCRIPT_GAMES)? / SCRIPT_GAMES);
        built_in = built_in
            .min(match_time(program, ["LEVEL2", "LEVEL3"], BUILT_IN_GAMES)? / BUILT_IN_GAMES);
    }
    let overhead = hosted.div_duration_f64(alone) - 1.0;
    let met = overhead <= 0.5;
    println!(
        "A game of the bot: {alone:.1?} in QuickJS, {hosted:.1?} as a whole match in a child process"
    );
    println!(
        "  the host adds {:.0}% (at most 50%: {})",
        overhead * 100.0,
        verdict(met)
    );
    println!(
        "LEVEL2 against LEVEL3: {:.0} games a second on one thread",
        built_in.as_secs_f64().recip()
    );

    let answer = master_answer_time(20)?;
    let quick = answer <= Duration::from_millis(2);
    println!(
        "MASTER: {answer:.2?} an answer (at most 2 ms: {})",
        verdict(quick)
    );
    Ok(if met && quick {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
