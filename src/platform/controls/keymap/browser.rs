//! The keyboard's layout, in a page. The other side is `assets/web/keyboard.js`, which watches the presses itself.

use macroquad::miniquad::KeyCode;
use powderline_ports::{LayoutReport, LayoutSource};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = powderlinePage)]
extern "C" {
    #[wasm_bindgen(js_name = seenKeyLabels)]
    fn seen_labels() -> Option<String>;

    #[wasm_bindgen(js_name = guessedKeyLabels)]
    fn guessed_labels() -> Option<String>;
}

/// A browser already names each key by its position.
#[derive(Default)]
pub(super) struct Keymap {}

impl Keymap {
    pub fn refresh(&mut self) {}

    pub fn character(&mut self, _character: char, _is_plain: bool) {}

    pub fn press(&mut self, key: KeyCode, _is_plain: bool) -> KeyCode {
        key
    }

    pub fn lift(&mut self, key: KeyCode, lift: &mut dyn FnMut(KeyCode)) {
        lift(key);
    }

    pub fn report(&self) -> Option<LayoutReport> {
        match seen_labels() {
            Some(labels) => Some(LayoutReport { labels, source: LayoutSource::Seen }),
            None => Some(LayoutReport { labels: guessed_labels()?, source: LayoutSource::Guess }),
        }
    }
}
