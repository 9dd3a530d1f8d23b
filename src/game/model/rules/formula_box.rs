//! A box for one formula, which marks what is wrong with it as it is typed.

use std::ops::Range;

use bevy_egui::egui::text::{CCursor, CCursorRange, LayoutJob};
use bevy_egui::egui::{self, FontId, Id, Stroke, TextBuffer, TextEdit, TextFormat, Ui, vec2};
use tiltyard_combat::{FormulaKind, RuleError};

use crate::game::kit::ui::{theme, widgets};

pub struct FormulaBox {
    kind: FormulaKind,
    /// The text as typed, which may not be a valid formula yet.
    pub text: String,
    /// Why the typed text could not be applied.
    pub error: Option<RuleError>,
    /// The roster's formula as this box last saw or set it, to detect changes made elsewhere.
    pub known: String,
    /// The formula from before typing began, which stays active while the text is invalid.
    pub before_typing: Option<String>,
}

impl FormulaBox {
    pub fn new(kind: FormulaKind) -> Self {
        Self {
            kind,
            text: String::new(),
            error: None,
            known: String::new(),
            before_typing: None,
        }
    }

    pub fn id(&self) -> Id {
        Id::new(("formula", self.kind))
    }

    /// Drops the typed text if the rule has changed by other means, such as an undo or a reload.
    pub fn follow(&mut self, rule: &str) {
        if self.known != rule {
            rule.clone_into(&mut self.known);
            rule.clone_into(&mut self.text);
            self.error = None;
            self.before_typing = None;
        }
    }

    /// Inserts `word` at the cursor, and focuses the box.
    pub fn insert(&mut self, ui: &Ui, word: &str) {
        let mut state = TextEdit::load_state(ui, self.id()).unwrap_or_default();
        let end = CCursorRange::one(CCursor::new(self.text.chars().count()));
        let mut cursor = self
            .text
            .delete_selected(&state.cursor.char_range().unwrap_or(end));
        let before = self.text.chars().take(cursor.index.into()).last();
        if before.is_some_and(|before| !matches!(before, ' ' | '(')) {
            self.text.insert_text_at(&mut cursor, " ", usize::MAX);
        }
        self.text.insert_text_at(&mut cursor, word, usize::MAX);
        state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
        state.store(ui, self.id());
        ui.memory_mut(|memory| memory.request_focus(self.id()));
    }

    /// Draws the box and its error. `standing` is any existing error in the roster's formulas.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        label: &str,
        standing: Option<&RuleError>,
    ) -> egui::Response {
        let standing = standing.filter(|error| error.kind == self.kind);
        let error = self.error.as_ref().or(standing);
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let blamed = error.filter(|error| text.as_str().starts_with(&error.text));
            let mut job = marked(text.as_str(), blamed.map(|error| error.span.clone()));
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let id = self.id();
        let field = TextEdit::multiline(&mut self.text)
            .id(id)
            .return_key(None)
            .font(font())
            .margin(vec2(8.0, 6.0))
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .layouter(&mut layouter);
        let response = ui.add(field);
        widgets::name_control(ui, &response, label);
        if response.has_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            response.surrender_focus();
        }
        if response.changed() {
            // A formula that is pasted from code may span lines.
            self.text = self.text.replace(char::is_control, " ");
        }
        if let Some(error) = error {
            ui.painter().rect_stroke(
                response.rect,
                theme::RADIUS,
                Stroke::new(1.0, theme::RED),
                egui::StrokeKind::Inside,
            );
            let column = error.text[..error.span.start].chars().count() + 1;
            let cause = format!("Column {column}: {}", error.cause);
            ui.label(egui::RichText::new(cause).size(12.0).color(theme::RED));
            ui.label(widgets::muted(&error.help).size(12.0));
        }
        response
    }
}

fn font() -> FontId {
    FontId::monospace(12.5)
}

/// Lays out `text` with the `blamed` byte range underlined in red.
fn marked(text: &str, blamed: Option<Range<usize>>) -> LayoutJob {
    let plain = TextFormat::simple(font(), theme::TEXT);
    let wrong = TextFormat {
        color: theme::RED,
        underline: Stroke::new(1.5, theme::RED),
        ..plain.clone()
    };
    let blamed = blamed.unwrap_or_default();
    let mut job = LayoutJob::default();
    job.append(&text[..blamed.start], 0.0, plain.clone());
    job.append(&text[blamed.clone()], 0.0, wrong);
    job.append(&text[blamed.end..], 0.0, plain);
    job
}
