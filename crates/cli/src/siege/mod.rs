//! `tiltyard siege`.

mod answers;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use tiltyard_combat::ATTACK_POWER;
use tiltyard_files::{Diagnostic, Source, assets, whole_number};
use tiltyard_roster::Roster;
use tiltyard_roster::siege::{Casting, Outline, SiegeDraft, SiegeFile, bare_siege};

use crate::launch::{Launch, Show, SiegeShow};
use crate::output;
use crate::output::{Failure, Output};
use crate::roster_choice::{RosterChoice, checked_rules};

/// Count the attacks that a hero needs for a line of monsters, or see who gets through it
#[derive(Args)]
#[command(after_help = "Examples:
  tiltyard siege gatehouse --each
  echo 3 25 30 30 200 | tiltyard siege --power 40
  tiltyard siege wild-road --hero Reaver --gauntlet
  tiltyard siege cave.ron --scale-to 60 --write")]
pub(super) struct Arguments {
    /// A RON siege, a text file of `N K` and N healths, or the name of one in assets/sieges [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    roster: RosterChoice,
    /// Use this attack power in place of the file's or the hero's
    #[arg(
        long,
        value_name = "K",
        allow_negative_numbers = true,
        conflicts_with = "heroes"
    )]
    power: Option<String>,
    /// Use this warrior, and its offense, in place of the file's hero and attack power
    #[arg(long, value_name = "NAME", conflicts_with = "heroes")]
    hero: Option<String>,
    /// Print each monster's attacks, one a line, in place of the total
    #[arg(long, group = "question")]
    each: bool,
    /// Print each wave's attacks in place of the total
    #[arg(long, group = "question")]
    waves: bool,
    /// Let the monsters strike back, and say whether the hero gets through
    #[arg(long, group = "question")]
    gauntlet: bool,
    /// Give the attacks and the gauntlet for every warrior of the roster
    #[arg(long, group = "question")]
    heroes: bool,
    /// Scale the file's own healths, so that the siege takes this many attacks
    #[arg(long, value_name = "N", group = "question", value_parser = clap::value_parser!(u64).range(1..))]
    scale_to: Option<u64>,
    /// Save the scaled healths into the file
    #[arg(long, requires = "scale_to")]
    write: bool,
    /// Also play the siege in the window
    #[arg(long, conflicts_with_all = ["heroes", "scale_to"])]
    watch: bool,
}

impl Arguments {
    fn asks_only_for_total(&self) -> bool {
        let flags = [
            self.each,
            self.waves,
            self.gauntlet,
            self.heroes,
            self.watch,
        ];
        !flags.contains(&true)
            && self.power.is_none()
            && self.hero.is_none()
            && self.scale_to.is_none()
    }
}

/// A siege with the command-line overrides applied.
struct Question<'a> {
    file: &'a SiegeFile,
    outline: Outline,
    casting: Casting,
}

impl Question<'_> {
    /// The attack power, which is 0 for a hero with no offense. Fails if neither a power nor a hero is given.
    fn power(&self) -> Result<u32, Diagnostic> {
        self.casting.power.ok_or_else(|| {
            let help = "add `attack_power: …` or `hero: \"…\"`, or give --power or --hero";
            self.file
                .source
                .diagnostic(0, "the field `attack_power` is missing", help)
        })
    }
}

pub(super) fn run(arguments: &Arguments, output: &mut Output) -> Result<(), Failure> {
    let power = arguments
        .power
        .as_ref()
        .map(|text| whole_number(text, ATTACK_POWER))
        .transpose();
    let power = power.map_err(|fault| Diagnostic::of("--power", fault))?;
    let source = read(arguments.file.as_deref())?;
    if arguments.asks_only_for_total()
        && !output.wants_json
        && let Some(siege) = bare_siege(&source)
    {
        return output.line(siege.total_attacks());
    }
    let file = Arc::new(SiegeFile::parse(source)?);
    if arguments.gauntlet || arguments.heroes {
        file.check_gauntlet(&file.outline)?;
    }
    output::warn(&file.warnings);
    let mut outline = file.outline.clone();
    if power.is_some() || arguments.hero.is_some() {
        outline.power = power;
    }
    let needs_roster = outline.needs_roster()
        || arguments.hero.is_some()
        || arguments.gauntlet
        || arguments.heroes;
    let roster = needs_roster.then(|| arguments.roster.load()).transpose()?;
    if let Some((name, roster)) = arguments.hero.as_ref().zip(roster.as_ref()) {
        outline.hero = Some(roster.warriors[roster.find(name)?].name.clone());
    }
    let warriors = roster.as_ref().map(|roster| roster.warriors.clone());
    let casting = outline.cast(&Arc::new(warriors.unwrap_or_default()));
    let needs_hero = arguments.gauntlet || (outline.power.is_none() && !arguments.heroes);
    casting.unknown_names(&file, needs_hero).into_result()?;
    let question = Question {
        file: &file,
        outline,
        casting,
    };
    answer(arguments, &question, roster.as_ref(), output)?;
    if arguments.watch {
        output.flush()?;
        let show = SiegeShow {
            is_on_disk: file.source.path.is_file(),
            power: question.outline.power,
            hero: question.outline.hero,
            is_gauntlet: arguments.gauntlet,
            file,
        };
        output.window(Launch {
            roster: arguments.roster.request(),
            show: Show::Siege(show),
        })?;
    }
    Ok(())
}

fn answer(
    arguments: &Arguments,
    question: &Question,
    roster: Option<&Roster>,
    output: &mut Output,
) -> Result<(), Failure> {
    match (roster, arguments.scale_to) {
        (Some(roster), _) if arguments.gauntlet => {
            answers::gauntlet(question, roster, &checked_rules(roster)?, output)
        }
        (Some(roster), _) if arguments.heroes => {
            answers::heroes(question, roster, &checked_rules(roster)?, output)
        }
        (_, Some(wanted)) => {
            let scaling = answers::scaling(question, wanted)?;
            if arguments.write {
                write(question.file, &scaling.healths)?;
            }
            answers::scaled(question, &scaling, arguments.write, output)
        }
        _ if output.wants_json => output.json(&answers::count_as_json(question)?),
        _ if arguments.each => answers::each(question, output),
        _ if arguments.waves => answers::waves(question, output),
        _ => answers::total(question, output),
    }
}

fn write(file: &SiegeFile, healths: &[(usize, u32)]) -> Result<(), Failure> {
    let path = &file.source.path;
    if !path.is_file() {
        let help = "name a file on disk; `tiltyard init` writes the built-in sieges there";
        return Err(Diagnostic::new(
            path.display(),
            "this siege is in no file, so it cannot be saved",
            help,
        )
        .into());
    }
    let mut draft = SiegeDraft::new(Arc::new(file.clone()));
    draft.edit(|outline| outline.set_healths(healths));
    if draft.is_unsaved() {
        let edited = draft.edited()()?;
        tiltyard_files::write(
            path,
            &edited.source.bytes(),
            file.source.expect_unchanged()?,
        )?;
        output::note(format_args!("Saved in {}.", path.display()));
    }
    Ok(())
}

fn read(path: Option<&Path>) -> Result<Source, Diagnostic> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        if io::stdin().is_terminal() {
            output::note(
                "Type `N K` and N healths, then end the input (Ctrl+D, or Ctrl+Z on Windows).",
            );
        }
        return Source::read_from(Path::new("standard input"), io::stdin());
    };
    assets::read(path, "sieges", &["ron", "txt"])
}
