//! Writes a siege, by patching its existing text or as a new file.

use std::collections::{HashMap, HashSet};

use tiltyard_combat::StatValue;
use tiltyard_files::edit::{Addition, MemberEdit, Patch, literal};
use tiltyard_files::table::DecimalMarks;
use tiltyard_files::tree::{Kind, Node, Tree};
use tiltyard_files::{Diagnostic, Report, Source};
use tiltyard_util::ValueError;

use super::outline::{Outline, Row};
use super::read::{MONSTER_FIELDS, SIEGE_FIELDS, fields_of};
use super::{SiegeFile, is_ron, numbers};
use crate::amount;
use crate::intent::{edit_names, names_as_ron, stat_as_ron};

#[derive(Clone, PartialEq)]
enum Value {
    Number(StatValue),
    Text(String),
    /// Any other value, as RON.
    Ron(String),
}

fn text(value: Option<&impl ToString>) -> Option<Value> {
    value.map(|value| Value::Text(value.to_string()))
}

/// A row's values, in the order of [`MONSTER_FIELDS`].
fn row_values(row: &Row) -> [Option<Value>; 7] {
    [
        text(row.name.as_ref()),
        row.health.clone().map(Value::Number),
        row.defense.clone().map(Value::Number),
        row.offense.clone().map(Value::Number),
        (row.count > 1).then_some(Value::Number(row.count.into())),
        text(row.wave.as_ref()),
        text(row.look.as_ref()),
    ]
}

/// The values above the monsters, in the order of [`SIEGE_FIELDS`]. A lone hero is a `hero`, unless the file `has_party`.
fn head_values(outline: &Outline, has_party: bool) -> [Option<Value>; 8] {
    let (hero, party) = match &outline.party[..] {
        [] => (None, None),
        [hero] if !has_party => (Some(hero), None),
        party => (None, Some(names_as_ron(party))),
    };
    let options = outline.gauntlet;
    [
        outline.power.map(|power| Value::Number(power.into())),
        text(hero),
        party.map(Value::Ron),
        options.level.map(|level| Value::Number(level.into())),
        options.together.then(|| Value::Ron("true".to_owned())),
        options.rest.map(|rest| Value::Ron(rest.to_string())),
        options
            .survival
            .map(|band| Value::Ron(format!("({}, {})", band.low, band.high))),
        outline
            .backdrop
            .map(|scenery| Value::Text(scenery.name().to_lowercase())),
    ]
}

/// The siege as a new RON file, readable by a plain serde struct with `Option` fields.
pub fn to_ron(outline: &Outline) -> String {
    let field = |key: &str, value: Value| match value {
        Value::Number(number) => format!("{key}: {}", stat_as_ron(&number)),
        Value::Text(text) => format!("{key}: {}", literal::ron_string(&text)),
        Value::Ron(ron) => format!("{key}: {ron}"),
    };
    let mut ron = String::from("#![enable(implicit_some)]\n(\n");
    for (expected, value) in SIEGE_FIELDS.iter().zip(head_values(outline, false)) {
        ron.extend(value.map(|value| format!("    {},\n", field(expected.spellings[0], value))));
    }
    ron += "    monsters: [\n";
    for row in outline.rows.iter() {
        let values = MONSTER_FIELDS.iter().zip(row_values(row));
        let fields: Vec<String> = values
            .filter_map(|(expected, value)| Some(field(expected.spellings[0], value?)))
            .collect();
        ron += &format!("        ({}),\n", fields.join(", "));
    }
    ron + "    ],\n)\n"
}

impl SiegeFile {
    /// Rewrites this file to hold `wanted`, and verifies it. `saved` is its current contents, with matching row ids.
    /// A plain-number file becomes RON if `as_ron` is set or it cannot hold `wanted`.
    pub fn edited(&self, saved: &Outline, wanted: &Outline, as_ron: bool) -> Result<Self, Report> {
        let source = if is_ron(&self.source) {
            edit_ron(&self.source, saved, wanted)?
        } else if as_ron || !numbers::can_hold(wanted) {
            Source::from_text(&self.source.path, to_ron(wanted))
        } else {
            self.source
                .with_text(numbers::rewritten(&self.source.text, wanted))
        };
        let file = Self::parse(source)?;
        if !file.outline.says_the_same(wanted) {
            let cause = "the changes would not read back as they were made, so nothing was written";
            return Err(Diagnostic::new(
                self.source.path.display(),
                cause,
                "make this change in a text editor",
            )
            .into());
        }
        Ok(file)
    }
}

