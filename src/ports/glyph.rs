//! Text as pixels. The view draws these, and the platform makes them of the text that our font lacks.

use ab_glyph::{Font, PxScale};
use glam::{UVec2, Vec2};

/// What a font that does not give its own is taken to have.
const USUAL_UNITS_PER_EM: f32 = 1000.0;

/// The system's way to set a run of text: in its own fonts, shaped, and in the direction of its first letter.
#[derive(Clone, Copy)]
pub struct TextEngine {
    /// Gives its width in ems.
    pub measure: fn(&str) -> f32,
    /// Draws it at so many pixels to the em. The pen is at the left end of its baseline.
    pub draw: fn(&str, f32) -> Glyph,
}

/// One character, or one shaped run, at one size.
#[derive(Clone, Debug, Default)]
pub struct Glyph {
    /// From the pen to its top left corner.
    pub offset: Vec2,
    pub size: UVec2,
    pub advance: f32,
    /// One byte a pixel, by rows.
    pub coverage: Vec<u8>,
}

impl Glyph {
    /// Draws a character at `pixels` to the em.
    pub fn of(font: &impl Font, character: char, pixels: f32) -> Self {
        let id = font.glyph_id(character);
        let unit = pixels / font.units_per_em().unwrap_or(USUAL_UNITS_PER_EM);
        let mut glyph = Self { advance: font.h_advance_unscaled(id) * unit, ..Self::default() };
        if let Some(outline) = font.outline_glyph(id.with_scale(PxScale::from(unit * font.height_unscaled()))) {
            let bounds = outline.px_bounds();
            glyph.offset = Vec2::new(bounds.min.x, bounds.min.y);
            glyph.size = Vec2::new(bounds.width(), bounds.height()).as_uvec2();
            glyph.coverage = vec![0; (glyph.size.x * glyph.size.y) as usize];
            outline.draw(|x, y, coverage| glyph.coverage[(y * glyph.size.x + x) as usize] = (coverage * 255.0) as u8);
        }
        glyph
    }
}
