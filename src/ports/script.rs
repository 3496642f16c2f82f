//! What the game must know of scripts to place, wrap and cut a player's text. Shaping it is the platform's job.

use unicode_width::UnicodeWidthChar;

/// Unicode's first-strong isolate. The text up to [`ISOLATE_END`] has its own direction, and moves nothing round it.
pub const ISOLATE_START: char = '\u{2068}';
/// Unicode's pop directional isolate.
pub const ISOLATE_END: char = '\u{2069}';

const ZERO_WIDTH_JOINER: char = '\u{200d}';
/// The nine scripts from Devanagari to Malayalam each have a block of this length, and all are laid out alike.
const INDIC_BLOCK_LENGTH: u32 = 0x80;
const INDIC_VIRAMA: u32 = 0x4d;

/// A player's text, ready to stand in a line. Right-to-left text is put between isolates, so that its digits and
/// punctuation go with it. Any other text is left as it is.
pub fn isolated(text: &str) -> String {
    if text.contains(is_right_to_left) && !text.contains(ISOLATE_START) {
        format!("{ISOLATE_START}{text}{ISOLATE_END}")
    } else {
        text.into()
    }
}

/// Whether it is in one of the ranges that Unicode keeps for right-to-left scripts.
pub fn is_right_to_left(character: char) -> bool {
    matches!(
        u32::from(character),
        0x590..=0x8ff | 0xfb1d..=0xfdff | 0xfe70..=0xfefc | 0x10800..=0x10fff | 0x1e800..=0x1efff
    )
}

/// Whether the first letter of `text` is read from right to left, as the whole of it then is.
pub fn reads_right_to_left(text: &str) -> bool {
    text.chars().find(|character| character.is_alphabetic()).is_some_and(is_right_to_left)
}

/// Whether it takes no room of its own in a line.
pub fn is_zero_width(character: char) -> bool {
    character.width() == Some(0)
}

/// The pieces of `text` that must stay whole: a letter with its marks, a conjunct, a flag or an emoji.
///
/// Each is one or more of Unicode's grapheme clusters. The page has no room for Unicode's own table.
pub fn clusters(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let mut characters = rest.char_indices();
        let (_, first) = characters.next()?;
        let mut wants_more = joins_next(first);
        let mut is_half_a_flag = is_flag_letter(first);
        let mut end = rest.len();
        for (index, character) in characters {
            let completes_flag = std::mem::take(&mut is_half_a_flag) && is_flag_letter(character);
            if character.is_ascii() || !(wants_more || completes_flag || joins_previous(character)) {
                end = index;
                break;
            }
            wants_more = joins_next(character);
        }
        let (cluster, after) = rest.split_at(end);
        rest = after;
        Some(cluster)
    })
}

fn joins_previous(character: char) -> bool {
    // These are the vowel signs that take room of their own, and the skin tones.
    let is_sign = match u32::from(character) {
        code @ 0x900..=0xd7f => {
            matches!(code % INDIC_BLOCK_LENGTH, 0..=3 | 0x3a..=0x3c | 0x3e..=0x4f | 0x51..=0x57 | 0x62 | 0x63 | 0x73)
        }
        0xd82 | 0xd83 | 0xdd0..=0xddf | 0xdf2 | 0xdf3 => true,
        0xe33 | 0xeb3 | 0xf3e | 0xf3f | 0xf7f => true,
        0x102b..=0x103e | 0x1056 | 0x1057 | 0x1084 | 0x17b6..=0x17c8 => true,
        0x1f3fb..=0x1f3ff => true,
        _ => false,
    };
    is_sign || is_zero_width(character)
}

fn joins_next(character: char) -> bool {
    match u32::from(character) {
        code @ 0x900..=0xd7f => code % INDIC_BLOCK_LENGTH == INDIC_VIRAMA,
        // Thai and Lao write these vowels before their consonant. Burmese and Khmer stack the next under these.
        0xe40..=0xe44 | 0xec0..=0xec4 | 0x1039 | 0x17d2 => true,
        _ => character == ZERO_WIDTH_JOINER,
    }
}

fn is_flag_letter(character: char) -> bool {
    matches!(character, '\u{1f1e6}'..='\u{1f1ff}')
}

#[cfg(test)]
mod tests {
    use super::*;
    use unicode_segmentation::UnicodeSegmentation;

    #[test]
    fn conjuncts_marks_flags_and_families_stay_whole() {
        let split = |text| clusters(text).collect::<Vec<_>>().join("|");
        assert_eq!(split("लक्ष्मी 7"), "ल|क्ष्मी| |7");
        assert_eq!(split("น้ำเพชร"), "น้ำ|เพ|ช|ร");
        assert_eq!(split("مُحَمَّد"), "مُ|حَ|مَّ|د");
        assert_eq!(split("e\u{301}🇫🇷🇯🇵👨‍👩‍👧👍🏽"), "e\u{301}|🇫🇷|🇯🇵|👨‍👩‍👧|👍🏽");
    }

    #[test]
    fn no_sign_that_unicode_keeps_with_its_letter_is_parted_from_it() {
        let scripts = ('\u{300}'..='\u{11ff}').chain('\u{1780}'..='\u{17ff}').chain('\u{3099}'..='\u{309a}');
        let is_parted = |sign: &char| {
            let text = format!("\u{915}{sign}");
            text.graphemes(true).count() == 1 && clusters(&text).count() > 1
        };
        assert_eq!(scripts.filter(is_parted).collect::<Vec<_>>(), []);
    }

    #[test]
    fn only_right_to_left_text_is_isolated_and_only_once() {
        assert_eq!(isolated("Åsa 雪"), "Åsa 雪");
        assert_eq!(isolated(&isolated("דנה 7")), "\u{2068}דנה 7\u{2069}");
        assert!(reads_right_to_left("7 علي Ali") && !reads_right_to_left("Ali علي"));
    }
}
