//! `tiltyard bulls tournament`.

use clap::{Args, value_parser};
use serde_json::json;
use tiltyard_bulls::tournament::{Results, Tournament};
use tiltyard_util::wording::{counted, grouped, percent};

use super::interrupt::Interrupt;
use super::report::printable;
use super::{BatchFlags, Failure, Output, contender, games_bar, output};

/// Play every bot against every other, and rank them
#[derive(Args)]
#[command(
    after_help = "Example:\n  tiltyard bulls tournament mine.js yours.js LEVEL2 LEVEL3 MASTER --games 200"
)]
pub(super) struct Arguments {
    /// Two or more of: RANDOM, LEVEL1, LEVEL2, LEVEL3, MASTER, a .js file, exec:COMMAND (with no sandbox)
    #[arg(value_name = "BOT", num_args = 2.., required = true)]
    entrants: Vec<String>,
    /// Games for each pair
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    #[command(flatten)]
    flags: BatchFlags,
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let tournament = Tournament {
        contenders: arguments
            .entrants
            .iter()
            .map(|text| contender(text))
            .collect::<Result<_, _>>()?,
        host: arguments.flags.bots.host(),
        rules: arguments.flags.rules.rules(),
        seed: arguments.flags.bots.seed(),
        games: arguments.games,
        threads: arguments.flags.threads(),
    };
    let bar = games_bar(tournament.total_games());
    let interrupt = Interrupt::listen();
    let results = tournament.run(&interrupt.0, || bar.inc(1));
    drop(interrupt);
    drop(bar);
    let Some(results) = results else {
        output::note("Stopped before any game had ended.");
        return Err(Failure::Interrupted);
    };
    for fault in &results.faults {
        output::note(format_args!("warning: {}", printable(fault)));
    }
    if output.wants_json {
        print_json(&tournament, &results, output)?;
    } else {
        print(&tournament, &results, output)?;
    }
    match results.shortfall(&tournament) {
        Some(shortfall) => {
            output::note(shortfall);
            Err(Failure::Interrupted)
        }
        None => Ok(()),
    }
}

fn print_json(
    tournament: &Tournament,
    results: &Results,
    output: &mut Output,
) -> Result<(), Failure> {
    let pairings = results.pairings.iter().map(|pairing| {
        json!({
            "players": pairing.entrants.map(|entrant| &results.names[entrant]),
            "seed": pairing.seed,
            "games": pairing.tally.games,
            "games_won": pairing.tally.games_won,
            "rounds_won": pairing.tally.rounds_won,
            "forfeits": pairing.tally.forfeits,
        })
    });
    output.json(&json!({
        "seed": tournament.seed,
        "rules": tournament.rules,
        "games": tournament.games,
        "ranking": results.ranking,
        "pairings": pairings.collect::<Vec<_>>(),
    }))
}

fn print(tournament: &Tournament, results: &Results, output: &mut Output) -> Result<(), Failure> {
    let games = counted(tournament.games.into(), "game");
    output.line(format_args!(
        "Each row's win rate against each column ({games} a pair; seed {})\n",
        tournament.seed
    ))?;
    let names = results.ranking.iter().map(|standing| standing.name.clone());
    let mut cross = vec![[String::new()].into_iter().chain(names).collect::<Vec<_>>()];
    let mut ranking = vec![
        ["", "Bot", "Win rate", "95% interval", "Won", "Tied", "Lost"]
            .map(String::from)
            .to_vec(),
    ];
    for own in &results.ranking {
        let rates = results
            .ranking
            .iter()
            .map(|other| results.between(own.entrant, other.entrant));
        let cells = rates.map(|rate| rate.map_or("-".to_owned(), |rate| percent(rate.rate, 0)));
        cross.push([own.name.clone()].into_iter().chain(cells).collect());
        let place = [
            own.rank.to_string(),
            own.name.clone(),
            percent(own.win_rate.rate, 1),
            own.win_rate.interval(),
        ];
        ranking.push(
            place
                .into_iter()
                .chain([own.wins, own.ties, own.losses].map(grouped))
                .collect(),
        );
    }
    output.table(&format!("<{}", ">".repeat(results.ranking.len())), &cross)?;
    output.line("")?;
    output.table("><>>>>>", &ranking)?;
    let doubts = results.doubts();
    if doubts.is_empty() {
        return output.line("\nNo two intervals overlap.");
    }
    output.line(format_args!(
        "\n{}\nMore --games would narrow the intervals.",
        doubts.join("\n")
    ))
}
