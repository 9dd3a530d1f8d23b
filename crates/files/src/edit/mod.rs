//! Changes to a tree, made in its own text and touching no byte that need not change.

mod brackets;
mod lines;
pub mod literal;
mod rows;
mod sections;

use std::ops::Range;

use crate::number::ValueError;
use crate::tree::lexical::comments;
use crate::tree::{Format, Kind, Node, Tree};

/// What to add to a list, a struct or a map.
#[derive(Clone, Debug)]
pub enum Addition {
    /// A value under a key, both as they are to be written.
    Field { key: String, value: String },
    /// A whole item with any key, as [`Patch::copy`] gives it.
    Item(String),
}

#[derive(Debug)]
struct Splice {
    range: Range<usize>,
    text: String,
    /// Set for whole lines, which a last line with no line end must not run into.
    starts_line: bool,
}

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

    /// Replaces a value but for the comments in it.
    pub fn set(&mut self, node: Node, text: &str) {
        if node.kind().is_container() {
            self.replace_around_comments(node.span(), text);
        } else {
            self.replace(node.span(), text);
        }
    }

    /// Gives a member of a map another key.
    pub fn set_key(&mut self, member: Node, key: &str) {
        if member.kind() == Kind::Section {
            self.rename_section(member, key);
        } else if let Some(span) = member.bare_key_span() {
            self.replace(span, key);
        }
    }

    /// Removes some of a container's members, and adds others at its end. Call it once a container.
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

    /// Adds items after a member that is not the last to stay.
    pub fn insert_after(&mut self, container: Node, member: Node, items: &[String]) {
        match container.kind() {
            Kind::Section | Kind::Sections => self.insert_after_section(container, member, items),
            _ => self.append(container, member, items, true),
        }
    }

    /// Adds a row or an item, as [`copy`](Self::copy) gives it, before one of the same list or map.
    pub fn insert_entry_before(&mut self, member: Node, item: &str) {
        let start = match self.tree.format {
            Format::Table => Some(member.span().start),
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

    /// Whether it has lines of its own in TOML, as opposed to standing between brackets.
    fn is_statement(&self, member: Node) -> bool {
        let parent = self.tree.root().and_then(|root| root.parent_of(member));
        parent.is_some_and(|parent| matches!(parent.kind(), Kind::Section | Kind::Sections))
    }

    /// The text of one item with its key, after the changes that were made within it.
    pub fn copy(mut self, item: Node) -> String {
        self.sort();
        if item.kind() != Kind::Section {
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
        let is_made_of_lines = matches!(self.tree.format, Format::Table | Format::Toml);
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

    /// Adds `lines`, which end in a line end, below the line that `at` is on.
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
        if self.tree.format != Format::Toml {
            for comment in comments(&self.text[range.clone()], self.tree.format) {
                kept += comment;
                kept += if comment.starts_with("//") {
                    self.line_end
                } else {
                    " "
                };
            }
        }
        self.replace(range, &(kept + text));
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
            // Two removals may both claim the space between them.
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
