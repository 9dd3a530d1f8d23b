//! The table of monsters, in which a click or a key moves the siege to one of them.

use std::cmp::Ordering;

use bevy::prelude::{App, InMut, Local, Res, ResMut};
use bevy_egui::egui::{Key, RichText, Ui};
use egui_extras::TableRow;

use super::SCREEN;
use super::assault::Assault;
use super::effects::{Effects, Front};
use super::forecast::Forecast;
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::playback::controls::TOPIC;
use crate::game::kit::ui::{table, theme, widgets};

const PREVIOUS: Command = Command::new("Previous", Key::ArrowUp, "The monster before").under(TOPIC);
const NEXT: Command = Command::new("Next", Key::ArrowDown, "The monster after").under(TOPIC);
const ROW: f32 = 22.0;

pub fn commands(app: &mut App) {
    for (command, step) in [(PREVIOUS, -1), (NEXT, 1)] {
        app.add_command(
            command,
            Scope::Scene(SCREEN),
            move |mut assault: ResMut<Assault>| {
                let monster = assault.front.saturating_add_signed(step);
                seek_monster(&mut assault, monster);
            },
        );
    }
}

fn seek_monster(assault: &mut Assault, monster: usize) {
    if let Some(forecast) = &assault.forecast {
        assault
            .playback
            .seek(forecast.attacks_before(monster.min(forecast.count())));
    }
}

/// Moves with the swings on stage, since in a fast siege every frame would be a new page.
/// `followed` is the monster that it last scrolled to.
pub fn panel(
    InMut(ui): InMut<Ui>,
    mut assault: ResMut<Assault>,
    effects: Res<Effects>,
    mut followed: Local<usize>,
) {
    let Some(forecast) = &assault.forecast else {
        return;
    };
    let front = effects.front;
    let room = ui.available_rect_before_wrap();
    // It follows the fight, but not out from under the pointer.
    let follows = *followed != front.index && !ui.rect_contains_pointer(room);
    *followed = front.index;
    let mut monsters = table::builder(ui, "monsters", &column_widths(forecast));
    if follows {
        let height = room.height() - table::HEADING_HEIGHT;
        let lowest = (forecast.count() as f32 * ROW - height).max(0.0);
        let offset = front.index as f32 * ROW - height / 3.0;
        monsters = monsters.vertical_scroll_offset(offset.clamp(0.0, lowest));
    }
    let monsters = monsters.header(table::HEADING_HEIGHT, |mut row| {
        table::name_cell(&mut row, table::heading("MONSTER"));
        table::number_cell(&mut row, table::heading("HP"));
        table::number_cell(&mut row, table::heading("ATTACKS"));
    });
    let mut clicked = None;
    monsters.body(|body| {
        body.rows(ROW, forecast.count(), |mut row| {
            monster_row(&mut row, forecast, front);
            if row.response().clicked() {
                clicked = Some(row.index());
            }
        });
    });
    if let Some(monster) = clicked {
        seek_monster(&mut assault, monster);
    }
}

/// Room for the largest health, and for `taken/needed` of the most attacks.
fn column_widths(forecast: &Forecast) -> [f32; 2] {
    let digits = |number: u32| number.to_string().len();
    let (_, most_health) = forecast.health_range;
    let most_attacks = forecast.bars.iter().copied().max().unwrap_or(0);
    [
        digits(most_health).max(3),
        (2 * digits(most_attacks) + 1).max(8),
    ]
    .map(table::width_for)
}

fn monster_row(row: &mut TableRow, forecast: &Forecast, front: Front) {
    let monster = row.index();
    let name = format!("{} {}", monster + 1, forecast.name(monster));
    let health = forecast.siege.healths()[monster].to_string();
    let needed = forecast.attacks_on(monster);
    let (attacks, color) = match monster.cmp(&front.index) {
        Ordering::Less => (needed.to_string(), theme::MUTED),
        Ordering::Equal => (format!("{}/{needed}", front.taken), theme::GOLD),
        Ordering::Greater => (needed.to_string(), theme::TEXT),
    };
    row.set_selected(monster == front.index);
    table::name_cell(row, RichText::new(&name).size(12.0).color(color));
    table::number_cell(row, RichText::new(health).size(12.0).color(theme::MUTED));
    table::number_cell(row, RichText::new(attacks).size(12.0).color(color));
    widgets::name_button(&row.response(), &name);
}
