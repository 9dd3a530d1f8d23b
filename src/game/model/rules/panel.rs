//! The Rules panel. A formula is applied as soon as it is valid.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{InMut, Res, ResMut, Resource};
use bevy_egui::egui::{self, RichText, Ui};
use tiltyard_balance::Standings;
use tiltyard_combat::rules::{TIME_LIMITS, field_keys};
use tiltyard_combat::{
    FormulaKind, Goals, RuleError, RuleKind, Rules, Setup, Side, Thousandths, Warrior,
};
use tiltyard_roster::Draft;
use tiltyard_util::wording::decimal;

use super::banner::SpeedHint;
use super::flips::Flips;
use super::formula_box::FormulaBox;
use super::{RULES, plot};
use crate::game::kit::settings::Settings;
use crate::game::kit::ui::{theme, widgets};
use crate::game::model::active_rules::ActiveRules;
use crate::game::model::arithmetic::{outlook, rolled_damage};
use crate::game::model::lineup::Lineup;
use crate::game::model::presets::presets;
use crate::game::model::roster_document::RosterDocument;
use crate::game::model::scores::RANKED_AT_ONCE;

const MOST_FIELDS: usize = 60;
/// A formula that needs odds is tried on this many warriors as it is typed. Ranking the roster tries the rest.
const TRIED_WITH_ODDS: usize = 16;
/// The height of the list of fields: a little over two rows, to hint that it scrolls.
const FIELDS_HEIGHT: f32 = 54.0;

#[derive(Resource)]
pub struct Boxes {
    /// In the order of [`RuleKind::ALL`].
    formulas: [FormulaBox; 5],
    /// Whether the rules that few games need are shown, though they are not in use.
    shows_all: bool,
    /// The box that clicking a field inserts into.
    last_used: RuleKind,
}

impl Default for Boxes {
    fn default() -> Self {
        Self {
            formulas: RuleKind::ALL.map(|kind| FormulaBox::new(FormulaKind::Rule(kind))),
            shows_all: false,
            last_used: RuleKind::Damage,
        }
    }
}

impl Boxes {
    fn get(&mut self, kind: RuleKind) -> &mut FormulaBox {
        &mut self.formulas[kind as usize]
    }

    fn set(&mut self, kind: RuleKind, text: &str, draft: &mut Draft) {
        text.clone_into(&mut self.get(kind).text);
        self.put_in_play(kind, draft);
    }

    fn put_in_play(&mut self, kind: RuleKind, draft: &mut Draft) {
        let typed = self.get(kind);
        let before = typed
            .before_typing
            .get_or_insert_with(|| typed.known.clone());
        let outcome = tried(kind, typed.text.trim_end(), draft);
        // On an error, revert to the formula from before typing. The last valid fragment could otherwise get saved.
        let rules = outcome
            .clone()
            .or_else(|_| draft.rules().clone().with(kind, before));
        if let Ok(rules) = rules {
            draft.adjust_rules(rules);
        }
        typed.known.clone_from(&draft.rules().rule(kind).text);
        typed.error = outcome.err();
    }
}

/// The roster's rules with this formula, if it is valid. In a small roster, it is tested on every matchup.
fn tried(kind: RuleKind, text: &str, draft: &Draft) -> Result<Rules, RuleError> {
    let warriors = draft.warriors();
    // Test the formula alone, so that an error in the other one does not hide its own.
    let alone = Rules::default().with(kind, text)?;
    alone.check_names(warriors)?;
    if warriors.len() <= RANKED_AT_ONCE
        && warriors.iter().all(|warrior| alone.is_fixed_for(warrior))
    {
        Standings::new(warriors, &alone, &Goals::default())?;
    } else {
        let first: Vec<_> = warriors
            .iter()
            .take(TRIED_WITH_ODDS)
            .map(Into::into)
            .collect();
        for (own, other) in first
            .iter()
            .flat_map(|own| first.iter().map(move |other| (own, other)))
        {
            Setup::new(&alone, [&[*own], &[*other]])?;
        }
    }
    draft.rules().clone().with(kind, text)
}

