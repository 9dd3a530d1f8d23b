//! The format of `art/bodies/*.ron` and of `wardrobe.ron`.
//!
//! A body faces right, with its feet at the origin and y down. Angles are degrees clockwise.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;
use tiltyard_combat::{Stat, Stats};

use crate::game::kit::sound::{Flesh, Weapon};

/// One body as its file has it. What it leaves out comes from the one that it is `like`.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    pub like: Option<String>,
    /// In a name, they ask for this body.
    pub words: Vec<String>,
    /// Its colour. With none it wears its side's.
    pub hide: Option<String>,
    /// Whether a siege's nameless monsters may be one.
    pub is_monster: bool,
    pub build: Option<Build>,
    pub sounds: Option<Sounds>,
    pub missile: Option<Missile>,
    /// Back to front.
    pub bones: Vec<Bone>,
    pub poses: HashMap<Act, Pose>,
    /// Taken in turn.
    pub attacks: Vec<Attack>,
}

impl Sheet {
    /// This one laid over its `kin`. A bone replaces the one of its name, or else goes in front.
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
    /// From its middle to its chest or snout, for each health from which that holds.
    pub front: BTreeMap<u32, f32>,
    /// From its middle to the end of its cape or tail.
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

/// What a body throws, in place of a lunge.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Missile {
    pub part: String,
    /// The bone that it leaves from.
    pub source: String,
    /// More than one make a trail or a stream.
    #[serde(default)]
    pub count: Option<u8>,
    /// How high it rises on the way.
    #[serde(default)]
    pub arc: f32,
    /// The share by which it swells on the way.
    #[serde(default)]
    pub growth: f32,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bone {
    pub name: String,
    /// The bone that carries it, or else `root`.
    #[serde(default)]
    pub on: Option<String>,
    /// Its joint, before any bone is turned or sized.
    pub at: (f32, f32),
    /// The share of the body's front that the joint is moved forward by.
    #[serde(default)]
    pub spread: f32,
    #[serde(default)]
    pub turn: f32,
    #[serde(default = "one")]
    pub size: f32,
    /// A stat, and the share by which it makes the bone smaller or larger.
    #[serde(default)]
    pub grows: Option<(Shown, f32)>,
    /// Until a pose shows it.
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
    /// Its own, in shadow.
    Far,
    Side,
    Light,
}

/// The part that a bone shows.
#[derive(Clone, Default, Deserialize)]
pub enum Art {
    #[default]
    Nothing,
    /// `art/<this>.svg`, with its joint at the origin.
    Part(String),
    /// An entry of the wardrobe's `gear`.
    Gear(String),
    /// The warrior's name picks.
    AnyOf(Vec<Art>),
    /// The highest step that the stat reaches, if any.
    By(Shown, BTreeMap<u32, Art>),
    /// The first with a word of the warrior's name, or with no words.
    Named(Vec<(Vec<String>, Art)>),
    /// The user's own.
    Picture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Act {
    /// The idle swings to and fro through this.
    Breath,
    /// And through this, a quarter of a beat apart.
    Sway,
    /// Added to a blow at a shorter foe.
    Low,
    Hurt,
    Block,
    /// Badly hurt.
    Weary,
    Fall,
    Cheer,
    /// Added to the cheer at the top of each hop.
    Bounce,
}

/// How far each bone is from its rest. Poses are blended by adding them.
pub type Pose = HashMap<String, Move>;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Move {
    pub x: f32,
    pub y: f32,
    pub turn: f32,
    /// Shares to stretch by.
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
    /// The words in a name that ask for each.
    pub colors: BTreeMap<String, Vec<String>>,
}
