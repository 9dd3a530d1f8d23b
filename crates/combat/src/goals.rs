//! The designer's balance goals for a whole roster.

use std::fmt;
use std::sync::Arc;

use tiltyard_util::ValueError;
use tiltyard_util::wording::listed;

use crate::rules::{FormulaKind, Rule};
use crate::{FieldKey, Limits, Name, Percent, RuleError, Stat, Thousandths, Warrior};

#[derive(Clone, Debug, PartialEq)]
pub struct Goals {
    pub score: Score,
    /// The allowed distance from 50%, or from the heroes' mean score, for warriors with no target of their own.
    pub band: Percent,
    pub max_draws: Percent,
    pub seconds: Option<Seconds>,
    pub ladder: Option<Ladder>,
    /// The share of pairs that may miss `seconds` or `ladder`.
    pub slack: Percent,
    pub steps: Steps,
    /// The game's own numbers that rebalancing may change too, each with its step.
    pub field_steps: Vec<(FieldKey, Thousandths)>,
}

impl Default for Goals {
    fn default() -> Self {
        Self {
            score: Score::Wins,
            band: Percent::whole(10),
            max_draws: Percent::whole(25),
            seconds: None,
            ladder: None,
            slack: Percent::whole(0),
            steps: Steps::ONES,
            field_steps: Vec::new(),
        }
    }
}

impl Goals {
    /// Whether the goals need a duel's margin or length, and not only its winner.
    pub fn look_past_wins(&self) -> bool {
        self.score == Score::Margin || self.seconds.is_some()
    }

    /// A copy without the ladder, for warriors whose rungs cannot be calculated.
    pub fn without_ladder(&self) -> Self {
        Self {
            ladder: None,
            ..self.clone()
        }
    }
}

/// How a duel is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// 1 for a win, and a half for a draw.
    Wins,
    /// `(1 + own share of health left − the other's) / 2`. Only time-outs count as draws.
    Margin,
}

impl Score {
    pub const BOTH: [Self; 2] = [Self::Wins, Self::Margin];

    pub fn name(self) -> &'static str {
        match self {
            Self::Wins => "Wins",
            Self::Margin => "Margin",
        }
    }

    /// What the score measures, in words that cannot be taken for the other.
    pub fn measure(self) -> &'static str {
        match self {
            Self::Wins => "wins",
            Self::Margin => "share of health",
        }
    }

    /// The heading of a column of scores.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Wins => "Score",
            Self::Margin => "Health share",
        }
    }

    pub fn named(written: &str) -> Option<Self> {
        let is_meant = |score: &Self| score.name().eq_ignore_ascii_case(written.trim());
        Self::BOTH.into_iter().find(is_meant)
    }
}

/// The inclusive range of seconds that a fight should last, unless it times out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seconds {
    pub shortest: u32,
    pub longest: u32,
}

impl Seconds {
    pub const LIMITS: Limits = Limits::new("seconds", 0, 10_000);

    pub fn new(shortest: u32, longest: u32) -> Option<Self> {
        let is_sound = shortest <= longest && Self::LIMITS.check(longest).is_ok();
        is_sound.then_some(Self { shortest, longest })
    }

    pub fn holds(self, seconds: u32) -> bool {
        (self.shortest..=self.longest).contains(&seconds)
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} to {} s", self.shortest, self.longest)
    }
}

/// A ranking of warriors into rungs. Each warrior should defeat everyone on a lower rung.
#[derive(Clone, Debug, PartialEq)]
pub enum Ladder {
    /// A formula that gives each warrior's rung.
    Formula(Arc<Rule>),
    /// Group names from weakest to strongest. Unlisted groups have no rung.
    Groups(Vec<Name>),
}

impl Ladder {
    pub fn by_formula(text: &str) -> Result<Self, RuleError> {
        let rule = Rule::parse(FormulaKind::Ladder, text)?;
        Ok(Self::Formula(Arc::new(rule)))
    }

    pub fn rungs(&self, warriors: &[Warrior]) -> Result<Vec<Option<f64>>, RuleError> {
        match self {
            Self::Formula(rule) => {
                rule.check_names(warriors)?;
                // Adding 0 turns -0 into 0, so that both are the same rung.
                let rung = |warrior: &Warrior| {
                    Ok(Some(rule.number(warrior.into(), warrior.into())? + 0.0))
                };
                warriors.iter().map(rung).collect()
            }
            Self::Groups(groups) => {
                let rung = |warrior: &Warrior| {
                    let own = warrior.group.as_ref()?;
                    let place = groups.iter().position(|group| group == own)?;
                    Some(place as f64)
                };
                Ok(warriors.iter().map(rung).collect())
            }
        }
    }

    /// Whether this warrior's rung depends on this stat.
    pub fn reads(&self, warrior: &Warrior, stat: Stat) -> bool {
        matches!(self, Self::Formula(rule) if rule.reads_stat(warrior, stat))
    }
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Formula(rule) => f.write_str(&rule.text),
            Self::Groups(groups) => f.write_str(&listed(groups, usize::MAX)),
        }
    }
}

/// The step size of each stat. A changed value must be a multiple of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steps([u32; 3]);

impl Steps {
    pub const ONES: Self = Self([1; 3]);

    pub fn limits(stat: Stat) -> Limits {
        Limits::new("step", 1, stat.limits().max)
    }

    /// Checks the step of one of the game's own numbers, which was written as `text`.
    pub fn of_field(step: Option<f64>, text: &str) -> Result<Thousandths, ValueError> {
        let step = step.filter(|step| (0.001..=1_000_000.0).contains(step));
        step.map(Thousandths::nearest).ok_or_else(|| {
            ValueError::new(
                format!("`{text}` is not a step"),
                "use a number from 0.001 to 1000000",
            )
        })
    }

    pub fn of(self, stat: Stat) -> u32 {
        self.0[stat as usize]
    }

    pub fn set(&mut self, stat: Stat, step: u32) {
        let Limits { min, max, .. } = Self::limits(stat);
        self.0[stat as usize] = step.clamp(min, max);
    }

    /// The stats whose step is above 1, with their steps.
    pub fn coarse(self) -> impl Iterator<Item = (Stat, u32)> {
        let steps = Stat::ALL.into_iter().zip(self.0);
        steps.filter(|&(_, step)| step > 1)
    }
}
