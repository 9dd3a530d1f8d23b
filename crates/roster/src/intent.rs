//! Reads and writes a warrior's optional fields, in a roster or in the project file.

use std::collections::HashSet;

use tiltyard_combat::{Band, Color, Locks, Name, Stat, StatBlock, StatValue, Warrior};
use tiltyard_files::edit::{Addition, Patch, literal};
use tiltyard_files::tree::{Format, Kind, Node, Tree};
use tiltyard_files::{Diagnostic, number, quoted};
use tiltyard_util::ValueError;
use tiltyard_util::wording::near_miss;

use crate::{Field, amount, look};

/// Sets one of `warrior`'s optional fields from `node`.
pub(crate) fn read(warrior: &mut Warrior, field: Field, node: Node) -> Result<(), ValueError> {
    let Some(node) = node.optional() else {
        return Ok(());
    };
    match field {
        Field::Name | Field::Stat(_) => {}
        Field::Color => warrior.color = Some(color(node)?),
        Field::Group => warrior.group = group(node)?,
        Field::Target => warrior.target = Some(target(node)?),
        Field::Locked => warrior.locked = locks(node)?,
        Field::Beats => warrior.beats = names(node)?,
        Field::Look => warrior.look = look::read(node)?,
    }
    Ok(())
}

/// Whether `node` gives the field a value. `None`, `""` and `[]` do not.
pub(crate) fn is_set(field: Field, node: Node) -> bool {
    let mut blank = blank();
    read(&mut blank, field, node).is_ok() && field.is_set(&blank)
}

/// A scratch warrior, for test-reading optional fields.
pub(crate) fn blank() -> Warrior {
    Warrior::new(
        Name::new("?").expect("a legal name"),
        StatBlock::whole([0; 3]),
    )
}

/// Whether a value that [`read`] rejects was probably meant for Tiltyard, rather than for the game.
pub(crate) fn looks_meant(field: Field, node: Node) -> bool {
    let node = node.inner();
    let items = || node.children().map(Node::inner);
    match field {
        Field::Color => node
            .text()
            .is_some_and(|text| text.starts_with('#') && text.len() < "#rrggbbaa".len()),
        Field::Group => node.kind() == Kind::Text,
        Field::Target => {
            let is_percent =
                |end: Node| amount::exact(end).is_some_and(|end| (0.0..=100.0).contains(&end));
            node.kind().is_sequence() && items().count() == 2 && items().all(is_percent)
        }
        Field::Locked => items().filter_map(Node::label).any(|word| {
            Stat::ALL.iter().any(|&stat| {
                let spellings = Field::Stat(stat).spellings().iter().copied();
                near_miss(&word, spellings).is_some()
            })
        }),
        Field::Look => node
            .text()
            .is_some_and(|text| look::body_meant(&text).is_some()),
        Field::Name | Field::Stat(_) | Field::Beats => false,
    }
}

fn is_cell(node: Node) -> bool {
    node.tree.format == Format::Table
}

fn color(node: Node) -> Result<Color, ValueError> {
    let fault = || {
        ValueError::new(
            format!("{} is not a colour", quoted(node.raw())),
            "write it as \"#f08a4b\"",
        )
    };
    node.text()
        .as_deref()
        .and_then(Color::parse)
        .ok_or_else(fault)
}

fn group(node: Node) -> Result<Option<Name>, ValueError> {
    let text = match node.label() {
        Some(label) => label,
        None => node.text_for("group")?,
    };
    if text.trim().is_empty() {
        return Ok(None);
    }
    Ok(Some(Name::new(&text)?))
}

fn target(node: Node) -> Result<Band, ValueError> {
    let (band, example) = if is_cell(node) {
        (
            node.text().and_then(|text| band_in_words(&text)),
            "70 to 90",
        )
    } else {
        (band_in_brackets(node), "target: (70, 90)")
    };
    band.ok_or_else(|| {
        ValueError::new(
            format!("{} is not a target", quoted(node.raw())),
            format!(
                "give the lowest and then the highest score, in percent from 0 to 100: {example}"
            ),
        )
    })
}

