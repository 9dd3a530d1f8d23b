//! The searchable, sortable list of warriors. Only the rows in view are drawn.

mod columns;
mod rows;

use std::collections::HashMap;

use bevy::prelude::{App, InMut, Res, ResMut, Resource};
use bevy_egui::egui::{self, Key, Ui};
use tiltyard_combat::{Score, Warrior};
use tiltyard_roster::WarriorId;

use self::columns::{Column, Facts};
use super::TOPIC;
use crate::game::kit::commands::{AddCommands, Command, Scope};
use crate::game::kit::screen::LeftRoom;
use crate::game::kit::settings::Settings;
use crate::game::kit::ui::{focus, table, widgets};
use crate::game::model::active_rules::ActiveRules;
use crate::game::model::lineup::Lineup;
use crate::game::model::roster_document::RosterDocument;
use crate::game::model::scores::Scores;

const PREVIOUS: Command = Command::new("Previous", Key::ArrowUp, "The warrior before").under(TOPIC);
const NEXT: Command = Command::new("Next", Key::ArrowDown, "The warrior after").under(TOPIC);
const SEARCH: Command = Command::new("Search", Key::Slash, "Search the roster").under(TOPIC);

const CLEAR_SEARCH: Command = Command::new("Clear", Key::Escape, "Clear the search").under(TOPIC);

/// The preferred width of the name column.
const NAME_WIDTH: f32 = 96.0;
const LEAST_NAME_WIDTH: f32 = 80.0;
/// The least width of the panel, which the editor under the list needs.
const LEAST_WIDTH: f32 = 320.0;
/// The width taken by the panel's margins and the scroll bar.
const EDGES: f32 = 34.0;
/// How many of the game's custom number fields get a column by default.
const NUMBERS_SHOWN: usize = 2;

#[derive(Clone, PartialEq)]
struct Order {
    column: Column,
    is_reversed: bool,
}

#[derive(Clone, Default, PartialEq)]
struct ListQuery {
    search: String,
    /// `None` is file order.
    order: Option<Order>,
}

/// All that the rows and their order depend on, besides the query.
#[derive(PartialEq)]
struct Inputs {
    revision: u64,
    ranked_revision: Option<u64>,
    /// The warrior on the other side. It is set only while the list is sorted by the result against it.
    opponent: Option<Warrior>,
}

#[derive(Resource, Default)]
pub struct Listing {
    query: ListQuery,
    rows: Vec<WarriorId>,
    made_from: Option<(ListQuery, Inputs)>,
    /// The warrior that the list last scrolled to.
    revealed: Option<WarriorId>,
    wants_search: bool,
    /// Every column that the roster offers, with its width.
    columns: Vec<(Column, f32)>,
    /// The columns that the user has explicitly shown or hidden.
    chosen: HashMap<Column, bool>,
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

    fn refresh(&mut self, facts: &Facts, is_dragging: bool) {
        let draft = facts.draft;
        let is_by_result = self
            .query
            .order
            .as_ref()
            .is_some_and(|order| order.column == Column::Versus);
        let inputs = Inputs {
            revision: draft.revision(),
            ranked_revision: facts
                .scores
                .latest
                .as_ref()
                .map(|ranked| ranked.roster.revision),
            opponent: if is_by_result {
                facts.opponent.cloned()
            } else {
                None
            },
        };
        // Rows keep their places while a slider moves, which also spares a huge roster the sort.
        let is_current = |(query, old): &(ListQuery, Inputs)| {
            *query == self.query && (*old == inputs || is_dragging)
        };
        if self.made_from.as_ref().is_some_and(is_current) {
            return;
        }
        let warriors = draft.warriors();
        let search = self.query.search.trim().to_lowercase();
        let is_found = |&place: &usize| warriors[place].is_found_by(&search);
        let mut places: Vec<usize> = (0..warriors.len()).filter(is_found).collect();
        if let Some(order) = &self.query.order {
            order.column.sort(&mut places, facts);
            if order.is_reversed {
                places.reverse();
            }
        }
        self.columns = Column::all(warriors);
        self.rows = places.into_iter().map(|place| draft.ids()[place]).collect();
        self.made_from = Some((self.query.clone(), inputs));
    }

    fn ticked_columns(&self, shows_more: bool) -> Vec<(Column, f32)> {
        let mut numbers = 0;
        let mut ticked = Vec::new();
        for (column, width) in &self.columns {
            let is_number = matches!(column, Column::Number(_));
            numbers += usize::from(is_number);
            let is_usual = !is_number || (shows_more && numbers <= NUMBERS_SHOWN);
            if self.chosen.get(column).copied().unwrap_or(is_usual) {
                ticked.push((column.clone(), *width));
            }
        }
        ticked
    }

