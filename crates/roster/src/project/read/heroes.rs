//! Parses the `heroes` and `sieges` of a project file.

use tiltyard_combat::{LEVELS, Name};
use tiltyard_files::tree::Node;
use tiltyard_util::ValueError;

use super::Reader;
use crate::amount;

const KEYS: [&str; 4] = ["roster", "fields", "names", "level"];

impl Reader {
    pub(super) fn read_heroes(&mut self, heroes: Node) {
        for (key, value) in self.members(heroes, &KEYS) {
            match key {
                "roster" => {
                    self.heroes.list.get_or_insert_default().roster =
                        self.text(key, value).map(Into::into)
                }
                "fields" => {
                    self.heroes.list.get_or_insert_default().mapping = self.read_fields(value)
                }
                "names" => self.read_hero_names(value),
                _ => {
                    self.heroes.level = self
                        .checker
                        .accept(value, amount::whole_number(value, LEVELS))
                }
            }
        }
        if self.heroes.list.is_some() && !self.heroes.names.is_empty() {
            let fault = ValueError::new(
                "these heroes have both a list of their own and `names`",
                "keep `roster` and `fields` for a list, or `names` for members of the roster",
            );
            self.checker.refuse(heroes, fault);
        }
    }

    fn read_hero_names(&mut self, names: Node) {
        for item in self.items(names, "names: [\"Fighter\", \"Mage\"]") {
            let name = item.text_for("name").and_then(|text| Name::new(&text));
            self.heroes.names.extend(self.checker.accept(item, name));
            self.hero_names.push(item.id);
        }
    }

    pub(super) fn read_sieges(&mut self, paths: Node) {
        let items = self.items(paths, "sieges: [\"floors\", \"boss.ron\"]");
        let paths = items
            .into_iter()
            .filter_map(|item| self.text("siege", item));
        self.sieges = Some(paths.map(Into::into).collect());
    }

    fn items<'a>(&mut self, list: Node<'a>, example: &str) -> Vec<Node<'a>> {
        if !list.kind().is_sequence() {
            self.checker.refuse(
                list,
                ValueError::new("this is not a list", format!("write it as {example}")),
            );
            return Vec::new();
        }
        list.children().map(Node::inner).collect()
    }
}
