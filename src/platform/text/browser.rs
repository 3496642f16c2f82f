//! Sets text with the browser's own engine and fonts. The other side is `assets/web/text.js`.

use powderline_ports::{Glyph, TextEngine, reads_right_to_left};
use wasm_bindgen::prelude::*;

/// Sets what the game's own font lacks.
pub const ENGINE: TextEngine = TextEngine { measure, draw };

#[wasm_bindgen(js_namespace = powderlinePage)]
extern "C" {
    #[wasm_bindgen(js_name = measureText)]
    fn measure(text: &str) -> f32;

    /// The offset and the size, then the coverage.
    #[wasm_bindgen(js_name = drawText)]
    fn page_draw(text: &str, pixels_per_em: f32, is_right_to_left: bool) -> Vec<f32>;
}

fn draw(text: &str, pixels_per_em: f32) -> Glyph {
    let values = page_draw(text, pixels_per_em, reads_right_to_left(text));
    let Some((&[x, y, width, height], coverage)) = values.split_first_chunk() else { return Glyph::default() };
    Glyph {
        offset: [x, y].into(),
        size: [width as u32, height as u32].into(),
        advance: measure(text) * pixels_per_em,
        coverage: coverage.iter().map(|&value| value as u8).collect(),
    }
}
