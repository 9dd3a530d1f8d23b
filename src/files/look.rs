//! A `look` as it is written: the name of a built-in body, or the path of a picture.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::number::BadNumber;
use super::tree::Node;
use super::{assets, project, quoted};
use crate::combat::Look;
use crate::wording::near_miss;

pub(crate) const PICTURE_EXTENSIONS: [&str; 2] = ["png", "svg"];

/// The name and the text of each file in `assets/art/bodies`.
pub(crate) static BODY_FILES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let files = assets::built_in("art/bodies").into_iter();
    files
        .filter(|file| assets::has_extension(file.path(), &["ron"]))
        .filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.text()?)))
        .collect()
});

fn body_names() -> impl Iterator<Item = &'static str> {
    BODY_FILES.iter().map(|&(name, _)| name)
}

pub(crate) fn parse(text: &str) -> Option<Look> {
    let text = text.trim();
    if assets::has_extension(Path::new(text), &PICTURE_EXTENSIONS) {
        return Some(Look::Picture(text.into()));
    }
    body_names()
        .find(|name| name.eq_ignore_ascii_case(text))
        .map(Look::Body)
}

/// The picture that the file at `naming` means. A path written on Windows is followed anywhere.
pub(crate) fn picture_path(naming: &Path, written: &str) -> PathBuf {
    let folder = naming.parent().unwrap_or(Path::new(""));
    folder.join(written.replace('\\', "/"))
}

/// The look that shows the picture at `path`, as the file at `naming` is to say it. With no file, the path is absolute.
pub(crate) fn naming_picture(naming: Option<&Path>, path: &Path) -> Option<Look> {
    let written = match naming {
        Some(naming) => project::path_entry(naming, path),
        None => std::path::absolute(path).ok()?.display().to_string(),
    };
    parse(&written).filter(|look| matches!(look, Look::Picture(_)))
}

/// A file that names pictures, being saved under another name.
#[derive(Clone)]
pub(crate) struct Move {
    /// `None` if it had no file yet.
    pub from: Option<PathBuf>,
    pub to: PathBuf,
}

impl Move {
    /// The look that shows the same picture from the new place, if it must be written otherwise there.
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

/// Only text is ours: an enum's variant is the game's own, even if a body has its name.
pub(super) fn read(node: Node) -> Result<Option<Look>, BadNumber> {
    let text = node.text_for("look")?;
    if text.trim().is_empty() {
        return Ok(None);
    }
    let fault = || {
        let cure = match body_meant(&text) {
            Some(body) => format!("did you mean \"{body}\"?"),
            None => "name a body, such as \"dragon\", or give the path of a PNG or SVG".to_owned(),
        };
        BadNumber::new(format!("{} is no body or picture", quoted(&text)), cure)
    };
    parse(&text).map(Some).ok_or_else(fault)
}

/// The body whose name this is a slip for.
pub(super) fn body_meant(text: &str) -> Option<&'static str> {
    near_miss(text, body_names())
}