/// What the panel says besides the rules.
#[derive(SystemParam)]
pub struct Remarks<'w> {
    flips: Res<'w, Flips>,
    hint: Res<'w, SpeedHint>,
    settings: Res<'w, Settings>,
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    mut boxes: ResMut<Boxes>,
    mut roster_document: ResMut<RosterDocument>,
    lineup: Res<Lineup>,
    active: Res<ActiveRules>,
    remarks: Remarks,
) {
    let draft = &mut roster_document.draft;
    for kind in RuleKind::ALL {
        boxes.get(kind).follow(&draft.rules().rule(kind).text);
    }
    let pair = lineup.pair(draft).map(|pair| pair.map(Warrior::clone));
    let pair = pair.as_ref().map(<[Warrior; 2]>::each_ref);
    ui.horizontal(|ui| {
        ui.label(widgets::strong("Rules", 16.0, theme::TEXT));
        widgets::right_aligned(ui, |ui| RULES.labelled("Close").show(ui));
    });
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            preset_buttons(ui, &mut boxes, draft);
            formula(ui, RuleKind::Damage, &mut boxes, draft, &active, pair);
            formula(ui, RuleKind::Interval, &mut boxes, draft, &active, pair);
            if let Some(ignored) = &remarks.hint.ignored
                && widgets::button(
                    ui,
                    &format!("Use {}", ignored.key.short()),
                    &ignored.interval,
                )
                .clicked()
            {
                boxes.set(RuleKind::Interval, &ignored.interval, draft);
            }
            rarer_formulas(ui, &mut boxes, draft, &active, pair);
            heading(ui, "Fields: click for a's, right-click for b's");
            let area = egui::ScrollArea::vertical()
                .id_salt("fields")
                .min_scrolled_height(FIELDS_HEIGHT);
            area.max_height(FIELDS_HEIGHT)
                .show(ui, |ui| fields(ui, &mut boxes, draft));
            ui.add_space(4.0);
            ui.horizontal(|ui| time_limit(ui, draft));
            if let Some(pair) = pair
                && !remarks.settings.hides_results
                && let Ok(setup) = Setup::duel(&active.rules, pair[0], pair[1])
                && let Ok(odds) = active.rules.odds(pair[0], pair[1])
            {
                ui.label(widgets::strong(
                    outlook(pair, &setup, &odds),
                    12.5,
                    theme::TEXT,
                ));
            }
            if let Some(sentence) = &remarks.flips.sentence {
                ui.label(widgets::strong(sentence, 12.5, theme::GOLD));
            }
            if let Some(pair) = pair {
                ui.add_space(2.0);
                plot::show(ui, pair, &active.rules);
            }
        });
}

/// The first warriors of the roster, few enough to scan on every frame.
fn sample(draft: &Draft) -> &[Warrior] {
    &draft.warriors()[..draft.warriors().len().min(RANKED_AT_ONCE)]
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(widgets::muted(text).size(12.0));
}

fn preset_buttons(ui: &mut Ui, boxes: &mut Boxes, draft: &mut Draft) {
    let width = widgets::share_of_row(ui, 2);
    for row in presets(sample(draft)).chunks(2) {
        ui.horizontal(|ui| {
            for preset in row {
                let is_chosen = draft.rules().rule(RuleKind::Damage).text == preset.formula;
                if widgets::sized_toggle(ui, preset.label, is_chosen, preset.about, width).clicked()
                {
                    boxes.set(RuleKind::Damage, &preset.formula, draft);
                }
            }
        });
    }
}

/// Draws the rules that few games need, if they are in use or the user has asked for them.
fn rarer_formulas(
    ui: &mut Ui,
    boxes: &mut Boxes,
    draft: &mut Draft,
    active: &ActiveRules,
    pair: Option<[&Warrior; 2]>,
) {
    let kinds = [
        RuleKind::Blows,
        RuleKind::Initiative,
        RuleKind::Regeneration,
    ];
    boxes.shows_all |= kinds
        .iter()
        .any(|&kind| !draft.rules().rule(kind).is_default());
    if !boxes.shows_all {
        boxes.shows_all = widgets::button(
            ui,
            "More rules",
            "Several blows a strike, who goes first, and regeneration",
        )
        .clicked();
        return;
    }
    for kind in kinds {
        formula(ui, kind, boxes, draft, active, pair);
    }
}

