//! Sieges as RON and as plain numbers.

use std::fmt::Write;
use std::ops::Range;

use super::edit::literal::{number_like, ron_string};
use super::number::{BadNumber, whole_number};
use super::record::{Checker, Expected, position};
use super::tree::{Kind, Node, Tree};
use super::{Diagnostic, Report, Source, amount, look};
use crate::combat::{ATTACK_POWER, Limits, Look, MONSTER_COUNT, MONSTER_HEALTH, Name, Siege};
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
    /// Likewise, each run that has a look.
    looks: Vec<(Range<usize>, Look)>,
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
    looks: Vec<(Range<usize>, Look)>,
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
            looks: parts.looks,
            power_span: parts.power_span,
        })
    }

    pub fn name_of(&self, monster: usize) -> Option<&Name> {
        value_of(&self.names, monster)
    }

    pub fn look_of(&self, monster: usize) -> Option<&Look> {
        value_of(&self.looks, monster)
    }

    /// The same file with only the attack power's digits changed.
    pub fn with_power(&self, power: u32) -> Source {
        let mut source = self.source.clone();
        let written = number_like(&source.text[self.power_span.clone()], power.into());
        source.text.replace_range(self.power_span.clone(), &written);
        source
    }
}

/// What the run that holds a monster says of it.
fn value_of<T>(runs: &[(Range<usize>, T)], monster: usize) -> Option<&T> {
    let (run, value) = runs.get(runs.partition_point(|(run, _)| run.end <= monster))?;
    run.contains(&monster).then_some(value)
}

/// A siege as a new RON file, with each run of like monsters on one line.
pub(crate) fn to_ron(power: u32, monsters: &[(Option<&str>, u32)]) -> String {
    let mut text = format!("(\n    attack_power: {power},\n    monsters: [\n");
    for run in monsters.chunk_by(PartialEq::eq) {
        let (name, health) = run[0];
        let name = name
            .map(|name| format!("name: {}, ", ron_string(name)))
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
        let report = |BadNumber { cause, cure }| {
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
        ..Parts::default()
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

const MONSTER_FIELDS: [Expected; 4] = [
    Expected {
        spellings: Field::Name.spellings(),
        required: false,
    },
    Expected {
        spellings: Field::HEALTH.spellings(),
        required: true,
    },
    Expected {
        spellings: &["count"],
        required: false,
    },
    Expected {
        spellings: Field::Look.spellings(),
        required: false,
    },
];

/// A struct's attack power and its monsters.
fn siege_fields(root: Node<'_>) -> [Option<Node<'_>>; 2] {
    [0, 1].map(|wanted| {
        let mut fields = root.children().filter(|_| root.kind() == Kind::Struct);
        fields.find(|&field| position(&SIEGE_FIELDS, field) == Some(wanted))
    })
}

/// Games list their own `monsters` too, but with no attack power, and with more than a health.
pub(super) fn is_siege_tree(tree: &Tree) -> bool {
    let Some([power, Some(monsters)]) = tree.root().map(siege_fields) else {
        return false;
    };
    let mut fields = monsters
        .children()
        .flat_map(|monster| monster.inner().children());
    let has_monsters = monsters.children().next().is_some();
    power.is_some()
        || (has_monsters && fields.all(|field| position(&MONSTER_FIELDS, field).is_some()))
}

fn read_ron(source: &Source, checker: &mut Checker) -> Result<Parts, Diagnostic> {
    let tree = Tree::ron(source)?;
    let is_meant = |root: &Node| match siege_fields(*root) {
        [_, Some(_)] => true,
        [power, None] => power.is_some() && root.children().count() <= SIEGE_FIELDS.len(),
    };
    let Some(root) = tree.root().filter(is_meant) else {
        let start = tree.root().map_or(0, |root| root.span().start);
        return Err(source.diagnostic(start, "this is not a siege", EXAMPLE));
    };
    let [power, monsters] = checker.sort_fields(root, &SIEGE_FIELDS);
    let mut parts = Parts::default();
    if let Some(power) = power.map(Node::inner) {
        let value = amount::whole_number(power, ATTACK_POWER);
        parts.power = checker.accept(power, value).unwrap_or_default();
        let span = power.span();
        let quote = usize::from(power.raw().starts_with('"'));
        parts.power_span = span.start + quote..span.end - quote;
    }
    match monsters {
        Some(list) if list.kind().is_sequence() && list.children().next().is_some() => {
            for item in list.children() {
                read_monster(item, checker, &mut parts)?;
            }
        }
        Some(list) => checker.refuse(
            list,
            BadNumber::new("this is not a list of one or more monsters", EXAMPLE),
        ),
        None => {}
    }
    Ok(parts)
}

fn read_monster(item: Node, checker: &mut Checker, parts: &mut Parts) -> Result<(), Diagnostic> {
    if item.kind() != Kind::Struct {
        let cure = "write it as (name: \"Slime\", health: 30, count: 5)";
        checker.refuse(item, BadNumber::new("this is not a monster", cure));
        return Ok(());
    }
    let [name, health, count, look] = checker.sort_fields(item, &MONSTER_FIELDS);
    let name = name.and_then(Node::optional).and_then(|node| {
        let name = node.text_for("name").and_then(|text| Ok(Name::new(&text)?));
        checker.accept(node, name)
    });
    let health =
        health.and_then(|node| checker.accept(node, amount::whole_number(node, MONSTER_HEALTH)));
    let count = count
        .and_then(Node::optional)
        .and_then(|node| checker.accept(node, amount::whole_number(node, MONSTER_COUNT)));
    let run = parts.healths.len()..parts.healths.len() + count.unwrap_or(1) as usize;
    if run.end > MOST_MONSTERS {
        let cause = format!(
            "with this entry the siege has {} monsters, past the limit of {MOST_MONSTERS}",
            run.end
        );
        return Err(item.problem(cause, "lower a `count`, or split the siege"));
    }
    parts.healths.resize(run.end, health.unwrap_or_default());
    if let Some(node) = look.and_then(Node::optional) {
        match look::read(node) {
            Ok(look) => parts.looks.extend(look.map(|look| (run.clone(), look))),
            // A look changes no count, so it refuses no siege.
            Err(fault) => checker
                .warnings
                .add(|| node.problem(fault.cause, fault.cure)),
        }
    }
    parts.names.extend(name.map(|name| (run, name)));
    Ok(())
}

/// Whether a file of unknown kind is meant as a siege, sound or not.
pub(crate) fn is_siege(source: &Source) -> bool {
    let text = &source.text;
    match Tree::ron(source) {
        Ok(tree) if tree.root().is_some_and(|root| root.kind().is_container()) => {
            is_siege_tree(&tree)
        }
        _ => {
            let first_word = text.split_whitespace().next().unwrap_or_default();
            first_word.parse::<u64>().is_ok()
                || (text.contains("monsters:") && text.contains("power:"))
        }
    }
}
