//! Parses one file into a tree, and finds its list of warriors.

use std::rc::Rc;

use tiltyard_files::table::workbook;
use tiltyard_files::table::workbook::Workbook;
use tiltyard_files::tree::{Format, Header, Kind, Node, NodeId, Tree};
use tiltyard_files::{Diagnostic, RawFile, Source, assets, format, quoted};
use tiltyard_util::wording::listed;

use super::{EXAMPLE, Reader};
use crate::file::Turn;
use crate::find::{Choices, Evidence, List, Locator, header_score};
use crate::lineage::{Ancestry, Parents};
use crate::lookup::Table;
use crate::question::ListChoice;
use crate::survey::ENTRIES_SAMPLED;
use crate::{Field, rpg_maker, siege};

pub(super) struct Opened {
    pub tree: Tree,
    pub choices: Choices,
    pub parents: Rc<Parents>,
    pub list: Option<List>,
    /// Its lists or sheets, the likeliest first.
    pub offered: Vec<ListChoice>,
    /// Whether the list's location is known from before an edit, so that it counts even with no warriors left.
    pub is_known: bool,
    /// The sheet's name, if the file is a workbook.
    pub sheet: Option<String>,
    pub turn: Turn,
    /// The list that the user chose.
    pub wanted: Option<String>,
    /// The file's other chosen lists. One that lies among this list's entries is no entry of it.
    pub joined: Vec<NodeId>,
}

impl Opened {
    pub fn entries(&self) -> impl Iterator<Item = Node<'_>> {
        let entries = self.list.iter().flat_map(|list| list.entries(&self.tree));
        entries.filter(|entry| !self.joined.contains(&entry.inner().id))
    }

    pub fn contenders(&self) -> impl Iterator<Item = &ListChoice> {
        self.offered.iter().filter(|list| list.contends)
    }

    pub fn locator(&self) -> Locator<'_> {
        Locator::new(&self.tree, &self.choices, &self.parents)
    }

    pub fn ancestry(&self) -> Ancestry<'_> {
        Ancestry::new(&self.tree, &self.parents)
    }

    pub fn has_warriors(&self) -> bool {
        self.list.as_ref().is_some_and(List::holds_any)
    }

    /// The file's other lists and maps, in which a formula may look values up.
    pub fn tables(&self) -> Vec<Table<'_>> {
        let beside = |entry| Table::beside(entry, &self.parents);
        self.entries().next().map(beside).unwrap_or_default()
    }

    /// The list's name as a project's `list` would write it. `None` if there was nothing to choose.
    pub fn list_name(&self) -> Option<String> {
        if self.tree.format == Format::Table {
            return self.sheet.clone();
        }
        Some(self.list.as_ref()?.name(&self.tree))
    }
}

/// The tables that a folder's other files offer to its warriors.
pub(super) fn shared_tables(opened: &[Opened]) -> Vec<Table<'_>> {
    let Some(first) = opened.iter().find(|file| file.has_warriors()) else {
        return Vec::new();
    };
    let others = opened.iter().filter(|file| !file.has_warriors());
    Table::of_files(others.map(|file| &file.tree), &first.parents)
}

