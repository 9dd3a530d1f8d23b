//! Roster text to checked warriors, with every fault reported at once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use rayon::prelude::*;

use super::{MOST_WARRIORS, Origin, Roster, RosterFile};
use crate::combat::{Band, Color, Locks, Name, Stat, Stats, Warrior};
use crate::files::diagnostic::Place;
use crate::files::number::Fault;
use crate::files::record::{Checker, Expected, Pair};
use crate::files::ron_tree::{Contents, Document, Node};
use crate::files::{Diagnostic, Field, Report, Source, quoted, siege};

const EXAMPLE: &str = "a roster is one warrior or a list of them: [(name: \"Rynos\", health: 100, defense: 20, offense: 30)]";

/// How a file holds its warriors.
pub(super) enum Layout<'a> {
    Blank,
    Single(Node<'a>),
    List(Node<'a>, Vec<Node<'a>>),
}

impl<'a> Layout<'a> {
    pub fn of(document: &'a Document, most_warriors: usize) -> Result<Self, Diagnostic> {
        let not_a_roster = |root: Node, cure: &str| {
            document
                .source
                .diagnostic(root.span().start, "this is not a roster", cure)
        };
        match document.root(most_warriors)? {
            None => Ok(Self::Blank),
            Some((root, Contents::Items(items))) if root.text.starts_with('[') => {
                Ok(Self::List(root, items))
            }
            Some((root, Contents::Fields(fields))) if siege::has_monsters(&fields) => {
                Err(not_a_roster(
                    root,
                    &format!("it looks like a siege, which `tiltyard siege` reads; {EXAMPLE}"),
                ))
            }
            Some((root, Contents::Fields(fields))) if is_warrior(&fields) => Ok(Self::Single(root)),
            Some((root, _)) => Err(not_a_roster(root, EXAMPLE)),
        }
    }

    pub fn records(&self) -> &[Node<'a>] {
        match self {
            Self::Blank => &[],
            Self::Single(record) => std::slice::from_ref(record),
            Self::List(_, records) => records,
        }
    }
}

fn is_warrior(fields: &[Pair]) -> bool {
    fields
        .iter()
        .any(|(key, _)| Field::named(key.text).is_some_and(Field::is_required))
}

impl Roster {
    pub fn parse(sources: Vec<Source>, origin: Origin) -> Result<Self, Report> {
        let mut reading = Reading {
            sources: &sources,
            checker: Checker::default(),
            warriors: Vec::new(),
            records: 0,
            names: HashMap::new(),
        };
        let mut ranges = Vec::new();
        for (index, source) in sources.iter().enumerate() {
            let first = reading.warriors.len();
            reading.checker.warnings.absorb(source.warnings());
            if let Err(error) = reading.read_file(index) {
                reading.checker.errors.add(|| table_advice(source, error));
            }
            ranges.push(first..reading.warriors.len());
        }
        let Reading {
            checker, warriors, ..
        } = reading;
        checker.errors.into_result()?;
        let files = sources
            .into_iter()
            .zip(ranges)
            .map(|(source, warriors)| RosterFile { source, warriors });
        Ok(Self {
            origin,
            files: files.collect(),
            warriors,
            warnings: checker.warnings,
        })
    }
}

/// A syntax error in a table would only mislead.
fn table_advice(source: &Source, error: Diagnostic) -> Diagnostic {
    if crate::files::assets::has_extension(&source.path, &["csv", "tsv"]) {
        return Diagnostic::new(
            source.path.display(),
            "this is a table, not a roster",
            "turn it into one with `tiltyard roster import`",
        );
    }
    error
}

struct Reading<'a> {
    sources: &'a [Source],
    checker: Checker,
    warriors: Vec<Warrior>,
    /// Good and bad alike, since both count towards the limit.
    records: usize,
    /// The file and offset at which each name first stands.
    names: HashMap<Name, (usize, usize)>,
}

