//! The flags that override a project's goals.

use clap::Args;
use tiltyard_combat::{Goals, Ladder, Percent, Score, Seconds};
use tiltyard_files::Diagnostic;
use tiltyard_roster::Roster;

#[derive(Args)]
#[command(next_help_heading = "Goals, in place of the project's")]
pub(super) struct GoalFlags {
    /// wins, or margin to count the health that is left [default: wins]
    #[arg(long, value_name = "SCORE", value_parser = score)]
    score: Option<Score>,
    /// Points either side of 50%, or of the heroes' mean, that a warrior without a target may score [default: 10]
    #[arg(long, value_name = "POINTS", value_parser = percentage)]
    band: Option<Percent>,
    /// The percentage of a group's pairs that may draw [default: 25]
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    max_draws: Option<Percent>,
    /// How long a group's decided fights should take, such as 5-20
    #[arg(long, value_name = "LOW-HIGH", value_parser = seconds)]
    seconds: Option<Seconds>,
    /// Each warrior should defeat all for which this is lower, such as level
    #[arg(long, value_name = "FORMULA")]
    ladder: Option<String>,
    /// The percentage of pairs that may miss the seconds or the ladder [default: 0]
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    slack: Option<Percent>,
}

impl GoalFlags {
    pub fn goals(&self, roster: &Roster) -> Result<Goals, Diagnostic> {
        let project = roster.rules_and_goals().goals;
        let ladder = self.ladder.as_deref().map(Ladder::by_formula).transpose();
        let ladder = ladder
            .map_err(|error| roster.rule_problem(&error))?
            .or(project.ladder);
        if let Some(Ladder::Formula(rule)) = &ladder
            && let Some(doubt) = rule.doubt(&roster.warriors)
        {
            super::output::warn(&roster.rule_problem(&doubt).into());
        }
        Ok(Goals {
            score: self.score.unwrap_or(project.score),
            band: self.band.unwrap_or(project.band),
            max_draws: self.max_draws.unwrap_or(project.max_draws),
            seconds: self.seconds.or(project.seconds),
            ladder,
            slack: self.slack.unwrap_or(project.slack),
            steps: project.steps,
            field_steps: project.field_steps,
        })
    }
}

fn score(text: &str) -> Result<Score, &'static str> {
    Score::named(text).ok_or("use wins or margin")
}

fn percentage(text: &str) -> Result<Percent, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .and_then(Percent::new)
        .ok_or("use a number from 0 to 100")
}

fn seconds(text: &str) -> Result<Seconds, &'static str> {
    let parse = |(shortest, longest): (&str, &str)| {
        Seconds::new(shortest.trim().parse().ok()?, longest.trim().parse().ok()?)
    };
    let seconds = text.split_once(['-', ',']).and_then(parse);
    seconds.ok_or("write the shortest and the longest, up to 10000, such as 5-20")
}
