//! Answers that are formulas, for a stat that no single field holds in every entry.

use tiltyard_combat::Stat;
use tiltyard_files::spelling::words;

use super::likeness::{is_about_hit_dice, is_damage_block};
use super::{Answer, Likeness, MOST_LISTED};
use crate::find::vocabulary::has_any;
use crate::survey::{MOST_RECORDS, SampledField, Survey};

const COUNT_WORDS: &str = "dice count num number n amount rolls";

impl Survey {
    /// The source that reads `field`, and gives 0 to the entries that lack it.
    pub(super) fn or_zero(&self, field: &SampledField) -> String {
        if field.count() >= self.entries_sampled {
            return field.path.clone();
        }
        // An enum may keep the same field under a different key for each of its variants.
        let is_same = |other: &&SampledField| other.key() == field.key() && other.is_numeric();
        let mut same: Vec<&SampledField> = self.fields.iter().filter(is_same).collect();
        // An entry's own `damage` comes before `weapons[weapon].damage`.
        same.sort_by_key(|other| other.is_looked_up);
        let is_spread =
            same.iter().map(|other| other.count()).sum::<usize>() == self.entries_sampled;
        let are_apart = || (0..same.len()).all(|place| same[place].fills_gap_in(&same[..place]));
        if is_spread && same.len() <= MOST_LISTED && are_apart() {
            return same
                .iter()
                .map(|other| other.in_formula.as_str())
                .collect::<Vec<_>>()
                .join(" ?? ");
        }
        format!("{} ?? 0", field.in_formula)
    }

    /// A formula for dice whose count, sides and bonus are fields side by side.
    pub(super) fn dice(&self, fields: &[(&SampledField, Likeness)]) -> Option<String> {
        let (sides, _) = fields
            .iter()
            .find(|(_, likeness)| *likeness == Likeness::Sides)?;
        let beside = fields.iter().filter(|(field, likeness)| {
            field.above() == sides.above() && *likeness != Likeness::Sides
        });
        let rolls_health = is_about_hit_dice(sides.key());
        let beside = beside.filter(|(field, _)| is_about_hit_dice(field.key()) == rolls_health);
        let bonus = beside.clone().find(|(field, likeness)| {
            *likeness == Likeness::Bonus || ["bonus", "plus", "modifier"].contains(&field.key())
        });
        let count = beside
            .clone()
            .find(|(field, _)| has_any(&words(field.key()), COUNT_WORDS))
            .or_else(|| {
                beside
                    .clone()
                    .find(|(_, likeness)| *likeness == Likeness::Damage)
            });
        let count = count.map_or("1".to_owned(), |(count, _)| self.as_term(count));
        let roll = format!("dice({count}, {})", self.as_term(sides));
        Some(match bonus {
            Some((bonus, _)) => format!("{roll} + {}", self.as_term(bonus)),
            None => roll,
        })
    }

    /// A formula for a stat that the file keeps in two fields: a lowest and a highest, or a roll and a bonus.
    pub(super) fn combination(
        &self,
        stat: Stat,
        fields: &[(&SampledField, Likeness)],
    ) -> Option<Answer> {
        let (main, _) = fields
            .iter()
            .find(|(_, likeness)| *likeness >= Likeness::Named)?;
        // A bonus deep in something else, such as a skill, is not always added.
        let is_near = |part: &SampledField| main.above().starts_with(part.above());
        let (part, likeness) = fields.iter().find(|(part, likeness)| {
            matches!(likeness, Likeness::Lowest | Likeness::Bonus) && is_near(part)
        })?;
        let joined = |main: String, part: String| match likeness {
            Likeness::Lowest => format!("between({part}, {main})"),
            _ => format!("{main} + {part}"),
        };
        let of_first_attack = self.first_attack(stat, main, |path_of| {
            let part = format!("({} ?? 0)", path_of(part));
            format!("({})", joined(path_of(main), part))
        });
        let source = joined(self.as_term(main), self.as_term(part));
        of_first_attack.or(Some(Answer::formula(stat, source, None)))
    }

