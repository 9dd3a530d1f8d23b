//! The Changes tab: patch notes since a version of the user's choice.

use std::sync::Arc;

use bevy::prelude::{InMut, MessageReader, Res, ResMut, Resource};
use bevy_egui::egui::{self, Key, Ui};
use tiltyard_files::{ROSTER_EXTENSIONS, Report};
use tiltyard_roster::{Draft, OldRevision, Roster, Snapshot};

use super::lab::Lab;
use super::side_panel;
use super::side_panel::Tab;
use crate::game::kit::documents::{Content, Opened};
use crate::game::kit::jobs::Job;
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::picker::Picker;
use crate::game::kit::ui::{focus, theme, widgets};
use crate::game::model::roster_document::{OpenRoster, RosterDocument};

#[derive(Default)]
enum Reference {
    #[default]
    LastSave,
    AsOpened,
    /// Another file, or an earlier revision of this one.
    Other {
        name: String,
        roster: Snapshot,
    },
}

#[derive(Resource, Default)]
pub struct Comparing {
    reference: Reference,
    picker: Option<Picker>,
    /// The text of the revision prompt. `None` while it is closed.
    typed_revision: Option<String>,
    reading: Option<Job<Result<Reference, Report>>>,
}

impl Comparing {
    pub fn baseline<'a>(&'a self, open: &'a OpenRoster) -> &'a Snapshot {
        match &self.reference {
            Reference::LastSave => &open.baseline,
            Reference::AsOpened => &open.opened,
            Reference::Other { roster, .. } => roster,
        }
    }

    /// The baseline's name, worded to follow "since".
    fn name(&self) -> &str {
        match &self.reference {
            Reference::LastSave => "the last save or reload",
            Reference::AsOpened => "the roster was opened",
            Reference::Other { name, .. } => name,
        }
    }

    fn read(
        &mut self,
        draft: &Draft,
        read: impl FnOnce(&Roster) -> Result<OldRevision, Report> + Send + 'static,
    ) {
        let base = Arc::clone(draft.base());
        self.reading = Some(Job::start(move |_| {
            let OldRevision {
                name,
                roster,
                rules,
                ..
            } = read(&base)?;
            let roster = Snapshot {
                rules,
                ids: Arc::default(),
                ..Draft::new(roster).snapshot()
            };
            Ok(Reference::Other { name, roster })
        }));
    }

    fn chooser(&mut self, ui: &mut Ui) {
        const LAST_SAVE: &str = "The last save";
        const AS_OPENED: &str = "The roster as opened";
        let shown = match &self.reference {
            Reference::LastSave => LAST_SAVE,
            Reference::AsOpened => AS_OPENED,
            Reference::Other { name, .. } => name,
        };
        let label = ui.label(widgets::muted("Compare with"));
        let chooser = egui::ComboBox::from_id_salt("reference")
            .width(ui.available_width())
            .truncate()
            .selected_text(shown.to_owned());
        let options = |ui: &mut Ui| {
            if ui
                .selectable_label(matches!(self.reference, Reference::LastSave), LAST_SAVE)
                .clicked()
            {
                self.reference = Reference::LastSave;
            }
            if ui
                .selectable_label(matches!(self.reference, Reference::AsOpened), AS_OPENED)
                .clicked()
            {
                self.reference = Reference::AsOpened;
            }
            if ui.selectable_label(false, "A file…").clicked() {
                self.picker = Some(Picker::open("Compare with", &ROSTER_EXTENSIONS));
            }
            if ui.selectable_label(false, "A git revision…").clicked() {
                self.typed_revision = Some("HEAD".to_owned());
                focus::select_all(ui, revision_field());
            }
        };
        chooser.show_ui(ui, options).response.labelled_by(label.id);
    }
}

fn revision_field() -> egui::Id {
    egui::Id::new("revision")
}

pub fn follow_roster(
    mut comparing: ResMut<Comparing>,
    mut opened: MessageReader<Opened>,
    mut notices: ResMut<Notices>,
) {
    if Opened::includes(&mut opened, OpenRoster::KIND) {
        *comparing = Comparing::default();
    }
    match Job::collect_result(&mut comparing.reading) {
        Some(Ok(reference)) => comparing.reference = reference,
        Some(Err(report)) => notices.fail("The older roster was not read", report),
        None => {}
    }
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    tab: Res<Tab>,
    lab: Res<Lab>,
    roster_document: Res<RosterDocument>,
    mut comparing: ResMut<Comparing>,
    mut notices: ResMut<Notices>,
) {
    if *tab != Tab::Changes {
        return;
    }
    if lab.suggestion.is_some() {
        ui.label(widgets::muted("If the suggestion is applied:"));
    } else {
        ui.horizontal(|ui| comparing.chooser(ui));
    }
    let Some(review) = lab.shown_review() else {
        return;
    };
    if lab.suggestion.is_none() {
        let is_current = comparing.reading.is_none()
            && lab.has_reviewed(
                roster_document.draft.revision(),
                comparing.baseline(&roster_document),
            );
        let tip = "Copy these notes, with every change";
        let button = |ui: &mut Ui| {
            widgets::sized_toggle(ui, "Copy as Markdown", false, tip, ui.available_width())
        };
        if widgets::enabled(ui, is_current && !review.notes.is_empty(), button).clicked() {
            ui.copy_text(
                review
                    .notes
                    .markdown(&review.analysis.roster.warriors, comparing.name()),
            );
            notices.tell("Copied the notes.");
        }
    }
    if review.notes.is_empty() {
        ui.label(widgets::strong(
            "No warrior or rule has changed.",
            13.5,
            theme::TEXT,
        ));
        return;
    }
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            for passage in &review.passages {
                side_panel::passage(ui, passage);
            }
        });
}

pub fn dialog(
    InMut(ui): InMut<Ui>,
    mut comparing: ResMut<Comparing>,
    roster_document: Res<RosterDocument>,
) {
    if let Some(path) = Picker::ask(&mut comparing.picker, ui) {
        comparing.read(&roster_document.draft, move |roster| roster.in_file(&path));
    }
    let Some(typed) = &mut comparing.typed_revision else {
        return;
    };
    let ((is_confirmed, is_cancelled), escaped) =
        widgets::dialog(ui, "Compare with a git revision", 420.0, |ui| {
            ui.label(widgets::muted(
                "A commit, branch or tag, such as HEAD, HEAD~2 or v1.0.",
            ));
            let field = ui.add(widgets::text_field(typed).id(revision_field()));
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if !is_entered
                && ui.memory(|memory| memory.focused().is_none())
                && !ui.input(|input| input.pointer.any_down())
            {
                field.request_focus();
            }
            widgets::dialog_buttons(ui, |ui| {
                let is_clicked =
                    widgets::primary(ui, "Compare", "Read the roster as it was then").clicked();
                (
                    is_entered || is_clicked,
                    widgets::button(ui, "Cancel", "Close this (Esc)").clicked(),
                )
            })
        });
    let name = typed.trim().to_owned();
    if is_confirmed && !name.is_empty() {
        comparing.typed_revision = None;
        comparing.read(&roster_document.draft, move |roster| {
            roster.at_revision(&name)
        });
    } else if is_cancelled || escaped {
        comparing.typed_revision = None;
    }
}
