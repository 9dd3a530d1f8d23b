//! Parses a siege written in RON.

use tiltyard_combat::{ATTACK_POWER, MONSTER_COUNT, Name, Stat, StatValue};
use tiltyard_files::record::{Checker, Expected, Need, is_typo_for, position};
use tiltyard_files::spelling::is_spelled;
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::{Kind, Node, Tree};
use tiltyard_files::{Diagnostic, Report, Source, quoted, spelling};
use tiltyard_util::ValueError;

use super::outline::{Outline, Row, Rows};
use super::{EXAMPLE, gauntlet_options};
use crate::{Field, amount, look};

const fn expect(spellings: &'static [&'static str], need: Need) -> Expected {
    Expected { spellings, need }
}

pub(super) const SIEGE_FIELDS: [Expected; 9] = [
    expect(
        &[
            "attack_power",
            "power",
            "attack",
            "atk",
            "offense",
            "offence",
            "off",
        ],
        Need::Optional,
    ),
    expect(&["hero"], Need::Extra),
    expect(&["party"], Need::Extra),
    expect(&["level"], Need::Extra),
    expect(&["together"], Need::Extra),
    expect(&["rest"], Need::Extra),
    expect(&["survival"], Need::Extra),
    expect(&["backdrop"], Need::Extra),
    expect(&["monsters"], Need::Required),
];

/// A monster's fields, in the order that they are written.
pub(super) const MONSTER_FIELDS: [Expected; 7] = [
    expect(Field::Name.spellings(), Need::Optional),
    expect(Field::HEALTH.spellings(), Need::Optional),
    expect(Field::DEFENSE.spellings(), Need::Extra),
    expect(Field::OFFENSE.spellings(), Need::Extra),
    expect(&["count"], Need::Optional),
    expect(&["wave"], Need::Extra),
    expect(Field::Look.spellings(), Need::Extra),
];

/// The first occurrence of each expected field in a struct.
pub(super) fn fields_of<'a, const N: usize>(
    record: Node<'a>,
    expected: &[Expected; N],
) -> [Option<Node<'a>>; N] {
    let mut found = [None; N];
    if record.kind() != Kind::Struct {
        return found;
    }
    for field in record.children() {
        if let Some(place) = position(expected, field) {
            found[place].get_or_insert(field);
        }
    }
    found
}

/// Whether the tree is certainly a siege. A game's roster may list `monsters` too, but with full stats
/// and no attack power.
pub(crate) fn is_siege_tree(tree: &Tree) -> bool {
    let Some([power, .., Some(monsters)]) = tree.root().map(|root| fields_of(root, &SIEGE_FIELDS))
    else {
        return false;
    };
    let entries = || monsters.children().map(Node::inner);
    let is_of_sieges = |field: Node| {
        let stat = field.key().and_then(|key| Field::stat_named(&key));
        position(&MONSTER_FIELDS, field).is_some() && stat.is_none_or(|stat| stat == Stat::Health)
    };
    let is_bare = |entry: Node| entry.kind() == Kind::Struct && entry.children().all(is_of_sieges);
    let are_all_bare = entries().next().is_some() && entries().all(is_bare);
    power.is_some() || are_all_bare || (names_hero(tree) && entries().any(is_bare))
}

/// Whether the root has both a `monsters` field and the name of a hero, alone or in a party.
fn names_hero(tree: &Tree) -> bool {
    let Some([_, hero, party, .., Some(_)]) =
        tree.root().map(|root| fields_of(root, &SIEGE_FIELDS))
    else {
        return false;
    };
    let first = hero.or(party.and_then(|party| party.inner().children().next()));
    first.is_some_and(|hero| hero.inner().kind() == Kind::Text)
}

