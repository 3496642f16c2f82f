//! What keys and characters mean to a text field, by the conventions of a Mac and of the rest.

use macroquad::miniquad::KeyCode::{self, *};
use macroquad::miniquad::KeyMods;
use powderline_ports::{Stride, TextEdit};

/// A Mac sends its arrows and function keys as characters from this part of the private use area.
const FUNCTION_KEYS: std::ops::RangeInclusive<char> = '\u{f700}'..='\u{f8fe}';

/// Whether a character that came with these modifiers is text.
pub(super) fn is_text(character: char, modifiers: KeyMods, is_mac: bool) -> bool {
    // Windows gives AltGr as Control with Alt, and X11 as no modifier at all. A Mac's Option types by itself.
    let is_shortcut = modifiers.logo || if is_mac { modifiers.ctrl } else { modifiers.ctrl != modifiers.alt };
    !is_shortcut && !character.is_control() && !FUNCTION_KEYS.contains(&character)
}

/// Whether these modifiers make a letter a command, such as paste.
fn is_command(modifiers: KeyMods) -> bool {
    (modifiers.ctrl || modifiers.logo) && !modifiers.alt
}

pub(super) fn pastes(key: KeyCode, modifiers: KeyMods) -> bool {
    (key == V && is_command(modifiers)) || (key == Insert && modifiers.shift)
}

/// A plain Backspace is not among these: it is typed.
pub(super) fn edit(key: KeyCode, modifiers: KeyMods) -> Option<TextEdit> {
    let stride = if modifiers.logo || matches!(key, Home | End) {
        Stride::Line
    } else if modifiers.ctrl || modifiers.alt {
        Stride::Word
    } else {
        Stride::Cluster
    };
    Some(match key {
        Left | Right | Home | End => {
            TextEdit::Move { stride, rightwards: matches!(key, Right | End), selects: modifiers.shift }
        }
        Delete => TextEdit::Erase { stride, forwards: true },
        Backspace if stride != Stride::Cluster => TextEdit::Erase { stride, forwards: false },
        A if is_command(modifiers) => TextEdit::SelectAll,
        C if is_command(modifiers) => TextEdit::Copy,
        X if is_command(modifiers) => TextEdit::Cut,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const NONE: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };
    const ALT: KeyMods = KeyMods { alt: true, ..NONE };
    const ALT_GR: KeyMods = KeyMods { ctrl: true, ..ALT };
    const COMMAND: KeyMods = KeyMods { logo: true, ..NONE };

    #[test]
    fn option_and_alt_gr_type_and_shortcuts_do_not() {
        assert!(is_text('ø', ALT, true) && is_text('@', ALT_GR, false));
        assert!(!is_text('f', ALT, false) && !is_text('v', COMMAND, true));
        assert!(!is_text('v', KeyMods { ctrl: true, ..NONE }, false));
        // On a Polish keyboard this is ą, and must not select the text that it would then replace.
        assert_eq!(edit(A, ALT_GR), None);
        assert!(!pastes(V, ALT_GR) && pastes(V, COMMAND));
    }

    #[test]
    fn a_macs_arrows_are_not_text_and_move_by_words_with_option() {
        assert!(('\u{f700}'..='\u{f703}').all(|arrow| !is_text(arrow, NONE, true)));
        assert_eq!(edit(Left, ALT), Some(TextEdit::Move { stride: Stride::Word, rightwards: false, selects: false }));
        assert_eq!(edit(Backspace, COMMAND), Some(TextEdit::Erase { stride: Stride::Line, forwards: false }));
    }
}
