//! The text of a new project file.

use std::fmt::Write;
use std::path::Path;

use tiltyard_files::edit::literal::ron_string;

use super::FORMAT;
use super::place::path_entry;
use crate::Mapping;

/// The keys of `fields`, each with its value as RON.
pub(super) fn mapping_entries(mapping: &Mapping) -> Vec<(&'static str, String)> {
    let mut entries = Vec::new();
    let lists: Vec<String> = mapping
        .list
        .iter()
        .chain(&mapping.more_lists)
        .map(|list| ron_string(list))
        .collect();
    match &lists[..] {
        [] => {}
        [only] => entries.push(("list", only.clone())),
        _ => entries.push(("list", format!("[{}]", lists.join(", ")))),
    }
    for (field, source) in &mapping.fields {
        entries.push((field.name(), ron_string(source)));
    }
    if !mapping.parts.is_empty() {
        let parts: Vec<String> = mapping
            .parts
            .iter()
            .map(|(stat, part)| format!("{stat}: {part}"))
            .collect();
        entries.push(("parts", format!("({})", parts.join(", "))));
    }
    if mapping.number_duplicates {
        entries.push(("number_duplicates", "true".to_owned()));
    }
    if mapping.skip_incomplete {
        entries.push(("skip_incomplete", "true".to_owned()));
    }
    if let Some(page) = mapping.encoding {
        entries.push(("encoding", ron_string(&page.label())));
    }
    entries
}

/// The value of `fields`, on one line.
pub fn fields_line(mapping: &Mapping) -> String {
    let entries: Vec<String> = mapping_entries(mapping)
        .iter()
        .map(|(key, value)| format!("{key}: {value}"))
        .collect();
    format!("({})", entries.join(", "))
}

/// A commented project that will be at `path`, for this roster.
pub fn new_text(path: &Path, roster: &Path, mapping: &Mapping) -> String {
    let roster = ron_string(&path_entry(path, roster));
    let mut fields = String::new();
    for (key, value) in mapping_entries(mapping) {
        let _ = writeln!(fields, "        {key}: {value},");
    }
    let heroes = match mapping.of_heroes() {
        Some(heroes) => format!("heroes: {},", super::heroes::list_entry(&heroes)),
        None => {
            "// heroes: (names: [\"Knight\"]),  or  heroes: (roster: \"heroes.csv\", level: 3),"
                .to_owned()
        }
    };
    format!(
        r#"#![enable(implicit_some)]
// What Tiltyard needs to know that does not belong in the game's own files.
(
    format: {FORMAT},

    // Relative to this file. In this folder and below, commands need no --roster.
    roster: {roster},

    // Where the warriors and their fields are. Whatever is left out is looked for by name.
    // A stat that is a path, such as "stats.hp" or "armor ?? 0", can be edited.
    // One that is a formula, such as "armor * 100", is locked.
    fields: (
{fields}    ),

    // With heroes, only heroes against monsters count.
    {heroes}

    // What a blow of `a` takes from `b`, and the seconds between the blows of `a`, such as
    // rules: (damage: "chance(0.8) ? a.offense - b.defense : miss", interval: "1 / a.attack_speed"),

    // Every warrior should score 50% within its group, give or take `band` points. More can be asked, such as
    // goals: (band: 10, max_draws: 25, seconds: (5, 20), ladder: "level", steps: {{"health": 10}}),

    // What the roster has no field for, such as
    // "Knight": (group: "Veterans", beats: ["Archer"], target: (45, 60), locked: ["health"], look: "knight"),
    warriors: {{
    }},
)
"#
    )
}
