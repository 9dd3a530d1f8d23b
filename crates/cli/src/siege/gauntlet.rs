//! What `tiltyard siege` prints when the monsters strike back.

use std::ops::RangeInclusive;

use serde_json::{Value, json};
use tiltyard_balance::export::gauntlet as words;
use tiltyard_balance::siege::{HeroResult, Survival, Trial};
use tiltyard_combat::{RuleError, Rules, Stat, StatValue, Warrior};
use tiltyard_files::Diagnostic;
use tiltyard_roster::Roster;
use tiltyard_util::progress::Progress;
use tiltyard_util::wording::{listed, percent};

use super::Question;
use super::answers::{count_as_json, or_never};
use crate::output;
use crate::output::{Failure, Output};
use crate::progress_bar::with_progress_bar;
use crate::roster_choice::checked_rules;

pub(super) struct Gauntlet<'a> {
    question: &'a Question<'a>,
    roster: &'a Roster,
    rules: Rules,
}

impl<'a> Gauntlet<'a> {
    pub fn new(question: &'a Question, roster: &'a Roster) -> Result<Self, Diagnostic> {
        Ok(Self {
            question,
            roster,
            rules: checked_rules(roster)?,
        })
    }

    fn party(&self) -> Result<&[Warrior], Diagnostic> {
        let party = &self.question.casting.party;
        if party.is_empty() {
            return Err(self.question.refusal(
                "a gauntlet needs a hero, with a health and a defense",
                "name a warrior with --hero, or with `hero: \"…\"` in the file",
            ));
        }
        Ok(party)
    }

