//! The matchup matrix's frame: its toolbar, its group, and clicks.

use bevy::prelude::{InMut, MessageWriter, Res, ResMut, Resource};
use bevy_egui::egui::{self, Rect, Ui, vec2};

use super::analysis::Analysis;
use super::cells::Grid;
use super::lab::Lab;
use super::scatter::Scatter;
use super::viewport::Viewport;
use crate::combat::{Name, Side};
use crate::files::roster::WarriorId;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::lineup::{Lineup, WatchDuel};
use crate::game::model::workshop::Workshop;
use crate::wording::counted;

const NAME_GUTTER: f32 = 104.0;
const HEADER: f32 = 76.0;

#[derive(Resource, Default)]
pub struct View {
    group: Option<Name>,
    viewport: Viewport,
    scatter: Scatter,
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
            ui.label(widgets::muted(if lab.is_behind() {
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
    let zoom = toolbar(ui, lab, analysis, group, view);

    if view.scatter.is_shown() {
        if let Some(warrior) = view.scatter.show(ui, analysis, group, selected) {
            lineup.select(analysis.roster.ids[warrior]);
        }
        return None;
    }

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
    let geometry = view.viewport.zoom(ui, room, ranking.len(), zoom);
    let selected_row =
        newly_selected.and_then(|place| ranking.iter().position(|&member| member == place));
    if let Some(row) = selected_row {
        view.viewport.reveal(row, geometry);
    }
    let cells = view.viewport.scroll(ui, geometry);
    cells
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Matchup matrix"));

    let grid = Grid {
        analysis,
        ranking,
        viewport: geometry.rect,
        offset: view.viewport.offset,
        cell: geometry.cell,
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
    let picker_width = ((ui.available_width() - 150.0) / 2.0).min(196.0);
    let mut zoom = 1.0;
    ui.horizontal(|ui| {
        let picker = ui.allocate_ui(vec2(picker_width, 28.0), |ui| {
            egui::ComboBox::from_id_salt("groups")
                .width(picker_width)
                .truncate()
                .selected_text(label(shown))
                .show_ui(ui, |ui| {
                    for group in (0..groups.len()).take(500) {
                        if ui.selectable_label(group == shown, label(group)).clicked() {
                            view.group = groups[group].name.clone();
                            view.viewport.cell_width = None;
                        }
                    }
                })
        });
        picker
            .inner
            .response
            .on_hover_text("Warriors are compared within their group");
        view.scatter
            .picker(ui, &analysis.roster.warriors, picker_width);
        if view.scatter.is_shown() {
            return;
        }
        widgets::right_aligned(ui, |ui| {
            if widgets::toggle(
                ui,
                "All",
                view.viewport.cell_width.is_none(),
                "Fit the whole group",
            )
            .clicked()
            {
                view.viewport.cell_width = None;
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
    let note = match (&lab.preview, lab.is_behind()) {
        (Some(_), _) => widgets::strong("Preview of the suggested changes. Nothing is applied yet.", 12.0, theme::GOLD),
        (_, true) => widgets::strong("Fighting every pair again…", 12.0, theme::GOLD),
        _ if view.scatter.is_shown() => return zoom,
        _ => widgets::muted(
            "Row against column: Win, Loss, Double knockout or Time-out, and seconds. Brighter is a wider margin.",
        )
        .size(12.0),
    };
    ui.label(note);
    zoom
}
