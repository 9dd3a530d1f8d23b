//! Checks names across the whole roster: duplicates, and groups that differ only in case.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tiltyard_combat::Name;
use tiltyard_files::diagnostic::Place;
use tiltyard_files::tree::Node;
use tiltyard_files::{Diagnostic, quoted};

use super::Reader;
use super::read_problems::{MOST_NAMED, places};
use crate::Field;
use crate::file::RosterFile;

impl Reader<'_> {
    pub(super) fn settle_names(&mut self, files: &[Arc<RosterFile>]) {
        let node_of = |warrior: usize| {
            let file = &files[files.partition_point(|file| file.warriors().end <= warrior)];
            let placement = &file.placements[warrior - file.first];
            file.slot(placement, Field::Name)
                .unwrap_or(file.tree.node(placement.entry))
        };
        // Pairs of indices: the first warrior with a name, and a later duplicate.
        let mut repeats = Vec::new();
        let mut firsts = HashMap::with_capacity(self.warriors.len());
        for (index, warrior) in self.warriors.iter().enumerate() {
            if let Some(ambiguity) = warrior.name.ambiguity() {
                self.warnings.add(|| {
                    node_of(index).problem(ambiguity, "rename it, or read results with --json")
                });
            }
            match firsts.entry(&warrior.name) {
                Entry::Occupied(first) => repeats.push((*first.get(), index)),
                Entry::Vacant(vacant) => {
                    vacant.insert(index);
                }
            }
        }
        if self.mapping.number_duplicates {
            self.number(&repeats);
        } else if !repeats.is_empty() {
            self.survey.settling.number_duplicates = true;
            self.refuse_repeats(repeats, node_of);
        }
        self.check_groups();
    }

    fn number(&mut self, repeats: &[(usize, usize)]) {
        let mut taken: HashSet<Name> = self
            .warriors
            .iter()
            .map(|warrior| warrior.name.clone())
            .collect();
        let mut last_numbers: HashMap<usize, u32> = HashMap::new();
        for &(first, repeat) in repeats {
            let number = last_numbers.entry(first).or_insert(1);
            self.warriors[repeat].name = loop {
                *number += 1;
                let name = self.warriors[first].name.numbered(*number);
                if taken.insert(name.clone()) {
                    break name;
                }
            };
        }
    }

    fn refuse_repeats<'a>(
        &mut self,
        mut repeats: Vec<(usize, usize)>,
        node_of: impl Fn(usize) -> Node<'a>,
    ) {
        let name = |warrior: usize| quoted(self.warriors[warrior].name.as_str());
        let tree = node_of(repeats[0].0).tree;
        if tree.header.is_none() {
            for (first, repeat) in repeats {
                self.errors.add(|| {
                    let source = &node_of(first).tree.source;
                    let Place { line, column, .. } =
                        Place::at(&source.text, node_of(first).span().start);
                    let cause = format!(
                        "the name {} is repeated: it is already used at {}:{line}:{column}",
                        name(first),
                        source.path.display()
                    );
                    node_of(repeat).problem(cause, "rename or remove one of the two")
                });
            }
            return;
        }
        repeats.sort();
        let runs: Vec<_> = repeats.chunk_by(|one, other| one.0 == other.0).collect();
        let describe = |run: &&[(usize, usize)]| {
            let warriors = [run[0].0]
                .into_iter()
                .chain(run.iter().map(|&(_, repeat)| repeat));
            let rows: Vec<Node> = warriors.map(&node_of).collect();
            format!("{} in {}", name(run[0].0), places(&rows))
        };
        let mut described: Vec<String> = runs.iter().take(MOST_NAMED).map(describe).collect();
        if runs.len() > MOST_NAMED {
            described.push(format!("and {} more", runs.len() - MOST_NAMED));
        }
        let cause = format!("names are repeated: {}", described.join("; "));
        self.errors.add(|| {
            tree.problem(
                cause,
                "number them, or join a second column to the name, as in Name+Form",
            )
        });
    }

    fn check_groups(&mut self) {
        let mut seen = HashSet::new();
        let mut by_lower_case: HashMap<String, &Name> = HashMap::new();
        let groups = self
            .warriors
            .iter()
            .filter_map(|warrior| warrior.group.as_ref());
        for group in groups {
            if seen.insert(group)
                && let Some(other) = by_lower_case.insert(group.as_str().to_lowercase(), group)
            {
                let cause = format!(
                    "the groups {} and {} differ only in case, and are scored apart",
                    quoted(other.as_str()),
                    quoted(group.as_str())
                );
                self.warnings.add(|| {
                    Diagnostic::new(
                        &self.inputs.origin,
                        cause,
                        "if they are one group, spell them alike",
                    )
                });
            }
        }
    }
}