impl Reader<'_> {
    pub(super) fn open(
        &mut self,
        file: &RawFile,
        wanted: Option<&str>,
        known: Option<&str>,
    ) -> Result<Opened, Diagnostic> {
        if workbook::is_zip(file) {
            return self.open_workbook(file, wanted);
        }
        if file.bytes.starts_with(b"\xD0\xCF\x11\xE0")
            || assets::has_extension(&file.path, &["xls", "numbers"]) && !file.bytes.is_ascii()
        {
            return Err(Diagnostic::new(
                file.path.display(),
                "this is an old or a password-protected workbook, which Tiltyard does not read",
                "save it as XLSX, ODS or CSV with no password, and open that",
            ));
        }
        let source = Source::decode_as(&file.path, &file.bytes, self.mapping.encoding)?;
        if self.mapping.encoding.is_none()
            && let Some(notice) = source.encoding_notice(
                "if letters look wrong, choose another encoding, in the window or with --encoding",
            )
        {
            self.warnings.add(|| notice);
        }
        let tree = format::parse(&source, |titles| header_score(titles, &self.mapping))?;
        if rpg_maker::holds_enemies(&tree) {
            self.survey.found = rpg_maker::mapping();
            self.survey
                .found
                .fields
                .retain(|field, _| !self.mapping.fields.contains_key(field));
            self.mapping = self.mapping.over(&rpg_maker::mapping());
            if self.inputs.project.is_none() {
                self.survey.engine_rules = Some(rpg_maker::rules(self.inputs.skills.as_deref())?);
            }
        }
        let chosen = wanted.filter(|_| tree.format != Format::Table);
        let mut opened = self.find_list(tree, known.or(chosen));
        opened.is_known = known.is_some();
        if known.is_none() && chosen.is_some_and(|name| self.is_for_other_files(name, &opened)) {
            opened.list = None;
        }
        Ok(opened)
    }

    fn open_workbook(
        &mut self,
        file: &RawFile,
        wanted: Option<&str>,
    ) -> Result<Opened, Diagnostic> {
        let mut workbook = Workbook::open(file)?;
        let mut offered = Vec::new();
        let mut best: Option<(Opened, bool)> = None;
        // A hidden sheet is usually an old copy, or a helper for the others.
        let merit = |sheet: &Opened, is_visible: bool| {
            let has = |count: fn(&List) -> usize| sheet.list.as_ref().map_or(0, count) > 0;
            (has(List::warriors), is_visible, has(List::fighters))
        };
        for tab in workbook.sheets() {
            let source = Source::from_text(&file.path, workbook.sheet_text(&tab)?);
            let name = tab.name;
            let score = |titles: &[String]| header_score(titles, &self.mapping);
            let Some(header) = Header::find_in(&source.text, &[workbook::DELIMITER], score) else {
                continue;
            };
            let may_hold_warriors = score(&header.titles) >= format::CONVINCING_HEADER;
            let tree = match Tree::table(&source, header) {
                Ok(tree) => tree,
                Err(too_long) if may_hold_warriors => return Err(too_long),
                Err(_) => continue,
            };
            let mut sheet = self.find_list(tree, None);
            offered.push(ListChoice {
                name: name.clone(),
                warriors: sheet.list.as_ref().map_or(0, List::warriors),
                contends: merit(&sheet, tab.is_visible) == (true, true, true)
                    && Some(&name) != self.heroes_list().as_ref(),
                ..ListChoice::default()
            });
            let is_wanted = match wanted {
                Some(wanted) => wanted.trim().to_lowercase() == name.trim().to_lowercase(),
                None => best.as_ref().is_none_or(|(best, is_visible)| {
                    merit(&sheet, tab.is_visible) > merit(best, *is_visible)
                }),
            };
            if is_wanted {
                sheet.sheet = Some(name);
                best = Some((sheet, tab.is_visible));
            }
        }
        let names = listed(offered.iter().map(|sheet| quoted(&sheet.name)), 12);
        let (cause, help) = match (best, wanted) {
            (Some((best, _)), _) => return Ok(Opened { offered, ..best }),
            (None, Some(wanted)) if !offered.is_empty() => (
                format!("it has no sheet {} with a table", quoted(wanted)),
                format!("the sheets are {names}"),
            ),
            _ => (
                "none of its sheets holds a table".to_owned(),
                "give one a header row such as Name, Health, Defense, Offense".to_owned(),
            ),
        };
        self.survey.lists = offered.iter().map(ListChoice::counted).collect();
        Err(Diagnostic::new(file.path.display(), cause, help))
    }

    /// Records the fields that the user can choose from. Once any entry has a health, only warriors count.
    pub(super) fn sample_entries(&mut self, opened: &[Opened], is_health_known: bool) {
        let shared_tables = shared_tables(opened);
        for file in opened {
            let mut locator = file.locator();
            let marks = locator
                .columns
                .as_ref()
                .map(|columns| columns.marks)
                .unwrap_or_default();
            let tables = file.tables();
            for entry in file
                .entries()
                .filter(|entry| entry.inner().kind().is_container())
            {
                if self.survey.entries_sampled == ENTRIES_SAMPLED {
                    return;
                }
                let field_matches = locator.look_at(entry);
                let may_be_asked_about =
                    !self.mapping.skip_incomplete && field_matches.evidence() == Evidence::Suspect;
                if !is_health_known || field_matches.has(Field::HEALTH) || may_be_asked_about {
                    let tables = tables.iter().chain(&shared_tables);
                    self.survey.sample(&field_matches.lineage, tables, marks);
                }
            }
        }
    }

    /// Handles a file where nothing has a health: skipped if other files have warriors, else usually an error.
    pub(super) fn judge_barren(&mut self, file: &mut Opened, is_beside_warriors: bool) {
        let tree = &file.tree;
        let is_alone = self.inputs.files.len() == 1;
        // An empty TOML file parses as an empty map, but is more likely a mistake.
        let is_filled = |root: &Node| {
            root.kind() != Kind::Section || root.children().next().is_some() || file.is_known
        };
        let Some(root) = tree.root().filter(is_filled) else {
            let empty = tree.problem("the file is empty, or holds only comments", EXAMPLE);
            let report = if is_alone {
                &mut self.errors
            } else {
                &mut self.warnings
            };
            return report.add(|| empty);
        };
        let is_empty_list = file.list.is_some() && file.entries().next().is_none();
        if is_empty_list || file.is_known || (tree.format == Format::Table && !is_beside_warriors) {
            return;
        }
        if is_beside_warriors && (file.list.is_some() || !is_alone) {
            let is_looked_in = |table: &Table| {
                let opening = format!("{}[", table.name);
                let mut sources = self.mapping.fields.values();
                sources.any(|source| source.contains(&opening))
            };
            if !Table::of_files([tree].into_iter(), &file.parents)
                .iter()
                .any(is_looked_in)
            {
                let cause = match &file.wanted {
                    Some(list) if file.contenders().next().is_some() => {
                        format!(
                            "it has no warriors in a list {}, so it was passed over",
                            quoted(list)
                        )
                    }
                    _ => "it holds no warriors, so it was passed over".to_owned(),
                };
                self.warnings.add(|| tree.problem(cause, ""));
            }
        } else if let (Some(wanted), None) = (&file.wanted, &file.list) {
            let names = listed(file.offered.iter().map(|list| quoted(&list.name)), 12);
            let help = if names.is_empty() {
                EXAMPLE.to_owned()
            } else {
                format!("its lists are {names}")
            };
            self.errors
                .add(|| tree.problem(format!("it has no list {}", quoted(wanted)), help));
        } else if siege::is_siege_tree(tree) {
            let help = format!("it looks like a siege, which `tiltyard siege` reads; {EXAMPLE}");
            self.errors
                .add(|| root.problem("this is not a roster", help));
        } else if self.survey.fields.is_empty() {
            self.errors
                .add(|| root.problem("this is not a roster", EXAMPLE));
        } else if self.mapping.fields.contains_key(&Field::HEALTH) {
            // Either the choice is wrong, which is reported elsewhere, or the list holds only items.
            return;
        } else if !self.survey.needs_choices() {
            let help = self.survey.ask(Field::HEALTH, None);
            self.errors.add(|| root.problem("this is not a roster as it stands: the field `health` is missing from every entry", help));
        }
        file.list = None;
    }
}
