//! The numbers that rise from a fighter who is struck or healed.

use bevy::math::vec2;
use bevy_egui::egui::Align2;

use super::motion::Motions;
use crate::game::kit::art::actor::Spot;
use crate::game::kit::art::costume::Costume;
use crate::game::kit::art::effects;
use crate::game::kit::playback::rhythm::ease;
use crate::game::kit::playback::swings::written;
use crate::game::kit::stage::Lettering;
use crate::game::kit::ui::theme;

/// A number starts no higher than this over its fighter's feet, to stay clear of the bars at the top of the stage.
const HIGHEST: f32 = 210.0;

/// Draws the damage that the fighter in `slot` last took, and the health that it last regained.
pub fn rising_numbers(
    lettering: &Lettering,
    motions: &Motions,
    slot: usize,
    (costume, spot): (&Costume, Spot),
    is_calm: bool,
) {
    let is_duel = motions.len() == 2;
    let size = if is_duel {
        1.0
    } else {
        costume.scale().clamp(0.4, 0.8)
    };
    let top = spot.y - costume.height().min(HIGHEST);
    if let Some(swings) = motions.incoming(slot) {
        let text = swings.label();
        let aside = if is_duel {
            84.0 + 9.0 * text.chars().count().saturating_sub(4) as f32
        } else {
            0.0
        };
        effects::rising_number(
            lettering,
            vec2(spot.x - spot.facing * aside, top),
            size,
            &text,
            swings,
            is_calm,
        );
    }
    let motion = &motions[slot];
    if let Some((health, healed_at)) = motion.condition.healing
        && let Some(age) = motion.since(Some(healed_at)).filter(|&age| age < 0.8)
    {
        let rise = if is_calm || motion.swings.rhythm.is_fast {
            0.5
        } else {
            ease(age, -0.3, 0.8)
        };
        let at = vec2(
            spot.x - spot.facing * (costume.back() + 24.0 * size),
            top + size * (80.0 - 30.0 * rise),
        );
        let color = theme::GREEN.gamma_multiply(1.0 - ease(age, 0.55, 0.8));
        lettering.outlined(
            lettering.view.point(at),
            Align2::CENTER_CENTER,
            &format!("+{}", written(health)),
            if is_duel { 20.0 } else { 12.0 },
            color,
        );
    }
}
