//! Inspects a bot's source before it runs, to find its module format and any misspelled callback names.

use serde::{Deserialize, Serialize};

pub(super) const CALLBACKS: [&str; 6] = [
    "onGameStart",
    "onRoundStart",
    "onTurnStart",
    "onTurnEnd",
    "onRoundEnd",
    "onGameEnd",
];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Script {
    pub file: String,
    pub source: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Plain,
    /// A script that uses `module` and `exports`, as in Node.js.
    CommonJs,
    /// An ES module, which uses `export`.
    Module,
}

/// A name in the script that may be a misspelling of the callback `meant`.
pub(super) struct Lookalike {
    pub(super) name: String,
    pub(super) meant: &'static str,
}

impl Script {
    fn words(&self) -> impl Iterator<Item = &str> {
        self.source
            .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
            .filter(|word| !word.is_empty())
    }

    fn says(&self, word: &str) -> bool {
        self.words().any(|said| said == word)
    }

    /// The form to try first. A script that tests for Node.js (`typeof module`) is first run as a plain script.
    pub(super) fn likeliest_form(&self) -> Form {
        if !self.source.contains("exports") {
            return Form::Plain;
        }
        let mut pairs = self.words().zip(self.words().skip(1));
        if pairs.any(|pair| matches!(pair, ("typeof", "module" | "exports" | "require"))) {
            Form::Plain
        } else {
            Form::CommonJs
        }
    }

    /// The form to try next, once `tried` has failed to load with this message.
    pub(super) fn next_form(&self, tried: Form, message: &str) -> Option<Form> {
        let lacks_exports = [
            "module is not defined",
            "exports is not defined",
            "defines no function",
        ]
        .iter()
        .any(|phrase| message.contains(phrase));
        match tried {
            Form::Module => None,
            _ if message.starts_with("SyntaxError") && self.says("export") => Some(Form::Module),
            Form::Plain if lacks_exports && self.says("exports") => Some(Form::CommonJs),
            Form::Plain if message.contains("require is not defined") => Some(Form::CommonJs),
            Form::Plain | Form::CommonJs => None,
        }
    }

    pub(super) fn lookalikes(&self) -> Vec<Lookalike> {
        const MOST_SLIPS: usize = 2;
        let mut found: Vec<Lookalike> = Vec::new();
        for word in self.words() {
            let starts_alike = word
                .get(..2)
                .is_some_and(|start| start.eq_ignore_ascii_case("on"));
            if !starts_alike
                || CALLBACKS.contains(&word)
                || found.iter().any(|known| known.name == word)
            {
                continue;
            }
            let plain = word.replace('_', "").to_lowercase();
            let slips = |callback: &&str| strsim::osa_distance(&plain, &callback.to_lowercase());
            if let Some(meant) = CALLBACKS
                .into_iter()
                .min_by_key(slips)
                .filter(|name| slips(name) <= MOST_SLIPS)
            {
                found.push(Lookalike {
                    name: word.to_owned(),
                    meant,
                });
            }
        }
        found
    }

    /// The lines of a stack trace that are in this file, innermost first, each with its line number.
    pub(super) fn frames(&self, trace: &str) -> Vec<(String, u32)> {
        let marker = format!("{}:", self.file);
        let frame = |text: &str| {
            let (before, after) = text.split_once(&marker)?;
            let line: u32 = after
                .split(|letter: char| !letter.is_ascii_digit())
                .next()?
                .parse()
                .ok()?;
            let function = before
                .trim()
                .trim_start_matches("at")
                .trim_end_matches('(')
                .trim();
            let function = if matches!(function, "" | "<eval>") {
                "the top level"
            } else {
                function
            };
            Some((format!("{function} ({marker}{line})"), line))
        };
        let mut frames: Vec<_> = trace.lines().filter_map(frame).collect();
        frames.dedup();
        frames
    }
}

/// Builds a JavaScript object with a lookup function per name, since `const` and `let` create no global properties.
pub(super) fn scope_reader<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let readers: String = names
        .map(|name| format!("{name}: () => typeof {name} === 'function' ? {name} : undefined,"))
        .collect();
    format!("({{{readers}}})")
}
