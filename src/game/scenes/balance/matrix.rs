//! The matchup matrix's frame: its toolbar, its group, and clicks.

use bevy::prelude::{InMut, MessageWriter, Res, ResMut, Resource};
use bevy_egui::egui::{self, Rect, Ui, vec2};
use tiltyard_combat::{Name, Side};
use tiltyard_roster::{Draft, WarriorId};
use tiltyard_util::wording::counted;

use super::analysis::Analysis;
use super::cells::Grid;
use super::headings::GROUP_STRIP;
use super::lab::Lab;
use super::scatter::Scatter;
use super::viewport::Viewport;
use super::{edits, marks};
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::lineup::{Lineup, WatchDuel};
use crate::game::model::roster_document::RosterDocument;
use crate::game::model::scores::Scores;

const NAME_GUTTER: f32 = 104.0;
const HEADER: f32 = 86.0;
const MOST_GROUPS: usize = 1_000;

#[derive(Resource, Default)]
pub struct View {
    group: Option<Name>,
    /// Whether to show all groups at once. `None` means yes if any goal compares groups.
    wants_everyone: Option<bool>,
    viewport: Viewport,
    scatter: Scatter,
    /// The selected warrior as last seen, so that a new selection is brought into view.
    followed: Option<WarriorId>,
}

/// Shows how far a slow ranking has come, and lets the user stop it.
pub fn ranking_progress(
    InMut(ui): InMut<Ui>,
    lab: Res<Lab>,
    mut scores: ResMut<Scores>,
    roster_document: Res<RosterDocument>,
) {
    let Some(fraction) = scores.fraction() else {
        if lab.is_behind()
            && widgets::button(
                ui,
                "Rank the roster",
                "The scores are not those of the roster as it is",
            )
            .clicked()
        {
            scores.resume();
        }
        return;
    };
    if widgets::progress_row(
        ui,
        fraction,
        "Stop fighting every pair, until the next edit",
    ) {
        scores.stop(&roster_document.draft);
    }
}

/// A click on a cell, with the warriors of its row and its column.
enum Click {
    Watch([WarriorId; 2]),
    ToggleCounter([WarriorId; 2]),
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    lab: Res<Lab>,
    mut view: ResMut<View>,
    mut roster_document: ResMut<RosterDocument>,
    mut lineup: ResMut<Lineup>,
    mut duels: MessageWriter<WatchDuel>,
    mut notices: ResMut<Notices>,
) {
    let centre = egui::CentralPanel::default().frame(widgets::panel_frame().fill(theme::WELL));
    match centre
        .show(ui, |ui| {
            matrix(ui, &lab, &mut view, &roster_document, &mut lineup)
        })
        .inner
    {
        Some(Click::Watch(pair)) => {
            for side in Side::BOTH {
                lineup.pick(side, pair[side]);
            }
            lineup.active = Side::First;
            duels.write(WatchDuel);
        }
        Some(Click::ToggleCounter(_)) if lab.suggestion.is_some() => {
            notices.tell("Apply or discard the suggestion before changing a goal.")
        }
        Some(Click::ToggleCounter(pair)) => {
            toggle_counter(&mut roster_document.draft, pair, &mut notices)
        }
        None => {}
    }
}

fn toggle_counter(draft: &mut Draft, pair: [WarriorId; 2], notices: &mut Notices) {
    let [Some(winner), Some(loser)] = pair.map(|id| draft.place(id)) else {
        return;
    };
    let [first, second] = [winner, loser].map(|place| draft.warriors()[place].clone());
    let what_happened = if first.beats.contains(&second.name) {
        edits::remove_counter(draft, winner, &second.name);
        format!("{} need no longer beat {}", first.name, second.name)
    } else {
        edits::add_counters(draft, &[[winner, loser]]);
        let reversal = if second.beats.contains(&first.name) {
            ", and not the other way round"
        } else {
            ""
        };
        format!("{} should now beat {}{reversal}", first.name, second.name)
    };
    edits::tell_done(notices, &what_happened);
}

