//! How games write inheritance.

use std::borrow::Cow;

use tiltyard_files::spelling::{is_spelled, words};
use tiltyard_files::tree::{Format, Kind, Node};

use crate::find::resemblance::resembled_stat;
use crate::find::vocabulary::has_any;
use crate::lookup::labels_of;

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
const TEMPLATE_WORDS: &str = "base template templates abstract default defaults";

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
pub(super) fn has_several_parents(entry: Node) -> bool {
    parent_member(entry).is_some_and(|parents| parents.inner().children().nth(1).is_some())
}

/// The label by which `entry` names its one parent.
pub(crate) fn parent_label(entry: Node<'_>) -> Option<Cow<'_, str>> {
    let value = parent_member(entry)?.inner();
    let mut listed = value.children();
    let label = match (listed.next(), listed.next()) {
        (None, _) => value.label(),
        (Some(only), None) => only.inner().label(),
        (Some(_), Some(_)) => None,
    };
    label.filter(|label| label.contains(char::is_alphanumeric))
}

/// The block in which an heir keeps its own values, if it has one.
pub(super) fn overrides(heir: Node<'_>) -> Option<Node<'_>> {
    heir.inner().children().find(|member| {
        let key = member.key().unwrap_or_default();
        member.inner().kind().is_keyed() && is_spelled(&key, &["overrides", "override"])
    })
}

/// Whether the record has stats to pass on, as a sprite of the same name has not.
pub(super) fn has_stats(record: Node) -> bool {
    const MOST_LOOKED_AT: usize = 200;
    let values = record.descendants().take(MOST_LOOKED_AT);
    let mut names = values.filter_map(|value| value.key().or(value.label()));
    names.any(|name| resembled_stat(&name).is_some())
}

pub(super) fn is_marked_abstract(entry: Node) -> bool {
    entry.inner().children().any(|member| {
        let key = member.key().unwrap_or_default();
        let is_id = key == "abstract" && member.kind() == Kind::Text;
        is_id || (is_spelled(&key, &ABSTRACT_KEYS) && member.inner().raw() == "true")
    })
}

/// Whether a parent with this name or path exists only to be inherited from. `Base Turret` is a name for players.
pub(super) fn is_template_name(name: &str) -> bool {
    let is_marked = has_any(&words(name), TEMPLATE_WORDS) || name.starts_with(['_', '^', '.']);
    is_marked && !name.contains(' ')
}
