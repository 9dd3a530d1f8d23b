//! Splits JavaScript into tokens for syntax highlighting. It never fails, since the text may be incomplete.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Comment,
    Text,
    Number,
    Keyword,
    /// A name that is called or defined as a function.
    Function,
    Plain,
}

const KEYWORDS: &str = "async await break case catch class const continue default delete do else \
    extends false finally for function if in instanceof let new null of return static super switch \
    this throw true try typeof undefined var void while yield";

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The byte length of the string literal at the start of `text`. Only a template literal can span lines.
fn string_length(text: &str, quote: char) -> usize {
    let mut escaped = false;
    let closes = |&(_, c): &(usize, char)| {
        let closes = !escaped && (c == quote || (c == '\n' && quote != '`'));
        escaped = !escaped && c == '\\';
        closes
    };
    text.char_indices()
        .skip(1)
        .find(closes)
        .map_or(text.len(), |(at, _)| at + 1)
}

/// Splits `rest` into tokens. Concatenating them gives back exactly that text.
pub fn tokens(mut rest: &str) -> impl Iterator<Item = (Token, &str)> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let until = |end: Option<usize>| end.unwrap_or(rest.len());
        let (token, length) = match first {
            '/' if rest.starts_with("//") => (Token::Comment, until(rest.find('\n'))),
            '/' if rest.starts_with("/*") => {
                (Token::Comment, until(rest[2..].find("*/").map(|at| at + 4)))
            }
            '"' | '\'' | '`' => (Token::Text, string_length(rest, first)),
            '0'..='9' => (Token::Number, until(rest.find(|c| !is_word(c) && c != '.'))),
            _ if is_word(first) => {
                let (word, after) = rest.split_at(until(rest.find(|c| !is_word(c))));
                let token = match after.starts_with('(') {
                    _ if KEYWORDS.split(' ').any(|keyword| keyword == word) => Token::Keyword,
                    true => Token::Function,
                    false => Token::Plain,
                };
                (token, word.len())
            }
            _ => {
                let next = rest
                    .char_indices()
                    .skip(1)
                    .find(|&(_, c)| is_word(c) || "/\"'`".contains(c));
                (Token::Plain, until(next.map(|(at, _)| at)))
            }
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        Some((token, piece))
    })
}

#[cfg(test)]
mod tests {
    use super::Token::*;
    use super::*;

    #[test]
    fn names_each_piece() {
        let coloured: Vec<_> = tokens("var a = f('\\'//', 1.5); /* x */ // y")
            .filter(|t| t.0 != Plain)
            .collect();
        let expected = [
            (Keyword, "var"),
            (Function, "f"),
            (Text, "'\\'//'"),
            (Number, "1.5"),
            (Comment, "/* x */"),
            (Comment, "// y"),
        ];
        assert_eq!(coloured, expected);
    }

    proptest::proptest! {
        #![proptest_config(tiltyard_combat::strategies::seeded(256))]

        #[test]
        fn loses_no_text(text in "[a1/*'\"`\\\\\n (é😀]{0,40}") {
            assert_eq!(tokens(&text).map(|(_, piece)| piece).collect::<String>(), text);
        }
    }
}
