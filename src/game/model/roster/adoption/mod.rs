//! The import dialog: previews a game's own data file before it opens, and lets the user map its fields.

mod choices;
mod dialog;
mod fighting;
mod preview;
mod questions;
pub mod same_game;

use std::collections::{BTreeMap, HashMap};

use bevy::prelude::*;
use tiltyard_combat::Warrior;
use tiltyard_files::{Diagnostic, Report};
use tiltyard_roster::{
    Draft, Edit, Field, Inputs, Mapping, Question, Reading, Request, Roster, Settled, WarriorId,
};

pub use self::dialog::dialog;
use self::fighting::Fighting;
use crate::game::kit::documents::{Content, OpenPath, Opened};
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::kit::watcher::Watcher;
use crate::game::model::roster_document::{OpenRoster, RosterDocument};

/// When to show the dialog for a file.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Ask {
    #[default]
    IfUnfamiliar,
    Always,
}

#[derive(Resource, Default)]
pub struct Adoption {
    looking: Option<Job<Result<Reading, Report>>>,
    ask: Ask,
    candidate: Option<Candidate>,
    /// A roster on hold until the user says whether a nearby project belongs to the same game.
    beside_other_project: Option<Inputs>,
}

impl Adoption {
    /// Opens the dialog for a roster, even a familiar one.
    pub fn review(&mut self, request: Request) {
        self.start(request, Ask::Always);
    }

    /// Opens the dialog for the roster that is already loaded, if it is unfamiliar.
    pub fn introduce(&mut self, reading: &Reading) {
        if reading.roster.inputs.assumed_project().is_some() {
            self.beside_other_project = Some(reading.roster.inputs.clone());
        } else if is_unfamiliar(reading) {
            self.candidate = Some(Candidate::new(reading.clone()));
        }
    }

    fn start(&mut self, request: Request, ask: Ask) {
        let job = Job::start(move |_| request.gather().map(Reading::of));
        self.looking = Some(job);
        self.ask = ask;
    }
}

/// Whether there is anything to tell the user, or to ask.
fn is_unfamiliar(reading: &Reading) -> bool {
    let Roster { survey, inputs, .. } = &reading.roster;
    let is_explained = inputs.own_project().is_some() || survey.is_plain;
    !survey.is_plain && survey.needs_choices() || (reading.errors.is_empty() && !is_explained)
}

/// The file in the dialog, and the field mapping being tried on it.
struct Candidate {
    mapping: Mapping,
    /// The source that each field was last read from. It is kept while a half-typed formula is invalid.
    found: BTreeMap<Field, String>,
    /// The latest result of reading the file, which may lag behind `mapping`.
    reading: Reading,
    rereading: Option<Job<Reading>>,
    /// Finds the questions that the file raises under `mapping`, and picks their likeliest answers.
    settling: Option<Job<Settled>>,
    questions: Vec<Question>,
    fighting: Fighting,
    watcher: Watcher,
}

impl Candidate {
    fn new(reading: Reading) -> Self {
        let Inputs {
            request, origin, ..
        } = &reading.roster.inputs;
        let mut candidate = Self {
            settling: None,
            questions: Vec::new(),
            fighting: Fighting::default(),
            mapping: reading.roster.inputs.mapping(),
            found: reading.roster.survey.used.clone(),
            watcher: Watcher::new(request.watched_paths(origin)),
            reading,
            rereading: None,
        };
        if candidate.reading.roster.survey.needs_choices() {
            candidate.settle();
        }
        candidate
    }

    fn settle(&mut self) {
        let inputs = self
            .reading
            .roster
            .inputs
            .with_mapping(self.mapping.clone());
        self.rereading = None;
        self.settling = Some(Job::start(move |_| Reading::of(inputs).settled()));
    }

    fn answer(&mut self, choice: Mapping) {
        if choice.list.is_none() {
            self.mapping = choice.over(&self.mapping);
            return;
        }
        // Another list has other fields, and so other questions.
        self.mapping = Mapping {
            encoding: self.mapping.encoding,
            ..choice
        };
        self.questions.retain(|question| question.field.is_none());
        self.settle();
    }

    fn take_in(&mut self, reading: Reading) {
        let survey = &reading.roster.survey;
        if survey.badly_chosen.is_empty() {
            self.found.clone_from(&survey.used);
        }
        self.reading = reading;
    }

    fn is_current(&self) -> bool {
        self.settling.is_none() && self.mapping == self.reading.roster.inputs.mapping()
    }

