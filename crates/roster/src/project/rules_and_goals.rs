//! The rules and goals, and their individual settings, which are edited, merged and saved independently.

use tiltyard_combat::rules::TIME_LIMITS;
use tiltyard_combat::{Goals, Ladder, RuleKind, Rules, Targeting};
use tiltyard_files::edit::literal::ron_string;

use crate::intent::names_as_ron;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RulesAndGoals {
    pub rules: Rules,
    pub goals: Goals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Rules,
    Goals,
}

impl Section {
    /// Its key in the project file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Goals => "goals",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Formula(RuleKind),
    TimeLimit,
    Targeting,
    Score,
    Band,
    MaxDraws,
    Seconds,
    Ladder,
    Slack,
    Steps,
}

impl Setting {
    const ALL: [Self; 14] = [
        Self::Formula(RuleKind::Damage),
        Self::Formula(RuleKind::Interval),
        Self::Formula(RuleKind::Blows),
        Self::Formula(RuleKind::Initiative),
        Self::Formula(RuleKind::Regeneration),
        Self::TimeLimit,
        Self::Targeting,
        Self::Score,
        Self::Band,
        Self::MaxDraws,
        Self::Seconds,
        Self::Ladder,
        Self::Slack,
        Self::Steps,
    ];

    pub fn of(section: Section) -> impl Iterator<Item = Self> {
        Self::ALL
            .into_iter()
            .filter(move |setting| setting.section() == section)
    }

    pub fn section(self) -> Section {
        match self {
            Self::Formula(_) | Self::TimeLimit | Self::Targeting => Section::Rules,
            _ => Section::Goals,
        }
    }

    /// Its key in its section.
    pub fn name(self) -> &'static str {
        match self {
            Self::Formula(kind) => kind.name(),
            Self::TimeLimit => TIME_LIMITS.quantity,
            Self::Targeting => "targeting",
            Self::Score => "score",
            Self::Band => "band",
            Self::MaxDraws => "max_draws",
            Self::Seconds => "seconds",
            Self::Ladder => "ladder",
            Self::Slack => "slack",
            Self::Steps => "steps",
        }
    }

    /// The setting's value as RON, or `None` if it is unset.
    pub fn as_ron(self, RulesAndGoals { rules, goals }: &RulesAndGoals) -> Option<String> {
        Some(match self {
            Self::Formula(kind) => ron_string(&rules.rule(kind).text),
            Self::TimeLimit => rules.time_limit.to_string(),
            Self::Targeting => {
                let [party, monsters] = rules.targeting.map(Targeting::name);
                format!("(party: {party}, monsters: {monsters})")
            }
            Self::Score => goals.score.name().to_owned(),
            Self::Band => goals.band.to_string(),
            Self::MaxDraws => goals.max_draws.to_string(),
            Self::Seconds => {
                let seconds = goals.seconds?;
                format!("({}, {})", seconds.shortest, seconds.longest)
            }
            Self::Ladder => match goals.ladder.as_ref()? {
                Ladder::Formula(rule) => ron_string(&rule.text),
                Ladder::Groups(groups) => names_as_ron(groups),
            },
            Self::Slack => goals.slack.to_string(),
            Self::Steps => {
                let steps = goals
                    .steps
                    .coarse()
                    .map(|(stat, step)| format!("\"{stat}\": {step}"));
                let own = goals
                    .field_steps
                    .iter()
                    .map(|(key, step)| format!("{}: {step}", ron_string(&key.to_string())));
                let steps: Vec<String> = steps.chain(own).collect();
                (!steps.is_empty()).then(|| format!("{{{}}}", steps.join(", ")))?
            }
        })
    }

    /// The setting's value for display.
    pub fn text(self, rules_and_goals: &RulesAndGoals) -> String {
        match self {
            Self::Formula(kind) => rules_and_goals.rules.rule(kind).text.clone(),
            _ => self
                .as_ron(rules_and_goals)
                .unwrap_or_else(|| "none".to_owned()),
        }
    }

    pub fn differs(self, one: &RulesAndGoals, other: &RulesAndGoals) -> bool {
        self.as_ron(one) != self.as_ron(other)
    }

    pub fn copy(self, from: &RulesAndGoals, to: &mut RulesAndGoals) {
        match self {
            Self::Formula(kind) => to.rules.copy_rule(kind, &from.rules),
            Self::TimeLimit => to.rules.time_limit = from.rules.time_limit,
            Self::Targeting => to.rules.targeting = from.rules.targeting,
            Self::Score => to.goals.score = from.goals.score,
            Self::Band => to.goals.band = from.goals.band,
            Self::MaxDraws => to.goals.max_draws = from.goals.max_draws,
            Self::Seconds => to.goals.seconds = from.goals.seconds,
            Self::Ladder => to.goals.ladder.clone_from(&from.goals.ladder),
            Self::Slack => to.goals.slack = from.goals.slack,
            Self::Steps => {
                to.goals.steps = from.goals.steps;
                to.goals.field_steps.clone_from(&from.goals.field_steps);
            }
        }
    }

    pub fn changed<'a>(
        one: &'a RulesAndGoals,
        other: &'a RulesAndGoals,
    ) -> impl Iterator<Item = Self> + 'a {
        Self::ALL
            .into_iter()
            .filter(|setting| setting.differs(one, other))
    }
}

impl RulesAndGoals {
    /// The settings of a section that differ from `old`, as the section's value in a project file.
    pub fn section_since(&self, section: Section, old: &Self) -> String {
        let changed = Setting::of(section).filter(|setting| setting.differs(old, self));
        let entry =
            |setting: Setting| Some(format!("{}: {}", setting.name(), setting.as_ron(self)?));
        let entries: Vec<String> = changed.filter_map(entry).collect();
        format!("({})", entries.join(", "))
    }
}
