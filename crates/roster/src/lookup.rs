//! Follows a path that starts at another list or map of an entry's file, as in `weapons[weapon].damage`.

use tiltyard_combat::formula::{FieldPath, Step};
use tiltyard_files::tree::Node;

const NAMING_KEYS: [&str; 3] = ["id", "key", "name"];

/// The lists and maps that stand beside `entry`'s own list, or beside something that holds it.
pub(crate) fn tables_beside(entry: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let line: Vec<Node> = entry
        .tree
        .root()
        .into_iter()
        .flat_map(|root| root.line_to(entry))
        .collect();
    let holders = line.len().saturating_sub(2);
    let members = line.into_iter().take(holders).flat_map(Node::children);
    members.filter(move |member| {
        member.key_span().is_some() && member.inner().kind().is_container() && !member.holds(entry)
    })
}

/// The item of `table` that has `name` as its key, id or name.
pub(crate) fn item_named<'a>(table: Node<'a>, name: &str) -> Option<Node<'a>> {
    let is_named = |item: &Node| {
        let mut labels = NAMING_KEYS
            .iter()
            .filter_map(|key| item.inner().child(key)?.inner().label());
        labels.any(|label| label == name)
    };
    let table = table.inner();
    table
        .child(name)
        .or_else(|| table.children().find(is_named))
}

/// The value at `path`, whose first step names one of `tables`.
pub(crate) fn value_at<'a>(tables: &[Node<'a>], path: &FieldPath) -> Option<Node<'a>> {
    let [Step::Key(key), step, rest @ ..] = &path.0[..] else {
        return None;
    };
    let table = *tables
        .iter()
        .find(|table| table.key().is_some_and(|own| own == key.as_str()))?;
    let has_ids = table
        .inner()
        .children()
        .any(|item| item.inner().child("id").is_some());
    let item = match step {
        Step::Key(name) => item_named(table, name),
        Step::Index(number) if has_ids || table.inner().kind().is_keyed() => {
            item_named(table, &number.to_string())
        }
        Step::Index(place) => table.inner().children().nth(*place),
    };
    item?.at(&FieldPath(rest.to_vec()))
}
