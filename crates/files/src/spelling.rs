//! Matches different spellings of one name, such as `max_hp`, `maxHp` and `Max HP`.

use tiltyard_util::wording;

/// Whether `written` is one of `spellings`, whatever its case, spaces and punctuation.
pub fn is_spelled(written: &str, spellings: &[&str]) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars()
            .filter(|c| !matches!(c, '_' | '-' | '.' | ':') && !c.is_whitespace())
            .map(|c| c.to_ascii_lowercase())
    }
    // This runs on every key of a file, and the first letter rules out most spellings cheaply.
    let first = letters(written).next();
    let starts_otherwise = |spelling: &str| {
        let start = spelling.bytes().next().filter(u8::is_ascii_lowercase);
        start.is_some_and(|start| Some(char::from(start)) != first)
    };
    spellings
        .iter()
        .any(|spelling| !starts_otherwise(spelling) && letters(spelling).eq(letters(written)))
}

/// Whether two names have the same letters and digits, ignoring case, so `hp_max` matches `HP (max)`.
pub fn has_same_letters(one: &str, other: &str) -> bool {
    wording::letters(one).next().is_some() && wording::letters(one).eq(wording::letters(other))
}

/// The words of a name, in lower case: `baseHP2` is `base`, `hp` and `2`.
pub fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in name.split(|c: char| !c.is_alphanumeric()) {
        let letters: Vec<char> = run.chars().collect();
        let mut word = String::new();
        for (place, &letter) in letters.iter().enumerate() {
            if place > 0 && starts_word(letters[place - 1], letter, letters.get(place + 1)) {
                words.push(std::mem::take(&mut word));
            }
            word.extend(letter.to_lowercase());
        }
        if !word.is_empty() {
            words.push(word);
        }
    }
    words
}

fn starts_word(before: char, letter: char, after: Option<&char>) -> bool {
    let ends_acronym = before.is_uppercase() && after.is_some_and(|after| after.is_lowercase());
    before.is_numeric() != letter.is_numeric()
        || (letter.is_uppercase() && (before.is_lowercase() || ends_acronym))
}

/// Whether `written` is a typo of one of `spellings`. It is strict, since games have fields of
/// their own that are one letter from ours: `mp` and `hp`, `dex` and `def`, `tower` and `power`.
pub fn is_typo_for(written: &str, spellings: &[&str]) -> bool {
    const SHORT: usize = 4;
    const LONG: usize = 7;
    let written = words(written).concat();
    spellings.iter().any(|spelling| {
        let spelling = words(spelling).concat();
        let is_plural = written.strip_suffix('s') == Some(&spelling);
        if written == spelling || is_plural || written.len() > spelling.len() + 2 {
            return false;
        }
        let distance = strsim::osa_distance(&written, &spelling);
        let starts_alike = written.chars().next() == spelling.chars().next();
        if spelling.len() <= SHORT {
            let is_shuffled = written.chars().all(|letter| spelling.contains(letter));
            distance == 1 && is_shuffled && written.len() >= spelling.len()
        } else {
            starts_alike && distance <= if spelling.len() < LONG { 1 } else { 2 }
        }
    })
}
