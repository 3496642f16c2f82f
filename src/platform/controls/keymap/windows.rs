//! Asks Windows about the layout of the window's thread.

use super::Levels;

const SCAN_CODE_TO_VIRTUAL_KEY: u32 = 1;
const VIRTUAL_KEY_TO_CHARACTER: u32 = 2;
/// Above these, a bit marks a dead key.
const CHARACTER_BITS: u32 = 0xffff;

#[link(name = "user32")]
unsafe extern "system" {
    safe fn MapVirtualKeyW(code: u32, map_type: u32) -> u32;
}

pub struct Listing;

impl Listing {
    pub fn open() -> Option<Self> {
        Some(Self)
    }

    /// What each of the first `count` scan codes types with no modifier.
    pub fn levels(&self, count: u8) -> Option<Vec<Levels>> {
        let typed = |scan_code: u8| {
            let virtual_key = MapVirtualKeyW(scan_code.into(), SCAN_CODE_TO_VIRTUAL_KEY);
            let character = char::from_u32(MapVirtualKeyW(virtual_key, VIRTUAL_KEY_TO_CHARACTER) & CHARACTER_BITS)?;
            character.to_lowercase().next().filter(|character| !character.is_control())
        };
        Some((0..count).map(|scan_code| [typed(scan_code), None]).collect())
    }

    /// Every release there names its key, so this is never asked.
    pub fn is_down(&self, _scan_code: u8) -> bool {
        false
    }
}