    /// A formula for a stat that each entry keeps under one of a few names, such as `bite_damage` and `claw_damage`.
    pub(super) fn alternatives(&self, fields: &[(&SampledField, Likeness)]) -> Option<String> {
        let likely = fields
            .iter()
            .filter(|(_, likeness)| *likeness > Likeness::None);
        let likely: Vec<&SampledField> = likely.map(|&(field, _)| field).collect();
        let count: usize = likely.iter().map(|field| field.count()).sum();
        // One key at several paths is `or_zero`'s to join.
        let has_two_names = likely.iter().any(|field| field.key() != likely[0].key());
        let paths: Vec<&str> = likely.iter().map(|field| &*field.in_formula).collect();
        (has_two_names && count == self.entries_sampled && likely.len() <= MOST_LISTED)
            .then(|| format!("{} ?? 0", paths.join(" ?? ")))
    }

    /// A formula that tries each action until one has `field`, if warriors differ in which does.
    /// `read` writes the formula for one action, given the path that a field has in that action.
    pub(super) fn first_attack(
        &self,
        stat: Stat,
        field: &SampledField,
        read: impl Fn(&dyn Fn(&SampledField) -> String) -> String,
    ) -> Option<Answer> {
        if stat != Stat::Offense || field.is_looked_up {
            return None;
        }
        let (list, _) = field.in_formula.split_once('[')?;
        let own_action = field.in_formula.split_inclusive(']').next()?;
        let mut tried = Vec::new();
        let mut terms = Vec::new();
        for index in 0..MOST_RECORDS {
            let path_of = |field: &SampledField| match field.in_formula.strip_prefix(own_action) {
                Some(rest) => format!("{list}[{index}]{rest}"),
                None => field.in_formula.clone(),
            };
            if let Some(same) = self.field(&path_of(field))
                && same.fills_gap_in(&tried)
            {
                tried.push(same);
                terms.push(read(&path_of));
            }
        }
        let source = format!("{} ?? 0", terms.join(" ?? "));
        (terms.len() > 1).then(|| Answer::formula(stat, source, Some("its first attack")))
    }

    /// A formula that adds up a block such as `damage: (fire: 4, ice: 2)`, if entries differ in the kinds that they have.
    pub(super) fn sum_of_kinds(
        &self,
        best: &SampledField,
        fields: &[(&SampledField, Likeness)],
    ) -> Option<Answer> {
        if !is_damage_block(best.above()) {
            return None;
        }
        let in_block = fields
            .iter()
            .filter(|(field, _)| field.above() == best.above());
        let kinds = in_block.filter(|(_, likeness)| *likeness == Likeness::Akin);
        let kinds: Vec<&SampledField> = kinds.map(|&(field, _)| field).collect();
        let terms: Vec<String> = kinds.iter().map(|kind| self.as_term(kind)).collect();
        let has_best = kinds.iter().any(|kind| kind.path == best.path);
        let do_differ = has_best && kinds.iter().any(|kind| kind.fills_gap_in(&[best]));
        do_differ.then(|| {
            Answer::formula(
                Stat::Offense,
                terms.join(" + "),
                Some("all kinds of damage"),
            )
        })
    }

    /// A formula that adds up `first`, such as `attacks[0].damage`, and the same field of the later attacks.
    pub(super) fn sum_of_attacks(&self, first: &SampledField) -> Option<String> {
        let (list, rest) = first.path.split_once('[')?;
        let rest = rest.strip_prefix("0]")?;
        let at = |index: usize| self.field(&format!("{list}[{index}]{rest}"));
        let terms: Vec<String> = (0..)
            .map_while(at)
            .map(|field| self.as_term(field))
            .collect();
        // A list that fills the sample may go on past it.
        (2..MOST_RECORDS)
            .contains(&terms.len())
            .then(|| terms.join(" + "))
    }

    /// The field as a part of a formula, which is 0 for an entry that lacks it.
    fn as_term(&self, field: &SampledField) -> String {
        if field.count() < self.entries_sampled {
            format!("({} ?? 0)", field.in_formula)
        } else {
            field.in_formula.clone()
        }
    }
}
