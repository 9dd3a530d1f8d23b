//! Adds and removes members between brackets: all of RON and JSON, and TOML's inline values.

use std::collections::HashSet;

use super::{Addition, Patch};
use crate::tree::lexical::comments;
use crate::tree::{Format, Kind, Node};

const INDENT: &str = "    ";

impl Patch<'_> {
    pub(super) fn rearrange_brackets(
        &mut self,
        container: Node,
        removed: &[Node],
        added: &[Addition],
    ) {
        let removed: HashSet<_> = removed.iter().map(|member| member.id).collect();
        let mut last_kept = None;
        let mut last = None;
        for member in container.children() {
            if removed.contains(&member.id) {
                self.remove_member(member, last_kept.is_some());
            } else {
                last_kept = Some(member);
            }
            last = Some(member);
        }
        let ends_in_comma = match last {
            Some(last) => self.comma_after(last.span().end).is_some(),
            None => self.tree.format == Format::Ron,
        };
        let items: Vec<String> = added
            .iter()
            .map(|addition| self.item_text(container, addition))
            .collect();
        match last_kept {
            Some(anchor) if items.is_empty() => {
                if !ends_in_comma && let Some(comma) = self.comma_after(anchor.span().end) {
                    self.replace(comma..comma + 1, "");
                }
            }
            Some(anchor) => self.append(container, anchor, &items, ends_in_comma),
            None if items.is_empty() => {}
            None => self.fill(container, &items, ends_in_comma),
        }
    }

    fn item_text(&self, container: Node, addition: &Addition) -> String {
        let (key, value) = match addition {
            Addition::Item(text) => return text.clone(),
            Addition::Field { key, value } => (key, value),
        };
        let usual = if self.tree.format == Format::Toml {
            " = "
        } else {
            ": "
        };
        let written = container.children().find_map(|member| {
            let between = self.text.get(member.key_span()?.end..member.span().start)?;
            matches!(between, ":" | ": " | " : " | "=" | " = ").then_some(between)
        });
        format!("{key}{}{value}", written.unwrap_or(usual))
    }

    /// Removes a member. A struct or map is removed with the comments on its lines; other values leave them.
    fn remove_member(&mut self, member: Node, follows_kept: bool) {
        let span = member.item_span();
        let comma = self.comma_after(span.end);
        let near_comma = comma.filter(|&comma| self.skip_blanks(span.end) == comma);
        let with_comma = span.start..near_comma.map_or(span.end, |comma| comma + 1);
        if let (Some(comma), None) = (comma, near_comma) {
            self.replace(comma..comma + 1, "");
        }
        let is_entry = member.inner().kind().is_keyed();
        let may_go = |text: &str| is_entry || comments(text, self.tree.format).next().is_none();
        let range = match self.whole_lines(with_comma.clone()) {
            Some(lines) if may_go(&self.text[lines.clone()]) => lines,
            _ if follows_kept && self.indent_at(span.start).is_none() => {
                self.blanks_before(span.start)..with_comma.end
            }
            _ => span.start..self.skip_blanks(with_comma.end),
        };
        if is_entry {
            self.replace(range, "");
        } else {
            self.replace_around_comments(range, "");
        }
    }

    /// The trailing comments that are removed with `entry`, formatted to go above it if it is restored.
    pub fn comments_beside(&self, entry: Node) -> String {
        let span = entry.item_span();
        let end = self
            .comma_after(span.end)
            .map_or(span.end, |comma| comma + 1);
        let is_bracketed = matches!(self.tree.format, Format::Ron | Format::Json);
        let (true, Some(indent), Some(line_end)) = (
            is_bracketed,
            self.indent_at(span.start),
            self.line_tail(end),
        ) else {
            return String::new();
        };
        let beside = comments(&self.text[end..line_end], self.tree.format);
        beside
            .map(|comment| format!("{comment}{}{indent}", self.line_end))
            .collect()
    }

    /// Adds items after `anchor`: on new lines if `anchor` starts its own line, otherwise on the same line.
    pub(super) fn append(
        &mut self,
        container: Node,
        anchor: Node,
        items: &[String],
        ends_in_comma: bool,
    ) {
        let span = anchor.item_span();
        let indent = self.indent_at(span.start);
        let separator = match indent {
            Some(indent) => format!("{}{indent}", self.line_end),
            None if self.is_packed(container) => String::new(),
            None => " ".to_owned(),
        };
        let mut text = format!("{separator}{}", items.join(&format!(",{separator}")));
        if ends_in_comma {
            text.push(',');
        }
        let after = match self.comma_after(span.end) {
            Some(comma) => comma + 1,
            None => {
                self.insert(span.end, ",");
                span.end
            }
        };
        // Insert at the end of the line, so that a trailing comment stays with the item it describes.
        let at = indent.and_then(|_| self.line_tail(after));
        self.insert(at.unwrap_or(after), &text);
    }

    /// Inserts `item` before `member`, on a new line if `member` starts its own line.
    pub fn insert_before(&mut self, member: Node, item: &str) {
        let start = member.item_span().start;
        let separator = self.indent_at(start).map_or(" ".to_owned(), |indent| {
            format!("{}{indent}", self.line_end)
        });
        self.insert(start, &format!("{item},{separator}"));
    }

    /// Reorders a list. `order` gives the items' current indices in the new order.
    /// Comments above and beside an item move with it.
    pub fn reorder(&mut self, list: Node, order: &[usize]) {
        let items: Vec<Node> = list.children().collect();
        if comments(list.raw(), self.tree.format).next().is_none() {
            for (item, &from) in items.iter().zip(order) {
                self.replace(item.span(), items[from].raw());
            }
            return;
        }
        let after = |item: &Node| {
            self.comma_after(item.span().end)
                .map_or(item.span().end, |comma| comma + 1)
        };
        let starts = std::iter::once(list.span().start + 1).chain(items.iter().map(after));
        // The boundaries between items, each with whether it is at the end of a `//` comment.
        let bounds: Vec<(usize, bool)> = starts
            .map(|start| {
                let end = self.line_tail(start).unwrap_or(start);
                (
                    end,
                    comments(&self.text[start..end], self.tree.format)
                        .any(|comment| comment.starts_with("//")),
                )
            })
            .collect();
        let (start, mut is_in_comment) = bounds[0];
        let (end, _) = bounds[items.len()];
        let mut text = String::new();
        let mut add = |next: &str, is_in_comment: bool| {
            if is_in_comment && !next.starts_with(['\n', '\r']) {
                text += self.line_end;
            }
            text += next;
        };
        for &from in order {
            let item_end = items[from].span().end;
            add(&self.text[bounds[from].0..item_end], is_in_comment);
            add(
                if self.comma_after(item_end).is_some() {
                    ""
                } else {
                    ","
                },
                false,
            );
            add(&self.text[item_end..bounds[from + 1].0], false);
            is_in_comment = bounds[from + 1].1;
        }
        add(&self.text[end..list.span().end], is_in_comment);
        self.replace(start..list.span().end, &text);
    }

    /// Whether the container is written with no space after its commas.
    fn is_packed(&self, container: Node) -> bool {
        let second = container.children().nth(1);
        second.is_some_and(|second| self.text[..second.item_span().start].ends_with(','))
    }

    /// Adds items to a container that has none left.
    fn fill(&mut self, container: Node, items: &[String], ends_in_comma: bool) {
        let close = container.span().end - 1;
        let is_inline = match self.tree.format {
            Format::Toml => container.kind() == Kind::Map,
            Format::Yaml => true,
            _ => container.kind() == Kind::Tuple || container.kind() == Kind::Struct,
        };
        if is_inline && (self.indent_at(close).is_none() || self.tree.format == Format::Yaml) {
            return self.insert(close, &items.join(", "));
        }
        let line = self.line_start(container.span().start);
        let outer = &self.text[line..self.skip_blanks(line)];
        let former = container
            .children()
            .find_map(|member| self.indent_at(member.item_span().start));
        let indent = former.map_or(format!("{outer}{INDENT}"), str::to_owned);
        let line_end = self.line_end;
        let comma = if ends_in_comma { "," } else { "" };
        let lines = format!(
            "{indent}{}{comma}{line_end}",
            items.join(&format!(",{line_end}{indent}"))
        );
        match self.indent_at(close) {
            Some(own) => self.insert(close - own.len(), &lines),
            None => self.insert(close, &format!("{line_end}{lines}{outer}")),
        }
    }
}
