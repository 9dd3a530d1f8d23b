//! `tiltyard breakpoints`.

use clap::Args;
use serde_json::json;
use tiltyard_balance::Breakpoints;
use tiltyard_combat::Stat;

use crate::duel::Pair;
use crate::output::{Failure, Output};

/// Find the lowest value of each stat at which A beats B
#[derive(Args)]
#[command(after_help = "Example:\n  tiltyard breakpoints Rynos Unka-Tarkal")]
pub(super) struct Arguments {
    #[command(flatten)]
    pair: Pair,
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let matchup = arguments.pair.resolve()?;
    let breakpoints = matchup.work_out(Breakpoints::new)?;
    let [warrior, opponent] = matchup.warriors;
    if output.wants_json {
        let [health, defense, offense] = Stat::ALL.map(|stat| breakpoints.get(stat));
        return output.json(&json!({ "already_wins": breakpoints.already_wins, "health": health, "defense": defense, "offense": offense }));
    }
    output.line(if breakpoints.already_wins {
        format!(
            "{} already beats {}, and still would with any one of:",
            warrior.name, opponent.name
        )
    } else if warrior.name == opponent.name {
        format!(
            "{} would beat an unchanged copy of itself with any one of:",
            warrior.name
        )
    } else {
        format!(
            "{} would beat {} with any one of:",
            warrior.name, opponent.name
        )
    })?;
    Stat::ALL
        .into_iter()
        .try_for_each(|stat| match breakpoints.get(stat) {
            Some(value) => {
                output.line(format_args!("  {stat:<7} {} → {value}", warrior.stat(stat)))
            }
            None => output.line(format_args!("  {stat:<7} no value in range is enough")),
        })
}
