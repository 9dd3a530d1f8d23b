//! Sieges as RON and as plain numbers.

use std::fmt::Write;
use std::ops::Range;

use super::number::{Fault, whole_number};
use super::record::{Checker, Expected, position};
use super::ron_tree::{Contents, Document, Node};
use super::{Diagnostic, Report, Source, ron_text};
use crate::combat::{ATTACK_POWER, Limits, MONSTER_COUNT, MONSTER_HEALTH, Name, Siege, Stat};
use crate::files::Field;
use crate::wording::counted;

const EXAMPLE: &str = "a siege is `N K` and then N healths, such as `3 25 30 30 200`, \
    or RON such as (attack_power: 25, monsters: [(name: \"Slime\", health: 30, count: 5)])";
const MOST_MONSTERS: usize = MONSTER_COUNT.max as usize;

/// A checked siege, and what is needed to write it back.
#[derive(Clone, Debug)]
pub(crate) struct SiegeFile {
    pub source: Source,
    pub siege: Siege,
    pub warnings: Report,
    /// Each named run of monsters, in order.
    names: Vec<(Range<usize>, Name)>,
    /// Where the attack power is written.
    power_span: Range<usize>,
}

/// What either form holds, before the rules have seen it.
#[derive(Default)]
struct Parts {
    power: u32,
    power_span: Range<usize>,
    healths: Vec<u32>,
    names: Vec<(Range<usize>, Name)>,
}

impl SiegeFile {
    pub fn parse(source: Source) -> Result<Self, Report> {
        let mut checker = Checker::default();
        checker.warnings = source.warnings();
        let starts_with_digit = source
            .text
            .trim_start()
            .starts_with(|c: char| c.is_ascii_digit());
        let parts = if !starts_with_digit && source.text.contains(['(', '[', '{']) {
            read_ron(&source, &mut checker)?
        } else {
            read_numbers(&source, &mut checker.errors)?
        };
        checker.errors.into_result()?;
        let siege = Siege::new(parts.power, parts.healths)
            .map_err(|error| Diagnostic::new(source.path.display(), error.to_string(), EXAMPLE))?;
        Ok(Self {
            source,
            siege,
            warnings: checker.warnings,
            names: parts.names,
            power_span: parts.power_span,
        })
    }

    pub fn name_of(&self, monster: usize) -> Option<&Name> {
        let run = self
            .names
            .get(self.names.partition_point(|(run, _)| run.end <= monster))?;
        run.0.contains(&monster).then_some(&run.1)
    }

    /// The same file with only the attack power's digits changed.
    pub fn with_power(&self, power: u32) -> Source {
        let mut source = self.source.clone();
        let written = ron_text::number_like(&source.text[self.power_span.clone()], power);
        source.text.replace_range(self.power_span.clone(), &written);
        source
    }
}

/// A siege as a new RON file, with each run of like monsters on one line.
pub(crate) fn to_ron(power: u32, monsters: &[(Option<&str>, u32)]) -> String {
    let mut text = format!("(\n    attack_power: {power},\n    monsters: [\n");
    for run in monsters.chunk_by(PartialEq::eq) {
        let (name, health) = run[0];
        let name = name
            .map(|name| format!("name: {}, ", ron_text::string(name)))
            .unwrap_or_default();
        let count = if run.len() > 1 {
            format!(", count: {}", run.len())
        } else {
            String::new()
        };
        let _ = writeln!(text, "        ({name}health: {health}{count}),");
    }
    text + "    ],\n)\n"
}

fn read_numbers(source: &Source, errors: &mut Report) -> Result<Parts, Diagnostic> {
    let text = source.text.as_str();
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let mut read = |word: &str, limits: Limits, monster: Option<usize>| {
        let report = |Fault { cause, cure }| {
            let whose = monster
                .map(|index| format!("monster {}: ", index + 1))
                .unwrap_or_default();
            errors.add(|| source.diagnostic(offset(word), whose + &cause, cure));
        };
        whole_number(word, limits).map_err(report).ok()
    };
    let mut words = text.split_whitespace();
    let Some(count_word) = words.next() else {
        return Err(Diagnostic::new(
            source.path.display(),
            "it is empty",
            EXAMPLE,
        ));
    };
    let Some(power_word) = words.next() else {
        return Err(source.diagnostic(
            offset(count_word) + count_word.len(),
            "the attack power K is missing after N",
            EXAMPLE,
        ));
    };
    let count = read(count_word, MONSTER_COUNT, None);
    let power = read(power_word, ATTACK_POWER, None).unwrap_or_default();
    let monsters = words.by_ref().take(MOST_MONSTERS).enumerate();
    let healths: Vec<u32> = monsters
        .map(|(index, word)| read(word, MONSTER_HEALTH, Some(index)).unwrap_or_default())
        .collect();
    let given = healths.len() + words.count();
    if let Some(count) = count.filter(|&count| count as usize != given) {
        let cause = format!("N says {count}, but the list holds {given}");
        let cure = format!(
            "give {} after `N K`, or correct N",
            counted(count.into(), "health")
        );
        errors.add(|| source.diagnostic(offset(count_word), cause, cure));
    }
    let power_span = offset(power_word)..offset(power_word) + power_word.len();
    Ok(Parts {
        power,
        power_span,
        healths,
        names: Vec::new(),
    })
}

