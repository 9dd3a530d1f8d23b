//! Guesses the encoding of bytes that are not UTF-8.
//!
//! A roster may hold only a few names, which is too little for `chardetng` alone. So it is asked
//! only once the text is plainly not Western, and an unlikely answer gives way to a common one.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

/// Enough to tell encodings apart. The detector is too slow for a whole large file.
const SAMPLE_BYTES: usize = 64 << 10;
const PUNCTUATION: &str = "\u{a0}\u{ad}‘’‚“”„«»–—…•·°®™©€£¥§±÷¡¿´×¼½¾²";

pub(super) fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut sample = Vec::new();
    for piece in bytes.split_inclusive(|byte| b"\r\n,;\t".contains(byte)) {
        if !piece.is_ascii() && sample.len() < SAMPLE_BYTES {
            sample.extend_from_slice(&piece[..piece.len().min(SAMPLE_BYTES)]);
        }
    }
    if reads_as_western(&WINDOWS_1252.decode_without_bom_handling(&sample).0) {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    let guess = detector.guess(None, Utf8Detection::Deny);
    let opinions = [guess, SHIFT_JIS, GBK, WINDOWS_1251];
    opinions
        .into_iter()
        .find(|&encoding| is_likely(encoding, &sample))
        .unwrap_or(guess)
}

/// Whether the text that this encoding gives is such as its users write.
fn is_likely(encoding: &'static Encoding, sample: &[u8]) -> bool {
    let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(sample) else {
        return false;
    };
    let has = |letters: std::ops::RangeInclusive<char>| text.chars().any(|c| letters.contains(&c));
    let has_kana = has('ぁ'..='ヿ');
    let has_han = has('一'..='鿿');
    let is_latin = has('À'..='ž');
    if encoding == EUC_JP {
        has_kana
    } else if encoding == EUC_KR {
        !has_han
    } else if encoding == SHIFT_JIS {
        // Other scripts' bytes come out as half-width kana.
        has_kana || (has_han && !has('｡'..='ﾟ'))
    } else {
        !is_latin || words(&text).any(|word| word.contains(|c: char| c.is_ascii()))
    }
}

/// The words that have a letter beyond ASCII.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_boundary =
        |c: char| (c.is_ascii() && !c.is_ascii_alphabetic()) || PUNCTUATION.contains(c);
    text.split(is_boundary).filter(|word| !word.is_ascii())
}

/// Whether most such words could be words of a Western language.
fn reads_as_western(text: &str) -> bool {
    const LONGEST_RUN: usize = 3;
    let runs = text.split(|c: char| c.is_ascii());
    let long_runs =
        runs.filter(|run| run.chars().count() > LONGEST_RUN && run.contains(char::is_alphabetic));
    let strange = long_runs.count() + words(text).filter(|word| !is_western_word(word)).count();
    let western = words(text)
        .filter(|word| word.chars().count() > 2 && is_western_word(word))
        .count();
    strange == 0 || western > 2 * strange
}

fn is_western_word(word: &str) -> bool {
    let letters: Vec<char> = word.chars().collect();
    let is_strange = |c: &char| !c.is_alphabetic() || matches!(c, 'ƒ' | 'ˆ');
    let is_foreign = |run: &[char]| run.iter().all(|c| !c.is_ascii());
    let is_foreign_pair = letters.len() == 2 && is_foreign(&letters) && letters[1].is_uppercase();
    !(is_foreign_pair || letters.windows(3).any(is_foreign) || letters.iter().any(is_strange))
}
