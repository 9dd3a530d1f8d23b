//! The Rebalance tab: starts a search, and shows what it proposes.

use bevy::prelude::{InMut, Res, ResMut};
use bevy_egui::egui::{self, Align2, RichText, Ui};
use tiltyard_balance::Proposal;
use tiltyard_combat::{Stat, Steps};
use tiltyard_roster::Draft;
use tiltyard_util::wording::percent;

use super::lab::{GroupChoice, Lab};
use super::side_panel::{FIELD_WIDTH, Tab, setting};
use super::suggestion::Suggestion;
use super::{edits, side_panel};
use crate::game::kit::more;
use crate::game::kit::notices::Notices;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::roster_document::RosterDocument;

const ABOUT: &str = "Suggest looks for small changes that meet the goals and break nothing that holds, \
    and previews them in the matrix. Under More, you can lock stats and ask for round numbers.";
const CHANGE_ROW: f32 = 34.0;
const MOST_GROUPS: usize = 1_000;

pub fn panel(
    InMut(ui): InMut<Ui>,
    tab: Res<Tab>,
    mut lab: ResMut<Lab>,
    mut roster_document: ResMut<RosterDocument>,
    mut notices: ResMut<Notices>,
) {
    if *tab != Tab::Rebalance {
        return;
    }
    ui.horizontal(|ui| buttons(ui, &mut lab, &mut roster_document.draft, &mut notices));
    if let Some(doubt) = lab.doubts.first() {
        ui.label(RichText::new(format!("Settle this first: {doubt}.")).color(theme::GOLD));
    }
    if let Some(refusal) = &lab.refusal {
        ui.label(RichText::new(refusal).color(theme::RED));
    }
    if let Some(search) = &lab.searching {
        ui.add(
            egui::ProgressBar::new(search.fraction())
                .fill(theme::GOLD)
                .desired_height(8.0),
        );
        ui.label(widgets::muted("Searching…"));
        // Repaint rarely, to leave the CPU to the search.
        ui.request_repaint_after_secs(0.25);
    } else if let Some(suggestion) = &mut lab.suggestion {
        let has_goals = suggestion.today.has_goals(&roster_document.draft);
        if show_suggestion(ui, suggestion, has_goals) {
            lab.refusal = None;
        }
    } else {
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                options(ui, &mut lab);
                if more::is_shown(ui) {
                    limits(ui, &mut lab);
                    steps(ui, &mut roster_document.draft);
                }
                ui.add_space(4.0);
                ui.label(widgets::muted(ABOUT).size(12.0));
            });
    }
}

fn buttons(ui: &mut Ui, lab: &mut Lab, draft: &mut Draft, notices: &mut Notices) {
    let width = widgets::share_of_row(ui, 3);
    let mut button = |label: &str, is_enabled: bool, is_lit: bool, tip: &str| {
        let button =
            |ui: &mut Ui| widgets::sized_toggle(ui, label, is_enabled && is_lit, tip, width);
        widgets::enabled(ui, is_enabled, button).clicked()
    };
    let is_searching = lab.searching.is_some();
    let is_idle = !is_searching && lab.suggestion.is_none();
    if button(
        "Suggest",
        is_idle && !lab.is_behind() && !lab.is_makeshift && lab.doubts.is_empty(),
        true,
        "Search, and preview the result",
    ) {
        lab.search();
    }
    let can_apply = lab.suggestion.as_ref().is_some_and(|suggestion| {
        suggestion.ticked.contains(&true)
            && suggestion.today.roster.says_the_same(&draft.snapshot())
    });
    if button(
        "Apply",
        can_apply,
        true,
        "Make the ticked changes, as one step to undo",
    ) && let Some(suggestion) = lab.suggestion.take()
    {
        edits::apply(draft, &suggestion.ticked_changes(), notices);
    }
    if button(
        if is_searching { "Cancel" } else { "Discard" },
        !is_idle,
        false,
        "Leave the roster as it is",
    ) {
        lab.discard();
    }
}

fn options(ui: &mut Ui, lab: &mut Lab) {
    widgets::checkbox(ui, &mut lab.options.fewest, "Touch the fewest warriors")
        .on_hover_text("Before changing as little as it can");
    group_chooser(ui, lab);
    let options = &mut lab.options;
    setting(
        ui,
        "Largest change, %",
        "Of a stat's value, or of 10 if it is under 10",
        |ui| widgets::number_field(ui, &mut options.max_change, 0..=10_000, FIELD_WIDTH),
    );
}

fn limits(ui: &mut Ui, lab: &mut Lab) {
    let options = &mut lab.options;
    setting(ui, "Seed", "Another seed gives another search", |ui| {
        widgets::number_field(ui, &mut options.seed, 0..=u32::MAX.into(), FIELD_WIDTH)
    });
    ui.label(widgets::muted("It may change"));
    ui.horizontal(|ui| {
        for stat in Stat::ALL {
            let mut is_free = !options.locked.holds(stat);
            let tick = widgets::checkbox(ui, &mut is_free, stat.title())
                .on_hover_text("Untick it to lock it for everyone");
            widgets::name_control(ui, &tick, &format!("May change {stat}"));
            options.locked.set(stat, !is_free);
        }
    });
}

