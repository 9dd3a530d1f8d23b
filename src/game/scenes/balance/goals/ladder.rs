//! The ladder's controls: none, a formula, or groups in order.

use bevy::prelude::Resource;
use bevy_egui::egui::{self, Ui};
use tiltyard_balance::likely_ladder;
use tiltyard_combat::{FormulaKind, Ladder, Name, RuleError, Warrior};

use crate::game::kit::ui::widgets;
use crate::game::model::rules::formula_box::FormulaBox;

/// The most groups that this panel lists. Longer ladders are edited in the project file.
const MOST_RUNGS: usize = 40;
/// How many warriors are scanned for groups to offer.
const SAMPLED: usize = 2_000;

#[derive(Resource)]
pub struct LadderEntry {
    formula: FormulaBox,
    /// Whether a formula is wanted, though none has been typed yet.
    is_awaited: bool,
}

impl Default for LadderEntry {
    fn default() -> Self {
        Self {
            formula: FormulaBox::new(FormulaKind::Ladder),
            is_awaited: false,
        }
    }
}

impl LadderEntry {
    /// Draws the ladder's controls. `standing` is any existing error in the roster's formulas.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        ladder: &mut Option<Ladder>,
        warriors: &[Warrior],
        standing: Option<&RuleError>,
    ) {
        self.is_awaited &= ladder.is_none();
        let sample = &warriors[..warriors.len().min(SAMPLED)];
        ui.horizontal(|ui| self.kinds(ui, ladder, warriors, sample));
        match ladder {
            Some(Ladder::Groups(groups)) => {
                order_groups(ui, groups, sample);
                ladder.take_if(|ladder| *ladder == Ladder::Groups(Vec::new()));
            }
            None if !self.is_awaited => {}
            _ => self.edit_formula(ui, ladder, warriors, standing),
        }
    }

    fn kinds(
        &mut self,
        ui: &mut Ui,
        ladder: &mut Option<Ladder>,
        warriors: &[Warrior],
        sample: &[Warrior],
    ) {
        let width = widgets::share_of_row(ui, 3);
        ui.spacing_mut().button_padding.x = 2.0;
        let is_formula = self.is_awaited || matches!(ladder, Some(Ladder::Formula(_)));
        let is_groups = matches!(ladder, Some(Ladder::Groups(_)));
        if widgets::sized_toggle(
            ui,
            "No ladder",
            !is_formula && !is_groups,
            "Only scores within groups count",
            width,
        )
        .clicked()
        {
            *ladder = None;
            self.is_awaited = false;
        }
        let tip = "Each defeats all for which a number such as level is lower. Those with no group are grouped by it";
        if widgets::sized_toggle(ui, "By number", is_formula, tip, width).clicked() && !is_formula {
            let likely = likely_ladder(warriors).map(|(_, ladder)| ladder);
            *ladder = likely.filter(|ladder| matches!(ladder, Ladder::Formula(_)));
            self.is_awaited = ladder.is_none();
            if self.is_awaited {
                self.formula = FormulaBox::new(FormulaKind::Ladder);
                ui.memory_mut(|memory| memory.request_focus(self.formula.id()));
            }
        }
        let has_groups = sample.iter().any(|warrior| warrior.group.is_some());
        let by_groups = |ui: &mut Ui| {
            widgets::sized_toggle(
                ui,
                "By groups",
                is_groups,
                "Each defeats all of the groups below its own",
                width,
            )
        };
        if widgets::enabled(ui, has_groups || is_groups, by_groups).clicked() && !is_groups {
            *ladder = Some(Ladder::Groups(tiltyard_balance::weakest_first(
                warriors,
                |warrior| warrior.group.clone(),
            )));
            self.is_awaited = false;
        }
    }

    /// Draws the formula box. The formula is applied as soon as it gives every warrior a rung.
    fn edit_formula(
        &mut self,
        ui: &mut Ui,
        ladder: &mut Option<Ladder>,
        warriors: &[Warrior],
        standing: Option<&RuleError>,
    ) {
        let text_of =
            |ladder: &Option<Ladder>| ladder.as_ref().map(Ladder::to_string).unwrap_or_default();
        let typed = &mut self.formula;
        typed.follow(&text_of(ladder));
        let response = typed.show(ui, "Formula for the ladder", standing);
        if typed.text.is_empty() {
            ui.label(widgets::muted("A field or a formula, such as level").size(12.0));
        }
        if !response.has_focus() && typed.error.is_none() {
            typed.before_typing = None;
        }
        if !response.changed() {
            return;
        }
        let before = typed
            .before_typing
            .get_or_insert_with(|| typed.known.clone());
        let tried = Ladder::by_formula(typed.text.trim_end())
            .and_then(|ladder| ladder.rungs(warriors).map(|_| ladder));
        // On an error, revert to the formula from before typing. The last valid fragment could otherwise get saved.
        *ladder = tried.clone().or_else(|_| Ladder::by_formula(before)).ok();
        typed.known = text_of(ladder);
        typed.error = tried.err();
        self.is_awaited = ladder.is_none();
    }
}

/// Draws the controls for ordering groups, with the strongest first as in the matrix.
fn order_groups(ui: &mut Ui, groups: &mut Vec<Name>, warriors: &[Warrior]) {
    let mut others: Vec<Name> = Vec::new();
    for group in warriors.iter().filter_map(|warrior| warrior.group.as_ref()) {
        if others.len() < MOST_RUNGS && !groups.contains(group) && !others.contains(group) {
            others.push(group.clone());
        }
    }
    let shown = groups
        .clone()
        .into_iter()
        .enumerate()
        .rev()
        .take(MOST_RUNGS);
    let rows = shown
        .map(|(rung, group)| (group, Some(rung)))
        .chain(others.into_iter().map(|group| (group, None)));
    let top = groups.len().saturating_sub(1);
    for (group, rung) in rows {
        let row = |ui: &mut Ui| {
            if let Some(rung) = rung.filter(|&rung| rung < top) {
                let up = ui
                    .add(egui::Button::new("↑").small())
                    .on_hover_text("Move it a rung up");
                widgets::name_control(ui, &up, &format!("Move {group} up"));
                if up.clicked() {
                    groups.swap(rung, rung + 1);
                }
            }
            let tick = ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                widgets::checkbox(ui, &mut rung.is_some(), group.as_str())
            });
            match (
                tick.inner
                    .on_hover_text("Whether it is on the ladder")
                    .changed(),
                rung,
            ) {
                (true, Some(_)) => groups.retain(|other| *other != group),
                (true, None) => groups.insert(0, group.clone()),
                (false, _) => {}
            }
        };
        ui.horizontal(|ui| widgets::right_aligned(ui, row));
    }
}
