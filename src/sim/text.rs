//! Which characters are safe to show, and which cannot be seen.

use unicode_width::UnicodeWidthChar;

/// Whether `character` could command a terminal, break a line or reorder the text round it. Stored names and
/// courses are held to this, so it must never take in more.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether `character` leaves no mark of its own.
pub(crate) fn is_invisible(character: char) -> bool {
    /// These take room and draw nothing, though Unicode calls none of them a space: a Hangul filler, the empty
    /// Braille cell, the null notehead and the stand-in for an object.
    const BLANKS: [char; 4] = ['\u{115f}', '\u{2800}', '\u{1d159}', '\u{fffc}'];
    character.is_whitespace() || character.width().is_none_or(|width| width == 0) || BLANKS.contains(&character)
}