/// What a rule gives for one side of a duel.
fn result(kind: RuleKind, setup: &Setup, side: Side) -> String {
    let attack = setup.attack(side as usize, side.other() as usize);
    let traits = &setup.entrants[side as usize].traits;
    match (kind, attack.damage.certain(), &traits.initiative[..]) {
        (RuleKind::Damage, Some(damage), _) => damage.to_string(),
        (RuleKind::Damage, None, _) => rolled_damage(attack),
        (RuleKind::Interval, ..) => Thousandths::nearest(attack.interval.seconds()).to_string(),
        (RuleKind::Blows, ..) => attack.blows.to_string(),
        (RuleKind::Initiative, _, [(least, _), .., (most, _)]) => {
            format!("{} to {}", decimal(*least), decimal(*most))
        }
        (RuleKind::Initiative, _, only) => decimal(only[0].0),
        (RuleKind::Regeneration, ..) => traits.regeneration.to_string(),
    }
}

/// Draws a formula's box, and under it the calculation for each side.
fn formula(
    ui: &mut Ui,
    kind: RuleKind,
    boxes: &mut Boxes,
    draft: &mut Draft,
    active: &ActiveRules,
    pair: Option<[&Warrior; 2]>,
) {
    heading(ui, kind.title());
    let label = format!("Formula for {}", kind.name());
    let response = boxes.get(kind).show(ui, &label, active.error.as_ref());
    if response.has_focus() {
        boxes.last_used = kind;
    } else if boxes.get(kind).error.is_none() {
        boxes.get(kind).before_typing = None;
    }
    if response.changed() {
        boxes.put_in_play(kind, draft);
    }
    let rule = active.rules.rule(kind);
    if let Some(doubt) = rule.doubt(sample(draft)) {
        ui.label(
            RichText::new(format!("{}.", doubt.cause))
                .size(12.0)
                .color(theme::GOLD),
        );
    }
    let is_plain = kind != RuleKind::Damage && rule.is_default();
    if is_plain {
        return;
    }
    let Some(pair) = pair else {
        return;
    };
    if rule.text.trim_end() != boxes.get(kind).text.trim_end() {
        ui.label(widgets::muted(format!("Still in play: {}", rule.text)).size(12.0));
        return;
    }
    let Ok(setup) = Setup::duel(&active.rules, pair[0], pair[1]) else {
        return;
    };
    for side in Side::BOTH {
        let (attacker, target) = (pair[side], pair[side.other()]);
        let result = result(kind, &setup, side);
        let is_rolled = kind == RuleKind::Damage
            && setup
                .attack(side as usize, side.other() as usize)
                .damage
                .certain()
                .is_none();
        let working = if is_rolled {
            format!("{} {result}", attacker.name)
        } else {
            format!(
                "{}: {} → {result}",
                attacker.name,
                rule.filled_in(attacker, target)
            )
        };
        ui.label(
            RichText::new(working)
                .size(12.0)
                .color(theme::side_color(side)),
        );
    }
}

fn time_limit(ui: &mut Ui, draft: &mut Draft) {
    let mut rules = draft.rules().clone();
    let label = ui.label(widgets::muted("Called off after").size(12.0));
    widgets::number_field(ui, &mut rules.time_limit, TIME_LIMITS.range(), 60.0)
        .labelled_by(label.id)
        .on_hover_text("The last second that is fought, from 1 to 10,000");
    ui.label(widgets::muted("s").size(12.0));
    draft.adjust_rules(rules);
}

fn fields(ui: &mut Ui, boxes: &mut Boxes, draft: &mut Draft) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        ui.spacing_mut().button_padding = egui::vec2(6.0, 2.0);
        ui.spacing_mut().interact_size.y = 20.0;
        for key in field_keys(draft.warriors()).into_iter().take(MOST_FIELDS) {
            let chip = egui::Button::new(RichText::new(key.to_string()).monospace().size(11.5));
            let chip = ui.add(chip.wrap_mode(egui::TextWrapMode::Extend));
            let owner = if chip.secondary_clicked() { "b" } else { "a" };
            if chip.clicked() || chip.secondary_clicked() {
                let kind = boxes.last_used;
                boxes.get(kind).insert(ui, &key.of(owner));
                boxes.put_in_play(kind, draft);
            }
        }
    });
}
