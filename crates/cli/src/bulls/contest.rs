//! `tiltyard bulls match`.

use clap::{Args, value_parser};
use tiltyard_bulls::recording::Recording;
use tiltyard_bulls::{Batch, Contender, IfNotLoaded, distinct_names};

use super::interrupt::Interrupt;
use super::replay::RecordFlag;
use super::report::Score;
use super::{BatchFlags, Failure, Output, contender, games_bar, output, replay, report};

/// Play two bots against each other
#[derive(Args)]
#[command(after_help = "Examples:
  tiltyard bulls match mine.js LEVEL3 --games 400
  tiltyard bulls match mine.js LEVEL3 --seed 7 --game 12 --log
  tiltyard bulls match \"exec:python3 bot.py\" MASTER --record game.json")]
pub(super) struct Arguments {
    /// RANDOM, LEVEL1, LEVEL2, LEVEL3, MASTER, a .js file, or exec:COMMAND (an ordinary program, with no sandbox)
    #[arg(value_name = "A")]
    first: String,
    /// Its opponent, given in the same way
    #[arg(value_name = "B")]
    second: String,
    /// Games to play [default: 1, or with --until-sure at most 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Stop as soon as one bot is clearly stronger; equal bots are wrongly told apart at most 5% of the time
    #[arg(long, conflicts_with = "game")]
    until_sure: bool,
    /// Play only game N of the seed, counting from 1
    #[arg(long, value_name = "N", requires = "seed", value_parser = value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Print every turn, and what the bots log
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    record: RecordFlag,
    /// Also step through the games in the window
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    flags: BatchFlags,
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let most_games = arguments
        .games
        .unwrap_or(if arguments.until_sure { 1000 } else { 1 });
    let batch = Batch {
        contenders: [contender(&arguments.first)?, contender(&arguments.second)?],
        host: arguments.flags.bots.host(),
        rules: arguments.flags.rules.rules(),
        seed: arguments.flags.bots.seed(),
        games: arguments.game.map_or(1..=most_games, |game| game..=game),
        until_sure: arguments.until_sure,
        threads: arguments.flags.threads(),
        if_not_loaded: IfNotLoaded::Refuse,
    };
    arguments.record.check()?;
    let names = distinct_names(&batch.contenders);
    let players = [names[0].clone(), names[1].clone()];
    let interrupt = Interrupt::listen();
    let cancel = interrupt.0.child();
    let mut games = Vec::new();
    let mut printed = Ok(());
    let bar = games_bar(if arguments.game.is_some() {
        1
    } else {
        most_games.into()
    });
    let mut games_won = [0_u64; 2];
    let outcome = batch.run(&cancel, |played| {
        if let Some(winner) = played.game.winner() {
            games_won[winner] += 1;
            bar.set_message(format!(" ({} - {})", games_won[0], games_won[1]));
        }
        if arguments.log && printed.is_ok() {
            printed = bar.suspend(|| report::transcript(&played, &players, output));
        }
        let keeps = arguments.watch || arguments.record.is_wanted();
        if printed.is_err() && !keeps {
            cancel.cancel();
        }
        if keeps {
            games.push(played);
        }
        bar.inc(1);
    });
    drop(bar);
    let was_stopped = interrupt.finish();
    let tally = match outcome {
        Ok(tally) => tally,
        Err(_) if was_stopped => {
            output::note("Stopped before any game had ended.");
            return Err(Failure::Interrupted);
        }
        Err(stopped) => return printed.and(Err(stopped.diagnostic(&batch.contenders).into())),
    };
    let recording = Recording {
        saved_session: None,
        players,
        seed: batch.seed,
        rules: batch.rules,
        games,
    };
    // Neither a failed save nor a closed pipe should cost the other result.
    let saved = arguments.record.save(&recording);
    let origins = batch.contenders.each_ref().map(Contender::origin);
    let printed = printed.and_then(|()| {
        Score {
            recording: &recording,
            tally: &tally,
            origins,
            is_sequential: arguments.until_sure,
        }
        .print(output)
    });
    saved?;
    printed?;
    if was_stopped {
        output::note(format_args!(
            "Stopped after {} of {most_games} games.",
            tally.games
        ));
        return Err(Failure::Interrupted);
    }
    if arguments.watch {
        replay::watch(recording, output)
    } else {
        Ok(())
    }
}