fn band_in_words(text: &str) -> Option<Band> {
    let end = |text: &str| number::decimal(&text.replace('%', "").replace(',', "."));
    let (low, high) = text
        .split_once("to")
        .or_else(|| text.split_once(['-', '–']))?;
    Band::new(end(low)?, end(high)?)
}

pub(crate) fn band_in_brackets(node: Node) -> Option<Band> {
    let ends: Vec<Node> = node.children().take(3).collect();
    match ends[..] {
        [low, high] if node.kind().is_sequence() => {
            Band::new(amount::exact(low)?, amount::exact(high)?)
        }
        _ => None,
    }
}

fn locks(node: Node) -> Result<Locks, ValueError> {
    let word = |item: Node| {
        item.inner()
            .label()
            .unwrap_or(item.raw().into())
            .into_owned()
    };
    let words: Vec<String> = if node.kind().is_sequence() {
        node.children().map(word).collect()
    } else if is_cell(node) {
        word(node)
            .split([' ', ',', ';'])
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    } else {
        vec![word(node)]
    };
    let stat = |word: &String| {
        Field::stat_named(word).ok_or_else(|| {
            ValueError::new(
                format!("{} is not a stat that can be locked", quoted(word)),
                "list any of the three: locked: [\"health\", \"defense\", \"offense\"]",
            )
        })
    };
    words.iter().map(stat).collect()
}

/// Reads a list of names. A cell separates them by semicolons, or else commas. Bare numbers are rejected.
fn names(node: Node) -> Result<Vec<Name>, ValueError> {
    let fault = || {
        ValueError::new(
            format!("{} is not a list of names", quoted(node.raw())),
            "write it as beats: [\"Archer\"]",
        )
    };
    if is_cell(node) {
        let text = node
            .text()
            .filter(|text| number::decimal(text).is_none())
            .ok_or_else(fault)?;
        let parts = text.split(if text.contains(';') { ';' } else { ',' });
        let parts = parts.filter(|part| !part.trim().is_empty());
        return parts.map(Name::new).collect();
    }
    if !node.kind().is_sequence() {
        return Err(fault());
    }
    let name = |item: Node| {
        let label = if item.kind() == Kind::Number {
            None
        } else {
            item.label()
        };
        Name::new(&label.ok_or_else(fault)?)
    };
    node.children().map(Node::inner).map(name).collect()
}

pub(crate) fn names_as_ron(names: &[Name]) -> String {
    let names: Vec<String> = names
        .iter()
        .map(|name| literal::ron_string(name.as_str()))
        .collect();
    format!("[{}]", names.join(", "))
}

/// Edits `list` to hold `names`, leaving unchanged items alone. `write` formats a name like an existing item.
pub(crate) fn edit_names<'a>(
    patch: &mut Patch,
    list: Node<'a>,
    names: &[Name],
    mut write: impl FnMut(Option<Node<'a>>, &Name) -> Result<String, ValueError>,
) -> Result<(), ValueError> {
    let holds = |item: Node, name: &Name| {
        item.inner()
            .label()
            .is_some_and(|label| label.trim() == name.as_str())
    };
    if list.children().next().is_none() {
        let names: Vec<String> = names
            .iter()
            .map(|name| write(None, name))
            .collect::<Result<_, _>>()?;
        patch.set(list, &format!("[{}]", names.join(", ")));
        return Ok(());
    }
    if list.children().count() == names.len() {
        for (item, name) in list
            .children()
            .zip(names)
            .filter(|&(item, name)| !holds(item, name))
        {
            patch.set(item.inner(), &write(Some(item.inner()), name)?);
        }
        return Ok(());
    }
    let mut wanted = names.iter().peekable();
    let mut removed = Vec::new();
    for item in list.children() {
        if wanted.next_if(|name| holds(item, name)).is_none() {
            removed.push(item);
        }
    }
    let like = list.children().next().map(Node::inner);
    let added = wanted.map(|name| write(like, name).map(Addition::Item));
    patch.rearrange(list, &removed, &added.collect::<Result<Vec<_>, _>>()?)
}

/// The diagnostic for a warrior or group name at `node` that is not in `known`.
pub(crate) fn unknown_name(
    node: Node,
    noun: &str,
    name: &str,
    known: &HashSet<&str>,
) -> Diagnostic {
    let help = match near_miss(name, known.iter().copied()) {
        Some(near) => format!("did you mean {}?", quoted(near)),
        None => "correct the name, or remove it".to_owned(),
    };
    node.key_problem(format!("no {noun} is named {}", quoted(name)), help)
}

