//! Follows a path that starts at a table outside an entry, as in `weapons[weapon].damage`.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::Path;

use tiltyard_combat::formula::{FieldPath, Step};
use tiltyard_files::format;
use tiltyard_files::spelling::is_spelled;
use tiltyard_files::tree::{Node, Tree};
use tiltyard_util::wording::letters;

use crate::lineage::{Lineage, Parents};

const NAMING_KEYS: [&str; 4] = ["id", "key", "name", "abstract"];

/// Things that entries may refer to by name: another list or map, another file, or a subfolder of files.
pub(crate) struct Table<'a> {
    pub name: Cow<'a, str>,
    items: Vec<Node<'a>>,
    parents: &'a Parents,
    /// The items by their labels as written, and then by the letters of those. Built at first need.
    by_label: OnceCell<HashMap<String, Node<'a>>>,
}

impl<'a> Table<'a> {
    fn new(name: Cow<'a, str>, items: Vec<Node<'a>>, parents: &'a Parents) -> Self {
        Self {
            name,
            items,
            parents,
            by_label: OnceCell::new(),
        }
    }

    /// The lists and maps that stand beside `entry`'s own list, or beside something that holds it.
    pub fn beside(entry: Node<'a>, parents: &'a Parents) -> Vec<Self> {
        let root = entry.tree.root();
        let line: Vec<Node> = root.iter().flat_map(|root| root.line_to(entry)).collect();
        let holders = line.len().saturating_sub(2);
        let members = line.into_iter().take(holders).flat_map(Node::children);
        let others = members.filter(|member| !member.holds(entry));
        others
            .filter_map(|member| Self::of_member(member, parents))
            .collect()
    }

    /// A list or map under a key, or a sheet such as `(name: "bullets", lines: […])`.
    fn of_member(member: Node<'a>, parents: &'a Parents) -> Option<Self> {
        let value = member.inner();
        let (name, container) = match member.key_span() {
            Some(_) => (member.key()?, value),
            None => {
                let rows = ["lines", "rows"].iter().find_map(|key| value.child(key))?;
                (value.child("name")?.label()?, rows)
            }
        };
        let is_table = container.kind().is_container();
        is_table.then(|| Self::new(name, container.children().collect(), parents))
    }

    /// The tables of files that hold no warriors: each file by its name, and each folder of them by its own.
    pub fn of_files(trees: impl Iterator<Item = &'a Tree>, parents: &'a Parents) -> Vec<Self> {
        let mut tables = Vec::new();
        let mut folders: Vec<Self> = Vec::new();
        for root in trees.filter_map(Tree::root) {
            let path = &root.tree.source.path;
            let members = root.inner().children();
            let is_record = |item: &Node| item.inner().kind().is_keyed();
            // A file such as `(weapons: […])` keeps its items one level down.
            let below = members.clone().flat_map(|member| member.inner().children());
            let items = members.chain(below).filter(is_record).collect();
            tables.push(Self::new(stem(path), items, parents));
            let folder = path.parent().map(stem).unwrap_or_default();
            match folders.last_mut().filter(|last| last.name == folder) {
                Some(last) => last.items.push(root),
                None => folders.push(Self::new(folder, vec![root], parents)),
            }
        }
        tables.retain(|table| table.items.len() > 1);
        folders.extend(tables);
        folders
    }

    /// The item that has `label` as its key, id or name, or as the name of its file.
    pub fn item(&self, label: &str) -> Option<Lineage<'a>> {
        let by_label = self.by_label.get_or_init(|| {
            let mut by_label = HashMap::new();
            let spellings: [fn(&str) -> String; 2] = [str::to_owned, label_letters];
            for spell in spellings {
                for &item in &self.items {
                    for label in labels_of(item) {
                        by_label.entry(spell(&label)).or_insert(item);
                    }
                }
            }
            by_label.remove("");
            by_label
        });
        let exact = by_label.get(label);
        let item = exact.or_else(|| by_label.get(&label_letters(label)))?;
        Some(Lineage::of(*item, self.parents))
    }

    /// The value that `steps` lead to, of which the first picks an item.
    fn value_at(&self, steps: &[Step]) -> Option<Node<'a>> {
        let (first, rest) = steps.split_first()?;
        let has_ids = |item: &Node| item.key_span().is_some() || item.inner().child("id").is_some();
        let item = match first {
            Step::Key(label) => self.item(label),
            Step::Index(id) if self.items.iter().any(has_ids) => self.item(&id.to_string()),
            Step::Index(place) => self
                .items
                .get(*place)
                .map(|&item| Lineage::of(item, self.parents)),
        };
        item?.at(&FieldPath(rest.to_vec()))
    }
}

/// The value at `path`, whose first step names one of `tables`.
pub(crate) fn value_at<'t, 'a: 't>(
    tables: impl Iterator<Item = &'t Table<'a>>,
    path: &FieldPath,
) -> Option<Node<'a>> {
    let [Step::Key(name), steps @ ..] = &path.0[..] else {
        return None;
    };
    tables
        .filter(|table| table.name == name.as_str())
        .find_map(|table| table.value_at(steps))
}

/// Whether the member is its record's id or name.
pub(crate) fn is_naming(member: Node) -> bool {
    member
        .key()
        .is_some_and(|key| is_spelled(&key, &NAMING_KEYS))
}

/// What others may call a record: its key, its id or name, or the name of the file that it fills.
pub(crate) fn labels_of(record: Node<'_>) -> impl Iterator<Item = Cow<'_, str>> {
    let members = record
        .inner()
        .children()
        .filter(|&member| is_naming(member));
    let written = members.filter_map(|member| member.inner().label());
    let is_whole_file = record.tree.root().map(Node::inner) == Some(record.inner());
    let file = is_whole_file.then(|| stem(&record.tree.source.path));
    record.key().into_iter().chain(written).chain(file)
}

/// A label in lower case and without punctuation. Of a path such as `orcs/chief.ron`, only the file's name counts.
pub(crate) fn label_letters(label: &str) -> String {
    let path = Path::new(label);
    let is_path = label.contains('/') || format::by_extension(path).is_some();
    let name = if is_path { stem(path) } else { label.into() };
    letters(&name).collect()
}

fn stem(path: &Path) -> Cow<'_, str> {
    path.file_prefix().unwrap_or_default().to_string_lossy()
}