fn matrix(
    ui: &mut Ui,
    lab: &Lab,
    view: &mut View,
    roster_document: &RosterDocument,
    lineup: &mut Lineup,
) -> Option<Click> {
    let Some(analysis) = lab
        .shown()
        .filter(|analysis| !analysis.roster.warriors.is_empty())
    else {
        let words = if lab.is_behind() {
            "Fighting every pair…"
        } else {
            "No warriors to compare."
        };
        ui.centered_and_justified(|ui| ui.label(widgets::muted(words)));
        return None;
    };
    let standings = &analysis.standings;
    let selected_id = lineup.member(lineup.active);
    let selected = selected_id
        .and_then(|id| roster_document.draft.place(id))
        .filter(|&place| analysis.roster.ids.get(place) == selected_id.as_ref());
    let newly_selected = if view.followed == selected_id {
        None
    } else {
        selected
    };
    if let Some(place) = newly_selected {
        view.followed = selected_id;
        view.group
            .clone_from(&standings.groups[standings.group_of[place]].name);
    }
    let shows_everyone = standings.groups.len() > 1
        && view
            .wants_everyone
            .unwrap_or_else(|| standings.looks_across_groups());
    let group = standings
        .groups
        .iter()
        .position(|group| group.name == view.group);
    let group = group
        .or(selected.map(|place| standings.group_of[place]))
        .unwrap_or(0);
    let group = (!shows_everyone).then_some(group);
    let [rows, columns] = analysis.axes(group);
    let zoom = toolbar(ui, lab, analysis, group, view);

    if view.scatter.is_shown() {
        if let Some(warrior) = view.scatter.show(ui, analysis, group, selected) {
            lineup.select(analysis.roster.ids[warrior]);
        }
        return None;
    }

    let area = ui.available_rect_before_wrap();
    let score_width = match area.width() {
        ..420.0 => 50.0,
        ..600.0 => 100.0,
        width => (width * 0.3).min(300.0),
    };
    let room = Rect::from_min_max(
        area.min + vec2(NAME_GUTTER, HEADER),
        area.max - vec2(score_width, 0.0),
    );
    let geometry = view
        .viewport
        .zoom(ui, room, [rows.len(), columns.len()], zoom);
    let selected_row =
        newly_selected.and_then(|place| rows.iter().position(|&member| member == place));
    if let Some(row) = selected_row {
        view.viewport.reveal(row, geometry);
    }
    let cells = view.viewport.scroll(ui, geometry);
    cells
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Matchup matrix"));

    let grid = Grid {
        analysis,
        rows,
        columns,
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
    let mut left = area.left();
    if shows_everyone {
        grid.paint_group_names(ui, left);
        left += GROUP_STRIP;
    }
    if let Some(warrior) = grid.paint_rows(ui, left, score_width) {
        lineup.select(analysis.roster.ids[warrior]);
    }
    let pair = grid
        .hovered
        .map(|[row, column]| [rows[row], columns[column]]);
    let pair = pair.filter(|[own, other]| own != other)?;
    let cells = cells.on_hover_text_at_pointer(grid.explain(pair));
    let pair = pair.map(|place| analysis.roster.ids[place]);
    if cells.secondary_clicked() {
        return Some(Click::ToggleCounter(pair));
    }
    cells.clicked().then_some(Click::Watch(pair))
}

/// Draws the toolbar. Returns the factor to zoom by.
fn toolbar(
    ui: &mut Ui,
    lab: &Lab,
    analysis: &Analysis,
    shown: Option<usize>,
    view: &mut View,
) -> f32 {
    let groups = &analysis.standings.groups;
    let label = |group: Option<usize>| {
        let title = group.map_or("Everyone", |group| groups[group].title());
        if analysis.standings.has_heroes() {
            return title.to_owned();
        }
        format!(
            "{title} · {}",
            counted(analysis.ranking(group).len() as u64, "warrior")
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
                    let everyone = (groups.len() > 1).then_some(None);
                    for group in everyone
                        .into_iter()
                        .chain((0..groups.len()).take(MOST_GROUPS).map(Some))
                    {
                        if ui.selectable_label(group == shown, label(group)).clicked() {
                            view.wants_everyone = Some(group.is_none());
                            view.group = group.and_then(|group| groups[group].name.clone());
                            view.viewport.cell_width = None;
                        }
                    }
                })
        });
        widgets::name_control(ui, &picker.inner.response, "Group shown");
        picker
            .inner
            .response
            .on_hover_text("Warriors are scored within their group");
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
    let note = match (&lab.suggestion, lab.is_behind()) {
        (Some(_), _) => widgets::strong("Preview of the suggested changes. Nothing is applied yet.", 12.0, theme::GOLD),
        (_, true) => widgets::strong("Fighting every pair again…", 12.0, theme::GOLD),
        _ if view.scatter.is_shown() => return zoom,
        _ if analysis.standings.has_chance => widgets::muted("Row against column: the chance to win in percent, and the usual seconds.").size(12.0),
_ => widgets::muted(
            "Row against column: Win, Loss, Double knockout or Time-out, and seconds. Brighter is a wider margin.",
        )
        .size(12.0),
    };
    ui.label(note);
    if !view.scatter.is_shown() {
        marks::legend(ui, &analysis.standings);
    }
    zoom
}
