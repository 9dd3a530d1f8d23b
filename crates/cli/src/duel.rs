//! `tiltyard duel`.

use clap::Args;
use serde_json::json;
use tiltyard_balance::export::odds;
use tiltyard_combat::{Fight, Outcome, RuleError, Rules, Setup, Side, Warrior, result_line};
use tiltyard_roster::Roster;

use crate::launch::{Launch, Show};
use crate::output;
use crate::output::{Failure, Output};
use crate::roster_choice::{RosterChoice, checked_rules};

/// Say who falls first and in which second, or give the odds where there is chance
#[derive(Args)]
#[command(after_help = "Examples:
  tiltyard duel Rynos Unka-Tarkal
  tiltyard duel \"Sir Brave 100 20 30\" \"Ogre 1000 7 50\" --json")]
pub(super) struct Arguments {
    #[command(flatten)]
    pair: Pair,
    /// Play one fight with these rolls, and print its result in place of the odds
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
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
    /// The opponent, given in the same way
    #[arg(value_name = "B")]
    second: String,
    #[command(flatten)]
    roster: RosterChoice,
}

/// Two warriors, and the rules that they fight by.
pub(super) struct Matchup {
    pub warriors: [Warrior; 2],
    rules: Rules,
    roster: Roster,
}

impl Matchup {
    /// Runs `work` on the two warriors. A rule error becomes a diagnostic that points at the rule.
    pub fn work_out<T>(
        &self,
        work: impl FnOnce(&Warrior, &Warrior, &Rules) -> Result<T, RuleError>,
    ) -> Result<T, Failure> {
        let [first, second] = &self.warriors;
        work(first, second, &self.rules).map_err(|error| self.roster.rule_problem(&error).into())
    }
}

impl Pair {
    pub fn resolve(&self) -> Result<Matchup, Failure> {
        let are_in_full = [&self.first, &self.second]
            .iter()
            .all(|text| text.parse::<Warrior>().is_ok());
        let roster = if are_in_full && self.roster.roster.is_none() {
            self.roster_if_sound()?
        } else {
            self.roster.load()?
        };
        let rules = checked_rules(&roster)?;
        let warriors = [
            resolve(&roster, &self.first)?,
            resolve(&roster, &self.second)?,
        ];
        warriors[0].check_opponent(&warriors[1])?;
        Ok(Matchup {
            warriors,
            rules,
            roster,
        })
    }

    /// Loads the roster for its rules, when both warriors are given in full. Errors in the roster are only warnings.
    fn roster_if_sound(&self) -> Result<Roster, Failure> {
        let request = self.roster.request();
        request.find_project()?;
        Ok(match Roster::load(&request) {
            Ok(roster) => {
                output::warn(&roster.warnings);
                roster
            }
            Err(report) => {
                output::warn(&report);
                Roster::unread(request)
            }
        })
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
        // One number may be part of a name, as in `Scout 2`.
        (Err(mut unknown), Err(_))
            if text
                .split_whitespace()
                .skip(1)
                .filter(|word| word.parse::<f64>().is_ok())
                .count()
                < 2 =>
        {
            unknown.help +=
                "\n        or write a warrior in full, as \"Name Health Defense Offense\"";
            Err(unknown.into())
        }
        (_, Err(malformed)) => Err(malformed.into()),
    }
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let matchup = arguments.pair.resolve()?;
    let setup = matchup.work_out(|first, second, rules| Setup::duel(rules, first, second))?;
    let odds = matchup.work_out(|first, second, rules| rules.odds(first, second))?;
    let (outcome, seconds) = match arguments.seed {
        Some(seed) => {
            let mut fight = Fight::new(&setup, seed);
            (fight.finish(), fight.second())
        }
        None => (odds.likeliest(), odds.seconds),
    };
    let warriors = matchup.warriors;
    let names = warriors.each_ref().map(|warrior| &warrior.name);
    if output.wants_json {
        let (outcome, defeated) = match outcome {
            Outcome::Defeat(side) => ("defeat", Some(names[side].as_str())),
            Outcome::DoubleKnockout => ("double_knockout", None),
            Outcome::TimeOut => ("time_out", None),
        };
        let odds = json!({
            "first": odds.wins[Side::First],
            "second": odds.wins[Side::Second],
            "double_knockout": odds.double_knockout,
            "time_out": odds.time_out,
        });
        output.json(
            &json!({ "outcome": outcome, "defeated": defeated, "seconds": seconds, "odds": odds }),
        )?;
    } else if setup.has_chance() && arguments.seed.is_none() {
        output.line(odds::summary(names, &odds))?;
    } else {
        output.line(result_line(names, outcome, seconds))?;
    }
    if arguments.watch {
        output.window(Launch {
            roster: arguments.pair.roster.request(),
            show: Show::Duel {
                warriors: Box::new(warriors),
                seed: arguments.seed.unwrap_or(0),
            },
        })?;
    }
    Ok(())
}
