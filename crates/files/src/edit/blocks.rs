//! Adds and removes members that stand on lines of their own: YAML's blocks, and a Godot resource's properties.

use std::ops::Range;

use tiltyard_util::ValueError;

use super::{Addition, Patch};
use crate::tree::yaml::dash_before;
use crate::tree::{Format, Kind, Node};

fn too_intricate() -> ValueError {
    ValueError::new(
        "this part of the file is shared, or has a layout that cannot be changed safely",
        "make this change in a text editor",
    )
}

impl Patch<'_> {
    /// Whether the members of `container` stand on lines of their own, with no brackets around them.
    pub(super) fn is_block(&self, container: Node) -> bool {
        matches!(self.tree.format, Format::Yaml | Format::Godot)
            && matches!(container.kind(), Kind::Section | Kind::Sections)
    }

    pub(super) fn is_in_block(&self, member: Node) -> bool {
        let is_possible = matches!(self.tree.format, Format::Yaml | Format::Godot);
        is_possible
            && self
                .tree
                .root()
                .and_then(|root| root.parent_of(member))
                .is_some_and(|parent| self.is_block(parent))
    }

    /// Where a member of a block begins: at its key, or at its dash.
    fn opening(&self, member: Node) -> usize {
        let start = member.item_span().start;
        match member.key_span() {
            Some(_) => start,
            None => dash_before(self.text, start).unwrap_or(start),
        }
    }

    pub(super) fn block_lines(&self, member: Node) -> Range<usize> {
        let opening = self.opening(member);
        self.line_start(opening)..self.next_line(member.span().end.max(opening))
    }

    pub(super) fn rearrange_block(
        &mut self,
        container: Node,
        removed: &[Node],
        added: &[Addition],
    ) -> Result<(), ValueError> {
        let start = container.span().start;
        let is_godot = self.tree.format == Format::Godot;
        if (!is_godot && self.text[start..].starts_with('*'))
            || removed.iter().any(|member| !container.writes_out(*member))
        {
            return Err(too_intricate());
        }
        let indent = " ".repeat(self.text[self.line_start(start)..start].chars().count());
        for &member in removed {
            let lines = self.block_lines(member);
            let opening = self.opening(member);
            if self.indent_at(opening).is_some() {
                self.replace(lines, "");
            } else {
                // It shares its line with a dash, so the next member moves up into its place.
                self.replace(opening..self.skip_blanks(lines.end), "");
            }
        }
        let line_end = self.line_end;
        let is_list = container.kind() == Kind::Sections;
        let line = |addition: &Addition| match addition {
            Addition::Field { key, value } if is_godot => format!("{key} = {value}{line_end}"),
            Addition::Field { key, value } => format!("{indent}{key}: {value}{line_end}"),
            Addition::Item(lines) if lines.ends_with(['\n', '\r']) => lines.clone(),
            Addition::Item(item) if is_list => format!("{indent}- {item}{line_end}"),
            Addition::Item(member) => format!("{indent}{member}{line_end}"),
        };
        let mut lines: String = added.iter().map(line).collect();
        if lines.is_empty() && !is_godot && removed.len() == container.children().count() {
            lines = format!("{indent}  {}{line_end}", if is_list { "[]" } else { "{}" });
        }
        if !lines.is_empty() {
            self.insert_lines_below(container.span().end, lines);
        }
        Ok(())
    }

    /// Whether these additions are a block's lines, to go in place of YAML's empty `[]` or `{}`.
    pub(super) fn refills_block(
        &self,
        container: Node,
        removed: &[Node],
        added: &[Addition],
    ) -> bool {
        let are_lines = added.iter().any(
            |addition| matches!(addition, Addition::Item(text) if text.ends_with(['\n', '\r'])),
        );
        self.tree.format == Format::Yaml
            && are_lines
            && !self.is_block(container)
            && removed.len() == container.children().count()
    }

    pub(super) fn refill_block(&mut self, container: Node, added: &[Addition]) {
        let span = container.span();
        self.replace(
            self.whole_lines(span.clone())
                .unwrap_or(self.blanks_before(span.start)..span.end),
            "",
        );
        for addition in added {
            if let Addition::Item(lines) = addition {
                self.insert_lines_below(span.end, lines.clone());
            }
        }
    }

    pub(super) fn insert_below_member(&mut self, container: Node, member: Node, items: &[String]) {
        let opening = self.opening(member);
        let lead = if container.kind() == Kind::Sections {
            "- "
        } else {
            ""
        };
        for item in items {
            let lines = match self
                .indent_at(opening)
                .filter(|_| !item.ends_with(['\n', '\r']))
            {
                Some(indent) => format!("{indent}{lead}{item}{}", self.line_end),
                None => item.clone(),
            };
            self.insert_lines_below(member.span().end.max(opening), lines);
        }
    }
}
