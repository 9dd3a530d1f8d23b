//! What the tabs share: the bots to choose from, the one in the editor, and how to run them.

use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{ResMut, Resource};
use bevy_egui::egui::{self, Ui};
use tiltyard_bulls::bots::Host;
use tiltyard_bulls::{Contender, Level, short_path};
use tiltyard_files::{Diagnostic, Source, assets};

use super::code::BotText;
use crate::game::kit::art::thumbnails::Thumbnails;
use crate::game::kit::documents::{Content, Document};
pub use crate::game::kit::settings::BotChoice as Choice;
use crate::game::kit::settings::Settings;
use crate::game::kit::ui::picker::Picker;
use crate::game::kit::ui::theme;

#[derive(Resource)]
pub struct BotList {
    pub host: Host,
    pub file_picker: Option<Picker>,
    files: Vec<PathBuf>,
}

impl Default for BotList {
    fn default() -> Self {
        let files = assets::local("bots")
            .and_then(|folder| assets::files_in(&folder, BotText::EXTENSIONS).ok());
        Self {
            host: Host::this_program(Host::TIME_LIMIT),
            file_picker: None,
            files: files.unwrap_or_default(),
        }
    }
}

#[derive(SystemParam)]
pub struct Bots<'w> {
    pub bot_list: ResMut<'w, BotList>,
    pub settings: ResMut<'w, Settings>,
    pub edited: ResMut<'w, Document<BotText>>,
    pub thumbnails: ResMut<'w, Thumbnails>,
}

impl Bots<'_> {
    pub fn choices(&self) -> Vec<Choice> {
        let mut choices = Level::ALL.map(Choice::BuiltIn).to_vec();
        // CASUAL goes between LEVEL1 and LEVEL2, the range that its skill covers.
        choices.insert(2, Choice::Casual);
        choices.push(Choice::Editor);
        choices.extend(self.bot_list.files.iter().cloned().map(Choice::File));
        choices
    }

    fn casual(&self) -> Level {
        Level::Casual(self.settings.minigame.casual_skill)
    }

    pub fn ask_for_file(&mut self) {
        self.bot_list.file_picker = Some(Picker::open("Choose a bot file", BotText::EXTENSIONS));
    }

    pub fn shelve(&mut self, path: PathBuf) -> Choice {
        if !self.bot_list.files.contains(&path) {
            self.bot_list.files.push(path.clone());
        }
        Choice::File(path)
    }

    pub fn name(&self, choice: &Choice) -> String {
        match choice {
            Choice::BuiltIn(level) => level.name(),
            Choice::Casual => self.casual().name(),
            Choice::Editor => self.edited.name(),
            Choice::File(path) => {
                let shelved: Vec<_> = self.bot_list.files.iter().map(PathBuf::as_path).collect();
                short_path(path, &shelved)
            }
        }
    }

    pub fn about(&self, choice: &Choice) -> String {
        let about = match choice {
            Choice::BuiltIn(Level::Random) => "Ignores the clues",
            Choice::BuiltIn(Level::Beginner) => "Forgets its older clues, like a beginner",
            Choice::Casual | Choice::BuiltIn(Level::Casual(_)) => "Overlooks clues, as people do",
            Choice::BuiltIn(Level::Consistent) => "Guesses any code that fits all its clues",
            Choice::BuiltIn(Level::Optimal) => "Plans its guesses, to need as few as it can",
            Choice::BuiltIn(Level::Master) => "Learns your habits, and tells you afterwards",
            Choice::Editor => "The bot in the Code battle editor",
            Choice::File(path) => return path.display().to_string(),
        };
        about.to_owned()
    }

    pub fn contender(&self, choice: &Choice) -> Result<Contender, Diagnostic> {
        match choice {
            Choice::BuiltIn(level) => Ok(Contender::BuiltIn(*level)),
            Choice::Casual => Ok(Contender::BuiltIn(self.casual())),
            Choice::Editor => Ok(self.edited.contender()),
            Choice::File(path) => Source::read(path).map(Contender::Script),
        }
    }

    /// Shows a drop-down menu of all bots. `nobody`, if given, labels a first item that selects no bot.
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
                let name = self.name(&choice);
                let about = self.about(&choice);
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
