//! A roster's combat rules, and warnings about fields that they ignore.

use tiltyard_combat::{FieldKey, Goals, Ladder, RuleError, RuleKind, Rules, Warrior, number_keys};
use tiltyard_files::spelling::is_spelled;
use tiltyard_files::{Diagnostic, Report};
use tiltyard_util::wording::near_miss;

use crate::Roster;
use crate::project::RulesAndGoals;

const BLOWS_A_SECOND: [&str; 9] = [
    "attack_speed",
    "atk_speed",
    "atk_spd",
    "aspd",
    "attack_rate",
    "attacks_per_second",
    "fire_rate",
    "rate_of_fire",
    "base_attack_speed",
];
const SECONDS_A_BLOW: [&str; 9] = [
    "attack_interval",
    "attack_cooldown",
    "attack_delay",
    "attack_time",
    "attack_period",
    "base_attack_time",
    "cooldown",
    "reload",
    "reload_time",
];

/// An attack-speed field that the rules ignore, so that all warriors strike at the same rate.
#[derive(Clone, Debug, PartialEq)]
pub struct IgnoredSpeed {
    pub key: FieldKey,
    /// An `interval` formula that would use the field.
    pub interval: String,
}

impl IgnoredSpeed {
    pub fn find(warriors: &[Warrior], rules: &Rules) -> Option<Self> {
        if !rules.rule(RuleKind::Interval).is_default() {
            return None;
        }
        let is_read = |key: &FieldKey| {
            rules
                .keys()
                .any(|read| is_spelled(&read.short(), &[&key.short()]))
        };
        let keys = number_keys(warriors).into_iter();
        keys.filter(|key| !is_read(key))
            .find_map(|key| Self::of(key, warriors))
    }

    fn of(key: FieldKey, warriors: &[Warrior]) -> Option<Self> {
        let is_among =
            |names: &[&str]| is_spelled(&key.short(), names) || is_spelled(&key.to_string(), names);
        let is_rate = is_among(&BLOWS_A_SECOND);
        if !is_rate && !is_among(&SECONDS_A_BLOW) {
            return None;
        }
        let values: Vec<f64> = warriors
            .iter()
            .filter_map(|warrior| warrior.fields.number(&key))
            .collect();
        let least = values.iter().copied().reduce(f64::min)?;
        let most = values.iter().copied().reduce(f64::max)?;
        let is_lacking = values.len() < warriors.len();
        if least == most && !is_lacking {
            return None;
        }
        // Large rates are percentages, and large times are milliseconds.
        let unit = match is_rate {
            true if most > 50.0 => 100.0,
            false if most > 200.0 => 1000.0,
            _ => 1.0,
        };
        let mut value = key.of("a");
        if is_lacking {
            value = format!("({value} ?? {unit})");
        }
        // A cooldown of 0 usually means that there is none.
        if least == 0.0 && !is_rate {
            value = format!("({value} || {unit})");
        } else if least <= 0.0 {
            value = format!("max({value}, {})", unit / 100.0);
        }
        let mut interval = match is_rate {
            true => format!("{unit} / {value}"),
            false if unit > 1.0 => format!("{value} / {unit}"),
            false => value,
        };
        let seconds = |value: f64| if is_rate { unit / value } else { value / unit };
        if values
            .iter()
            .any(|&value| value > 0.0 && !(0.01..=1000.0).contains(&seconds(value)))
        {
            interval = format!("clamp({interval}, 0.01, 1000)");
        }
        Some(Self { key, interval })
    }
}

impl Roster {
    pub fn rules_and_goals(&self) -> RulesAndGoals {
        match &self.inputs.project {
            Some(project) => project.rules_and_goals.clone(),
            None => RulesAndGoals {
                rules: self.survey.engine_rules.clone().unwrap_or_default(),
                ..RulesAndGoals::default()
            },
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules_and_goals().rules
    }

    /// A diagnostic that points into the rule: in the project file if it is there, else on a line of its own.
    pub fn rule_problem(&self, error: &RuleError) -> Diagnostic {
        let project = self.inputs.project.as_ref();
        let in_project = project.and_then(|project| project.rule_problem(error));
        in_project.unwrap_or_else(|| {
            Diagnostic::new(error.kind.name(), &error.cause, &error.help)
                .at(&error.text, error.span.start)
        })
    }

    /// Whether the project sets `interval` explicitly, even to 1.
    pub fn has_chosen_interval(&self) -> bool {
        let project = self.inputs.project.as_ref();
        project.is_some_and(|project| project.states(RuleKind::Interval))
    }

    /// Whether the project has any `goals`, even if they are the default ones.
    pub fn states_goals(&self) -> bool {
        self.inputs
            .project
            .as_ref()
            .is_some_and(|project| project.states_goals())
    }

    /// Whether its warriors are monsters, going by the name of their file, folder or list.
    pub fn is_bestiary(&self) -> bool {
        const STEMS: [&str; 7] = [
            "monster", "enem", "mob", "creature", "bestiar", "spawn", "foe",
        ];
        let names = format!(
            "{} {}",
            self.origin().short_name(),
            self.survey.list.as_deref().unwrap_or("")
        );
        tiltyard_files::words(&names)
            .iter()
            .any(|word| STEMS.iter().any(|stem| word.starts_with(stem)))
    }

    /// A warning that a field such as `attack_speed` is ignored, unless the project sets `interval`.
    pub fn ignored_speed(&self) -> Option<Diagnostic> {
        if self.has_chosen_interval() {
            return None;
        }
        let IgnoredSpeed { key, interval } = IgnoredSpeed::find(&self.warriors, &self.rules())?;
        let place = match &self.inputs.project {
            Some(project) => project.path().display().to_string(),
            None => "the tiltyard.ron that `tiltyard adopt` writes".to_owned(),
        };
        let cause = format!("the rules ignore `{key}`, so every warrior strikes once a second");
        let help = format!(
            "to follow it, put `rules: (interval: {interval:?})` in {place}; to ignore it, write an interval of \"1\""
        );
        Some(Diagnostic::new(self.origin(), cause, help))
    }

    /// Every reason why results for this roster may not match its game: an unread goal, an ignored speed,
    /// or a string in a formula that nearly matches a field's value.
    pub fn doubts_under(&self, goals: &Goals) -> Report {
        let mut doubts = self.doubts.clone();
        let rules = self.rules();
        let mut formulas = RuleKind::ALL.map(|kind| rules.rule(kind)).to_vec();
        if let Some(Ladder::Formula(ladder)) = &goals.ladder {
            formulas.push(ladder);
        }
        for doubt in formulas
            .iter()
            .filter_map(|formula| formula.doubt(&self.warriors))
        {
            doubts.add(|| self.rule_problem(&doubt));
        }
        if let Some(ignored) = self.ignored_speed() {
            doubts.add(|| ignored);
        }
        for (key, _) in &goals.field_steps {
            if self
                .warriors
                .iter()
                .all(|warrior| warrior.number_named(key).is_none())
            {
                let known: Vec<String> = number_keys(&self.warriors)
                    .iter()
                    .map(FieldKey::to_string)
                    .collect();
                let help = match near_miss(&key.to_string(), known.iter().map(String::as_str)) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => "name a stat, or a plain number of the game's own".to_owned(),
                };
                doubts.add(|| {
                    Diagnostic::new("steps", format!("no warrior has a number `{key}`"), help)
                });
            }
        }
        doubts
    }
}