const SIEGE_FIELDS: [Expected; 2] = [
    Expected {
        spellings: &[
            "attack_power",
            "power",
            "attack",
            "atk",
            "offense",
            "offence",
            "off",
        ],
        required: true,
    },
    Expected {
        spellings: &["monsters"],
        required: true,
    },
];

/// Whether these are a siege's fields, which tells a siege from a roster.
pub(super) fn has_monsters(fields: &[(Node, Node)]) -> bool {
    fields
        .iter()
        .any(|(key, _)| position(&SIEGE_FIELDS[1..], key.text).is_some())
}

fn read_ron(source: &Source, checker: &mut Checker) -> Result<Parts, Diagnostic> {
    let document = Document::new(source);
    let (root, fields) = match document.root(0)? {
        Some((root, Contents::Fields(fields)))
            if fields
                .iter()
                .any(|(key, _)| position(&SIEGE_FIELDS, key.text).is_some())
                && (has_monsters(&fields) || fields.len() <= 2) =>
        {
            (root, fields)
        }
        other => {
            return Err(source.diagnostic(
                other.map_or(0, |(root, _)| root.span().start),
                "this is not a siege",
                EXAMPLE,
            ));
        }
    };
    let ([power, monsters], _) = checker.sort_fields(source, root, &fields, &SIEGE_FIELDS);
    let mut parts = Parts::default();
    if let Some(power) = power {
        parts.power = checker
            .accept(source, power, power.whole_number(ATTACK_POWER))
            .unwrap_or_default();
        parts.power_span = power.span();
    }
    match monsters.map(|list| (list, list.contents(MOST_MONSTERS))) {
        Some((_, Contents::Items(items))) if !items.is_empty() => {
            for item in items {
                read_monster(source, item, checker, &mut parts)?;
            }
        }
        Some((list, _)) => checker.refuse(
            source,
            list,
            Fault::new("this is not a list of one or more monsters", EXAMPLE),
        ),
        None => {}
    }
    Ok(parts)
}

fn read_monster(
    source: &Source,
    item: Node,
    checker: &mut Checker,
    parts: &mut Parts,
) -> Result<(), Diagnostic> {
    let Contents::Fields(fields) = item.contents(0) else {
        checker.refuse(
            source,
            item,
            Fault::new(
                "this is not a monster",
                "write it as (name: \"Slime\", health: 30, count: 5)",
            ),
        );
        return Ok(());
    };
    let expected = [
        Expected {
            spellings: Field::Name.spellings(),
            required: false,
        },
        Expected {
            spellings: Field::Stat(Stat::Health).spellings(),
            required: true,
        },
        Expected {
            spellings: &["count"],
            required: false,
        },
    ];
    let ([name, health, count], _) = checker.sort_fields(source, item, &fields, &expected);
    let name = name.and_then(Node::optional).and_then(|node| {
        checker.accept(
            source,
            node,
            node.text_for("name").and_then(|text| Ok(Name::new(&text)?)),
        )
    });
    let health =
        health.and_then(|node| checker.accept(source, node, node.whole_number(MONSTER_HEALTH)));
    let count = count
        .and_then(Node::optional)
        .and_then(|node| checker.accept(source, node, node.whole_number(MONSTER_COUNT)));
    let run = parts.healths.len()..parts.healths.len() + count.unwrap_or(1) as usize;
    if run.end > MOST_MONSTERS {
        let cause = format!(
            "with this entry the siege has {} monsters, past the limit of {MOST_MONSTERS}",
            run.end
        );
        return Err(source.diagnostic(
            item.span().start,
            cause,
            "lower a `count`, or split the siege",
        ));
    }
    parts.healths.resize(run.end, health.unwrap_or_default());
    parts.names.extend(name.map(|name| (run, name)));
    Ok(())
}

/// Whether a file of unknown kind is meant as a siege, sound or not.
pub(crate) fn is_siege(source: &Source) -> bool {
    match Document::new(source).root(0) {
        Ok(Some((_, Contents::Fields(fields)))) => has_monsters(&fields),
        Ok(Some((_, Contents::Items(_)))) => false,
        _ => {
            source
                .text
                .split_whitespace()
                .next()
                .is_some_and(|word| word.parse::<u64>().is_ok())
                || source.text.contains("monsters:")
        }
    }
}
