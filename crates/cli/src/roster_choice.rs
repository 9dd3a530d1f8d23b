//! The flags that choose a roster and how to read it, and the fixes suggested when reading fails.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use tiltyard_balance::Standings;
use tiltyard_combat::{Goals, RuleKind, Rules, Stat, Warrior};
use tiltyard_files::{CodePage, Diagnostic, Report};
use tiltyard_roster::siege::Encounter;
use tiltyard_roster::{Field, Mapping, Reading, Request, Roster, Settled, project};
use tiltyard_util::system;

use crate::output;
use crate::output::Failure;
use crate::progress_bar::with_progress_bar;

/// Which roster a command works on.
#[derive(Args)]
pub(super) struct RosterChoice {
    /// A roster file or folder [default: the project's, else assets/warriors, else the built-in one]
    #[arg(long, value_name = "R")]
    pub roster: Option<PathBuf>,
    #[arg(from_global)]
    project: Option<PathBuf>,
    /// The encoding of text that is not UTF-8, such as windows-1251, gbk or shift_jis
    #[arg(long, value_name = "NAME", value_parser = code_page)]
    encoding: Option<CodePage>,
}

impl RosterChoice {
    pub fn request(&self) -> Request {
        let mut request = Request::for_path(self.roster.as_deref());
        request.project = self.project.clone().or(request.project);
        request.mapping.encoding = self.encoding;
        request
    }

    pub fn load(&self) -> Result<Roster, Failure> {
        accept(Reading::of(self.request().gather()?), advise_project)
    }

    /// Loads the roster and its checked combat rules, for commands that run fights.
    pub fn load_with_rules(&self) -> Result<(Roster, Rules), Failure> {
        let roster = self.load()?;
        let rules = checked_rules(&roster)?;
        Ok((roster, rules))
    }
}

/// Returns the roster's rules after checking that their fields exist. Prints warnings about what they may miss.
pub(super) fn checked_rules(roster: &Roster) -> Result<Rules, Diagnostic> {
    let rules = roster.rules();
    rules
        .check_names(&roster.warriors)
        .map_err(|error| roster.rule_problem(&error))?;
    for doubt in RuleKind::ALL
        .into_iter()
        .filter_map(|kind| rules.rule(kind).doubt(&roster.warriors))
    {
        output::warn(&roster.rule_problem(&doubt).into());
    }
    if let Some(ignored) = roster.ignored_speed() {
        output::warn(&ignored.into());
    }
    if let Some(project) = roster.inputs.borrowed_project() {
        output::note(format_args!(
            "Using the rules and goals in {}, which is the project of {}.",
            project.path().display(),
            project.roster_path().unwrap_or_default().display()
        ));
    }
    Ok(rules)
}

/// Works out the standings and the sieges of `warriors`, which are those of `roster` or an edited copy of them.
pub(super) fn rank(
    roster: &Roster,
    warriors: &[Warrior],
    rules: &Rules,
    goals: &Goals,
    sieges: &[Encounter],
) -> Result<Standings, Diagnostic> {
    let standings = with_progress_bar("Ranking", |progress| {
        match Standings::unless_cancelled(warriors, rules, goals, progress)? {
            Some(standings) => standings.with_sieges(warriors, sieges, progress),
            None => Ok(None),
        }
    });
    let standings = standings.map_err(|error| roster.rule_problem(&error))?;
    Ok(standings.expect("nothing cancels the ranking"))
}

/// Fails if there are any `doubts`, so that nobody acts on a result that may not match the real game.
pub(super) fn refuse_doubts(doubts: Report, consequence: &str) -> Result<(), Diagnostic> {
    if doubts.is_empty() {
        return Ok(());
    }
    output::note(doubts.render("error: "));
    Err(Diagnostic::new(
        "",
        format!("{consequence}, since the answer may be wrong until that is settled"),
        "",
    ))
}

/// How to read a game's own file.
#[derive(Args)]
pub(super) struct MappingFlags {
    /// Take a field from this path, column or formula; name=Name+Form joins two, #3 is the third column, list=PATH picks the list or sheet, and heroes=PATH another as the heroes
    #[arg(long, visible_alias = "column", value_name = "FIELD=FORMULA", value_parser = field_choice)]
    field: Vec<(Chosen, String)>,
    /// From cells such as 0/2, take part N
    #[arg(long, value_name = "STAT=N", value_parser = part)]
    part: Vec<(Stat, usize)>,
    /// What to do with repeated names
    #[arg(long, value_name = "HOW")]
    duplicates: Option<Duplicates>,
    /// Leave out, and list, entries that lack a name or a usable stat
    #[arg(long)]
    skip_incomplete: bool,
    /// The encoding of text that is not UTF-8, such as windows-1251, gbk or shift_jis
    #[arg(long, value_name = "NAME", value_parser = code_page)]
    encoding: Option<CodePage>,
}