fn parts_of(tree: &Tree) -> (Node<'_>, Node<'_>) {
    let root = tree.root().expect("it was read as a siege");
    let [.., monsters] = fields_of(root, &SIEGE_FIELDS);
    (root, monsters.expect("it was read as a siege"))
}

/// Patches a RON siege in two passes: change values and append new rows, then reorder the rows.
fn edit_ron(source: &Source, saved: &Outline, wanted: &Outline) -> Result<Source, Diagnostic> {
    let tree = Tree::ron(source)?;
    let (root, monsters) = parts_of(&tree);
    let mut writer = Writer {
        patch: Patch::new(&tree),
        wraps: monsters.children().any(wraps_values),
    };
    let at = |node: Node, fault: ValueError| node.blame(fault);
    writer
        .edit_head(root, monsters, saved, wanted)
        .map_err(|fault| at(root, fault))?;
    let written_order = writer
        .edit_rows(monsters, saved, wanted)
        .map_err(|fault| at(monsters, fault))?;
    let changed = source.with_text(writer.patch.finish());

    let places: HashMap<u32, usize> = written_order.into_iter().zip(0..).collect();
    let order: Vec<usize> = wanted.rows.iter().map(|row| places[&row.id]).collect();
    if order.is_sorted() {
        return Ok(changed);
    }
    let tree = Tree::ron(&changed)?;
    let mut patch = Patch::new(&tree);
    patch.reorder(parts_of(&tree).1, &order);
    Ok(changed.with_text(patch.finish()))
}

fn wraps_values(monster: Node) -> bool {
    monster.children().any(|field| field.tag() == Some("Some"))
}

struct Writer<'a> {
    patch: Patch<'a>,
    /// Whether the file writes optional values in `Some`.
    wraps: bool,
}

