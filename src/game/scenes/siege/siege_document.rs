//! The siege as an open document: loading, merging and saving it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use serde::{Deserialize, Serialize};
use tiltyard_combat::ATTACK_POWER;
use tiltyard_files::{Expect, ROSTER_EXTENSIONS, Report, Source, StoredFile, assets};
use tiltyard_roster::look::Move;
use tiltyard_roster::siege;
use tiltyard_roster::siege::{Outline, SiegeDraft, SiegeFile};

use super::SCREEN;
use super::foot::SiegeEditor;
use super::siege_choice::SiegeChoice;
use crate::game::kit::documents::{
    Content, Document, Kind, OpenPath, Opened, PendingMerge, Saving, Work,
};
use crate::game::kit::notices::Notices;
use crate::game::kit::screen::Screen;
use crate::game::kit::ui::picker::Picker;
use crate::game::model::roster_document::{OpenRoster, RosterDocument};

/// The resource that holds the open siege.
pub type SiegeDocument = Document<OpenSiege>;

pub(crate) struct OpenSiege {
    pub choice: SiegeChoice,
    /// The editable siege, based on the last successful read. `None` if there has been none.
    pub draft: Option<SiegeDraft>,
    /// The power given by `--power`. It is not a user's edit, so a new power on disk replaces it without a conflict.
    pub starting_power: Option<u32>,
    pending_merge: Option<PendingMerge<Arc<SiegeFile>>>,
}

#[derive(Serialize, Deserialize)]
pub struct UnsavedSiege {
    file: StoredFile,
    is_on_disk: bool,
    /// The edited attack power, in a recovery copy that has no `edited` text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    power: Option<u32>,
    /// The file's text with the edits in it.
    #[serde(default)]
    edited: Option<String>,
    /// For each row of `edited`, the index of the entry in `file` that it came from, if any.
    #[serde(default)]
    origins: Vec<Option<u32>>,
}

pub struct SavedSiege {
    file: SiegeFile,
    written: Outline,
}

impl OpenSiege {
    pub fn new(choice: SiegeChoice, file: Arc<SiegeFile>) -> Self {
        Self {
            choice,
            draft: Some(SiegeDraft::new(file)),
            starting_power: None,
            pending_merge: None,
        }
    }

    fn read(choice: SiegeChoice) -> Result<Self, Report> {
        let file = choice.load()?;
        Ok(Self::new(choice, file))
    }

    pub fn outline(&self) -> Option<&Outline> {
        self.draft.as_ref().map(SiegeDraft::outline)
    }

    pub fn rows(&self) -> usize {
        self.outline().map_or(0, |outline| outline.rows.len())
    }

    /// The siege's file, if it has one. Picture paths are relative to it.
    pub fn path(&self) -> Option<&Path> {
        match &self.choice {
            SiegeChoice::File(path) => Some(path),
            SiegeChoice::BuiltIn(_) | SiegeChoice::Fresh(_) => None,
        }
    }

    /// Applies a change as one undo step.
    pub fn edit(&mut self, change: impl FnOnce(&mut Outline)) {
        if let Some(draft) = &mut self.draft {
            draft.edit(change);
        }
    }

    /// Applies a change that is part of a drag or of typing, so that the whole gesture is one undo step.
    pub fn adjust(&mut self, change: impl FnOnce(&mut Outline)) {
        if let Some(draft) = &mut self.draft {
            draft.adjust(change);
        }
    }

    fn move_to(&self, path: &Path) -> Move {
        Move {
            from: self.path().map(Path::to_owned),
            to: path.to_owned(),
        }
    }

    fn read_draft(&self) -> &SiegeDraft {
        self.draft
            .as_ref()
            .expect("only a siege that was read is saved")
    }

    fn finish_merge(&mut self) {
        if let Some((merge, draft)) = self.pending_merge.take().zip(self.draft.as_mut()) {
            draft.rebase(merge.theirs, &merge.keep_mine);
        }
    }

    fn warn_of_file(&self, notices: &mut Notices) {
        const MOST_WARNINGS: usize = 2;
        let warnings = self
            .draft
            .iter()
            .flat_map(|draft| draft.file().warnings.diagnostics());
        for warning in warnings.take(MOST_WARNINGS) {
            notices.warn(warning.headline());
        }
    }
}

impl Content for OpenSiege {
    const KIND: Kind = Kind("siege");
    const EXTENSIONS: &[&str] = &["ron", "txt"];

    type OnDisk = Arc<SiegeFile>;
    type Saved = SavedSiege;
    type Unsaved = UnsavedSiege;

