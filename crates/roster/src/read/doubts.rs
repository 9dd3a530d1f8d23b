//! Asks about a stat that was found, or found missing, where another field puts that in doubt.

use tiltyard_combat::Stat;
use tiltyard_files::spelling::is_spelled;
use tiltyard_files::{Diagnostic, quoted};

use super::Reader;
use crate::Field;
use crate::question::Likeness;
use crate::survey::SampledField;

impl Reader<'_> {
    pub(super) fn ask_about_lookalikes(&mut self) {
        let has_own_name = |stat: Stat| {
            self.survey
                .paths()
                .any(|path| is_spelled(path, &[stat.name()]))
        };
        if Stat::ALL.into_iter().all(has_own_name) {
            return;
        }
        for stat in Stat::ALL {
            let field = Field::Stat(stat);
            let mut questions = self.survey.questions.iter();
            if self.mapping.source(field).is_some()
                || questions.any(|question| question.field == Some(field))
            {
                continue;
            }
            let is_lacking = stat == Stat::Defense && self.routes.lacks_defense;
            let doubtful = if is_lacking {
                Likeness::Akin..=Likeness::Damage
            } else {
                Likeness::Bonus..=Likeness::Armour
            };
            // The warrior's own `life` is likelier to be its health than the `hp` of its shield.
            let is_nested = self
                .survey
                .used
                .get(&field)
                .is_some_and(|path| path.contains('.'));
            let is_own_life = |other: &SampledField| {
                stat == Stat::Health && is_nested && is_spelled(&other.path, &["life"])
            };
            let is_doubtful = |(other, likeness): &(&SampledField, Likeness)| {
                let is_weapons =
                    stat == Stat::Offense && other.is_looked_up && *likeness >= Likeness::Named;
                is_weapons || is_own_life(other) || doubtful.contains(likeness)
            };
            let Some((other, _)) = self.survey.numbers_like(stat).find(is_doubtful) else {
                continue;
            };
            let likeliest = is_own_life(other).then(|| other.path.clone());
            let other = quoted(&other.path);
            let cause = match self.survey.used.get(&field).filter(|_| !is_lacking) {
                Some(found) => format!(
                    "the {stat} could be {}, but there is also {other}",
                    quoted(found)
                ),
                None => {
                    format!("the {stat} is not certain, since {other} could be it or a part of it")
                }
            };
            let help = self.survey.ask(field, likeliest);
            self.errors
                .add(|| Diagnostic::new(&self.inputs.origin, cause, help));
        }
    }
}
