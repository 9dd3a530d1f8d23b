//! Edits a parsed file's source text, changing as few bytes as possible.

mod blocks;
mod brackets;
mod lines;
pub mod literal;
mod rows;
mod sections;

use std::ops::Range;

use tiltyard_util::ValueError;

use crate::tree::lexical::comments;
use crate::tree::{Format, Kind, Node, Tree};

/// What to add to a list, a struct or a map.
#[derive(Clone, Debug)]
pub enum Addition {
    /// A key and a value, both already formatted for the file.
    Field { key: String, value: String },
    /// The text of a whole item including any key, as returned by [`Patch::copy`].
    Item(String),
}

/// What one member of a struct or map should become.
pub struct MemberEdit<'a> {
    /// The member as the file has it, if it does.
    pub old: Option<Node<'a>>,
    /// The key to add it under, formatted for the file.
    pub key: String,
    /// The new value inside any wrappers, formatted for the file. `None` removes the member.
    pub value: Option<String>,
}

#[derive(Clone, Debug)]
struct Splice {
    range: Range<usize>,
    text: String,
    /// Whether the text must start a new line. A line ending is added before it if one is missing.
    starts_line: bool,
}

#[derive(Clone)]
pub struct Patch<'a> {
    pub tree: &'a Tree,
    text: &'a str,
    line_end: &'static str,
    splices: Vec<Splice>,
}

