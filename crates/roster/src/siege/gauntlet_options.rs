//! Reads the keys of a siege that are about its gauntlet.
//!
//! A fault in one of them is a warning while attacks are counted, and an error for the gauntlet.

use tiltyard_combat::{Band, LARGEST_PARTY, LEVELS, Name, Percent};
use tiltyard_files::record::{Checker, is_typo_for, position};
use tiltyard_files::tree::{Kind, Node};
use tiltyard_files::{Report, quoted};
use tiltyard_util::ValueError;

use super::outline::GauntletOptions;
use super::read::{SIEGE_FIELDS, extra};
use crate::{amount, intent};

pub(super) fn read(
    root: Node,
    [level, together, rest, survival]: [Option<Node>; 4],
    checker: &mut Checker,
    unread: &mut Report,
) -> GauntletOptions {
    let [_, _, keys @ .., _, _] = &SIEGE_FIELDS;
    for field in root
        .children()
        .filter(|&field| position(&SIEGE_FIELDS, field).is_none())
    {
        if let Some(meant) = keys.iter().find(|key| is_typo_for(field, key)) {
            let cause = format!(
                "{} is not a known key, so the gauntlet would go without it",
                quoted(&field.key().unwrap_or_default())
            );
            unread.add(|| {
                field.key_problem(cause, format!("did you mean `{}`?", meant.spellings[0]))
            });
        }
    }
    GauntletOptions {
        level: level.and_then(|node| {
            value(node, checker, unread, |node| {
                amount::whole_number(node, LEVELS)
            })
        }),
        together: together
            .and_then(|node| value(node, checker, unread, switch))
            .unwrap_or(false),
        rest: rest.and_then(|node| value(node, checker, unread, percent)),
        survival: survival.and_then(|node| value(node, checker, unread, band)),
    }
}

pub(super) fn value<T>(
    node: Node,
    checker: &mut Checker,
    unread: &mut Report,
    read: impl Fn(Node) -> Result<T, ValueError>,
) -> Option<T> {
    let value = node.optional()?;
    if let Err(fault) = read(value) {
        unread.add(|| value.blame(fault));
    }
    extra(Some(node), checker, read)
}

pub(super) fn party(list: Node) -> Result<Vec<Name>, ValueError> {
    if !list.kind().is_sequence() {
        return Err(ValueError::new(
            "this is not a list of heroes",
            "write it as party: [\"Fighter\", \"Mage\"]",
        ));
    }
    let count = list.children().count();
    if count > LARGEST_PARTY {
        return Err(ValueError::new(
            format!("this party has {count} heroes"),
            format!("name at most {LARGEST_PARTY}"),
        ));
    }
    list.children()
        .map(|hero| Name::new(&hero.inner().text_for("hero")?))
        .collect()
}

fn switch(node: Node) -> Result<bool, ValueError> {
    if node.kind() != Kind::Bool {
        return Err(ValueError::new(
            format!("{} is neither true nor false", quoted(node.raw())),
            "write `together: true`",
        ));
    }
    Ok(node.raw() == "true")
}

fn percent(node: Node) -> Result<Percent, ValueError> {
    let fault = || {
        ValueError::new(
            format!("rest {} is not a percentage", quoted(node.raw())),
            "use a number from 0 to 100",
        )
    };
    amount::exact(node).and_then(Percent::new).ok_or_else(fault)
}

fn band(node: Node) -> Result<Band, ValueError> {
    let help = "give the lowest and then the highest share of runs, in percent: survival: (80, 95)";
    intent::band_in_brackets(node).ok_or_else(|| {
        ValueError::new(
            format!("{} is not a goal for survival", quoted(node.raw())),
            help,
        )
    })
}
