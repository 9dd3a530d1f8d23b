//! Splits and quotes command lines, following the platform's conventions.

/// Splits a command line into arguments. Returns `None` if a quote is not closed.
pub fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) || names_a_drive(command) {
        split_keeping_backslashes(command)
    } else {
        shlex::split(command)
    }
}

/// Whether the command contains a Windows path such as `C:\bot`, as a command for Wine does.
fn names_a_drive(command: &str) -> bool {
    command.split_whitespace().any(|word| {
        matches!(
            word.trim_start_matches(['"', '\'']).as_bytes(),
            [drive, b':', b'\\', next, ..] if drive.is_ascii_alphabetic() && next.is_ascii_alphanumeric()
        )
    })
}

/// Splits Windows-style. An apostrophe quotes only at the start of a word, since a folder may be called `O'Hara`.
fn split_keeping_backslashes(command: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open_quote = None;
    for letter in command.chars() {
        match open_quote {
            Some(quote) if letter == quote => open_quote = None,
            None if letter.is_whitespace() => words.extend(word.take()),
            None if letter == '"' || (letter == '\'' && word.is_none()) => {
                open_quote = Some(letter);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    open_quote.is_none().then_some(words)
}

/// Quotes an argument if needed, so that the user can paste it into a shell.
pub fn quoted(word: &str) -> String {
    let is_plain = |letter: char| {
        letter.is_alphanumeric() || "-_=+./:".contains(letter) || (cfg!(windows) && letter == '\\')
    };
    if word.chars().all(is_plain) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        for (command, words) in [
            (
                r"C:\Python\python.exe bot.py",
                [r"C:\Python\python.exe", "bot.py"],
            ),
            (
                r#""C:\Program Files\py.exe"  'my bots\'"#,
                [r"C:\Program Files\py.exe", r"my bots\"],
            ),
            (
                r"d:\O'Hara\py \\server\a.py",
                [r"d:\O'Hara\py", r"\\server\a.py"],
            ),
        ] {
            assert_eq!(split(command).unwrap(), words);
        }
        assert_eq!(split(r#"C:\py "open"#), None);
    }

    #[test]
    fn otherwise_a_backslash_means_what_it_does_on_this_system() {
        let words = split(r"py my\ bot").unwrap();
        if cfg!(windows) {
            assert_eq!(words, ["py", r"my\", "bot"]);
        } else {
            assert_eq!(words, ["py", "my bot"]);
        }
    }
}
