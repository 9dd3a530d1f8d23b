//! The matchup matrix's frame: its toolbar, scrolling, zooming and clicks.

use bevy::prelude::{InMut, MessageWriter, Res, ResMut, Resource};
use bevy_egui::egui::{self, Rect, Sense, Ui, Vec2, vec2};

use super::cells::Grid;
use super::lab::{Analysis, Lab};
use crate::combat::{Name, Side};
use crate::files::roster::WarriorId;
use crate::game::kit::documents::problem_banner;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::lineup::{Lineup, WatchDuel};
use crate::game::model::roster::Workshop;
use crate::wording::counted;

const LARGEST_CELL: f32 = 56.0;
const TALLEST_SPARE_ROW: f32 = 42.0;
const NAME_GUTTER: f32 = 104.0;
const HEADER: f32 = 76.0;

#[derive(Resource, Default)]
pub struct View {
    group: Option<Name>,
    /// Points to a cell. `None` fits the whole group.
    cell: Option<f32>,
    offset: Vec2,
    /// The selected warrior as last seen, so that a new selection is brought into view.
    followed: Option<WarriorId>,
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    lab: Res<Lab>,
    mut view: ResMut<View>,
    workshop: Res<Workshop>,
    mut lineup: ResMut<Lineup>,
    mut duels: MessageWriter<WatchDuel>,
) {
    let centre = egui::CentralPanel::default().frame(widgets::panel_frame().fill(theme::WELL));
    centre.show(ui, |ui| {
        problem_banner(ui, ui.max_rect(), &workshop);
        if let Some(pair) = matrix(ui, &lab, &mut view, &workshop, &mut lineup) {
            for side in Side::BOTH {
                lineup.pick(side, pair[side]);
            }
            lineup.active = Side::First;
            duels.write(WatchDuel);
        }
    });
}

/// Gives the warriors of the cell that was clicked.
fn matrix(
    ui: &mut Ui,
    lab: &Lab,
    view: &mut View,
    workshop: &Workshop,
    lineup: &mut Lineup,
) -> Option<[WarriorId; 2]> {
    let Some(analysis) = lab.shown().filter(|analysis| !analysis.rankings.is_empty()) else {
        ui.centered_and_justified(|ui| {
            ui.label(widgets::muted(if lab.analysing.is_some() {
                "Fighting every pair…"
            } else {
                "No warriors to compare."
            }))
        });
        return None;
    };
    let selected_id = lineup.member(lineup.active);
    let selected = selected_id
        .and_then(|id| workshop.draft.place(id))
        .filter(|&place| analysis.roster.ids.get(place) == selected_id.as_ref());
    let newly_selected = selected.filter(|_| view.followed != selected_id);
    if let Some(place) = newly_selected {
        view.followed = selected_id;
        view.group
            .clone_from(&analysis.roster.warriors[place].group);
    }
    let group = analysis
        .standings
        .groups
        .iter()
        .position(|group| group.name == view.group)
        .unwrap_or(0);
    let ranking = &analysis.rankings[group];
    let mut zoom = toolbar(ui, lab, analysis, group, view);

    let area = ui.available_rect_before_wrap();
    let score_width = if area.width() < 600.0 {
        100.0
    } else {
        (area.width() * 0.3).min(300.0)
    };
    let room = Rect::from_min_max(
        area.min + vec2(NAME_GUTTER, HEADER),
        area.max - vec2(score_width, 0.0),
    );
    let fit = (room.size().min_elem().max(20.0) / ranking.len() as f32).min(LARGEST_CELL);
    let pointer = ui
        .pointer_hover_pos()
        .filter(|_| ui.rect_contains_pointer(room));
    zoom *= pointer.map_or(1.0, |_| ui.input(egui::InputState::zoom_delta));
    // Rows use height that narrow columns would leave empty.
    let size = |width: f32| {
        vec2(
            width,
            width.max((room.height() / ranking.len() as f32).min(TALLEST_SPARE_ROW)),
        )
    };
    let before = size(view.cell.unwrap_or(fit).max(fit));
    let cell = size((before.x * zoom).clamp(fit, LARGEST_CELL));
    let whole = cell * ranking.len() as f32;
    let viewport = Rect::from_min_size(room.min, room.size().min(whole).max(Vec2::splat(20.0)));
    if zoom != 1.0 {
        let anchor = pointer.map_or(Vec2::ZERO, |pointer| pointer - viewport.min);
        view.cell = Some(cell.x).filter(|&width| width > fit);
        view.offset = (view.offset + anchor) * (cell / before) - anchor;
    }
    if let Some(row) =
        newly_selected.and_then(|place| ranking.iter().position(|&member| member == place))
    {
        let top = row as f32 * cell.y;
        view.offset.y = view.offset.y.min(top).max(top + cell.y - viewport.height());
    }
    let scrolled = ui.scope_builder(egui::UiBuilder::new().max_rect(viewport), |ui| {
        let offset = view
            .offset
            .clamp(Vec2::ZERO, (whole - viewport.size()).max(Vec2::ZERO));
        let area = egui::ScrollArea::both()
            .scroll_offset(offset)
            .scroll_source(egui::containers::scroll_area::ScrollSource::ALL)
            .auto_shrink(false);
        ui.spacing_mut().scroll.floating_allocated_width = 0.0;
        area.min_scrolled_height(0.0)
            .min_scrolled_width(0.0)
            .show(ui, |ui| {
                ui.allocate_exact_size(whole - Vec2::splat(0.01), Sense::CLICK)
                    .1
            })
    });
    view.offset = scrolled.inner.state.offset;
    let cells = scrolled.inner.inner;
    cells
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Matchup matrix"));

    let grid = Grid {
        analysis,
        ranking,
        viewport,
        offset: view.offset,
        cell,
        selected,
        hovered: None,
    };
    let grid = Grid {
        hovered: cells.hover_pos().and_then(|pointer| grid.cell_at(pointer)),
        ..grid
    };
    grid.paint_cells(ui);
    grid.paint_header(ui, area);
    if let Some(warrior) = grid.rows(ui, area.left(), score_width) {
        lineup.select(analysis.roster.ids[warrior]);
    }
    let ranks = grid.hovered.filter(|[row, column]| row != column)?;
    let pair = ranks.map(|rank| ranking[rank]);
    let is_clicked = cells.on_hover_text_at_pointer(grid.explain(pair)).clicked();
    is_clicked.then(|| pair.map(|place| analysis.roster.ids[place]))
}

