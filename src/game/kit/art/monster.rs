//! The monsters of a siege.

use bevy_egui::egui::Color32;

use super::{Dice, effects};
use crate::game::kit::stage::{Figure, Paint, stretch};

/// Each kind, its usual hide, and the words in a name that ask for it. The first gets that hide.
const KINDS: [(&str, [u8; 3], &[&str]); 6] = [
    (
        "monsters/slime",
        [124, 203, 110],
        &["slime", "ooze", "blob"],
    ),
    ("monsters/imp", [232, 112, 112], &["imp", "goblin", "demon"]),
    (
        "monsters/ogre",
        [96, 200, 190],
        &["ogre", "troll", "golem", "titan", "giant"],
    ),
    ("monsters/bat", [176, 124, 228], &["bat", "drake", "dragon"]),
    (
        "monsters/wisp",
        [170, 200, 245],
        &["wisp", "ghost", "wraith", "lich", "ghoul", "skeleton"],
    ),
    ("monsters/shroom", [236, 180, 84], &["shroom", "fung"]),
];

#[derive(Clone, Copy, Debug)]
pub struct Look {
    part: &'static str,
    hide: Color32,
    scale: f32,
}

impl Look {
    /// Monsters of one name look alike. `toughness` is from 0 for the siege's weakest to 1 for its strongest.
    pub fn new(name: Option<&str>, index: usize, toughness: f32) -> Self {
        let name = name.map_or_else(|| index.to_string(), str::to_lowercase);
        let mut dice = Dice::from_name(&name);
        let (_, any_hide, _) = dice.pick(&KINDS);
        let any_kind = dice.pick(&KINDS);
        let asked_for = KINDS
            .into_iter()
            .find(|(.., words)| words.iter().any(|word| name.contains(word)));
        let (part, own_hide, words) = asked_for.unwrap_or(any_kind);
        let [red, green, blue] = if name.contains(words[0]) {
            own_hide
        } else {
            any_hide
        };
        Self {
            part,
            hide: Color32::from_rgb(red, green, blue),
            scale: 0.62 + 0.62 * toughness,
        }
    }

    pub fn height(&self) -> f32 {
        110.0 * self.scale
    }
}

/// `squash` flattens it, from 0 for upright to 1 for gone.
pub fn draw(figure: &mut Figure, look: &Look, x: f32, squash: f32, flash: f32) {
    let opacity = (2.0 - 2.0 * squash).min(1.0);
    effects::shadow(figure, x, 56.0 * look.scale * opacity);
    let shape = stretch(
        x,
        2.0,
        look.scale * (1.0 + 0.45 * squash),
        look.scale * (1.0 - 0.9 * squash),
    );
    figure.put(
        look.part,
        shape,
        Paint {
            dye: look.hide,
            opacity,
            flash,
        },
    );
}
