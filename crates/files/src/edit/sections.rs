//! Changes TOML's `[sections]`, which are lines and have no closing bracket.

use std::ops::Range;

use tiltyard_util::ValueError;

use super::{Addition, Patch};
use crate::tree::toml::key_parts;
use crate::tree::{Kind, Node};

/// A `[header]`, or a `key = value`.
#[derive(Clone, Debug)]
struct Statement {
    /// From the start of its line to the end of the header or the value.
    span: Range<usize>,
    is_header: bool,
    /// The number of keys between the queried node and this statement.
    depth: usize,
    /// Whether the statement belongs to a `[header]` nested inside the queried node.
    is_under_inner_header: bool,
}

impl Patch<'_> {
    pub(super) fn rearrange_sections(
        &mut self,
        container: Node,
        removed: &[Node],
        added: &[Addition],
    ) -> Result<(), ValueError> {
        let mut sections = String::new();
        let mut values = String::new();
        let gap = self.gap_between_sections(container);
        for addition in added {
            match addition {
                Addition::Field { key, value } => {
                    values += &format!(
                        "{}{key} = {value}{}",
                        self.key_prefix(container),
                        self.line_end
                    );
                }
                Addition::Item(text) if text.trim_start().starts_with('[') => {
                    sections += &format!("{gap}{text}")
                }
                Addition::Item(text) if text.ends_with(['\n', '\r']) => values += text,
                Addition::Item(text) => values += &format!("{text}{}", self.line_end),
            }
        }
        let statements = self.statements(container);
        if !values.is_empty() {
            self.add_values(&statements, values)?;
        }
        if !sections.is_empty() {
            let end = statements
                .last()
                .map_or(self.text.len(), |last| last.span.end);
            self.insert_lines_below(end, sections);
        }
        for &member in removed {
            for lines in self.extent(member) {
                let start = self.blank_lines_before(lines.start, member);
                self.replace(start..lines.end, "");
            }
        }
        if added.is_empty() && removed.len() == container.children().count() {
            self.keep_empty(container, &statements)?;
        }
        Ok(())
    }

    pub(super) fn insert_after_section(&mut self, container: Node, member: Node, items: &[String]) {
        let gap = if self.has_header(member) {
            self.gap_between_sections(container)
        } else {
            ""
        };
        let mut lines = String::new();
        for item in items {
            lines += gap;
            lines += item;
            self.end_line(&mut lines);
        }
        if let Some(own_lines) = self.extent(member).first() {
            let end = self.text[..own_lines.end].trim_end().len();
            self.insert_lines_below(end, lines);
        }
    }

    /// Adds `key = value` lines after a section's existing ones.
    fn add_values(&mut self, statements: &[Statement], lines: String) -> Result<(), ValueError> {
        if statements.is_empty() {
            self.insert_lines_below(self.text.len(), lines);
            return Ok(());
        }
        let own = statements.iter().rfind(|statement| {
            !statement.is_under_inner_header && (!statement.is_header || statement.depth == 0)
        });
        let anchor = own.ok_or_else(|| {
            ValueError::new(
                "this section has no header of its own to add a line under",
                "make this change in a text editor",
            )
        })?;
        self.insert_lines_below(anchor.span.end, lines);
        Ok(())
    }

    /// Writes an explicit empty list or table when its last member is removed, since the game still needs it.
    fn keep_empty(&mut self, container: Node, statements: &[Statement]) -> Result<(), ValueError> {
        let (Some(root), Some(first)) = (self.tree.root(), statements.first()) else {
            return Ok(());
        };
        if container == root || self.has_header(container) {
            return Ok(());
        }
        let parts = key_parts(self.text, first.span.start);
        let Some(own) = parts.len().checked_sub(first.depth + 1) else {
            return Ok(());
        };
        let through = |last: usize| &self.text[parts[0].start..parts[last].end];
        let line_end = self.line_end;
        let text = if !first.is_header {
            format!("{} = {{}}{line_end}", through(own))
        } else if container.kind() == Kind::Section {
            format!("[{}]{line_end}", through(own))
        } else {
            let line = format!("{} = []{line_end}", &self.text[parts[own].clone()]);
            let parent = root.parent_of(container);
            let siblings = self.statements(parent.unwrap_or(root));
            if self.add_values(&siblings, line.clone()).is_ok() {
                return Ok(());
            }
            if own == 0 {
                self.insert(siblings.first().map_or(0, |top| top.span.start), &line);
                return Ok(());
            }
            format!("[{}]{line_end}{line}", through(own - 1))
        };
        self.insert_lines_below(first.span.end, text);
        Ok(())
    }

    /// Whether `container` is an empty placeholder such as `units = []` that the added lines should replace.
    pub(super) fn is_placeholder(&self, container: Node, added: &[Addition]) -> bool {
        let is_lines = |addition: &Addition| matches!(addition, Addition::Item(text) if text.ends_with(['\n', '\r']));
        container.children().next().is_none() && added.iter().all(is_lines)
    }

    pub(super) fn replace_placeholder(&mut self, container: Node, added: &[Addition]) {
        let line =
            self.line_start(container.item_span().start)..self.next_line(container.span().end);
        self.replace(line.clone(), "");
        for addition in added {
            match addition {
                Addition::Item(text) if text.trim_start().starts_with('[') => {
                    self.insert_lines_below(self.text.len(), format!("{}{text}", self.line_end));
                }
                Addition::Item(text) => self.insert(line.start, text),
                Addition::Field { .. } => {}
            }
        }
    }

    /// Renames a section, in its own header and in every nested header or dotted key that includes its name.
    pub(super) fn rename_section(&mut self, section: Node, key: &str) {
        for statement in self.statements(section) {
            let parts = key_parts(self.text, statement.span.start);
            if let Some(own) = parts.len().checked_sub(statement.depth + 1) {
                self.replace(parts[own].clone(), key);
            }
        }
    }

    /// The ranges of whole lines that make up a member, including the comments between its statements.
    pub(super) fn extent(&self, member: Node) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for statement in self.statements(member) {
            let end = self.next_line(statement.span.end);
            match runs.last_mut() {
                Some(run) if self.skip_trivia(run.end) >= statement.span.start => run.end = end,
                _ => runs.push(statement.span.start..end),
            }
        }
        runs
    }

    /// The statements that make up `node`, in file order.
    fn statements(&self, node: Node) -> Vec<Statement> {
        let mut statements = Vec::new();
        let mut pending = vec![(node, 0, false)];
        while let Some((node, depth, is_under_inner_header)) = pending.pop() {
            let is_header = self.has_header(node);
            let holds_statements = matches!(node.kind(), Kind::Section | Kind::Sections);
            if is_header || !holds_statements {
                let start = if is_header {
                    node.span().start
                } else {
                    node.item_span().start
                };
                statements.push(Statement {
                    span: self.line_start(start)..node.span().end,
                    is_header,
                    depth,
                    is_under_inner_header,
                });
            }
            if holds_statements {
                let child_depth = depth + usize::from(node.kind() == Kind::Section);
                let is_under = is_under_inner_header || (is_header && depth > 0);
                pending.extend(node.children().map(|child| (child, child_depth, is_under)));
            }
        }
        statements.sort_by_key(|statement| statement.span.start);
        statements
    }

    fn has_header(&self, node: Node) -> bool {
        node.kind() == Kind::Section && node.raw().starts_with('[')
    }

    /// The prefix for a new line in this section: the indentation, plus the path if it uses dotted keys.
    fn key_prefix(&self, section: Node) -> &str {
        let value = section
            .children()
            .find(|child| !matches!(child.kind(), Kind::Section | Kind::Sections));
        let key = value.map_or(0, |value| value.item_span().start);
        &self.text[self.line_start(key)..key]
    }

    /// The separator for a new section: a blank line, unless the existing sections have none.
    fn gap_between_sections(&self, container: Node) -> &'static str {
        let last = container.children().skip(1).last();
        let is_packed = last.is_some_and(|last| {
            let start = self.extent(last).first().map_or(0, |lines| lines.start);
            let line_above =
                &self.text[self.line_start(self.text[..start].trim_end().len())..start];
            self.blank_lines_before(start, last) == start && !line_above.starts_with('#')
        });
        if is_packed { "" } else { self.line_end }
    }

    /// The start of the blank lines above a section, or `start` if there are none.
    fn blank_lines_before(&self, start: usize, member: Node) -> usize {
        let filled = self.text[..start].trim_end().len();
        if member.kind() != Kind::Section || filled == 0 {
            return start;
        }
        self.next_line(filled).min(start)
    }
}
