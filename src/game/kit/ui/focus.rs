//! Moves keyboard focus between fields.

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Context, FocusDirection, Id, Key, TextEdit};

/// Focuses a text field and selects its text, so that typing replaces it.
pub fn select_all(context: &Context, field: Id) {
    let mut state = TextEdit::load_state(context, field).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(usize::MAX / 2));
    state.cursor.set_char_range(Some(all));
    state.store(context, field);
    context.memory_mut(|memory| memory.request_focus(field));
}

/// Fields that Tab goes straight between, past the sliders and switches among them.
#[derive(Default)]
pub struct TabOrder(pub Vec<Id>);

impl TabOrder {
    /// Handles Tab and Shift+Tab. Call it before drawing the fields. At either end, egui's usual order applies.
    pub fn follow_tab(&self, context: &Context) {
        if !context.input(|input| input.key_pressed(Key::Tab)) || context.current_pass_index() > 0 {
            return;
        }
        let step = if context.input(|input| input.modifiers.shift) {
            -1
        } else {
            1
        };
        let focused = context.memory(|memory| memory.focused());
        let place = self.0.iter().position(|&field| Some(field) == focused);
        if let Some(&next) = place.and_then(|place| self.0.get(place.checked_add_signed(step)?)) {
            context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            select_all(context, next);
        }
    }
}
