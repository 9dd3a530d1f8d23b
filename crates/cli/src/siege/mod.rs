//! `tiltyard siege`.

mod answers;
mod gauntlet;

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use tiltyard_balance::siege::{MOST_RUNS, Sampling};
use tiltyard_combat::{ATTACK_POWER, LARGEST_PARTY, LEVELS};
use tiltyard_files::{Diagnostic, Source, assets, whole_number};
use tiltyard_roster::siege::{Casting, Outline, SiegeDraft, SiegeFile, bare_siege};

use self::gauntlet::Gauntlet;
use crate::launch::{Launch, Show, SiegeShow};
use crate::output;
use crate::output::{Failure, Output};
use crate::roster_choice::RosterChoice;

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
    /// Use this warrior, and its offense, in place of the file's heroes and attack power; repeat it for a party
    #[arg(long, value_name = "NAME", conflicts_with = "heroes")]
    hero: Vec<String>,
    /// The heroes' level, in place of the siege's, the project's or their own
    #[arg(long, value_name = "N", value_parser = level, conflicts_with = "levels")]
    level: Option<u32>,
    /// Print each monster's attacks, one a line, in place of the total
    #[arg(long, group = "question")]
    each: bool,
    /// Print each wave's attacks in place of the total
    #[arg(long, group = "question")]
    waves: bool,
    /// Let the monsters strike back, and say whether, or how often, the heroes get through
    #[arg(long, conflicts_with_all = ["each", "waves", "heroes", "scale_to"])]
    gauntlet: bool,
    /// The same, and exit 1 if the siege's `survival` goal is missed; with no goal, every run must get through
    #[arg(long, group = "question")]
    check: bool,
    /// Say how often the heroes get through at each of these levels, such as 1-20
    #[arg(long, value_name = "LOW-HIGH", value_parser = levels, group = "question")]
    levels: Option<RangeInclusive<u32>>,
    /// Give the attacks and the gauntlet for each hero alone, or for every warrior if the project has no heroes
    #[arg(long, group = "question")]
    heroes: bool,
    /// Where there is chance, play this many runs of the gauntlet [default: 40000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_RUNS)))]
    runs: Option<u32>,
    /// Another seed gives other runs
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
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

fn level(text: &str) -> Result<u32, String> {
    whole_number(text, LEVELS).map_err(|fault| fault.help)
}

fn levels(text: &str) -> Result<RangeInclusive<u32>, String> {
    const MOST_LEVELS: u32 = 200;
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let (low, high) = (level(low)?, level(high)?);
    if low > high || high - low >= MOST_LEVELS {
        return Err(format!(
            "write the lowest and then the highest of at most {MOST_LEVELS} levels, such as 1-20"
        ));
    }
    Ok(low..=high)
}

impl Arguments {
    /// Whether the siege's own heroes fight the gauntlet.
    fn fights_party(&self) -> bool {
        self.gauntlet || self.check || self.levels.is_some()
    }

    fn strikes_back(&self) -> bool {
        self.fights_party() || self.heroes
    }

    fn asks_only_for_total(&self) -> bool {
        let has_override = self.power.is_some() || !self.hero.is_empty();
        let has_question =
            self.each || self.waves || self.strikes_back() || self.scale_to.is_some();
        !has_override && !has_question && !self.watch
    }
}

/// A siege with the command-line overrides applied.
struct Question<'a> {
    file: &'a SiegeFile,
    outline: Outline,
    casting: Casting,
    sampling: Sampling,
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
    if arguments.strikes_back() {
        file.check_gauntlet(&file.outline)?;
    }
    output::warn(&file.warnings);
    let mut outline = file.outline.clone();
    if power.is_some() || !arguments.hero.is_empty() {
        outline.power = power;
    }
    outline.gauntlet.level = arguments.level.or(outline.gauntlet.level);
    let needs_roster =
        outline.needs_roster() || !arguments.hero.is_empty() || arguments.strikes_back();
    let roster = needs_roster.then(|| arguments.roster.load()).transpose()?;
    if let Some(roster) = &roster
        && !arguments.hero.is_empty()
    {
        if arguments.hero.len() > LARGEST_PARTY {
            let cause = format!("this party has {} heroes", arguments.hero.len());
            return Err(
                Diagnostic::new("--hero", cause, format!("name at most {LARGEST_PARTY}")).into(),
            );
        }
        let named = |name: &String| Ok(roster.warriors[roster.find(name)?].name.clone());
        outline.party = arguments
            .hero
            .iter()
            .map(named)
            .collect::<Result<_, Diagnostic>>()?;
    }
    let warriors = roster.as_ref().map(|roster| roster.warriors.clone());
    let casting = outline.cast(&Arc::new(warriors.unwrap_or_default()));
    let needs_hero = arguments.fights_party() || (outline.power.is_none() && !arguments.heroes);
    casting.unknown_names(&file, needs_hero).into_result()?;
    let question = Question {
        file: &file,
        outline,
        casting,
        sampling: Sampling::new(arguments.runs, arguments.seed),
    };
    let mut seed = 0;
    match &roster {
        Some(roster) if arguments.strikes_back() => {
            seed = fight(arguments, &Gauntlet::new(&question, roster)?, output)?
        }
        _ => count(arguments, &question, output)?,
    }
    if arguments.watch {
        output.flush()?;
        let show = SiegeShow {
            is_on_disk: file.source.path.is_file(),
            power: question.outline.power,
            party: question.outline.party,
            level: question.outline.gauntlet.level,
            is_gauntlet: arguments.fights_party(),
            seed,
            file,
        };
        output.window(Launch {
            roster: arguments.roster.request(),
            show: Show::Siege(show),
        })?;
    }
    Ok(())
}

/// Answers a question about the gauntlet. Returns the seed of the run to watch.
fn fight(arguments: &Arguments, gauntlet: &Gauntlet, output: &mut Output) -> Result<u64, Failure> {
    if arguments.heroes {
        return gauntlet.print_heroes(output).map(|()| 0);
    }
    if let Some(levels) = &arguments.levels {
        return gauntlet.print_levels(levels.clone(), output).map(|()| 0);
    }
    let survival = gauntlet.survival()?;
    let printed = gauntlet.print(&survival, output);
    // A closed pipe must not turn a failed check into a pass.
    if arguments.check {
        gauntlet.check(&survival)?;
    }
    printed.map(|()| survival.median.seed)
}

fn count(arguments: &Arguments, question: &Question, output: &mut Output) -> Result<(), Failure> {
    match arguments.scale_to {
        Some(wanted) => {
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
