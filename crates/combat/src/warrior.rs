//! Named warriors, warrior strings and the result line.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use tiltyard_util::ValueError;

use crate::{Band, Dice, Duel, GameFields, Locks, Outcome, Stat, StatBlock, StatValue, Stats};

pub const LONGEST_NAME: usize = 100;
/// Replaces the name in the result line when the duel is a draw.
const NOBODY: &str = "NONE";

/// A warrior or group name: 1 to 100 characters, trimmed, with no control characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(Arc<str>);

impl Name {
    pub fn new(text: &str) -> Result<Self, ValueError> {
        let text = text.trim();
        let length = text.chars().count();
        if !(1..=LONGEST_NAME).contains(&length) {
            let cause = match length {
                0 => "the name is empty".to_owned(),
                _ => format!("the name is {length} characters long"),
            };
            return Err(ValueError::new(
                cause,
                format!("use 1 to {LONGEST_NAME} characters"),
            ));
        }
        if let Some(control) = text.chars().find(|c| c.is_control()) {
            return Err(ValueError::new(
                format!("the name holds the control character {control:?}"),
                "remove it",
            ));
        }
        Ok(Self(text.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Appends a number, so `Scout` becomes `Scout 2`. Shortens the name if the number would not fit.
    pub fn numbered(&self, number: u32) -> Self {
        let suffix = format!(" {number}");
        let stem: String = self.0.chars().take(LONGEST_NAME - suffix.len()).collect();
        Self(format!("{}{suffix}", stem.trim_end()).into())
    }

    /// A warning message if this name would make a result line ambiguous.
    pub fn ambiguity(&self) -> Option<&'static str> {
        (self.as_str() == NOBODY).then_some(
            "a warrior named NONE makes the result line ambiguous, since NONE also means a draw",
        )
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// An sRGB colour, written `#rrggbb` or `#rgb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let digits = text.strip_prefix('#').unwrap_or(text).chars();
        let digits: Option<Vec<u8>> = digits.map(|c| Some(c.to_digit(16)? as u8)).collect();
        match digits?[..] {
            [r, g, b] if text.starts_with('#') => Some(Self([r * 17, g * 17, b * 17])),
            [r1, r0, g1, g0, b1, b0] => Some(Self([r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0])),
            _ => None,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

/// How a warrior is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Look {
    /// The name of a built-in body.
    Body(&'static str),
    /// The path of a PNG or SVG, relative to the file that refers to it.
    Picture(Arc<str>),
}

impl fmt::Display for Look {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Body(name) => f.pad(name),
            Self::Picture(path) => f.pad(path),
        }
    }
}

/// One warrior of a roster, with its stats, appearance, goals and other fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warrior {
    pub name: Name,
    pub stats: StatBlock,
    /// For each stat that is rolled, its dice. They are shifted to have the mean in `stats`.
    pub dice: [Option<Dice>; 3],
    pub color: Option<Color>,
    pub group: Option<Name>,
    pub target: Option<Band>,
    pub locked: Locks,
    /// The names of the warriors that this one is meant to defeat.
    pub beats: Vec<Name>,
    /// How the warrior is drawn. `None` picks a look based on its name.
    pub look: Option<Look>,
    /// Whether it is one of the player's heroes. Where a roster has any, only heroes against the others count.
    pub is_hero: bool,
    /// The stats that cannot be edited because the file has no place for them, such as formulas.
    pub fixed: Locks,
    /// The stats that another stat is computed from. Searches skip them, since they change one stat at a time.
    pub feeding: Locks,
    pub formulas: super::StatFormulas,
    pub fields: GameFields,
}

impl Warrior {
    pub fn new(name: Name, stats: impl Into<StatBlock>) -> Self {
        Self {
            name,
            stats: stats.into(),
            dice: [None, None, None],
            color: None,
            group: None,
            target: None,
            locked: Locks::default(),
            beats: Vec::new(),
            look: None,
            is_hero: false,
            fixed: Locks::default(),
            feeding: Locks::default(),
            formulas: super::StatFormulas::default(),
            fields: GameFields::default(),
        }
    }

    pub fn stat(&self, stat: Stat) -> StatValue {
        StatValue {
            mean: self.stats.get(stat),
            dice: self.dice[stat as usize].clone(),
        }
    }

    pub fn set_stat(&mut self, stat: Stat, value: StatValue) {
        self.stats = self.stats.with(stat, value.mean);
        self.dice[stat as usize] = value.dice;
    }

    /// The three stats as `100/20/2d6+1`.
    pub fn stat_line(&self) -> String {
        Stat::ALL.map(|stat| self.stat(stat).to_string()).join("/")
    }

    pub fn has_same_stats(&self, other: &Self) -> bool {
        self.stats == other.stats && self.dice == other.dice
    }

    /// Whether its stats are plain whole numbers within [`Stat::range`], as the default rule's shortcuts need.
    pub fn fits_stats(&self) -> bool {
        self.stats.fits_stats() && self.dice.iter().all(Option::is_none)
    }

    pub fn with_stats(&self, stats: StatBlock) -> Self {
        Self {
            stats,
            ..self.clone()
        }
    }

    /// The stats that no search may change: the union of `locked`, `fixed` and `feeding`.
    pub fn all_locks(&self) -> Locks {
        [self.locked, self.fixed, self.feeding]
            .into_iter()
            .flat_map(Locks::stats)
            .collect()
    }

    /// Whether the name or group contains `search`, which must be in lower case.
    pub fn is_found_by(&self, search: &str) -> bool {
        let mut texts = std::iter::once(&self.name).chain(&self.group);
        search.is_empty() || texts.any(|text| text.as_str().to_lowercase().contains(search))
    }

    /// Fails if `other` has the same name but different stats, which would make the result line ambiguous.
    pub fn check_opponent(&self, other: &Self) -> Result<(), ValueError> {
        if self.name == other.name && !self.has_same_stats(other) {
            let cause = format!("two different warriors are both named \"{}\"", self.name);
            return Err(ValueError::new(cause, "rename one of them"));
        }
        Ok(())
    }
}

impl FromStr for Warrior {
    type Err = ValueError;

    /// Reads `Name Health Defense Offense`. The last three words are the stats.
    fn from_str(text: &str) -> Result<Self, ValueError> {
        let mut rest = text.trim();
        let mut words = [""; 3];
        for word in words.iter_mut().rev() {
            let Some((before, last)) = rest.rsplit_once(char::is_whitespace) else {
                return Err(ValueError::new(
                    format!("{text:?} is not a name followed by three stats"),
                    "write \"Name Health Defense Offense\", such as \"Rynos 100 20 30\"",
                ));
            };
            rest = before.trim_end();
            *word = last;
        }
        let mut values = [0; 3];
        for stat in Stat::ALL {
            let word = words[stat as usize];
            let number = word.parse::<i128>();
            match number
                .iter()
                .flat_map(|&n| u32::try_from(n))
                .find(|n| stat.range().contains(n))
            {
                Some(value) => values[stat as usize] = value,
                None => {
                    let fault = if number.is_ok() {
                        "is out of range"
                    } else {
                        "is not a whole number"
                    };
                    let cause = format!("in {text:?}, {stat} {} {fault}", word.escape_debug());
                    return Err(ValueError::new(cause, format!("use {}", stat.limits())));
                }
            }
        }
        Ok(Self::new(Name::new(rest)?, Stats::clamped(values)))
    }
}

/// `<name of the defeated> <seconds>`, or `NONE <seconds>` for a draw.
pub fn result_line(names: [&Name; 2], outcome: Outcome, seconds: u32) -> String {
    match outcome {
        Outcome::Defeat(side) => format!("{} {seconds}", names[side]),
        Outcome::DoubleKnockout | Outcome::TimeOut => format!("{NOBODY} {seconds}"),
    }
}

/// Fights two warriors written `Name Health Defense Offense`, and says who is defeated and when.
///
/// A draw, whether a double knockout or a time-out, names `NONE`.
///
/// ```
/// use tiltyard_combat::first_defeated;
///
/// assert_eq!(first_defeated("Rynos 100 20 30", "Unka-Tarkal 1000 7 50")?, "Rynos 4");
/// assert_eq!(first_defeated("Ant A 10 2 10", "Ant B 10 2 10")?, "NONE 2");
/// # Ok::<(), tiltyard_util::ValueError>(())
/// ```
///
/// # Errors
/// A string that is not a warrior, or two different warriors with one name.
pub fn first_defeated(warrior1: &str, warrior2: &str) -> Result<String, ValueError> {
    let (first, second): (Warrior, Warrior) = (warrior1.parse()?, warrior2.parse()?);
    first.check_opponent(&second)?;
    let duel = Duel::new(first.stats.to_stats(), second.stats.to_stats());
    Ok(result_line(
        [&first.name, &second.name],
        duel.outcome(),
        duel.seconds(),
    ))
}
