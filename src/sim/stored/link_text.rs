//! Bytes as the code in a link, and back from what chat programs and mail make of that.

use crate::text::is_invisible;
use alloc::string::String;
use alloc::vec::Vec;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

/// What is put inside a long link: Markdown's escape, and the mark of a quoted line.
const INSERTED: [char; 2] = ['\\', '>'];

/// In URL-safe base64. Zeros make it end in a letter: chat programs leave a last `-` or `_` out of a link.
pub(super) fn encode(mut bytes: Vec<u8>) -> String {
    bytes.resize((bytes.len() + 1).next_multiple_of(3), 0);
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

/// The bytes of the code that `text` begins with. Words that follow it may add to them, so they must say their
/// own length.
pub(super) fn decode(text: &str) -> Vec<u8> {
    let mut code = Vec::new();
    let mut rest = text;
    while let Some((character, after)) = take_character(rest) {
        rest = after;
        if character.is_ascii_alphanumeric() || matches!(character, '-' | '_') {
            code.push(character as u8);
        } else if !is_invisible(character) && !INSERTED.contains(&character) {
            break;
        }
    }
    code.truncate(code.len() / 4 * 4);
    BASE64_URL_SAFE_NO_PAD.decode(code).expect("whole groups of its own alphabet are always base64")
}

/// The first character, and what follows. An address bar writes a space or a hidden character as `%` and two digits
/// for each of its bytes.
fn take_character(text: &str) -> Option<(char, &str)> {
    let escaped = text.strip_prefix('%').and_then(|rest| rest.split_at_checked(2));
    if let Some((digits, after)) = escaped
        && let Ok(byte) = u8::from_str_radix(digits, 16)
    {
        return Some((if byte.is_ascii() { byte.into() } else { ' ' }, after));
    }
    let mut characters = text.chars();
    Some((characters.next()?, characters.as_str()))
}
