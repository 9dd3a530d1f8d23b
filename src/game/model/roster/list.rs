//! The searchable, sortable list of warriors. Only the rows in view are drawn.

use bevy::prelude::{App, InMut, Res, ResMut, Resource};
use bevy_egui::egui::{self, Key, Rect, RichText, Ui, pos2, vec2};
use egui_extras::TableRow;

use super::TOPIC;
use crate::combat::{Side, Stat};
use crate::files::Field;
use crate::files::roster::{Draft, WarriorId};
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::ui::{focus, table, theme, widgets};
use crate::game::model::lineup::Lineup;
use crate::game::model::workshop::Workshop;

const PREVIOUS: Command = Command::new("Previous", Key::ArrowUp, "The warrior before").under(TOPIC);
const NEXT: Command = Command::new("Next", Key::ArrowDown, "The warrior after").under(TOPIC);
const SEARCH: Command = Command::new("Search", Key::Slash, "Search the roster").under(TOPIC);

const CLEAR_SEARCH: Command = Command::new("Clear", Key::Escape, "Clear the search").under(TOPIC);

const ROW: f32 = 26.0;
const COLUMNS: [(Stat, &str); 3] = [
    (Stat::Health, "HP"),
    (Stat::Defense, "DEF"),
    (Stat::Offense, "OFF"),
];
/// Enough for any defense or offense, and for a heading.
const LEAST_DIGITS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
struct Order {
    field: Field,
    /// Names usually run from A to Z, and stats from the highest down.
    is_reversed: bool,
}

#[derive(Clone, Default, PartialEq)]
struct ListQuery {
    search: String,
    /// `None` is file order.
    order: Option<Order>,
}

#[derive(Resource, Default)]
pub struct Listing {
    query: ListQuery,
    rows: Vec<WarriorId>,
    made_from: Option<(ListQuery, u64)>,
    /// The warrior that the list last scrolled to.
    revealed: Option<WarriorId>,
    wants_search: bool,
    most_health: u32,
}

impl Listing {
    pub fn clear_search(&mut self) {
        self.query.search.clear();
    }

    fn row_of(&self, id: Option<WarriorId>) -> Option<usize> {
        self.rows.iter().position(|&row| Some(row) == id)
    }

    fn pick_row(&self, row: usize, lineup: &mut Lineup) {
        if let Some(&id) = self.rows.get(row) {
            lineup.pick(lineup.active, id);
        }
    }

    fn refresh(&mut self, draft: &Draft, is_dragging: bool) {
        // Rows keep their places while a slider moves, which also spares a huge roster the sort.
        let is_current = |(query, revision): &(ListQuery, u64)| {
            *query == self.query && (*revision == draft.revision() || is_dragging)
        };
        if self.made_from.as_ref().is_some_and(is_current) {
            return;
        }
        let warriors = draft.warriors();
        let search = self.query.search.trim().to_lowercase();
        let is_found = |&place: &usize| {
            let mut texts = std::iter::once(&warriors[place].name).chain(&warriors[place].group);
            search.is_empty() || texts.any(|text| text.as_str().to_lowercase().contains(&search))
        };
        let mut places: Vec<usize> = (0..warriors.len()).filter(is_found).collect();
        match self.query.order.map(|order| order.field) {
            Some(Field::Stat(stat)) => places
                .sort_by_cached_key(|&place| std::cmp::Reverse(warriors[place].stats.get(stat))),
            Some(_) => {
                places.sort_by_cached_key(|&place| warriors[place].name.as_str().to_lowercase())
            }
            None => {}
        }
        if self.query.order.is_some_and(|order| order.is_reversed) {
            places.reverse();
        }
        let healths = warriors.iter().map(|warrior| warrior.stats.health());
        self.most_health = healths.max().unwrap_or(0);
        self.rows = places.into_iter().map(|place| draft.ids()[place]).collect();
        self.made_from = Some((self.query.clone(), draft.revision()));
    }
}

