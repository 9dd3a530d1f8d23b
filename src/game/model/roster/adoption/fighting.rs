//! Asks how the game fights, with the presets that fit its fields.

use bevy_egui::egui::Ui;
use tiltyard_combat::{RuleKind, Rules};
use tiltyard_roster::{Field, IgnoredSpeed, Roster};

use crate::game::kit::ui::{theme, widgets};
use crate::game::model::presets::{D20, Preset, is_armour_class, presets};

/// How many warriors are looked at for fields that a preset reads.
const SAMPLED: usize = 200;

/// The user's answers. They are kept by name, since the formulas follow the fields that are chosen.
#[derive(Default)]
pub struct Fighting {
    preset: Option<&'static str>,
    ignores_speed: bool,
}

/// The presets to offer, and the speed field. Empty if the rules are known already.
fn offers(roster: &Roster) -> (Vec<Preset>, Option<IgnoredSpeed>) {
    if roster.inputs.project.is_some()
        || roster.survey.engine_rules.is_some()
        || roster.warriors.is_empty()
    {
        return (Vec::new(), None);
    }
    let sample = &roster.warriors[..roster.warriors.len().min(SAMPLED)];
    let fitting = presets(sample).into_iter().filter(|preset| preset.fits);
    (
        fitting.collect(),
        IgnoredSpeed::find(sample, &Rules::default()),
    )
}

impl Fighting {
    /// The preset that the user picked, or else the one that the file's defense calls for.
    fn chosen<'a>(&self, presets: &'a [Preset], roster: &Roster) -> Option<&'a Preset> {
        let defense = roster.survey.used.get(&Field::DEFENSE);
        let has_armour_class = defense.is_some_and(|source| is_armour_class(source));
        let label = self.preset.or(has_armour_class.then_some(D20))?;
        presets.iter().find(|preset| preset.label == label)
    }

    pub fn rules(&self, roster: &Roster) -> Rules {
        let (presets, speed) = offers(roster);
        let preset = self.chosen(&presets, roster);
        let damage = preset.map(|preset| (RuleKind::Damage, preset.formula.clone()));
        let interval = speed
            .filter(|_| !self.ignores_speed)
            .map(|speed| (RuleKind::Interval, speed.interval));
        let mut rules = roster.rules();
        for (kind, formula) in damage.into_iter().chain(interval) {
            rules = rules.clone().with(kind, &formula).unwrap_or(rules);
        }
        rules
    }

    pub fn show(&mut self, ui: &mut Ui, roster: &Roster) {
        if roster.survey.engine_rules.is_some() {
            ui.label(widgets::strong(
                "These are RPG Maker's enemies, and they fight by its normal attack.",
                13.0,
                theme::TEXT,
            ));
        }
        let (presets, speed) = offers(roster);
        let Some(usual) = presets.first() else {
            return;
        };
        let chosen = self.chosen(&presets, roster).unwrap_or(usual).label;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.label(widgets::strong("How does a blow work? ", 13.5, theme::GOLD));
            for preset in &presets {
                if widgets::toggle(ui, preset.label, preset.label == chosen, preset.about).clicked()
                {
                    self.preset = Some(preset.label);
                }
            }
            if let Some(speed) = speed {
                let mut is_followed = !self.ignores_speed;
                widgets::checkbox(
                    ui,
                    &mut is_followed,
                    format!("Follow {}", speed.key.short()),
                )
                .on_hover_text(format!("The seconds between blows are {}", speed.interval));
                self.ignores_speed = !is_followed;
            }
        });
    }
}
