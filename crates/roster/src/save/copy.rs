//! "Save as": writes the edited roster under another name, in its own format or as new RON or CSV.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiltyard_files::edit::Patch;
use tiltyard_files::tree::{Format, Kind};
use tiltyard_files::{Diagnostic, Expect, RawFile, Report, Staged, assets, format, table};

use super::Changes;
use crate::project::{RulesAndGoals, resolved};
use crate::{Field, Inputs, Mapping, Origin, OwnFields, Reading, Request, Roster};

/// Whether a copy at this path is a folder rather than a single file.
pub(crate) fn is_folder_name(path: &Path) -> bool {
    format::by_extension(path).is_none()
        && !assets::has_extension(path, &tiltyard_files::ROSTER_EXTENSIONS)
}

impl Roster {
    /// The extension for a copy that preserves the most of the original.
    fn extension_for_copy(&self) -> &str {
        match &self.files[..] {
            _ if self.is_workbook() => "csv",
            [only] if format::by_extension(&only.tree.source.path) == Some(only.tree.format) => {
                only.tree
                    .source
                    .path
                    .extension()
                    .and_then(|extension| extension.to_str())
                    .unwrap_or("ron")
            }
            _ => "ron",
        }
    }

    /// The default path for a copy: next to the roster, but outside a roster folder, where names would clash.
    pub fn path_for_copy(&self) -> PathBuf {
        let path = match self.origin() {
            Origin::BuiltIn => return Path::new("assets").join("warriors"),
            Origin::Untitled => return PathBuf::from("my-roster.ron"),
            Origin::Disk(path) => path,
        };
        let stem = path.file_stem().unwrap_or_default().display();
        let name = format!("{stem}-copy.{}", self.extension_for_copy());
        let usual = Request::default().origin(self.inputs.project.as_deref());
        let usual = usual
            .path()
            .and_then(|usual| dunce::canonicalize(usual).ok());
        match dunce::canonicalize(tiltyard_files::folder_of(path)) {
            Ok(folder)
                if folder.ends_with("assets/warriors") || Some(&folder) == usual.as_ref() =>
            {
                folder.with_file_name(name)
            }
            _ => path.with_file_name(name),
        }
    }

    /// Saves a copy as one file if `path` has a known extension, else as a folder.
    /// A single file is overwritten if it exists. Files in a folder never are.
    pub fn save_copy(&self, changes: &Changes, path: &Path) -> Result<Self, Report> {
        let changed = self.changed_copy(changes)?;
        let (files, mapping) = changed.files_for_copy(path, self.is_workbook())?;
        let origin = Origin::Disk(path.to_owned());
        let mut request = Request {
            is_mapping_whole: self.inputs.mapping() != Mapping::default(),
            is_another_game: self.inputs.request.is_another_game,
            mapping,
            ..origin.clone().into()
        };
        let project = request.find_project()?;
        // A copy belongs to the same game, so there is no need to ask about the project that the original had.
        if let (Some(found), Some(own)) = (&project, &self.inputs.project)
            && self.inputs.assumed_project().is_none()
            && resolved(found.path()) == resolved(own.path())
            && !found.describes(path)
        {
            request.project = Some(found.path().to_owned());
        }
        let copy = Reading::of(Inputs::new(request, origin, files, project)).into_result()?;
        // Verify the copy. A table, for example, would skip a last row named Average.
        let mut pairs = copy.warriors.iter().zip(&changed.warriors);
        if copy.warriors.len() != changed.warriors.len()
            || pairs.any(|(read, meant)| !read.has_same_stats(meant))
        {
            let cause = "the copy would not open as the same warriors, so nothing was written";
            return Err(Diagnostic::new(path.display(), cause, "save it as a .ron file").into());
        }
        let stage = |file: &RawFile| {
            let expect = if file.path == path {
                Expect::Anything
            } else {
                Expect::Nothing
            };
            Staged::new(&file.path, &file.bytes, expect)
        };
        let staged = copy.inputs.files.iter().map(stage);
        tiltyard_files::commit_all(staged.collect::<Result<_, _>>()?, &[])?;
        // If this fails the rules and goals stay unsaved, and the next save says why.
        let mut copy = copy
            .with_project_for(&changes.rules_and_goals, &changed)
            .unwrap_or(copy);
        if changed.has_any_hero() && !copy.has_any_hero() {
            copy.warnings.add(|| {
                Diagnostic::new(
                    path.display(),
                    "the heroes are ordinary warriors in this copy, since the project here is about the original",
                    "to keep them as heroes, save the copy in a folder with no project",
                )
            });
        }
        Ok(copy)
    }