pub fn add_commands(app: &mut App, scope: Scope) {
    for (command, step) in [(PREVIOUS, -1), (NEXT, 1)] {
        app.add_command(
            command,
            scope,
            move |listing: Res<Listing>, mut lineup: ResMut<Lineup>| {
                let current = listing.row_of(lineup.member(lineup.active));
                let row = current.map_or(0, |row| row.saturating_add_signed(step));
                listing.pick_row(row, &mut lineup);
            },
        );
    }
    app.add_command(SEARCH, scope, |mut listing: ResMut<Listing>| {
        listing.wants_search = true
    })
    .add_command(CLEAR_SEARCH, scope, |mut listing: ResMut<Listing>| {
        listing.clear_search()
    });
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut listing: ResMut<Listing>,
    mut lineup: ResMut<Lineup>,
    workshop: Res<Workshop>,
) {
    let draft = &workshop.draft;
    let search =
        widgets::text_field(&mut listing.query.search).hint_text("Search names and groups");
    let search = ui.add(search).on_hover_text(SEARCH.tip());
    // After the field, so that the key's own character is not typed into it.
    if std::mem::take(&mut listing.wants_search) {
        focus::select_all(ui, search.id);
    }
    if search.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
        listing.clear_search();
    }
    listing.refresh(draft, ui.dragged_id().is_some());
    if search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        listing.pick_row(0, &mut lineup);
    }
    if listing.rows.is_empty() {
        let reason = if draft.warriors().is_empty() {
            "No warriors yet."
        } else {
            "No warrior matches the search."
        };
        ui.label(widgets::muted(reason));
        return;
    }

    let selected = lineup.member(lineup.active);
    let reveal = if selected == listing.revealed {
        None
    } else {
        listing.row_of(selected)
    };
    // In the first passes the editor below has not yet found its height, nor so the list its own.
    listing.revealed = selected.filter(|_| ui.cumulative_pass_nr() > 3);
    let health_digits = listing.most_health.to_string().len().max(LEAST_DIGITS);
    let widths = [health_digits, LEAST_DIGITS, LEAST_DIGITS].map(table::width_for);
    let mut list = table::builder(ui, "roster", &widths);
    if let Some(row) = reveal {
        list = list.scroll_to_row(row, None);
    }
    let list = list.header(table::HEADING_HEIGHT, |mut row| {
        headings(&mut row, &mut listing.query.order)
    });
    list.body(|mut body| {
        let painter = body.ui_mut().painter().clone();
        body.rows(ROW, listing.rows.len(), |mut row| {
            let id = listing.rows[row.index()];
            warrior_row(&mut row, &painter, id, &mut lineup, draft);
        });
    });
}

/// A click sorts by a column, a second one reverses that, and a third goes back to file order.
fn headings(row: &mut TableRow, order: &mut Option<Order>) {
    let stats = COLUMNS.map(|(stat, title)| (Field::Stat(stat), title));
    for (field, title) in [(Field::Name, "NAME")].into_iter().chain(stats) {
        let own_order = order.filter(|order| order.field == field);
        let text = match own_order {
            None => table::heading(title),
            Some(order) => {
                let runs_down = order.is_reversed == (field == Field::Name);
                let arrow = if runs_down { "↓" } else { "↑" };
                table::heading(format!("{arrow}{title}")).color(theme::GOLD)
            }
        };
        let cell = if field == Field::Name {
            table::name_cell(row, text)
        } else {
            table::number_cell(row, text)
        };
        let label = format!("Sort by {}", field.name());
        widgets::name_button(&cell, &label);
        if cell.on_hover_text(label).clicked() {
            *order = match own_order {
                Some(order) if order.is_reversed => None,
                _ => Some(Order {
                    field,
                    is_reversed: own_order.is_some(),
                }),
            };
        }
    }
}

fn warrior_row(
    row: &mut TableRow,
    painter: &egui::Painter,
    id: WarriorId,
    lineup: &mut Lineup,
    draft: &Draft,
) {
    let Some(warrior) = draft.get(id) else {
        return;
    };
    let saved = draft.saved(id);
    let stands_on = Side::BOTH.map(|side| lineup.member(side) == Some(id));
    row.set_selected(stands_on.contains(&true));
    let name_color = if saved == Some(warrior) {
        theme::TEXT
    } else {
        theme::GOLD
    };
    table::name_cell(
        row,
        RichText::new(warrior.name.as_str())
            .size(13.0)
            .color(name_color),
    );
    for (stat, _) in COLUMNS {
        let value = warrior.stats.get(stat);
        let is_saved = saved.is_some_and(|saved| saved.stats.get(stat) == value);
        let color = if is_saved { theme::MUTED } else { theme::GOLD };
        table::number_cell(
            row,
            RichText::new(value.to_string()).size(12.5).color(color),
        );
    }
    let response = row.response();
    widgets::name_button(&response, warrior.name.as_str());
    // The mark stands at the end of the row that its side is on.
    let ends = [response.rect.left() + 2.0, response.rect.right() - 2.0];
    for side in Side::BOTH.into_iter().filter(|&side| stands_on[side]) {
        let mark =
            Rect::from_center_size(pos2(ends[side], response.rect.center().y), vec2(4.0, ROW));
        painter.rect_filled(mark, 0, theme::side_color(side));
    }
    if response.clicked() {
        lineup.pick(lineup.active, id);
    } else if response.secondary_clicked() {
        lineup.pick(lineup.active.other(), id);
    }
}
