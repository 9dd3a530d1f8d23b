//! Parses the `goals` section of a project file.

use std::borrow::Cow;

use tiltyard_combat::{
    FieldKey, FormulaKind, Goals, Ladder, Name, Percent, Score, Seconds, Stat, Steps,
};
use tiltyard_files::quoted;
use tiltyard_files::tree::Node;
use tiltyard_util::ValueError;
use tiltyard_util::wording::near_miss;

use super::Reader;
use crate::project::{Section, Setting, problem_within};
use crate::{Field, amount};

impl Reader {
    pub(super) fn read_goals(&mut self, written: Node) {
        let keys: Vec<&str> = Setting::of(Section::Goals).map(Setting::name).collect();
        let mut goals = self.rules_and_goals.goals.clone();
        for (key, value) in self.members(written, &keys) {
            match key {
                "score" => {
                    goals.score = self
                        .checker
                        .accept(value, score(value))
                        .unwrap_or(goals.score)
                }
                "band" => goals.band = self.percent(key, value).unwrap_or(goals.band),
                "max_draws" => {
                    goals.max_draws = self.percent(key, value).unwrap_or(goals.max_draws)
                }
                "seconds" => goals.seconds = self.checker.accept(value, seconds(value)),
                "ladder" => goals.ladder = self.ladder(value),
                "slack" => goals.slack = self.percent(key, value).unwrap_or(goals.slack),
                _ => self.read_steps(value, &mut goals),
            }
        }
        self.rules_and_goals.goals = goals;
    }

    fn percent(&mut self, key: &str, value: Node) -> Option<Percent> {
        let percent = amount::exact(value).and_then(Percent::new).ok_or_else(|| {
            ValueError::new(
                format!("{key} {} is not a percentage", quoted(value.raw())),
                "use a number from 0 to 100",
            )
        });
        self.checker.accept(value, percent)
    }

    fn ladder(&mut self, value: Node) -> Option<Ladder> {
        if value.kind().is_sequence() {
            return self.ladder_of_groups(value);
        }
        let text = self.formula("ladder", value)?;
        self.formula_nodes.insert(FormulaKind::Ladder, value.id);
        let ladder = Ladder::by_formula(&text);
        if let Err(error) = &ladder {
            self.checker
                .errors
                .add(|| problem_within(value, error.span.start, &error.cause, &error.help));
        }
        ladder.ok()
    }

    fn ladder_of_groups(&mut self, list: Node) -> Option<Ladder> {
        let mut groups = Vec::new();
        for item in list.children().map(Node::inner) {
            let name = match item.label().map(|label| Name::new(&label)) {
                Some(Ok(name)) if groups.contains(&name) => Err(ValueError::new(
                    format!("the group {} is repeated", quoted(name.as_str())),
                    "give it one rung",
                )),
                Some(name) => name,
                None => Err(ValueError::new(
                    format!("{} is not the name of a group", quoted(item.raw())),
                    "list the groups from weakest to strongest: ladder: [\"Militia\", \"Elite\"]",
                )),
            };
            groups.extend(self.checker.accept(item, name));
            self.rungs.push(item.id);
        }
        (!groups.is_empty()).then_some(Ladder::Groups(groups))
    }

    fn read_steps(&mut self, written: Node, goals: &mut Goals) {
        // Any other key names a number of the game's own, unless it looks like a misspelt stat.
        let stats = Stat::ALL.map(Stat::name);
        let is_own =
            |key: &str| Field::stat_named(key).is_none() && near_miss(key, stats).is_none();
        let own: Vec<Cow<str>> = written
            .children()
            .filter_map(Node::key)
            .filter(|key| is_own(key))
            .collect();
        let keys: Vec<&str> = stats
            .into_iter()
            .chain(own.iter().map(|key| &**key))
            .collect();
        for (key, value) in self.members(written, &keys) {
            if let Some(stat) = Field::stat_named(key) {
                let step = self
                    .checker
                    .accept(value, amount::whole_number(value, Steps::limits(stat)));
                goals.steps.set(stat, step.unwrap_or(1));
            } else if let Some(step) = self
                .checker
                .accept(value, Steps::of_field(amount::exact(value), value.raw()))
            {
                goals.field_steps.push((FieldKey::parse(key), step));
            }
        }
    }
}

fn score(value: Node) -> Result<Score, ValueError> {
    let label = value.label().unwrap_or_default();
    Score::named(&label).ok_or_else(|| {
        let help = match near_miss(&label, Score::BOTH.map(Score::name)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "write `Wins` or `Margin`".to_owned(),
        };
        ValueError::new(format!("{} is not a score", quoted(value.raw())), help)
    })
}

fn seconds(value: Node) -> Result<Seconds, ValueError> {
    let ends: Vec<Node> = value.children().take(3).collect();
    let range = match ends[..] {
        [shortest, longest] if value.kind().is_sequence() => Seconds::new(
            amount::whole_number(shortest, Seconds::LIMITS)?,
            amount::whole_number(longest, Seconds::LIMITS)?,
        ),
        _ => None,
    };
    range.ok_or_else(|| {
        ValueError::new(
            format!("{} is not a range of seconds", quoted(value.raw())),
            "give the shortest and then the longest fight: seconds: (5, 20)",
        )
    })
}
