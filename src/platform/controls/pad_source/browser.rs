//! The events of a page's gamepads. The other side is `assets/web/pads.js`.

use super::gamepads::PadEvent;
use wasm_bindgen::prelude::*;

/// The kinds of event, as the page numbers them.
const UNKNOWN: u8 = 0;
const BUTTON: u8 = 1;
const AXIS: u8 = 2;

#[wasm_bindgen(js_namespace = powderlinePage)]
extern "C" {
    /// Four numbers for each: its pad, its kind, its button or axis, and its value.
    #[wasm_bindgen(js_name = padEvents)]
    fn page_pad_events() -> Vec<f32>;

    #[wasm_bindgen(js_name = padName)]
    fn page_pad_name(pad: usize) -> String;
}

pub(super) struct PadSource;

impl PadSource {
    pub fn new() -> Self {
        Self
    }

    /// Tells `handle` of each event since the last call, with the number of its pad.
    pub fn poll(&mut self, handle: &mut dyn FnMut(usize, PadEvent)) {
        for &[pad, kind, number, value] in page_pad_events().as_chunks().0 {
            let event = match kind as u8 {
                UNKNOWN => PadEvent::Unknown(page_pad_name(pad as usize)),
                BUTTON => PadEvent::Button(number as u16, value != 0.0),
                AXIS => PadEvent::Axis(number as u16, value),
                _ => PadEvent::Unplugged,
            };
            handle(pad as usize, event);
        }
    }
}
