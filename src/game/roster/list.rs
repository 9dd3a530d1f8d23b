//! The searchable, sortable list of warriors. Only the rows in view are drawn.

use bevy::prelude::{InMut, Res, ResMut, Resource};
use bevy_egui::egui::{self, Align2, Rect, Sense, Ui, pos2, vec2};

use super::{Lineup, Workshop};
use crate::combat::{Side, Stat};
use crate::files::Field;
use crate::files::roster::{Draft, WarriorId};
use crate::game::ui::{keys, theme, widgets};

const ROW: f32 = 26.0;
const HEADING: f32 = 16.0;
/// Each stat's heading, and its right edge from the row's.
const COLUMNS: [(Stat, &str, f32); 3] = [
    (Stat::Health, "HP", 80.0),
    (Stat::Defense, "DEF", 44.0),
    (Stat::Offense, "OFF", 8.0),
];

#[derive(Clone, Default, PartialEq)]
struct Query {
    search: String,
    /// The column, and whether its usual direction is reversed. `None` is file order.
    order: Option<(Field, bool)>,
}

#[derive(Resource, Default)]
pub struct Listing {
    query: Query,
    rows: Vec<WarriorId>,
    made_from: Option<(Query, u64)>,
    /// The warrior that the list last scrolled to.
    revealed: Option<WarriorId>,
}

impl Listing {
    fn refresh(&mut self, draft: &Draft, is_dragging: bool) {
        // Rows keep their places while a slider moves, which also spares a huge roster the sort.
        let is_current = |(query, revision): &(Query, u64)| {
            *query == self.query && (*revision == draft.revision() || is_dragging)
        };
        if self.made_from.as_ref().is_some_and(is_current) {
            return;
        }
        let (warriors, search) = (draft.warriors(), self.query.search.trim().to_lowercase());
        let is_found = |&place: &usize| {
            let mut texts = std::iter::once(&warriors[place].name).chain(&warriors[place].group);
            search.is_empty() || texts.any(|text| text.as_str().to_lowercase().contains(&search))
        };
        let mut places: Vec<usize> = (0..warriors.len()).filter(is_found).collect();
        match self.query.order {
            Some((Field::Stat(stat), _)) => places
                .sort_by_cached_key(|&place| std::cmp::Reverse(warriors[place].stats.get(stat))),
            Some(_) => {
                places.sort_by_cached_key(|&place| warriors[place].name.as_str().to_lowercase())
            }
            None => {}
        }
        if matches!(self.query.order, Some((_, true))) {
            places.reverse();
        }
        self.rows = places.into_iter().map(|place| draft.ids()[place]).collect();
        self.made_from = Some((self.query.clone(), draft.revision()));
    }
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut listing: ResMut<Listing>,
    mut lineup: ResMut<Lineup>,
    workshop: Res<Workshop>,
) {
    let draft = &workshop.draft;
    sides(ui, &mut lineup, draft);
    let wants_search = keys::SEARCH.pressed(ui);
    let search = ui
        .add(widgets::text_field(&mut listing.query.search).hint_text("Search names and groups"))
        .on_hover_text(keys::SEARCH.tip(ui));
    if wants_search {
        search.request_focus();
    }
    let scrolls = listing.rows.len() as f32 * ROW
        > ui.available_height() - HEADING - ui.spacing().item_spacing.y;
    headings(
        ui,
        &mut listing.query.order,
        if scrolls {
            ui.spacing().scroll.allocated_width()
        } else {
            0.0
        },
    );
    listing.refresh(draft, ui.dragged_id().is_some());

    let row_of = |id: Option<WarriorId>| listing.rows.iter().position(|&row| Some(row) == id);
    let step = isize::from(keys::NEXT.pressed(ui)) - isize::from(keys::PREVIOUS.pressed(ui));
    let entered = search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if step != 0 || entered {
        let row = row_of(lineup.member(lineup.active))
            .filter(|_| !entered)
            .map_or(0, |row| row.saturating_add_signed(step));
        let side = lineup.active;
        listing
            .rows
            .get(row)
            .into_iter()
            .for_each(|&id| lineup.pick(side, id));
    }
    let selected = lineup.member(lineup.active);
    let reveal = if selected == listing.revealed {
        None
    } else {
        row_of(selected)
    };
    // In the first passes the editor below has not yet found its height, nor so the list its own.
    listing.revealed = selected.filter(|_| ui.cumulative_pass_nr() > 3);

    if listing.rows.is_empty() {
        ui.label(widgets::muted(if draft.warriors().is_empty() {
            "No warriors yet."
        } else {
            "No warrior matches the search."
        }));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .animated(false)
        .min_scrolled_height(0.0)
        .show_rows(ui, ROW, listing.rows.len(), |ui, rows| {
            if let Some(row) = reveal {
                let top = ui.cursor().top() + (row as f32 - rows.start as f32) * ROW;
                ui.scroll_to_rect(
                    Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW),
                    None,
                );
            }
            listing.rows[rows]
                .iter()
                .for_each(|&id| row(ui, id, &mut lineup, draft));
        });
}