fn group_chooser(ui: &mut Ui, lab: &mut Lab) {
    const EVERY_GROUP: &str = "Every group";
    let Some(analysis) = lab
        .analysis
        .clone()
        .filter(|analysis| analysis.standings.groups.len() > 1)
    else {
        return;
    };
    let groups = &analysis.standings.groups;
    let shown = lab
        .chosen_group()
        .map_or(EVERY_GROUP, |group| groups[group].title());
    setting(
        ui,
        "Groups to change",
        "The others stay as they are",
        |ui| {
            let chooser = egui::ComboBox::from_id_salt("only group")
                .width(140.0)
                .truncate()
                .selected_text(shown);
            let choices = |ui: &mut Ui| {
                ui.selectable_value(&mut lab.groups_to_change, GroupChoice::Every, EVERY_GROUP);
                for group in groups.iter().take(MOST_GROUPS) {
                    ui.selectable_value(
                        &mut lab.groups_to_change,
                        GroupChoice::Only(group.name.clone()),
                        group.title(),
                    );
                }
            };
            chooser.show_ui(ui, choices).response
        },
    );
}

/// Draws each stat's step size. Steps are part of the goals, so they are saved with the project.
fn steps(ui: &mut Ui, draft: &mut Draft) {
    let mut goals = draft.goals().clone();
    for stat in Stat::ALL {
        let mut step = goals.steps.of(stat);
        let tip = "For round numbers: a changed value is a multiple of this";
        setting(ui, &format!("{} in steps of", stat.title()), tip, |ui| {
            widgets::number_field(ui, &mut step, Steps::limits(stat).range(), FIELD_WIDTH)
        });
        goals.steps.set(stat, step);
    }
    draft.adjust_goals(goals);
}

/// Draws the suggested changes. Returns whether the user ticked or unticked any.
fn show_suggestion(ui: &mut Ui, suggestion: &mut Suggestion, has_goals: bool) -> bool {
    // Nothing above the list changes its height, or a tick would move the rows under the pointer.
    ui.label(match (suggestion.preview.passes, has_goals) {
        (true, true) => widgets::strong("Then the check passes", 13.0, theme::GREEN),
        (false, true) => widgets::strong("Then the check still fails", 13.0, theme::GOLD),
        (true, false) => widgets::strong("Then all are in their bands", 13.0, theme::GREEN),
        (false, false) => widgets::strong("Then some are still uneven", 13.0, theme::GOLD),
    });
    let before = suggestion.ticked.clone();
    if !before.is_empty() {
        change_list(ui, suggestion);
    }
    let preview = &suggestion.preview;
    let area = egui::ScrollArea::vertical()
        .id_salt("summary")
        .min_scrolled_height(theme::SHORTEST_SCROLL);
    area.auto_shrink(false).show(ui, |ui| {
        // The heading has already said whether it fails.
        for line in preview
            .summary
            .iter()
            .filter(|line| *line != Proposal::STILL_FAILS)
        {
            ui.label(widgets::muted(line).size(12.5));
        }
        if let Some(flips) = &preview.across_groups {
            side_panel::passage(ui, flips);
        }
    });
    suggestion.ticked != before
}

fn change_list(ui: &mut Ui, suggestion: &mut Suggestion) {
    let mut are_all_ticked = !suggestion.ticked.contains(&false);
    if widgets::checkbox(ui, &mut are_all_ticked, "All changes").changed() {
        suggestion.ticked.fill(are_all_ticked);
    }
    let height = (ui.available_height() * 0.6).max(CHANGE_ROW);
    widgets::card().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = egui::ScrollArea::vertical()
            .id_salt("changes")
            .max_height(height)
            .min_scrolled_height(theme::SHORTEST_SCROLL);
        area.auto_shrink([false, true]).show_rows(
            ui,
            CHANGE_ROW,
            suggestion.changes.len(),
            |ui, rows| {
                for row in rows {
                    ui.horizontal(|ui| change_row(ui, suggestion, row));
                }
            },
        );
    });
}

fn change_row(ui: &mut Ui, suggestion: &mut Suggestion, row: usize) {
    ui.set_height(CHANGE_ROW);
    let change = &suggestion.changes[row];
    let name = suggestion.today.roster.warriors[change.warrior]
        .name
        .as_str();
    let tick = widgets::checkbox(ui, &mut suggestion.ticked[row], "");
    widgets::name_control(ui, &tick, &format!("{name}: {change}"));
    let [before, after] =
        [&suggestion.today, &suggestion.preview.review.analysis].map(|analysis| {
            percent(
                analysis.standings.score(change.warrior).unwrap_or_default(),
                0,
            )
        });
    let (rect, text) = ui.allocate_exact_size(
        egui::vec2(ui.available_width(), CHANGE_ROW),
        egui::Sense::CLICK,
    );
    let color = if suggestion.ticked[row] {
        theme::TEXT
    } else {
        theme::MUTED
    };
    let lines = [
        (name, color, 2.0),
        (
            &format!("{change} ({before} → {after})"),
            theme::MUTED,
            17.0,
        ),
    ];
    for (line, color, drop) in lines {
        let galley = widgets::elided(
            ui.painter(),
            line,
            theme::regular(12.0),
            color,
            rect.width(),
        );
        widgets::paint_galley(
            ui.painter(),
            rect.min + egui::vec2(0.0, drop),
            Align2::LEFT_TOP,
            galley,
        );
    }
    suggestion.ticked[row] ^= text.clicked();
}
