//! What is remembered between runs.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tiltyard_bulls::{Level, Rules};
use tiltyard_files::{Diagnostic, Expect, Source};
use tiltyard_roster::look::Scenery;

use crate::game::kit::notices::Notices;

const ZOOMS: std::ops::RangeInclusive<f32> = 0.7..=3.0;
pub const SMALLEST_WINDOW: (u32, u32) = (960, 600);
const LARGEST_WINDOW: u32 = 8192;
const FORMAT: u32 = 1;
const MOST_RECENT: usize = 8;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub zoom: f32,
    pub reduced_motion: bool,
    /// The window's size when it is not maximised.
    pub window: (u32, u32),
    pub is_maximised: bool,
    pub recent: Vec<PathBuf>,
    /// The rosters whose attack speed the user has chosen to leave out of the rules.
    pub speeds_ignored: Vec<String>,
    /// The sound volume, in percent.
    pub volume: u8,
    pub is_muted: bool,
    /// Whether to hide a duel's predicted result until the fight ends.
    pub hides_results: bool,
    pub scenery: Scenery,
    /// Whether the less usual controls are shown.
    pub shows_more: bool,
    /// Whether tables are exported with semicolons.
    pub semicolons: bool,
    pub minigame: Minigame,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// The choices for a game of bulls and cows by hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Minigame {
    /// The names of the player and of a second person at the same machine.
    pub names: [String; 2],
    /// The bot to play against. `None` means a second person.
    pub opponent: Option<BotChoice>,
    pub casual_skill: u8,
    pub rules: Rules,
    /// Whether games show how many codes still fit the clues.
    pub counts_codes: bool,
    /// Whether a finished round rates each guess.
    pub shows_analysis: bool,
    pub locks_aids: bool,
    /// The sets of rules that the user has named.
    pub rule_sets: Vec<(String, Rules)>,
}

/// A bot as the user picked it. A file is read afresh for every game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BotChoice {
    BuiltIn(Level),
    /// The casual bot, playing at `Minigame::casual_skill`.
    Casual,
    Editor,
    File(PathBuf),
}

impl Default for BotChoice {
    fn default() -> Self {
        Self::BuiltIn(Level::Consistent)
    }
}

impl Default for Minigame {
    fn default() -> Self {
        Self {
            names: Default::default(),
            opponent: Some(BotChoice::default()),
            casual_skill: 50,
            rules: Rules {
                rounds: 3,
                ..Rules::STANDARD
            },
            counts_codes: false,
            shows_analysis: false,
            locks_aids: false,
            rule_sets: Vec::new(),
        }
    }
}

impl Minigame {
    pub fn name_of(&self, rules: Rules) -> Option<&str> {
        let (name, _) = self.rule_sets.iter().find(|(_, own)| *own == rules)?;
        Some(name.trim()).filter(|name| !name.is_empty())
    }

    fn within_bounds(mut self) -> Self {
        self.rule_sets.retain(|(_, rules)| rules.are_playable());
        self.casual_skill = self.casual_skill.min(Level::MOST_SKILL);
        if !self.rules.are_playable() {
            self.rules = Self::default().rules;
        }
        self
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: FORMAT,
            zoom: 1.0,
            reduced_motion: false,
            window: (1280, 720),
            is_maximised: false,
            recent: Vec::new(),
            speeds_ignored: Vec::new(),
            volume: 70,
            is_muted: false,
            hides_results: false,
            scenery: Scenery::Yard,
            shows_more: false,
            semicolons: false,
            minigame: Minigame::default(),
        }
    }
}

impl Settings {
    /// Changes the zoom by `steps` tenths.
    pub fn step_zoom(&mut self, steps: i8) {
        let tenths = (self.zoom * 10.0).round() + f32::from(steps);
        self.zoom = (tenths / 10.0).clamp(*ZOOMS.start(), *ZOOMS.end());
    }

    pub fn remember(&mut self, path: &Path) {
        // RON can store only paths that are valid UTF-8.
        let Some(path) = std::path::absolute(path)
            .ok()
            .filter(|path| path.to_str().is_some())
        else {
            return;
        };
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }

    fn read(path: &Path) -> Result<Self, String> {
        let text = Source::read(path)
            .map_err(|error| error.cause)?
            .text
            .replace('\r', "\n");
        let read: Self = ron::from_str(&text).or_else(|error| match ron::from_str(&text) {
            // A file from a newer release is not damaged, even if it cannot be parsed.
            Ok(Versioned { version }) if version > FORMAT => Ok(Self {
                version,
                ..Self::default()
            }),
            _ => Err(error.code.to_string()),
        })?;
        let side = |length: u32, least: u32| length.clamp(least, LARGEST_WINDOW);
        Ok(Self {
            zoom: if ZOOMS.contains(&read.zoom) {
                read.zoom
            } else {
                1.0
            },
            window: (
                side(read.window.0, SMALLEST_WINDOW.0),
                side(read.window.1, SMALLEST_WINDOW.1),
            ),
            volume: read.volume.min(100),
            minigame: read.minigame.clone().within_bounds(),
            ..read
        })
    }
}

