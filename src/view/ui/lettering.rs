//! Words as geometry, for signs in the world.

use super::font::{CAP_HEIGHT, Face};
use glam::Vec2;
use powderline_ports::Glyph;

/// The size at which letters are rasterised. Each row of pixels becomes a strip.
const PIXELS_PER_EM: f32 = 72.0;
const LETTER_SPACING_PIXELS: f32 = 3.0;

/// A word in capitals as thin rectangles, each given by two opposite corners. The word is one unit high and centred
/// on the origin, with `y` up.
pub fn lettering(word: &str) -> Vec<[Vec2; 2]> {
    let mut strips = Vec::new();
    let mut pen = 0.0;
    for character in word.chars() {
        let glyph = Glyph::of(Face::Bold.font(), character, PIXELS_PER_EM);
        for (row, pixels) in glyph.coverage.chunks(glyph.size.x.max(1) as usize).enumerate() {
            let mut corner = glyph.offset + Vec2::new(pen, row as f32);
            for run in pixels.chunk_by(|&left, &right| is_covered(left) == is_covered(right)) {
                if is_covered(run[0]) {
                    strips.push([corner, corner + Vec2::new(run.len() as f32, 1.0)]);
                }
                corner.x += run.len() as f32;
            }
        }
        pen += glyph.advance + LETTER_SPACING_PIXELS;
    }
    let centred = |point: Vec2| Vec2::new(point.x - pen / 2.0, -point.y) / (PIXELS_PER_EM * CAP_HEIGHT) - Vec2::Y * 0.5;
    strips.into_iter().map(|strip| strip.map(centred)).collect()
}

fn is_covered(coverage: u8) -> bool {
    coverage > u8::MAX / 2
}
