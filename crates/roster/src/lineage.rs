//! Inheritance: an entry takes what it leaves out from the one that it names with a key such as `extends`.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiltyard_combat::formula::FieldPath;
use tiltyard_files::spelling::{is_spelled, words};
use tiltyard_files::tree::{Format, Kind, Node, NodeId, Tree};
use tiltyard_files::{CodePage, RawFile, Source, format};

use crate::Inputs;
use crate::lookup::{label_letters, labels_of};
use crate::question::resembled_stat;

const PARENT_KEYS: [&str; 10] = [
    "extends",
    "extend",
    "inherits",
    "inherit",
    "inherits_from",
    "copy_from",
    "based_on",
    "parent",
    "parent_id",
    "prototype",
];
/// Keys that name a parent only with text, since a number under them is a value.
const TEXT_PARENT_KEYS: [&str; 3] = ["base", "template", "archetype"];
const ABSTRACT_KEYS: [&str; 4] = ["abstract", "is_abstract", "is_template", "template"];
/// A parent with one of these words in its name or path exists only to be inherited from.
const TEMPLATE_WORDS: [&str; 6] = [
    "base",
    "template",
    "templates",
    "abstract",
    "default",
    "defaults",
];
/// The most ancestors that are followed, which also ends a circle of them.
const MOST_ANCESTORS: usize = 16;
/// How many of an entry's values are looked at for a stat.
const MOST_LOOKED_AT: usize = 200;

/// An entry and its ancestors, the nearest first. The ancestors belong to other trees.
#[derive(Clone)]
pub(crate) struct Lineage<'a> {
    pub entry: Node<'a>,
    pub ancestors: Vec<Node<'a>>,
}

impl<'a> Lineage<'a> {
    pub fn alone(entry: Node<'a>) -> Self {
        Self {
            entry,
            ancestors: Vec::new(),
        }
    }

    pub fn members(&self) -> impl Iterator<Item = Node<'a>> {
        std::iter::once(self.entry).chain(self.ancestors.iter().copied())
    }

    /// The nearest value at `path` that is not `None` or `null`.
    pub fn at(&self, path: &FieldPath) -> Option<Node<'a>> {
        self.members()
            .filter_map(|member| member.at(path))
            .find(|value| value.optional().is_some())
    }

    /// The path to `value` from whichever member holds it.
    pub fn path_to(&self, value: Node<'a>) -> FieldPath {
        let owner = self.members().find(|member| member.holds(value));
        owner.unwrap_or(self.entry).path_to(value)
    }

    /// Whether the entry has the record in which a value at `path` would be written.
    pub fn has_place_for(&self, path: &FieldPath) -> bool {
        let Some((_, above)) = path.0.split_last() else {
            return false;
        };
        let record = self.entry.at(&FieldPath(above.to_vec()));
        record.is_some_and(|record| record.inner().kind().is_keyed())
    }
}

/// The parents in a roster's files. The files are parsed for them only once an entry names one.
pub(crate) struct Parents {
    files: Arc<Vec<RawFile>>,
    encoding: Option<CodePage>,
    index: OnceCell<Index>,
}

#[derive(Default)]
struct Index {
    trees: HashMap<PathBuf, Tree>,
    /// For each label that some entry names as its parent, the first entry with that label in each file.
    parents: HashMap<String, Namesakes>,
}

struct Namesakes {
    first_file: PathBuf,
    by_file: HashMap<PathBuf, NodeId>,
}

impl Parents {
    pub fn of(inputs: &Inputs) -> Self {
        Self {
            files: Arc::clone(&inputs.files),
            encoding: inputs.mapping().encoding,
            index: OnceCell::new(),
        }
    }

    pub fn lineage<'a>(&'a self, entry: Node<'a>) -> Lineage<'a> {
        let ancestors = std::iter::successors(self.parent(entry), |&heir| self.parent(heir));
        Lineage {
            entry,
            ancestors: ancestors.take(MOST_ANCESTORS).collect(),
        }
    }

