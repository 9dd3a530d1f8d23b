//! The editor's find bar.

use std::ops::Range;

use bevy_egui::egui::{self, Key, Ui};

use crate::game::kit::ui::{theme, widgets};

#[derive(Default)]
pub struct Find {
    sought: String,
    /// The index of the current match.
    current: usize,
    pub wants_focus: bool,
}

/// The find bar's result for one frame, which the editor acts on.
#[derive(Default)]
pub struct Found {
    /// All matches, as ranges of character indices.
    pub matches: Vec<Range<usize>>,
    pub current: Option<Range<usize>>,
    pub has_moved: bool,
    pub closes: bool,
}

/// Finds `sought` in `text`, ignoring ASCII case. Returns ranges of character indices.
fn matches(text: &str, sought: &str) -> Vec<Range<usize>> {
    if sought.is_empty() {
        return Vec::new();
    }
    let text = text.to_ascii_lowercase();
    let length = sought.chars().count();
    let mut matches = Vec::new();
    let mut start = 0;
    for gap in text.split(&sought.to_ascii_lowercase()) {
        start += gap.chars().count();
        matches.push(start..start + length);
        start += length;
    }
    // No match follows the last gap.
    matches.pop();
    matches
}

impl Find {
    pub fn show(&mut self, ui: &mut Ui, text: &str) -> Found {
        let field = widgets::text_field(&mut self.sought).hint_text("Find");
        let field = ui.add(field.desired_width((ui.available_width() - 264.0).max(60.0)));
        widgets::name_control(ui, &field, "Text to find");
        let was_left_by = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
        let is_entered = was_left_by(Key::Enter);
        let mut closes = was_left_by(Key::Escape);
        if std::mem::take(&mut self.wants_focus) || is_entered {
            field.request_focus();
        }
        let has_shift = ui.input(|input| input.modifiers.shift);
        let goes_back = widgets::button(ui, "Previous", "The match before (Shift+Enter)").clicked()
            || (is_entered && has_shift);
        let goes_on = widgets::button(ui, "Next", "The match after (Enter)").clicked()
            || (is_entered && !has_shift);

        let matches = matches(text, &self.sought);
        let count = matches.len().max(1);
        if field.changed() {
            self.current = 0;
        }
        self.current =
            (self.current + count + usize::from(goes_on) - usize::from(goes_back)) % count;
        let tally = match matches.len() {
            _ if self.sought.is_empty() => widgets::muted(""),
            0 => egui::RichText::new("No match").color(theme::RED),
            _ => widgets::muted(format!("{} of {count}", self.current + 1)),
        };
        ui.label(tally);
        closes |= widgets::right_aligned(ui, |ui| widgets::button(ui, "×", "Stop finding (Esc)"))
            .clicked();
        Found {
            current: matches.get(self.current).cloned(),
            matches,
            has_moved: field.changed() || goes_back || goes_on,
            closes,
        }
    }
}
