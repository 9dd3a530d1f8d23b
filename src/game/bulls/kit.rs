//! What the tabs share: the bots to choose from, the one in the editor, and how to run them.

use std::path::PathBuf;

use bevy_egui::egui::{self, Ui};

use super::code::Draft;
use crate::{
    bulls::{Cancel, Contender, Level, bots::Host},
    files::{Diagnostic, Source, assets},
    game::{
        system::job::Job,
        ui::{picker::Picker, theme},
    },
    progress::Progress,
};

/// A bot as the user picked it. A file is read afresh for every game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    BuiltIn(Level),
    Editor,
    File(PathBuf),
}

impl Default for Choice {
    fn default() -> Self {
        Self::BuiltIn(Level::Consistent)
    }
}

/// Something that a panel wants of the window around it.
pub enum Request {
    /// Open this bot, once any unsaved text is dealt with.
    Open(PathBuf),
    Tell(String),
    Fail(&'static str, Diagnostic),
}

pub struct Kit {
    pub host: Host,
    pub draft: Draft,
    /// Whether games show how many codes still fit the clues.
    pub counts_codes: bool,
    pub file_picker: Option<Picker>,
    pub requests: Vec<Request>,
    files: Vec<PathBuf>,
}

impl Default for Kit {
    fn default() -> Self {
        let files =
            assets::local("bots").and_then(|folder| assets::files_in(&folder, &["js"]).ok());
        Self {
            host: Host::this_program(Host::TIME_LIMIT),
            draft: Draft::default(),
            counts_codes: true,
            file_picker: None,
            requests: Vec::new(),
            files: files.unwrap_or_default(),
        }
    }
}

impl Kit {
    pub fn choices(&self) -> Vec<Choice> {
        let files = self.files.iter().cloned().map(Choice::File);
        Level::ALL
            .map(Choice::BuiltIn)
            .into_iter()
            .chain([Choice::Editor])
            .chain(files)
            .collect()
    }

    pub fn ask_for_file(&mut self) {
        self.file_picker = Some(Picker::open("Choose a bot file", &["js"]));
    }

    pub fn shelve(&mut self, path: PathBuf) -> Choice {
        if !self.files.contains(&path) {
            self.files.push(path.clone());
        }
        Choice::File(path)
    }

    pub fn name(&self, choice: &Choice) -> String {
        match choice {
            Choice::BuiltIn(level) => level.name().to_owned(),
            Choice::Editor => self.draft.name(),
            Choice::File(path) => path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
        }
    }

    pub fn about(&self, choice: &Choice) -> String {
        let about = match choice {
            Choice::BuiltIn(Level::Random) => "Ignores the clues",
            Choice::BuiltIn(Level::Beginner) => "Forgets its older clues, like a beginner",
            Choice::BuiltIn(Level::Consistent) => "Guesses any code that fits all its clues",
            Choice::BuiltIn(Level::Optimal) => "Needs the fewest guesses possible, on average",
            Choice::BuiltIn(Level::Master) => "Learns your habits, and tells you afterwards",
            Choice::Editor => "The bot in the Code battle editor",
            Choice::File(path) => return path.display().to_string(),
        };
        about.to_owned()
    }

    pub fn contender(&self, choice: &Choice) -> Result<Contender, Diagnostic> {
        match choice {
            Choice::BuiltIn(level) => Ok(Contender::BuiltIn(*level)),
            Choice::Editor => Ok(self.draft.contender()),
            Choice::File(path) => Source::read(path).map(Contender::Script),
        }
    }

    /// A menu of every bot. With `nobody`, that label comes first and stands for no bot.
    pub fn menu(
        &mut self,
        ui: &mut Ui,
        label: &str,
        chosen: &mut Option<Choice>,
        nobody: Option<&str>,
        width: f32,
    ) {
        let shown = chosen.as_ref().map_or_else(
            || nobody.unwrap_or_default().to_owned(),
            |choice| self.name(choice),
        );
        let menu = egui::ComboBox::from_id_salt(label)
            .selected_text(shown)
            .height(320.0);
        super::controls::menu(ui, menu, label, width, |ui| {
            if let Some(nobody) = nobody {
                ui.selectable_value(chosen, None, nobody);
            }
            for choice in self.choices() {
                let (name, about) = (self.name(&choice), self.about(&choice));
                ui.selectable_value(chosen, Some(choice), name)
                    .on_hover_text(about);
            }
            if ui
                .selectable_label(
                    false,
                    egui::RichText::new("Another file…").color(theme::MUTED),
                )
                .clicked()
            {
                self.ask_for_file();
            }
        });
    }
}

/// Games being played off the frame. Dropping it stops them, and their bots, in mid-call.
pub struct Work<T> {
    job: Job<T>,
    cancel: Cancel,
}

impl<T: Send + 'static> Work<T> {
    pub fn start(work: impl FnOnce(&Cancel, &Progress) -> T + Send + 'static) -> Self {
        let cancel = Cancel::default();
        let shared = cancel.clone();
        Self {
            job: Job::start(move |progress| work(&shared, progress)),
            cancel,
        }
    }

    /// Takes the result, and the work out of its slot, if it is done.
    pub fn collect(slot: &mut Option<Self>) -> Option<T> {
        slot.as_mut()?.job.finished().inspect(|_| *slot = None)
    }

    pub fn fraction(&self) -> f32 {
        self.job.fraction()
    }
}

impl<T> Drop for Work<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
