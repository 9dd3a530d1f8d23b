//! The banner over a scene. By priority: a broken roster, invalid rules or ladder, or an ignored speed field.

use bevy::prelude::*;
use bevy_egui::egui::{Label, Ui};
use tiltyard_combat::{FormulaKind, RuleKind, Setup};
use tiltyard_roster::{IgnoredSpeed, Roster};

use crate::game::kit::commands::TopLayer;
use crate::game::kit::documents::Content;
use crate::game::kit::screen::Drawer;
use crate::game::kit::settings::Settings;
use crate::game::kit::ui::{theme, widgets};
use crate::game::kit::{documents, notices};
use crate::game::model::active_rules::ActiveRules;
use crate::game::model::lineup::Lineup;
use crate::game::model::roster_document::RosterDocument;

#[derive(Resource, Default)]
pub struct SpeedHint {
    pub ignored: Option<IgnoredSpeed>,
    revision: u64,
}

impl SpeedHint {
    /// The speed that the rules ignore, until the user or the project has said whether it counts.
    pub fn unanswered(&self, roster: &Roster, settings: &Settings) -> Option<&IgnoredSpeed> {
        let ignored = self.ignored.as_ref()?;
        let is_answered =
            roster.has_chosen_interval() || settings.speeds_ignored.contains(&identity(roster));
        (!is_answered).then_some(ignored)
    }
}

pub fn follow_roster(mut hint: ResMut<SpeedHint>, roster_document: Res<RosterDocument>) {
    let draft = &roster_document.draft;
    if hint.revision != draft.revision() {
        hint.revision = draft.revision();
        hint.ignored = IgnoredSpeed::find(draft.warriors(), draft.rules());
    }
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut roster_document: ResMut<RosterDocument>,
    active: Res<ActiveRules>,
    lineup: Res<Lineup>,
    hint: Res<SpeedHint>,
    mut settings: ResMut<Settings>,
    mut drawer: ResMut<Drawer>,
) {
    let roster = roster_document.draft.base();
    let pair = lineup.pair(&roster_document.draft);
    if !roster_document.is_read() && TopLayer::of(ui) == TopLayer::Dialog {
        // The dialog is asking about the same problems, in calmer words.
        return;
    }
    if roster_document.problem.is_some() {
        documents::problem_banner(ui, &roster_document);
    } else if let Some(error) = active
        .error
        .as_ref()
        .filter(|error| error.kind == FormulaKind::Ladder)
    {
        let headline = "The ladder cannot be followed, and is left out until that is fixed.";
        notices::problem_banner(ui, headline, &roster.rule_problem(error).into());
    } else if let Some(error) = &active.error {
        let meanwhile = if active.rules == *roster_document.draft.rules() {
            "The scores stay as they were"
        } else if active.rules.is_default() {
            "The default rule is in play"
        } else {
            "The last good ones stay in play"
        };
        let headline = format!("The rules cannot be followed. {meanwhile} until that is fixed.");
        notices::problem_banner(ui, &headline, &roster.rule_problem(error).into());
    } else if let Some(Err(error)) =
        pair.map(|[first, second]| Setup::duel(&active.rules, first, second))
    {
        let headline = "The rules cannot be followed for these two.";
        notices::problem_banner(ui, headline, &roster.rule_problem(&error).into());
    } else if let Some(ignored) = hint.unanswered(roster, &settings)
        && !drawer.is_open
    {
        let identity = identity(roster);
        notices::banner(ui, theme::GOLD, |ui| match offer(ui, ignored) {
            Some(true) => {
                if let Ok(rules) = roster_document
                    .draft
                    .rules()
                    .clone()
                    .with(RuleKind::Interval, &ignored.interval)
                {
                    roster_document.draft.adjust_rules(rules);
                }
                drawer.is_open = true;
            }
            Some(false) => settings.speeds_ignored.push(identity),
            None => {}
        });
    }
}

/// The roster's absolute path, which identifies it in the settings.
fn identity(roster: &Roster) -> String {
    let path = roster
        .origin()
        .path()
        .and_then(|path| std::path::absolute(path).ok());
    path.unwrap_or_default().display().to_string()
}

/// Offers a rule that uses the speed field. Returns whether it was accepted, or `None` until a button is clicked.
fn offer(ui: &mut Ui, ignored: &IgnoredSpeed) -> Option<bool> {
    let headline = format!(
        "These warriors have {}, but all strike once a second.",
        ignored.key
    );
    let offer = format!("The seconds between blows could be {}.", ignored.interval);
    let row = |ui: &mut Ui| {
        let is_wanted = widgets::primary(ui, "Use this rule", "Undo takes it back").clicked();
        let is_declined =
            widgets::button(ui, "No thanks", "It stays on offer under Rules").clicked();
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(Label::new(widgets::strong(headline, 13.0, theme::TEXT)).wrap());
            ui.add(Label::new(widgets::muted(offer).size(12.0)).wrap());
        });
        (is_wanted || is_declined).then_some(is_wanted)
    };
    ui.horizontal(|ui| widgets::right_aligned(ui, row)).inner
}