/// A field's value as table cell text, or `None` if it is unset.
pub(crate) fn in_words(warrior: &Warrior, field: Field) -> Option<String> {
    Some(match field {
        Field::Name => warrior.name.to_string(),
        Field::Stat(stat) => warrior.stat(stat).to_string(),
        Field::Color => warrior.color?.to_string(),
        Field::Group => warrior.group.as_ref()?.to_string(),
        Field::Look => warrior.look.as_ref()?.to_string(),
        // A spreadsheet would turn `10-20` into a date.
        Field::Target => warrior
            .target
            .map(|band| format!("{} to {}", band.low, band.high))?,
        Field::Locked => {
            let stats: Vec<&str> = warrior.locked.stats().map(Stat::name).collect();
            (!stats.is_empty()).then(|| stats.join(" "))?
        }
        Field::Beats => match &warrior.beats[..] {
            [] => return None,
            // Without the semicolon, it would be read as two names or as a number.
            [only] if only.as_str().contains(',') || number::decimal(only.as_str()).is_some() => {
                format!("{only};")
            }
            names => names
                .iter()
                .map(Name::as_str)
                .collect::<Vec<_>>()
                .join("; "),
        },
    })
}

/// A number as it is, and dice or a range in quotes.
pub(crate) fn stat_as_ron(value: &StatValue) -> String {
    match value.dice {
        None => value.to_string(),
        Some(_) => literal::ron_string(&value.to_string()),
    }
}

/// A field's value as RON, or `None` if it is unset.
pub(crate) fn as_ron(warrior: &Warrior, field: Field) -> Option<String> {
    Some(match field {
        Field::Name | Field::Color | Field::Group | Field::Look => {
            literal::ron_string(&in_words(warrior, field)?)
        }
        Field::Stat(stat) => stat_as_ron(&warrior.stat(stat)),
        Field::Target => warrior
            .target
            .map(|band| format!("({}, {})", band.low, band.high))?,
        Field::Locked => format!("[\"{}\"]", in_words(warrior, field)?.replace(' ', "\", \"")),
        Field::Beats => field
            .is_set(warrior)
            .then(|| names_as_ron(&warrior.beats))?,
    })
}

/// A field's value in this file's format. `like` is an existing value whose style to follow.
pub(crate) fn written(
    tree: &Tree,
    warrior: &Warrior,
    field: Field,
    like: Option<Node>,
) -> Result<Option<String>, ValueError> {
    let (Some(words), Some(ron)) = (in_words(warrior, field), as_ron(warrior, field)) else {
        return Ok(None);
    };
    let is_list = tree.format != Format::Ron || like.is_some_and(|like| like.kind() == Kind::List);
    Ok(Some(match (field, warrior.target) {
        (Field::Stat(stat), _) if warrior.dice[stat as usize].is_none() => words,
        _ if tree.format == Format::Table => literal::string(tree, &words, like)?,
        (Field::Target, Some(band)) => {
            let old = like
                .and_then(|like| like.children().next())
                .map_or("", Node::raw);
            let [low, high] = [band.low, band.high].map(|end| literal::number_like(old, end.get()));
            let tag = like.and_then(Node::tag).unwrap_or_default();
            if is_list {
                format!("[{low}, {high}]")
            } else {
                format!("{tag}({low}, {high})")
            }
        }
        (Field::Locked, _) => {
            let holds_variants =
                like.is_some_and(|like| like.children().any(|item| item.kind() == Kind::Word));
            let variants: Vec<&str> = warrior.locked.stats().map(Stat::title).collect();
            if holds_variants {
                format!("[{}]", variants.join(", "))
            } else {
                ron
            }
        }
        (Field::Beats, _) => {
            let like = like.and_then(|like| like.children().next());
            let names = warrior
                .beats
                .iter()
                .map(|name| literal::string(tree, name.as_str(), like));
            format!("[{}]", names.collect::<Result<Vec<_>, _>>()?.join(", "))
        }
        _ => literal::string(tree, &words, like)?,
    }))
}
