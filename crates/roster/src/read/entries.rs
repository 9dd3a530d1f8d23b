//! Converts one file's entries to warriors.

use tiltyard_combat::formula::FieldPath;
use tiltyard_combat::{Stat, StatBlock, StatFormulas, Warrior};
use tiltyard_files::quoted;
use tiltyard_files::spelling::is_spelled;
use tiltyard_files::tree::{Kind, Node};
use tiltyard_util::ValueError;

use super::comments::{Comments, is_export};
use super::entry_name::nameless;
use super::open::Opened;
use super::read_problems::{Incomplete, ReadProblems};
use super::{Reader, rows};
use crate::field::ByField;
use crate::file::{NameFrom, Placement, Style};
use crate::find::{Choice, Evidence, FieldMatches, Locator};
use crate::lineage::Lineage;
use crate::lookup::Table;
use crate::{Field, MOST_WARRIORS};

/// Reads one file into its roster's [`Reader`].
pub(super) struct FileReader<'r, 'i, 'a> {
    pub reader: &'r mut Reader<'i>,
    pub read_problems: &'r mut ReadProblems<'a>,
    pub file: &'a Opened,
    pub style: Style,
    /// The fields for which a tie or misspelling has already been reported.
    pub is_reported: ByField<bool>,
    /// Where to get a name for an entry that has no name field.
    pub nameless: Option<NameFrom>,
    /// Whether an unquoted name is accepted as an enum variant, rather than reported as a mistake.
    pub allows_bare_names: bool,
    formulas: StatFormulas,
    /// The file's other lists, and those of its folder.
    pub tables: Vec<Table<'a>>,
    pub shared_tables: &'r [Table<'a>],
    /// What formulas have looked up in the tables for the present entry.
    pub looked_up: Vec<(FieldPath, Node<'a>)>,
    placements: Vec<Placement>,
}

