//! What Enter, Tab and a closing brace do to the indent of the lines at the cursor.

use std::ops::Range;

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{self, Event, Key, TextBuffer, TextEdit, Ui};

#[derive(Clone, Copy, Debug)]
enum Stroke {
    Enter,
    Tab,
    BackTab,
    Brace,
}

impl Stroke {
    fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } => match key {
                Key::Enter if modifiers.is_none() => Some(Self::Enter),
                Key::Tab if modifiers.is_none() => Some(Self::Tab),
                Key::Tab if modifiers.shift_only() => Some(Self::BackTab),
                _ => None,
            },
            Event::Text(ref text) if text == "}" => Some(Self::Brace),
            _ => None,
        }
    }
}

/// Handles the indenting keys before the text field sees them. Returns whether there were any.
pub fn take_keys(ui: &Ui, id: egui::Id, text: &mut String) -> bool {
    if !ui.memory(|memory| memory.has_focus(id)) {
        return false;
    }
    let Some(mut state) = TextEdit::load_state(ui.ctx(), id) else {
        return false;
    };
    let mut has_taken = false;
    while let Some(range) = state.cursor.char_range()
        && let Some(stroke) = ui.input_mut(|input| take_next_stroke(&mut input.events))
    {
        let [start, end] = range
            .sorted_cursors()
            .map(|cursor| usize::from(text.byte_index_from_char_index(cursor.index)));
        let selection = apply(stroke, text, start..end);
        let [start, end] = [selection.start, selection.end]
            .map(|offset| CCursor::new(text[..offset].chars().count()));
        state
            .cursor
            .set_char_range(Some(CCursorRange::two(start, end)));
        has_taken = true;
    }
    state.store(ui.ctx(), id);
    has_taken
}

/// Removes and returns the next indenting key, unless other typing precedes it, which would move the cursor first.
fn take_next_stroke(events: &mut Vec<Event>) -> Option<Stroke> {
    let is_typing = |event: &Event| match event {
        Event::Text(_) | Event::Paste(_) => true,
        // Skip the brace's key event, since its text event follows.
        Event::Key { key, pressed, .. } => {
            *pressed && !matches!(key, Key::CloseBracket | Key::CloseCurlyBracket)
        }
        _ => false,
    };
    let first = events.iter().position(is_typing)?;
    let stroke = Stroke::of(&events[first])?;
    events.remove(first);
    Some(stroke)
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Detects the indent unit that `text` uses: a tab, four spaces or two.
fn unit(text: &str) -> &'static str {
    let mut indents = text
        .lines()
        .filter(|line| !line.trim_start().starts_with('*'))
        .map(indent_of);
    match indents.find(|indent| indent.len() > 1 || *indent == "\t") {
        Some(indent) if indent.starts_with('\t') => "\t",
        Some(indent) if indent.len() >= 4 => "    ",
        _ => "  ",
    }
}

fn outdented<'a>(line: &'a str, unit: &str) -> &'a str {
    let step = if line.starts_with('\t') {
        1
    } else {
        unit.len()
    };
    &line[step.min(indent_of(line).len())..]
}

/// Applies a keystroke to `text`, and returns the new selection. All ranges are in bytes.
fn apply(stroke: Stroke, text: &mut String, selection: Range<usize>) -> Range<usize> {
    let unit = unit(text);
    let line_start = text[..selection.start].rfind('\n').map_or(0, |end| end + 1);
    let before = &text[line_start..selection.start];
    let (replaced, typed) = match stroke {
        Stroke::Enter => {
            let deeper = if before.trim_end().ends_with(['{', '[', '(']) {
                unit
            } else {
                ""
            };
            (selection, format!("\n{}{deeper}", indent_of(before)))
        }
        Stroke::Brace if before.trim().is_empty() => (
            line_start..selection.end,
            format!("{}}}", outdented(before, unit)),
        ),
        Stroke::Brace => (selection, "}".to_owned()),
        Stroke::Tab if selection.is_empty() => (selection, unit.to_owned()),
        Stroke::Tab => {
            return shift_lines(text, line_start, selection, |line| format!("{unit}{line}"));
        }
        Stroke::BackTab => {
            return shift_lines(text, line_start, selection, |line| {
                outdented(line, unit).to_owned()
            });
        }
    };
    let cursor = replaced.start + typed.len();
    text.replace_range(replaced, &typed);
    cursor..cursor
}

fn shift_lines(
    text: &mut String,
    start: usize,
    selection: Range<usize>,
    shift: impl Fn(&str) -> String,
) -> Range<usize> {
    // A selection that ends at the start of a line does not include that line.
    let last = selection.end - usize::from(text[selection.clone()].ends_with('\n'));
    let end = text[last..]
        .find('\n')
        .map_or(text.len(), |length| last + length);
    let lines = text[start..end].split('\n').map(|line| {
        if line.is_empty() {
            String::new()
        } else {
            shift(line)
        }
    });
    let shifted = lines.collect::<Vec<_>>().join("\n");
    text.replace_range(start..end, &shifted);
    if selection.is_empty() {
        let cursor = (selection.start + start + shifted.len())
            .saturating_sub(end)
            .max(start);
        return cursor..cursor;
    }
    start..start + shifted.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_stroke_keeps_to_the_texts_own_indent() {
        // The two bars stand at the ends of the selection.
        for (stroke, before, after) in [
            (Stroke::Enter, "  a;||", "  a;\n  ||"),
            (Stroke::Enter, "f {\n    é {||", "f {\n    é {\n        ||"),
            (Stroke::Brace, "f {\n\ta;\n\t||", "f {\n\ta;\n}||"),
            (Stroke::Brace, "  {a||", "  {a}||"),
            (Stroke::Tab, "||a", "  ||a"),
            (Stroke::Tab, "a|b\n\nc\n|d", "|  ab\n\n  c|\nd"),
            (Stroke::BackTab, "  |a\n    b\nc|", "|a\n  b\nc|"),
            (Stroke::BackTab, "x\n  a||b", "x\na||b"),
            (Stroke::BackTab, "x\n ||  a", "x\n|| a"),
        ] {
            let selection = before.find('|').unwrap()..before.rfind('|').unwrap() - 1;
            let mut text = before.replace('|', "");
            let selection = apply(stroke, &mut text, selection);
            text.insert(selection.end, '|');
            text.insert(selection.start, '|');
            assert_eq!(text, after, "{stroke:?}");
        }
    }
}
