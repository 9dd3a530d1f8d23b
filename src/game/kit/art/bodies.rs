//! The built-in bodies, and how a warrior's name selects one.

use std::collections::HashMap;
use std::sync::LazyLock;

use bevy_egui::egui::Color32;
use serde::de::DeserializeOwned;
use tiltyard_combat::Color;
use tiltyard_files::words;
use tiltyard_roster::look::BODY_NAMES;

use super::sheet::{Act, Art, Attack, Bone, Build, Missile, Pose, Sheet, Sounds, Wardrobe};
use crate::game::kit::embedded;
use crate::game::kit::ui::theme;

/// The name of the implicit bone that is the ancestor of all others. No body file lists it.
pub(super) const ROOT: &str = "root";
const DEFAULT: &str = "knight";
const MONSTER: &str = "monster";

pub struct Body {
    pub name: &'static str,
    pub hide: Option<Color32>,
    pub sounds: Sounds,
    pub(super) words: Vec<String>,
    pub(super) build: Build,
    pub(super) missile: Option<Missile>,
    pub(super) bones: Vec<Bone>,
    pub(super) poses: HashMap<Act, Pose>,
    pub(super) attacks: Vec<Attack>,
    is_monster: bool,
}

static BODIES: LazyLock<Vec<Body>> = LazyLock::new(|| {
    BODY_NAMES
        .iter()
        .map(|name| Body::new(name, embedded::text(&format!("bodies/{name}.ron"))))
        .collect()
});

/// The body used for a warrior whose look is the user's own picture.
pub(super) static EASEL: LazyLock<Body> =
    LazyLock::new(|| Body::new("picture", embedded::text("picture.ron")));

static WARDROBE: LazyLock<Wardrobe> =
    LazyLock::new(|| parse("wardrobe", embedded::text("wardrobe.ron")));

static BY_WORD: LazyLock<HashMap<&str, &Body>> = LazyLock::new(|| {
    let words = |body: &'static Body| body.words.iter().map(move |word| (word.as_str(), body));
    all().iter().flat_map(words).collect()
});

fn parse<T: DeserializeOwned>(name: &str, text: &str) -> T {
    ron::Options::default()
        .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
        .from_str(text)
        .unwrap_or_else(|error| panic!("the built-in {name}.ron is unsound: {error}"))
}

fn with_kin(sheet: Sheet) -> Sheet {
    let Some(like) = &sheet.like else {
        return sheet;
    };
    let kin = with_kin(parse(like, embedded::text(&format!("bodies/{like}.ron"))));
    sheet.over(kin)
}

fn color(written: &str) -> Color32 {
    theme::color(Color::parse(written).expect("the built-in colours are sound"))
}

impl Body {
    fn new(name: &'static str, text: &str) -> Self {
        let sheet = with_kin(parse(name, text));
        Self {
            name,
            hide: sheet.hide.as_deref().map(color),
            sounds: sheet.sounds.expect("every body has sounds"),
            words: sheet.words,
            build: sheet.build.expect("every body has a build"),
            missile: sheet.missile,
            bones: sheet.bones,
            poses: sheet.poses,
            attacks: sheet.attacks,
            is_monster: sheet.is_monster,
        }
    }

    /// The colour of its skin on a warrior of this name. Many monsters share one body, so each takes a colour by its initial.
    pub(super) fn hide_for(&self, name: &str) -> Option<Color32> {
        // Neither blue nor orange, which mark the two sides.
        const HIDES: [&str; 5] = ["#8a6fc4", "#5fa8a0", "#7fa650", "#c4628a", "#b39a4d"];
        if let Some(color) = color_asked_for(&words(name)) {
            return Some(color);
        }
        if self.name != MONSTER {
            return self.hide;
        }
        let initial = name.chars().next()?;
        Some(color(HIDES[initial as usize % HIDES.len()]))
    }

    /// Whether it strikes from where it stands.
    pub fn is_ranged(&self) -> bool {
        self.missile.is_some()
    }

    pub(super) fn bone(&self, name: &str) -> Option<&Bone> {
        self.bones.iter().find(|bone| bone.name == name)
    }
}

/// All built-in bodies, sorted by name.
pub fn all() -> &'static [Body] {
    &BODIES
}

pub fn named(name: &str) -> &'static Body {
    let find = |name: &str| all().iter().find(|body| body.name == name);
    find(name)
        .or_else(|| find(DEFAULT))
        .expect("the knight is built in")
}

pub fn knight() -> &'static Body {
    named(DEFAULT)
}

/// The horned body of a monster that nothing describes.
pub fn monster() -> &'static Body {
    named(MONSTER)
}

/// The body that a name suggests, or else the `usual` one.
pub fn asked_for(words: &[String], usual: &'static Body) -> &'static Body {
    suggested(words).unwrap_or(usual)
}

/// The body that a warrior had by its old name, if the new one suggests none and would take it away.
pub fn lost_by_renaming(old: &str, new: &str, usual: &Body) -> Option<&'static Body> {
    if suggested(&words(new)).is_some() {
        return None;
    }
    suggested(&words(old)).filter(|body| body.name != usual.name)
}

/// The body that some words suggest. The last match wins (a Bone Golem is a golem). Words after "of" are a fallback.
pub fn suggested(words: &[String]) -> Option<&'static Body> {
    let head = words
        .iter()
        .position(|word| word == "of")
        .unwrap_or(words.len());
    let body = |word: &String| {
        let singular = word.strip_suffix('s').unwrap_or(word);
        BY_WORD
            .get(word.as_str())
            .or(BY_WORD.get(singular))
            .copied()
    };
    let (own, rest) = words.split_at(head);
    own.iter().rev().chain(rest).find_map(body)
}

/// Picks a body for an unnamed monster. The same `index` always gives the same body.
pub fn any_monster(index: usize) -> &'static Body {
    let monsters: Vec<&Body> = all().iter().filter(|body| body.is_monster).collect();
    super::pick(&index.to_string(), &monsters)
        .copied()
        .unwrap_or_else(knight)
}

/// The colour that a name such as Frost Giant suggests, if any.
fn color_asked_for(words: &[String]) -> Option<Color32> {
    let asks = |word: &String| {
        WARDROBE
            .colors
            .iter()
            .find(|(_, asking)| asking.contains(word))
    };
    words
        .iter()
        .find_map(asks)
        .map(|(written, _)| color(written))
}

pub(super) fn gear(name: &str) -> &'static Art {
    WARDROBE
        .gear
        .get(name)
        .expect("all gear that is worn is in the wardrobe")
}
