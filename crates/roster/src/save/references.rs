//! Finds the values in a game's files that may refer to a warrior by name, id or list index.
//!
//! Only the game knows for sure, so whatever is found here becomes a question for the user.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use tiltyard_files::spelling::words;
use tiltyard_files::tree::{Format, Kind, Node, NodeId};

use super::identity::{identifiers, is_id};
use crate::file::{Placement, RosterFile, Turn};
use crate::find::vocabulary::is_among;
use crate::{Field, Roster};

/// Keys under which one warrior names another, as in `evolves_to`.
const RELATIONS: &str = "evolves evolve evolution evolutions into becomes upgrade upgrades promotes promotion \
    summon summons spawn spawns minion minions next parent child children";
/// Keys under which the rest of a file names warriors, as in `waves: [(unit: 2)]`.
const ROLES: &str = "unit units monster monsters enemy enemies mob mobs creature creatures boss bosses hero heroes \
    leader member members party index idx";
/// Words that may follow a relation or role, as in `enemy_id`.
const ENDINGS: &str = "id ids index indices idx to from type ref";
/// Keys whose numbers and ids are about something else.
const OTHER_THINGS: &str = "item items skill skills spell spells drop drops loot weapon weapons armor armour trait \
    traits effect effects sound sounds sprite sprites frame frames color colour size position pos offset tile tiles \
    map grid version range curve xp exp cost costs";

/// What a key suggests that the numbers under it refer to.
#[derive(Clone, Copy, Default, PartialEq)]
enum Topic {
    Relation,
    Role,
    Id,
    OtherThing,
    #[default]
    Unknown,
}

impl Topic {
    fn of(key: &str) -> Self {
        let words = words(key);
        let subject = words.iter().rfind(|word| !is_among(word, ENDINGS));
        match subject.or(words.last()) {
            Some(word) if is_among(word, RELATIONS) => Self::Relation,
            _ if is_id(key) => Self::Id,
            Some(word) if is_among(word, ROLES) => Self::Role,
            Some(word) if is_among(word, OTHER_THINGS) => Self::OtherThing,
            _ => Self::Unknown,
        }
    }
}

/// A value that may refer to a warrior.
#[derive(Clone, Copy)]
pub(super) struct Reference<'a> {
    pub node: Node<'a>,
    /// The index of the warrior whose entry contains it, if any.
    pub owner: Option<usize>,
}

#[derive(Default)]
pub(super) struct References<'a> {
    pub numbers: Vec<(i64, Reference<'a>)>,
    /// The uses of each text that was searched for.
    pub texts: HashMap<String, Vec<Reference<'a>>>,
}

impl<'a> References<'a> {
    /// Finds every number that may be an id or an index, and every use of one of the `texts`.
    pub fn find(roster: &'a Roster, texts: impl IntoIterator<Item = String>) -> Self {
        let mut search = Search {
            found: Self {
                numbers: Vec::new(),
                texts: texts.into_iter().map(|text| (text, Vec::new())).collect(),
            },
            topics: HashMap::new(),
            own_values: HashSet::new(),
            entries: HashSet::new(),
        };
        let has_several_lists = roster.files.iter().any(|file| file.turn != Turn::Last);
        for file in roster.files.iter().filter(|_| has_several_lists) {
            let path = &*file.tree.source.path;
            search.entries.extend(
                file.placements
                    .iter()
                    .map(|placement| (path, placement.entry)),
            );
        }
        for file in &roster.files {
            if let Some(root) = file.tree.root() {
                search.visit(file, root, Place::default());
            }
        }
        search.found
    }
}

struct Search<'a> {
    found: References<'a>,
    topics: HashMap<&'a str, Topic>,
    /// The current entry's own fields and ids, which are not references.
    own_values: HashSet<NodeId>,
    /// The warriors' entries, if there are several lists. A file is searched once for each, but an entry only with its own.
    entries: HashSet<(&'a Path, NodeId)>,
}

/// Where in a file the search is.
#[derive(Clone, Copy, Default)]
struct Place {
    owner: Option<usize>,
    /// The topic of the nearest key. `outer_topic` is that of the key above it.
    topic: Topic,
    outer_topic: Topic,
    is_list_item: bool,
}

