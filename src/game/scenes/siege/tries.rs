//! Changes to the hero's stats made from the siege. They edit the roster, but the siege's Undo and Redo cover them.

use tiltyard_combat::StatBlock;
use tiltyard_files::Diagnostic;
use tiltyard_roster::siege::Outline;
use tiltyard_roster::undo::{Direction, UndoStack};
use tiltyard_roster::{Draft, Edit, WarriorId};

use super::siege_document::SiegeDocument;

pub struct Try {
    pub hero: WarriorId,
    pub before: StatBlock,
    pub after: StatBlock,
    /// The siege at the time of the change, which orders it among the siege's own edits.
    pub siege: Option<Outline>,
}

/// The undo history of changes to the hero.
#[derive(Default)]
pub struct Tries(UndoStack<Try>);

impl Try {
    /// Gives the hero the stats from before the change, or from after it.
    fn apply(&self, direction: Direction, roster: &mut Draft) -> Result<(), Diagnostic> {
        let (_, stats) = direction.order(self.before, self.after);
        let changed = roster.get(self.hero).map(|hero| hero.with_stats(stats));
        roster.apply(changed.map(|hero| Edit::Change(self.hero, hero)))?;
        Ok(())
    }
}

impl Tries {
    pub fn make(&mut self, new: Try, roster: &mut Draft) -> Result<(), Diagnostic> {
        new.apply(Direction::Redo, roster)?;
        self.0.push(new);
        Ok(())
    }

    /// Whether the next step to undo or redo is a change to the hero, rather than an edit to the siege.
    pub fn is_next(
        &self,
        direction: Direction,
        siege_document: &SiegeDocument,
        roster: &Draft,
    ) -> bool {
        let Some(next) = self.0.peek(direction) else {
            return false;
        };
        let (expected, _) = direction.order(next.before, next.after);
        let is_as_left = roster
            .get(next.hero)
            .is_some_and(|hero| hero.stats == expected);
        is_as_left && siege_document.outline() == next.siege.as_ref()
    }

    pub fn replay(&mut self, direction: Direction, roster: &mut Draft) -> Result<(), Diagnostic> {
        match self.0.step(direction) {
            Some(next) => next.apply(direction, roster),
            None => Ok(()),
        }
    }
}
