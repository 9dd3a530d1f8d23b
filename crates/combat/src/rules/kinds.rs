//! The rules that a project can set, and what each may do.

/// Identifies one of the combat formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RuleKind {
    Damage,
    Interval,
    Blows,
    Initiative,
    Regeneration,
}

impl RuleKind {
    pub const ALL: [Self; 5] = [
        Self::Damage,
        Self::Interval,
        Self::Blows,
        Self::Initiative,
        Self::Regeneration,
    ];

    /// The formula's key in the project file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Damage => "damage",
            Self::Interval => "interval",
            Self::Blows => "blows",
            Self::Initiative => "initiative",
            Self::Regeneration => "regeneration",
        }
    }

    /// What the formula gives, as a heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::Damage => "Damage of one blow of a on b",
            Self::Interval => "Seconds between the strikes of a",
            Self::Blows => "Blows in one strike",
            Self::Initiative => "Initiative of a: the higher goes first",
            Self::Regeneration => "Health that a regains each second",
        }
    }

    pub fn default_text(self) -> &'static str {
        match self {
            Self::Damage => "a.offense - b.defense",
            Self::Interval | Self::Blows => "1",
            Self::Initiative | Self::Regeneration => "0",
        }
    }

    pub fn may_roll(self) -> bool {
        matches!(self, Self::Damage | Self::Initiative)
    }

    /// Whether the formula is about an attacker and its target, and not about one warrior.
    pub fn has_target(self) -> bool {
        matches!(self, Self::Damage | Self::Interval | Self::Blows)
    }
}

/// What a formula is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FormulaKind {
    Rule(RuleKind),
    /// The ladder formula. It reads only one warrior, so its fields need no `a.` prefix.
    Ladder,
}

impl FormulaKind {
    /// The formula's key in the project file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rule(kind) => kind.name(),
            Self::Ladder => "ladder",
        }
    }

    pub(super) fn has_target(self) -> bool {
        matches!(self, Self::Rule(kind) if kind.has_target())
    }
}

/// Whom a fighter strikes, among the opponents that still stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Targeting {
    #[default]
    First,
    /// The one with the least health left, and of those the first.
    Weakest,
    Random,
}

impl Targeting {
    pub const ALL: [Self; 3] = [Self::First, Self::Weakest, Self::Random];
    /// Each side's key in the project's `targeting`.
    pub const SIDES: [&str; 2] = ["party", "monsters"];

    pub fn name(self) -> &'static str {
        match self {
            Self::First => "First",
            Self::Weakest => "Weakest",
            Self::Random => "Random",
        }
    }

    pub fn named(written: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|targeting| targeting.name().eq_ignore_ascii_case(written.trim()))
    }
}
