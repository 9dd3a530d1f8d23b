//! Warriors as new RON text.

use crate::combat::Warrior;
use crate::files::{Field, ron_text};

/// A field's value as RON, or `None` if the warrior does without it.
pub(super) fn value_text(warrior: &Warrior, field: Field) -> Option<String> {
    Some(match field {
        Field::Name => ron_text::string(warrior.name.as_str()),
        Field::Stat(stat) => warrior.stats.get(stat).to_string(),
        Field::Color => format!("\"{}\"", warrior.color?),
        Field::Group => ron_text::string(warrior.group.as_ref()?.as_str()),
        Field::Target => warrior
            .target
            .map(|band| format!("({}, {})", band.low, band.high))?,
        Field::Locked => {
            let stats: Vec<_> = warrior
                .locked
                .stats()
                .map(|stat| format!("\"{stat}\""))
                .collect();
            (!stats.is_empty()).then(|| format!("[{}]", stats.join(", ")))?
        }
    })
}

/// How a file lays out a warrior.
#[derive(Clone, Debug)]
pub(super) struct Style {
    /// The struct name, if any, the bracket, and the space before the first field.
    pub opening: String,
    /// What stands between two fields, comma included.
    pub separator: String,
    pub closing: String,
    /// The file's own fields in its own order and spelling.
    pub keys: Vec<(Field, String)>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            opening: "(".into(),
            separator: ", ".into(),
            closing: ")".into(),
            keys: Vec::new(),
        }
    }
}

impl Style {
    pub fn render(&self, warrior: &Warrior) -> String {
        let own = self.keys.iter().map(|(field, key)| (*field, key.as_str()));
        let others = Field::ALL
            .into_iter()
            .filter(|field| self.keys.iter().all(|(used, _)| used != field));
        let fields: Vec<String> = own
            .chain(others.map(|field| (field, field.name())))
            .filter_map(|(field, key)| Some(format!("{key}: {}", value_text(warrior, field)?)))
            .chain(warrior.unknown_fields.iter().cloned())
            .collect();
        format!(
            "{}{}{}",
            self.opening,
            fields.join(&self.separator),
            self.closing
        )
    }
}

/// A whole new roster file.
pub(crate) fn to_ron(warriors: &[Warrior]) -> String {
    let style = Style::default();
    let lines: String = warriors
        .iter()
        .map(|warrior| format!("    {},\n", style.render(warrior)))
        .collect();
    format!("[\n{lines}]\n")
}