    /// Drops columns until they fit in `room`: the group first, then custom numbers, and those the user ticked last.
    fn fitting(&self, mut columns: Vec<(Column, f32)>, room: f32) -> Vec<(Column, f32)> {
        let claim = |column: &Column| {
            let worth = match column {
                Column::Group => 0,
                Column::Number(_) => 1,
                Column::Versus => 2,
                Column::Name | Column::Stat(_) | Column::Score => 3,
            };
            (self.chosen.contains_key(column), worth)
        };
        while total_width(&columns) > room
            && let Some(least) = (0..columns.len())
                .rev()
                .min_by_key(|&place| claim(&columns[place].0))
        {
            columns.remove(least);
        }
        columns
    }

    fn column_menu(&mut self, ui: &mut Ui, shown: &[(Column, f32)]) {
        let button = widgets::button(ui, "Columns", "Choose what the list shows");
        let menu = egui::Popup::menu(&button)
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        menu.show(|ui| {
            egui::ScrollArea::vertical()
                .max_height(400.0)
                .show(ui, |ui| {
                    for (column, _) in &self.columns {
                        let mut is_shown = shown.iter().any(|(other, _)| other == column);
                        if widgets::checkbox(ui, &mut is_shown, format!("Show {}", column.name()))
                            .changed()
                        {
                            self.chosen.insert(column.clone(), is_shown);
                        }
                    }
                });
        });
    }

    fn search_field(&mut self, ui: &mut Ui) -> egui::Response {
        let field =
            widgets::text_field(&mut self.query.search).hint_text("Search names and groups");
        let field = ui.add(field).on_hover_text(SEARCH.tip());
        // Focus the field after drawing it, so that the shortcut's character is not typed into it.
        if std::mem::take(&mut self.wants_search) {
            focus::select_all(ui, field.id);
        }
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.clear_search();
        }
        field
    }
}

fn total_width(columns: &[(Column, f32)]) -> f32 {
    columns.iter().map(|(_, width)| width).sum()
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
    roster_document: Res<RosterDocument>,
    (scores, active): (Res<Scores>, Res<ActiveRules>),
    settings: Res<Settings>,
    mut room: LeftRoom,
) {
    let draft = &roster_document.draft;
    let opponent = lineup.warrior(lineup.active.other(), draft).cloned();
    let facts = Facts {
        draft,
        scores: &scores,
        active: &active,
        opponent: opponent.as_ref(),
        marks_bands: settings.shows_more,
    };
    let is_dragging = ui.dragged_id().is_some();
    listing.refresh(&facts, is_dragging);
    let mut ticked = listing.ticked_columns(settings.shows_more);
    room.ask_for((EDGES + NAME_WIDTH + total_width(&ticked)).max(LEAST_WIDTH));
    ticked.retain(|(column, _)| *column != Column::Versus || !settings.hides_results);
    let shown = listing.fitting(ticked, ui.available_width() - LEAST_NAME_WIDTH);
    let search = ui.horizontal(|ui| {
        widgets::right_aligned(ui, |ui| {
            if settings.shows_more {
                listing.column_menu(ui, &shown);
            }
            listing.search_field(ui)
        })
    });
    let search = search.inner;
    listing.refresh(&facts, is_dragging);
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

    let is_grouped = draft
        .warriors()
        .first()
        .is_some_and(|first| first.group.is_some());
    if is_grouped && !settings.shows_more && draft.goals().score == Score::Wins {
        ui.label(widgets::muted("WINS is the share of duels won in its own group.").size(11.0));
    }

    let selected = lineup.member(lineup.active);
    let reveal = if selected == listing.revealed {
        None
    } else {
        listing.row_of(selected)
    };
    // The list's height is not settled in the first passes, so keep scrolling to the selection.
    listing.revealed = if ui.cumulative_pass_nr() > 3 {
        selected
    } else {
        None
    };
    let (columns, column_widths): (Vec<Column>, Vec<f32>) = shown.into_iter().unzip();
    let columns = [vec![Column::Name], columns].concat();
    let mut list = table::builder(ui, "roster", &column_widths);
    if let Some(row) = reveal {
        list = list.scroll_to_row(row, None);
    }
    let list = list.header(table::HEADING_HEIGHT, |mut row| {
        rows::headings(&mut row, &columns, &facts, &mut listing.query.order)
    });
    list.body(|mut body| {
        let painter = body.ui_mut().painter().clone();
        body.rows(rows::HEIGHT, listing.rows.len(), |mut row| {
            let id = listing.rows[row.index()];
            rows::warrior(&mut row, &painter, id, &columns, &facts, &mut lineup);
        });
    });
}