    /// Reads the file again when it or the mapping changes, one job at a time.
    fn follow(&mut self, notices: &mut Notices) {
        match Job::collect(&mut self.settling) {
            Some(Ok(Settled {
                mapping,
                reading,
                questions,
                ..
            })) => {
                self.mapping = mapping;
                self.questions
                    .retain(|old| questions.iter().all(|new| new.field != old.field));
                self.questions.extend(questions);
                self.take_in(reading);
            }
            Some(Err(error)) => notices.fail("The file cannot be read", error),
            None => {}
        }
        match Job::collect(&mut self.rereading) {
            Some(Ok(reading)) => self.take_in(reading),
            Some(Err(error)) => {
                // Revert to the last mapping that worked, or the failing one would be retried forever.
                self.mapping = self.reading.roster.inputs.mapping();
                notices.fail("The file cannot be read with those choices", error);
            }
            None => {}
        }
        if self.rereading.is_some() || self.settling.is_some() {
            return;
        }
        let is_stale = self.watcher.changed();
        if is_stale || !self.is_current() {
            let inputs = self
                .reading
                .roster
                .inputs
                .with_mapping(self.mapping.clone());
            self.rereading = Some(Job::start(move |_| {
                let fresh = if is_stale {
                    inputs.request.gather().ok()
                } else {
                    None
                };
                Reading::of(fresh.unwrap_or(inputs))
            }));
        }
    }

    /// The request that opens the file as previewed. It omits a mapping that the project has, so project edits apply.
    fn request(&self, is_kept: bool) -> Request {
        let roster = &self.reading.roster;
        let mapping = roster.found_mapping();
        let project = roster.inputs.own_project();
        let is_in_project = is_kept || project.is_some_and(|project| project.mapping == mapping);
        Request {
            is_mapping_whole: !is_in_project && project.is_some(),
            mapping: if is_in_project {
                Mapping::default()
            } else {
                mapping
            },
            ..roster.inputs.request.clone()
        }
    }

    /// Adds the file's warriors to `draft`. One with an existing name updates only the fields that this file has.
    fn add_to(&self, draft: &mut Draft) -> Result<Option<WarriorId>, Diagnostic> {
        let roster = &self.reading.roster;
        let known: HashMap<_, _> = draft
            .warriors()
            .iter()
            .zip(draft.ids().iter())
            .map(|(warrior, &id)| (&warrior.name, (id, warrior)))
            .collect();
        let is_given = |field: &Field| match roster.survey.used.get(field) {
            Some(source) => source != Mapping::NO_DEFENSE,
            None => field.is_required(),
        };
        let edit = |found: &Warrior| match known.get(&found.name) {
            Some(&(id, old)) => {
                let mut updated = old.clone();
                for field in Field::ALL.into_iter().filter(is_given) {
                    field.copy(found, &mut updated);
                }
                Edit::Change(id, updated)
            }
            None => Edit::Add {
                warrior: found.clone(),
                beside: None,
            },
        };
        let edits: Vec<Edit> = roster.warriors.iter().map(edit).collect();
        draft.apply(edits)
    }
}

/// Closes the dialog when a roster is opened some other way, such as by recovery.
pub fn dismiss(mut adoption: ResMut<Adoption>, mut opened: MessageReader<Opened>) {
    if Opened::includes(&mut opened, OpenRoster::KIND) {
        adoption.candidate = None;
        adoption.beside_other_project = None;
    }
}

pub fn follow(
    mut adoption: ResMut<Adoption>,
    mut roster_document: ResMut<RosterDocument>,
    mut notices: ResMut<Notices>,
    mut paths: MessageReader<OpenPath>,
) {
    if let Some(path) = OpenPath::latest(&mut paths, OpenRoster::KIND) {
        adoption.start(Request::for_path(Some(&path)), Ask::IfUnfamiliar);
    }
    if let Some(candidate) = &mut adoption.candidate {
        candidate.follow(&mut notices);
    }
    match Job::collect_result(&mut adoption.looking) {
        Some(Ok(reading)) if reading.roster.inputs.assumed_project().is_some() => {
            adoption.beside_other_project = Some(reading.roster.inputs);
        }
        Some(Ok(reading)) if adoption.ask == Ask::Always || is_unfamiliar(&reading) => {
            adoption.candidate = Some(Candidate::new(reading));
        }
        Some(Ok(Reading { roster, errors })) if errors.is_empty() => {
            roster_document.open(|| Ok(OpenRoster::new(roster)));
        }
        Some(Ok(Reading { errors, .. }) | Err(errors)) => {
            notices.fail("That roster cannot be opened", errors);
        }
        None => {}
    }
}
