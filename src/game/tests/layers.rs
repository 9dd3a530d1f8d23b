//! Reads the source, and fails on an import that points up a layer or from one scene to another.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};

/// From the crate's root: `["game", "kit", "ui"]`.
type ModulePath = Vec<String>;

/// Gathers every path into this crate that a file names, in a `use` or in its code.
struct Imports {
    module: ModulePath,
    found: Vec<ModulePath>,
}

impl Imports {
    fn of(module: &[String], code: &str) -> Vec<ModulePath> {
        let mut imports = Self {
            module: module.to_vec(),
            found: Vec::new(),
        };
        imports.visit_file(&syn::parse_file(code).unwrap());
        imports.found
    }

    fn add(&mut self, written: &[String]) {
        let ups = written.iter().take_while(|name| *name == "super").count();
        if ups > 0 {
            self.found
                .push([&self.module[..self.module.len() - ups], &written[ups..]].concat());
        } else if written[0] == "crate" {
            self.found.push(written[1..].to_vec());
        }
    }

    fn add_tree(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            syn::UseTree::Name(name) => self.add(&with(&name.ident)),
            syn::UseTree::Rename(rename) => self.add(&with(&rename.ident)),
            syn::UseTree::Glob(_) => self.add(prefix),
            syn::UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_tree(prefix, tree);
                }
            }
        }
    }
}

impl Visit<'_> for Imports {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names = path
            .segments
            .iter()
            .map(|segment| segment.ident.to_string());
        self.add(&names.collect::<Vec<_>>());
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// Tests may use the whole game.
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            self.module.push(item.ident.to_string());
            visit::visit_item_mod(self, item);
            self.module.pop();
        }
    }
}

/// Each module under `folder` but the tests, with what it imports.
fn read_imports(folder: &Path, module: &[String], imports: &mut Vec<(ModulePath, ModulePath)>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let module = match name.as_str() {
            "tests" | "testing" => continue,
            "mod" | "lib" => module.to_vec(),
            _ => [module, &[name]].concat(),
        };
        if path.is_dir() {
            read_imports(&path, &module, imports);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            for target in Imports::of(&module, &std::fs::read_to_string(&path).unwrap()) {
                imports.push((module.clone(), target));
            }
        }
    }
}

fn all_imports() -> Vec<(ModulePath, ModulePath)> {
    let mut imports = Vec::new();
    read_imports(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &[],
        &mut imports,
    );
    imports
}

fn is_allowed(from: &[String], to: &[String]) -> bool {
    let from: Vec<&str> = from.iter().map(String::as_str).collect();
    let to: Vec<&str> = to.iter().map(String::as_str).collect();
    match (&from[..], &to[..]) {
        (["game", "scenes", own, ..], ["game", "scenes", other, ..]) => own == other,
        (["game", "scenes" | "model", ..], ["game", layer, ..]) => {
            ["model", "staging", "fight", "kit"].contains(layer)
        }
        (["game", "staging", ..], ["game", layer, ..]) => {
            ["staging", "fight", "kit"].contains(layer)
        }
        (["game", "kit" | "fight" | "layout", ..], ["game", layer, ..]) => *layer == "kit",
        _ => true,
    }
}

#[test]
fn no_import_points_up_a_layer_or_at_another_scene() {
    let imports = all_imports();
    assert!(imports.len() > 500, "the source was not found");
    let wrong: Vec<String> = imports
        .iter()
        .filter(|(from, to)| !is_allowed(from, to))
        .map(|(from, to)| format!("{} imports {}", from.join("::"), to.join("::")))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_wrong_import_is_seen_however_it_is_written() {
    for (module, code, is_right) in [
        (
            "game::scenes::duel::panel",
            "use crate::game::scenes::siege::SCREEN;",
            false,
        ),
        (
            "game::scenes::duel::panel",
            "use super::super::{balance::Lab as L};",
            false,
        ),
        (
            "game::scenes::duel",
            "fn f() { super::siege::plugin() }",
            false,
        ),
        (
            "game::kit::ui",
            "use crate::{files, game::{model::roster::*}};",
            false,
        ),
        (
            "game::model::lineup",
            "fn f(_: Res<crate::game::scenes::duel::Fight>) {}",
            false,
        ),
        ("game::model::lineup", "use crate::game::layout;", false),
        (
            "game::scenes::duel::panel",
            "use {super::Fight, crate::game::model};",
            true,
        ),
    ] {
        let module: ModulePath = module.split("::").map(String::from).collect();
        let imports = Imports::of(&module, code);
        assert_eq!(
            imports.iter().all(|to| is_allowed(&module, to)),
            is_right,
            "{code}"
        );
    }
}

#[test]
fn no_folders_import_each_other_in_a_cycle() {
    let imports = all_imports();
    for parent in [["game", "kit"], ["game", "model"]] {
        let child = |path: &ModulePath| {
            let is_inside = path.len() > parent.len() && path[..parent.len()] == parent;
            is_inside.then(|| path[parent.len()].clone())
        };
        let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for (from, to) in &imports {
            if let Some((from, to)) = child(from).zip(child(to)).filter(|(from, to)| from != to) {
                uses.entry(from).or_default().insert(to);
            }
        }
        // Whatever uses nothing that is left is in no cycle.
        while let Some(leaf) = uses
            .keys()
            .find(|name| uses[*name].iter().all(|used| !uses.contains_key(used)))
        {
            uses.remove(&leaf.clone());
        }
        assert!(uses.is_empty(), "a cycle under {parent:?}, among {uses:#?}");
    }
}
