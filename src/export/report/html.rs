//! A page being written, into which users' text goes only as text.

use std::fmt::{self, Display, Write};

#[derive(Default)]
pub(super) struct Page(pub String);

impl Page {
    /// Whatever is not ours must be wrapped in [`Text`].
    pub fn add(&mut self, markup: impl Display) {
        let _ = write!(self.0, "{markup}");
    }

    /// An element that holds only text, on a line of its own.
    pub fn element(&mut self, tag: &str, class: &str, text: impl Display) {
        match class {
            "" => self.add(format_args!("<{tag}>{}</{tag}>\n", Text(text))),
            _ => self.add(format_args!(
                "<{tag} class=\"{class}\">{}</{tag}>\n",
                Text(text)
            )),
        }
    }
}

/// Shows as itself, between tags or in a quoted attribute.
pub(super) struct Text<T>(pub T);

impl<T: Display> Display for Text<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for character in self.0.to_string().chars() {
            match character {
                '&' => f.write_str("&amp;"),
                '<' => f.write_str("&lt;"),
                '>' => f.write_str("&gt;"),
                '"' => f.write_str("&quot;"),
                '\'' => f.write_str("&#39;"),
                _ => f.write_char(character),
            }?;
        }
        Ok(())
    }
}