/// The settings file, and the settings last saved to it.
#[derive(Resource)]
pub struct Store {
    path: Option<PathBuf>,
    pub saved: Settings,
    notice: Option<String>,
}

impl Store {
    pub fn in_config_folder() -> Self {
        Self::open(tiltyard_files::config_folder().map(|folder| folder.join("settings.ron")))
    }

    /// The folder that holds the settings file.
    pub fn folder(&self) -> Option<&Path> {
        self.path.as_deref()?.parent()
    }

    fn open(path: Option<PathBuf>) -> Self {
        let mut store = Self {
            path,
            saved: Settings::default(),
            notice: None,
        };
        let Some(path) = store.path.clone().filter(|path| path.exists()) else {
            return store;
        };
        match Settings::read(&path) {
            // Never overwrite a newer release's file, which may hold settings that this one would drop.
            Ok(settings) if settings.version > FORMAT => {
                store.saved = settings;
                store.path = None;
            }
            Ok(settings) => store.saved = settings,
            Err(cause) => {
                let aside = path.with_extension("ron.damaged");
                let kept = if std::fs::rename(&path, &aside).is_ok() {
                    aside
                } else {
                    path
                };
                store.notice = Some(format!(
                    "The settings could not be read ({cause}), so the defaults are in use. The file is kept as {}.",
                    kept.display()
                ));
            }
        }
        store
    }

    fn save(&mut self, settings: &Settings) -> Result<(), Diagnostic> {
        self.saved = settings.clone();
        let (Some(path), Ok(text)) = (
            &self.path,
            ron::ser::to_string_pretty(settings, ron::ser::PrettyConfig::new()),
        ) else {
            return Ok(());
        };
        tiltyard_files::write(path, text.as_bytes(), Expect::Anything)
            .inspect_err(|_| self.path = None)
    }
}

/// Saves what changed. The window's size waits for another change or the exit, since a drag changes it every frame.
pub fn keep(
    settings: Res<Settings>,
    mut store: ResMut<Store>,
    mut notices: ResMut<Notices>,
    exits: MessageReader<AppExit>,
) {
    if let Some(notice) = store.notice.take() {
        notices.warn(notice);
    }
    let is_due = !exits.is_empty()
        || Settings {
            window: store.saved.window,
            ..settings.clone()
        } != store.saved;
    if is_due
        && *settings != store.saved
        && let Err(error) = store.save(&settings)
    {
        notices.warn(format!(
            "The settings will not be remembered. {}",
            error.headline()
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_1_opens_whole_and_survives_a_save() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        std::fs::write(
            &path,
            r#"(version: 1, zoom: 1.5, reduced_motion: true, window: (1600, 900), recent: ["a.ron"])"#,
        )
        .unwrap();
        let expected = Settings {
            version: 1,
            zoom: 1.5,
            reduced_motion: true,
            window: (1600, 900),
            recent: vec!["a.ron".into()],
            ..Settings::default()
        };
        let mut store = Store::open(Some(path.clone()));
        assert_eq!(store.saved, expected);
        let changed = Settings {
            volume: 25,
            is_muted: true,
            hides_results: true,
            scenery: Scenery::Crypt,
            minigame: Minigame {
                names: ["Ann".to_owned(), String::new()],
                opponent: Some(BotChoice::BuiltIn(Level::Master)),
                rules: Rules::STARTER,
                ..Minigame::default()
            },
            ..expected
        };
        store.save(&changed).unwrap();
        assert_eq!(Store::open(Some(path)).saved, changed);
    }

    #[test]
    fn a_later_format_is_left_alone_even_if_it_cannot_be_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        let later = "(version: 2, scenery: Moon)";
        std::fs::write(&path, later).unwrap();
        Store::open(Some(path.clone()))
            .save(&Settings::default())
            .unwrap();
        assert_eq!(std::fs::read_to_string(path).unwrap(), later);
    }

    #[test]
    fn a_damaged_file_is_set_aside_with_a_notice() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        std::fs::write(&path, "(zoom: ").unwrap();
        let store = Store::open(Some(path));
        assert_eq!(store.saved, Settings::default());
        assert!(store.notice.unwrap().contains("defaults"));
        assert_eq!(
            std::fs::read_to_string(folder.path().join("settings.ron.damaged")).unwrap(),
            "(zoom: "
        );
    }
}
