//! `tiltyard duel`.

use clap::Args;
use serde_json::json;

use super::output::{self, Failure, Output};
use super::roster_choice::RosterChoice;
use crate::cli::window;
use crate::combat::{Outcome, Warrior, result_line};
use crate::files::roster::Roster;
use crate::launch::{Launch, Show};

/// Say who falls first, and in which second
#[derive(Args)]
#[command(after_help = "Examples:
  tiltyard duel Rynos Unka-Tarkal
  tiltyard duel \"Sir Brave 100 20 30\" \"Ogre 1000 7 50\" --json")]
pub(super) struct Arguments {
    #[command(flatten)]
    pair: Pair,
    /// Also play the duel in the window
    #[arg(long)]
    watch: bool,
}

/// Two warriors, each by name or in full.
#[derive(Args)]
pub(super) struct Pair {
    /// A name from the roster, or "Name Health Defense Offense"
    #[arg(value_name = "A")]
    first: String,
    /// The opponent, likewise
    #[arg(value_name = "B")]
    second: String,
    #[command(flatten)]
    roster: RosterChoice,
}

impl Pair {
    pub fn resolve(&self) -> Result<[Warrior; 2], Failure> {
        let warriors = match (self.first.parse(), self.second.parse()) {
            // Two warriors in full need no roster, so one that was not asked for may be broken.
            (Ok(first), Ok(second)) if self.roster.roster.is_none() => {
                match Roster::load(&self.roster.request()) {
                    Ok(roster) => {
                        output::warn(&roster.warnings);
                        self.resolve_in(&roster)?
                    }
                    Err(report) => {
                        output::warn(&report);
                        [first, second]
                    }
                }
            }
            _ => self.resolve_in(&self.roster.load()?)?,
        };
        warriors[0].duel(&warriors[1])?;
        Ok(warriors)
    }

    fn resolve_in(&self, roster: &Roster) -> Result<[Warrior; 2], Failure> {
        Ok([
            resolve(roster, &self.first)?,
            resolve(roster, &self.second)?,
        ])
    }
}

fn resolve(roster: &Roster, text: &str) -> Result<Warrior, Failure> {
    match (
        roster.find(text).map(|index| &roster.warriors[index]),
        text.parse::<Warrior>(),
    ) {
        (Ok(named), parsed) if parsed.is_err() || named.name.as_str() == text.trim() => {
            Ok(named.clone())
        }
        (_, Ok(parsed)) => {
            if let Some(ambiguity) = parsed.name.ambiguity() {
                output::note(format_args!("warning: {ambiguity}"));
            }
            Ok(parsed)
        }
        (Err(mut unknown), Err(_))
            if text
                .split_whitespace()
                .skip(1)
                .all(|word| word.parse::<f64>().is_err()) =>
        {
            unknown.cure +=
                "\n        or write a warrior in full, as \"Name Health Defense Offense\"";
            Err(unknown.into())
        }
        (_, Err(malformed)) => Err(malformed.into()),
    }
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let warriors = arguments.pair.resolve()?;
    let duel = warriors[0].duel(&warriors[1])?;
    let names = warriors.each_ref().map(|warrior| &warrior.name);
    if output.wants_json {
        let (outcome, defeated) = match duel.outcome() {
            Outcome::Defeat(side) => ("defeat", Some(names[side].as_str())),
            Outcome::DoubleKnockout => ("double_knockout", None),
            Outcome::TimeOut => ("time_out", None),
        };
        output.json(
            &json!({ "outcome": outcome, "defeated": defeated, "seconds": duel.seconds() }),
        )?;
    } else {
        output.line(result_line(names, duel.outcome(), duel.seconds()))?;
    }
    if arguments.watch {
        output.flush()?;
        window::open(Launch {
            roster: arguments.pair.roster.request(),
            show: Show::Duel(Box::new(warriors)),
        })?;
    }
    Ok(())
}