/// Whether a file of unknown kind is meant as a siege, even an invalid one.
pub fn is_siege(source: &Source) -> bool {
    let text = &source.text;
    match Tree::ron(source) {
        Ok(tree) if tree.root().is_some_and(|root| root.kind().is_container()) => {
            is_siege_tree(&tree) || names_hero(&tree)
        }
        _ => {
            let first_word = text.split_whitespace().next().unwrap_or_default();
            let has_head = ["power:", "hero:", "party:"]
                .iter()
                .any(|key| text.contains(key));
            first_word.parse::<u64>().is_ok() || (text.contains("monsters:") && has_head)
        }
    }
}

/// Whether `record` has an unknown field that looks like a misspelling of `wanted`.
fn has_typo(record: Node, known: &[Expected], wanted: &Expected) -> bool {
    record
        .children()
        .any(|field| position(known, field).is_none() && is_typo_for(field, wanted))
}

pub(super) fn read(
    source: &Source,
    checker: &mut Checker,
    unread_stats: &mut Report,
    unread_options: &mut Report,
) -> Result<Outline, Diagnostic> {
    let tree = Tree::ron(source)?;
    let is_meant = |root: &Node| match fields_of(*root, &SIEGE_FIELDS) {
        [.., Some(_)] => true,
        [power, hero, party, .., None] => {
            power.or(hero).or(party).is_some() && root.children().count() <= 2
        }
    };
    let Some(root) = tree.root().filter(is_meant) else {
        let start = tree.root().map_or(0, |root| root.span().start);
        return Err(source.diagnostic(start, "this is not a siege", EXAMPLE));
    };
    let mut expected = SIEGE_FIELDS;
    let [power_field, ..] = &mut expected;
    if has_typo(root, &SIEGE_FIELDS, power_field) {
        power_field.need = Need::Required;
    }
    let [power, hero, party, options @ .., backdrop, monsters] =
        checker.sort_fields(root, &expected);
    let power = power
        .and_then(Node::optional)
        .and_then(|node| checker.accept(node, amount::whole_number(node, ATTACK_POWER)));
    let party = match (
        hero.and_then(Node::optional),
        party.and_then(Node::optional),
    ) {
        (Some(hero), Some(_)) => {
            return Err(hero.problem(
                "this siege has both a `hero` and a `party`",
                "put the hero in the party, and remove `hero`",
            ));
        }
        (_, None) => extra(hero, checker, |node| name(node, "hero"))
            .into_iter()
            .collect(),
        (None, Some(party)) => {
            gauntlet_options::value(party, checker, unread_options, gauntlet_options::party)
                .unwrap_or_default()
        }
    };
    let gauntlet = gauntlet_options::read(root, options, checker, unread_options);
    let mut rows = Vec::new();
    match monsters {
        Some(list) if list.kind().is_sequence() && list.children().next().is_some() => {
            let mut count = 0;
            for item in list.children() {
                let mut row = read_monster(item, checker);
                for stat in [Stat::Defense, Stat::Offense] {
                    if row.stat(stat).is_none()
                        && let Some((field, fault)) = unread_stat(item, stat)
                    {
                        row.unread.set(stat, true);
                        unread_stats.add(|| field.blame(fault));
                    }
                }
                count += row.count;
                if count > MONSTER_COUNT.max {
                    let cause = format!(
                        "with this entry the siege has {count} monsters, past the limit of {}",
                        MONSTER_COUNT.max
                    );
                    return Err(item.problem(cause, "lower a `count`, or split the siege"));
                }
                rows.push(row);
            }
        }
        Some(list) => checker.refuse(
            list,
            ValueError::new("this is not a list of one or more monsters", EXAMPLE),
        ),
        None => {}
    }
    Ok(Outline {
        power,
        party,
        gauntlet,
        backdrop: extra(backdrop, checker, look::Scenery::read),
        rows: Rows::numbered(rows),
    })
}

fn stat_value(node: Node, stat: Stat) -> Result<StatValue, ValueError> {
    amount::stat(node, stat, DecimalMarks::default())
}