#[derive(Clone, Copy)]
enum Chosen {
    List,
    Heroes,
    Field(Field),
}

#[derive(Clone, Copy, ValueEnum)]
enum Duplicates {
    /// Scout, Scout 2, Scout 3
    Number,
}

impl MappingFlags {
    pub fn mapping(&self) -> Mapping {
        let mut mapping = Mapping {
            parts: self.part.iter().copied().collect(),
            number_duplicates: self.duplicates.is_some(),
            skip_incomplete: self.skip_incomplete,
            encoding: self.encoding,
            ..Mapping::default()
        };
        for (chosen, source) in &self.field {
            match chosen {
                Chosen::List if mapping.list.is_some() => mapping.more_lists.push(source.clone()),
                Chosen::List => mapping.list = Some(source.clone()),
                Chosen::Heroes => mapping.heroes = Some(source.clone()),
                Chosen::Field(field) => {
                    mapping.fields.insert(*field, source.clone());
                }
            }
        }
        mapping
    }
}

fn field_choice(text: &str) -> Result<(Chosen, String), &'static str> {
    let parsed = text.split_once('=').and_then(|(name, source)| {
        let chosen = match name.trim() {
            "list" => Chosen::List,
            "heroes" => Chosen::Heroes,
            name => Chosen::Field(Field::named(name)?),
        };
        Some((chosen, source.to_owned()))
    });
    parsed.ok_or("write FIELD=FORMULA, where FIELD is list, heroes, name, health, defense, offense, color, group, target, locked, beats or look")
}

fn part(text: &str) -> Result<(Stat, usize), &'static str> {
    let parsed = text
        .split_once('=')
        .and_then(|(stat, part)| Some((Field::stat_named(stat)?, part.parse().ok()?)));
    parsed
        .filter(|&(_, part)| part > 0)
        .ok_or("write STAT=N, such as defense=1, where 1 is the first part")
}

fn code_page(text: &str) -> Result<CodePage, String> {
    CodePage::named(text).map_err(|fault| fault.help)
}

/// A suggested field mapping that fixes errors in reading a roster.
pub(super) struct Settlement {
    pub mapping: Mapping,
    /// The phrase that introduces the suggestion, and says how much of the problem it fixes.
    pub lead: &'static str,
}

/// Prints warnings and returns the roster. If a mapping could fix its errors, `advise` formats that suggestion.
pub(super) fn accept(
    reading: Reading,
    advise: impl FnOnce(&Roster, Settlement) -> String,
) -> Result<Roster, Failure> {
    output::warn(&reading.roster.warnings);
    if reading.errors.is_empty() || !reading.roster.survey.needs_choices() {
        return Ok(reading.into_result()?);
    }
    let Settled {
        mapping,
        reading: settled,
        questions,
        problems,
    } = reading.settled();
    let lead = match (settled.errors.is_empty(), questions.is_empty()) {
        (true, true) => "this settles it all",
        (true, false) => "if the likeliest answers are right, this settles it all",
        (false, _) => "once the other faults are fixed, this settles the rest",
    };
    // The first reading's own report also counts the errors that it has no room for.
    let is_all_known = problems.diagnostics().len() == reading.errors.diagnostics().len();
    output::note(
        if is_all_known {
            &reading.errors
        } else {
            &problems
        }
        .render("error: "),
    );
    Err(Diagnostic::new(
        "",
        advise(&reading.roster, Settlement { mapping, lead }),
        "",
    )
    .into())
}

/// Says how to save the suggested mapping: in the existing project file, or with `tiltyard adopt`.
pub(super) fn advise_project(roster: &Roster, Settlement { mapping, lead }: Settlement) -> String {
    match roster.inputs.own_project() {
        Some(project) => format!(
            "the roster was not read; written into {}, {lead}:\n\n    fields: {},\n",
            project.path().display(),
            project::fields_line(&mapping)
        ),
        None => {
            let words = [
                vec![roster.origin().to_string()],
                mapping.arguments("--field"),
            ]
            .concat();
            format!(
                "the roster was not read; {lead}:\n\n    {}\n",
                command_line("adopt", &words)
            )
        }
    }
}

/// Formats a `tiltyard` command line, quoted for the user's shell.
pub(super) fn command_line(command: &str, words: &[String]) -> String {
    let words: Vec<String> = words
        .iter()
        .map(|word| system::words::quoted(word))
        .collect();
    format!("tiltyard {command} {}", words.join(" "))
}
