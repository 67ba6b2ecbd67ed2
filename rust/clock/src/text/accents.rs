//! Takes the accents off letters, so that `Nivose` can name the month Nivôse.

use unicode_normalization::char::decompose_canonical;

pub(super) fn without_accents(text: &str) -> String {
    // Only these marks are accents. Korean syllables and Japanese voiced kana stay whole.
    let is_accent = |char: char| ('\u{0300}'..='\u{036F}').contains(&char);
    let bare = |char: char| {
        let (mut letter, mut has_accent) = (None, false);
        decompose_canonical(char, |part| match is_accent(part) {
            true => has_accent = true,
            false => letter = letter.or(Some(part)),
        });
        if has_accent { letter } else { Some(char) }
    };
    text.chars().filter_map(bare).collect()
}