impl Reading<'_> {
    fn read_file(&mut self, file: usize) -> Result<(), Diagnostic> {
        let source = &self.sources[file];
        let document = Document::new(source);
        let room = MOST_WARRIORS.saturating_sub(self.records);
        let layout = Layout::of(&document, room)?;
        if let Layout::Blank = layout {
            let empty = Diagnostic::new(
                source.path.display(),
                "the file is empty, or holds only comments",
                EXAMPLE,
            );
            // Beside others it is a file about to be filled. Alone, it is more likely a mishap.
            if self.sources.len() == 1 {
                return Err(empty);
            }
            self.checker.warnings.add(|| empty);
        }
        let records = layout.records();
        self.records += records.len();
        if let Some(extra) = records.get(room) {
            let cause = "the roster passes the limit of 100,000 warriors here";
            return Err(source.diagnostic(
                extra.span().start,
                cause,
                "split it into separate rosters",
            ));
        }
        // In batches, so that the fields of a huge roster are never all in memory.
        for batch in records.chunks(4096) {
            let contents: Vec<_> = batch
                .par_iter()
                .with_min_len(256)
                .map(|record| record.contents(0))
                .collect();
            for (&record, contents) in batch.iter().zip(contents) {
                match contents {
                    Contents::Fields(fields) if is_warrior(&fields) => {
                        let warrior = self.read_warrior(file, record, &fields);
                        self.warriors.extend(warrior);
                    }
                    _ => self.checker.refuse(
                        source,
                        record,
                        Fault::new(
                            "this entry is not a warrior, so the file is not a roster",
                            EXAMPLE,
                        ),
                    ),
                }
            }
        }
        Ok(())
    }

    fn read_warrior(&mut self, file: usize, record: Node, fields: &[Pair]) -> Option<Warrior> {
        let (source, checker) = (&self.sources[file], &mut self.checker);
        let expected = Field::ALL.map(|field| Expected {
            spellings: field.spellings(),
            required: field.is_required(),
        });
        let ([name_node, health, defense, offense, optional @ ..], unknown) =
            checker.sort_fields(source, record, fields, &expected);
        let [color, group, target, locked] = optional.map(|node| node.and_then(Node::optional));

        let name = name_node.and_then(|node| checker.accept(source, node, read_name(node)));
        let [health, defense, offense] = [
            (health, Stat::Health),
            (defense, Stat::Defense),
            (offense, Stat::Offense),
        ]
        .map(|(node, stat)| checker.accept(source, node?, node?.whole_number(stat.limits())));
        let color = color.and_then(|node| checker.accept(source, node, read_color(node)));
        let group = group
            .and_then(|node| checker.accept(source, node, read_group(node)))
            .flatten();
        let target = target.and_then(|node| checker.accept(source, node, read_target(node)));
        let locked = locked
            .and_then(|node| checker.accept(source, node, read_locks(node)))
            .unwrap_or_default();

        let name = name?;
        self.claim_name(&name, file, name_node?.span().start);
        let as_written =
            |(key, value): &Pair| format!("{}: {}", key.text, &source.text[value.span()]);
        let stats = Stats::clamped([health?, defense?, offense?]);
        Some(Warrior {
            name,
            stats,
            color,
            group,
            target,
            locked,
            unknown_fields: unknown.iter().map(as_written).collect(),
        })
    }

    fn claim_name(&mut self, name: &Name, file: usize, offset: usize) {
        let source = &self.sources[file];
        if let Some(ambiguity) = name.ambiguity() {
            self.checker.warnings.add(|| {
                source.diagnostic(offset, ambiguity, "rename it, or read results with --json")
            });
        }
        match self.names.entry(name.clone()) {
            Entry::Vacant(entry) => drop(entry.insert((file, offset))),
            Entry::Occupied(entry) => self.checker.errors.add(|| {
                let first = &self.sources[entry.get().0];
                let Place { line, column, .. } = Place::at(&first.text, entry.get().1);
                let cause = format!(
                    "the name {} is repeated: it is already used at {}:{line}:{column}",
                    quoted(name.as_str()),
                    first.path.display()
                );
                source.diagnostic(offset, cause, "rename or remove one of the two")
            }),
        }
    }
}

fn read_name(node: Node) -> Result<Name, Fault> {
    Ok(Name::new(&node.text_for("name")?)?)
}

fn read_color(node: Node) -> Result<Color, Fault> {
    let fault = || {
        Fault::new(
            format!("{} is not a colour", quoted(node.text)),
            "write it as \"#f08a4b\"",
        )
    };
    node.string()
        .as_deref()
        .and_then(Color::parse)
        .ok_or_else(fault)
}

fn read_group(node: Node) -> Result<Option<Name>, Fault> {
    let text = node.text_for("group")?;
    Ok((!text.trim().is_empty())
        .then(|| Name::new(&text))
        .transpose()?)
}

fn read_target(node: Node) -> Result<Band, Fault> {
    let band = match node.contents(2) {
        Contents::Items(ends) if ends.len() == 2 => ends[0]
            .decimal()
            .zip(ends[1].decimal())
            .and_then(|(low, high)| Band::new(low, high)),
        _ => None,
    };
    band.ok_or_else(|| {
        let cure = "give the lowest and then the highest score, in percent from 0 to 100: target: (70, 90)";
        Fault::new(format!("{} is not a target", quoted(node.text)), cure)
    })
}

fn read_locks(node: Node) -> Result<Locks, Fault> {
    let items = match node.contents(usize::MAX) {
        Contents::Items(items) => items,
        _ => vec![node],
    };
    let stat = |item: &Node| {
        Field::stat_named(&item.string().unwrap_or_else(|| item.text.to_owned())).ok_or_else(|| {
            let cure = "list any of the three: locked: [\"health\", \"defense\", \"offense\"]";
            Fault::new(
                format!("{} is not a stat that can be locked", quoted(item.text)),
                cure,
            )
        })
    };
    items.iter().map(stat).collect()
}
