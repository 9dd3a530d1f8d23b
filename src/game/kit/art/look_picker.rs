//! A portrait button, and the dialog it opens for picking a warrior's look.

use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, ResMut};
use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, TextureHandle, Ui, vec2};
use tiltyard_combat::Look;
use tiltyard_files::words;
use tiltyard_roster::look::PICTURE_EXTENSIONS;
use tiltyard_util::wording::capitalised;

use super::bodies;
use super::bodies::Body;
use super::pictures::Pictures;
use super::thumbnails::Thumbnails;
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::picker::Picker;
use crate::game::kit::ui::{theme, widgets};

const TILE: egui::Vec2 = vec2(92.0, 108.0);
const ACROSS: usize = 9;

/// Turns the path of a picture into a `Look`. Returns `None` if the file is not a PNG or SVG.
type Naming<'a> = &'a dyn Fn(&Path) -> Option<Look>;

/// The warrior whose look is being picked.
pub struct PreviewWarrior<'a> {
    pub name: &'a str,
    pub look: Option<&'a Look>,
    pub color: Option<Color32>,
    /// Its body if neither its look nor its name suggests one.
    pub usual_body: &'static Body,
    /// The path of its picture, if its look is a picture.
    pub picture: Option<PathBuf>,
    /// `None` disables custom pictures, for a warrior that is not stored in a file.
    pub naming: Option<Naming<'a>>,
}

#[derive(Default)]
pub struct Dialogs {
    is_open: bool,
    file_picker: Option<Picker>,
}

#[derive(SystemParam)]
pub struct LookPicker<'w, 's> {
    dialogs: Local<'s, Dialogs>,
    thumbnails: ResMut<'w, Thumbnails>,
    pictures: ResMut<'w, Pictures>,
    notices: ResMut<'w, Notices>,
}

impl LookPicker<'_, '_> {
    /// Draws the portrait and any open dialog. Returns the warrior's look, changed if the user picked another.
    pub fn show(&mut self, ui: &mut Ui, sitter: &PreviewWarrior) -> Option<Look> {
        self.dialogs.is_open |= self.portrait(ui, sitter);
        let mut look = sitter.look.cloned();
        if let Some((path, naming)) =
            Picker::ask(&mut self.dialogs.file_picker, ui).zip(sitter.naming)
        {
            match naming(&path) {
                Some(picture) => look = Some(picture),
                None => self.notices.warn(format!(
                    "{} is no PNG or SVG, so the look stays as it is.",
                    path.display()
                )),
            }
        }
        if self.dialogs.is_open {
            let width = ACROSS as f32 * (TILE.x + 6.0) - 6.0;
            let (is_done, escaped) =
                widgets::dialog(ui, &format!("The look of {}", sitter.name), width, |ui| {
                    let room = egui::ScrollArea::vertical()
                        .max_height(ui.content_rect().height() - 160.0)
                        .min_scrolled_height(
                            (4.0 * (TILE.y + 6.0)).min(ui.content_rect().height() - 160.0),
                        );
                    let has_picked = room.show(ui, |ui| self.tiles(ui, sitter, &mut look)).inner;
                    widgets::dialog_buttons(ui, |ui| self.foot(ui, sitter)) || has_picked
                });
            self.dialogs.is_open = !is_done && !escaped;
        }
        look
    }

    /// Draws the portrait button. Returns whether it was clicked.
    fn portrait(&mut self, ui: &mut Ui, sitter: &PreviewWarrior) -> bool {
        let picture = sitter
            .picture
            .as_ref()
            .and_then(|path| self.pictures.get(path));
        let body = match sitter.look {
            Some(Look::Body(name)) => bodies::named(name),
            _ => by_name(sitter),
        };
        let color = sitter.color.or_else(|| body.hide_for(sitter.name));
        let texture = match picture {
            Some(picture) => self.thumbnails.icon_of_picture(ui, picture),
            None => self.thumbnails.icon_of_body(ui, body, color),
        };
        let (rect, response) = ui.allocate_exact_size(vec2(28.0, 28.0), Sense::click());
        widgets::name_button(&response, "Look");
        let fill = if response.hovered() {
            theme::TEXT
        } else {
            theme::MUTED
        };
        ui.painter().rect_filled(rect, theme::RADIUS, fill);
        egui::Image::new(&texture).paint_at(ui, rect);
        response
            .on_hover_text("Its look: a body, or a picture of your own")
            .clicked()
    }

    /// Draws the grid of bodies. Returns whether one was picked.
    fn tiles(&mut self, ui: &mut Ui, sitter: &PreviewWarrior, look: &mut Option<Look>) -> bool {
        let named = bodies::all()
            .iter()
            .map(|body| (capitalised(body.name), body, Some(Look::Body(body.name))));
        let offers: Vec<_> = [("By its name".to_owned(), by_name(sitter), None)]
            .into_iter()
            .chain(named)
            .collect();
        let mut has_picked = false;
        for row in offers.chunks(ACROSS) {
            ui.horizontal(|ui| {
                for (label, body, offered) in row {
                    let texture = self.thumbnails.tile(ui, body);
                    if tile(ui, label, &texture, offered == look) {
                        look.clone_from(offered);
                        has_picked = true;
                    }
                }
            });
        }
        has_picked
    }

    /// Draws the dialog's buttons. Returns whether to close the dialog.
    fn foot(&mut self, ui: &mut Ui, sitter: &PreviewWarrior) -> bool {
        let cancel = widgets::button(ui, "Cancel", "Leave it as it is (Esc)");
        let tip = "A PNG or SVG that faces right. It is read again whenever you save it";
        let own = widgets::enabled(ui, sitter.naming.is_some(), |ui| {
            widgets::button(ui, "Your own picture…", tip)
        });
        if own.clicked() {
            self.dialogs.file_picker = Some(Picker::open("Which picture?", &PICTURE_EXTENSIONS));
        }
        if let Some(Look::Picture(path)) = sitter.look {
            ui.add(egui::Label::new(widgets::strong(&**path, 13.0, theme::GOLD)).truncate());
        }
        cancel.clicked() || own.clicked()
    }
}

fn by_name(sitter: &PreviewWarrior) -> &'static Body {
    bodies::asked_for(&words(sitter.name), sitter.usual_body)
}

/// Draws one body's tile. Returns whether it was clicked.
fn tile(ui: &mut Ui, label: &str, texture: &TextureHandle, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::click());
    widgets::name_button(&response, label);
    let fill = if response.hovered() || response.has_focus() {
        theme::HOVERED
    } else {
        theme::RAISED
    };
    let edge = egui::Stroke::new(if is_chosen { 2.0 } else { 0.0 }, theme::GOLD);
    ui.painter()
        .rect(rect, theme::RADIUS, fill, edge, egui::StrokeKind::Inside);
    egui::Image::new(texture).paint_at(
        ui,
        Rect::from_min_size(rect.min, vec2(TILE.x, TILE.x)).shrink(2.0),
    );
    let color = if is_chosen { theme::GOLD } else { theme::TEXT };
    ui.painter().text(
        rect.center_bottom() - vec2(0.0, 4.0),
        Align2::CENTER_BOTTOM,
        label,
        theme::bold(12.0),
        color,
    );
    response.clicked()
}