    /// The files of a copy at `path`, and the mapping to read them with.
    fn files_for_copy(
        &self,
        path: &Path,
        was_workbook: bool,
    ) -> Result<(Vec<RawFile>, Mapping), Diagnostic> {
        let is_in = |format| self.files.iter().all(|file| file.tree.format == format);
        let is_table = self.files.iter().any(|file| file.tree.header.is_some());
        let (bytes, mapping) = match format::by_extension(path) {
            Some(format) if is_in(format) && !was_workbook && self.files.len() == 1 => {
                (self.inputs.files[0].bytes.clone(), self.inputs.mapping())
            }
            Some(Format::Ron) if self.files.iter().all(|file| file.is_plain_or_blank()) => {
                (self.joined().into_bytes(), self.inputs.mapping())
            }
            Some(Format::Ron) => {
                let ron = self.to_ron(OwnFields::Carried);
                (ron.into_bytes(), Mapping::default())
            }
            Some(Format::Table) => {
                let delimiter = if assets::has_extension(path, &["csv"]) {
                    table::Delimiter::Comma
                } else {
                    table::Delimiter::Tab
                };
                let csv = self.to_csv(OwnFields::Carried, delimiter)?;
                (table::for_spreadsheet(&csv), Mapping::default())
            }
            None if is_folder_name(path) && !is_table => {
                return Ok((self.files_in_folder(path)?, self.inputs.mapping()));
            }
            _ => {
                return Err(Diagnostic::new(
                    path.display(),
                    "this roster cannot be written as that kind of file",
                    "end the name in .ron or .csv, or as the roster's own name ends",
                ));
            }
        };
        let path = path.to_owned();
        Ok((vec![RawFile { path, bytes }], mapping))
    }

    fn has_any_hero(&self) -> bool {
        self.warriors.iter().any(|warrior| warrior.is_hero)
    }

    /// Writes a project file with these rules and goals and the heroes of `original`, for a copy that has no project.
    fn with_project_for(&self, rules_and_goals: &RulesAndGoals, original: &Self) -> Option<Self> {
        let lacks_heroes = original.has_any_hero() && !self.has_any_hero();
        let is_needed = lacks_heroes || *rules_and_goals != self.rules_and_goals();
        if self.inputs.project.is_some() || !is_needed {
            return None;
        }
        let mut changes = Changes {
            rules_and_goals: rules_and_goals.clone(),
            ..self.changes()
        };
        for (kept, meant) in changes.kept.iter_mut().flatten().zip(&original.warriors) {
            kept.is_hero = meant.is_hero;
        }
        self.prepare(&changes).ok()?.write().ok()
    }

    /// The roster after the changes, in memory only, without updating the project or reporting risks.
    fn changed_copy(&self, changes: &Changes) -> Result<Self, Report> {
        let rewritten = self.rewritten(changes)?;
        let mut files: Vec<RawFile> = rewritten.sources.iter().map(RawFile::from).collect();
        if self.is_workbook() {
            files[0].path.set_extension("tsv");
        }
        let mut inputs = self.inputs.with_mapping(self.inputs.mapping());
        inputs.files = Arc::new(files);
        inputs.hero_files = Arc::new(rewritten.hero_sources.iter().map(RawFile::from).collect());
        inputs.is_described &= self.has_hero_list();
        let mut changed = self.read_back(inputs)?;
        for (read, written) in changed.warriors.iter_mut().zip(&rewritten.warriors) {
            for field in Field::OPTIONAL {
                field.copy(written.warrior, read);
            }
            read.is_hero = written.warrior.is_hero;
        }
        self.verify(&changed, &rewritten.warriors)?;
        Ok(changed)
    }

    fn files_in_folder(&self, folder: &Path) -> Result<Vec<RawFile>, Diagnostic> {
        if self.files[0].tree.belongs_to_engine() {
            return Err(Diagnostic::new(
                folder.display(),
                "copies of a game engine's files would repeat their ids",
                "end the name in .ron or .csv",
            ));
        }
        let extension = self.files[0].tree.format.to_string().to_lowercase();
        if folder.is_dir() && !assets::files_in(folder, &["ron", &extension])?.is_empty() {
            return Err(Diagnostic::new(
                folder.display(),
                format!(
                    "this folder already holds .{extension} files, which would join the roster"
                ),
                format!("choose a new folder, or a file name that ends in .{extension}"),
            ));
        }
        let in_folder = |file: &RawFile| RawFile {
            path: folder
                .join(file.path.file_name().unwrap_or_default())
                .with_extension(&extension),
            bytes: file.bytes.clone(),
        };
        Ok(self.inputs.files.iter().map(in_folder).collect())
    }

    /// Joins the warriors and comments of several plain files into one RON list.
    fn joined(&self) -> String {
        let has_implicit_some = self.files.iter().any(|file| file.tree.has_implicit_some());
        let mut joined = String::from(if has_implicit_some {
            "#![enable(implicit_some)]\n[\n"
        } else {
            "[\n"
        });
        for file in &self.files {
            let tree = &file.tree;
            let mut patch = Patch::new(tree);
            let span = tree
                .root()
                .map_or(tree.source.text.len()..0, |root| root.span());
            patch.replace_around_comments(0..span.start, "");
            if tree.root().is_some_and(|root| root.kind() == Kind::List) {
                patch.replace(span.start..span.start + 1, "");
                patch.replace(span.end - 1..span.end, "");
            }
            let last_end = file
                .placements
                .last()
                .map(|last| tree.node(last.entry).span().end);
            if let Some(end) = last_end.filter(|&end| patch.comma_after(end).is_none()) {
                patch.insert(end, ",");
            }
            joined += &tiltyard_files::with_lf(&patch.finish());
            joined += "\n";
        }
        joined.trim_end().to_owned() + "\n]\n"
    }
}
