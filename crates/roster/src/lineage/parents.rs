//! Finds the entry that another names as its parent, in any of a roster's files.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use tiltyard_files::tree::{Node, NodeId, Tree};
use tiltyard_files::{CodePage, RawFile, Source, format};

use super::is_defaults;
use super::keys::{has_stats, is_marked_abstract, is_template_name, overrides, parent_label};
use crate::Inputs;
use crate::file::RosterFile;
use crate::lookup::{label_letters, labels_of};

/// The files are parsed for their parents only once an entry names one.
pub(crate) struct Parents {
    files: Arc<Vec<RawFile>>,
    encoding: Option<CodePage>,
    index: OnceCell<Index>,
}

/// The parents of a whole roster, whose heroes may have files of their own.
pub(crate) struct RosterParents {
    of_heroes: Option<Parents>,
    of_others: Parents,
}

impl RosterParents {
    pub fn new(inputs: &Inputs) -> Self {
        Self {
            of_heroes: inputs.of_heroes().as_ref().map(Parents::of),
            of_others: Parents::of(inputs),
        }
    }

    pub fn of(&self, file: &RosterFile) -> &Parents {
        let of_heroes = self.of_heroes.as_ref().filter(|_| file.holds_heroes());
        of_heroes.unwrap_or(&self.of_others)
    }
}

#[derive(Default)]
struct Index {
    trees: HashMap<PathBuf, Tree>,
    /// For the letters of each label that names a parent, the first entry with that label in each file.
    parents: HashMap<String, BTreeMap<PathBuf, NodeId>>,
    has_overrides: bool,
}

impl Parents {
    pub fn of(inputs: &Inputs) -> Self {
        Self {
            files: Arc::clone(&inputs.files),
            encoding: inputs.mapping().encoding,
            index: OnceCell::new(),
        }
    }

    /// The entry's parent. Of namesakes, the one that is named more exactly or lies nearer wins, and a tie gives none.
    pub fn parent<'a>(&'a self, heir: Node) -> Option<Node<'a>> {
        let label = parent_label(heir)?;
        let index = self.index.get_or_init(|| self.build_index());
        let namesakes = index.parents.get(&label_letters(&label))?;
        let own_file = &heir.tree.source.path;
        if let Some(&id) = namesakes.get(own_file) {
            return Some(index.trees[own_file].node(id));
        }
        let merit = |file: &Path| {
            let [named, real] =
                [Path::new(&*label), file].map(|path| path.components().rev().skip(1));
            let exactness = shared_length(named, real);
            let nearness = shared_length(own_file.components(), file.components());
            (exactness, nearness)
        };
        // Looking in the heir's own folder first keeps a roster of many such folders quick.
        let folder = own_file.parent()?;
        let near = namesakes.range(folder.to_owned()..);
        let mut candidates: Vec<_> = near
            .take_while(|(file, _)| file.starts_with(folder))
            .collect();
        if candidates.is_empty() || label.contains('/') {
            candidates = namesakes.iter().collect();
        }
        let best = candidates.iter().map(|(file, _)| merit(file)).max()?;
        let mut fitting = candidates
            .into_iter()
            .filter(|(file, _)| merit(file) == best);
        let (file, &id) = fitting.next().filter(|_| fitting.next().is_none())?;
        Some(index.trees[file].node(id))
    }

    /// Whether some heir keeps its own values in a block such as `overrides`.
    pub(super) fn has_overrides(&self) -> bool {
        self.index.get().is_some_and(|index| index.has_overrides)
    }

    /// Whether the entry exists only to be inherited from. Ask after every entry's lineage has been followed.
    pub fn is_template(&self, entry: Node, roster: Option<&Path>) -> bool {
        let index = self.index.get();
        let is_named = |index: &Index| {
            labels_of(entry).any(|own| index.parents.contains_key(&label_letters(&own)))
        };
        let has_template_name = || {
            let path = &entry.tree.source.path;
            let within_roster = roster.and_then(|roster| path.strip_prefix(roster).ok());
            let mut names = labels_of(entry).chain(within_roster.map(Path::to_string_lossy));
            names.any(|name| is_template_name(&name))
        };
        let is_parent = entry.has_anchor() || index.is_some_and(is_named);
        is_defaults(entry)
            || (is_parent && has_template_name())
            || (index.is_some() && is_marked_abstract(entry))
    }

    fn build_index(&self) -> Index {
        // A file that cannot be parsed is reported where it is read.
        let parse = |file: &RawFile| {
            let source = Source::decode_as(&file.path, &file.bytes, self.encoding).ok()?;
            format::parse(&source, |_| 0).ok()
        };
        let trees: Vec<Tree> = self.files.iter().filter_map(parse).collect();
        let records = || {
            let roots = trees.iter().filter_map(Tree::root);
            let values = roots.flat_map(|root| std::iter::once(root).chain(root.descendants()));
            values.filter(|value| value.inner().kind().is_keyed())
        };
        let parent_letters = |record: Node| parent_label(record).map(|label| label_letters(&label));
        let named: HashSet<String> = records().filter_map(parent_letters).collect();
        let mut index = Index::default();
        for record in records() {
            let own_parent = parent_letters(record);
            index.has_overrides |= own_parent.is_some() && overrides(record).is_some();
            for label in labels_of(record).map(|label| label_letters(&label)) {
                let may_be_parent = || match &own_parent {
                    Some(own_parent) => *own_parent != label,
                    None => has_stats(record),
                };
                if named.contains(&label) && may_be_parent() {
                    let file = record.tree.source.path.clone();
                    let namesakes = index.parents.entry(label).or_default();
                    namesakes.entry(file).or_insert(record.id);
                }
            }
        }
        let by_path = |tree: Tree| (tree.source.path.clone(), tree);
        index.trees = trees.into_iter().map(by_path).collect();
        index
    }
}

/// How many components the two paths start with in common.
fn shared_length<'a>(
    one: impl Iterator<Item = Component<'a>>,
    other: impl Iterator<Item = Component<'a>>,
) -> usize {
    one.zip(other)
        .take_while(|(one, other)| one == other)
        .count()
}
