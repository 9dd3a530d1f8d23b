//! Writes a stat into an entry, in the file's own notation.

use super::EntryWriter;
use crate::find::vocabulary::is_current_value;
use crate::save::tokens::number_risk;
use crate::{Field, amount};
use tiltyard_combat::formula::FieldPath;
use tiltyard_combat::{Stat, StatValue, Thousandths};
use tiltyard_files::edit::literal;
use tiltyard_files::number::Amount;
use tiltyard_files::tree::{Kind, Node};
use tiltyard_util::ValueError;

impl EntryWriter<'_, '_, '_, '_> {
    pub(super) fn set_stat(
        &mut self,
        stat: Stat,
        old: &StatValue,
        new: &StatValue,
    ) -> Result<(), ValueError> {
        let slot = self.slot(Field::Stat(stat));
        if let (None, Some(path)) = (slot, self.file.style.defaulted.get(&stat)) {
            return self
                .set_own_number(path, new.mean.get())
                .map_err(|error| ValueError::new(error.cause, error.help));
        }
        let beside = slot
            .and_then(|slot| self.entry.parent_of(slot))
            .into_iter()
            .flat_map(Node::children);
        let is_current = |node: &Node| {
            Some(*node) != slot && node.key().is_some_and(|key| is_current_value(&key, stat))
        };
        let mut currents: Vec<Node> = beside.filter(is_current).collect();
        if let (Stat::Health, Some(id)) = (stat, self.placement.current_health)
            && currents.iter().all(|node| node.id != id)
        {
            currents.push(self.file.tree.node(id));
        }
        let marks = self.file.style.marks;
        let was_equal =
            |node: &Node| amount::stat(*node, stat, marks).is_ok_and(|current| current == *old);
        let part = self.file.style.parts.get(&stat).copied();
        currents.retain(|node| was_equal(node) && self.entry.writes_out(*node));
        if let Some(slot) = slot {
            self.check_stat(slot, new);
        }
        for node in slot.into_iter().chain(currents).map(Node::inner) {
            if node.kind() == Kind::Number
                && let Some(risk) = number_risk(node.raw(), new.mean.get())
            {
                self.writer.risk(node, risk);
            }
            self.patch
                .replace(node.span(), &amount::rewritten(node, new, marks, part)?);
        }
        Ok(())
    }

    /// Reports a risk if a game's file gets a kind of value that the game may not expect.
    fn check_stat(&mut self, slot: Node, new: &StatValue) {
        let old = slot.inner();
        if !self.file.style.has_own_fields {
            return;
        }
        let path = self.entry.path_to(slot);
        match (&new.dice, amount::amount(old, self.file.style.marks)) {
            (Some(_), Some(Amount::Exact(_)))
                if !self.has_dice_at(&path) || old.kind() == Kind::Number =>
            {
                let cause = format!("{path} {new} is rolled, where the file has a plain number");
                self.writer.risk(
                    old,
                    ValueError::new(cause, "the game's code must allow that"),
                );
            }
            (None, Some(Amount::Exact(_))) => self.check_number(&path, old, new.mean.get()),
            (_, Some(Amount::Rolled(before)))
                if old.kind() != Kind::Text
                    && new.bonus() < Thousandths::ZERO
                    && before.bonus() >= Thousandths::ZERO =>
            {
                let cause = format!("{path} {new} needs a number below 0");
                self.writer.risk(
                    old,
                    ValueError::new(cause, "the game's code must allow that"),
                );
            }
            _ => {}
        }
    }

    fn has_dice_at(&self, path: &FieldPath) -> bool {
        let mut values = self
            .file
            .entries()
            .filter_map(|entry| amount::amount(entry.at(path)?, self.file.style.marks));
        values.any(|value| matches!(value, Amount::Rolled(_)))
    }

    /// Formats `value` in the style of the number `like`.
    pub fn digits(&mut self, like: Node, value: f64, part: Option<usize>) -> String {
        if like.kind() == Kind::Number
            && let Some(risk) = number_risk(like.raw(), value)
        {
            self.writer.risk(like, risk);
        }
        literal::with_digits(like, value, self.file.style.marks, part)
    }
}
