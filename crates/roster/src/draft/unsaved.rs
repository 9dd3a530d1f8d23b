//! The crash-recovery format of a draft: the files it started from, and the edits made to them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tiltyard_combat::rules::TIME_LIMITS;
use tiltyard_combat::{
    Band, Color, FieldKey, FieldValue, Name, RuleError, RuleKind, Rules, Stat, StatBlock,
    Targeting, Warrior,
};
use tiltyard_files::number::typed_stat;
use tiltyard_files::{Diagnostic, Report, StoredFile, decimal};

use super::{Draft, Snapshot};
use crate::file::RosterFile;
use crate::project::{Project, RulesAndGoals, Section};
use crate::stored::StoredInputs;
use crate::{Changes, Field, Inputs, Mapping, Reading, Roster, Settled};

/// A serializable draft. It identifies warriors by their saved names, which are stable across releases.
#[derive(Serialize, Deserialize)]
pub struct UnsavedRoster {
    base: StoredInputs,
    changed: Vec<(String, StoredWarrior)>,
    deleted: Vec<String>,
    /// Earlier versions of the files, for templates that the current files no longer contain.
    #[serde(default)]
    earlier_files: Vec<StoredFile>,
    added: Vec<Added>,
    rules: Option<StoredRules>,
    /// The edited goals, in project file syntax.
    #[serde(default)]
    goals: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredRules {
    damage: String,
    interval: String,
    time_limit: u32,
    /// The other formulas, by name.
    #[serde(default)]
    others: BTreeMap<String, String>,
    #[serde(default)]
    targeting: [String; 2],
}

impl StoredRules {
    fn of(rules: &Rules) -> Self {
        Self {
            damage: rules.rule(RuleKind::Damage).text.clone(),
            interval: rules.rule(RuleKind::Interval).text.clone(),
            time_limit: rules.time_limit,
            others: [
                RuleKind::Blows,
                RuleKind::Initiative,
                RuleKind::Regeneration,
            ]
            .map(|kind| (kind.name().to_owned(), rules.rule(kind).text.clone()))
            .into(),
            targeting: rules.targeting.map(|targeting| targeting.name().to_owned()),
        }
    }

    fn rules(&self) -> Result<Rules, RuleError> {
        let mut rules = Rules::default();
        rules.time_limit = self.time_limit.clamp(TIME_LIMITS.min, TIME_LIMITS.max);
        rules.targeting = self
            .targeting
            .each_ref()
            .map(|name| Targeting::named(name).unwrap_or_default());
        for kind in RuleKind::ALL {
            if let Some(text) = self.others.get(kind.name()) {
                rules = rules.with(kind, text)?;
            }
        }
        rules
            .with(RuleKind::Damage, &self.damage)?
            .with(RuleKind::Interval, &self.interval)
    }
}

#[derive(Serialize, Deserialize)]
struct Added {
    warrior: StoredWarrior,
    /// The name of the warrior whose entry is the template.
    like: Option<String>,
    /// The index into `earlier_files` of the file with the template. `None` means the base has it.
    like_in: Option<usize>,
    /// The index of the base file that it is added to.
    #[serde(default)]
    file: usize,
    after: Option<String>,
    /// Whether it is a restored warrior, whose template is its own former entry.
    #[serde(default)]
    is_returning: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredStat {
    /// A number, a range or dice.
    Written(String),
    /// From a release that knew dice only as their rounded mean, and could not edit them.
    Whole(u32),
}

#[derive(Serialize, Deserialize)]
struct StoredWarrior {
    name: String,
    stats: [StoredStat; 3],
    color: Option<[u8; 3]>,
    group: Option<String>,
    target: Option<(f64, f64)>,
    locked: Vec<String>,
    /// The names it should beat. `None` keeps those from the files.
    #[serde(default)]
    beats: Option<Vec<String>>,
    /// The look as text. An empty string means no look, and `None` keeps the one from the files.
    #[serde(default)]
    look: Option<String>,
    /// Game-specific numbers by path. Stored as text, since the JSON parser may lose a float's last digit.
    #[serde(default)]
    numbers: BTreeMap<String, String>,
    #[serde(default)]
    is_hero: bool,
}

impl StoredWarrior {
    fn of(warrior: &Warrior) -> Self {
        Self {
            name: warrior.name.to_string(),
            is_hero: warrior.is_hero,
            stats: Stat::ALL.map(|stat| StoredStat::Written(warrior.stat(stat).to_string())),
            color: warrior.color.map(|color| color.0),
            group: warrior.group.as_ref().map(Name::to_string),
            target: warrior.target.map(|band| (band.low.get(), band.high.get())),
            locked: warrior
                .locked
                .stats()
                .map(|stat| stat.to_string())
                .collect(),
            beats: Some(warrior.beats.iter().map(Name::to_string).collect()),
            look: Some(
                warrior
                    .look
                    .as_ref()
                    .map(ToString::to_string)
                    .unwrap_or_default(),
            ),
            numbers: warrior
                .fields
                .numbers()
                .map(|(key, number)| (key.to_string(), number.to_string()))
                .collect(),
        }
    }