    fn recognises(path: &Path) -> bool {
        let may_be_siege = assets::has_extension(path, &["ron"])
            || !assets::has_extension(path, &ROSTER_EXTENSIONS);
        may_be_siege && Source::read(path).is_ok_and(|source| siege::is_siege(&source))
    }

    fn name(&self) -> String {
        match &self.choice {
            SiegeChoice::File(path) => path.display().to_string(),
            choice => choice.name(),
        }
    }

    fn is_read(&self) -> bool {
        self.draft.is_some()
    }

    fn is_unsaved(&self) -> bool {
        self.draft.as_ref().is_some_and(SiegeDraft::is_unsaved)
            || matches!(self.choice, SiegeChoice::Fresh(_))
    }

    fn watched_paths(&self) -> Vec<PathBuf> {
        self.path().map(Path::to_owned).into_iter().collect()
    }

    fn reread(&self) -> Work<Option<Arc<SiegeFile>>> {
        let choice = self.choice.clone();
        // While a merge is pending, report the file even if it has changed back, to clear the conflicts.
        let known = match &self.draft {
            Some(draft) if !self.awaits_merge() => Some(Arc::clone(draft.file())),
            _ => None,
        };
        Box::new(move || {
            let file = choice.load()?;
            let is_new = known.is_none_or(|known| known.source != file.source);
            Ok(is_new.then_some(file))
        })
    }

    fn take_in(&mut self, file: Arc<SiegeFile>, notices: &mut Notices) {
        let draft = self
            .draft
            .get_or_insert_with(|| SiegeDraft::new(Arc::clone(&file)));
        let known_power = draft.file().outline.power;
        if file.outline.power != known_power
            && self.starting_power.take() == draft.outline().power
            && draft
                .outline()
                .power
                .is_some_and(|power| Some(power) != known_power)
        {
            draft.edit(|outline| outline.power = known_power);
            notices.tell("The file has a new attack power, which replaces that of --power");
        }
        let conflicts = draft.conflicts(&file);
        let needs_answers = !conflicts.is_empty();
        self.pending_merge = Some(PendingMerge::new(
            file,
            conflicts,
            self.pending_merge.as_ref(),
        ));
        if !needs_answers {
            self.finish_merge();
            self.warn_of_file(notices);
        }
    }

    fn awaits_merge(&self) -> bool {
        self.pending_merge.is_some()
    }

    /// `None` also if a plain-number file cannot hold the edits. It is never converted, so the user picks a RON file.
    fn save(&self, _: bool) -> Option<Work<Saving<Self>>> {
        let path = self.path()?.to_owned();
        let draft = self.read_draft();
        let written =
            Some(draft.outline().clone()).filter(|outline| draft.file().can_hold(outline))?;
        let known = Arc::clone(draft.file());
        let edited = draft.edited();
        Some(Box::new(move || {
            let now = Source::read(&path)?;
            if now != known.source {
                return Ok(Saving::Outdated(Arc::new(SiegeFile::parse(now)?)));
            }
            let file = edited()?;
            tiltyard_files::write(&path, &file.source.bytes(), now.expect_unchanged()?)?;
            Ok(Saving::Done(SavedSiege { file, written }))
        }))
    }

    fn picker(&self) -> Picker {
        let name = format!("{}.ron", self.choice.name());
        let suggested = self.path().map_or_else(
            || Path::new("assets").join("sieges").join(&name),
            |path| path.with_file_name(&name),
        );
        let draft = self.read_draft();
        let note = if draft.file().can_hold(draft.outline()) {
            "The list of sieges shows those in assets/sieges."
        } else {
            "Plain numbers have no place for a hero, names, counts or waves, so it is saved as RON."
        };
        Picker::save("Where should the siege go?", Self::EXTENSIONS, &suggested).with_note(note)
    }

    fn save_copy(&self, path: PathBuf) -> Work<SavedSiege> {
        let copied = self.read_draft().copied(self.move_to(&path));
        Box::new(move || {
            let (file, written) = copied()?;
            tiltyard_files::write(&path, &file.source.bytes(), Expect::Anything)?;
            Ok(SavedSiege { file, written })
        })
    }

    fn mark_saved(&mut self, saved: SavedSiege) {
        let moving = self.move_to(&saved.file.source.path);
        self.choice = SiegeChoice::File(moving.to.clone());
        if let Some(draft) = &mut self.draft {
            if moving.from.as_ref() != Some(&moving.to) {
                draft.follow_move(moving);
            }
            draft.mark_saved(saved.file, saved.written);
        }
    }

    fn edition(&self) -> u64 {
        self.draft.as_ref().map_or(0, SiegeDraft::revision)
    }