impl<'r, 'i, 'a> FileReader<'r, 'i, 'a> {
    pub fn read(
        reader: &'r mut Reader<'i>,
        file: &'a Opened,
        shared_tables: &'r [Table<'a>],
        read_problems: &'r mut ReadProblems<'a>,
    ) -> (Vec<Placement>, Style) {
        let Some(list) = &file.list else {
            return Default::default();
        };
        let mut locator = file.locator();
        let defaulted = |stat: Stat| match file.choices.of(Field::Stat(stat)) {
            Some(Choice::Defaulted(path, _)) => Some((stat, path.clone())),
            _ => None,
        };
        let style = Style {
            is_workbook: file.sheet.is_some(),
            has_own_fields: !list.is_top(&file.tree),
            parts: reader.mapping.parts.clone(),
            defaulted: Stat::ALL.into_iter().filter_map(defaulted).collect(),
            ..Style::default()
        };
        let is_bare = |entry: Node| {
            entry
                .child("name")
                .is_some_and(|name| name.kind() == Kind::Word)
        };
        let formula = |stat: Stat| match file.choices.of(Field::Stat(stat)) {
            Some(Choice::Formula(formula)) => Some((stat, formula.clone())),
            _ => None,
        };
        let mut this = Self {
            formulas: Stat::ALL.into_iter().filter_map(formula).collect(),
            tables: file.tables(),
            shared_tables,
            looked_up: Vec::new(),
            nameless: nameless(file, list, reader.inputs.is_folder()),
            allows_bare_names: !list.is_plain
                || (list.warriors() > 1 && file.entries().all(is_bare)),
            reader,
            read_problems,
            file,
            style,
            is_reported: ByField::default(),
            placements: Vec::new(),
        };
        if this.take_columns(&locator) {
            this.find_foreign_fields(&mut locator);
            this.read_entries(&mut locator);
        }
        (this.placements, this.style)
    }

    fn read_entries(&mut self, locator: &mut Locator<'a>) {
        let comments = Comments::of(self.file, &self.style);
        let summaries = rows::closing_summaries(self.file, locator, comments);
        for entry in self.file.entries() {
            // An empty place, such as the first in RPG Maker's lists, leaves nothing out.
            if entry.optional().is_none() {
                continue;
            }
            let is_setting = entry.key_span().is_some() && !entry.inner().kind().is_container();
            if is_setting {
                self.style.has_own_fields = true;
                continue;
            }
            let field_matches = locator.look_at(entry);
            self.style.has_own_fields |= field_matches.has_own_fields;
            if comments.includes(entry) {
                self.read_problems
                    .pass_over(entry, &field_matches, "commented out");
                continue;
            }
            let summary = summaries
                .iter()
                .find(|(row, _)| *row == entry)
                .map(|&(_, what)| what);
            if let Some(what) = summary.or_else(|| self.why_no_warrior(&field_matches)) {
                self.read_problems.pass_over(entry, &field_matches, what);
                continue;
            }
            self.reader.entries_read += 1;
            if self.reader.entries_read > MOST_WARRIORS {
                let cause = "the roster passes the limit of 100,000 warriors here";
                return self.refuse(
                    entry,
                    ValueError::new(cause, "split it into separate rosters"),
                );
            }
            if self.check_row(entry) {
                self.read_warrior(entry, field_matches);
            }
        }
    }

    /// The reason to skip an entry, or `None` if it is a warrior.
    fn why_no_warrior(&self, field_matches: &FieldMatches) -> Option<&'static str> {
        let entry = field_matches.lineage.entry;
        let is_plain = self.file.list.as_ref().is_some_and(|list| list.is_plain);
        let roster = self.reader.inputs.origin.path();
        let skips_templates = !is_plain && !self.reader.inputs.keeps_templates;
        if skips_templates && self.file.parents.is_template(entry, roster) {
            return Some("a template");
        }
        if let Some(what) = rows::kind_of_filler(field_matches, self.file, self.style.marks) {
            return Some(what);
        }
        if !is_plain && is_consumable(field_matches) {
            return Some("a consumable");
        }
        let may_have_health =
            field_matches.evidence() >= Evidence::Suspect || field_matches.lineage.is_incomplete();
        if !may_have_health {
            return Some(if field_matches.lineage.is_orphan {
                "no health, and no single parent of that name"
            } else {
                "no health"
            });
        }
        // Editors such as RPG Maker's keep blank entries for later use.
        let name = field_matches
            .hit(Field::Name)
            .and_then(|hit| hit.place.inner().text());
        let is_own_file = is_plain || self.file.tree.header.as_ref().is_some_and(is_export);
        // An apostrophe before a cell's text says that it is no mark.
        let is_escaped = field_matches.hit(Field::Name).is_some_and(|hit| {
            self.file.tree.header.is_some()
                && hit.place.raw().trim_start_matches('"').starts_with('\'')
        });
        match name.as_deref().map(str::trim) {
            Some("") if !is_plain => Some("a blank name"),
            Some(name) if !is_own_file && !is_escaped && super::is_divider(name) => {
                Some("a divider")
            }
            _ => None,
        }
    }

    fn read_warrior(&mut self, entry: Node<'a>, field_matches: FieldMatches<'a>) {
        self.looked_up.clear();
        self.put_ties(&field_matches);
        let name = self.name(entry, &field_matches);
        let is_missing = |&field: &Field| match field {
            Field::Name => name.is_none(),
            Field::DEFENSE if self.reader.routes.lacks_defense => false,
            Field::HEALTH => field_matches.hit(field).is_none(),
            _ => {
                field_matches.hit(field).is_none()
                    && !matches!(
                        self.file.choices.of(field),
                        Some(Choice::Formula(_) | Choice::Defaulted(..))
                    )
            }
        };
        let missing: Vec<Field> = Field::REQUIRED.into_iter().filter(is_missing).collect();
        let name_if_complete = if missing.is_empty() {
            name.clone()
        } else {
            None
        };
        let Some((text, name_from)) = name_if_complete else {
            let missing = missing
                .into_iter()
                .map(|field| (field, field_matches.best.typo(field)))
                .collect();
            let name = name.map(|(text, _)| text.into_owned());
            return self.read_problems.incomplete.push(Incomplete {
                entry,
                name,
                is_orphan: field_matches.lineage.is_orphan,
                missing,
            });
        };
        self.reader.routes.note(&field_matches, name_from);
        let name = self.checked_name(entry, &field_matches, &text, name_from);
        let [Some(health), Some(defense), Some(offense)] =
            Stat::ALL.map(|stat| self.stat(stat, &field_matches, &text))
        else {
            return;
        };
        let Some(name) = name else {
            return;
        };
        let mut warrior = Warrior::new(name, StatBlock::whole([0; 3]));
        warrior.is_hero = self.reader.reads_heroes;
        for (stat, read) in Stat::ALL.into_iter().zip([health, defense, offense]) {
            warrior.set_stat(stat, read.value);
            warrior.fixed.set(stat, read.is_fixed);
        }
        let lineage = &field_matches.lineage;
        let mut sources = ByField::<Option<Node>>::default();
        let mut slots = ByField::default();
        for field in Field::REQUIRED {
            let is_worked_out = matches!(self.file.choices.of(field), Some(Choice::Formula(_)));
            let place = field_matches.hit(field).map(|hit| hit.place);
            sources[field] = place.filter(|&place| !is_worked_out && place != entry);
            slots[field] = sources[field]
                .filter(|&place| entry.holds(place))
                .map(|own| own.id);
        }
        let feeds = |&stat: &Stat| {
            sources[Field::Stat(stat)].is_some_and(|source| self.feeds_a_stat(lineage, source))
        };
        warrior.feeding = Stat::ALL.into_iter().filter(feeds).collect();
        warrior.formulas = self.formulas.clone();
        self.read_optional(&mut warrior, &field_matches, &mut slots);
        let current_health = field_matches.current_health;
        let placement = Placement {
            entry: entry.id,
            slots,
            current_health: current_health
                .filter(|&node| entry.holds(node))
                .map(|own| own.id),
            name_from,
            is_heir: !lineage.ancestors.is_empty(),
        };
        self.add_game_fields(&mut warrior, &field_matches, &placement, sources);
        self.reader.warriors.push(warrior);
        self.placements.push(placement);
    }

    /// Whether a stat's formula reads this value of the entry.
    fn feeds_a_stat(&self, lineage: &Lineage, value: Node) -> bool {
        let choices = Stat::ALL
            .into_iter()
            .filter_map(|stat| self.file.choices.of(Field::Stat(stat)));
        let formulas = choices.filter(|choice| matches!(choice, Choice::Formula(_)));
        let mut read = formulas
            .flat_map(Choice::paths)
            .filter_map(|path| lineage.at(path));
        read.any(|node| node.inner() == value.inner())
    }

    fn put_ties(&mut self, field_matches: &FieldMatches<'a>) {
        for field in Field::REQUIRED {
            let (Some(hit), Some(rival)) =
                (field_matches.hit(field), field_matches.best.rival(field))
            else {
                continue;
            };
            if std::mem::replace(&mut self.is_reported[field], true) {
                continue;
            }
            let [first, second] =
                [hit.place, rival].map(|node| field_matches.lineage.path_to(node).to_string());
            let name = field.name();
            let is_repeated = [hit.place, rival]
                .iter()
                .all(|node| node.key().is_some_and(|key| Field::named(&key).is_some()));
            let is_own_key = hit.nesting.depth == 0 && hit.nesting.generation == 0;
            let cause = if is_repeated && is_own_key && field != Field::DEFENSE {
                format!(
                    "{name} is repeated: it is given as {} and again as {}",
                    quoted(&first),
                    quoted(&second)
                )
            } else {
                format!(
                    "the {name} could be any of {} and {}",
                    quoted(&first),
                    quoted(&second)
                )
            };
            let help = if first == second {
                "remove one of the two".to_owned()
            } else {
                self.reader
                    .survey
                    .ask(field, (field == Field::Name).then_some(first))
            };
            self.reader.errors.add(|| rival.key_problem(cause, help));
        }
    }

    pub(super) fn refuse(&mut self, node: Node, fault: ValueError) {
        self.reader.errors.add(|| node.blame(fault));
    }
}

/// Whether its health is only what it heals, as in `kind: Consumable(Heal(hp: 15))`.
fn is_consumable(field_matches: &FieldMatches) -> bool {
    let entry = field_matches.lineage.entry;
    let Some(health) = field_matches.hit(Field::HEALTH) else {
        return false;
    };
    let mut tags = entry.line_to(health.place).filter_map(Node::tag);
    !field_matches.has(Field::OFFENSE)
        && tags.any(|tag| is_spelled(tag, &["consumable", "heal", "potion"]))
}