    /// The entry's parent. One in its own file comes before any other.
    pub fn parent<'a>(&'a self, heir: Node) -> Option<Node<'a>> {
        let label = parent_label(heir)?;
        let index = self.index.get_or_init(|| self.build_index());
        let namesakes = index.parents.get(&label)?;
        let (file, &id) = namesakes
            .by_file
            .get_key_value(&heir.tree.source.path)
            .or_else(|| namesakes.by_file.get_key_value(&namesakes.first_file))?;
        Some(index.trees[file].node(id))
    }

    /// Whether the entry exists only to be inherited from. Ask after every entry's lineage has been followed.
    pub fn is_template(&self, entry: Node, roster: Option<&Path>) -> bool {
        let index = self.index.get();
        let has_anchor = entry.has_anchor();
        if index.is_none() && !has_anchor {
            return false;
        }
        let is_flag = |member: Node| {
            let key = member.key().unwrap_or_default();
            let is_id = key == "abstract" && member.kind() == Kind::Text;
            is_id || (is_spelled(&key, &ABSTRACT_KEYS) && member.inner().raw() == "true")
        };
        let path = &entry.tree.source.path;
        let within_roster = roster.and_then(|roster| path.strip_prefix(roster).ok());
        let is_template_name = |name: &str| {
            let has_word = words(name)
                .iter()
                .any(|word| TEMPLATE_WORDS.contains(&word.as_str()));
            has_word || name.starts_with(['_', '^', '.'])
        };
        let is_named = |index: &Index| {
            labels_of(entry).any(|own| index.parents.contains_key(&label_letters(&own)))
        };
        let is_parent = has_anchor || index.is_some_and(is_named);
        let mut names = labels_of(entry).chain(within_roster.map(Path::to_string_lossy));
        entry.inner().children().any(is_flag)
            || (is_parent && names.any(|name| is_template_name(&name)))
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
        let named: HashSet<String> = records().filter_map(parent_label).collect();
        let mut parents: HashMap<String, Namesakes> = HashMap::new();
        for record in records() {
            let file = &record.tree.source.path;
            for label in labels_of(record).map(|label| label_letters(&label)) {
                if !named.contains(&label) || !may_be_parent(record, &label) {
                    continue;
                }
                let namesakes = parents.entry(label).or_insert_with(|| Namesakes {
                    first_file: file.clone(),
                    by_file: HashMap::new(),
                });
                namesakes.by_file.entry(file.clone()).or_insert(record.id);
            }
        }
        let by_path = |tree: Tree| (tree.source.path.clone(), tree);
        Index {
            trees: trees.into_iter().map(by_path).collect(),
            parents,
        }
    }
}

/// The member by which `entry` names one parent or several.
pub(crate) fn parent_member(entry: Node<'_>) -> Option<Node<'_>> {
    let record = entry.inner();
    if !record.kind().is_keyed() || entry.tree.format == Format::Table {
        return None;
    }
    let names_parent = |member: &Node| {
        let key = member.raw_key().unwrap_or_default().trim_matches('"');
        match member.inner().kind() {
            Kind::Text | Kind::Word => {
                is_spelled(key, &PARENT_KEYS) || is_spelled(key, &TEXT_PARENT_KEYS)
            }
            Kind::Number | Kind::List | Kind::Sections => is_spelled(key, &PARENT_KEYS),
            _ => false,
        }
    };
    let member = record.children().find(names_parent)?;
    // One with no name of its own, such as `(template: "orc", count: 5)` in a wave, only points at a warrior.
    labels_of(entry).next().map(|_| member)
}

/// Whether the entry lists several parents. Games differ in which of them wins, so none is followed.
pub(crate) fn has_several_parents(entry: Node) -> bool {
    parent_member(entry).is_some_and(|parents| parents.inner().children().nth(1).is_some())
}

/// The letters of the label by which `entry` names its one parent.
pub(crate) fn parent_label(entry: Node) -> Option<String> {
    let value = parent_member(entry)?.inner();
    let mut listed = value.children();
    let label: Cow<str> = match (listed.next(), listed.next()) {
        (None, _) => value.label()?,
        (Some(only), None) => only.inner().label()?,
        (Some(_), Some(_)) => return None,
    };
    Some(label_letters(&label)).filter(|letters| !letters.is_empty())
}

/// Whether the record known as `label` has stats to pass on, as a sprite of the same name has not.
fn may_be_parent(record: Node, label: &str) -> bool {
    let is_stat = |key: Cow<str>| resembled_stat(&key).is_some();
    let mut values = record.descendants().take(MOST_LOOKED_AT);
    match parent_label(record) {
        Some(own_parent) => own_parent != label,
        None => values.any(|value| value.key().or(value.label()).is_some_and(is_stat)),
    }
}
