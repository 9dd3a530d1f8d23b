//! The format of `art/bodies/*.ron` and of `wardrobe.ron`.
//!
//! A body faces right, with its feet at the origin and y down. Angles are degrees clockwise.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;
use tiltyard_combat::{Stat, Stats};

use crate::game::kit::sound::{Flesh, Weapon};

/// The contents of one body file. Missing parts are inherited from the body named in `like`.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    pub like: Option<String>,
    /// The words in a warrior's name that select this body.
    pub words: Vec<String>,
    /// The skin colour. `None` uses the colour of the fighter's side.
    pub hide: Option<String>,
    /// Whether a siege may use this body for an unnamed monster.
    pub is_monster: bool,
    pub build: Option<Build>,
    pub sounds: Option<Sounds>,
    pub missile: Option<Missile>,
    /// The bones in drawing order, back to front.
    pub bones: Vec<Bone>,
    pub poses: HashMap<Act, Pose>,
    /// The attack animations, which the fighter cycles through.
    pub attacks: Vec<Attack>,
}

impl Sheet {
    /// Merges this sheet over its parent `kin`. A bone replaces the one with the same name, or else is added in front.
    pub fn over(self, kin: Self) -> Self {
        let mut bones = kin.bones;
        for bone in self.bones {
            match bones.iter_mut().find(|other| other.name == bone.name) {
                Some(replaced) => *replaced = bone,
                None => bones.push(bone),
            }
        }
        Self {
            build: self.build.or(kin.build),
            sounds: self.sounds.or(kin.sounds),
            missile: self.missile.or(kin.missile),
            bones,
            poses: kin.poses.into_iter().chain(self.poses).collect(),
            attacks: if self.attacks.is_empty() {
                kin.attacks
            } else {
                self.attacks
            },
            ..self
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub height: f32,
    /// The distance from its middle to its chest or snout, keyed by the lowest health at which it applies.
    pub front: BTreeMap<u32, f32>,
    /// The distance from its middle to the end of its cape or tail.
    pub back: f32,
    /// How far past its front a blow lands.
    pub reach: f32,
    /// How fast it breathes or flaps.
    #[serde(default = "one")]
    pub tempo: f32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sounds {
    pub weapon: Weapon,
    pub flesh: Flesh,
}

/// The projectile that a ranged body throws instead of lunging.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Missile {
    pub part: String,
    /// The bone that it is launched from.
    pub source: String,
    /// How many copies fly. More than one make a trail or a stream.
    #[serde(default)]
    pub count: Option<u8>,
    /// How high it rises on the way.
    #[serde(default)]
    pub arc: f32,
    /// How much it grows in flight, as a fraction of its size.
    #[serde(default)]
    pub growth: f32,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bone {
    pub name: String,
    /// The parent bone. `None` means `root`.
    #[serde(default)]
    pub on: Option<String>,
    /// The position of its joint, before any bone is rotated or scaled.
    pub at: (f32, f32),
    /// Moves the joint forward by this fraction of the body's `front`.
    #[serde(default)]
    pub spread: f32,
    #[serde(default)]
    pub turn: f32,
    #[serde(default = "one")]
    pub size: f32,
    /// A stat that scales the bone, and the largest fraction by which it does.
    #[serde(default)]
    pub grows: Option<(Shown, f32)>,
    /// Whether the bone is invisible unless a pose shows it.
    #[serde(default)]
    pub is_hidden: bool,
    #[serde(default)]
    pub dye: Dye,
    #[serde(default)]
    pub art: Art,
}

fn one() -> f32 {
    1.0
}

/// A stat that a body shows.
#[derive(Clone, Copy, Deserialize)]
pub enum Shown {
    Health,
    Defense,
    Offense,
}

impl Shown {
    pub fn of(self, stats: Stats) -> u32 {
        stats.get(match self {
            Self::Health => Stat::Health,
            Self::Defense => Stat::Defense,
            Self::Offense => Stat::Offense,
        })
    }
}

/// What tints the `dye` group of a bone's part.
#[derive(Clone, Copy, Default, Deserialize)]
pub enum Dye {
    #[default]
    Own,
    /// The body's own colour darkened, for parts on its far side.
    Far,
    Side,
    Light,
}

/// The part that a bone shows.
#[derive(Clone, Default, Deserialize)]
pub enum Art {
    #[default]
    Nothing,
    /// The file `art/<name>.svg`, drawn with its joint at the origin.
    Part(String),
    /// An entry of the wardrobe's `gear`.
    Gear(String),
    /// One of these, picked by a hash of the warrior's name.
    AnyOf(Vec<Art>),
    /// The entry with the highest threshold that the stat reaches, if any.
    By(Shown, BTreeMap<u32, Art>),
    /// The first entry that has a word of the warrior's name, or that has no words.
    Named(Vec<(Vec<String>, Art)>),
    /// The user's own picture.
    Picture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Act {
    /// The pose that the idle animation oscillates through.
    Breath,
    /// A second idle pose, a quarter of a cycle out of phase with `Breath`.
    Sway,
    /// Added to an attack on a shorter foe.
    Low,
    Hurt,
    Block,
    /// Blended in when health is low.
    Weary,
    Fall,
    Cheer,
    /// Added to the cheer at the top of each hop.
    Bounce,
}

/// Each bone's offset from its rest position, by bone name. Poses are blended by adding them.
pub type Pose = HashMap<String, Move>;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Move {
    pub x: f32,
    pub y: f32,
    pub turn: f32,
    /// Extra width, as a fraction. `tall` is the same for height.
    pub wide: f32,
    pub tall: f32,
    /// Added to its opacity. Past 1, it shows or hides early in a blend.
    pub show: f32,
}

impl Move {
    pub fn add(&mut self, other: &Self, weight: f32) {
        self.x += other.x * weight;
        self.y += other.y * weight;
        self.turn += other.turn * weight;
        self.wide += other.wide * weight;
        self.tall += other.tall * weight;
        self.show += other.show * weight;
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub wind_up: Pose,
    pub strike: Pose,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wardrobe {
    pub gear: HashMap<String, Art>,
    /// For each colour, the words in a warrior's name that select it.
    pub colors: BTreeMap<String, Vec<String>>,
}