/// Gives the factor to zoom by.
fn toolbar(ui: &mut Ui, lab: &Lab, analysis: &Analysis, shown: usize, view: &mut View) -> f32 {
    let groups = &analysis.standings.groups;
    let label = |group: usize| {
        format!(
            "{} · {}",
            groups[group].title(),
            counted(groups[group].members.len() as u64, "warrior")
        )
    };
    let mut zoom = 1.0;
    ui.horizontal(|ui| {
        let picker = ui.allocate_ui(vec2(196.0, 28.0), |ui| {
            egui::ComboBox::from_id_salt("groups")
                .width(196.0)
                .truncate()
                .selected_text(label(shown))
                .show_ui(ui, |ui| {
                    for group in (0..groups.len()).take(500) {
                        if ui.selectable_label(group == shown, label(group)).clicked() {
                            view.group = groups[group].name.clone();
                            view.cell = None;
                        }
                    }
                })
        });
        picker
            .inner
            .response
            .on_hover_text("Warriors are compared within their group");
        widgets::right_aligned(ui, |ui| {
            if widgets::toggle(ui, "All", view.cell.is_none(), "Fit the whole group").clicked() {
                view.cell = None;
            }
            for (label, factor, tip) in [
                ("+", 2.0, "Zoom in (Ctrl+wheel)"),
                ("−", 0.5, "Zoom out (Ctrl+wheel)"),
            ] {
                if widgets::sized_toggle(ui, label, false, tip, 32.0).clicked() {
                    zoom = factor;
                }
            }
        });
    });
    let note = match (&lab.preview, &lab.analysing) {
        (Some(_), _) => widgets::strong("Preview of the suggested changes. Nothing is applied yet.", 12.0, theme::GOLD),
        (_, Some(_)) => widgets::strong("Fighting every pair again…", 12.0, theme::GOLD),
        _ => widgets::muted(
            "Row against column: Win, Loss, Double knockout or Time-out, and seconds. Brighter is a wider margin.",
        )
        .size(12.0),
    };
    ui.label(note);
    zoom
}