    /// Rebuilds the warrior. `like` supplies the keys of its game fields, and any value that was not stored.
    fn warrior(&self, like: Option<&Warrior>) -> Result<Warrior, Diagnostic> {
        let name = |text| Name::new(text).map_err(|error| Diagnostic::of("", error));
        let mut warrior = Warrior::new(name(&self.name)?, StatBlock::whole([0; 3]));
        for (stat, stored) in Stat::ALL.into_iter().zip(&self.stats) {
            let in_file = like.map(|like| like.stat(stat));
            let value = match (stored, in_file) {
                (StoredStat::Written(text), _) => {
                    typed_stat(text, stat).map_err(|error| Diagnostic::of("", error))?
                }
                (StoredStat::Whole(_), Some(rolled)) if rolled.dice.is_some() => rolled,
                (StoredStat::Whole(number), _) => (*number).into(),
            };
            warrior.set_stat(stat, value);
        }
        warrior.is_hero = self.is_hero;
        warrior.color = self.color.map(Color);
        warrior.group = self.group.as_deref().map(name).transpose()?;
        warrior.target = self.target.and_then(|(low, high)| Band::new(low, high));
        warrior.locked = self
            .locked
            .iter()
            .filter_map(|stat| Field::stat_named(stat))
            .collect();
        warrior.beats = match &self.beats {
            Some(rivals) => rivals
                .iter()
                .map(|rival| name(rival))
                .collect::<Result<_, _>>()?,
            None => like.map(|like| like.beats.clone()).unwrap_or_default(),
        };
        warrior.look = match &self.look {
            Some(written) => crate::look::parse(written),
            None => like.and_then(|like| like.look.clone()),
        };
        let number = |(name, text): (&String, &String)| {
            let (key, _) = like?.number_named(&FieldKey::parse(name))?;
            Some((key.clone(), FieldValue::Number(decimal(text)?)))
        };
        warrior.fields = self.numbers.iter().filter_map(number).collect();
        Ok(warrior)
    }
}

/// Reads the files of a recovery copy. The release that wrote it may have taken a field that is now a question,
/// so each question gets the answer that agrees best with the warriors that were stored.
fn read_as_edited(inputs: Inputs, changed: &[(String, StoredWarrior)]) -> Result<Roster, Report> {
    let reading = Reading::of(inputs.clone());
    if reading.errors.is_empty() {
        return Ok(reading.roster);
    }
    let Settled {
        mut mapping,
        questions,
        ..
    } = reading.settled();
    let agreement = |mapping: &Mapping| {
        let roster = Reading::of(inputs.with_mapping(mapping.clone()))
            .into_result()
            .ok()?;
        let equal_stats = |(name, stored): &(String, StoredWarrior)| {
            let saved = &roster.warriors[roster.find(name).ok()?];
            let edited = stored.warrior(Some(saved)).ok()?;
            Some(
                Stat::ALL
                    .into_iter()
                    .filter(|&stat| saved.stat(stat) == edited.stat(stat))
                    .count(),
            )
        };
        changed.iter().map(equal_stats).sum::<Option<usize>>()
    };
    for question in questions {
        let tries = question
            .answers
            .iter()
            .rev()
            .map(|answer| answer.choice.over(&mapping));
        mapping = tries.max_by_key(agreement).unwrap_or(mapping.clone());
    }
    Reading::of(inputs.with_mapping(mapping)).into_result()
}

impl UnsavedRoster {
    pub fn new(base: &Roster, changes: &Changes) -> Self {
        let rules_and_goals = &changes.rules_and_goals;
        let mut unsaved = Self {
            base: StoredInputs::of(&base.inputs),
            changed: Vec::new(),
            deleted: Vec::new(),
            earlier_files: Vec::new(),
            added: Vec::new(),
            rules: (rules_and_goals.rules != base.rules())
                .then(|| StoredRules::of(&rules_and_goals.rules)),
            goals: (rules_and_goals.goals != base.rules_and_goals().goals)
                .then(|| rules_and_goals.section_since(Section::Goals, &RulesAndGoals::default())),
        };
        for (saved, kept) in base.warriors.iter().zip(&changes.kept) {
            match kept {
                Some(kept) if kept == saved => {}
                Some(kept) => unsaved
                    .changed
                    .push((saved.name.to_string(), StoredWarrior::of(kept))),
                None => unsaved.deleted.push(saved.name.to_string()),
            }
        }
        let mut earlier: Vec<&Arc<RosterFile>> = Vec::new();
        for new in &changes.added {
            let is_earlier = |file: &&Arc<RosterFile>| {
                !file.style.is_workbook && !base.files.iter().any(|own| Arc::ptr_eq(own, file))
            };
            let like_in = new
                .template
                .as_ref()
                .map(|template| &template.file)
                .filter(is_earlier)
                .map(|file| {
                    let known = earlier.iter().position(|other| Arc::ptr_eq(other, file));
                    known.unwrap_or_else(|| {
                        earlier.push(file);
                        unsaved
                            .earlier_files
                            .push(StoredFile::of((&file.tree.source).into()));
                        earlier.len() - 1
                    })
                });
            unsaved.added.push(Added {
                like_in,
                is_returning: new.is_returning,
                file: new.file,
                warrior: StoredWarrior::of(&new.warrior),
                like: new
                    .template
                    .as_ref()
                    .map(|template| template.warrior.name.to_string()),
                after: new.after.map(|place| base.warriors[place].name.to_string()),
            });
        }
        unsaved
    }