impl Writer<'_> {
    fn literal(&self, value: &Value, like: Option<Node>) -> Result<String, ValueError> {
        match (value, like) {
            (Value::Number(number), Some(like))
                if amount::amount(like, DecimalMarks::default()).is_some() =>
            {
                amount::rewritten(like, number, DecimalMarks::default(), None)
            }
            (Value::Number(number), _) => Ok(stat_as_ron(number)),
            (Value::Ron(ron), _) => Ok(ron.clone()),
            (Value::Text(text), Some(like))
                if like.kind() == Kind::Number
                    && text.parse::<u32>().is_ok()
                    && !text.starts_with(['0', '+']) =>
            {
                Ok(text.clone())
            }
            (Value::Text(text), _) => literal::string(
                self.patch.tree,
                text,
                like.filter(|like| like.kind() == Kind::Text),
            ),
        }
    }

    /// Formats a value for a field that the entry lacks. `example` is the same field in another entry.
    fn fresh(&self, value: &Value, example: Option<Node>) -> Result<String, ValueError> {
        let literal = self.literal(value, None)?;
        let wraps = example.map_or(self.wraps, |example| {
            example.tag() == Some("Some") || example.raw() == "None"
        });
        Ok(if wraps {
            format!("Some({literal})")
        } else {
            literal
        })
    }

    /// The edit that gives a field `value`. `example` is the same field in another entry.
    fn edit<'n>(
        &self,
        old: Option<Node<'n>>,
        key: String,
        value: Option<&Value>,
        example: Option<Node>,
    ) -> Result<MemberEdit<'n>, ValueError> {
        let written = value.map(|value| match old.and_then(Node::optional) {
            Some(like) => self.literal(value, Some(like)),
            None => self.fresh(value, old.or(example)),
        });
        let value = written.transpose()?;
        Ok(MemberEdit { old, key, value })
    }

    fn edit_head(
        &mut self,
        root: Node,
        monsters: Node,
        saved: &Outline,
        wanted: &Outline,
    ) -> Result<(), ValueError> {
        let fields = fields_of(root, &SIEGE_FIELDS);
        let [_, _, party, ..] = fields.map(|field| field.and_then(Node::optional));
        let [old_values, new_values] =
            [saved, wanted].map(|outline| head_values(outline, party.is_some()));
        let fields = SIEGE_FIELDS.iter().zip(fields);
        let mut edits = Vec::new();
        for ((expected, field), (old, new)) in fields.zip(old_values.into_iter().zip(new_values)) {
            if old == new {
                continue;
            }
            // The party is edited name by name, which keeps any comments among them.
            if let Some(list) = party
                && field.and_then(Node::optional) == party
                && old.is_some()
                && new.is_some()
            {
                edit_names(&mut self.patch, list, &wanted.party, |_, name| {
                    Ok(literal::ron_string(name.as_str()))
                })?;
                continue;
            }
            let edit = self.edit(field, expected.spellings[0].to_owned(), new.as_ref(), None)?;
            match (field, &edit.value) {
                // Above the long list of monsters, a new field is easier to find.
                (None, Some(value)) => self
                    .patch
                    .insert_before(monsters, &format!("{}: {value}", edit.key)),
                _ => edits.push(edit),
            }
        }
        self.patch.edit_members(root, edits)
    }

    /// Edits, removes and appends rows. Returns their ids in the resulting file order.
    fn edit_rows(
        &mut self,
        monsters: Node,
        saved: &Outline,
        wanted: &Outline,
    ) -> Result<Vec<u32>, ValueError> {
        let mut examples = [None; MONSTER_FIELDS.len()];
        for entry in monsters.children() {
            for (example, field) in examples.iter_mut().zip(fields_of(entry, &MONSTER_FIELDS)) {
                *example = example.or(field);
            }
        }
        let by_id: HashMap<u32, &Row> = wanted.rows.iter().map(|row| (row.id, row)).collect();
        let mut order = Vec::new();
        let mut removed = Vec::new();
        for (entry, old) in monsters.children().zip(saved.rows.iter()) {
            match by_id.get(&old.id) {
                Some(new) => {
                    self.edit_entry(entry, old, new, &examples)?;
                    order.push(old.id);
                }
                None => removed.push(entry),
            }
        }
        let kept: HashSet<u32> = order.iter().copied().collect();
        let tag = monsters
            .children()
            .next()
            .and_then(Node::tag)
            .unwrap_or_default();
        let mut added = Vec::new();
        for row in wanted.rows.iter().filter(|row| !kept.contains(&row.id)) {
            added.push(Addition::Item(format!(
                "{tag}({})",
                self.new_fields(row, &examples)?
            )));
            order.push(row.id);
        }
        self.patch.rearrange(monsters, &removed, &added)?;
        Ok(order)
    }

    fn edit_entry(
        &mut self,
        entry: Node,
        old: &Row,
        new: &Row,
        examples: &[Option<Node>],
    ) -> Result<(), ValueError> {
        if old == new {
            return Ok(());
        }
        let fields = fields_of(entry, &MONSTER_FIELDS);
        let mut edits = Vec::new();
        for (place, (old, new)) in row_values(old).into_iter().zip(row_values(new)).enumerate() {
            if old != new {
                let key = key_like(place, examples);
                edits.push(self.edit(fields[place], key, new.as_ref(), examples[place])?);
            }
        }
        self.patch.edit_members(entry, edits)
    }

    fn new_fields(&self, row: &Row, examples: &[Option<Node>]) -> Result<String, ValueError> {
        let mut fields = Vec::new();
        for (place, value) in row_values(row).iter().enumerate() {
            if let Some(value) = value {
                fields.push(format!(
                    "{}: {}",
                    key_like(place, examples),
                    self.fresh(value, examples[place])?
                ));
            }
        }
        fields.extend(row.others.as_deref().map(str::to_owned));
        Ok(fields.join(", "))
    }
}

/// The key for a monster field, spelled as the file already spells it, if it does.
fn key_like(field: usize, examples: &[Option<Node>]) -> String {
    let written = examples[field].and_then(Node::raw_key);
    written
        .unwrap_or(MONSTER_FIELDS[field].spellings[0])
        .to_owned()
}
