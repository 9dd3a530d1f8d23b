//! The monsters of a siege.

use bevy_egui::egui::Color32;

use super::stage::stretch;
use super::{Dice, Paint, Stage, effects};

/// Each kind, and the words in a name that ask for it.
const KINDS: [(&str, &[&str]); 6] = [
    ("monsters/slime", &["slime", "ooze", "blob"]),
    ("monsters/imp", &["imp", "goblin", "demon"]),
    ("monsters/ogre", &["ogre", "troll", "golem", "titan", "giant"]),
    ("monsters/bat", &["bat", "drake", "dragon"]),
    ("monsters/wisp", &["wisp", "ghost", "wraith", "lich", "ghoul"]),
    ("monsters/shroom", &["shroom", "fung"]),
];
const HIDES: [[u8; 3]; 7] = [
    [124, 203, 110],
    [176, 124, 228],
    [96, 200, 190],
    [232, 112, 112],
    [226, 190, 92],
    [130, 160, 236],
    [232, 140, 190],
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
        let ([red, green, blue], any) = (dice.pick(&HIDES), dice.pick(&KINDS));
        let (part, _) =
            KINDS.into_iter().find(|(_, words)| words.iter().any(|word| name.contains(word))).unwrap_or(any);
        Self { part, hide: Color32::from_rgb(red, green, blue), scale: 0.62 + 0.62 * toughness }
    }

    pub fn height(&self) -> f32 {
        110.0 * self.scale
    }
}

/// `squash` flattens it, from 0 for upright to 1 for gone.
pub fn draw(stage: &mut Stage, look: &Look, x: f32, squash: f32, flash: f32) {
    let opacity = (2.0 - 2.0 * squash).min(1.0);
    effects::shadow(stage, x, 56.0 * look.scale * opacity);
    let shape = stretch(x, 2.0, look.scale * (1.0 + 0.45 * squash), look.scale * (1.0 - 0.9 * squash));
    stage.put(look.part, shape, Paint { dye: look.hide, opacity, flash });
}