fn sides(ui: &mut Ui, lineup: &mut Lineup, draft: &Draft) {
    if keys::OTHER_SIDE.pressed(ui) {
        lineup.active = lineup.active.other();
    }
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 44.0) / 2.0;
        for side in Side::BOTH {
            let (word, color) = (["Left", "Right"][side.index()], theme::side_color(side));
            let (rect, response) = ui.allocate_exact_size(vec2(width, 38.0), Sense::click());
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("{word} side"))
            });
            let is_active = lineup.active == side;
            let outline = egui::Stroke::new(if is_active { 1.5 } else { 0.0 }, color);
            ui.painter().rect(
                rect,
                theme::RADIUS,
                if is_active || response.hovered() {
                    theme::RAISED
                } else {
                    theme::WELL
                },
                outline,
                egui::StrokeKind::Inside,
            );
            let heading = if is_active {
                format!("{word} · picking")
            } else {
                word.to_owned()
            };
            ui.painter().text(
                rect.min + vec2(8.0, 4.0),
                Align2::LEFT_TOP,
                heading,
                theme::regular(10.5),
                theme::MUTED,
            );
            let name = lineup
                .warrior(side, draft)
                .map_or("Nobody", |warrior| warrior.name.as_str());
            widgets::paint_galley(
                ui.painter(),
                rect.min + vec2(8.0, 18.0),
                Align2::LEFT_TOP,
                widgets::elided(ui.painter(), name, theme::bold(12.5), color, width - 12.0),
            );
            let tip = format!(
                "Pick and edit this side ({}). A right-click in the list picks for the other.",
                keys::OTHER_SIDE.keys(ui)
            );
            if response.on_hover_text(tip).clicked() {
                lineup.active = side;
            }
            ui.spacing_mut().button_padding.x = 2.0;
            if side == Side::First && widgets::action(ui, "↔", &keys::SWAP, false, 32.0) {
                lineup.swap();
            }
        }
    });
}

fn headings(ui: &mut Ui, order: &mut Option<(Field, bool)>, scroll_bar: f32) {
    let (rect, _) = ui.allocate_exact_size(
        vec2(ui.available_width() - scroll_bar, HEADING),
        Sense::hover(),
    );
    let stats = COLUMNS.map(|(stat, title, edge)| {
        (
            Field::Stat(stat),
            title,
            Rect::from_x_y_ranges(
                rect.right() - edge - 34.0..=rect.right() - edge,
                rect.y_range(),
            ),
        )
    });
    for (field, title, cell) in [(
        Field::Name,
        "NAME",
        rect.with_min_x(rect.left() + 12.0)
            .with_max_x(rect.left() + 100.0),
    )]
    .into_iter()
    .chain(stats)
    {
        let label = format!("Sort by {}", field.name());
        let response = ui
            .interact(cell, ui.id().with(field), Sense::click())
            .on_hover_text(&label);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &label));
        let reversed = order
            .filter(|(sorted, _)| *sorted == field)
            .map(|(_, reversed)| reversed);
        let arrow = reversed.map_or("", |reversed| {
            if reversed == (field == Field::Name) {
                "↓"
            } else {
                "↑"
            }
        });
        let color = if reversed.is_some() || response.hovered() {
            theme::GOLD
        } else {
            theme::MUTED
        };
        let anchor = if field == Field::Name {
            Align2::LEFT_CENTER
        } else {
            Align2::RIGHT_CENTER
        };
        ui.painter().text(
            anchor.pos_in_rect(&cell),
            anchor,
            format!("{arrow}{title}"),
            theme::regular(10.5),
            color,
        );
        if response.clicked() {
            *order = (reversed != Some(true)).then_some((field, reversed.is_some()));
        }
    }
}

fn row(ui: &mut Ui, id: WarriorId, lineup: &mut Lineup, draft: &Draft) {
    let Some(warrior) = draft.get(id) else { return };
    let sides = Side::BOTH.map(|side| lineup.member(side) == Some(id));
    let response = widgets::list_row(ui, warrior.name.as_str(), ROW, sides.contains(&true));
    let (rect, painter, saved) = (response.rect, ui.painter(), draft.saved(id));
    // The mark stands at the end of the row that its side is on.
    for (side, x) in Side::BOTH
        .into_iter()
        .zip([rect.left() + 2.0, rect.right() - 2.0])
        .filter(|(side, _)| sides[side.index()])
    {
        painter.rect_filled(
            Rect::from_center_size(pos2(x, rect.center().y), vec2(4.0, ROW - 2.0)),
            2,
            theme::side_color(side),
        );
    }
    let mut left_of_stats = rect.right();
    for (stat, _, edge) in COLUMNS {
        let is_edited = saved.is_none_or(|saved| saved.stats.get(stat) != warrior.stats.get(stat));
        let color = if is_edited { theme::GOLD } else { theme::MUTED };
        let text = painter.text(
            rect.right_center() - vec2(edge, 0.0),
            Align2::RIGHT_CENTER,
            warrior.stats.get(stat),
            theme::regular(12.5),
            color,
        );
        left_of_stats = left_of_stats.min(text.left());
    }
    let name = widgets::elided(
        painter,
        warrior.name.as_str(),
        theme::regular(13.0),
        theme::TEXT,
        left_of_stats - rect.left() - 24.0,
    );
    let is_cut = name.elided;
    let name = widgets::paint_galley(
        painter,
        rect.left_center() + vec2(12.0, 0.0),
        Align2::LEFT_CENTER,
        name,
    );
    if saved != Some(warrior) {
        painter.circle_filled(name.right_center() + vec2(6.0, 0.0), 2.5, theme::GOLD);
    }
    let response = if is_cut {
        response.on_hover_text(warrior.name.as_str())
    } else {
        response
    };
    if response.clicked() {
        lineup.pick(lineup.active, id);
    } else if response.secondary_clicked() {
        lineup.pick(lineup.active.other(), id);
    }
}
