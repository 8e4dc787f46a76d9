//! How text looks to a person, by Unicode's own data.

use icu_properties::{CodePointSetData, props::DefaultIgnorableCodePoint};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_security::skeleton;

/// Drawn as a gap, though Unicode counts them as letters, marks or symbols: the Hangul fillers, the
/// empty Braille cell, and the blanks of Egyptian, Khitan and musical notation.
const BLANKS: &str = "\u{115F}\u{1160}\u{3164}\u{FFA0}\u{2800}\u{13441}\u{13442}\u{16FE4}\u{1D159}";

/// Whether the character is drawn as a gap.
pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || BLANKS.contains(c)
}

/// Whether the character is not drawn at all, as a joiner or a mark of direction is not.
pub fn is_ignorable(c: char) -> bool {
    // Unicode leaves the annotation marks and the placeholder out of the set, but fonts omit them.
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
        || matches!(c, '\u{FFF9}'..='\u{FFFC}')
}

/// Whether nothing of the text can be seen.
pub fn is_invisible(text: &str) -> bool {
    text.chars().all(|c| is_gap(c) || is_ignorable(c) || c.is_control())
}

/// A key that is equal for texts that look alike: their skeleton, as UTS 39 defines it, without
/// gaps and without the differences of width and style that NFKC removes.
pub fn lookalike_key(text: &str) -> Vec<char> {
    let seen: String = text.chars().filter(|&c| !is_gap(c) && !is_ignorable(c)).collect();
    // NFKC would turn some look-alikes into letters that look different, so it comes second.
    let plain: String = skeleton(&seen).nfkc().collect();
    let mut key: Vec<char> = skeleton(&plain).filter(|&c| !is_gap(c)).collect();
    // Many fonts draw a repeated accent on top of itself.
    key.dedup_by(|a, b| a == b && is_combining_mark(*a));
    key
}
