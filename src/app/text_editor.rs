//! Typing into a field of a menu.

use crate::links::MAX_LINK_CHARACTERS;
use crate::screen::TextField;
use powderline_view::ui::{Menu, MenuRow};

/// The most bytes that a field takes. It is past every limit, so a longer text is refused rather than cut short.
const MAX_BYTES: usize = 2 * MAX_LINK_CHARACTERS;
/// A field shows this much of the end of its text, which is where the typing is.
const SHOWN_CHARACTERS: usize = 26;
const BACKSPACE: char = '\u{8}';

/// Adds what has been typed or pasted to a field.
pub fn type_into(field: &mut TextField, typed: &str) {
    for character in typed.chars() {
        if character == BACKSPACE {
            field.text.pop();
        } else if field.text.len() < MAX_BYTES {
            field.text.push(if character.is_control() { ' ' } else { character });
        }
    }
}

/// Makes the field's row show the typing.
pub fn show_typing(menu: &mut Menu<()>, field: &TextField) {
    for row in menu.columns.iter_mut().flatten() {
        if let MenuRow::Field { label, value, editing, .. } = row
            && label == field.label
        {
            *value = tail(&field.text);
            *editing = true;
        }
    }
}

/// As much of the end of `text` as a field shows.
pub fn tail(text: &str) -> String {
    text.chars().skip(text.chars().count().saturating_sub(SHOWN_CHARACTERS)).collect()
}
