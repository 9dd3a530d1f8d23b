//! The matchup matrix as CSV.

use std::path::Path;

use tiltyard_combat::Odds;
use tiltyard_files::table::{Delimiter, text_cell};
use tiltyard_files::{Diagnostic, table};

use crate::{Group, Standings, Verdict, Version};

/// Writes each row warrior's result against each column warrior: one square per group, separated by empty rows.
pub fn write_matrix(
    path: &Path,
    Version {
        warriors,
        standings,
    }: Version,
    delimiter: Delimiter,
    is_forced: bool,
) -> Result<(), Diagnostic> {
    let Standings { groups, rules, .. } = standings;
    if let Some(reason) = groups.iter().find_map(Group::oversize) {
        return Err(Diagnostic::new(
            path.display(),
            reason,
            "split the warriors into smaller groups",
        ));
    }
    let cell = |odds: Odds| {
        let result = format!("{} {}", Verdict::of_odds(&odds).letter(), odds.seconds);
        if standings.has_chance {
            format!(
                "{result} {}",
                tiltyard_util::wording::percent(odds.wins[0], 1)
            )
        } else {
            result
        }
    };
    let name = |&index: &usize| text_cell(warriors[index].name.as_str());
    let squares = groups.iter().map(|group| {
        let size = group.members.len();
        let [rows, columns] = group.axes(&group.members);
        let rivals = group.rivals(warriors, rules);
        let corner = group
            .name
            .as_ref()
            .map_or("name".into(), |name| text_cell(name.as_str()));
        let header = std::iter::once(corner)
            .chain(columns.iter().map(name))
            .collect();
        let row = move |row: usize| {
            let mut odds = rivals.odds(row, group.hero_count..size);
            if group.hero_count == 0 {
                odds[row] = None;
            }
            let cells = odds
                .into_iter()
                .map(|odds| odds.map(cell).unwrap_or_default());
            std::iter::once(name(&group.members[row]))
                .chain(cells)
                .collect()
        };
        std::iter::once(header).chain((0..rows.len()).map(row))
    });
    let mut names = warriors
        .iter()
        .flat_map(|warrior| std::iter::once(&warrior.name).chain(&warrior.group));
    let is_ascii = names.all(|name| name.as_str().is_ascii());
    table::write_matrix(path, squares, delimiter, is_ascii, is_forced)
}