    /// Restores the draft, with all its edits as one undo entry. Also returns a snapshot from before the edits.
    pub fn into_draft(self) -> Result<(Draft, Snapshot), Report> {
        let mut inputs = self.base.into_inputs()?;
        let mut roster = read_as_edited(inputs.clone(), &self.changed)?;
        // The release that wrote the copy may have taken a template for a warrior.
        let known: HashSet<&str> = roster
            .warriors
            .iter()
            .map(|warrior| warrior.name.as_str())
            .collect();
        if self
            .changed
            .iter()
            .any(|(name, _)| !known.contains(name.as_str()))
        {
            inputs.keeps_templates = true;
            roster = read_as_edited(inputs, &self.changed)?;
        }
        let mut draft = Draft::new(roster);
        let base = Arc::clone(&draft.base);
        let names = base.warriors.iter().map(|warrior| warrior.name.as_str());
        let places: HashMap<&str, usize> = names.zip(0..).collect();
        let place = |name: &str| places.get(name).copied();
        let read_alone = |file: StoredFile| {
            let inputs = Inputs {
                files: Arc::new(vec![file.into_raw()]),
                ..base.inputs.clone()
            };
            Reading::of(inputs).roster
        };
        let earlier: Vec<Roster> = self.earlier_files.into_iter().map(read_alone).collect();
        let mut steps = Vec::new();
        for (name, stored) in &self.changed {
            let id = draft.ids[place(name).map_or_else(|| base.find(name), Ok)?];
            steps.extend(draft.step_to(id, Some(stored.warrior(draft.get(id))?)));
        }
        for place in self.deleted.iter().filter_map(|name| place(name)) {
            steps.extend(draft.step_to(draft.ids[place], None));
        }
        for added in &self.added {
            let follows = added
                .after
                .as_deref()
                .and_then(place)
                .map(|place| draft.ids[place]);
            let version = added.like_in.and_then(|file| earlier.get(file));
            let template = added.like.as_deref().and_then(|like| match version {
                Some(version) => Some(version.template(version.find(like).ok()?)),
                None => Some(base.template(place(like)?)),
            });
            let template = template.or_else(|| draft.template_near(follows));
            let warrior = added
                .warrior
                .warrior(template.as_ref().map(|template| &template.warrior))?;
            let mut step = draft.step_adding(warrior, template, follows);
            step.file = added.file;
            if added.is_returning {
                step.was_first = follows.is_none();
                draft.once_saved.insert(step.id);
            }
            steps.push(step);
        }
        let unedited = draft.snapshot();
        let mut rules_and_goals = base.rules_and_goals();
        if let Some(stored) = self.rules {
            rules_and_goals.rules = stored.rules().map_err(|error| base.rule_problem(&error))?;
        }
        if let Some(ron) = self.goals {
            rules_and_goals.goals = Project::parse_goals(&ron)?;
        }
        draft.record(steps, rules_and_goals);
        Ok((draft, unedited))
    }
}
