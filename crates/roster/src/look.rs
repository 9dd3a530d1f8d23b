//! How things look, as files write it: a warrior's body or picture, and a siege's backdrop.

use std::path::{Path, PathBuf};

use tiltyard_combat::Look;
use tiltyard_files::tree::Node;
use tiltyard_files::{assets, quoted};
use tiltyard_util::ValueError;
use tiltyard_util::wording::near_miss;

use crate::project;

pub const PICTURE_EXTENSIONS: [&str; 2] = ["png", "svg"];

/// The built-in bodies. The game draws each from its file in `art/bodies`.
pub const BODY_NAMES: &[&str] = &[
    "archer",
    "bat",
    "beast",
    "bird",
    "boar",
    "dragon",
    "ghost",
    "ghoul",
    "goblin",
    "golem",
    "imp",
    "insect",
    "knight",
    "lich",
    "mage",
    "monk",
    "monster",
    "ogre",
    "plant",
    "rat",
    "rider",
    "shaman",
    "shroom",
    "skeleton",
    "slime",
    "snake",
    "sorceress",
    "spider",
    "tortoise",
    "wisp",
    "witch",
];

/// The backdrop of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Scenery {
    Yard,
    Forest,
    Crypt,
    Cave,
    Wastes,
}

impl Scenery {
    pub const ALL: [Self; 5] = [
        Self::Yard,
        Self::Forest,
        Self::Crypt,
        Self::Cave,
        Self::Wastes,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Yard => "Yard",
            Self::Forest => "Forest",
            Self::Crypt => "Crypt",
            Self::Cave => "Cave",
            Self::Wastes => "Wastes",
        }
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    pub(crate) fn read(node: Node) -> Result<Self, ValueError> {
        let text = node.text_for("backdrop")?;
        let is_named = |scenery: &Self| scenery.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            ValueError::new(
                format!("{} is no backdrop", quoted(&text)),
                "choose yard, forest, crypt, cave or wastes",
            )
        })
    }
}

fn body_names() -> impl Iterator<Item = &'static str> {
    BODY_NAMES.iter().copied()
}

pub fn parse(text: &str) -> Option<Look> {
    let text = text.trim();
    if assets::has_extension(Path::new(text), &PICTURE_EXTENSIONS) {
        return Some(Look::Picture(text.into()));
    }
    body_names()
        .find(|name| name.eq_ignore_ascii_case(text))
        .map(Look::Body)
}

/// Resolves a picture path written in the file at `naming`. Backslashes work on every platform.
pub fn picture_path(naming: &Path, written: &str) -> PathBuf {
    let folder = naming.parent().unwrap_or(Path::new(""));
    folder.join(written.replace('\\', "/"))
}

/// The look for the picture at `path`, relative to the file at `naming`, or absolute if there is no file.
pub fn naming_picture(naming: Option<&Path>, path: &Path) -> Option<Look> {
    let written = match naming {
        Some(naming) => project::path_entry(naming, path),
        None => std::path::absolute(path).ok()?.display().to_string(),
    };
    parse(&written).filter(|look| matches!(look, Look::Picture(_)))
}

/// The old and new paths of a file saved under another name, for adjusting its picture paths.
#[derive(Clone)]
pub struct Move {
    /// The old path. `None` if it had never been saved.
    pub from: Option<PathBuf>,
    pub to: PathBuf,
}

impl Move {
    /// The look that shows the same picture from the new location. `None` if it needs no change.
    pub fn follow(&self, look: Option<&Look>) -> Option<Look> {
        let Some(Look::Picture(written)) = look else {
            return None;
        };
        let picture = picture_path(self.from.as_deref().unwrap_or(Path::new("")), written);
        let named_from = |naming| naming_picture(Some(naming), &picture);
        let moved = named_from(&self.to)?;
        let holds_as_written = self.from.as_deref().is_some_and(|from| {
            Path::new(&**written).has_root() || named_from(from).as_ref() == Some(&moved)
        });
        (!holds_as_written).then_some(moved)
    }
}

/// Reads a look from a string. An enum variant belongs to the game, even if it matches a body's name.
pub(crate) fn read(node: Node) -> Result<Option<Look>, ValueError> {
    let text = node.text_for("look")?;
    if text.trim().is_empty() {
        return Ok(None);
    }
    let fault = || {
        let help = match body_meant(&text) {
            Some(body) => format!("did you mean \"{body}\"?"),
            None => "name a body, such as \"dragon\", or give the path of a PNG or SVG".to_owned(),
        };
        ValueError::new(format!("{} is no body or picture", quoted(&text)), help)
    };
    parse(&text).map(Some).ok_or_else(fault)
}

/// The built-in body that `text` looks like a misspelling of.
pub(crate) fn body_meant(text: &str) -> Option<&'static str> {
    near_miss(text, body_names())
}