    fn trial(&self) -> Trial<'_> {
        Trial::new(&self.question.casting.line, &self.rules)
    }

    fn play<T>(
        &self,
        work: impl FnOnce(Trial, &Progress) -> Result<Option<T>, RuleError>,
    ) -> Result<T, Diagnostic> {
        let played = with_progress_bar("Playing runs", |progress| work(self.trial(), progress));
        Ok(played
            .map_err(|error| self.roster.rule_problem(&error))?
            .expect("nothing cancels the runs"))
    }

    pub fn survival(&self) -> Result<Survival, Diagnostic> {
        let party = self.party()?;
        self.play(|trial, progress| trial.survival(party, self.question.sampling, progress))
    }

    pub fn print(&self, survival: &Survival, output: &mut Output) -> Result<(), Failure> {
        let party = self.party()?;
        let least = match party {
            [hero] if !survival.has_chance => {
                Some(self.trial().least_stats(hero, &Progress::default()))
            }
            _ => None,
        };
        if output.wants_json {
            let mut answer = with_survival(count_as_json(self.question)?, survival);
            let by_stat = |least| {
                Stat::ALL
                    .into_iter()
                    .zip(least)
                    .map(|(stat, value)| (stat.name(), json!(value)))
                    .collect::<Value>()
            };
            answer["least"] = least.map(by_stat).into();
            return output.json(&answer);
        }
        let line = &self.question.casting.line;
        let run = survival.median.result;
        let story = format!(
            "{}. {}",
            words::headline(party, &run, line),
            words::detail(party, &run, line)
        );
        if survival.has_chance {
            output.line(words::chances(party, survival))?;
            if party.len() > 1 {
                output.line(words::losses(survival))?;
            }
            return output.line(format_args!("A typical run: {story}"));
        }
        output.line(story)?;
        match least {
            Some(least) if !run.survives() => output.line(ways_through(least)),
            _ => Ok(()),
        }
    }

    /// Fails unless the siege's goal is met.
    pub fn check(&self, survival: &Survival) -> Result<(), Diagnostic> {
        let goal = self.question.outline.gauntlet.survival;
        if survival.meets(goal) {
            output::note("The check passed.");
            return Ok(());
        }
        let wanted = goal.map_or("with no `survival` goal all must".to_owned(), |goal| {
            format!("the goal is {goal}")
        });
        let cause = format!(
            "{} of runs get through, and {wanted}",
            percent(survival.chance(), 1)
        );
        Err(Diagnostic::new("the check failed", cause, ""))
    }

    pub fn print_levels(
        &self,
        levels: RangeInclusive<u32>,
        output: &mut Output,
    ) -> Result<(), Failure> {
        let party = self.party()?;
        if !party.iter().any(|hero| hero.has_levels(&self.rules)) {
            output::note(
                "warning: no stat or rule reads the heroes' `level`, so every level goes alike",
            );
        }
        let results = self.play(|trial, progress| {
            trial.by_level(party, levels, self.question.sampling, progress)
        })?;
        if output.wants_json {
            let levels: Vec<Value> = results
                .iter()
                .map(|(level, survival)| json!({ "level": level, "survival": survival.chance() }))
                .collect();
            let mut answer = count_as_json(self.question)?;
            answer["levels"] = levels.into();
            return output.json(&answer);
        }
        let mut rows = vec![vec!["Level".to_owned(), "Gets through".to_owned()]];
        rows.extend(
            results
                .iter()
                .map(|(level, survival)| vec![level.to_string(), percent(survival.chance(), 1)]),
        );
        output.table(">>", &rows)
    }

    /// Prints how each hero does alone. In a roster with no heroes, that is every warrior.
    pub fn print_heroes(&self, output: &mut Output) -> Result<(), Failure> {
        let warriors = &self.roster.warriors;
        let has_heroes = warriors.iter().any(|warrior| warrior.is_hero);
        let heroes = warriors
            .iter()
            .filter(|warrior| warrior.is_hero || !has_heroes);
        let heroes: Vec<Warrior> = heroes
            .map(|hero| self.question.outline.at_level(hero))
            .collect();
        let results = self.play(|trial, progress| {
            Ok(trial.hero_results(&heroes, self.question.sampling, progress))
        })?;
        let mut entries = Vec::new();
        let mut rows = vec![
            ["Hero", "Attacks", "Wasted", "Gauntlet"]
                .map(str::to_owned)
                .to_vec(),
        ];
        for (hero, HeroResult { count, survival }) in heroes.iter().zip(results) {
            let survival = survival.map_err(|error| self.roster.rule_problem(&error))?;
            let (total, wasted) = count.unzip();
            if output.wants_json {
                entries.push(with_survival(
                    json!({ "name": hero.name.as_str(), "total": total, "wasted": wasted }),
                    &survival,
                ));
            } else {
                rows.push(vec![
                    hero.name.to_string(),
                    or_never(total),
                    wasted.unwrap_or_default().to_string(),
                    words::reach(&survival),
                ]);
            }
        }
        if output.wants_json {
            return output.json(&json!({ "heroes": entries }));
        }
        output.table("<>><", &rows)
    }
}

/// Adds the runs' results to a JSON answer.
fn with_survival(mut answer: Value, survival: &Survival) -> Value {
    let [low, high] = survival.interval();
    answer["survival"] = json!(survival.chance());
    answer["low"] = json!(low);
    answer["high"] = json!(high);
    answer["nobody_falls"] = json!(survival.nobody_falls());
    answer["runs"] = json!(survival.runs);
    answer["survived"] = json!(survival.chance() > 0.5);
    let median = survival.median.result;
    answer["defeated"] = json!(median.defeated);
    answer["health_left"] = json!(median.health_left);
    answer["seconds"] = json!(median.seconds);
    answer
}

fn ways_through(least: [Option<StatValue>; 3]) -> String {
    let ways: Vec<String> = Stat::ALL
        .into_iter()
        .zip(least)
        .filter_map(|(stat, least)| Some(format!("{stat} {}", least?)))
        .collect();
    if ways.is_empty() {
        return "No one stat would get it through.".to_owned();
    }
    format!(
        "Each of these would get it through: {}.",
        listed(&ways, usize::MAX)
    )
}