impl<'a> Search<'a> {
    fn visit(&mut self, file: &'a RosterFile, node: Node<'a>, mut place: Place) {
        let entry = file
            .placements
            .binary_search_by_key(&node.id, |placement| placement.entry);
        if let Ok(index) = entry {
            self.enter_warrior(node, &file.placements[index]);
            place = Place {
                owner: Some(file.first + index),
                ..Place::default()
            };
        } else if self.is_no_reference(node, place) {
            return;
        } else if node.key_span().is_some() && node.tree.format != Format::Table {
            self.note_text(&node.key().unwrap_or_default(), node, place);
        }
        if !node.kind().is_container() {
            return self.note_value(node, place);
        }
        // Another list's entry has a name and an id of its own.
        let is_other_entry = place.owner.is_none() && is_whole_record(node);
        for child in node.children() {
            let key = child.key();
            if is_other_entry && key.is_some_and(|key| is_id(&key) || Field::named(&key).is_some())
            {
                continue;
            }
            let within = self.place_of(child, node, place);
            self.visit(file, child, within);
        }
    }

    /// Whether this is one of the present warrior's own values, or a warrior of the file's other lists.
    fn is_no_reference(&self, node: Node<'a>, place: Place) -> bool {
        match place.owner {
            Some(_) => self.own_values.contains(&node.id),
            None => self.entries.contains(&(&node.tree.source.path, node.id)),
        }
    }

    fn enter_warrior(&mut self, entry: Node<'a>, placement: &Placement) {
        self.own_values.clear();
        let slots = Field::ALL
            .into_iter()
            .filter_map(|field| placement.slots[field]);
        self.own_values.extend(slots);
        let ids = identifiers(entry).into_iter().map(|(_, id)| id.node().id);
        self.own_values.extend(ids);
    }

    fn place_of(&mut self, child: Node<'a>, parent: Node<'a>, place: Place) -> Place {
        let Some(key) = child.raw_key() else {
            return Place {
                is_list_item: place.is_list_item || parent.wrapped().is_none(),
                ..place
            };
        };
        Place {
            topic: *self.topics.entry(key).or_insert_with(|| Topic::of(key)),
            outer_topic: place.topic,
            is_list_item: false,
            ..place
        }
    }

    fn note_value(&mut self, node: Node<'a>, place: Place) {
        let Some(label) = node.label() else {
            return;
        };
        let Ok(number) = label.parse::<i64>() else {
            return self.note_text(&label, node, place);
        };
        let is_outside = place.owner.is_none();
        let may_refer = match place.topic {
            Topic::Relation => true,
            Topic::Role => is_outside,
            Topic::Id => place.outer_topic != Topic::OtherThing,
            Topic::OtherThing => false,
            Topic::Unknown => is_outside && place.is_list_item,
        };
        // A table's closing totals are outside every warrior too.
        if may_refer && !(is_outside && node.tree.format == Format::Table) {
            let owner = place.owner;
            self.found.numbers.push((number, Reference { node, owner }));
        }
    }

    fn note_text(&mut self, text: &str, node: Node<'a>, place: Place) {
        if !is_glyph(text)
            && let Some(uses) = self.found.texts.get_mut(text)
        {
            let owner = place.owner;
            uses.push(Reference { node, owner });
        }
    }
}

/// Whether the text is one ASCII character, more likely a map symbol or a hotkey than a name.
fn is_glyph(text: &str) -> bool {
    text.len() == 1
}

/// Whether the node defines something, with a name plus an id or a stat, rather than referring to it.
fn is_whole_record(node: Node) -> bool {
    const MOST_LOOKED_AT: usize = 50;
    if !node.kind().is_keyed() {
        return false;
    }
    let fields = node.children().take(MOST_LOOKED_AT);
    let values = fields.filter(|field| field.inner().kind() != Kind::List);
    let keys: Vec<_> = values.filter_map(Node::key).collect();
    let has_name = keys
        .iter()
        .any(|key| Field::named(key) == Some(Field::Name));
    has_name
        && keys
            .iter()
            .any(|key| is_id(key) || Field::stat_named(key).is_some())
}

/// The rows that a spreadsheet formula such as `=D2*2` refers to. Empty for any other cell.
pub(super) fn rows_named_by(cell: Node) -> Vec<usize> {
    let text = cell.text().unwrap_or_default();
    let Some(formula) = text.strip_prefix('=') else {
        return Vec::new();
    };
    let row_of = |term: &str| {
        let digits = term.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letters = term.len() - digits.len();
        if (1..=3).contains(&letters) {
            digits.parse().ok()
        } else {
            None
        }
    };
    let formula = formula.replace('$', "");
    let terms = formula.split(|c: char| !c.is_ascii_alphanumeric());
    terms.filter_map(row_of).collect()
}
