//! Who can be entered in a match: a built-in opponent, a script or a program.

use std::path::{Path, PathBuf};

use tiltyard_files::{Diagnostic, Source, assets, quoted};
use tiltyard_util::system::words;
use tiltyard_util::wording::{listed, near_miss};

use crate::bots::{Bot, BotKind, Host};
use crate::{Cancel, Cause, Failure, Level, Player, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contender {
    BuiltIn(Level),
    Script(Source),
    /// A program and its arguments.
    Program(Vec<String>),
}

/// The commented bot that `bulls new` writes and the editor opens on.
pub fn starter_bot() -> &'static str {
    tiltyard_assets::STARTER_BOT
}

impl Contender {
    /// Parses a built-in opponent's name (ignoring case), `exec:COMMAND`, or the path of a script.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        if let Some(level) = Level::named(text) {
            return Ok(Self::BuiltIn(level));
        }
        if let Some(command) = text.strip_prefix("exec:") {
            let help = "name a program and close any quotes, as in \"exec:python3 bot.py\"";
            let words = words::split(command).filter(|words| !words.is_empty());
            let refusal = || Diagnostic::new(quoted(text), "this is not a command", help);
            return words.map(Self::Program).ok_or_else(refusal);
        }
        let path = Path::new(text);
        if assets::has_extension(path, &["py", "rb", "sh", "exe"]) {
            let help = "run other languages as a program, as in \"exec:python3 bot.py\"";
            return Err(Diagnostic::new(text, "this is not a JavaScript file", help));
        }
        let word = text.split([':', '=']).next().unwrap_or_default();
        if word.eq_ignore_ascii_case("CASUAL") && !path.exists() {
            let cause = "CASUAL takes a whole skill from 0 to 100";
            return Err(Diagnostic::new(
                quoted(text),
                cause,
                "write it as in CASUAL:50",
            ));
        }
        if path.exists() || path.extension().is_some() {
            return assets::read(path, "bots", &["js"]).map(Self::Script);
        }
        let names = Level::ALL.map(Level::name);
        let names = names.each_ref().map(String::as_str);
        let help = match near_miss(text, names) {
            Some(name) => format!("did you mean {name}?"),
            None => format!(
                "give a .js file, exec:COMMAND, CASUAL:N, or one of {}",
                listed(names, 5)
            ),
        };
        Err(Diagnostic::new(
            quoted(text),
            "there is no such opponent or file",
            help,
        ))
    }

    /// A short name without folders, which is sent to online opponents and stored in recordings.
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(level) => level.name(),
            Self::Script(source) => last_part(&source.path),
            Self::Program(words) => program_name(words),
        }
    }

    fn path(&self) -> Option<&Path> {
        match self {
            Self::Script(source) => Some(&source.path),
            Self::BuiltIn(_) | Self::Program(_) => None,
        }
    }

    /// The name to use in fault reports. For a script, that is its path.
    pub fn origin(&self) -> String {
        match self {
            Self::Script(source) => source.path.display().to_string(),
            _ => self.name(),
        }
    }

    pub fn player(&self, host: &Host, cancel: &Cancel) -> Box<dyn Player> {
        let kind = match self {
            Self::BuiltIn(level) => return level.player(),
            Self::Script(source) => BotKind::script(self.name(), &source.text),
            Self::Program(words) => BotKind::Program(words.clone()),
        };
        Box::new(Bot::new(kind, host.clone(), cancel.clone()))
    }

    /// Creates a player and test-loads it, so that a broken bot fails before an opponent is kept waiting.
    pub fn tried_out(
        &self,
        rules: Rules,
        host: &Host,
        cancel: &Cancel,
    ) -> Result<Box<dyn Player>, Diagnostic> {
        let mut player = self.player(host, cancel);
        player
            .load(rules, 0, &mut |_| {})
            .map_err(|failure| self.not_loaded(&failure))?;
        Ok(player)
    }

    /// The error for a bot that failed while loading.
    pub fn not_loaded(&self, failure: &Failure) -> Diagnostic {
        let help = match (self, failure.cause) {
            (Self::Program(_), _) => {
                "check the command, and that the program answers each line and flushes its output"
            }
            (_, Cause::TooSlow) => "look for an endless loop outside the callbacks",
            (_, Cause::OutOfMemory) => "keep the bot's data under 256 MiB",
            (_, Cause::Misnamed) => "rename it, with the same capitals",
            _ if failure.message.contains("could not load module")
                || failure.message.contains("cannot require") =>
            {
                "a bot is one file, with no import or require"
            }
            // The engine reports an unexpected end of input as an empty token.
            _ if failure.message.ends_with("expression: ''") => {
                "the script ends too soon: close the bracket or brace that is still open"
            }
            _ if failure.message.starts_with("SyntaxError") => {
                "check that line and the one before it; a bot is one file, with no import"
            }
            _ => "a bot must run to its end, and define onRoundStart and onTurnStart",
        };
        let trace = failure.trace();
        let cause = format!("the bot did not load: {}{trace}", failure.message);
        Diagnostic::new(failure.place_in(&self.origin()), cause, help)
    }
}

fn last_part(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

/// The program and its script, as in `python3 bot.py`. Other arguments are left out, since they may be passwords.
fn program_name(words: &[String]) -> String {
    let mut words = words.iter().filter(|word| !word.contains('=')).peekable();
    let mut program = words
        .next()
        .map_or("program".to_owned(), |word| last_part(word.as_ref()));
    // After an option of `env`, the next word may be that option's value.
    if program == "env"
        && let Some(word) = words.next_if(|word| !word.starts_with('-'))
    {
        program = last_part(word.as_ref());
    }
    match words.next().map(Path::new).filter(|path| path.is_file()) {
        Some(script) => format!("{program} {}", last_part(script)),
        None => program,
    }
}

/// The shortest suffix of `path` that distinguishes it from all the `others`.
pub fn short_path(path: &Path, others: &[&Path]) -> String {
    let parts: Vec<_> = path.iter().collect();
    let tail = |count: usize| parts[parts.len() - count..].iter().collect::<PathBuf>();
    let is_enough = |tail: &PathBuf| {
        !others
            .iter()
            .any(|&other| other != path && other.ends_with(tail))
    };
    let shortest = (1..=parts.len()).map(tail).find(is_enough);
    shortest.as_deref().unwrap_or(path).display().to_string()
}

/// The contenders' names, with a folder or else a number added to any that would otherwise repeat.
pub fn distinct_names(all: &[Contender]) -> Vec<String> {
    let paths: Vec<_> = all.iter().filter_map(Contender::path).collect();
    let name = |contender: &Contender| match contender.path() {
        Some(path) => short_path(path, &paths),
        None => contender.name(),
    };
    let names: Vec<_> = all.iter().map(name).collect();
    let distinct = |(index, name): (usize, &String)| match names[..index]
        .iter()
        .filter(|earlier| *earlier == name)
        .count()
    {
        0 => name.clone(),
        earlier => format!("{name} ({})", earlier + 1),
    };
    names.iter().enumerate().map(distinct).collect()
}
