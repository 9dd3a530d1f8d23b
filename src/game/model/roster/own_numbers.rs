//! The editor's fields for the game's own numbers, such as a speed or a cost.

use bevy_egui::egui::{self, Id, Ui};
use tiltyard_combat::{FieldKey, FieldValue, Warrior};
use tiltyard_roster::{Draft, Field};

use crate::game::kit::more;
use crate::game::kit::ui::widgets;

const FIELD_WIDTH: f32 = 52.0;
/// The tallest that the fields get: a little over three rows, to hint that they scroll.
const MOST_HEIGHT: f32 = 94.0;
/// The same in a window of less than [`SHORT_WINDOW`], where the list above needs the room.
const SHORT_HEIGHT: f32 = 38.0;
const SHORT_WINDOW: f32 = 700.0;
/// How many warriors are checked to decide whether a field holds whole numbers.
const SAMPLED: usize = 50;

/// Whether a rule or one of the warrior's stats reads this field. Any other is incidental to the fight.
pub fn matters(key: &FieldKey, warrior: &Warrior, draft: &Draft) -> bool {
    draft.rules().keys().any(|read| read == key) || warrior.has_stat_from(key)
}

/// Draws the number fields. Returns their ids in tab order.
pub fn rows(ui: &mut Ui, warrior: &mut Warrior, draft: &Draft) -> Vec<Id> {
    let shown = warrior.fields.clone();
    let shows_all = more::is_shown(ui);
    let numbers: Vec<(&FieldKey, f64)> = shown
        .numbers()
        .filter(|(key, _)| shows_all || matters(key, warrior, draft))
        .collect();
    let mut fields = Vec::new();
    if numbers.is_empty() {
        return fields;
    }
    let most = if is_window_short(ui) && shows_all {
        SHORT_HEIGHT
    } else {
        MOST_HEIGHT
    };
    // Set the height explicitly, since a panel that fits its contents has no spare height to fill.
    let height = (numbers.len().div_ceil(2) as f32 * 28.0 - 4.0).min(most);
    let area = egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height);
    area.show(ui, |ui| {
        let label_width = widgets::share_of_row(ui, 2) - FIELD_WIDTH - ui.spacing().item_spacing.x;
        for row in numbers.chunks(2) {
            ui.horizontal(|ui| {
                for &(key, before) in row {
                    let label = widgets::row_label(ui, &key.short(), label_width);
                    let mut number = before;
                    let field = widgets::free_number_field(
                        ui,
                        &mut number,
                        before.fract() == 0.0 && is_whole(key, draft),
                        FIELD_WIDTH,
                    )
                    .labelled_by(label.id)
                    .on_hover_text(format!("The game's own {key}"));
                    if field.gained_focus() {
                        field.scroll_to_me(None);
                    }
                    if number != before {
                        warrior.fields.set_number(key, number);
                    }
                    fields.push(field.id);
                }
            });
        }
    });
    fields
}

/// Shows the warrior's custom text fields, such as its class. Rules can read them, but they are not editable here.
pub fn words(ui: &mut Ui, warrior: &Warrior) {
    const MOST: usize = 12;
    let word = |(key, value): &(FieldKey, FieldValue)| match value {
        // Skip `beats`, whose current value is in the Goals tab.
        FieldValue::Text(_) if Field::named(&key.short()) == Some(Field::Beats) => None,
        FieldValue::Rolled(dice) => Some(format!("{}: {dice}", key.short())),
        FieldValue::Text(text) => Some(format!("{}: {}", key.short(), text.lines().next()?)),
        _ => None,
    };
    let words: Vec<String> = warrior.fields.iter().filter_map(word).take(MOST).collect();
    if !words.is_empty() && !is_window_short(ui) {
        ui.add(egui::Label::new(widgets::muted(words.join("   ")).size(12.0)).truncate());
    }
}

fn is_window_short(ui: &Ui) -> bool {
    ui.content_rect().height() < SHORT_WINDOW
}

/// Whether a field holds whole numbers. It checks the saved values, so typing a fraction does not change it.
fn is_whole(key: &FieldKey, draft: &Draft) -> bool {
    let saved = draft.base().warriors.iter().take(SAMPLED);
    saved
        .filter_map(|warrior| warrior.fields.number(key))
        .all(|number| number.fract() == 0.0)
}
