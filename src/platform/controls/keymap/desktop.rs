//! The keyboard's layout, on a desktop: where each key lies, and what it types.
//!
//! X11 and Windows list the layout. On a Mac, and in X11's later groups, the keys that are pressed tell of it.
//! On X11 miniquad names a key by what it types, and knows only an American keyboard's characters, so each of its
//! events is turned back into a position here.

#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(target_os = "windows", path = "windows.rs")]
#[cfg_attr(not(any(target_os = "linux", target_os = "windows")), path = "unlisted.rs")]
mod listing;

use crate::system;
use macroquad::miniquad::KeyCode::{self, *};
use powderline_ports::{LAYOUT_KEYS, LayoutReport, LayoutSource, UNKNOWN_LABEL};

/// The keys that type, by rows: the scan code of the first, and what each types on an American keyboard.
const ROWS: [(u8, &str, &[KeyCode]); 4] = [
    (2, "1234567890-=", &[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal]),
    (16, "qwertyuiop[]", &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
    (30, "asdfghjkl;'`", &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent]),
    (43, "\\zxcvbnm,./", &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
];
/// The player may change layouts at any time.
const REFRESH_SECONDS: f64 = 1.0;

/// What a key types, alone and with Shift.
type Levels = [Option<char>; 2];

#[derive(Default)]
pub(super) struct Keymap {
    listing: Option<listing::Listing>,
    next_refresh_seconds: f64,
    /// What the system last listed, by scan code.
    listed: Vec<Levels>,
    /// Whether events are as X11's: a key is named by what it types, and its character comes before it.
    is_x11: bool,
    /// What each key is known to type.
    labels: Vec<(KeyCode, char)>,
    /// The half of a press that waits for the other.
    waiting_character: Option<(char, bool)>,
    waiting_key: Option<KeyCode>,
    /// The keys that are down, and that miniquad has no name for.
    nameless: Vec<Place>,
}

#[derive(Clone, Copy, PartialEq)]
struct Place {
    key: KeyCode,
    scan_code: u8,
    american: char,
}

impl Keymap {
    /// Asks the system for the layout, now and then.
    pub fn refresh(&mut self) {
        if system::now() < self.next_refresh_seconds {
            return;
        }
        self.next_refresh_seconds = system::now() + REFRESH_SECONDS;
        if self.listing.is_none() {
            self.listing = listing::Listing::open();
        }
        let scan_codes = places().map(|place| place.scan_code).max().unwrap_or(0) + 1;
        if let Some(listed) = self.listing.as_ref().and_then(|listing| listing.levels(scan_codes)) {
            self.take_listing(listed, cfg!(target_os = "linux"));
        }
    }

    pub(super) fn take_listing(&mut self, listed: Vec<Levels>, is_x11: bool) {
        if listed != self.listed {
            self.listed = listed;
            self.is_x11 = is_x11;
            self.labels = places().filter_map(|place| Some((place.key, self.levels(place)[0]?))).collect();
        }
    }

    /// Takes a character that has been typed. It `is_plain` if no modifier has changed it.
    pub fn character(&mut self, character: char, is_plain: bool) {
        if self.is_x11 {
            self.waiting_character = Some((character, is_plain));
        } else if let Some(key) = self.waiting_key.take().filter(|_| self.listed.is_empty()) {
            self.learn(key, character);
        }
    }

    /// Gives the position of a key that has gone down.
    pub fn press(&mut self, key: KeyCode, is_plain: bool) -> KeyCode {
        if !self.is_x11 {
            self.waiting_key = Some(key).filter(|_| is_plain);
            return key;
        }
        let typed = self.waiting_character.take();
        let nameless = typed.filter(|_| key == Unknown).and_then(|(character, _)| self.nameless_typing(character));
        if let Some(place) = nameless.filter(|place| !self.nameless.contains(place)) {
            self.nameless.push(place);
        }
        let position = nameless.map_or_else(|| self.position(key), |place| place.key);
        if let Some((character, true)) = typed {
            self.learn(position, character);
        }
        position
    }

    /// Calls `lift` with the position of a key that has come up.
    pub fn lift(&mut self, key: KeyCode, lift: &mut dyn FnMut(KeyCode)) {
        if key != Unknown {
            return lift(self.position(key));
        }
        lift(Unknown);
        // The event does not say which it was, so the system is asked which are still down.
        let is_alone = self.nameless.len() == 1;
        self.nameless.retain(|place| {
            let is_down = !is_alone && self.listing.as_ref().is_some_and(|listing| listing.is_down(place.scan_code));
            if !is_down {
                lift(place.key);
            }
            is_down
        });
    }

    pub fn report(&self) -> Option<LayoutReport> {
        let source = if self.is_x11 { LayoutSource::X11 } else { LayoutSource::Seen };
        let labels = LAYOUT_KEYS.iter().map(|&key| self.label(key).unwrap_or(UNKNOWN_LABEL)).collect();
        (!self.labels.is_empty()).then_some(LayoutReport { labels, source })
    }

    fn label(&self, key: KeyCode) -> Option<char> {
        self.labels.iter().find(|(other, _)| *other == key).map(|&(_, label)| label)
    }

    /// Any other character than ASCII may have been made with a dead key.
    fn learn(&mut self, key: KeyCode, character: char) {
        let label = character.to_ascii_lowercase();
        if !label.is_ascii_graphic() || !LAYOUT_KEYS.contains(&key) || self.label(key) == Some(label) {
            return;
        }
        // The player has changed to another layout.
        if self.label(key).is_some() {
            self.labels.clear();
        }
        self.labels.push((key, label));
    }

    fn levels(&self, place: Place) -> Levels {
        self.listed.get(usize::from(place.scan_code)).copied().unwrap_or_default()
    }

    fn position(&self, key: KeyCode) -> KeyCode {
        let Some(named) = places().find(|place| place.key == key).filter(|_| self.is_x11) else { return key };
        places().find(|&place| self.levels(place)[0] == Some(named.american)).map_or(key, |place| place.key)
    }

    /// The key that types `character`, among those that miniquad has no name for.
    fn nameless_typing(&self, character: char) -> Option<Place> {
        let has_name = |typed: Option<char>| places().any(|place| typed == Some(place.american));
        let lower_case = character.to_lowercase().next();
        places().find(|&place| {
            let [plain, shifted] = self.levels(place);
            !has_name(plain) && (plain == lower_case || shifted == Some(character))
        })
    }
}

fn places() -> impl Iterator<Item = Place> {
    ROWS.into_iter().flat_map(|(first, characters, keys)| {
        let row = keys.iter().zip(characters.chars()).zip(first..);
        row.map(|((&key, american), scan_code)| Place { key, scan_code, american })
    })
}
