//! Asks about a stat that was found, or found missing, where another field puts that in doubt.

use tiltyard_combat::Stat;
use tiltyard_files::{Diagnostic, quoted};

use super::Reader;
use crate::Field;
use crate::find::Likeness;

impl Reader<'_> {
    pub(super) fn ask_about_lookalikes(&mut self) {
        let has_own_name = |stat: Stat| {
            self.survey
                .paths()
                .any(|path| path.eq_ignore_ascii_case(stat.name()))
        };
        if Stat::ALL.into_iter().all(has_own_name) {
            return;
        }
        for stat in Stat::ALL {
            let field = Field::Stat(stat);
            let is_chosen = self
                .mapping
                .fields
                .get(&field)
                .is_some_and(|source| !source.trim().is_empty());
            if is_chosen
                || self
                    .survey
                    .questions
                    .iter()
                    .any(|question| question.field == Some(field))
            {
                continue;
            }
            let is_lacking = stat == Stat::Defense && self.routes.lacks_defense;
            let least = if is_lacking {
                Likeness::Akin
            } else {
                Likeness::Bonus
            };
            let raises_doubt = |likeness: Likeness| {
                likeness >= least && (is_lacking || likeness < Likeness::Named)
            };
            let Some((other, _)) = self
                .survey
                .numbers_like(stat)
                .find(|&(_, likeness)| raises_doubt(likeness))
            else {
                continue;
            };
            let cause = match self.survey.used.get(&field).filter(|_| !is_lacking) {
                Some(found) => format!(
                    "the {stat} could be {}, but there is also {}",
                    quoted(found),
                    quoted(&other.path)
                ),
                None => format!(
                    "the {stat} is not certain, since {} could be it or a part of it",
                    quoted(&other.path)
                ),
            };
            let help = self.survey.ask(field, None);
            self.errors
                .add(|| Diagnostic::new(&self.inputs.origin, cause, help));
        }
    }
}