fn name(node: Node, field: &str) -> Result<Name, ValueError> {
    Name::new(&node.text_for(field)?)
}

/// Reads a value that does not affect the attack count, so that an invalid one is only a warning.
pub(super) fn extra<T>(
    node: Option<Node>,
    checker: &mut Checker,
    read: impl FnOnce(Node) -> Result<T, ValueError>,
) -> Option<T> {
    let node = node?.optional()?;
    let warn = |fault: ValueError| {
        checker
            .warnings
            .add(|| node.problem(format!("{}, so it is passed over", fault.cause), fault.help))
    };
    read(node).map_err(warn).ok()
}

/// For a monster with no value for `stat`, the field that was meant to set it and what is wrong with it.
fn unread_stat(monster: Node<'_>, stat: Stat) -> Option<(Node<'_>, ValueError)> {
    let spellings = Field::Stat(stat).spellings();
    monster.children().find_map(|field| {
        let key = field.key()?;
        let value = field.optional()?;
        if is_spelled(&key, spellings) {
            return Some((value, stat_value(value, stat).err()?));
        }
        let is_damage = stat == Stat::Offense && is_spelled(&key, &["damage", "dmg"]);
        (is_damage || spelling::is_typo_for(&key, spellings)).then(|| {
            let cause = format!(
                "{} is not a known field, so this monster would fight with no {stat}",
                quoted(&key)
            );
            (field, ValueError::new(cause, format!("call it `{stat}`")))
        })
    })
}

fn read_monster(item: Node, checker: &mut Checker) -> Row {
    if item.kind() != Kind::Struct {
        let help = "write it as (name: \"Slime\", health: 30, count: 5)";
        checker.refuse(item, ValueError::new("this is not a monster", help));
        return Row::new(None, None);
    }
    let [written_name, ..] = fields_of(item, &MONSTER_FIELDS);
    let is_nameless = written_name.and_then(Node::optional).is_none();
    let mut expected = MONSTER_FIELDS;
    let [_, health_field, _, _, count_field, ..] = &mut expected;
    let is_count_typo =
        |key: std::borrow::Cow<str>| spelling::is_typo_for(&key, count_field.spellings);
    if item.children().filter_map(Node::key).any(is_count_typo) {
        count_field.need = Need::Required;
    }
    if is_nameless || has_typo(item, &MONSTER_FIELDS, health_field) {
        health_field.need = Need::Required;
    }
    let [_, health, defense, offense, count, wave, look] = checker.sort_fields(item, &expected);
    let health = health
        .filter(|health| is_nameless || health.optional().is_some())
        .and_then(|node| checker.accept(node, stat_value(node, Stat::Health)));
    let count = count
        .and_then(Node::optional)
        .and_then(|node| checker.accept(node, amount::whole_number(node, MONSTER_COUNT)));
    let others: Vec<&str> = item
        .children()
        .filter(|&field| position(&MONSTER_FIELDS, field).is_none())
        .map(|field| &item.tree.source.text[field.item_span()])
        .collect();
    Row {
        id: 0,
        name: written_name
            .and_then(Node::optional)
            .and_then(|node| checker.accept(node, name(node, "name"))),
        health,
        defense: extra(defense, checker, |node| stat_value(node, Stat::Defense)),
        offense: extra(offense, checker, |node| stat_value(node, Stat::Offense)),
        count: count.unwrap_or(1),
        wave: extra(wave, checker, wave_label).flatten(),
        look: extra(look, checker, look::read).flatten(),
        others: (!others.is_empty()).then(|| others.join(", ").into()),
        unread: Default::default(),
    }
}

/// Reads a wave label, which may be text, a number or an enum variant.
fn wave_label(node: Node) -> Result<Option<Name>, ValueError> {
    match node.label() {
        Some(label) if label.trim().is_empty() => Ok(None),
        Some(label) => Ok(Some(Name::new(&label)?)),
        None => name(node, "wave").map(Some),
    }
}