impl<'a> Patch<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self {
            tree,
            text: &tree.source.text,
            line_end: tree.line_end,
            splices: Vec::new(),
        }
    }

    /// Adds the edits of another patch to the same text.
    pub fn include(&mut self, other: &Patch) {
        self.splices.extend_from_slice(&other.splices);
    }

    /// Replaces a value with `text`, keeping any comments inside it.
    pub fn set(&mut self, node: Node, text: &str) {
        if self.tree.format == Format::Yaml && (node.span().is_empty() || self.is_block(node)) {
            // It must stand apart from its key, and further in than that.
            self.replace_around_comments(node.span(), &format!(" {text}"));
        } else if node.kind().is_container() {
            self.replace_around_comments(node.span(), text);
        } else {
            self.replace(node.span(), text);
        }
    }

    /// Renames a map member's key.
    pub fn set_key(&mut self, member: Node, key: &str) {
        if member.kind() == Kind::Section && self.tree.format == Format::Toml {
            self.rename_section(member, key);
        } else if let Some(span) = member.bare_key_span() {
            self.replace(span, key);
        }
    }

    /// Sets, adds and removes members of `record`. Call it at most once per record.
    pub fn edit_members(&mut self, record: Node, edits: Vec<MemberEdit>) -> Result<(), ValueError> {
        let mut removed = Vec::new();
        let mut added = Vec::new();
        for MemberEdit { old, key, value } in edits {
            match (old, value) {
                (Some(old), Some(value)) => self.set(old.inner(), &value),
                (None, Some(value)) => added.push(Addition::Field { key, value }),
                (old, None) => removed.extend(old),
            }
        }
        self.rearrange(record, &removed, &added)
    }

    /// Removes some of a container's members and appends others. Call it at most once per container.
    pub fn rearrange(
        &mut self,
        container: Node,
        removed: &[Node],
        added: &[Addition],
    ) -> Result<(), ValueError> {
        if removed.is_empty() && added.is_empty() {
            return Ok(());
        }
        match container.kind() {
            _ if self.is_block(container) => self.rearrange_block(container, removed, added),
            _ if self.refills_block(container, removed, added) => {
                self.refill_block(container, added);
                Ok(())
            }
            Kind::Tuple if self.tree.format == Format::Yaml => Err(ValueError::new(
                "each of these entries is a YAML document of its own",
                "add or remove one in a text editor",
            )),
            Kind::Section | Kind::Sections => self.rearrange_sections(container, removed, added),
            _ if self.is_placeholder(container, added) => {
                self.replace_placeholder(container, added);
                Ok(())
            }
            _ => {
                self.rearrange_brackets(container, removed, added);
                Ok(())
            }
        }
    }

    /// Inserts items after `member`, which must not be the container's last remaining member.
    pub fn insert_after(&mut self, container: Node, member: Node, items: &[String]) {
        match container.kind() {
            _ if self.is_block(container) => self.insert_below_member(container, member, items),
            Kind::Section | Kind::Sections => self.insert_after_section(container, member, items),
            _ => self.append(container, member, items, true),
        }
    }

    /// Inserts a row or an item, as returned by [`copy`](Self::copy), before `member`.
    pub fn insert_entry_before(&mut self, member: Node, item: &str) {
        let start = match self.tree.format {
            Format::Table => Some(member.span().start),
            _ if self.is_in_block(member) => Some(self.block_lines(member).start),
            Format::Toml if self.is_statement(member) => {
                self.extent(member).first().map(|lines| lines.start)
            }
            _ => None,
        };
        match start {
            Some(start) => {
                let mut lines = item.to_owned();
                self.end_line(&mut lines);
                self.insert(start, &lines);
            }
            None => self.insert_before(member, item),
        }
    }

    /// Whether `member` is a TOML statement on its own lines, rather than part of an inline table or array.
    fn is_statement(&self, member: Node) -> bool {
        let parent = self.tree.root().and_then(|root| root.parent_of(member));
        parent.is_some_and(|parent| matches!(parent.kind(), Kind::Section | Kind::Sections))
    }

    /// The text of one item including its key, with this patch's edits applied.
    pub fn copy(mut self, item: Node) -> String {
        self.sort();
        if self.is_in_block(item) {
            return self.render_lines(self.block_lines(item));
        }
        if item.kind() != Kind::Section || self.tree.format != Format::Toml {
            return self.render(item.item_span());
        }
        let parts: Vec<String> = self
            .extent(item)
            .into_iter()
            .map(|lines| self.render_lines(lines))
            .collect();
        parts.concat()
    }

    pub fn finish(mut self) -> String {
        self.sort();
        let text = self.render(0..self.text.len());
        let is_made_of_lines = matches!(
            self.tree.format,
            Format::Table | Format::Toml | Format::Yaml
        );
        let lacks_last_line_end = !self.text.is_empty() && !self.text.ends_with(['\n', '\r']);
        match text.strip_suffix(self.line_end) {
            Some(unended) if is_made_of_lines && lacks_last_line_end => unended.to_owned(),
            _ => text,
        }
    }

    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        self.splices.push(Splice {
            range,
            text: text.to_owned(),
            starts_line: false,
        });
    }

    pub fn insert(&mut self, at: usize, text: &str) {
        self.replace(at..at, text);
    }

    /// Inserts `lines`, which must end in a line ending, below the line containing `at`.
    fn insert_lines_below(&mut self, at: usize, lines: String) {
        let next = self.next_line(at);
        self.splices.push(Splice {
            range: next..next,
            text: lines,
            starts_line: true,
        });
    }

    pub fn replace_around_comments(&mut self, range: Range<usize>, text: &str) {
        let mut kept = String::new();
        let inside = &self.text[range.clone()];
        let found: Vec<&str> = match self.tree.format {
            Format::Toml | Format::Yaml => crate::tree::toml::comments(inside).collect(),
            format => comments(inside, format).collect(),
        };
        for comment in found {
            kept += comment;
            kept += if comment.starts_with("/*") {
                " "
            } else {
                self.line_end
            };
        }
        if !matches!(self.tree.format, Format::Toml | Format::Yaml) || kept.is_empty() {
            return self.replace(range, &(kept + text));
        }
        // TOML allows no comment between a key and its value, so these go above the line.
        let line_start = self.line_start(range.start);
        self.replace(line_start..line_start, &kept);
        self.replace(range, text);
    }

    fn sort(&mut self) {
        self.splices
            .sort_by_key(|splice| (splice.range.start, splice.range.end));
    }

    fn render(&self, range: Range<usize>) -> String {
        let mut text = String::with_capacity(range.len());
        let mut copied = range.start;
        let is_within =
            |splice: &&Splice| splice.range.start >= range.start && splice.range.end <= range.end;
        for splice in self.splices.iter().filter(is_within) {
            let was_removed = !splice.range.is_empty() && splice.range.end <= copied;
            if was_removed {
                continue;
            }
            // Ranges can overlap, since two removals may both include the whitespace between them.
            text.push_str(&self.text[copied..splice.range.start.max(copied)]);
            if splice.starts_line {
                self.end_line(&mut text);
            }
            text.push_str(&splice.text);
            copied = copied.max(splice.range.end);
        }
        text + &self.text[copied..range.end]
    }

    fn render_lines(&self, range: Range<usize>) -> String {
        let mut text = self.render(range);
        self.end_line(&mut text);
        text
    }

    fn end_line(&self, text: &mut String) {
        if !text.is_empty() && !text.ends_with(['\n', '\r']) {
            text.push_str(self.line_end);
        }
    }
}

#[test]
fn comments_inside_a_toml_list_outlast_its_replacement() {
    let text = "hp = 5\ntarget = [\n  40, # as agreed\n  60,\n]\n";
    let tree = Tree::toml(&crate::Source::from_text("a.toml", text)).unwrap();
    let mut patch = Patch::new(&tree);
    patch.set(tree.root().unwrap().child("target").unwrap(), "[1, 2]");
    assert_eq!(patch.finish(), "hp = 5\n# as agreed\ntarget = [1, 2]\n");
}
