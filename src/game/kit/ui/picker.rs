//! Asks for a path: typed, clicked from a listing, or through the system's own dialog.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use bevy_egui::egui::{self, Align2, Key, RichText, Ui, vec2};
use tiltyard_files::{assets, folder_of};

use super::{theme, widgets};
use crate::game::kit::jobs::Job;

const ROW: f32 = 24.0;

pub enum Picked {
    NotYet,
    Cancelled,
    /// The chosen path. When saving, the user has already agreed to replace any file there.
    Path(PathBuf),
}

pub struct Picker {
    title: &'static str,
    extensions: Vec<&'static str>,
    is_saving: bool,
    note: String,
    recent: Vec<PathBuf>,
    typed: String,
    /// The folder last listed, and its entries. Folders end in a separator.
    listing: Option<(PathBuf, Vec<String>)>,
    complaint: String,
    replacing: Option<PathBuf>,
    wants_focus: bool,
    system_dialog: Option<Job<Option<PathBuf>>>,
}

impl Picker {
    pub fn open(title: &'static str, extensions: &[&'static str]) -> Self {
        Self {
            title,
            extensions: extensions.to_vec(),
            is_saving: false,
            note: String::new(),
            recent: Vec::new(),
            typed: String::new(),
            listing: None,
            complaint: String::new(),
            replacing: None,
            wants_focus: true,
            system_dialog: None,
        }
    }

    pub fn save(title: &'static str, extensions: &[&'static str], suggested: &Path) -> Self {
        Self {
            is_saving: true,
            typed: suggested.display().to_string(),
            ..Self::open(title, extensions)
        }
    }

    pub fn with_note(self, note: impl Into<String>) -> Self {
        Self {
            note: note.into(),
            ..self
        }
    }

    pub fn with_recent(self, recent: &[PathBuf]) -> Self {
        Self {
            recent: recent
                .iter()
                .filter(|path| path.exists())
                .cloned()
                .collect(),
            ..self
        }
    }

    /// Draws the picker in `slot`, if there is one, and empties the slot once the user has answered.
    pub fn ask(slot: &mut Option<Self>, ui: &Ui) -> Option<PathBuf> {
        let picked = slot.as_mut()?.show(ui);
        if !matches!(picked, Picked::NotYet) {
            *slot = None;
        }
        if let Picked::Path(path) = picked {
            Some(path)
        } else {
            None
        }
    }

    pub fn show(&mut self, ui: &Ui) -> Picked {
        let (picked, escaped) = widgets::dialog(ui, self.title, 560.0, |ui| self.contents(ui));
        if escaped { Picked::Cancelled } else { picked }
    }

    /// What was typed, without the quotes that a file manager copies, and with `~` spelled out.
    fn path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim().trim_matches(['"', '\'']));
        match (typed.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => typed.to_owned(),
        }
    }

    fn contents(&mut self, ui: &mut Ui) -> Picked {
        match Job::collect(&mut self.system_dialog) {
            Some(Ok(Some(path))) => return Picked::Path(path),
            Some(Ok(None) | Err(_)) => {
                self.complaint =
                    "The system dialog gave no file. Type a path, or click one.".into();
            }
            None => {}
        }
        if !self.note.is_empty() {
            ui.label(widgets::muted(&self.note));
        }
        let mut field = widgets::text_field(&mut self.typed)
            .hint_text("Type a path")
            .show(ui);
        let mut confirmed =
            field.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if field.response.changed() {
            self.complaint = String::new();
            self.replacing = None;
        }
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            field.response.request_focus();
            field
                .state
                .cursor
                .set_char_range(Some(egui::text::CCursorRange::one(field.galley.end())));
            field.state.store(ui.ctx(), field.response.id);
        }
        confirmed |= self.entries(ui);
        if !self.complaint.is_empty() {
            ui.label(RichText::new(&self.complaint).color(theme::GOLD));
        }
        let cancelled = widgets::dialog_buttons(ui, |ui| {
            let verb = if self.replacing.is_some() {
                "Replace"
            } else if self.is_saving {
                "Save here"
            } else {
                "Open it"
            };
            confirmed |= widgets::primary(ui, verb, "Use this path (Enter)").clicked();
            let cancelled = widgets::button(ui, "Cancel", "Close this (Esc)").clicked();
            if widgets::enabled(ui, self.system_dialog.is_none(), |ui| {
                widgets::button(ui, "System dialog…", "Choose with the system's own dialog")
            })
            .clicked()
            {
                self.start_system_dialog();
            }
            cancelled
        });
        match (cancelled, confirmed) {
            (true, _) => Picked::Cancelled,
            (_, true) => self.confirm(),
            _ => Picked::NotYet,
        }
    }

    fn confirm(&mut self) -> Picked {
        let path = self.path();
        self.complaint = if self.typed.trim().is_empty() {
            "Type a path, or click one.".into()
        } else if !self.is_saving && !path.exists() {
            format!("There is nothing at {}. Check the path.", path.display())
        } else if self.is_saving
            && path.is_file()
            && self.replacing.replace(path.clone()).as_ref() != Some(&path)
        {
            format!("{} already exists. Replace it?", path.display())
        } else {
            return Picked::Path(path);
        };
        self.wants_focus = true;
        Picked::NotYet
    }

    /// Lists the folder that the typed path is in. `true` if a file was chosen.
    fn entries(&mut self, ui: &mut Ui) -> bool {
        let path = self.path();
        let folder = if path.is_dir() {
            path.as_path()
        } else {
            folder_of(&path)
        };
        if self
            .listing
            .as_ref()
            .is_none_or(|(listed, _)| listed != folder)
        {
            self.listing = Some((folder.to_owned(), list(folder, &self.extensions)));
        }
        let names = self.listing.as_ref().map_or(&[][..], |(_, names)| names);
        let recent = if self.typed.is_empty() {
            &self.recent[..]
        } else {
            &[]
        };
        let mut clicked = None;
        widgets::card().inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = egui::ScrollArea::vertical()
                .max_height(10.0 * ROW)
                .min_scrolled_height(10.0 * ROW)
                .auto_shrink(false);
            area.show_rows(ui, ROW, recent.len() + names.len(), |ui, rows| {
                for row in rows {
                    let (label, target) = match recent.get(row) {
                        Some(path) => (format!("Recent: {}", path.display()), path.clone()),
                        None => (
                            names[row - recent.len()].clone(),
                            folder.join(&names[row - recent.len()]),
                        ),
                    };
                    let is_folder = label.ends_with(MAIN_SEPARATOR);
                    let response = widgets::list_row(ui, &label, ROW, false);
                    let text = widgets::elided(
                        ui.painter(),
                        &label,
                        theme::regular(13.0),
                        if is_folder { theme::BLUE } else { theme::TEXT },
                        response.rect.width() - 16.0,
                    );
                    widgets::paint_galley(
                        ui.painter(),
                        response.rect.left_center() + vec2(8.0, 0.0),
                        Align2::LEFT_CENTER,
                        text,
                    );
                    if response.clicked() {
                        clicked = Some((target, is_folder));
                    }
                }
            });
        });
        let Some((mut target, is_folder)) = clicked else {
            return false;
        };
        if target.ends_with("..") {
            target = dunce::canonicalize(&target).unwrap_or(target).join("");
        }
        if is_folder && self.is_saving && !path.is_dir() {
            target.extend(path.file_name());
        }
        self.typed = target
            .strip_prefix(".")
            .unwrap_or(&target)
            .display()
            .to_string();
        self.wants_focus = true;
        self.replacing = None;
        self.complaint.clear();
        !is_folder && !self.is_saving
    }

    fn start_system_dialog(&mut self) {
        let path = std::path::absolute(Path::new(".").join(self.path())).unwrap_or_default();
        let is_saving = self.is_saving;
        let dialog = rfd::FileDialog::new()
            .set_title(self.title)
            .add_filter("Tiltyard files", &self.extensions);
        let dialog = dialog.set_directory(if path.is_dir() {
            &path
        } else {
            folder_of(&path)
        });
        let dialog = if is_saving {
            dialog.set_file_name(path.file_name().unwrap_or_default().to_string_lossy())
        } else {
            dialog
        };
        self.system_dialog = Some(Job::start(move |_| {
            if is_saving {
                dialog.save_file()
            } else {
                dialog.pick_file()
            }
        }));
    }
}

fn list(folder: &Path, extensions: &[&str]) -> Vec<String> {
    let name = |path: PathBuf| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    let paths = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut folders: Vec<String> = paths
        .filter(|path| path.is_dir())
        .map(name)
        .filter(|name| !name.starts_with('.'))
        .collect();
    folders.sort();
    let folders = std::iter::once("..".to_owned())
        .chain(folders)
        .map(|name| format!("{name}{MAIN_SEPARATOR}"));
    folders
        .chain(
            assets::files_in(folder, extensions)
                .unwrap_or_default()
                .into_iter()
                .map(name),
        )
        .collect()
}
