//! Formats numbers and lists for messages, and matches mistyped names.

use std::fmt::Display;

/// Adds thousands separators: `1234567` becomes `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Formats a number with up to six decimals and no trailing zeros.
pub fn decimal(number: f64) -> String {
    let digits = format!("{number:.6}");
    digits
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}

/// Formats a count that may be an average: `12`, or `11.7`.
pub fn expected(count: f64) -> String {
    let tenths = (count * 10.0).round() as u64;
    match tenths % 10 {
        0 => grouped(tenths / 10),
        tenth => format!("{}.{tenth}", grouped(tenths / 10)),
    }
}

/// Formats a count with its noun: `1 warrior`, `2 warriors`.
pub fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// Joins items as `a, b and c`, or as `a, b and 7 more` when there are more than `most`.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items
        .by_ref()
        .take(most)
        .map(|item| item.to_string())
        .collect();
    let last = match items.count() {
        0 => shown.pop().unwrap_or_default(),
        more => format!("{} more", grouped(more as u64)),
    };
    if shown.is_empty() {
        last
    } else {
        format!("{} and {last}", shown.join(", "))
    }
}

/// Formats a fraction from 0 to 1 as a percentage. Only exactly 0 and 1 are shown as 0% and 100%.
pub fn percent(share: f64, decimals: u8) -> String {
    let step = 0.1_f64.powi(decimals.into());
    let mut shown = share * 100.0;
    if share > 0.0 && share < 1.0 {
        shown = shown.clamp(step, 100.0 - step);
    }
    format!("{shown:.*}%", usize::from(decimals))
}

/// Returns `text` with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// The letters and digits of `text` in lower case, for loose comparison of names.
pub fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
}

/// The candidate that `typed` is most likely a typo of, if any is close enough.
pub fn near_miss<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let allowed = (typed.chars().count() / 3).clamp(1, 3);
    let distance = |candidate: &str| strsim::osa_distance(&typed, &candidate.to_lowercase());
    let nearest = candidates
        .into_iter()
        .map(|candidate| (distance(candidate), candidate))
        .min()?;
    (nearest.0 <= allowed).then_some(nearest.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_short_of_perfect_never_shows_as_perfect() {
        let shown = [0.0, 0.00001, 0.5, 0.99999, 1.0].map(|share| percent(share, 0));
        assert_eq!(shown, ["0%", "1%", "50%", "99%", "100%"]);
        assert_eq!(percent(0.99999, 1), "99.9%");
    }

    #[test]
    fn numbers_and_lists_read_as_prose() {
        assert_eq!(
            [999, 1000, 10_000_000_000].map(grouped),
            ["999", "1,000", "10,000,000,000"]
        );
        assert_eq!(
            [1, 3, 9].map(|last| listed(1..=last, 3)),
            ["1", "1, 2 and 3", "1, 2, 3 and 6 more"]
        );
    }
}
