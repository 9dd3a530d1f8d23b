//! Reports in one line what was found by name while reading a roster.

use tiltyard_files::{Diagnostic, quoted};
use tiltyard_util::wording::{grouped, listed};

use super::Reader;
use super::open::Opened;
use crate::field::ByField;
use crate::file::NameFrom;
use crate::find::{FieldMatches, Fit};
use crate::{Field, Mapping, folder};

/// The most paths recorded per field. Listing more would not help the user.
const MOST_ROUTES: usize = 4;

/// The paths at which each field was found.
#[derive(Default)]
pub(super) struct Routes {
    routes: ByField<Vec<Route>>,
    /// Whether the roster has no defense stat, so that it counts as 0.
    pub lacks_defense: bool,
    /// The key by which an entry inherited, if one did.
    parent_key: Option<String>,
}

struct Route {
    /// The path's hash and fit, which are cheaper to compare than the path.
    mark: (u64, Option<Fit>),
    /// The path as a mapping would write it.
    source: String,
    is_unusual: bool,
}

impl Routes {
    pub fn note(&mut self, field_matches: &FieldMatches, name_from: NameFrom) {
        let lineage = &field_matches.lineage;
        let entry = lineage.entry;
        if self.parent_key.is_none() {
            self.parent_key = lineage.inherits_by();
        }
        for field in Field::ALL {
            let hit = field_matches.hit(field);
            let special = if field == Field::Name {
                name_from.as_choice()
            } else {
                None
            };
            let mark = (
                hit.map_or(0, |hit| hit.nesting.route),
                hit.map(|hit| hit.fit),
            );
            let routes = &mut self.routes[field];
            let is_new =
                routes.len() < MOST_ROUTES && routes.iter().all(|route| route.mark != mark);
            if !is_new || mark.1 == Some(Fit::Chosen) {
                continue;
            }
            let (source, is_unusual) = match (special, hit) {
                (Some(special), _) => (special.to_owned(), true),
                (None, Some(hit)) if entry.tree.header.is_some() => (
                    hit.place.key().unwrap_or_default().into_owned(),
                    hit.place
                        .key()
                        .is_some_and(|title| Field::named(&title) != Some(field))
                        && hit.fit != Fit::Maximum
                        && !(field == Field::Name && hit.fit == Fit::OwnersName),
                ),
                (None, Some(hit)) => {
                    let key = if hit.nesting.depth == 0 {
                        hit.place.key()
                    } else {
                        None
                    };
                    let is_own_name = key.is_some_and(|key| Field::named(&key) == Some(field));
                    (lineage.path_to(hit.place).to_string(), !is_own_name)
                }
                (None, None) => continue,
            };
            routes.push(Route {
                mark,
                source,
                is_unusual,
            });
        }
    }

    /// What a field was read from, if that was the same for all.
    pub fn only_source(&self, field: Field) -> Option<String> {
        match &self.routes[field][..] {
            [only] => Some(only.source.clone()),
            _ => None,
        }
    }
}

impl Reader<'_> {
    /// Notes in the survey where each field was found. Returns, in words, whatever a user might not expect.
    pub(super) fn note_found(&mut self, opened: &[Opened]) -> Vec<String> {
        let mut phrases: Vec<String> = self.found_list(opened).into_iter().collect();
        for field in Field::ALL {
            let chosen = self.mapping.source(field);
            let only = self.routes.only_source(field);
            self.survey.used.extend(
                chosen
                    .cloned()
                    .or(only.clone())
                    .map(|source| (field, source)),
            );
            let unusual: Vec<&Route> = self.routes.routes[field]
                .iter()
                .filter(|route| route.is_unusual)
                .collect();
            if !unusual.is_empty() && field.is_required() {
                let mut sources: Vec<String> = unusual
                    .iter()
                    .map(|route| in_words(&route.source))
                    .collect();
                sources.dedup();
                phrases.push(format!(
                    "the {} from {}",
                    field.name(),
                    sources.join(" or ")
                ));
                self.survey
                    .found
                    .fields
                    .extend(only.map(|source| (field, source)));
            }
        }
        let mut clauses = Vec::new();
        if !phrases.is_empty() {
            clauses.push(format!("took {}", listed(phrases, usize::MAX)));
        }
        if let (Some(key), None) = (&self.routes.parent_key, self.inputs.own_project()) {
            clauses.push(format!(
                "entries inherit what they leave out, by {}",
                quoted(key)
            ));
        }
        clauses.extend(self.unread_subfolders());
        if self.routes.lacks_defense {
            clauses.push("there is no defense, so it is 0 and locked".to_owned());
            self.survey
                .used
                .insert(Field::DEFENSE, Mapping::NO_DEFENSE.to_owned());
            self.survey
                .found
                .fields
                .insert(Field::DEFENSE, Mapping::NO_DEFENSE.to_owned());
        }
        if self.mapping.encoding.is_none() {
            self.survey.found.encoding = self.survey.encoding;
        }
        clauses
    }

    pub(super) fn announce_found(&mut self, clauses: &[String], opened: &[Opened]) {
        if !clauses.is_empty() && self.survey.questions.is_empty() {
            self.warnings
                .add(|| Diagnostic::new(&self.inputs.origin, clauses.join("; "), ""));
        }
        if let [Opened { tree, .. }] = opened
            && let Some(header) = &tree.header
            && self.entries_read == 0
            && self.errors.is_empty()
        {
            self.warnings.add(|| {
                tree.problem(
                    format!("no warriors stand below the header in row {}", header.row),
                    "",
                )
            });
        }
    }

    /// Names the subfolders that a folder's own warriors hide, until a project settles on that folder.
    fn unread_subfolders(&self) -> Option<String> {
        if self.survey.is_plain || self.inputs.own_project().is_some() || !self.inputs.is_folder() {
            return None;
        }
        let path = self.inputs.origin.path()?;
        let unread = folder::unread_subfolders(path, &self.inputs.files);
        let names = unread
            .iter()
            .flat_map(|subfolder| subfolder.strip_prefix(path));
        let names = listed(names.map(|name| quoted(&name.to_string_lossy())), 3);
        (!unread.is_empty())
            .then(|| format!("left out {names}, since a subfolder of a roster is opened by itself"))
    }

    fn found_list(&mut self, opened: &[Opened]) -> Option<String> {
        if self.mapping.list.is_some() {
            return None;
        }
        let name = self.survey.list.clone()?;
        let is_sheet = opened.iter().any(|file| file.sheet.is_some());
        let others: Vec<_> = self
            .survey
            .lists
            .iter()
            .filter(|(other, count)| *other != name && *count > 0)
            .collect();
        if Mapping::is_top(&name) || (is_sheet && self.survey.lists.len() < 2) {
            return None;
        }
        let mut phrase = format!(
            "the warriors from {}{}",
            if is_sheet { "the sheet " } else { "" },
            quoted(&name)
        );
        if !others.is_empty() {
            let others = others.iter().map(|(other, count)| {
                format!("the {} in {}", grouped(*count as u64), quoted(other))
            });
            phrase += &format!(" (not {})", listed(others, 3));
        }
        // In a folder, each file may keep its warriors under a name of its own.
        if opened
            .iter()
            .filter_map(Opened::list_name)
            .all(|other| other == name)
        {
            self.survey.found.list = Some(name);
        }
        Some(phrase)
    }
}

fn in_words(source: &str) -> String {
    match source {
        Mapping::KEY => "each entry's key".to_owned(),
        Mapping::VARIANT => "each entry's variant".to_owned(),
        Mapping::FILE => "each file's name".to_owned(),
        path => quoted(path),
    }
}