    fn unsaved(&self) -> Work<UnsavedSiege> {
        let draft = self.read_draft();
        let file = Arc::clone(draft.file());
        let edited = draft.edited();
        let origins = draft.origins();
        let is_on_disk = self.path().is_some();
        Box::new(move || {
            Ok(UnsavedSiege {
                file: StoredFile::of((&file.source).into()),
                is_on_disk,
                power: None,
                edited: Some(edited()?.source.text),
                origins: origins(),
            })
        })
    }

    fn recover(unsaved: UnsavedSiege) -> Result<Self, Report> {
        let file = Arc::new(SiegeFile::parse(unsaved.file.into_source()?)?);
        let choice = if unsaved.is_on_disk {
            SiegeChoice::File(file.source.path.clone())
        } else {
            SiegeChoice::Fresh(Arc::clone(&file))
        };
        let mut draft = match unsaved.edited {
            Some(text) => {
                let edited = SiegeFile::parse(Source::from_text(&file.source.path, text))?;
                SiegeDraft::restored(file, &edited, &unsaved.origins)
            }
            None => SiegeDraft::new(file),
        };
        if let Some(power) = unsaved.power {
            draft.edit(|outline| {
                outline.power = Some(power.clamp(ATTACK_POWER.min, ATTACK_POWER.max))
            });
        }
        Ok(Self {
            choice,
            draft: Some(draft),
            starting_power: None,
            pending_merge: None,
        })
    }
}

/// Opens the first siege of [`SiegeChoice::shelf`]. If it cannot be read, it is watched until it is fixed.
pub fn first_listed(places: Vec<PathBuf>) -> SiegeDocument {
    let choice = SiegeChoice::shelf(places).swap_remove(0);
    match OpenSiege::read(choice.clone()) {
        Ok(siege) => SiegeDocument::new(siege),
        Err(report) => SiegeDocument::new(OpenSiege {
            choice,
            draft: None,
            starting_power: None,
            pending_merge: None,
        })
        .with_problem(Some(report)),
    }
}

pub fn open(siege_document: &mut SiegeDocument, choice: SiegeChoice) {
    siege_document.open(|| OpenSiege::read(choice));
}

pub fn merge_dialog(InMut(ui): InMut<Ui>, mut siege_document: ResMut<SiegeDocument>) {
    if siege_document
        .pending_merge
        .as_mut()
        .is_some_and(|merge| merge.ask(ui, OpenSiege::KIND.0))
    {
        siege_document.finish_merge();
    }
}

/// When a project is opened, puts its first siege in place of one that is neither its own nor being edited.
pub fn follow_project(
    mut siege_document: ResMut<SiegeDocument>,
    roster_document: Res<RosterDocument>,
    mut siege_editor: ResMut<SiegeEditor>,
    mut opened: MessageReader<Opened>,
    mut has_run: Local<bool>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    let is_first = !std::mem::replace(&mut *has_run, true);
    // A siege that the command line named stays.
    let is_given = *screen.get() == SCREEN || matches!(*next, NextState::Pending(SCREEN));
    if !(Opened::includes(&mut opened, OpenRoster::KIND) || (is_first && !is_given)) {
        return;
    }
    let roster = roster_document.draft.base();
    let places = roster.siege_places();
    let is_listed = siege_document
        .path()
        .is_some_and(|path| places.iter().any(|place| path.starts_with(place)));
    if places.is_empty() || siege_document.is_unsaved() {
        return;
    }
    if !is_listed {
        *siege_document = first_listed(places);
        // A game that is balanced by survival is best met in one of its sieges.
        let has_goal = siege_document
            .outline()
            .is_some_and(|outline| outline.gauntlet.survival.is_some());
        if has_goal && !is_first {
            NextState::set_if_neq(&mut next, SCREEN);
        }
    }
    siege_editor.start_afresh(&siege_document);
}

/// Opens the siege that the user picked, and brings it into view once it is open.
pub fn follow_requests(
    mut siege_document: ResMut<SiegeDocument>,
    mut paths: MessageReader<OpenPath>,
    mut opened: MessageReader<Opened>,
    mut siege_editor: ResMut<SiegeEditor>,
    mut notices: ResMut<Notices>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if let Some(path) = OpenPath::latest(&mut paths, OpenSiege::KIND) {
        open(&mut siege_document, SiegeChoice::File(path));
    }
    if Opened::includes(&mut opened, OpenSiege::KIND) {
        siege_document.warn_of_file(&mut notices);
        siege_editor.start_afresh(&siege_document);
        NextState::set_if_neq(&mut screen, SCREEN);
    }
}
