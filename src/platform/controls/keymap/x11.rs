//! Asks the X server about its keyboard, over a connection of our own.

use super::Levels;
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

/// An X key code is the scan code and this.
const KEY_CODE_OFFSET: u8 = 8;

pub struct Listing(RustConnection);

impl Listing {
    pub fn open() -> Option<Self> {
        x11rb::connect(None).ok().map(|(connection, _)| Self(connection))
    }

    /// What each of the first `count` scan codes types in the first group, which is the one that miniquad reads.
    pub fn levels(&self, count: u8) -> Option<Vec<Levels>> {
        let mapping = self.0.get_keyboard_mapping(KEY_CODE_OFFSET, count).ok()?.reply().ok()?;
        let keys = mapping.keysyms.chunks(mapping.keysyms_per_keycode.max(1).into());
        Some(keys.map(|symbols| [0, 1].map(|level| Keysym::new(*symbols.get(level)?).key_char())).collect())
    }

    pub fn is_down(&self, scan_code: u8) -> bool {
        let code = scan_code + KEY_CODE_OFFSET;
        let reply = self.0.query_keymap().ok().and_then(|request| request.reply().ok());
        reply.is_some_and(|reply| reply.keys[usize::from(code / 8)] & (1 << (code % 8)) != 0)
    }
}
