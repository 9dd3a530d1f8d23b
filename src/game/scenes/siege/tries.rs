//! Changes to the hero's stats made from the siege. They edit the roster, but the siege's Undo and Redo cover them.

use tiltyard_combat::Stats;
use tiltyard_files::Diagnostic;
use tiltyard_roster::siege::Outline;
use tiltyard_roster::{Draft, Edit, WarriorId};

use super::siege_document::SiegeDocument;

pub struct Try {
    pub hero: WarriorId,
    pub before: Stats,
    pub after: Stats,
    /// The siege at the time of the change, which orders it among the siege's own edits.
    pub siege: Option<Outline>,
}

impl Try {
    fn is_due(&self, siege_document: &SiegeDocument, roster: &Draft) -> bool {
        let hero = roster.get(self.hero);
        hero.is_some_and(|hero| hero.stats == self.before)
            && siege_document.outline() == self.siege.as_ref()
    }

    /// Applies the change, and returns its inverse.
    fn make(self, roster: &mut Draft) -> Result<Self, Diagnostic> {
        let changed = roster
            .get(self.hero)
            .map(|hero| hero.with_stats(self.after));
        roster.apply(changed.map(|hero| Edit::Change(self.hero, hero)))?;
        Ok(Self {
            before: self.after,
            after: self.before,
            ..self
        })
    }
}

#[derive(Clone, Copy)]
pub enum Way {
    Undo,
    Redo,
}

/// The undo and redo stacks of changes to the hero.
#[derive(Default)]
pub struct Tries {
    undos: Vec<Try>,
    redos: Vec<Try>,
}

impl Tries {
    pub fn make(&mut self, new: Try, roster: &mut Draft) -> Result<(), Diagnostic> {
        self.undos.push(new.make(roster)?);
        self.redos.clear();
        Ok(())
    }

    /// Whether the next step to undo or redo is a change to the hero, rather than an edit to the siege.
    pub fn is_next(&self, way: Way, siege_document: &SiegeDocument, roster: &Draft) -> bool {
        let waiting = match way {
            Way::Undo => &self.undos,
            Way::Redo => &self.redos,
        };
        waiting
            .last()
            .is_some_and(|next| next.is_due(siege_document, roster))
    }

    pub fn replay(&mut self, way: Way, roster: &mut Draft) -> Result<(), Diagnostic> {
        let (from, to) = match way {
            Way::Undo => (&mut self.undos, &mut self.redos),
            Way::Redo => (&mut self.redos, &mut self.undos),
        };
        if let Some(next) = from.pop() {
            to.push(next.make(roster)?);
        }
        Ok(())
    }
}
