//! The gauntlet's options: who is in the party, how the monsters come, and what the siege should achieve.

use bevy::prelude::{InMut, Res, ResMut};
use bevy_egui::egui::{self, Ui};
use tiltyard_combat::{Band, LARGEST_PARTY, LEVELS, Name, Percent, Side, Targeting};
use tiltyard_roster::Draft;
use tiltyard_roster::siege::GauntletOptions;

use super::foot::{SiegeEditor, Tab};
use super::siege_document::SiegeDocument;
use super::siege_scene::SiegeScene;
use super::warriors;
use super::warriors::Purpose;
use crate::game::kit::ui::widgets;
use crate::game::model::roster_document::RosterDocument;

const FIELD_WIDTH: f32 = 40.0;
const USUAL_GOAL: Band = Band {
    low: Percent::whole(80),
    high: Percent::whole(95),
};

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut siege_document: ResMut<SiegeDocument>,
    siege_editor: Res<SiegeEditor>,
    siege_scene: Res<SiegeScene>,
    mut roster_document: ResMut<RosterDocument>,
    mut dialog: ResMut<warriors::Dialog>,
) {
    let Some(outline) = siege_document
        .outline()
        .filter(|_| siege_editor.tab == Tab::Party)
    else {
        return;
    };
    let (mut party, mut options) = (outline.party.clone(), outline.gauntlet);
    let own_level = siege_scene
        .forecast
        .as_ref()
        .and_then(|forecast| forecast.casting.hero()?.level());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        if ui.horizontal_wrapped(|ui| heroes(ui, &mut party)).inner {
            dialog.open(Purpose::Companion);
        }
        ui.horizontal(|ui| level_and_rest(ui, &mut options, own_level));
        widgets::checkbox(ui, &mut options.together, "Each wave fights together")
            .on_hover_text("Otherwise its monsters come one at a time");
        ui.horizontal(|ui| targeting(ui, &mut roster_document.draft));
        ui.horizontal(|ui| goal(ui, &mut options.survival));
    });
    siege_document.adjust(|outline| {
        outline.party = party;
        outline.gauntlet = options;
    });
}

/// Draws the heroes, each as a button that removes it. Returns whether the user wants to add one.
fn heroes(ui: &mut Ui, party: &mut Vec<Name>) -> bool {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding = egui::vec2(6.0, 2.0);
    let mut removed = None;
    for (place, hero) in party.iter().enumerate() {
        let chip = ui.add_enabled(
            party.len() > 1,
            egui::Button::new(format!("{hero} ×")).truncate(),
        );
        widgets::name_control(ui, &chip, &format!("Remove {hero}"));
        if chip.on_hover_text("Take it out of the party").clicked() {
            removed = Some(place);
        }
    }
    if let Some(place) = removed {
        party.remove(place);
    }
    let add = ui.add_enabled(
        party.len() < LARGEST_PARTY,
        egui::Button::new("Add a hero…"),
    );
    add.on_hover_text(format!("A party has up to {LARGEST_PARTY}"))
        .clicked()
}

fn level_and_rest(ui: &mut Ui, options: &mut GauntletOptions, own_level: Option<u32>) {
    let before = options.level.or(own_level).unwrap_or(1);
    let mut level = before;
    let label = ui.label(widgets::muted("Level"));
    widgets::number_field(ui, &mut level, LEVELS.range(), FIELD_WIDTH)
        .labelled_by(label.id)
        .on_hover_text("The heroes' level in this siege");
    if level != before {
        options.level = Some(level);
    }
    ui.add_space(8.0);
    let before = options.rest.map_or(0.0, Percent::get);
    let mut rest = before;
    let label = ui.label(widgets::muted("Rest"));
    widgets::number_field(ui, &mut rest, 0.0..=100.0, FIELD_WIDTH)
        .labelled_by(label.id)
        .on_hover_text("The share of its health that a hero regains between waves");
    ui.label(widgets::muted("% between waves"));
    if rest != before {
        options.rest = Percent::new(rest.round()).filter(|&rest| rest > Percent::whole(0));
    }
}

/// Whom each side strikes is one of the rules, so it is saved with the roster's project.
fn targeting(ui: &mut Ui, roster: &mut Draft) {
    let mut rules = roster.rules().clone();
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 4.0;
    for (side, label) in Side::BOTH.into_iter().zip(["Party hits", "Monsters hit"]) {
        let label = ui.label(widgets::muted(label).size(12.0));
        let chosen = &mut rules.targeting[side];
        let menu = egui::ComboBox::from_id_salt(side as usize)
            .width(70.0)
            .selected_text(egui::RichText::new(chosen.name()).size(12.0));
        let menu = menu.show_ui(ui, |ui| {
            for targeting in Targeting::ALL {
                ui.selectable_value(chosen, targeting, targeting.name());
            }
        });
        menu.response.labelled_by(label.id).on_hover_text("The first foe that still stands, the one with the least health, or any. This holds for every siege");
    }
    roster.adjust_rules(rules);
}

fn goal(ui: &mut Ui, goal: &mut Option<Band>) {
    let mut is_set = goal.is_some();
    widgets::checkbox(ui, &mut is_set, "Goal").on_hover_text(
        "The share of runs that should get through. The check and rebalancing go by it",
    );
    let band = goal.unwrap_or(USUAL_GOAL);
    let [mut low, mut high] = [band.low.get(), band.high.get()];
    ui.add_enabled_ui(is_set, |ui| {
        let field = widgets::number_field(ui, &mut low, 0.0..=100.0, FIELD_WIDTH);
        widgets::name_control(ui, &field, "Lowest survival");
        ui.label(widgets::muted("to"));
        // Typing "100" passes through 1, which must not drag the other end down.
        let field = widgets::number_field(ui, &mut high, low..=100.0, FIELD_WIDTH);
        widgets::name_control(ui, &field, "Highest survival");
        ui.label(widgets::muted("% get through"));
    });
    *goal = if is_set {
        Band::new(low, high.max(low))
    } else {
        None
    };
}
